//! Each fast path against the plain count.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::count::{count_endings, count_lotta_by_lotta};
use super::last_balls::LastBalls;
use super::means::{Means, backwards, forwards};
use super::reached::Ended;
use super::{Position, solve};
use crate::arbitrary::{game, seeded, setups};
use crate::game::{Draw, Game, Rules};
use crate::odds::boards::{BallsToLand, Boards, Explored, Histories, Subsets};
use crate::odds::budget::Budget;
use crate::odds::cpu::Instructions::{Portable, Wide};

/// The game after the balls 1, 2, 3… up to `count`.
fn after(game: &Game, count: usize) -> Position<'_> {
    let balls = Vec::from_iter(1..=count);
    let draw = Draw::in_lottas_of(&game.rules.lottas, &balls, game.pockets()).unwrap();
    Position::after(game, &draw, &[]).unwrap()
}

fn assert_counted_alike(boards: &impl Boards, from: &Position<'_>, lottas: &[BallsToLand]) {
    let mut histories = Histories::new(&from.standing.odds_ups);
    let added_up = |endings: Vec<Ended<u64>>| {
        let mut sums = BTreeMap::new();
        for ended in endings {
            *sums.entry((ended.finish, ended.history)).or_insert(0) += ended.weight;
        }
        sums
    };
    let fast = count_endings(boards, &mut histories, lottas, &Budget::new());
    let plain = count_lotta_by_lotta(boards, &mut histories, lottas, &Budget::new());
    assert_eq!(fast.map(added_up), plain.map(added_up));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_last_balls_in_one_pass_are_counted_as_one_by_one(
        setup in setups(6, 25, 7),
        first in 1..=3usize,
        balls in 0..3usize,
    ) {
        let any = game(&setup);
        let lottas = vec![first, 1, 1, 1];
        let rules = Rules { lottas, ..any.rules.clone() };
        let game = Game::new(&any.card, &rules).map_err(|_| TestCaseError::reject("small wheel"))?;
        let from = after(&game, balls.min(first));
        let lottas = from.lottas();
        let root = &from.standing.board;
        let explored = Explored::new(&game, root, &lottas, Budget::BOARDS).unwrap();
        prop_assume!(LastBalls::of(&explored, &lottas).is_some());
        assert_counted_alike(&explored, &from, &lottas);
        if let Some(subsets) = Subsets::new(&game, root) {
            assert_counted_alike(&subsets, &from, &lottas);
        }
    }

    #[test]
    fn means_worked_backwards_are_the_full_solvers(setup in setups(6, 25, 7), balls in 0..5usize) {
        let game = game(&setup);
        let balls = balls.min(game.rules.balls() - 1);
        let from = after(&game, balls);
        let next = after(&game, balls + 1);
        let positions = [from.clone(), from.then(balls as u8 + 1)];
        let fast = backwards(&from, &positions, Portable).unwrap();
        prop_assume!(fast.is_some());

        let solved = [&from, &next].map(|position| Means::from(&solve(position).unwrap().odds));
        prop_assert_eq!(fast.as_deref(), Some(&solved[..]));
        prop_assert_eq!(fast, backwards(&from, &positions, Wide).unwrap());
    }

    #[test]
    fn means_summed_chest_by_chest_are_the_full_solvers(setup in setups(6, 25, 7), balls in 0..5usize) {
        let game = game(&setup);
        let balls = balls.min(game.rules.balls() - 1);
        let from = after(&game, balls);
        for position in [from.then(balls as u8 + 1), from] {
            let solved = Means::from(&solve(&position).unwrap().odds);
            prop_assert_eq!(forwards(&position).unwrap(), solved);
        }
    }
}
