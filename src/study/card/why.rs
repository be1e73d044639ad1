//! Why a card pays what it does.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Card, Game};
use crate::odds::{Causes, Position, causes, means};

#[derive(Clone, Debug, Serialize)]
pub struct Why {
    #[serde(flatten)]
    pub causes: Causes,
    /// The layout's payout rate before any ball, over every way of scattering the numbers.
    pub layout_rate: f64,
    /// What this card's numbers add to that, or take away.
    pub numbering: f64,
}

impl Why {
    pub fn of(position: &Position<'_>) -> Result<Why> {
        let game = position.game;
        let rate = |game: &Game| means(&Position::start(game)).map(|means| means.payout_rate);
        // Scattered numbers meet every weight as often, so the weights make no difference.
        let layout = Card::from_grids(game.card.colours().clone(), None)?;
        let layout_rate = rate(&Game::new(&layout, &game.rules.on_an_even_wheel())?)?;
        Ok(Why {
            causes: causes(position)?,
            layout_rate,
            numbering: rate(game)? - layout_rate,
        })
    }
}
