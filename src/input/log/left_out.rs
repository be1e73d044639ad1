//! The rows of a log that are not used, by the reason.

use std::collections::BTreeMap;

use crate::error::{Note, note};
use crate::lang::{Lang, Text, grouped, join, text, tr};
use crate::study::record::{Naming, Record};

/// Further rows are only counted.
const MOST_NAMED: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Struck,
    Comment,
    Total,
    Sums,
    NoBet,
    NoCard,
    NoBalls,
    NoCardOrBalls,
    CutShort,
    Positions,
    SameId,
    SameDraw,
    SameCardAndDraw,
    SameRun,
}

impl Reason {
    /// It completes "left out because", and in Japanese stands before a count of games.
    fn words(self) -> Text {
        match self {
            Reason::Struck => text!("they are struck through", "取り消し線のある"),
            Reason::Comment => text!("their row begins with #", "行が # で始まる"),
            Reason::Total => text!(
                "they are labelled as totals, and are not a whole game",
                "合計の行に書かれていて記録がそろっていない"
            ),
            Reason::Sums => text!(
                "they hold the sums of other rows",
                "ほかの行の合計と同じ値で、合計の行とみられる"
            ),
            Reason::NoBet => text!("they have no bet", "BET の記録がない"),
            Reason::NoCard => text!("their card is not written down", "カードの記録がない"),
            Reason::NoBalls => text!("their balls are not recorded", "入賞番号の記録がない"),
            Reason::NoCardOrBalls => {
                text!("they lack a card or balls", "カードか入賞番号の記録がない")
            }
            Reason::CutShort => text!("their draw stops early", "入賞番号が途中までの"),
            Reason::Positions => text!(
                "their card has no numbers, so that their balls are cells' positions",
                "カードに番号がなく、入賞番号がマスの位置になっている"
            ),
            Reason::SameId => text!("a later row has their game_id", "game_id が重複している"),
            Reason::SameDraw => text!(
                "they repeat an earlier game's draw",
                "入賞番号が前と同じで重複している"
            ),
            Reason::SameCardAndDraw => text!(
                "they repeat an earlier game's card and draw",
                "カードも入賞番号も前と同じで重複している"
            ),
            Reason::SameRun => text!(
                "they repeat an earlier run of cards and dates",
                "カードと日付の並びが前と同じで重複している"
            ),
        }
    }

    /// Whether the player may want to look at the row.
    fn names_its_rows(self) -> bool {
        use Reason::*;
        matches!(self, Comment | Total | Sums | NoBet | CutShort)
    }
}

#[derive(Default)]
struct Rows {
    count: u64,
    named: Vec<Record>,
}

#[derive(Default)]
pub struct LeftOut(BTreeMap<Reason, Rows>);

impl LeftOut {
    pub fn add(&mut self, reason: Reason, game: &Record) {
        let rows = self.0.entry(reason).or_default();
        rows.count += 1;
        if reason.names_its_rows() && rows.named.len() < MOST_NAMED {
            rows.named.push(game.clone());
        }
    }

    /// Leaves out the games that have this reason.
    pub fn take(
        &mut self,
        games: &mut Vec<Record>,
        reason: Reason,
        mut has_it: impl FnMut(&Record) -> bool,
    ) {
        for game in games.extract_if(.., |game| has_it(game)) {
            self.add(reason, &game);
        }
    }

    pub fn append(&mut self, other: LeftOut) {
        for (reason, more) in other.0 {
            let rows = self.0.entry(reason).or_default();
            rows.count += more.count;
            rows.named.extend(more.named);
            rows.named.truncate(MOST_NAMED);
        }
    }

    pub fn total(&self) -> u64 {
        self.0.values().map(|rows| rows.count).sum()
    }

    /// One note says it all, so that its counts add up.
    pub fn note(&self, kept: usize, naming: Naming) -> Option<Note> {
        let reasons = |lang: Lang| {
            let reason = |(reason, rows): (&Reason, &Rows)| {
                let Text { en, ja } = reason.words();
                let count = grouped(rows.count);
                let names = rows.names(lang, naming);
                tr!(
                    lang,
                    "because {en}: {count}{names}",
                    "{ja}{count}ゲーム{names}"
                )
            };
            join(self.0.iter().map(reason), lang.pick("; ", "、"))
        };
        let [english, japanese] = [Lang::En, Lang::Ja].map(reasons);
        match self.0.len() {
            0 => None,
            1 => Some(note!(
                LogCaveat,
                "games left out {english}",
                "{japanese}は除きました"
            )),
            _ => Some(note!(
                LogCaveat,
                "games left out: {total} of {all}; {english}",
                "{all}ゲームのうち{total}ゲームを除きました（{japanese}）",
                total = grouped(self.total()),
                all = grouped(self.total() + kept as u64)
            )),
        }
    }
}

impl Rows {
    fn names(&self, lang: Lang, naming: Naming) -> String {
        if self.named.is_empty() {
            return String::new();
        }
        let names = join(self.named.iter().map(|game| game.name(lang, naming)), ", ");
        let more = if self.count > MOST_NAMED as u64 {
            ", …"
        } else {
            ""
        };
        tr!(lang, " ({names}{more})", "（{names}{more}）")
    }
}
