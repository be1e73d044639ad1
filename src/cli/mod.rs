//! The command line: arguments in, one file for each command, output and an exit code out. Only it opens files.

mod args;
mod beside_log;
mod cards;
mod commands;
mod console;
mod context;
mod files;
mod help;
mod output;
mod own;
mod progress;
mod repeat;
mod typed;
mod usage;

use std::process::ExitCode;

use clap::FromArgMatches;

use self::commands::Cli;
use self::context::Context;

/// Runs the `magical-mine` command on this process's arguments.
pub fn run() -> ExitCode {
    let typed = typed::tidied(std::env::args_os().skip(1));
    let lang = typed::language(&typed);
    let mut command = Cli::described(lang);
    let parsed = command
        .try_get_matches_from_mut(&typed)
        .and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (
        Cli {
            common,
            settings,
            command: asked,
            ..
        },
        mut matches,
    ) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return usage::explain(lang, &error),
    };
    let (Some(asked), Some((_, matches))) = (asked, matches.remove_subcommand()) else {
        return usage::missing(&mut command);
    };
    let mut context = Context::new(lang, common, settings, typed, matches);
    let outcome = asked.run(&mut context);
    context.finish(outcome)
}
