//! `tune`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{Dealing, Exports, cards_help, count};
use crate::cli::context::Context;
use crate::cli::help::{examples, help, word};
use crate::cli::own::Kind;
use crate::cli::progress::with_progress;
use crate::error::{Result, error, note};
use crate::game::{Card, Setting};
use crate::input::{fold, fraction, one_of};
use crate::lang::{grouped, tr};
use crate::report::parts::basis::Cards;
use crate::report::parts::card;
use crate::report::{json, topics};
use crate::study::{MAX_CARDS, SCALABLE, Tuner};

/// A target this high without a percent sign was likely meant to have one.
const SUSPECT_TARGET: f64 = 10.0;

#[derive(Args)]
#[command(about = word("Scale the prizes to a target payout rate", "目標のペイアウト率になるよう配当を調整します"))]
#[command(after_help = examples(&["tune my-card.txt --target 90%", "tune --cards 1000 --target 90% --save-rules ninety.json"]))]
pub struct Tune {
    #[arg(help = cards_help(), conflicts_with = "cards")]
    card: Vec<PathBuf>,
    #[arg(long, value_name = "RATE", value_parser = target, help = help("The mean payout rate to aim at: 90% or 0.9", "目標の平均ペイアウト率。90% か 0.9"))]
    target: (f64, bool),
    #[arg(long, value_name = "KEYS", value_parser = scaled, help = help(
        "What to scale, of chest_odds, full_clear and odds_up (default: chest_odds,full_clear)",
        "調整する配当。chest_odds、full_clear、odds_up から選びます（既定: chest_odds,full_clear）",
    ))]
    scale: Vec<Scaled>,
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_CARDS), help = help("Use so many dealt cards", "ランダムなカードをこの枚数使います"))]
    cards: Option<u64>,
    #[command(flatten)]
    dealing: Dealing,
    #[arg(long, value_name = "FILE", help = help("Write the tuned rules as a rules file", "調整後のルールをファイルに保存します"))]
    save_rules: Option<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

type Scaled = Box<[Setting]>;

/// With whether it has a percent sign.
fn target(typed: &str) -> Result<(f64, bool)> {
    Ok((fraction(typed)?, fold(typed).contains('%')))
}

fn scaled(typed: &str) -> Result<Scaled> {
    fold(typed)
        .split([',', '、'])
        .map(|name| one_of(name, &SCALABLE, Setting::name))
        .collect()
}

pub fn run(args: Tune, context: &mut Context) -> Result<()> {
    let (rules, lang, (target, is_percent)) = (context.rules()?, context.lang, args.target);
    if target >= SUSPECT_TARGET && !is_percent {
        context.notes.push(note!(
            LikelySlip,
            "--target {target} is {percent}%; for {target}%, add the sign",
            "--target {target} は {percent}% の意味です。{target}% なら % を付けてください",
            percent = target * 100.0
        ));
    }
    let is_dealing = args.dealing.crystals.is_some()
        || args.dealing.colours.is_some()
        || args.dealing.layout.is_some();
    if is_dealing && args.cards.is_none() {
        return Err(error!(
            Usage,
            "--crystals, --colours and --layout need --cards N",
            "--crystals、--colours、--layout には --cards 枚数 が必要です"
        ));
    }
    let dealer = args
        .cards
        .map(|_| context.dealer(&args.dealing, &rules))
        .transpose()?
        .map(|(dealer, _)| dealer);
    let named = if dealer.is_some() {
        Vec::new()
    } else {
        context.cards(&args.card)?
    };
    let (saved, outputs) = (
        context.output(Kind::Rules, args.save_rules.as_deref())?,
        context.outputs(&args.exports, None)?,
    );
    let own = if named.is_empty() {
        Vec::new()
    } else {
        context.each_card(named, &rules, |card, _| {
            Ok((Cards::one(&card), card.label, card.game.card))
        })?
    };
    context.start_threads()?;

    let cards = args.cards.unwrap_or(own.len() as u64);
    let card = |index: u64| -> Result<Card> {
        dealer.as_ref().map_or_else(
            || Ok(own[index as usize].2.clone()),
            |dealer| dealer.deal(index + 1),
        )
    };
    let scaled = if args.scale.is_empty() {
        vec![Setting::ChestOdds, Setting::FullClear]
    } else {
        args.scale.concat()
    };
    let tuned = with_progress(lang, |progress| {
        Tuner {
            rules: &rules,
            scaled: &scaled,
            cards,
            card: &card,
            progress,
        }
        .tune(target)
    })?;
    context.save_rules(saved, &tuned.rules)?;

    let count = grouped(cards);
    let (labelled, basis) = match (&dealer, &own[..]) {
        (Some(dealer), _) => (
            tr!(
                lang,
                "The mean of {count} generated cards, seed {seed}",
                "ランダムなカード{count}枚の平均（シード {seed}）",
                seed = dealer.seed
            ),
            Cards::dealt(),
        ),
        (None, [(basis, label, _)]) => (card::name(lang, label), basis.clone()),
        (None, own) => (
            tr!(lang, "The mean of {count} cards", "カード{count}枚の平均"),
            Cards::several(own.iter().map(|(basis, label, _)| (label, basis.clone()))),
        ),
    };
    let seed = dealer.as_ref().map(|dealer| dealer.seed);
    context.deliver(
        outputs,
        || json::tuned(&tuned, seed),
        |lang| topics::tune::report(lang, &labelled, &rules, &basis, &tuned),
    )
}
