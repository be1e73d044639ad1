//! Other rules, other numbers and other prizes on the same cards.

use serde_json::{Value, json};

use crate::command::{Folder, assert_close, board, json, json_lines, number, run};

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
    let alone = [
        ["--set", "odds_cap=3"],
        ["--rules", other],
        ["--set", "lottas=4,4"],
    ]
    .map(|flags| json(&[&["solve"], &flags[..]].concat()));
    let rows = solved["what_if"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(rows.iter().map(|row| json!([row["rule"], row["value"]]))),
        json!([["odds_cap", 3], ["rules", other], ["lottas", [4, 4]]])
    );
    for (row, alone) in rows.iter().zip(&alone) {
        assert_eq!(
            (rate(row), rate(&row["difference"])),
            (rate(alone), rate(alone) - rate(&solved))
        );
    }
}

#[test]
fn a_survey_compares_rules_and_means_stats_on_the_same_cards() {
    let folder = Folder::new();
    folder
        .run(&["generate", "--count", "8", "--seed", "3", "--out", "cards"])
        .ok();
    let each = json_lines(&["solve", &folder.path("cards"), "--stats", "--what-if"]);
    let survey = json(&[
        "survey",
        "--cards",
        "8",
        "--seed",
        "3",
        "--stats",
        "--what-if",
    ]);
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
    let added = |result: &Value| {
        result["stats"]["odds_up_sizes"]
            .as_array()
            .unwrap()
            .iter()
            .map(rate)
            .sum::<f64>()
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
    assert!(
        dealt
            .iter()
            .all(|card| card["colours"] == json(&["show"])["colours"])
            && dealt[0]["numbers"] != dealt[1]["numbers"]
    );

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
    assert!(
        rate(&survey["worst"]) <= rate(&survey["percentiles"][0])
            && rate(&survey["percentiles"][4]) <= rate(&survey["best"])
    );
}

#[test]
fn a_rank_has_an_interval_and_a_mark() {
    let args = [
        "survey",
        "--cards",
        "100",
        "--seed",
        "1",
        "--rank",
        "boards/sample.txt",
    ];
    let survey = json(&args);
    let (rank, [low, high]) = (
        number(&survey["rank"]),
        [0, 1].map(|end| number(&survey["rank_interval"][end])),
    );
    assert!(
        low < rank - 0.04 && rank + 0.04 < high && high - low < 0.2,
        "{survey}"
    );
    assert!(
        run(&args)
            .ok()
            .lines()
            .any(|line| line.contains("140% to 160%") && line.contains("your card"))
    );
}

#[test]
fn tuned_rules_give_the_very_rate_that_was_printed() {
    let folder = Folder::new();
    for (target, more) in [
        ("0.9", &[][..]),
        ("3", &["--scale", "odds_up"]),
        (
            "1.1",
            &["--scale", "odds_up,chest_odds", "--set", "odds_cap=4"],
        ),
    ] {
        let tuned = folder.json(
            &[
                &["tune", "--target", target, "--save-rules", "tuned.json"],
                more,
            ]
            .concat(),
        );
        assert_eq!(
            rate(&folder.json(&["solve", "--rules", "tuned.json"])),
            rate(&tuned)
        );
        assert!(
            (rate(&tuned) - target.parse::<f64>().unwrap()).abs() < 0.002,
            "{tuned}"
        );
        let step = if more.is_empty() {
            5.0
        } else {
            (5000.0 * number(&tuned["factor"])).round() / 1e3
        };
        assert_eq!(number(&tuned["rules"]["odds_up_step"]), step);
    }
    let dealing = ["--cards", "20", "--seed", "1", "--crystals", "10"];
    let tuned = folder.json(
        &[
            &["tune", "--target", "90%", "--save-rules", "tuned.json"],
            &dealing[..],
        ]
        .concat(),
    );
    assert_eq!(
        rate(&folder.json(&[&["survey", "--rules", "tuned.json"], &dealing[..]].concat())),
        rate(&tuned)
    );
    run(&["tune", "--target", "50%", "--scale", "full_clear"])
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
    assert_eq!(
        rows.iter().find(|row| row[3] < 10.0).unwrap()[0],
        number(&result["broke_by"][2])
    );
    assert!(rows[rows.len() - 1][0] < 1.2 * number(&result["broke_by"][4]));
}
