//! Cards, rules and draws in every form that people type and save them in.

use magical_mine::{Card, Rules};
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
    (
        select(&["\n", "\r\n", "\r"][..]),
        select(&["utf-8", "bom", "utf-16le", "utf-16be", "shift_jis"][..]),
        any::<[bool; 2]>(),
    )
        .prop_map(|(line_end, encoding, [full_width, lower_case])| Saving {
            line_end,
            encoding,
            full_width,
            lower_case,
        })
}

impl Saving {
    pub fn save(self, text: &str) -> Vec<u8> {
        let wide = |c: char| match c {
            ' ' if self.full_width => '　',
            '!'..='~' if self.full_width => char::from_u32(c as u32 + 0xfee0).unwrap(),
            _ => c,
        };
        let text = if self.lower_case {
            text.to_lowercase()
        } else {
            text.to_owned()
        };
        let text = text
            .chars()
            .map(wide)
            .collect::<String>()
            .replace('\n', self.line_end);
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

#[derive(Clone, Debug)]
struct Form {
    separator: &'static str,
    colours: &'static str,
    /// What parts two grids, or none for one.
    parting: Option<&'static str>,
    title: &'static str,
    quoted: bool,
    labelled: bool,
    spaced_rows: bool,
    padded: bool,
    bare_empties: bool,
}

fn forms() -> impl Strategy<Value = Form> {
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
    let title = select(&["", "My card\n", "# 12月のカード, その2\n\n", "カード 3\n"][..]);
    (separator, colours, parting, title, any::<[bool; 5]>()).prop_map(
        |(
            separator,
            colours,
            parting,
            title,
            [quoted, labelled, spaced_rows, padded, bare_empties],
        )| Form {
            separator,
            colours,
            parting,
            title,
            quoted,
            labelled,
            spaced_rows,
            padded,
            bare_empties,
        },
    )
}

impl Form {
    /// None where the form cannot hold the card without doubt.
    fn write(
        &self,
        Setup {
            colours, numbers, ..
        }: &Setup,
    ) -> Option<String> {
        let (width, height) = (colours[0].len(), colours.len());
        let delimited = !matches!(self.separator, "" | " " | "   ");
        let labelled = self.labelled && width >= 6 && height >= 6 && !self.separator.is_empty();
        let line = |mut cells: Vec<String>, separator: &str| {
            if delimited {
                cells
                    .iter_mut()
                    .filter(|_| self.quoted)
                    .for_each(|cell| *cell = format!("\"{cell}\""));
                cells.extend(self.padded.then(String::new));
            }
            cells.join(separator) + if self.spaced_rows { "\n\n" } else { "\n" }
        };
        let grid = |cell: &dyn Fn(usize, usize) -> String, separator: &str| {
            let labels = labelled.then(|| {
                line(
                    (0..=width)
                        .map(|x| if x == 0 { String::new() } else { x.to_string() })
                        .collect(),
                    separator,
                )
            });
            let rows = (0..height).map(|y| {
                line(
                    labelled
                        .then(|| (y + 1).to_string())
                        .into_iter()
                        .chain((0..width).map(|x| cell(y, x)))
                        .collect(),
                    separator,
                )
            });
            labels.into_iter().chain(rows).collect::<String>()
        };
        let cell = |y: usize, x: usize| {
            let colour = self.colours.chars().nth(colours[y][x].into()).unwrap();
            match numbers[y][x] {
                number if number == 0 || self.parting.is_some() => colour.to_string(),
                number if colour.is_ascii_digit() => format!("{colour}:{number}"),
                number => format!("{colour}{number}"),
            }
        };
        // Without separators, a digit after a letter or a number would join it.
        let joins = |y, x| {
            cell(y, x).starts_with(|c: char| c.is_ascii_digit())
                && !matches!(cell(y, x - 1).as_bytes(), [b'0'..=b'9'])
        };
        if self.separator.is_empty() && (0..height).any(|y| (1..width).any(|x| joins(y, x))) {
            return None;
        }
        let mut text = self.title.to_owned() + &grid(&cell, self.separator);
        if let Some(parting) = self.parting {
            if parting.is_empty()
                && (width == 1 || numbers.concat().iter().all(|&number| number <= 9))
            {
                return None;
            }
            let bare = self.bare_empties && delimited && width > 1;
            // With a gap after every row and rows that may or may not count, the grids could part in two places.
            if parting.is_empty()
                && bare
                && self.spaced_rows
                && numbers
                    .iter()
                    .any(|row| row.iter().all(|&number| number == 0))
            {
                return None;
            }
            let number = |y: usize, x: usize| {
                if numbers[y][x] == 0 && bare {
                    String::new()
                } else {
                    numbers[y][x].to_string()
                }
            };
            text += &format!(
                "{parting}\n{}",
                grid(
                    &number,
                    if self.separator.is_empty() {
                        " "
                    } else {
                        self.separator
                    }
                )
            );
        }
        Some(text)
    }
}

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
    prop::collection::vec(
        (any::<prop::sample::Index>(), 0..4usize, select(PIECES)),
        0..6,
    )
    .prop_map(move |edits| {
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
    let valid = prop_oneof![4 => cards, 1 => setups(3, 25, 8).prop_map(|setup| setup.rules.to_string()), 1 => Just(DRAW.to_owned())];
    prop_oneof![
        4 => valid.prop_flat_map(mutated).prop_map(String::into_bytes),
        2 => prop::collection::vec(select(PIECES), 0..40).prop_map(|pieces| pieces.concat().into_bytes()),
        1 => prop::collection::vec(any::<u8>(), 0..100),
    ]
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_card_reads_the_same_in_every_form(setup in setups(12, 40, 8), form in forms(), saving in savings()) {
        let text = form.write(&setup);
        prop_assume!(text.is_some());
        let (text, clean) = (text.unwrap(), Card::parse(setup.card()).unwrap().0);
        let read = Card::parse(saving.save(&text)).map(|(card, _)| card).map_err(|error| error.to_string());
        prop_assert_eq!(read, Ok(clean), "{}", text);
    }

    #[test]
    fn json_reads_the_same_however_it_is_saved(setup in setups(9, 40, 8), saving in savings(), title in select(&["", "My file\n\n", "// note\n"][..])) {
        let pretty = |value: &serde_json::Value| saving.save(&format!("{title}{value:#}\n\n"));
        let card = Card::parse(pretty(&json!({"colours": setup.colours, "numbers": setup.numbers}))).unwrap().0;
        prop_assert_eq!(card.colours().rows().collect::<Vec<_>>(), setup.colours.clone());
        prop_assert_eq!(card, Card::parse(setup.card()).unwrap().0);

        let braces = format!("{title}card = {:?};", setup.colours).replace('[', "{").replace(']', "}");
        let listed = Card::parse(if saving.full_width { braces.into_bytes() } else { saving.save(&braces) }).unwrap().0;
        prop_assert_eq!(listed.colours().rows().collect::<Vec<_>>(), setup.colours);

        let rules = Rules::parse(pretty(&setup.rules)).unwrap();
        prop_assert_eq!(json!(rules).to_string(), setup.rules.to_string().replace(".0,", ",").replace(".0]", "]").replace(".0}", "}"));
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
        for message in errors.into_iter().flatten().map(|error| error.to_string()) {
            prop_assert!(!message.is_empty() && message.len() < 2000 && !message.contains(|c: char| c.is_control() && c != '\n'), "{:?}", message);
        }
    }
}

fn read(text: &str) -> (String, String) {
    let (card, notes) = Card::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    (
        json!([card.colours(), card.numbers()]).to_string(),
        notes.iter().map(|note| format!("{note}\n")).collect(),
    )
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
        assert_eq!(read(text).0, "[[[3,1],[1,2]],[[13,0],[5,0]]]", "{text}");
    }
}

#[test]
fn rows_of_empty_cells_count_among_the_numbers() {
    assert_eq!(
        read("311,,\n322,,\n,,\n,,\n13,,5").0,
        "[[[3,1,1],[3,2,2]],[[0,0,0],[13,0,5]]]"
    );
    assert_eq!(
        read("1,2\n1,2\n1,2\n,\n,\n12,\n,13").0,
        "[[[1,2],[1,2],[1,2]],[[0,0],[12,0],[0,13]]]"
    );
    assert_eq!(
        read("1,2\n1,2\n1,2\n,\n12,\n,\n,13\n,").0,
        "[[[1,2],[1,2],[1,2]],[[12,0],[0,0],[0,13]]]"
    );
    assert_eq!(
        read("1,2\n1,2\n1,2\n番号,\n12,\n,13\n,").0,
        "[[[1,2],[1,2],[1,2]],[[12,0],[0,13],[0,0]]]"
    );
}

#[test]
fn numbers_that_count_up_are_not_a_label() {
    assert_eq!(
        read("R R R G G G\nnumbers\n1 2 3 4 5 6").0,
        "[[[1,1,1,2,2,2]],[[1,2,3,4,5,6]]]"
    );
}

#[test]
fn likely_slips_get_a_note() {
    assert_eq!(read(&board("sample.txt")).1, "");
    for (text, note) in [
        ("R G", "2 wide and 1 high"),
        ("R7 G7", "line 1, column 4: the number 7 is used twice"),
        ("R\n.", "not at rest"),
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
        assert!(read(text).1.contains(note), "{text}: {}", read(text).1);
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
