//! A report as one page that needs nothing from the network. maud escapes every string that goes in.

mod board;
mod charts;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::blocks::{Block, Drawing, Report, Table};
use super::frames::Frame;
use crate::lang::{Lang, Safe, grouped, tr};

/// More would make a page too large to share. CSV has room for all.
const MOST_ROWS: usize = 500;
const MOST_SECTIONS: usize = 60;

/// `command` makes the page again.
pub fn render(report: &Report, command: &str) -> String {
    let (lang, title) = (report.lang, Safe(&report.title).to_string());
    let mut blocks = Vec::new();
    flatten(&report.blocks, &mut blocks);
    let mut sections: Vec<&[&Block]> = blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))).collect();
    // The last section is the rules, and stays.
    let left_out = sections.drain(MOST_SECTIONS.min(sections.len() - 1)..sections.len() - 1).count();
    let page = html! {
        (DOCTYPE)
        html lang=(lang.pick("en", "ja")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.product { (lang.pick("Magical Mine · unofficial analysis", "マジカルマイン・非公式の解析")) }
                    h1 { (title) }
                    @if let Some(subtitle) = &report.subtitle { p.aside { (Safe(subtitle).to_string()) } }
                }
                main {
                    @for section in sections {
                        section { @for block in section { (self::block(lang, block)) } }
                    }
                }
                footer {
                    (omitted(lang, left_out))
                    p { (lang.pick("This page is made by", "このページを作るコマンド")) }
                    pre { code { (Safe(command).to_string()) } }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn flatten<'a>(blocks: &'a [Block], into: &mut Vec<&'a Block>) {
    for block in blocks {
        match block {
            Block::OnPage(blocks) => flatten(blocks, into),
            Block::InTerminal(_) => {}
            _ => into.push(block),
        }
    }
}

fn omitted(lang: Lang, count: usize) -> Markup {
    let more = grouped(count as u64);
    html! { @if count > 0 { p.aside { (tr!(lang, "Left out of this page: {more} more. The text report has all.", "ほか{more}件は省略しました。テキストの出力にはすべて載っています。")) } } }
}

fn block(lang: Lang, block: &Block) -> Markup {
    let safe = |text: &str| Safe(text).to_string();
    html! {
        @match block {
            Block::Figures(figures) => dl.figures {
                @for figure in figures {
                    div { dt { (figure.label) } dd.value { (figure.value) } dd.detail { (safe(&figure.detail)) } }
                }
            },
            Block::Heading(text) => h2 { (safe(text)) },
            Block::Text(text) => p { (safe(text)) },
            Block::Aside(text) => p.aside {
                @for (index, part) in text.split('`').enumerate() {
                    @if index % 2 == 1 { code { (part) } } @else { (part) }
                }
            },
            Block::Table(table) => (self::table(lang, table)),
            Block::Boards(drawings) => @for drawing in drawings { (board::svg(lang, drawing)) },
            Block::Spikes(outcomes) => (charts::spikes(lang, outcomes)),
            Block::Bands(bands) => (charts::bands(lang, bands)),
            Block::Player(start, frames) => (player(lang, start, frames)),
            Block::OnPage(_) | Block::InTerminal(_) => {},
        }
    }
}

fn table(lang: Lang, table: &Table) -> Markup {
    let class = |column| table.words.contains(&column).then_some("words");
    html! {
        div.scroll {
            table {
                thead { tr {
                    @for (column, name) in table.head.iter().enumerate() { th scope="col" class=[class(column)] { (name) } }
                    @if !table.bars.is_empty() { td {} }
                } }
                tbody {
                    @for (index, row) in table.rows.iter().take(MOST_ROWS).enumerate() {
                        tr {
                            @for (column, cell) in row.iter().enumerate() { td class=[class(column)] { (Safe(cell).to_string()) } }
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
    let [back, play, pause, forward] = lang.pick(["Back", "Play", "Pause", "Next"], ["戻る", "再生", "停止", "進む"]);
    html! {
        div #player data-frames=(super::json::line(&frames)) {
            (board::svg(lang, start))
            div.controls {
                div.buttons {
                    button #back type="button" { "← " (back) }
                    button #play type="button" data-play=(play) data-pause=(pause) { (play) }
                    button #next type="button" { (forward) " →" }
                }
                input #seek type="range" min="0" max=(frames.len() - 1) value="0" aria-label=(lang.pick("Frame", "コマ"));
                div aria-live="polite" { h3 #title {} p #caption {} }
                p.aside { (lang.pick("The arrow keys step too. A won chest is gold, with a star.", "矢印キーでもコマ送りできます。獲得した宝箱は金色になり、星が付きます。")) }
            }
        }
        script { (PreEscaped(include_str!("player.js"))) }
    }
}
