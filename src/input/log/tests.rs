//! Logs as players keep them: every row is accounted for, or the file is refused.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{LogFile, NoFiles, Purpose};
use crate::error::Result;
use crate::game::Rules;
use crate::input::{Document, Source};
use crate::lang::grouped;
use crate::study::record::Log;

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
    let stakes = || log.games.iter().filter_map(|game| game.stake());
    Totals {
        used: stakes().count() as u64,
        open: log.games.iter().filter(|game| game.win.is_none()).count() as u64,
        left_out: log.left_out,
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
                ["Subtotal,,30,7", "12月計,,30,7", ",,,"]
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
    rows.push("合計,,123,456".into());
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
        assert_eq!((totals(&log).bet, log.left_out), (40, 1));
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
