//! The batch against the plain lotta.

use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Batch, CrystalSet, by_crystal, play_lotta};
use crate::arbitrary::{game, seeded, setups};
use crate::game::lotta::{self, Standing};
use crate::game::picks::{chest_by_chest, payouts, within_reason};
use crate::game::setup::Game;

const LANES: usize = 8;

/// Balls from 1 up, which may repeat.
fn random_balls(game: &Game, count: usize, rng: &mut Pcg64Mcg) -> Vec<u8> {
    let pockets = game.pockets() as u32;
    (0..count)
        .map(|_| (rng.next_u32() % pockets) as u8 + 1)
        .collect()
}

fn struck_by(game: &Game, balls: &[u8]) -> CrystalSet {
    let mut struck = 0;
    for &ball in balls {
        struck |= game.crystals.holders[usize::from(ball) - 1];
    }
    struck
}

fn drops_in_lane(game: &Game, boards: &Batch<LANES>, lane: usize) -> Vec<u8> {
    let drops = &boards.drops[..game.crystals.list.len()];
    drops.iter().map(|lanes| lanes.0[lane]).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_lane_is_a_plain_game(setup in setups(16, 40, 12), seed: u64) {
        let game = game(&setup);
        let crystals = &game.crystals;
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let mut plain = vec![Standing::start(&game); LANES];
        let mut boards = Batch::<LANES>::repeating(crystals, &game.start);
        let mut odds_ups = vec![Vec::new(); LANES];
        for &count in &game.rules.lottas {
            let mut struck = [0; LANES];
            for (standing, struck) in plain.iter_mut().zip(&mut struck) {
                let balls = random_balls(&game, count, &mut rng);
                *struck = struck_by(&game, &balls);
                lotta::play_lotta(&game, standing, &balls);
            }
            play_lotta(&game, &mut boards, &by_crystal(&game, &struck), |lane, odds_up| odds_ups[lane].push(odds_up));

            let ends = boards.ends(crystals, game.rules.chest_line);
            for (lane, standing) in plain.iter_mut().enumerate() {
                let drops = drops_in_lane(&game, &boards, lane);
                prop_assert_eq!(drops, crystals.drops(&standing.board));

                standing.odds_ups.sort();
                odds_ups[lane].sort();
                let ending = ends.ending(lane, &odds_ups[lane]);
                prop_assert_eq!(ending.won, standing.won);
                prop_assert_eq!(ending.full_clear, standing.board.is_empty());
                prop_assert_eq!(ending.odds_ups, &standing.odds_ups[..]);
            }
        }
    }

    #[test]
    fn gains_added_up_are_the_payouts_chest_by_chest(setup in setups(6, 8, 4)) {
        let game = game(&setup);
        let mut standing = Standing::start(&game);
        for ball in 1..=game.rules.balls() as u8 {
            lotta::play_lotta(&game, &mut standing, &[ball]);
        }
        prop_assume!(!standing.odds_ups.is_empty());
        let plain = chest_by_chest(&game.prizes, standing.ending(), 1u64, within_reason);
        prop_assert_eq!(payouts(&game.prizes, standing.ending(), 1u64, within_reason), plain);
    }
}
