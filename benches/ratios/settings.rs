//! Each command under each kind of setting that `check` and `wheel` can advise, against its own time
//! under the defaults.

use std::path::Path;

use crate::rows::THIRTEEN;
use crate::{deal, files_in, logs_to_fit, median, timed};

const ROUNDS: usize = 3;
const WEIGHTS: &str = "--set pocket_weights=0.88,0.95,1.02,1.09,0.91,0.98,1.05,1.12,0.94,1.01,\
                       1.08,0.9,0.97,1.04,1.11,0.93,1,1.07,0.89,0.96,1.03,1.1,0.92,0.99,1.06";
const SETTINGS: [(&str, &str); 5] = [
    (
        "Other readings",
        "--set chest_line=1 --set odds_up_target=any",
    ),
    ("Cap", "--set odds_cap=10"),
    ("Groups", "--set falling=groups"),
    ("Both", "--set odds_cap=10 --set falling=groups"),
    ("Weights", WEIGHTS),
];

/// Writes a log with a game of each kind of card. To value it is to deal the page's whole model.
fn log_of_counts(scratch: &Path) -> String {
    let row = |crystals| format!("{crystals},3,100,20\n{crystals},4,100,80\n");
    let rows: String = (9..=13).map(row).collect();
    let path = scratch.join("counts.csv");
    std::fs::write(&path, format!("crystals,colours,bet,win\n{rows}")).unwrap();
    path.display().to_string()
}

pub fn print_table(scratch: &Path, wanted: &str) {
    let cards = deal(scratch, 30);
    let counts = log_of_counts(scratch);
    let [games, _] = logs_to_fit(scratch, &files_in(&cards));
    let commands = [
        ("solve", format!("solve {THIRTEEN}")),
        ("solve --next", format!("solve {THIRTEEN} --next")),
        ("solve --why", format!("solve {THIRTEEN} --why --json")),
        ("simulate", format!("simulate {THIRTEEN} --seed 1")),
        ("solve, 30 cards", format!("solve {cards}")),
        ("survey, 30 cards", format!("survey {cards}")),
        ("survey, 100 dealt", "survey --cards 100 --seed 1".into()),
        ("bankroll, 30 cards", format!("bankroll {cards} --json")),
        ("bankroll, 1,000 dealt", "bankroll --json".into()),
        (
            "tune, 30 cards",
            format!("tune {cards} --target 200% --json"),
        ),
        ("tune, 1,000 dealt", "tune --target 200% --json".into()),
        ("account, by counts", format!("account {counts} --json")),
        ("check, 30 games", format!("check {games} --json")),
    ];
    let names = SETTINGS.map(|(name, _)| name).join(" | ");
    println!("\n| Command | Defaults | {names} |\n|---|---|---|---|---|---|---|");
    for (name, args) in commands.iter().filter(|(name, _)| name.contains(wanted)) {
        let round = |_| {
            let plain = timed(args).0;
            let ratio = |(_, setting)| timed(&format!("{args} {setting}")).0 / plain;
            (plain, SETTINGS.map(ratio))
        };
        let (times, ratios): (Vec<f64>, Vec<_>) = (0..ROUNDS).map(round).unzip();
        print!("| {name} | {:.0} ms |", median(times) * 1e3);
        for place in 0..SETTINGS.len() {
            print!(
                " {:.1}× |",
                median(ratios.iter().map(|round| round[place]).collect())
            );
        }
        println!();
    }
}
