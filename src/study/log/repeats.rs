//! Games that a log holds more than once, as when two exports of it are pasted together.

use rustc_hash::FxHashMap;

use crate::game::{Draw, Rules};

/// Games are known by their draws if chance gives at most this share of the repeats that are found.
const BY_CHANCE: f64 = 0.01;
/// A game is compared with no more than so many earlier games of its draw.
const MOST_COMPARED: usize = 1000;

/// The balls of each lotta, sorted. They land together, so people write them in any order.
type Lottas = Vec<Vec<u8>>;

/// What a game can be known by.
#[derive(Clone, Copy)]
pub struct Identity<'a, Card> {
    pub id: Option<&'a str>,
    pub card: Option<Card>,
    /// Only a whole one.
    pub draw: Option<&'a Draw>,
}

/// For each game, the place of the earlier game that it repeats, which is itself no repeat.
///
/// Two are one game if they have the same id or, lacking two different ones, the same draw and no
/// two different cards. Draws do not count on a wheel so small that chance repeats them.
pub fn originals<Card: Copy + Eq>(
    games: &[Identity<'_, Card>],
    rules: &Rules,
) -> Vec<Option<usize>> {
    let by_id = matched(games, false);
    let by_draw = matched(games, true);
    let repeats = |found: &[Option<usize>]| found.iter().flatten().count() as f64;
    let drawn = games.iter().filter(|game| game.draw.is_some()).count() as f64;
    let expected = drawn * (drawn - 1.0) / 2.0 * chance_of_a_match(rules);
    // By Markov's inequality, at most that share of honest logs lose a game.
    if expected <= BY_CHANCE * (repeats(&by_draw) - repeats(&by_id)) {
        by_draw
    } else {
        by_id
    }
}

fn matched<Card: Copy + Eq>(games: &[Identity<'_, Card>], uses_draws: bool) -> Vec<Option<usize>> {
    // An original takes the id and the card that only its repeat has.
    let mut known = games.to_vec();
    let mut by_id: FxHashMap<&str, usize> = FxHashMap::default();
    let mut by_draw: FxHashMap<Lottas, Vec<usize>> = FxHashMap::default();
    let original = |(place, game): (usize, &Identity<'_, Card>)| {
        let draw = game.draw.filter(|_| uses_draws);
        let alike = draw.map(|draw| by_draw.entry(sorted(draw)).or_default());
        let is_one = |&earlier: &usize| {
            let cards = known[earlier].card.zip(game.card);
            known[earlier].id.and(game.id).is_none()
                && cards.is_none_or(|(one, other)| one == other)
        };
        let of_draw = || {
            alike
                .as_ref()?
                .iter()
                .copied()
                .take(MOST_COMPARED)
                .find(is_one)
        };
        let original = game
            .id
            .and_then(|id| by_id.get(id).copied())
            .or_else(of_draw);
        let own = original.unwrap_or(place);
        if let Some(alike) = alike.filter(|alike| alike.last() != Some(&own)) {
            alike.push(own);
        }
        known[own].id = known[own].id.or(games[place].id);
        known[own].card = known[own].card.or(game.card);
        by_id.extend(games[place].id.map(|id| (id, own)));
        original
    };
    games.iter().enumerate().map(original).collect()
}

fn sorted(draw: &Draw) -> Lottas {
    let mut lottas = draw.lottas().to_vec();
    for lotta in &mut lottas {
        lotta.sort_unstable();
    }
    lottas
}

/// The chance that two games have the same draw.
fn chance_of_a_match(rules: &Rules) -> f64 {
    let pockets = pockets_by_weights(rules);
    let orders = rules.lottas.iter().flat_map(|&size| 1..=size);
    let each_ball = orders
        .zip(0..)
        .map(|(order, taken)| order as f64 / (pockets - f64::from(taken)).max(1.0));
    each_ball.product()
}

/// The size of an even wheel on which two balls share a pocket as often as under these weights.
fn pockets_by_weights(rules: &Rules) -> f64 {
    let Some(weights) = rules.pocket_weights() else {
        return rules.pockets as f64;
    };
    let total: f64 = weights.iter().sum();
    let shared: f64 = weights.iter().map(|weight| (weight / total).powi(2)).sum();
    1.0 / shared
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    fn wheel(pockets: usize, lottas: &[usize]) -> Rules {
        Rules {
            pockets,
            lottas: lottas.to_vec(),
            ..Rules::default()
        }
    }

    /// Honest games. Each pocket weighs `slope` times the one before.
    fn play(rules: &Rules, slope: f64, games: usize, seed: u64) -> Vec<Draw> {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let game = |_| {
            let mut balls = Vec::new();
            while balls.len() < rules.balls() {
                let ball = rng.random_range(1..=rules.pockets);
                if rng.random_bool(slope.powi(ball as i32 - 1)) && !balls.contains(&ball) {
                    balls.push(ball);
                }
            }
            Draw::in_lottas_of(&rules.lottas, &balls, rules.pockets).unwrap()
        };
        (0..games).map(game).collect()
    }

    fn of<'a>(draws: impl IntoIterator<Item = &'a Draw>, rules: &Rules) -> Vec<Option<usize>> {
        let game = |draw| Identity::<()> {
            id: None,
            card: None,
            draw: Some(draw),
        };
        originals(&Vec::from_iter(draws.into_iter().map(game)), rules)
    }

    #[test]
    fn honest_logs_lose_nothing() {
        for (rules, slope, games) in [
            (Rules::default(), 1.0, 300),
            (Rules::default(), 0.9, 100),
            (wheel(2, &[1]), 1.0, 200),
            (wheel(6, &[1, 1]), 1.0, 5),
            (wheel(6, &[1, 1]), 1.0, 200),
            (wheel(6, &[1, 1]), 0.5, 200),
            (wheel(12, &[3, 2]), 1.0, 300),
            (wheel(25, &[1, 1, 1]), 0.7, 200),
        ] {
            for seed in 0..50 {
                let found = of(&play(&rules, slope, games, seed), &rules);
                let lost = found.iter().flatten().count();
                assert_eq!(lost, 0, "{:?}, slope {slope}, seed {seed}", rules.lottas);
            }
        }
    }

    #[test]
    fn a_log_pasted_three_times_counts_once() {
        for (rules, games) in [
            (Rules::default(), 1),
            (Rules::default(), 10_000),
            (wheel(43, &[6]), 2_000),
        ] {
            let draws = play(&rules, 1.0, games, 1);
            let found = of(draws.iter().cycle().take(3 * games), &rules);
            for (place, original) in found.into_iter().enumerate() {
                assert_eq!(original, (place >= games).then_some(place % games));
            }
        }
    }

    #[test]
    fn a_long_log_keeps_a_lone_repeat_but_not_a_sorted_copy() {
        let rules = Rules::default();
        let draws = play(&rules, 1.0, 10_000, 2);
        let lone = of(draws.iter().chain(&draws[..1]), &rules);
        assert_eq!(lone.iter().flatten().count(), 0);
        let doubled = of(draws.iter().flat_map(|draw| [draw, draw]), &rules);
        assert_eq!(doubled.iter().flatten().count(), 10_000);
    }

    #[test]
    fn one_row_filled_down_counts_once() {
        let rules = Rules::default();
        let draws = play(&rules, 1.0, 1, 3);
        let found = of(draws.iter().cycle().take(500), &rules);
        assert_eq!(found.iter().flatten().count(), 499);
    }

    #[test]
    fn two_ids_or_two_cards_make_two_games() {
        let draw: Draw = "1 2 3 4 5 6 7 8".parse().unwrap();
        let game = |id, card| Identity {
            id,
            card,
            draw: Some(&draw),
        };
        let games = [
            game(None, None),
            game(Some("a"), Some(1)),
            game(Some("b"), Some(1)),
            game(None, Some(2)),
            game(Some("b"), Some(3)),
        ];
        let found = originals(&games, &Rules::default());
        assert_eq!(found, [None, Some(0), None, None, Some(2)]);
    }

    #[test]
    fn order_matters_between_lottas_but_not_within_one() {
        let draws = ["1 2 3 4 5 6 7 8", "3 1 2 5 4 6 7 8", "1 2 3 4 5 6 8 7"];
        let draws = draws.map(|draw| draw.parse::<Draw>().unwrap());
        assert_eq!(of(&draws, &Rules::default()), [None, Some(0), None]);
    }
}
