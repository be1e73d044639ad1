//! `tune`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::Exports;
use crate::cli::args::deck::{Chosen, DeckArgs};
use crate::cli::args::help::{examples, help, word};
use crate::cli::cards::batch::CardQueue;
use crate::cli::files::own::OutputKind;
use crate::cli::reading::ReadingStage;
use crate::cli::terminal::progress::with_progress;
use crate::error::{Note, Result, note};
use crate::game::Setting;
use crate::input::{fold, fraction, one_of};
use crate::lang::{Lang, grouped, tr};
use crate::report::parts::basis::Cards;
use crate::report::parts::card;
use crate::report::{json, topics};
use crate::study::{Deck, LabelledCard, SCALABLE, Tuner};

/// A target this high without a percent sign was likely meant to have one.
const SUSPECT_TARGET: f64 = 10.0;

#[derive(Args)]
#[command(about = word(
    "Scale the prizes to a target payout rate",
    "目標のペイアウト率になるよう配当を調整します",
))]
#[command(after_help = examples(&[
    "tune --target 90% --save-rules ninety.json",
    "tune my-cards/ --target 90%",
]))]
pub struct TuneArgs {
    #[arg(long, value_name = "RATE", value_parser = target)]
    #[arg(help = help(
        "The mean payout rate to aim at: 90% or 0.9",
        "目標の平均ペイアウト率。90% か 0.9",
    ))]
    target: Target,
    #[arg(long, value_name = "KEYS", value_parser = scaled)]
    #[arg(help = help(
        "What to scale, of chest_odds, full_clear and odds_up (default: chest_odds,full_clear)",
        "調整する配当。chest_odds、full_clear、odds_up から選びます（既定: chest_odds,full_clear）",
    ))]
    scale: Vec<Scaled>,
    #[command(flatten)]
    deck: DeckArgs,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help(
        "Write the tuned rules as a rules file",
        "調整後のルールをファイルに保存します",
    ))]
    save_rules: Option<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

type Scaled = Box<[Setting]>;

#[derive(Clone, Copy)]
struct Target {
    rate: f64,
    has_percent_sign: bool,
}

fn target(typed: &str) -> Result<Target> {
    Ok(Target {
        rate: fraction(typed)?,
        has_percent_sign: fold(typed).contains('%'),
    })
}

fn scaled(typed: &str) -> Result<Scaled> {
    fold(typed)
        .split([',', '、'])
        .map(|name| one_of(name, &SCALABLE, Setting::name))
        .collect()
}

impl TuneArgs {
    fn scaled(&self) -> Vec<Setting> {
        if self.scale.is_empty() {
            vec![Setting::ChestOdds, Setting::FullClear]
        } else {
            self.scale.concat()
        }
    }

    fn note_on_suspect_target(&self) -> Option<Note> {
        let target = self.target.rate;
        let note = note!(
            LikelySlip,
            "--target {target} is {percent}%; for {target}%, add the sign",
            "--target {target} は {percent}% の意味です。{target}% なら % を付けてください",
            percent = target * 100.0
        );
        (target >= SUSPECT_TARGET && !self.target.has_percent_sign).then_some(note)
    }
}

fn title(lang: Lang, deck: Deck<'_>) -> String {
    let count = grouped(deck.count());
    match deck {
        Deck::Dealt { dealer, .. } => tr!(
            lang,
            "The mean of {count} cards dealt by our model, not by the machine (seed {seed})",
            "このツールが作ったカード{count}枚の平均（実機のカードではありません。シード {seed}）",
            seed = dealer.seed
        ),
        Deck::Given { labels: [only], .. } => card::name(lang, only),
        Deck::Given { .. } => tr!(lang, "The mean of {count} cards", "カード{count}枚の平均"),
    }
}

pub fn run(mut args: TuneArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    reading.context.notes.extend(args.note_on_suspect_target());
    let chosen = args.deck.choose(&mut reading, &rules)?;

    let mut writing = reading.finish();
    let rules_file = writing.output(OutputKind::Rules, args.save_rules.as_deref())?;
    let files = writing.report_files(&args.exports, None)?;

    let mut cards = Vec::new();
    let mut labels = Vec::new();
    let (deck, basis, seed) = match chosen {
        Chosen::Dealt { ref dealer, count } => {
            let deck = Deck::Dealt { dealer, count };
            (deck, Cards::dealt(), Some(dealer.seed))
        }
        Chosen::Given(named) => {
            let mut bases = Vec::new();
            let keep = |(basis, label, card)| {
                bases.push(basis);
                labels.push(label);
                cards.push(card);
                Ok(())
            };
            let part = |card: LabelledCard| (Cards::one(&card), card.label, card.game.card);
            CardQueue::of(named, &rules).for_each(writing.context, |card| Ok(part(card)), keep)?;
            let basis = match &bases[..] {
                [only] => only.clone(),
                _ => Cards::several(labels.iter().zip(bases)),
            };
            let deck = Deck::Given {
                cards: &cards,
                labels: &labels,
            };
            (deck, basis, None)
        }
    };
    writing.context.start_threads()?;
    let tuned = with_progress(writing.context.lang, |progress| {
        let tuner = Tuner {
            rules: &rules,
            scaled: &args.scaled(),
            deck,
            progress,
        };
        tuner.tune(args.target.rate)
    })?;

    writing.save_rules(rules_file, &tuned.rules)?;
    writing.deliver(
        files,
        || json::with_seed(&tuned, seed),
        |lang| topics::tune::report(lang, &title(lang, deck), &rules, &basis, &tuned),
    )
}
