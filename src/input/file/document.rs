//! A file's contents, whether text or a workbook, and the cards and the log in it.

use super::contents::Contents;
use super::foreign;
use crate::error::{Error, Note, Noted, Result, error, note};
use crate::input::card::field_in;
use crate::input::table::TypedTable;
use crate::input::table::source::{MAX_BYTES, Source, check_text_size};
use crate::input::typed::same_name;
use crate::input::workbook::{Holds, Sheet, is_workbook, read_sheets};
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

/// The text or the sheets that hold cards, each with its sheet's name.
pub type CardSources<'a> = Vec<(&'a Source, Option<&'a str>)>;

impl Document {
    /// `limit` is for text. A workbook has limits of its own.
    pub fn decode(bytes: &[u8], name: Option<&str>, limit: usize) -> Result<Document> {
        let document = match foreign::refusal(bytes) {
            Some(refusal) => Err(refusal),
            None if is_workbook(bytes) => Document::workbook(bytes, name),
            None => Document::text(bytes, name, limit),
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

    /// The visible sheets that have a log's header.
    pub fn logs(&self) -> impl Iterator<Item = &Sheet> {
        let visible = self.sheets().iter().filter(|sheet| !sheet.is_hidden);
        visible.filter(|sheet| sheet.is_log)
    }

    /// Names the visible sheets that hold data, and are neither a log nor a card.
    pub fn unused_sheets_note(&self) -> Option<Note> {
        let is_unused = |sheet: &&Sheet| {
            let table = &sheet.source.table;
            !sheet.is_hidden && !sheet.is_log && holds_data(table) && field_in(table).is_err()
        };
        let unused: Vec<&Sheet> = self.sheets().iter().filter(is_unused).collect();
        let note = note!(
            LogCaveat,
            "sheets with no log's header are not read ({names}); \
             if they hold games, copy the header row to them",
            "記録の見出しがないシート（{names}）は読み取っていません。ゲームの記録であれば、見出しの行をコピーしてください",
            names = names(unused.iter().copied())
        );
        (!unused.is_empty()).then(|| self.tie(note))
    }

    fn tie(&self, note: Note) -> Note {
        match self {
            Document::Workbook {
                name: Some(name), ..
            } => note.within(name),
            _ => note,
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
                "the sheet {wanted} is missing or empty; choose one of: {names}",
                "シート {wanted} がないか、空です。次のどれかを指定してください: {names}",
                wanted = quote(wanted),
                names = names(sheets)
            ))
        })
    }

    /// What the text or the named sheet is. A whole workbook is its cards, or else its log.
    pub fn contents(&self, sheet: Option<&str>) -> Result<(Contents, Option<&Source>)> {
        let source = match (sheet, &self.card_sources().0[..]) {
            (Some(sheet), _) => Some(&self.sheet(sheet)?.source),
            (None, []) => self.logs().next().map(|sheet| &sheet.source),
            (None, [(only, _)]) => Some(*only),
            (None, _) => None,
        };
        let contents = source.map_or(Contents::Card, |source| Contents::of(&source.table));
        Ok((contents, source))
    }

    /// The text of a card has a lower limit than that of a list or a log.
    pub fn check_card_size(&self, bytes: &[u8]) -> Result<()> {
        match self {
            Document::Text(_) => {
                check_text_size(bytes, MAX_BYTES).map_err(|error| self.blame(error))
            }
            Document::Workbook { .. } => Ok(()),
        }
    }

    /// The text, or every visible sheet that holds a card. There is at least one. A caveat among the
    /// notes is about the whole set.
    pub fn cards(&self) -> Result<Noted<CardSources<'_>>> {
        let (sources, notes) = self.card_sources();
        if sources.is_empty() {
            return Err(self.blame(self.no_card()));
        }
        Ok((sources, notes))
    }

    fn card_sources(&self) -> Noted<CardSources<'_>> {
        if let Document::Text(source) = self {
            return (vec![(source, None)], Vec::new());
        }
        let mut cards = Vec::new();
        let mut notes = Vec::new();
        for sheet in self.sheets().iter().filter(|sheet| !sheet.is_log) {
            let origin = sheet.source.name.as_deref().unwrap_or_default();
            if sheet.is_hidden {
                notes.push(hidden_note().within(origin));
                continue;
            }
            match sheet.holds() {
                Holds::NoCard => notes.push(no_card_note().within(origin)),
                holds => cards.push((sheet, holds)),
            }
        }
        if cards.iter().any(|&(_, holds)| holds == Holds::RealCard) {
            let scraps = cards.extract_if(.., |&mut (_, holds)| holds == Holds::Scrap);
            let scraps: Vec<&Sheet> = scraps.map(|(sheet, _)| sheet).collect();
            if !scraps.is_empty() {
                notes.push(self.scraps_note(&scraps));
            }
        }
        let named = cards
            .into_iter()
            .map(|(sheet, _)| (&sheet.source, Some(sheet.name.as_str())));
        (named.collect(), notes)
    }

    fn no_card(&self) -> Error {
        let (hidden, visible): (Vec<&Sheet>, Vec<&Sheet>) =
            self.sheets().iter().partition(|sheet| sheet.is_hidden);
        if let Some(refusal) = visible
            .iter()
            .find_map(|sheet| sheet.source.refusal.clone())
        {
            return refusal;
        }
        let holds_card = |sheet: &&Sheet| !sheet.is_log && sheet.holds() != Holds::NoCard;
        match hidden.into_iter().find(holds_card) {
            Some(sheet) => only_hidden(sheet),
            None => error!(
                NoGrid,
                "no sheet holds a card; type one into a sheet, with one cell such as R13 in each \
                 box",
                "カードの書かれたシートがありません。1つのセルに1マスずつ、R13 のように入力してください"
            ),
        }
    }

    fn scraps_note(&self, scraps: &[&Sheet]) -> Note {
        let note = note!(
            CardCaveat,
            "sheets far smaller than a 6x9 card are left out ({names}); \
             to use one, name it after a #",
            "6列9行のカードよりずっと小さいシート（{names}）は除きました。使う場合は # に続けてシート名を指定してください",
            names = names(scraps.iter().copied())
        );
        self.tie(note)
    }

    /// The sheet that is named, or else the text, or the one sheet that holds a grid.
    pub fn only_card(&self, sheet: Option<&str>) -> Result<Noted<&Source>> {
        if let Some(sheet) = sheet {
            return Ok((&self.sheet(sheet)?.source, Vec::new()));
        }
        let (sources, notes) = self.cards()?;
        match sources[..] {
            [(only, _)] => Ok((only, notes)),
            ref several => Err(self.one_of_several(several.iter().filter_map(|(_, name)| *name))),
        }
    }

    /// The sheet that is named, or else the text, or the one visible sheet with a log's header.
    pub fn log(&self, sheet: Option<&str>) -> Result<&Source> {
        if let Some(sheet) = sheet {
            return Ok(&self.sheet(sheet)?.source);
        }
        let sheets = match self {
            Document::Text(source) => return Ok(source),
            Document::Workbook { sheets, .. } => sheets,
        };
        let (hidden, visible): (Vec<&Sheet>, Vec<&Sheet>) =
            sheets.iter().partition(|sheet| sheet.is_hidden);
        let logs: Vec<&Sheet> = visible
            .iter()
            .copied()
            .filter(|sheet| sheet.is_log)
            .collect();
        if logs.is_empty()
            && let Some(log) = hidden.into_iter().find(|sheet| sheet.is_log)
        {
            return Err(self.blame(only_hidden(log)));
        }
        match (&logs[..], &visible[..]) {
            ([only], _) => Ok(&only.source),
            // The reader of logs can say what its header lacks.
            ([], [only]) => Ok(&only.source),
            ([], _) => Err(self.blame(error!(
                Syntax,
                "no sheet holds a log ({names}); a log needs a header row with the column balls",
                "どのシート（{names}）にも記録がありません。\
                 見出しの行に「入賞番号」の列を作ってください",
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

fn names<'a>(sheets: impl IntoIterator<Item = &'a Sheet>) -> String {
    let named = sheets.into_iter().take(MOST_NAMED);
    join(named.map(|sheet| quote(&sheet.name)), ", ")
}

fn hidden_note() -> Note {
    note!(
        PassedOver,
        "passed over: this sheet is hidden",
        "非表示のシートなので読み飛ばしました"
    )
}

fn no_card_note() -> Note {
    note!(
        PassedOver,
        "passed over: this sheet holds no card",
        "カードのないシートなので読み飛ばしました"
    )
}

fn only_hidden(sheet: &Sheet) -> Error {
    error!(
        NoGrid,
        "the sheet {name} could be meant, but it is hidden; unhide it, or name it after a #",
        "当てはまるシート {name} は非表示です。再表示するか、# に続けてシート名を指定してください",
        name = quote(&sheet.name)
    )
}

/// Instructions and remarks are all words.
fn holds_data(sheet: &TypedTable) -> bool {
    let is_figure =
        |text: &str| text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
    let rows: Vec<usize> = sheet.lines().map(|(at, _)| at.line).collect();
    let has_columns = rows.chunk_by(usize::eq).any(|row| row.len() > 2);
    has_columns || sheet.lines().any(|(_, text)| is_figure(text))
}
