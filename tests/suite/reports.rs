//! How reports look: both languages, 80 columns, and users' text kept as text.

use std::fs::read_to_string;

use unicode_width::UnicodeWidthStr;

#[cfg(unix)]
use crate::command::{BINARY, finish};
use crate::command::{DRAW, Folder, board, run, split};

/// Commands whose reports give odds.
const ODDS_REPORTS: [&str; 11] = [
    "solve --stats --next --bet 10 --vary chest_odds=1,1,1,1,1,1",
    "tune boards/sample.txt --target 90% --scale odds_up,chest_odds",
    "survey --cards 20 --seed 1 --what-if --stats",
    "survey tests/cases/real/cards/1.txt tests/cases/real/cards/2.txt --what-if",
    "solve --what-if --within 1e6",
    "solve --drawn 13,14,1/5,9",
    "solve boards --within 100",
    "simulate boards/layout.txt --games 1000 --seed 1",
    "replay boards/chance.txt 7,17,14/16,12/23/21/1 --steps",
    "survey --cards 20 --seed 1 --rank boards/sample.txt",
    "bankroll --games 50 --medals 100",
];
const OTHER_REPORTS: [&str; 6] = [
    "account boards/logs/made-up.csv",
    "wheel tests/cases/logs/tracker.json",
    "show",
    "rules",
    "check boards/logs/made-up.csv",
    "chain tests/cases/fields/random-0.txt",
];
const COMMANDS: [&str; 14] = [
    "account",
    "tune",
    "wheel",
    "show",
    "replay",
    "simulate",
    "solve",
    "check",
    "generate",
    "survey",
    "bankroll",
    "chain",
    "rules",
    "completions",
];

fn all_reports() -> impl Iterator<Item = Vec<&'static str>> {
    ODDS_REPORTS.into_iter().chain(OTHER_REPORTS).map(split)
}

fn in_language(args: &[&str], lang: &str) -> String {
    run(&[args, &["--lang", lang]].concat()).ok()
}

fn is_japanese(c: char) -> bool {
    matches!(c, 'ぁ'..='ヿ' | '一'..='龯')
}

#[test]
fn reports_and_help_fit_80_columns_and_are_translated() {
    const ENGLISH: [&str; 6] = ["the", "of", "is", "Print", "Usage:", "Options:"];
    let helps = COMMANDS.map(|name| vec![name, "--help"]);
    for args in all_reports().chain(helps).chain([vec!["--help"]]) {
        let en = in_language(&args, "en");
        let ja = in_language(&args, "ja");
        for line in en.lines().chain(ja.lines()) {
            assert!(line.width() <= 80, "{args:?}: {line}");
        }
        assert!(ja.contains(is_japanese), "{args:?}");
        for word in ja.split(|c: char| c.is_whitespace() || is_japanese(c)) {
            assert!(!ENGLISH.contains(&word), "{args:?}: {word}");
        }
    }
}

#[test]
fn reports_on_cards_fit_one_screen() {
    const ABOUT_30: usize = 33;
    let folder = Folder::new();
    let cards = folder.path("cards");
    run(&["generate", "--count", "16", "--seed", "1", "--out", &cards]).ok();
    let lines = [
        "solve",
        "solve boards/layout.txt --bet 10",
        "solve --drawn 13,14,1/5",
        "solve --drawn 13,14,1/5 --next --bet 10",
        "solve --stats",
        "solve --what-if",
        "simulate --games 1000 --seed 1",
        "show",
        "rules",
        "generate",
    ];
    let chain = vec!["chain", "tests/cases/fields/random-0.txt"];
    let rankings = [vec!["solve", &cards], vec!["solve", &cards, "--what-if"]];
    for args in lines.map(split).into_iter().chain(rankings).chain([chain]) {
        for lang in ["en", "ja"] {
            let report = in_language(&args, lang);
            assert!(report.lines().count() <= ABOUT_30, "{args:?}\n{report}");
        }
    }
}

#[test]
fn a_long_ranking_shows_its_ends_and_details_show_every_card() {
    let folder = Folder::new();
    for number in 1..=20 {
        folder.file(&format!("{number}.txt"), "R G\nB R");
    }
    let rows = |report: &str| {
        let is_row = |line: &&str| line.contains(".txt") && line.contains('%');
        report.lines().filter(is_row).count()
    };
    let brief = folder.run(&["solve", "."]);
    brief.says(&["(7 more)"]);
    assert_eq!(rows(&brief.out), 13, "{}", brief.out);
    let full = folder.run(&["solve", ".", "--details"]);
    full.says(&["Top payout"]);
    assert_eq!(rows(&full.out), 20, "{}", full.out);
}

#[test]
fn a_ranking_by_the_means_alone_is_the_one_that_distributions_give() {
    let folder = Folder::new();
    folder
        .run(&split("generate --seed 3 --count 8 --out cards"))
        .ok();
    let by_means = folder.run(&["solve", "cards"]).ok();
    // A CSV file needs every card's distribution.
    let in_full = folder.run(&["solve", "cards", "--csv", "ranking.csv"]).ok();
    assert_eq!(by_means, in_full);
}

#[test]
fn a_check_under_weights_says_that_it_leaves_out_the_payout_rate() {
    let folder = Folder::new();
    folder.file("card.txt", "R1 G2\nB3 R4");
    folder.file(
        "rules.json",
        r#"{"pockets": 4, "lottas": [1, 1], "pocket_weights": [1, 2, 3, 4], "chest_line": 0}"#,
    );
    folder.file("log.csv", "card,balls,bet,win\ncard.txt,1/3,10,5\n");
    let brief = folder.run(&split("check log.csv --rules rules.json"));
    brief.notes(&["what the cards pay is left out", "--details"]);
    let full = folder.run(&split("check log.csv --rules rules.json --details"));
    full.notes(&["takes a while"]);
    full.says(&["Payout rate"]);
    assert!(!brief.out.contains("Payout rate"), "{}", brief.out);
}

#[test]
fn help_has_an_example_for_each_command() {
    let overview = run(&["--help"]).ok();
    for name in COMMANDS {
        let example = format!("Examples:\n  magical-mine {name}");
        assert!(run(&[name, "--help"]).ok().contains(&example), "{name}");
        assert!(overview.contains(&format!("\n  {name} ")), "{name}");
    }
}

#[test]
fn json_is_the_same_in_every_language() {
    for mut args in all_reports() {
        args.extend(["--json", "--color", "always"]);
        assert_eq!(in_language(&args, "en"), in_language(&args, "ja"));
    }
}

#[test]
fn odds_reports_say_that_rules_are_assumed() {
    let caveat = "assumed rules (see `magical-mine rules`)";
    for line in ODDS_REPORTS {
        assert_eq!(run(&split(line)).ok().matches(caveat).count(), 1, "{line}");
    }
}

#[test]
fn notes_and_errors_are_translated() {
    for args in [
        &["show", "tests/cases/bad/short-row.txt"][..],
        &["show", "boards/order.txt"],
        &["show", "missing"],
        &["sovle"],
        &["show", "--nope"],
        &["check"],
    ] {
        let said = run(&[args, &["--lang", "ja"]].concat()).err;
        assert!(
            said.starts_with("エラー") || said.starts_with("注意"),
            "{said}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_system_chooses_the_language() {
    let mut solve = crate::command::command(&["solve"]);
    solve.env_remove("LANGUAGE").env("LC_ALL", "ja_JP.UTF-8");
    assert!(finish(&mut solve).ok().contains("ペイアウト率"));
}

#[test]
fn tables_stay_aligned_with_wide_characters() {
    let folder = Folder::new();
    folder.file("とても長い名前のカード.txt", "R");
    folder.file("a.txt", "R G");
    let ranking = in_language(&["solve", &folder.path(""), "--details"], "ja");
    let widths: Vec<usize> = ranking
        .lines()
        .filter(|line| line.ends_with('倍') || line.ends_with("最高配当"))
        .map(UnicodeWidthStr::width)
        .collect();
    assert_eq!(widths, [widths[0]; 3], "{ranking}");
}

#[test]
fn colour_adds_nothing_but_colour() {
    let replay = |when| run(&["replay", "boards/sample.txt", DRAW, "--color", when]).ok();
    let plain = replay("never");
    let coloured = replay("always");
    assert!(coloured.contains('\u{1b}') && !plain.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn a_name_stays_text() {
    let folder = Folder::new();
    let card = folder.file(
        "card.json",
        r#"{"name": "<script>alert(1)</script>\u001b]0;x\u0007\u009b", "colours": [[1]]}"#,
    );
    let page = folder.path("page.html");
    for args in [
        &["solve", &card][..],
        &["solve", &card, &card],
        &["replay", &card, "1"],
        &["bankroll", &card],
        &["survey", "--cards", "1", "--rank", &card],
    ] {
        let out = run(&[args, &["--html", &page, "--color", "always"]].concat()).ok();
        assert!(
            !out.contains("\u{1b}]") && !out.contains(['\u{7}', '\u{9b}']),
            "{out:?}"
        );
        let page = read_to_string(&page).unwrap();
        assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;"));
        assert!(!page.contains("<script>alert"));
    }
}

/// The command at the foot of a page.
fn repeat_of(page: &str) -> Option<String> {
    let (_, rest) = page.split_once("<pre><code>")?;
    let (escaped, _) = rest.split_once("</code>").unwrap();
    Some(escaped.replace("&quot;", "\"").replace("&amp;", "&"))
}

#[cfg(unix)]
#[test]
fn a_page_stands_alone_names_no_folder_and_its_command_makes_it_again() {
    let folder = Folder::new();
    let card = folder.file("alice/it's mine.txt", board("sample.txt"));
    let dashed = folder.file("alice/-x.txt", board("chance.txt"));
    let rules = format!("--rules={}", folder.file("alice/rules.json", "{}"));
    let path = folder.path("alice/page.html");
    for args in [
        &["solve", &card, "--drawn", "13,14", &rules][..],
        &["solve", &card, &dashed, "--within", "100"],
        &["simulate", "--games", "1000", "--", &dashed],
        &["replay", &card, DRAW],
        &["survey", "--cards", "20", "--rank", &card],
        &["bankroll", &card, "--games", "50"],
        &["tune", &card, "--target", "90%"],
    ] {
        run(&[&args[..1], &["--html", &path], &args[1..]].concat()).ok();
        let page = read_to_string(&path).unwrap();
        assert!(page.len() < 200_000, "{args:?}");
        assert!(page.contains("ASSUMED"), "{args:?}");
        for unwanted in ["NaN", "alice", "http:", "https:", "src=", "href=", "url("] {
            assert!(!page.contains(unwanted), "{args:?}: {unwanted}");
        }

        std::fs::remove_file(&path).unwrap();
        let repeat = repeat_of(&page).unwrap();
        let repeat = repeat.replacen("magical-mine", BINARY, 1);
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &repeat])
            .current_dir(folder.path("alice"));
        finish(&mut shell).ok();
        assert_eq!(read_to_string(&path).unwrap(), page, "{repeat}");
    }
}

#[test]
fn a_command_that_would_not_work_is_left_out() {
    let folder = Folder::new();
    for name in ["a/card.txt", "b/card.txt", "it's $5.txt"] {
        folder.file(name, board("sample.txt"));
    }
    for cards in [&["a/card.txt", "b/card.txt"][..], &["it's $5.txt"]] {
        folder
            .run(&[&["solve", "--html", "page.html"], cards].concat())
            .says(cards);
        assert_eq!(repeat_of(&folder.read("page.html")), None);
    }
}

#[test]
fn the_headline_says_what_it_rests_on() {
    let ran = run(&split(
        "solve --set chest_line=1 --drawn 13,14,1/5,9/3 --odds-up 4 --bet 10",
    ));
    ran.says(&["Rests on assumed rules (see `magical-mine rules`); \
         changed settings: chests won at height 1 (chest_line=1); \
         odds-ups on chests 4; made-up numbers."]);
    assert!(ran.out.lines().nth(2).unwrap().contains('×'), "{}", ran.out);
    assert!(!ran.out.contains("Payout rate"), "{}", ran.out);
    let whole = run(&["solve", "--details"]).ok();
    assert!(whole.find("791508835489/").unwrap() > whole.find("Details").unwrap());
}

#[test]
fn a_replay_explains_its_payout() {
    let replay = |more: &[&str]| run(&[&["replay", "boards/sample.txt"], more].concat());
    replay(&[DRAW, "--odds-up", "4"]).says(&[
        "7.5x = 0.5 + 0.2 × 35",
        "chest 4 goes from 0.2x to 7x",
        "[$+]",
        "14 is in the same group as 13",
    ]);
    replay(&[DRAW, "--details"]).says(&["0.5 × 35 + 0.2 17.7x", "0.5 + 0.2 0.7x"]);
    replay(&[DRAW, "--odds-up", "4", "--set", "odds_cap=5"]).says(&["5.5x = 0.5 + 5 (the cap)"]);
    replay(&["13,14,1", "--grids"]).says(&[
        "stops early",
        "Fall 1: 1 rests",
        "Fall 2: labels after",
        "Groups at rest",
    ]);
    let cleared = run(&["replay", "R1/R/R", "1"]);
    cleared.says(&["25 (full clear)"]);
    assert!(!cleared.out.contains("stops early"));
    run(&["show", "tests/cases/cards/floating.txt", "--steps"]).says(&[
        "As written",
        "Fall 1",
        "At rest",
    ]);
}

#[test]
fn json_and_completions_are_ascii() {
    let folder = Folder::new();
    folder.file("カード𠮷.txt", board("sample.txt"));
    let out = folder.run(&["solve", "カード𠮷.txt", "--json"]).ok();
    assert!(out.is_ascii());
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&out).unwrap()["card"],
        "カード𠮷.txt"
    );
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = in_language(&["completions", shell], "ja");
        assert!(script.is_ascii() && script.contains("drawn"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_after_a_command() {
    let folder = Folder::new();
    folder.file("script", run(&["completions", "bash"]).ok());
    let complete = r#"
        source ./script
        spec=$(complete -p magical-mine)
        name=${spec#*-F }
        COMP_WORDS=(magical-mine solve --dr)
        COMP_CWORD=2
        ${name%% *} magical-mine --dr solve
        echo "${COMPREPLY[@]}"
    "#;
    let mut bash = std::process::Command::new("bash");
    bash.args(["-c", complete]).current_dir(folder.root());
    assert_eq!(finish(&mut bash).ok(), "--drawn\n");
}

#[test]
fn why_draws_the_best_merges_of_one_card() {
    let solved = crate::command::json(&["solve", "--why"]);
    let figure = crate::command::number;
    let parts = figure(&solved["why"]["layout_rate"]) + figure(&solved["why"]["numbering"]);
    crate::command::assert_close(parts, figure(&solved["payout_rate"]));
    let folder = crate::command::Folder::new();
    let ran = folder.run(&["solve", "--why", "--details", "--svg", "why.svg"]);
    ran.says(&[
        "Of the 145 medals that come back for 100, 58 are the chests' base odds, 82 are odds-ups and 5 the full clear.",
        "meet and go together",
        "must go",
        solved["why"]["full_clear_example"].as_str().unwrap(),
        "tend to be highest",
        "colours alone",
        "*",
    ]);
    assert!(folder.read("why.svg").contains("stroke-width=\"6\""));
    assert!(folder.read("why.svg").contains("Letters name the crystals"));
    assert!(!run(&["solve", "--why"]).prose().contains("cap takes"));
    run(&["solve", "--why", "--set", "odds_cap=2"]).says(&["The cap takes"]);
    run(&["solve", "boards/sample.txt", "boards/chance.txt", "--why"])
        .refuses(&["--why", "--json"]);
}

#[test]
fn a_report_saved_as_json_among_the_cards_is_passed_over() {
    let folder = crate::command::Folder::new();
    folder.file("a.m", "num = {{0, 13}, {7, 0}};\ncol = {{1, 2}, {3, 3}};");
    folder.file("b.wl", "{{{1, 2}, {3, 3}}, {{0, 13}, {7, 0}}}");
    assert_eq!(
        folder.json(&["show", "a.m"]),
        folder.json(&["show", "b.wl"])
    );
    let surveyed = folder.json(&["survey", "."]);
    folder.file("s.json", surveyed.to_string());
    folder.run(&["survey", "."]).notes(&["s.json", "no card"]);
    let colours = "{{1, 1, 2, 2}, {3, 3, 4, 4}, {1, 1, 2, 2}}";
    folder.file("shown.m", format!("MatrixForm[{colours}]"));
    folder.run(&["show", "shown.m"]).refuses(&["num = "]);
    folder.file("two.m", format!("a = {colours}; b = {colours};"));
    folder
        .run(&["show", "two.m"])
        .refuses(&["not one card", "num = "]);
}

#[test]
fn pictures_have_their_keys_and_a_simulation_its_exact_lines() {
    let folder = crate::command::Folder::new();
    let line = "simulate --games 1e4 --seed 1 --svg a.svg --html a.html";
    folder.run(&Vec::from_iter(line.split(' '))).ok();
    for drawn in [folder.read("a.svg"), folder.read("a.html")] {
        assert_eq!(drawn.matches("class=\"level\"").count(), 2);
        assert!(drawn.contains("Exact: 145.20%"));
    }
    folder
        .run(&["replay", DRAW, "--odds-up", "4", "--svg", "b.svg"])
        .ok();
    for words in ["Faded", "dashed", "arrow"] {
        assert!(folder.read("b.svg").contains(words), "{words}");
    }
}
