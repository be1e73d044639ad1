//! All the bad rows of a log at once.

use crate::error::{Error, Result, error};
use crate::lang::grouped;

/// Further bad rows are only counted.
const MOST_LISTED: usize = 20;

#[derive(Default)]
pub struct Faults {
    listed: Vec<Error>,
    unlisted: u64,
}

impl Faults {
    pub fn add(&mut self, fault: Error) {
        // A bad card file is one fault, however many rows name it.
        if self.listed.contains(&fault) {
            return;
        }
        if self.listed.len() < MOST_LISTED {
            self.listed.push(fault);
        } else {
            self.unlisted += 1;
        }
    }

    pub fn refuse(mut self) -> Result<()> {
        if self.unlisted > 0 {
            self.listed.push(error!(
                Syntax,
                "more bad rows: {more}",
                "誤りのある行が、ほかに{more}行あります",
                more = grouped(self.unlisted)
            ));
        }
        Error::all(self.listed).map_or(Ok(()), Err)
    }
}
