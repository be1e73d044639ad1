//! Reads the likeliest frames of a picture, and keeps the cards.

use super::cells::PicturedCells;
use super::fit::Halves;
use super::frame::Frame;
use super::lines;
use super::raster::Pixels;
use super::sighting::Sighting;

/// So many of the likely frames are fitted and read.
const MOST_READ: usize = 6;
/// None is read that fits less well than this share of the best.
const LEAST_FIT: f32 = 0.4;

/// The cards in a picture or at a frame, or else what comes nearest to one, if anything does.
pub fn sightings(pixels: &Pixels<'_>, frame: Option<Frame>, pockets: usize) -> Vec<Sighting> {
    let frames = frame.map_or_else(|| lines::likely_frames(pixels), |frame| vec![frame]);
    let fitting = |frame| {
        let halves = Halves::of(pixels, frame);
        (halves.fit(), frame, halves)
    };
    let mut likely: Vec<(f32, Frame, Halves)> = frames.into_iter().map(fitting).collect();
    likely.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut seen: Vec<Sighting> = Vec::new();
    let mut reads = 0..MOST_READ;
    for (fit, frame, halves) in &likely {
        let is_taken = seen
            .iter()
            .any(|seen| seen.is_settled() && seen.frame.overlaps(frame));
        if !is_taken && *fit >= likely[0].0.min(LEAST_FIT * likely[0].0) && reads.next().is_some() {
            seen.extend(Sighting::near(pixels, halves, pockets));
        }
    }
    seen.sort_by_key(|seen| std::cmp::Reverse(seen.merit()));
    let mut apart: Vec<Sighting> = Vec::new();
    for seen in seen {
        if apart.is_empty()
            || (seen.is_card() && !apart.iter().any(|other| other.frame.overlaps(&seen.frame)))
        {
            apart.push(seen);
        }
    }
    // Whoever mends a colour should not have to type the numbers too.
    if let Some(nearest) = apart.first_mut().filter(|nearest| !nearest.is_card()) {
        nearest.read_numbers(pixels, &PicturedCells::of(pixels, &nearest.frame), pockets);
    }
    apart
}
