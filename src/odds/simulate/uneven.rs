//! Random balls on a wheel with weights.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::balls::BATCH;
use crate::game::batch::Lanes;

/// After so many draws for one ball, the taken pockets hold most of the weight and drawing again is
/// the slow way.
const MOST_TRIES: usize = 8;

/// The wheel is cut into slots of equal weight, so that a few random bits name most pockets.
const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;
/// It stands for a slot that several pockets share.
const SHARED: u8 = u8::MAX;

pub struct Uneven {
    weights: Vec<f64>,
    /// Where each pocket but the last ends, in slots.
    ends: Vec<f64>,
    by_slot: [u8; SLOTS],
}

impl Uneven {
    pub fn new(weights: Vec<f64>) -> Uneven {
        let total: f64 = weights.iter().sum();
        let end = |sum: &mut f64, weight: &f64| {
            *sum += weight;
            Some(*sum / total * SLOTS as f64)
        };
        let ends: Vec<f64> = weights[..weights.len() - 1].iter().scan(0.0, end).collect();
        let by_slot = std::array::from_fn(|slot| {
            let [first, last] = [slot, slot + 1].map(|edge| pocket_at(&ends, edge as f64));
            if first == last { first } else { SHARED }
        });
        Uneven {
            weights,
            ends,
            by_slot,
        }
    }

    /// Draws a batch, as [`super::balls::Even::draw`] does. Drawing again when a pocket is taken gives
    /// each free one its share of the free weight. It goes ball by ball over all the games, so that
    /// no draw waits for another or branches.
    #[inline(always)]
    pub fn draw(&self, rng: &mut Pcg64Mcg, balls: &mut [[u8; BATCH]]) {
        let mut again = [0; BATCH];
        for ball in 0..balls.len() {
            let (earlier, later) = balls.split_at_mut(ball);
            let pockets = &mut later[0];
            self.fill(rng, pockets);
            let mut waiting = games_with_a_clash(pockets, earlier);
            for _ in 1..MOST_TRIES {
                let again = &mut again[..waiting.len()];
                self.fill(rng, again);
                let mut unlucky = 0;
                for (place, &pocket) in again.iter().enumerate() {
                    // The remainder changes nothing, and spares bounds checks.
                    let game = waiting[place] % BATCH;
                    pockets[game] = pocket;
                    let is_taken = |taken, ball: &[u8; BATCH]| taken | (ball[game] == pocket);
                    // To avoid a branch, every game is written to the front. Only an unlucky one stays.
                    waiting[unlucky] = game;
                    unlucky += usize::from(earlier.iter().fold(false, is_taken));
                }
                waiting.truncate(unlucky);
            }
            for game in waiting {
                let mut is_free = vec![true; self.weights.len()];
                for ball in &*earlier {
                    is_free[usize::from(ball[game])] = false;
                }
                pockets[game] = self.take_a_free_one(rng, &mut is_free);
            }
        }
    }

    /// Draws from the whole wheel. It is not inlined, so that its loop has all the registers.
    #[inline(never)]
    fn fill(&self, rng: &mut Pcg64Mcg, pockets: &mut [u8]) {
        let (fives, rest) = pockets.as_chunks_mut::<5>();
        for five in fives {
            self.fill_from_one_number(rng, five);
        }
        if !rest.is_empty() {
            self.fill_from_one_number(rng, rest);
        }
    }

    /// A random number has bits for five slots.
    #[inline(always)]
    fn fill_from_one_number(&self, rng: &mut Pcg64Mcg, pockets: &mut [u8]) {
        let mut bits = rng.next_u64();
        for pocket in pockets {
            let slot = bits as usize % SLOTS;
            bits >>= SLOT_BITS;
            *pocket = match self.by_slot[slot] {
                SHARED => pocket_at(&self.ends, slot as f64 + share(rng)),
                own => own,
            };
        }
    }

    /// The plain way: draws one of the free pockets by its share of their weight, and marks it
    /// taken.
    #[inline(never)]
    pub fn take_a_free_one(&self, rng: &mut Pcg64Mcg, is_free: &mut [bool]) -> u8 {
        let free = || {
            self.weights
                .iter()
                .enumerate()
                .filter(|&(pocket, _)| is_free[pocket])
        };
        let free_weight: f64 = free().map(|(_, weight)| weight).sum();
        let mut ahead = share(rng) * free_weight;
        let mut taken = 0;
        for (pocket, weight) in free() {
            taken = pocket;
            ahead -= weight;
            if ahead < 0.0 {
                break;
            }
        }
        is_free[taken] = false;
        taken as u8
    }
}

/// From 0 up to 1.
#[inline(always)]
fn share(rng: &mut Pcg64Mcg) -> f64 {
    let bits = rng.next_u64() >> (u64::BITS - f64::MANTISSA_DIGITS);
    bits as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64
}

#[cold]
fn pocket_at(ends: &[f64], point: f64) -> u8 {
    ends.partition_point(|&end| end <= point) as u8
}

/// The games, ascending, in which a ball is in the pocket of an earlier one.
#[inline(always)]
fn games_with_a_clash(pockets: &[u8; BATCH], earlier: &[[u8; BATCH]]) -> Vec<usize> {
    let mut clashes = Lanes::NONE;
    for &ball in earlier {
        clashes = clashes | Lanes(*pockets).equals(Lanes(ball));
    }
    let mut games = Vec::with_capacity(BATCH);
    clashes.each(|game| games.push(game));
    games
}
