//! Which column of a log holds what.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Note, Result, error, note};
use crate::input::csv::Field;
use crate::input::typed::{fold, key, nearest};
use crate::lang::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Card,
    Balls,
    Chests,
    Raised,
    Bet,
    Win,
    Date,
}

pub const ROLES: usize = Role::Date as usize + 1;

/// Each role's main names, and its others. Version 1 of the format knew only the main ones, exactly as they stand, and
/// passed over any other column. So a main name wins, and a log that was read without a column is not refused for it.
const NAMES: [(Role, &[&str], &[&str]); ROLES] = [
    (Role::Card, &["card", "カード", "ｶｰﾄﾞ"], &["カード名"]),
    (Role::Balls, &["balls", "入賞番号"], &[]),
    (
        Role::Chests,
        &["chests", "宝箱"],
        &["獲得宝箱", "chestswon"],
    ),
    (Role::Raised, &[], &["raised", "オッズアップ"]),
    (Role::Bet, &["bet", "ベット"], &["bet枚数", "ベット枚数"]),
    (
        Role::Win,
        &["win"],
        &[
            "獲得枚数",
            "払い出し",
            "払出",
            "払出し",
            "払い出し枚数",
            "win枚数",
        ],
    ),
    (Role::Date, &[], &["date", "日付", "日時"]),
];

/// What stands beside the number in the name of one of a run of columns.
const RUNS: [(Role, &[&str]); 2] = [
    (
        Role::Balls,
        &[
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
    ),
    (Role::Chests, &["宝箱", "chest"]),
];

/// How a header names a role, from the weakest way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// One of a run of columns, from 1.
    Numbered(usize),
    Other,
    Main,
}

pub fn role_of(typed: &str) -> Option<(Role, Naming)> {
    let exact = key(typed);
    if let Some(&(role, ..)) = NAMES
        .iter()
        .find(|(_, main, _)| main.contains(&exact.trim_matches(['"', '_'])))
    {
        return Some((role, Naming::Main));
    }
    let folded: String = fold(typed)
        .to_lowercase()
        .nfc()
        .filter(|c| !c.is_whitespace() && *c != '_')
        .collect();
    let has_unit = folded.ends_with([')', ']', '】']);
    let name = folded
        .split(|c| has_unit && matches!(c, '(' | '[' | '【'))
        .next()?;
    if let Some(&(role, ..)) = NAMES
        .iter()
        .find(|(_, main, others)| main.contains(&name) || others.contains(&name))
    {
        // How many odds-ups there were would pass for which chest was raised.
        let is_count = ["回", "数", "count", "times"]
            .iter()
            .any(|unit| folded[name.len()..].contains(unit));
        return (role != Role::Raised || !is_count).then_some((role, Naming::Other));
    }
    let (digits, word): (String, String) = name.chars().partition(char::is_ascii_digit);
    let (role, _) = RUNS.iter().find(|(_, words)| words.contains(&&word[..]))?;
    Some((*role, Naming::Numbered(digits.parse().ok()?)))
}

/// Where a role stands in a row.
#[derive(Clone, Debug)]
pub struct Column {
    /// One, or a run in its numbers' order.
    pub places: Vec<usize>,
    pub naming: Naming,
}

impl Column {
    pub fn is_run(&self) -> bool {
        matches!(self.naming, Naming::Numbered(_))
    }
}

#[derive(Clone, Debug)]
pub struct Columns {
    pub header: Vec<Field>,
    by_role: [Option<Column>; ROLES],
}

impl Columns {
    /// Only the `wanted` roles are looked for.
    pub fn new(header: Vec<Field>, wanted: &[Role], notes: &mut Vec<Note>) -> Result<Columns> {
        let roles: Vec<_> = header.iter().map(|name| role_of(&name.text)).collect();
        let mut columns = Columns {
            header,
            by_role: Default::default(),
        };
        for &role in wanted {
            let named = roles.iter().enumerate().filter_map(|(place, own)| {
                own.filter(|own| own.0 == role).map(|own| (own.1, place))
            });
            columns.by_role[role as usize] = columns.choose(role, named.collect())?;
        }
        if columns.get(Role::Bet).is_none() {
            columns.by_role[Role::Win as usize].take_if(|win| win.naming != Naming::Main);
        }
        if wanted.contains(&Role::Card) {
            columns.account_for_the_rest(&roles, wanted, notes)?;
        }
        Ok(columns)
    }

    pub fn get(&self, role: Role) -> Option<&Column> {
        self.by_role[role as usize].as_ref()
    }

    /// Whether version 1 of the format would have read this header, and passed over this role's column.
    pub fn was_passed_over(&self, role: Role) -> bool {
        let is_main = |role| {
            self.get(role)
                .is_some_and(|column| column.naming == Naming::Main)
        };
        is_main(Role::Card) && is_main(Role::Balls) && !is_main(role)
    }

    fn choose(&self, role: Role, mut named: Vec<(Naming, usize)>) -> Result<Option<Column>> {
        named.sort_unstable();
        let twice = |place: usize| {
            let name = &self.header[place];
            name.blame(error!(
                Ambiguous,
                "the column {name} is given twice",
                "{name} の列が2つあります",
                name = quote(&name.text)
            ))
        };
        let chosen = match named[..] {
            [] => return Ok(None),
            [.., (Naming::Main, _), (Naming::Main, place)] => return Err(twice(place)),
            [.., (Naming::Other, _), (Naming::Other, place)] => Err(twice(place)),
            [.., (naming @ (Naming::Main | Naming::Other), place)] => Ok(Column {
                places: vec![place],
                naming,
            }),
            _ => match named
                .iter()
                .zip(1..)
                .find(|&(&(naming, _), number)| naming != Naming::Numbered(number))
            {
                None => Ok(Column {
                    places: named.iter().map(|&(_, place)| place).collect(),
                    naming: named[0].0,
                }),
                Some((&(naming, place), number)) if naming < Naming::Numbered(number) => {
                    Err(twice(place))
                }
                Some((&(_, place), number)) => Err(self.header[place].blame(error!(
                    Syntax,
                    "column number {number} of this run of columns is missing",
                    "この連番の列のうち、{number}番目の列がありません"
                ))),
            },
        };
        // Such columns get a note, with the others that are not used.
        if chosen.is_err() && self.was_passed_over(role) {
            Ok(None)
        } else {
            chosen.map(Some)
        }
    }

    /// A column that is not used gets a note, unless it looks like a slip for one that is missing.
    fn account_for_the_rest(
        &self,
        roles: &[Option<(Role, Naming)>],
        wanted: &[Role],
        notes: &mut Vec<Note>,
    ) -> Result<()> {
        // A column that is not wanted has had its note.
        let is_unwanted =
            |place: usize| roles[place].is_some_and(|(role, _)| !wanted.contains(&role));
        let is_used = |place: usize| {
            is_unwanted(place)
                || self
                    .by_role
                    .iter()
                    .flatten()
                    .any(|column| column.places.contains(&place))
        };
        for (place, field) in self
            .header
            .iter()
            .enumerate()
            .filter(|(place, name)| !name.text.is_empty() && !is_used(*place))
        {
            let name = quote(&field.text);
            let near = nearest(
                &field.text,
                NAMES.iter().flat_map(|(_, main, _)| *main).copied(),
            );
            let is_missing = |near: &&str| {
                role_of(near)
                    .is_some_and(|(role, _)| roles.iter().flatten().all(|own| own.0 != role))
            };
            // One letter makes another word of a name as short as `bet`, so a slip must at least begin like it.
            let begins_alike = |near: &&str| key(&field.text).chars().next() == near.chars().next();
            if let Some(near) = near.filter(is_missing).filter(begins_alike) {
                return Err(field.blame(error!(
                    Syntax,
                    "unknown column {name}; did you mean {near}?",
                    "{name} という列は使えません。{near} のことですか？"
                )));
            }
            notes.push(field.remark(match roles[place] {
                Some((Role::Win, _)) if self.get(Role::Bet).is_none() => {
                    note!(
                        PassedOver,
                        "the column {name} is not used, as there is no column bet",
                        "BET の列がないので、{name} の列は使いません"
                    )
                }
                _ => note!(
                    PassedOver,
                    "the column {name} is not used",
                    "{name} の列は使いません"
                ),
            }));
        }
        Ok(())
    }
}
