//! `completions`

use clap::Args;
use clap_complete::Shell;

use super::Cli;
use crate::cli::args::help::{examples, help, word};
use crate::cli::reading::ReadingStage;
use crate::error::Result;
use crate::input::one_of;
use crate::lang::Lang;
use crate::report::{PRODUCT, json};

const SHELLS: [(&str, Shell); 5] = [
    ("bash", Shell::Bash),
    ("zsh", Shell::Zsh),
    ("fish", Shell::Fish),
    ("powershell", Shell::PowerShell),
    ("elvish", Shell::Elvish),
];

#[derive(Args)]
#[command(about = word("Print completions for a shell", "シェルの入力補完スクリプトを出力します"))]
#[command(after_help = examples(&["completions bash > magical-mine.bash"]))]
pub struct CompletionsArgs {
    #[arg(help = help(
        "bash, zsh, fish, powershell or elvish",
        "bash、zsh、fish、powershell、elvish のどれか",
    ))]
    shell: String,
}

pub fn run(args: CompletionsArgs, reading: ReadingStage<'_>) -> Result<()> {
    let (name, shell) = one_of(&args.shell, &SHELLS, |(name, _)| name)?;
    let script = script(shell);
    let context = reading.finish().context;
    let out = if context.json {
        json::line(&serde_json::json!({"shell": name, "script": script}))
    } else {
        script
    };
    context.console.print(&out).map(drop)
}

fn script(shell: Shell) -> String {
    // English keeps the script ASCII. PowerShell decodes piped output in the system's code page.
    let mut command = Cli::described(Lang::En);
    // For bash, clap_complete spells a hyphen in our name in two ways, and then matches no command.
    // So it is given a name without one, and the real name is put back where it is registered.
    let stand_in = if shell == Shell::Bash {
        PRODUCT.replace('-', "_")
    } else {
        PRODUCT.into()
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, &stand_in, &mut script);
    String::from_utf8_lossy(&script).replace(
        &format!("default {stand_in}\n"),
        &format!("default {PRODUCT}\n"),
    )
}
