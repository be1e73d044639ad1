//! `rules`

use clap::Command;

use super::{Context, args};
use crate::error::Result;
use crate::lang::Lang;
use crate::report::{json, rules};

pub fn command(lang: Lang) -> Command {
    let about = ["The settings in force, with their evidence", "現在のルール設定とその根拠を表示します"];
    args::command(lang, "rules", about, &["rules", "rules --set chest_line=0 --json > my-rules.json"])
}

pub fn run(context: &mut Context) -> Result<()> {
    let rules = context.rules()?;
    rules.check_balls_fit(rules.pockets)?;
    context.deliver(None, || json::line(&rules), |lang| rules::report(lang, &rules))
}
