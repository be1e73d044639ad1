//! A game under way: what each next ball would make it worth.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Standing, play_lotta};
use crate::odds::{Means, Position, Solution, means_of_each};

/// The odds of a game under way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Live {
    /// Of the whole game, given the balls so far.
    #[serde(flatten)]
    pub solution: Solution,
    /// For each undrawn number, ascending. It is empty once the game is over.
    pub next: Vec<Next>,
}

/// What a game is worth if its next ball is this number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Next {
    /// The ball.
    pub number: u8,
    /// Of the whole game.
    #[serde(flatten)]
    pub means: Means,
    /// Whether it hits a group that is not yet hit.
    pub hits: bool,
    /// The chests, from 1, that it wins when its lotta's groups go, whatever balls follow.
    pub wins_chests: Vec<usize>,
    /// Whether its group earns an odds-up.
    pub raises_odds: bool,
    /// Whether it takes the last crystals.
    pub clears: bool,
}

/// For each undrawn number, ascending, with the figures that `worth` gives for the positions that differ.
pub fn next_balls_by(
    position: &Position<'_>,
    worth: impl FnOnce(&[Position<'_>]) -> Result<Vec<Means>>,
) -> Result<Vec<Next>> {
    if position.is_over() {
        return Ok(Vec::new());
    }
    let (game, weights) = (position.game, position.game.rules.pocket_weights());
    // Balls of one weight that hit the same groups leave the same game.
    let (mut kinds, mut positions, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    for number in (1..=game.pockets() as u8).filter(|number| !position.balls.contains(number)) {
        let after = position.then(number);
        let kind = (
            after.hit(),
            weights
                .as_ref()
                .map(|weights| weights[usize::from(number) - 1]),
        );
        let place = kinds
            .iter()
            .position(|known| *known == kind)
            .unwrap_or(kinds.len());
        if place == kinds.len() {
            kinds.push(kind);
            positions.push(after);
        }
        numbers.push((number, place));
    }

    let (means, before) = (worth(&positions)?, with_groups_gone(position));
    let next = |(number, place): (u8, usize)| {
        let after = with_groups_gone(&positions[place]);
        Next {
            number,
            means: means[place],
            hits: after.board.crystals().len() < before.board.crystals().len(),
            wins_chests: after.won.without(before.won).numbers(),
            raises_odds: after.odds_ups.len() > before.odds_ups.len(),
            clears: after.board.is_empty() && !before.board.is_empty(),
        }
    };
    Ok(numbers.into_iter().map(next).collect())
}

/// For each undrawn number, ascending, exactly.
pub fn next_balls(position: &Position<'_>) -> Result<Vec<Next>> {
    next_balls_by(position, |positions| means_of_each(position, positions))
}

/// Where the game would stand if the rest of its begun lotta missed.
fn with_groups_gone(position: &Position<'_>) -> Standing {
    let mut standing = position.standing.clone();
    play_lotta(position.game, &mut standing, &position.begun);
    standing
}
