//! Workbooks, read and written.

use std::io::{Cursor, Write};

use calamine::{Data, Reader, Xlsx};
use magical_mine::{Card, ErrorKind};
use proptest::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::arbitrary::seeded;
use crate::command::{Folder, assert_close, board, json, json_lines, number, run};

/// Each sheet has its name, the row and column at which it begins, and its cells as CSV. As in Excel, what looks like a
/// number, a time or a date becomes one.
fn workbook(sheets: &[(&str, (u32, u16), &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for &(name, (top, left), text) in sheets {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        let cells = text.lines().zip(top..).flat_map(|(line, row)| {
            line.split(',')
                .zip(left..)
                .map(move |(cell, column)| (row, column, cell))
        });
        for (row, column, cell) in cells {
            let moment = |typed: &str, format| {
                Some((
                    ExcelDateTime::parse_from_str(typed).ok()?,
                    Format::new().set_num_format(format),
                ))
            };
            let moment = if cell.contains(':') {
                moment(cell, "h:mm")
            } else {
                moment(cell, "m/d")
            };
            match (cell.parse::<f64>(), moment) {
                (Ok(number), _) => sheet.write(row, column, number),
                (_, Some((moment, format))) => {
                    sheet.write_with_format(row, column, &moment, &format)
                }
                _ => sheet.write(row, column, cell),
            }
            .unwrap();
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
fn one_workbook_is_a_whole_record() {
    let folder = Folder::new();
    let (sample, chance) = (as_cells("sample.txt"), as_cells("chance.txt"));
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
        "日付,カード,入賞番号,宝箱\n2026-12-01,カード１,13 14 1 5 9 2 7 20,1 4\n2026-12-02,2,1 2 3 4 5 6 7 8,1 2 3 4 5 6\n2026-12-03",
    );
    assert_eq!(
        folder.json(&["check", "book.xlsx"])["best"][0]["missed"],
        serde_json::json!([6])
    );
    folder
        .run(&["check", "book.xlsx"])
        .says(&["Line 6 (2026-12-02, 2,"]);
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
        .refuses(&["no sheet \"3\"", "カード1"]);

    save("カード,入賞番号,宝箱\nカード1,13 14 1 5 9 2 7 20,2026-01-04");
    folder
        .run(&["check", "book.xlsx"])
        .refuses(&["book.xlsx#記録, cell E5", "is a date"]);
}

#[test]
fn the_template_holds_a_made_up_log_that_fits() {
    let ran = run(&["check", "boards/logs/template.xlsx"]);
    ran.says(&["Fit the rules in force 6 / 6", "made-up numbers"]);
    assert_eq!(ran.err, "");
}

#[test]
fn an_enormous_workbook_is_refused() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(
            "xl/sharedStrings.xml",
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    archive.write_all(&vec![b' '; 33 << 20]).unwrap();
    assert_eq!(
        Card::parse(archive.finish().unwrap().into_inner())
            .unwrap_err()
            .kind(),
        ErrorKind::OverLimit
    );
    // One long text, shared by many cells.
    let text = format!("{}\n", "x".repeat(30_000)).repeat(600);
    assert_eq!(
        Card::parse(workbook(&[("a", (0, 0), &text)]))
            .unwrap_err()
            .kind(),
        ErrorKind::OverLimit
    );
}

/// A workbook with one of its parts changed.
fn with_part(book: &[u8], wanted: usize, change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let (mut from, mut to) = (
        zip::ZipArchive::new(Cursor::new(book)).unwrap(),
        zip::ZipWriter::new(Cursor::new(Vec::new())),
    );
    let wanted = wanted % from.len();
    for index in 0..from.len() {
        let (mut part, mut bytes) = (from.by_index(index).unwrap(), Vec::new());
        std::io::copy(&mut part, &mut bytes).unwrap();
        if index == wanted {
            change(&mut bytes);
        }
        to.start_file(
            part.name().unwrap(),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        to.write_all(&bytes).unwrap();
    }
    to.finish().unwrap().into_inner()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_workbook_is_read_or_refused(part: usize, place: prop::sample::Index, cut in 0..6usize, piece in "[0-9A-Z<>\"/ -]{0,12}") {
        let book = workbook(&[("a", (1, 1), "3:13,R\n2,G7")]);
        let damage = |bytes: &mut Vec<u8>| {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + cut), piece.bytes());
        };
        let mut cut_short = book.clone();
        damage(&mut cut_short);
        for damaged in [with_part(&book, part, damage), cut_short] {
            prop_assert!(Card::parse(damaged).err().is_none_or(|error| error.to_string().len() < 1000));
        }
    }
}

#[test]
fn a_written_workbook_has_the_jsons_figures_as_numbers() {
    let folder = Folder::new();
    folder.file(
        "card.txt",
        format!("=HYPERLINK(x) title\n{}", board("sample.txt")),
    );
    let solved = folder.json(&[
        "solve",
        "card.txt",
        "--next",
        "--what-if",
        "--stats",
        "--xlsx",
        "out.xlsx",
    ]);
    let mut book: Xlsx<_> = calamine::open_workbook(folder.path("out.xlsx")).unwrap();
    assert!(
        book.sheet_names()
            .iter()
            .all(|name| book.worksheet_formula(name).unwrap().is_empty())
    );
    assert_eq!(
        book.worksheet_range("Summary").unwrap()[(0, 0)],
        Data::String("=HYPERLINK(x) title".into())
    );

    let mut holds = |sheet: &str, column: usize, wanted: Vec<f64>| {
        let cells = book.worksheet_range(sheet).unwrap();
        let figures: Vec<f64> = cells
            .rows()
            .filter_map(|row| {
                if let Data::Float(figure) = row[column] {
                    Some(figure)
                } else {
                    None
                }
            })
            .collect();
        assert_eq!(figures.len(), wanted.len(), "{sheet}");
        figures
            .into_iter()
            .zip(wanted)
            .for_each(|(got, wanted)| assert_close(got, wanted));
    };
    let each = |list: &serde_json::Value, key: &str| {
        list.as_array()
            .unwrap()
            .iter()
            .map(|item| number(item.get(key).unwrap_or(item)))
            .collect::<Vec<f64>>()
    };
    holds(
        "Summary",
        1,
        vec![
            number(&solved["payout_rate"]),
            number(&solved["full_clear"]),
        ],
    );
    holds("Chest rates", 2, each(&solved["chest_rates"], ""));
    holds(
        "Distribution",
        1,
        each(&solved["distribution"], "probability"),
    );
    holds(
        "If the next ball is...",
        1,
        each(&solved["next"], "payout_rate"),
    );
    holds(
        "If the rules were otherwise",
        1,
        [
            vec![number(&solved["payout_rate"])],
            each(&solved["what_if"], "payout_rate"),
        ]
        .concat(),
    );
    holds(
        "The count of chests won",
        1,
        each(&solved["stats"]["chest_counts"], ""),
    );
    holds("The rules used", 1, vec![25.0, 2.0, 25.0, 5.0]);
}

#[test]
fn every_report_can_be_a_workbook() {
    let folder = Folder::new();
    for (args, sheet) in [
        (
            &["solve", "boards", "--next", "--what-if"][..],
            "次のボール",
        ),
        (&["simulate", "--games", "1000"], "収束の様子"),
        (&["replay", "boards/sample.txt", "13,14,1"], "ロッタ"),
        (
            &["survey", "--cards", "9", "--layout", "boards/layout.txt"],
            "すべてのカード",
        ),
        (&["bankroll", "--games", "9"], "メダル枚数の推移"),
        (&["check", "boards/logs/made-up.csv"], "記録に合う解釈"),
        (&["wheel", "boards/logs/made-up.csv"], "回数と重み"),
        (&["tune", "--target", "1"], "調整した配当"),
    ] {
        run(&[args, &["--lang", "ja", "--xlsx", &folder.path("out.xlsx")]].concat()).ok();
        let mut book: Xlsx<_> = calamine::open_workbook(folder.path("out.xlsx")).unwrap();
        assert!(
            book.worksheet_range(sheet).unwrap().height() > 1,
            "{args:?}"
        );
    }
}
