//! The command line: arguments in, one file for each command, output and an exit code out. No other
//! part of the crate opens a file.

mod args;
mod beside_log;
mod card_file;
mod card_stream;
mod cards;
mod commands;
mod console;
mod context;
mod deck;
mod each_card;
mod every_card;
mod extension;
mod files;
mod help;
mod in_order;
mod interrupt;
mod opened;
mod output;
mod own;
mod progress;
mod reading;
mod repeat;
mod seal;
mod search;
mod typed;
mod usage;
mod wildcard;
mod writing;

use std::process::ExitCode;

use clap::FromArgMatches;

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
