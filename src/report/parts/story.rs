//! A replayed game in words.

use crate::game::{
    Board, Chests, Ending, Game, Lotta, Multiple, OddsUp, OddsUpMode, Payout, Prizes, Raised,
};
use crate::lang::{Lang, join, tr};
use crate::report::format::{colour_name, counted, list, times};

/// The odds-ups whose chests are known, so far.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub raised: Raised,
    pub chests: Chests,
}

impl Known {
    pub fn of(odds_ups: impl IntoIterator<Item = OddsUp>) -> Known {
        odds_ups.into_iter().fold(Known::default(), Known::and)
    }

    fn and(self, odds_up: OddsUp) -> Known {
        match odds_up.eligible.columns().collect::<Vec<_>>()[..] {
            [column] => Known {
                raised: self.raised.and(odds_up.value, column),
                chests: Chests(self.chests.0 | odds_up.eligible.0),
            },
            _ => self,
        }
    }

    pub fn after(self, lotta: &Lotta) -> Known {
        lotta
            .hits
            .iter()
            .filter_map(|hit| hit.odds_up)
            .fold(self, Known::and)
    }

    pub fn pays(self, prizes: &Prizes, column: usize) -> Payout {
        prizes.chest_pays(column, self.raised.0[column])
    }
}

pub fn heading(lang: Lang, number: usize, lotta: &Lotta) -> String {
    tr!(
        lang,
        "Lotta {number}: {balls}",
        "ロッタ{number}: {balls}",
        balls = list(lang, &lotta.balls)
    )
}

/// What each ball did to the board `before`.
pub fn hit_lines(
    lang: Lang,
    game: &Game,
    before: &Board,
    mut known: Known,
    lotta: &Lotta,
) -> Vec<String> {
    let (numbers, mut lines) = (before.picture(&game.card).numbers, Vec::new());
    for &ball in &lotta.balls {
        let own: Vec<_> = lotta.hits.iter().filter(|hit| hit.ball == ball).collect();
        for hit in &own {
            let (colour, cells) = (
                colour_name(lang, hit.colour),
                counted(lang, hit.size.into(), "cell", "マス"),
            );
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
        let cells = numbers.holding(|number| number == ball);
        match lotta
            .hits
            .iter()
            .find(|hit| hit.cells & cells != 0)
            .map(|hit| hit.ball)
        {
            _ if !own.is_empty() => {}
            Some(first) => lines.push(tr!(
                lang,
                "{ball} is in the same group as {first}.",
                "{ball}番は{first}番と同じグループです。"
            )),
            None => lines.push(tr!(lang, "{ball} is a miss.", "{ball}番はハズレ。")),
        }
    }
    lines
}

/// As the chest's odds before and after.
fn odds_up_line(lang: Lang, prizes: &Prizes, known: Known, odds_up: OddsUp) -> String {
    let change = |column: usize| {
        let after = known.and(OddsUp {
            eligible: Chests::only(column),
            ..odds_up
        });
        let [before, after] =
            [known, after].map(|known| times(lang, known.pays(prizes, column).to_f64()));
        let is_held = before == after && odds_up.value != Default::default();
        if is_held {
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
    let (chests, changes) = (
        list(lang, &odds_up.eligible.numbers()),
        changes.join(lang.pick(", or ", "、または")),
    );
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

/// Each crystal is named as a player can find it: by its colour and, if it has one, its first number.
pub fn fall_lines(lang: Lang, game: &Game, before: &Board, lotta: &Lotta) -> Vec<String> {
    let names_of = |rows: u8| {
        let fell = lotta
            .settled
            .crystals()
            .iter()
            .filter(|now| Some(now.dropped) == before.dropped(now.label).map(|was| was + rows));
        let names = fell.map(|crystal| {
            let (colour, number) = (
                colour_name(lang, crystal.colour),
                game.card
                    .numbers_on(game.card.crystal(crystal.label))
                    .next(),
            );
            number.map_or(colour.clone(), |number| {
                tr!(lang, "{colour} with {number}", "{colour}（{number}番）")
            })
        });
        join(names, lang.pick(", ", "、"))
    };
    let by_rows = (1..=lotta.falls.len() as u8)
        .map(|rows| (counted(lang, rows.into(), "row", "段"), names_of(rows)));
    by_rows
        .filter(|(_, names)| !names.is_empty())
        .map(|(rows, names)| tr!(lang, "Fell {rows}: {names}.", "{rows}落下: {names}"))
        .collect()
}

pub fn won_line(lang: Lang, before: Chests, lotta: &Lotta) -> Option<String> {
    let new = lotta.won.without(before).numbers();
    (!new.is_empty()).then(|| {
        tr!(
            lang,
            "Chests won: {chests}.",
            "宝箱 {chests} を獲得。",
            chests = list(lang, &new)
        )
    })
}

/// How a payout comes about, as in `0.5 + 0.2 × 35`.
pub fn sum(lang: Lang, game: &Game, ending: Ending<'_>, raised: &Raised) -> String {
    let prizes = &game.prizes;
    let chest = |column: usize| {
        let (base, raised) = (prizes.base_odds()[column], raised.0[column]);
        let (pays, uncapped) = (
            prizes.chest_pays(column, raised),
            Payout::from(base) + prizes.uncapped().gain(raised, column),
        );
        match game.rules.odds_up_mode {
            _ if raised == Multiple::default() => base.to_string(),
            _ if pays < uncapped => tr!(
                lang,
                "{cap} (the cap)",
                "{cap}（上限）",
                cap = pays.to_f64()
            ),
            OddsUpMode::TimesBase => format!("{base} × {}", Multiple(Multiple::ONE.0 + raised.0)),
            OddsUpMode::Flat => format!("({base} + {raised})"),
        }
    };
    let clear = ending.full_clear.then(|| {
        tr!(
            lang,
            "{prize} (full clear)",
            "{prize}（全消し）",
            prize = game.rules.full_clear
        )
    });
    Some(join(ending.won.columns().map(chest).chain(clear), " + "))
        .filter(|sum| !sum.is_empty())
        .unwrap_or_else(|| "0".into())
}
