//! What one frame holds, and whether that is a card.

use super::cells::PicturedCells;
use super::fit::Halves;
use super::frame::{CELLS, Frame, WIDTH};
use super::raster::Pixels;
use super::{colours, numbers};
use crate::game::{CRYSTAL_CELLS, Card, Grid, REAL_CRYSTALS, spell};
use crate::lang::join;

/// With more doubtful cells than this, the others mean nothing either.
const MOST_DOUBTFUL: usize = CELLS / 3;

#[derive(Clone)]
pub struct Sighting {
    pub frame: Frame,
    /// In reading order, with 0 for a cell that is in doubt.
    pub colours: Vec<u8>,
    /// For each cell, None if it has no number, and 0 if its number is in doubt. There are none if
    /// it is in doubt which cells have numbers.
    pub numbers: Option<Vec<Option<u8>>>,
}

impl Sighting {
    fn at(pixels: &Pixels<'_>, frame: Frame, pockets: usize) -> Option<Sighting> {
        let cells = PicturedCells::of(pixels, &frame);
        let colours = colours::colours(&cells, pockets)?;
        let mut seen = Sighting {
            frame,
            colours,
            numbers: None,
        };
        if seen.is_card() {
            seen.read_numbers(pixels, &cells, pockets);
        }
        (seen.doubtful() <= MOST_DOUBTFUL).then_some(seen)
    }

    pub(super) fn read_numbers(
        &mut self,
        pixels: &Pixels<'_>,
        cells: &PicturedCells,
        pockets: usize,
    ) {
        self.numbers = numbers::numbers(pixels, &self.frame, cells, pockets);
    }

    /// The best in a frame, or a cell from it.
    pub(super) fn near(pixels: &Pixels<'_>, halves: &Halves, pockets: usize) -> Option<Sighting> {
        let frame = halves.fitted();
        let first = Sighting::at(pixels, frame, pockets);
        if first.as_ref().is_some_and(Sighting::is_settled) {
            return first;
        }
        let moved = [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)]
            .map(|(across, down)| frame.moved(across, down));
        let others = moved
            .into_iter()
            .filter_map(|frame| Sighting::at(pixels, Halves::of(pixels, frame).fitted(), pockets));
        // A card with a cell in doubt is no reason to take the row beside it for a part of one.
        let others = others.filter(|other| other.is_settled() || other.numbers.is_some());
        others.chain(first).max_by_key(Sighting::merit)
    }

    pub fn doubtful(&self) -> usize {
        self.colours.iter().filter(|&&colour| colour == 0).count()
    }

    pub fn is_card(&self) -> bool {
        let card = Grid::from_rows(self.colours.chunks(WIDTH))
            .and_then(|grid| Card::from_grids(grid, None));
        let is_like_a_real_one = |card: Card| {
            let mut sizes = card
                .crystals()
                .iter()
                .map(|cells| cells.count_ones() as usize);
            REAL_CRYSTALS.contains(&sizes.len()) && sizes.all(|size| CRYSTAL_CELLS.contains(&size))
        };
        self.doubtful() == 0 && card.is_ok_and(is_like_a_real_one)
    }

    /// As a card line, with `X` for a colour and `?` for a number that is in doubt.
    pub fn line(&self) -> String {
        let cell = |(place, &colour): (usize, &u8)| {
            let number = self.numbers.as_ref().and_then(|numbers| numbers[place]);
            spell(colour, number.unwrap_or(0), number.is_some()).replace('.', "X")
        };
        let cells: Vec<String> = self.colours.iter().enumerate().map(cell).collect();
        join(cells.chunks(WIDTH).map(<[String]>::concat), "/")
    }

    /// A first or last row of one colour may be the chests, or the border.
    fn may_hold_chests(&self) -> bool {
        let is_plain = |row: &[u8]| row.iter().all(|&colour| colour == row[0]);
        is_plain(&self.colours[..WIDTH]) || is_plain(&self.colours[CELLS - WIDTH..])
    }

    pub(super) fn is_settled(&self) -> bool {
        self.is_card() && !self.may_hold_chests()
    }

    pub(super) fn merit(&self) -> impl Ord + use<> {
        (
            self.is_card(),
            self.numbers.is_some(),
            !self.may_hold_chests(),
            CELLS - self.doubtful(),
        )
    }
}
