//! What one name in a log's header stands for.

use unicode_normalization::UnicodeNormalization;

use super::roles::{Role, TABLE};
use crate::input::typed::fold;

const MEMOS: [&str; 7] = [
    "memo",
    "note",
    "comment",
    "remark",
    "メモ",
    "備考",
    "コメント",
];
const COUNTERS: [&str; 9] = [
    "no",
    "#",
    "№",
    "game",
    "番号",
    "回",
    "回数",
    "ゲーム",
    "曜日",
];
/// A name with one of these is worked out from the other columns.
const RUNNING: [&str; 8] = [
    "累計", "合計", "残", "率", "total", "running", "balance", "rate",
];

/// How a header names a role, from the weakest way to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// One of a run of columns, from 1.
    Numbered(usize),
    Other,
    Main,
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub role: Role,
    pub strength: Strength,
}

impl Name {
    pub fn read(typed: &str) -> Option<Name> {
        // Every row is looked at for a header, and most cells are figures.
        if !typed.contains(char::is_alphabetic) {
            return None;
        }
        let squeezed = squeeze(typed);
        let (name, unit) = split_unit(squeezed.trim_matches('"'));
        let is_name = |heading: &&str| heading.eq_ignore_ascii_case(name);
        for known in TABLE {
            let is_ours = known.headings().iter().any(is_name);
            if !is_ours && !known.other_names.contains(&name) {
                continue;
            }
            if known.wrong_units.iter().any(|wrong| unit.contains(wrong)) {
                return None;
            }
            let is_main = is_ours && unit.is_empty();
            return Some(Name {
                role: known.role,
                strength: if is_main {
                    Strength::Main
                } else {
                    Strength::Other
                },
            });
        }
        Name::in_a_run(name)
    }

    fn in_a_run(name: &str) -> Option<Name> {
        let (digits, word): (String, String) = name.chars().partition(char::is_ascii_digit);
        let known = TABLE
            .iter()
            .find(|known| known.run_words.contains(&word.as_str()))?;
        let number = digits.parse().ok()?;
        Some(Name {
            role: known.role,
            strength: Strength::Numbered(number),
        })
    }
}

pub fn role_of(typed: &str) -> Option<Role> {
    Name::read(typed).map(|name| name.role)
}

pub fn is_memo(typed: &str) -> bool {
    MEMOS.contains(&squeeze(typed).trim_end_matches('s'))
}

/// Whether a column is one that people keep for themselves, and that needs no note.
pub fn is_the_players_own(typed: &str) -> bool {
    let name = squeeze(typed);
    is_memo(typed)
        || COUNTERS.contains(&name.trim_end_matches('.'))
        || RUNNING.iter().any(|word| name.contains(word))
}

/// A name in small letters, without spaces or underscores.
fn squeeze(typed: &str) -> String {
    let lowercase = fold(typed).to_lowercase();
    lowercase
        .nfc()
        .filter(|&c| !c.is_whitespace() && c != '_')
        .collect()
}

/// Parts `bet(枚)` into its name and its unit, which keeps its brackets and may be empty.
fn split_unit(name: &str) -> (&str, &str) {
    match name.find(['(', '[', '【']) {
        Some(bracket) if name.ends_with([')', ']', '】']) => name.split_at(bracket),
        _ => (name, ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headings_that_we_write_are_read_back() {
        for role in Role::all() {
            let description = role.description();
            assert_eq!(description.role, role);
            assert_eq!(role_of(description.english), Some(role));
            assert_eq!(role_of(description.japanese), Some(role));
        }
    }
}
