//! What one name in a log's header stands for.

use unicode_normalization::UnicodeNormalization;

use super::roles::{Role, TABLE};
use crate::input::typed::fold;
use crate::input::typed::unit::other_unit;

/// A name with one of these heads a column of memos.
const MEMOS: [&str; 8] = [
    "memo",
    "note",
    "comment",
    "remark",
    "メモ",
    "備考",
    "コメント",
    "感想",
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
    /// That of a column of money, if it is not medals.
    pub other_unit: Option<&'static str>,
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
                other_unit: other_unit(unit).filter(|_| known.role.is_money()),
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
            other_unit: None,
        })
    }
}

pub fn role_of(typed: &str) -> Option<Role> {
    Name::read(typed).map(|name| name.role)
}

/// Most cells of a sheet are figures, and those are passed over quickly.
pub fn is_money_heading(typed: &str) -> bool {
    typed.contains(char::is_alphabetic) && role_of(typed).is_some_and(Role::is_money)
}

pub fn is_memo(typed: &str) -> bool {
    let name = squeeze(typed);
    MEMOS.iter().any(|word| name.contains(word))
}

pub fn is_counter(typed: &str) -> bool {
    COUNTERS.contains(&squeeze(typed).trim_end_matches('.'))
}

/// Whether a column is one that people keep for themselves, and that needs no note.
pub fn is_the_players_own(typed: &str) -> bool {
    let name = squeeze(typed);
    is_memo(typed) || is_counter(typed) || RUNNING.iter().any(|word| name.contains(word))
}

/// A name in small letters, without spaces or underscores.
fn squeeze(typed: &str) -> String {
    let lowercase = fold(typed).to_lowercase();
    lowercase
        .nfc()
        .filter(|&c| !c.is_whitespace() && c != '_')
        .collect()
}

/// Parts `bet(枚)` or `投資金額` into its name and its unit, which may be empty.
fn split_unit(name: &str) -> (&str, &str) {
    let bare = match name.find(['(', '[', '【']) {
        Some(bracket) if name.ends_with([')', ']', '】']) => &name[..bracket],
        _ => name,
    };
    name.split_at(bare.trim_end_matches(['金', '額', '円']).len())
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
