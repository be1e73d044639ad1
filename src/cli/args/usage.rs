//! Help, and clap's refusals in both languages.

use std::io::Write;
use std::process::ExitCode;

use clap::Command;
use clap::error::{ContextKind, ErrorKind};

use crate::cli::terminal::console::{BAD_INPUT, Console};
use crate::error::Error;
use crate::lang::{Lang, Safe, join, quote};
use crate::report::PRODUCT;

// Nothing more can be said if saying it fails, so these ignore write errors.

/// Shows the help when no command is named.
pub fn missing(command: &mut Command) -> ExitCode {
    let _ = write!(anstream::stderr(), "{}", command.render_help().ansi());
    BAD_INPUT.into()
}

/// Reports why clap stopped, which may only be to print the help or the version.
pub fn explain(lang: Lang, error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let _ = error.print();
        return ExitCode::SUCCESS;
    }
    if let Some(cause) = std::error::Error::source(error)
        && let Some(refusal) = cause.downcast_ref::<Error>()
    {
        // clap names the flag with its value, as in `--games <N>`.
        let arg = detail(error, ContextKind::InvalidArg);
        let flag = arg.split(' ').next().unwrap_or_default();
        let console = Console {
            lang,
            colour: Default::default(),
        };
        console.refuse(&refusal.clone().within(flag));
        return BAD_INPUT.into();
    }
    let message = match lang {
        Lang::En => join(error.render().to_string().lines().map(Safe), "\n"),
        Lang::Ja => japanese(error),
    };
    let _ = writeln!(std::io::stderr(), "{message}");
    BAD_INPUT.into()
}

/// What clap recorded about an error, or nothing.
fn detail(error: &clap::Error, kind: ContextKind) -> String {
    error.get(kind).map(ToString::to_string).unwrap_or_default()
}

fn japanese(error: &clap::Error) -> String {
    let quoted = |kind| {
        let detail = detail(error, kind);
        if detail.is_empty() {
            detail
        } else {
            quote(&detail)
        }
    };
    let arg = quoted(ContextKind::InvalidArg);
    let fault = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let command = quoted(ContextKind::InvalidSubcommand);
            format!("{command} というコマンドはありません。")
        }
        ErrorKind::UnknownArgument => format!("引数 {arg} は使えません。"),
        ErrorKind::MissingRequiredArgument => format!("{arg} を指定してください。"),
        ErrorKind::InvalidValue => format!("{arg} には値が必要です。"),
        ErrorKind::TooManyValues => format!("{arg} に値は付けられません。"),
        ErrorKind::ArgumentConflict => {
            let other = quoted(ContextKind::PriorArg);
            format!("{arg} と {other} は同時に使えません。")
        }
        ErrorKind::InvalidUtf8 => "引数に読めない文字があります。".into(),
        _ => format!("引数 {arg} が正しくありません。"),
    };
    let suggestions = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand].map(quoted);
    let nearest = match suggestions.iter().find(|names| !names.is_empty()) {
        // Several names come as one list, inside one pair of quotes.
        Some(names) => format!("{} のことですか？", names.replace(", ", "\" か \"")),
        None => String::new(),
    };
    format!("エラー: {fault}{nearest}\n使い方は `{PRODUCT} --help` で確認できます。")
}
