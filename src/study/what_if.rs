//! The odds under each other reading of each assumed rule.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Draw, Falling, Game, OddsUpMode, OddsUpTarget, Rules, Setting};
use crate::odds::{Means, Position};

#[derive(Clone, Debug, Serialize)]
pub struct WhatIf {
    pub rule: Setting,
    pub value: serde_json::Value,
    #[serde(flatten)]
    pub means: Means,
    #[serde(skip)]
    pub rules: Rules,
}

pub fn what_if(game: &Game, drawn: &Draw) -> Result<Vec<WhatIf>> {
    let rules = || game.rules.clone();
    let readings = (Falling::ALL.iter().map(|&falling| (Setting::Falling, Rules { falling, ..rules() })))
        .chain((0..=3).map(|chest_line| (Setting::ChestLine, Rules { chest_line, ..rules() })))
        .chain(OddsUpMode::ALL.iter().map(|&odds_up_mode| (Setting::OddsUpMode, Rules { odds_up_mode, ..rules() })))
        .chain(
            OddsUpTarget::ALL
                .iter()
                .map(|&odds_up_target| (Setting::OddsUpTarget, Rules { odds_up_target, ..rules() })),
        );
    let solve = |(rule, rules): (Setting, Rules)| {
        let typed = rules.assignment(rule);
        let means = Position::after(&Game::new(&game.card, &rules)?, drawn, &[])?
            .means()
            .map_err(|error| error.about(&typed))?;
        Ok(WhatIf { rule, value: rules.value(rule), means, rules })
    };
    readings.filter(|(_, rules)| *rules != game.rules).map(solve).collect()
}
