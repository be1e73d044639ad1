//! Reads the medals of a game's row.

use std::ops::RangeInclusive;

use super::{LogRow, count};
use crate::error::{Error, Result, error};
use crate::input::log::faults::Faults;
use crate::input::log::header::names::is_memo;
use crate::input::log::header::roles::Role;
use crate::input::table::TypedCell;
use crate::input::table::sheet_error::is_sheet_error;
use crate::input::typed::unit::{not_medals, other_unit};
use crate::input::typed::{fold, in_range, is_dash, key, plain, scaled};
use crate::lang::quote;
use crate::study::log::record::Record;
use crate::study::{MAX_BET, MAX_MEDALS};

const NOTHING_WON: [&str; 10] = [
    "なし",
    "無し",
    "ハズレ",
    "はずれ",
    "外れ",
    "ﾊｽﾞﾚ",
    "×",
    "✕",
    "x",
    "none",
];

pub fn bet(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let typed = row.cell(Role::Bet).filter(|cell| !is_dashes(&cell.text));
    let read = |cell: &TypedCell| in_medals(cell, |typed| medals(row, typed, 0..=MAX_BET));
    game.bet = typed.map(read).transpose()?;
    Ok(())
}

pub fn win(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let Some(cell) = row.cell(Role::Win) else {
        return Ok(());
    };
    game.win = match (row.has(Role::Bet), is_nothing(&cell.text)) {
        (true, true) => Some(0),
        (true, false) => Some(in_medals(cell, |typed| medals(row, typed, 0..=MAX_MEDALS))?),
        (false, true) => None,
        (false, false) => return Err(cell.blame(no_bet(&cell.text))),
    };
    Ok(())
}

/// The win from the net, where there is no column for the win.
pub fn net(row: &LogRow<'_>, game: &mut Record) -> Result<()> {
    let cell = row
        .cell(Role::Net)
        .filter(|_| row.columns.result() == Role::Net);
    let Some((cell, bet)) = cell.zip(game.bet) else {
        return Ok(());
    };
    let Some(net) = signed_medals(row, cell)? else {
        return Ok(());
    };
    let win = bet.checked_add_signed(net).ok_or_else(|| {
        cell.blame(error!(
            Mismatch,
            "{typed} is a greater loss than the bet of {bet}, so this column seems to be a \
             running total; give each game's own win or net a column",
            "{typed} は BET {bet} より大きい負けなので、この列は累計のようです。1ゲームごとの回収か差枚の列を作ってください",
            typed = quote(&cell.text)
        ))
    })?;
    game.win = Some(cell.read(|_| in_range(win, 0..=MAX_MEDALS))?);
    Ok(())
}

/// The net beside a win, unless it is in another unit or its formula has no value.
pub fn net_beside_win(row: &LogRow<'_>) -> Result<Option<i64>> {
    let is_in_medals = |cell: &&TypedCell| unit_of(cell).is_none() && !is_sheet_error(&cell.text);
    match row.cell(Role::Net).filter(is_in_medals) {
        Some(cell) if row.columns.result() == Role::Win => signed_medals(row, cell),
        _ => Ok(None),
    }
}

/// The bet and the win that a total states. They may pass the limits on one game.
pub fn of_total(row: &LogRow<'_>) -> Option<(u64, Option<u64>)> {
    let read = |role| u64::try_from(signed_medals(row, row.cell(role)?).ok()??).ok();
    let bet = read(Role::Bet)?;
    let from_net = || bet.checked_add_signed(signed_medals(row, row.cell(Role::Net)?).ok()??);
    match row.columns.result() {
        Role::Win => Some((bet, read(Role::Win))),
        _ => Some((bet, from_net())),
    }
}

/// None for a dash.
fn signed_medals(row: &LogRow<'_>, cell: &TypedCell) -> Result<Option<i64>> {
    if is_dashes(&cell.text) {
        return Ok(None);
    }
    let folded = fold(&cell.text);
    let (sign, number) = match folded.strip_prefix(|c| is_dash(c) || "▲△(".contains(c)) {
        Some(loss) => (-1, loss.trim_end_matches(')')),
        None => (1, folded.trim_start_matches(['+', '±'])),
    };
    let size = in_medals(cell, |_| medals(row, number, 0..=MAX_MEDALS))?;
    Ok(Some(sign * size as i64))
}

fn unit_of(cell: &TypedCell) -> Option<&'static str> {
    // 3万 is a count of medals.
    let is_count = || scaled(cell.text.trim_end_matches('枚'), 0).is_some();
    cell.looks
        .unit
        .or_else(|| other_unit(&cell.text).filter(|_| !is_count()))
}

/// Reads a cell, and refuses another unit by its name.
fn in_medals(cell: &TypedCell, reader: impl FnOnce(&str) -> Result<u64>) -> Result<u64> {
    cell.read(|typed| match reader(typed) {
        Ok(medals) if cell.looks.unit.is_none() => Ok(medals),
        outcome => unit_of(cell).map_or(outcome, |unit| Err(not_medals(typed, unit))),
    })
}

fn is_dashes(typed: &str) -> bool {
    typed.chars().map(plain).all(is_dash)
}

fn no_bet(typed: &str) -> Error {
    error!(
        Mismatch,
        "the win {typed} has no bet; fill in the column bet",
        "WIN {typed} の BET がありません。BET も入力してください",
        typed = quote(typed)
    )
}

/// Whether a cell says that there were no medals.
pub fn is_nothing(typed: &str) -> bool {
    typed == "0" || is_dashes(typed) || NOTHING_WON.contains(&key(typed).as_str())
}

fn medals(row: &LogRow<'_>, typed: &str, range: RangeInclusive<u64>) -> Result<u64> {
    let number = fold(typed.trim_end_matches('枚'));
    let mut groups = number.trim().split('.');
    let is_dotted = groups.next().is_some_and(begins_thousands) && groups.all(ends_thousands);
    if !is_dotted || !number.contains('.') {
        return count(&number, range);
    }
    // Semicolons part the cells where the decimal mark is a comma, and dots then part thousands.
    if row.separator == Some(';') {
        return count(&number.replace('.', ""), range);
    }
    Err(error!(
        Ambiguous,
        "{typed} could be thousands or a decimal; write medals with digits alone, as in 1000",
        "{typed} は桁区切りか小数か分かりません。枚数は 1000 のように数字だけで書いてください",
        typed = quote(typed)
    ))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn begins_thousands(text: &str) -> bool {
    (1..=3).contains(&text.len()) && is_digits(text) && !text.starts_with('0')
}

fn ends_thousands(text: &str) -> bool {
    text.len() == 3 && is_digits(text)
}

/// Medals such as 2,910, which a comma outside quotes may have parted into two cells.
#[derive(Default)]
pub struct PartedMedals {
    doubts: Vec<Parted>,
    fewest_cells: Option<usize>,
}

struct Parted {
    fault: Error,
    /// Otherwise it is a fault only if some other row has fewer cells, as none has in a file that a
    /// spreadsheet saved.
    is_sure: bool,
    cells: usize,
}

impl PartedMedals {
    pub fn look_at(&mut self, row: &LogRow<'_>) {
        let cells = row.cells.len();
        self.fewest_cells = Some(self.fewest_cells.map_or(cells, |fewest| fewest.min(cells)));
        // One doubt of each length is enough to have the log refused.
        let is_new = |new: &Parted| {
            let mut known = self.doubts.iter();
            !known.any(|known| (known.cells, known.is_sure) == (new.cells, new.is_sure))
        };
        self.doubts.extend(parted(row).filter(is_new));
    }

    /// Ends the rows below one header.
    pub fn add_faults(&mut self, faults: &mut Faults) {
        let fewest = self.fewest_cells.take().unwrap_or_default();
        for doubt in self
            .doubts
            .drain(..)
            .filter(|doubt| doubt.is_sure || doubt.cells > fewest)
        {
            faults.add(doubt.fault);
        }
    }
}

fn parted(row: &LogRow<'_>) -> Option<Parted> {
    if row.separator != Some(',') {
        return None;
    }
    let is_too_long = row.cells.len() > row.columns.header.len();
    let parted_at = |role: Role| {
        let cell = row.cell(role)?;
        let next_place = row.place_of(cell) + 1;
        let next = row.typed_at(next_place)?;
        let first = fold(&cell.text);
        let first = first.trim_start_matches(['+', '-', '▲', '△']);
        let rest = fold(next.text.trim_end_matches('枚'));
        if !begins_thousands(first) || !ends_thousands(&rest) {
            return None;
        }
        let heading = row.columns.header.get(next_place);
        let is_sure = rest.starts_with('0') || heading.is_some_and(|cell| is_memo(&cell.text));
        let may_be = is_too_long || !row.columns.is_used(next_place) || has_figure_for_memo(row);
        (is_sure || may_be).then(|| Parted {
            fault: parted_by_a_comma(cell, next),
            is_sure,
            cells: row.cells.len(),
        })
    };
    [Role::Win, Role::Net, Role::Bet]
        .into_iter()
        .find_map(parted_at)
}

/// A parted bet pushes the win into the memo.
fn has_figure_for_memo(row: &LogRow<'_>) -> bool {
    let mut headed = row.columns.header.iter().zip(row.cells);
    headed.any(|(heading, cell)| {
        !cell.text.is_empty() && is_digits(&cell.text) && is_memo(&heading.text)
    })
}

fn parted_by_a_comma(cell: &TypedCell, next: &TypedCell) -> Error {
    cell.blame(error!(
        Ambiguous,
        "{typed} could be one number or two cells; write it with no comma, or in quotes",
        "{typed} は1つの数か2つのセルか分かりません。カンマなしで書くか、引用符で囲んでください",
        typed = quote(&format!("{},{}", cell.text, next.text))
    ))
}
