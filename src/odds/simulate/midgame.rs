//! Estimates for a game under way, where solving it would take too long.

use rand_pcg::Pcg64Mcg;

use super::picks::random_payout;
use super::uneven::Uneven;
use crate::game::Ending;
use crate::game::batch::{Batch, by_crystal, play_lotta};
use crate::odds::boards::BallsToLand;
use crate::odds::exact::{Means, Position};
use crate::odds::interval::Interval;
use crate::odds::random::{below, generator};

const LANES: usize = 64;

/// Plays about so many random games from a position on. It gives the two main figures, each chest's
/// rate, and the payout rate's interval.
pub fn estimate_means(
    position: &Position<'_>,
    games: usize,
    seed: u64,
) -> (Means, Vec<f64>, Interval) {
    let game = position.game;
    let player = Finisher::new(position);
    let mut rng = generator(seed, 0);
    let games = games.next_multiple_of(LANES);

    let mut paid = 0.0;
    let mut squares = 0.0;
    let mut full_clears = 0.0;
    let mut chests = vec![0.0; game.width()];
    for _ in 0..games / LANES {
        player.play_batch(&mut rng, |ending, payout| {
            paid += payout;
            squares += payout * payout;
            if ending.full_clear {
                full_clears += 1.0;
            }
            for column in ending.won.columns() {
                chests[column] += 1.0;
            }
        });
    }

    let count = games as f64;
    let payout_rate = paid / count;
    let variance = (squares / count - payout_rate * payout_rate).max(0.0);
    let ceiling = game.payout_ceiling().to_f64();
    let interval = Interval::of_mean(payout_rate, variance.sqrt(), games as u64, ceiling);
    let means = Means {
        payout_rate,
        full_clear: full_clears / count,
    };
    let chest_rates = chests.iter().map(|won| won / count).collect();
    (means, chest_rates, interval)
}

/// Plays games from a position to their end.
struct Finisher<'a> {
    position: &'a Position<'a>,
    lottas: Vec<BallsToLand>,
    wheel: Uneven,
    /// For each pocket, whether it is still free at the position.
    undrawn: Vec<bool>,
}

impl<'a> Finisher<'a> {
    fn new(position: &'a Position<'a>) -> Finisher<'a> {
        let pockets = position.game.pockets();
        let weights = position.game.rules.pocket_weights();
        Finisher {
            position,
            lottas: position.lottas(),
            wheel: Uneven::new(weights.unwrap_or_else(|| vec![1.0; pockets])),
            undrawn: (1..=pockets as u8)
                .map(|ball| !position.balls.contains(&ball))
                .collect(),
        }
    }

    /// Plays a game in each lane, and tells `record` how it ended and what it paid.
    fn play_batch(&self, rng: &mut Pcg64Mcg, mut record: impl FnMut(Ending<'_>, f64)) {
        let Position { game, standing, .. } = self.position;
        let crystals = &game.crystals;
        let mut boards = Batch::<LANES>::repeating(crystals, &standing.board);
        let mut free = vec![self.undrawn.clone(); LANES];
        let mut odds_ups = vec![standing.odds_ups.clone(); LANES];
        for lotta in &self.lottas {
            let mut struck = [lotta.hit; LANES];
            for (struck, free) in struck.iter_mut().zip(&mut free) {
                for _ in 0..lotta.balls {
                    let pocket = self.wheel.take_a_free_one(rng, free);
                    *struck |= crystals.holders[usize::from(pocket)];
                }
            }
            play_lotta(
                game,
                &mut boards,
                &by_crystal(game, &struck),
                |lane, odds_up| odds_ups[lane].push(odds_up),
            );
        }
        let ends = boards.ends(crystals, game.rules.chest_line);
        for (lane, odds_ups) in odds_ups.iter().enumerate() {
            let ending = ends.ending(lane, odds_ups);
            let word = below(rng, 1 << u16::BITS) as u16;
            let payout = random_payout(&game.prizes, ending, word, rng);
            record(ending, payout.to_f64());
        }
    }
}
