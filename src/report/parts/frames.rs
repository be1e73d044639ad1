//! The frames of a replay, for a page. Its script only shows them: it knows no rule.

use super::story::{Known, heading, hit_lines, won_line};
use crate::game::{Board, Cells, Chests, Game, Replay, Standing};
use crate::lang::{Lang, tr};
use crate::report::drawing::Frame;
use crate::report::format::times;

/// A game at one moment.
#[derive(Clone, Copy)]
struct Scene<'a> {
    board: &'a Board,
    won: Chests,
    known: Known,
}

impl Scene<'_> {
    fn frame(
        self,
        lang: Lang,
        game: &Game,
        (lotta, phase): (usize, &'static str),
        title: &str,
        caption: String,
    ) -> Frame {
        let crystals = self.board.picture(&game.card).crystals;
        let drop =
            |start: &crate::game::Crystal| Some(self.board.dropped(start.label)? - start.dropped);
        Frame {
            lotta,
            phase,
            title: title.into(),
            caption,
            drops: game.start.crystals().iter().map(drop).collect(),
            hit: Vec::new(),
            chests: (0..game.width())
                .map(|column| crystals.headroom(column))
                .collect(),
            won: self.won.numbers(),
            raised: self.known.chests.numbers(),
            odds: (0..game.width())
                .map(|column| times(lang, self.known.pays(&game.prizes, column).to_f64()))
                .collect(),
        }
    }
}

/// The labels of the crystals in some cells.
pub fn labels(board: &Board, cells: Cells) -> Vec<u8> {
    board
        .crystals()
        .iter()
        .filter(|crystal| crystal.cells & cells != 0)
        .map(|crystal| crystal.label)
        .collect()
}

pub fn frames(lang: Lang, game: &Game, replay: &Replay) -> Vec<Frame> {
    let mut scene = Scene {
        board: &game.start,
        won: Standing::start(game).won,
        known: Known::default(),
    };
    let opening = lang
        .pick("Before any ball.", "ボールが入る前の盤面です。")
        .into();
    let mut frames = vec![scene.frame(
        lang,
        game,
        (0, "start"),
        lang.pick("Start", "スタート"),
        opening,
    )];
    for (lotta, number) in replay.lottas.iter().zip(1..) {
        let title = heading(lang, number, lotta);
        let frame = |scene: Scene<'_>, phase, caption| {
            scene.frame(lang, game, (number, phase), &title, caption)
        };
        let mut caption =
            hit_lines(lang, game, scene.board, scene.known, lotta).join(lang.pick(" ", ""));
        scene.known = scene.known.after(lotta);
        if !lotta.hits.is_empty() {
            frames.push(Frame {
                hit: labels(scene.board, lotta.hit_cells()),
                ..frame(scene, "hit", caption.clone())
            });
            if !lotta.falls.is_empty() {
                frames.push(frame(
                    Scene {
                        board: &lotta.emptied(game, scene.board),
                        ..scene
                    },
                    "gone",
                    caption,
                ));
            }
            for (fall, row) in lotta.falls.iter().zip(1u8..) {
                frames.push(frame(
                    Scene {
                        board: &fall.after,
                        ..scene
                    },
                    "fall",
                    tr!(lang, "Falling: row {row}.", "落下 {row}段目。"),
                ));
            }
            caption = won_line(lang, scene.won, lotta)
                .unwrap_or_else(|| lang.pick("At rest.", "盤面が止まりました。").into());
            if lotta.settled.is_empty() {
                caption += lang.pick(" Full clear!", "全消し！");
            }
        }
        scene = Scene {
            board: &lotta.settled,
            won: lotta.won,
            ..scene
        };
        frames.push(frame(scene, "rest", caption));
    }
    frames
}
