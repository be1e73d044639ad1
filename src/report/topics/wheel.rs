//! Whether a wheel is uneven.

use crate::error::Note;
use crate::lang::{Lang, grouped, tr};
use crate::report::blocks::{Block, Cell, Chart, Figure, Report, Table, WORKBOOK};
use crate::report::format::{games, list, percent, range};
use crate::study::WheelTest;

/// A p-value below this is shown only as a bound.
const SMALLEST_P_VALUE: f64 = 1e-4;

pub fn report(lang: Lang, title: &str, test: &WheelTest, caveats: &[Note]) -> Report {
    let mut report = Report::new(lang, title);
    let verdict = verdict(lang, test);
    report.add(Block::Figures(figures(lang, test, verdict.brief)));
    for note in caveats {
        let text = note.text.get(lang);
        report.caveat(tr!(lang, "Note: {text}.", "注意: {text}。"));
    }
    report.text(verdict.sentence);
    report.text(hidden_bias(lang, test));
    counts_chart(&mut report, test);
    counts_table(&mut report, test);
    report.only(WORKBOOK, |report| rules_used(report, test));
    report
}

fn figures(lang: Lang, test: &WheelTest, verdict: &str) -> Vec<Figure> {
    let played = games(lang, test.games);
    let mut figures = vec![Figure::new(
        lang.pick("The wheel", "ホイールの偏り"),
        verdict,
        tr!(lang, "over {played}", "{played}の記録"),
    )];
    if test.has_enough_games() {
        let detail = tr!(
            lang,
            "chi-square {chi:.2} on {freedom} degrees of freedom",
            "カイ二乗値 {chi:.2}、自由度 {freedom}",
            chi = test.chi_square,
            freedom = test.counts.len() - 1
        );
        let shown = if test.p_value < SMALLEST_P_VALUE {
            "<0.0001".into()
        } else {
            format!("{:.4}", test.p_value)
        };
        figures.push(Figure::new(
            lang.pick("p-value", "p値"),
            Cell::number(test.p_value, shown),
            detail,
        ));
    }
    figures
}

/// How large a bias could go unnoticed in this many games.
fn hidden_bias(lang: Lang, test: &WheelTest) -> String {
    match test.detectable {
        Some(times) if test.has_enough_games() => tr!(
            lang,
            "This many games would usually (4 times in 5) show a pocket that comes up {times:.2} \
             times as often as it should. A smaller bias can hide.",
            "この回数なら、本来の{times:.2}倍出るポケットが1つあれば、5回に4回は見つけられます。\
             それより小さい偏りは見逃すことがあります。"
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

fn counts_table(report: &mut Report, test: &WheelTest) {
    let lang = report.lang;
    let [low, high] = test.band;
    let mut rows = Vec::new();
    for (index, &count) in test.counts.iter().enumerate() {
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
            Cell::decimal(test.weights[index], 3),
            mark.into(),
        ]);
    }
    let head = lang.pick(
        ["Number", "Count", "Weight", ""],
        ["番号", "回数", "重み", ""],
    );
    report.table(
        lang.pick("Counts and weights", "回数と重み"),
        Table::new(&head, &[3], rows).with_bars(1),
    );
    report.aside(lang.pick(
        "The weights are drawn toward 1 by as much as chance explains. That each free pocket \
         takes its share of the weight is assumed.",
        "重みは、偶然で説明できる分だけ1に近づけた推定値です。\
         空いているポケットに重みの比で入る、というのは仮定です。",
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

struct Verdict {
    brief: &'static str,
    sentence: String,
}

fn verdict(lang: Lang, test: &WheelTest) -> Verdict {
    let chance = if test.p_value < SMALLEST_P_VALUE {
        lang.pick("under 0.01%", "0.01%未満").into()
    } else {
        percent(test.p_value)
    };
    if !test.has_enough_games() {
        let needed = games(lang, test.games_needed);
        let sentence = tr!(
            lang,
            "These are too few games for the test, which needs at least {needed}.",
            "判定するにはゲーム数が足りません。{needed}以上必要です。"
        );
        Verdict {
            brief: lang.pick("too few games", "記録不足"),
            sentence,
        }
    } else if test.is_uneven() {
        let sentence = tr!(
            lang,
            "The counts are more uneven than chance explains: an even wheel would be this uneven \
             in {chance} of such logs.",
            "偶然では説明しにくい偏りです。\
             偏りのないホイールでここまでばらつく確率は{chance}です。"
        );
        Verdict {
            brief: lang.pick("uneven", "偏りあり"),
            sentence,
        }
    } else {
        let sentence = tr!(
            lang,
            "The counts are no more uneven than chance explains: an even wheel would be this \
             uneven in {chance} of such logs.",
            "偶然のばらつきの範囲内です。偏りのないホイールでも、\
             {chance}の確率でこのくらいばらつきます。"
        );
        Verdict {
            brief: lang.pick("no bias shown", "見つからず"),
            sentence,
        }
    }
}
