//! `check` and `wheel` on logs that were played under a known truth.

use magical_mine::Card;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::command::{Folder, board, items, json, number, numbers};
use crate::plain::Settings;
use crate::played::{Played, below, draw, joined, random_reading};

#[test]
fn the_hidden_reading_is_among_the_best_with_or_without_a_slip() {
    const TRIALS: u32 = 100;
    const GAMES: usize = 24;
    const FIRST_GAME_LINE: usize = 2;
    const COLUMNS: &str = "card,balls,chests,raised,bet,win";
    let folder = Folder::new();
    let mut rng = Pcg64Mcg::seed_from_u64(12);
    let names = ["sample.txt", "chance.txt", "thirteen.txt"];
    let cards: [Card; 3] = names.map(|name| board(name).parse().unwrap());
    let mut rules = json(&["rules"]);
    let mut mean_share = 0.0;
    let mut surprises = Vec::new();
    for trial in 0..TRIALS {
        let hidden = random_reading(&mut rng);
        rules.as_object_mut().unwrap().extend(hidden.clone());
        let settings = Settings::new(&rules);
        let slipped = (trial % 2 == 1).then(|| below(&mut rng, GAMES));
        let mut log = format!("{COLUMNS}\n");
        for game in 0..GAMES {
            let card = &cards[game % cards.len()];
            let mut played = Played::new(&mut rng, card, &settings, 100);
            played.win += u64::from(slipped == Some(game));
            log += &played.row(COLUMNS);
        }
        folder.file("log.csv", log);

        let checked = folder.json(&["check", "log.csv"]);
        let best = items(&checked["best"]);
        let is_hidden = |one: &&Value| hidden.iter().all(|(key, value)| one[key] == *value);
        let Some(found) = best.iter().find(is_hidden) else {
            panic!("{hidden:?}: {checked}");
        };
        let slipped_line = slipped.map(|game| game + FIRST_GAME_LINE);
        assert_eq!(found["missed"], json!(slipped_line.as_slice()));
        let share = number(&found["share"]);
        let squares: f64 = best.iter().map(|one| number(&one["share"]).powi(2)).sum();
        mean_share += share / f64::from(TRIALS);
        surprises.push(share - squares);
    }
    // If shares are true chances, the hidden reading's is on average the sum of their squares.
    let bias: f64 = surprises.iter().sum();
    let variance: f64 = surprises.iter().map(|surprise| surprise * surprise).sum();
    assert!(bias.abs() < 3.0 * variance.sqrt(), "{surprises:?}");
    assert!(mean_share > 0.4, "{mean_share}, where a guess has 1 in 40");
}

/// Writes log.csv with so many games on this wheel, and gives what `wheel` makes of it.
fn test_wheel(folder: &Folder, rng: &mut Pcg64Mcg, weights: &[usize], games: usize) -> Value {
    let mut log = String::from("balls\n");
    for _ in 0..games {
        log += &joined(&draw(rng, weights));
        log += "\n";
    }
    folder.file("log.csv", log);
    folder.json(&["wheel", "log.csv"])
}

fn count_accused(tests: &[Value]) -> usize {
    let accuses = |test: &&Value| number(&test["p_value"]) < 0.05;
    tests.iter().filter(accuses).count()
}

fn has_count_outside_band(test: &Value) -> bool {
    let band = number(&test["band"][0])..=number(&test["band"][1]);
    let counts = numbers(&test["counts"]);
    counts.iter().any(|count| !band.contains(count))
}

#[test]
fn an_even_wheel_is_accused_one_time_in_twenty() {
    let folder = Folder::new();
    let mut rng = Pcg64Mcg::seed_from_u64(15);
    let tests: Vec<Value> = (0..800)
        .map(|_| test_wheel(&folder, &mut rng, &[1; 25], 100))
        .collect();
    // 40 are expected, with a standard deviation of 6.2. A test that forgot that a game's balls
    // are distinct would accuse about 1.
    let accused = count_accused(&tests);
    assert!((22..=58).contains(&accused), "{accused}");
    let strays = tests.iter().filter(|test| has_count_outside_band(test));
    assert!((10..=50).contains(&strays.count()));
    // Weights taken straight from the counts would be off by 0.12 on average.
    let off: f64 = tests
        .iter()
        .flat_map(|test| numbers(&test["weights"]))
        .map(|weight| (weight - 1.0).abs())
        .sum();
    assert!(off / (800.0 * 25.0) < 0.02, "{off}");
}

#[test]
fn a_planted_bias_is_recovered_and_handed_on() {
    let folder = Folder::new();
    let mut rng = Pcg64Mcg::seed_from_u64(16);
    let mut weights = [2; 25];
    weights[6] = 6;
    weights[12] = 1;
    let test = test_wheel(&folder, &mut rng, &weights, 20_000);
    assert!(number(&test["p_value"]) < 1e-9);

    let found = numbers(&test["weights"]);
    assert!((found.iter().sum::<f64>() - 25.0).abs() < 1e-9);
    let mean = weights.iter().sum::<usize>() as f64 / 25.0;
    for (weight, planted) in found.iter().zip(weights) {
        let ratio = weight * mean / planted as f64;
        assert!((ratio - 1.0).abs() < 0.06, "{found:?}");
    }

    let ran = folder.run(&["wheel", "log.csv", "--save-rules", "wheel.json"]);
    ran.says(&["more uneven than chance explains"]);
    let saved = folder.json(&["rules", "--rules", "wheel.json"]);
    assert_eq!(saved["pocket_weights"], test["weights"]);
}

#[test]
fn a_bias_said_to_be_detectable_is_found_four_times_in_five() {
    let folder = Folder::new();
    let mut rng = Pcg64Mcg::seed_from_u64(17);
    let mut weights = [10; 25];
    // This pocket comes up about 1.5 times as often as on an even wheel.
    weights[0] = 17;
    let tests: Vec<Value> = (0..150)
        .map(|_| test_wheel(&folder, &mut rng, &weights, 200))
        .collect();
    let ratio = |test: &Value| number(&test["counts"][0]) / number(&test["expected"]);
    let mean_ratio = tests.iter().map(ratio).sum::<f64>() / 150.0;
    let detectable = number(&tests[0]["detectable"]);
    assert!(
        (mean_ratio - detectable).abs() < 0.04,
        "{mean_ratio}: {}",
        tests[0]
    );
    assert!((100..=135).contains(&count_accused(&tests)));

    test_wheel(&folder, &mut rng, &weights, 15);
    folder
        .run(&["wheel", "log.csv"])
        .says(&["too few games", "at least 16 games"]);
}
