//! A log, and the record of one game in it.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use crate::error::{Note, NoteKind};
use crate::game::{Chests, Draw, Multiple};
use crate::lang::{Lang, quote, tr};
use crate::study::card::labelled::LabelledCard;

/// Among raised chests, it stands for one that was not seen.
pub const UNSEEN: usize = 0;

/// As a log has it.
pub fn spell_chest(chest: usize) -> String {
    match chest {
        UNSEEN => "?".to_owned(),
        _ => chest.to_string(),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Log<Game = Record> {
    pub cards: Vec<LabelledCard>,
    pub games: Vec<Game>,
    /// On the log and on its cards.
    pub notes: Vec<Note>,
    pub naming: Naming,
    /// Every other row in which something is typed.
    pub left_out: Vec<(Exclusion, Record)>,
}

/// Why a row is not among a log's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exclusion {
    Title,
    Header,
    Day,
    Total,
    /// Words alone, or a row made ready for a game that was never played.
    Spare,
    Struck,
    Comment,
    /// Labelled as a total, though it lists some balls.
    Labelled,
    /// A total with no label.
    Sums,
    Example,
    NoBet,
    NoCard,
    NoBalls,
    NoCardOrBalls,
    CutShort,
    Positions,
    SameId,
    SameDraw,
    SameCardAndDraw,
}

impl<Game> Log<Game> {
    /// The notes on the log itself that change what it shows. Its cards keep their own.
    pub fn caveats(&self) -> Vec<Note> {
        let is_caveat = |note: &&Note| note.kind == NoteKind::LogCaveat;
        self.notes.iter().filter(is_caveat).cloned().collect()
    }
}

impl Log {
    pub fn draws(&self) -> Vec<Draw> {
        self.games
            .iter()
            .filter_map(|game| game.draw.clone())
            .collect()
    }
}

/// How a report points to one of a log's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    ByLine,
    /// For a log whose reader sees no file, and whose every game has a date.
    ByDate,
}

/// What a player saw of one game. None is "not recorded".
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Its line in the file, or its row in the sheet.
    pub line: usize,
    /// In a log of several sheets, the name of its own.
    pub sheet: Option<Arc<str>>,
    pub date: Option<Arc<str>>,
    pub bet: Option<u64>,
    pub win: Option<u64>,
    /// The longest logs hold only money, so the rest takes room only where there is some.
    pub seen: Option<Box<Seen>>,
}

/// What was recorded of a game besides its date and its money. A [`Record`] has these fields too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seen {
    /// What the page calls it in an export.
    pub id: Option<String>,
    /// The place of its card among the log's cards.
    pub card: Option<usize>,
    pub crystals: Option<u64>,
    pub colours: Option<u64>,
    /// On a card line without numbers, the balls are cells' positions in reading order.
    pub draw: Option<Draw>,
    /// Whether its draw stops before the last ball, with no full clear to end the game.
    pub is_cut_short: bool,
    pub chests: Option<Chests>,
    /// The chest, from 1, that each odds-up raised, or [`UNSEEN`], in any order.
    pub raised: Option<Vec<usize>>,
    /// The odds that every chest showed at the end, from the left.
    pub chest_odds: Option<Vec<Multiple>>,
}

impl Deref for Record {
    type Target = Seen;

    fn deref(&self) -> &Seen {
        static NOTHING: LazyLock<Seen> = LazyLock::new(Seen::default);
        self.seen.as_deref().unwrap_or(&NOTHING)
    }
}

impl DerefMut for Record {
    fn deref_mut(&mut self) -> &mut Seen {
        self.seen.get_or_insert_default()
    }
}

impl Record {
    /// What a note calls it.
    pub fn name(&self, lang: Lang, naming: Naming) -> String {
        let line = tr!(lang, "line {line}", "{line}行目", line = self.line);
        match (naming, &self.sheet) {
            (Naming::ByDate, _) => self.date().to_owned(),
            (Naming::ByLine, None) => line,
            (Naming::ByLine, Some(sheet)) => {
                tr!(
                    lang,
                    "{line} of {sheet}",
                    "{sheet} の{line}",
                    sheet = quote(sheet)
                )
            }
        }
    }

    /// Empty if it has none.
    pub fn date(&self) -> &str {
        self.date.as_deref().unwrap_or_default()
    }

    /// The bet and the win.
    pub fn money(&self) -> Option<(u64, u64)> {
        self.bet.zip(self.win)
    }

    /// The same, unless the game was free, since its win is then no multiple of a bet.
    pub fn stake(&self) -> Option<(u64, u64)> {
        self.money().filter(|&(bet, _)| bet > 0)
    }

    /// Leaves no room taken where nothing was seen.
    pub fn shrink(&mut self) {
        self.seen.take_if(|seen| **seen == Seen::default());
    }

    /// Whether another row for this game gives some result another value.
    pub fn disagrees_with(&self, other: &Record) -> bool {
        differ(self.chests, other.chests)
            || differ(self.raised_in_order(), other.raised_in_order())
            || differ(self.chest_odds.as_ref(), other.chest_odds.as_ref())
            || differ(self.bet, other.bet)
            || differ(self.win, other.win)
    }

    /// All that rules could fail to explain.
    fn results(&self) -> impl PartialEq + use<> {
        (
            self.chests,
            self.raised_in_order(),
            self.chest_odds.clone(),
            self.stake(),
        )
    }

    fn raised_in_order(&self) -> Option<Vec<usize>> {
        let mut raised = self.raised.clone()?;
        raised.sort_unstable();
        Some(raised)
    }

    /// Takes whatever a later row for this game records, and its line if that changes a result.
    pub fn amend(&mut self, later: Record) {
        // Every field is named, so that a new one cannot be forgotten.
        let Record {
            line,
            sheet,
            date,
            bet,
            win,
            seen,
        } = later;
        let Seen {
            id,
            card,
            crystals,
            colours,
            draw: _,
            is_cut_short: _,
            chests,
            raised,
            chest_odds,
        } = *seen.unwrap_or_default();
        let before = self.results();
        self.id = self.id.take().or(id);
        self.card = self.card.or(card);
        self.date = self.date.take().or(date);
        self.crystals = crystals.or(self.crystals);
        self.colours = colours.or(self.colours);
        self.chests = chests.or(self.chests);
        self.raised = raised.or(self.raised.take());
        self.chest_odds = chest_odds.or(self.chest_odds.take());
        // A win holds only for its own bet.
        if win.is_some() || differ(self.bet, bet) {
            self.win = win;
        }
        self.bet = bet.or(self.bet);
        if before != self.results() {
            self.line = line;
            self.sheet = sheet;
        }
    }
}

/// Whether both are recorded, and are not the same.
pub fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}
