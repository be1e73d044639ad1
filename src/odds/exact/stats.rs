//! How a whole game goes, lotta by lotta.

use std::collections::BTreeMap;

use serde::Serialize;

use super::count;
use super::position::Position;
use super::reached::Reached;
use super::weighted;
use crate::error::Result;
use crate::game::{Additive, Game, members};
use crate::odds::boards::{Boards, Histories, HistoryId, Node, with_boards};
use crate::odds::budget::Budget;

/// How a game goes. It serializes as the `stats` of `solve --stats --json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// After each lotta.
    pub by_lotta: Vec<LottaStats>,
    /// The chance of ending with 0, 1, 2… chests.
    pub chest_counts: Vec<f64>,
    /// For each size of group that can earn an odds-up, ascending.
    pub odds_up_sizes: Vec<OddsUpStats>,
    /// The chance of at least one odds-up.
    pub any_odds_up: f64,
    /// The chance of two or more in one lotta.
    pub double_odds_up: f64,
    /// The chance of every chest with crystals left.
    pub all_chests_no_clear: f64,
}

/// A game after one of its lottas.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LottaStats {
    /// The chance of each chest so far.
    pub chest_rates: Vec<f64>,
    /// The chance of an empty board so far.
    pub full_clear: f64,
    /// The mean count of cells.
    pub cells_left: f64,
    /// The mean count of odds-ups in this lotta.
    pub odds_ups: f64,
}

/// The odds-ups of groups of one size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OddsUpStats {
    /// In cells.
    pub size: u8,
    /// Their mean count.
    pub per_game: f64,
    /// What they add, before any cap.
    pub payout_rate: f64,
}

impl OddsUpStats {
    fn zero(size: u8) -> OddsUpStats {
        OddsUpStats {
            size,
            ..OddsUpStats::default()
        }
    }
}

pub fn stats(game: &Game) -> Result<Stats> {
    let position = Position::start(game);
    // This refuses a game with too many draws to count.
    position.draws()?;
    let lottas = position.lottas();
    let mut histories = Histories::marking_doubles();
    let budget = Budget::new();
    let mut by_lotta = Vec::new();
    let mut earlier_odds_ups = 0.0;
    with_boards!(game, &game.start, &lottas, Budget::BOARDS, |boards| {
        let after_lotta = |histories: &Histories, reached: &[Reached]| {
            let spread = Spread::new(boards, histories, reached);
            let odds_ups = spread.mean(|_, history| histories.odds_ups(history).len() as f64);
            by_lotta.push(spread.lotta(odds_ups - earlier_odds_ups));
            earlier_odds_ups = odds_ups;
        };
        let last = if game.rules.pocket_weights.is_some() {
            weighted::walk(&position, boards, &mut histories, &budget, after_lotta)?
        } else {
            count::walk(boards, &mut histories, &lottas, &budget, after_lotta)?
        };
        Ok(Stats {
            by_lotta,
            ..Spread::new(boards, &histories, &last).at_the_end()
        })
    })
}

/// Where a game may stand, with weights that add up to `all`.
struct Spread<'a, B> {
    boards: &'a B,
    histories: &'a Histories,
    reached: &'a [Reached],
    all: f64,
}

impl<'a, B: Boards> Spread<'a, B> {
    fn new(boards: &'a B, histories: &'a Histories, reached: &'a [Reached]) -> Self {
        Spread {
            boards,
            histories,
            reached,
            all: reached.iter().map(|at| at.weight).sum(),
        }
    }

    fn mean(&self, value: impl Fn(Node, HistoryId) -> f64) -> f64 {
        let weighted = self
            .reached
            .iter()
            .map(|at| value(self.boards.node(at.board), at.history) * at.weight);
        weighted.sum::<f64>() / self.all
    }

    fn chance(&self, holds: impl Fn(Node, HistoryId) -> bool) -> f64 {
        self.mean(|board, history| f64::from(holds(board, history)))
    }

    fn lotta(&self, odds_ups: f64) -> LottaStats {
        let game = self.boards.game();
        let cells = |board: Node| {
            members(board.left)
                .map(|crystal| f64::from(game.crystals.list[crystal].size))
                .sum::<f64>()
        };
        LottaStats {
            chest_rates: (0..game.width())
                .map(|column| self.chance(|board, _| board.won.has(column)))
                .collect(),
            full_clear: self.chance(|board, _| board.left == 0),
            // An empty sum is -0.0, which would print with its sign.
            cells_left: self.mean(|board, _| cells(board)).abs(),
            odds_ups: odds_ups.max(0.0),
        }
    }

    fn odds_up_sizes(&self) -> Vec<OddsUpStats> {
        let prizes = &self.boards.game().prizes;
        let mut sizes = BTreeMap::new();
        for at in self.reached {
            let chance = at.weight / self.all;
            let won = self.boards.node(at.board).won;
            for &odds_up in self.histories.odds_ups(at.history) {
                let parts = prizes.uncapped().mean_gain(odds_up, won);
                let of_size = sizes
                    .entry(odds_up.size)
                    .or_insert(OddsUpStats::zero(odds_up.size));
                of_size.per_game += chance;
                of_size.payout_rate += chance * parts as f64 / Additive::PARTS_OF_BET;
            }
        }
        sizes.into_values().collect()
    }

    fn at_the_end(&self) -> Stats {
        let prizes = &self.boards.game().prizes;
        Stats {
            by_lotta: Vec::new(),
            chest_counts: (0..=prizes.chests().len())
                .map(|count| self.chance(|board, _| board.won.len() == count))
                .collect(),
            odds_up_sizes: self.odds_up_sizes(),
            any_odds_up: self.chance(|_, history| !self.histories.odds_ups(history).is_empty()),
            double_odds_up: self.chance(|_, history| self.histories.is_doubled(history)),
            all_chests_no_clear: self
                .chance(|board, _| board.won == prizes.chests() && board.left != 0),
        }
    }
}

impl Stats {
    /// Adds a share of another game's figures, as a step toward their mean.
    pub(crate) fn add_share(&mut self, other: &Stats, share: f64) {
        let add_each = |own: &mut Vec<f64>, other: &[f64]| {
            own.resize(own.len().max(other.len()), 0.0);
            for (own, other) in own.iter_mut().zip(other) {
                *own += other * share;
            }
        };
        self.by_lotta
            .resize(other.by_lotta.len(), LottaStats::default());
        for (own, other) in self.by_lotta.iter_mut().zip(&other.by_lotta) {
            add_each(&mut own.chest_rates, &other.chest_rates);
            own.full_clear += other.full_clear * share;
            own.cells_left += other.cells_left * share;
            own.odds_ups += other.odds_ups * share;
        }
        add_each(&mut self.chest_counts, &other.chest_counts);
        for other in &other.odds_up_sizes {
            let sizes = &mut self.odds_up_sizes;
            let place = sizes.partition_point(|own| own.size < other.size);
            if sizes.get(place).is_none_or(|own| own.size != other.size) {
                sizes.insert(place, OddsUpStats::zero(other.size));
            }
            sizes[place].per_game += other.per_game * share;
            sizes[place].payout_rate += other.payout_rate * share;
        }
        self.any_odds_up += other.any_odds_up * share;
        self.double_odds_up += other.double_odds_up * share;
        self.all_chests_no_clear += other.all_chests_no_clear * share;
    }
}
