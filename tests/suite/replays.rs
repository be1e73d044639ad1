//! `replay` of a whole log, and what it says of how crystals fall.

use serde_json::json;

use crate::command::{DRAW, Folder, board, items, split};

const LOG: &str = "card,balls,chests,raised,bet,win
card.txt,2 19 16 3 24 1 6 5,1 2,,,
card.txt,2 5 7 15 10 22 24,1 2 3 4 5 6,,,
card.txt,23 4 13 16 14,1,,,
card.txt,10 23 18 2 24 20 19 25,1 4 6,,,
card.txt,13 14 1 5 9 2 7 20,,4,100,750
,,,,10,0";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.file("card.txt", board("sample.txt"));
    folder.file("log.csv", LOG);
    folder
}

#[test]
fn every_row_is_played_and_those_that_differ_come_first() {
    let folder = folder();
    let replayed = folder.json(&["replay", "log.csv"]);
    let column = |key: &str| {
        json!(Vec::from_iter(
            items(&replayed["games"]).iter().map(|game| &game[key])
        ))
    };
    assert_eq!(column("agrees"), json!([true, true, null, false, true]));
    assert_eq!(
        column("full_clear"),
        json!([false, true, false, false, false])
    );
    assert_eq!(replayed["games"][4]["payout"]["min"], 7.5);

    let outputs = [
        "--csv", "out.csv", "--html", "out.html", "--xlsx", "out.xlsx",
    ];
    let out = folder
        .run(&[&["replay", "log.csv"], &outputs[..]].concat())
        .ok();
    assert!(
        out.find("10,23,18").unwrap() < out.find("2,19,16").unwrap(),
        "{out}"
    );
    assert_eq!(folder.read("out.csv").lines().count(), 6);
    assert_eq!(folder.read("out.html").matches("<summary>Line").count(), 5);
}

#[test]
fn one_line_is_the_game_that_its_card_and_balls_give() {
    let folder = folder();
    let typed = ["replay", "card.txt", "13,14,1/5,9/2/7/20", "--odds-up", "4"];
    assert_eq!(
        folder.json(&["replay", "log.csv", "--line", "6"]),
        folder.json(&typed)
    );
    folder
        .run(&["replay", "log.csv", "--line", "7"])
        .refuses(&["line 7"]);
    folder
        .run(&["replay", "log.csv", "--svg", "a.svg"])
        .refuses(&["--line"]);
    folder
        .run(&["replay", "log.csv", "--line", "6", "--svg", "a.svg"])
        .ok();
    assert_eq!(folder.read("a.svg").matches("class=\"well\"").count(), 6);
}

#[test]
fn a_log_of_balls_is_played_on_the_card_that_is_given() {
    let folder = folder();
    folder.file("draws.csv", "balls\n13 14 1 5 9 2 7 20");
    let game = &folder.json(&["replay", "card.txt", "draws.csv"])["games"][0];
    assert_eq!(
        (&game["chests_won"], &game["agrees"]),
        (&json!([1, 4]), &json!(null))
    );
}

#[test]
fn falling_matters_just_where_the_other_value_gives_other_colours() {
    let folder = folder();
    let mut seen = Vec::new();
    for line in ["2", "3", "4", "5", "6"] {
        let replay =
            |falling| folder.json(&["replay", "log.csv", "--line", line, "--set", falling]);
        let [own, other] = ["falling=crystals", "falling=groups"].map(replay);
        let mut lottas = items(&own["lottas"]).iter().zip(items(&other["lottas"]));
        let first = lottas.position(|(own, other)| own["colours"] != other["colours"]);
        assert_eq!(own["falling_matters"], first.is_some());
        if let Some(lotta) = first {
            let words = format!("after lotta {}, column", lotta + 1);
            folder
                .run(&["replay", "log.csv", "--line", line])
                .says(&[&words]);
        }
        seen.push(first.is_some());
    }
    assert!(seen.contains(&true) && seen.contains(&false));
}

/// A log of one game, so many times. It wins chests 1 and 4, and 750 medals.
fn with_misrecorded(games: u64) -> Folder {
    let folder = folder();
    let row = |game| format!("card.txt,13 14 1 5 9 2 7 20,1 5,4,100,{}\n", 900 + game);
    let rows: String = (0..games).map(row).collect();
    folder.file(
        "log.csv",
        format!("card,balls,chests,raised,bet,win\n{rows}"),
    );
    folder
}

#[test]
fn every_game_that_differs_has_its_record_beside_our_figures() {
    let ran = with_misrecorded(23).run(&["replay", "log.csv"]);
    for game in 0..23 {
        let (line, win) = (game + 2, game + 900);
        ran.says(&[&format!(
            "{line} {DRAW} chests 1, 5 1, 4 {line} win {win} 750"
        )]);
    }
    ran.says(&["magical-mine check"]);
    let of_one = with_misrecorded(1).run(&["replay", "log.csv"]).ok();
    assert!(!of_one.contains("check"), "{of_one}");
}

#[test]
fn one_line_shows_its_record_in_the_report_the_page_and_the_picture() {
    let folder = with_misrecorded(1);
    let line = "replay log.csv --line 2 --html a.html --svg a.svg";
    let out = folder.run(&split(line)).ok();
    for text in [out, folder.read("a.html"), folder.read("a.svg")] {
        assert!(
            text.contains("Chests: recorded 1, 5; computed 1, 4."),
            "{text}"
        );
        assert!(text.contains("Win: recorded 900; computed 750."), "{text}");
    }
}

#[test]
fn sorted_draws_are_played_with_a_warning() {
    let folder = folder();
    assert!(!folder.run(&["replay", "log.csv"]).err.contains("ascending"));
    folder.file("log.csv", "card,balls\ncard.txt,1 2 5 7 9 13 14 20");
    for line in [
        "replay log.csv",
        "replay log.csv --line 2",
        "replay card.txt log.csv",
    ] {
        folder.run(&split(&format!("{line} --html a.html"))).ok();
        assert!(folder.read("a.html").contains("ascending order"), "{line}");
    }
}

#[test]
fn a_mean_payout_is_explained_and_a_page_breaks_a_draw_between_balls() {
    let folder = folder();
    folder.file("log.csv", "card,balls\ncard.txt,13 14 1 5 9 2 7 20");
    let ran = folder.run(&split("replay log.csv --html a.html"));
    ran.says(&["~ marks a mean"]);
    assert!(folder.read("a.html").contains("13,<wbr>14,<wbr>1/<wbr>5,"));
}
