//! A file's contents, whether text or a workbook, and the cards and the log in it.

use super::card::read_field;
use super::log::has_log_header;
use super::source::Source;
use super::typed::same_name;
use super::workbook::{Sheet, is_workbook, read_sheets};
use crate::error::{Error, ErrorKind, Note, Result, error, note};
use crate::game::REAL_SIZE;
use crate::lang::{join, quote};

/// An error lists no more sheets than this.
const MOST_NAMED: usize = 12;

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
        let document = if is_workbook(bytes) {
            Document::workbook(bytes, name)
        } else {
            Document::text(bytes, name, limit)
        };
        document.map_err(|error| within(name, error))
    }

    fn text(bytes: &[u8], name: Option<&str>, limit: usize) -> Result<Document> {
        let mut source = Source::decode(bytes, limit)?;
        source.name = name.map(str::to_owned);
        Ok(Document::Text(source))
    }

    fn workbook(bytes: &[u8], name: Option<&str>) -> Result<Document> {
        let mut sheets = read_sheets(bytes)?;
        for sheet in &mut sheets {
            sheet.source.name = Some(match name {
                Some(book) => format!("{book}#{}", sheet.name),
                None => sheet.name.clone(),
            });
        }
        Ok(Document::Workbook {
            name: name.map(str::to_owned),
            sheets,
        })
    }

    pub fn sheets(&self) -> &[Sheet] {
        match self {
            Document::Text(_) => &[],
            Document::Workbook { sheets, .. } => sheets,
        }
    }

    fn blame(&self, error: Error) -> Error {
        let name = match self {
            Document::Text(source) => &source.name,
            Document::Workbook { name, .. } => name,
        };
        within(name.as_deref(), error)
    }

    /// The sheet of exactly this name, or else the first whose name differs only in form.
    pub fn sheet(&self, wanted: &str) -> Result<&Sheet> {
        let sheets = self.sheets();
        let exact = sheets.iter().find(|sheet| sheet.name == wanted);
        let alike = || sheets.iter().find(|sheet| same_name(&sheet.name, wanted));
        exact.or_else(alike).ok_or_else(|| {
            self.blame(error!(
                Mismatch,
                "there is no sheet {wanted} with anything in it; there are: {names}",
                "入力のあるシート {wanted} がありません。あるのは次のシートです: {names}",
                wanted = quote(wanted),
                names = names(sheets)
            ))
        })
    }

    /// The text, or every sheet that holds a grid, with the sheet's name. There is at least one.
    pub fn cards(&self, notes: &mut Vec<Note>) -> Result<Vec<(&Source, Option<&str>)>> {
        if let Document::Text(source) = self {
            return Ok(vec![(source, None)]);
        }
        let not_logs = self.sheets().iter().filter(|sheet| !is_log(sheet));
        let (cards, others): (Vec<&Sheet>, Vec<&Sheet>) =
            not_logs.partition(|sheet| is_meant_as_a_card(sheet));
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
            let note = note!(
                PassedOver,
                "passed over: this sheet holds no card",
                "カードのないシートなので読み飛ばしました"
            );
            notes.push(note.within(name));
        }
        let named = cards
            .into_iter()
            .map(|sheet| (&sheet.source, Some(sheet.name.as_str())));
        Ok(named.collect())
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
        let logs: Vec<&Sheet> = sheets.iter().filter(|sheet| is_log(sheet)).collect();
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

fn within(file: Option<&str>, error: Error) -> Error {
    match file {
        Some(name) => error.within(name),
        None => error,
    }
}

fn names(sheets: &[Sheet]) -> String {
    let named = sheets.iter().take(MOST_NAMED);
    join(named.map(|sheet| quote(&sheet.name)), ", ")
}

fn is_log(sheet: &Sheet) -> bool {
    has_log_header(&sheet.source.text)
}

/// Whether a sheet holds a card, good or bad, and not just remarks.
fn is_meant_as_a_card(sheet: &Sheet) -> bool {
    let csv = &sheet.source.text;
    match read_field(csv, &mut Vec::new()) {
        // A card in colours that we do not know has no grid, but it still has a card's shape.
        Err(error) if error.kind() == ErrorKind::NoGrid => has_a_cards_shape(csv),
        _ => true,
    }
}

fn has_a_cards_shape(csv: &str) -> bool {
    let (width, height) = REAL_SIZE;
    let typed_cells = |line: &str| line.split(',').filter(|cell| !cell.is_empty()).count();
    let full_rows = csv.lines().filter(|line| typed_cells(line) == width);
    full_rows.count() == height
}
