//! `completions`

use clap::Args;
use clap_complete::Shell;

use crate::cli::context::Context;
use crate::cli::help::{examples, help, word};
use crate::error::Result;
use crate::input::one_of;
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
pub struct Completions {
    #[arg(help = help("bash, zsh, fish, powershell or elvish", "bash、zsh、fish、powershell、elvish のどれか"))]
    shell: String,
}

/// `command` is in English, which keeps the script ASCII: PowerShell decodes piped output in the system's code page.
pub fn run(args: &Completions, context: &mut Context, mut command: clap::Command) -> Result<()> {
    let (name, shell) = one_of(&args.shell, &SHELLS, |(name, _)| name)?;
    // For bash, clap_complete spells a hyphen in our name in two ways, and then matches no command. So it is given none.
    let stand_in = if shell == Shell::Bash {
        PRODUCT.replace('-', "_")
    } else {
        PRODUCT.into()
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, &stand_in, &mut script);
    let script = String::from_utf8_lossy(&script).replace(
        &format!("default {stand_in}\n"),
        &format!("default {PRODUCT}\n"),
    );
    let out = if context.json {
        json::line(&serde_json::json!({"shell": name, "script": script}))
    } else {
        script
    };
    context.console.print(&out).map(drop)
}
