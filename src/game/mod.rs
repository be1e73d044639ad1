//! The rules of the game, free of I/O. Read `lotta.rs` first, then `board.rs` and `prizes.rs`.

pub mod batch;
mod board;
mod card;
mod cells;
pub mod chain;
mod chests;
mod draw;
mod grid;
mod key;
mod lotta;
mod money;
mod other_fall;
mod picks;
mod prizes;
mod readings;
mod replay;
mod rules;
mod setup;
mod sure;

pub use board::{Board, Crystal, Picture};
pub use card::{
    CHANCE_COLOURS, CRYSTAL_CELLS, Card, FEWEST_ROWS_IN_A_LINE, MAX_CRYSTALS, REAL_COLOURS,
    REAL_CRYSTALS, REAL_SIZE, UNKNOWN_MARK, letter, spell,
};
pub use cells::{Cells, Rim, members};
pub use chests::Chests;
pub use draw::{Draw, off_the_wheel};
pub use grid::{Grid, MAX_CELLS, MAX_COLOUR, MAX_SIDE};
pub use key::Key;
pub use lotta::{Standing, play_draw, play_lotta};
pub use money::{Multiple, Payout};
pub use other_fall::OtherFall;
pub use picks::{PayoutRange, Ways, over_picks, payouts, within_reason};
pub use prizes::{Additive, Ending, OddsUp, Prizes, Raised, chest_odds};
pub use readings::{Assumed, Reading};
pub use replay::{Fall, Lotta, Pick, Replay, replay};
pub use rules::{
    Falling, MAX_BALLS, MAX_LOTTA, MAX_POCKETS, OddsUpMode, OddsUpTarget, Rules, Setting, Weight,
};
pub use setup::Game;
pub use sure::{Sure, SurePay, Times, Won};
