//! Recorded games against every reading of the assumed rules, and against other prizes.

mod amounts;
mod clue;
mod fit;
mod likelihood;
mod log;
mod misses;
mod rates;
mod solver;
mod values;
mod weigh;

use crate::error::{Error, Note, NoteKind, Result, note};
use crate::game::{Reading, Rules};
use crate::lang::text;
use crate::study::progress::Progress;

pub use amounts::Prize;
pub use fit::{Fitted, FittedValue, Rival};
pub use likelihood::possible_wins;
pub use log::{Testable, TestableLog};
pub use misses::{Miss, misses_under};
pub use rates::Rates;
pub use solver::{Afresh, Solver};
pub use weigh::{Best, Candidate, Weighed};

#[derive(Clone, Debug)]
pub struct CheckedLog {
    pub tested: usize,
    /// Under the rules in force.
    pub misses: Vec<Miss>,
    /// Under the prizes in force.
    pub readings: Weighed,
    pub fitted: Fitted,
    pub rates: Option<Rates>,
    /// On what is missing from the answer.
    pub notes: Vec<Note>,
}

impl CheckedLog {
    /// The log's cards are under `rules`. With a solver it also says what they pay.
    pub fn run(
        log: &TestableLog,
        rules: &Rules,
        solver: Option<&dyn Solver>,
        progress: Progress<'_>,
    ) -> Result<CheckedLog> {
        let mut notes = Vec::new();
        let in_force = Reading::of(rules);
        let tested = log.games.iter().filter(|logged| logged.is_tested()).count();
        if tested == 0 {
            notes.push(note!(
                Incomplete,
                "no chests or wins are recorded, so the rules cannot be checked; record the \
                 chests won or the win of each game",
                "宝箱も WIN も記録されていないので、ルールを調べられません。\
                 獲得した宝箱か WIN を記録してください"
            ));
        }
        let readings = Weighed::of(log, in_force, progress)?;
        let fitted = Fitted::of(log, rules, &readings, progress)?;
        // Rules that fit poorly would give a figure that means nothing.
        let solver = solver.filter(|_| tested > 0 && !fitted.is_poor);
        let rates = solver.map(|solver| Rates::of(log, rules, &fitted.rules, solver, progress));
        let rates = rates.and_then(|rates| rates.map_err(|error| notes.push(no_rate(error))).ok());
        Ok(CheckedLog {
            tested,
            misses: misses_under(log, in_force)?,
            fitted,
            readings,
            rates,
            notes,
        })
    }
}

/// The check is of use without a payout rate, so a card that cannot be solved only gets a note.
fn no_rate(error: Error) -> Note {
    let result = text!(
        "the exact payout rate is left out",
        "ペイアウト率の理論値は表示しません"
    );
    error.into_note(NoteKind::Incomplete, &result)
}
