//! A card from a picture, which the browser has decoded.

use serde::{Deserialize, Serialize};

use super::Asker;
use super::card::{Grids, UNKNOWN};
use crate::error::{Result, error};
use crate::game::REAL_SIZE;
use crate::input::picture::{Frame, Pixels, Sighting, sightings};

/// The file is its red, green, blue and opacity, row by row.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PictureAsked {
    width: u16,
    height: u16,
    /// In pixels, clockwise from the card's top left. Without them, the card is looked for.
    corners: Option<[[f32; 2]; 4]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeenCard {
    corners: [[f32; 2]; 4],
    /// A doubtful colour is 0.
    grids: Grids,
    /// If not, it is only what comes nearest to one.
    is_card: bool,
}

impl SeenCard {
    fn of(seen: &Sighting) -> SeenCard {
        let number = |cell: usize| match seen.numbers.as_ref().and_then(|numbers| numbers[cell]) {
            None => 0,
            Some(0) => UNKNOWN,
            Some(number) => number.into(),
        };
        let numbers: Vec<i16> = (0..seen.colours.len()).map(number).collect();
        SeenCard {
            corners: seen.frame.0,
            grids: Grids::in_rows(REAL_SIZE.0, &seen.colours, &numbers),
            is_card: seen.is_card(),
        }
    }
}

pub fn read(asker: &Asker<'_>, asked: PictureAsked) -> Result<Vec<SeenCard>> {
    let [width, height] = [asked.width, asked.height].map(u32::from);
    let bytes = 4 * u64::from(width) * u64::from(height);
    if bytes == 0 || bytes != asker.file.len() as u64 {
        return Err(error!(
            Syntax,
            "the picture cannot be read", "画像を読めません"
        ));
    }
    let at = |x, y| [0, 1, 2].map(|part| asker.file[4 * (y * width + x) as usize + part]);
    let pixels = Pixels {
        width,
        height,
        at: &at,
    };
    let frame = asked.corners.map(Frame);
    if frame.is_some_and(|frame| !frame.is_clockwise()) {
        return Ok(Vec::new());
    }
    let seen = sightings(&pixels, frame, asker.rules.pockets);
    Ok(seen.iter().map(SeenCard::of).collect())
}

/// Where the lines between a card's cells cross, row by row. A folded card has none.
pub fn crossings(_: &Asker<'_>, corners: [[f32; 2]; 4]) -> Result<Vec<Vec<[f32; 2]>>> {
    let (width, height) = REAL_SIZE;
    let frame = Frame(corners);
    if !frame.is_clockwise() {
        return Ok(Vec::new());
    }
    let project = frame.projection();
    let at = |column, row| project(column as f32 / width as f32, row as f32 / height as f32);
    let line = |row| (0..=width).map(|column| at(column, row)).collect();
    Ok((0..=height).map(line).collect())
}
