//! Weights, stats and live odds against a listing of every ordered draw on the plain engine.

use std::collections::{BTreeMap, BTreeSet};

use magical_mine::{Draw, Odds, Stats};
use proptest::prelude::*;
use proptest::sample::{Index, select};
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

    fn mean_payout(&self) -> f64 {
        let payouts = self.end().payouts();
        payouts.iter().sum::<u64>() as f64 / payouts.len() as f64 / 1e6
    }

    fn odds_ups_in(&self, lotta: usize) -> usize {
        let before = match lotta {
            0 => 0,
            _ => self.after[lotta - 1].odds_ups.len(),
        };
        self.after[lotta].odds_ups.len() - before
    }

    fn odds_ups_of_size(&self, size: usize) -> usize {
        let odds_ups = self.end().odds_ups.iter();
        odds_ups.filter(|odds_up| odds_up.size == size).count()
    }
}

/// Every order in which so many balls can land, with its chance.
fn ordered_draws(count: usize, weights: &[f64]) -> Vec<(Vec<u8>, f64)> {
    if count == 0 {
        return vec![(Vec::new(), 1.0)];
    }
    let weight = |ball: u8| weights[usize::from(ball) - 1];
    let mut draws = Vec::new();
    for (landed, chance) in ordered_draws(count - 1, weights) {
        let free = (1..=weights.len() as u8).filter(|ball| !landed.contains(ball));
        let free_weight: f64 = free.clone().map(weight).sum();
        for ball in free {
            let balls = [&landed[..], &[ball]].concat();
            draws.push((balls, chance * weight(ball) / free_weight));
        }
    }
    draws
}

fn list<'a>(setup: &Setup, settings: &'a Settings, weights: &[f64]) -> Vec<Listed<'a>> {
    let start = Plain::new(&setup.colours, &setup.numbers, settings);
    let mut games = Vec::new();
    for (balls, chance) in ordered_draws(settings.lottas.iter().sum(), weights) {
        let mut plain = start.clone();
        let mut to_land = &balls[..];
        let mut after = Vec::new();
        for &size in &settings.lottas {
            plain.play(to_land.split_off(..size).unwrap());
            after.push(plain.clone());
        }
        games.push(Listed {
            balls,
            chance,
            after,
        });
    }
    games
}

/// Some of the listed games. Its figures are those given that one of them is played.
struct Games<'a>(Vec<&'a Listed<'a>>);

impl<'a> Games<'a> {
    fn beginning_with(all: &'a [Listed<'a>], balls: &[u8]) -> Games<'a> {
        Games(
            all.iter()
                .filter(|game| game.balls.starts_with(balls))
                .collect(),
        )
    }

    fn total_chance(&self) -> f64 {
        self.0.iter().map(|game| game.chance).sum()
    }

    fn mean(&self, value: impl Fn(&Listed<'a>) -> f64) -> f64 {
        let sum: f64 = self.0.iter().map(|game| game.chance * value(game)).sum();
        sum / self.total_chance()
    }

    fn chance(&self, holds: impl Fn(&Listed<'a>) -> bool) -> f64 {
        self.mean(|game| if holds(game) { 1.0 } else { 0.0 })
    }

    /// The chance of each payout.
    fn distribution(&self) -> BTreeMap<u64, f64> {
        let total = self.total_chance();
        let mut chances = BTreeMap::new();
        for game in &self.0 {
            let payouts = game.end().payouts();
            for &payout in &payouts {
                *chances.entry(payout).or_default() += game.chance / total / payouts.len() as f64;
            }
        }
        chances
    }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!(
        (got - wanted).abs() <= 1e-9 * wanted.abs() + 1e-11,
        "{got} is not {wanted}"
    );
}

/// A numbered card on a small wheel, with each pocket's weight. Half of the wheels are even.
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

fn assert_odds(odds: &Odds, games: &Games) {
    assert_near(odds.payout_rate, games.mean(Listed::mean_payout));
    assert_near(odds.full_clear, games.chance(|game| game.end().is_clear()));
    let sources = &odds.sources;
    assert_near(
        sources.chests + sources.odds_ups + sources.full_clear,
        odds.payout_rate,
    );
    for (column, &rate) in odds.chest_rates.iter().enumerate() {
        assert_near(
            rate,
            games.chance(|game| game.end().won().contains(&column)),
        );
    }
    let chances = games.distribution();
    assert_eq!(odds.distribution.len(), chances.len());
    for (outcome, (payout, chance)) in odds.distribution.iter().zip(chances) {
        assert_eq!(outcome.payout, payout as f64 / 1e6);
        assert_near(outcome.probability, chance);
    }
}

fn assert_stats_by_lotta(stats: &Stats, games: &Games, width: usize) {
    for (lotta, after) in stats.by_lotta.iter().enumerate() {
        let full_clear = games.chance(|game| game.after[lotta].is_clear());
        assert_near(after.full_clear, full_clear);
        let cells_left = games.mean(|game| game.after[lotta].filled().count() as f64);
        assert_near(after.cells_left, cells_left);
        let odds_ups = games.mean(|game| game.odds_ups_in(lotta) as f64);
        assert_near(after.odds_ups, odds_ups);
        for column in 0..width {
            let won = games.chance(|game| game.after[lotta].won().contains(&column));
            assert_near(after.chest_rates[column], won);
        }
    }
}

fn assert_chest_stats(stats: &Stats, games: &Games, width: usize) {
    assert_eq!(stats.chest_counts.len(), width + 1);
    for (count, &chance) in stats.chest_counts.iter().enumerate() {
        assert_near(chance, games.chance(|game| game.end().won().len() == count));
    }
    let near_miss = games.chance(|game| game.end().won().len() == width && !game.end().is_clear());
    assert_near(stats.all_chests_no_clear, near_miss);
}

fn assert_odds_up_stats(stats: &Stats, games: &Games) {
    let any = games.chance(|game| !game.end().odds_ups.is_empty());
    assert_near(stats.any_odds_up, any);
    let double =
        games.chance(|game| (0..game.after.len()).any(|lotta| game.odds_ups_in(lotta) > 1));
    assert_near(stats.double_odds_up, double);

    let mut sizes = BTreeSet::new();
    for game in &games.0 {
        sizes.extend(game.end().odds_ups.iter().map(|odds_up| odds_up.size));
    }
    assert_eq!(stats.odds_up_sizes.len(), sizes.len());
    for (row, size) in stats.odds_up_sizes.iter().zip(sizes) {
        assert_eq!(usize::from(row.size), size);
        let per_game = games.mean(|game| game.odds_ups_of_size(size) as f64);
        assert_near(row.per_game, per_game);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_odds_after_each_ball_are_the_listings(
        (setup, weights) in wheels(),
        known: Index,
        which: Index,
    ) {
        let settings = Settings::new(&setup.rules);
        let all = list(&setup, &settings, &weights);
        let whole_draw = &which.get(&all).balls;
        let landed = &whole_draw[..known.index(whole_draw.len() + 1)];
        let typed = format!("{landed:?}").replace(['[', ']'], "");
        let game = game_of(&setup);
        let live = game.live(&game.draw(&typed).unwrap(), &[]).unwrap();
        assert_odds(&live.solution.odds, &Games::beginning_with(&all, landed));

        let is_over = landed.len() == whole_draw.len();
        let free_pockets = weights.len() - landed.len();
        prop_assert_eq!(live.next.len(), if is_over { 0 } else { free_pockets });
        for next in &live.next {
            let games = Games::beginning_with(&all, &[landed, &[next.number]].concat());
            assert_near(next.means.payout_rate, games.mean(Listed::mean_payout));
        }
    }

    #[test]
    fn stats_are_the_listings((setup, weights) in wheels()) {
        let settings = Settings::new(&setup.rules);
        let all = list(&setup, &settings, &weights);
        let games = Games::beginning_with(&all, &[]);
        let width = setup.colours[0].len();
        let stats = game_of(&setup).stats().unwrap();
        prop_assert_eq!(stats.by_lotta.len(), settings.lottas.len());
        assert_stats_by_lotta(&stats, &games, width);
        assert_chest_stats(&stats, &games, width);
        assert_odds_up_stats(&stats, &games);

        let mut uncapped = setup.clone();
        uncapped.rules["odds_cap"].take();
        let added = stats.odds_up_sizes.iter().map(|row| row.payout_rate).sum();
        assert_near(added, game_of(&uncapped).solve().unwrap().odds.sources.odds_ups);
    }
}

#[test]
fn equal_weights_are_the_integer_solver() {
    let figures = |odds: Odds| {
        let mut figures = vec![odds.payout_rate, odds.std_dev];
        figures.extend(odds.chest_rates);
        figures.extend(odds.distribution.iter().map(|one| one.probability));
        figures
    };
    for (card, falling, drawn) in [
        ("sample.txt", "crystals", ""),
        ("repeats.txt", "groups", "13,14"),
        ("thirteen.txt", "crystals", "1,2,3/4"),
    ] {
        let drawn: Draw = drawn.parse().unwrap();
        let solve = |weights: Option<[f64; 25]>| {
            let rules = json!({"pocket_weights": weights, "falling": falling});
            let game = game(&board(card), &rules.to_string());
            game.live(&drawn, &[]).unwrap().solution
        };
        let even = solve(None);
        let weighted = solve(Some([2.5; 25]));
        assert_eq!(
            weighted.odds.distribution.len(),
            even.odds.distribution.len()
        );
        assert_eq!(weighted.payout_rate_exact, "");
        for (got, wanted) in figures(weighted.odds).into_iter().zip(figures(even.odds)) {
            assert_near(got, wanted);
        }
    }
}
