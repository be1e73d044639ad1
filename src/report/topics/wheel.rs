//! Whether a wheel is uneven.

use crate::error::Note;
use crate::lang::{Lang, grouped, tr};
use crate::report::blocks::{Block, Cell, Chart, Figure, Report, TERMINAL, Table, WORKBOOK};
use crate::report::format::{games, list, range};
use crate::report::rough;
use crate::study::WheelTest;

/// A p-value below this is shown only as a bound.
const SMALLEST_P_VALUE: f64 = 1e-4;

pub fn report(lang: Lang, title: &str, test: &WheelTest, caveats: &[Note]) -> Report {
    let mut report = Report::new(lang, title);
    let verdict = verdict(lang, test);
    let played = games(lang, test.games);
    report.add(Block::Figures(vec![Figure::new(
        lang.pick("The wheel", "ホイールの偏り"),
        verdict.brief,
        tr!(lang, "over {played}", "{played}の記録"),
    )]));
    for note in caveats {
        let text = note.text.get(lang);
        report.caveat(tr!(lang, "Note: {text}.", "注意: {text}。"));
    }
    report.text(verdict.sentence);
    if test.is_uneven() {
        report.in_brief(|report| furthest_pockets(report, test));
        report.only(TERMINAL, |report| report.aside(how_to_use(lang)));
    } else if test.has_enough_games() {
        report.text(hidden_bias(lang, test));
    }
    report.details(|report| {
        counts_chart(report, test);
        counts_table(report, test);
        statistic(report, test);
    });
    report.only(WORKBOOK, |report| rules_used(report, test));
    report
}

fn how_to_use(lang: Lang) -> &'static str {
    lang.pick(
        "Save the weights with --save-rules FILE, and use them with --rules FILE.",
        "重みは --save-rules ファイル名 で保存し、--rules で使えます。",
    )
}

fn statistic(report: &mut Report, test: &WheelTest) {
    if !test.has_enough_games() {
        return;
    }
    let lang = report.lang;
    let p_value = if test.p_value < SMALLEST_P_VALUE {
        "<0.0001".into()
    } else {
        format!("{:.4}", test.p_value)
    };
    let row = vec![
        Cell::number(test.p_value, p_value),
        Cell::decimal(test.chi_square, 2),
        Cell::count(test.counts.len() - 1),
    ];
    let head = lang.pick(
        ["p-value", "Chi-square", "Degrees of freedom"],
        ["p値", "カイ二乗値", "自由度"],
    );
    report.table(lang.pick("The test", "検定"), Table::new(&head, &[], [row]));
    if test.is_uneven() {
        report.text(hidden_bias(lang, test));
    }
}

/// The pockets whose counts are furthest from an even wheel's.
fn furthest_pockets(report: &mut Report, test: &WheelTest) {
    const MOST_SHOWN: usize = 5;
    let lang = report.lang;
    let distance = |index: usize| (test.counts[index] as f64 - test.expected).abs();
    let mut pockets: Vec<usize> = (0..test.counts.len()).collect();
    pockets.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));
    pockets.truncate(MOST_SHOWN);
    let heading = tr!(
        lang,
        "Furthest from the mean count of {mean:.0}",
        "平均（{mean:.0}回）との差が大きい番号",
        mean = test.expected
    );
    report.table(heading, pockets_table(lang, test, pockets));
    report.aside(lang.pick(
        "A usual weight is 1. Only a count marked high or low is beyond chance by itself.",
        "重みは入りやすさで、1がふつうです。「多い」「少ない」のない番号は、偶然かもしれません。",
    ));
}

/// How large a bias could go unnoticed in this many games.
fn hidden_bias(lang: Lang, test: &WheelTest) -> String {
    match test.detectable {
        Some(times) if test.has_enough_games() => tr!(
            lang,
            "This many games would usually show a number that comes up {more} more often \
             than it should. A smaller bias can hide.",
            "この回数なら、ふつうより{more}多く出る番号があれば、たいてい見つかります。\
             それより小さい偏りは見逃すことがあります。",
            more = rough::percent(times - 1.0, 0)
        ),
        _ => lang
            .pick(
                "With so few games, even a large bias can hide.",
                "この回数では、大きな偏りでも見逃すことがあります。",
            )
            .into(),
    }
}

fn counts_chart(report: &mut Report, test: &WheelTest) {
    let lang = report.lang;
    let pockets = test.counts.len();
    let [low, high] = test.band;
    let outside: Vec<usize> = (1..)
        .zip(&test.counts)
        .filter(|(_, count)| !(low..=high).contains(count))
        .map(|(number, _)| number)
        .collect();
    report.heading(lang.pick("Each pocket's count", "ポケットごとの入賞回数"));
    report.add(Block::Chart(Chart::Wheel(test.clone())));
    report.text(tr!(
        lang,
        "An even wheel gives each pocket {expected:.1} on average, and keeps all {pockets} \
         within {band} at least 19 times in 20. Outside that band: {outside}.",
        "偏りがなければ平均{expected:.1}回で、\
         {pockets}個すべてが{band}回に収まる確率は95%以上です。この範囲を外れた番号: {outside}",
        expected = test.expected,
        band = range(lang, &grouped(low), &grouped(high)),
        outside = list(lang, &outside)
    ));
}

/// `pockets` count from 0.
fn pockets_table(lang: Lang, test: &WheelTest, pockets: impl IntoIterator<Item = usize>) -> Table {
    let [low, high] = test.band;
    let mut rows = Vec::new();
    for index in pockets {
        let count = test.counts[index];
        let mark = if count > high {
            lang.pick("high", "多い")
        } else if count < low {
            lang.pick("low", "少ない")
        } else {
            ""
        };
        rows.push(vec![
            Cell::count(index + 1),
            Cell::count(count),
            Cell::decimal(test.weights[index], 2),
            mark.into(),
        ]);
    }
    let head = lang.pick(
        ["Number", "Count", "Weight", ""],
        ["番号", "回数", "重み", ""],
    );
    Table::new(&head, &[3], rows)
}

fn counts_table(report: &mut Report, test: &WheelTest) {
    let lang = report.lang;
    report.table(
        lang.pick("Counts and weights", "回数と重み"),
        pockets_table(lang, test, 0..test.counts.len()).with_bars(1),
    );
    report.aside(lang.pick(
        "The weights are drawn toward 1 by as much as chance explains. That each free pocket \
         takes its share of the weight is assumed.",
        "重みは、偶然で説明できる分だけ1に近づけた推定値です。\
         空いているポケットのうち重みが大きいほど入りやすい、というのは仮定です。",
    ));
}

fn rules_used(report: &mut Report, test: &WheelTest) {
    let lang = report.lang;
    let [low, high] = test.band;
    let balls = test.counts.iter().sum::<u64>() / test.games;
    let row = |en: &str, ja: &str, value: Cell| vec![lang.pick(en, ja).into(), value];
    let rows = [
        row("Pockets", "ポケットの数", Cell::count(test.counts.len())),
        row("Balls in a game", "1ゲームのボール数", Cell::count(balls)),
        row(
            "An even wheel's mean count",
            "偏りがないときの平均回数",
            Cell::decimal(test.expected, 1),
        ),
        row("Its band, low", "範囲の下限", Cell::count(low)),
        row("Its band, high", "範囲の上限", Cell::count(high)),
    ];
    let head = lang.pick(["Item", "Value"], ["項目", "値"]);
    report.table(
        lang.pick("The rules used", "使用したルール"),
        Table::new(&head, &[0], rows),
    );
}

struct WheelVerdict {
    brief: &'static str,
    sentence: String,
}

fn verdict(lang: Lang, test: &WheelTest) -> WheelVerdict {
    let chance = if test.p_value < SMALLEST_P_VALUE {
        lang.pick("under 0.01%", "0.01%未満").into()
    } else {
        rough::chance(test.p_value)
    };
    if !test.has_enough_games() {
        let needed = games(lang, test.games_needed);
        let sentence = tr!(
            lang,
            "The test needs at least {needed}.",
            "判定には{needed}以上の記録が必要です。"
        );
        WheelVerdict {
            brief: lang.pick("too few games", "記録不足"),
            sentence,
        }
    } else if test.is_uneven() {
        let sentence = tr!(
            lang,
            "The counts are more uneven than chance explains: an even wheel would be this uneven \
             in {chance} of such logs.",
            "偶然とは考えにくい差です。\
             偏りがなければ、ここまでばらつく確率は{chance}です。"
        );
        WheelVerdict {
            brief: lang.pick("uneven", "偏りあり"),
            sentence,
        }
    } else {
        let sentence = tr!(
            lang,
            "The counts are no more uneven than chance explains: an even wheel would be this \
             uneven in {chance} of such logs.",
            "偶然の範囲内です。偏りがなくても、これ以上ばらつくことが{chance}あります。"
        );
        WheelVerdict {
            brief: lang.pick("no bias found", "見つからず"),
            sentence,
        }
    }
}
