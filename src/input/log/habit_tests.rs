//! Sheets of bets and wins with players' habits mixed at random: none gives other totals in silence.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rust_xlsxwriter::{Formula, Workbook};

use super::{LogFile, NoFiles, Purpose};
use crate::game::Rules;
use crate::input::{Document, MAX_LOG_BYTES};
use crate::lang::{Lang, join};
use crate::study::log::record::{Exclusion, Record};

const MEMOS: [&str; 12] = [
    "below average",
    "合計で負け",
    "最高",
    "almost total",
    "total miss",
    "平均以下",
    "11月",
    "Max",
    "net loss",
    "本日最高",
    "lucky",
    "収支",
];
const LABELS: [&str; 5] = ["合計", "小計", "Total", "本日合計", "12月計"];
/// Multiples of the bet, in tenths.
const PAYOUTS: [u64; 10] = [0, 0, 0, 2, 2, 5, 7, 12, 17, 75];

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Date,
    Number,
    Bet,
    Win,
    Net,
    Memo,
}

#[derive(Clone, Copy, PartialEq)]
enum Totalling {
    Never,
    Labelled,
    Bare,
    /// With no label, and with a row of maxima below it.
    Formulas,
}

#[derive(Default)]
struct Row {
    date: String,
    number: String,
    memo: String,
    money: Option<(u64, u64)>,
    net: Option<i64>,
    /// The function, and the first and the last row that it gathers.
    formula: Option<(&'static str, usize, usize)>,
}

struct Sheet {
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// The games, their bets and their wins.
    truth: (usize, u64, u64),
}

impl Sheet {
    fn random(rng: &mut Pcg64Mcg, totalling: Totalling) -> Sheet {
        let optional = [Column::Date, Column::Number].into_iter();
        let mut columns: Vec<Column> = optional.filter(|_| rng.random_bool(0.6)).collect();
        columns.shuffle(rng);
        columns.extend([Column::Bet, Column::Win]);
        columns.extend(rng.random_bool(0.3).then_some(Column::Net));
        columns.insert(rng.random_range(0..=columns.len()), Column::Memo);
        let [
            doubles,
            types_date_once,
            has_times,
            runs_net,
            totals_each_day,
        ] = [(); 5].map(|()| rng.random_bool(0.4));

        let mut sheet = Sheet {
            columns,
            rows: Vec::new(),
            truth: (0, 0, 0),
        };
        let (mut bet, mut running) = (10, 0);
        let mut block = (2, 0, 0);
        let days = rng.random_range(1..5);
        for day in 1..=days {
            for game in 0..rng.random_range(3..12) {
                let win = bet * PAYOUTS.choose(rng).unwrap() / 10;
                let net = win as i64 - bet as i64;
                running += net;
                let (games, bets, wins) = sheet.truth;
                sheet.truth = (games + 1, bets + bet, wins + win);
                block = (block.0, block.1 + bet, block.2 + win);
                sheet.rows.push(Row {
                    date: match (has_times, types_date_once && game > 0) {
                        (true, _) => format!("2026/12/{day} 20:{game:02}"),
                        (false, true) => String::new(),
                        (false, false) => format!("2026/12/{day}"),
                    },
                    number: (games + 1).to_string(),
                    memo: MEMOS
                        .choose(rng)
                        .filter(|_| rng.random_bool(0.3))
                        .unwrap_or(&"")
                        .to_string(),
                    money: Some((bet, win)),
                    net: Some(if runs_net { running } else { net }),
                    formula: None,
                });
                bet = match doubles {
                    true if win < bet && bet < 1000 => 2 * bet,
                    true => 10,
                    false => *[10, 10, 20, 50, 100].choose(rng).unwrap(),
                };
            }
            // A total with no label, of games that won nothing, is a game for all that anyone can tell.
            let can_be_told = totalling != Totalling::Bare || block.2 > 0;
            if (totals_each_day || day == days) && totalling != Totalling::Never && can_be_told {
                sheet.add_total(rng, totalling, block);
                block = (sheet.rows.len() + 2, 0, 0);
            }
        }
        sheet
    }

    fn add_total(
        &mut self,
        rng: &mut Pcg64Mcg,
        totalling: Totalling,
        (first, bet, win): (usize, u64, u64),
    ) {
        let last = self.rows.len() + 1;
        let mut total = Row {
            money: Some((bet, win)),
            ..Row::default()
        };
        match (totalling, self.columns[0]) {
            (Totalling::Formulas, _) => total.formula = Some(("SUM", first, last)),
            (Totalling::Labelled, Column::Date) => {
                total.date = LABELS.choose(rng).unwrap().to_string()
            }
            (Totalling::Labelled, Column::Number) => {
                total.number = LABELS.choose(rng).unwrap().to_string()
            }
            (Totalling::Labelled, Column::Memo) => {
                total.memo = LABELS[..3].choose(rng).unwrap().to_string()
            }
            // There is no room for a label.
            _ if win == 0 => return,
            _ => {}
        }
        self.rows.push(total);
        if totalling == Totalling::Formulas {
            self.rows.push(Row {
                money: Some((100, 75)),
                formula: Some(("MAX", first, last)),
                ..Row::default()
            });
        }
        self.rows.push(Row::default());
    }

    fn cells(&self) -> Vec<Vec<String>> {
        let heading = |column: &Column| {
            ["日付", "No", "投資", "回収", "収支", "メモ"][*column as usize].to_owned()
        };
        let cells = |row: &Row| {
            let cell = |column: &Column| match column {
                Column::Date => row.date.clone(),
                Column::Number => row.number.clone(),
                Column::Bet => join(row.money.map(|(bet, _)| bet), ""),
                Column::Win => join(row.money.map(|(_, win)| win), ""),
                Column::Net => join(row.net, ""),
                Column::Memo => row.memo.clone(),
            };
            self.columns.iter().map(cell).collect()
        };
        let header = self.columns.iter().map(heading).collect();
        [header]
            .into_iter()
            .chain(self.rows.iter().map(cells))
            .collect()
    }

    fn as_csv(&self) -> String {
        join(self.cells().iter().map(|row| row.join(",")), "\n")
    }

    fn as_workbook(&self) -> Vec<u8> {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        for (line, cells) in self.cells().into_iter().enumerate() {
            let formula = line.checked_sub(1).and_then(|row| self.rows[row].formula);
            for ((column, letter), text) in (0..).zip('A'..).zip(cells) {
                match formula.filter(|_| !text.is_empty()) {
                    None => sheet.write(line as u32, column, text),
                    Some((function, first, last)) => {
                        let formula =
                            Formula::new(format!("={function}({letter}{first}:{letter}{last})"));
                        sheet.write(line as u32, column, formula.set_result(text))
                    }
                }
                .unwrap();
            }
        }
        book.save_to_buffer().unwrap()
    }
}

#[test]
fn no_log_gives_other_totals_in_silence() {
    const LOGS: u64 = 10_000;
    let (mut refused, mut lost) = (0, 0);
    for seed in 0..LOGS {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed);
        let typed = [Totalling::Never, Totalling::Labelled, Totalling::Bare];
        // A workbook is slow to write.
        let is_workbook = seed % 25 == 0;
        let totalling = if is_workbook {
            Totalling::Formulas
        } else {
            *typed.choose(rng).unwrap()
        };
        let sheet = Sheet::random(rng, totalling);
        let bytes = if is_workbook {
            sheet.as_workbook()
        } else {
            sheet.as_csv().into_bytes()
        };
        let document = Document::decode(&bytes, None, MAX_LOG_BYTES).unwrap();
        let file = LogFile::within(&document, None).unwrap();
        let Ok(log) = file.read(Purpose::Money, &mut NoFiles, &Rules::default()) else {
            refused += 1;
            continue;
        };
        let money = || log.games.iter().filter_map(|game| game.money());
        let read = (
            money().count(),
            money().map(|(bet, _)| bet).sum(),
            money().map(|(_, win)| win).sum(),
        );
        let dated = log.games.iter().filter(|game| game.date.is_some()).count();
        assert_eq!(dated > 0, sheet.columns.contains(&Column::Date));
        assert!(dated == 0 || dated == log.games.len(), "{}", sheet.as_csv());
        if read == sheet.truth {
            continue;
        }
        let is_a_named_game = |(reason, row): &&(Exclusion, Record)| {
            let line = row.name(Lang::En, log.naming);
            let is_named = log
                .caveats()
                .iter()
                .any(|note| note.to_string().contains(&line));
            *reason == Exclusion::Sums && is_named && !sheet.rows[row.line - 2].number.is_empty()
        };
        let named = log.left_out.iter().filter(is_a_named_game).count();
        assert!(
            named > 0 && read.0 + named == sheet.truth.0,
            "seed {seed}: {read:?}\n{}",
            sheet.as_csv()
        );
        lost += 1;
    }
    println!("of {LOGS} logs, {refused} were refused and {lost} lost a game that was named");
    assert!(
        refused + lost <= LOGS / 200,
        "{refused} refused, {lost} lost a game"
    );
}
