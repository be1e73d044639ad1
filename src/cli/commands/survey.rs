//! `survey`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use crate::cli::args::{Comparing, Dealing, Exports, count, csv_help, stats_help};
use crate::cli::context::Context;
use crate::cli::help::{examples, help, word};
use crate::cli::own::Kind;
use crate::cli::progress::with_progress;
use crate::cli::reading::Reading;
use crate::error::{Result, note};
use crate::game::Rules;
use crate::lang::{Lang, grouped, tr};
use crate::odds::{Position, means};
use crate::report::parts::card;
use crate::report::topics::survey::Own;
use crate::report::{csv, json, topics};
use crate::study::{LabelledCard, Layouts, MAX_CARDS, Surveyor};

const DEFAULT_CARDS: u64 = 1000;

#[derive(Args)]
#[command(about = word(
    "Exact odds over many generated cards",
    "ランダムなカードを多数作り、理論値を集計します",
))]
#[command(after_help = examples(&[
    "survey --cards 10000 --seed 1",
    "survey --rank my-card.txt",
    "survey --layout my-card.txt --save-best best.txt",
]))]
pub struct Survey {
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_CARDS))]
    #[arg(help = help("Cards to solve (default: 1,000)", "調べる枚数（既定: 1,000）"))]
    cards: Option<u64>,
    #[arg(long, value_name = "CARD")]
    #[arg(help = help(
        "Say where this card stands among them",
        "このカードがどのくらい上位かを表示します",
    ))]
    rank: Option<PathBuf>,
    #[command(flatten)]
    dealing: Dealing,
    #[arg(long, help = stats_help())]
    stats: bool,
    #[command(flatten)]
    comparing: Comparing,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE", help = csv_help())]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help("Write the card that pays most", "ペイアウト率が最高のカードを保存します"))]
    save_best: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help("Write the card that pays least", "ペイアウト率が最低のカードを保存します"))]
    save_worst: Option<PathBuf>,
}

pub fn run(args: Survey, mut reading: Reading<'_>) -> Result<()> {
    let cards = args.cards.unwrap_or(DEFAULT_CARDS);
    let rules = reading.rules()?;
    let variants = reading.variants(&args.comparing, &rules)?;
    let (dealer, layout) = reading.dealer(&args.dealing, &rules)?;
    let mut own_card = match &args.rank {
        Some(path) => Some(reading.card(Some(path), &rules)?),
        None => None,
    };

    let mut writing = reading.finish();
    let csv_file = writing.output(Kind::Csv, args.csv.as_deref())?;
    let files = writing.report_files(&args.exports, None)?;
    let best_file = writing.output(Kind::Card, args.save_best.as_deref())?;
    let worst_file = writing.output(Kind::Card, args.save_worst.as_deref())?;

    if let Some(card) = &mut own_card
        && let Layouts::Dealt { colours, .. } = dealer.layouts
    {
        note_other_colours(writing.context, card, colours);
    }
    writing.context.start_threads()?;
    let own_rate = own_card.as_ref().map(payout_rate).transpose()?;
    let surveyor = Surveyor {
        dealer: &dealer,
        rules: &rules,
        variants: &variants,
        stats: args.stats,
    };
    if has_weights(&surveyor) {
        say_how_long(writing.context, &surveyor, cards)?;
    }
    let lang = writing.context.lang;
    let survey = with_progress(lang, |progress| surveyor.run(cards, progress))?;

    writing.save(csv_file, |out| csv::survey(out, &survey))?;
    for (file, extreme) in [(best_file, &survey.best), (worst_file, &survey.worst)] {
        let text = card::dealt_file(&dealer, extreme.index)?;
        writing.save(file, |out| out.write_all(text.as_bytes()))?;
    }
    let rank = own_rate.map(|rate| survey.rank(rate));
    let own = Own {
        ranked: own_card.as_ref().zip(rank),
        layout: layout.as_ref(),
    };
    let for_workbook = files.xlsx.is_some();
    let report = topics::survey::report(lang, &surveyor, &survey, &own, for_workbook)?;
    writing.deliver(files, || json::survey(&survey, rank), |_| report)
}

fn payout_rate(card: &LabelledCard) -> Result<f64> {
    let start = Position::start(&card.game);
    let means = means(&start).map_err(|error| error.within(card.label.origin()))?;
    Ok(means.payout_rate)
}

fn note_other_colours(context: &mut Context, card: &mut LabelledCard, dealt: usize) {
    let own = card.game.card.colour_count();
    if own != dealt {
        let note = note!(
            LikelySlip,
            "this card has {own} colours, but is ranked among cards of {dealt}; see --colours",
            "このカードは{own}色ですが、{dealt}色のカードと比べます（--colours で変更できます）"
        );
        card.caveats.push(note.clone());
        context.notes.push(note.within(card.label.origin()));
    }
}

fn has_weights(surveyor: &Surveyor<'_>) -> bool {
    let is_weighted = |rules: &Rules| rules.pocket_weights.is_some();
    is_weighted(surveyor.rules)
        || surveyor
            .variants
            .iter()
            .any(|variant| is_weighted(&variant.rules))
}

/// Under weights a card takes a thousand times as long, so the first few are timed.
fn say_how_long(context: &Context, surveyor: &Surveyor<'_>, cards: u64) -> Result<()> {
    const MOST_TIMED: u64 = 3;
    let timed = cards.min(MOST_TIMED);
    let started = Instant::now();
    for index in 1..=timed {
        surveyor.study(index)?;
    }
    let seconds_per_card = started.elapsed().as_secs_f64() / timed as f64;
    let seconds = seconds_per_card * cards as f64 / rayon::current_num_threads() as f64;
    let time = rough_time(context.lang, seconds.ceil() as u64);
    context.console.inform(&tr!(
        context.lang,
        "with pocket_weights, this survey will take about {time}",
        "ポケットの重みがあるため、この調査には約{time}かかります"
    ));
    Ok(())
}

/// A time in the largest unit of which it has at least two.
fn rough_time(lang: Lang, seconds: u64) -> String {
    let minutes = seconds / 60;
    let hours = minutes / 60;
    if hours >= 2 {
        let hours = grouped(hours);
        tr!(lang, "{hours} hours", "{hours}時間")
    } else if minutes >= 2 {
        tr!(lang, "{minutes} minutes", "{minutes}分")
    } else {
        tr!(lang, "{seconds} s", "{seconds}秒")
    }
}
