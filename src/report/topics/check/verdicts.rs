//! What a log says of each assumed rule, in plain words.

use crate::game::{Reading, Rules, Setting};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::Report;
use crate::report::parts::settings;
use crate::report::rough;
use crate::study::check::{Candidate, Fitted};

/// What the log leaves open, so that a brief report's agreement is not taken for proof.
pub fn add_open(report: &mut Report, fitted: &Fitted) {
    let lang = report.lang;
    let mut open = Vec::new();
    for setting in Reading::SETTINGS {
        if open_values(fitted, setting).len() > 1 {
            open.push(settings::name(lang, setting).to_lowercase());
        }
    }
    let unseen = fitted
        .values
        .iter()
        .filter(|value| value.games == 0 && !fitted.is_unsettled(value.prize))
        .count();
    if unseen > 0 {
        open.push(tr!(
            lang,
            "{unseen} of the prizes, which no game showed",
            "記録に出ていない配当{unseen}種類"
        ));
    }
    if !open.is_empty() {
        let open = join(open, lang.pick("; ", "、"));
        report.text(tr!(
            lang,
            "Still open: {open}.",
            "まだ分からないこと: {open}"
        ));
    }
}

/// The values of a setting that the log has not ruled out.
fn open_values(fitted: &Fitted, setting: Setting) -> Vec<Candidate> {
    let mut open = fitted.readings.candidates(setting);
    open.retain(|candidate| candidate.share.is_some());
    open
}

/// The settings that the log settles share a line. Each of the others says what would decide it.
pub fn add(report: &mut Report, fitted: &Fitted) {
    let lang = report.lang;
    let mut settled = Vec::new();
    let mut open_lines = Vec::new();
    for setting in Reading::SETTINGS {
        let open = open_values(fitted, setting);
        if open.len() < 2 {
            settled.push(settings::meaning(lang, &fitted.rules, setting));
            continue;
        }
        let wording = Wording {
            lang,
            rules: &fitted.rules,
            setting,
        };
        open_lines.push(tr!(
            lang,
            "Still open: {favourite} {game}",
            "未確定: {favourite}{game}",
            favourite = wording.favourite(&open),
            game = deciding_game(lang, setting)
        ));
    }
    report.heading(lang.pick("The assumed rules", "仮定したルールについて分かること"));
    if !settled.is_empty() {
        report.text(tr!(
            lang,
            "Borne out: {settled}.",
            "記録に合う: {settled}。",
            settled = join(settled, lang.pick("; ", "、"))
        ));
    }
    for line in open_lines {
        report.text(line);
    }
    report.aside(tr!(
        lang,
        "We compared {count} sets of rules under these prizes. The machine may follow another.",
        "この配当で{count}通りのルールを比べました。実機はどれともちがうかもしれません。",
        count = Reading::all().len()
    ));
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

    /// Which of two or more open values the log favours.
    fn favourite(&self, open: &[Candidate]) -> String {
        let lang = self.lang;
        let share = |candidate: &Candidate| candidate.share.unwrap_or_default();
        let mut best_first: Vec<&Candidate> = open.iter().collect();
        best_first.sort_by(|a, b| share(b).total_cmp(&share(a)));
        let favourite = self.value(best_first[0]);
        let second = best_first[1];
        let odds = share(best_first[0]) / share(second);
        let Some(how) = strength(lang, odds) else {
            let values = self.values(open);
            return tr!(
                lang,
                "the log cannot yet tell {values} apart.",
                "{values}は、まだどちらとも言えません。"
            );
        };
        let odds = ratio(lang, odds);
        let second = self.value(second);
        tr!(
            lang,
            "{favourite} is {how} favoured, {odds} to 1 over {second}.",
            "{second}より{favourite}が{how}です（{odds}対1）。"
        )
    }
}

/// The word for a ratio of likelihoods, by Kass and Raftery's (1995) steps. A ratio under 3 is not
/// worth one.
fn strength(lang: Lang, odds: f64) -> Option<&'static str> {
    let how = match odds {
        ..3.0 => return None,
        ..20.0 => lang.pick("somewhat", "やや有力"),
        ..150.0 => lang.pick("strongly", "有力"),
        _ => lang.pick("very strongly", "非常に有力"),
    };
    Some(how)
}

fn ratio(lang: Lang, odds: f64) -> String {
    const LARGEST_SHOWN: f64 = 1e6;
    match odds {
        ..LARGEST_SHOWN => rough::count(odds, 2),
        _ => lang.pick("more than a million", "100万以上").into(),
    }
}

fn deciding_game(lang: Lang, setting: Setting) -> &'static str {
    match setting {
        Setting::Falling => lang.pick(
            "It takes a game in which two crystals of one colour touch, and then one loses its \
             support.",
            "同じ色のクリスタルがつながったあと、片方の支えが消えるゲームで分かります。",
        ),
        Setting::ChestLine => lang.pick(
            "It takes a game that ends with a column one to four cells high.",
            "高さ1～4段の列が残って終わるゲームで分かります。",
        ),
        Setting::OddsUpMode => lang.pick(
            "It takes a game in which a raised chest is won.",
            "オッズアップした宝箱を獲得するゲームで分かります。",
        ),
        _ => lang.pick(
            "It takes a game with an odds-up after a chest is won.",
            "宝箱を獲得したあとにオッズアップするゲームで分かります。",
        ),
    }
}
