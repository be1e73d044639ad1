//! What a log says of each assumed rule, in plain words.

use crate::game::{Rules, Setting};
use crate::lang::{Lang, grouped, join, tr};
use crate::report::parts::settings;
use crate::study::check::{Candidate, Check};

/// What is ruled out, what is favoured and how strongly, and what would decide the rest.
pub fn verdict(lang: Lang, rules: &Rules, check: &Check, setting: Setting) -> String {
    let words = |candidate: &Candidate| {
        tr!(
            lang,
            "\"{meaning}\"",
            "「{meaning}」",
            meaning = settings::meaning(lang, &candidate.reading.over(rules), setting)
        )
    };
    let all_of = |candidates: &[Candidate]| match setting {
        Setting::ChestLine if candidates.len() > 1 => {
            let lines = join(
                candidates
                    .iter()
                    .map(|candidate| candidate.reading.chest_line),
                ", ",
            );
            tr!(lang, "the heights {lines}", "残り {lines} 段")
        }
        _ => join(candidates.iter().map(words), lang.pick(" and ", "と")),
    };
    let (mut open, out): (Vec<Candidate>, Vec<Candidate>) = check
        .candidates(setting)
        .into_iter()
        .partition(|own| own.share.is_some());
    let share = |candidate: &Candidate| candidate.share.unwrap_or_default();
    let still_open = all_of(&open);
    open.sort_by(|a, b| share(b).total_cmp(&share(a)));

    let favourite = words(&open[0]);
    let odds = open.get(1).map(|second| share(&open[0]) / share(second));
    let mut sentences = vec![match odds.and_then(|odds| strength(lang, odds)) {
        _ if open.len() == 1 => tr!(
            lang,
            "{favourite} fits the log best.",
            "記録にいちばん合うのは{favourite}です。"
        ),
        Some((how, odds)) => {
            tr!(
                lang,
                "{favourite} is {how} favoured, {odds} to 1 over {second}.",
                "{favourite}が{how}です（{second}の{odds}倍の確からしさ）。",
                second = words(&open[1])
            )
        }
        None => {
            tr!(
                lang,
                "the log cannot yet tell {still_open} apart.",
                "この記録では{still_open}をまだ区別できません。"
            )
        }
    }];
    if !out.is_empty() {
        let out = all_of(&out);
        sentences.push(if check.likeliest_misses.is_empty() {
            tr!(lang, "Ruled out: {out}.", "{out}は記録と矛盾します。")
        } else {
            tr!(
                lang,
                "More games are missed by {out}.",
                "{out}では、合わないゲームが増えます。"
            )
        });
    }
    sentences.extend((open.len() > 1).then(|| deciding_game(lang, setting).to_owned()));
    format!(
        "{}: {}",
        settings::name(lang, setting),
        sentences.join(lang.pick(" ", ""))
    )
}

/// The word for a ratio of likelihoods, by Kass and Raftery's (1995) steps, and the ratio. None if it is about 1.
fn strength(lang: Lang, odds: f64) -> Option<(&'static str, String)> {
    const LARGEST_SHOWN: f64 = 1e6;
    let how = match odds {
        ..1.05 => return None,
        ..3.0 => lang.pick("barely", "わずかに有力"),
        ..20.0 => lang.pick("somewhat", "やや有力"),
        ..150.0 => lang.pick("strongly", "有力"),
        _ => lang.pick("very strongly", "非常に有力"),
    };
    let ratio = match odds {
        ..10.0 => format!("{odds:.1}"),
        ..LARGEST_SHOWN => grouped(odds as u64),
        _ => lang.pick("more than a million", "100万以上").into(),
    };
    Some((how, ratio))
}

fn deciding_game(lang: Lang, setting: Setting) -> &'static str {
    match setting {
        Setting::Falling => lang.pick(
            "To decide it, record the chests of games in which two crystals of one colour touch and then one loses its support.",
            "同じ色のクリスタルがつながったあとで片方の支えが消えるゲームの宝箱を記録すると、絞り込めます。",
        ),
        Setting::ChestLine => lang.pick(
            "To decide it, record the chests of games that end with a column one to four cells high.",
            "高さ1～4段の列が残って終わるゲームの宝箱を記録すると、絞り込めます。",
        ),
        Setting::OddsUpMode => lang.pick(
            "To decide it, record the bet and the win of a game in which a raised chest is won.",
            "オッズアップした宝箱を獲得したゲームの BET と WIN を記録すると、決め手になります。",
        ),
        _ => lang.pick(
            "To decide it, record which chest is raised by odds-ups that come after a chest is won: one on a won chest is enough.",
            "宝箱を獲得したあとのオッズアップがどの宝箱に付いたかを記録してください。獲得済みの宝箱に1回でも付けば決め手になります。",
        ),
    }
}
