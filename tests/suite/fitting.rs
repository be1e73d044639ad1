//! `check` on logs that were played under hidden prizes.

use magical_mine::{Card, Check, Pack, Rules};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::command::{Folder, Ran, assert_close, items, json, number, run};
use crate::plain::Settings;
use crate::played::{Played, below, random_reading};

const WINS: &str = "card,balls,bet,win";
const RAISED: &str = "card,balls,chests,raised,bet,win";
const SHOWN: &str = "card,balls,chests,chest_odds,bet,win";
const FIRST_GAME_LINE: usize = 2;

fn defaults() -> Value {
    json!(Rules::default())
}

fn one_of<T: Copy>(rng: &mut Pcg64Mcg, choices: &[T]) -> T {
    choices[below(rng, choices.len())]
}

fn dealt(count: u64) -> Vec<Card> {
    let pack = Pack::new(22, &Rules::default()).unwrap();
    (1..=count).map(|index| pack.card(index).unwrap()).collect()
}

fn play(rng: &mut Pcg64Mcg, cards: &[Card], rules: &Value, games: usize) -> Vec<Played> {
    let settings = Settings::new(rules);
    let play_one = |card| {
        let bet = one_of(rng, &[10, 50, 100, 200]);
        Played::new(rng, card, &settings, bet)
    };
    cards.iter().cycle().take(games).map(play_one).collect()
}

fn log(header: &str, games: &[Played]) -> String {
    let rows: String = games.iter().map(|game| game.row(header)).collect();
    format!("{header}\n{rows}")
}

fn random_base_odds(rng: &mut Pcg64Mcg) -> Value {
    json!([(); 6].map(|()| one_of(rng, &[0.1, 0.2, 0.3, 0.5, 0.8, 1.0])))
}

/// Moves an entry of the odds-up table up or down, by up to 2.5.
fn change_entry(rng: &mut Pcg64Mcg, rules: &mut Value, size: usize) {
    let entry = &mut rules["odds_up"][size.to_string()];
    let step = one_of(rng, &[0.5, 1.0, 1.5, 2.5]);
    let goes_down = number(entry) > step && below(rng, 2) == 0;
    *entry = json!(number(entry) + if goes_down { -step } else { step });
}

/// Any reading, with some of the prizes changed.
fn random_rules(rng: &mut Pcg64Mcg) -> Value {
    let mut rules = defaults();
    rules.as_object_mut().unwrap().extend(random_reading(rng));
    if below(rng, 2) == 0 {
        rules["chest_odds"] = random_base_odds(rng);
    }
    for size in 7..=14 {
        if below(rng, 3) == 0 {
            change_entry(rng, &mut rules, size);
        }
    }
    if below(rng, 4) == 0 {
        rules["odds_cap"] = json!(one_of(rng, &[2, 3, 5]));
    }
    rules["odds_up_step"] = json!(one_of(rng, &[5, 5, 3]));
    rules["full_clear"] = json!(one_of(rng, &[25, 25, 10]));
    rules
}

/// What some rules have for the prize of one of `fitted.values`.
fn truth(rules: &Value, value: &Value) -> f64 {
    const NO_CAP: f64 = 10_000.0;
    const USUAL_ODDS: [f64; 6] = [0.5, 0.2, 0.2, 0.2, 0.2, 0.5];
    let rule = value["rule"].as_str().unwrap();
    match (rule, value["entry"].as_u64()) {
        ("chest_odds", Some(chest)) => {
            let column = chest as usize - 1;
            rules[rule][column].as_f64().unwrap_or(USUAL_ODDS[column])
        }
        (_, Some(size)) => number(&rules[rule][size.to_string()]),
        (_, None) => rules[rule].as_f64().unwrap_or(NO_CAP),
    }
}

#[test]
fn every_changed_value_has_the_truth_in_its_range() {
    let folder = Folder::new();
    let cards = dealt(12);
    let mut rng = Pcg64Mcg::seed_from_u64(22);
    let mut changed = 0;
    let mut exactly_right = 0;
    for trial in 0..72 {
        let hidden = random_rules(&mut rng);
        let header = [WINS, RAISED, SHOWN][trial % 3];
        let count = [20, 60, 200, 400][trial % 4];
        let mut games = play(&mut rng, &cards, &hidden, count);
        let slips = trial / 12 % 3;
        for _ in 0..slips {
            games[below(&mut rng, count)].win += one_of(&mut rng, &[1, 7, 10, 100]);
        }
        folder.file("log.csv", log(header, &games));

        let fitted = &folder.json(&["check", "log.csv"])["fitted"];
        // Besides slips, it may miss the only game that shows some prize.
        assert!(
            items(&fitted["missed"]).len() <= slips + 4,
            "{hidden}: {fitted}"
        );
        for value in items(&fitted["values"]) {
            if value["changed"] == true {
                let truth = truth(&hidden, value);
                let range = number(&value["low"])..=number(&value["high"]);
                assert!(range.contains(&truth), "trial {trial}, {hidden}: {value}");
                changed += 1;
                exactly_right += usize::from(value["value"].as_f64() == Some(truth));
            }
        }
    }
    println!("{exactly_right} of {changed} changed values are the truth itself");
    assert!(changed > 200 && exactly_right * 10 > changed * 9);
}

#[test]
fn a_slip_or_two_changes_nothing_in_a_log_that_the_defaults_explain() {
    let cards = dealt(40);
    let mut rng = Pcg64Mcg::seed_from_u64(23);
    for trial in 0..60 {
        let mut games = play(&mut rng, &cards, &defaults(), 80);
        let slipped = &[below(&mut rng, 40), 40 + below(&mut rng, 40)][..trial % 3];
        for &game in slipped {
            games[game].win += one_of(&mut rng, &[1, 7, 33]);
        }
        let header = [WINS, RAISED, SHOWN][trial / 20];
        let check = Check::of(log(header, &games), &Rules::default()).unwrap();

        let fitted = json!(check.fitted);
        for prize in [
            "chest_odds",
            "odds_up",
            "odds_up_step",
            "full_clear",
            "odds_cap",
        ] {
            assert_eq!(fitted[prize], defaults()[prize], "trial {trial}");
        }
        let is_slipped = |line: &usize| slipped.contains(&(line - FIRST_GAME_LINE));
        assert!(check.fitted_missed.iter().all(is_slipped), "trial {trial}");
    }
}

/// The fewest games, in steps of about a half, from which the fit has the base odds right, and from
/// which it has the entries for 7 to 10 cells right too.
fn games_needed(header: &str, games: &[Played], hidden: &Value) -> [usize; 2] {
    const COUNTS: [usize; 14] = [2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300];
    let mut needed = [usize::MAX; 2];
    for count in COUNTS {
        let check = Check::of(log(header, &games[..count]), &Rules::default()).unwrap();
        let fitted = json!(check.fitted);
        let is_right = |place: String| {
            let value = |rules: &Value| rules.pointer(&place).and_then(Value::as_f64);
            value(&fitted) == value(hidden)
        };
        if (0..6).all(|column| is_right(format!("/chest_odds/{column}"))) {
            needed[0] = needed[0].min(count);
            if (7..=10).all(|size| is_right(format!("/odds_up/{size}"))) {
                needed[1] = count;
                break;
            }
        }
    }
    needed
}

/// docs/estimates.md gives the medians that this prints.
#[test]
#[ignore = "a measurement, which takes minutes"]
fn the_odds_shown_take_fewer_games() {
    const LOGS: usize = 9;
    let cards = dealt(300);
    let mut rng = Pcg64Mcg::seed_from_u64(24);
    let mut needed = [WINS, RAISED, SHOWN].map(|header| (header, Vec::new()));
    for _ in 0..LOGS {
        let mut hidden = defaults();
        hidden["chest_odds"] = random_base_odds(&mut rng);
        for size in 7..=10 {
            change_entry(&mut rng, &mut hidden, size);
        }
        let games = play(&mut rng, &cards, &hidden, 300);
        for (header, needed) in &mut needed {
            needed.push(games_needed(header, &games, &hidden));
            println!("one log of {header}: {:?}", needed.last());
        }
    }
    let [wins, raised, shown] = needed.map(|(header, mut needed)| {
        let medians = [0, 1].map(|goal| {
            needed.sort_by_key(|counts| counts[goal]);
            needed[LOGS / 2][goal]
        });
        println!("{header}: {medians:?}");
        medians
    });
    for goal in [0, 1] {
        assert!(shown[goal] < raised[goal] && raised[goal] <= wins[goal]);
    }
}

/// The report on a log of the sample card.
fn report(header: &str, rows: &[&str]) -> Ran {
    let card = Card::sample().line().unwrap();
    let rows: String = rows.iter().map(|row| format!("{card},{row}\n")).collect();
    let folder = Folder::new();
    folder.file("log.csv", format!("card,{header}\n{rows}"));
    folder.run(&["check", "log.csv"])
}

/// Each wins chests 1 and 4, with one odds-up. They differ only in the order of the last balls.
const DRAWS: [&str; 2] = ["13 14 1 5 9 2 7 20", "13 14 1 5 9 2 20 7"];

#[test]
fn two_explanations_that_fit_equally_are_both_given() {
    let rows = DRAWS.map(|draw| format!("{draw},1 4,2,100,100"));
    let ran = report("balls,chests,raised,bet,win", &[&rows[0], &rows[1]]);
    ran.objects(&[
        "Chest 1's base odds: 0.8, not 0.5",
        "(shown by 2 games)",
        "This fits just as well: chest 1's base odds 0.5, chest 4's base odds 0.5",
        "a game that pays for chest 1 but not for chest 4",
    ]);
}

#[test]
fn a_missed_game_shows_its_working_and_only_the_wins_that_its_record_allows() {
    let missed = format!("{},1 4,4,100,123", DRAWS[0]);
    let explained = format!("{},1 4,4,100,750", DRAWS[1]);
    let ran = report("balls,chests,raised,bet,win", &[&missed, &explained]);
    ran.objects(&[
        "win 123, expected 750.",
        "chests 1, 4; odds-ups from 17 cells; raised 4",
    ]);
    ran.objects(&["also record the odds that the chests show"]);
    assert!(!ran.prose().contains("the bet and the win"), "{}", ran.out);
}

#[test]
fn a_log_that_nothing_fits_is_said_to_be_one() {
    let mut rng = Pcg64Mcg::seed_from_u64(25);
    let mut games = play(&mut rng, &dealt(12), &defaults(), 40);
    for game in &mut games {
        game.win = below(&mut rng, 1000) as u64;
    }
    let folder = Folder::new();
    folder.file("log.csv", log(RAISED, &games));
    let ran = folder.run(&["check", "log.csv"]);
    ran.objects(&["We found no rules that explain this log"]);
    assert!(!ran.out.contains("base odds"), "{}", ran.out);
    folder
        .run(&["check", "log.csv", "--save-rules", "rules.json"])
        .refuses(&["none to save"]);
    assert!(std::fs::read(folder.path("rules.json")).is_err());
}

#[test]
fn the_odds_shown_are_read_as_people_type_them() {
    let typed = [
        "0.5 0.2 0.2 7 0.2 0.5",
        "０．５倍　0.2倍 ×0.2、7.0・0.2/0.5",
    ];
    let rows = [0, 1].map(|game| format!("{},{}", DRAWS[game], typed[game]));
    report("balls,宝箱オッズ", &[&rows[0], &rows[1]]).says(&["explain all 2 games"]);

    let too_few = format!("{},0.5 7,1 4", DRAWS[0]);
    let ran = report("balls,chest_odds,chests", &[&too_few]);
    ran.says(&["\"chest_odds\" is not used", "all 6 chests"]);
}

#[test]
fn saved_rules_give_the_fitted_payout_rate_and_need_no_saving() {
    let folder = Folder::new();
    let log = "tests/cases/logs/line-0.csv";
    let saved = folder.path("rules.json");
    let ran = run(&["check", log, "--save-rules", &saved]);
    ran.objects(&["These rules are saved"]);
    assert!(!ran.out.contains("--save-rules"), "{}", ran.out);
    let check: Value = serde_json::from_str(&run(&["check", log, "--json"]).out).unwrap();
    let survey = json(&["survey", log, "--rules", &saved]);
    assert_close(
        number(&check["fitted"]["payout_rate"]),
        number(&survey["payout_rate"]),
    );
}

#[test]
fn one_game_advises_no_reading_and_two_right_ones_are_too_few() {
    let folder = Folder::new();
    let card = Card::sample().line().unwrap();
    let check = |rows: &[&str]| {
        let rows: String = rows.iter().map(|row| format!("{card},{row}\n")).collect();
        folder.file("log.csv", format!("card,balls,chests,bet,win\n{rows}"));
        folder.run(&["check", "log.csv"]).prose()
    };
    let overlooked = "13 14 1 5 9 2 7 19,-,,";
    let said = check(&[overlooked]);
    assert!(said.contains("Too few games"), "{said}");
    assert!(said.contains("Look at one game again (Line 2)"), "{said}");
    assert!(!said.contains("--save-rules"), "{said}");
    assert!(check(&[overlooked, "13 14 1 5 9 2 19 7,-,,"]).contains("--save-rules"));

    let other_prize = "13 14 1 5 9 2 7 20,1 4,100,71";
    for second in [
        "13 14 1 5 9 2 20 7,1 4,100,70",
        "13 14 1 5 9 2 20 7,1 4,100,73",
    ] {
        let said = check(&[other_prize, second]);
        assert!(said.contains("Too few games"), "{said}");
        assert!(
            !said.contains("miscopied") && !said.contains("Nothing needs"),
            "{said}"
        );
    }
}

/// Thirty flawless games on a machine with chest line 0 and these base odds.
fn short_log(seed: u64, header: &str, base_odds: &Value) -> String {
    let mut hidden = defaults();
    hidden["chest_line"] = json!(0);
    hidden["chest_odds"] = base_odds.clone();
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    log(header, &play(&mut rng, &dealt(30), &hidden, 30))
}

const CHESTS: &str = "card,balls,chests,bet,win";

#[test]
fn short_flawless_logs_keep_their_chest_line() {
    let mut rng = Pcg64Mcg::seed_from_u64(26);
    let mut lost = Vec::new();
    for seed in 0..60 {
        let base_odds = match seed % 2 {
            0 => json!([0.6, 0.3, 0.3, 0.3, 0.3, 0.6]),
            _ => random_base_odds(&mut rng),
        };
        let header = [CHESTS, CHESTS, WINS][seed as usize % 3];
        let check = Check::of(short_log(seed, header, &base_odds), &Rules::default()).unwrap();
        let advised = json!(check.advised);
        if advised["chest_line"] != 0 || !advised["odds_cap"].is_null() {
            lost.push(format!(
                "{seed}: {} {}",
                advised["chest_line"], advised["odds_cap"]
            ));
        }
    }
    assert!(lost.is_empty(), "{lost:?}");
}

#[test]
fn a_shared_value_is_one_change() {
    let base_odds = json!([0.6, 0.3, 0.3, 0.3, 0.3, 0.6]);
    let folder = Folder::new();
    folder.file("log.csv", short_log(2, CHESTS, &base_odds));
    folder.run(&["check", "log.csv"]).objects(&[
        "explain all 30 games",
        "Base odds of chests 1, 6: 0.6, not 0.5",
        "Base odds of chests 2, 3, 4, 5: 0.3, not 0.2",
    ]);
    let fitted = &folder.json(&["check", "log.csv"])["fitted"];
    assert_eq!(fitted["rules"]["chest_odds"], base_odds);
}

#[test]
fn what_is_settled_comes_first_and_is_all_that_is_saved() {
    // Thirty games settle one or two prizes that differ, but often not six.
    let base_odds = json!([1.0, 0.3, 0.8, 0.5, 0.1, 0.3]);
    let folder = Folder::new();
    let mut unsettled = 0;
    for seed in 0..14 {
        folder.file("log.csv", short_log(seed, CHESTS, &base_odds));
        let said = folder
            .run(&["check", "log.csv", "--save-rules", "rules.json", "--force"])
            .prose();
        let parts = ["chests won at height 0", "Not settled: ", "Record the odds"];
        let places = parts.map(|words| said.find(words));
        assert!(places[0].is_some(), "{said}");
        let saved = saved_rules(&folder);
        assert_eq!(saved["chest_line"], 0);
        if places[1].is_some() {
            unsettled += 1;
            assert!(places.is_sorted(), "{said}");
        }
        assert!(!said.contains("may be a slip"), "{said}");
        for chest in 1..=6 {
            let prize = json!({"rule": "chest_odds", "entry": chest});
            let (value, was) = (truth(&saved, &prize), truth(&defaults(), &prize));
            let alone = format!("- Chest {chest}'s base odds: ");
            let shared = match chest {
                1 | 6 => "- Base odds of chests 1, 6: ",
                _ => "- Base odds of chests 2, 3, 4, 5: ",
            };
            let change = format!("{value}, not {was}");
            let advised = said.split_once(&alone).or(said.split_once(shared));
            match advised {
                Some((_, words)) => assert!(words.starts_with(&change), "{saved}: {said}"),
                None => assert_eq!(value, was, "{said}"),
            }
        }
    }
    assert!(unsettled > 0);
}

#[test]
fn a_change_that_one_game_calls_for_is_not_saved() {
    let folder = Folder::new();
    let card = Card::sample().line().unwrap();
    let rows = format!("{card},13 14 1 5 9 2 7 19,-\n{card},{},1 4\n", DRAWS[0]);
    folder.file("log.csv", format!("card,balls,chests\n{rows}"));
    let ran = folder.run(&["check", "log.csv", "--save-rules", "rules.json"]);
    ran.objects(&["Too few games"]);
    assert_eq!(saved_rules(&folder)["chest_line"], 2);
}

fn saved_rules(folder: &Folder) -> Value {
    serde_json::from_slice(&std::fs::read(folder.path("rules.json")).unwrap()).unwrap()
}
