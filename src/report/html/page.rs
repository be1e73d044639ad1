//! The page around a report's blocks.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use unicode_width::UnicodeWidthStr;

use super::player::players;
use super::{board, charts};
use crate::lang::{Lang, Safe, grouped, tr};
use crate::report::PRODUCT;
use crate::report::blocks::{Block, Medium, Report, Table};
use crate::report::format::matrix;

/// More rows would make a page too large to share. A workbook has room for all.
const MOST_ROWS: usize = 500;
/// A cell of so few characters stays on one line.
const SHORT_CELL: usize = 8;
const MOST_SECTIONS: usize = 60;
const STYLE: [&str; 4] = [
    include_str!("theme.css"),
    include_str!("blocks.css"),
    include_str!("board.css"),
    include_str!("page.css"),
];
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Whether a file's opening is that of a page written here, by any release.
pub fn is_own(opening: &str) -> bool {
    opening.starts_with("<!DOCTYPE html><html lang=") && opening.contains(POLICY)
}

/// `command` is the command line that makes the page again, if there is one.
pub fn render(report: &Report, command: Option<&str>) -> String {
    let lang = report.lang;
    let title = safe(&report.title);
    let product = lang.pick(
        "Magical Mine · unofficial analysis",
        "マジカルマイン・非公式の解析",
    );
    let page = html! {
        (DOCTYPE)
        html lang=(lang.pick("en", "ja")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="generator" content=(PRODUCT);
                title { (title) }
                style { (PreEscaped(STYLE.concat())) }
            }
            body data-save=(lang.pick("Save as PNG", "PNG で保存")) {
                header {
                    p.product { (product) }
                    h1 { (phrases(&report.title)) }
                    @if let Some(subtitle) = &report.subtitle { p.aside { (safe(subtitle)) } }
                }
                main { (sections(report)) }
                @if let Some(command) = command { (footer(lang, command)) }
                script type="module" { (PreEscaped(include_str!("save.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn footer(lang: Lang, command: &str) -> Markup {
    let how = lang.pick(
        "In a folder with the files that it names, this command makes the page again:",
        "使ったファイルと同じフォルダーで次のコマンドを実行すると、このページを作り直せます。",
    );
    html! {
        footer {
            p { (how) }
            pre { code { (safe(command)) } }
        }
    }
}

/// A section for the headline, and one for each heading.
pub fn sections(report: &Report) -> Markup {
    let blocks: Vec<&Block> = report.blocks(Medium::Page).collect();
    let mut sections: Vec<&[&Block]> = blocks
        .chunk_by(|_, next| !matches!(next, Block::Heading(_)))
        .collect();
    // The last section is the rules, and stays.
    let last = sections.len().saturating_sub(1);
    let left_out = sections.drain(MOST_SECTIONS.min(last)..last).count();
    html! {
        @for section in sections {
            section { @for block in section { (self::block(report.lang, block)) } }
        }
        (omitted(report.lang, left_out))
    }
}

fn safe(text: &str) -> String {
    Safe(text).to_string()
}

/// Words in which a command stands between backticks.
fn prose(text: &str) -> Markup {
    let text = safe(text);
    let is_paired = text.matches('`').count().is_multiple_of(2);
    let parts: Vec<&str> = text.split(|c| c == '`' && is_paired).collect();
    html! {
        @for (index, part) in parts.iter().enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn omitted(lang: Lang, count: usize) -> Markup {
    let more = grouped(count as u64);
    let note = tr!(
        lang,
        "Left out of this page: {more} more. The text report has all.",
        "ほか{more}件は省略しました。テキストの出力にはすべて載っています。"
    );
    html! { @if count > 0 { p.aside { (note) } } }
}

fn block(lang: Lang, block: &Block) -> Markup {
    html! {
        @match block {
            Block::Figures(figures) => dl.figures {
                @for figure in figures {
                    div {
                        dt { (figure.label) }
                        dd.value { (figure.value.text) }
                        dd.detail { (safe(&figure.detail)) }
                    }
                }
            },
            Block::Basis(text) => p.basis { (prose(text)) },
            Block::Caveat(text) => p.caveat { (prose(text)) },
            Block::Heading(text) => h2 { (safe(text)) },
            Block::Text(text) => p { (prose(text)) },
            Block::Verbatim(text) => p.verbatim { code { (safe(text)) } },
            Block::Aside(text) => p.aside { (prose(text)) },
            Block::Table(table) => (self::table(lang, table)),
            Block::Boards(drawings) => div.boards {
                @for drawing in drawings {
                    figure {
                        @if !drawing.caption.is_empty() { figcaption { (drawing.caption) } }
                        (board::svg(lang, drawing))
                    }
                }
            },
            Block::Chart(chart) => (charts::chart(lang, chart)),
            Block::LongTable(_) => {},
            Block::Matrix(caption, grid) => figure { figcaption { (caption) } pre { (matrix(grid)) } },
            Block::Players(all) => (players(lang, all)),
        }
    }
}

/// Japanese has no spaces, so a title or a column's name is marked with the places where it may
/// break: after a particle or punctuation.
fn phrases(name: &str) -> Markup {
    html! {
        @for phrase in safe(name).split_inclusive(['の', 'を', '、', '／', '～']) { (phrase) wbr; }
    }
}

/// A narrow column would break a file's name in the middle. A long one must break, or it would push
/// the figures off a phone's screen.
fn with_whole_file_names(text: &str) -> Markup {
    const WIDEST: usize = 16;
    let is_file_name = |word: &str| {
        let extension = word.rsplit_once('.').map(|(_, extension)| extension);
        let is_extension = |end: &str| end.starts_with(|c: char| c.is_ascii_alphabetic());
        word.width() <= WIDEST && extension.is_some_and(is_extension)
    };
    html! {
        @for (index, word) in safe(text).split(' ').enumerate() {
            @if index > 0 { " " }
            @if is_file_name(word) { span.file { (word) } } @else { (word) }
        }
    }
}

fn table(lang: Lang, table: &Table) -> Markup {
    let class = |column| table.words.contains(&column).then_some("words");
    html! {
        div.scroll {
            table {
                thead { tr {
                    @for (column, name) in table.head.iter().enumerate() {
                        th scope="col" class=[class(column)] { (phrases(name)) }
                    }
                    @if !table.bars.is_empty() { td {} }
                } }
                tbody {
                    @for index in 0..table.rows.len().min(MOST_ROWS) { (row(table, index)) }
                }
            }
        }
        (omitted(lang, table.rows.len().saturating_sub(MOST_ROWS)))
    }
}

fn row(table: &Table, index: usize) -> Markup {
    html! {
        tr {
            @for (column, cell) in table.rows[index].iter().enumerate() {
                @let is_words = table.words.contains(&column);
                @let is_short = cell.text.chars().count() <= SHORT_CELL;
                td.words[is_words].short[is_short] {
                    @if cell.is_draw() && !is_short {
                        @for ball in cell.text.split_inclusive([',', '/']) { (ball) wbr; }
                    } @else {
                        (with_whole_file_names(&cell.text))
                    }
                }
            }
            @if let Some(&bar) = table.bars.get(index) {
                td.bar aria-hidden="true" {
                    @if bar > 0.0 { span style=(format!("width:{:.1}%", bar * 100.0)) {} }
                }
            }
        }
    }
}
