//! A replayed game in words.

use crate::game::{
    Board, Cells, Chests, Crystal, Ending, Game, Lotta, Multiple, OddsUp, OddsUpMode, Payout,
    Prizes, Raised, Standing, Sure,
};
use crate::lang::{Lang, tr};
use crate::report::format::{colour_name, counted, list, times};

/// A game between two lottas, as far as a player can know it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub board: &'a Board,
    pub won: Chests,
    pub known: KnownOddsUps,
}

impl<'a> Scene<'a> {
    pub fn start(game: &'a Game) -> Scene<'a> {
        Scene {
            board: &game.start,
            won: Standing::start(game).won,
            known: KnownOddsUps::default(),
        }
    }

    pub fn after(self, lotta: &'a Lotta) -> Scene<'a> {
        Scene {
            board: &lotta.settled,
            won: lotta.won,
            known: self.known.after(lotta),
        }
    }
}

/// The odds-ups so far whose chests are known, because only one chest was eligible or picked.
#[derive(Clone, Copy, Default)]
pub struct KnownOddsUps {
    pub raised: Raised,
    pub chests: Chests,
}

impl KnownOddsUps {
    pub fn of(odds_ups: impl IntoIterator<Item = OddsUp>) -> KnownOddsUps {
        odds_ups
            .into_iter()
            .fold(KnownOddsUps::default(), KnownOddsUps::and)
    }

    fn and(self, odds_up: OddsUp) -> KnownOddsUps {
        let eligible: Vec<usize> = odds_up.eligible.columns().collect();
        let [column] = eligible[..] else {
            return self;
        };
        KnownOddsUps {
            raised: self.raised.and(odds_up.value, column),
            chests: Chests(self.chests.0 | odds_up.eligible.0),
        }
    }

    pub fn after(self, lotta: &Lotta) -> KnownOddsUps {
        let odds_ups = lotta.hits.iter().filter_map(|hit| hit.odds_up);
        odds_ups.fold(self, KnownOddsUps::and)
    }

    /// What a chest pays with these odds-ups, as a player reads it.
    pub fn odds(self, lang: Lang, prizes: &Prizes, column: usize) -> String {
        let pays = prizes.chest_pays(column, self.raised.0[column]);
        times(lang, pays.to_f64())
    }
}

pub fn heading(lang: Lang, number: usize, lotta: &Lotta) -> String {
    let balls = list(lang, &lotta.balls);
    tr!(lang, "Lotta {number}: {balls}", "ロッタ{number}: {balls}")
}

/// What each ball of a lotta did.
pub fn hit_lines(lang: Lang, game: &Game, before: Scene<'_>, lotta: &Lotta) -> Vec<String> {
    let numbers = before.board.picture(&game.card).numbers;
    let mut known = before.known;
    let mut lines = Vec::new();
    for &ball in &lotta.balls {
        let hits: Vec<_> = lotta.hits.iter().filter(|hit| hit.ball == ball).collect();
        if hits.is_empty() {
            let cells = numbers.holding(|number| number == ball);
            lines.push(no_hit_line(lang, ball, cells, lotta));
        }
        for hit in hits {
            let colour = colour_name(lang, hit.colour);
            let cells = counted(lang, hit.size.into(), "cell", "マス");
            lines.push(tr!(
                lang,
                "{ball} hits {colour}, {cells}.",
                "{ball}番で{colour}{cells}がHIT。"
            ));
            if let Some(odds_up) = hit.odds_up {
                lines.push(odds_up_line(lang, &game.prizes, known, odds_up));
                known = known.and(odds_up);
            }
        }
    }
    lines
}

/// Why a ball, whose number is on these cells, hit no group of its own.
fn no_hit_line(lang: Lang, ball: u8, cells: Cells, lotta: &Lotta) -> String {
    let Some(earlier) = lotta.hits.iter().find(|hit| hit.cells & cells != 0) else {
        return tr!(lang, "{ball} is a miss.", "{ball}番はハズレ。");
    };
    let first = earlier.ball;
    tr!(
        lang,
        "{ball} is in the same group as {first}.",
        "{ball}番は{first}番と同じグループです。"
    )
}

/// An odds-up, told as its chest's odds before and after.
fn odds_up_line(lang: Lang, prizes: &Prizes, known: KnownOddsUps, odds_up: OddsUp) -> String {
    let change = |column: usize| {
        let raised = known.and(OddsUp {
            eligible: Chests::only(column),
            ..odds_up
        });
        let before = known.odds(lang, prizes, column);
        let after = raised.odds(lang, prizes, column);
        let is_capped = before == after && odds_up.value != Multiple::default();
        if is_capped {
            tr!(
                lang,
                "{before} to no more (the cap)",
                "上限の{before}のまま"
            )
        } else {
            tr!(lang, "{before} to {after}", "{before}→{after}")
        }
    };
    let mut changes: Vec<String> = odds_up.eligible.columns().map(change).collect();
    changes.sort();
    changes.dedup();
    let changes = changes.join(lang.pick(", or ", "、または"));
    let chests = list(lang, &odds_up.eligible.numbers());
    match odds_up.eligible.len() {
        1 => tr!(
            lang,
            "Odds-up: chest {chests} goes from {changes}.",
            "宝箱{chests}がオッズアップ（{changes}）。"
        ),
        _ => tr!(
            lang,
            "Odds-up: one of the chests {chests} goes from {changes}.",
            "宝箱 {chests} のどれかがオッズアップ（{changes}）。"
        ),
    }
}

/// Which crystals fell, with a line for each distance.
pub fn fall_lines(lang: Lang, game: &Game, before: &Board, lotta: &Lotta) -> Vec<String> {
    let mut lines = Vec::new();
    for distance in 1..=lotta.falls.len() as u8 {
        let mut names = Vec::new();
        for crystal in lotta.settled.crystals() {
            let dropped_before = before.dropped(crystal.label);
            if dropped_before.is_some_and(|rows| rows + distance == crystal.dropped) {
                names.push(crystal_name(lang, game, crystal));
            }
        }
        if !names.is_empty() {
            let rows = counted(lang, distance.into(), "row", "段");
            let names = names.join(lang.pick(", ", "、"));
            lines.push(tr!(lang, "Fell {rows}: {names}.", "{rows}落下: {names}"));
        }
    }
    lines
}

/// A crystal is named as a player can find it: by its colour and, if it has one, its first number.
fn crystal_name(lang: Lang, game: &Game, crystal: &Crystal) -> String {
    let colour = colour_name(lang, crystal.colour);
    let cells = game.card.crystal(crystal.label);
    match game.card.numbers_on(cells).next() {
        Some(number) => tr!(lang, "{colour} with {number}", "{colour}（{number}番）"),
        None => colour,
    }
}

pub fn won_line(lang: Lang, before: Chests, lotta: &Lotta) -> Option<String> {
    let newly_won = lotta.won.without(before);
    if newly_won.is_empty() {
        return None;
    }
    let chests = list(lang, &newly_won.numbers());
    Some(tr!(lang, "Chests won: {chests}.", "宝箱 {chests} を獲得。"))
}

/// How a payout comes about, as in `0.5 + 0.2 × 35`.
pub fn sum(lang: Lang, game: &Game, ending: Ending<'_>, raised: &Raised) -> String {
    let term = |prize| match prize {
        Sure::Chest(column) => chest_term(lang, game, column, raised.0[column]),
        Sure::FullClear => {
            let prize = game.rules.full_clear;
            tr!(lang, "{prize} (full clear)", "{prize}（全消し）")
        }
    };
    let won = game.prizes.won(ending);
    let won = game.prizes.all().filter(|&prize| won.has(prize));
    let terms: Vec<String> = won.map(term).collect();
    if terms.is_empty() {
        "0".into()
    } else {
        terms.join(" + ")
    }
}

/// One chest's part of that sum.
fn chest_term(lang: Lang, game: &Game, column: usize, raised: Multiple) -> String {
    let prizes = &game.prizes;
    let base = prizes.base_odds()[column];
    if raised == Multiple::default() {
        return base.to_string();
    }
    let pays = prizes.chest_pays(column, raised);
    let uncapped = Payout::from(base) + prizes.uncapped().gain(raised, column);
    if pays < uncapped {
        let cap = pays.to_f64();
        return tr!(lang, "{cap} (the cap)", "{cap}（上限）");
    }
    match game.rules.odds_up_mode {
        OddsUpMode::TimesBase => format!("{base} × {}", Multiple(Multiple::ONE.0 + raised.0)),
        OddsUpMode::Flat => format!("({base} + {raised})"),
    }
}
