//! The rules of the game, written once and free of I/O.

mod board;
mod card;
mod cells;
pub mod chain;
mod chests;
mod crystals;
mod draw;
mod ending;
mod grid;
mod groups;
mod lanes;
mod money;
mod replay;
mod rules;
mod setup;

pub use board::{Batch, Board};
pub use card::{Card, LETTERS, MAX_CRYSTALS, REAL_SIZE};
pub use cells::{Cells, Frame, label, members};
pub use chests::Chests;
pub use crystals::CrystalSet;
pub use draw::Draw;
pub use ending::{Ending, OddsUp, PayoutRange};
pub use grid::{Grid, MAX_CELLS, MAX_SIDE};
pub use groups::{Group, Groups};
pub use lanes::Lanes;
pub use money::{Multiple, Payout};
pub use replay::{Fall, Lotta, Picture, Replay};
pub use rules::{Falling, MAX_BALLS, MAX_LOTTA, MAX_POCKETS, OddsUpMode, OddsUpTarget, Rules, Setting};
pub use setup::Game;
