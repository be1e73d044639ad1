//! A card's colours from a picture, which the browser has decoded.

use serde::{Deserialize, Serialize};

use super::Asker;
use crate::error::{Result, error};
use crate::game::REAL_SIZE;
use crate::input::picture::{Frame, Pixels, sightings};

/// The file is its red, green, blue and opacity, row by row.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PictureAsked {
    width: u16,
    height: u16,
    /// In pixels, clockwise from the card's top left. Without them, the card fills the margin.
    corners: Option<[[f32; 2]; 4]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seen {
    corners: [[f32; 2]; 4],
    /// A doubtful cell is 0. There are none if the corners hold no card.
    colours: Option<Vec<Vec<u8>>>,
}

pub fn read(asker: &Asker<'_>, asked: PictureAsked) -> Result<Seen> {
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
    let frame = asked.corners.map(Frame).filter(Frame::is_clockwise);
    let seen = sightings(&pixels, frame, asker.rules.pockets).pop();
    let whole = Frame::upright(0.0, 0.0, width as f32, height as f32);
    Ok(Seen {
        corners: seen
            .as_ref()
            .map_or(frame.unwrap_or(whole), |seen| seen.frame)
            .0,
        colours: seen.map(|seen| {
            seen.colours
                .chunks(REAL_SIZE.0)
                .map(<[u8]>::to_vec)
                .collect()
        }),
    })
}
