//! The settings in force, and the evidence for each.

use super::blocks::{Block, Report, Table};
use crate::game::{Falling, OddsUpMode, OddsUpTarget, Rules, Setting};
use crate::lang::{Lang, join, tr};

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
            "The wheel's size. Balls land in distinct pockets, all equally likely; a real wheel may be biased. Source 4.",
            "ホイールのポケット数。ボールは別々のポケットに等確率で入るものとします（実機には偏りがあるかもしれません）。出典4。",
        ),
        Setting::Lottas => {
            (Printed, "The balls of each lotta, in order. Sources 2 and 4.", "各ロッタのボールの数。出典2、4。")
        }
        Setting::Falling => (
            Assumed,
            "What falls as one body: crystals, or groups. Only crystals gives all four frames of the example in source 2, but the one frame that differs could be a slip.",
            "ひとかたまりで落下する単位。crystals（クリスタルごと）か groups（グループごと）。出典2の例の4枚の図をすべて再現するのは crystals だけですが、食い違う1枚は図の誤りかもしれません。",
        ),
        Setting::ChestLine => (
            Assumed,
            "A chest is won when its column is no higher than this. No source gives the rule. 2 and 0 can both fit the one published run, but 0 would rule out the machine's title for six chests with crystals left.",
            "列の高さがこの段数以下になると宝箱を獲得します。明記した資料はありません。公開された試行結果には 2 と 0 のどちらも合いますが、0 では「クリスタルを残して宝箱6個」の称号が取れなくなります。",
        ),
        Setting::ChestOdds => (
            Assumed,
            "Base odds, one for each column; null is 0.5 at the two edges and 0.2 between. The two values are reported. Their places are taken from the sister game Chain Bomber.",
            "列ごとの宝箱の初期オッズ。null は両端が0.5、ほかが0.2です。2つの値は伝聞で、配置は姉妹ゲームのチェーンボンバーからの推定です。",
        ),
        Setting::FullClear => (Reported, "What an empty board adds. Source 5.", "全消しの配当。出典5。"),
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
            "The chests that an odds-up may raise: unwon, or any. That the pick is random is printed (source 1); which are eligible is taken from Chain Bomber.",
            "オッズアップの対象。unwon（未獲得の宝箱）か any（すべて）。ランダムに選ばれることは出典1にありますが、対象の範囲はチェーンボンバーからの推定です。",
        ),
    }
}

/// A setting in players' words.
pub(super) fn name(lang: Lang, setting: Setting) -> &'static str {
    match setting {
        Setting::Pockets => lang.pick("The wheel's size", "ポケットの数"),
        Setting::Lottas => lang.pick("Balls in each lotta", "ロッタごとのボール数"),
        Setting::Falling => lang.pick("What falls as one body", "落下の単位"),
        Setting::ChestLine => lang.pick("The height that wins a chest", "宝箱の獲得ライン"),
        Setting::ChestOdds => lang.pick("The chests' base odds", "宝箱の初期オッズ"),
        Setting::FullClear => lang.pick("The full-clear prize", "全消しの配当"),
        Setting::OddsUp => lang.pick("Odds-ups by group size", "マス数ごとのオッズアップ"),
        Setting::OddsUpStep => lang.pick("Added for each further cell", "それ以上の1マスごとの加算"),
        Setting::OddsUpMode => lang.pick("How an odds-up pays", "オッズアップの計算方法"),
        Setting::OddsUpTarget => lang.pick("Which chests can be raised", "オッズアップの対象"),
    }
}

/// A setting's value in players' words.
pub(super) fn meaning(lang: Lang, rules: &Rules, setting: Setting) -> String {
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
        Setting::ChestLine => {
            return tr!(lang, "chests won at height {line}", "残り{line}段で宝箱獲得", line = rules.chest_line);
        }
        _ => return rules.typed(setting).replace(',', ", ").replace(['{', '}', '[', ']', '"'], ""),
    };
    words.into()
}

fn standing(lang: Lang, rules: &Rules, setting: Setting) -> String {
    let evidence = match about(setting).0 {
        Evidence::Printed => lang.pick("printed", "記載あり"),
        Evidence::Reported => lang.pick("reported", "伝聞"),
        Evidence::Assumed => lang.pick("ASSUMED", "【仮定】"),
    };
    match Rules::default().typed(setting) {
        default if default == rules.typed(setting) => evidence.into(),
        default => {
            tr!(lang, "changed; the default, {default}, is {evidence}", "変更済み（既定値は {default}、{evidence}）")
        }
    }
}

pub fn report(lang: Lang, rules: &Rules) -> Report {
    let mut report = Report::new(lang, lang.pick("The rules in force", "現在のルール").into());
    report.text(lang.pick(
        "We know of no official rule book. A rule is printed (first-hand in a source), reported (second-hand) or ASSUMED (our best reading). Change one with --set KEY=VALUE.",
        "公式のルールブックは見つかっていません。各ルールの根拠は、記載あり（一次資料）、伝聞（二次資料）、【仮定】（このツールの解釈）のどれかです。--set キー=値 で変更できます。",
    ));
    for &setting in Setting::ALL {
        let (_, en, ja) = about(setting);
        report.heading(format!("{} = {}", setting.name(), rules.typed(setting)));
        report.text(format!("{}: {}", standing(lang, rules, setting), lang.pick(en, ja)));
    }
    report.heading(lang.pick("Not modelled", "再現していないもの"));
    report.text(lang.pick(
        "The cap on a chest's odds, the bottle gauge, apples and jackpots, and Miracle Mine. Medals won are assumed to be rounded down.",
        "宝箱のオッズの上限、ボトルゲージ、リンゴとジャックポット、ミラクルマイン。獲得枚数の端数は切り捨てと仮定しています。",
    ));
    report.heading(lang.pick("Sources (1 to 4 first-hand, 5 second-hand)", "出典（1～4は一次資料、5は二次資料）"));
    let sources = [
        "monnpare.blogspot.com/2024/06/1_26.html",
        "monnpare.blogspot.com/2024/06/2hit.html",
        "ぷよぷよ再現チャレンジ 9-13",
        "www45.atwiki.jp/animalotta/pages/13.html",
        "github.com/kurageBEAM/animalotta-title-atlas",
    ];
    sources.iter().zip(1..).for_each(|(source, number): (_, u8)| report.text(format!("{number}. {source}")));
    report
}

/// The close of every report that rests on the rules: a line in a terminal, a table on a page.
pub(super) fn footer(report: &mut Report, rules: &Rules) {
    let lang = report.lang;
    report.only(Block::InTerminal, |report| {
        let changed = rules.changed_from(&Rules::default());
        if !changed.is_empty() {
            let changed = join(changed.into_iter().map(|setting| rules.assignment(setting)), ", ");
            report.aside(tr!(lang, "Changed from the defaults: {changed}", "既定値からの変更: {changed}"));
        }
        report.aside(lang.pick(
            "Some rules are assumed, and they move these figures: see `magical-mine rules`.",
            "一部のルールは仮定で、結果を左右します。詳しくは `magical-mine rules`。",
        ));
    });
    report.only(Block::OnPage, |report| {
        let rows = Setting::ALL.iter().map(|&setting| vec![format!("{} ({})", name(lang, setting), setting.name()), meaning(lang, rules, setting), standing(lang, rules, setting)]);
        let head = lang.pick(["Setting", "Value", "Evidence"], ["設定", "値", "根拠"]);
        report.table(lang.pick("The rules used", "使用したルール"), Table::new(&head, &[0, 1, 2], rows));
        report.aside(lang.pick(
            "Rules marked ASSUMED are our reading, not known to be the machine's, and they move these figures. `magical-mine rules` gives the evidence.",
            "【仮定】のルールはこのツールの解釈で、実機と同じとは限らず、結果を左右します。根拠は `magical-mine rules` で確認できます。",
        ));
    });
}
