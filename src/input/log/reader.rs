//! Reads the tables of a log in turn, and gathers what there is to say of them in a few notes.

use super::cards::Shelf;
use super::columns::Unused;
use super::left_out::{LeftOut, Reason};
use super::pass::{Found, Pass};
use super::purpose::Purpose;
use super::roles::Role;
use super::sums::summary;
use super::tracker;
use crate::error::{Note, NoteKind, Result, note};
use crate::game::Rules;
use crate::input::source::Source;
use crate::input::table::Table;
use crate::lang::{grouped, join};
use crate::study::record::Log;

/// Further columns that are not used are not named.
const MOST_NAMED: usize = 10;

pub struct Reader<'a> {
    shelf: Shelf<'a>,
    purpose: Purpose,
    rules: &'a Rules,
    found: Found,
}

impl<'a> Reader<'a> {
    pub fn new(shelf: Shelf<'a>, purpose: Purpose, rules: &'a Rules) -> Reader<'a> {
        Reader {
            shelf,
            purpose,
            rules,
            found: Found::default(),
        }
    }

    /// `sheet` is its name, if the log has several.
    pub fn read(&mut self, source: &Source, sheet: Option<&str>) -> Result<()> {
        let found = self.read_table(&source.table, sheet);
        let mut found = found.map_err(|error| source.blame(error))?;
        let all = &mut self.found;
        let notes = found.notes.into_iter();
        all.notes.extend(notes.map(|note| source.remark(note)));
        all.starts
            .extend(found.starts.iter().map(|start| all.games.len() + start));
        all.games.append(&mut found.games);
        all.left_out.append(found.left_out);
        all.unused.append(&mut found.unused);
        all.hidden += found.hidden;
        Ok(())
    }

    /// Reads every column. If some prove unusable, it reads the table again without them.
    fn read_table(&mut self, table: &Table, sheet: Option<&str>) -> Result<Found> {
        if let Some(export) = self.purpose.export_in(table) {
            return Ok(Found {
                games: tracker::read_export(export, self.rules)?,
                ..Found::default()
            });
        }
        let mut pass = |unusable: &[Role]| {
            Pass::new(&mut self.shelf, self.purpose, self.rules, sheet).down(table, unusable)
        };
        let first = pass(&[])?;
        if first.unusable.is_empty() {
            return first.unless_faulty();
        }
        let (unusable, notes): (Vec<Role>, Vec<Note>) = first.unusable.into_iter().unzip();
        let mut second = pass(&unusable)?;
        second.notes.splice(..0, notes);
        second.unless_faulty()
    }

    pub fn finish(mut self) -> (Log, LeftOut) {
        let mut found = self.found;
        let summary = summary(&found.games, &found.starts).unwrap_or_default();
        for row in found.games.drain(summary) {
            found.left_out.add(Reason::Sums, &row);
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
        if self.purpose != Purpose::Wheel {
            found.notes.append(&mut self.shelf.notes);
        }
        let log = Log {
            cards: self.shelf.cards,
            games: found.games,
            notes: found.notes,
            ..Log::default()
        };
        (log, found.left_out)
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
