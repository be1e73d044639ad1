//! Recorded games against every reading of the assumed rules.

mod amounts;
mod clue;
mod hints;
mod likelihood;
mod log;
mod misses;
mod returns;
mod values;
mod weigh;

use crate::error::{Note, NoteKind, Result, note};
use crate::game::{Reading, Rules};
use crate::lang::text;
use crate::study::progress::Progress;
use hints::hints;
use likelihood::Fit;
use misses::misses;

pub use hints::Hint;
pub use log::{Log, LoggedGame};
pub use misses::Miss;
pub use returns::Returns;
pub use weigh::{Best, Candidate, Weighed};

#[derive(Clone, Debug)]
pub struct Check {
    pub tested: usize,
    /// Under the rules in force.
    pub misses: Vec<Miss>,
    /// Under the prizes in force.
    pub readings: Weighed,
    pub likeliest_misses: Vec<Miss>,
    pub hints: Vec<Hint>,
    /// Under the rules in force, and under the likeliest reading.
    pub returns: Option<Returns>,
    pub likeliest_returns: Option<Returns>,
}

impl Check {
    /// The log's cards are under `rules`. [`Check::add_returns`] is a step of its own, as it solves
    /// every card.
    pub fn run(
        log: &Log,
        rules: &Rules,
        notes: &mut Vec<Note>,
        progress: Progress<'_>,
    ) -> Result<Check> {
        let in_force = Reading::of(rules);
        let tested = log.games.iter().filter(|logged| logged.is_tested()).count();
        if tested == 0 {
            notes.push(note!(
                Incomplete,
                "no chests or wins are recorded, so the log tests nothing",
                "宝箱も WIN も記録されていないので、何も検証できません"
            ));
        }
        let readings = Weighed::of(log, in_force, progress)?;
        let likeliest = &readings.likeliest;
        Ok(Check {
            tested,
            misses: misses(log, &Fit::of(log, in_force)?)?,
            likeliest_misses: misses(log, likeliest)?,
            hints: hints(log, rules, likeliest.reading, &likeliest.missed)?,
            readings,
            returns: None,
            likeliest_returns: None,
        })
    }

    /// The check is of use without the returns, so a card that cannot be solved only gets a note.
    pub fn add_returns(
        &mut self,
        log: &Log,
        rules: &Rules,
        notes: &mut Vec<Note>,
        progress: Progress<'_>,
    ) {
        let mut returns = |reading| {
            Returns::of(log, reading, progress).unwrap_or_else(|error| {
                let outcome = text!(
                    "no exact payout rate is given",
                    "ペイアウト率の理論値は表示しません"
                );
                notes.push(error.into_note(NoteKind::Incomplete, &outcome));
                None
            })
        };
        self.returns = returns(Reading::of(rules));
        self.likeliest_returns = if self.readings.likeliest.reading == Reading::of(rules) {
            self.returns
        } else {
            returns(self.readings.likeliest.reading)
        };
    }
}
