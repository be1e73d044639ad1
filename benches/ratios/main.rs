//! The figures of docs/speed.md: whole commands on one thread.
//!
//! Each is timed in turn with the baseline, so that the ratios hold on a busy machine. An argument
//! picks rows by name.

mod baseline;
mod rows;
mod settings;

use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use magical_mine::Card;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::rows::{Answer, Per, Row, Work, rows};

const ROUNDS: usize = 5;
const BASELINE_GAMES: u64 = 20_000;
/// Far longer than any row needs, so that only a hang reaches it.
const TIME_LIMIT: Duration = Duration::from_secs(300);

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_magical-mine"));
    command
        .args(args.split_whitespace())
        .args(["--threads", "1", "--lang", "en"])
        .stderr(Stdio::null());
    command
}

/// The first payout rate in a report or its JSON.
fn payout_rate(out: &str) -> f64 {
    if let Ok(json) = serde_json::from_str::<serde_json::Value>(out) {
        // A poor fit has no rate.
        let rate = json.get("fitted").unwrap_or(&json).get("payout_rate");
        return rate.unwrap().as_f64().unwrap_or_default();
    }
    let percent = |word: &str| word.strip_suffix('%')?.parse::<f64>().ok();
    out.split_whitespace().find_map(percent).unwrap() / 100.0
}

/// The seconds that a command takes, and the payout rate that it gives.
fn timed(args: &str) -> (f64, f64) {
    let started = Instant::now();
    let output = command(args).output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    (
        seconds,
        payout_rate(&String::from_utf8_lossy(&output.stdout)),
    )
}

fn seconds(args: &str, Answer { rate, within }: Answer) -> f64 {
    let (seconds, got) = timed(args);
    assert!((got - rate).abs() <= within, "{args}: {got} is not {rate}");
    seconds
}

/// Runs the command within the time limit. It gives the peak memory in MiB too, where the system
/// tells it and the run is long enough to ask.
fn watch(args: &str) -> (ExitStatus, Option<f64>) {
    let mut child = command(args).stdout(Stdio::null()).spawn().unwrap();
    let started = Instant::now();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        if started.elapsed() > TIME_LIMIT {
            child.kill().unwrap();
            child.wait().unwrap();
            panic!("{args}: still running after {TIME_LIMIT:?}");
        }
        peak = peak_so_far(child.id()).or(peak);
        std::thread::sleep(Duration::from_micros(200));
    }
    (child.wait().unwrap(), peak)
}

/// The most memory that a running process has held, in MiB.
fn peak_so_far(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kib: f64 = line.trim_end_matches("kB").trim().parse().ok()?;
    Some(kib / 1024.0)
}

/// The seconds that the baseline takes for one game.
fn baseline_game(card: &Card) -> f64 {
    let started = Instant::now();
    std::hint::black_box(baseline::simulate(card, BASELINE_GAMES));
    started.elapsed().as_secs_f64() / BASELINE_GAMES as f64
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Deals so many cards into a new folder, and gives its path.
fn deal(scratch: &Path, cards: usize) -> String {
    let folder = scratch.join(cards.to_string()).display().to_string();
    let args = format!("generate --seed 1 --count {cards} --out {folder}");
    let (status, _peak) = watch(&args);
    assert!(status.success(), "{args}");
    folder
}

/// Writes a log of games that each paid back half, on these cards in turn, and gives its path.
fn log(scratch: &Path, games: usize, cards: &[String]) -> String {
    let row = |(game, card): (usize, &String)| {
        let win = 5 + game % 47;
        format!("{card},{},{win}\n", 2 * win)
    };
    let rows: String = (0..games).zip(cards.iter().cycle()).map(row).collect();
    let path = scratch.join(format!("{games}.csv"));
    std::fs::write(&path, format!("card,bet,win\n{rows}")).unwrap();
    path.display().to_string()
}

/// Writes a log of a game on each card, with its win under ten changed rules. A second log has each
/// win in the next game's row, so that no rules fit it. It gives their paths.
fn logs_to_fit(scratch: &Path, cards: &[String]) -> [String; 2] {
    const TEN_CHANGES: &str = "--set chest_odds=0.8,0.3,0.1,0.3,0.5,1 --set full_clear=50 \
                               --set chest_line=1 --set falling=groups --set odds_up_mode=flat";
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut game = |card| {
        let mut pockets: Vec<String> = (1..=25).map(|number| number.to_string()).collect();
        let (balls, _) = pockets.partial_shuffle(&mut rng, 8);
        format!("{card},{}", balls.join(" "))
    };
    let games: Vec<String> = cards.iter().map(&mut game).collect();
    let write = |name: &str, text: String| {
        std::fs::write(scratch.join(name), text).unwrap();
        scratch.join(name).display().to_string()
    };
    let draws = write("draws.csv", format!("card,balls\n{}", games.join("\n")));
    let replayed = command(&format!("replay {draws} --json {TEN_CHANGES}")).output();
    let replayed: serde_json::Value = serde_json::from_slice(&replayed.unwrap().stdout).unwrap();
    [0, 1].map(|slip| {
        let row = |(at, game)| {
            let payout = &replayed["games"][(at + slip) % games.len()]["payout"]["max"];
            format!("{game},100,{:.0}\n", 100.0 * payout.as_f64().unwrap())
        };
        let rows: String = games.iter().enumerate().map(row).collect();
        write(
            &format!("fit{slip}.csv"),
            format!("card,balls,bet,win\n{rows}"),
        )
    })
}

fn files_in(folder: &str) -> Vec<String> {
    let files = std::fs::read_dir(folder).unwrap();
    let mut paths: Vec<String> = files
        .map(|file| file.unwrap().path().display().to_string())
        .collect();
    paths.sort();
    paths
}

fn measure(row: &Row) {
    let Work { args, card, per } = &row.work;
    let (card, _notes) = Card::parse(std::fs::read(card).unwrap()).unwrap();
    // This run has a time limit, so it comes before the timed ones, which wait without polling.
    let memory = match watch(args) {
        (_, Some(mib)) => format!("{mib:.0} MiB"),
        (_, None) => "-".into(),
    };
    let mut times = Vec::new();
    let mut costs_in_games = Vec::new();
    for _ in 0..ROUNDS {
        let time = seconds(args, row.answer);
        times.push(time);
        costs_in_games.push(time / baseline_game(&card));
    }
    let milliseconds = median(times) * 1e3;
    let games = median(costs_in_games);
    let ratio = match per {
        Per::Game(count) => format!("{:.0}× as fast", count / games),
        Per::Card(count) => format!("{:.0} games a card", games / count),
        Per::Run => format!("{games:.0} games"),
    };
    let name = row.name;
    println!("| {name} | {milliseconds:.1} ms | {ratio} | {memory} |");
}

fn main() {
    let mut args = std::env::args().skip(1);
    let wanted = args.find(|arg| !arg.starts_with('-')).unwrap_or_default();
    assert!(
        (baseline::simulate(&Card::sample(), 400_000) - 1.452).abs() < 0.03,
        "the baseline plays the same game"
    );
    let scratch = tempfile::tempdir().unwrap();
    let thousand = deal(scratch.path(), 1000);
    let ten_thousand = deal(scratch.path(), 10_000);
    let on_cards = log(scratch.path(), 10_000, &files_in(&thousand));
    let money_alone = log(scratch.path(), 100_000, &[String::new()]);
    let [fitting, unfitting] = logs_to_fit(scratch.path(), &files_in(&thousand));

    println!("| Work | Time | Against the baseline | Peak memory |\n|---|---|---|---|");
    for row in rows(
        [&thousand, &ten_thousand],
        [&on_cards, &money_alone, &fitting, &unfitting],
    ) {
        if row.name.contains(&wanted) {
            measure(&row);
        }
    }
    settings::print_table(scratch.path(), &wanted);
}
