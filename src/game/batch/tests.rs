//! The batch against the plain lotta.

use proptest::prelude::*;
use rand::{Rng, SeedableRng};

use super::{Batch, play_lotta};
use crate::arbitrary::{game, seeded, setups};
use crate::game::lotta::{self, Standing};
use crate::game::picks::{chest_by_chest, payouts, within_reason};

const LANES: usize = 8;

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_lane_is_a_plain_game(setup in setups(16, 40, 12), seed: u64) {
        let (game, mut rng) = (game(&setup), rand_pcg::Pcg64Mcg::seed_from_u64(seed));
        let (crystals, rules) = (&game.crystals, &game.rules);
        let mut plain = vec![Standing::start(&game); LANES];
        let (mut boards, mut odds_ups) = (Batch::<LANES>::repeating(crystals, &game.start), vec![Vec::new(); LANES]);
        for &count in &rules.lottas {
            let mut struck = [0; LANES];
            for (standing, struck) in plain.iter_mut().zip(&mut struck) {
                let balls: Vec<u8> = (0..count).map(|_| (rng.next_u32() % game.pockets() as u32) as u8 + 1).collect();
                *struck = balls.iter().fold(0, |struck, &ball| struck | crystals.holders[usize::from(ball) - 1]);
                lotta::play_lotta(&game, standing, &balls);
            }
            play_lotta((crystals, rules, &game.prizes), &mut boards, &struck, |lane, odds_up| odds_ups[lane].push(odds_up));
            let (won, empty) = (boards.chests_won(crystals, rules.chest_line), boards.empty(crystals));
            for (lane, standing) in plain.iter_mut().enumerate() {
                let drops: Vec<u8> = boards.drops.iter().take(crystals.list.len()).map(|drops| drops.0[lane]).collect();
                prop_assert_eq!(drops, crystals.drops(&standing.board));
                prop_assert_eq!((won[lane], empty.0[lane] != 0), (standing.won.0, standing.board.is_empty()));
                standing.odds_ups.sort();
                odds_ups[lane].sort();
                prop_assert_eq!(&odds_ups[lane], &standing.odds_ups);
            }
        }
    }

    #[test]
    fn gains_added_up_are_the_payouts_chest_by_chest(setup in setups(6, 8, 4)) {
        let game = game(&setup);
        let mut standing = Standing::start(&game);
        (1..=game.rules.balls() as u8).for_each(|ball| drop(lotta::play_lotta(&game, &mut standing, &[ball])));
        prop_assume!(!standing.odds_ups.is_empty());
        let plain = chest_by_chest(&game.prizes, standing.ending(), 1u64, within_reason);
        prop_assert_eq!(payouts(&game.prizes, standing.ending(), 1u64, within_reason), plain);
    }
}
