//! The chance, over the odds-up picks, of all that was recorded of a game.

use super::log::{Testable, TestableLog};
use crate::error::Result;
use crate::game::{
    Ending, MAX_SIDE, OddsUp, Payout, Prizes, Raised, Reading, over_picks, payouts, play_draw,
    within_reason,
};
use crate::study::log::record::UNSEEN;

/// How one reading fares on a log.
#[derive(Clone, Debug)]
pub struct Fit {
    pub reading: Reading,
    /// The places of the games that it misses, ascending.
    pub missed: Vec<usize>,
    /// Over the other games.
    pub log_likelihood: f64,
}

impl Fit {
    /// Under the prizes of the log's cards.
    pub fn of(log: &TestableLog, reading: Reading) -> Result<Fit> {
        let mut missed = Vec::new();
        let mut log_likelihood = 0.0;
        for (index, logged) in log.games.iter().enumerate() {
            if !logged.is_tested() {
                continue;
            }
            let game = &log.cards[logged.card].game.under(reading);
            let standing = play_draw(game, &logged.draw);
            let chance = likelihood(&game.prizes, standing.ending(), logged)?;
            if chance == 0.0 {
                missed.push(index);
            } else {
                log_likelihood += chance.ln();
            }
        }
        Ok(Fit {
            reading,
            missed,
            log_likelihood,
        })
    }
}

fn likelihood(prizes: &Prizes, ending: Ending<'_>, logged: &Testable) -> Result<f64> {
    if logged.contradicts(ending.won) {
        return Ok(0.0);
    }
    if !logged.depends_on_picks() {
        return Ok(1.0);
    }
    let mut fitting_ways = 0.0;
    for (payout, ways) in payouts_as_recorded(prizes, ending, logged)? {
        if logged
            .stake()
            .is_none_or(|(bet, win)| payout.medals(bet) == win)
        {
            fitting_ways += ways;
        }
    }
    Ok(fitting_ways / ending.ways())
}

/// What the picks that agree with the log pay, with their counts of ways.
fn payouts_as_recorded(
    prizes: &Prizes,
    ending: Ending<'_>,
    logged: &Testable,
) -> Result<Vec<(Payout, f64)>> {
    if logged.raised.is_none() && logged.chest_odds.is_none() {
        return payouts(prizes, ending, 1.0, within_reason);
    }
    let mut picks = raises_as_recorded(ending, logged)?;
    picks.retain(|(raised, _)| logged.odds_unlike(prizes, raised) == 0);
    let pay = |(raised, ways)| (prizes.payout(ending, &raised), ways);
    Ok(picks.into_iter().map(pay).collect())
}

/// What the picks that agree with the raised chests give each chest, with their counts of ways.
pub fn raises_as_recorded(ending: Ending<'_>, logged: &Testable) -> Result<Vec<(Raised, f64)>> {
    // A chest that is not won pays nothing, but it shows its odds.
    let raise = |raised: &Raised, odds_up: OddsUp, column| match logged.chest_odds {
        Some(_) => raised.and(odds_up.value, column),
        None => ending.raise(*raised, odds_up, column),
    };
    picks_as_recorded(ending, logged, raise)
}

/// The recorded raises that no odds-up has made yet: the unseen ones, and then those of each chest.
/// None if none are recorded.
type RaisesLeft = Option<[u8; MAX_SIDE + 1]>;

/// The states that the picks can lead to, with their counts of ways. If raised chests are recorded,
/// the odds-ups pick just those, in any order.
pub fn picks_as_recorded<State: Ord + Default>(
    ending: Ending<'_>,
    logged: &Testable,
    raise: impl Fn(&State, OddsUp, usize) -> State,
) -> Result<Vec<(State, f64)>> {
    let raised = logged.raised.as_deref();
    if raised.is_some_and(|raised| raised.len() != ending.odds_ups.len()) {
        return Ok(Vec::new());
    }
    let start = (raised.map(times_raised), State::default());
    let pick = |(left, state): &(RaisesLeft, State), odds_up, column: usize| {
        let mut left = *left;
        if let Some(left) = &mut left {
            let chest = column + 1;
            let recorded = if left[chest] > 0 { chest } else { UNSEEN };
            left[recorded] = left[recorded].checked_sub(1)?;
        }
        Some((left, raise(state, odds_up, column)))
    };
    let states = over_picks(ending.odds_ups, (start, 1.0), pick, within_reason)?;
    Ok(states
        .into_iter()
        .map(|((_, state), ways)| (state, ways))
        .collect())
}

fn times_raised(chests: &[usize]) -> [u8; MAX_SIDE + 1] {
    std::array::from_fn(|counted| chests.iter().filter(|&&chest| chest == counted).count() as u8)
}

/// Every win that some picks give, ascending.
pub fn possible_wins(prizes: &Prizes, ending: Ending<'_>, bet: u64) -> Result<Vec<u64>> {
    let mut wins: Vec<u64> = payouts(prizes, ending, 1.0, within_reason)?
        .iter()
        .map(|(payout, _)| payout.medals(bet))
        .collect();
    wins.dedup();
    Ok(wins)
}
