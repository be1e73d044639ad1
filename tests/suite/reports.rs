//! How reports look: both languages, 80 columns, and users' text kept as text.

use std::fs::read_to_string;

use unicode_width::UnicodeWidthStr;

use crate::command::{DRAW, Folder, command, finish, run};

const PAGES: [&[&str]; 7] = [
    &["solve", "--what-if", "--within", "1e6"],
    &["solve", "--drawn", "13,14,1/5,9"],
    &["solve", "boards", "--within", "100"],
    &["simulate", "boards/layout.txt", "--games", "1000", "--seed", "1"],
    &["replay", "boards/chance.txt", "7,17,14/16,12/23/21/1", "--steps"],
    &["survey", "--cards", "20", "--seed", "1", "--rank", "boards/sample.txt"],
    &["bankroll", "--games", "50", "--medals", "100"],
];
const OTHERS: [&[&str]; 4] =
    [&["show"], &["rules"], &["check", "boards/logs/made-up.csv"], &["chain", "tests/cases/fields/random-0.txt"]];
const COMMANDS: [&str; 11] =
    ["show", "replay", "simulate", "solve", "check", "generate", "survey", "bankroll", "chain", "rules", "completions"];

fn in_language(args: &[&str], lang: &str) -> String {
    run(&[args, &["--lang", lang]].concat()).ok()
}

fn is_japanese(c: char) -> bool {
    matches!(c, 'ぁ'..='ヿ' | '一'..='龯')
}

#[test]
fn reports_and_help_fit_80_columns_and_are_translated() {
    let helps: Vec<Vec<&str>> = COMMANDS.iter().map(|&name| vec![name, "--help"]).chain([vec!["--help"]]).collect();
    for args in PAGES.into_iter().chain(OTHERS).chain(helps.iter().map(Vec::as_slice)) {
        let [en, ja] = ["en", "ja"].map(|lang| in_language(args, lang));
        for line in en.lines().chain(ja.lines()) {
            assert!(line.width() <= 80, "{args:?}: {line}");
        }
        assert!(ja.contains(is_japanese), "{args:?}");
        let words = ja.split(|c: char| c.is_whitespace() || is_japanese(c));
        assert_eq!(
            words.into_iter().find(|word| ["the", "of", "is", "Print", "Usage:", "Options:"].contains(word)),
            None,
            "{args:?}"
        );
    }
}

#[test]
fn help_has_an_example_for_each_command() {
    for name in COMMANDS {
        assert!(run(&[name, "--help"]).ok().contains(&format!("Examples:\n  magical-mine {name}")), "{name}");
        assert!(run(&["completions", "bash"]).ok().contains(name));
    }
}

#[test]
fn json_is_the_same_in_every_language() {
    for args in PAGES.into_iter().chain(OTHERS) {
        let args = [args, &["--json", "--color", "always"]].concat();
        assert_eq!(in_language(&args, "en"), in_language(&args, "ja"));
    }
}

#[test]
fn odds_reports_say_that_rules_are_assumed() {
    for args in PAGES {
        assert!(run(args).ok().contains("assumed, and they move these figures: see `magical-mine rules`"), "{args:?}");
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
        assert!(said.starts_with("エラー") || said.starts_with("注意"), "{said}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_system_chooses_the_language() {
    assert!(
        finish(command(&["solve"]).env_remove("LANGUAGE").env("LC_ALL", "ja_JP.UTF-8")).ok().contains("ペイアウト率")
    );
}

#[test]
fn tables_stay_aligned_with_wide_characters() {
    let folder = Folder::new();
    folder.file("とても長い名前のカード.txt", "R");
    folder.file("a.txt", "R G");
    let ranking = in_language(&["solve", &folder.path("")], "ja");
    let widths: Vec<usize> = ranking
        .lines()
        .filter(|line| line.ends_with('倍') || line.ends_with("最高配当"))
        .map(UnicodeWidthStr::width)
        .collect();
    assert_eq!(widths, [widths[0]; 3], "{ranking}");
}

#[test]
fn colour_adds_nothing_but_colour() {
    let [plain, coloured] =
        ["never", "always"].map(|when| run(&["replay", "boards/sample.txt", DRAW, "--color", when]).ok());
    assert!(coloured.contains('\u{1b}') && !plain.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn a_name_stays_text() {
    let folder = Folder::new();
    let card =
        folder.file("card.json", r#"{"name": "<script>alert(1)</script>\u001b]0;x\u0007\u009b", "colours": [[1]]}"#);
    let page = folder.path("page.html");
    for args in [
        &["solve", &card][..],
        &["solve", &card, &card],
        &["replay", &card, "1"],
        &["bankroll", &card],
        &["survey", "--cards", "1", "--rank", &card],
    ] {
        let out = run(&[args, &["--html", &page, "--color", "always"]].concat()).ok();
        assert!(!out.contains("\u{1b}]") && !out.contains(['\u{7}', '\u{9b}']), "{out:?}");
        let page = read_to_string(&page).unwrap();
        assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;") && !page.contains("<script>alert"));
    }
}

#[test]
fn a_page_stands_alone_and_its_command_makes_it_again() {
    let folder = Folder::new();
    let path = folder.path("page.html");
    for args in PAGES.into_iter().chain([&["simulate", "--games", "100"][..]]) {
        run(&[args, &["--html", &path]].concat()).ok();
        let page = read_to_string(&path).unwrap();
        assert!(page.len() < 200_000 && page.contains("ASSUMED") && !page.contains("NaN"));
        assert!(!["http:", "https:", "src=", "href=", "url("].iter().any(|link| page.contains(link)), "{args:?}");
        let repeat = page.split("<pre><code>magical-mine ").nth(1).unwrap().split("</code>").next().unwrap();
        run(&repeat.split(' ').map(|word| word.trim_matches('\'')).collect::<Vec<_>>()).ok();
        assert_eq!(read_to_string(&path).unwrap(), page);
    }
}
