//! What the two ways of following the medals have in common.

use std::ops::Range;

use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Session {
    pub medals: u64,
    pub bet: u64,
    pub games: u64,
}

pub trait Purse {
    fn is_exact(&self) -> bool;

    /// Plays these games, counted from 0.
    fn play(&mut self, games: Range<u64>);

    /// Each count of medals, ascending, with its chance. Unless `thorough`, good enough for a
    /// chart.
    fn medals(&self, thorough: bool) -> Vec<(u64, f64)>;

    /// Each count of games, ascending, with the chance of going broke after just that many.
    fn ruin(&self) -> Vec<(u64, f64)>;
}
