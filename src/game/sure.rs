//! The prizes that no pick changes. A fast path counts them by their places, and so need not know
//! which there are.

use std::ops::{Add, AddAssign, Index};

use super::cells::members;
use super::chests::Chests;
use super::grid::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sure {
    /// The base odds of the chest in a column.
    Chest(usize),
    FullClear,
}

impl Sure {
    /// Those that are no chest's. They take the first places.
    pub const OTHERS: [Sure; 1] = [Sure::FullClear];

    #[inline(always)]
    pub fn place(self) -> usize {
        match self {
            Sure::Chest(column) => Sure::OTHERS.len() + column,
            other => Sure::OTHERS
                .iter()
                .position(|&listed| listed == other)
                .expect("it is listed"),
        }
    }

    fn at(place: usize) -> Sure {
        match place.checked_sub(Sure::OTHERS.len()) {
            Some(column) => Sure::Chest(column),
            None => Sure::OTHERS[place],
        }
    }
}

/// A set of prizes, with a bit for each place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Won(pub u32);

impl Won {
    #[inline(always)]
    pub fn chests(chests: Chests) -> Won {
        Won(u32::from(chests.0) << Sure::OTHERS.len())
    }

    #[inline(always)]
    pub fn and(self, prize: Sure, is_won: bool) -> Won {
        Won(self.0 | u32::from(is_won) << prize.place())
    }

    pub fn has(self, prize: Sure) -> bool {
        self.0 >> prize.place() & 1 == 1
    }

    pub fn without(self, others: Won) -> Won {
        Won(self.0 & !others.0)
    }

    pub fn prizes(self) -> impl Iterator<Item = Sure> {
        members(self.0).map(Sure::at)
    }
}

/// How often each prize is won.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Times<T>([T; Sure::OTHERS.len() + MAX_SIDE]);

impl<T: Copy + AddAssign> Times<T> {
    pub fn add(&mut self, won: Won, times: T) {
        members(won.0).for_each(|place| self.0[place] += times);
    }

    pub fn map(&self, change: impl Fn(T) -> T) -> Times<T> {
        Times(self.0.map(change))
    }

    pub fn merge(&mut self, other: &Times<T>) {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(own, more)| *own += more);
    }
}

impl<T> Index<Sure> for Times<T> {
    type Output = T;

    fn index(&self, prize: Sure) -> &T {
        &self.0[prize.place()]
    }
}

/// What the prizes bring over many games, under the lines that a report gives them.
#[derive(Clone, Copy, Default)]
pub struct SurePay<T> {
    pub chests: T,
    pub full_clear: T,
}

impl<T: Add<Output = T>> SurePay<T> {
    pub fn and(self, prize: Sure, paid: T) -> SurePay<T> {
        let SurePay { chests, full_clear } = self;
        match prize {
            Sure::Chest(_) => SurePay {
                chests: chests + paid,
                full_clear,
            },
            Sure::FullClear => SurePay {
                chests,
                full_clear: full_clear + paid,
            },
        }
    }

    pub fn total(self) -> T {
        let SurePay { chests, full_clear } = self;
        chests + full_clear
    }
}
