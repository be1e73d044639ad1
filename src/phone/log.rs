//! The page's log. It is checked as the very file that it exports, so the page and the command
//! cannot disagree.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Address, Error, ErrorKind, Result, error};
use crate::game::Rules;
use crate::input::{
    Document, MAX_LOG_BYTES, NoFiles, Role, Source, read_draws, read_log, read_picks, read_seen,
};
use crate::lang::{Lang, join};
use crate::report::{csv, html, json, topics};
use crate::study::check::{Check, Log, LoggedGame};
use crate::study::{QUIET, WheelTest};

/// The row of the first game, below the header.
const FIRST_ROW: usize = 2;

/// A game, as the cells of its row. An empty one is not recorded.
#[derive(Deserialize, Serialize)]
pub struct Entry {
    date: String,
    card: String,
    balls: String,
    chests: String,
    raised: String,
    bet: String,
    win: String,
}

impl Entry {
    fn of(game: &LoggedGame, log: &Log) -> Result<Entry> {
        let Some(card) = log.cards[game.card].game.card.line() else {
            return Err(error!(
                OverLimit,
                "this log keeps only cards of three or more rows and up to five colours",
                "この記録に残せるのは、3段以上で5色までのカードです"
            ));
        };
        let chests = game.chests.map(|chests| chests.numbers());
        Ok(Entry {
            date: game.date.clone().unwrap_or_default(),
            card,
            balls: game.draw.to_string(),
            chests: chests_cell(chests.as_deref()),
            raised: chests_cell(game.raised.as_deref()),
            bet: medals_cell(game.bet),
            win: medals_cell(game.win),
        })
    }

    fn cell(&self, role: Role) -> String {
        match role {
            // The date is free text, which a spreadsheet must not take for a formula.
            Role::Date => csv::text(&self.date),
            Role::Card => self.card.clone(),
            Role::Balls => self.balls.clone(),
            Role::Chests => self.chests.clone(),
            Role::Raised => self.raised.clone(),
            Role::Bet => self.bet.clone(),
            Role::Win => self.win.clone(),
            Role::Crystals | Role::Colours | Role::ChestOdds => String::new(),
        }
    }
}

fn chests_cell(chests: Option<&[usize]>) -> String {
    match chests {
        None => String::new(),
        Some([]) => "-".to_owned(),
        Some(chests) => join(chests, " "),
    }
}

fn medals_cell(medals: Option<u64>) -> String {
    medals.map(|medals| medals.to_string()).unwrap_or_default()
}

/// The log as CSV.
pub fn write(lang: Lang, games: &[Entry]) -> String {
    let roles = [
        Role::Date,
        Role::Card,
        Role::Balls,
        Role::Chests,
        Role::Raised,
        Role::Bet,
        Role::Win,
    ];
    let header = roles.iter().map(|&role| heading(lang, role)).collect();
    let row = |game: &Entry| roles.iter().map(|&role| game.cell(role)).collect();
    let mut out = Vec::new();
    csv::write(&mut out, header, games.iter().map(row))
        .expect("rows of one length are written to memory");
    String::from_utf8_lossy(&out).into_owned()
}

fn heading(lang: Lang, role: Role) -> String {
    let description = role.description();
    lang.pick(description.english, description.japanese)
        .to_owned()
}

fn as_source(games: &[Entry]) -> Source {
    Source::typed(&write(Lang::En, games))
}

fn entries(log: &Log) -> Result<Vec<Entry>> {
    log.games.iter().map(|game| Entry::of(game, log)).collect()
}

/// The games of a file that the player imports.
pub fn read(lang: Lang, rules: &Rules, file: &[u8]) -> Result<Value> {
    let document = Document::decode(file, None, MAX_LOG_BYTES)?;
    let source = document.log(None)?;
    let mut notes = Vec::new();
    let mut seen = read_seen(source, document.sheets(), &mut NoFiles, rules, &mut notes)
        .map_err(explain_card_files)?;
    seen.keep_whole_games(&mut notes)?;
    let log = seen.into_log();
    let notes: Vec<String> = notes.iter().map(|note| note.message(lang)).collect();
    Ok(json!({"games": entries(&log)?, "notes": notes}))
}

fn explain_card_files(error: Error) -> Error {
    if error.kind() != ErrorKind::File {
        return error;
    }
    error!(
        File,
        "this log names card files, which the page cannot open; \
         write each card as a card line, or as a sheet of the same workbook",
        "この記録はカードのファイル名を指していますが、ページからは開けません。カードは1行形式で書くか、同じブックのシートに入れてください"
    )
}

/// One game in its usual form, if it can be read.
pub fn tidy(rules: &Rules, game: Entry) -> Result<Value> {
    let raised = game.raised.clone();
    let source = as_source(&[game]);
    let outcome = read_log(&source, &[], &mut NoFiles, rules, &mut Vec::new());
    // The player sees a form, so an error names no line or cell.
    let log = outcome.map_err(|error| error.placed(|place| *place = Default::default()))?;
    // The reader of logs only passes over bad raised chests, but a form must refuse them.
    read_picks(&raised, log.cards[0].game.width())?;
    Ok(json!(entries(&log)?.pop()))
}

pub fn check(lang: Lang, rules: &Rules, games: &[Entry]) -> Result<Value> {
    let mut notes = Vec::new();
    let mut source = as_source(games);
    // In a sheet a game's line is its row, which leads back to its entry past any repeats.
    source.corner = Some(Address { row: 1, column: 1 });
    let log = read_log(&source, &[], &mut NoFiles, rules, &mut notes)?;
    let mut check = Check::run(&log, rules, &mut notes, QUIET)?;
    // Solving every card under weights would take minutes.
    if rules.pocket_weights.is_none() {
        check.add_rates(&log, rules, &mut notes, QUIET);
    }
    let best = &check.fitted.rules;
    let is_worth_offering = !check.fitted.is_poor(&log) && best != rules;
    let report = topics::check::report(lang, "", &log, rules, &check);
    let missed: Vec<usize> = check
        .fitted
        .misses
        .iter()
        .map(|miss| log.games[miss.game].line - FIRST_ROW)
        .collect();
    Ok(json!({
        "html": html::sections(&report).into_string(),
        "rules": is_worth_offering.then(|| json::rules_file(best)),
        "missed": missed,
    }))
}

pub fn wheel(lang: Lang, rules: &Rules, games: &[Entry]) -> Result<Value> {
    let log = read_draws(&as_source(games), rules, &mut Vec::new())?;
    let test = WheelTest::of(&log.draws, rules)?;
    let weighted = test.over(rules);
    let is_worth_offering = test.is_uneven() && weighted != *rules;
    let report = topics::wheel::report(lang, "", &test, &log.caveats);
    Ok(json!({
        "html": html::sections(&report).into_string(),
        "rules": is_worth_offering.then(|| json::rules_file(&weighted)),
    }))
}
