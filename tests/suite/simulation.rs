//! `simulate`: its intervals, its seeds, and how it stops.

use magical_mine::Interval;
use proptest::prelude::*;

use crate::arbitrary::{seeded, setups};
use crate::command::{board, game, game_of, json, number, run, split};

fn holds(interval: Interval, value: f64) -> bool {
    (interval.low..=interval.high).contains(&value)
}

#[test]
fn intervals_cover_the_exact_values() {
    const SEEDS: u64 = 400;
    // The short runs seldom see a full clear, which in the last case is most of the payout rate.
    let cases = [
        ("sample.txt", "{}", 5),
        ("sample.txt", "{}", 600),
        ("chance.txt", "{}", 3000),
        ("thirteen.txt", r#"{"full_clear": 10000}"#, 1000),
    ];
    for (card, rules, games) in cases {
        let game = game(&board(card), rules);
        let exact = game.solve().unwrap().odds;
        let runs: Vec<_> = (0..SEEDS)
            .map(|seed| game.simulate(games, seed).unwrap().intervals)
            .collect();
        let rates = runs
            .iter()
            .filter(|run| holds(run.payout_rate, exact.payout_rate))
            .count();
        let clears = runs
            .iter()
            .filter(|run| holds(run.full_clear, exact.full_clear))
            .count();
        // 95% of 400 is 380, with a standard deviation of 4.4.
        assert!(
            rates >= 369 && clears >= 369,
            "{card}, {games} games: {rates} and {clears} of {SEEDS}"
        );
    }
}

#[test]
fn a_long_runs_interval_is_no_wider_than_it_needs() {
    let run = game(&board("sample.txt"), "{}")
        .simulate(1_000_000, 1)
        .unwrap();
    let normal_width = 2.0 * 1.96 * run.odds.std_dev / 1e3;
    let interval = run.intervals.payout_rate;
    assert!((interval.high - interval.low) / normal_width < 1.02);
}

#[test]
fn no_clear_seen_is_not_no_chance() {
    let run = game(&board("thirteen.txt"), "{}").simulate(100, 2).unwrap();
    assert_eq!(run.odds.full_clear, 0.0);
    assert_eq!(run.intervals.full_clear.low, 0.0);
    assert!(run.intervals.full_clear.high > 0.03);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn simulate_agrees_with_solve(setup in setups(5, 12, 6)) {
        const GAMES: u64 = 40_000;
        let game = game_of(&setup);
        let exact = game.solve().unwrap().odds;
        let seen = game.simulate(GAMES, 1).unwrap().odds;
        let standard_error = exact.std_dev / (GAMES as f64).sqrt();
        prop_assert!((seen.payout_rate - exact.payout_rate).abs() <= 5.0 * standard_error + 1e-12);
        for outcome in &seen.distribution {
            let possible = exact.distribution.iter().find(|one| one.payout == outcome.payout);
            let expected = possible.expect("an impossible payout").probability * GAMES as f64;
            let counted = outcome.probability * GAMES as f64;
            prop_assert!((counted - expected).abs() <= 5.0 * expected.sqrt() + 3.0);
        }
    }
}

#[test]
fn threads_change_no_byte() {
    for more in [
        "--games 100003",
        "--precision 0.01",
        "tests/cases/cards/checkered.txt --games 17000",
    ] {
        let output = |threads: usize| {
            let line = format!("simulate --seed 3 --json --threads {threads} {more}");
            run(&split(&line)).ok()
        };
        let on_one_thread = output(1);
        assert_eq!(output(2), on_one_thread, "{more}");
        assert_eq!(output(5), on_one_thread, "{more}");
    }
}

#[test]
fn a_seed_gives_the_same_games_in_every_release() {
    let run = json(&["simulate", "--games", "100_000", "--seed", "1"]);
    assert_eq!(number(&run["games"]), 1e5);
    assert_eq!(number(&run["payout_rate"]), 1.439446);
    assert_eq!(number(&run["full_clear"]), 0.00203);
}

#[test]
fn the_printed_seed_repeats_the_run() {
    let first = json(&["simulate", "--games", "1000"]);
    let seed = first["seed"].to_string();
    let again = json(&["simulate", "--games", "1000", "--seed", &seed]);
    assert_eq!(again, first);
}

#[test]
fn precision_is_reached_and_no_lucky_start_stops_it() {
    // Only the full clear pays, once in about 55,000 games, so many runs begin with no spread.
    let rules = "--set pockets=30 --set lottas=2,4,1 \
                 --set chest_odds=0,0,0,0,0,0 --set full_clear=1000";
    for seed in 1..=6 {
        let line = format!("simulate --precision 0.01 --seed {seed} {rules}");
        let run = json(&split(&line));
        let rate = number(&run["payout_rate"]);
        let ends = &run["intervals"]["payout_rate"];
        assert!(rate - number(&ends[0]) <= 0.01);
        assert!(number(&ends[1]) - rate <= 0.01);
        assert!(number(&run["games"]) > 4e5, "{run}");
    }
}

/// Whether a process has set its handler for Ctrl-C.
#[cfg(target_os = "linux")]
fn catches_ctrl_c(process: u32) -> bool {
    const SIGINT_BIT: u64 = 0b10;
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
    let caught = u64::from_str_radix(caught.unwrap().trim(), 16).unwrap();
    caught & SIGINT_BIT != 0
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_the_games_finished() {
    use crate::command::{command, finish, start, wait_for, wait_until};

    let endless = ["simulate", "--games", "1e15", "--seed", "1", "--json"];
    let mut child = start(&mut command(&endless));
    wait_until(&mut child, |child| catches_ctrl_c(child.id()));
    let interrupt = format!("kill -INT {}", child.id());
    finish(std::process::Command::new("sh").args(["-c", &interrupt])).ok();

    let ran = wait_for(child);
    let mut cut: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(ran.code, Some(130));
    assert_eq!(cut["interrupted"], true);

    cut["interrupted"] = false.into();
    let games = cut["games"].to_string();
    assert_eq!(json(&["simulate", "--games", &games, "--seed", "1"]), cut);
}

#[test]
fn each_step_of_the_trace_is_what_a_run_of_that_length_gives() {
    use crate::command::{items, json};
    let simulate = |games: &str| json(&["simulate", "--seed", "3", "--games", games]);
    let whole = simulate("100000");
    let trace = items(&whole["trace"]);
    assert_eq!(trace[trace.len() - 1]["games"], 100_000);
    for step in trace.iter().rev().step_by(5) {
        let shorter = simulate(&step["games"].to_string());
        assert_eq!(step["payout_rate"], shorter["payout_rate"]);
        assert_eq!(step["full_clear"], shorter["full_clear"]);
    }
}
