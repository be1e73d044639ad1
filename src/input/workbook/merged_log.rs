//! Merged cells in a log. A header becomes one row, and a value stands in each game that it covers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::cells::{Area, in_row};
use super::limits::Room;
use crate::error::Result;
use crate::input::log::{Role, has_log_header, is_money_heading, role_of};
use crate::input::table::SheetCells;
use crate::input::table::source::Source;

/// Says whether the sheet has merged cells and a log's header.
pub fn fill(cells: &mut SheetCells, merges: &[Area], room: &mut Room) -> Result<bool> {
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
        let mut table = HeadedRows {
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
fn header_rows(cells: &SheetCells, merges: &[Area]) -> Vec<usize> {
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

    // A card may have its bet and its win in a small table beside it.
    if rows.is_empty() && has_log_header(&Source::of_cells(cells.clone()).table) {
        rows = headers_without_balls(cells);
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

fn headers_without_balls(cells: &SheetCells) -> BTreeSet<usize> {
    let named = cells.iter().filter(|(_, text)| is_money_heading(text));
    let mut rows: BTreeSet<usize> = named.map(|(&(row, _), _)| row).collect();
    let first = rows.first().copied();
    rows.retain(|&row| {
        // A summary beside the log has its headings in the row of a game.
        let is_game =
            Some(row) != first && in_row(cells, row).any(|(_, text)| text.parse::<f64>().is_ok());
        let alone = in_row(cells, row).map(|(column, text)| ((row, column), text.to_owned()));
        !is_game && has_log_header(&Source::of_cells(alone.collect()).table)
    });
    rows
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
struct HeadedRows<'a> {
    cells: &'a mut SheetCells,
    merges: &'a [Area],
    /// The header's first row.
    top: usize,
    /// The row after the last.
    end: usize,
}

impl<'a> HeadedRows<'a> {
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

    /// The rows with something of their own in a column of one of these roles.
    fn rows_with(
        &self,
        roles: &BTreeMap<usize, Role>,
        is_wanted: fn(Role) -> bool,
    ) -> BTreeSet<usize> {
        let body = self.cells.range((self.top + 1, 0)..(self.end, 0));
        body.filter(|((_, column), _)| roles.get(column).copied().is_some_and(is_wanted))
            .map(|(&(row, _), _)| row)
            .collect()
    }

    fn spread_values(&mut self, room: &mut Room) -> Result<()> {
        let headings = in_row(self.cells, self.top);
        let roles = headings.filter_map(|(column, heading)| Some((column, role_of(heading)?)));
        let roles: BTreeMap<usize, Role> = roles.collect();

        // A row with no card, ball or money of its own is spare, or the lower part of a tall game.
        let played = self.rows_with(&roles, |role| matches!(role, Role::Card | Role::Balls));
        let games = &played | &self.rows_with(&roles, Role::is_money);
        let paid = self.rows_with(&roles, |role| role.is_money() && role != Role::Bet);

        for merge in beginning_in(self.merges, self.top + 1..self.end) {
            let Some(text) = self.cells.get(&merge.corner()).cloned() else {
                continue;
            };
            let mut beside = roles
                .range(merge.columns())
                .filter(|&(&column, _)| column > merge.left);
            let begins_in_balls = roles.get(&merge.left) == Some(&Role::Balls);
            let is_banner = beside
                .any(|(_, &role)| role.is_money() || (role == Role::Balls && !begins_in_balls));
            if is_banner {
                continue;
            }
            // Medals count once. But games with their own balls and wins may share the size of a bet.
            let has_own_win = |row: &usize| paid.is_empty() || paid.contains(row);
            for &row in games.range(merge.rows()) {
                for (&column, &role) in roles.range(merge.columns()) {
                    let is_shared = match role {
                        Role::Bet => played.contains(&row) && has_own_win(&row),
                        Role::Balls => played.contains(&row),
                        _ => !role.is_money(),
                    };
                    if is_shared {
                        room.take_text(&text)?;
                        self.cells.insert((row, column), text.clone());
                    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_log_of_money_a_date_is_shared_but_medals_and_banners_are_not() {
        let typed = |csv: &str| -> SheetCells {
            let row = |(row, line): (usize, &str)| -> SheetCells {
                let texts = line
                    .split(',')
                    .enumerate()
                    .filter(|(_, text)| !text.is_empty());
                texts
                    .map(|(column, text)| ((row, column), text.to_owned()))
                    .collect()
            };
            csv.lines().enumerate().flat_map(row).collect()
        };
        let merges = [(1, 2, 0, 0), (1, 2, 1, 1), (3, 3, 0, 2), (4, 5, 2, 2)];
        let merges = merges.map(|(top, bottom, left, right)| Area {
            top,
            bottom,
            left,
            right,
        });
        for result in ["win", "差枚"] {
            let log = |date| {
                format!("date,bet,{result}\n12/1,100,0\n{date},,50\nDay 2\n12/2,10,70\n12/2,20")
            };
            let mut cells = typed(&log(""));
            assert!(fill(&mut cells, &merges, &mut Room::new()).unwrap());
            assert_eq!(cells, typed(&log("12/1")));
        }
    }
}
