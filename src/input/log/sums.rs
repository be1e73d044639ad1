//! Finds totals that have no label, by their figures.

use std::ops::Range;

use crate::study::record::Record;

#[derive(Clone, Copy, Default)]
struct Sum {
    games: usize,
    /// Those that record more than their money.
    described: usize,
    bet: u64,
    win: u64,
}

impl Sum {
    fn of(games: &[Record]) -> Sum {
        games.iter().fold(Sum::default(), Sum::with)
    }

    fn with(self, game: &Record) -> Sum {
        Sum {
            games: self.games + 1,
            described: self.described + usize::from(game.date.is_some() || !is_money_alone(game)),
            bet: self.bet + game.bet.unwrap_or(0),
            win: self.win + game.win.unwrap_or(0),
        }
    }

    /// A player may double up after two losses, so it takes more than that to rule out chance.
    fn is_beyond_chance(self) -> bool {
        self.games > 2 && self.win > 0
    }
}

fn is_money_alone(game: &Record) -> bool {
    game.card.is_none() && game.crystals.is_none() && game.draw.is_none() && game.id.is_none()
}

/// The sums of a table's games so far.
#[derive(Default)]
pub struct Sums {
    all: Sum,
    since_heading: Sum,
}

impl Sums {
    pub fn begin_part(&mut self) {
        self.since_heading = Sum::default();
    }

    /// Says whether a row holds the sums of the games above it, and adds it to them if not.
    pub fn are_held_by(&mut self, row: &Record) -> bool {
        let holds = |sum: Sum| {
            let stands_out = sum.games > 1 && sum.described == sum.games && row.date.is_none();
            (stands_out || sum.is_beyond_chance()) && row.stake() == Some((sum.bet, sum.win))
        };
        if is_money_alone(row) && (holds(self.all) || holds(self.since_heading)) {
            self.begin_part();
            return true;
        }
        self.all = self.all.with(row);
        self.since_heading = self.since_heading.with(row);
        false
    }
}

/// The places of a table that sums up all the others in fewer rows, as a sheet of months does.
/// Each table begins at one of `starts`. Totals may also stand in the very first row.
pub fn summary(games: &[Record], starts: &[usize]) -> Option<Range<usize>> {
    let all = Sum::of(games);
    let ends = starts.iter().copied().skip(1).chain([games.len()]);
    let tables = starts.iter().zip(ends).map(|(&start, end)| start..end);
    let first_row = 0..games.len().min(1);
    tables.chain([first_row]).find(|table| {
        let rows = &games[table.clone()];
        let own = Sum::of(rows);
        let others = Sum {
            games: all.games - own.games,
            ..own
        };
        let is_half = 2 * own.bet == all.bet && 2 * own.win == all.win;
        is_half
            && own.games < others.games
            && others.is_beyond_chance()
            && rows.iter().all(is_money_alone)
    })
}
