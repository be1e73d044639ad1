//! Help, and clap's refusals in both languages.

use std::io::Write;
use std::process::ExitCode;

use clap::Command;
use clap::error::{ContextKind, ErrorKind};

use super::console::{BAD_INPUT, Console};
use crate::error::Error;
use crate::lang::{Lang, Safe, join, quote};
use crate::report::PRODUCT;

// Nothing more can be said if saying it fails, so these ignore write errors.

pub fn missing(command: &mut Command) -> ExitCode {
    let _ = write!(anstream::stderr(), "{}", command.render_help().ansi());
    BAD_INPUT.into()
}

pub fn explain(lang: Lang, error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let _ = error.print();
        return ExitCode::SUCCESS;
    }
    if let Some(refusal) =
        std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<Error>())
    {
        let flag = error
            .get(ContextKind::InvalidArg)
            .map(ToString::to_string)
            .unwrap_or_default();
        Console {
            lang,
            colour: Default::default(),
        }
        .refuse(
            &refusal
                .clone()
                .within(flag.split(' ').next().unwrap_or_default()),
        );
        return BAD_INPUT.into();
    }
    let message = match lang {
        Lang::En => join(error.render().to_string().lines().map(Safe), "\n"),
        Lang::Ja => japanese(error),
    };
    let _ = writeln!(std::io::stderr(), "{message}");
    BAD_INPUT.into()
}

fn japanese(error: &clap::Error) -> String {
    let part = |kind| {
        error
            .get(kind)
            .map(|value| value.to_string())
            .filter(|value| !value.is_empty())
            .map(|value| quote(&value))
    };
    let arg = part(ContextKind::InvalidArg).unwrap_or_default();
    let fault = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            format!(
                "{} というコマンドはありません。",
                part(ContextKind::InvalidSubcommand).unwrap_or_default()
            )
        }
        ErrorKind::UnknownArgument => format!("引数 {arg} は使えません。"),
        ErrorKind::MissingRequiredArgument => format!("{arg} を指定してください。"),
        ErrorKind::InvalidValue => format!("{arg} には値が必要です。"),
        ErrorKind::TooManyValues => format!("{arg} に値は付けられません。"),
        ErrorKind::ArgumentConflict => {
            format!(
                "{arg} と {} は同時に使えません。",
                part(ContextKind::PriorArg).unwrap_or_default()
            )
        }
        ErrorKind::InvalidUtf8 => "引数に読めない文字があります。".into(),
        _ => format!("引数 {arg} が正しくありません。"),
    };
    let nearest =
        part(ContextKind::SuggestedArg).or_else(|| part(ContextKind::SuggestedSubcommand));
    let nearest = nearest
        .map(|names| format!("{} のことですか？", names.replace(", ", "\" か \"")))
        .unwrap_or_default();
    format!("エラー: {fault}{nearest}\n使い方は `{PRODUCT} --help` で確認できます。")
}
