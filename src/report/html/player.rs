//! The controls and the script that step through a replay.

use maud::{Markup, PreEscaped, html};

use super::board;
use crate::game::Chests;
use crate::lang::{Lang, Safe, join};
use crate::report::blocks::Player;
use crate::report::drawing::{BoardState, Drawing, key};
use crate::report::json;

pub fn players(lang: Lang, players: &[Player]) -> Markup {
    html! {
        @for Player { name, start, frames } in players {
            @if let Some(name) = name {
                details name="game" { summary { (Safe(name).to_string()) } (player(lang, start, frames)) }
            } @else {
                (player(lang, start, frames))
            }
        }
        script type="module" { (PreEscaped(script())) }
    }
}

fn player(lang: Lang, start: &Drawing, frames: &[BoardState]) -> Markup {
    let no_scripts = lang.pick(
        "Scripts are off, so the game cannot be stepped through. It is told below.",
        "スクリプトが無効なので、コマ送りはできません。ゲームの経過は下に書いてあります。",
    );
    // The script will come to show every mark.
    let marked = Drawing {
        marked: !0,
        raised: Chests::all(1),
        ..start.clone()
    };
    let arrow_keys = lang.pick(
        " The arrow keys step too.",
        "矢印キーでもコマ送りできます。",
    );
    html! {
        div.player data-frames=(json::line(&frames)) {
            (board::svg(lang, start))
            div.controls {
                noscript { p.caveat { (no_scripts) } }
                (buttons(lang))
                input.seek type="range" autocomplete="off" disabled
                    min="0" max=(frames.len() - 1) value="0"
                    aria-label=(lang.pick("Frame", "コマ"));
                div aria-live="polite" { h3.title {} p.caption {} }
                p.aside { span.key { (key(lang, &[marked])) } (arrow_keys) }
            }
        }
    }
}

/// The buttons are disabled until the script runs.
fn buttons(lang: Lang) -> Markup {
    let back = lang.pick("Back", "戻る");
    let play = lang.pick("Play", "再生");
    let pause = lang.pick("Pause", "停止");
    let forward = lang.pick("Next", "進む");
    html! {
        div.buttons {
            button.back type="button" disabled { "← " (back) }
            button.play type="button" disabled data-play=(play) data-pause=(pause) { (play) }
            button.next type="button" disabled { (forward) " →" }
        }
    }
}

/// The two modules are joined into one, so the player's import of the board is dropped.
fn script() -> String {
    let board = include_str!("board.js");
    let player = include_str!("player.js")
        .lines()
        .filter(|line| !line.starts_with("import "));
    board.to_owned() + &join(player, "\n")
}
