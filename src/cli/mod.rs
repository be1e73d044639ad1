//! The command line: arguments in, one file for each command, output and an exit code out.

mod args;
mod bankroll;
mod chain;
mod check;
mod completions;
mod context;
mod deliver;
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

struct Subcommand {
    name: &'static str,
    describe: fn(Lang) -> Command,
    run: fn(&mut Context) -> Result<()>,
}

macro_rules! subcommands {
    ($($name:ident),+) => { &[$(Subcommand { name: stringify!($name), describe: $name::command, run: $name::run }),+] };
}

const SUBCOMMANDS: &[Subcommand] =
    subcommands![solve, simulate, show, replay, check, generate, survey, bankroll, chain, rules, completions];

fn command(lang: Lang, subcommands: &[Subcommand]) -> Command {
    args::root(lang).subcommands(subcommands.iter().map(|subcommand| (subcommand.describe)(lang)))
}

fn find(name: &str) -> Option<&'static Subcommand> {
    SUBCOMMANDS.iter().find(|subcommand| subcommand.name == name)
}

/// Runs the `magical-mine` command on this process's arguments.
pub fn run() -> ExitCode {
    let typed: Vec<OsString> = args::tidied(std::env::args_os().skip(1));
    let lang = args::language(&typed);
    // Describing every command would take a good part of a whole `solve`.
    let named = typed.first().and_then(|first| find(first.to_str()?));
    let mut command = command(lang, named.map_or(SUBCOMMANDS, std::slice::from_ref));
    let (name, matches) = match command.try_get_matches_from_mut(&typed).map(|mut matches| matches.remove_subcommand())
    {
        Ok(Some(subcommand)) => subcommand,
        Ok(None) => return usage::missing(&mut command),
        Err(error) => return usage::explain(lang, &error),
    };
    let run = find(&name).expect("clap gives only our commands").run;
    let mut context = Context::new(lang, matches, typed);
    let outcome = context.check_common_flags().and_then(|()| run(&mut context));
    context.finish(outcome)
}
