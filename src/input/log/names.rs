//! What one name in a log's header stands for.

use unicode_normalization::UnicodeNormalization;

use super::roles::{Role, TABLE};
use crate::input::typed::{fold, key};

/// How a header names a role, from the weakest way to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// One of a run of columns, from 1.
    Numbered(usize),
    Other,
    Main,
}

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub role: Role,
    pub naming: Naming,
}

impl Name {
    pub fn read(typed: &str) -> Option<Name> {
        if let Some(role) = role_of_main_name(typed) {
            return Some(Name {
                role,
                naming: Naming::Main,
            });
        }
        let squeezed = squeeze(typed);
        let (name, unit) = split_unit(&squeezed);
        for known in &TABLE {
            if known.main_names.contains(&name) || known.other_names.contains(&name) {
                if known.wrong_units.iter().any(|wrong| unit.contains(wrong)) {
                    return None;
                }
                return Some(Name {
                    role: known.role,
                    naming: Naming::Other,
                });
            }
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
            naming: Naming::Numbered(number),
        })
    }
}

pub fn role_of(typed: &str) -> Option<Role> {
    Name::read(typed).map(|name| name.role)
}

fn role_of_main_name(typed: &str) -> Option<Role> {
    let key = key(typed);
    let name = key.trim_matches(['"', '_']);
    Role::all().find(|role| role.description().main_names.contains(&name))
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
