//! `show`

use clap::Command;

use super::{Context, args};
use crate::error::Result;
use crate::lang::Lang;
use crate::report::{card, json};

pub fn command(lang: Lang) -> Command {
    let about = ["Draw a card at rest, with its crystals", "カードの盤面とクリスタルを表示します"];
    args::command(lang, "show", about, &["show my-card.txt"]).arg(args::card(lang))
}

pub fn run(context: &mut Context) -> Result<()> {
    let rules = context.rules()?;
    let subject = context.card(&rules)?;
    let game = &subject.game;
    context.deliver(None, || json::line(&game.picture(&game.start())), |lang| card::show(lang, &subject))
}
