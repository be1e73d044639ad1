//! The questions that the commands and the phone page ask, each from checked input to a finished
//! result.

pub mod bankroll;
pub mod card;
pub mod cards;
pub mod check;
pub mod log;
mod progress;
mod survey;
mod tune;

pub use card::labelled::{Label, LabelledCard, Pictured};
pub use card::live::{Live, Next, next_balls};
pub use card::outlook::Outlook;
pub use card::solve::{Question, Solved, mean_of, rank};
pub use card::what_if::{Change, Variant, WhatIf, compare};
pub use cards::deal::{Dealer, Layouts, POSSIBLE_CRYSTALS};
pub use cards::deck::{Deck, MANY_CARDS, means_among};
pub use cards::wins::{MAX_BET, MAX_MEDALS, Wins};
pub use log::repeats::{Identity, originals};
pub use log::wheel::WheelTest;
pub use progress::{Progress, QUIET};
pub use survey::summary::{PERCENTILES, Split};
pub use survey::{
    DealerComparison, Extreme, Findings, Likeness, MAX_CARDS, Mix, Rank, SurveyFigures, Surveyor,
};
pub use tune::{SCALABLE, Tuned, Tuner};
