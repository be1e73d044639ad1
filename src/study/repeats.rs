//! Games that a log holds more than once, as when two exports of it are pasted together.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Draw, Rules};

/// Each of the two tests below takes a game from at most about this share of honest logs.
const LEVEL: f64 = 0.001;
/// On a wheel so small that chance repeats runs of this many games, no run is looked for.
const LONGEST_RUN: usize = 64;
/// The wheel starts as if this many pairs of balls had shared a pocket at an even wheel's rate, so
/// that a few draws that look alike do not make it seem uneven.
const EVEN_PRIOR: f64 = 10.0;
/// So many different cards are never dealt twice in the same order.
const TELLING_CARDS: usize = 3;

/// The balls of each lotta, sorted. They land together, so people write them in any order.
type Lottas = Vec<Vec<u8>>;

/// For each game, the place of the game that it is a copy of. That game is earlier, and no copy.
///
/// Games are alike if they have the same card and the same balls in each lotta. Where cards do not
/// matter, give `()` for each. Games that are alike are copies unless chance explains them:
///
/// 1. A run of games that repeats an earlier run is a copy, if chance would hardly repeat so long a
///    run anywhere in the log. On the real wheel one game is enough, up to about 2,700 games.
/// 2. The other repeats are copies if they are far more than chance gives, as in a long log that
///    was pasted twice and then sorted.
pub fn originals<'a, C: Eq + Hash>(
    games: impl IntoIterator<Item = (C, &'a Draw)>,
    rules: &Rules,
) -> Vec<Option<usize>> {
    let (cards, draws): (Vec<C>, Vec<Lottas>) = games
        .into_iter()
        .map(|(card, draw)| (card, sorted(draw)))
        .unzip();
    let mut first_places = FxHashMap::default();
    let mut first_alike = Vec::new();
    for (place, game) in cards.iter().zip(&draws).enumerate() {
        first_alike.push(*first_places.entry(game).or_insert(place));
    }
    let chance = chance_of_a_match(&draws, rules);

    let mut originals = vec![None; first_alike.len()];
    mark_runs(&first_alike, chance, &mut originals);
    mark_scattered(&first_alike, chance, &mut originals);
    // An original may itself have proved to be a copy.
    for place in 0..originals.len() {
        originals[place] = originals[place].map(|earlier| originals[earlier].unwrap_or(earlier));
    }
    originals
}

/// For each game with no draw, whether it is in a run of cards and dates that came earlier too.
///
/// One card may be dealt or typed again and again, so a run needs several different cards.
pub fn repeated_runs<C: Eq + Hash, D: Eq + Hash>(games: &[(C, D)]) -> Vec<bool> {
    // The same game several times over is one step of a run.
    let steps: Vec<&[(C, D)]> = games.chunk_by(|one, next| one == next).collect();
    let firsts: Vec<&(C, D)> = steps.iter().map(|step| &step[0]).collect();
    let mut is_repeated = vec![false; steps.len()];
    let mut earlier_runs = FxHashSet::default();
    for (start, run) in firsts.windows(TELLING_CARDS).enumerate() {
        let cards: FxHashSet<&C> = run.iter().map(|(card, _)| card).collect();
        if cards.len() == TELLING_CARDS && !earlier_runs.insert(run) {
            is_repeated[start..start + TELLING_CARDS].fill(true);
        }
    }
    let marked = steps.iter().zip(is_repeated);
    marked
        .flat_map(|(step, is_repeated)| vec![is_repeated; step.len()])
        .collect()
}

fn sorted(draw: &Draw) -> Lottas {
    let mut lottas = draw.lottas().to_vec();
    for lotta in &mut lottas {
        lotta.sort_unstable();
    }
    lottas
}

fn pairs(count: usize) -> f64 {
    count as f64 * (count as f64 - 1.0) / 2.0
}

fn mark_runs(first_alike: &[usize], chance: f64, originals: &mut [Option<usize>]) {
    let pairs = pairs(first_alike.len());
    let is_telling = |&length: &usize| pairs * chance.powi(length as i32) <= LEVEL;
    let Some(length) = (1..=LONGEST_RUN).find(is_telling) else {
        return;
    };
    let mut first_starts = FxHashMap::default();
    for (start, run) in first_alike.windows(length).enumerate() {
        let first_start = *first_starts.entry(run).or_insert(start);
        if first_start < start {
            for step in 0..length {
                originals[start + step].get_or_insert(first_start + step);
            }
        }
    }
}

fn mark_scattered(first_alike: &[usize], chance: f64, originals: &mut [Option<usize>]) {
    let mut repeats: Vec<usize> = (0..originals.len())
        .filter(|&place| originals[place].is_none())
        .collect();
    let expected = pairs(repeats.len()) * chance;
    repeats.retain(|&place| first_alike[place] < place);
    // By Markov's inequality, chance gives so many in at most the share LEVEL of logs.
    if expected <= LEVEL * repeats.len() as f64 {
        for place in repeats {
            originals[place] = Some(first_alike[place]);
        }
    }
}

/// The chance that two games have the same draw.
fn chance_of_a_match(draws: &[Lottas], rules: &Rules) -> f64 {
    // Copies would make the wheel look uneven, so each draw is taken once.
    let distinct: FxHashSet<&Lottas> = draws.iter().collect();
    let chance = chance_judged_by(&Vec::from_iter(distinct.iter().copied()), rules);
    if pairs(distinct.len()) * chance <= LEVEL {
        return chance;
    }
    // Where chance repeats draws too, that would make it look more even than it is.
    chance_judged_by(&Vec::from_iter(draws), rules)
}

/// An uneven wheel is taken as an even one with fewer pockets, by the weights in force or by these
/// draws.
fn chance_judged_by(draws: &[&Lottas], rules: &Rules) -> f64 {
    let mut chance = 1.0;
    let mut taken = 0.0;
    for (lotta, &size) in rules.lottas.iter().enumerate() {
        let pockets = pockets_by_weights(rules).min(pockets_by_draws(draws, lotta, rules));
        let mut ways: f64 = 1.0;
        for ball in 1..=size {
            ways *= (pockets - taken).max(1.0) / ball as f64;
            taken += 1.0;
        }
        chance /= ways.max(1.0);
    }
    chance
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

/// The same, from how often two draws share a pocket in this lotta.
fn pockets_by_draws(draws: &[&Lottas], lotta: usize, rules: &Rules) -> f64 {
    let mut counts = [0; 1 << u8::BITS];
    for balls in draws.iter().filter_map(|draw| draw.get(lotta)) {
        for &ball in balls {
            counts[usize::from(ball)] += 1;
        }
    }
    let shared: f64 = counts.into_iter().map(pairs).sum();
    let compared = pairs(draws.len()) * rules.lottas[lotta].pow(2) as f64;
    (compared + EVEN_PRIOR * rules.pockets as f64) / (shared + EVEN_PRIOR)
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

    /// Honest games. Each pocket weighs `slope` times the one before, which the rules do not say.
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
        originals(draws.into_iter().map(|draw| ((), draw)), rules)
    }

    #[test]
    fn honest_logs_lose_nothing() {
        for (rules, slope, games) in [
            (Rules::default(), 1.0, 300),
            (Rules::default(), 0.6, 100),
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
    fn a_log_pasted_three_times_counts_once_on_any_wheel() {
        for (rules, games) in [
            (Rules::default(), 1),
            (Rules::default(), 10_000),
            (wheel(6, &[1, 1]), 200),
            (wheel(12, &[3, 2]), 2_000),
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
    fn order_matters_between_lottas_but_not_within_one() {
        let draws = ["1 2 3 4 5 6 7 8", "3 1 2 5 4 6 7 8", "1 2 3 4 5 6 8 7"];
        let draws = draws.map(|draw| draw.parse::<Draw>().unwrap());
        assert_eq!(of(&draws, &Rules::default()), [None, Some(0), None]);
    }
}
