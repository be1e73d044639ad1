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

/// For each undrawn number, ascending. `means_of` is asked once, about the positions that differ.
pub fn next_balls_by(
    position: &Position<'_>,
    means_of: impl FnOnce(&[Position<'_>]) -> Result<Vec<Means>>,
) -> Result<Vec<Next>> {
    if position.is_over() {
        return Ok(Vec::new());
    }
    position.game.card.check_numbers()?;
    let branches = Branches::of(position);
    let means = means_of(&branches.positions)?;
    let before = with_groups_gone(position);
    let next = |(number, place): (u8, usize)| {
        let after = with_groups_gone(&branches.positions[place]);
        Next {
            number,
            means: means[place],
            hits: after.board.crystals().len() < before.board.crystals().len(),
            wins_chests: after.won.without(before.won).numbers(),
            raises_odds: after.odds_ups.len() > before.odds_ups.len(),
            clears: after.board.is_empty() && !before.board.is_empty(),
        }
    };
    Ok(branches.numbers.iter().copied().map(next).collect())
}

/// Where the next ball can lead. Balls of one weight that hit the same groups leave the same game.
struct Branches<'a> {
    positions: Vec<Position<'a>>,
    /// Each undrawn number, with the place in `positions` that it leads to.
    numbers: Vec<(u8, usize)>,
}

impl<'a> Branches<'a> {
    fn of(position: &Position<'a>) -> Branches<'a> {
        let weights = position.game.rules.pocket_weights();
        let wheel = 1..=position.game.pockets() as u8;
        let mut kinds = Vec::new();
        let mut positions = Vec::new();
        let mut numbers = Vec::new();
        for number in wheel.filter(|number| !position.balls.contains(number)) {
            let after = position.then(number);
            let weight = weights.as_ref().map(|all| all[usize::from(number) - 1]);
            let kind = (after.hit(), weight);
            if let Some(place) = kinds.iter().position(|known| *known == kind) {
                numbers.push((number, place));
            } else {
                numbers.push((number, positions.len()));
                kinds.push(kind);
                positions.push(after);
            }
        }
        Branches { positions, numbers }
    }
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
