//! Pictures where a card is taken.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use magical_mine::Card;
use serde_json::{Value, json};

use crate::command::{DRAW, Folder, board, items, json, numbers, run};

const CELL: u32 = 20;
const PAINTS: [[u8; 3]; 4] = [[220, 40, 40], [40, 180, 60], [40, 90, 230], [150, 50, 200]];

/// The sample card with a white margin, and perhaps a grey patch over its second row's third cell.
fn picture(margin: u32, is_covered: bool, format: ImageFormat) -> Vec<u8> {
    let card = Card::sample();
    let rows: Vec<&[u8]> = card.colours().rows().collect();
    let paint = |x: u32, y: u32| {
        let [column, row] = [x, y].map(|axis| (axis.wrapping_sub(margin) / CELL) as usize);
        match rows.get(row).and_then(|cells| cells.get(column)) {
            Some(_) if is_covered && (row, column) == (1, 2) => Rgb([128; 3]),
            Some(&colour) => Rgb(PAINTS[usize::from(colour) - 1]),
            None => Rgb([255; 3]),
        }
    };
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_fn(6 * CELL + 2 * margin, 9 * CELL + 2 * margin, paint);
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_picture_with_no_numbers_gives_its_colours_and_takes_no_balls() {
    let folder = Folder::new();
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        for (margin, frame) in [(0, &[][..]), (50, &[]), (50, &["--frame", "53,47,168,233"])] {
            folder.file("card", picture(margin, false, format));
            let shown = folder.json(&[&["show", "card"], frame].concat());
            assert_eq!(shown["colours"], json!(Card::sample().colours()));
        }
    }
    let shown = folder.run(&["show", "card"]);
    shown.says(&["BRRRGG/BRRRGG/"]);
    shown.notes(&["only its colours"]);
    folder.file("log.csv", format!("card,balls\ncard,\"{DRAW}\""));
    for args in [
        &["replay", "card", DRAW][..],
        &["solve", "card", "--drawn", "13"],
        &["check", "log.csv"],
    ] {
        folder.run(args).refuses(&["picture", "numbers"]);
    }
}

#[test]
fn a_screenshot_gives_the_exact_card_and_its_frame() {
    let truth = std::fs::read_to_string("tests/cases/screens/truth.jsonl").unwrap();
    for truth in truth
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let file = format!("tests/cases/screens/{}", truth["file"].as_str().unwrap());
        let shown = json(&["show", &file]);
        assert_eq!(
            [&shown["colours"], &shown["numbers"]],
            [&truth["colours"], &truth["numbers"]]
        );
        let corners = items(&truth["corners"]).iter().flat_map(numbers);
        assert!(
            corners
                .zip(numbers(&shown["frame"]))
                .all(|(wanted, found)| (wanted - found).abs() < 10.0)
        );

        let line = shown["line"].as_str().unwrap();
        assert_eq!(
            json(&["replay", &file, DRAW]),
            json(&["replay", line, DRAW])
        );
        run(&["solve", &file]).says(&["compare the card with it once"]);
    }
}

#[test]
fn what_was_read_is_drawn_over_the_picture() {
    let folder = Folder::new();
    let [svg, html] = ["read.svg", "read.html"].map(|name| folder.path(name));
    run(&[
        "show",
        "tests/cases/screens/0-whole.jpg",
        "--svg",
        &svg,
        "--html",
        &html,
    ])
    .says(&["--frame=49"]);
    for drawn in ["read.svg", "read.html"].map(|name| folder.read(name)) {
        assert!(drawn.contains("data:image/jpeg") && drawn.contains(">R18<"));
    }
}

#[test]
fn two_cards_are_refused_with_a_frame_that_reads_each() {
    let file = "tests/cases/screens/23-two-cards.jpg";
    let refused = run(&["show", file]);
    let frames = refused
        .err
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("--frame="));
    let lines: Vec<Value> = frames
        .map(|frame| json(&["show", file, frame])["line"].take())
        .collect();
    assert!(lines.len() == 2 && lines[0] != lines[1], "{}", refused.err);
    refused.refuses(&["more than one card"]);
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause() {
    let folder = Folder::new();
    let refuses = |bytes: &[u8], frame: &[&str], words: &[&str]| {
        folder.file("card.png", bytes);
        folder
            .run(&[&["solve", "card.png"], frame].concat())
            .refuses(words);
    };
    let whole = picture(0, false, ImageFormat::Png);
    refuses(
        &picture(0, true, ImageFormat::Png),
        &[],
        &["BRRRGG/BRXRGG/", "X: row 2, column 3\n"],
    );
    refuses(&whole, &["--frame", "0,0,40,60"], &["card.png", "--frame"]);
    refuses(&whole, &["--frame", "120,180,0,0"], &["not a frame"]);
    refuses(
        &whole,
        &["--frame", "0,0,0,180,120,180,120,0"],
        &["clockwise"],
    );
    refuses(b"\0\0\0\x18ftypheic", &[], &["HEIC", "save it as JPEG"]);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let bytes = picture(0, false, format);
        refuses(&bytes[..bytes.len() - 20], &[], &["cut short"]);
    }
    let mut huge = picture(0, false, ImageFormat::Jpeg);
    let size = huge
        .windows(2)
        .position(|mark| mark == b"\xFF\xC0")
        .unwrap()
        + 5;
    huge[size..size + 4].fill(0x30);
    refuses(&huge, &[], &["100,000,000 pixels"]);
}

#[test]
fn a_folder_gives_its_pictures_only_if_it_has_no_written_card() {
    let folder = Folder::new();
    for name in ["shots/a.png", "shots/b.PNG"] {
        folder.file(name, picture(0, false, ImageFormat::Png));
    }
    assert_eq!(folder.json(&["survey", "shots"])["cards"], 2);
    for name in ["shots/c.png", "shots/d.png"] {
        folder.file(name, picture(0, true, ImageFormat::Png));
    }
    let refused = folder.run(&["survey", "shots"]);
    assert_eq!(refused.err.matches("covered or doubtful").count(), 1);
    refused.refuses(&["c.png", "d.png"]);
    folder.file("shots/card.txt", board("sample.txt"));
    let ran = folder.run(&["solve", "shots"]);
    ran.says(&["145.20%"]);
    ran.notes(&["passed over (4)", "*.png"]);
}

#[test]
fn an_unknown_number_is_read_in_every_form_and_leaves_the_odds_exact() {
    let whole = Card::sample().line().unwrap();
    let line = whole.replace("R9", "R?").replace("G21", "G？");
    let shown = json(&["show", &line]);
    assert_eq!(shown["line"], line.replace('？', "?"));
    assert_eq!(
        (&shown["numbers"][0][2], &shown["marked"][0][2]),
        (&json!(0), &json!(1))
    );
    let rate = |card: &str| json(&["solve", card])["payout_rate"].as_f64().unwrap();
    assert!((rate(&line) - rate(&whole)).abs() < 1e-12);

    let folder = Folder::new();
    let grid = |key: &str| {
        let cell = |(row, column): (usize, usize)| match shown[key][row][column].as_u64() {
            Some(0) if shown["marked"][row][column] == 1 => "?".to_owned(),
            value => value.unwrap().to_string(),
        };
        let row = |row| {
            (0..6)
                .map(|column| cell((row, column)))
                .collect::<Vec<_>>()
                .join(",")
        };
        (0..9).map(row).collect::<Vec<_>>().join("\n")
    };
    let two_grids = format!("{}\n\n{}", grid("colours"), grid("numbers"));
    for form in [shown.to_string(), line.replace('/', "\n"), two_grids] {
        folder.file("card", form);
        assert_eq!(folder.json(&["show", "card"]), shown);
    }

    folder.file("log.csv", format!("card,balls\ncard,\"{DRAW}\""));
    let weights = format!("pocket_weights=[2{}]", ",1".repeat(24));
    for args in [
        &["replay", "card", DRAW][..],
        &["replay", "log.csv"],
        &["check", "log.csv"],
        &["solve", "card", "--next"],
        &["solve", "card", "--drawn", "1"],
        &["solve", "card", "--set", &weights],
    ] {
        folder
            .run(args)
            .refuses(&["row 1, column 3", "row 4, column 5"]);
    }
    run(&["solve", &line.replacen("B", "B?", 1)]).refuses(&["more cells with ?"]);
}
