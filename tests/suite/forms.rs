//! Cards, rules and draws in every form that people type and save them in.

use magical_mine::{Card, Note, Rules};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::arbitrary::{Setup, seeded, setups};
use crate::command::{DRAW, board, game};

#[derive(Clone, Copy, Debug)]
pub struct Saving {
    line_end: &'static str,
    encoding: &'static str,
    full_width: bool,
    lower_case: bool,
}

pub fn savings() -> impl Strategy<Value = Saving> {
    let line_end = select(&["\n", "\r\n", "\r"][..]);
    let encoding = select(&["utf-8", "bom", "utf-16le", "utf-16be", "shift_jis"][..]);
    (line_end, encoding, any::<[bool; 2]>()).prop_map(|(line_end, encoding, flags)| Saving {
        line_end,
        encoding,
        full_width: flags[0],
        lower_case: flags[1],
    })
}

fn full_width(c: char) -> char {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        ' ' => '　',
        '!'..='~' => char::from_u32(c as u32 + OFFSET).unwrap(),
        _ => c,
    }
}

impl Saving {
    pub fn save(self, text: &str) -> Vec<u8> {
        let mut text = text.replace('\n', self.line_end);
        if self.lower_case {
            text = text.to_lowercase();
        }
        if self.full_width {
            text = text.chars().map(full_width).collect();
        }
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            "utf-8" => text.into_bytes(),
            "bom" => marked.into_bytes(),
            "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding_rs::SHIFT_JIS.encode(&text).0.into_owned(),
        }
    }
}

/// A way to type a card as text.
#[derive(Clone, Debug)]
pub struct Form {
    separator: &'static str,
    /// The character for an empty cell, and then for each colour.
    colours: &'static str,
    /// The line that parts two grids, or none for one grid.
    parting: Option<&'static str>,
    title: &'static str,
    quoted: bool,
    labels: Labels,
    /// Whether a blank line follows every row.
    spaced_rows: bool,
    /// Whether every row ends with a separator.
    padded: bool,
    /// Whether nothing is typed, rather than 0, for a cell with no number.
    bare_empties: bool,
}

/// The rows and columns that count a grid's cells.
#[derive(Clone, Debug)]
struct Labels {
    /// Above, below, left and right.
    sides: [bool; 4],
    lowest: usize,
    falling: bool,
    unit: &'static str,
    corner: &'static str,
}

fn labels() -> impl Strategy<Value = Labels> {
    let sides = prop_oneof![Just([false; 4]), any::<[bool; 4]>()];
    let unit = select(&["", "", "列", "段目"][..]);
    let corner = select(&["", "段"][..]);
    let choices = (sides, 0..=1usize, any::<bool>(), unit, corner);
    choices.prop_map(|(sides, lowest, falling, unit, corner)| Labels {
        sides,
        lowest,
        falling,
        unit,
        corner,
    })
}

impl Labels {
    fn count(&self, len: usize) -> Vec<String> {
        let values = self.lowest..self.lowest + len;
        let mut words: Vec<String> = values
            .map(|value| format!("{value}{}", self.unit))
            .collect();
        if self.falling {
            words.reverse();
        }
        words
    }

    fn put_around(&self, rows: &mut Words) {
        let [above, below, left, right] = self.sides;
        let mut across = self.count(rows[0].len());
        let down = self.count(rows.len());
        let flank = |row: &mut Vec<String>, word: &str| {
            if left {
                row.insert(0, word.to_owned());
            }
            if right {
                row.push(word.to_owned());
            }
        };
        for (row, word) in rows.iter_mut().zip(&down) {
            flank(row, word);
        }
        flank(&mut across, self.corner);
        if above {
            rows.insert(0, across.clone());
        }
        if below {
            rows.push(across);
        }
    }
}

pub fn forms() -> impl Strategy<Value = Form> {
    let separator = select(&[" ", "   ", "", "\t", ",", ", ", ";", "、"][..]);
    let colours = select(
        &[
            ".RGBPY6789",
            "0123456789",
            "・赤緑青紫黄6789",
            "_〇×△□Y6789",
        ][..],
    );
    let parting = prop::option::of(select(&["numbers", "番号", "-----", ""][..]));
    let title = select(
        &[
            "",
            "My card\n",
            "# 12月のカード, その2\n\n",
            "カード 3\n",
            "2026/1/4 19:30\n",
            "12月25日\n",
        ][..],
    );
    let choices = (
        separator,
        colours,
        parting,
        title,
        labels(),
        any::<[bool; 4]>(),
    );
    choices.prop_map(|(separator, colours, parting, title, labels, flags)| Form {
        separator,
        colours,
        parting,
        title,
        quoted: flags[0],
        labels,
        spaced_rows: flags[2],
        padded: flags[3],
        bare_empties: flags[1],
    })
}

type Words = Vec<Vec<String>>;

impl Form {
    /// None where the form cannot hold the card without doubt.
    pub fn write(&self, setup: &Setup) -> Option<String> {
        let cells = self.cells(setup);
        if self.separator.is_empty() && cells.iter().any(|row| cells_would_join(row)) {
            return None;
        }
        let mut text = self.title.to_owned() + &self.grid(cells, self.separator);
        if let Some(parting) = self.parting {
            if parting.is_empty() && !self.blank_line_parts_the_grids(setup) {
                return None;
            }
            let separator = match self.separator {
                "" => " ",
                other => other,
            };
            text += &format!("{parting}\n");
            text += &self.grid(self.numbers(setup), separator);
        }
        Some(text)
    }

    fn is_delimited(&self) -> bool {
        !self.separator.chars().all(|c| c == ' ')
    }

    fn leaves_empties_bare(&self, setup: &Setup) -> bool {
        self.bare_empties && self.is_delimited() && setup.colours[0].len() > 1
    }

    fn blank_line_parts_the_grids(&self, setup: &Setup) -> bool {
        let is_one_column = setup.colours[0].len() == 1;
        // A first cell that holds its row's place in the file could be that row's label.
        let could_be_colour_row = |(row, place): (&Vec<u8>, usize)| {
            let could_be_label = usize::from(row[0]) == place;
            (row[0] <= 9 || could_be_label) && row[1..].iter().all(|&number| number <= 9)
        };
        let first_place = setup.colours.len() + 1;
        let could_be_colours = setup
            .numbers
            .iter()
            .zip(first_place..)
            .all(could_be_colour_row);
        // With a gap after every row, and rows that may or may not count, the grids could part in
        // two places.
        let is_unnumbered = |row: &Vec<u8>| row.iter().all(|&number| number == 0);
        let has_bare_row =
            self.leaves_empties_bare(setup) && setup.numbers.iter().any(is_unnumbered);
        let parts_twice = self.spaced_rows && has_bare_row;
        !is_one_column && !could_be_colours && !parts_twice
    }

    fn cells(&self, setup: &Setup) -> Words {
        let row = |(colours, numbers): (&Vec<u8>, &Vec<u8>)| {
            let cells = colours.iter().zip(numbers);
            cells
                .map(|(&colour, &number)| self.cell(colour, number))
                .collect()
        };
        setup.colours.iter().zip(&setup.numbers).map(row).collect()
    }

    fn cell(&self, colour: u8, number: u8) -> String {
        let colour = self.colours.chars().nth(colour.into()).unwrap();
        if number == 0 || self.parting.is_some() {
            colour.to_string()
        } else if colour.is_ascii_digit() {
            format!("{colour}:{number}")
        } else {
            format!("{colour}{number}")
        }
    }

    fn numbers(&self, setup: &Setup) -> Words {
        let word = |number: &u8| match number {
            0 if self.leaves_empties_bare(setup) => String::new(),
            _ => number.to_string(),
        };
        let rows = setup.numbers.iter();
        rows.map(|row| row.iter().map(word).collect()).collect()
    }

    fn grid(&self, mut rows: Words, separator: &str) -> String {
        let width = rows[0].len();
        let has_room_for_labels = width >= 6 && rows.len() >= 6 && !self.separator.is_empty();
        // In digits, a card that has the real size with its labels is read with them.
        let [above, below, left, right] = self.labels.sides.map(usize::from);
        let looks_real = width + left + right == 6 && rows.len() + above + below == 9;
        if has_room_for_labels && !looks_real {
            self.labels.put_around(&mut rows);
        }
        rows.into_iter()
            .map(|row| self.line(row, separator))
            .collect()
    }

    fn line(&self, mut cells: Vec<String>, separator: &str) -> String {
        if self.is_delimited() && self.quoted {
            cells = cells.iter().map(|cell| format!("\"{cell}\"")).collect();
        }
        if self.is_delimited() && self.padded {
            cells.push(String::new());
        }
        let end = if self.spaced_rows { "\n\n" } else { "\n" };
        cells.join(separator) + end
    }
}

/// Without separators, a digit after a letter or a number would join it.
fn cells_would_join(row: &[String]) -> bool {
    row.windows(2).any(|pair| {
        let left_is_one_digit = matches!(pair[0].as_bytes(), [b'0'..=b'9']);
        pair[1].starts_with(|c: char| c.is_ascii_digit()) && !left_is_one_digit
    })
}

/// Bits of text that mean something to one reader or another.
const PIECES: &[&str] = &[
    "R",
    "g7",
    "3:13",
    "赤",
    "〇",
    ".",
    "0",
    "12",
    "999999999999999999999",
    " ",
    "\t",
    ",",
    "、",
    "\n",
    "\n\n",
    ",,,\n",
    "numbers\n",
    "---\n",
    "1 2 3 4 5 6\n",
    "#",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    ":",
    "/",
    "|",
    "=",
    "(*",
    "\\",
    "\"colours\":",
    "\"lottas\":",
    "null",
    "１",
    "²",
    "\u{1b}",
    "\u{301}",
    ":00 AM",
];

fn mutated(text: String) -> impl Strategy<Value = String> {
    let edit = (any::<prop::sample::Index>(), 0..4usize, select(PIECES));
    prop::collection::vec(edit, 0..6).prop_map(move |edits| {
        let mut chars: Vec<char> = text.chars().collect();
        for (place, cut, piece) in edits {
            let start = place.index(chars.len() + 1);
            chars.splice(start..chars.len().min(start + cut), piece.chars());
        }
        chars.into_iter().collect()
    })
}

fn noise() -> impl Strategy<Value = Vec<u8>> {
    let cards = (setups(9, 25, 8), forms())
        .prop_map(|(setup, form)| form.write(&setup).unwrap_or(setup.card()));
    let rules = setups(3, 25, 8).prop_map(|setup| setup.rules.to_string());
    let valid = prop_oneof![4 => cards, 1 => rules, 1 => Just(DRAW.to_owned())];
    let pieces = prop::collection::vec(select(PIECES), 0..40);
    prop_oneof![
        4 => valid.prop_flat_map(mutated).prop_map(String::into_bytes),
        2 => pieces.prop_map(|pieces| pieces.concat().into_bytes()),
        1 => prop::collection::vec(any::<u8>(), 0..100),
    ]
}

/// JSON as the rules are written back, with whole numbers as `2` rather than `2.0`.
fn without_point_zero(json: &str) -> String {
    json.replace(".0,", ",")
        .replace(".0]", "]")
        .replace(".0}", "}")
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_card_reads_the_same_in_every_form(
        setup in setups(12, 40, 8),
        form in forms(),
        saving in savings(),
    ) {
        let Some(text) = form.write(&setup) else {
            return Err(TestCaseError::reject("the form cannot hold the card"));
        };
        let clean = Card::parse(setup.card()).unwrap().0;
        let read = Card::parse(saving.save(&text))
            .map(|(card, _)| card)
            .map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok(clean), "{}", text);
    }

    #[test]
    fn json_reads_the_same_however_it_is_saved(
        setup in setups(9, 40, 8),
        saving in savings(),
        title in select(&["", "My file\n\n", "// note\n"][..]),
    ) {
        let pretty = |value: &serde_json::Value| saving.save(&format!("{title}{value:#}\n\n"));
        let grids = json!({"colours": setup.colours, "numbers": setup.numbers});
        let card = Card::parse(pretty(&grids)).unwrap().0;
        prop_assert_eq!(card.colours().rows().collect::<Vec<_>>(), setup.colours.clone());
        prop_assert_eq!(card, Card::parse(setup.card()).unwrap().0);

        let list = format!("{title}card = {:?};", setup.colours);
        let braces = list.replace('[', "{").replace(']', "}");
        let saved = if saving.full_width { braces.into_bytes() } else { saving.save(&braces) };
        let listed = Card::parse(saved).unwrap().0;
        prop_assert_eq!(listed.colours().rows().collect::<Vec<_>>(), setup.colours);

        let rules = Rules::parse(pretty(&setup.rules)).unwrap();
        prop_assert_eq!(json!(rules).to_string(), without_point_zero(&setup.rules.to_string()));
    }

    #[test]
    fn noise_is_read_or_refused_in_safe_words(bytes in noise()) {
        let text = String::from_utf8_lossy(&bytes);
        let errors = [
            Card::parse(&bytes).err(),
            Rules::parse(&bytes).err(),
            Rules::default().set("odds_up", &text).err(),
            Rules::default().set(&text, "1").err(),
            game("R G", "{}").replay(&text, &[]).err(),
        ];
        for error in errors.into_iter().flatten() {
            let message = error.to_string();
            let has_control = message.contains(|c: char| c.is_control() && c != '\n');
            prop_assert!((1..2000).contains(&message.len()) && !has_control, "{:?}", message);
        }
    }
}

fn read(text: &str) -> (Card, Vec<Note>) {
    Card::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The card's colours and numbers, as JSON.
fn grids(text: &str) -> String {
    let (card, _) = read(text);
    json!([card.colours(), card.numbers()]).to_string()
}

/// The card's notes, one to a line.
fn notes(text: &str) -> String {
    let (_, notes) = read(text);
    notes.iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn spreadsheets_and_editors_change_nothing() {
    for text in [
        "3:13:00,1\n1:05:00,2",
        "03:13:00\t1.0\n1:5:00 AM\t2.0",
        "\tB13 R\t# indented\n\tR05 G0",
        "B13R,,\nR5G,,\n,,",
        "\"# a comment, quoted\",\nsep=,\nB13,R\nR5,G\u{1a}",
        "Title\n-----\nB13\u{a0}R\n\u{200b}R5 G\n-----",
        "3,1\n1,2\n,\n13,\n5,",
        "Out[1]= {{B13, R},\\\n {R5, G}}",
        "```text\nB13 R\nR5 G\n```",
        "3 1\n1 2\n【番号】\nleft right\n13 -\n5 .",
        r#"[["\u975213", "R"], ["1:5", 2],]"#,
    ] {
        assert_eq!(grids(text), "[[[3,1],[1,2]],[[13,0],[5,0]]]", "{text}");
    }
}

#[test]
fn rows_of_empty_cells_count_among_the_numbers() {
    assert_eq!(
        grids("311,,\n322,,\n,,\n,,\n13,,5"),
        "[[[3,1,1],[3,2,2]],[[0,0,0],[13,0,5]]]"
    );
    assert_eq!(
        grids("1,2\n1,2\n1,2\n,\n,\n12,\n,13"),
        "[[[1,2],[1,2],[1,2]],[[0,0],[12,0],[0,13]]]"
    );
    assert_eq!(
        grids("1,2\n1,2\n1,2\n,\n12,\n,\n,13\n,"),
        "[[[1,2],[1,2],[1,2]],[[12,0],[0,0],[0,13]]]"
    );
    assert_eq!(
        grids("1,2\n1,2\n1,2\n番号,\n12,\n,13\n,"),
        "[[[1,2],[1,2],[1,2]],[[12,0],[0,13],[0,0]]]"
    );
}

#[test]
fn numbers_that_count_up_are_not_a_label() {
    assert_eq!(
        grids("R R R G G G\nnumbers\n1 2 3 4 5 6"),
        "[[[1,1,1,2,2,2]],[[1,2,3,4,5,6]]]"
    );
}

/// The sample's rows, with this between the cells.
fn sample_rows(separator: &str) -> Vec<String> {
    let sample = board("sample.txt");
    let rows = sample.lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(separator))
        .collect()
}

#[test]
fn labels_of_any_wording_are_dropped_with_a_note() {
    let sample = sample_rows(" ").join("\n");
    for label in [
        "A B C D E F",
        "① ② ③ ④ ⑤ ⑥",
        "列6 列5 列4 列3 列2 列1",
        "012345",
    ] {
        for text in [format!("{label}\n{sample}"), format!("{sample}\n{label}")] {
            assert_eq!(grids(&text), grids(&sample), "{text}");
            assert!(notes(&text).contains("dropped as a label"), "{text}");
        }
    }
    assert_eq!(
        grids("3 R G B\n2 R G B\n1 R G B\n1 2 3"),
        grids("RGB\nRGB\nRGB")
    );
}

#[test]
fn a_grid_without_labels_stays_under_the_one_with_them() {
    for text in [
        "1,R,G\n2,R,G\n3,R,G\n番号,,\n,7,\n,8,\n,4,",
        ",R,G\n,R,G\n,R,G\n番号,,\n1,7,\n2,8,\n3,4,",
    ] {
        assert_eq!(grids(text), grids("R7 G\nR8 G\nR4 G"), "{text}");
    }
}

#[test]
fn crystals_that_count_are_not_a_label() {
    let digits = "1 1 1 2 2 2\n".repeat(8) + "6 5 4 3 2 1";
    assert_eq!(read(&digits).0.colours().height(), 9);
    assert_eq!(read("R1 R2 R3 R4 R5 R6").0.colours().height(), 1);
}

#[test]
fn a_date_is_a_title() {
    let dates = [
        "2026-01-04",
        "2026-01-04 19:30",
        "1/4",
        "1/4(日)",
        "20260104",
        "2026.1.4",
        "19:30",
        "9:30:00",
    ];
    for date in dates {
        for (padding, rest) in [("", "311122\n311122"), (",,", "R,G,B\nR,G,B")] {
            assert_eq!(
                grids(&format!("{date}{padding}\n{rest}")),
                grids(rest),
                "{date}"
            );
        }
    }
    assert_eq!(read("20260104\n21261114").0.colours().height(), 2);
}

#[test]
fn a_space_within_a_spreadsheets_cell_parts_nothing() {
    for text in ["R 9,G\nR,G 12", "R 9\tG\nR\tG　12"] {
        assert_eq!(grids(text), grids("R9 G\nR G12"), "{text}");
    }
}

#[test]
fn a_note_around_a_real_card_is_passed_over_and_quoted() {
    for memo in ["good card", "\"good card, I think,\nbut it paid 3 to 1\""] {
        for row in 0..9 {
            let beside = |left: &str, right: &str| {
                let mut rows: Vec<String> = sample_rows(",")
                    .iter()
                    .map(|row| format!(",{row},"))
                    .collect();
                rows[row] = format!("{left}{}{right}", rows[row]);
                rows.join("\n")
            };
            for text in [
                beside(memo, ""),
                beside("", memo),
                beside("", "") + "\n," + memo,
            ] {
                assert_eq!(read(&text).0, Card::sample(), "{text}");
                assert!(notes(&text).contains("\"good card"), "{text}");
            }
        }
    }
}

#[test]
fn a_note_beside_a_card_of_another_size_is_refused() {
    let rows = sample_rows(",").join(",R\n");
    let error = Card::parse(format!("{rows},R,good card")).unwrap_err();
    assert!(error.to_string().contains("\"good card\" is not a cell"));
}

#[test]
fn a_card_line_is_found_in_a_message() {
    let message = format!("今日のカード「{}」どう？", sample_rows("").join("/"));
    assert_eq!(read(&message).0, Card::sample());
    assert!(notes(&message).contains("not the words around it"));
}

#[test]
fn likely_slips_get_a_note() {
    assert_eq!(notes(&board("sample.txt")), "");
    for (text, note) in [
        ("R G", "2 wide and 1 high"),
        ("R7 G7", "line 1, column 4: the number 7 is used twice"),
        ("R\n.", "nothing under them"),
        ("1 2 3 4 5 6\nR R R G G G", "dropped as a label"),
        (
            "My card\nR R G G",
            "line 1, column 1: this line was passed over",
        ),
        ("R,,G\nR,G,G", "nothing typed"),
        (
            r#"{"colours": [[1]], "author": "me"}"#,
            "\"author\" is not used",
        ),
    ] {
        assert!(notes(text).contains(note), "{text}: {}", notes(text));
    }
}

#[test]
fn a_draw_reads_the_same_in_every_form() {
    let game = game(&board("sample.txt"), "{}");
    for draw in [
        "13 14 1 5 9 2 7 20",
        "13, 14, 1 | 5, 9 | 2 | 7 | 20",
        "{{13,14,1},{5,9},2,7,20}",
        "{13,14,1}/{5,9}/2/7/20/",
        "１３，１４，１／５、９→２→７→２０",
    ] {
        assert_eq!(game.replay(draw, &[]), game.replay(DRAW, &[]), "{draw}");
    }
    for draw in [
        "1//2",
        "1,,2",
        "{1,2",
        "{}",
        "1.5",
        "-1",
        "0",
        "1²",
        "1,2,3,4,5,6,7/8",
        "1/2/3/4/5/6/7/8/9/10/11/12/13",
    ] {
        assert!(game.replay(draw, &[]).is_err(), "{draw}");
    }
}

#[test]
fn a_setting_reads_the_same_in_every_form() {
    let wanted =
        Rules::parse(r#"{"lottas": [2, 1], "odds_up": {"7": 0.5}, "odds_up_mode": "flat"}"#)
            .unwrap();
    let mut rules = Rules::default();
    for (key, value) in [
        ("Lottas", "２、１"),
        ("odds-up", "{7: 5e-1}"),
        ("ｏｄｄｓ＿ｕｐ＿ｍｏｄｅ", "FLAT"),
        ("chest_odds", "null"),
    ] {
        rules.set(key, value).unwrap();
    }
    assert_eq!(rules, wanted);
}
