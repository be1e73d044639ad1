//! Sets of chests.

use super::cells::members;

/// A set of chests, by column from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chests(pub u16);

impl Chests {
    pub fn all(width: usize) -> Chests {
        Chests(u16::MAX >> (u16::BITS as usize - width))
    }

    pub fn only(column: usize) -> Chests {
        Chests(1 << column)
    }

    pub fn has(self, column: usize) -> bool {
        self.0 >> column & 1 == 1
    }

    pub fn without(self, others: Chests) -> Chests {
        Chests(self.0 & !others.0)
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn columns(self) -> impl Iterator<Item = usize> {
        members(self.0)
    }

    /// The chests as users number them, from 1 at the left.
    pub fn numbers(self) -> Vec<usize> {
        self.columns().map(|column| column + 1).collect()
    }
}

impl FromIterator<usize> for Chests {
    /// From columns.
    fn from_iter<I: IntoIterator<Item = usize>>(columns: I) -> Chests {
        Chests(columns.into_iter().fold(0, |set, column| set | 1 << column))
    }
}
