//! What a log says of each assumed rule, in plain words.

use crate::game::{Rules, Setting};
use crate::lang::{Lang, grouped, join, tr};
use crate::report::parts::settings;
use crate::study::check::{Candidate, Check};

/// What is ruled out, what is favoured and how strongly, and what would decide the rest.
pub fn verdict(lang: Lang, rules: &Rules, check: &Check, setting: Setting) -> String {
    let wording = Wording {
        lang,
        rules,
        setting,
    };
    let (open, ruled_out): (Vec<Candidate>, Vec<Candidate>) = check
        .readings
        .candidates(setting)
        .into_iter()
        .partition(|candidate| candidate.share.is_some());
    let mut sentences = vec![wording.favourite(&open)];
    if !ruled_out.is_empty() {
        let out = wording.values(&ruled_out);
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
    if open.len() > 1 {
        sentences.push(deciding_game(lang, setting).into());
    }
    let name = settings::name(lang, setting);
    format!("{name}: {}", sentences.join(lang.pick(" ", "")))
}

/// Puts the candidate values of one setting into words.
struct Wording<'a> {
    lang: Lang,
    rules: &'a Rules,
    setting: Setting,
}

impl Wording<'_> {
    fn value(&self, candidate: &Candidate) -> String {
        let rules = candidate.reading.over(self.rules);
        let meaning = settings::meaning(self.lang, &rules, self.setting);
        tr!(self.lang, "\"{meaning}\"", "「{meaning}」")
    }

    fn values(&self, candidates: &[Candidate]) -> String {
        if self.setting == Setting::ChestLine && candidates.len() > 1 {
            let lines = candidates
                .iter()
                .map(|candidate| candidate.reading.chest_line);
            let lines = join(lines, ", ");
            return tr!(self.lang, "the heights {lines}", "残り {lines} 段");
        }
        let values = candidates.iter().map(|candidate| self.value(candidate));
        join(values, self.lang.pick(" and ", "と"))
    }

    /// Which of the values that are still open the log favours. At least one is always open.
    fn favourite(&self, open: &[Candidate]) -> String {
        let lang = self.lang;
        let share = |candidate: &Candidate| candidate.share.unwrap_or_default();
        let mut best_first: Vec<&Candidate> = open.iter().collect();
        best_first.sort_by(|a, b| share(b).total_cmp(&share(a)));
        let favourite = self.value(best_first[0]);
        let Some(&second) = best_first.get(1) else {
            return tr!(
                lang,
                "{favourite} fits the log best.",
                "記録にいちばん合うのは{favourite}です。"
            );
        };
        let odds = share(best_first[0]) / share(second);
        let Some(how) = strength(lang, odds) else {
            let values = self.values(open);
            return tr!(
                lang,
                "the log cannot yet tell {values} apart.",
                "この記録では{values}をまだ区別できません。"
            );
        };
        let odds = ratio(lang, odds);
        let second = self.value(second);
        tr!(
            lang,
            "{favourite} is {how} favoured, {odds} to 1 over {second}.",
            "{favourite}が{how}です（{second}の{odds}倍の確からしさ）。"
        )
    }
}

/// The word for a ratio of likelihoods, by Kass and Raftery's (1995) steps. A ratio of about 1 has
/// none.
fn strength(lang: Lang, odds: f64) -> Option<&'static str> {
    let how = match odds {
        ..1.05 => return None,
        ..3.0 => lang.pick("barely", "わずかに有力"),
        ..20.0 => lang.pick("somewhat", "やや有力"),
        ..150.0 => lang.pick("strongly", "有力"),
        _ => lang.pick("very strongly", "非常に有力"),
    };
    Some(how)
}

fn ratio(lang: Lang, odds: f64) -> String {
    const LARGEST_SHOWN: f64 = 1e6;
    match odds {
        ..10.0 => format!("{odds:.1}"),
        ..LARGEST_SHOWN => grouped(odds as u64),
        _ => lang.pick("more than a million", "100万以上").into(),
    }
}

fn deciding_game(lang: Lang, setting: Setting) -> &'static str {
    match setting {
        Setting::Falling => lang.pick(
            "To decide it, record the chests of games in which two crystals of one colour touch \
             and then one loses its support.",
            "同じ色のクリスタルがつながったあとで片方の支えが消えるゲームの宝箱を記録すると、\
             絞り込めます。",
        ),
        Setting::ChestLine => lang.pick(
            "To decide it, record the chests of games that end with a column one to four cells \
             high.",
            "高さ1～4段の列が残って終わるゲームの宝箱を記録すると、絞り込めます。",
        ),
        Setting::OddsUpMode => lang.pick(
            "To decide it, record the bet and the win of a game in which a raised chest is won.",
            "オッズアップした宝箱を獲得したゲームの BET と WIN を記録すると、決め手になります。",
        ),
        _ => lang.pick(
            "To decide it, record which chest is raised by odds-ups that come after a chest is \
             won: one on a won chest is enough.",
            "宝箱を獲得したあとのオッズアップがどの宝箱に付いたかを記録してください。\
             獲得済みの宝箱に1回でも付けば決め手になります。",
        ),
    }
}
