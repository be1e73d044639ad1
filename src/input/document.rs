//! A file's contents, whether text or a workbook, and the cards and the log in it.

use super::card::read_field;
use super::log::has_log_header;
use super::source::Source;
use super::typed::same_name;
use super::workbook::{Sheet, is_workbook, read_sheets};
use crate::error::{Error, ErrorKind, Note, Result, error, note};
use crate::lang::{join, quote};

pub enum Document {
    Text(Source),
    Workbook {
        name: Option<String>,
        sheets: Vec<Sheet>,
    },
}

impl Document {
    /// `limit` is for text. A workbook has limits of its own.
    pub fn decode(bytes: &[u8], name: Option<&str>, limit: usize) -> Result<Document> {
        let decode = || {
            if !is_workbook(bytes) {
                return Ok(Document::Text(Source {
                    name: name.map(Into::into),
                    ..Source::decode(bytes, limit)?
                }));
            }
            let mut sheets = read_sheets(bytes)?;
            for Sheet { name: own, source } in &mut sheets {
                source.name =
                    Some(name.map_or_else(|| own.clone(), |book| format!("{book}#{own}")));
            }
            Ok(Document::Workbook {
                name: name.map(Into::into),
                sheets,
            })
        };
        decode().map_err(|error: Error| {
            if let Some(name) = name {
                error.within(name)
            } else {
                error
            }
        })
    }

    pub fn sheets(&self) -> &[Sheet] {
        match self {
            Document::Text(_) => &[],
            Document::Workbook { sheets, .. } => sheets,
        }
    }

    fn blame(&self, error: Error) -> Error {
        match self {
            Document::Text(Source { name, .. }) | Document::Workbook { name, .. } => {
                if let Some(name) = name {
                    error.within(name)
                } else {
                    error
                }
            }
        }
    }

    pub fn sheet(&self, wanted: &str) -> Result<&Sheet> {
        let exact = self.sheets().iter().find(|sheet| sheet.name == wanted);
        exact
            .or_else(|| {
                self.sheets()
                    .iter()
                    .find(|sheet| same_name(&sheet.name, wanted))
            })
            .ok_or_else(|| {
                self.blame(error!(
                    Mismatch,
                    "there is no sheet {wanted} with anything in it; there are: {names}",
                    "入力のあるシート {wanted} がありません。あるのは次のシートです: {names}",
                    wanted = quote(wanted),
                    names = names(self.sheets())
                ))
            })
    }

    /// The text, or every sheet that holds a grid, with the sheet's name. There is at least one.
    pub fn cards(&self, notes: &mut Vec<Note>) -> Result<Vec<(&Source, Option<&str>)>> {
        if let Document::Text(source) = self {
            return Ok(vec![(source, None)]);
        }
        let has_no_grid = |sheet: &&Sheet| {
            read_field(&sheet.source.text, &mut Vec::new())
                .is_err_and(|error| error.kind() == ErrorKind::NoGrid)
                && !has_a_cards_shape(&sheet.source.text)
        };
        let not_logs = self
            .sheets()
            .iter()
            .filter(|sheet| !has_log_header(&sheet.source.text));
        let (others, cards): (Vec<&Sheet>, Vec<&Sheet>) = not_logs.partition(has_no_grid);
        if cards.is_empty() {
            return Err(self.blame(error!(
                NoGrid,
                "no sheet holds a card", "カードの書かれたシートがありません"
            )));
        }
        for name in others
            .iter()
            .filter_map(|sheet| sheet.source.name.as_deref())
        {
            notes.push(
                note!(
                    PassedOver,
                    "passed over: this sheet holds no card",
                    "カードのないシートなので読み飛ばしました"
                )
                .within(name),
            );
        }
        Ok(cards
            .into_iter()
            .map(|sheet| (&sheet.source, Some(&sheet.name[..])))
            .collect())
    }

    /// The text, or the one sheet that holds a grid.
    pub fn only_card(&self, notes: &mut Vec<Note>) -> Result<&Source> {
        match self.cards(notes)?[..] {
            [(only, _)] => Ok(only),
            ref several => Err(self.one_of_several(several.iter().filter_map(|(_, name)| *name))),
        }
    }

    /// The sheet that is named, or else the text, or the one sheet with a log's header.
    pub fn log(&self, sheet: Option<&str>) -> Result<&Source> {
        if let Some(sheet) = sheet {
            return Ok(&self.sheet(sheet)?.source);
        }
        let sheets = match self {
            Document::Text(source) => return Ok(source),
            Document::Workbook { sheets, .. } => sheets,
        };
        let logs: Vec<&Sheet> = sheets
            .iter()
            .filter(|sheet| has_log_header(&sheet.source.text))
            .collect();
        match (&logs[..], &sheets[..]) {
            ([only], _) => Ok(&only.source),
            // The reader of logs can say what its header lacks.
            ([], [only]) => Ok(&only.source),
            ([], _) => Err(self.blame(error!(
                Syntax,
                "no sheet has a log's header, with the column balls; the sheets are: {names}",
                "記録の見出し（「入賞番号」の列）があるシートが見つかりません。あるのは次のシートです: {names}",
                names = names(sheets)
            ))),
            (several, _) => Err(self.one_of_several(several.iter().map(|sheet| &sheet.name[..]))),
        }
    }

    fn one_of_several<'a>(&self, sheets: impl Iterator<Item = &'a str>) -> Error {
        let names = join(sheets.take(MOST_NAMED).map(quote), ", ");
        self.blame(error!(
            Ambiguous,
            "several sheets could be meant ({names}); name one after a #, as in book.xlsx#Sheet1",
            "当てはまるシートが複数あります（{names}）。book.xlsx#シート名 のように、# に続けて1つ指定してください"
        ))
    }
}

const MOST_NAMED: usize = 12;

fn names(sheets: &[Sheet]) -> String {
    join(
        sheets
            .iter()
            .take(MOST_NAMED)
            .map(|sheet| quote(&sheet.name)),
        ", ",
    )
}

/// A card in colours that we do not know is a bad card, not a sheet of remarks.
fn has_a_cards_shape(csv: &str) -> bool {
    let (width, height) = crate::game::REAL_SIZE;
    csv.lines()
        .filter(|line| line.split(',').filter(|cell| !cell.is_empty()).count() == width)
        .count()
        == height
}
