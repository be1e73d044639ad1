//! The questions that the commands and the phone page ask, each from checked input to a finished
//! result.

#[cfg(any(test, feature = "cli", feature = "phone"))]
pub mod account;
pub mod bankroll;
pub mod check;
mod deal;
mod deck;
#[cfg(any(test, feature = "cli", feature = "phone"))]
pub mod evening;
#[cfg(any(test, feature = "cli", feature = "phone"))]
pub mod glance;
mod labelled;
mod live;
mod outlook;
mod progress;
pub mod record;
mod repeats;
pub mod replayed;
mod solve;
mod summary;
mod survey;
mod tune;
mod what_if;
mod wheel;
pub mod when;
pub mod why;
pub mod wins;

pub use deal::{Dealer, Layouts, POSSIBLE_CRYSTALS};
pub use deck::{Deck, MANY_CARDS, means_among};
pub use labelled::{Label, LabelledCard, Pictured};
pub use live::{Live, Next, next_balls};
pub use outlook::Outlook;
pub use progress::{Progress, QUIET};
pub use repeats::{Identity, originals};
pub use solve::{Question, Solved, mean_of, rank};
pub use summary::{PERCENTILES, Split};
pub use survey::{Compared, Extreme, Findings, Likeness, MAX_CARDS, Mix, Rank, Survey, Surveyor};
pub use tune::{SCALABLE, Tuned, Tuner};
pub use what_if::{Change, Variant, WhatIf, compare};
pub use wheel::WheelTest;
pub use wins::{MAX_BET, MAX_MEDALS, Wins};
