//! The settings of a game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};

use super::grid::MAX_CELLS;
use super::money::Multiple;
use crate::error::{Note, Result, error, note};
use crate::lang::join;

pub const MAX_POCKETS: usize = 128;
pub const MAX_BALLS: usize = 12;
pub const MAX_LOTTA: usize = 6;

/// An enum whose values have the names that users type.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$meaning:meta])* $value:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$meaning])* $value),+ }

        impl $name {
            pub(crate) const ALL: &[$name] = &[$($name::$value),+];

            /// As users type it.
            pub fn name(self) -> &'static str {
                match self { $($name::$value => $word),+ }
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    };
}

named! {
    /// What falls as one body.
    Falling {
        /// Each crystal.
        Crystals = "crystals",
        /// Each group, as it was at the HIT.
        Groups = "groups",
    }
}

named! {
    /// Whether an odds-up multiplies a chest's base odds or is added to them.
    OddsUpMode {
        /// `base odds × (1 + odds-ups)`.
        TimesBase = "times_base",
        /// `base odds + odds-ups`.
        Flat = "flat",
    }
}

named! {
    /// Which chests an odds-up may raise.
    OddsUpTarget {
        /// Those not won before the lotta.
        Unwon = "unwon",
        /// All.
        Any = "any",
    }
}

named! {
    /// The keys of [`Rules`].
    Setting {
        Pockets = "pockets",
        PocketWeights = "pocket_weights",
        Lottas = "lottas",
        Falling = "falling",
        ChestLine = "chest_line",
        ChestOdds = "chest_odds",
        FullClear = "full_clear",
        OddsUp = "odds_up",
        OddsUpStep = "odds_up_step",
        OddsUpMode = "odds_up_mode",
        OddsUpTarget = "odds_up_target",
        OddsCap = "odds_cap",
    }
}

/// A pocket's weight, within [`Weight::RANGE`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Weight(pub f64);

impl Weight {
    pub const RANGE: std::ops::RangeInclusive<f64> = 0.001..=1000.0;
}

// No weight is NaN.
impl Eq for Weight {}

/// The settings of a game. The defaults are our best reading of the machine, and some are assumed.
///
/// It serializes as a rules file.
///
/// ```
/// use magical_mine::{Falling, Rules};
///
/// let rules: Rules = r#"{"falling": "groups", "odds_cap": 10}"#.parse()?;
/// assert_eq!((rules.falling(), rules.odds_cap(), rules.chest_line()), (Falling::Groups, Some(10.0), 2));
/// assert_eq!((rules.lottas(), rules.odds_up(15)), (&[3, 2, 1, 1, 1][..], Some(24.0)));
/// # Ok::<(), magical_mine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rules {
    pub(crate) pockets: usize,
    pub(crate) pocket_weights: Option<Vec<Weight>>,
    pub(crate) lottas: Vec<usize>,
    pub(crate) falling: Falling,
    pub(crate) chest_line: usize,
    pub(crate) chest_odds: Option<Vec<Multiple>>,
    pub(crate) full_clear: Multiple,
    pub(crate) odds_up: BTreeMap<usize, Multiple>,
    pub(crate) odds_up_step: Multiple,
    pub(crate) odds_up_mode: OddsUpMode,
    pub(crate) odds_up_target: OddsUpTarget,
    pub(crate) odds_cap: Option<Multiple>,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            pockets: 25,
            pocket_weights: None,
            lottas: vec![3, 2, 1, 1, 1],
            falling: Falling::Crystals,
            chest_line: 2,
            chest_odds: None,
            full_clear: Multiple(25_000),
            odds_up: (7..)
                .zip([500, 1500, 4000, 6500, 9000, 11_500, 14_000, 19_000].map(Multiple))
                .collect(),
            odds_up_step: Multiple(5000),
            odds_up_mode: OddsUpMode::TimesBase,
            odds_up_target: OddsUpTarget::Unwon,
            odds_cap: None,
        }
    }
}

impl Rules {
    /// The size of the wheel.
    pub fn pockets(&self) -> usize {
        self.pockets
    }

    /// Each pocket's weight, number 1 first, or none for an even wheel.
    pub fn pocket_weights(&self) -> Option<Vec<f64>> {
        let weights = self.pocket_weights.as_ref()?;
        Some(weights.iter().map(|weight| weight.0).collect())
    }

    /// The count of balls in each lotta.
    pub fn lottas(&self) -> &[usize] {
        &self.lottas
    }

    /// What falls as one body.
    pub fn falling(&self) -> Falling {
        self.falling
    }

    /// The height at which a column wins its chest.
    pub fn chest_line(&self) -> usize {
        self.chest_line
    }

    /// Each chest's base odds, or none for 0.5 at the edges and 0.2 between.
    pub fn chest_odds(&self) -> Option<Vec<f64>> {
        let listed = self.chest_odds.as_ref()?;
        Some(listed.iter().map(|odds| odds.to_f64()).collect())
    }

    /// What an empty board adds.
    pub fn full_clear(&self) -> f64 {
        self.full_clear.to_f64()
    }

    /// The odds-up that a group of this many cells earns, from the table or past its end.
    pub fn odds_up(&self, size: usize) -> Option<f64> {
        if size > MAX_CELLS {
            return None;
        }
        self.odds_up_for(size).map(Multiple::to_f64)
    }

    /// What each cell past the table's largest size adds.
    pub fn odds_up_step(&self) -> f64 {
        self.odds_up_step.to_f64()
    }

    /// How an odds-up pays.
    pub fn odds_up_mode(&self) -> OddsUpMode {
        self.odds_up_mode
    }

    /// Which chests an odds-up may raise.
    pub fn odds_up_target(&self) -> OddsUpTarget {
        self.odds_up_target
    }

    /// The most that one chest pays, if there is a cap.
    pub fn odds_cap(&self) -> Option<f64> {
        self.odds_cap.map(Multiple::to_f64)
    }

    /// Under weights a card takes a thousand times as long, so many cards take minutes.
    pub(crate) fn is_slow_to_solve(&self) -> bool {
        self.pocket_weights.is_some()
    }

    pub(crate) fn on_an_even_wheel(&self) -> Rules {
        Rules {
            pocket_weights: None,
            ..self.clone()
        }
    }

    /// The balls of a whole game.
    pub(crate) fn balls(&self) -> usize {
        self.lottas.iter().sum()
    }

    /// Whether the settings fit each other, whatever the card.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_wheel(self.pockets)?;
        // With no card at hand, any width that the listed odds allow will do.
        let width = self.chest_odds.as_ref().map_or(1, Vec::len);
        self.base_odds(width)?;
        Ok(())
    }

    pub(crate) fn check_wheel(&self, pockets: usize) -> Result<()> {
        let count = self.pocket_weights.as_ref().map_or(pockets, Vec::len);
        if count != pockets {
            return Err(error!(
                Mismatch,
                "pocket_weights lists {count} weights, but the wheel has {pockets} pockets; give \
                 one for each",
                "pocket_weights の値は{count}個ですが、ポケットは{pockets}個です。ポケットごとに1個ずつ指定してください"
            ));
        }
        let balls = self.balls();
        if balls > pockets {
            return Err(error!(
                Mismatch,
                "lottas asks for {balls} balls, but pockets is {pockets}; each ball needs a \
                 pocket of its own",
                "lottas のボールは{balls}個ですが、pockets は{pockets}です。ポケットはボールの数以上必要です"
            ));
        }
        Ok(())
    }

    /// The base odds of each chest on a card of this width.
    pub(crate) fn base_odds(&self, width: usize) -> Result<Vec<Multiple>> {
        let odds = self.listed_odds(width)?;
        match (self.odds_cap, odds.iter().max()) {
            (Some(cap), Some(&highest)) if cap < highest => Err(error!(
                Mismatch,
                "odds_cap is {cap}, below a chest's base odds of {highest}; set it to at least \
                 that",
                "odds_cap が {cap} で、宝箱の初期オッズ {highest} より低くなっています。\
                 {highest} 以上にしてください"
            )),
            _ => Ok(odds),
        }
    }

    fn listed_odds(&self, width: usize) -> Result<Vec<Multiple>> {
        const EDGE: Multiple = Multiple(500);
        const INNER: Multiple = Multiple(200);
        let usual = |chest| {
            if chest == 1 || chest == width {
                EDGE
            } else {
                INNER
            }
        };
        match &self.chest_odds {
            None => Ok((1..=width).map(usual).collect()),
            Some(odds) if odds.len() == width => Ok(odds.clone()),
            Some(odds) => Err(error!(
                Mismatch,
                "chest_odds lists {count} odds, but the card has {width} columns; give one for \
                 each",
                "chest_odds の値は{count}個ですが、カードは{width}列です。列ごとに1個ずつ指定してください",
                count = odds.len()
            )),
        }
    }

    /// The entry of the odds-up table that a group of this many cells looks up. Groups past the
    /// table's end build on its last entry.
    pub(crate) fn odds_up_entry(&self, size: usize) -> Option<usize> {
        let (&largest, _) = self.odds_up.last_key_value()?;
        Some(size.min(largest))
    }

    /// The odds-up that a group of this many cells earns.
    pub(crate) fn odds_up_for(&self, size: usize) -> Option<Multiple> {
        let entry = self.odds_up_entry(size)?;
        let listed = self.odds_up.get(&entry)?;
        let cells_beyond = (size - entry) as u32;
        Some(Multiple(listed.0 + self.odds_up_step.0 * cells_beyond))
    }

    /// A note, if the odds-up table lacks sizes that the tables which it replaces had.
    pub(crate) fn note_sizes_left_out(&self, replaced: &[Rules]) -> Option<Note> {
        let left_out: BTreeSet<&usize> = replaced
            .iter()
            .flat_map(|rules| rules.odds_up.keys())
            .filter(|size| !self.odds_up.contains_key(size))
            .collect();
        if left_out.is_empty() {
            return None;
        }
        Some(note!(
            LikelySlip,
            "odds_up replaces the whole table and leaves out these sizes: {sizes}. A size left \
             out earns nothing, or follows odds_up_step if it is past the table's end. To change \
             one entry, write it as in odds_up.12=3",
            "odds_up は表全体を置き換えるので、{sizes}マスが表からなくなりました。表にないマス数はオッズアップなし（表の最大より大きければ odds_up_step で計算）になります。1か所だけ変えるなら odds_up.12=3 のように指定してください",
            sizes = join(&left_out, ", ")
        ))
    }

    /// A setting's value as JSON.
    pub(crate) fn value(&self, setting: Setting) -> serde_json::Value {
        serde_json::json!(self)[setting.name()].take()
    }

    /// A setting's value as it is typed after `--set KEY=`.
    pub(crate) fn typed(&self, setting: Setting) -> String {
        match self.value(setting) {
            serde_json::Value::String(word) => word,
            value => value.to_string(),
        }
    }

    /// A setting as it is typed after `--set`.
    pub(crate) fn assignment(&self, setting: Setting) -> String {
        format!("{}={}", setting.name(), self.typed(setting))
    }

    /// The settings in which these rules differ from others.
    pub(crate) fn changed_from(&self, others: &Rules) -> Vec<Setting> {
        Setting::ALL
            .iter()
            .copied()
            .filter(|&setting| self.value(setting) != others.value(setting))
            .collect()
    }
}
