//! Draws the chests that a game's odds-ups raise.

use rand_pcg::Pcg64Mcg;

use crate::game::{Ending, Payout, Prizes, Raised};
use crate::odds::random::below;

/// Up to this many ways to pick are drawn as one number, from one 16-bit word.
const MOST_AT_ONCE: u16 = 1296;

/// The count of ways to pick, if it is small enough to draw at once.
pub fn ways(ending: Ending<'_>) -> Option<u16> {
    let mut ways = 1;
    for odds_up in ending.odds_ups {
        ways *= odds_up.eligible.len() as u16;
        if ways > MOST_AT_ONCE {
            return None;
        }
    }
    Some(ways)
}

/// One of `ways` from a random word, and whether the word is surely a fair one. If not, ask
/// [`random_payout`].
#[inline(always)]
pub fn draw_quickly(word: u16, ways: u16) -> (u32, bool) {
    let product = u32::from(word) * u32::from(ways);
    let way = product >> 16;
    let is_surely_fair = product & 0xffff > u32::from(ways);
    (way, is_surely_fair)
}

/// One of `ways`, uniformly. The generator is touched only for the few words that would be unfair.
fn draw(word: u16, ways: u16, rng: &mut Pcg64Mcg) -> u32 {
    let surplus = ways.wrapping_neg() % ways;
    if word.wrapping_mul(ways) < surplus {
        below(rng, ways.into())
    } else {
        draw_quickly(word, ways).0
    }
}

/// The payout under the numbered way to pick.
pub fn payout_of(prizes: &Prizes, ending: Ending<'_>, mut way: u32) -> Payout {
    payout(prizes, ending, |eligible| {
        let pick = way % eligible;
        way /= eligible;
        pick
    })
}

/// The payout under random picks.
pub fn random_payout(prizes: &Prizes, ending: Ending<'_>, word: u16, rng: &mut Pcg64Mcg) -> Payout {
    match ways(ending) {
        Some(ways) => payout_of(prizes, ending, draw(word, ways, rng)),
        None => payout(prizes, ending, |eligible| below(rng, eligible)),
    }
}

/// `pick` is given each count of eligible chests, and chooses one of them, from 0.
fn payout(prizes: &Prizes, ending: Ending<'_>, mut pick: impl FnMut(u32) -> u32) -> Payout {
    let mut raised = Raised::default();
    for odds_up in ending.odds_ups {
        let picked = pick(odds_up.eligible.len()) as usize;
        if let Some(column) = odds_up.eligible.columns().nth(picked) {
            raised = raised.and(odds_up.value, column);
        }
    }
    prizes.payout(ending, &raised)
}
