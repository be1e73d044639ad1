//! The table of a log's columns: what each is called, and what becomes of a bad one.
//!
//! The maker of the template includes this file too, so it uses nothing else of the crate.

/// What a column holds. [`TABLE`] has an entry for each, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Card,
    Balls,
    Chests,
    Raised,
    Bet,
    Win,
    Date,
    Crystals,
    Colours,
    ChestOdds,
}

/// What becomes of a column with cells that cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadCells {
    /// Their rows are refused.
    Refuse,
    /// Their rows are refused, unless every cell is a word and version 1 of the format passed over
    /// the column. Then it holds something else, so it gets a note and is not used.
    DropIfOnlyWords,
    /// The column gets a note and is not used.
    Drop,
}

pub struct Description {
    pub role: Role,
    /// The heading that we write in English.
    pub english: &'static str,
    /// The heading that we write in Japanese.
    pub japanese: &'static str,
    /// Version 1 of the format knew only these names, exactly as they stand, and passed over any
    /// other column. So a main name wins, and a log that it read is not refused for another name.
    pub main_names: &'static [&'static str],
    pub other_names: &'static [&'static str],
    /// What stands beside the number in a run of columns, as in `Ball 1`, `Ball 2`.
    pub run_words: &'static [&'static str],
    /// With one of these in brackets after the name, the column holds something else.
    pub wrong_units: &'static [&'static str],
    /// Whether this column and one of cards show a sheet to be a log, even if it has no balls.
    pub marks_a_log: bool,
    pub bad_cells: BadCells,
}

pub const ROLES: usize = 10;

/// Cards and balls come first, since their names tell which version of the format a header is in.
pub static TABLE: [Description; ROLES] = [
    Description {
        role: Role::Card,
        english: "card",
        japanese: "カード",
        main_names: &["card", "カード", "ｶｰﾄﾞ"],
        other_names: &["カード名"],
        run_words: &[],
        wrong_units: &[],
        marks_a_log: false,
        bad_cells: BadCells::Refuse,
    },
    Description {
        role: Role::Balls,
        english: "balls",
        japanese: "入賞番号",
        main_names: &["balls", "入賞番号"],
        other_names: &[],
        run_words: &[
            "球目",
            "ball",
            "数字",
            "n",
            "球",
            "第球",
            "玉目",
            "ボール",
            "入賞番号",
        ],
        wrong_units: &[],
        marks_a_log: true,
        bad_cells: BadCells::Refuse,
    },
    Description {
        role: Role::Chests,
        english: "chests",
        japanese: "宝箱",
        main_names: &["chests", "宝箱"],
        other_names: &["獲得宝箱", "chestswon"],
        run_words: &["宝箱", "chest"],
        wrong_units: &[],
        marks_a_log: true,
        bad_cells: BadCells::DropIfOnlyWords,
    },
    Description {
        role: Role::Raised,
        english: "raised",
        japanese: "オッズアップ",
        main_names: &[],
        other_names: &["raised", "オッズアップ"],
        run_words: &[],
        // A count of odds-ups would be misread as the number of the chest that was raised.
        wrong_units: &["回", "数", "count", "times"],
        marks_a_log: false,
        bad_cells: BadCells::Drop,
    },
    Description {
        role: Role::Bet,
        english: "bet",
        japanese: "BET",
        main_names: &["bet", "ベット"],
        other_names: &["bet枚数", "ベット枚数"],
        run_words: &[],
        wrong_units: &[],
        marks_a_log: true,
        bad_cells: BadCells::DropIfOnlyWords,
    },
    Description {
        role: Role::Win,
        english: "win",
        japanese: "WIN",
        main_names: &["win"],
        other_names: &[
            "獲得枚数",
            "払い出し",
            "払出",
            "払出し",
            "払い出し枚数",
            "win枚数",
        ],
        run_words: &[],
        wrong_units: &[],
        marks_a_log: true,
        bad_cells: BadCells::DropIfOnlyWords,
    },
    Description {
        role: Role::Date,
        english: "date",
        japanese: "日付",
        main_names: &[],
        other_names: &["date", "日付", "日時"],
        run_words: &[],
        wrong_units: &[],
        marks_a_log: false,
        bad_cells: BadCells::Refuse,
    },
    Description {
        role: Role::Crystals,
        english: "crystals",
        japanese: "クリスタル数",
        main_names: &[],
        other_names: &["crystals", "クリスタル数"],
        run_words: &[],
        wrong_units: &[],
        marks_a_log: false,
        bad_cells: BadCells::Drop,
    },
    Description {
        role: Role::Colours,
        english: "colours",
        japanese: "色数",
        main_names: &[],
        other_names: &["colours", "colors", "色数"],
        run_words: &[],
        wrong_units: &[],
        marks_a_log: false,
        bad_cells: BadCells::Drop,
    },
    Description {
        role: Role::ChestOdds,
        english: "chest_odds",
        japanese: "宝箱オッズ",
        main_names: &[],
        other_names: &["chestodds", "宝箱オッズ"],
        run_words: &[],
        wrong_units: &[],
        marks_a_log: false,
        bad_cells: BadCells::Drop,
    },
];

impl Role {
    pub fn all() -> impl Iterator<Item = Role> {
        TABLE.iter().map(|description| description.role)
    }

    /// Whether it is one of the two counts, which stand for a card that was not written down.
    pub fn is_count(self) -> bool {
        matches!(self, Role::Crystals | Role::Colours)
    }

    pub fn description(self) -> &'static Description {
        &TABLE[self as usize]
    }
}
