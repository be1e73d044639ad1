//! One game of the page's log, and its form.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Asker;
use super::card::read_card_line;
use crate::error::{Result, error};
use crate::game::{MAX_SIDE, REAL_SIZE, Rules};
use crate::input::{
    LogFile, NoFiles, Purpose, Role, Source, is_card_line, read_chest_odds, read_raised,
};
use crate::lang::join;
use crate::report::csv;
use crate::study::LabelledCard;
use crate::study::log::record::{Log, Record, spell_chest};

/// The row of the first game, below the header.
pub const FIRST_ROW: usize = 2;

/// What a player saw of a game. Null is "not recorded".
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entry {
    /// Empty if it was not given.
    pub date: String,
    /// The one that it was imported with. The page gives every game one for an export.
    pub game_id: Option<String>,
    /// A card line.
    pub card: Option<String>,
    pub crystals: Option<u64>,
    pub colours: Option<u64>,
    /// Each lotta's.
    pub balls: Option<Vec<Vec<u8>>>,
    /// Those that were won, from 1.
    pub chests: Option<Vec<usize>>,
    /// The chest that each odds-up raised, or 0 if it was not seen.
    pub raised: Option<Vec<usize>>,
    /// What every chest showed at the end.
    pub chest_odds: Option<Vec<f64>>,
    pub bet: Option<u64>,
    pub win: Option<u64>,
}

/// A game as its form holds it: text where the player types, and lists where they tap.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EntryForm {
    date: String,
    game_id: Option<String>,
    card: String,
    crystals: String,
    colours: String,
    balls: String,
    /// The sizes of the lottas that it was played in, which the settings may no longer have.
    lottas: Option<Vec<usize>>,
    chests: Option<Vec<usize>>,
    raised: Option<Vec<usize>>,
    chest_odds: String,
    bet: String,
    win: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    cells: EntryForm,
    /// How many chests its card has.
    width: usize,
}

impl Entry {
    /// `cards` are those of the game's log.
    pub fn of(game: &Record, cards: &[LabelledCard]) -> Result<Entry> {
        let card_line = |place: usize| {
            cards[place].game.card.line().ok_or_else(|| {
                error!(
                    OverLimit,
                    "this log keeps only cards of three or more rows and up to five colours",
                    "この記録に残せるのは、3段以上で5色までのカードです"
                )
            })
        };
        let shown = game.chest_odds.as_ref();
        Ok(Entry {
            date: game.date().to_owned(),
            game_id: game.id.clone(),
            card: game.card.map(card_line).transpose()?,
            crystals: game.crystals,
            colours: game.colours,
            balls: game.draw.as_ref().map(|draw| draw.lottas().to_vec()),
            chests: game.chests.map(|chests| chests.numbers()),
            raised: game.raised.clone(),
            chest_odds: shown.map(|shown| shown.iter().map(|odds| odds.to_f64()).collect()),
            bet: game.bet,
            win: game.win,
        })
    }

    /// Its bet and its win, if it has both.
    pub fn money(&self) -> Option<(u64, u64)> {
        self.bet.zip(self.win)
    }

    /// Whether its balls, as far as they go, are in the lottas of these rules.
    pub fn fits(&self, rules: &Rules) -> bool {
        let own = self.lottas().unwrap_or_default();
        own.split_last().is_none_or(|(last, whole)| {
            let size = rules.lottas.get(whole.len());
            rules.lottas.starts_with(whole) && size.is_some_and(|size| last <= size)
        })
    }

    fn lottas(&self) -> Option<Vec<usize>> {
        Some(self.balls.as_ref()?.iter().map(Vec::len).collect())
    }

    pub fn typed(&self) -> EntryForm {
        let number = |number: Option<u64>| join(number, "");
        let lottas = self.balls.iter().flatten().map(|balls| join(balls, ","));
        EntryForm {
            date: self.date.clone(),
            game_id: self.game_id.clone(),
            card: self.card.clone().unwrap_or_default(),
            crystals: number(self.crystals),
            colours: number(self.colours),
            balls: join(lottas, "/"),
            lottas: self.lottas(),
            chests: self.chests.clone(),
            raised: self.raised.clone(),
            chest_odds: join(self.chest_odds.iter().flatten(), " "),
            bet: number(self.bet),
            win: number(self.win),
        }
    }
}

impl EntryForm {
    /// The reader of logs would speak of files and columns.
    fn check_filled(&self) -> Result<()> {
        let is_typed = |cell: &String| !cell.trim().is_empty();
        if is_typed(&self.card) && !is_card_line(&self.card) {
            return Err(error!(
                Syntax,
                "the card cannot be read; write its rows with / between them, as Share gives them",
                "カードが読めません。「共有」で出る形のように、段を / で区切ってください"
            ));
        }
        if is_typed(&self.win) && !is_typed(&self.bet) {
            return Err(error!(
                Mismatch,
                "a win needs its bet", "BET も入力してください"
            ));
        }
        let is_counted = is_typed(&self.crystals) && is_typed(&self.colours);
        if !is_counted
            && ![&self.card, &self.balls, &self.bet]
                .into_iter()
                .any(is_typed)
        {
            return Err(error!(
                Syntax,
                "a game needs its bet, its card, its balls, or its counts of crystals and colours",
                "BET か、カードか、入賞番号か、クリスタル数と色数のどれかを入力してください"
            ));
        }
        Ok(())
    }

    /// As a log's row holds it.
    pub fn cell(&self, role: Role) -> String {
        match role {
            // The date is free text, which a spreadsheet must not take for a formula.
            Role::Date => csv::text(&self.date),
            Role::Card => self.card.clone(),
            Role::Crystals => self.crystals.clone(),
            Role::Colours => self.colours.clone(),
            Role::Balls => self.balls.clone(),
            Role::Chests => chests_cell(self.chests.as_deref()),
            Role::Raised => chests_cell(self.raised.as_deref()),
            Role::ChestOdds => self.chest_odds.clone(),
            Role::Bet => self.bet.clone(),
            Role::Win => self.win.clone(),
            Role::Id => self.game_id.clone().unwrap_or_default(),
            Role::Net | Role::Time => String::new(),
        }
    }
}

fn chests_cell(chests: Option<&[usize]>) -> String {
    match chests {
        None => String::new(),
        Some([]) => "-".to_owned(),
        Some(chests) => join(chests.iter().map(|&chest| spell_chest(chest)), " "),
    }
}

/// Whether the balls on a card line are cells' positions, and not the wheel's numbers.
pub fn takes_positions(_: &Asker<'_>, line: String) -> Result<bool> {
    Ok(read_card_line(&line).is_ok_and(|card| !card.is_numbered()))
}

/// Even a game whose card cannot be read has a form, in which to mend it.
pub fn form(_: &Asker<'_>, entry: Entry) -> Result<Form> {
    let card = entry
        .card
        .as_deref()
        .and_then(|line| read_card_line(line).ok());
    Ok(Form {
        cells: entry.typed(),
        width: card.map_or(REAL_SIZE.0, |card| card.colours().width()),
    })
}

/// Reads games as the command would read their rows, so that the two cannot disagree.
pub fn read_forms(games: &[EntryForm], purpose: Purpose, rules: &Rules) -> Result<Log> {
    let mut table = BTreeMap::new();
    for (column, role) in Role::all().enumerate() {
        table.insert((0, column), role.description().english.to_owned());
        for (game, row) in games.iter().zip(1..) {
            table.insert((row, column), game.cell(role));
        }
    }
    LogFile::of_entries(&Source::of_cells(table)).read(purpose, &mut NoFiles, rules)
}

/// Reads a form as the command would read its row.
pub fn tidy(asker: &Asker<'_>, cells: EntryForm) -> Result<Entry> {
    cells.check_filled()?;
    let read = |rules: &Rules| read_forms(std::slice::from_ref(&cells), Purpose::Keeping, rules);
    let as_played = cells.lottas.clone().map(|lottas| Rules {
        lottas,
        ..asker.rules.clone()
    });
    let outcome = read(&asker.rules).or_else(|error| read(&as_played.ok_or(error)?));
    // The player sees a form, so an error names no line or cell.
    let log = outcome.map_err(|error| error.placed(|place| *place = Default::default()))?;

    // The reader of logs only passes over these when they are bad, but a form must refuse them.
    let width = log.cards.first().map_or(MAX_SIDE, |card| card.game.width());
    read_raised(&cells.cell(Role::Raised), width)?;
    read_chest_odds(&cells.chest_odds)?;
    let entry = log.games.first().map(|game| Entry::of(game, &log.cards));
    let entry = entry.transpose()?.unwrap_or_default();
    let read = entry.typed();
    let is_typed = |role: Role| !matches!(cells.cell(role).trim(), "" | "?");
    let is_lost = |&role: &Role| is_typed(role) && read.cell(role).is_empty();
    if let Some(role) = Role::all().find(is_lost) {
        let english = role.description().english;
        let japanese = role.description().japanese;
        return Err(error!(
            Syntax,
            "{english} cannot be read", "{japanese}が読めません"
        ));
    }
    Ok(Entry {
        date: cells.date.trim().to_owned(),
        ..entry
    })
}
