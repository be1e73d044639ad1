//! `replay`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::args::help::{examples, help, word};
use crate::cli::args::typed::looks_like_balls;
use crate::cli::args::{Exports, count, odds_up_help};
use crate::cli::files::own::OutputKind;
use crate::cli::files::{STANDARD_INPUT, own_name, sheet_of};
use crate::cli::reading::ReadingStage;
use crate::error::{Error, Note, Result, error, note};
use crate::game::{Draw, Rules, replay};
use crate::input::{Purpose, read_picks};
use crate::lang::{Lang, join};
use crate::report::topics::check::misses::faults;
use crate::report::topics::replay::Falls;
use crate::report::{csv, json, topics};
use crate::study::LabelledCard;
use crate::study::check::TestableLog;
use crate::study::log::replayed::{Replayed, on_card, replay_all};

#[derive(Args)]
#[command(about = word(
    "Play recorded games again: one, lotta by lotta, or a whole log",
    "入賞番号からゲームを再現します（1ゲームでも、記録全体でも）",
))]
#[command(after_help = examples(&[
    "replay my-card.txt 13,14,1/5,9/2/7/20",
    "replay my-card.txt 13 14 1 5 9 2 7 20 --html game.html",
    "replay my-games.xlsx",
    "replay my-games.xlsx --line 5 --svg game.svg",
]))]
#[command(override_usage = "magical-mine replay [OPTIONS] <CARD> <DRAW>...
       magical-mine replay [OPTIONS] [CARD] <LOG>")]
pub struct ReplayArgs {
    #[arg(help = help(
        "A card, or a log with cards and balls; - is standard input",
        "カードか、カードと入賞番号の記録。- は標準入力",
    ))]
    card: PathBuf,
    #[arg(help = help("The balls, with / between lottas, or a log of balls", "入賞番号（ロッタは / で区切ります）か、その記録"))]
    draw: Vec<String>,
    #[arg(long, value_name = "N", value_parser = count(1..=u32::MAX.into()))]
    #[arg(help = help("Play only this row of the log, in full", "記録のこの行だけを、くわしく再現します"))]
    line: Option<u64>,
    #[arg(long, help = help("Draw each one-row fall", "落下を1段ずつ表示します"))]
    steps: bool,
    #[arg(long)]
    #[arg(help = help(
        "Print each step as plain matrices, to paste into Excel, Python or Mathematica",
        "各段階を数の表で出力します（Excel、Python、Mathematica への貼り付け用）",
    ))]
    grids: bool,
    #[arg(long, value_name = "CHESTS", help = odds_up_help())]
    odds_up: Option<String>,
    #[command(flatten)]
    exports: Exports,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help("Also write a row for each game of the log, as CSV", "記録のゲームごとの結果を CSV にも保存します"))]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help("Also draw the game, a panel for each lotta", "ゲームをロッタごとのコマにして、画像（SVG）にも保存します"))]
    svg: Option<PathBuf>,
}

impl ReplayArgs {
    fn falls(&self) -> Falls {
        if self.grids {
            Falls::Grids
        } else if self.steps {
            Falls::Steps
        } else {
            Falls::Skipped
        }
    }
}

pub fn run(mut args: ReplayArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let rules = reading.rules()?;
    let card = if is_draw(&args.card) {
        args.draw
            .insert(0, args.card.to_string_lossy().into_owned());
        reading.context.notes.push(note!(
            LikelySlip,
            "no card is named, so the sample is played",
            "カードの指定がないので、サンプルカードを使います"
        ));
        reading.card(None, &rules)?
    } else if args.draw.is_empty() {
        let log = reading
            .log(&args.card, Purpose::Replay, &rules)
            .map_err(|error| {
                let is_card = reading.card(Some(&args.card), &rules).is_ok();
                if is_card { no_balls() } else { error }
            })?;
        return of_log(&args, &args.card, TestableLog::of(log), &rules, reading);
    } else {
        reading.card(Some(&args.card), &rules)?
    };
    if let [only] = &args.draw[..]
        && names_a_log(Path::new(only))
    {
        let wheel = Rules {
            pockets: card.game.pockets(),
            ..rules.clone()
        };
        let log = reading.log(Path::new(only), Purpose::ReplayOnCard, &wheel)?;
        return of_log(
            &args,
            Path::new(only),
            TestableLog::of(on_card(log, card)),
            &rules,
            reading,
        );
    }
    if args.line.is_some() {
        return Err(needs_a_log().within("--line"));
    }
    let draw = card.game.draw(&args.draw.join(" "))?;
    if draw.is_empty() {
        return Err(no_balls());
    }
    reading.context.notes.extend(note_on_lottas(&rules, &draw));
    one_game(&args, &card, &draw, None, reading)
}

/// `--odds-up` takes the place of the picks of a `logged` game.
fn one_game(
    args: &ReplayArgs,
    card: &LabelledCard,
    draw: &Draw,
    logged: Option<(&TestableLog, &Replayed)>,
    reading: ReadingStage<'_>,
) -> Result<()> {
    if args.csv.is_some() {
        return Err(needs_a_log().within("--csv"));
    }
    let game = &card.game;
    let in_odds_up = |error: Error| error.within("--odds-up");
    let picks = match &args.odds_up {
        Some(typed) => read_picks(typed, game.width()).map_err(in_odds_up)?,
        None => logged.map_or(Vec::new(), |(_, replayed)| replayed.picks.clone()),
    };
    let played = replay(game, draw, &picks).map_err(in_odds_up)?;

    let mut writing = reading.finish();
    let files = writing.report_files(&args.exports, args.svg.as_deref())?;
    writing.deliver(
        files,
        || json::line(&played),
        |lang| {
            let compared =
                logged.and_then(|(log, game)| topics::replayed::compared(lang, log, game));
            topics::replay::report(lang, card, &played, &picks, args.falls(), compared)
        },
    )
}

fn of_log(
    args: &ReplayArgs,
    path: &Path,
    mut log: TestableLog,
    rules: &Rules,
    reading: ReadingStage<'_>,
) -> Result<()> {
    if let Some(line) = args.line {
        let place = place_of_line(&log, line).map_err(|error| error.within("--line"))?;
        log.games = vec![log.games.swap_remove(place)];
    }
    let log = &log;
    reading.context.start_threads()?;
    let all = replay_all(log, rules)?;
    if args.line.is_some() {
        let (logged, replayed) = (&log.games[0], &all[0]);
        // A report says this itself, but the JSON of one game has no place for it.
        if let Some(miss) = replayed.miss.as_ref().filter(|_| reading.context.json) {
            let [english, japanese] = [Lang::En, Lang::Ja].map(|lang| faults(lang, log, miss));
            let note = note!(
                LikelySlip,
                "this game is unlike its record: {english}",
                "記録と合いません: {japanese}"
            );
            reading.context.notes.push(note);
        }
        let mut card = log.cards[logged.card].clone();
        card.caveats.extend(log.caveats());
        return one_game(args, &card, &logged.draw, Some((log, replayed)), reading);
    }
    if args.steps || args.grids || args.odds_up.is_some() || args.svg.is_some() {
        return Err(error!(
            Usage,
            "--steps, --grids, --odds-up and --svg are for one game; choose it with --line",
            "--steps、--grids、--odds-up、--svg は1ゲーム用です。--line で行を指定してください"
        ));
    }
    let mut writing = reading.finish();
    let csv_file = writing.output(OutputKind::Csv, args.csv.as_deref())?;
    let files = writing.report_files(&args.exports, None)?;
    let has_page = files.html.is_some();
    writing.save(csv_file, |out| csv::replayed(out, log, &all))?;
    writing.deliver(
        files,
        || json::replayed(log, &all),
        |lang| topics::replayed::report(lang, &own_name(path), log, rules, &all, has_page),
    )
}

fn place_of_line(log: &TestableLog, line: u64) -> Result<usize> {
    let mut places = (0..log.games.len()).filter(|&place| log.games[place].line as u64 == line);
    match (places.next(), places.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err(error!(
            Mismatch,
            "line {line} has no game with a card and balls; without --line, every one is listed",
            "{line}行目には、カードと入賞番号のあるゲームがありません。--line を外すと一覧を表示します"
        )),
        _ => Err(error!(
            Ambiguous,
            "several sheets have a game in row {line}; name one after a #, as in book.xlsx#Sheet1",
            "{line}行目にゲームのあるシートが複数あります。book.xlsx#シート名 のように指定してください"
        )),
    }
}

/// A word with an extension is meant as a file, even if there is none of that name.
fn names_a_log(argument: &Path) -> bool {
    let (file, _) = sheet_of(argument);
    let has_extension = file
        .extension()
        .is_some_and(|end| end.to_string_lossy().contains(char::is_alphabetic));
    file == STANDARD_INPUT || has_extension || (file.exists() && !file.is_dir())
}

fn needs_a_log() -> Error {
    error!(
        Usage,
        "this flag is for a whole log, as in `replay my-games.xlsx`",
        "このオプションは `replay log.xlsx` のように、記録全体を指定したときに使えます"
    )
}

fn no_balls() -> Error {
    error!(
        Usage,
        "no balls given; expected a draw such as 13,14,1/5,9/2/7/20",
        "入賞番号がありません。13,14,1/5,9/2/7/20 のように指定してください"
    )
}

/// Whether lottas stand where the card should. A bare number could be a mistyped file's name, so
/// it is not taken for a draw.
fn is_draw(argument: &Path) -> bool {
    let is_bare_number = argument.to_string_lossy().chars().all(char::is_numeric);
    looks_like_balls(argument) && !is_bare_number
}

fn note_on_lottas(rules: &Rules, draw: &Draw) -> Option<Note> {
    let note = note!(
        LikelySlip,
        "the lottas are played as typed, with {typed} balls; the setting is {set}",
        "入力どおりロッタを {typed} 個で再現します（設定は {set} 個）",
        typed = join(draw.sizes(), ", "),
        set = join(&rules.lottas, ", ")
    );
    (!rules.lottas.starts_with(&draw.sizes())).then_some(note)
}
