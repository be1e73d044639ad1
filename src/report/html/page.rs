//! The page around a report's blocks.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{board, charts};
use crate::lang::{Lang, Safe, grouped, tr};
use crate::report::blocks::{Block, Medium, Report, Table};
use crate::report::drawing::{Drawing, Frame};
use crate::report::parts::card;
use crate::report::{PRODUCT, json};

/// More would make a page too large to share. A workbook has room for all.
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
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Whether a file's opening is that of a page written here, by any release.
pub fn is_own(opening: &str) -> bool {
    opening.starts_with("<!DOCTYPE html><html lang=") && opening.contains(POLICY)
}

/// `command` makes the page again, if one can.
pub fn render(report: &Report, command: Option<&str>) -> String {
    let (lang, title) = (report.lang, safe(&report.title));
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
            body {
                header {
                    p.product { (lang.pick("Magical Mine · unofficial analysis", "マジカルマイン・非公式の解析")) }
                    h1 { (title) }
                    @if let Some(subtitle) = &report.subtitle { p.aside { (safe(subtitle)) } }
                }
                main { (sections(report)) }
                @if let Some(command) = command {
                    footer {
                        p { (lang.pick("In a folder with the files that it names, this command makes the page again:", "使ったファイルと同じフォルダーで次のコマンドを実行すると、このページを作り直せます。")) }
                        pre { code { (safe(command)) } }
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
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
        @for section in sections { section { @for block in section { (self::block(report.lang, block)) } } }
        (omitted(report.lang, left_out))
    }
}

fn safe(text: &str) -> String {
    Safe(text).to_string()
}

fn omitted(lang: Lang, count: usize) -> Markup {
    let more = grouped(count as u64);
    html! { @if count > 0 { p.aside { (tr!(lang, "Left out of this page: {more} more. The text report has all.", "ほか{more}件は省略しました。テキストの出力にはすべて載っています。")) } } }
}

fn block(lang: Lang, block: &Block) -> Markup {
    html! {
        @match block {
            Block::Figures(figures) => dl.figures {
                @for figure in figures {
                    div { dt { (figure.label) } dd.value { (figure.value.text) } dd.detail { (safe(&figure.detail)) } }
                }
            },
            Block::Basis(text) => p.basis { (safe(text)) },
            Block::Caveat(text) => p.caveat { (safe(text)) },
            Block::Heading(text) => h2 { (safe(text)) },
            Block::Text(text) => p { (safe(text)) },
            Block::Verbatim(text) => p.verbatim { code { (safe(text)) } },
            Block::Aside(text) => p.aside { (safe(text)) },
            Block::Table(table) => (self::table(lang, table)),
            Block::Boards(drawings) => div.boards {
                @for drawing in drawings {
                    figure { @if !drawing.caption.is_empty() { figcaption { (drawing.caption) } } (board::svg(lang, drawing)) }
                }
            },
            Block::Chart(chart) => (charts::chart(lang, chart)),
            Block::Player(start, frames) => (player(lang, start, frames)),
        }
    }
}

/// Japanese has no spaces, so a name that must not break inside a word is told where it may: after a particle.
fn phrases(name: &str) -> Markup {
    html! { @for phrase in safe(name).split_inclusive(['の', '、', '／', '～']) { (phrase) wbr; } }
}

fn table(lang: Lang, table: &Table) -> Markup {
    let class = |column| table.words.contains(&column).then_some("words");
    html! {
        div.scroll {
            table {
                thead { tr {
                    @for (column, name) in table.head.iter().enumerate() { th scope="col" class=[class(column)] { (phrases(name)) } }
                    @if !table.bars.is_empty() { td {} }
                } }
                tbody {
                    @for (index, row) in table.rows.iter().take(MOST_ROWS).enumerate() {
                        tr {
                            @for (column, cell) in row.iter().enumerate() { td.words[table.words.contains(&column)].short[cell.text.chars().count() <= SHORT_CELL] { (safe(&cell.text)) } }
                            @if let Some(&bar) = table.bars.get(index) {
                                td.bar aria-hidden="true" { @if bar > 0.0 { span style={ "width:" (format!("{:.1}", bar * 100.0)) "%" } {} } }
                            }
                        }
                    }
                }
            }
        }
        (omitted(lang, table.rows.len().saturating_sub(MOST_ROWS)))
    }
}

fn player(lang: Lang, start: &Drawing, frames: &[Frame]) -> Markup {
    let [back, play, pause, forward] = lang.pick(
        ["Back", "Play", "Pause", "Next"],
        ["戻る", "再生", "停止", "進む"],
    );
    // The two modules become one, so the second needs no import.
    let own = include_str!("player.js")
        .lines()
        .filter(|line| !line.starts_with("import "));
    let script = include_str!("board.js").to_owned() + &crate::lang::join(own, "\n");
    html! {
        div #player data-frames=(json::line(&frames)) {
            (board::svg(lang, start))
            div.controls {
                noscript { p.caveat { (lang.pick("Scripts are off, so the game cannot be stepped through. It is told below.", "スクリプトが無効なので、コマ送りはできません。ゲームの経過は下に書いてあります。")) } }
                div.buttons {
                    button #back type="button" disabled { "← " (back) }
                    button #play type="button" disabled data-play=(play) data-pause=(pause) { (play) }
                    button #next type="button" disabled { (forward) " →" }
                }
                input #seek type="range" autocomplete="off" disabled min="0" max=(frames.len() - 1) value="0" aria-label=(lang.pick("Frame", "コマ"));
                div aria-live="polite" { h3 #title {} p #caption {} }
                p.aside {
                    (card::line_legend(lang))
                    (lang.pick(" A won chest is gold, a raised one has an arrow, and its odds stand under its column. The arrow keys step too.", "獲得した宝箱は金色になり、オッズアップした宝箱には矢印が付きます。列の下は宝箱のオッズです。矢印キーでもコマ送りできます。"))
                }
            }
        }
        script type="module" { (PreEscaped(script)) }
    }
}
