//! The arguments as they were typed, before they are parsed.

use std::ffi::OsString;
use std::path::Path;

use crate::input::{fold, is_invisible};
use crate::lang::Lang;

/// Mends what PowerShell, an IME and pasting do to arguments, and takes `help X` for `X --help`.
pub fn tidied(typed: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut args: Vec<OsString> = typed.collect();
    if let Some(meant) = with_folders_closed(&args) {
        args = meant;
    }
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

/// Windows PowerShell 5.1 passes `'.\my cards\'` as `".\my cards\"`, in which the backslash
/// escapes the closing quote. So the quote stays in the argument, and from there on what was
/// quoted is not, and the reverse: spaces part the arguments, and their own ends are spaces.
fn with_folders_closed(args: &[OsString]) -> Option<Vec<OsString>> {
    const END: char = '\0';
    let args: Vec<&str> = args.iter().map(|arg| arg.to_str()).collect::<Option<_>>()?;
    let is_broken = |arg: &&str| arg.contains('"') && !Path::new(arg).exists();
    if !args.iter().any(is_broken) {
        return None;
    }
    let line = args.join("\0") + "\0";
    let mut meant = Vec::new();
    let mut arg = String::new();
    let mut separator = END;
    let mut characters = line.chars().peekable();
    while let Some(c) = characters.next() {
        match (c, characters.peek()) {
            ('"', Some(&next @ (' ' | END))) if Path::new(&arg).is_dir() => separator = next,
            (_, next) if c == separator || next.is_none() => {
                meant.push(std::mem::take(&mut arg).into());
            }
            (END, _) => arg.push(' '),
            _ => arg.push(c),
        }
    }
    Some(meant)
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
