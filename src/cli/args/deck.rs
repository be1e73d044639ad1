//! The cards of a question about the game: the user's own, or else our model's.

use std::path::PathBuf;

use clap::Args;

use super::help::help;
use super::{Dealing, count};
use crate::cli::cards::named::Named;
use crate::cli::reading::ReadingStage;
use crate::error::Result;
use crate::game::Rules;
use crate::study::{Dealer, MAX_CARDS};

const DEFAULT_CARDS: u64 = 1000;
const DEFAULT_SEED: u64 = 0;

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help(help(
    "The same seed gives the same dealt cards and estimates (default: 0)",
    "同じシードなら、ランダムなカードも推定値も同じになります（既定: 0）",
))))]
pub struct DeckArgs {
    #[arg(conflicts_with_all = ["cards", "crystals", "colours", "layout"])]
    #[arg(help = help(
        "Cards, folders, workbooks, lists or logs (default: cards dealt by our model)",
        "カード、フォルダー、ブック、一覧、記録（省略すると、このツールが作るカード）",
    ))]
    pub card: Vec<PathBuf>,
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_CARDS))]
    #[arg(help = help("Cards to deal (default: 1,000)", "ランダムに作る枚数（既定: 1,000）"))]
    cards: Option<u64>,
    #[command(flatten)]
    pub dealing: Dealing,
}

pub enum Chosen {
    Dealt { dealer: Dealer, count: u64 },
    Given(Vec<Named>),
}

impl DeckArgs {
    /// Of the cards to deal.
    pub fn count(&self) -> u64 {
        self.cards.unwrap_or(DEFAULT_CARDS)
    }

    pub fn seed(&self) -> u64 {
        self.dealing.seed.unwrap_or(DEFAULT_SEED)
    }

    pub fn choose(&mut self, reading: &mut ReadingStage<'_>, rules: &Rules) -> Result<Chosen> {
        if !self.card.is_empty() {
            return reading.cards(&self.card).map(Chosen::Given);
        }
        self.dealing.seed = Some(self.seed());
        let (dealer, _) = reading.dealer(&self.dealing, rules)?;
        let count = self.count();
        Ok(Chosen::Dealt { dealer, count })
    }
}
