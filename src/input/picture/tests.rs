//! The shares of our own pictures that are read, refused and misread, as docs/formats.md gives them.

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::drawn::{Drawn, draw};
use super::read_picture;
use crate::game::{REAL_CRYSTALS, Rules};
use crate::study::{Dealer, Layouts};

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Right,
    Refused,
    Misread,
}

/// Whether the picture hides a cell, and what came of it.
fn try_picture(seed: u64) -> (bool, Outcome) {
    let layouts = Layouts::Dealt {
        crystals: REAL_CRYSTALS,
        colours: if seed.is_multiple_of(4) { 3 } else { 4 },
    };
    let card = Dealer::new(seed, layouts, &Rules::default())
        .and_then(|dealer| dealer.deal(1))
        .unwrap();
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let drawn = draw(card.colours().cells(), &mut || rng.random());
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, rng.random_range(50..95))
        .encode(
            &drawn.bytes,
            Drawn::WIDTH,
            Drawn::HEIGHT,
            ExtendedColorType::Rgb8,
        )
        .unwrap();
    let outcome = match read_picture(&jpeg, Some(drawn.frame)) {
        Ok(read) if read.colours() == card.colours() => Outcome::Right,
        Ok(_) => Outcome::Misread,
        Err(_) => Outcome::Refused,
    };
    (drawn.is_covered, outcome)
}

#[test]
fn nearly_every_clear_picture_is_read_and_none_is_misread() {
    let tried: Vec<_> = (0..300).into_par_iter().map(try_picture).collect();
    let counts = |is_covered| {
        let count = |outcome| {
            tried
                .iter()
                .filter(|&&one| one == (is_covered, outcome))
                .count()
        };
        [Outcome::Right, Outcome::Refused, Outcome::Misread].map(count)
    };
    let (clear, covered) = (counts(false), counts(true));
    println!("right, refused, misread: {clear:?} of the clear, {covered:?} of the covered");
    assert_eq!([clear[2], covered[2]], [0, 0]);
    assert!(clear[0] >= 19 * clear[1], "{clear:?}");
    assert!(covered[1] > 30, "{covered:?}");
}
