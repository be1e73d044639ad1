//! `chain`

use clap::{ArgAction, Command};

use super::{Context, args};
use crate::error::Result;
use crate::game::MAX_CELLS;
use crate::game::chain::Chain;
use crate::input::{Source, read_field, read_pair};
use crate::lang::Lang;
use crate::report::{chain, json};

pub fn command(lang: Lang) -> Command {
    let about = ["Resolve a falling-pair puzzle's chain, link by link", "落ち物パズルの連鎖を1連鎖ずつ再現します"];
    let drop = [
        "Drop a pair (repeatable): RG:3:1 is the pivot's and\nsecond colour, the column, and the turn: the second\nis 0 above, 1 left, 2 below, 3 right",
        "組を落とします（複数可）。RG:3:1 は、軸と子の色、\n列、回転（子が 0 上、1 左、2 下、3 右）です",
    ];
    args::command(lang, "chain", about, &["chain field.txt --drop RG:3:1 --drop GG:2:0"]).args([
        args::file(lang, "FIELD", ["A grid of colours, or - for standard input", "色の表のファイル。- は標準入力"])
            .required(true),
        args::option(
            lang,
            "pop",
            "N",
            ["The smallest group that goes (default: 4)", "消えるのに必要な個数（既定: 4）"],
        ),
        args::option(lang, "drop", "PAIR", drop).action(ArgAction::Append),
    ])
}

pub fn run(context: &mut Context) -> Result<()> {
    // No setting bears on a chain, but a bad one is refused here as everywhere.
    context.rules()?;
    let (pop, path) =
        (context.whole("pop", 1..=MAX_CELLS as u64)?.unwrap_or(4), context.input("FIELD").unwrap_or_default());
    let field = Source::open(&path)?.read(&mut context.notes, read_field)?;
    let pairs: Result<Vec<_>> = context.all::<String>("drop").iter().map(|typed| read_pair(typed)).collect();
    let result =
        pairs.and_then(|pairs| Chain::play(field, &pairs, pop as usize)).map_err(|error| error.within("--drop"))?;
    context.deliver(None, || json::chain(&result), |lang| chain::report(lang, &path.to_string_lossy(), &result))
}
