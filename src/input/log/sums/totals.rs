//! The blocks of a log's games: which rows with no label are their totals, and whether the labelled
//! totals agree with them.

use std::ops::Sub;

use crate::error::{Error, Note, Result, note};
use crate::input::log::found::{Break, Found, Stated};
use crate::lang::{Lang, Text, grouped, text};
use crate::study::log::record::{Naming, Record};

/// A player may double up after two losses.
const FEWEST_IN_A_BLOCK: u64 = 3;
/// Further totals that disagree are not named.
const MOST_NAMED: usize = 5;
/// So many totals are looked for away from their own rows, which takes a pass over all blocks.
const MOST_SEARCHED: usize = 500;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sum {
    games: u64,
    pub bet: u64,
    pub win: u64,
}

impl Sum {
    pub fn with(self, game: &Record) -> Sum {
        Sum {
            games: self.games + 1,
            bet: self.bet + game.bet.unwrap_or(0),
            win: self.win.saturating_add(game.win.unwrap_or(0)),
        }
    }

    fn is_held_by(self, row: &Record) -> bool {
        self.games >= FEWEST_IN_A_BLOCK && self.win > 0 && row.money() == Some((self.bet, self.win))
    }

    fn is(self, total: &Record) -> bool {
        total.bet == Some(self.bet) && total.win.is_none_or(|win| win == self.win)
    }

    fn has_the_means_of(self, total: &Record) -> bool {
        let is_mean =
            |sum: u64, mean: u64| sum.abs_diff(mean.saturating_mul(self.games)) < self.games;
        let is_bet = total.bet.is_some_and(|bet| is_mean(self.bet, bet));
        is_bet && total.win.is_none_or(|win| is_mean(self.win, win))
    }
}

impl Sub for Sum {
    type Output = Sum;

    fn sub(self, earlier: Sum) -> Sum {
        Sum {
            games: self.games - earlier.games,
            bet: self.bet - earlier.bet,
            win: self.win - earlier.win,
        }
    }
}

#[derive(Default)]
pub struct Blocks {
    /// The sums of the log's games so far.
    sum: Sum,
    /// The sums up to each place where a block begins or ends.
    bounds: Vec<Sum>,
    /// Each with the sums up to the total or the header before it, and up to itself.
    stated: Vec<(Stated, Sum, Sum)>,
}

/// The games from one of the bounds up to an end, whose bets come to those of a row.
fn block_ending(bounds: &[Sum], end: Sum, row: &Record) -> Option<Sum> {
    let before = end.bet.checked_sub(row.bet?)?;
    let start = bounds.get(bounds.partition_point(|bound| bound.bet < before))?;
    (start.bet == before && start.games <= end.games).then(|| end - *start)
}

impl Blocks {
    /// Adds a table's games, and says of each row whether it is a total instead.
    pub fn add(&mut self, table: &mut Found) -> Vec<bool> {
        let first_bound = self.bounds.len();
        let mut stated = std::mem::take(&mut table.stated).into_iter().peekable();
        let mut since = self.sum;
        let mut are_totals: Vec<bool> = Vec::new();
        for place in 0..=table.games.len() {
            if table.break_before(place) > Break::None || are_totals.last() == Some(&true) {
                self.bounds.push(self.sum);
            }
            while let Some(total) = stated.next_if(|total| total.games_above == place) {
                self.stated.push((total, since, self.sum));
                since = self.sum;
            }
            let Some(row) = table.games.get(place) else {
                break;
            };
            let bounds = &self.bounds[first_bound..];
            // The sheet's own total may show that it counts the row as a game.
            let is_counted = |total: &Stated| {
                let block = block_ending(bounds, self.sum.with(row), &total.row);
                total.games_above == place + 1 && block.is_some_and(|block| block.is(&total.row))
            };
            let is_total = self.ends_a_block(table, place, bounds) || heads_a_block(table, place);
            let is_total = is_total && !stated.peek().is_some_and(is_counted);
            if !is_total {
                self.sum = self.sum.with(row);
            }
            are_totals.push(is_total);
        }
        are_totals
    }

    fn ends_a_block(&self, table: &Found, place: usize, bounds: &[Sum]) -> bool {
        let holds_sums = |place: usize| {
            let row = &table.games[place];
            let block = || block_ending(bounds, self.sum, row);
            table.standings[place].is_bare && block().is_some_and(|block| block.is_held_by(row))
        };
        let is_last = |place: usize| table.break_before(place + 1) > Break::None;
        // The last block's total may stand right above that of the whole table.
        holds_sums(place) && (is_last(place) || (holds_sums(place + 1) && is_last(place + 1)))
    }

    /// Refuses the rows in doubt that are no totals, and notes the labelled ones that disagree.
    pub fn check(mut self, naming: Naming) -> Result<Vec<Note>> {
        let stated = std::mem::take(&mut self.stated).into_iter();
        let is_of_block_above = |total: &Record, end: Sum| {
            block_ending(&self.bounds, end, total).is_some_and(|block| block.is(total))
        };
        let mut searches = 0..MOST_SEARCHED;
        let (mut faults, mut notes) = (Vec::new(), Vec::new());
        for (Stated { row, doubt, .. }, since, end) in stated {
            let is_elsewhere = |_| {
                let has_means = |start: &Sum| (end - *start).has_the_means_of(&row);
                let mut above = self
                    .bounds
                    .iter()
                    .take_while(|start| start.games < end.games);
                above.any(has_means) || self.bounds.iter().any(|&end| is_of_block_above(&row, end))
            };
            if is_of_block_above(&row, end) || searches.next().is_some_and(is_elsewhere) {
                continue;
            }
            let ours = if since == end { self.sum } else { end - since };
            match doubt {
                Some(fault) => faults.push(fault),
                None if notes.len() < MOST_NAMED => notes.push(disagrees(&row, ours, naming)),
                None => {}
            }
        }
        Error::all(faults.into_iter().take(MOST_NAMED)).map_or(Ok(notes), Err)
    }
}

/// Whether it is a table's first row, and holds the sums of the games from there to some break.
fn heads_a_block(table: &Found, place: usize) -> bool {
    let row = &table.games[place];
    if table.break_before(place) < Break::Header || !table.standings[place].is_bare {
        return false;
    }
    let sums = table.games[place + 1..]
        .iter()
        .scan(Sum::default(), |sum, game| {
            *sum = sum.with(game);
            (Some(sum.bet) <= row.bet).then_some(*sum)
        });
    let mut ends = sums.zip(place + 2..);
    ends.any(|(sum, next)| sum.is_held_by(row) && table.break_before(next) > Break::None)
}

fn disagrees(total: &Record, ours: Sum, naming: Naming) -> Note {
    let figures = |bet: u64, win: Option<u64>| match (grouped(bet), win.map(grouped)) {
        (bet, Some(win)) => text!("bet {bet} and win {win}", "BET {bet}、WIN {win}"),
        (bet, None) => text!("bet {bet}", "BET {bet}"),
    };
    let Text { en, ja } = figures(total.bet.unwrap_or(0), total.win);
    let Text {
        en: our_en,
        ja: our_ja,
    } = figures(ours.bet, Some(ours.win));
    let [english, japanese] = [Lang::En, Lang::Ja].map(|lang| total.name(lang, naming));
    note!(
        LogCaveat,
        "{english} is labelled as a total and gives {en}, but the games that we read give {our_en}",
        "{japanese}は合計の行で {ja} とありますが、読み取ったゲームの合計は {our_ja} です"
    )
}
