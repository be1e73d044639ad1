//! `account`: what a log's games cost and paid.

use rust_xlsxwriter::Workbook;
use serde_json::json;

use crate::command::{Folder, assert_close, board, items, json, number, split};

/// A folder that holds log.csv, and the sample card as card.txt.
fn with_log(log: &str) -> Folder {
    let folder = Folder::new();
    folder.file("card.txt", board("sample.txt"));
    folder.file("log.csv", log);
    folder
}

const MONEY: &str = "date,bet,win
2026-12-03 20:00,30,0
2026-12-01 23:50,10,25
2026-12-02 00:10,20,0
,40,100
2026-12-03 20:05,50,
";

#[test]
fn money_alone_is_added_up_by_evening_and_a_blank_win_stays_open() {
    let folder = with_log(MONEY);
    let mut account = folder.json(&split("account log.csv --csv evenings.csv"));
    let ordinary = account.as_object_mut().unwrap().remove("ordinary");
    assert_eq!(ordinary.unwrap()["games"], 4);
    assert_eq!(
        account,
        json!({
            "games": 4, "bet": 100, "win": 125, "net": 25, "payout_rate": 1.25,
            "open": {"games": 1, "bet": 50},
            "valued": null,
            "evenings": [
                {"date": "2026-12-01", "games": 2, "bet": 30, "win": 25, "net": -5},
                {"date": "2026-12-03", "games": 1, "bet": 30, "win": 0, "net": -30},
                {"date": null, "games": 1, "bet": 40, "win": 100, "net": 60},
            ],
        })
    );
    let rows = "date,games,bet,win,net\r\n2026-12-01,2,30,25,-5\r\n2026-12-03,1,30,0,-30\r\n,1,40,100,60\r\n";
    assert!(folder.read("evenings.csv").ends_with(rows));
    let ran = folder.run(&split("account log.csv"));
    ran.says(&[
        "+25",
        "125.00% without 1 game whose win is blank",
        "your net is -25 (83.33%)",
    ]);
}

#[test]
fn money_alone_is_set_beside_an_ordinary_machine() {
    let folder = with_log(&format!("bet,win\n0,70\n{}", "100,45\n".repeat(200)));
    let ordinary = folder.json(&split("account log.csv"))["ordinary"].take();
    assert_eq!([&ordinary["games"], &ordinary["win"]], [200, 9000]);
    // From 20,000 logs drawn from the `game` of `survey --stats --cards 5000 --seed 7`.
    for (key, medals) in [("worth", 17_226.0), ("low", 11_885.0), ("high", 24_025.0)] {
        assert!(
            (number(&ordinary[key]) / medals - 1.0).abs() < 0.04,
            "{ordinary}"
        );
    }
    folder
        .run(&split("account log.csv"))
        .says(&["Ordinary machine", "below usual luck"]);
}

/// The count of points on the thick line of each chart.
fn points_drawn(page: &str) -> Vec<usize> {
    let lines = page.split("class=\"median\" d=\"").skip(1);
    let points = |line: &str| line.split('"').next().unwrap().split('L').count();
    lines.map(points).collect()
}

#[test]
fn the_net_is_drawn_over_every_game_even_with_no_model() {
    let folder = with_log("card,bet,win\n,10,0\ncard.txt,10,0\n,0,5\n,10,200000");
    folder.run(&split("account log.csv --html page.html")).ok();
    let page = folder.read("page.html");
    assert_eq!(points_drawn(&page), [5, 2]);
    assert!(page.contains(r#"x="57" y="30" text-anchor="end">+200,000<"#));

    // Our dealer cannot give each of 13 crystals one of 12 numbers.
    let folder = with_log(MONEY);
    let account = folder.json(&split("account log.csv --set pockets=12 --html page.html"));
    assert!(account["ordinary"].is_null());
    assert_eq!(points_drawn(&folder.read("page.html")), [5]);
}

#[test]
fn two_evenings_of_one_day_are_told_apart() {
    let log = "date,bet,win\n2026-12-01 10:00,1,0\n2026-12-01 20:30,2,0\n2026-12-02 20:00,3,0";
    with_log(log)
        .run(&split("account log.csv"))
        .says(&["2026-12-01 10:00 1 1 0 -1 2026-12-01 20:30 1 2 0 -2 2026-12-02 1 3 0 -3"]);
}

#[test]
fn colours_alone_are_worth_what_our_dealers_numberings_pay() {
    let folder = with_log("card,bet,win\nlayout.txt,1000,0");
    folder.file("layout.txt", board("layout.txt"));
    let worth = number(&folder.json(&split("account log.csv"))["valued"]["worth"]);
    let dealt = folder.json(&split("survey --layout layout.txt --seed 1"));
    assert!(
        (worth - 1000.0 * number(&dealt["payout_rate"])).abs() < 25.0,
        "{worth}"
    );
}

#[test]
fn the_band_of_luck_comes_from_the_exact_distribution() {
    let folder = with_log("card,bet,win\ncard.txt,100,750\n,10,0");
    let valued = folder.json(&split("account log.csv"))["valued"].take();
    let solved = json(&["solve"]);
    assert_close(
        number(&valued["worth"]),
        100.0 * number(&solved["payout_rate"]),
    );
    let beyond = |medals: f64| -> f64 {
        let outcomes = items(&solved["distribution"]).iter();
        outcomes
            .filter(|outcome| 100.0 * number(&outcome["payout"]) > medals)
            .map(|outcome| number(&outcome["probability"]))
            .sum()
    };
    let high = number(&valued["high"]);
    assert!(
        beyond(high + 0.5) < 0.051 && beyond(high - 0.5) > 0.049,
        "{valued}"
    );
    assert_eq!(valued["low"], 0.0);

    let ran = folder.run(&split("account log.csv --html page.html --xlsx book.xlsx"));
    ran.says(&[
        "+45",
        "only 1 of the 2 games, where your net was +650",
        "+605",
    ]);
    assert!(folder.read("page.html").contains("Luck stays in the band"));
}

#[test]
fn a_huge_win_still_has_its_band_of_luck() {
    let folder = with_log("card,bet,win\ncard.txt,1000000,1");
    let line = "account log.csv --set chest_odds=1e4,1e4,1e4,1e4,1e4,1e4 --set odds_up={7:1e4}";
    let valued = folder.json(&split(line))["valued"].take();
    assert!(number(&valued["high"]) > 1e13, "{valued}");
}

#[test]
fn counts_are_valued_only_if_our_dealer_deals_them() {
    let folder = with_log("crystals,colours,bet,win\n9,3,100,0\n20,4,50,0");
    let valued = folder.json(&split("account log.csv --set lottas=2,1"))["valued"].take();
    assert_eq!(
        [&valued["games"], &valued["bet"], &valued["by_counts"]],
        [1, 100, 1]
    );
    assert!(number(&valued["worth"]) > 0.0);
}

#[test]
fn dates_that_are_not_sure_get_one_note() {
    let account =
        |rows: &str| with_log(&format!("date,bet,win\n{rows}")).run(&["account", "log.csv"]);
    account("2026-12-01,10,0\n2026-13-45,20,0\n2026-14-45,30,0")
        .notes(&["cannot be read: 2", "\"2026-13-45\" on line 3"]);
    account("20:05,10,0").notes(&["times with no day above them: 1"]);
    account("3/4/2026,10,0").notes(&["month first"]);
}

#[test]
fn the_details_list_every_row_that_is_not_a_counted_game() {
    let log = "My games\nNo,bet,win\n12/1\n1,10,0\n2,20,\n3,,5\n# 4 was a test,10,0\nTotal,30,0";
    with_log(log).run(&split("account log.csv --details")).says(&[
        "line 1 a title above the header line 3 the day of the games below line 5 an open game, \
         with no win line 6 a game with no bet line 7 a game taken out with # line 8 a total",
    ]);
}

#[test]
fn each_sheet_has_its_games_and_its_net() {
    let mut book = Workbook::new();
    for (name, money) in [("Nov", [10, 25]), ("Dec", [30, 0])] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        sheet.write_row(0, 0, ["bet", "win"]).unwrap();
        sheet.write_row(1, 0, money).unwrap();
    }
    let folder = Folder::new();
    folder.file("log.xlsx", book.save_to_buffer().unwrap());
    folder
        .run(&split("account log.xlsx"))
        .says(&["Nov 1 10 25 +15 Dec 1 30 0 -30"]);
}
