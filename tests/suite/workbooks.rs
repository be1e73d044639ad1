//! Workbooks, read and written.

use std::fs::File;
use std::io::{BufReader, Cursor, Write};

use calamine::{Data, DataType, Reader, Xlsx};
use magical_mine::{Card, ErrorKind};
use proptest::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::arbitrary::seeded;
use crate::command::{
    Folder, assert_close, board, items, json, json_lines, number, numbers, run, split,
};

/// Writes a cell as Excel would take it: what looks like a number, a time or a date becomes one.
fn type_into(sheet: &mut Worksheet, row: u32, column: u16, typed: &str) {
    if let Ok(number) = typed.parse::<f64>() {
        sheet.write(row, column, number).unwrap();
    } else if let Ok(time) = ExcelDateTime::parse_from_str(typed) {
        let pattern = if typed.contains(':') { "h:mm" } else { "m/d" };
        let format = Format::new().set_num_format(pattern);
        sheet
            .write_with_format(row, column, &time, &format)
            .unwrap();
    } else {
        sheet.write(row, column, typed).unwrap();
    }
}

/// Each sheet has its name, the row and column at which it begins, and its cells as CSV.
fn workbook(sheets: &[(&str, (u32, u16), &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for &(name, (top, left), text) in sheets {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        for (line, row) in text.lines().zip(top..) {
            for (typed, column) in line.split(',').zip(left..) {
                type_into(sheet, row, column, typed);
            }
        }
    }
    book.save_to_buffer().unwrap()
}

fn as_cells(card: &str) -> String {
    board(card)
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

#[test]
fn a_sheet_is_read_wherever_it_begins_and_with_its_times() {
    let book = workbook(&[
        ("空", (0, 0), ""),
        ("遠く", (1_000_000, 16_000), "3:13,1\n1:05,2"),
    ]);
    assert_eq!(Card::parse(book).unwrap().0, "B13 R\nR5 G".parse().unwrap());
    let error = Card::parse(workbook(&[("a", (2, 1), "R,G\nR,2026-01-04")])).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("cell C4: \"2026-01-04\" is a date"),
        "{error}"
    );
}

#[test]
fn a_missed_game_is_called_by_its_sheets_own_name() {
    let folder = Folder::new();
    let card = Card::sample().line().unwrap();
    let [right, wrong] = [
        ("13 14 1 5 9 2 7 20", "1 4"),
        ("8 2 3 4 5 6 7 1", "1 2 3 4 5 6"),
    ]
    .map(|(balls, chests)| format!("card,balls,chests\n{card},{balls},{chests}"));
    let sheets = [("Arcade", (0, 0), &right[..]), ("Online", (0, 0), &wrong)];
    folder.file("book.xlsx", workbook(&sheets));
    for (lang, name) in [("en", "Line 2 of \"Online\""), ("ja", "\"Online\" の2行目")] {
        let checked = folder.run(&["check", "book.xlsx", "--details", "--lang", lang]);
        assert!(checked.out.contains(name), "{}", checked.out);
    }
}

#[test]
fn one_workbook_is_a_whole_record() {
    let folder = Folder::new();
    let sample = as_cells("sample.txt");
    let chance = as_cells("chance.txt");
    let save = |log: &str| {
        folder.file(
            "book.xlsx",
            workbook(&[
                ("メモ", (0, 0), "ここは説明です"),
                ("記録", (3, 2), log),
                ("カード1", (1, 1), &sample),
                ("2", (0, 0), &chance),
            ]),
        )
    };
    save(
        "日付,カード,入賞番号,宝箱\n\
         2026-12-01,カード１,13 14 1 5 9 2 7 20,1 4\n\
         2026-12-02,2,1 2 3 4 5 6 7 8,1 2 3 4 5 6\n\
         2026-12-03",
    );
    assert_eq!(
        folder.json(&["check", "book.xlsx"])["best"][0]["missed"],
        serde_json::json!([6])
    );
    folder
        .run(&["check", "book.xlsx"])
        .objects(&["Line 6 (2026-12-02, 2,"]);
    assert_eq!(folder.json(&["wheel", "book.xlsx"])["games"], 2);
    assert_eq!(json_lines(&["solve", &folder.path("book.xlsx")]).len(), 2);
    assert_eq!(
        folder.json(&["show", "book.xlsx#2"]),
        json(&["show", "boards/chance.txt"])
    );
    folder
        .run(&["show", "book.xlsx"])
        .refuses(&["several sheets", "カード1"]);
    folder
        .run(&["show", "book.xlsx#3"])
        .refuses(&["sheet \"3\" is missing", "カード1"]);

    save("カード,入賞番号,宝箱\nカード1,13 14 1 5 9 2 7 20,2026-01-04");
    folder
        .run(&["check", "book.xlsx"])
        .refuses(&["book.xlsx#記録, cell E5", "is a date"]);
}

#[test]
fn the_template_holds_a_made_up_log_that_fits() {
    let ran = run(&["check", "boards/logs/template.xlsx"]);
    ran.says(&["our default rules explain all 6 games", "made-up numbers"]);
    assert_eq!(
        ran.err.lines().count(),
        1,
        "on the row of money alone: {}",
        ran.err
    );
    let ran = run(&["account", "boards/logs/template.xlsx"]);
    ran.says(&["No game has both", "made-up examples: 7"]);
}

#[test]
fn an_enormous_workbook_is_refused() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file("xl/sharedStrings.xml", SimpleFileOptions::default())
        .unwrap();
    archive.write_all(&vec![b' '; 33 << 20]).unwrap();
    let inflating = archive.finish().unwrap().into_inner();
    // This is small on disk too, because its cells share one long text.
    let text = format!("{}\n", "x".repeat(30_000)).repeat(600);
    let repeating = workbook(&[("a", (0, 0), &text)]);
    for book in [inflating, repeating] {
        assert_eq!(Card::parse(book).unwrap_err().kind(), ErrorKind::OverLimit);
    }
}

/// A workbook with one of its parts changed.
fn with_part(book: &[u8], wanted: usize, change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let mut from = ZipArchive::new(Cursor::new(book)).unwrap();
    let mut to = ZipWriter::new(Cursor::new(Vec::new()));
    let wanted = wanted % from.len();
    for index in 0..from.len() {
        let mut part = from.by_index(index).unwrap();
        let mut bytes = Vec::new();
        std::io::copy(&mut part, &mut bytes).unwrap();
        if index == wanted {
            change(&mut bytes);
        }
        to.start_file(part.name().unwrap(), SimpleFileOptions::default())
            .unwrap();
        to.write_all(&bytes).unwrap();
    }
    to.finish().unwrap().into_inner()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_workbook_is_read_or_refused(
        part: usize,
        place: prop::sample::Index,
        cut in 0..6usize,
        piece in "[0-9A-Z<>\"/ -]{0,12}",
    ) {
        let book = workbook(&[("a", (1, 1), "3:13,R\n2,G7")]);
        let damage = |bytes: &mut Vec<u8>| {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + cut), piece.bytes());
        };
        let mut damaged_archive = book.clone();
        damage(&mut damaged_archive);
        for damaged in [with_part(&book, part, damage), damaged_archive] {
            if let Err(error) = Card::parse(damaged) {
                prop_assert!(error.to_string().len() < 1000);
            }
        }
    }
}

/// Asserts that the numbers in a column of a sheet are these.
#[track_caller]
fn assert_column(book: &mut Xlsx<BufReader<File>>, sheet: &str, column: usize, wanted: &[f64]) {
    let cells = book.worksheet_range(sheet).unwrap();
    let figures: Vec<f64> = cells
        .rows()
        .filter_map(|row| row[column].get_float())
        .collect();
    assert_eq!(figures.len(), wanted.len(), "{sheet}");
    for (&got, &wanted) in figures.iter().zip(wanted) {
        assert_close(got, wanted);
    }
}

/// The figure under one key in each item of a list.
fn each(list: &Value, key: &str) -> Vec<f64> {
    items(list).iter().map(|item| number(&item[key])).collect()
}

#[test]
fn a_written_workbook_has_the_jsons_figures_as_numbers() {
    let folder = Folder::new();
    folder.file(
        "card.txt",
        format!("=HYPERLINK(x) title\n{}", board("sample.txt")),
    );
    let solved = folder.json(&split(
        "solve card.txt --next --what-if --stats --xlsx out.xlsx",
    ));
    let mut book: Xlsx<_> = calamine::open_workbook(folder.path("out.xlsx")).unwrap();
    for name in book.sheet_names() {
        assert!(book.worksheet_formula(&name).unwrap().is_empty());
    }
    assert_eq!(
        book.worksheet_range("Summary").unwrap()[(0, 0)],
        Data::String("=HYPERLINK(x) title".into())
    );

    let rate = number(&solved["payout_rate"]);
    let mut what_if = vec![rate];
    what_if.extend(each(&solved["what_if"], "payout_rate"));
    for (sheet, column, wanted) in [
        ("Summary", 1, vec![rate, number(&solved["full_clear"])]),
        ("Chest rates", 2, numbers(&solved["chest_rates"])),
        (
            "Distribution",
            1,
            each(&solved["distribution"], "probability"),
        ),
        (
            "If the next ball is...",
            1,
            each(&solved["next"], "payout_rate"),
        ),
        ("If the rules were otherwise", 1, what_if),
        (
            "The count of chests won",
            1,
            numbers(&solved["stats"]["chest_counts"]),
        ),
        ("The rules used", 1, vec![25.0, 2.0, 25.0, 5.0]),
    ] {
        assert_column(&mut book, sheet, column, &wanted);
    }
}

#[test]
fn every_report_can_be_a_workbook() {
    let folder = Folder::new();
    for (args, sheet) in [
        (
            &["solve", "boards", "--next", "--what-if"][..],
            "次のボール",
        ),
        (&["simulate", "--games", "1000"], "試行回数ごとの推移"),
        (&["replay", "boards/sample.txt", "13,14,1"], "ロッタ"),
        (
            &["survey", "--cards", "9", "--layout", "boards/layout.txt"],
            "すべてのカード",
        ),
        (&["bankroll", "--games", "9"], "メダル枚数の推移"),
        (
            &["check", "boards/logs/made-up.csv"],
            "記録に合うルールの組み合わせ",
        ),
        (&["wheel", "boards/logs/made-up.csv"], "回数と重み"),
        (&["tune", "--cards", "3", "--target", "1"], "調整した配当"),
    ] {
        run(&[args, &["--lang", "ja", "--xlsx", &folder.path("out.xlsx")]].concat()).ok();
        let mut book: Xlsx<_> = calamine::open_workbook(folder.path("out.xlsx")).unwrap();
        assert!(
            book.worksheet_range(sheet).unwrap().height() > 1,
            "{args:?}"
        );
    }
}
