//! Gives each ending a run of counters, one for each way to pick its odds-ups.

use crate::game::Ending;
use crate::odds::simulate::picks;

/// The most counters that a thread keeps.
const MOST_SLOTS: u32 = 1 << 17;
/// The counter that belongs to no ending. It takes the games that must be recorded one by one.
pub const SPARE_SLOT: u32 = 0;

/// An ending's run of counters. With no `ways` it has none, and its picks are drawn one by one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots(u32);

impl Slots {
    const WAY_BITS: u32 = 12;

    #[inline(always)]
    pub fn first(self) -> u32 {
        self.0 >> Slots::WAY_BITS
    }

    #[inline(always)]
    pub fn ways(self) -> u16 {
        (self.0 % (1 << Slots::WAY_BITS)) as u16
    }
}

/// Shares out the counters, and says how many there are in all.
///
/// Endings with few odds-ups come first: they need the fewest, and happen the most.
pub fn allot<'a>(endings: impl Iterator<Item = Ending<'a>>) -> (Vec<Slots>, usize) {
    let mut wanted: Vec<(Option<u16>, usize)> = endings.map(picks::ways).zip(0..).collect();
    wanted.sort_unstable();
    let mut slots = vec![Slots::default(); wanted.len()];
    let mut first = SPARE_SLOT + 1;
    for (ways, ending) in wanted {
        if let Some(ways) = ways
            && first + u32::from(ways) <= MOST_SLOTS
        {
            slots[ending] = Slots((first << Slots::WAY_BITS) | u32::from(ways));
            first += u32::from(ways);
        }
    }
    (slots, first as usize)
}
