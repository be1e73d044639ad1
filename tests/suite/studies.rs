//! `generate`, `survey`, `bankroll` and `chain`.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, from_value, json};

use crate::command::{Folder, assert_close, items, json, json_lines, number, split};
use crate::plain::{Rows, label};

#[derive(Debug, Deserialize, PartialEq)]
struct Dealt {
    colours: Rows,
    numbers: Rows,
}

fn dealt(flags: &str) -> Vec<Dealt> {
    let cards = json_lines(&split(&format!("generate --seed 1 {flags}")));
    from_value(Value::Array(cards)).unwrap()
}

fn assert_like_a_real_card(card: &Dealt, crystals: u8, palette: u8) {
    assert_eq!(card.colours[0].len(), 6);
    assert_eq!(card.colours.len(), 9);
    let colours = BTreeSet::from_iter(card.colours.concat());
    assert_eq!(colours, (1..=palette).collect());

    // Touching crystals of one colour would be labelled as one, and the count would be short.
    let labels = label(&card.colours).concat();
    assert_eq!(labels.iter().max(), Some(&crystals));
    let mut numbers = card.numbers.concat();
    for crystal in 1..=crystals {
        let mut cells = (0..labels.len()).filter(|&cell| labels[cell] == crystal);
        assert!((3..=6).contains(&cells.clone().count()));
        assert!(cells.any(|cell| numbers[cell] != 0));
    }
    numbers.retain(|&number| number != 0);
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(1..=25));
}

#[test]
fn dealt_cards_are_like_the_real_ones() {
    for crystals in 9..=18 {
        for palette in [3, 4] {
            let flags = format!("--count 40 --crystals {crystals} --colours {palette}");
            for card in dealt(&flags) {
                assert_like_a_real_card(&card, crystals, palette);
            }
        }
    }
}

#[test]
fn counts_are_even_and_shapes_varied_and_unbiased() {
    let mut by_count = [0; 14];
    let mut shapes = BTreeSet::new();
    // A tiling that started in one top corner would tend to reach sideways from it.
    let mut wide_at_left = 0u32;
    let mut wide_at_right = 0u32;
    for card in dealt("--count 5000") {
        let labels = label(&card.colours);
        let crystals = labels.concat().into_iter().max().unwrap();
        by_count[usize::from(crystals)] += 1;
        if labels[0][0] == labels[0][1] {
            wide_at_left += 1;
        }
        if labels[0][5] == labels[0][4] {
            wide_at_right += 1;
        }
        shapes.insert(labels);
    }
    // Each bound is five standard deviations from what is expected.
    for cards in &by_count[9..] {
        assert!((859..=1141).contains(cards), "{by_count:?}");
    }
    let gap = wide_at_left.abs_diff(wide_at_right);
    assert!(gap < 200, "{wide_at_left} and {wide_at_right}");
    assert!(shapes.len() > 4990);
}

#[test]
fn a_card_depends_only_on_its_seed_and_place() {
    assert_eq!(dealt("--count 3"), dealt("--count 9")[..3]);
    let survey = |threads: usize| {
        let line = "survey --cards 40 --seed 1 --stats --vary chest_line=0";
        json(&split(&format!("{line} --threads {threads}")))
    };
    assert_eq!(survey(1), survey(2));
    assert_eq!(dealt("")[0].numbers[0], [17, 0, 0, 3, 0, 0]);
}

#[test]
fn survey_is_the_mean_of_solve_over_the_dealt_cards() {
    for (dealing, rules) in [
        ("--seed 4", ""),
        (
            "--seed 5 --colours 3 --crystals 9-10",
            "--set falling=groups",
        ),
    ] {
        let folder = Folder::new();
        let generate = format!("generate --count 20 --out cards {dealing} {rules}");
        folder.run(&split(&generate)).ok();
        let cards = folder.path("cards");
        let ranked = json_lines(&[vec!["solve", &cards], split(rules)].concat());
        let sixth = ranked[5]["card"].as_str().unwrap();
        let csv = folder.path("rows.csv");
        let mut args = vec!["survey", "--cards", "20", "--rank", sixth, "--csv", &csv];
        args.extend(split(dealing));
        args.extend(split(rules));
        let survey = json(&args);

        for key in ["payout_rate", "full_clear"] {
            let sum: f64 = ranked.iter().map(|card| number(&card[key])).sum();
            assert_close(number(&survey[key]) * 20.0, sum);
            let row_sum = |row: &Value| number(&row[key]) * number(&row["cards"]);
            assert_close(items(&survey["by_crystals"]).iter().map(row_sum).sum(), sum);
        }
        assert_eq!(survey["rank"], 14.0 / 20.0);
        let median = &survey["percentiles"][2];
        assert_eq!(median["payout_rate"], ranked[10]["payout_rate"]);
        let bins = items(&survey["histogram"]);
        let binned: f64 = bins.iter().map(|bin| number(&bin["cards"])).sum();
        assert_eq!(binned, 20.0);
        assert_eq!(folder.read("rows.csv").lines().count(), 21);
    }
}

#[test]
fn bankroll_matches_a_case_worked_by_hand() {
    // One ball in two pockets pays 2.5x or nothing, so half the time a bet of 3 wins 7 medals,
    // rounded down. From 4 medals, three games end at 1 (L), 2 (WLL), 9 (WLW, WWL) or 16 (WWW).
    let folder = Folder::new();
    let rules = folder.file(
        "rules.json",
        r#"{"pockets": 2, "lottas": [1], "chest_line": 0, "full_clear": 2}"#,
    );
    let result = json(&[
        "bankroll",
        &folder.file("card.txt", "R1"),
        "--rules",
        &rules,
        "--medals",
        "4",
        "--bet",
        "3",
        "--games",
        "3",
    ]);
    assert_eq!(result["broke"], 0.625);
    assert_eq!(result["ahead"], 0.375);
    assert_eq!(result["mean_medals"], 0.5 + 0.25 + 2.25 + 2.0);
    assert_eq!(result["exact"], true);
    assert_eq!(result["broke_by"], json!([1, 1, 1, null, null]));
    assert_close(number(&result["payout_rate"]), 3.5 / 3.0);
    assert_eq!(
        result["bands"][3],
        json!({"games": 3, "medals": [1, 1, 1, 9, 16]})
    );
}

#[test]
fn too_few_medals_are_broke_at_once() {
    let result = json(&["bankroll", "--medals", "9", "--bet", "10"]);
    assert_eq!(result["broke"], 1.0);
    assert_eq!(result["ahead"], 0.0);
    assert_eq!(result["mean_medals"], 9.0);
}

#[test]
fn a_pair_lands_by_its_turn() {
    let folder = Folder::new();
    let field = folder.file("field.txt", "...\n...");
    let landed = |pair| -> Value { json(&["chain", &field, "--drop", pair])["colours"].take() };
    for (pair, rows) in [
        ("RG:2:0", [[0, 2, 0], [0, 1, 0]]),
        ("RG:2:1", [[0, 0, 0], [2, 1, 0]]),
        ("RG:2:2", [[0, 1, 0], [0, 2, 0]]),
        ("赤緑：２：３", [[0, 0, 0], [0, 1, 2]]),
        ("RG:1:1", [[0, 0, 0], [2, 1, 0]]),
        ("RG:3:3", [[0, 0, 0], [0, 1, 2]]),
    ] {
        assert_eq!(landed(pair), json!(rows), "{pair}");
    }
}

#[test]
fn a_field_may_have_more_groups_than_a_card() {
    let folder = Folder::new();
    let field = folder.file("field.txt", "RGRGRG\nGRGRGR\n".repeat(6));
    assert_eq!(json(&["chain", &field])["chains"], 0);
    assert_eq!(json(&["chain", &field, "--pop", "1"])["chains"], 1);
}
