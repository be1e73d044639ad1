//! The arguments as they were typed, before they are parsed.

use std::ffi::OsString;
use std::path::Path;

use crate::input::{fold, is_invisible};
use crate::lang::Lang;

/// Mends what an IME and pasting do to arguments, and takes `help X` for `X --help`.
pub fn tidied(typed: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut args: Vec<OsString> = typed.collect();
    for (index, arg) in args.iter_mut().enumerate() {
        let Some(text) = arg
            .to_str()
            .filter(|text| !text.is_ascii() && !Path::new(text).exists())
        else {
            continue;
        };
        let text = text.replace(is_invisible, "");
        *arg = match ["－－", "ーー", "−−"]
            .into_iter()
            .find_map(|dashes| text.strip_prefix(dashes))
        {
            Some(flag) => match flag.split_once(['=', '＝']) {
                Some((name, value)) => format!("--{}={value}", fold(name)),
                None => format!("--{}", fold(flag)),
            },
            None if index == 0 && !text.starts_with('-') => fold(&text),
            None => text,
        }
        .into();
    }
    if args.first().is_some_and(|first| first == "help") {
        args.remove(0);
        args.push("--help".into());
    }
    args
}

/// Whether an argument that should name a file is more likely some balls, such as `13,14,1`.
pub fn looks_like_balls(argument: &Path) -> bool {
    let word = argument.to_string_lossy();
    let has_a_digit = word.contains(char::is_numeric);
    let is_like_a_name = word.contains(|c: char| c.is_alphabetic() || c == '.');
    has_a_digit && !is_like_a_name && !argument.exists()
}

/// Only Linux heeds `LANGUAGE` by itself.
fn from_environment() -> Option<String> {
    std::env::var("LANGUAGE")
        .ok()
        .filter(|names| !names.is_empty())
}

/// The language, which help and usage errors need before the arguments are parsed.
pub fn language(args: &[OsString]) -> Lang {
    let args: Vec<_> = args
        .iter()
        .map(|arg| arg.to_string_lossy())
        .take_while(|arg| arg != "--")
        .collect();
    let value = |(index, arg): (usize, &str)| {
        if arg == "--lang" {
            args.get(index + 1).map(|value| fold(value))
        } else {
            arg.strip_prefix("--lang=").map(fold)
        }
    };
    let asked = args
        .iter()
        .map(AsRef::as_ref)
        .enumerate()
        .filter_map(value)
        .next_back();
    let is_japanese = asked
        .or_else(from_environment)
        .or_else(sys_locale::get_locale)
        .is_some_and(|name| name.trim().to_lowercase().starts_with("ja"));
    if is_japanese { Lang::Ja } else { Lang::En }
}
