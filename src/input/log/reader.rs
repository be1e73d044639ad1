//! Reads the tables of a log in turn, and gathers what there is to say of them in a few notes.

use super::cards::Shelf;
use super::found::{Break, Found};
use super::header::columns::Unused;
use super::header::roles::Role;
use super::pass::{Brief, Pass};
use super::purpose::Purpose;
use super::sums::copies::{check_sheets, check_tables};
use super::sums::nets;
use super::sums::totals::Blocks;
use super::tracker;
use crate::error::{Note, NoteKind, Result, note};
use crate::input::table::TypedTable;
use crate::input::table::source::Source;
use crate::lang::{grouped, join};
use crate::study::log::record::{Exclusion, Log, Naming};

/// Further columns that are not used are not named.
const MOST_NAMED: usize = 10;

pub struct Reader<'a> {
    shelf: Shelf<'a>,
    brief: Brief<'a>,
    /// In all the tables so far.
    found: Found,
    blocks: Blocks,
    running_net: Option<i64>,
}

impl<'a> Reader<'a> {
    pub fn new(shelf: Shelf<'a>, brief: Brief<'a>) -> Reader<'a> {
        Reader {
            shelf,
            brief,
            found: Found::default(),
            blocks: Blocks::default(),
            running_net: None,
        }
    }

    /// `sheet` is its name, if the log has several.
    pub fn read(&mut self, source: &Source, sheet: Option<&str>) -> Result<()> {
        let found = self.read_table(source, sheet);
        let mut found = found.map_err(|error| source.blame(error))?;
        let all = &mut self.found;
        let notes = found.notes.into_iter();
        all.notes.extend(notes.map(|note| source.remark(note)));
        // A copy of a long table would double the memory.
        if all.games.is_empty() {
            std::mem::swap(&mut all.games, &mut found.games);
        }
        all.games.append(&mut found.games);
        all.left_out.append(&mut found.left_out);
        all.unused.append(&mut found.unused);
        all.hidden += found.hidden;
        Ok(())
    }

    fn read_table(&mut self, source: &Source, sheet: Option<&str>) -> Result<Found> {
        if let Some(export) = self.brief.purpose.export_in(&source.table) {
            return Ok(Found {
                games: tracker::read_export(export, self.brief.rules)?,
                ..Found::default()
            });
        }
        let mut found = self.pass_down(&source.table, sheet)?;
        std::mem::take(&mut found.faults).refuse()?;
        // The player sees the page's games one by one, and none is a total.
        if self.brief.naming == Naming::ByDate {
            return Ok(found);
        }
        for total in &mut found.stated {
            total.doubt = total.doubt.take().map(|fault| source.blame(fault));
        }
        let are_totals = self.blocks.add(&mut found);
        nets::check(&mut found, &are_totals, &mut self.running_net)?;

        let mut starts = Vec::new();
        let mut rows = are_totals.iter().zip(&found.standings);
        let mut kept = 0;
        let totals = found.games.extract_if(.., |_| {
            rows.next().is_some_and(|(&is_total, standing)| {
                starts.extend((standing.before == Break::Header).then_some(kept));
                kept += usize::from(!is_total);
                is_total
            })
        });
        found
            .left_out
            .extend(totals.map(|row| (Exclusion::Sums, row)));
        if self.brief.purpose.counts_money() {
            check_tables(&found.games, &starts)?;
        }
        Ok(found)
    }

    /// Reads every column. If some prove unusable, it reads the table again without them.
    fn pass_down(&mut self, table: &TypedTable, sheet: Option<&str>) -> Result<Found> {
        let mut pass =
            |unusable: &[Role]| Pass::new(&mut self.shelf, self.brief, sheet).down(table, unusable);
        let (unusable, notes): (Vec<Role>, Vec<Note>) = match pass(&[])? {
            first if first.unusable.is_empty() => return Ok(first),
            first => first.unusable.into_iter().unzip(),
        };
        let mut second = pass(&unusable)?;
        second.notes.splice(..0, notes);
        Ok(second)
    }

    pub fn finish(mut self) -> Result<Log> {
        let mut found = self.found;
        let on_totals = self.blocks.check(self.brief.naming)?;
        if self.brief.purpose.counts_money() {
            check_sheets(&found.games)?;
            found.notes.extend(on_totals);
        }
        found.notes.extend(note_on_unused(&found.unused));
        if found.hidden > 0 {
            found.notes.push(note!(
                LogCaveat,
                "games in hidden or filtered rows count too, as they do in Excel's SUM: {count}",
                "非表示やフィルターで隠れた行の{count}ゲームも、Excel の SUM と同じく数えています",
                count = grouped(found.hidden)
            ));
        }
        if self.brief.purpose != Purpose::Wheel {
            found.notes.append(&mut self.shelf.notes);
        }
        Ok(Log {
            cards: self.shelf.cards,
            games: found.games,
            notes: found.notes,
            naming: self.brief.naming,
            left_out: found.left_out,
        })
    }
}

fn note_on_unused(unused: &[Unused]) -> Option<Note> {
    let mut names: Vec<&str> = Vec::new();
    for column in unused {
        if names.len() < MOST_NAMED && !names.contains(&column.name.as_str()) {
            names.push(&column.name);
        }
    }
    let mut note = match names[..] {
        [] => return None,
        [name] => note!(
            PassedOver,
            "the column {name} is not used",
            "{name} の列は使いません"
        ),
        _ => note!(
            PassedOver,
            "the columns {names} are not used",
            "{names} の列は使いません",
            names = join(&names, ", ")
        ),
    };
    if unused.iter().any(|column| column.loses_a_result) {
        note.kind = NoteKind::LogCaveat;
    }
    Some(note)
}
