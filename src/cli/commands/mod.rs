//! The commands, grouped by the question that they answer.

mod account;
mod bankroll;
mod chain;
mod check;
mod completions;
mod generate;
mod replay;
mod rules;
mod show;
mod simulate;
mod solve;
mod survey;
mod tune;
mod wheel;

use clap::{Arg, ArgAction, Args, CommandFactory, Parser, Subcommand};

use super::args::help::{describe_in, examples, help, word};
use super::args::{Common, RuleFlags, common_heading};
use super::reading::ReadingStage;
use crate::error::{Error, ErrorKind, Result};
use crate::lang::{Lang, text};
use crate::report::PRODUCT;

const HELP_WIDTH: usize = 80;

#[derive(Parser)]
#[command(name = PRODUCT, bin_name = PRODUCT, version, no_binary_name = true)]
#[command(max_term_width = HELP_WIDTH, args_override_self = true)]
#[command(
    disable_help_flag = true,
    disable_version_flag = true,
    disable_help_subcommand = true
)]
#[command(about = word(
    "What a card of Magical Mine (Anima Lotta 8) is worth. Unofficial.",
    "マジカルマイン（アニマロッタ8）のカードの価値を計算します（非公式）。",
))]
#[command(after_help = examples(&[
    "solve",
    "solve my-card.txt",
    "replay my-card.txt 13,14,1/5,9/2/7/20",
    "solve --help",
]))]
pub struct Cli {
    #[command(flatten)]
    pub settings: RuleFlags,
    #[command(flatten)]
    pub common: Common,
    #[arg(long, short = 'V', action = ArgAction::Version)]
    #[arg(help = help("Print the version", "バージョンを表示します"))]
    version: Option<bool>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// A command's own arguments, and the settings that follow its name.
#[derive(Args)]
pub struct With<Own: Args> {
    #[command(flatten)]
    own: Own,
    #[command(flatten)]
    settings: RuleFlags,
}

#[derive(Subcommand)]
pub enum Command {
    Solve(With<solve::SolveArgs>),
    Simulate(With<simulate::SimulateArgs>),
    Show(With<show::ShowArgs>),
    Bankroll(With<bankroll::BankrollArgs>),
    Account(With<account::AccountArgs>),
    Replay(With<replay::ReplayArgs>),
    Check(With<check::CheckArgs>),
    Wheel(With<wheel::WheelArgs>),
    Survey(With<survey::SurveyArgs>),
    Generate(With<generate::GenerateArgs>),
    Tune(With<tune::TuneArgs>),
    Rules(With<rules::RulesArgs>),
    Chain(With<chain::ChainArgs>),
    Completions(With<completions::CompletionsArgs>),
}

impl Cli {
    /// The command line's definition, with its help in a language.
    pub fn described(lang: Lang) -> clap::Command {
        describe_in(lang);
        let usage = format!("{{about}}\n\n{}: {{usage}}\n\n", word("Usage", "使い方"));
        let root = Cli::command()
            .mut_args(taking_negative_numbers)
            .mut_subcommands(|command| {
                command
                    .help_template(format!("{usage}{{all-args}}{{after-help}}"))
                    .mut_args(with_heading)
                    .mut_args(taking_negative_numbers)
            });
        let listing = listing(&root);
        let heading = common_heading();
        root.help_template(format!(
            "{usage}{listing}{heading}:\n{{options}}{{after-help}}"
        ))
    }
}

/// clap's own headings are only in English.
fn with_heading(arg: Arg) -> Arg {
    if arg.get_help_heading().is_some() {
        arg
    } else if arg.is_positional() {
        arg.help_heading(word("Arguments", "引数"))
    } else {
        arg.help_heading(word("Options", "オプション"))
    }
}

/// A negative number is then refused as a bad value of its flag, and not as an unknown flag.
fn taking_negative_numbers(arg: Arg) -> Arg {
    if arg.get_action().takes_values() {
        arg.allow_negative_numbers(true)
    } else {
        arg
    }
}

/// The commands for the main help, under the questions that they answer.
fn listing(root: &clap::Command) -> String {
    let groups: [(&str, &[&str]); 4] = [
        (
            word("What is a card worth?", "カードの価値は？"),
            &["solve", "simulate", "show", "bankroll"],
        ),
        (
            word(
                "What do recorded games say?",
                "実際のゲームから分かることは？",
            ),
            &["account", "replay", "check", "wheel"],
        ),
        (
            word(
                "How does the game pay over many cards?",
                "たくさんのカードではどうなる？",
            ),
            &["survey", "generate", "tune"],
        ),
        (word("More", "その他"), &["rules", "chain", "completions"]),
    ];
    let mut listing = String::new();
    for (question, names) in groups {
        listing += &format!("{question}\n");
        for name in names {
            if let Some(command) = root.find_subcommand(name)
                && let Some(about) = command.get_about()
            {
                listing += &format!("  {name:13}{about}\n");
            }
        }
        listing.push('\n');
    }
    listing
}

impl<Own: Args> With<Own> {
    fn run(
        self,
        mut reading: ReadingStage<'_>,
        run: fn(Own, ReadingStage<'_>) -> Result<()>,
    ) -> Result<()> {
        reading.add_settings(self.settings);
        run(self.own, reading)
    }
}

impl Command {
    pub fn run(self, reading: ReadingStage<'_>) -> Result<()> {
        match self {
            Command::Solve(with) => with.run(reading, solve::run).map_err(or_simulate),
            Command::Simulate(with) => with.run(reading, simulate::run),
            Command::Show(with) => with.run(reading, show::run),
            Command::Bankroll(with) => with.run(reading, bankroll::run).map_err(or_simulate),
            Command::Account(with) => with.run(reading, account::run),
            Command::Replay(with) => with.run(reading, replay::run),
            Command::Check(with) => with.run(reading, check::run),
            Command::Wheel(with) => with.run(reading, wheel::run),
            Command::Survey(with) => with.run(reading, survey::run).map_err(or_simulate),
            Command::Generate(with) => with.run(reading, generate::run),
            Command::Tune(with) => with.run(reading, tune::run),
            Command::Rules(with) => with.run(reading, rules::run),
            Command::Chain(with) => with.run(reading, chain::run),
            Command::Completions(with) => with.run(reading, completions::run),
        }
    }
}

/// Adds the remedy for a game that is too large to solve.
fn or_simulate(error: Error) -> Error {
    let advice = text!(
        "use `simulate` instead",
        "代わりに `simulate` を使ってください"
    );
    error.advising(ErrorKind::TooLarge, &advice)
}
