//! Logs as players keep them: every row is accounted for, or the file is refused.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{LogFile, NoFiles, Purpose};
use crate::error::Result;
use crate::game::Rules;
use crate::input::{Document, Source};
use crate::lang::{grouped, join};
use crate::study::log::record::{Exclusion, Log};

fn read(text: &str) -> Result<Log> {
    let document = Document::Text(Source::typed(text));
    LogFile::within(&document, None)?.read(Purpose::Money, &mut NoFiles, &Rules::default())
}

#[derive(Debug, Default, PartialEq)]
struct Totals {
    used: u64,
    open: u64,
    left_out: u64,
    bet: u64,
    win: u64,
}

fn totals(log: &Log) -> Totals {
    let stakes = || log.games.iter().filter_map(|game| game.money());
    Totals {
        used: stakes().count() as u64,
        open: log.games.iter().filter(|game| game.win.is_none()).count() as u64,
        left_out: log
            .left_out
            .iter()
            .filter(|(reason, _)| *reason >= Exclusion::Struck)
            .count() as u64,
        bet: stakes().map(|(bet, _)| bet).sum(),
        win: stakes().map(|(_, win)| win).sum(),
    }
}

/// A sheet with habits mixed at random, its totals, and whether it parts thousands outside quotes.
fn kept_sheet(rng: &mut Pcg64Mcg) -> (String, Totals, bool) {
    let [has_net, has_summary, has_day_rows, has_ids] = [(); 4].map(|()| rng.random_bool(0.3));
    let thousands = rng.random_range(0..5);
    let medals = |medals: u64| match thousands {
        0 => grouped(medals),
        1 => format!("\"{}枚\"", grouped(medals)),
        _ => medals.to_string(),
    };
    let bet_name = ["bet", "投資", "BET数", "ベット(枚)"].choose(rng).unwrap();
    let win_names = if has_net {
        ["net", "差枚", "収支"]
    } else {
        ["win", "回収", "配当"]
    };
    let win_name = win_names.choose(rng).unwrap();
    let beside = if has_summary { ",,bet,win" } else { "" };
    let mut rows = vec![format!(
        "12月の収支\n日付,game_id,{bet_name},{win_name},メモ{beside}"
    )];
    let mut totals = Totals::default();
    for game in 0..rng.random_range(3..40) {
        let day = 1 + game / 6;
        if game % 6 == 0 && has_day_rows {
            rows.push(
                ["Subtotal,,,7", "12月計,,,7", ",,,"]
                    .choose(rng)
                    .unwrap()
                    .to_string(),
            );
            rows.push(format!("12月{day}日(火)"));
        }
        let bet = *[10, 50, 101, 2000].choose(rng).unwrap();
        let win = *[0, 0, 7, 130, 2910].choose(rng).unwrap();
        let result = match (has_net, win) {
            (true, _) if win < bet => format!("▲{}", bet - win),
            (true, _) => format!("+{}", win - bet),
            (false, 0) => ["0", "-", "なし", "ハズレ", "×"]
                .choose(rng)
                .unwrap()
                .to_string(),
            (false, _) => medals(win),
        };
        let date = if has_day_rows {
            String::new()
        } else {
            format!("12/{day} 20:{game:02}")
        };
        let id = format!("mm-{game}");
        let memo = ["", ",", ",lucky"].choose(rng).unwrap();
        let row = |bet: &str, result: &str| format!("{date},{id},{bet},{result}{memo}");
        match rng.random_range(0..10) {
            0 => {
                totals.open += 1;
                rows.push(row(&medals(bet), ""));
            }
            1 if game > 0 => {
                totals.left_out += 1;
                rows.push(row("", "77"));
            }
            again => {
                let copies = if has_ids && again == 2 { 2 } else { 1 };
                rows.extend(vec![row(&medals(bet), &result); copies]);
                totals.left_out += copies as u64 - 1;
                totals.used += 1;
                totals.bet += bet;
                totals.win += win;
            }
        }
    }
    if has_summary {
        rows.push(",,,,,,9999,9999".into());
    }
    rows.push("合計".into());
    (rows.join("\n"), totals, thousands == 0)
}

#[test]
fn every_row_is_accounted_for_or_the_log_is_refused_with_the_cause() {
    for seed in 0..1500 {
        let (text, wanted, has_bare_commas) = kept_sheet(&mut Pcg64Mcg::seed_from_u64(seed));
        match read(&text) {
            Ok(log) => {
                assert_eq!(totals(&log), wanted, "{text}");
                assert!(log.notes.len() <= 2, "{:?}", log.notes);
            }
            Err(error) => {
                let said: String = error.messages(crate::Lang::En).collect();
                assert!(has_bare_commas && said.contains("quotes"), "{said}\n{text}");
            }
        }
    }
}

#[test]
fn totals_with_no_label_are_left_out_and_named() {
    let games = "10,0\n20,35\n10,2\n";
    for log in [
        format!("bet,win\n{games}40,37"),
        format!("bet,win\n40,37\n{games}"),
        format!("投資,回収,収支\n40,37,-3\n\nbet,win\n{games}"),
    ] {
        let log = read(&log).unwrap();
        assert_eq!((totals(&log).bet, totals(&log).left_out), (40, 1));
        assert!(log.notes[0].to_string().contains("sums"));
    }
    assert_eq!(totals(&read("bet,win\n10,0\n10,0\n20,0").unwrap()).used, 3);
}

#[test]
fn dotted_medals_are_thousands_only_between_semicolons() {
    assert_eq!(totals(&read("bet;win\n1.000;2.500").unwrap()).win, 2500);
    assert!(read("bet,win\n1.000,0").is_err_and(|error| error.to_string().contains("1.000")));
}

#[test]
fn an_empty_win_is_nothing_only_beside_no_chest() {
    let log = read("chests,bet,win\nなし,10,\n,10,\n1,10,").unwrap();
    assert_eq!((totals(&log).used, totals(&log).open), (1, 2));
}

#[test]
fn a_day_row_dates_the_games_below_it() {
    let log = read("time,bet,win\n12/1(Tue)\n23:50,10,0\n0:10,10,5\n12月2日\n,10,0").unwrap();
    let dates: Vec<_> = log
        .games
        .iter()
        .filter_map(|game| game.date.as_deref())
        .collect();
    assert_eq!(dates, ["12/1 23:50", "12/1 24:10", "12/2"]);
}

fn said(text: &str) -> String {
    match read(text) {
        Ok(log) => join(&log.notes, "\n"),
        Err(error) => format!("refused: {error}"),
    }
}

const GAMES: &str = "1,100,30\n2,50,0\n3,100,140\n";

#[test]
fn a_labelled_total_is_compared_with_our_sums() {
    for footer in ["合計,250,170", "Total,250,170\nAverage,83,57\n最高,100,140"] {
        assert_eq!(said(&format!("No,bet,win\n{GAMES}{footer}")), "");
    }
    assert_eq!(said(&format!("No,bet,win\nTotal,250,170\n{GAMES}")), "");
    let stale = said(&format!("No,bet,win\n{GAMES}Total,150,30"));
    for words in ["line 5", "bet 150 and win 30", "bet 250 and win 170"] {
        assert!(stale.contains(words), "{stale}");
    }
}

#[test]
fn a_word_among_running_numbers_is_a_total_or_is_refused() {
    let log = |row: &str| format!("No,bet,win\n{GAMES}{row}");
    assert_eq!(totals(&read(&log("店A,250,170")).unwrap()).bet, 250);
    assert!(said(&log("おまけ,10,20")).starts_with("refused: cell A5"));
}

#[test]
fn a_row_that_the_sheets_own_total_counts_is_a_game() {
    let log = "memo,bet,win\n,100,30\n,50,0\n,100,140\n,250,170\n合計,500,340";
    assert_eq!(totals(&read(log).unwrap()).bet, 500);
}

#[test]
fn a_summary_below_the_games_is_refused() {
    let log = "bet,win\n100,30\n50,0\n100,140\n\n投資,回収\n150,30\n100,140";
    assert!(said(log).contains("may be a summary"), "{}", said(log));
}

#[test]
fn a_net_may_run_on_or_start_again_and_fills_an_empty_win() {
    for nets in [
        [-70, -50, -10, 80],
        [-70, -120, -130, -50],
        [-70, -120, -10, 70],
    ] {
        let [a, b, c, d] = nets;
        let log = format!("date,bet,win,net\n12/1,100,30,{a}\n,50,,{b}\n12/2,10,,{c}\n,10,90,{d}");
        let read = totals(&read(&log).unwrap());
        assert_eq!((read.used, read.bet, read.win), (4, 170, 120), "{log}");
    }
    assert!(said("bet,win,net\n10,0,-10\n10,0,-20\n10,0,-10").contains("cell C4"));
    assert_eq!(said("bet,win,収支\n10,0,-200円\n10,0,¥-400"), "");
}

#[test]
fn money_is_refused_as_money_unless_medals_stand_beside_it() {
    for log in [
        "投資(円),回収\n1000,50",
        "投資金額,回収\n1000,50",
        "bet,win\n¥1000,50",
    ] {
        assert!(said(log).contains("is money"), "{}", said(log));
    }
    assert!(said("bet,win\n10,2倍").contains("the unit 倍"));
    assert_eq!(
        totals(&read("投資(円),bet,win\n1000,10,3万").unwrap()).win,
        30_000
    );
}

#[test]
fn a_quote_that_takes_in_games_is_refused_and_a_memo_of_two_lines_is_not() {
    for log in [
        "bet,win,memo\n10,0,\"oh\n20,5,no\"",
        "memo,bet,win\n\"oh,10,0\n\"no\",20,5",
    ] {
        assert!(said(log).contains("stray quote"), "{}", said(log));
    }
    assert_eq!(said("bet,win,memo\n10,0,\"oh, no\n3 left\""), "");
}

#[test]
fn a_time_column_gives_only_the_clock() {
    let log = read("date,time,bet,win\n12/1,2027-01-01 20:00,10,0\n,2027-01-01 0:10,10,5").unwrap();
    let dates: Vec<_> = log.games.iter().map(|game| game.date()).collect();
    assert_eq!(dates, ["12/1 20:00", "12/1 24:10"]);
}
