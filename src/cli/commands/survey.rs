//! `survey`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::deck::DeckArgs;
use crate::cli::args::help::{examples, help, word};
use crate::cli::args::{Comparing, Exports, csv_help, seed_help, stats_help};
use crate::cli::cards::batch::CardQueue;
use crate::cli::context::Context;
use crate::cli::files::own::OutputKind;
use crate::cli::reading::ReadingStage;
use crate::cli::terminal::progress::with_progress;
use crate::error::{Result, note};
use crate::game::Rules;
use crate::odds::Mixture;
use crate::report::csv::CardKey;
use crate::report::parts::basis::Cards;
use crate::report::parts::card;
use crate::report::topics::survey::dealt::Own;
use crate::report::topics::survey::given::Given;
use crate::report::{Length, csv, json, topics};
use crate::study::{
    Findings, Label, LabelledCard, Layouts, MANY_CARDS, Surveyor, Variant, means_among,
};

#[derive(Args)]
#[command(about = word(
    "What the game pays, over your cards or generated ones",
    "記録したカードやランダムなカードの理論値を集計します",
))]
#[command(after_help = examples(&[
    "survey my-cards/ --what-if",
    "survey --cards 10000 --seed 1",
    "survey --rank my-card.txt",
    "survey --layout my-card.txt --save-best best.txt",
]))]
#[command(mut_arg("seed", |seed| seed.help(seed_help()).conflicts_with("card")))]
pub struct SurveyArgs {
    #[command(flatten)]
    deck: DeckArgs,
    #[arg(long, value_name = "CARD")]
    #[arg(help = help(
        "Say where this card stands among them",
        "このカードが全体のどのあたりかを表示します",
    ))]
    rank: Option<PathBuf>,
    #[arg(long, help = stats_help())]
    stats: bool,
    #[command(flatten)]
    comparing: Comparing,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE", help = csv_help())]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with = "card")]
    #[arg(help = help("Write the card that pays most", "ペイアウト率が最高のカードを保存します"))]
    save_best: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with = "card")]
    #[arg(help = help("Write the card that pays least", "ペイアウト率が最低のカードを保存します"))]
    save_worst: Option<PathBuf>,
}

pub fn run(args: SurveyArgs, reading: ReadingStage<'_>) -> Result<()> {
    if args.deck.card.is_empty() {
        survey_dealt(args, reading)
    } else {
        survey_given(args, reading)
    }
}

impl SurveyArgs {
    fn surveyor<'a>(&self, rules: &'a Rules, variants: &'a [Variant]) -> Surveyor<'a> {
        Surveyor {
            rules,
            variants,
            stats: self.stats,
        }
    }

    fn ranked(
        &self,
        reading: &mut ReadingStage<'_>,
        rules: &Rules,
    ) -> Result<Option<LabelledCard>> {
        let read = |path| reading.card(Some(path), rules);
        self.rank.as_deref().map(read).transpose()
    }
}

fn survey_dealt(args: SurveyArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let cards = args.deck.count();
    let rules = reading.rules()?;
    let variants = reading.variants(&args.comparing, &rules)?;
    let (dealer, layout) = reading.dealer(&args.deck.dealing, &rules)?;
    let mut own_card = args.ranked(&mut reading, &rules)?;

    let mut writing = reading.finish();
    let csv_file = writing.output(OutputKind::Csv, args.csv.as_deref())?;
    let files = writing.report_files(&args.exports, None)?;
    let best_file = writing.output(OutputKind::Card, args.save_best.as_deref())?;
    let worst_file = writing.output(OutputKind::Card, args.save_worst.as_deref())?;

    if let Some(card) = &mut own_card
        && let Layouts::Dealt { colours, .. } = dealer.layouts
    {
        note_other_colours(writing.context, card, colours);
    }
    writing.context.start_threads()?;
    let own_rate = own_card.as_ref().map(payout_rate).transpose()?;
    let surveyor = args.surveyor(&rules, &variants);
    let lang = writing.context.lang;
    let survey = with_progress(lang, |progress| surveyor.dealt(&dealer, cards, progress))?;
    note_binning(writing.context, survey.game.as_ref());

    let identity = |index: u64| CardKey {
        card: index.to_string(),
        line: dealer.deal(index).ok().and_then(|card| card.line()),
    };
    writing.save(csv_file, |out| {
        csv::survey(out, &survey, (1..=cards).map(identity))
    })?;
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
    let report =
        topics::survey::dealt::report(lang, &surveyor, &dealer, &survey, &own, for_workbook)?;
    writing.deliver(files, || json::survey(&survey, rank), |_| report)
}

/// A given card, once it is solved.
struct Studied {
    label: Label,
    line: Option<String>,
    basis: Cards,
    findings: Findings,
}

fn survey_given(args: SurveyArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    let variants = reading.variants(&args.comparing, &rules)?;
    let named = reading.cards(&args.deck.card)?;
    let own_card = args.ranked(&mut reading, &rules)?;

    let mut writing = reading.finish();
    let csv_file = writing.output(OutputKind::Csv, args.csv.as_deref())?;
    let files = writing.report_files(&args.exports, None)?;
    let for_workbook = files.xlsx.is_some();

    writing.context.start_threads()?;
    let own_rate = own_card.as_ref().map(payout_rate).transpose()?;
    let surveyor = args.surveyor(&rules, &variants);
    let is_brief_text = !writing.context.json && writing.context.length == Length::Brief;
    let shows_payouts = !is_brief_text || files.has_room() || args.stats;
    let mut batch = CardQueue::of(named, &rules);
    let count = batch.count_up_to(MANY_CARDS, writing.context.lang);
    let study = |card: LabelledCard| {
        Ok(Studied {
            findings: surveyor.study(&card.game, count, shows_payouts)?,
            line: card.game.card.line(),
            basis: Cards::one(&card),
            label: card.label,
        })
    };
    let mut totals = surveyor.totals_of_given();
    let mut basis = Cards::default();
    let mut identities = Vec::new();
    let mut labels = Vec::new();
    batch.for_each(writing.context, study, |card| {
        totals.add(card.findings);
        basis.add(&card.label, card.basis);
        if csv_file.is_some() {
            identities.push(CardKey {
                card: card.label.origin().into(),
                line: card.line,
            });
        }
        if for_workbook {
            labels.push(card.label);
        }
        Ok(())
    })?;
    if let Some(card) = &own_card {
        basis.add(&card.label, Cards::one(card));
    }
    let mut survey = totals.finish()?;
    note_binning(writing.context, survey.game.as_ref());
    let compared = with_progress(writing.context.lang, |_| survey.compare_with_dealer(&rules));

    writing.save(csv_file, |out| {
        csv::survey(out, &survey, identities.into_iter())
    })?;
    let rank = own_rate.map(|rate| survey.rank(rate));
    let given = Given {
        labels: &labels,
        basis: &basis,
        compared,
        ranked: own_card.as_ref().zip(rank),
    };
    writing.deliver(
        files,
        || json::survey_of_given(&survey, rank, compared),
        |lang| topics::survey::given::report(lang, &surveyor, &survey, &given, for_workbook),
    )
}

fn note_binning(context: &mut Context, game: Option<&Mixture>) {
    context.notes.extend(game.and_then(Mixture::binning_note));
}

fn payout_rate(card: &LabelledCard) -> Result<f64> {
    let means = means_among(&card.game, 1).map_err(|error| error.within(card.label.origin()))?;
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
