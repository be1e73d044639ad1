//! `survey`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use crate::cli::args::{Comparing, Dealing, Exports, count, csv_help, stats_help};
use crate::cli::context::Context;
use crate::cli::help::{examples, help, word};
use crate::cli::output::OutputFile;
use crate::cli::own::Kind;
use crate::cli::progress::with_progress;
use crate::error::{Result, note};
use crate::lang::{grouped, tr};
use crate::odds::{Position, means};
use crate::report::parts::card;
use crate::report::topics::survey::Own;
use crate::report::{csv, json, topics};
use crate::study::{LabelledCard, Layouts, MAX_CARDS, Surveyor};

#[derive(Args)]
#[command(about = word("Exact odds over many generated cards", "ランダムなカードを多数作り、理論値を集計します"))]
#[command(after_help = examples(&["survey --cards 10000 --seed 1", "survey --rank my-card.txt", "survey --layout my-card.txt --save-best best.txt"]))]
pub struct Survey {
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_CARDS), help = help("Cards to solve (default: 1,000)", "調べる枚数（既定: 1,000）"))]
    cards: Option<u64>,
    #[arg(long, value_name = "CARD", help = help("Say where this card stands among them", "このカードがどのくらい上位かを表示します"))]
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
    #[arg(long, value_name = "FILE", help = help("Write the card that pays most", "ペイアウト率が最高のカードを保存します"))]
    save_best: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = help("Write the card that pays least", "ペイアウト率が最低のカードを保存します"))]
    save_worst: Option<PathBuf>,
}

pub fn run(args: Survey, context: &mut Context) -> Result<()> {
    let (cards, rules) = (args.cards.unwrap_or(1000), context.rules()?);
    let variants = context.variants(&args.comparing, &rules)?;
    let (dealer, layout) = context.dealer(&args.dealing, &rules)?;
    let mut own = args
        .rank
        .as_deref()
        .map(|path| context.card(Some(path), &rules))
        .transpose()?;
    let (table, outputs) = (
        context.output(Kind::Csv, args.csv.as_deref())?,
        context.outputs(&args.exports, None)?,
    );
    let card_files: [Option<OutputFile>; 2] = [
        context.output(Kind::Card, args.save_best.as_deref())?,
        context.output(Kind::Card, args.save_worst.as_deref())?,
    ];
    if let (Some(card), Layouts::Dealt { colours, .. }) = (&mut own, &dealer.layouts) {
        note_other_colours(context, card, *colours);
    }
    context.start_threads()?;
    let rate = |card: &LabelledCard| {
        means(&Position::start(&card.game)).map_err(|error| error.within(card.label.origin()))
    };
    let own_rate = own
        .as_ref()
        .map(rate)
        .transpose()?
        .map(|means| means.payout_rate);

    let surveyor = Surveyor {
        dealer: &dealer,
        rules: &rules,
        variants: &variants,
        stats: args.stats,
    };
    if variants
        .iter()
        .map(|variant| &variant.rules)
        .chain([&rules])
        .any(|rules| rules.pocket_weights.is_some())
    {
        say_how_long(context, &surveyor, cards)?;
    }
    let survey = with_progress(context.lang, |progress| surveyor.run(cards, progress))?;
    context.save(table, |out| csv::survey(out, &survey))?;
    for (file, extreme) in card_files.into_iter().zip([&survey.best, &survey.worst]) {
        let text = card::dealt_file(&dealer, extreme.index)?;
        context.save(file, |out| out.write_all(text.as_bytes()))?;
    }
    let rank = own_rate.map(|rate| survey.rank(rate));
    let own = Own {
        ranked: own.as_ref().zip(rank),
        layout: layout.as_ref(),
    };
    let report = topics::survey::report(
        context.lang,
        &surveyor,
        &survey,
        &own,
        outputs.xlsx.is_some(),
    )?;
    context.deliver(outputs, || json::survey(&survey, rank), |_| report)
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

/// Under weights a card takes a thousand times as long, so the first few are timed.
fn say_how_long(context: &Context, surveyor: &Surveyor<'_>, cards: u64) -> Result<()> {
    const TIMED: u64 = 3;
    let (started, timed, lang) = (Instant::now(), TIMED.min(cards), context.lang);
    (1..=timed).try_for_each(|index| surveyor.study(index).map(drop))?;
    let seconds = (started.elapsed().as_secs_f64() / timed as f64 * cards as f64
        / rayon::current_num_threads() as f64)
        .ceil() as u64;
    let time = match seconds {
        ..120 => tr!(lang, "{seconds} s", "{seconds}秒"),
        120..7200 => tr!(
            lang,
            "{minutes} minutes",
            "{minutes}分",
            minutes = seconds / 60
        ),
        _ => tr!(
            lang,
            "{hours} hours",
            "{hours}時間",
            hours = grouped(seconds / 3600)
        ),
    };
    context.console.inform(&tr!(
        lang,
        "with pocket_weights, this survey will take about {time}",
        "ポケットの重みがあるため、この調査には約{time}かかります"
    ));
    Ok(())
}
