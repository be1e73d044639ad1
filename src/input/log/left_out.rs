//! The count of a log's games that are not used, by the reason.

use crate::error::{Note, note};
use crate::lang::{Text, grouped};

/// Each reason completes "left out because", and in Japanese stands before a count of games.
#[derive(Default)]
pub struct LeftOut(Vec<(Text, u64)>);

impl LeftOut {
    pub fn add(&mut self, count: usize, reason: Text) {
        if count > 0 {
            self.0.push((reason, count as u64));
        }
    }

    pub fn notes(&self) -> impl Iterator<Item = Note> {
        self.0.iter().map(|(Text { en, ja }, count)| {
            note!(
                LogCaveat,
                "games left out because {en}: {count}",
                "{ja}{count}ゲームは除きました",
                count = grouped(*count)
            )
        })
    }
}
