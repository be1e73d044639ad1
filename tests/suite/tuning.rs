//! What `tune` says of one game.

use crate::command::{Folder, assert_close, board, items, json_lines, number, split};

#[test]
fn win_rate_and_volatility_are_those_of_all_the_cards_payouts() {
    let folder = Folder::new();
    folder
        .run(&split("generate --count 3 --seed 2 --out cards"))
        .ok();
    let tuned = folder.json(&split("tune cards --target 150% --save-rules tuned.json"));
    let cards = folder.path("cards");
    let rules = folder.path("tuned.json");
    for (ending, args) in [
        ("_before", &["solve", &cards][..]),
        ("", &["solve", &cards, "--rules", &rules]),
    ] {
        let solved = json_lines(args);
        let mean = |of: fn(f64) -> f64| -> f64 {
            solved
                .iter()
                .flat_map(|card| items(&card["distribution"]))
                .map(|row| of(number(&row["payout"])) * number(&row["probability"]) / 3.0)
                .sum()
        };
        let win_rate = mean(|payout| f64::from(payout > 0.0));
        let variance = mean(|payout| payout * payout) - mean(|payout| payout).powi(2);
        assert_close(number(&tuned[format!("win_rate{ending}")]), win_rate);
        assert_close(number(&tuned[format!("std_dev{ending}")]), variance.sqrt());
    }
}

#[test]
fn payouts_too_many_to_list_leave_out_only_the_volatility() {
    let folder = Folder::new();
    let rules = r#"{"chest_line": 8, "odds_up_target": "any",
        "odds_up": {"1": 14.302, "2": 84.896, "3": 76.614, "4": 26.252,
                    "5": 50.048, "6": 45.5, "7": 65.508, "8": 79.084},
        "chest_odds": [9.386, 2.835, 83.577, 43.277, 76.228, 0.211]}"#;
    folder.file("rules.json", rules);
    folder.file("card.txt", board("sample.txt"));
    let tuned = folder.json(&split("tune card.txt --target 5000 --rules rules.json"));
    assert!((number(&tuned["payout_rate"]) - 5000.0).abs() < 1.0);
    assert!(tuned["std_dev"].is_null() && tuned["win_rate"].is_null());
}

#[test]
fn weights_change_nothing_for_dealt_cards_unless_some_are_sat_out() {
    let rate = |line: &str| {
        let args = Vec::from_iter(line.split(' '));
        crate::command::json(&args)["payout_rate"].take()
    };
    for (line, is_same) in [
        ("tune --cards 2 --target 90%", true),
        ("bankroll --cards 2 --games 5", true),
        ("bankroll --cards 2 --games 5 --min-rate 1%", false),
    ] {
        let weighted = rate(&format!("{line} --set pocket_weights.7=3"));
        assert_eq!(weighted == rate(line), is_same, "{line}");
    }
}
