//! Each fast path against the plain count.

use proptest::prelude::*;

use super::means::{Means, backwards, forwards};
use super::{Position, solve};
use crate::arbitrary::{game, seeded, setups};
use crate::game::{Draw, Game};
use crate::odds::cpu::Instructions::{Portable, Wide};

/// The game after the balls 1, 2, 3… up to `count`.
fn after(game: &Game, count: usize) -> Position<'_> {
    let balls = Vec::from_iter(1..=count);
    let draw = Draw::in_lottas_of(&game.rules.lottas, &balls, game.pockets()).unwrap();
    Position::after(game, &draw, &[]).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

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
        prop_assert_eq!(positions.map(|position| forwards(&position).unwrap()), solved);
    }
}
