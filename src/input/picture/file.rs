//! A card from a PNG, JPEG or WebP file. The page has its browser unpack them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{
    DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits,
    RgbImage,
};

use super::frame::{Frame, HEIGHT, WIDTH};
use super::raster::Pixels;
use super::refusal;
use super::search::sightings;
use crate::error::{Error, Noted, Result, error, note};
use crate::game::Rules;
use crate::input::typed::fold;
use crate::input::{Source, read_labelled};
use crate::lang::{grouped, quote};
use crate::study::{LabelledCard, Pictured};

const MAX_PIXELS: u64 = 100_000_000;
pub const MAX_PICTURE_BYTES: usize = 256 << 20;

/// Two opposite corners, or all four.
pub fn read_frame(typed: &str) -> Result<Frame> {
    let folded = fold(typed);
    let words = folded
        .split([',', '、', ' '])
        .filter(|word| !word.is_empty());
    let number = |word: &str| {
        word.parse()
            .ok()
            .filter(|number: &f32| number.abs() < MAX_PIXELS as f32)
    };
    let frame = match words.map(number).collect::<Option<Vec<f32>>>().as_deref() {
        Some(&[left, top, right, bottom]) if left < right => {
            Some(Frame::upright(left, top, right, bottom))
        }
        Some(&[a, b, c, d, e, f, g, h]) => Some(Frame([[a, b], [c, d], [e, f], [g, h]])),
        _ => None,
    };
    frame.filter(Frame::is_clockwise).ok_or_else(|| {
        error!(
            Syntax,
            "{typed} is not a frame; expected the card's top-left and bottom-right corners in \
             pixels, as in 380,78,672,518, or all four corners, clockwise from the top left",
            "{typed} は使えません。380,78,672,518 のようにカードの左上と右下の座標を、または四隅の座標を左上から時計回りに指定してください",
            typed = quote(typed)
        )
    })
}

/// The one card in the picture, or that at the frame. Errors call it `origin`, and reports `file`.
pub fn read_picture(
    bytes: &[u8],
    frame: Option<Frame>,
    [origin, file]: [&str; 2],
    rules: &Rules,
) -> Result<Noted<LabelledCard>> {
    let (image, orientation) = unpack(bytes)?;
    let ((width, height), stored_at) = as_viewed(image.dimensions(), orientation);
    let at = |x, y| {
        let (x, y) = stored_at(x, y);
        let [red, green, blue, alpha] = match &image {
            // The library's own way is slow for a million pixels.
            DynamicImage::ImageRgb8(image) => return image.get_pixel(x, y).0,
            DynamicImage::ImageRgba8(image) => image.get_pixel(x, y).0,
            _ => image.get_pixel(x, y).0,
        };
        [red, green, blue].map(|channel| if alpha == 0 { 0 } else { channel })
    };
    let pixels = Pixels {
        width,
        height,
        at: &at,
    };
    let seen = match &sightings(&pixels, frame, rules.pockets)[..] {
        [] => return Err(refusal::no_card()),
        [only] if only.is_card() => only.clone(),
        [only] => return Err(refusal::to_mend(only)),
        several => return Err(refusal::several_cards(several)),
    };
    let source = Source::typed(&seen.line()).named(origin);
    let (mut card, mut notes) = read_labelled(&source, Some(file.to_owned()), rules)?;
    if seen.numbers.is_none() {
        notes.push(source.remark(note!(
            Incomplete,
            "{pockets} numbers were not made out, so only its colours are used",
            "{pockets}個の番号を読み取れなかったので、色だけを使います",
            pockets = rules.pockets
        )));
    }
    card.game.card.set_pictured();
    card.pictured = Some(Pictured {
        frame: seen.frame.in_pixels(),
        jpeg: cut_out(&pixels, &seen.frame).map_err(damaged)?.into(),
    });
    Ok((card, notes))
}

/// The card alone. The whole file may be huge, and may tell where it was taken.
fn cut_out(pixels: &Pixels<'_>, frame: &Frame) -> ImageResult<Vec<u8>> {
    const CELL: usize = 48;
    let card = pixels.straightened(frame, WIDTH * CELL, HEIGHT * CELL);
    let bytes: Vec<u8> = card
        .values
        .as_flattened()
        .iter()
        .map(|&channel| channel as u8)
        .collect();
    let picture = RgbImage::from_raw(card.width as u32, card.height as u32, bytes);
    let mut jpeg = Vec::new();
    JpegEncoder::new(&mut jpeg).encode_image(&picture.unwrap_or_default())?;
    Ok(jpeg)
}

/// Its size and its end are looked at first, since unpacking is slow.
fn unpack(bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let format = image::guess_format(bytes).map_err(damaged)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    // A pixel takes at most eight bytes.
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || bytes.len() > MAX_PICTURE_BYTES {
        return Err(error!(
            OverLimit,
            "this picture ({width}x{height}) is past the limit of {most} pixels or {mib} MiB; \
             save it smaller",
            "画像（{width}×{height}）が上限の{most}画素か {mib} MiB を超えています。縮小して保存してください",
            most = grouped(MAX_PIXELS),
            mib = MAX_PICTURE_BYTES >> 20
        ));
    }
    if is_cut_short(bytes, format) {
        return Err(error!(
            Encoding,
            "this picture is cut short; copy or save it again",
            "画像のファイルが途中で切れています。コピーか保存をやり直してください"
        ));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    Ok((
        DynamicImage::from_decoder(decoder).map_err(damaged)?,
        orientation,
    ))
}

/// The decoder of JPEG would fill in what is missing with grey.
fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    let last = |mark: &[u8]| bytes.windows(mark.len()).rposition(|window| window == mark);
    match format {
        ImageFormat::Png => last(b"IEND").is_none(),
        ImageFormat::Jpeg => last(b"\xFF\xD9").is_none_or(|end| end < scan_start(bytes)),
        _ => {
            let stated = bytes[4..].first_chunk().copied().map(u32::from_le_bytes);
            stated.is_none_or(|length| bytes.len() - 8 < length as usize)
        }
    }
}

/// Past a JPEG's headers, which may hold a whole thumbnail with an end of its own.
fn scan_start(bytes: &[u8]) -> usize {
    const SCAN: u8 = 0xDA;
    let mut start = 2;
    while let Some(&[0xFF, mark, high, low, ..]) = bytes.get(start..)
        && mark != SCAN
    {
        start += if mark == 0xFF {
            1
        } else {
            2 + usize::from(u16::from_be_bytes([high, low]))
        };
    }
    start
}

/// The size that a viewer shows, and where each of its pixels is stored. Turning the whole picture
/// would take longer than reading the card.
fn as_viewed(
    (width, height): (u32, u32),
    turn: Orientation,
) -> ((u32, u32), impl Fn(u32, u32) -> (u32, u32)) {
    use Orientation::*;
    let is_sideways = matches!(turn, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    let mirrors_columns = matches!(
        turn,
        FlipHorizontal | Rotate180 | Rotate270 | Rotate270FlipH
    );
    let mirrors_rows = matches!(turn, FlipVertical | Rotate180 | Rotate90 | Rotate270FlipH);
    let swapped = move |(x, y)| if is_sideways { (y, x) } else { (x, y) };
    let stored_at = move |x, y| {
        let (x, y) = swapped((x, y));
        let x = if mirrors_columns { width - 1 - x } else { x };
        let y = if mirrors_rows { height - 1 - y } else { y };
        (x, y)
    };
    (swapped((width, height)), stored_at)
}

fn damaged(cause: image::ImageError) -> Error {
    error!(
        Encoding,
        "this picture is damaged, cut short or too large ({cause}); save it again as PNG or JPEG",
        "画像が壊れているか、途中で切れているか、大きすぎます（{cause}）。PNG か JPEG で保存し直してください",
        cause = quote(&cause.to_string())
    )
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn every_turn_is_viewed_as_the_library_would_turn_it() {
        let stored = DynamicImage::from(RgbImage::from_fn(3, 2, |x, y| Rgb([x as u8, y as u8, 0])));
        for turn in (1..=8).filter_map(Orientation::from_exif) {
            let mut turned = stored.clone();
            turned.apply_orientation(turn);
            let (size, stored_at) = as_viewed(stored.dimensions(), turn);
            assert_eq!(size, turned.dimensions());
            for (x, y, pixel) in turned.pixels() {
                assert_eq!(
                    stored_at(x, y),
                    (pixel[0].into(), pixel[1].into()),
                    "{turn:?}"
                );
            }
        }
    }
}
