//! Bad input gets exit 2 and a message that names the cause.

use std::io::Write;
use std::process::Stdio;

use crate::command::{Folder, command, run, split, start, wait_for};

#[test]
fn a_bad_card_is_located_and_quoted() {
    let folder = Folder::new();
    let deep = "[".repeat(500_000);
    let tall = "R\n".repeat(17);
    let crowded = "RGRGRGRGRGRGRGRG\nGRGRGRGRGRGRGRGR\n".repeat(3);
    for (text, words) in [
        ("R G\nR Ｘ", &["line 2, column 3", "\"X\"", "R13"][..]),
        ("R G\nR10² G", &["line 2, column 1", "R10²"]),
        (
            "R G\nR G B\nR G",
            &["line 2, column 5", "3 cells", "2 in a row"],
        ),
        ("R G\n#REF!,G\nR G", &["line 2", "#REF!"]),
        ("R .\nnumbers\n1 2", &["line 3, column 3", "empty cell"]),
        (
            "R1 G\nnumbers\n2 0",
            &["line 3, column 1", "1 among the colours"],
        ),
        ("1 2\n13 0", &["line 2", "\"13\"", "numbers"]),
        ("1,2\n1,2\n,\n,\n12,\n,", &["line 5", "type 0 in a cell"]),
        ("R,G\nR,G\n番号,\n⑬,\n4,5\n,", &["line 4, column 1", "⑬"]),
        ("1 RG\n2 RG", &["line 2", "no grid found"]),
        (&"a=/*\n".repeat(200_000), &["no grid"]),
        (
            "R G B\nR 9 G B\nR G B",
            &["line 2, column 1", "\"R 9\"", "\"R9\""],
        ),
        ("R G\nR G 13", &["line 2, column 3", "\"G13\""]),
        ("R,G,\nR,G,memo", &["\"memo\"", "if it is a note"]),
        ("R300 G", &["300", "25"]),
        (". .", &["at least one crystal"]),
        (
            "{\"colours\": [[1, 2]],\n \"number\": [[1, 2]]}",
            &["line 2, column 2", "\"number\""],
        ),
        (
            "{\"名前\": \"あ\", \"colours\": [[1, 12]]}",
            &["line 1, column 29", "\"12\""],
        ),
        ("{\"colours\": [[1]], \"colours\": [[2]]}", &["twice"]),
        ("[[1, 2], [1", &["the text ends"]),
        (&deep, &["nested"]),
        (&tall, &["line 17", "16"]),
        (&crowded, &["96 crystals", "64"]),
        (&"R".repeat(2 << 20), &["1 MiB"]),
        (&"RRRRRRRRRRRR\n".repeat(11), &["132", "128"]),
    ] {
        run(&["show", &folder.file("card.txt", text)]).refuses(&[&["card.txt"], words].concat());
    }
}

#[test]
fn a_bad_rules_file_is_located_and_quoted() {
    let folder = Folder::new();
    for (text, words) in [
        (
            "{\n \"chest_lin\": 1}",
            &["line 2, column 2", "did you mean chest_line"][..],
        ),
        (
            "{\"full_clear\": 0.0001}",
            &["column 16", "full_clear", "three decimals"],
        ),
        ("{\"full_clear\": 10000.001}", &["10,000"]),
        (
            "{\"odds_up\": {\"7\": 1, \"07\": 2}}",
            &["7 is given twice"],
        ),
        ("{\"lottas\": [3, 7]}", &["column 16", "\"7\"", "1 to 6"]),
        ("{\"lottas\": [6, 6, 1]}", &["13 balls", "12"]),
        ("\"chest_line\": 0\n{}", &["line 1"]),
        ("", &["the text ends"]),
    ] {
        run(&["rules", "--rules", &folder.file("rules.json", text)])
            .refuses(&[&["rules.json"], words].concat());
    }
}

#[test]
fn a_bad_argument_is_named() {
    for (line, words) in [
        ("simulate --games -5", &["--games", "\"-5\""][..]),
        ("simulate --games 1.5", &["--games", "whole number"]),
        ("simulate --precision nan", &["--precision", "nan"]),
        ("simulate --threads 0", &["--threads", "1 to 1,024"]),
        ("solve --set falling", &["KEY=VALUE"]),
        ("solve --set falling=group", &["did you mean groups"]),
        ("solve --set full_clear=1,5", &["full_clear"]),
        ("solve --lang fr", &["--lang", "en, ja"]),
        ("solve - -", &["twice"]),
        ("solve --drawn 1,2/3", &["--drawn", "3, 2, 1, 1, 1"]),
        ("solve --drawn 13 14 1", &["14", "commas"]),
        ("solve --drawn 13 --stats", &["--stats", "--drawn"]),
        ("solve --vary full_clear", &["--vary", "KEY=VALUE"]),
        (
            "solve --vary pockets=20",
            &["pockets=20", "not on the wheel"],
        ),
        (
            "solve --set pocket_weights=1,0",
            &["pocket_weights", "\"0\"", "0.001"],
        ),
        (
            "solve boards/layout.txt --set pockets=2 --set pocket_weights=1,2",
            &["pocket_weights", "none"],
        ),
        ("rules --set odds_cap=0.4", &["odds_cap", "0.5"]),
        ("simulate --precision 1e-12", &["--precision", "limit"]),
        (
            "tune --target 90% --scale pockets",
            &["--scale", "chest_odds"],
        ),
        ("rules --set pockets=7", &["8 balls", "7"]),
        ("replay boards/sample.txt", &["no balls"]),
        (
            "replay boards/sample.txt 13,14,1/5,9/2/7/20 --odds-up 7",
            &["--odds-up", "1 to 6"],
        ),
        ("generate --crystals 8", &["--crystals", "9 to 18"]),
        ("generate --count 2", &["--out"]),
        ("generate --set pockets=55", &["55", "54"]),
        ("bankroll --bet 0", &["--bet"]),
        (
            "chain tests/cases/fields/pop.txt --drop RG:7:0",
            &["column 7", "1 to 6"],
        ),
        ("chain tests/cases/fields/pop.txt --drop RG:1", &["RG:3:1"]),
        (
            "chain tests/cases/fields/pop.txt --drop RG:1:0 --drop RG:1:0",
            &["drop 2 overflows column 1"],
        ),
    ] {
        run(&split(line)).refuses(words);
    }
}

#[test]
fn every_bad_card_of_a_batch_is_named() {
    run(&[
        "solve",
        "boards",
        "tests/cases/bad/short-row.txt",
        "tests/cases/bad/nothing.txt",
    ])
    .refuses(&["short-row.txt", "nothing.txt"]);
}

#[test]
fn endless_input_is_refused() {
    let mut child = start(command(&["show", "-"]).stdin(Stdio::piped()));
    let mut input = child.stdin.take().unwrap();
    // The writing fails once the child has ended, which `wait_for` sees to within its time limit.
    let writer = std::thread::spawn(move || while input.write_all(&[b'\n'; 4096]).is_ok() {});
    wait_for(child).refuses(&["1 MiB"]);
    writer.join().unwrap();
}
