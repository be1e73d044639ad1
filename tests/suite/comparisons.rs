//! Other rules, other numbers and other prizes on the same cards.

use serde_json::{Value, json};

use crate::command::{Folder, assert_close, board, items, json, json_lines, number, run, split};

fn rate(result: &Value) -> f64 {
    number(&result["payout_rate"])
}

#[test]
fn variants_come_in_the_order_given_and_each_is_its_own_solve() {
    let other = "tests/cases/saved/other.json";
    let solved = json(&[
        "solve",
        "--vary",
        "odds_cap=3",
        "--against",
        other,
        "--vary",
        "lottas=4,4",
    ]);
    let rows = items(&solved["what_if"]);
    let changes = rows.iter().map(|row| json!([row["rule"], row["value"]]));
    assert_eq!(
        Value::from_iter(changes),
        json!([["odds_cap", 3], ["rules", other], ["lottas", [4, 4]]])
    );
    let each_alone = [
        json(&["solve", "--set", "odds_cap=3"]),
        json(&["solve", "--rules", other]),
        json(&["solve", "--set", "lottas=4,4"]),
    ];
    for (row, alone) in rows.iter().zip(&each_alone) {
        assert_eq!(rate(row), rate(alone));
        assert_eq!(rate(&row["difference"]), rate(alone) - rate(&solved));
    }
}

#[test]
fn a_survey_compares_rules_and_means_stats_on_the_same_cards() {
    let folder = Folder::new();
    folder
        .run(&["generate", "--count", "8", "--seed", "3", "--out", "cards"])
        .ok();
    let each = json_lines(&["solve", &folder.path("cards"), "--stats", "--what-if"]);
    let survey = json(&split("survey --cards 8 --seed 3 --stats --what-if"));
    for place in [
        "/what_if/0/payout_rate",
        "/what_if/4/difference/payout_rate",
        "/stats/any_odds_up",
        "/stats/by_lotta/2/chest_rates/1",
        "/stats/chest_counts/6",
    ] {
        let figure = |result: &Value| number(result.pointer(place).unwrap());
        assert_close(figure(&survey), each.iter().map(figure).sum::<f64>() / 8.0);
    }
    let added = |result: &Value| -> f64 {
        let sizes = items(&result["stats"]["odds_up_sizes"]);
        sizes.iter().map(rate).sum()
    };
    assert_close(added(&survey), each.iter().map(added).sum::<f64>() / 8.0);
    folder
        .run(&["solve", "cards"])
        .says(&[&format!("Mean payout rate {:.2}%", rate(&survey) * 100.0)]);
}

#[test]
fn a_layout_keeps_its_colours_and_its_extremes_can_be_saved() {
    let folder = Folder::new();
    folder.file("card.txt", board("sample.txt").replace("R23", "R"));
    let dealt = json_lines(&[
        "generate",
        "--layout",
        &folder.path("card.txt"),
        "--count",
        "30",
        "--seed",
        "2",
    ]);
    let colours = json(&["show"])["colours"].take();
    assert!(dealt.iter().all(|card| card["colours"] == colours));
    assert_ne!(dealt[0]["numbers"], dealt[1]["numbers"]);

    let args = [
        "survey",
        "--layout",
        "card.txt",
        "--cards",
        "30",
        "--seed",
        "2",
        "--save-best",
        "best.txt",
        "--save-worst",
        "worst.txt",
    ];
    let survey = folder.json(&args);
    for (key, file) in [("best", "best.txt"), ("worst", "worst.txt")] {
        let ran = folder.run(&["solve", file]);
        assert_eq!(
            ran.err, "",
            "every crystal has a number, and every number a cell"
        );
        for card in [file, survey[key]["line"].as_str().unwrap()] {
            assert_eq!(rate(&folder.json(&["solve", card])), rate(&survey[key]));
        }
    }
    assert!(rate(&survey["worst"]) <= rate(&survey["percentiles"][0]));
    assert!(rate(&survey["percentiles"][4]) <= rate(&survey["best"]));
}

#[test]
fn a_rank_has_an_interval_and_a_mark() {
    let args = split("survey --cards 100 --seed 1 --rank boards/sample.txt --details");
    let survey = json(&args);
    let rank = number(&survey["rank"]);
    let low = number(&survey["rank_interval"][0]);
    let high = number(&survey["rank_interval"][1]);
    assert!(low < rank - 0.04 && rank + 0.04 < high, "{survey}");
    assert!(high - low < 0.2, "{survey}");
    let is_marked = |line: &str| line.contains("140% to 160%") && line.contains("your card");
    assert!(run(&args).ok().lines().any(is_marked));
}

#[test]
fn tuned_rules_give_the_very_rate_that_was_printed() {
    const DEFAULT_STEP: f64 = 5.0;
    let folder = Folder::new();
    for (target, more) in [
        (0.9, ""),
        (3.0, "--scale odds_up"),
        (1.1, "--scale odds_up,chest_odds --set odds_cap=4"),
    ] {
        let line =
            format!("tune sample.txt --target {target} --save-rules tuned.json --force {more}");
        folder.file("sample.txt", board("sample.txt"));
        let tuned = folder.json(&split(&line));
        let solved = folder.json(&["solve", "--rules", "tuned.json"]);
        assert_eq!(rate(&solved), rate(&tuned));
        assert!((rate(&tuned) - target).abs() < 0.002, "{tuned}");
        let step = if more.contains("odds_up") {
            (DEFAULT_STEP * 1e3 * number(&tuned["factor"])).round() / 1e3
        } else {
            DEFAULT_STEP
        };
        assert_eq!(number(&tuned["rules"]["odds_up_step"]), step);
    }
}

#[test]
fn rules_tuned_on_dealt_cards_give_their_rate_in_a_survey() {
    let folder = Folder::new();
    let on_dealt_cards = |line: &str| {
        let line = format!("{line} --cards 20 --seed 1 --crystals 10");
        folder.json(&split(&line))
    };
    let tuned = on_dealt_cards("tune --target 90% --save-rules tuned.json");
    let survey = on_dealt_cards("survey --rules tuned.json");
    assert_eq!(rate(&survey), rate(&tuned));
}

#[test]
fn a_target_out_of_reach_is_refused_with_the_range() {
    run(&[
        "tune",
        "boards/sample.txt",
        "--target",
        "50%",
        "--scale",
        "full_clear",
    ])
    .refuses(&["from 139.64% to 2362.77%"]);
}

#[test]
fn a_page_changes_no_simulation_and_plots_its_course() {
    let folder = Folder::new();
    let args = ["simulate", "--games", "100003", "--seed", "3"];
    assert_eq!(
        folder.json(&[&args[..], &["--html", "page.html"]].concat()),
        folder.json(&args)
    );
    assert!(folder.read("page.html").contains("Has it converged?"));
}

#[test]
fn the_bankroll_chart_meets_the_ground_where_the_text_says() {
    use calamine::{DataType, Reader};
    const GAMES: usize = 0;
    const MEDIAN_MEDALS: usize = 3;
    const BET: f64 = 10.0;

    let folder = Folder::new();
    let result = json(&[
        "bankroll",
        "boards/thirteen.txt",
        "--games",
        "10000",
        "--xlsx",
        &folder.path("out.xlsx"),
    ]);
    let mut book: calamine::Xlsx<_> = calamine::open_workbook(folder.path("out.xlsx")).unwrap();
    let course = book.worksheet_range("Medals over time").unwrap();
    let rows: Vec<Vec<f64>> = course
        .rows()
        .skip(1)
        .map(|row| row.iter().map(|cell| cell.as_f64().unwrap()).collect())
        .collect();
    let median_broke = rows.iter().find(|row| row[MEDIAN_MEDALS] < BET).unwrap();
    assert_eq!(median_broke[GAMES], number(&result["broke_by"][2]));
    let last = rows.last().unwrap();
    assert!(last[GAMES] < 1.2 * number(&result["broke_by"][4]));
}

#[test]
fn a_card_given_for_rules_is_told_how_to_compare_cards() {
    for card in [
        "boards/chance.txt",
        "tests/cases/typed/object.json",
        "RG/RG/BB",
    ] {
        run(&["solve", "--against", card]).refuses(&["take a rules file", "solve a.txt b.txt"]);
    }
}
