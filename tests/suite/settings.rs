//! Entries of settings, and lists of values after `--vary`.

use magical_mine::Rules;
use serde_json::json;

use crate::command::{Folder, items, json, run, split};

fn with(key: &str, value: &str) -> Rules {
    let mut rules = Rules::default();
    rules.set(key, value).unwrap();
    rules
}

#[test]
fn an_entry_changes_no_smaller_size() {
    let usual = Rules::default();
    for size in [5, 12, 15, 20] {
        let rules = with(&format!("odds_up.{size}"), "3");
        assert_eq!(rules.odds_up(size), Some(3.0));
        for smaller in 1..size {
            assert_eq!(rules.odds_up(smaller), usual.odds_up(smaller));
        }
    }
    assert_eq!(with("odds_up.12", "3").odds_up(15), Some(24.0));
    assert_eq!(with("ｏｄｄｓ＿ｕｐ．１２", "３"), with("odds_up.12", "3"));
}

#[test]
fn an_entry_of_a_list_keeps_the_usual_others() {
    let listed = with("chest_odds", "0.5,0.2,1,0.2,0.2,0.5");
    assert_eq!(with("chest_odds.3", "1"), listed);
    let mut weights = vec![1.0; 25];
    weights[6] = 1.2;
    assert_eq!(
        with("pocket_weights.7", "1.2").pocket_weights(),
        Some(weights)
    );
}

#[test]
fn a_refused_entry_leaves_the_rules_as_they_were() {
    let before = with("odds_up_step", "4000");
    let mut rules = before.clone();
    for (key, value) in [("odds_up.20", "1"), ("chest_odds.1", "x")] {
        assert!(rules.set(key, value).is_err());
        assert_eq!(rules, before);
    }
}

#[test]
fn bad_entries_and_lists_are_refused() {
    for (flag, words) in [
        ("--set odds_up.0=3", ["odds_up.0", "odds_up.1 to"]),
        ("--set odds_up.x=3", ["odds_up.x", "not in the table"]),
        ("--set odds_up.12=-1", ["odds_up.12", "expected odds"]),
        ("--set chest_odds.7=1", ["chest_odds.7", "chest_odds.6"]),
        ("--set full_clear.1=3", ["full_clear", "as a whole"]),
        ("--vary full_clear=1,000", ["1,000", "one number or two"]),
        ("--vary full_clear=25,1,500", ["1,500", "one number or two"]),
        ("--vary full_clear=10,x", ["full_clear", "expected odds"]),
        ("--vary full_clear=10,,50", ["--vary", "full_clear"]),
        ("--vary full_clear=", ["--vary", "full_clear"]),
    ] {
        run(&split(&format!("solve {flag}"))).refuses(&words);
    }
}

#[test]
fn a_list_of_values_is_the_same_as_a_flag_for_each() {
    for (key, values) in [
        ("full_clear", ["50", "100"]),
        ("falling", ["crystals", "groups"]),
        ("odds_cap", ["null", "5"]),
        ("odds_up.12", ["3", "5"]),
    ] {
        let [first, second] = values.map(|value| format!("{key}={value}"));
        let apart = json(&["solve", "--vary", &first, "--vary", &second]);
        for separator in [",", "、", " "] {
            let list = format!("{key}={}", values.join(separator));
            assert_eq!(json(&["solve", "--vary", &list]), apart, "{list}");
        }
    }
}

#[test]
fn a_list_setting_is_one_value() {
    let solved = json(&split("solve --vary lottas=3,2,1"));
    assert_eq!(items(&solved["what_if"]).len(), 1);
    assert_eq!(solved["what_if"][0]["value"], json!([3, 2, 1]));
}

#[test]
fn a_table_that_leaves_out_sizes_gets_a_note() {
    const LEFT_OUT: &str = "leaves out these sizes: 7, 8, 9, 10, 11, 13, 14";
    let folder = Folder::new();
    std::fs::write(folder.path("short.json"), r#"{"odds_up": {"12": 3}}"#).unwrap();
    for (flag, is_in_force) in [
        ("--set odds_up={12:3}", true),
        ("--rules short.json", true),
        ("--vary odds_up={12:3}", false),
        ("--against short.json", false),
    ] {
        let ran = folder.run(&split(&format!("solve {flag}")));
        assert!(ran.err.contains(LEFT_OUT), "{flag}: {}", ran.err);
        assert_eq!(ran.prose().contains(LEFT_OUT), is_in_force, "{flag}");
    }
    assert_eq!(run(&split("solve --set odds_up.12=3")).err, "");
}
