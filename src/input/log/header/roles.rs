//! The table of a log's columns: what each is called, and what becomes of a bad one.

/// What a column holds. [`TABLE`] has an entry for each, in this order, in which they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Card,
    Balls,
    Bet,
    Win,
    Net,
    Chests,
    Raised,
    Date,
    Time,
    ChestOdds,
    Crystals,
    Colours,
    Id,
}

/// What becomes of a column with cells that cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadCells {
    /// Their rows are refused.
    Refuse,
    /// The column gets a note and is not used.
    Drop,
}

#[derive(Clone, Copy)]
pub struct Description {
    pub role: Role,
    /// The heading that we write in English.
    pub english: &'static str,
    /// The heading that we write in Japanese.
    pub japanese: &'static str,
    /// A column under one of these gives way to one under a heading that we write.
    pub other_names: &'static [&'static str],
    /// What stands beside the number in a run of columns, as in `Ball 1`, `Ball 2`.
    pub run_words: &'static [&'static str],
    /// With one of these in brackets after the name, the column holds something else.
    pub wrong_units: &'static [&'static str],
    /// Whether it tells how a game went, so that losing it changes what the log shows.
    pub is_result: bool,
    pub bad_cells: BadCells,
}

const USUAL: Description = Description {
    role: Role::Card,
    english: "",
    japanese: "",
    other_names: &[],
    run_words: &[],
    wrong_units: &[],
    is_result: true,
    bad_cells: BadCells::Refuse,
};

pub const TABLE: &[Description] = &[
    Description {
        role: Role::Card,
        english: "card",
        japanese: "カード",
        other_names: &["カード名", "ｶｰﾄﾞ"],
        ..USUAL
    },
    Description {
        role: Role::Balls,
        english: "balls",
        japanese: "入賞番号",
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
        ..USUAL
    },
    Description {
        role: Role::Bet,
        english: "bet",
        japanese: "BET",
        other_names: &[
            "ベット",
            "bet枚数",
            "ベット枚数",
            "投資",
            "投資枚数",
            "bet数",
            "ベット数",
            "stake",
            "賭け枚数",
        ],
        ..USUAL
    },
    Description {
        role: Role::Win,
        english: "win",
        japanese: "WIN",
        other_names: &[
            "獲得枚数",
            "払い出し",
            "払出",
            "払出し",
            "払い出し枚数",
            "win枚数",
            "回収",
            "回収枚数",
            "配当",
            "払出枚数",
        ],
        ..USUAL
    },
    Description {
        role: Role::Net,
        english: "net",
        japanese: "差枚",
        other_names: &["収支"],
        wrong_units: &["累計", "total"],
        ..USUAL
    },
    Description {
        role: Role::Chests,
        english: "chests",
        japanese: "宝箱",
        other_names: &["獲得宝箱", "chestswon"],
        run_words: &["宝箱", "chest"],
        ..USUAL
    },
    Description {
        role: Role::Raised,
        english: "raised",
        japanese: "オッズアップ",
        // A count of odds-ups would be misread as the number of the chest that was raised.
        wrong_units: &["回", "数", "count", "times"],
        bad_cells: BadCells::Drop,
        ..USUAL
    },
    Description {
        role: Role::Date,
        english: "date",
        japanese: "日付",
        other_names: &[
            "日時",
            "日にち",
            "年月日",
            "タイムスタンプ",
            "timestamp",
            "day",
        ],
        is_result: false,
        bad_cells: BadCells::Drop,
        ..USUAL
    },
    Description {
        role: Role::Time,
        english: "time",
        japanese: "時刻",
        other_names: &["時間"],
        is_result: false,
        bad_cells: BadCells::Drop,
        ..USUAL
    },
    Description {
        role: Role::ChestOdds,
        english: "chest_odds",
        japanese: "宝箱オッズ",
        other_names: &["chestodds"],
        bad_cells: BadCells::Drop,
        ..USUAL
    },
    Description {
        role: Role::Crystals,
        english: "crystals",
        japanese: "クリスタル数",
        is_result: false,
        bad_cells: BadCells::Drop,
        ..USUAL
    },
    Description {
        role: Role::Colours,
        english: "colours",
        japanese: "色数",
        other_names: &["colors"],
        is_result: false,
        bad_cells: BadCells::Drop,
        ..USUAL
    },
    Description {
        role: Role::Id,
        english: "game_id",
        japanese: "game_id",
        other_names: &["gameid"],
        is_result: false,
        bad_cells: BadCells::Drop,
        ..USUAL
    },
];

impl Role {
    pub fn all() -> impl Iterator<Item = Role> {
        TABLE.iter().map(|description| description.role)
    }

    pub fn is_money(self) -> bool {
        matches!(self, Role::Bet | Role::Win | Role::Net)
    }

    pub fn description(self) -> &'static Description {
        &TABLE[self as usize]
    }
}

impl Description {
    pub fn headings(&self) -> [&'static str; 2] {
        [self.english, self.japanese]
    }
}
