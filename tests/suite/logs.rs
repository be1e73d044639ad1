//! `check`: reading logs, and what it says of them.

use proptest::prelude::*;
use proptest::sample::select;

use crate::arbitrary::seeded;
use crate::command::{Folder, assert_close, board, json, number, run};
use crate::forms::savings;

/// A game that wins chests 1 and 4, and 70, 750 or 1,770 medals on a bet of 100.
const GAME: &str = "card.txt,\"13,14,1/5,9/2/7/20\"";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.file("card.txt", board("sample.txt"));
    folder
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_log_reads_the_same_in_every_form(
        saving in savings(),
        separator in select(&[",", ", ", ";", "\t", "、"][..]),
        header in select(&["card_balls_chests_bet_win_memo", "カード_入賞番号_宝箱_BET_WIN_メモ"][..]),
        title in select(&["", "My games__\n____\n", "# card_balls\n"][..]),
    ) {
        let rows = "card.txt_\"13,14,1/5,9/2/7/20\"_1 4_100_\"1,770\"_\"two\nlines, \"\"quoted\"\"\"\n\n_____\n./card.txt_13 14 1 5 9 2 7 20_-__\n";
        let folder = folder();
        let ran = run(&["check", &folder.file("log.csv", saving.save(&format!("{title}{header}\n{rows}").replace('_', separator))), "--json"]);
        prop_assert_eq!(ran.code, Some(1), "{}", ran.err);
        let checked: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        prop_assert_eq!([&checked["games"], &checked["agree"], &checked["returns"]["observed"]].map(number), [2.0, 1.0, 17.7]);
    }

    #[test]
    fn a_damaged_log_is_read_or_refused(place: prop::sample::Index, cut in 0..9usize, piece in select(&["", "\"", ",", "\n", "9", "＂", "#", "\u{1b}"][..])) {
        let mut text = format!("card,balls,chests,bet,win\n{GAME},1 4,100,70\n");
        let start = place.index(text.len());
        text.replace_range(start..text.len().min(start + cut), piece);
        let folder = folder();
        let ran = run(&["check", &folder.file("log.csv", text)]);
        prop_assert!(matches!(ran.code, Some(0..=2)) && !ran.err.contains('\u{1b}'), "{}", ran.err);
    }
}

#[test]
fn a_bad_log_is_located_and_quoted() {
    let folder = folder();
    for (text, words) in [
        (format!("card,balls,bet,win\n{GAME},,70"), &["line 2", "needs its bet"][..]),
        (format!("card,balls,chests\n\n{GAME},14"), &["line 3, column 31", "\"14\"", "1 to 6"]),
        (format!("card,balls,chest\n{GAME},1"), &["did you mean chests"]),
        ("card,balls\ncard.txt,13,14,1/5,9/2/7/20".into(), &["line 2", "quotes"]),
        ("card,balls\ncard.txt,13 14 1".into(), &["whole draw"]),
        ("card,balls\nother.txt,1".into(), &["line 2", "other.txt"]),
        ("card,balls\n".into(), &["no games"]),
        (format!("card,balls,chests,,\n{GAME},1,4,"), &["\"4\"", "no header"]),
        (format!("card,ball\n{GAME}"), &["line 1", "card,ball"]),
        (GAME.into(), &["no header"]),
    ] {
        run(&["check", &folder.file("log.csv", text)]).refuses(&[&["log.csv"], words].concat());
    }
}

#[test]
fn the_report_says_what_is_settled() {
    let ran = run(&["check", "tests/cases/logs/line-0.csv"]);
    for words in ["5 / 12", "chest_line must be 0.", "odds_up_target is still open.", "--set chest_line=0"] {
        assert!(ran.out.contains(words), "{words}: {}", ran.out);
    }
    assert_eq!(json(&["check", "tests/cases/logs/line-0.csv", "--set", "chest_line=0"])["agree"], 12);
}

#[test]
fn with_no_fit_the_closest_reading_is_named() {
    let folder = folder();
    let ran = run(&["check", &folder.file("log.csv", format!("card,balls,bet,win\n{GAME},100,750\n{GAME},100,751"))]);
    assert_eq!(ran.code, Some(1));
    for words in ["No reading explains", "chest_line=2", "misses the lines: 3", "70 or 750 or 1770"] {
        assert!(ran.out.replace('\n', " ").contains(words), "{words}: {}", ran.out);
    }
}

#[test]
fn the_range_of_luck_comes_from_the_exact_distribution() {
    let folder = folder();
    let returns = &json(&["check", &folder.file("log.csv", format!("card,balls,bet,win\n{GAME},100,750"))])["returns"];
    let solved = json(&["solve"]);
    assert_close(number(&returns["exact"]), number(&solved["payout_rate"]));
    let outcomes = solved["distribution"].as_array().unwrap().iter();
    let beyond: f64 = outcomes
        .filter(|outcome| number(&outcome["payout"]) > number(&returns["luck"][1]))
        .map(|outcome| number(&outcome["probability"]))
        .sum();
    assert!(returns["luck"][0] == 0.0 && (0.015..0.028).contains(&beyond), "{returns}");
}

#[test]
fn advice_rests_on_the_log_and_then_on_the_defaults() {
    let folder = folder();
    let advice = |row: &str, set| {
        run(&["check", &folder.file("log.csv", format!("card,balls,chests\n{GAME},{row}")), "--set", set]).out
    };
    assert!(advice("1 4", "chest_line=4").contains("Use: --set chest_line=2"));
    assert!(!advice("-", "chest_line=0").contains("--set"));
    assert!(advice("", "chest_line=2").contains("rules nothing out"));
}

#[test]
fn no_game_is_dropped_or_misread_in_silence() {
    let folder = folder();
    let log = format!(
        "#,card,balls,bet,win\n#1,{GAME},100,70\n#2,#N/A,1,1,1\n#,card,balls,win,bet,net\n3,{GAME},70,100,”\n4,lost,”"
    );
    let ran = run(&["check", &folder.file("log.csv", log)]);
    assert!(ran.err.contains("line 3, column 1: this row begins with #") && ran.err.contains("runs on"), "{}", ran.err);
    assert!(ran.ok().contains("2 / 2"));
}
