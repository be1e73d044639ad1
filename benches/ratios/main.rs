//! Whole commands beside the baseline, on one thread and with every answer checked: the figures of docs/speed.md.
//!
//! Each is timed in turn with the baseline, so that the ratios hold on a busy machine. An argument picks rows by name.

mod baseline;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use magical_mine::Card;

const ROUNDS: usize = 5;
const BASELINE_GAMES: u64 = 20_000;
/// Far longer than any row needs, so that only a hang reaches it.
const TIME_LIMIT: Duration = Duration::from_secs(300);
const TEN: &str = "boards/sample.txt";
const THIRTEEN: &str = "boards/thirteen.txt";
const FIFTY_FOUR: &str = "tests/cases/cards/checkered.txt";
const WEIGHTS: &str = "--set pocket_weights=0.88,0.95,1.02,1.09,0.91,0.98,1.05,1.12,0.94,1.01,1.08,0.9,0.97,1.04,1.11,0.93,1,1.07,0.89,0.96,1.03,1.1,0.92,0.99,1.06";

/// What a row's time is divided by.
#[derive(Clone, Copy)]
enum Per {
    /// So many games, to give a speed.
    Game(f64),
    /// So many cards, to give a cost.
    Card(f64),
    Run,
}

/// A name, the arguments, the baseline's card, and the payout rate that must come first in the output, give or take.
type Row = (&'static str, String, &'static str, Per, (f64, f64));

fn rows(folders: [&str; 2]) -> Vec<Row> {
    let simulate = |card: &str, games: f64, more: &str| {
        format!("simulate {card} --games {games} --seed 1 {more}")
    };
    let survey = |cards: f64, more: &str| format!("survey --cards {cards} --seed 1 {more}");
    let (groups, exact) = ("--set falling=groups", 0.0001);
    vec![
        (
            "simulate, 10 crystals",
            simulate(TEN, 1e8, ""),
            TEN,
            Per::Game(1e8),
            (1.452, 0.002),
        ),
        (
            "simulate, 10 crystals, a tenth of the games",
            simulate(TEN, 1e7, ""),
            TEN,
            Per::Game(1e7),
            (1.452, 0.006),
        ),
        (
            "simulate, 13 crystals",
            simulate(THIRTEEN, 1e8, ""),
            THIRTEEN,
            Per::Game(1e8),
            (0.3685, 0.001),
        ),
        (
            "simulate, falling=groups",
            simulate(TEN, 1e8, groups),
            TEN,
            Per::Game(1e8),
            (1.595, 0.002),
        ),
        (
            "simulate, 54 crystals",
            simulate(FIFTY_FOUR, 1e6, ""),
            FIFTY_FOUR,
            Per::Game(1e6),
            (0.536, 0.01),
        ),
        (
            "simulate, 25 weights",
            simulate(TEN, 2e7, WEIGHTS),
            TEN,
            Per::Game(2e7),
            (1.4658, 0.004),
        ),
        (
            "solve, 10 crystals",
            format!("solve {TEN}"),
            TEN,
            Per::Run,
            (1.452, exact),
        ),
        (
            "solve, 13 crystals",
            format!("solve {THIRTEEN}"),
            THIRTEEN,
            Per::Run,
            (0.3685, exact),
        ),
        (
            "solve --next, 13 crystals",
            format!("solve {THIRTEEN} --next"),
            THIRTEEN,
            Per::Run,
            (0.3685, exact),
        ),
        (
            "solve --what-if, 13 crystals",
            format!("solve {THIRTEEN} --what-if"),
            THIRTEEN,
            Per::Run,
            (0.3685, exact),
        ),
        (
            "solve, 25 weights, 10 crystals",
            format!("solve {TEN} {WEIGHTS}"),
            TEN,
            Per::Run,
            (1.4658, exact),
        ),
        (
            "solve, 25 weights, 13 crystals",
            format!("solve {THIRTEEN} {WEIGHTS}"),
            THIRTEEN,
            Per::Run,
            (0.373, exact),
        ),
        (
            "solve, a folder of 1,000",
            format!("solve {}", folders[0]),
            TEN,
            Per::Card(1e3),
            (0.853, 0.05),
        ),
        (
            "solve, a folder of 10,000",
            format!("solve {}", folders[1]),
            TEN,
            Per::Card(1e4),
            (0.853, 0.02),
        ),
        (
            "survey of 1,000",
            survey(1e3, ""),
            TEN,
            Per::Card(1e3),
            (0.853, 0.05),
        ),
        (
            "survey of 10,000",
            survey(1e4, ""),
            TEN,
            Per::Card(1e4),
            (0.853, 0.02),
        ),
        (
            "survey of 300, falling=groups",
            survey(300.0, groups),
            TEN,
            Per::Card(300.0),
            (0.8707, exact),
        ),
        (
            "bankroll, 1,000 games",
            "bankroll --games 1e3 --json".into(),
            TEN,
            Per::Run,
            (1.452, exact),
        ),
        (
            "bankroll, 10,000 games",
            "bankroll --games 1e4 --json".into(),
            TEN,
            Per::Run,
            (1.452, exact),
        ),
        (
            "bankroll, a million games",
            "bankroll --games 1e6 --json".into(),
            TEN,
            Per::Run,
            (1.452, exact),
        ),
    ]
}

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
    match serde_json::from_str::<serde_json::Value>(out) {
        Ok(json) => json["payout_rate"].as_f64().unwrap(),
        Err(_) => {
            out.split_whitespace()
                .find_map(|word| word.strip_suffix('%')?.parse::<f64>().ok())
                .unwrap()
                / 100.0
        }
    }
}

fn seconds(args: &str, (rate, within): (f64, f64)) -> f64 {
    let started = Instant::now();
    let output = command(args).output().unwrap();
    let (seconds, got) = (
        started.elapsed().as_secs_f64(),
        payout_rate(&String::from_utf8_lossy(&output.stdout)),
    );
    assert!((got - rate).abs() <= within, "{args}: {got} is not {rate}");
    seconds
}

/// The peak memory in MiB, where the system tells it and the run is long enough to ask.
fn peak(args: &str) -> Option<f64> {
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
    peak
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

fn baseline_game(card: &Card) -> f64 {
    let started = Instant::now();
    std::hint::black_box(baseline::simulate(card, BASELINE_GAMES));
    started.elapsed().as_secs_f64() / BASELINE_GAMES as f64
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    let wanted = std::env::args()
        .skip(1)
        .find(|arg| !arg.starts_with('-'))
        .unwrap_or_default();
    assert!(
        (baseline::simulate(&Card::sample(), 400_000) - 1.452).abs() < 0.03,
        "the baseline plays the same game"
    );
    let scratch = tempfile::tempdir().unwrap();
    let folders = [1000, 10_000].map(|cards| {
        let folder = scratch
            .path()
            .join(cards.to_string())
            .to_str()
            .unwrap()
            .to_owned();
        assert!(
            command(&format!("generate --seed 1 --count {cards} --out {folder}"))
                .status()
                .unwrap()
                .success()
        );
        folder
    });

    println!("| Work | Time | Against the baseline | Peak memory |\n|---|---|---|---|");
    for (name, args, card, per, answer) in rows([&folders[0], &folders[1]])
        .into_iter()
        .filter(|row| row.0.contains(&wanted))
    {
        let card = Card::parse(std::fs::read(card).unwrap()).unwrap().0;
        // This run has a time limit, so it comes before the timed ones, which wait without polling.
        let memory = peak(&args);
        let rounds: Vec<(f64, f64)> = (0..ROUNDS)
            .map(|_| (seconds(&args, answer), baseline_game(&card)))
            .collect();
        let (time, games) = (
            median(rounds.iter().map(|round| round.0).collect()),
            median(rounds.iter().map(|(time, game)| time / game).collect()),
        );
        let ratio = match per {
            Per::Game(count) => format!("{:.0}× as fast", count / games),
            Per::Card(count) => format!("{:.0} games a card", games / count),
            Per::Run => format!("{games:.0} games"),
        };
        println!(
            "| {name} | {:.1} ms | {ratio} | {} |",
            time * 1e3,
            memory.map_or("-".into(), |mib| format!("{mib:.0} MiB"))
        );
    }
}
