//! Estimates for a game under way, where solving it would take too long.

use super::picks::random_payout;
use super::uneven::Uneven;
use crate::game::batch::{Batch, play_lotta};
use crate::game::{Chests, Ending};
use crate::odds::exact::{Means, Position};
use crate::odds::interval::Interval;
use crate::odds::random::{below, generator};

const LANES: usize = 64;

/// The figures from about so many random games from a position on, with the chests' rates and the
/// payout rate's interval.
pub fn estimate_means(
    position: &Position<'_>,
    games: usize,
    seed: u64,
) -> (Means, Vec<f64>, Interval) {
    let (game, rng) = (position.game, &mut generator(seed, 0));
    let (crystals, lottas) = (&game.crystals, position.lottas());
    let wheel = Uneven::new(
        game.rules
            .pocket_weights()
            .unwrap_or_else(|| vec![1.0; game.pockets()]),
    );
    let undrawn: Vec<bool> = (1..=game.pockets() as u8)
        .map(|ball| !position.balls.contains(&ball))
        .collect();
    let (mut paid, mut squares, mut full_clears, mut chests) =
        (0.0, 0.0, 0.0, vec![0.0; game.width()]);
    let games = games.next_multiple_of(LANES);
    for _ in 0..games / LANES {
        let mut boards = Batch::<LANES>::repeating(crystals, &position.standing.board);
        let (mut free, mut odds_ups) = (
            vec![undrawn.clone(); LANES],
            vec![position.standing.odds_ups.clone(); LANES],
        );
        for lotta in &lottas {
            let struck = std::array::from_fn(|lane| {
                let pockets = (0..lotta.balls).map(|_| wheel.take_a_free_one(rng, &mut free[lane]));
                pockets.fold(lotta.hit, |struck, pocket| {
                    struck | crystals.holders[usize::from(pocket)]
                })
            });
            play_lotta(
                (crystals, &game.rules, &game.prizes),
                &mut boards,
                &struck,
                |lane, odds_up| odds_ups[lane].push(odds_up),
            );
        }
        let (won, empty) = (
            boards.chests_won(crystals, game.rules.chest_line),
            boards.empty(crystals),
        );
        for (lane, odds_ups) in odds_ups.iter().enumerate() {
            let ending = Ending {
                won: Chests(won[lane]),
                full_clear: empty.0[lane] != 0,
                odds_ups,
            };
            let payout =
                random_payout(&game.prizes, ending, below(rng, 1 << u16::BITS) as u16, rng)
                    .to_f64();
            (paid, squares) = (paid + payout, squares + payout * payout);
            full_clears += f64::from(u8::from(ending.full_clear));
            ending
                .won
                .columns()
                .for_each(|column| chests[column] += 1.0);
        }
    }
    let (count, payout_rate) = (games as f64, paid / games as f64);
    let std_dev = (squares / count - payout_rate * payout_rate)
        .max(0.0)
        .sqrt();
    let interval = Interval::of_mean(
        payout_rate,
        std_dev,
        games as u64,
        game.payout_ceiling().to_f64(),
    );
    (
        Means {
            payout_rate,
            full_clear: full_clears / count,
        },
        chests.iter().map(|won| won / count).collect(),
        interval,
    )
}
