//! The boards that a game can reach, each worked out once, and the ways from one to the next.

mod explored;
mod histories;
mod known;
mod landings;
mod node;
mod subsets;

pub use explored::Explored;
pub use histories::{Histories, HistoryId, Merge};
pub use landings::BallsToLand;
pub use node::{BoardId, Boards, Finish, Node};
pub use subsets::Subsets;

/// Runs the same code on whichever kind of [`Boards`] suits the game. If there are more than
/// `$most` boards, the calling function returns an error.
macro_rules! with_boards {
    ($game:expr, $root:expr, $lottas:expr, $most:expr, |$boards:ident| $body:expr) => {
        match $crate::odds::boards::Subsets::new($game, $root) {
            Some(ref $boards) => $body,
            None => {
                let $boards = &$crate::odds::boards::Explored::new($game, $root, $lottas, $most)?;
                $body
            }
        }
    };
}

pub(super) use with_boards;
