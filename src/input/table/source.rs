//! A table, with the name of the file that it came from.

use encoding_rs::{Encoding, SHIFT_JIS};

use super::{SheetCells, SheetLooks, TypedTable};
use crate::error::{Address, At, Error, Note, Noted, Place, Result, error};
use crate::input::typed::is_invisible;
use crate::lang::Safe;

/// The limit on the text of a card or of rules.
pub const MAX_BYTES: usize = 1 << 20;
/// The limit on the text of a log.
pub const MAX_LOG_BYTES: usize = 16 << 20;

/// A file's text or a workbook's sheet.
pub struct Source {
    /// As the user gave it.
    pub name: Option<String>,
    pub table: TypedTable,
    /// What a sheet's cells do not show. Every reading gives these.
    pub notes: Vec<Note>,
    /// Why a sheet's cells must not be read, since they leave out what matters.
    pub refusal: Option<Error>,
}

pub fn check_text_size(bytes: &[u8], limit: usize) -> Result<()> {
    if bytes.len() <= limit {
        return Ok(());
    }
    Err(error!(
        OverLimit,
        "the file is larger than the limit of {limit} MiB; check that it is the right one, or \
         split it",
        "ファイルが上限の {limit} MiB を超えています。正しいファイルか確かめ、\
         大きければ分けてください",
        limit = limit >> 20
    ))
}

impl Source {
    pub fn decode(bytes: &[u8], limit: usize) -> Result<Source> {
        check_text_size(bytes, limit)?;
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
        Source::of(TypedTable::Text(visible.map(line_end).collect()))
    }

    pub fn of_cells(typed: SheetCells) -> Source {
        Source::of_sheet(typed, SheetLooks::default())
    }

    pub fn of_sheet(typed: SheetCells, looks: SheetLooks) -> Source {
        Source::of(TypedTable::Sheet(typed, looks))
    }

    fn of(table: TypedTable) -> Source {
        Source {
            name: None,
            table,
            notes: Vec::new(),
            refusal: None,
        }
    }

    /// A sheet has none.
    pub fn text(&self) -> &str {
        match &self.table {
            TypedTable::Text(text) => text,
            TypedTable::Sheet(..) => "",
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
        reader: impl FnOnce(&TypedTable) -> Result<Noted<T>>,
    ) -> Result<Noted<T>> {
        let outcome = match &self.refusal {
            Some(refusal) => Err(refusal.clone()),
            None => reader(&self.table),
        };
        let (value, own) = outcome.map_err(|error| self.blame(error))?;
        let notes = self.notes.iter().cloned().chain(own);
        Ok((value, notes.map(|note| self.remark(note)).collect()))
    }

    /// Ties an error to this file.
    pub fn blame(&self, error: Error) -> Error {
        error.placed(|place| {
            self.tie(place);
            place.excerpt = place.at.map(|at| self.excerpt(at));
        })
    }

    /// Ties a note to this file, unless it is about another, as a log's note on a card is.
    pub fn remark(&self, mut note: Note) -> Note {
        if note.place.origin.is_none() {
            self.tie(&mut note.place);
        }
        note
    }

    /// Names this file in a place. In a sheet, a position becomes a cell's address.
    fn tie(&self, place: &mut Place) {
        place.origin.clone_from(&self.name);
        if self.table.is_sheet()
            && let Some(At { line: row, column }) = place.at.take()
        {
            place.cell.get_or_insert(Address { row, column });
        }
    }

    /// What stands before a position on its line, and from it on.
    fn excerpt(&self, at: At) -> (String, String) {
        const CONTEXT: usize = 34;
        let line = self.text().lines().nth(at.line - 1).unwrap_or_default();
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
