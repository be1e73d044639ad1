//! The cards that `bankroll` plays on, and what it says of them.

use crate::command::{Folder, assert_close, json, number, run, split};

const ONE_CARD: &str = "the same card in every game";

fn report(line: &str) -> String {
    let ran = run(&split(&format!("bankroll --games 5 {line}")));
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    ran.prose()
}

#[test]
fn dealt_cards_are_those_of_generate() {
    let folder = Folder::new();
    let generate = "generate --count 4 --seed 0 --crystals 10 --out cards";
    folder.run(&split(generate)).ok();
    let given = folder.json(&split("bankroll cards --games 20"));
    let mut dealt = json(&split("bankroll --cards 4 --crystals 10 --games 20"));
    assert_eq!(dealt["cards"], 4);
    assert_eq!(dealt.as_object_mut().unwrap().remove("seed").unwrap(), 0);
    assert_eq!(dealt, given);
}

#[test]
fn many_dealt_cards_pay_what_a_survey_finds() {
    let dealing = "--cards 260 --seed 3 --set lottas=3,2";
    let survey = json(&split(&format!("survey {dealing}")));
    let bankroll = json(&split(&format!("bankroll --games 1 {dealing}")));
    let unrounded = number(&bankroll["payout_rate_unrounded"]);
    assert_close(unrounded, number(&survey["payout_rate"]));
    let said = report(dealing);
    assert!(
        said.contains("our model, not by the machine (seed 3)"),
        "{said}"
    );
    assert!(!said.contains("rests on only"), "{said}");
}

#[test]
fn one_card_or_a_few_get_a_warning() {
    assert!(report("boards/sample.txt").contains(ONE_CARD));
    assert!(report("boards/sample.txt boards/sample.txt").contains(ONE_CARD));
    let few = report("--cards 3");
    assert!(few.contains("only 3 different cards") && !few.contains(ONE_CARD));
}

#[test]
fn costly_rounding_is_given_with_both_rates() {
    let rate = number(&json(&split("bankroll boards/sample.txt --games 5 --bet 1"))["payout_rate"]);
    let both = format!("from 145.20% to {:.2}%", rate * 100.0);
    assert!(report("boards/sample.txt --bet 1").contains(&both));
    assert!(!report("boards/sample.txt --bet 100").contains("from 145.20%"));
}

#[test]
fn with_no_card_the_question_is_about_our_models_game() {
    for line in ["bankroll --games 5", "tune --target 10%"] {
        let line = format!("{line} --set lottas=3,2");
        let result = json(&split(&line));
        let dealt = json(&split(&format!("{line} --cards 1000 --seed 0")));
        assert_eq!(result, dealt);
        run(&split(&line)).says(&["1,000 cards dealt by our model, not by the machine"]);
    }
}

#[test]
fn dealing_takes_no_other_cards() {
    run(&split("bankroll boards/sample.txt --crystals 10")).refuses(&["--crystals"]);
    run(&split("bankroll boards/sample.txt --cards 5")).refuses(&["--cards"]);
}

#[test]
fn a_card_below_the_least_rate_is_sat_out() {
    use crate::command::{assert_close, json, number, run, split};
    let both = "bankroll boards/sample.txt boards/chance.txt --medals 10000 --bet 100 --games 20";
    let rate =
        |card| number(&json(&["bankroll", card, "--bet", "100", "--games", "1"])["payout_rate"]);
    let [one, other] = ["boards/sample.txt", "boards/chance.txt"].map(rate);
    let best = one.max(other);
    let picky = json(&split(&format!(
        "{both} --min-rate {}",
        (one + other) / 2.0
    )));
    assert_eq!(picky["played"], 0.5);
    assert_close(number(&picky["payout_rate"]), best);
    let mean = 10_000.0 + 20.0 * 0.5 * 100.0 * (best - 1.0);
    assert!(
        (number(&picky["mean_medals"]) - mean).abs() < 10.0,
        "{picky}"
    );

    let never = format!("{both} --min-rate 5000%");
    assert_eq!(json(&split(&never))["mean_medals"], 10_000.0);
    run(&split(&never)).says(&["No card reaches", "The best pays"]);
}
