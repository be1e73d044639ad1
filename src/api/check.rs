//! Checking the rules against recorded games.

use crate::error::{Error, Note};
use crate::game::Rules;
use crate::input::{Document, LogFile, MAX_LOG_BYTES, NoFiles, Purpose};
use crate::study::QUIET;
use crate::study::check::{self, Miss};

/// How well some rules explain a log, and the rules that explain it best.
///
/// ```
/// use magical_mine::{Card, Check, Rules};
///
/// let card = Card::sample().line().unwrap();
/// let log = format!(
///     "card,balls,chests\n\
///      {card},13 14 1 5 9 2 7 20,1 4\n\
///      {card},1 2 3 4 5 6 7 8,-\n"
/// );
/// let check = Check::of(&log, &Rules::default())?;
/// assert_eq!((check.games, check.missed), (2, vec![3]));
/// # Ok::<(), magical_mine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The games that have a card and balls, with repeats counted once.
    pub games: usize,
    /// Those of them that record a result.
    pub tested: usize,
    /// The lines, or a sheet's rows, of the games that the given rules do not explain.
    pub missed: Vec<usize>,
    /// The rules that explain most games.
    pub fitted: Rules,
    /// The rules that `check --save-rules` writes: those without the changes that too few games
    /// call for. None if no rules explain the log.
    pub advised: Option<Rules>,
    /// The lines of the games that even the fitted rules do not explain.
    pub fitted_missed: Vec<usize>,
    /// On what was left out of the log, and on likely slips.
    pub notes: Vec<Note>,
}

impl Check {
    /// Checks a log's contents, in any form and encoding that the command reads. The library opens
    /// no file, so each card is a card line, or a sheet of the same workbook.
    ///
    /// # Errors
    ///
    /// If it is no log, has a bad row, names a card file, or passes a limit.
    pub fn of(contents: impl AsRef<[u8]>, rules: &Rules) -> Result<Check, Error> {
        let document = Document::decode(contents.as_ref(), None, MAX_LOG_BYTES)?;
        let log = LogFile::within(&document, None)?.read(Purpose::Rules, &mut NoFiles, rules)?;
        let log = check::TestableLog::of(log);
        let check = check::CheckedLog::run(&log, rules, None, QUIET)?;
        let line = |miss: &Miss| log.games[miss.game].line;
        Ok(Check {
            games: log.games.len(),
            tested: check.tested,
            missed: check.misses.iter().map(line).collect(),
            fitted: check.fitted.rules.clone(),
            advised: check
                .fitted
                .advised
                .as_ref()
                .map(|advised| advised.rules.clone()),
            fitted_missed: check.fitted.misses.iter().map(line).collect(),
            notes: [&log.notes[..], &check.notes].concat(),
        })
    }
}
