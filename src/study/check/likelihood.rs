//! The chance, over the odds-up picks, of all that was recorded of a game.

use super::log::LoggedGame;
use crate::error::Result;
use crate::game::{Ending, MAX_SIDE, OddsUp, Prizes, Raised, over_picks, payouts, within_reason};

pub fn likelihood(prizes: &Prizes, ending: Ending<'_>, record: &LoggedGame) -> Result<f64> {
    if record.chests.is_some_and(|chests| chests != ending.won) {
        return Ok(0.0);
    }
    let fits = |payout: crate::game::Payout| {
        record
            .stake()
            .is_none_or(|(bet, win)| payout.medals(bet) == win)
    };
    let ways: f64 = match (&record.raised, record.stake()) {
        (None, None) => return Ok(1.0),
        (None, Some(_)) => payouts(prizes, ending, 1.0, within_reason)?
            .into_iter()
            .filter(|(payout, _)| fits(*payout))
            .map(|(_, ways)| ways)
            .sum(),
        (Some(_), _) => {
            let raise = |raised: &Raised, odds_up, column| ending.raise(*raised, odds_up, column);
            let picks = picks_as_recorded(ending, record, raise)?.into_iter();
            picks
                .filter(|(raised, _)| fits(prizes.payout(ending, raised)))
                .map(|(_, ways)| ways)
                .sum()
        }
    };
    Ok(ways / ending.ways())
}

/// The states that the picks can lead to, with their counts of ways. If raised chests are recorded, they pick just those.
pub fn picks_as_recorded<State: Ord + Default>(
    ending: Ending<'_>,
    record: &LoggedGame,
    raise: impl Fn(&State, OddsUp, usize) -> State,
) -> Result<Vec<(State, f64)>> {
    if record
        .raised
        .as_ref()
        .is_some_and(|raised| raised.len() != ending.odds_ups.len())
    {
        return Ok(Vec::new());
    }
    let times_raised = |raised: &Vec<usize>| -> [usize; MAX_SIDE] {
        std::array::from_fn(|column| raised.iter().filter(|&&chest| chest == column + 1).count())
    };
    let start = (
        record
            .raised
            .as_ref()
            .map(times_raised)
            .map(|times| times.map(|times| times as u8)),
        State::default(),
    );
    let pick = |(to_come, state): &(Option<[u8; MAX_SIDE]>, State), odds_up, column: usize| {
        let mut to_come = *to_come;
        if let Some(to_come) = &mut to_come {
            to_come[column] = to_come[column].checked_sub(1)?;
        }
        Some((to_come, raise(state, odds_up, column)))
    };
    let states = over_picks(ending.odds_ups, (start, 1.0), pick, within_reason)?;
    Ok(states
        .into_iter()
        .map(|((_, state), ways)| (state, ways))
        .collect())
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
