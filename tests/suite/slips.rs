//! Input with a slip in it gets the right answer, a note or a refusal, and never a confident wrong
//! answer.

use magical_mine::{Card, ErrorKind};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::arbitrary::{Setup, seeded, setups};
use crate::command::{DRAW, Folder, assert_close, board, game, json, number, run};
use crate::forms::forms;

const SMALL: &str = "R R G B\nR G G B\n";
const COMPACT: &str = "RRGBB.\nRGGBYY\n";

fn card(text: &str) -> Card {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn assert_refused(text: &str, words: &str) {
    let message = text.parse::<Card>().unwrap_err().to_string();
    assert!(message.contains(words), "{text}: {message}");
}

/// The sample half of the time, since only a card of the real size is read with no note.
fn cards() -> impl Strategy<Value = Setup> {
    (setups(9, 25, 8), any::<bool>()).prop_map(|(mut setup, is_real)| {
        if is_real {
            let sample = Card::sample();
            setup.colours = sample.colours().rows().map(<[u8]>::to_vec).collect();
            setup.numbers = sample.numbers().rows().map(<[u8]>::to_vec).collect();
        }
        setup
    })
}

/// A valid card as text or CSV in any form, as JSON, or as a card line.
fn typed_cards() -> impl Strategy<Value = String> {
    let as_text = (cards(), forms())
        .prop_filter_map("the form cannot hold the card", |(setup, form)| {
            form.write(&setup)
        });
    let sample = board("sample.txt");
    let rows: Vec<&str> = sample
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    let line = rows.join("/").replace(' ', "");
    prop_oneof![8 => as_text, 1 => cards().prop_map(|setup| setup.card()), 1 => Just(line)]
}

#[derive(Clone, Copy, Debug)]
enum Slip {
    Replace(char),
    Insert(char),
    Drop,
}

fn slips() -> impl Strategy<Value = Slip> {
    let keys = || select("XOlRg019.-#\"',;:/[} \t\nあ赤".chars().collect::<Vec<_>>());
    prop_oneof![
        keys().prop_map(Slip::Replace),
        keys().prop_map(Slip::Insert),
        Just(Slip::Drop),
    ]
}

fn with_slip(text: &str, slip: Slip, place: Index) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let place = place.index(characters.len());
    match slip {
        Slip::Replace(key) => characters[place] = key,
        Slip::Insert(key) => characters.insert(place, key),
        Slip::Drop => {
            characters.remove(place);
        }
    }
    characters.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn one_slip_never_loses_a_row_or_a_column_unsaid(
        text in typed_cards(),
        slip in slips(),
        place in any::<Index>(),
    ) {
        let meant = card(&text);
        let slipped = with_slip(&text, slip, place);
        let Ok((read, notes)) = Card::parse(&slipped) else {
            return Ok(());
        };
        let width = read.colours().width();
        let height = read.colours().height();
        if width < meant.colours().width() || height < meant.colours().height() {
            let size = format!("{width} wide and {height} high");
            let is_said = notes.iter().any(|note| note.to_string().contains(&size));
            prop_assert!(is_said, "{}", slipped);
        }
    }
}

#[test]
fn a_row_with_a_slip_or_a_remark_is_never_a_title() {
    for (top, rest) in [
        ("X X R G", SMALL),
        ("X Z Q W", SMALL),
        ("R G old new", SMALL),
        ("R G B B is the top row of this card", SMALL),
        ("the top row is this: R G B B", SMALL),
        ("#,R,G,B", SMALL),
        ("OOOOOO", COMPACT),
        ("BXXX.", COMPACT),
        ("RRGB..←いちばん上の段です", COMPACT),
        ("##RG..", COMPACT),
        ("RR  GG", COMPACT),
        ("RR", "   GG\n"),
    ] {
        let error = format!("{top}\n{rest}").parse::<Card>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Ambiguous, "{top}: {error}");
    }
}

#[test]
fn a_title_is_still_a_title() {
    for top in [
        "Card 1",
        "My best card of December",
        "A,B,C,D",
        "Title",
        "カード3",
        "# R R G B",
        "#1",
        "\"No.\n12\",,,",
    ] {
        for rest in [SMALL, COMPACT] {
            assert_eq!(card(&format!("{top}\n{rest}")), card(rest), "{top}");
        }
    }
    assert_eq!(
        card(&format!("X X X R G G\n{}", board("sample.txt"))),
        Card::sample()
    );
}

#[test]
fn a_spreadsheets_error_is_never_a_comment() {
    for error in ["#SPILL!", "#CALC!", "#スピル!", "#NOTYETINVENTED!", "#N/A"] {
        assert_refused(&format!("{error},G\nR,G"), error);
        assert_refused(&format!("R,{error}\nR,{error}"), error);
    }
}

#[test]
fn a_comment_that_asks_or_exclaims_is_no_spreadsheets_error() {
    for text in [
        "#sure?, check\nR1 G\nR G2",
        "R1 G #sure?, check\nR G2",
        "R1,G,#wow!\nR,G2",
    ] {
        assert_eq!(card(text), card("R1 G\nR G2"), "{text}");
    }
}

#[test]
fn a_sheet_reads_the_same_wherever_it_begins() {
    for text in [
        ",,R1,G\n,,R,G2",
        "\tR1\tG\n\tR\tG2",
        ",,\n,R,G\n,R,G\n,番号,\n,1,\n,,2",
        "\"R1 G\nR G2\"",
        "R1,\"G\n\"\nR,G2",
    ] {
        assert_eq!(card(text), card("R1 G\nR G2"), "{text}");
    }
    assert_eq!(
        card("Title # 5\", \"long\nR1 G\nR G2 # \""),
        card("R1 G\nR G2")
    );
}

#[test]
fn a_short_row_is_measured_against_most_rows() {
    for text in ["R G\nR G B\nR G B", "R G\nR G B"] {
        let message = text.parse::<Card>().unwrap_err().to_string();
        let wanted = "line 1, column 1: this row has 2 cells, but the grid has 3";
        assert!(message.starts_with(wanted), "{message}");
    }
}

#[test]
fn settings_count_wherever_they_stand() {
    let folder = Folder::new();
    let first = folder.file("a.json", r#"{"full_clear": 1}"#);
    let second = folder.file("b.json", r#"{"pockets": 30}"#);
    let ran = run(&[
        "--set",
        "chest_line=0",
        "--rules",
        &first,
        "--set",
        "falling=groups",
        "rules",
        "--rules",
        &second,
        "--set",
        "chest_line=1",
        "--json",
    ]);
    assert!(ran.err.contains("a.json: not used"), "{}", ran.err);
    let rules: serde_json::Value = serde_json::from_str(&ran.ok()).unwrap();
    assert_eq!(rules["chest_line"], 1);
    assert_eq!(rules["falling"], "groups");
    assert_eq!(rules["pockets"], 30);
    assert_eq!(rules["full_clear"], 25);
}

#[test]
fn a_note_that_changes_the_figures_stands_by_them() {
    let folder = Folder::new();
    for (from, to, words) in [
        ("R23", "R", "always miss: 23"),
        ("B3 ", "B  ", "no number"),
        ("B   B20", "Y   B20", "5 colours"),
    ] {
        folder.file("card.txt", board("sample.txt").replace(from, to));
        for command in [
            &["solve"][..],
            &["simulate", "--games", "10"],
            &["bankroll", "--games", "1"],
        ] {
            let ran = folder.run(&[command, &["card.txt", "--html", "page.html"]].concat());
            ran.says(&[words]);
            assert!(ran.err.contains(words), "{command:?}");
            let page = folder.read("page.html");
            let headline = page.split("<h2>").next().unwrap();
            assert!(headline.contains(words), "{command:?}");
        }
    }
    let layout = run(&["solve", "boards/layout.txt"]);
    layout.says(&["average over every way"]);
    assert!(!layout.out.contains("draws"));
}

#[test]
fn only_a_marked_card_is_called_made_up() {
    let folder = Folder::new();
    let is_called_made_up = |text: &str| {
        folder.file("card.txt", text);
        let shown = folder.run(&["show", "card.txt"]).ok();
        shown.contains("Its numbers are made up.")
    };
    for shipped in [
        include_str!("../../boards/sample.txt"),
        include_str!("../../boards/chance.txt"),
        include_str!("../../boards/thirteen.txt"),
    ] {
        assert!(is_called_made_up(shipped), "{shipped}");
    }
    for option in ["--lang=en", "--lang=ja", "--json"] {
        let dealt = run(&["generate", "--seed", "5", option]).ok();
        assert!(is_called_made_up(&dealt), "{dealt}");
    }
    let template = ",# 架空の例です。自分のカードを書くときは、この行を消してください。";
    assert!(is_called_made_up(&format!("{template}\n,R1,G2")));

    for top in [
        "# Copied from the machine, not made up",
        "# Made up my mind to copy this one",
        "Not a made-up card",
        "# 実機のカード（架空ではない）",
    ] {
        assert!(!is_called_made_up(&format!("{top}\nR1 G2")), "{top}");
    }
}

#[test]
fn only_what_is_certain_is_shown_as_certain() {
    run(&["solve", "--within", "17000"]).says(&["games >99.9%"]);
    let broke = |medals| {
        run(&[
            "bankroll",
            "boards/sample.txt",
            "--medals",
            medals,
            "--games",
            "100",
        ])
    };
    broke("990").says(&["Going broke <0.0001%", "almost surely"]);
    broke("1010").says(&["Going broke 0%", "whatever happens"]);
    run(&[
        "bankroll",
        "boards/thirteen.txt",
        "--medals",
        "20",
        "--games",
        "9000",
    ])
    .says(&["Going broke >99.9%", "Ending ahead <0.0001%"]);
}

#[test]
fn arguments_are_read_as_files_are() {
    let sample = game(&board("sample.txt"), "{}");
    for draw in [
        "13・14・1・5・9・2・7・20",
        "13,14,1･5,9･2･7･20",
        "\u{feff}13,14,1/5,9/2/7/20\u{200e}",
    ] {
        assert_eq!(sample.replay(draw, &[]), sample.replay(DRAW, &[]), "{draw}");
    }
    let solved = json(&[
        "solve",
        "\u{202a}boards/sample.txt",
        "--within",
        "1\u{200b}0",
    ]);
    assert_eq!(solved["within"]["games"], 10);
}

#[test]
fn endless_payouts_are_binned_and_the_headline_kept() {
    let args = [
        "simulate",
        "tests/cases/slips/stairs.txt",
        "--rules",
        "tests/cases/slips/many-payouts.json",
        "--seed",
        "1",
        "--games",
        "260000",
        "--json",
    ];
    let with_threads = |threads| run(&[&args[..], &["--threads", threads]].concat());
    let one = with_threads("1");
    let two = with_threads("2");
    assert!(one.out == two.out, "the threads changed the result");
    assert!(one.err.contains("rounded down"), "{}", one.err);
    let binned: serde_json::Value = serde_json::from_str(&one.out).unwrap();
    let outcomes: Vec<[f64; 2]> = binned["distribution"]
        .as_array()
        .unwrap()
        .iter()
        .map(|outcome| [number(&outcome["payout"]), number(&outcome["probability"])])
        .collect();
    assert!(outcomes.len() <= 200_000);
    assert_close(outcomes.iter().map(|[_, chance]| chance).sum(), 1.0);

    // Each payout is short by less than its last digit.
    let slack = 10f64.powf(1.0 - number(&binned["binned"]));
    let mean: f64 = outcomes
        .iter()
        .map(|[payout, chance]| payout * chance)
        .sum();
    let variance: f64 = outcomes
        .iter()
        .map(|[payout, chance]| (payout - mean).powi(2) * chance)
        .sum();
    assert!((mean..mean * (1.0 + slack)).contains(&number(&binned["payout_rate"])));
    assert!((variance.sqrt() - number(&binned["std_dev"])).abs() < mean * slack);
    assert!(number(&binned["max_payout"]) >= outcomes[outcomes.len() - 1][0]);
}

#[test]
fn a_top_row_that_cannot_be_read_is_not_a_title() {
    let sample = board("sample.txt");
    let lines: Vec<&str> = sample.lines().collect();
    let rest = lines[lines.len() - 8..].join("\n");
    for top in [
        "#SPILL!",
        "#REF! #REF! #REF! #REF! #REF! #REF!",
        "あお あか あか9 あか23 みどり みどり11",
        "B? R? R9? R23? G? G11?",
    ] {
        assert_refused(&format!("{top}\n{rest}"), "is a title, or a row");
    }
    assert_eq!(
        card(&format!("col1 col2 col3 col4 col5 col6\n{rest}")),
        card(&rest)
    );
}

#[test]
fn no_game_of_a_log_is_lost_or_misread_for_its_look() {
    let folder = Folder::new();
    folder.file("計.txt", board("sample.txt"));
    let balls = "13 14 1 5 9 2 7 20";
    folder.file(
        "log.csv",
        format!("card,balls,chests\n計.txt,{balls},1 4\n#N/A,{balls},1 4\n"),
    );
    folder.run(&["check", "log.csv"]).refuses(&["A3", "#N/A"]);
    for log in [
        format!("card,balls,chests\n計,{balls},1 4\n合計,,2\n"),
        format!("card,balls,chests,bet,win,オッズアップ(回)\n計,{balls},1 4,100,750,1\n"),
        format!("card,balls,宝箱1,宝箱2,宝箱3,宝箱4,宝箱5,宝箱6\n計,{balls},○,x,ｘ,○,X,\n"),
    ] {
        folder.file("log.csv", &log);
        let checked = folder.json(&["check", "log.csv"]);
        assert_eq!(
            [&checked["games"], &checked["tested"], &checked["agree"]],
            [1, 1, 1],
            "{log}"
        );
    }
    folder.file("log.csv", format!("card,balls\n計,{balls}\n"));
    folder
        .run(&["check", "log.csv", "--save-rules", "rules.json"])
        .refuses(&["none to save"]);
}
