//! Finds the columns that have a known name but hold something else.

use super::roles::{BadCells, ROLES, Role};
use super::rows::LogRow;
use crate::error::{Error, Note, NoteKind, Result};
use crate::lang::{quote, text};

/// How the cells of each column have fared.
#[derive(Default)]
pub struct Tallies {
    by_role: [Tally; ROLES],
}

#[derive(Default)]
struct Tally {
    /// Whether any cell was read, or has a digit and so may be a value with a slip.
    has_a_value: bool,
    first_fault: Option<Fault>,
}

struct Fault {
    error: Error,
    /// The column's name, in quotes.
    name: String,
    /// Whether version 1 of the format would have passed over the column.
    was_passed_over: bool,
}

impl Tallies {
    /// Takes in how one cell was read. An empty cell is `Ok(None)`.
    pub fn add<T>(&mut self, row: &LogRow<'_>, role: Role, outcome: &Result<Option<T>>) {
        let tally = &mut self.by_role[role as usize];
        let columns = row.columns;
        match outcome {
            Ok(None) => {}
            Ok(Some(_)) => tally.has_a_value = true,
            Err(error) => {
                let typed = row.field(role).map_or("", |field| &field.text);
                tally.has_a_value |= typed.contains(char::is_numeric);
                if tally.first_fault.is_none()
                    && let Some(column) = columns.get(role)
                {
                    tally.first_fault = Some(Fault {
                        error: error.clone(),
                        name: quote(&columns.heading(column).text),
                        was_passed_over: columns.was_passed_over(role),
                    });
                }
            }
        }
    }

    /// The roles whose columns can be used. Each of the others gets a note.
    pub fn usable_roles(self, notes: &mut Vec<Note>) -> Vec<Role> {
        let mut usable = Vec::new();
        for (role, tally) in Role::all().zip(self.by_role) {
            match tally.reason_to_drop(role) {
                None => usable.push(role),
                Some(Fault { error, name, .. }) => {
                    let result = text!("the column {name} is not used", "{name} の列は使いません");
                    // No figure rests on the counts.
                    let kind = if role.is_count() {
                        NoteKind::PassedOver
                    } else {
                        NoteKind::LogCaveat
                    };
                    notes.push(error.into_note(kind, &result));
                }
            }
        }
        usable
    }
}

impl Tally {
    fn reason_to_drop(self, role: Role) -> Option<Fault> {
        let fault = self.first_fault?;
        let is_dropped = match role.description().bad_cells {
            BadCells::Refuse => false,
            BadCells::DropIfOnlyWords => fault.was_passed_over && !self.has_a_value,
            BadCells::Drop => true,
        };
        is_dropped.then_some(fault)
    }
}
