//! `check` and `wheel` on logs that were played under a known truth.

use magical_mine::{Card, Grid};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::command::{Folder, board, json, number};
use crate::plain::{Plain, Settings};

fn below(rng: &mut Pcg64Mcg, count: usize) -> usize {
    (rng.next_u64() % count as u64) as usize
}

fn joined(items: impl IntoIterator<Item = usize>) -> String {
    Some(
        items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(" "),
    )
    .filter(|all| !all.is_empty())
    .unwrap_or("-".into())
}

/// Eight balls, each free pocket taking its share of the free weight.
fn draw(rng: &mut Pcg64Mcg, weights: &[usize]) -> Vec<u8> {
    let mut wheel: Vec<u8> = (1..)
        .zip(weights)
        .flat_map(|(ball, &weight)| vec![ball; weight])
        .collect();
    let take = |_| {
        let ball = wheel[below(rng, wheel.len())];
        wheel.retain(|&other| other != ball);
        ball
    };
    (0..8).map(take).collect()
}

/// A row of a log, with `slip` added to its win.
fn play(rng: &mut Pcg64Mcg, card: &Card, settings: &Settings, slip: u64) -> String {
    let rows = |grid: &Grid| grid.rows().map(<[u8]>::to_vec).collect();
    let (mut plain, balls) = (
        Plain::new(&rows(card.colours()), &rows(card.numbers()), settings),
        draw(rng, &[1; 25]),
    );
    let mut rest = &balls[..];
    settings
        .lottas
        .iter()
        .for_each(|&size| drop(plain.play(rest.split_off(..size).unwrap())));
    let picks: Vec<usize> = plain
        .odds_ups
        .iter()
        .map(|(_, eligible)| eligible[below(rng, eligible.len())])
        .collect();
    let (balls, chests) = (
        joined(balls.into_iter().map(usize::from)),
        joined(plain.won().into_iter().map(|column| column + 1)),
    );
    let (raised, win) = (
        joined(picks.iter().rev().map(|column| column + 1)),
        plain.payout(&picks) / 10_000 + slip,
    );
    format!(
        "{},{balls},{chests},{raised},100,{win}\n",
        card.line().unwrap()
    )
}

#[test]
fn the_hidden_reading_is_among_the_best_with_or_without_a_slip() {
    let (folder, mut rng) = (Folder::new(), Pcg64Mcg::seed_from_u64(12));
    let cards = ["sample.txt", "chance.txt", "thirteen.txt"]
        .map(|name| board(name).parse::<Card>().unwrap());
    let (mut rules, mut believed, mut surprises) = (json(&["rules"]), 0.0, Vec::new());
    for trial in 0..100 {
        let hidden = json!({
            "falling": (["crystals", "groups"][below(&mut rng, 2)]),
            "chest_line": below(&mut rng, 5),
            "odds_up_mode": (["times_base", "flat"][below(&mut rng, 2)]),
            "odds_up_target": (["unwon", "any"][below(&mut rng, 2)]),
        });
        let hidden = hidden.as_object().unwrap();
        rules.as_object_mut().unwrap().extend(hidden.clone());
        let (settings, slipped) = (
            Settings::new(&rules),
            (trial % 2 == 1).then(|| below(&mut rng, 24)),
        );
        let rows: String = (0..24)
            .map(|game| {
                play(
                    &mut rng,
                    &cards[game % 3],
                    &settings,
                    u64::from(slipped == Some(game)),
                )
            })
            .collect();
        folder.file(
            "log.csv",
            format!("card,balls,chests,raised,bet,win\n{rows}"),
        );

        let checked = folder.json(&["check", "log.csv"]);
        let is_hidden = |best: &&Value| hidden.iter().all(|(key, value)| best[key] == *value);
        let found = checked["best"]
            .as_array()
            .unwrap()
            .iter()
            .find(is_hidden)
            .unwrap_or_else(|| panic!("{hidden:?}: {checked}"));
        assert_eq!(
            found["missed"],
            json!(Vec::from_iter(slipped.map(|game| game + 2)))
        );
        let squares: f64 = checked["best"]
            .as_array()
            .unwrap()
            .iter()
            .map(|best| number(&best["share"]).powi(2))
            .sum();
        believed += number(&found["share"]) / 100.0;
        surprises.push(number(&found["share"]) - squares);
    }
    // If shares are true chances, the hidden reading's is on average the sum of their squares.
    let spread = surprises
        .iter()
        .map(|surprise| surprise * surprise)
        .sum::<f64>()
        .sqrt();
    assert!(
        surprises.iter().sum::<f64>().abs() < 3.0 * spread,
        "{surprises:?}"
    );
    assert!(believed > 0.4, "{believed}, where a guess has 1 in 40");
}

fn test_wheel(folder: &Folder, rng: &mut Pcg64Mcg, weights: &[usize], games: usize) -> Value {
    let rows: String = (0..games)
        .map(|_| joined(draw(rng, weights).into_iter().map(usize::from)) + "\n")
        .collect();
    folder.file("log.csv", format!("balls\n{rows}"));
    folder.json(&["wheel", "log.csv"])
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(number).collect()
}

#[test]
fn an_even_wheel_is_accused_one_time_in_twenty() {
    let (folder, mut rng) = (Folder::new(), Pcg64Mcg::seed_from_u64(15));
    let tests: Vec<Value> = (0..800)
        .map(|_| test_wheel(&folder, &mut rng, &[1; 25], 100))
        .collect();
    // 40 are expected, with a standard deviation of 6.2. Without the allowance for distinct pockets it would be about 1.
    let accused = tests
        .iter()
        .filter(|test| number(&test["p_value"]) < 0.05)
        .count();
    assert!((22..=58).contains(&accused), "{accused}");
    let strays = |test: &&Value| {
        numbers(&test["counts"])
            .iter()
            .any(|count| !(number(&test["band"][0])..=number(&test["band"][1])).contains(count))
    };
    assert!((10..=50).contains(&tests.iter().filter(strays).count()));
    // The counts themselves are off by 0.12 on average.
    let off: f64 = tests
        .iter()
        .flat_map(|test| numbers(&test["weights"]))
        .map(|weight| (weight - 1.0).abs())
        .sum();
    assert!(off / (800.0 * 25.0) < 0.02, "{off}");
}

#[test]
fn a_planted_bias_is_recovered_and_handed_on() {
    let (folder, mut rng, mut weights) = (Folder::new(), Pcg64Mcg::seed_from_u64(16), [2; 25]);
    (weights[6], weights[12]) = (6, 1);
    let test = test_wheel(&folder, &mut rng, &weights, 20_000);
    let (found, mean) = (
        numbers(&test["weights"]),
        weights.iter().sum::<usize>() as f64 / 25.0,
    );
    assert!(number(&test["p_value"]) < 1e-9 && (found.iter().sum::<f64>() - 25.0).abs() < 1e-9);
    assert!(
        found
            .iter()
            .zip(weights)
            .all(|(found, planted)| (found * mean / planted as f64 - 1.0).abs() < 0.06),
        "{found:?}"
    );
    folder
        .run(&["wheel", "log.csv", "--save-rules", "wheel.json"])
        .says(&["more uneven than chance explains"]);
    assert_eq!(
        folder.json(&["rules", "--rules", "wheel.json"])["pocket_weights"],
        test["weights"]
    );
}

#[test]
fn a_bias_said_to_be_detectable_is_found_four_times_in_five() {
    let (folder, mut rng, mut weights) = (Folder::new(), Pcg64Mcg::seed_from_u64(17), [10; 25]);
    // This pocket comes up about 1.5 times as often as on an even wheel.
    weights[0] = 17;
    let tests: Vec<Value> = (0..150)
        .map(|_| test_wheel(&folder, &mut rng, &weights, 200))
        .collect();
    let often = tests
        .iter()
        .map(|test| number(&test["counts"][0]) / number(&test["expected"]))
        .sum::<f64>()
        / 150.0;
    assert!(
        (often - number(&tests[0]["detectable"])).abs() < 0.04,
        "{often}: {}",
        tests[0]
    );
    assert!(
        (100..=135).contains(
            &tests
                .iter()
                .filter(|test| number(&test["p_value"]) < 0.05)
                .count()
        )
    );

    test_wheel(&folder, &mut rng, &weights, 15);
    folder
        .run(&["wheel", "log.csv"])
        .says(&["too few games", "at least 16 games"]);
}
