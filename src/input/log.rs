//! Recorded games, from CSV.

use std::path::{Path, PathBuf};

use super::fields::{Field, Rows};
use super::typed::{fold, key, nearest, whole};
use super::{Source, Subject, read_chests, read_draw};
use crate::error::{At, Note, Result, error, note};
use crate::game::{Chests, Rules};
use crate::lang::{join, quote};
use crate::study::{MAX_BET, MAX_MEDALS, Record};

const SEPARATORS: [char; 6] = [',', '\t', ';', '、', '，', '；'];
const CARD: usize = 0;
const BALLS: usize = 1;
const CHESTS: usize = 2;
const BET: usize = 3;
const WIN: usize = 4;
const HEADERS: [&[&str]; 5] =
    [&["card", "カード", "ｶｰﾄﾞ"], &["balls", "入賞番号"], &["chests", "宝箱"], &["bet", "ベット"], &["win"]];

pub struct Log {
    pub cards: Vec<Subject>,
    pub records: Vec<Record>,
}

pub fn read_log(path: &Path, rules: &Rules, notes: &mut Vec<Note>) -> Result<Log> {
    Source::open(path)?.read(notes, |text, notes| {
        let (header_line, separator) = find_header(text)?;
        let mut rows = Rows::new(text, header_line, separator);
        let header = rows.next_row()?.unwrap_or_default();
        let (folder, columns) = (path.parent().unwrap_or(path), columns(&header, notes)?);
        let mut reader = Reader { folder, rules, header, columns, paths: Vec::new(), notes };
        let mut log = Log { cards: Vec::new(), records: Vec::new() };
        while let Some(row) = rows.next_row()? {
            reader.read(row, &mut log)?;
        }
        if log.records.is_empty() {
            return Err(error!("no games below the header", "見出しの下にゲームの記録がありません"));
        }
        Ok(log)
    })
}

fn column_of(name: &str) -> Option<usize> {
    let name = key(name);
    HEADERS.iter().position(|names| names.contains(&name.trim_matches(['"', '_'])))
}

/// The first line that names the cards and the balls, and its separator. Lines above it are titles.
pub fn find_header(text: &str) -> Result<(usize, char)> {
    let find = |is_enough: fn([bool; 2]) -> bool| {
        let fits = |line: &str, separator| {
            is_enough([CARD, BALLS].map(|wanted| line.split(separator).any(|name| column_of(name) == Some(wanted))))
        };
        text.lines()
            .zip(1..)
            .find_map(|(line, number)| Some((number, SEPARATORS.into_iter().find(|&separator| fits(line, separator))?)))
    };
    find(|[card, balls]| card && balls).ok_or_else(|| {
        let error = error!(
            "no header found; expected the columns card and balls, and any of chests, bet and win",
            "見出しの行が見つかりません。「カード」「入賞番号」の列と、必要に応じて「宝箱」「BET」「WIN」の列が必要です"
        );
        find(|[card, balls]| card || balls).into_iter().fold(error, |error, (line, _)| error.at(At { line, column: 1 }))
    })
}

/// Where each of [`HEADERS`] stands in a row.
fn columns(header: &[Field], notes: &mut Vec<Note>) -> Result<[Option<usize>; 5]> {
    let mut columns = [None; 5];
    let known: Vec<usize> = header.iter().filter_map(|name| column_of(&name.text)).collect();
    // One letter makes another word of a name as short as `bet`, so a slip must at least begin like it.
    let is_likely = |typed: &str, near: &str| {
        column_of(near).is_some_and(|column| !known.contains(&column))
            && key(typed).chars().next() == near.chars().next()
    };
    for (place, Field { at, text, .. }) in header.iter().enumerate().filter(|(_, name)| !name.text.is_empty()) {
        let name = quote(text);
        match column_of(text) {
            Some(column) if columns[column].replace(place).is_none() => {}
            Some(_) => return Err(error!("the column {name} is given twice", "{name} の列が2つあります").at(*at)),
            None => match nearest(text, HEADERS.concat()).filter(|near| is_likely(text, near)) {
                Some(near) => {
                    return Err(error!(
                        "unknown column {name}; did you mean {near}?",
                        "{name} という列は使えません。{near} のことですか？"
                    )
                    .at(*at));
                }
                None => notes.push(note!("the column {name} is not used", "{name} の列は使いません").at(*at)),
            },
        }
    }
    Ok(columns)
}

struct Reader<'a> {
    folder: &'a Path,
    rules: &'a Rules,
    header: Vec<Field>,
    columns: [Option<usize>; 5],
    /// Of the cards read so far.
    paths: Vec<PathBuf>,
    notes: &'a mut Vec<Note>,
}

impl Reader<'_> {
    fn read(&mut self, row: Vec<Field>, log: &mut Log) -> Result<()> {
        // Logs pasted together repeat the header, perhaps in another order.
        if [CARD, BALLS].iter().all(|&wanted| row.iter().any(|name| column_of(&name.text) == Some(wanted))) {
            (self.columns, self.header) = (columns(&row, self.notes)?, row);
            return Ok(());
        }
        let columns = self.columns;
        let field = |column: usize| row.get(columns[column]?).filter(|field| !field.text.is_empty());
        let Some(first) = row.iter().find(|field| !field.text.is_empty()) else { return Ok(()) };
        for long in row.iter().filter(|field| field.runs_on) {
            self.notes.push(
                note!(
                    "this quoted cell runs on into the next line",
                    "引用符で囲まれたこのセルは、次の行まで続いています"
                )
                .at(long.at),
            );
        }
        if fold(&row[0].text).starts_with('#') && field(CARD).is_none_or(|card| self.path(card).is_none()) {
            let note = note!("this row begins with #, so it is passed over", "この行は # で始まるので読み飛ばしました")
                .at(first.at);
            self.notes.extend(field(BALLS).map(|_| note));
            return Ok(());
        }
        let is_unnamed = |place: usize| self.header.get(place).is_none_or(|name| name.text.is_empty());
        let unnamed =
            row.iter().enumerate().skip_while(|&(place, _)| is_unnamed(place)).filter(|&(place, _)| is_unnamed(place));
        if let Some(extra) = unnamed.map(|(_, field)| field).find(|field| !field.text.is_empty()) {
            let typed = quote(&extra.text);
            return Err(error!(
                "{typed} is in a column with no header; a value with commas needs quotes: \"13,14,1/5,9/2/7/20\"",
                "{typed} が見出しの列からはみ出しています。カンマを含む値は \"13,14,1/5,9/2/7/20\" のように引用符で囲んでください"
            )
            .at(extra.at));
        }
        let (Some(card), Some(balls)) = (field(CARD), field(BALLS)) else {
            return Err(error!("every game needs its card and its balls", "どのゲームにもカードと入賞番号が必要です")
                .at(first.at));
        };
        let card = self.card(card, log)?;
        let game = &log.cards[card].game;
        let draw = balls.read(|typed| read_draw(typed, game))?;
        if draw.sizes() != self.rules.lottas {
            let lottas = join(&self.rules.lottas, ", ");
            return Err(error!(
                "{draw} is not a whole draw, in lottas of {lottas}",
                "{draw} は1ゲーム分の入賞番号（ロッタは {lottas} 個）になっていません"
            )
            .at(balls.at));
        }
        let chests = field(CHESTS).map(|field| field.read(|typed| won_chests(typed, game.width()))).transpose()?;
        let medals = |column, range| {
            field(column).map(|field| field.read(|typed| whole(typed.trim_end_matches('枚'), range))).transpose()
        };
        let (bet, win) = (medals(BET, 1..=MAX_BET)?, medals(WIN, 0..=MAX_MEDALS)?);
        if let (None, Some(win)) = (bet, field(WIN)) {
            return Err(error!("the win {win} needs its bet", "WIN {win} には BET も必要です", win = quote(&win.text))
                .at(win.at));
        }
        log.records.push(Record { line: first.at.line, card, draw, chests, stake: bet.zip(win) });
        Ok(())
    }

    /// A path is tried as typed, then with plain characters and Windows' backslashes turned.
    fn path(&self, field: &Field) -> Option<PathBuf> {
        let paths =
            [field.text.clone(), fold(&field.text).replace(['\\', '¥', '￥'], "/")].map(|path| self.folder.join(path));
        paths.into_iter().find(|path| self.paths.contains(path) || path.is_file())
    }

    fn card(&mut self, field: &Field, log: &mut Log) -> Result<usize> {
        let Some(path) = self.path(field) else {
            let typed = quote(&field.text);
            return Err(error!(
                "no card file {typed}; paths are relative to the log",
                "カードのファイル {typed} が見つかりません。パスはログのある場所から見て書きます"
            )
            .at(field.at));
        };
        if let Some(known) = self.paths.iter().position(|known| *known == path) {
            return Ok(known);
        }
        log.cards.push(Subject::open(Some(&path), self.rules, self.notes)?);
        self.paths.push(path);
        Ok(self.paths.len() - 1)
    }
}

fn won_chests(typed: &str, width: usize) -> Result<Chests> {
    read_chests(typed, width)?.into_iter().try_fold(Chests::default(), |won, chest| {
        if won.has(chest - 1) {
            return Err(error!("chest {chest} is listed twice", "宝箱 {chest} が2回あります"));
        }
        Ok(Chests(won.0 | Chests::only(chest - 1).0))
    })
}
