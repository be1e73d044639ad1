//! Merged cells in a log. A header becomes one row, and a value stands in each game that it covers.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::cells::{Area, in_row};
use super::limits::Room;
use crate::error::Result;
use crate::input::log::{Role, role_of};
use crate::input::table::Typed;

/// Says whether the sheet has merged cells and a header that names the balls.
pub fn fill(cells: &mut Typed, merges: &[Area], room: &mut Room) -> Result<bool> {
    let Some(bounds) = Area::around(cells) else {
        return Ok(false);
    };
    let typed = merges
        .iter()
        .filter(|merge| cells.contains_key(&merge.corner()));
    let merges: Vec<Area> = typed
        .map(|merge| merge.up_to(bounds.bottom, merge.right))
        .collect();
    if merges.is_empty() {
        return Ok(false);
    }

    // Logs pasted together repeat the header, perhaps in another order.
    let tops = header_rows(cells, &merges);
    for (index, &top) in tops.iter().enumerate() {
        let end = tops.get(index + 1).copied().unwrap_or(bounds.bottom + 1);
        let mut table = Table {
            cells,
            merges: beginning_in(&merges, top..end),
            top,
            end,
        };
        table.lift_second_row();
        table.number_runs(room)?;
        table.spread_values(room)?;
    }
    Ok(!tops.is_empty())
}

/// The merges are in reading order.
fn beginning_in(merges: &[Area], rows: Range<usize>) -> &[Area] {
    let start = merges.partition_point(|merge| merge.top < rows.start);
    let end = merges.partition_point(|merge| merge.top < rows.end);
    &merges[start..end]
}

/// The first row of each header.
fn header_rows(cells: &Typed, merges: &[Area]) -> Vec<usize> {
    let mut rows = BTreeSet::new();
    for (&(row, _), text) in cells {
        if text.contains(char::is_alphabetic) && role_of(text) == Some(Role::Balls) {
            rows.insert(row);
        }
    }
    for merge in merges.iter().filter(|merge| merge.right > merge.left) {
        if run_role(&cells[&merge.corner()]) == Some(Role::Balls) {
            rows.insert(merge.top);
        }
    }

    let mut tops = Vec::new();
    for row in rows {
        // The balls may be named in the second row, beside headings that are merged down into it.
        let above = beginning_in(merges, row.saturating_sub(1)..row);
        let reaches_down =
            |merge: &Area| merge.bottom >= row && role_of(&cells[&merge.corner()]).is_some();
        let top = if above.iter().any(reaches_down) {
            row - 1
        } else {
            row
        };
        let is_in_last_header = tops.last().is_some_and(|last| last + 1 >= row);
        if !is_in_last_header {
            tops.push(top);
        }
    }
    tops
}

/// The role whose run of columns a merged heading can stand for.
fn run_role(heading: &str) -> Option<Role> {
    let role = role_of(heading).or_else(|| role_of(&format!("{heading}1")))?;
    matches!(role, Role::Balls | Role::Chests).then_some(role)
}

/// The number in a heading such as `3`, `③`, `3rd` or `3球目`.
fn ordinal(heading: &str) -> Option<usize> {
    let folded: String = heading.nfkc().collect();
    let mut numerals = folded.split(|c: char| !c.is_ascii_digit());
    let first = numerals.find(|numeral| !numeral.is_empty())?;
    let is_only = numerals.all(str::is_empty);
    first.parse().ok().filter(|_| is_only)
}

/// A header and the rows below it.
struct Table<'a> {
    cells: &'a mut Typed,
    merges: &'a [Area],
    /// The header's first row.
    top: usize,
    /// The row after the last.
    end: usize,
}

impl<'a> Table<'a> {
    fn merged_headings(&self) -> &'a [Area] {
        beginning_in(self.merges, self.top..self.top + 1)
    }

    /// The role of a heading that is merged over a run of columns.
    fn run_under(&self, merge: &Area) -> Option<Role> {
        let heading = self.cells.get(&merge.corner())?;
        run_role(heading).filter(|_| merge.right > merge.left)
    }

    /// What is typed below a heading in a row, each with its column.
    fn below(&self, merge: &Area, row: usize) -> impl Iterator<Item = (usize, &str)> {
        let typed = self.cells.range((row, merge.left)..=(row, merge.right));
        typed.map(|(&(_, column), text)| (column, text.as_str()))
    }

    /// Whether the next typed row is a part of the header.
    fn is_second_row(&self, second: usize) -> bool {
        let headings = self.merged_headings();
        // A caption may be merged down the side of the whole table, so only a known name counts.
        let is_merged_down = |merge: &Area| {
            let heading = self.cells.get(&merge.corner());
            merge.bottom >= second && heading.is_some_and(|heading| role_of(heading).is_some())
        };
        let names_balls = |(_, text): (usize, &str)| role_of(text) == Some(Role::Balls);
        if headings.iter().any(is_merged_down) || in_row(self.cells, second).any(names_balls) {
            return true;
        }

        // A game may well draw 1, 2, 3..., but then its card is beside the balls.
        let names_a_card = in_row(self.cells, self.top).any(|(column, heading)| {
            let below = self.cells.get(&(second, column));
            role_of(heading) == Some(Role::Card) && below.is_some_and(|card| card != heading)
        });
        let is_numbered = |merge: &Area| {
            let numbers: Vec<_> = self
                .below(merge, second)
                .map(|(_, text)| ordinal(text))
                .collect();
            let counts = numbers
                .iter()
                .zip(1..)
                .all(|(&got, next)| got == Some(next));
            self.run_under(merge).is_some() && numbers.len() > 1 && counts
        };
        !names_a_card && headings.iter().any(is_numbered)
    }

    /// Makes one row of a header of two.
    fn lift_second_row(&mut self) {
        let mut body = self.cells.range((self.top + 1, 0)..(self.end, 0));
        let next_row = body.next().map(|(&(row, _), _)| row);
        let Some(second) = next_row.filter(|&row| self.is_second_row(row)) else {
            return;
        };
        let mut lifted = Vec::new();
        for merge in self.merged_headings() {
            let Some(role) = self.run_under(merge) else {
                continue;
            };
            let heading = &self.cells[&merge.corner()];
            let below: Vec<_> = self.below(merge, second).collect();
            // Above columns that have names of their own, a heading is only a title.
            if below.iter().any(|(_, text)| role_of(text).is_some()) {
                self.cells.remove(&merge.corner());
                continue;
            }
            // The numbers may be in any order, but labels such as `1st lotta` repeat or skip.
            let numbers: BTreeSet<_> = below.iter().filter_map(|(_, text)| ordinal(text)).collect();
            let is_numbered = numbers.into_iter().eq(1..=below.len());
            for (&(column, text), position) in below.iter().zip(1..) {
                let number = ordinal(text).filter(|_| is_numbered).unwrap_or(position);
                lifted.push((column, numbered(role, heading, number)));
            }
        }
        let mut lower: Vec<(usize, String)> = Vec::new();
        for (column, text) in in_row(self.cells, second) {
            lower.push((column, text.to_owned()));
        }
        for (column, text) in lower {
            self.cells.remove(&(second, column));
            // A unit or a remark does not replace the name above it.
            let above = self.cells.get(&(self.top, column));
            let is_named_above = above.is_some_and(|name| role_of(name).is_some());
            if role_of(&text).is_some() || !is_named_above {
                self.cells.insert((self.top, column), text);
            }
        }
        for (column, name) in lifted {
            self.cells.insert((self.top, column), name);
        }
    }

    /// Gives a heading to each column of a run that has none yet.
    fn number_runs(&mut self, room: &mut Room) -> Result<()> {
        let body = self.cells.range((self.top + 1, 0)..(self.end, 0));
        let used: BTreeSet<usize> = body.map(|(&(_, column), _)| column).collect();
        for merge in self.merged_headings() {
            let Some(role) = self.run_under(merge) else {
                continue;
            };
            let others = (self.top, merge.left + 1)..=(self.top, merge.right);
            let is_numbered = self.cells.range(others).next().is_some();
            // A heading may be merged only to make room for a whole draw in its first column.
            let is_one_column = used.range(merge.left + 1..=merge.right).next().is_none();
            if is_numbered || is_one_column {
                continue;
            }
            // A chest's column is empty if it was never won. A ball's is a spacer.
            let is_in_run = |column: &usize| role == Role::Chests || used.contains(column);
            let heading = self.cells.remove(&merge.corner()).unwrap_or_default();
            for (column, number) in merge.columns().filter(is_in_run).zip(1..) {
                let name = numbered(role, &heading, number);
                room.take_text(&name)?;
                self.cells.insert((self.top, column), name);
            }
        }
        Ok(())
    }

    fn columns_of(&self, role: Role) -> BTreeSet<usize> {
        let headings = in_row(self.cells, self.top);
        let named = headings.filter(|(_, heading)| role_of(heading) == Some(role));
        named.map(|(column, _)| column).collect()
    }

    fn spread_values(&mut self, room: &mut Room) -> Result<()> {
        let headings = in_row(self.cells, self.top);
        let read = headings.filter(|(_, heading)| role_of(heading).is_some());
        let read: BTreeSet<usize> = read.map(|(column, _)| column).collect();
        let balls = self.columns_of(Role::Balls);
        let cards = self.columns_of(Role::Card);

        // A row with no card or ball of its own is spare, or the lower part of a tall game.
        let body = self.cells.range((self.top + 1, 0)..(self.end, 0));
        let games: BTreeSet<usize> = body
            .filter(|((_, column), _)| balls.contains(column) || cards.contains(column))
            .map(|(&(row, _), _)| row)
            .collect();

        for merge in beginning_in(self.merges, self.top + 1..self.end) {
            let Some(text) = self.cells.get(&merge.corner()).cloned() else {
                continue;
            };
            let covers_balls = balls.range(merge.columns()).next().is_some();
            let is_banner = covers_balls && !balls.contains(&merge.left);
            if is_banner {
                continue;
            }
            for &row in games.range(merge.rows()) {
                for &column in read.range(merge.columns()) {
                    room.take_text(&text)?;
                    self.cells.insert((row, column), text.clone());
                }
            }
        }
        Ok(())
    }
}

/// The name of one column of a run, in the language of its heading.
fn numbered(role: Role, heading: &str, number: usize) -> String {
    let word = match (role, heading.is_ascii()) {
        (Role::Chests, true) => "chest",
        (Role::Chests, false) => "宝箱",
        (_, true) => "ball",
        (_, false) => "入賞番号",
    };
    format!("{word} {number}")
}
