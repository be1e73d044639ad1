//! The order in which a simulation numbers the pockets.

use crate::game::Game;
use crate::game::batch::CrystalSet;

/// The pockets, from 0, with those of the same holders side by side. A simulation draws a place in
/// this order, so that a few comparisons tell what kind of pocket a ball is in.
pub fn sorted_pockets(game: &Game) -> Vec<usize> {
    let mut pockets: Vec<usize> = (0..game.pockets()).collect();
    pockets.sort_by_key(|&pocket| game.crystals.holders[pocket]);
    pockets
}

/// The holders of each of [`sorted_pockets`].
pub fn sorted_wheel(game: &Game) -> Vec<CrystalSet> {
    sorted_pockets(game)
        .into_iter()
        .map(|pocket| game.crystals.holders[pocket])
        .collect()
}
