//! `solve`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::args::{
    Comparing, Exports, cards_help, count, csv_help, odds_up_help, stats_help, svg_help,
};
use crate::cli::cards::Named;
use crate::cli::context::{Context, Outputs};
use crate::cli::help::{examples, help, word};
use crate::cli::output::OutputFile;
use crate::cli::own::Kind;
use crate::error::{NoteKind, Result, error};
use crate::game::{Game, Rules};
use crate::input::read_picks;
use crate::lang::text;
use crate::odds::{MAX_GAMES, Position};
use crate::report::parts::basis::Cards;
use crate::report::{csv, json, topics};
use crate::study::{LabelledCard, MAX_BET, Question, Variant, compare, rank};

#[derive(Args)]
#[command(about = word("Exact odds of a card, or a ranking of several", "ペイアウト率と全消し率の理論値。複数なら順位表"))]
#[command(after_help = examples(&["solve my-card.txt --what-if --html card.html", "solve my-card.txt --drawn 13,14,1/5", "solve my-cards/ --xlsx ranking.xlsx"]))]
pub struct Solve {
    #[arg(help = cards_help())]
    card: Vec<PathBuf>,
    #[arg(long, value_name = "DRAW", help = help("The balls so far: 13,14,1/5", "ここまでの入賞番号。例: 13,14,1/5"))]
    drawn: Option<String>,
    #[arg(long, value_name = "CHESTS", requires = "drawn", conflicts_with_all = ["what_if", "vary", "against"], help = odds_up_help())]
    odds_up: Option<String>,
    #[arg(long, help = help("Each number's worth as the first ball", "最初のボールの番号ごとの期待値も表示します"))]
    next: bool,
    #[arg(long, value_name = "B", value_parser = count(1..=MAX_BET), help = help("Also give medals, at this bet", "この BET での獲得枚数も表示します"))]
    bet: Option<u64>,
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_GAMES))]
    #[arg(help = help("Add the chance of a full clear in N games", "N ゲーム以内に全消しする確率も表示します"))]
    within: Option<u64>,
    #[arg(long, conflicts_with = "drawn", help = stats_help())]
    stats: bool,
    #[command(flatten)]
    comparing: Comparing,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE", help = csv_help())]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = svg_help())]
    svg: Option<PathBuf>,
}

impl Solve {
    /// Balls and chests are read for each card, whose wheel and width they must fit.
    fn question(&self, game: &Game, variants: &[Variant]) -> Result<Question> {
        let fitting = |typed: &String| {
            game.draw(typed)
                .and_then(|draw| draw.parted(&game.rules.lottas).map(drop).map(|()| draw))
        };
        let drawn = self
            .drawn
            .as_ref()
            .map(fitting)
            .transpose()
            .map_err(|error| error.within("--drawn"))?;
        let possible = |typed: &String| {
            let picks = read_picks(typed, game.width())?;
            Position::after(game, &drawn.clone().unwrap_or_default(), &picks).map(|_| picks)
        };
        let picks = self
            .odds_up
            .as_ref()
            .map(possible)
            .transpose()
            .map_err(|error| error.within("--odds-up"))?
            .unwrap_or_default();
        Ok(Question {
            drawn,
            picks,
            next: self.next,
            bet: self.bet,
            within: self.within,
            stats: self.stats,
            variants: variants.to_vec(),
        })
    }

    /// After `--drawn 13 14 1`, the shell has made two of the balls arguments of their own.
    fn refuse_stray_balls(&self) -> Result<()> {
        let is_balls = |path: &&PathBuf| {
            let word = path.to_string_lossy();
            word.contains(char::is_numeric)
                && !word.contains(|c: char| c.is_alphabetic() || c == '.')
                && !path.exists()
        };
        match self.card.iter().find(is_balls).filter(|_| self.drawn.is_some()) {
            None => Ok(()),
            Some(stray) => Err(error!(
                Usage,
                "no such file; if it belongs to --drawn or --odds-up, use commas and no spaces, as in --drawn 13,14,1/5",
                "ファイルが見つかりません。--drawn や --odds-up の続きなら、--drawn 13,14,1/5 のようにスペースではなくカンマで区切ってください"
            )
            .within(&stray.to_string_lossy())),
        }
    }
}

pub fn run(args: Solve, context: &mut Context) -> Result<()> {
    args.refuse_stray_balls()?;
    let rules = context.rules()?;
    let variants = context.variants(&args.comparing, &rules)?;
    let named = context.cards(&args.card)?;
    let (table, outputs) = (
        context.output(Kind::Csv, args.csv.as_deref())?,
        context.outputs(&args.exports, args.svg.as_deref())?,
    );
    let is_folder = args.card.iter().map(PathBuf::as_path).any(Path::is_dir);
    // A workbook's cards are not known until it is opened, and standard input can be read only once.
    let mut opened = match &named[..] {
        [only] if !is_folder => only.open(true, &rules, &mut context.notes)?,
        _ => Vec::new(),
    };
    if opened.len() == 1 {
        return one(
            &args,
            context,
            opened.remove(0),
            &variants,
            (table, outputs),
        );
    }
    if outputs.svg.is_some() {
        return Err(error!(
            Usage,
            "a picture is of one card, and several are given", "画像にできるカードは1枚だけです"
        )
        .within("--svg"));
    }
    let named = if opened.is_empty() {
        named
    } else {
        opened
            .into_iter()
            .map(|card| Named::Opened(Box::new(card)))
            .collect()
    };
    several(&args, context, (named, &rules), &variants, (table, outputs))
}

fn one(
    args: &Solve,
    context: &mut Context,
    labelled: LabelledCard,
    variants: &[Variant],
    (table, outputs): (Option<OutputFile>, Outputs),
) -> Result<()> {
    let (game, origin) = (&labelled.game, labelled.label.origin());
    let question = args.question(game, variants)?;
    context.start_threads()?;
    let solved = question
        .answer(game, &mut context.notes)
        .map_err(|error| error.within(origin))?;
    let position = question.position(game)?;

    // A card's page always has a what-if table. Known picks may not be possible under other rules, so they rule it out.
    let (rivals, mut unasked) = (Variant::rivals(&game.rules), None);
    if outputs.has_room() && variants.is_empty() && question.picks.is_empty() {
        match compare(&game.card, &question.balls(), solved.means(), &rivals) {
            Ok(rows) => unasked = Some(rows),
            Err(error) => context.notes.push(error.into_note(
                NoteKind::Incomplete,
                &text!(
                    "the what-if table is left out",
                    "ルールごとの比較は省略します"
                ),
            )),
        }
    }
    context.save(table, |out| {
        csv::ranking(out, &[(labelled.label.clone(), solved.clone())])
    })?;
    let unasked = unasked.as_deref().map(|rows| (&rivals[..], rows));
    let report =
        |lang| topics::solution::report(lang, &labelled, (&question, &position), &solved, unasked);
    context.deliver(outputs, || json::solved(&labelled.label, &solved), report)
}

fn several(
    args: &Solve,
    context: &mut Context,
    (named, rules): (Vec<Named>, &Rules),
    variants: &[Variant],
    (table, outputs): (Option<OutputFile>, Outputs),
) -> Result<()> {
    let for_workbook = outputs.xlsx.is_some();
    let (keeps_payouts, first_question) =
        (context.json || for_workbook, std::sync::OnceLock::new());
    let solved = context.each_card(named, rules, |labelled, notes| {
        let question = args.question(&labelled.game, variants)?;
        let mut solved = question.answer(&labelled.game, notes)?;
        if !keeps_payouts {
            solved.solution.odds.distribution = Vec::new();
        }
        first_question.get_or_init(|| question);
        Ok(Box::new((Cards::one(&labelled), labelled.label, solved)))
    })?;
    let (question, cards) = (
        first_question.into_inner().unwrap_or_default(),
        Cards::several(solved.iter().map(|card| (&card.1, card.0.clone()))),
    );
    let mut ranked: Vec<_> = solved.into_iter().map(|card| (card.1, card.2)).collect();
    rank(&mut ranked);

    context.save(table, |out| csv::ranking(out, &ranked))?;
    let lines = || {
        ranked
            .iter()
            .map(|(label, solved)| json::solved(label, solved))
            .collect()
    };
    context.deliver(outputs, lines, |lang| {
        topics::ranking::report(lang, rules, &question, &ranked, &cards, for_workbook)
    })
}
