//! `check`: reading logs, and what it says of them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::arbitrary::seeded;
use crate::command::{Folder, Ran, board, json, number, run, split};
use crate::forms::savings;

/// A game that wins chests 1 and 4, and 70, 750 or 1,770 medals on a bet of 100.
const GAME: &str = "card.txt,\"13,14,1/5,9/2/7/20\"";
/// Another draw that ends in the same way.
const OTHER_GAME: &str = "card.txt,\"13,14,1/5,9/2/20/7\"";

/// A folder that holds the sample card as card.txt.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.file("card.txt", board("sample.txt"));
    folder
}

/// Saves a log in the folder, and checks it.
fn check(folder: &Folder, log: impl AsRef<[u8]>, more: &[&str]) -> Ran {
    let path = folder.file("log.csv", log);
    run(&[&["check", &path], more].concat())
}

// In these pieces of a log, _ stands for the separator.
const TITLES: &[&str] = &["", "My games__\n____\n", "# card_balls\n"];
const HEADERS: &[&str] = &[
    "card_balls_chests_bet_win_memo",
    "カード_入賞番号_宝箱_BET_WIN_メモ",
];
const ROWS: &str = r#"card.txt_"13,14,1/5,9/2/7/20"_1 4_100_"1,770"_"two
lines, ""quoted"""

_____
./card.txt_13 14 1 5 9 2 20 7_-__
"#;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_log_reads_the_same_in_every_form(
        saving in savings(),
        separator in select(&[",", ", ", ";", "\t", "、"][..]),
        header in select(HEADERS),
        title in select(TITLES),
    ) {
        let log = format!("{title}{header}\n{ROWS}").replace('_', separator);
        let folder = folder();
        let ran = check(&folder, saving.save(&log), &["--json"]);
        prop_assert_eq!(ran.code, Some(1), "{}", ran.err);
        let checked: Value = serde_json::from_str(&ran.out).unwrap();
        prop_assert_eq!(number(&checked["games"]), 2.0);
        prop_assert_eq!(number(&checked["agree"]), 1.0);
        // Our dealer has no cards for so large a wheel, which spares each case their solving.
        let account = folder.json(&["account", "log.csv", "--set", "pockets=55"]);
        prop_assert_eq!(number(&account["win"]), 1770.0);
    }

    #[test]
    fn a_damaged_log_is_read_or_refused(
        place: Index,
        cut in 0..9usize,
        piece in select(&["", "\"", ",", "\n", "9", "＂", "#", "\u{1b}"][..]),
    ) {
        let mut text = format!("card,balls,chests,bet,win\n{GAME},1 4,100,70\n");
        let start = place.index(text.len());
        let end = text.len().min(start + cut);
        text.replace_range(start..end, piece);
        let ran = check(&folder(), text, &[]);
        prop_assert!(matches!(ran.code, Some(0..=2)), "{}", ran.err);
        prop_assert!(!ran.err.contains('\u{1b}'), "{}", ran.err);
    }
}

#[test]
fn a_bad_log_is_located_and_quoted() {
    let folder = folder();
    for (text, words) in [
        (
            format!("card,balls,bet,win\n{GAME},,70"),
            &["line 2", "has no bet"][..],
        ),
        (
            format!("card,balls,chests\n\n{GAME},14"),
            &["line 3, column 31", "\"14\"", "1 to 6"],
        ),
        (
            format!("card,balls,chest\n{GAME},1"),
            &["did you mean chests"],
        ),
        (
            "card,balls\ncard.txt,13,14,1/5,9/2/7/20".into(),
            &["line 2", "quotes"],
        ),
        ("card,balls\ncard.txt,13 14 1".into(), &["whole draw"]),
        ("card,balls\nother.txt,1".into(), &["line 2", "other.txt"]),
        ("card,balls\n".into(), &["no games"]),
        (
            format!("card,balls,chests,,\n{GAME},1,4,"),
            &["\"4\"", "no header"],
        ),
        (
            format!("card,ball\n{GAME}"),
            &["line 1", "lacks the column balls"],
        ),
        ("balls,win\n1,2".into(), &["lacks the column card"]),
        (format!("\"card,balls\"\n{GAME}"), &["one column"]),
        (GAME.into(), &["no header"]),
    ] {
        check(&folder, text, &[]).refuses(&[&["log.csv"], words].concat());
    }
}

#[test]
fn the_report_says_what_is_ruled_out_and_what_is_open() {
    let ran = run(&["check", "tests/cases/logs/line-0.csv", "--details"]);
    ran.objects(&[
        "explain all 12 games (up from 5)",
        "\"chests won at height 0\", not \"chests won at height 2\" (shown by 7 games)",
        "--save-rules",
    ]);
    ran.objects(&[
        "Still open: the log cannot yet tell",
        "under the best fit",
        "40 sets of rules",
    ]);
    assert!(!ran.out.contains("settled"));
    let advised = json(&split(
        "check tests/cases/logs/line-0.csv --set chest_line=0",
    ));
    assert_eq!(advised["agree"], 12);
}

#[test]
fn the_japanese_report_shows_no_rule_keys() {
    let folder = Folder::new();
    let ja = run(&[
        "check",
        "tests/cases/logs/raised-any.csv",
        "--lang",
        "ja",
        "--set",
        "falling=groups",
        "--html",
        &folder.path("page.html"),
    ]);
    let page = folder.read("page.html");
    let page = &page[page.find("<main>").unwrap()..page.find("<footer>").unwrap()];
    assert!(ja.out.contains("獲得済みの宝箱も対象"));
    assert!(!ja.out.contains('_'));
    assert!(!page.contains('_'));
    assert!(!page.contains("groups"));
}

#[test]
fn one_slip_is_shown_by_itself() {
    let folder = folder();
    let log = format!("date,card,balls,bet,win\n12/1,{GAME},100,750\n12/2,{OTHER_GAME},100,751");
    let ran = check(&folder, log, &[]);
    assert_eq!(ran.code, Some(1));
    ran.objects(&[
        "explain 1 of 2 games",
        "Line 3 (12/2, card.txt, 13,14,1/5,9/2/20/7): win 751, expected 70 or 750 or 1770.",
    ]);
    assert!(!ran.out.contains("12/1"));
}

#[test]
fn a_prize_that_two_games_show_is_fitted_with_fewest_decimals() {
    let folder = folder();
    folder.file(
        "log.csv",
        "card,balls,bet,win\nR1/R/R,1 2 3 4 5 6 8 7,10,305\nR1/R/R,8 7 6 5 4 3 2 1,100,3050",
    );
    assert_eq!(
        folder.json(&["check", "log.csv"])["fitted"]["rules"]["full_clear"],
        json!(30)
    );
}

#[test]
fn the_best_reading_is_saved_as_rules() {
    let folder = Folder::new();
    let log = "tests/cases/logs/one-slip.csv";
    run(&["check", log, "--save-rules", &folder.path("best.json")])
        .objects(&["With these changes, our default rules explain 29 of 30 games"]);
    run(&["check", log, "--rules", &folder.path("best.json")])
        .objects(&["Nothing needs changing: the rules in force explain 29 of 30 games"]);
}

#[test]
fn cards_are_found_as_people_name_them() {
    let folder = folder();
    folder.file("か\u{3099}/カート\u{3099}1.csv", board("sample.txt"));
    let log = |name: &str| {
        folder.file(
            "log.csv",
            format!("card,balls,chests\n{name},13 14 1 5 9 2 7 20,1 4"),
        )
    };
    for name in ["card", "CARD.TXT", "が/カード1.csv", "が\\カード１"] {
        assert_eq!(folder.json(&["check", &log(name)])["agree"], 1, "{name}");
    }
    folder.file("card.csv", board("chance.txt"));
    folder
        .run(&["check", &log("card")])
        .refuses(&["A2", "card.csv", "card.txt"]);
    folder.file("layout.txt", board("layout.txt"));
    folder
        .run(&["check", &log("layout")])
        .objects(&["this card has no numbers"]);
}

#[test]
fn bad_rows_are_listed_by_cell_up_to_twenty() {
    let folder = folder();
    let rows = format!(
        "card.txt,1 2 3 4 5 6 7 99,2026/1/4\n,,1 4\n{}",
        "card.txt,0 1,-\n".repeat(30)
    );
    let log = format!("\"My\ngames\"\ncard,balls,chests\n{rows}");
    check(&folder, log, &[]).refuses(&["B3", "C3", "is a date", "A4", "B22", "more bad rows: 12"]);
    let each = "card,n1,n2,n3,n4,n5,n6,n7,n8\ncard.txt,1,2,3,2,5,6,7,8\ncard.txt,1,2,3,,5";
    check(&folder, each, &[]).refuses(&["E2", "twice", "E3", "missing"]);
}

#[test]
fn a_column_that_gives_way_to_another_refuses_no_log() {
    let folder = folder();
    for (names, cells) in [
        ("chests,獲得枚数", "1 4,75"),
        ("chests,bet,win,獲得枚数", "1 4,100,750,+650"),
        ("chests,n1,n3,宝箱1", "1 4,a,b,c"),
        ("chests,raised", "1 4,yes"),
    ] {
        folder.file("log.csv", format!("card,balls,{names}\n{GAME},{cells}"));
        let ran = folder.run(&["check", "log.csv"]);
        ran.says(&["explain 1 game"]);
        assert!(ran.err.contains(" not used"), "{names}: {}", ran.err);
    }
}

#[test]
fn advice_rests_on_the_log_and_then_on_the_defaults() {
    let folder = folder();
    let advice = |chests: &str, set| {
        let log = format!("card,balls,chests\n{GAME},{chests}\n{OTHER_GAME},{chests}");
        check(&folder, log, &["--set", set]).out
    };
    assert!(advice("1 4", "chest_line=4").contains("- \"chests won at height 2\", not"));
    let losses = |pair| format!("\ncard.txt,{pair} 1 5 9 2 7 20,-\ncard.txt,{pair} 1 5 9 2 20 7,-");
    let pairs = ["13 14", "13 12", "13 6", "14 12", "14 6", "12 6"];
    let losses = pairs.map(losses).concat();
    let log = format!("card,balls,chests{losses}");
    let as_set = check(&folder, log, &["--set", "chest_line=0"]).out;
    assert!(as_set.contains("We found no rules"), "{as_set}");
    assert!(!as_set.contains("--save-rules"), "{as_set}");
    assert!(advice("", "chest_line=2").contains("No game was tested"));
}

#[test]
fn no_game_is_dropped_or_misread_in_silence() {
    let folder = folder();
    let log = format!(
        "#,card,balls,bet,win\n\
         #1,{GAME},100,70\n\
         #2,#N/A,1,1,1\n\
         #,card,balls,win,bet,net\n\
         3,{OTHER_GAME},70,100,"
    );
    let swallowing = format!("{log}”\n4,lost,”");
    check(&folder, swallowing, &[]).refuses(&["F5", "stray quote"]);
    let ran = check(&folder, log, &[]);
    ran.notes(&["their row begins with #: 1 (line 3)"]);
    assert!(ran.ok().contains("all 2 games"));
}

#[test]
fn a_mark_before_a_card_line_takes_its_game_out_for_every_command() {
    let folder = folder();
    let line = magical_mine::Card::sample().line().unwrap();
    folder.file(
        "log.csv",
        format!("card,balls\n{GAME}\n#{line},1 2 3 4 5 6 7 9"),
    );
    for command in ["check", "wheel"] {
        assert_eq!(folder.json(&[command, "log.csv"])["games"], 1, "{command}");
    }
}

#[test]
fn a_repeat_is_known_by_its_card_however_that_is_named() {
    let folder = folder();
    folder.file("other.txt", board("chance.txt"));
    let (card, _) = magical_mine::Card::parse(board("sample.txt")).unwrap();
    let line = card.line().unwrap();
    let balls = "1 14 13 9 5 2 7 20";
    let log = format!("card,balls\n{GAME}\n{line},{balls}\nother.txt,{balls}");
    check(&folder, log, &[]).says(&["earlier game's card and draw: 1."]);
    assert_eq!(folder.json(&["check", "log.csv"])["games"], 2);
    let wheel = folder.run(&["wheel", "log.csv"]);
    wheel.says(&["Note: games left out because they repeat an earlier game's draw: 2."]);
}

#[test]
fn a_trackers_repeats_count_once() {
    let folder = folder();
    let game = json!({"data": [1, 2, 3, 4, 5, 6, 7, 8]});
    folder.file("log.json", json!({"data": [game, game]}).to_string());
    assert_eq!(folder.json(&["wheel", "log.json"])["games"], 1);
}

#[test]
fn a_mended_game_takes_the_later_results_and_keeps_the_rest() {
    let folder = folder();
    let log =
        |chests| format!("card,balls,chests,bet,win\n{GAME},{chests},100,751\n{GAME},,100,750");
    check(&folder, log("1 4"), &[])
        .says(&["explain 1 game", "results differ: 1 (line 2 → line 3)"]);
    assert_eq!(check(&folder, log("1 5"), &[]).code, Some(1));
}

#[test]
fn a_whole_draw_is_a_game_whatever_its_memo() {
    let folder = folder();
    for memo in [
        "average", "Total:", "平均", "```", "#lucky", "balls", "1球目",
    ] {
        let log = format!("memo,card,balls\n{memo},{GAME}\n,{OTHER_GAME}\ntotal,,2\n```");
        folder.file("log.csv", log);
        for command in ["check", "wheel"] {
            assert_eq!(folder.json(&[command, "log.csv"])["games"], 2, "{memo}");
        }
    }
    folder.file(
        "log.csv",
        "memo,balls\n,1 2 3 4 5 6 7 8\ntotal,1 2 3 4 5 6 7",
    );
    folder
        .run(&["wheel", "log.csv"])
        .says(&["not a whole game"]);
}

#[test]
fn a_ditto_repeats_the_game_above() {
    let folder = folder();
    let second = "同上,13 14 1 5 9 2 20 7,〃,〃,750";
    let header = "card,balls,chests,bet,win";
    check(
        &folder,
        format!("{header}\n{GAME},1 4,100,70\n\n{second}"),
        &[],
    )
    .says(&["all 2 games"]);
    check(&folder, format!("{header}\n{second}"), &[]).refuses(&["A2", "no game is above"]);
}

#[test]
fn empty_chest_columns_mean_none_won_only_where_they_can() {
    let folder = folder();
    let header = "card,balls,宝箱1,宝箱2,宝箱3,宝箱4,宝箱5,宝箱6,bet,win";
    let log = |first, second| format!("{header}\n{GAME},{first}\n{OTHER_GAME},{second}");
    let marked = "○,,,○,,,100,70";
    let empty = ",,,,,,,";
    check(&folder, log(marked, ",,,,,,100,70"), &[]).says(&["all 2 games"]);
    check(&folder, log(marked, empty), &[]).objects(&["1 of 2 games"]);
    check(&folder, log(empty, empty), &[]).says(&["No game was tested"]);
}

#[test]
fn a_bad_win_is_refused_or_its_column_is_named_by_the_headline() {
    let folder = folder();
    let log = format!("card,balls,bet,獲得枚数\n{GAME},100,many");
    check(&folder, format!("{log}\n{OTHER_GAME},100,70"), &[]).refuses(&["D2", "many"]);
    for name in ["win", "獲得枚数", "払い出し"] {
        let log = format!("card,balls,bet,{name}\n{GAME},100,7S0");
        check(&folder, log, &[]).refuses(&["D2", "7S0"]);
    }
    for name in ["win", "獲得枚数"] {
        let log = format!("card,balls,bet,{name}\n{GAME},100,many");
        check(&folder, log, &[]).refuses(&["D2", "many"]);
        check(&folder, format!("card,balls,{name}\n{GAME},70"), &[])
            .says(&[&format!("the column \"{name}\" is not used")]);
    }
    check(&folder, format!("card,balls,BET(枚)\n{GAME},max"), &[]).refuses(&["C2", "max"]);
}

#[test]
fn a_note_beside_a_log_is_passed_over_unless_it_may_be_a_value() {
    let folder = folder();
    let log = format!("card,balls,chests\n{GAME},1 4,lucky,\"two\nlines\"\n{OTHER_GAME},1 4,again");
    let ran = check(&folder, log, &[]);
    ran.says(&["all 2 games"]);
    ran.notes(&["\"lucky\" (D2)", "(E2) are not used"]);
    assert!(!ran.err.contains("runs on"), "{}", ran.err);
    let pushed_along = format!("card,balls,bet,win,memo\n{GAME},100,1,770,lucky");
    check(&folder, pushed_along, &[]).refuses(&["no header", "quotes"]);
}

#[test]
fn a_stray_quote_that_hides_a_game_is_refused() {
    let rows = "card.txt,1 2 3 4 5 6 8 7,\"oh\ncard.txt,2 3 4 5 6 7 8 9,no\"";
    check(&folder(), format!("card,balls,memo\n{rows}"), &[]).refuses(&["line 2", "stray quote"]);
}
