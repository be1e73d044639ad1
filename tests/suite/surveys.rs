//! `survey` over the user's own cards.

use serde_json::Value;

use crate::command::{Folder, assert_close, items, json, json_lines, number, numbers, run, split};

const CARDS: &str = "tests/cases/real/cards";

/// A folder with dealt cards in `cards`. They have one count of crystals, so that few more are
/// dealt to compare them with.
fn with_dealt(flags: &str) -> Folder {
    let folder = Folder::new();
    let generate = format!("generate --seed 2 --crystals 9 --out cards {flags}");
    folder.run(&split(&generate)).ok();
    folder
}

#[test]
fn given_cards_are_surveyed_as_the_same_cards_are_when_dealt() {
    let folder = with_dealt("--count 6");
    let asked = "--stats --vary full_clear=50";
    let given = folder.json(&split(&format!("survey cards {asked} --csv given.csv")));
    let dealing = "--seed 2 --crystals 9 --cards 6";
    let dealt = folder.json(&split(&format!("survey {dealing} {asked} --csv dealt.csv")));
    for place in [
        "/payout_rate",
        "/intervals/payout_rate/1",
        "/cards_needed",
        "/game/std_dev",
        "/stats/any_odds_up",
        "/what_if/0/payout_rate",
    ] {
        let figure = |survey: &Value| number(survey.pointer(place).unwrap());
        assert_close(figure(&given), figure(&dealt));
    }
    assert_eq!(given["seed"], Value::Null);
    assert_eq!(given["dealer"]["differs_within_counts"], false);

    let best = dealt["best"]["line"].as_str().unwrap();
    for csv in [folder.read("given.csv"), folder.read("dealt.csv")] {
        assert!(csv.contains("card,crystals,payout_rate,full_clear,colours,line"));
        assert!(csv.contains(best), "{csv}");
    }
}

#[test]
fn the_games_distribution_is_the_mean_of_the_cards() {
    let folder = with_dealt("--count 3");
    let each = json_lines(&["solve", &folder.path("cards")]);
    let game = &folder.json(&["survey", "cards"])["game"];
    let at_least_three = |odds: &Value| -> f64 {
        let outcomes = items(&odds["distribution"]).iter();
        let wins = outcomes.filter(|outcome| number(&outcome["payout"]) >= 3.0);
        wins.map(|outcome| number(&outcome["probability"])).sum()
    };
    let sum: f64 = each.iter().map(at_least_three).sum();
    assert_close(at_least_three(game), sum / 3.0);
}

#[test]
fn cards_picked_for_their_rate_are_told_from_our_dealers_cards() {
    let folder = with_dealt("--count 100");
    let ranked = json_lines(&["solve", &folder.path("cards")]);
    let mut args = vec!["survey"];
    args.extend(
        ranked[..5]
            .iter()
            .map(|card| card["card"].as_str().unwrap()),
    );
    let survey = json(&args);
    assert_eq!(survey["dealer"]["differs_within_counts"], true);
    let dealt = number(&survey["by_crystals"][0]["dealt_payout_rate"]);
    assert!((1.4..1.7).contains(&dealt), "{dealt}");
}

#[test]
fn the_report_is_short_and_has_only_the_digits_that_it_knows() {
    let ends = numbers(&json(&["survey", CARDS])["intervals"]["payout_rate"]);
    let interval = format!("{:.0}% to {:.0}%", ends[0] * 100.0, ends[1] * 100.0);
    let ran = run(&["survey", CARDS]);
    ran.says(&["these 7 cards", "Mean payout rate 111%", &interval]);
    assert!(ran.out.lines().count() <= 34, "{}", ran.out);
}

#[test]
fn flags_for_dealing_are_refused_beside_given_cards() {
    for [flag, value] in [["--cards", "5"], ["--seed", "1"], ["--colours", "3"]] {
        run(&["survey", CARDS, flag, value]).refuses(&[flag]);
    }
}

#[test]
fn a_ranking_points_to_the_survey_for_an_interval() {
    run(&["solve", CARDS]).says(&["these cards alone", "magical-mine survey"]);
}

#[test]
fn a_machine_that_deals_other_counts_is_told_from_our_dealer() {
    for (crystals, differs) in [("13", true), ("11", true), ("9-13", false)] {
        let folder = Folder::new();
        let generate = format!("generate --seed 2 --count 30 --crystals {crystals} --out cards");
        folder.run(&split(&generate)).ok();
        let generate = "generate --seed 2 --count 10 --crystals 9 --colours 3 --out chance";
        folder.run(&split(generate)).ok();
        let survey = folder.json(&["survey", "cards", "chance"]);
        assert_eq!(survey["dealer"]["differs"], differs, "{crystals}");
        assert_eq!(survey["dealer"]["differs_within_counts"], false);
        assert_eq!(survey["mix"]["cards"], 30);
        assert_eq!(survey["mix"]["chance_card_share"], 0.25);
        let report = folder.run(&["survey", "cards", "chance"]).prose();
        assert_eq!(report.contains("The counts dealt differ"), differs);
        assert!(report.contains("of three colours, are 25%"), "{report}");
    }
}

#[test]
fn colours_alone_are_worth_our_dealers_numberings_of_them() {
    let folder = Folder::new();
    let line = magical_mine::Card::sample().line().unwrap();
    folder.file("colours.txt", line.replace(char::is_numeric, ""));
    let figure = |line: &str, key: &str| number(&folder.json(&split(line))[key]);
    let of_layout = "survey --layout colours.txt --cards 1000 --seed 1";
    let dealt = figure(of_layout, "payout_rate");
    let surveyed = figure("survey colours.txt", "payout_rate");
    let scattered = figure("solve colours.txt", "payout_rate");
    assert!((surveyed / dealt - 1.0).abs() < 0.025, "{surveyed} {dealt}");
    assert!(scattered / dealt < 0.97, "{scattered} {dealt}");

    let ranked = folder.run(&split("survey --cards 2 --rank colours.txt"));
    ranked.says(&[
        &format!("{:.2}%", surveyed * 100.0),
        "our model's numberings",
    ]);
}

#[test]
fn a_card_with_no_numbers_counts_as_one_card_in_every_study() {
    let folder = Folder::new();
    folder.file("cards.txt", "RRG/RRG/RRG\nRRR/RRR/GGB\nR1R2G3/RRG4/RRG");
    let ask = |line: &str| {
        let wheel = "cards.txt --set pockets=4 --set lottas=2 --set chest_odds=1,2,3";
        folder.json(&split(&format!("{line} {wheel}")))
    };
    let survey = ask("survey --csv each.csv");
    let each = folder.read("each.csv");
    let rate = |row: &str| row.split(',').nth(2).unwrap().parse::<f64>().unwrap();
    let mean = each.lines().skip(1).map(rate).sum::<f64>() / 3.0;
    let (bankroll, tuned) = (ask("bankroll --games 1"), ask("tune --target 90%"));
    for result in [&survey, &bankroll, &tuned] {
        assert_eq!(result["cards"], 3);
    }
    for rate in [
        &survey["payout_rate"],
        &survey["game"]["payout_rate"],
        &bankroll["payout_rate_unrounded"],
        &tuned["payout_rate_before"],
    ] {
        assert_close(number(rate), mean);
    }
    assert!((number(&tuned["payout_rate"]) - 0.9).abs() < 0.005);
}
