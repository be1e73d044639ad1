//! The arguments that commands share.
//!
//! Values are read by `input`, which knows full-width digits and words its errors in Japanese too.

pub mod deck;
pub mod help;
pub mod repeat;
pub mod typed;
pub mod usage;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anstream::ColorChoice;
use clap::{ArgAction, Args};

use self::help::{help, word};
use crate::error::Result;
use crate::input::picture::{Frame, read_frame};
use crate::input::{one_of, whole, whole_range};
use crate::lang::Lang;
use crate::study::POSSIBLE_CRYSTALS;

const MAX_THREADS: u64 = 1024;

/// A parser of whole numbers in a range.
pub fn count(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64> + Clone + Send + Sync {
    move |typed| whole(typed, range.clone())
}

pub fn any_seed() -> impl Fn(&str) -> Result<u64> + Clone + Send + Sync {
    count(0..=u64::MAX)
}

fn colour(typed: &str) -> Result<ColorChoice> {
    let choices = [
        ("auto", ColorChoice::Auto),
        ("always", ColorChoice::Always),
        ("never", ColorChoice::Never),
    ];
    let (_, choice) = one_of(typed, &choices, |(name, _)| name)?;
    Ok(choice)
}

fn language(typed: &str) -> Result<Lang> {
    one_of(typed, &[Lang::En, Lang::Ja], |lang| lang.pick("en", "ja"))
}

fn crystals(typed: &str) -> Result<RangeInclusive<usize>> {
    whole_range(typed, POSSIBLE_CRYSTALS)
}

pub fn common_heading() -> &'static str {
    word("Options for every command", "共通のオプション")
}

pub fn card_help() -> String {
    help(
        "A card's file, picture or line, or - for standard input (default: the sample)",
        "カードのファイル、画像、1行形式のカード。- は標準入力（省略するとサンプル）",
    )
}

pub fn cards_help() -> String {
    help(
        "Cards, workbooks, folders, lists or logs; - is standard input (default: the sample)",
        "カード、ブック、フォルダー、カードの一覧、記録。- は標準入力（省略するとサンプル）",
    )
}

pub fn seed_help() -> String {
    help(
        "The same seed gives the same result (default: random)",
        "同じシードなら同じ結果になります（既定: ランダム）",
    )
}

pub fn odds_up_help() -> String {
    help(
        "The chests that odds-ups raised, in order: 3,5",
        "オッズアップした宝箱を順に指定します。例: 3,5",
    )
}

pub fn csv_help() -> String {
    help(
        "Also write a row for each card, as CSV",
        "カードごとの結果を CSV にも保存します",
    )
}

pub fn svg_help() -> String {
    help(
        "Also write the card as a picture",
        "カードを画像（SVG）にも保存します",
    )
}

pub fn stats_help() -> String {
    help(
        "Show how a game goes, lotta by lotta",
        "ロッタごとのゲームの流れを表示します",
    )
}

#[derive(Args)]
#[command(next_help_heading = common_heading())]
pub struct Common {
    #[arg(long, global = true)]
    #[arg(help = help(
        "Print JSON, one line for each card",
        "JSON で出力します（カード1枚につき1行）",
    ))]
    pub json: bool,
    #[arg(long, global = true)]
    #[arg(help = help(
        "Print the whole report, not only the answer",
        "要点だけでなく、すべての表を表示します",
    ))]
    pub details: bool,
    #[arg(long, global = true, value_name = "en|ja", value_parser = language)]
    #[arg(help = help("Language (default: the system's)", "言語（既定: システムの言語）"))]
    pub lang: Option<Lang>,
    #[arg(long, global = true, value_name = "WHEN", value_parser = colour)]
    #[arg(help = help("Colour: auto, always or never", "色付け: auto、always、never"))]
    pub color: Option<ColorChoice>,
    #[arg(long, global = true, value_name = "N", value_parser = count(1..=MAX_THREADS))]
    #[arg(help = help(
        "The most threads to use (default: all cores)",
        "スレッド数の上限（既定: すべてのコア）",
    ))]
    pub threads: Option<u64>,
    #[arg(long, global = true)]
    #[arg(help = help(
        "Replace an output file, whatever it holds",
        "保存先に別のファイルがあっても上書きします",
    ))]
    pub force: bool,
    #[arg(long, global = true, value_name = "CORNERS", value_parser = read_frame, allow_hyphen_values = true)]
    #[arg(help = help(
        "Where a picture has the card, if it is not found, in pixels: X1,Y1,X2,Y2, or four corners clockwise",
        "画像の中のカードの位置。左上と右下（X1,Y1,X2,Y2）か、四隅を時計回りに",
    ))]
    pub frame: Option<Frame>,
    #[arg(long, short, global = true, action = ArgAction::Help)]
    #[arg(help = help("Print help", "ヘルプを表示します"))]
    help: Option<bool>,
}

// These flags are not global, because clap would then keep only the values on one side of the
// command's name.
#[derive(Args, Default)]
#[command(next_help_heading = common_heading())]
pub struct RuleFlags {
    #[arg(long, value_name = "FILE")]
    #[arg(help = help("Read the settings from a JSON file", "設定を JSON ファイルから読みます"))]
    pub rules: Vec<PathBuf>,
    #[arg(long, value_name = "KEY=VALUE")]
    #[arg(help = help(
        "Change a setting, or one entry as in odds_up.12=3 (repeatable); see `rules`",
        "設定を変更します（複数可）。odds_up.12=3 なら表の1か所だけ。一覧は `rules`",
    ))]
    pub set: Vec<String>,
}

#[derive(Args, Default)]
pub struct Exports {
    #[arg(long, value_name = "FILE")]
    #[arg(help = help(
        "Also write the report as a web page",
        "レポートを Web ページにも保存します",
    ))]
    pub html: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help(
        "Also write its tables as an Excel workbook",
        "レポートの表を Excel のブックにも保存します",
    ))]
    pub xlsx: Option<PathBuf>,
}

#[derive(Args)]
pub struct Dealing {
    #[arg(long, value_name = "N", value_parser = crystals)]
    #[arg(help = help(
        "Crystals on a card: 10, or a range (default: 9-13)",
        "クリスタルの個数。10 や範囲も可（既定: 9-13）",
    ))]
    pub crystals: Option<RangeInclusive<usize>>,
    #[arg(long, alias = "colors", value_name = "3|4", value_parser = count(3..=4))]
    #[arg(help = help(
        "Colours (default: 4; a chance card has 3)",
        "色の数（既定: 4。チャンスカードは 3）",
    ))]
    pub colours: Option<u64>,
    #[arg(long, value_name = "CARD", conflicts_with_all = ["crystals", "colours"])]
    #[arg(help = help(
        "Keep this card's colours, and deal only its numbers",
        "このカードの色はそのままに、番号だけを配り直します",
    ))]
    pub layout: Option<PathBuf>,
    #[arg(long, value_name = "S", value_parser = any_seed(), help = seed_help())]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Comparing {
    #[arg(long)]
    #[arg(help = help(
        "Also show the odds if an assumed rule were different",
        "仮定したルールが違っていた場合も計算します",
    ))]
    pub what_if: bool,
    #[arg(long, value_name = "KEY=VALUE")]
    #[arg(help = help(
        "Also try this setting, or each of several values: full_clear=10,25,50 (repeatable)",
        "この設定の場合とも比べます。full_clear=10,25,50 のように値を並べられます（複数可）",
    ))]
    pub vary: Vec<String>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = help(
        "Also try this rules file (repeatable)",
        "このルールファイルとも比べます（複数可）",
    ))]
    pub against: Vec<PathBuf>,
}
