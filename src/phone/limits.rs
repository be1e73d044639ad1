//! The sizes that the page must know before it can ask anything.

use serde::Serialize;

use super::Asker;
use crate::error::Result;
use crate::game::{REAL_COLOURS, REAL_SIZE};
use crate::input::MAX_LOG_BYTES;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Limits {
    /// Of a real card.
    width: usize,
    height: usize,
    colours: usize,
    /// Of any file. A longer one is refused.
    most_bytes: usize,
}

pub fn limits(_: &Asker<'_>, (): ()) -> Result<Limits> {
    let (width, height) = REAL_SIZE;
    Ok(Limits {
        width,
        height,
        colours: REAL_COLOURS,
        most_bytes: MAX_LOG_BYTES,
    })
}
