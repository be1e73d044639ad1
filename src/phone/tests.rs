//! Questions as the page sends them.

use serde_json::{Value, json};

use super::answer;
use crate::game::Card;

fn reply(ask: &str, question: Value, file: &[u8]) -> Value {
    let request = json!({"lang": "en", "rules": "{}", "ask": ask, "question": question});
    serde_json::from_str(&answer(&request.to_string(), file)).unwrap()
}

#[track_caller]
fn ask(ask: &str, question: Value) -> Value {
    let mut reply = reply(ask, question, &[]);
    assert_eq!(reply["error"], Value::Null);
    reply["ok"].take()
}

fn sample() -> String {
    Card::sample().line().unwrap()
}

fn entry() -> Value {
    json!({
        "date": "=Christmas",
        "game_id": null,
        "card": sample(),
        "crystals": null,
        "colours": null,
        "balls": [[13, 14, 1], [5, 9], [2], [7], [20]],
        "chests": [1, 4],
        "raised": [2],
        "chest_odds": [0.5, 7.0, 0.2, 0.2, 0.2, 0.5],
        "bet": 100,
        "win": 70,
    })
}

#[test]
fn an_error_keeps_its_kind() {
    let moment = json!({"card": sample(), "balls": [26], "raised": []});
    assert_eq!(reply("play", moment, &[])["error"]["kind"], "out_of_range");
    assert_eq!(reply("play", json!(1), &[])["error"]["kind"], "syntax");
}

#[test]
fn the_sample_is_worth_what_the_library_says() {
    let moment = json!({"card": sample(), "balls": [], "raised": []});
    let odds = ask("odds", json!({"moment": moment, "next": true, "bet": null}));
    let exact = 791_508_835_489.0 / 545_113_800_000.0;
    assert!((odds["payout_rate"].as_f64().unwrap() - exact).abs() < 1e-12);
    assert_eq!(odds["next"].as_array().unwrap().len(), 25);
}

#[test]
fn a_link_gives_back_its_position() {
    let moment = json!({"card": sample(), "balls": [13, 14], "raised": [0, 3]});
    let link = ask("write_link", json!({"moment": moment}));
    let position = format!("&card={}&drawn=13,14&raised=0,3", sample());
    assert!(link.as_str().unwrap().ends_with(&position), "{link}");
    let linked = ask("read_link", link);
    assert_eq!(ask("draft", linked["grids"].clone())["card"], sample());
    assert_eq!(linked["balls"], moment["balls"]);
    assert_eq!(linked["raised"], moment["raised"]);
}

#[test]
fn a_link_opens_whatever_follows_it_and_never_when_it_is_cut() {
    let holed = sample().replace("R13", ".");
    for (card, balls) in [(sample(), json!([13, 14])), (holed, json!([]))] {
        let moment = json!({"card": card, "balls": balls, "raised": []});
        let link = ask("write_link", json!({"moment": moment}));
        let link = link.as_str().unwrap();
        let (_, without_sum) = link.split_once('&').unwrap();
        for tail in [
            "",
            ".",
            "、",
            "どう思う？",
            "%E3%81%A9%E3%81%86",
            "&utm_source=line",
        ] {
            for link in [link, without_sum] {
                let linked = ask("read_link", json!(format!("{link}{tail}")));
                assert_eq!(ask("draft", linked["grids"].clone())["card"], card);
                assert_eq!(linked["balls"], balls, "{link}{tail}");
            }
        }
        for end in 0..link.len() {
            let cut = reply("read_link", json!(link[..end]), &[]);
            assert_eq!(cut["error"]["message"], "it is cut short", "{end}");
        }
    }
    assert_eq!(ask("read_link", json!("card=R5RG7B"))["seems_cut"], true);
}

#[test]
fn a_game_comes_back_whole_from_its_form() {
    let form = ask("form", entry());
    assert_eq!(form["cells"]["balls"], "13,14,1/5,9/2/7/20");
    assert_eq!(ask("tidy", form["cells"].clone()), entry());
}

#[test]
fn a_form_refuses_what_a_log_would_pass_over() {
    for (cell, typed) in [("chest_odds", "0.5 7"), ("crystals", "many"), ("bet", "-1")] {
        let mut cells = ask("form", entry())["cells"].take();
        cells[cell] = json!(typed);
        assert!(reply("tidy", cells, &[])["error"].is_object(), "{cell}");
    }
}

#[test]
fn an_export_is_imported_as_it_was() {
    let mut game = entry();
    game["date"] = json!("2026-12-25 21:00");
    let file = ask("write_log", json!([game]));
    let imported = reply("read_log", Value::Null, file.as_str().unwrap().as_bytes());
    assert_eq!(imported["ok"]["games"], json!([game]));
}

fn now() -> Value {
    json!({"year": 2027, "month": 1, "day": 2, "offset_minutes": 540})
}

fn money(date: &str, id: Option<&str>) -> Value {
    let mut game = json!(super::entry::Entry::default());
    game["date"] = json!(date);
    game["game_id"] = json!(id);
    game["bet"] = json!(50);
    game
}

/// The log's games are exported as `mm-0`, `mm-1` and so on.
fn verdicts(log: &[Value], games: &[Value]) -> Vec<Value> {
    let ids: Vec<String> = (0..log.len()).map(|place| format!("mm-{place}")).collect();
    let arrival = json!({"log": log, "ids": ids, "games": games, "now": now()});
    let verdicts = ask("repeats", arrival);
    let verdicts = verdicts.as_array().unwrap().iter();
    verdicts.map(|verdict| verdict["is"].clone()).collect()
}

#[test]
fn takings_count_the_games_with_both_a_bet_and_a_win() {
    let games = json!([
        {"date": "", "bet": 10, "win": 0},
        {"date": "", "bet": 0, "win": 45},
        {"date": "", "bet": 99},
        {"date": "", "win": 99},
    ]);
    let takings = json!({"games": 2, "bet": 10, "win": 45, "net": 35});
    assert_eq!(ask("takings", games), takings);
}

#[test]
fn a_layout_is_ranked_and_valued_by_our_dealers_numberings() {
    let layout = "PPGGGG/PRRRRG/PPBBBB/PGRBPR/GGRPPR/BRRRGR/BBPPGR/GGPRGG/GGPRRR";
    let ranked = ask("numberings", json!(layout))["payout_rate"].take();
    let games = json!([{"date": "", "card": layout}]);
    let valued = ask("evening", json!({"games": games, "kinds": []}))["payout_rate"].take();
    // `survey --layout` gives 33.2%, and `solve` 29.1%.
    for rate in [ranked, valued] {
        assert!((rate.as_f64().unwrap() - 0.332).abs() < 0.025, "{rate}");
    }
}

#[test]
fn dates_are_spelt_in_full_and_cut_into_evenings() {
    let dates = [
        "12/28 午後9:00",
        "Christmas",
        "2026-12-28T15:30:07Z",
        "2026/12/30 新宿",
        "",
    ];
    let calendar = ask("calendar", json!({"dates": dates, "now": now()}));
    let spelt = json!([
        "2026-12-28 21:00",
        null,
        "2026-12-29 00:30:07",
        "2026-12-30 新宿",
        null
    ]);
    assert_eq!(calendar["spelt"], spelt);
    assert_eq!(calendar["evenings"], json!([[0, 2], [3], [1, 4]]));
    let note = calendar["notes"][0].to_string();
    assert!(
        note.contains(": 1, ") && note.contains("Christmas"),
        "{note}"
    );
}

#[test]
fn an_export_without_ids_is_asked_about_in_any_spelling() {
    let log = ["2025-12-03 23:10:05", "2025-12-03 23:10:50"].map(|date| money(date, None));
    for date in [
        "Dec 3, 2025 11:10 PM",
        "03-Dec-25 23:10",
        "12/3 23:10",
        "2025/12/3",
        "3/12/2025 23:10",
    ] {
        let games = vec![money(date, None); 3];
        assert_eq!(verdicts(&log, &games), ["alike", "alike", "new"], "{date}");
    }
    for date in ["2026/12/3 23:10", "2025/3/12 23:10", "2025/12/3 23:11"] {
        assert_eq!(verdicts(&log, &[money(date, None)]), ["new"], "{date}");
    }
}

#[test]
fn a_game_is_known_by_its_id_first() {
    let game = |id| money("2026-12-30 23:10", Some(id));
    let log = [game("mm-0")];
    let games = [game("mm-other"), money("####", Some("mm-0"))];
    assert_eq!(verdicts(&log, &games), ["new", "known"]);
    assert_eq!(verdicts(&log, &games[..1]), ["new"]);
    let from_an_earlier_export = [money("2026-12-30 23:10", None)];
    assert_eq!(verdicts(&from_an_earlier_export, &games[..1]), ["alike"]);
}

#[test]
fn a_row_that_was_copied_with_its_id_and_changed_is_asked_about() {
    let file = b"date,bet,win,game_id\n12/30 23:10,50,0,mm-a\n12/30 23:15,50,70,mm-a";
    let imported = reply("read_log", Value::Null, file);
    let games = imported["ok"]["games"].as_array().unwrap();
    assert_eq!(verdicts(&[], games), ["new", "different"]);
}

#[test]
fn a_time_alone_takes_the_day_above() {
    let calendar = ask(
        "calendar",
        json!({"dates": ["2026-12-28 21:00", "21:05"], "now": now()}),
    );
    assert_eq!(calendar["spelt"][1], "2026-12-28 21:05");
}

#[test]
fn money_alone_and_a_short_draw_are_mended_and_come_back() {
    let open = money("2026-12-30 23:10", Some("mm-a"));
    let mut short = money("2026-12-30 23:15", Some("mm-b"));
    short["card"] = json!(sample());
    short["balls"] = json!([[13, 14, 1], [5]]);
    for game in [&open, &short] {
        let cells = ask("form", game.clone())["cells"].take();
        assert_eq!(&ask("tidy", cells), game);
    }
    let file = ask("write_log", json!([open, short]));
    let imported = reply("read_log", Value::Null, file.as_str().unwrap().as_bytes());
    assert_eq!(imported["ok"]["games"], json!([open, short]));
}

#[test]
fn a_check_gives_the_places_of_the_games_that_do_not_fit() {
    let mut slipped = entry();
    slipped["balls"] = json!([[13, 14, 1], [5, 9], [2], [20], [7]]);
    slipped["win"] = json!(71);
    assert_eq!(
        ask("check", json!([entry(), slipped]))["missed"],
        json!([1])
    );
}

#[test]
fn a_check_names_games_by_their_dates() {
    let mut slipped = entry();
    slipped["date"] = json!("2026-12-25 21:00");
    slipped["raised"] = json!([2, 2, 2, 2]);
    let html = ask("check", json!([entry(), slipped]))["conclusion"]["html"].to_string();
    assert!(html.contains("→ 2026-12-25 21:00"), "{html}");
    assert!(
        !html.contains("Line ") && !html.contains("lines "),
        "{html}"
    );

    slipped["balls"] = json!([[26, 14, 1], [5, 9], [2], [7], [20]]);
    let message = reply("check", json!([slipped]), &[])["error"]["message"].to_string();
    assert!(message.starts_with("\"2026-12-25 21:00: "), "{message}");
}

#[test]
fn the_templates_examples_are_left_out_with_a_note() {
    let template = include_bytes!("../../boards/logs/template.xlsx");
    let imported = reply("read_log", Value::Null, template)["ok"].take();
    assert_eq!(imported["games"], json!([]));
    assert!(imported["notes"][0].to_string().contains("examples: 7"));
}

#[test]
#[cfg(feature = "cli")]
fn every_months_sheet_is_imported() {
    let mut book = rust_xlsxwriter::Workbook::new();
    for balls in ["1 2 3 4 5 6 7 8", "", "2 3 4 5 6 7 8 9", "3 2 1 4 5 6 7 8"] {
        let sheet = book.add_worksheet();
        sheet.write_row(0, 0, ["card", "balls"]).unwrap();
        if !balls.is_empty() {
            sheet.write_row(1, 0, [sample().as_str(), balls]).unwrap();
        }
    }
    let imported = reply("read_log", Value::Null, &book.save_to_buffer().unwrap());
    assert_eq!(
        imported["ok"]["games"].as_array().map(Vec::len),
        Some(2),
        "{imported}"
    );
}

#[test]
fn a_card_is_placed_from_the_nearer_end_and_never_at_0() {
    let placing = |rate: f64| ask("placing", json!([Vec::from_iter(0..100), rate]));
    assert_eq!(placing(12.5), json!({"is_top": false, "percent": 13.0}));
    assert_eq!(placing(59.5), json!({"is_top": true, "percent": 40.0}));
    assert_eq!(placing(500.0), json!({"is_top": true, "percent": 1.0}));
}

#[test]
fn an_axis_is_marked_at_round_whole_numbers() {
    let ticks = |low: i32, high: i32| ask("ticks", json!([low, high]));
    assert_eq!(
        ticks(-640, 1700),
        json!([-500.0, 0.0, 500.0, 1000.0, 1500.0])
    );
    assert_eq!(ticks(0, 1), json!([0.0, 1.0]));
}
