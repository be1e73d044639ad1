//! `solve`

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::OnceLock;

use clap::Args;

use crate::cli::args::help::{examples, help, word};
use crate::cli::args::typed::looks_like_balls;
use crate::cli::args::{
    Comparing, Exports, cards_help, count, csv_help, odds_up_help, stats_help, svg_help,
};
use crate::cli::cards::batch::CardQueue;
use crate::cli::cards::named::Named;
use crate::cli::files::output::OutputFile;
use crate::cli::files::own::OutputKind;
use crate::cli::reading::ReadingStage;
use crate::cli::terminal::progress::with_progress;
use crate::cli::writing::{ReportFiles, Writing};
use crate::error::{NoteKind, Result, error};
use crate::game::{Draw, Game, Pick, Rules};
use crate::input::read_picks;
use crate::lang::text;
use crate::odds::{MAX_GAMES, Position, means};
use crate::report::Length;
use crate::report::parts::basis::Cards;
use crate::report::text::render;
use crate::report::{csv, json, topics};
use crate::study::{Label, LabelledCard, MAX_BET, Question, Solved, Variant, compare, rank};

#[derive(Args)]
#[command(about = word(
    "Exact odds of a card, or a ranking of several",
    "ペイアウト率と全消し率の理論値。複数なら順位表",
))]
#[command(after_help = examples(&[
    "solve my-card.txt --what-if --html card.html",
    "solve my-card.txt --drawn 13,14,1/5",
    "solve my-cards/ --xlsx ranking.xlsx",
]))]
pub struct SolveArgs {
    #[arg(help = cards_help())]
    card: Vec<PathBuf>,
    #[arg(long, value_name = "DRAW")]
    #[arg(help = help("The balls so far: 13,14,1/5", "ここまでの入賞番号。例: 13,14,1/5"))]
    drawn: Option<String>,
    #[arg(long, value_name = "CHESTS", help = odds_up_help())]
    #[arg(requires = "drawn", conflicts_with_all = ["what_if", "vary", "against"])]
    odds_up: Option<String>,
    #[arg(long)]
    #[arg(help = help(
        "Show what each number would be worth as the first ball",
        "最初の入賞番号ごとの期待値を表示します",
    ))]
    next: bool,
    #[arg(long, value_name = "B", value_parser = count(1..=MAX_BET))]
    #[arg(help = help("Also give the mean win in medals, at this bet", "この BET での平均WINも表示します"))]
    bet: Option<u64>,
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_GAMES))]
    #[arg(help = help(
        "Add the chance of a full clear in N games",
        "N ゲーム以内に全消しする確率も表示します",
    ))]
    within: Option<u64>,
    #[arg(long, conflicts_with = "drawn", help = stats_help())]
    stats: bool,
    #[arg(long)]
    #[arg(help = help(
        "Show which crystals and merges the worth comes from",
        "価値がどのクリスタルと合体から来るのかを表示します",
    ))]
    why: bool,
    #[arg(long, conflicts_with_all = ["html", "xlsx", "csv", "svg"])]
    #[arg(help = help(
        "Print each card as soon as it is ready, in order",
        "順位を付けず、計算できたカードから指定した順に表示します",
    ))]
    unranked: bool,
    #[command(flatten)]
    comparing: Comparing,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE", help = csv_help())]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = svg_help())]
    svg: Option<PathBuf>,
}

impl SolveArgs {
    /// Balls and chests are read for each card, whose wheel and width they must fit.
    fn question(&self, game: &Game, variants: &[Variant]) -> Result<Question> {
        let drawn = self.drawn(game).map_err(|error| error.within("--drawn"))?;
        let balls = drawn.clone().unwrap_or_default();
        let picks = self
            .picks(game, &balls)
            .map_err(|error| error.within("--odds-up"))?;
        Ok(Question {
            drawn,
            picks,
            next: self.next,
            bet: self.bet,
            within: self.within,
            stats: self.stats,
            why: self.why,
            variants: variants.to_vec(),
        })
    }

    /// The question and its answer for one of several cards.
    fn ask_of_each(&self, card: &LabelledCard, variants: &[Variant]) -> Result<(Question, Solved)> {
        // Balls or chests may fit some cards and not others.
        let question = self
            .question(&card.game, variants)
            .map_err(|error| error.about(card.label.origin()))?;
        let solved = question.answer(&card.game)?;
        Ok((question, solved))
    }

    /// Whether more is asked than a card's payout rate and its chance of a full clear.
    fn asks_for_detail(&self) -> bool {
        let has_values = self.drawn.is_some() || self.bet.is_some() || self.within.is_some();
        has_values || self.next || self.stats || self.why
    }

    /// The balls so far, checked against the game's lottas.
    fn drawn(&self, game: &Game) -> Result<Option<Draw>> {
        let Some(typed) = &self.drawn else {
            return Ok(None);
        };
        let draw = game.draw(typed)?;
        draw.parted(&game.rules.lottas)?;
        Ok(Some(draw))
    }

    /// The chests raised so far, checked to be possible after these balls.
    fn picks(&self, game: &Game, balls: &Draw) -> Result<Vec<Pick>> {
        let Some(typed) = &self.odds_up else {
            return Ok(Vec::new());
        };
        let picks = read_picks(typed, game.width())?;
        Position::after(game, balls, &picks)?;
        Ok(picks)
    }

    /// After `--drawn 13 14 1`, the shell has made two of the balls arguments of their own.
    fn refuse_stray_balls(&self) -> Result<()> {
        if self.drawn.is_some()
            && let Some(stray) = self.card.iter().find(|path| looks_like_balls(path))
        {
            let error = error!(
                Usage,
                "no such file; if it belongs to --drawn or --odds-up, use commas and no spaces, \
                 as in --drawn 13,14,1/5",
                "ファイルが見つかりません。--drawn や --odds-up の続きなら、--drawn 13,14,1/5 のようにスペースではなくカンマで区切ってください"
            );
            return Err(error.within(&stray.to_string_lossy()));
        }
        Ok(())
    }
}

/// All that is settled before it is known whether there is one card or several.
struct Job<'a> {
    args: SolveArgs,
    rules: Rules,
    variants: Vec<Variant>,
    csv_file: Option<OutputFile>,
    files: ReportFiles,
    writing: Writing<'a>,
}

/// What is kept of each of several cards.
struct SolvedCard {
    label: Label,
    basis: Cards,
    solved: Solved,
}

pub fn run(args: SolveArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    args.refuse_stray_balls()?;
    let rules = reading.rules()?;
    let variants = reading.variants(&args.comparing, &rules)?;
    let named = reading.cards(&args.card)?;
    let names_a_folder = args.card.iter().any(|path| path.is_dir());

    let mut writing = reading.finish();
    let csv_file = writing.output(OutputKind::Csv, args.csv.as_deref())?;
    let files = writing.report_files(&args.exports, args.svg.as_deref())?;
    let job = Job {
        args,
        rules,
        variants,
        csv_file,
        files,
        writing,
    };

    if job.args.unranked {
        job.refuse_why_of_several()?;
        return job.print_each(named);
    }
    let may_be_one = named.len() == 1 && !names_a_folder;
    let mut batch = CardQueue::of(named, &job.rules);
    if may_be_one && let Some(card) = batch.only_card(job.writing.context)? {
        return job.solve_one(card);
    }
    job.refuse_why_of_several()?;
    job.rank_several(batch)
}

impl Job<'_> {
    fn refuse_why_of_several(&self) -> Result<()> {
        if !self.args.why || self.writing.context.json {
            return Ok(());
        }
        let error = error!(
            Usage,
            "this explains one card, but several are given; give only one, or add --json",
            "理由を表示できるカードは1枚だけです。1枚だけ指定するか、--json を付けてください"
        );
        Err(error.within("--why"))
    }

    fn solve_one(mut self, card: LabelledCard) -> Result<()> {
        let game = &card.game;
        let question = self.args.question(game, &self.variants)?;
        self.writing.context.start_threads()?;
        let solved = with_progress(self.writing.context.lang, |_| question.answer(game))
            .map_err(|error| error.within(card.label.origin()))?;
        let notes = &mut self.writing.context.notes;
        notes.extend_from_slice(&solved.notes);
        let position = question.position(game)?;

        // A card's page has a what-if table even if none was asked for. Known picks rule it out,
        // since they may not be possible under other rules.
        let rivals = Variant::rivals(&game.rules);
        let mut unasked = None;
        if self.files.has_room() && self.variants.is_empty() && question.picks.is_empty() {
            match compare(&game.card, &question.balls(), solved.means(), &rivals) {
                Ok(rows) => unasked = Some(rows),
                Err(error) => {
                    let left_out = text!(
                        "the what-if table is left out",
                        "ルールごとの比較は省略します"
                    );
                    notes.push(error.into_note(NoteKind::Incomplete, &left_out));
                }
            }
        }
        let unasked = unasked.as_deref().map(|rows| (&rivals[..], rows));

        self.writing.save(self.csv_file, |out| {
            csv::ranking(out, &[(card.label.clone(), solved.clone())])
        })?;
        self.writing.deliver(
            self.files,
            || json::solved(&card.label, &solved),
            |lang| topics::solution::report(lang, &card, (&question, &position), &solved, unasked),
        )
    }

    fn print_each(self, named: Vec<Named>) -> Result<()> {
        let context = self.writing.context;
        let lang = context.lang;
        let is_json = context.json;
        let length = context.length;
        let is_table = !is_json && !self.args.asks_for_detail() && self.variants.is_empty();
        let head = if is_table {
            topics::unranked::head(lang, &self.rules)
        } else {
            String::new()
        };
        let named = named.into_iter().map(Named::without_waiting).collect();
        CardQueue::of(named, &self.rules).print_each(context, &head, |card| {
            let (question, solved) = self.args.ask_of_each(&card, &self.variants)?;
            let out = if is_json {
                json::solved(&card.label, &solved)
            } else if is_table {
                topics::unranked::row(lang, &card, solved.means())
            } else {
                let position = question.position(&card.game)?;
                let asked = (&question, &position);
                let report = topics::solution::report(lang, &card, asked, &solved, None);
                render(&report, length) + "\n"
            };
            Ok((out, solved.notes))
        })
    }

    fn shows_only_means(&self) -> bool {
        let context = &self.writing.context;
        let is_brief_text = !context.json && context.length == Length::Brief;
        let saves = self.csv_file.is_some() || self.files.has_room();
        let asks_more = self.args.asks_for_detail() || self.args.odds_up.is_some();
        is_brief_text && !saves && !asks_more && self.variants.is_empty()
    }

    /// The means take a fraction of the time that a distribution does.
    fn rank_by_means(self, batch: CardQueue) -> Result<()> {
        let cards = batch.each(self.writing.context, |card| {
            let means = means(&Position::start(&card.game))?;
            Ok((Cards::one(&card), card.label, means))
        })?;
        let basis = Cards::several(cards.iter().map(|(basis, label, _)| (label, basis.clone())));
        let mut ranked: Vec<_> = cards
            .iter()
            .map(|(_, label, means)| (label, *means))
            .collect();
        rank(&mut ranked, |&means| means);
        self.writing.deliver(self.files, String::new, |lang| {
            topics::ranking::brief_report(lang, &self.rules, &ranked, &basis)
        })
    }

    fn rank_several(mut self, batch: CardQueue) -> Result<()> {
        if self.files.svg.is_some() {
            let error = error!(
                Usage,
                "a picture shows one card, but several are given; give only one",
                "画像にできるカードは1枚だけです。1枚だけ指定してください"
            );
            return Err(error.within("--svg"));
        }
        if self.shows_only_means() {
            return self.rank_by_means(batch);
        }
        let for_workbook = self.files.xlsx.is_some();
        // A distribution takes much memory, and only JSON and workbooks show one for each card.
        let keeps_payouts = self.writing.context.json || for_workbook;
        let first_question = OnceLock::new();
        let cards = batch.each(self.writing.context, |card| {
            let (question, mut solved) = self.args.ask_of_each(&card, &self.variants)?;
            if !keeps_payouts {
                solved.solution.odds.distribution.clear();
            }
            solved.solution.odds.distribution.shrink_to_fit();
            first_question.get_or_init(|| question);
            Ok(Box::new(SolvedCard {
                basis: Cards::one(&card),
                label: card.label,
                solved,
            }))
        })?;
        let notes = cards.iter().flat_map(|card| &card.solved.notes);
        self.writing.context.notes.extend(notes.cloned());
        let question = first_question.into_inner().unwrap_or_default();
        let basis = Cards::several(cards.iter().map(|card| (&card.label, card.basis.clone())));
        let mut ranked: Vec<_> = cards
            .into_iter()
            .map(|card| (card.label, card.solved))
            .collect();
        rank(&mut ranked, Solved::means);
        let ranked: Rc<[_]> = ranked.into();

        self.writing
            .save(self.csv_file, |out| csv::ranking(out, &ranked))?;
        let json_lines = || {
            ranked
                .iter()
                .map(|(label, solved)| json::solved(label, solved))
                .collect()
        };
        self.writing.deliver(self.files, json_lines, |lang| {
            topics::ranking::report(lang, &self.rules, &question, &ranked, &basis, for_workbook)
        })
    }
}
