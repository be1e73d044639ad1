//! From bytes to text.

use encoding_rs::{Encoding, SHIFT_JIS};

use super::csv::{Field, Records};
use super::table::{Table, Typed};
use super::typed::is_invisible;
use crate::error::{Address, At, Error, Note, Place, Result, error};
use crate::lang::Safe;

/// The limit on the text of a card or of rules.
pub const MAX_BYTES: usize = 1 << 20;
/// The limit on the text of a log.
pub const MAX_LOG_BYTES: usize = 16 << 20;

/// A file's text, with `\n` for every line end.
pub struct Source {
    /// As the user gave it.
    pub name: Option<String>,
    pub table: Table,
    pub text: String,
    /// If the text is a sheet's, the cell at which it begins.
    pub corner: Option<Address>,
    /// What a sheet's text does not show. Every reading gives these.
    pub notes: Vec<Note>,
    /// Why a sheet's text must not be read, since it leaves out what matters.
    pub refusal: Option<Error>,
}

impl Source {
    pub fn decode(bytes: &[u8], limit: usize) -> Result<Source> {
        if bytes.len() > limit {
            let limit = limit >> 20;
            return Err(error!(
                OverLimit,
                "the file is larger than the limit of {limit} MiB; check that it is the right \
                 one, or split it",
                "ファイルが上限の {limit} MiB を超えています。正しいファイルか確かめ、\
                 大きければ分けてください"
            ));
        }
        let strictly = |encoding: &'static Encoding, bytes| {
            encoding.decode_without_bom_handling_and_without_replacement(bytes)
        };
        let decoded = match Encoding::for_bom(bytes) {
            Some((encoding, bom)) => strictly(encoding, &bytes[bom..]),
            None => str::from_utf8(bytes)
                .ok()
                .map(Into::into)
                .or_else(|| strictly(SHIFT_JIS, bytes)),
        };
        let Some(decoded) = decoded.filter(|text| !text.contains('\0')) else {
            return Err(error!(
                Encoding,
                "this cannot be read as text (UTF-8, UTF-16 with a BOM, or Shift_JIS); from \
                 Excel, save it as .xlsx with no password, or as CSV",
                "テキスト（UTF-8、BOM付きUTF-16、Shift_JIS）として読めません。Excel からは、\
                 パスワードなしの .xlsx か CSV 形式で保存してください"
            ));
        };
        Ok(Source::typed(&decoded))
    }

    pub fn typed(text: &str) -> Source {
        let line_end = |c| {
            if matches!(c, '\r' | '\u{85}' | '\u{2028}' | '\u{2029}') {
                '\n'
            } else {
                c
            }
        };
        // Old editors end a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n");
        let visible = text.chars().filter(|&c| !is_invisible(c));
        let text: String = visible.map(line_end).collect();
        Source {
            name: None,
            table: Table::Text(text.clone()),
            text,
            corner: None,
            notes: Vec::new(),
            refusal: None,
        }
    }

    pub fn of_cells(typed: Typed) -> Source {
        Source {
            table: Table::Sheet(typed),
            corner: Some(Address { row: 1, column: 1 }),
            ..Source::typed("")
        }
    }

    pub fn named(self, name: &str) -> Source {
        Source {
            name: Some(name.to_owned()),
            ..self
        }
    }

    /// Runs a reader, and ties its error and notes to this file.
    pub fn read<T>(
        &self,
        notes: &mut Vec<Note>,
        reader: impl FnOnce(&str, &mut Vec<Note>) -> Result<T>,
    ) -> Result<T> {
        self.tied(notes, |notes| {
            notes.extend_from_slice(&self.notes);
            match &self.refusal {
                Some(refusal) => Err(refusal.clone()),
                None => reader(&self.text, notes),
            }
        })
    }

    /// The same for work on what has been read, without giving the file's own notes again.
    pub fn tied<T>(
        &self,
        notes: &mut Vec<Note>,
        work: impl FnOnce(&mut Vec<Note>) -> Result<T>,
    ) -> Result<T> {
        let mut own = Vec::new();
        let outcome = work(&mut own);
        for note in &mut own {
            // A note about a card that a log names is already tied to the card's own file.
            if note.place.origin.is_none() {
                self.tie(&mut note.place);
            }
        }
        notes.append(&mut own);
        outcome.map_err(|error| {
            error.placed(|place| {
                self.tie(place);
                place.excerpt = place.at.map(|at| self.excerpt(at));
            })
        })
    }

    /// Names this file in a place. In a sheet, a position in the text becomes a cell's address.
    fn tie(&self, place: &mut Place) {
        place.origin.clone_from(&self.name);
        let Some(corner) = self.corner else {
            return;
        };
        let at = place.at.take();
        if place.cell.is_some() {
            return;
        }
        let cell_in_text = at.and_then(|at| self.cell_at(at));
        place.cell = cell_in_text.map(|cell| Address {
            row: corner.row + cell.row - 1,
            column: corner.column + cell.column - 1,
        });
    }

    /// The last cell that begins at or before a position.
    fn cell_at(&self, at: At) -> Option<Address> {
        let records = Records::new(&self.text, 1, &[',']).map_while(Result::ok);
        let fields = records.flat_map(|record| record.fields);
        let has_begun = |field: &Field| (field.at.line, field.at.column) <= (at.line, at.column);
        Some(fields.take_while(has_begun).last()?.address)
    }

    /// What stands before a position on its line, and from it on.
    fn excerpt(&self, at: At) -> (String, String) {
        const CONTEXT: usize = 34;
        let line = self.text.lines().nth(at.line - 1).unwrap_or_default();
        let shown = |start: usize, length: usize| {
            let part: String = line.chars().skip(start).take(length).collect();
            Safe(&part.replace('\t', " ")).to_string()
        };
        let position = at.column - 1;
        let start = position.saturating_sub(CONTEXT);
        let before = shown(start, position - start);
        let after = shown(position, CONTEXT);
        (before, after)
    }
}
