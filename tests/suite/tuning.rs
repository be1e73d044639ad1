//! What `tune` says of one game.

use crate::command::{Folder, assert_close, items, json_lines, number, split};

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
