//! The arguments that commands share, and their help in both languages.
//!
//! Values stay text here and are read by `input`, which knows full-width digits and words its errors in Japanese too.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, ValueHint, value_parser};

use super::NAME;
use crate::input::fold;
use crate::lang::Lang;

/// Help in English and Japanese. Lines are broken by hand: wrapping them all would slow every start.
pub type Help = [&'static str; 2];

pub fn root(lang: Lang) -> Command {
    let about = [
        "What a card of Magical Mine (Anima Lotta 8) is worth. Unofficial.",
        "マジカルマイン（アニマロッタ8）のカードの価値を計算します（非公式）。",
    ];
    let common = [
        flag(lang, "json", ["Print JSON, one line for each card", "JSON で出力します（カード1枚につき1行）"]),
        path(lang, "rules", "FILE", ["Read the settings from a JSON file", "設定を JSON ファイルから読みます"]),
        option(
            lang,
            "set",
            "KEY=VALUE",
            ["Change one setting (repeatable); see `rules`", "設定を変更します（複数可）。一覧は `rules`"],
        )
        .action(ArgAction::Append),
        option(lang, "lang", "en|ja", ["Language (default: the system's)", "言語（既定: システムの言語）"]),
        option(lang, "color", "WHEN", ["Colour: auto, always or never", "色付け: auto、always、never"]),
        option(lang, "threads", "N", ["Threads to use (default: all cores)", "スレッド数（既定: すべてのコア）"]),
        flag(lang, "help", ["Print help", "ヘルプを表示します"]).short('h').action(ArgAction::Help),
    ];
    command(lang, NAME, about, &["solve", "solve my-card.txt", "replay my-card.txt 13,14,1/5,9/2/7/20", "solve --help"])
        .bin_name(NAME)
        .no_binary_name(true)
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .disable_help_subcommand(true)
        .subcommand_help_heading(lang.pick("Commands", "コマンド"))
        .arg(
            flag(lang, "version", ["Print the version", "バージョンを表示します"])
                .short('V')
                .action(ArgAction::Version),
        )
        .args(
            common.map(|arg| arg.global(true).help_heading(lang.pick("Options for every command", "共通のオプション"))),
        )
}

pub fn command(lang: Lang, name: &'static str, [en, ja]: Help, examples: &[&str]) -> Command {
    let examples: String = examples.iter().map(|example| ["\n  ", NAME, " ", example].concat()).collect();
    Command::new(name)
        .about(lang.pick(en, ja))
        .disable_help_flag(true)
        .args_override_self(true)
        .help_template(lang.pick(
            "{about}\n\nUsage: {usage}\n\n{all-args}{after-help}",
            "{about}\n\n使い方: {usage}\n\n{all-args}{after-help}",
        ))
        .after_help([lang.pick("Examples:", "例:"), &examples].concat())
}

fn named(lang: Lang, name: &'static str, [en, ja]: Help) -> Arg {
    Arg::new(name).long(name).help(lang.pick(en, ja)).help_heading(lang.pick("Options", "オプション"))
}

pub fn flag(lang: Lang, name: &'static str, help: Help) -> Arg {
    named(lang, name, help).action(ArgAction::SetTrue)
}

pub fn option(lang: Lang, name: &'static str, value: &'static str, help: Help) -> Arg {
    named(lang, name, help).value_name(value).allow_negative_numbers(true).value_hint(ValueHint::Other)
}

pub fn path(lang: Lang, name: &'static str, value: &'static str, help: Help) -> Arg {
    named(lang, name, help).value_name(value).value_parser(value_parser!(PathBuf))
}

pub fn positional(lang: Lang, name: &'static str, [en, ja]: Help) -> Arg {
    Arg::new(name).help(lang.pick(en, ja)).help_heading(lang.pick("Arguments", "引数"))
}

pub fn file(lang: Lang, name: &'static str, help: Help) -> Arg {
    positional(lang, name, help).value_parser(value_parser!(PathBuf))
}

pub fn card(lang: Lang) -> Arg {
    file(
        lang,
        "CARD",
        [
            "A card file, or - for standard input (default: the sample)",
            "カードのファイル。- は標準入力（省略するとサンプル）",
        ],
    )
}

pub fn cards(lang: Lang) -> Arg {
    let help = [
        "Card files, folders, or - for standard input\n(default: the sample)",
        "カードのファイルかフォルダー。- は標準入力\n（省略するとサンプル）",
    ];
    file(lang, "CARD", help).num_args(1..).action(ArgAction::Append)
}

pub fn html(lang: Lang) -> Arg {
    path(lang, "html", "FILE", ["Also write the report as a web page", "レポートを Web ページにも保存します"])
}

pub fn csv(lang: Lang) -> Arg {
    path(
        lang,
        "csv",
        "FILE",
        ["Also write a row for each card, for Excel", "カードごとの結果を Excel 用の CSV に保存します"],
    )
}

pub fn seed(lang: Lang) -> Arg {
    option(
        lang,
        "seed",
        "S",
        ["The same seed gives the same result (default: random)", "同じシードなら同じ結果になります（既定: ランダム）"],
    )
}

pub fn odds_up(lang: Lang) -> Arg {
    option(
        lang,
        "odds-up",
        "CHESTS",
        ["The chests that odds-ups raised, in order: 3,5", "オッズアップした宝箱を順に指定します。例: 3,5"],
    )
}

/// Mends what an IME does to the names of commands and flags, and takes `help X` for `X --help`.
pub fn tidied(typed: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut args: Vec<OsString> = typed.collect();
    for (index, arg) in args.iter_mut().enumerate() {
        let Some(text) = arg.to_str() else { continue };
        if let Some(flag) = ["－－", "ーー", "−−"].into_iter().find_map(|dashes| text.strip_prefix(dashes)) {
            *arg = match flag.split_once(['=', '＝']) {
                Some((name, value)) => format!("--{}={value}", fold(name)),
                None => format!("--{}", fold(flag)),
            }
            .into();
        } else if index == 0 && !text.starts_with('-') {
            *arg = fold(text).into();
        }
    }
    if args.first().is_some_and(|first| first == "help") {
        args.remove(0);
        args.push("--help".into());
    }
    args
}

/// The language, which help and usage errors need before the arguments are parsed.
pub fn language(args: &[OsString]) -> Lang {
    let args: Vec<_> = args.iter().map(|arg| arg.to_string_lossy()).take_while(|arg| arg != "--").collect();
    let value = |(index, arg): (usize, &str)| {
        if arg == "--lang" {
            args.get(index + 1).map(|value| fold(value))
        } else {
            arg.strip_prefix("--lang=").map(fold)
        }
    };
    let asked = args.iter().map(AsRef::as_ref).enumerate().filter_map(value).next_back();
    let is_japanese =
        asked.or_else(sys_locale::get_locale).is_some_and(|name| name.trim().to_lowercase().starts_with("ja"));
    if is_japanese { Lang::Ja } else { Lang::En }
}
