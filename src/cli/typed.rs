//! The arguments as they were typed, before they are parsed.

use std::ffi::OsString;
use std::path::Path;

use crate::input::{fold, is_invisible};
use crate::lang::Lang;

/// Mends what an IME and pasting do to arguments, and takes `help X` for `X --help`.
pub fn tidied(typed: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut args: Vec<OsString> = typed.collect();
    for (index, arg) in args.iter_mut().enumerate() {
        if let Some(text) = arg.to_str()
            && !text.is_ascii()
            && !Path::new(text).exists()
        {
            let is_first = index == 0;
            *arg = mended(text, is_first).into();
        }
    }
    if args.first().is_some_and(|first| first == "help") {
        args.remove(0);
        args.push("--help".into());
    }
    args
}

/// Drops invisible characters, and writes a flag's or the command's name in plain ones.
fn mended(arg: &str, is_first: bool) -> String {
    /// What an IME makes of two hyphens.
    const WIDE_DASHES: [&str; 3] = ["－－", "ーー", "−−"];
    let arg = arg.replace(is_invisible, "");
    for dashes in WIDE_DASHES {
        if let Some(flag) = arg.strip_prefix(dashes) {
            return match flag.split_once(['=', '＝']) {
                Some((name, value)) => format!("--{}={value}", fold(name)),
                None => format!("--{}", fold(flag)),
            };
        }
    }
    let is_command = is_first && !arg.starts_with('-');
    if is_command { fold(&arg) } else { arg }
}

/// Whether an argument that should name a file is more likely some balls, such as `13,14,1`.
pub fn looks_like_balls(argument: &Path) -> bool {
    let word = argument.to_string_lossy();
    let has_a_digit = word.contains(char::is_numeric);
    let is_like_a_name = word.contains(|c: char| c.is_alphabetic() || c == '.');
    has_a_digit && !is_like_a_name && !argument.exists()
}

/// The language, which help and usage errors need before the arguments are parsed.
pub fn language(args: &[OsString]) -> Lang {
    let name = language_from_flag(args)
        .or_else(language_from_environment)
        .or_else(sys_locale::get_locale)
        .unwrap_or_default();
    let is_japanese = name.trim().to_lowercase().starts_with("ja");
    if is_japanese { Lang::Ja } else { Lang::En }
}

/// The value of the last `--lang`.
fn language_from_flag(args: &[OsString]) -> Option<String> {
    let mut name = None;
    let mut follows_flag = false;
    for arg in args.iter().take_while(|&arg| arg != "--") {
        let arg = arg.to_string_lossy();
        if let Some(value) = arg.strip_prefix("--lang=") {
            name = Some(fold(value));
        } else if follows_flag {
            name = Some(fold(&arg));
        }
        follows_flag = arg == "--lang";
    }
    name
}

/// The system's locale takes `LANGUAGE` into account only on Linux, so it is read here for all.
fn language_from_environment() -> Option<String> {
    match std::env::var("LANGUAGE") {
        Ok(names) if !names.is_empty() => Some(names),
        _ => None,
    }
}
