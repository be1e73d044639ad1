//! The export of AnimaTracker, a players' tool for logging the wheel.

use serde::Deserialize;

use super::rows::whole_draw;
use crate::error::{At, Result, error};
use crate::game::{Draw, Rules};
use crate::lang::quote;

#[derive(Deserialize)]
struct Export {
    data: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    data: Vec<usize>,
}

/// Each game's draw, or its fault.
pub fn read_export(text: &str, rules: &Rules) -> Result<Vec<Result<Draw>>> {
    let export: Export = serde_json::from_str(text).map_err(|cause| {
        error!(
            Syntax,
            "this is not AnimaTracker's export, with each game's balls under \"data\": {cause}",
            "AnimaTracker の書き出しファイル（\"data\" に各ゲームの入賞番号）として読めません: {cause}",
            cause = quote(&cause.to_string())
        )
        .at(At { line: cause.line().max(1), column: 1 })
    })?;
    let draw = |(entry, number): (&Entry, usize)| {
        let draw = Draw::in_lottas_of(&rules.lottas, &entry.data, rules.pockets)
            .and_then(|draw| whole_draw(draw, rules));
        draw.map_err(|error| error.about(&format!("#{number}")))
    };
    Ok(export.data.iter().zip(1..).map(draw).collect())
}
