//! The frames of a page's replay player. The script only shows them: it knows no rule.

use serde::Serialize;

use super::replay::{heading, hit_lines, top_row, won_line};
use crate::game::{Chests, Game, Picture, Replay};
use crate::lang::{Lang, tr};

#[derive(Clone, Serialize)]
pub struct Frame {
    /// From 1, or 0 before any ball.
    lotta: usize,
    /// `start`, `hit`, `gone`, `fall` or `rest`.
    phase: &'static str,
    title: String,
    caption: String,
    /// For each crystal, label 1 first, the rows below its first place, or none if it has gone.
    drops: Vec<Option<usize>>,
    /// The labels of the crystals that are about to go.
    hit: Vec<u8>,
    /// For each chest, the row that it rides on.
    chests: Vec<usize>,
    won: Vec<usize>,
}

pub fn frames(lang: Lang, game: &Game, replay: &Replay) -> Vec<Frame> {
    let start = game.picture(&game.start());
    let frame = |lotta, phase, title: &str, caption: String, picture: &Picture, won: Chests| Frame {
        lotta,
        phase,
        title: title.into(),
        caption,
        drops: (1..=game.crystal_count() as u8)
            .map(|label| Some(top_row(picture, label)? - top_row(&start, label)?))
            .collect(),
        hit: Vec::new(),
        chests: (0..game.width()).map(|column| picture.crystals.headroom(column)).collect(),
        won: won.numbers(),
    };
    let (mut before, mut won) = (&start, game.won(&game.start()));
    let mut frames = vec![frame(
        0,
        "start",
        lang.pick("Start", "スタート"),
        lang.pick("Before any ball.", "ボールが入る前の盤面です。").into(),
        before,
        won,
    )];
    for (lotta, number) in replay.lottas.iter().zip(1..) {
        let (title, mut caption) = (heading(lang, number, lotta), hit_lines(lang, before, lotta).join(" "));
        if !lotta.hits.is_empty() {
            let hit: Vec<u8> = lotta.hits.iter().flat_map(|hit| hit.labels.clone()).collect();
            let mut emptied = before.clone();
            emptied.crystals.cells_mut().iter_mut().filter(|label| hit.contains(label)).for_each(|label| *label = 0);
            frames.push(Frame { hit, ..frame(number, "hit", &title, caption.clone(), before, won) });
            if !lotta.falls.is_empty() {
                frames.push(frame(number, "gone", &title, caption, &emptied, won));
            }
            for (fall, row) in lotta.falls.iter().zip(1u8..) {
                frames.push(frame(
                    number,
                    "fall",
                    &title,
                    tr!(lang, "Falling: row {row}.", "落下 {row}段目。"),
                    &fall.after,
                    won,
                ));
            }
            caption =
                won_line(lang, won, lotta).unwrap_or_else(|| lang.pick("At rest.", "盤面が止まりました。").into());
            if replay.full_clear && lotta.board.crystals == lotta.board.crystals.blank() {
                caption += lang.pick(" Full clear!", " 全消し！");
            }
        }
        (before, won) = (&lotta.board, lotta.won);
        frames.push(frame(number, "rest", &title, caption, before, won));
    }
    frames
}
