//! Why each setting's default is what it is.

use crate::game::Setting;
use crate::lang::Lang;

#[derive(Clone, Copy)]
pub enum Provenance {
    /// A source gives it first-hand.
    Printed,
    /// A source gives it second-hand.
    Reported,
    /// It is our best reading.
    Assumed,
}

impl Provenance {
    pub fn of(setting: Setting) -> Provenance {
        match setting {
            Setting::Pockets | Setting::Lottas => Provenance::Printed,
            Setting::FullClear | Setting::OddsUp | Setting::OddsUpStep => Provenance::Reported,
            Setting::PocketWeights
            | Setting::OddsCap
            | Setting::Falling
            | Setting::ChestLine
            | Setting::ChestOdds
            | Setting::OddsUpMode
            | Setting::OddsUpTarget => Provenance::Assumed,
        }
    }

    pub fn word(self, lang: Lang) -> &'static str {
        match self {
            Provenance::Printed => lang.pick("printed", "記載あり"),
            Provenance::Reported => lang.pick("reported", "伝聞"),
            Provenance::Assumed => lang.pick("ASSUMED", "【仮定】"),
        }
    }
}

/// What a setting means, and why its default is what it is.
pub fn grounds(lang: Lang, setting: Setting) -> &'static str {
    match setting {
        Setting::Pockets => lang.pick(
            "The wheel's size. Balls land in distinct pockets. Source 4, for the first machine \
             of the series; source 6 agrees.",
            "ホイールのポケット数。ボールは別々のポケットに入ります。\
             出典4（シリーズ初代の機種）と出典6。",
        ),
        Setting::PocketWeights => lang.pick(
            "null for an even wheel, or a weight for each pocket. Ball after ball, each free \
             pocket takes its share of the free weight. Source 6 says that wheels are uneven, \
             and gives no counts.",
            "null は偏りなし。ポケットごとの重みを指定すると、\
             ボールは空いているポケットに重みの比で入ります。出典6は偏りがあるとしていますが、\
             数値はありません。",
        ),
        Setting::OddsCap => lang.pick(
            "The most that one chest pays, or null for no cap. That the machine has a cap is \
             reported (source 5), but its value is unknown.",
            "宝箱1個の配当の上限。null は上限なしです。実機に上限があることは出典5にありますが、\
             値は不明です。",
        ),
        Setting::Lottas => lang.pick(
            "The balls of each lotta, in order. Sources 2 and 4.",
            "各ロッタのボールの数。出典2、4。",
        ),
        Setting::Falling => lang.pick(
            "What falls as one body: crystals, or groups. Only crystals gives all four frames of \
             the example in source 2, but the one frame that differs could be a slip.",
            "ひとかたまりで落下する単位。crystals（クリスタルごと）か groups（グループごと）。\
             出典2の例の4枚の図をすべて再現するのは crystals だけですが、\
             食い違う1枚は図の誤りかもしれません。",
        ),
        Setting::ChestLine => lang.pick(
            "A chest is won when its column is no higher than this. No source gives the rule. 2 \
             and 0 can both fit the one published run, which is of a simulator, but 0 would rule \
             out the machine's title for six chests with crystals left.",
            "列の高さがこの段数以下になると宝箱を獲得します。明記した資料はありません。\
             公開された試行結果には 2 と 0 のどちらも合いますが、0 \
             では「クリスタルを残して宝箱6個」の称号が取れなくなります。",
        ),
        Setting::ChestOdds => lang.pick(
            "Base odds, one for each column; null is 0.5 at the two edges and 0.2 between. The \
             two values are reported, perhaps from before the release. Their places are taken \
             from the sister game Chain Bomber.",
            "列ごとの宝箱の初期オッズ。null は両端が0.5、ほかが0.2です。\
             2つの値は伝聞（稼働前の情報かもしれません）で、\
             配置は姉妹ゲームのチェーンボンバーからの推定です。",
        ),
        Setting::FullClear => lang.pick(
            "What an empty board adds. Source 5.",
            "全消しの配当。出典5。",
        ),
        Setting::OddsUp => lang.pick(
            "The odds-up for a group of each size, estimated from video. Source 5 gives 4 for \
             size 10, which we read as a slip for 6.5.",
            "グループの大きさごとのオッズアップ。動画からの推定値です。出典5では10マスが 4 \
             ですが、6.5 の誤記と判断しました。",
        ),
        Setting::OddsUpStep => lang.pick(
            "Added for each cell past the table's largest size. Source 5.",
            "表の最大の大きさを超えた1マスごとの加算。出典5。",
        ),
        Setting::OddsUpMode => lang.pick(
            "times_base pays base odds times (1 + odds-ups); flat pays base odds + odds-ups. The \
             table plus 1 gives round multipliers, and flat pays far more than the one published \
             run.",
            "times_base は初期オッズの（1＋オッズアップ）倍、flat \
             は初期オッズ＋オッズアップです。表に1を足すと切りのよい倍率になり、flat \
             では公開された試行結果を大きく上回ります。",
        ),
        Setting::OddsUpTarget => lang.pick(
            "The chests that an odds-up may raise: unwon, or any. That the chest cannot be \
             foreseen is printed (source 1). That the pick is even is assumed, and which are \
             eligible is taken from Chain Bomber.",
            "オッズアップの対象。unwon（未獲得の宝箱）か any（すべて）。\
             どの宝箱に付くか予測できないことは出典1にあります。どの宝箱も同じ確率というのは仮定で、\
             対象の範囲はチェーンボンバーからの推定です。",
        ),
    }
}
