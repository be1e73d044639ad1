//! Lists and logs, where several cards are taken.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::channel;
use std::thread;

use rust_xlsxwriter::Workbook;
use serde_json::Value;

use crate::command::{
    DRAW, Folder, TIME_LIMIT, command, json, json_lines, number, run, start, wait_for,
};

/// Small cards, which are quick to solve and each pay differently.
const LINES: [&str; 3] = [
    "R1G2/R3G4/B5B",
    "R1R/G2G/B3B/R4G5",
    "R1G2B/R3GB/RG4B5/G6B7R",
];

fn rates(results: &[Value]) -> Vec<f64> {
    let rates = results.iter().map(|result| number(&result["payout_rate"]));
    rates.collect()
}

/// The payout rates of these of [`LINES`], best first.
fn ranked_rates(cards: &[usize]) -> Vec<f64> {
    let mut args = vec!["solve"];
    args.extend(cards.iter().map(|&card| LINES[card]));
    rates(&json_lines(&args))
}

fn solved_rates(path: &str) -> Vec<f64> {
    rates(&json_lines(&["solve", path]))
}

fn workbook(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(*rows) {
            sheet.write_row(row, 0, cells.iter().copied()).unwrap();
        }
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_list_is_read_in_every_form() {
    let [first, second, third] = LINES;
    let typed = format!("# Monday\ncard\n{first}\n\n{second} # won\n{third}");
    let utf_16 = format!("\u{feff}{typed}");
    let japanese = typed.replace('R', "赤").replace('\n', "\r\n");
    let listed = LINES.map(|line| json(&["show", line]).to_string());
    let forms: [Vec<u8>; 6] = [
        typed.clone().into(),
        typed.replace('\n', "\r").into(),
        utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::SHIFT_JIS.encode(&japanese).0.into(),
        listed.join("\n").into(),
        workbook(&[("Cards", &[&["card"], &[first], &[second], &[third]])]),
    ];
    let folder = Folder::new();
    let wanted = ranked_rates(&[0, 1, 2]);
    for form in forms {
        let list = folder.file("list", form);
        assert_eq!(solved_rates(&list), wanted);
        run(&["show", &list]).refuses(&["a list of several cards", "solve"]);
    }
}

#[test]
fn a_list_may_be_larger_than_a_card_file() {
    let comments = format!("# {}\n", "x".repeat(1000)).repeat(1100);
    let [first, second, third] = LINES;
    let folder = Folder::new();
    let list = folder.file("list", format!("{first}\n{second}\n{comments}{third}\n"));
    assert_eq!(solved_rates(&list), ranked_rates(&[0, 1, 2]));
}

#[test]
fn a_bad_line_of_a_list_is_named() {
    let folder = Folder::new();
    for bad in ["RGB", "R1G2/R3X4/B5B", "{\"colours\": [[1, 2]"] {
        let lines = [LINES[0], bad, LINES[1]];
        folder.file("list.txt", lines.join("\n"));
        let ran = folder.run(&["solve", "list.txt"]);
        ran.refuses(&["list.txt, line 2"]);
    }
}

#[test]
fn a_file_of_one_line_is_one_card() {
    let folder = Folder::new();
    folder.file("card.txt", format!("# Mine\n{}\n", LINES[0]));
    assert_eq!(folder.json(&["solve", "card.txt"])["card"], "card.txt");
}

#[test]
fn a_card_is_no_log_for_the_words_above_it() {
    let folder = Folder::new();
    for top in ["入賞番号", "# balls, card, bet"] {
        folder.file("card.txt", format!("{top}\nR1 G2 B\nR3 G4 B\n"));
        assert_eq!(folder.json(&["solve", "card.txt"])["card"], "card.txt");
    }
}

#[test]
fn a_log_gives_a_card_for_each_game_and_counts_a_repeat_once() {
    let folder = Folder::new();
    folder.file("first.txt", LINES[0]);
    let rows = [
        "card;balls".into(),
        format!("first;{DRAW}"),
        format!("{};{DRAW}", LINES[1]),
        "first;1,2,3/4,5/6/7/8".into(),
        format!("first;{DRAW}"),
    ];
    let log = folder.file("log.csv", rows.join("\n"));
    assert_eq!(solved_rates(&log), ranked_rates(&[0, 0, 1]));
    run(&["solve", &log]).says(&["Note: games left out"]);
    run(&["show", &log]).refuses(&["a log of games", "solve", "check"]);

    let ran = folder.run(&["solve", "log.csv", "--csv", "first.txt", "--force"]);
    ran.refuses(&["already reads"]);
    assert_eq!(folder.read("first.txt"), LINES[0]);

    let in_folder = folder.run(&["solve", ".", "--json"]);
    assert!(in_folder.err.contains("this is a log"), "{}", in_folder.err);
    assert_eq!(in_folder.ok().lines().count(), 1);
}

#[test]
fn a_workbook_gives_its_log_if_that_is_named_or_all_there_is() {
    let folder = Folder::new();
    let header: &[&str] = &["card", "balls"];
    let alone = workbook(&[("Log", &[header, &[LINES[0], DRAW], &[LINES[1], DRAW]])]);
    let alone = folder.file("alone.xlsx", alone);
    assert_eq!(solved_rates(&alone), ranked_rates(&[0, 1]));

    let both = workbook(&[
        ("Log", &[header, &["Mine", DRAW], &[LINES[1], DRAW]]),
        ("Mine", &[&["R1", "G2"], &["R3", "G4"], &["B5", "B"]]),
    ]);
    let both = folder.file("both.xlsx", both);
    assert_eq!(solved_rates(&format!("{both}#Log")), ranked_rates(&[0, 1]));
    assert_eq!(solved_rates(&both), ranked_rates(&[0]));
    assert!(run(&["solve", &both]).err.contains("both.xlsx#Log"));
}

#[test]
fn an_export_of_balls_alone_is_sent_to_wheel() {
    let folder = Folder::new();
    let export = folder.file("export.json", r#"{"data": [{"data": [1,2,3,4,5,6,7,8]}]}"#);
    run(&["solve", &export]).refuses(&["no cards", "wheel"]);
}

fn start_unranked() -> Child {
    start(command(&["solve", "-", "--json", "--unranked"]).stdin(Stdio::piped()))
}

#[test]
fn dealt_cards_are_solved_in_the_order_given() {
    let folder = Folder::new();
    let dealt = run(&["generate", "--count", "5", "--seed", "1", "--json"]);
    let list = folder.file("dealt.jsonl", dealt.ok());
    let unranked = json_lines(&["solve", &list, "--unranked"]);
    let ranked = json_lines(&["solve", &list]);
    assert_eq!(unranked.len(), 5);
    for (result, line) in unranked.iter().zip(1..) {
        assert_eq!(result["card"], format!("{list}:{line}"));
        assert!(ranked.contains(result));
    }
    run(&["solve", &list, "--unranked"]).says(&["assumed rules", "jsonl:5); made-up numbers"]);
    run(&["solve", &list, "--unranked", "--bet", "10"]).says(&["jsonl:5", "medals"]);
}

#[test]
fn a_result_comes_before_the_next_card_and_a_bad_card_ends_the_stream() {
    let mut child = start_unranked();
    let mut input = child.stdin.take().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let (send, results) = channel();
    thread::spawn(move || output.lines().try_for_each(|line| send.send(line.unwrap())));
    for (card, line) in LINES.iter().zip(1..) {
        writeln!(input, "{card}").unwrap();
        let result = results.recv_timeout(TIME_LIMIT).unwrap();
        assert!(
            result.starts_with(&format!("{{\"card\":\"-:{line}\"")),
            "{result}"
        );
    }
    // The input stays open, so the command must end by itself.
    input
        .write_all(format!("RGB\n{}\n", LINES[0]).as_bytes())
        .unwrap();
    wait_for(child).refuses(&["-, line 4"]);
    assert_eq!(results.iter().count(), 0);
}

#[test]
fn a_closed_pipe_ends_an_endless_stream_quietly() {
    let mut child = start_unranked();
    let mut input = child.stdin.take().unwrap();
    drop(child.stdout.take());
    thread::spawn(move || while writeln!(input, "{}", LINES[0]).is_ok() {});
    let ran = wait_for(child);
    assert!(!ran.err.contains("error"), "{}", ran.err);
    ran.ok();
}
