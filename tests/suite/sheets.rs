//! Workbooks as their owners see them: hidden sheets, merged cells, formulas and fills.

use std::io::{Cursor, Write};

use magical_mine::{Card, Error, ErrorKind, Lang, Note};
use rust_xlsxwriter::{Color, Format, Formula, Workbook, Worksheet};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::command::Folder;

/// The first row and column, and the last.
type Merge = (u32, u16, u32, u16);

const CARD: &str = "\
    B,R,R9,R23,G,G11\nB3,R16,R,R5,G,G\nB,G,G10,P7,G18,B\nB,P,G,P,G21,B\nB,P25,G19,P,B,B4\n\
    B,P,G,B,B,G24\nP,P15,B22,R,G17,G\nP1,B,B,R14,G,G8\nB,B20,R2,R12,R6,R13";

fn add_sheet<'a>(book: &'a mut Workbook, csv: &str, merges: &[Merge]) -> &'a mut Worksheet {
    let sheet = book.add_worksheet();
    for &(top, left, bottom, right) in merges {
        let plain = Format::new();
        sheet
            .merge_range(top, left, bottom, right, "", &plain)
            .unwrap();
    }
    for (line, row) in csv.lines().zip(0..) {
        for (typed, column) in line.split(',').zip(0..) {
            sheet.write(row, column, typed).unwrap();
        }
    }
    sheet
}

fn merged(csv: &str, merges: &[Merge]) -> Vec<u8> {
    let mut book = Workbook::new();
    add_sheet(&mut book, csv, merges);
    book.save_to_buffer().unwrap()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Card::parse(file).unwrap_err().to_string()
}

#[test]
fn a_merged_crystal_has_its_number_once() {
    let wanted: Card = "B13 B R2\nB B R".parse().unwrap();
    let one_grid = [(0, 0, 1, 1), (0, 2, 1, 2)];
    let two_grids = |top| {
        [
            one_grid[0],
            one_grid[1],
            (top, 0, top + 1, 1),
            (top, 2, top + 1, 2),
        ]
    };
    for book in [
        merged("B13,,R2", &one_grid),
        merged("3:13,,1:02", &one_grid),
        merged("青１３,,赤2\n,G", &one_grid),
        merged("3,,1\n\nnumbers\n13,,2", &two_grids(3)),
        merged("3,,1\n\n\n13,,2", &two_grids(3)),
    ] {
        assert_eq!(Card::parse(book).unwrap().0, wanted);
    }
}

#[test]
fn a_fault_among_several_squares_in_one_cell_is_placed_in_that_cell() {
    for (csv, cell) in [
        ("R G B\nR G X", "A2"),
        ("RGB\nRGX", "A2"),
        (",RGB/RGB/RGX", "B1"),
    ] {
        let message = refusal(merged(csv, &[]));
        assert!(
            message.contains(&format!("cell {cell}: \"X\"")),
            "{message}"
        );
    }
}

#[test]
fn a_remark_beside_merged_cells_does_not_end_the_colours() {
    let book = merged("1,2\n3,\n,,# old\n2,", &[(1, 0, 2, 1), (3, 0, 3, 1)]);
    assert_eq!(
        Card::parse(book).unwrap().0,
        "1 2\n3 3\n3 3\n2 2".parse().unwrap()
    );
}

#[test]
fn a_merged_title_is_one_title_even_if_it_looks_like_a_cell() {
    let wanted: Card = CARD.parse().unwrap();
    for title in ["My card", "1", "B3"] {
        let book = merged(&format!("{title}\n{CARD}"), &[(0, 0, 0, 5)]);
        assert_eq!(Card::parse(book).unwrap().0, wanted, "{title}");
    }
}

/// A workbook whose one merge is widened to the whole sheet, which no writer does quickly.
fn merged_all_over(csv: &str) -> Vec<u8> {
    let book = merged(csv, &[(0, 0, 0, 1)]);
    let mut from = zip::ZipArchive::new(Cursor::new(book)).unwrap();
    let mut to = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..from.len() {
        let mut part = from.by_index(index).unwrap();
        let xml = std::io::read_to_string(&mut part).unwrap();
        to.start_file(part.name().unwrap(), SimpleFileOptions::default())
            .unwrap();
        to.write_all(xml.replace("A1:B1", "A1:XFD1048576").as_bytes())
            .unwrap();
    }
    to.finish().unwrap().into_inner()
}

#[test]
fn a_merge_of_the_whole_sheet_is_not_written_out() {
    let kind = |csv| Card::parse(merged_all_over(csv)).unwrap_err().kind();
    assert_eq!(kind("R"), ErrorKind::OverLimit);
    assert_eq!(kind("balls"), ErrorKind::NoGrid);
}

#[test]
fn merged_logs_read_as_the_plain_one() {
    let folder = Folder::new();
    folder.file("c.txt", CARD);
    let counts = |log: Vec<u8>| {
        folder.file("log.xlsx", log);
        let checked = folder.json(&["check", "log.xlsx"]);
        let games = folder.json(&["wheel", "log.xlsx"])["games"].clone();
        [
            games,
            checked["games"].clone(),
            checked["tested"].clone(),
            checked["agree"].clone(),
        ]
    };
    // The wins are left out, so that no card is solved.
    let wanted = counts(merged(
        "card,balls,chests\nc,1 2 3 4 5 6 7 8,1 2\nc,10 9 11 12 13 14 15 16,6",
        &[],
    ));
    assert_eq!(wanted[..3], [2, 2, 2]);
    let games = "c,1,2,3,4,5,6,7,8,○,○\n,10,9,11,12,13,14,15,16,,,,,,○";
    let header = "カード,入賞番号,,,,,,,,宝箱";
    let runs = [(0, 1, 0, 8), (0, 9, 0, 14)];
    let two_rows = [runs[0], runs[1], (0, 0, 1, 0), (2, 0, 3, 0)];
    for log in [
        merged(
            &format!("{header}\n{games}"),
            &[runs[0], runs[1], (1, 0, 2, 0)],
        ),
        merged(
            &format!("{header}\n,①,②,③,④,⑤,⑥,⑦,⑧,1,2,3,4,5,6\n{games}"),
            &two_rows,
        ),
        merged(
            &format!("{header}\n,n1,n2,n3,n4,n5,n6,n7,n8\n{games}"),
            &[runs[0], (0, 9, 1, 14), (2, 0, 3, 0)],
        ),
        // Each game takes two rows, and its draw two columns.
        merged(
            "card,balls,,chests\nc,1 2 3 4 5 6 7 8,,1 2\n\n,10 9 11 12 13 14 15 16,,6",
            &[
                (0, 1, 0, 2),
                (1, 0, 99, 0),
                (1, 1, 2, 2),
                (3, 1, 4, 2),
                (1, 3, 2, 3),
            ],
        ),
    ] {
        assert_eq!(counts(log), wanted);
    }
}

#[test]
fn hidden_and_far_smaller_sheets_are_left_out_unless_named() {
    let folder = Folder::new();
    let mut book = Workbook::new();
    add_sheet(&mut book, CARD, &[]);
    add_sheet(&mut book, "1,2", &[]);
    add_sheet(&mut book, CARD, &[]).set_very_hidden(true);
    folder.file("book.xlsx", book.save_to_buffer().unwrap());

    let ran = folder.run(&["simulate", "book.xlsx", "--games", "10"]);
    ran.says(&["Note: sheets far smaller than a 6x9 card are left out (\"Sheet2\")"]);
    assert!(
        ran.err
            .contains("Sheet3: passed over: this sheet is hidden"),
        "{}",
        ran.err
    );
    let colours = |sheet| folder.json(&["show", sheet])["colours"].clone();
    assert_eq!(colours("book.xlsx#Sheet2"), serde_json::json!([[1, 2]]));
    assert_eq!(colours("book.xlsx#Sheet3"), colours("book.xlsx"));
}

#[test]
fn a_refused_draft_is_shown_with_the_sheets_that_were_passed_over() {
    let folder = Folder::new();
    let mut book = Workbook::new();
    add_sheet(&mut book, &CARD.replacen('R', "X", 1), &[]);
    add_sheet(&mut book, CARD, &[]).set_hidden(true);
    folder.file("book.xlsx", book.save_to_buffer().unwrap());

    for command in ["show", "solve", "survey"] {
        let refusal = folder.run(&[command, "book.xlsx"]).err;
        let note = refusal.find("Sheet2: passed over: this sheet is hidden");
        assert!(note.is_some() && note < refusal.find("error"), "{refusal}");
    }
}

fn read_back(book: &mut Workbook) -> Result<(Card, Vec<Note>), Error> {
    Card::parse(book.save_to_buffer().unwrap())
}

#[test]
fn a_formula_that_was_never_calculated_is_refused_where_it_is_used() {
    let mut book = Workbook::new();
    let sheet = add_sheet(&mut book, CARD, &[]);
    sheet.write_formula(2, 1, "=C4").unwrap();
    let refusal = read_back(&mut book).unwrap_err().message(Lang::En);
    assert!(refusal.contains("B3 was never calculated"), "{refusal}");
    let folder = Folder::new();
    folder.file("card.xlsx", book.save_to_buffer().unwrap());
    let solved = folder.run(&["solve", "card.xlsx"]);
    solved.refuses(&["B3 was never calculated"]);

    let mut book = Workbook::new();
    let sheet = add_sheet(&mut book, CARD, &[]);
    sheet.write(12, 0, "Rate").unwrap();
    sheet.write_formula(12, 1, "=1+1").unwrap();
    sheet.write_formula(1, 8, "=1+1").unwrap();
    assert_eq!(
        read_back(&mut book).unwrap().0,
        Card::parse(CARD).unwrap().0
    );
}

#[test]
fn a_zero_is_believed_where_another_formula_has_a_result() {
    let mut book = Workbook::new();
    let sheet = add_sheet(&mut book, "R,,G\nR,B,G", &[]);
    sheet.write_formula(0, 1, "=0").unwrap();
    sheet
        .write_formula(0, 0, Formula::new("=A2").set_result("R"))
        .unwrap();
    assert_eq!(
        read_back(&mut book).unwrap().0,
        Card::parse("R.G\nRBG").unwrap().0
    );
}

#[test]
fn what_is_hidden_in_a_card_is_dropped_only_if_that_leaves_the_real_size() {
    let mut rows: Vec<String> = CARD
        .lines()
        .map(|row| row.replacen(',', ",Y,", 1))
        .collect();
    rows.insert(3, "Y,Y,Y,Y,Y,Y,Y".into());
    let mut book = Workbook::new();
    let sheet = add_sheet(&mut book, &rows.join("\n"), &[]);
    sheet
        .set_row_hidden(3)
        .unwrap()
        .set_column_hidden(1)
        .unwrap();
    let (card, notes) = read_back(&mut book).unwrap();
    assert_eq!(card, Card::parse(CARD).unwrap().0);
    assert!(notes[0].message(Lang::En).contains("row 4 and column B"));

    let mut book = Workbook::new();
    add_sheet(&mut book, CARD, &[]).set_row_hidden(4).unwrap();
    let refusal = read_back(&mut book).unwrap_err().message(Lang::En);
    assert!(refusal.contains("hidden (row 5)"), "{refusal}");
}

#[test]
fn struck_text_is_not_read_and_the_general_format_is_no_date() {
    let (plain, struck) = (Format::new(), Format::new().set_font_strikethrough());
    for is_inline in [false, true] {
        let mut book = Workbook::new();
        let sheet = match is_inline {
            true => book.add_worksheet_with_constant_memory().unwrap(),
            false => book.add_worksheet(),
        };
        sheet.write_with_format(0, 0, "Y", &struck).unwrap();
        sheet
            .write_rich_string(0, 1, &[(&struck, "R2"), (&plain, "G5")])
            .unwrap();
        let general = Format::new().set_num_format("G/標準");
        sheet.write_with_format(1, 0, 1, &general).unwrap();
        sheet.write(1, 1, "B").unwrap();
        assert_eq!(
            read_back(&mut book).unwrap().0,
            Card::parse(".,G5\nR,B").unwrap().0
        );
    }
}

#[test]
fn every_log_sheet_is_used_and_another_sheet_of_data_is_named() {
    let line = CARD.replace(',', " ").replace('\n', "/");
    let mut book = Workbook::new();
    add_sheet(&mut book, &format!("card,bet\n{line},100"), &[]);
    add_sheet(&mut book, &format!("card,bet\n{line},200"), &[]);
    add_sheet(&mut book, "2026-12-01,300,900", &[])
        .set_name("Dec")
        .unwrap();
    add_sheet(&mut book, "How to use it\nType 1 game in each row", &[]);
    let folder = Folder::new();
    book.save(folder.path("book.xlsx")).unwrap();
    let ran = folder.run(&["survey", "book.xlsx"]);
    ran.says(&["are not read (\"Dec\")"]);
    assert_eq!(folder.json(&["survey", "book.xlsx"])["cards"], 2);
}

#[test]
fn a_painted_card_is_read_with_its_typed_numbers_or_refused_with_the_cause() {
    const PAINTS: [Color; 4] = [
        Color::Red,
        Color::Theme(9, 2),
        Color::Theme(4, 4),
        Color::RGB(0x7030A0),
    ];
    let card = Card::sample();
    let painted = |has_numbers: bool, change: &dyn Fn(&mut Worksheet)| {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        for ((colours, numbers), row) in card.colours().rows().zip(card.numbers().rows()).zip(2..) {
            for ((&colour, &number), column) in colours.iter().zip(numbers).zip(1..) {
                let format = Format::new().set_background_color(PAINTS[usize::from(colour) - 1]);
                let text = if has_numbers && number > 0 {
                    number.to_string()
                } else {
                    String::new()
                };
                sheet.write_with_format(row, column, text, &format).unwrap();
            }
        }
        change(sheet);
        book.save_to_buffer().unwrap()
    };
    let paint = |sheet: &mut Worksheet, (row, column), text: &str, fill| {
        let format = Format::new().set_background_color(fill);
        sheet.write_with_format(row, column, text, &format).unwrap();
    };
    let read = |book: Vec<u8>| Card::parse(book).unwrap().0;
    let with_chests_and_legend = |sheet: &mut Worksheet| {
        (1..=6).for_each(|column| paint(sheet, (1, column), &column.to_string(), Color::Yellow));
        paint(sheet, (3, 9), "赤", PAINTS[0]);
        paint(sheet, (4, 9), "緑", PAINTS[1]);
    };
    assert_eq!(read(painted(true, &|_| ())), card);
    assert_eq!(read(painted(true, &with_chests_and_legend)), card);
    assert_eq!(read(painted(false, &|_| ())).colours(), card.colours());
    assert_eq!(
        read(painted(true, &|sheet| paint(
            sheet,
            (2, 2),
            "",
            Color::RGB(0xC00000)
        ))),
        card
    );

    for (place, fill, cause) in [
        ((5, 1), Color::White, "one block"),
        ((11, 1), PAINTS[0], "one block"),
        ((5, 1), Color::Yellow, "5 paints in 5 hues"),
    ] {
        for has_numbers in [true, false] {
            let message = refusal(painted(has_numbers, &|sheet| paint(sheet, place, "", fill)));
            assert!(message.contains(cause), "{message}");
        }
    }
}

#[test]
fn typed_colours_win_over_fills() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    for (line, row) in CARD.lines().zip(0..) {
        for (cell, column) in line.split(',').zip(0..) {
            let fill = [Color::Red, Color::Green, Color::Blue][usize::from(column) % 3];
            let format = Format::new().set_background_color(fill);
            sheet.write_with_format(row, column, cell, &format).unwrap();
        }
    }
    let (card, _) = Card::parse(book.save_to_buffer().unwrap()).unwrap();
    assert_eq!(card, CARD.parse().unwrap());
}

fn zipped(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(name, SimpleFileOptions::default())
        .unwrap();
    archive.write_all(contents).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_file_that_cannot_be_used_is_named_as_what_it_is() {
    let open_document = b"application/vnd.oasis.opendocument.spreadsheet";
    for (file, words) in [
        (zipped("mimetype", open_document), "(.ods)"),
        (zipped("xl/workbook.bin", b""), "(.xlsb)"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec(), "(.xls)"),
        (b"\x89PNG\r\n\x1A\n".to_vec(), "a picture (PNG)"),
        (b"\xFF\xD8\xFF\xE0".to_vec(), "a picture (JPEG)"),
        (b"\0\0\0\x18ftypheic".to_vec(), "a picture (HEIC)"),
        (merged("", &[]), "the workbook is empty"),
        (
            zipped("xl/worksheets/sheet1.xml", &vec![b' '; 33 << 20]),
            "32 MiB; empty rows count",
        ),
    ] {
        let message = refusal(file);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn fills_take_their_colours_from_the_workbooks_own_palette() {
    const PAINTS: [u32; 4] = [0xe0_3030, 0x30_c030, 0x30_60e0, 0xa0_40d0];
    let wanted = Card::sample();
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    for (colours, row) in wanted.colours().rows().zip(0..) {
        for (&colour, column) in colours.iter().zip(0..) {
            let fill = Format::new().set_background_color(PAINTS[usize::from(colour) - 1]);
            sheet.write_blank(row, column, &fill).unwrap();
        }
    }
    let mut saved = zip::ZipArchive::new(Cursor::new(book.save_to_buffer().unwrap())).unwrap();
    let mut indexed = ZipWriter::new(Cursor::new(Vec::new()));
    for part in 0..saved.len() {
        let part = saved.by_index(part).unwrap();
        indexed
            .start_file(part.name().unwrap(), SimpleFileOptions::default())
            .unwrap();
        let mut xml = std::io::read_to_string(part).unwrap();
        let mut palette = String::new();
        for (index, paint) in PAINTS.iter().enumerate() {
            let rgb = format!("rgb=\"FF{paint:06X}\"");
            xml = xml.replace(&rgb, &format!("indexed=\"{index}\""));
            palette += &format!("<rgbColor {rgb}/>");
        }
        let end = format!("<colors><indexedColors>{palette}</indexedColors></colors></styleSheet>");
        indexed
            .write_all(xml.replace("</styleSheet>", &end).as_bytes())
            .unwrap();
    }
    let (card, _) = Card::parse(indexed.finish().unwrap().into_inner()).unwrap();
    assert_eq!(card.colours(), wanted.colours());
}
