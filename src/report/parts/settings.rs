//! Each setting in players' words, with its evidence.

use crate::game::{Falling, OddsUpMode, OddsUpTarget, Reading, Rules, Setting};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::Cell;

#[derive(Clone, Copy)]
enum Evidence {
    Printed,
    Reported,
    Assumed,
}

/// The standing of a setting's default, and its meaning and grounds in English and Japanese.
fn about(setting: Setting) -> (Evidence, &'static str, &'static str) {
    use Evidence::{Assumed, Printed, Reported};
    match setting {
        Setting::Pockets => (
            Printed,
            "The wheel's size. Balls land in distinct pockets. Source 4, for the first machine of the series; source 6 agrees.",
            "ホイールのポケット数。ボールは別々のポケットに入ります。出典4（シリーズ初代の機種）と出典6。",
        ),
        Setting::PocketWeights => (
            Assumed,
            "null for an even wheel, or a weight for each pocket. Ball after ball, each free pocket takes its share of the free weight. Source 6 says that wheels are uneven, and gives no counts.",
            "null は偏りなし。ポケットごとの重みを指定すると、ボールは空いているポケットに重みの比で入ります。出典6は偏りがあるとしていますが、数値はありません。",
        ),
        Setting::OddsCap => (
            Assumed,
            "The most that one chest pays, or null for no cap. That the machine has a cap is reported (source 5), but its value is unknown.",
            "宝箱1個の配当の上限。null は上限なしです。実機に上限があることは出典5にありますが、値は不明です。",
        ),
        Setting::Lottas => (
            Printed,
            "The balls of each lotta, in order. Sources 2 and 4.",
            "各ロッタのボールの数。出典2、4。",
        ),
        Setting::Falling => (
            Assumed,
            "What falls as one body: crystals, or groups. Only crystals gives all four frames of the example in source 2, but the one frame that differs could be a slip.",
            "ひとかたまりで落下する単位。crystals（クリスタルごと）か groups（グループごと）。出典2の例の4枚の図をすべて再現するのは crystals だけですが、食い違う1枚は図の誤りかもしれません。",
        ),
        Setting::ChestLine => (
            Assumed,
            "A chest is won when its column is no higher than this. No source gives the rule. 2 and 0 can both fit the one published run, which is of a simulator, but 0 would rule out the machine's title for six chests with crystals left.",
            "列の高さがこの段数以下になると宝箱を獲得します。明記した資料はありません。公開された試行結果には 2 と 0 のどちらも合いますが、0 では「クリスタルを残して宝箱6個」の称号が取れなくなります。",
        ),
        Setting::ChestOdds => (
            Assumed,
            "Base odds, one for each column; null is 0.5 at the two edges and 0.2 between. The two values are reported, perhaps from before the release. Their places are taken from the sister game Chain Bomber.",
            "列ごとの宝箱の初期オッズ。null は両端が0.5、ほかが0.2です。2つの値は伝聞（稼働前の情報かもしれません）で、配置は姉妹ゲームのチェーンボンバーからの推定です。",
        ),
        Setting::FullClear => (
            Reported,
            "What an empty board adds. Source 5.",
            "全消しの配当。出典5。",
        ),
        Setting::OddsUp => (
            Reported,
            "The odds-up for a group of each size, estimated from video. Source 5 gives 4 for size 10, which we read as a slip for 6.5.",
            "グループの大きさごとのオッズアップ。動画からの推定値です。出典5では10マスが 4 ですが、6.5 の誤記と判断しました。",
        ),
        Setting::OddsUpStep => (
            Reported,
            "Added for each cell past the table's largest size. Source 5.",
            "表の最大の大きさを超えた1マスごとの加算。出典5。",
        ),
        Setting::OddsUpMode => (
            Assumed,
            "times_base pays base odds times (1 + odds-ups); flat pays base odds + odds-ups. The table plus 1 gives round multipliers, and flat pays far more than the one published run.",
            "times_base は初期オッズの（1＋オッズアップ）倍、flat は初期オッズ＋オッズアップです。表に1を足すと切りのよい倍率になり、flat では公開された試行結果を大きく上回ります。",
        ),
        Setting::OddsUpTarget => (
            Assumed,
            "The chests that an odds-up may raise: unwon, or any. That the chest cannot be foreseen is printed (source 1). That the pick is even is assumed, and which are eligible is taken from Chain Bomber.",
            "オッズアップの対象。unwon（未獲得の宝箱）か any（すべて）。どの宝箱に付くか予測できないことは出典1にあります。等確率であることは仮定で、対象の範囲はチェーンボンバーからの推定です。",
        ),
    }
}

/// What a setting means, and why its default is what it is.
pub fn grounds(lang: Lang, setting: Setting) -> &'static str {
    let (_, en, ja) = about(setting);
    lang.pick(en, ja)
}

/// A setting in players' words.
pub fn name(lang: Lang, setting: Setting) -> &'static str {
    match setting {
        Setting::Pockets => lang.pick("The wheel's size", "ポケットの数"),
        Setting::PocketWeights => lang.pick("The pockets' weights", "ポケットの重み"),
        Setting::OddsCap => lang.pick("The cap on a chest's odds", "宝箱のオッズの上限"),
        Setting::Lottas => lang.pick("Balls in each lotta", "ロッタごとのボール数"),
        Setting::Falling => lang.pick("What falls as one body", "落下の単位"),
        Setting::ChestLine => lang.pick("The height that wins a chest", "宝箱の獲得ライン"),
        Setting::ChestOdds => lang.pick("The chests' base odds", "宝箱の初期オッズ"),
        Setting::FullClear => lang.pick("The full-clear prize", "全消しの配当"),
        Setting::OddsUp => lang.pick("Odds-ups by group size", "マス数ごとのオッズアップ"),
        Setting::OddsUpStep => {
            lang.pick("Added for each further cell", "それ以上の1マスごとの加算")
        }
        Setting::OddsUpMode => lang.pick("How an odds-up pays", "オッズアップの計算方法"),
        Setting::OddsUpTarget => lang.pick("Which chests can be raised", "オッズアップの対象"),
    }
}

/// A setting's value in players' words.
pub fn meaning(lang: Lang, rules: &Rules, setting: Setting) -> String {
    let words = match setting {
        Setting::Falling if rules.falling == Falling::Crystals => {
            lang.pick("each crystal falls alone", "クリスタルごとに落下")
        }
        Setting::Falling => lang.pick("groups fall whole", "グループのまま落下"),
        Setting::OddsUpMode if rules.odds_up_mode == OddsUpMode::Flat => {
            lang.pick("odds-ups add", "オッズアップは加算")
        }
        Setting::OddsUpMode => lang.pick("odds-ups multiply", "オッズアップは倍率"),
        Setting::OddsUpTarget if rules.odds_up_target == OddsUpTarget::Any => {
            lang.pick("won chests rise too", "獲得済みの宝箱も対象")
        }
        Setting::OddsUpTarget => lang.pick("only unwon chests rise", "未獲得の宝箱だけが対象"),
        Setting::ChestOdds if rules.chest_odds.is_none() => {
            lang.pick("0.5 at the edges, 0.2 between", "両端 0.5、ほかは 0.2")
        }
        Setting::PocketWeights => match rules.pocket_weights() {
            None => lang.pick("an even wheel", "偏りなし"),
            Some(weights) => {
                return join(
                    weights.iter().map(|weight| (weight * 1e3).round() / 1e3),
                    ", ",
                );
            }
        },
        Setting::OddsCap if rules.odds_cap.is_none() => lang.pick("no cap", "上限なし"),
        Setting::ChestLine => {
            return tr!(
                lang,
                "chests won at height {line}",
                "残り{line}段で宝箱獲得",
                line = rules.chest_line
            );
        }
        _ => {
            return rules
                .typed(setting)
                .replace(',', ", ")
                .replace(['{', '}', '[', ']', '"'], "");
        }
    };
    words.into()
}

/// The same, with a single number as a number.
pub(in crate::report) fn value(lang: Lang, rules: &Rules, setting: Setting) -> Cell {
    let words = meaning(lang, rules, setting);
    match rules.value(setting).as_f64() {
        Some(number) => Cell::number(number, words),
        None => words.into(),
    }
}

/// A setting and its value, in a few words. In English it is also given as it is typed, if that is short.
pub fn described(lang: Lang, rules: &Rules, setting: Setting) -> String {
    let (name, meaning) = (name(lang, setting), meaning(lang, rules, setting));
    match setting {
        Setting::PocketWeights if let Some(weights) = rules.pocket_weights() => {
            weights_in_brief(lang, &weights)
        }
        _ if Reading::SETTINGS.contains(&setting) => lang.pick(
            format!("{meaning} ({})", rules.assignment(setting)),
            meaning,
        ),
        _ => lang.pick(
            format!("{} = {meaning}", setting.name()),
            format!("{name} {meaning}"),
        ),
    }
}

pub fn standing(lang: Lang, rules: &Rules, setting: Setting) -> String {
    let evidence = match about(setting).0 {
        Evidence::Printed => lang.pick("printed", "記載あり"),
        Evidence::Reported => lang.pick("reported", "伝聞"),
        Evidence::Assumed => lang.pick("ASSUMED", "【仮定】"),
    };
    match meaning(lang, &Rules::default(), setting) {
        _ if Rules::default().value(setting) == rules.value(setting) => evidence.into(),
        default => {
            tr!(
                lang,
                "changed; the default, {default}, is {evidence}",
                "変更済み（既定値は {default}、{evidence}）"
            )
        }
    }
}

fn weights_in_brief(lang: Lang, weights: &[f64]) -> String {
    let (low, high) = (
        weights.iter().copied().fold(f64::MAX, f64::min),
        weights.iter().copied().fold(0.0, f64::max),
    );
    let heaviest = 1 + weights.iter().take_while(|&&weight| weight < high).count();
    if low == high {
        return lang
            .pick("equal pocket weights", "ポケットの重みは均等")
            .into();
    }
    tr!(
        lang,
        "pocket weights {low} to {high}, most on {heaviest}",
        "ポケットの重み {low}～{high}（最大は{heaviest}番）"
    )
}
