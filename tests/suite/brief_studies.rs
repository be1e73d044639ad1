//! The reports on many cards and on logs are short, and `--details` has the rest.

use crate::command::{Folder, board, run, split};

const LAYOUT: &str = "survey --cards 4 --seed 1 --layout boards/layout.txt";
const EVEN_WHEEL: &str = "wheel tests/cases/logs/even.csv";

#[test]
fn each_report_fits_a_screen() {
    for line in [
        "survey --cards 12 --seed 1",
        "survey --cards 4 --seed 1 --rank boards/sample.txt --what-if",
        "survey boards/lists/made-up.txt",
        LAYOUT,
        "tune boards/sample.txt --target 90%",
        "bankroll --games 20 --bet 1",
        "check boards/logs/made-up.csv",
        "check tests/cases/logs/one-slip.csv",
        EVEN_WHEEL,
        "wheel tests/cases/logs/tracker.json",
    ] {
        for lang in ["en", "ja"] {
            let ran = run(&split(&format!("{line} --lang {lang}")));
            let lines = ran.out.lines().count();
            assert!((5..=30).contains(&lines), "{line}\n{}{}", ran.out, ran.err);
        }
    }
}

#[test]
fn an_even_wheel_has_weights_only_in_its_details() {
    let brief = run(&split(EVEN_WHEEL));
    brief.says(&["no bias found"]);
    assert!(!brief.out.contains("eight"), "{}", brief.out);
    run(&split(&format!("{EVEN_WHEEL} --details"))).says(&["Counts and weights", "p-value"]);
}

#[test]
fn a_brief_check_says_what_is_still_open() {
    let brief = run(&split("check boards/logs/made-up.csv"));
    brief.says(&["Still open: how an odds-up pays", "11 of the prizes"]);
    assert!(!brief.out.contains("base odds"), "{}", brief.out);
}

#[test]
fn a_layout_says_which_numbering_it_assumes() {
    run(&split(LAYOUT)).says(&["at least one number on every crystal", "`solve`"]);
}

#[test]
fn among_few_cards_a_rank_is_a_place() {
    let line = "survey --cards 8 --seed 1 --crystals 9-10 --rank boards/sample.txt";
    run(&split(line)).says(&["No. 3 beaten by 2 of the 8 cards"]);
}

#[test]
fn a_chart_that_stops_early_says_why() {
    let folder = Folder::new();
    folder.file("card.txt", board("thirteen.txt"));
    for (games, stops_early) in [(500, true), (2, false)] {
        let line = format!("bankroll card.txt --medals 50 --games {games} --html page.html");
        folder.run(&split(&line)).ok();
        let page = folder.read("page.html");
        assert_eq!(page.contains("This stops at"), stops_early);
    }
}

#[test]
fn files_of_one_name_get_the_folders_that_tell_them_apart() {
    let folder = Folder::new();
    let cards = ["all/may/1/card.txt", "all/june/1/card.txt"];
    for card in cards {
        folder.file(card, "R1 G2");
    }
    let ran = folder.run(&[&["solve"], &cards[..]].concat());
    ran.says(&[" may/1/card.txt", " june/1/card.txt"]);
    assert!(!ran.out.contains("all/"), "{}", ran.out);
}

#[test]
fn a_log_s_cards_keep_their_subfolders() {
    let folder = Folder::new();
    folder.file("alice/may/card.txt", "R1 G2");
    folder.file("alice/june/card.txt", "R1 R2");
    folder.file("alice/log.csv", "card,bet\nmay/card.txt,1\njune/card.txt,1");
    let ran = folder.run(&["solve", "alice/log.csv"]);
    ran.says(&[" may/card.txt", " june/card.txt"]);
    assert!(!ran.out.contains("alice"), "{}", ran.out);
}
