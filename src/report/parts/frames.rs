//! The frames of a replay, for a page. Its script only shows them: it knows no rule.

use super::story::{Scene, heading, hit_lines, won_line};
use crate::game::{Board, Cells, Crystal, Game, Lotta, Replay};
use crate::lang::{Lang, tr};
use crate::report::drawing::BoardState;

/// Makes the frames of one lotta, or of the start.
struct Camera<'a> {
    lang: Lang,
    game: &'a Game,
    lotta: usize,
    title: String,
}

impl Camera<'_> {
    fn frame(&self, scene: Scene<'_>, phase: &'static str, caption: &str) -> BoardState {
        let game = self.game;
        let crystals = scene.board.picture(&game.card).crystals;
        let rows_fallen = |start: &Crystal| Some(scene.board.dropped(start.label)? - start.dropped);
        let chest_row = |column| crystals.headroom(column);
        let chest_odds = |column| scene.known.odds(self.lang, &game.prizes, column);
        BoardState {
            lotta: self.lotta,
            phase,
            title: self.title.clone(),
            caption: caption.into(),
            drops: game.start.crystals().iter().map(rows_fallen).collect(),
            hit: Vec::new(),
            chests: (0..game.width()).map(chest_row).collect(),
            won: scene.won.numbers(),
            raised: scene.known.chests.numbers(),
            odds: (0..game.width()).map(chest_odds).collect(),
        }
    }

    fn lotta_frames(&self, before: Scene<'_>, lotta: &Lotta) -> Vec<BoardState> {
        let lang = self.lang;
        let after = before.after(lotta);
        let hits = hit_lines(lang, self.game, before, lotta).join(lang.pick(" ", ""));
        if lotta.hits.is_empty() {
            return vec![self.frame(after, "rest", &hits)];
        }
        // Odds-ups show as soon as the balls hit, but chests are won only once the board is at
        // rest.
        let moving = |board| Scene {
            board,
            won: before.won,
            known: after.known,
        };
        let emptied = lotta.emptied(self.game, before.board);

        let mut hit = self.frame(moving(before.board), "hit", &hits);
        hit.hit = labels(before.board, lotta.hit_cells());
        let mut frames = vec![hit];
        if !lotta.falls.is_empty() {
            frames.push(self.frame(moving(&emptied), "gone", &hits));
        }
        for (row, fall) in (1u8..).zip(&lotta.falls) {
            let caption = tr!(lang, "Falling: row {row}.", "落下 {row}段目。");
            frames.push(self.frame(moving(&fall.after), "fall", &caption));
        }
        let at_rest = lang.pick("At rest.", "盤面が止まりました。");
        let mut caption = won_line(lang, before.won, lotta).unwrap_or_else(|| at_rest.into());
        if lotta.settled.is_empty() {
            caption += lang.pick(" Full clear!", "全消し！");
        }
        frames.push(self.frame(after, "rest", &caption));
        frames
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

pub fn frames(lang: Lang, game: &Game, replay: &Replay) -> Vec<BoardState> {
    let mut scene = Scene::start(game);
    let mut camera = Camera {
        lang,
        game,
        lotta: 0,
        title: lang.pick("Start", "スタート").into(),
    };
    let opening = lang.pick("Before any ball.", "ボールが入る前の盤面です。");
    let mut frames = vec![camera.frame(scene, "start", opening)];
    for lotta in &replay.lottas {
        camera.lotta += 1;
        camera.title = heading(lang, camera.lotta, lotta);
        frames.extend(camera.lotta_frames(scene, lotta));
        scene = scene.after(lotta);
    }
    frames
}
