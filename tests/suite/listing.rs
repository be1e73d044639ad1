//! Weights, stats and live odds against a listing of every ordered draw, played by the plain engine.

use std::collections::BTreeMap;

use magical_mine::{Draw, Odds};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::arbitrary::{Setup, seeded, setups};
use crate::command::{board, game, game_of};
use crate::plain::{Plain, Settings};

/// A whole game, with its chance and the plain engine after each lotta.
struct Listed<'a> {
    balls: Vec<u8>,
    chance: f64,
    after: Vec<Plain<'a>>,
}

impl Listed<'_> {
    fn end(&self) -> &Plain<'_> {
        &self.after[self.after.len() - 1]
    }

    /// One for each way to pick.
    fn payouts(&self) -> Vec<u64> {
        let more = |picks: Vec<Vec<usize>>, (_, eligible): &(u64, Vec<usize>)| {
            picks
                .iter()
                .flat_map(|picks| {
                    eligible
                        .iter()
                        .map(|&column| [picks, &[column][..]].concat())
                })
                .collect()
        };
        self.end()
            .odds_ups
            .iter()
            .fold(vec![Vec::new()], more)
            .iter()
            .map(|picks| self.end().payout(picks))
            .collect()
    }
}

fn list<'a>(setup: &Setup, settings: &'a Settings, weights: &[f64]) -> Vec<Listed<'a>> {
    let mut draws = vec![(Vec::new(), 1.0)];
    for _ in 0..settings.lottas.iter().sum() {
        let more = |(balls, chance): &(Vec<u8>, f64)| {
            let free: Vec<(u8, f64)> = (1..)
                .zip(weights.iter().copied())
                .filter(|(ball, _)| !balls.contains(ball))
                .collect();
            let all: f64 = free.iter().map(|(_, weight)| weight).sum();
            free.iter()
                .map(|&(ball, weight)| ([balls, &[ball][..]].concat(), chance * weight / all))
                .collect::<Vec<_>>()
        };
        draws = draws.iter().flat_map(more).collect();
    }
    let start = Plain::new(&setup.colours, &setup.numbers, settings);
    let play = |(balls, chance): (Vec<u8>, f64)| {
        let (mut plain, mut rest) = (start.clone(), &balls[..]);
        let after = settings.lottas.iter().map(|&size| {
            plain.play(rest.split_off(..size).unwrap());
            plain.clone()
        });
        Listed {
            after: after.collect(),
            balls,
            chance,
        }
    };
    draws.into_iter().map(play).collect()
}

fn mean<'a>(
    games: impl Iterator<Item = &'a Listed<'a>> + Clone,
    value: impl Fn(&Listed<'_>) -> f64,
) -> f64 {
    games
        .clone()
        .map(|game| game.chance * value(game))
        .sum::<f64>()
        / games.map(|game| game.chance).sum::<f64>()
}

fn mean_payout(game: &Listed<'_>) -> f64 {
    let payouts = game.payouts();
    payouts.iter().sum::<u64>() as f64 / payouts.len() as f64 / 1e6
}

fn one_if(holds: bool) -> f64 {
    u8::from(holds).into()
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!(
        (got - wanted).abs() <= 1e-9 * wanted.abs() + 1e-11,
        "{got} is not {wanted}"
    );
}

/// Numbered cards on small wheels, half of them with weights, and the weights.
fn wheels() -> impl Strategy<Value = (Setup, Vec<f64>)> {
    let weights = prop::collection::vec(
        select(&[0.001, 0.5, 1.0, 1.0, 1.234_567, 3.0, 1000.0][..]),
        6,
    );
    let numbered = setups(5, 6, 4).prop_filter("weights need numbers", |setup| {
        setup.numbers.concat().iter().any(|&number| number != 0)
    });
    (numbered, prop::option::of(weights)).prop_map(|(mut setup, weights)| {
        let pockets = Settings::new(&setup.rules).pockets;
        let weights = weights.map(|weights| weights[..pockets].to_vec());
        setup.rules["pocket_weights"] = json!(weights);
        (setup, weights.unwrap_or(vec![1.0; pockets]))
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_odds_after_each_ball_are_the_listings((setup, weights) in wheels(), known: prop::sample::Index, which: prop::sample::Index) {
        let (settings, game) = (Settings::new(&setup.rules), game_of(&setup));
        let all = list(&setup, &settings, &weights);
        let balls = &which.get(&all).balls;
        let balls = &balls[..known.index(balls.len() + 1)];
        let live = game.live(&game.draw(&format!("{balls:?}").replace(['[', ']'], "")).unwrap(), &[]).unwrap();

        let (games, odds) = (all.iter().filter(|game| game.balls.starts_with(balls)), &live.solution.odds);
        assert_near(odds.payout_rate, mean(games.clone(), mean_payout));
        assert_near(odds.full_clear, mean(games.clone(), |game| one_if(game.end().is_clear())));
        assert_near(odds.sources.chests + odds.sources.odds_ups + odds.sources.full_clear, odds.payout_rate);
        for (column, &rate) in odds.chest_rates.iter().enumerate() {
            assert_near(rate, mean(games.clone(), |game| one_if(game.end().won().contains(&column))));
        }
        let (mut chances, whole) = (BTreeMap::<u64, f64>::new(), games.clone().map(|game| game.chance).sum::<f64>());
        for game in games.clone() {
            let payouts = game.payouts();
            payouts.iter().for_each(|&payout| *chances.entry(payout).or_default() += game.chance / whole / payouts.len() as f64);
        }
        prop_assert_eq!(odds.distribution.len(), chances.len());
        for (outcome, (payout, chance)) in odds.distribution.iter().zip(chances) {
            prop_assert_eq!(outcome.payout, payout as f64 / 1e6);
            assert_near(outcome.probability, chance);
        }
        prop_assert_eq!(live.next.len(), if balls.len() < all[0].balls.len() { weights.len() - balls.len() } else { 0 });
        for next in &live.next {
            assert_near(next.means.payout_rate, mean(games.clone().filter(|game| game.balls[balls.len()] == next.number), mean_payout));
        }
    }

    #[test]
    fn stats_are_the_listings((setup, weights) in wheels()) {
        let (settings, stats) = (Settings::new(&setup.rules), game_of(&setup).stats().unwrap());
        let (all, width) = (list(&setup, &settings, &weights), setup.colours[0].len());
        let mean = |value: &dyn Fn(&Listed<'_>) -> f64| mean(all.iter(), value);
        let earned = |game: &Listed<'_>, lotta: usize| game.after[lotta].odds_ups.len() - lotta.checked_sub(1).map_or(0, |before| game.after[before].odds_ups.len());

        prop_assert_eq!((stats.by_lotta.len(), stats.chest_counts.len()), (settings.lottas.len(), width + 1));
        for (lotta, after) in stats.by_lotta.iter().enumerate() {
            assert_near(after.full_clear, mean(&|game| one_if(game.after[lotta].is_clear())));
            assert_near(after.cells_left, mean(&|game| game.after[lotta].cells.concat().iter().filter(|cell| cell.colour != 0).count() as f64));
            assert_near(after.odds_ups, mean(&|game| earned(game, lotta) as f64));
            (0..width).for_each(|column| assert_near(after.chest_rates[column], mean(&|game| one_if(game.after[lotta].won().contains(&column)))));
        }
        (0..=width).for_each(|count| assert_near(stats.chest_counts[count], mean(&|game| one_if(game.end().won().len() == count))));
        assert_near(stats.any_odds_up, mean(&|game| one_if(!game.end().odds_ups.is_empty())));
        assert_near(stats.double_odds_up, mean(&|game| one_if((0..settings.lottas.len()).any(|lotta| earned(game, lotta) > 1))));
        assert_near(stats.all_chests_no_clear, mean(&|game| one_if(game.end().won().len() == width && !game.end().is_clear())));

        let mut sizes: Vec<usize> = all.iter().flat_map(|game| game.end().sizes.clone()).collect();
        sizes.sort_unstable();
        sizes.dedup();
        prop_assert_eq!(stats.odds_up_sizes.iter().map(|of| usize::from(of.size)).collect::<Vec<_>>(), sizes);
        for of in &stats.odds_up_sizes {
            assert_near(of.per_game, mean(&|game| game.end().sizes.iter().filter(|&&size| size == usize::from(of.size)).count() as f64));
        }
        let mut uncapped = setup.clone();
        uncapped.rules["odds_cap"].take();
        assert_near(stats.odds_up_sizes.iter().map(|of| of.payout_rate).sum(), game_of(&uncapped).solve().unwrap().odds.sources.odds_ups);
    }
}

#[test]
fn equal_weights_are_the_integer_solver() {
    let figures = |odds: Odds| {
        [odds.payout_rate, odds.std_dev]
            .into_iter()
            .chain(odds.chest_rates)
            .chain(odds.distribution.into_iter().map(|one| one.probability))
    };
    for (card, falling, drawn) in [
        ("sample.txt", "crystals", ""),
        ("repeats.txt", "groups", "13,14"),
        ("thirteen.txt", "crystals", "1,2,3/4"),
    ] {
        let [even, weighted] = [None, Some([2.5; 25])].map(|weights| {
            let game = game(
                &board(card),
                &json!({"pocket_weights": weights, "falling": falling}).to_string(),
            );
            game.live(&drawn.parse::<Draw>().unwrap(), &[])
                .unwrap()
                .solution
        });
        assert_eq!(
            (
                even.odds.distribution.len(),
                &weighted.payout_rate_exact[..]
            ),
            (weighted.odds.distribution.len(), "")
        );
        figures(weighted.odds)
            .zip(figures(even.odds))
            .for_each(|(got, wanted)| assert_near(got, wanted));
    }
}
