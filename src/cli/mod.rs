//! The command line: arguments in, one file for each command, output and an exit code out. No other
//! part of the crate opens a file.

mod args;
mod cards;
mod commands;
mod context;
mod files;
mod reading;
mod terminal;
mod writing;

use std::process::ExitCode;

use clap::FromArgMatches;

use self::args::{typed, usage};
use self::commands::Cli;
use self::context::Context;
use self::reading::ReadingStage;

/// Runs the `magical-mine` command on this process's arguments.
pub fn run() -> ExitCode {
    let typed = typed::tidied(std::env::args_os().skip(1));
    let lang = typed::language(&typed);
    let mut command = Cli::described(lang);
    let mut matches = match command.try_get_matches_from_mut(&typed) {
        Ok(matches) => matches,
        Err(error) => return usage::explain(lang, &error),
    };
    let cli = match Cli::from_arg_matches(&matches) {
        Ok(cli) => cli,
        Err(error) => return usage::explain(lang, &error),
    };
    let (Some(asked), Some((_, own_matches))) = (cli.command, matches.remove_subcommand()) else {
        return usage::missing(&mut command);
    };
    let mut context = Context::new(lang, &cli.common, typed);
    let outcome = asked.run(ReadingStage::new(&mut context, cli.settings, own_matches));
    context.finish(outcome)
}
