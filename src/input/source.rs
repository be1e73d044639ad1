//! From bytes to text.

use encoding_rs::{Encoding, SHIFT_JIS};

use super::csv::{Field, Records};
use super::typed::is_invisible;
use crate::error::{Address, At, Note, Place, Result, error};
use crate::lang::Safe;

/// The limits on the text of a card or rules, and of a log.
pub const MAX_BYTES: usize = 1 << 20;
pub const MAX_LOG_BYTES: usize = 16 << 20;

/// A file's text, with `\n` for every line end.
pub struct Source {
    /// As the user gave it.
    pub name: Option<String>,
    pub text: String,
    /// If the text is a sheet's, the cell at which it begins.
    pub corner: Option<Address>,
}

impl Source {
    pub fn decode(bytes: &[u8], limit: usize) -> Result<Source> {
        if bytes.len() > limit {
            let limit = limit >> 20;
            return Err(error!(
                OverLimit,
                "the file is larger than the limit of {limit} MiB",
                "ファイルが上限の {limit} MiB を超えています"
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
                "this is not text in UTF-8, UTF-16 with a BOM, or Shift_JIS; from Excel, save it as .xlsx with no password, or as CSV",
                "UTF-8、BOM付きUTF-16、Shift_JIS のどのテキストでもありません。Excel からは、パスワードなしの .xlsx か CSV 形式で保存してください"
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
        Source {
            name: None,
            text: text
                .chars()
                .filter(|&c| !is_invisible(c))
                .map(line_end)
                .collect(),
            corner: None,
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
        let mut own = Vec::new();
        let outcome = reader(&self.text, &mut own);
        own.iter_mut()
            .filter(|note| note.place.origin.is_none())
            .for_each(|note| self.tie(&mut note.place));
        notes.append(&mut own);
        outcome.map_err(|error| {
            error.placed(|place| {
                self.tie(place);
                place.excerpt = place.at.map(|at| self.excerpt(at));
            })
        })
    }

    /// The line of a file, or the row of a sheet.
    pub fn line_of(&self, field: &Field) -> usize {
        self.corner
            .map_or(field.at.line, |corner| corner.row + field.cell.row - 1)
    }

    /// A sheet has cells, and no lines.
    fn tie(&self, place: &mut Place) {
        place.origin.clone_from(&self.name);
        if let Some(corner) = self.corner {
            let at = place.at.take();
            let cell = place.cell.or_else(|| self.cell_at(at?));
            place.cell = cell.map(|cell| Address {
                row: corner.row + cell.row - 1,
                column: corner.column + cell.column - 1,
            });
        }
    }

    fn cell_at(&self, at: At) -> Option<Address> {
        let fields = Records::new(&self.text, 1, &[','])
            .map_while(Result::ok)
            .flat_map(|record| record.fields);
        fields
            .take_while(|field| (field.at.line, field.at.column) <= (at.line, at.column))
            .last()
            .map(|field| field.cell)
    }

    /// What stands before a position on its line, and from it on.
    fn excerpt(&self, at: At) -> (String, String) {
        const CONTEXT: usize = 34;
        let line = self.text.lines().nth(at.line - 1).unwrap_or_default();
        let part = |skip, take| {
            let part: String = line
                .chars()
                .skip(skip)
                .take(take)
                .map(|c| if c == '\t' { ' ' } else { c })
                .collect();
            Safe(&part).to_string()
        };
        let before = (at.column - 1).min(CONTEXT);
        (
            part(at.column - 1 - before, before),
            part(at.column - 1, CONTEXT),
        )
    }
}
