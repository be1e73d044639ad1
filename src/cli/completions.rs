//! `completions`

use clap::Command;
use clap_complete::Shell;

use super::{Context, NAME, args};
use crate::error::Result;
use crate::input::one_of;
use crate::lang::Lang;
use crate::report::json;

const SHELLS: [(&str, Shell); 5] = [
    ("bash", Shell::Bash),
    ("zsh", Shell::Zsh),
    ("fish", Shell::Fish),
    ("powershell", Shell::PowerShell),
    ("elvish", Shell::Elvish),
];

pub fn command(lang: Lang) -> Command {
    let about = ["Print completions for a shell", "シェルの入力補完スクリプトを出力します"];
    let shell = ["bash, zsh, fish, powershell or elvish", "bash、zsh、fish、powershell、elvish のどれか"];
    args::command(lang, "completions", about, &["completions bash > magical-mine.bash"])
        .arg(args::positional(lang, "SHELL", shell).required(true))
}

pub fn run(context: &mut Context) -> Result<()> {
    let (name, shell) = one_of(&context.all::<String>("SHELL").concat(), &SHELLS, |(name, _)| name)?;
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::command(context.lang, super::SUBCOMMANDS), NAME, &mut script);
    let script = String::from_utf8_lossy(&script);
    let out = if context.flag("json") {
        json::line(&serde_json::json!({"shell": name, "script": script}))
    } else {
        script.into()
    };
    context.print(&out).map(drop)
}
