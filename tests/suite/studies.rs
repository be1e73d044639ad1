//! `generate`, `survey`, `bankroll` and `chain`.

use std::collections::BTreeSet;

use serde_json::{Value, from_value, json};

use crate::command::{Folder, assert_close, json, json_lines, number, run};
use crate::plain::{Rows, label};

fn dealt(more: &[&str]) -> Vec<(Rows, Rows)> {
    let cards = json_lines(&[&["generate", "--seed", "1"], more].concat());
    cards
        .into_iter()
        .map(|mut card| {
            (
                from_value(card["colours"].take()).unwrap(),
                from_value(card["numbers"].take()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn dealt_cards_are_like_the_real_ones() {
    // Touching crystals of one colour would be labelled as one, and the count would be short.
    for (count, palette) in (9..=18u8).flat_map(|count| [(count, 3u8), (count, 4)]) {
        for (colours, numbers) in dealt(&[
            "--count",
            "40",
            "--crystals",
            &count.to_string(),
            "--colours",
            &palette.to_string(),
        ]) {
            assert_eq!((colours[0].len(), colours.len()), (6, 9));
            assert_eq!(
                BTreeSet::from_iter(colours.concat()),
                (1..=palette).collect()
            );
            let (labels, mut numbers) = (label(&colours).concat(), numbers.concat());
            assert_eq!(labels.iter().max(), Some(&count));
            for crystal in 1..=count {
                let own: Vec<u8> = labels
                    .iter()
                    .zip(&numbers)
                    .filter(|(label, _)| **label == crystal)
                    .map(|(_, &number)| number)
                    .collect();
                assert!((3..=6).contains(&own.len()) && own.iter().any(|&number| number != 0));
            }
            numbers.retain(|&number| number != 0);
            numbers.sort();
            assert_eq!(numbers, Vec::from_iter(1..=25));
        }
    }
}

#[test]
fn counts_are_even_and_shapes_varied_and_unbiased() {
    let (mut by_count, mut shapes, mut corners) = ([0; 14], BTreeSet::new(), [0i32; 2]);
    for (colours, _) in dealt(&["--count", "5000"]) {
        let labels = label(&colours);
        by_count[usize::from(labels.concat().into_iter().max().unwrap())] += 1;
        // Whether each top corner's crystal reaches sideways, as a tiling that starts there would tend to.
        corners[0] += i32::from(labels[0][0] == labels[0][1]);
        corners[1] += i32::from(labels[0][5] == labels[0][4]);
        shapes.insert(labels);
    }
    // Five standard deviations each.
    assert!(
        by_count[9..]
            .iter()
            .all(|count| (859..=1141).contains(count)),
        "{by_count:?}"
    );
    assert!((corners[0] - corners[1]).abs() < 200, "{corners:?}");
    assert!(shapes.len() > 4990);
}

#[test]
fn a_card_depends_only_on_its_seed_and_place() {
    assert_eq!(dealt(&["--count", "3"]), dealt(&["--count", "9"])[..3]);
    let survey = |threads| {
        json(&[
            "survey",
            "--cards",
            "40",
            "--seed",
            "1",
            "--stats",
            "--vary",
            "chest_line=0",
            "--threads",
            threads,
        ])
    };
    assert_eq!(survey("1"), survey("2"));
    assert_eq!(dealt(&[])[0].1[0], [17, 0, 0, 3, 0, 0]);
}

#[test]
fn survey_is_the_mean_of_solve_over_the_dealt_cards() {
    for flags in [
        &["--seed", "4"][..],
        &[
            "--seed",
            "5",
            "--colours",
            "3",
            "--crystals",
            "9-10",
            "--set",
            "falling=groups",
        ],
    ] {
        let folder = Folder::new();
        run(&[
            &["generate", "--count", "20", "--out", &folder.path("cards")],
            flags,
        ]
        .concat())
        .ok();
        let rules = &flags[flags
            .iter()
            .position(|&flag| flag == "--set")
            .unwrap_or(flags.len())..];
        let ranked = json_lines(&[&["solve", &folder.path("cards")], rules].concat());
        let sixth = ranked[5]["card"].as_str().unwrap();
        let survey = json(
            &[
                &[
                    "survey",
                    "--cards",
                    "20",
                    "--rank",
                    sixth,
                    "--csv",
                    &folder.path("rows.csv"),
                ],
                flags,
            ]
            .concat(),
        );
        let by_crystals = survey["by_crystals"].as_array().unwrap();
        for key in ["payout_rate", "full_clear"] {
            let sum: f64 = ranked.iter().map(|card| number(&card[key])).sum();
            assert_close(number(&survey[key]) * 20.0, sum);
            assert_close(
                by_crystals
                    .iter()
                    .map(|row| number(&row[key]) * number(&row["cards"]))
                    .sum(),
                sum,
            );
        }
        assert_eq!(survey["rank"], 14.0 / 20.0);
        assert_eq!(
            survey["percentiles"][2]["payout_rate"],
            ranked[10]["payout_rate"]
        );
        assert_eq!(
            survey["histogram"]
                .as_array()
                .unwrap()
                .iter()
                .map(|bin| number(&bin["cards"]))
                .sum::<f64>(),
            20.0
        );
        assert_eq!(
            std::fs::read_to_string(folder.path("rows.csv"))
                .unwrap()
                .lines()
                .count(),
            21
        );
    }
}

#[test]
fn bankroll_matches_a_case_worked_by_hand() {
    // One ball in two pockets pays 2.5x or nothing, so a bet of 3 wins 7 medals, rounded down, half the time.
    // From 4 medals, three games end at 1 (L), 2 (WLL), 9 (WLW, WWL) or 16 (WWW).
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
    assert_eq!(
        [&result["broke"], &result["ahead"], &result["mean_medals"]],
        [0.625, 0.375, 0.5 + 0.25 + 2.25 + 2.0]
    );
    assert_eq!(
        (&result["exact"], &result["broke_by"]),
        (&json!(true), &json!([1, 1, 1, null, null]))
    );
    assert_close(number(&result["payout_rate"]), 3.5 / 3.0);
    assert_eq!(
        result["bands"][3],
        json!({"games": 3, "medals": [1, 1, 1, 9, 16]})
    );
}

#[test]
fn too_few_medals_are_broke_at_once() {
    let result = json(&["bankroll", "--medals", "9", "--bet", "10"]);
    assert_eq!(
        [&result["broke"], &result["ahead"], &result["mean_medals"]],
        [1.0, 0.0, 9.0]
    );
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
    assert_eq!(
        (
            json(&["chain", &field])["chains"].take(),
            json(&["chain", &field, "--pop", "1"])["chains"].take()
        ),
        (json!(0), json!(1))
    );
}
