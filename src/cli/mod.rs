//! The command line: arguments in, one file for each command, output and an exit code out.

mod args;
mod bankroll;
mod chain;
mod check;
mod completions;
mod context;
mod generate;
mod output;
mod progress;
mod replay;
mod rules;
mod show;
mod simulate;
mod solve;
mod survey;
mod usage;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Command;

use self::context::Context;
use crate::error::Result;
use crate::lang::Lang;

const NAME: &str = "magical-mine";
const DISAGREES: u8 = 1;
const BAD_INPUT: u8 = 2;
/// What shells report for Ctrl-C.
const INTERRUPTED: u8 = 130;

type Describe = fn(Lang) -> Command;
type Run = fn(&mut Context) -> Result<()>;

const COMMANDS: [(Describe, Run); 11] = [
    (solve::command, solve::run),
    (simulate::command, simulate::run),
    (show::command, show::run),
    (replay::command, replay::run),
    (check::command, check::run),
    (generate::command, generate::run),
    (survey::command, survey::run),
    (bankroll::command, bankroll::run),
    (chain::command, chain::run),
    (rules::command, rules::run),
    (completions::command, completions::run),
];

fn command(lang: Lang) -> Command {
    args::root(lang).subcommands(COMMANDS.map(|(describe, _)| describe(lang)))
}

/// Runs the `magical-mine` command on this process's arguments.
pub fn run() -> ExitCode {
    let typed: Vec<OsString> = args::tidied(std::env::args_os().skip(1));
    let lang = args::language(&typed);
    let mut command = command(lang);
    let names: Vec<String> = command.get_subcommands().map(|command| command.get_name().into()).collect();
    let (name, matches) = match command.try_get_matches_from_mut(&typed).map(|mut matches| matches.remove_subcommand())
    {
        Ok(Some(subcommand)) => subcommand,
        Ok(None) => return usage::missing(&mut command),
        Err(error) => return usage::explain(lang, &error),
    };
    let (_, (_, run)) =
        names.iter().zip(COMMANDS).find(|(known, _)| **known == name).expect("clap gives only our commands");
    let mut context = Context::new(lang, matches, typed);
    let outcome = context.check_common_flags().and_then(|()| run(&mut context));
    context.finish(outcome)
}
