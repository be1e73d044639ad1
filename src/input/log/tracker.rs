//! The export of AnimaTracker, a players' tool for logging the wheel.

use serde::Deserialize;

use super::faults::Faults;
use super::row::cells::not_whole;
use crate::error::{At, Error, Result, error};
use crate::game::{Draw, Rules};
use crate::lang::quote;
use crate::study::log::record::Record;

#[derive(Deserialize)]
struct Export {
    data: Vec<TrackedGame>,
}

#[derive(Deserialize)]
struct TrackedGame {
    data: Vec<usize>,
}

pub fn is_export(text: &str) -> bool {
    serde_json::from_str::<Export>(text).is_ok()
}

pub fn read_export(text: &str, rules: &Rules) -> Result<Vec<Record>> {
    let export: Export = serde_json::from_str(text).map_err(not_an_export)?;
    let mut games = Vec::new();
    let mut faults = Faults::default();
    for (entry, line) in export.data.iter().zip(1..) {
        match entry.draw(rules) {
            Ok(draw) => {
                let mut game = Record {
                    line,
                    ..Record::default()
                };
                game.draw = Some(draw);
                games.push(game);
            }
            Err(fault) => faults.add(fault.about(&format!("#{line}"))),
        }
    }
    faults.refuse()?;
    Ok(games)
}

impl TrackedGame {
    fn draw(&self, rules: &Rules) -> Result<Draw> {
        let draw = Draw::in_lottas_of(&rules.lottas, &self.data, rules.pockets)?;
        if draw.sizes() != rules.lottas {
            return Err(not_whole(&draw, rules));
        }
        Ok(draw)
    }
}

fn not_an_export(cause: serde_json::Error) -> Error {
    let line = cause.line().max(1);
    let error = error!(
        Syntax,
        "this is not AnimaTracker's export, with each game's balls under \"data\": {cause}",
        "AnimaTracker の書き出しファイル（\"data\" に各ゲームの入賞番号）として読めません: {cause}",
        cause = quote(&cause.to_string())
    );
    error.at(At::line(line))
}
