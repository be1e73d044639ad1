//! The shares of our own pictures that are read, as docs/formats.md gives them. None may be misread.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::drawn::{Capture, draw};
use super::{Frame, Pixels, Sighting, sightings};
use crate::game::{Card, REAL_CRYSTALS, Rules};
use crate::study::{Dealer, Layouts};

const PICTURES: u64 = 50;

fn dealt(seed: u64, rules: &Rules) -> Card {
    let colours = if seed.is_multiple_of(4) { 3 } else { 4 };
    let layouts = Layouts::Dealt {
        crystals: REAL_CRYSTALS,
        colours,
    };
    Dealer::new(seed, layouts, rules).unwrap().deal(1).unwrap()
}

/// The cards that are found in a picture of one, which is drawn so many times side by side.
fn found(card: &Card, way: Capture, seed: u64, copies: u32, pockets: usize) -> Vec<Sighting> {
    let picture = draw(card, way, &mut Pcg64Mcg::seed_from_u64(seed));
    let at = |x, y| {
        picture
            .at(x as usize % picture.width, y as usize)
            .map(|channel| channel as u8)
    };
    let pixels = Pixels {
        width: copies * picture.width as u32,
        height: picture.height as u32,
        at: &at,
    };
    let mut seen = sightings(&pixels, None, pockets);
    seen.retain(Sighting::is_card);
    seen
}

/// Fails on anything that is misread. Otherwise, whether nothing is in doubt either.
fn is_whole(seen: &Sighting, card: &Card) -> bool {
    assert_eq!(seen.colours, card.colours().cells());
    for (read, &number) in seen.numbers.iter().flatten().zip(card.numbers().cells()) {
        let is_right = read.map_or(number == 0, |read| {
            number > 0 && [0, number].contains(&read)
        });
        assert!(is_right, "{} for {:?}", seen.line(), card.line());
    }
    Some(seen.line()) == card.line()
}

/// How many pictures are read whole, and how many at all.
fn read(way: Capture) -> (usize, usize) {
    let is_whole = |seed: u64| {
        let card = dealt(seed, &Rules::default());
        Some(is_whole(&found(&card, way, seed, 1, 25).pop()?, &card))
    };
    let read: Vec<bool> = (0..PICTURES).into_par_iter().filter_map(is_whole).collect();
    let whole = read.iter().filter(|&&is_whole| is_whole).count();
    println!(
        "of {PICTURES} pictures, {whole} are whole and {} usable",
        read.len()
    );
    (whole, read.len())
}

#[test]
fn screenshots_are_read() {
    let (whole, usable) = read(Capture::Screenshot);
    assert!(whole >= 40 && usable >= 48, "{whole}, {usable}");
}

#[test]
fn photographs_are_read() {
    let (whole, usable) = read(Capture::Photograph);
    assert!(whole >= 33 && usable >= 45, "{whole}, {usable}");
}

#[test]
fn what_is_covered_or_gone_is_never_guessed() {
    assert_eq!(read(Capture::Covered), (0, 0));
    assert_eq!(read(Capture::Begun), (0, 0));
}

#[test]
fn two_cards_are_both_found() {
    let card = dealt(1, &Rules::default());
    let [one, other] = &found(&card, Capture::Screenshot, 1, 2, 25)[..] else {
        panic!("not two cards");
    };
    assert!(!Frame::overlaps(&one.frame, &other.frame));
    assert_eq!(
        [one, other].map(|seen| Some(seen.line())),
        [card.line(), card.line()]
    );
}

#[test]
fn the_count_of_numbers_follows_the_wheel_and_there_may_be_none() {
    let smaller = Rules {
        pockets: 20,
        ..Rules::default()
    };
    let mut whole = 0;
    let mut layouts = 0;
    for seed in 0..10 {
        let card = dealt(seed, &smaller);
        let layout = Card::from_grids(card.colours().clone(), None).unwrap();
        let seen = |card, pockets| found(card, Capture::Screenshot, seed, 1, pockets).pop();
        whole += usize::from(seen(&card, 20).is_some_and(|seen| is_whole(&seen, &card)));
        for seen in [seen(&card, 25), seen(&layout, 25)].into_iter().flatten() {
            assert_eq!(Some(seen.line()), layout.line());
            layouts += 1;
        }
    }
    // The same shares as are asked of other screenshots.
    assert!(whole >= 8 && layouts >= 19, "{whole}, {layouts}");
}
