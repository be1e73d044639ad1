//! The one decision of what a text or a sheet is. It is made by looking, before anything is read as
//! that.

use crate::error::{Error, error};
use crate::input::card::has_row_of_letters;
use crate::input::card::list::{entry_on, is_whole_card};
use crate::input::log::{Role, has_log_header, is_export, role_of};
use crate::input::table::TypedTable;

/// A list is known by this many of its lines, so that a slip in one of them does not hide it.
pub const TELLING_LINES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    /// Whatever is none of the others, so that the reader of cards can say what is wrong with it.
    Card,
    /// A card on each line.
    List,
    Log,
    /// AnimaTracker's export, which has balls and no cards.
    Export,
}

impl Contents {
    pub fn of(table: &TypedTable) -> Contents {
        match table {
            _ if is_list(table) => Contents::List,
            TypedTable::Text(text) if is_export(text) => Contents::Export,
            // A card's title or comment may well name a log's columns.
            _ if has_row_of_letters(table) => Contents::Card,
            _ if has_log_header(table) => Contents::Log,
            _ => Contents::Card,
        }
    }

    /// The refusal where a card is needed, with the commands that do take it. None for a card.
    pub fn not_a_card(self) -> Option<Error> {
        Some(match self {
            Contents::Card => return None,
            Contents::List => error!(
                Mismatch,
                "this is a list of several cards, and one card is needed; \
                 give one of its lines, or use solve or survey for them all",
                "複数のカードの一覧です。ここではカードを1枚だけ指定してください。まとめて調べるには solve か survey を使います"
            ),
            Contents::Log => error!(
                Mismatch,
                "this is a log of games, and one card is needed; \
                 use solve or survey for its cards, or check for its results",
                "ゲームの記録です。ここではカードを1枚だけ指定してください。\
                 記録のカードを調べるには solve か survey、ルールを調べるには check を使います"
            ),
            Contents::Export => error!(
                Mismatch,
                "this is AnimaTracker's export, which has balls but no cards; use wheel for it",
                "AnimaTracker の書き出しファイルには入賞番号だけがあり、カードがありません。wheel で調べられます"
            ),
        })
    }
}

/// Whether a table begins as a list of several cards.
pub fn is_list(table: &TypedTable) -> bool {
    let entries = table
        .lines()
        .filter_map(|(at, line)| Some((at.line, entry_on(line)?)));
    let entries: Vec<(usize, &str)> = entries.take(TELLING_LINES).collect();
    let cards = entries.iter().filter(|(_, entry)| is_whole_card(entry));
    let [(first_row, first), (second_row, _), ..] = entries[..] else {
        return false;
    };
    // A log's rows may begin with card lines too, but then it has more than the one column.
    let has_one_column = role_of(first) == Some(Role::Card) && second_row > first_row;
    cards.count() > 1 && (has_one_column || !has_log_header(table))
}
