//! A card's numbers. Each of the wheel's is on it once, so they are all read together.

use std::sync::LazyLock;

use super::cells::PicturedCells;
use super::digits::{DIGIT, Edges, Glyph, templates};
use super::figures::quantile;
use super::frame::{CELLS, Frame, WIDTH};
use super::ink::{Bounds, Ink, Shade, cut_out};
use super::raster::{Pixels, Raster};

/// So many cells past those with the most contrast are tried too, in case a sparkle outdoes a 1.
const SPARE_CELLS: usize = 4;
/// A shape less like a digit than this is none.
const LEAST_LIKENESS: f32 = 0.55;
/// A digit is legible if it is so much more like one than that.
const LEGIBLE: f32 = 0.1;
/// A number is in doubt if the best reading without it is within this of the best.
const LEAST_MARGIN: f32 = 0.15;
/// How far apart the middles of two digits are, in digits.
const PITCH: f32 = 1.15;
/// What a cell's contrast is worth beside the likeness of its digits.
const PRESENCE: f32 = 0.5;
/// It is in doubt too if its cell is so much more like another number, or another's cell like it.
const FAR_MORE: f32 = 0.12;
/// The cells with numbers have at least this many times the contrast of the others.
const CLEAR_CONTRAST: f32 = 1.25;

static TEMPLATES: LazyLock<Vec<(usize, Glyph)>> = LazyLock::new(templates);

/// What stands where a digit may.
struct Slot {
    /// The best match among those that were tried around the place, for each of the ten digits.
    shapes: Vec<Glyph>,
    best: [usize; 10],
    likenesses: [f32; 10],
}

impl Slot {
    /// `across` is counted in digits from the number's middle.
    fn at(edges: &Edges, across: f32) -> Slot {
        let offsets = [-1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(|y| [-2.0, -1.0, 0.0, 1.0, 2.0].map(|x| [across * DIGIT[0] + x, y]));
        let shapes: Vec<Glyph> = offsets.map(|offset| edges.shape(offset)).collect();
        let mut slot = Slot {
            shapes: Vec::new(),
            best: [0; 10],
            likenesses: [0.0; 10],
        };
        for (place, shape) in shapes.iter().enumerate() {
            for (digit, template) in TEMPLATES.iter() {
                let likeness = shape.likeness(template);
                if likeness > slot.likenesses[*digit] {
                    (slot.best[*digit], slot.likenesses[*digit]) = (place, likeness);
                }
            }
        }
        Slot { shapes, ..slot }
    }
}

/// A cell's middle as a number of one digit, and as one of two.
struct Written {
    slots: [Slot; 3],
    /// From 0 to 1, as its contrast nears that of most cells with numbers.
    presence: f32,
}

/// A number's digits, each with its slot.
fn digits_of(number: usize) -> impl Iterator<Item = (usize, usize)> {
    let tens = (number > 9).then_some((1, number / 10 % 10));
    tens.into_iter()
        .chain([(2 * usize::from(number > 9), number % 10)])
}

/// The size of a digit, and the middle of each cell's number. One font is used all over a card, so
/// the usual box is surer than a cell's own.
fn layout(inks: &[Ink], places: &[usize], count: usize) -> Option<([f32; 2], Vec<[f32; 2]>)> {
    let all = || {
        inks.iter()
            .zip(places)
            .take(count)
            .filter_map(|(ink, &place)| Some((ink.bounds?, place)))
    };
    let height = quantile(all().map(|(bounds, _)| bounds.size[1]), 0.5);
    let whole: Vec<(Bounds, usize)> = all()
        .filter(|(bounds, _)| (bounds.size[1] / height - 1.0).abs() < 0.2)
        .collect();
    let widths = || whole.iter().map(|(bounds, _)| bounds.size[0]);
    // The nine numbers of one digit are the narrowest.
    let share_of_singles = (9.0 / count as f32).min(1.0);
    let single = quantile(widths(), share_of_singles / 2.0);
    let double = if count > 18 {
        quantile(widths(), 0.8)
    } else {
        single * (1.0 + PITCH)
    };
    let middle = |&place: &usize| {
        let mut near = whole.clone();
        near.sort_by_key(|(_, other)| {
            (place / WIDTH).abs_diff(other / WIDTH).pow(2)
                + (place % WIDTH).abs_diff(other % WIDTH).pow(2)
        });
        [0, 1].map(|axis| {
            quantile(
                near.iter().take(5).map(|(bounds, _)| bounds.middle[axis]),
                0.5,
            )
        })
    };
    let width = (single + double) / (2.0 + PITCH);
    (3 * whole.len() > count).then(|| ([width, height], places.iter().map(middle).collect()))
}

impl Written {
    /// How like each of a number's digits it is, beyond the least.
    fn by_digit(&self, number: usize) -> impl Iterator<Item = f32> {
        digits_of(number).map(|(slot, digit)| self.slots[slot].likenesses[digit] - LEAST_LIKENESS)
    }

    /// How like a number it is beyond the least, added over its digits. What cannot be read has 0
    /// for every number, and so takes what the others leave.
    fn likeness(&self, number: usize) -> f32 {
        self.by_digit(number).sum::<f32>().max(0.0)
    }

    /// The same for the digit that it is least like.
    fn weakest(&self, number: usize) -> f32 {
        self.by_digit(number).fold(1.0, f32::min).max(0.0)
    }
}

/// A number for some of the cells.
struct Pairing {
    /// A row for each number, with its score in each cell.
    scores: Vec<f64>,
    /// The cell of each number.
    cells: Vec<usize>,
    total: f32,
}

impl Pairing {
    fn of(written: &[Written], numbers: usize) -> Pairing {
        let row = |number: usize| {
            written
                .iter()
                .map(move |cell| f64::from(cell.likeness(number) + PRESENCE * cell.presence))
        };
        Pairing::best((1..=numbers).flat_map(row).collect(), numbers)
    }

    fn best(scores: Vec<f64>, numbers: usize) -> Pairing {
        let count = scores.len() / numbers;
        let (_, cells) = lsap::solve(numbers, count, &scores, true).unwrap_or_default();
        let total = cells
            .iter()
            .enumerate()
            .map(|(number, cell)| scores[number * count + cell])
            .sum::<f64>() as f32;
        Pairing {
            scores,
            cells,
            total,
        }
    }

    /// How much worse the best pairing is that has this number, from 0, in another cell.
    fn margin(&self, number: usize) -> f32 {
        let mut scores = self.scores.clone();
        scores[number * self.scores.len() / self.cells.len() + self.cells[number]] = -1.0;
        self.total - Pairing::best(scores, self.cells.len()).total
    }
}

/// Compares each digit with the picture's own too, as a first pairing names those in other cells.
fn learn(written: &mut [Written], first: &Pairing) {
    let mut known: Vec<(usize, usize, Glyph)> = Vec::new();
    for (number, &cell) in (1..).zip(&first.cells) {
        for (slot, digit) in digits_of(number).filter(|_| written[cell].likeness(number) > 0.0) {
            let slot = &written[cell].slots[slot];
            known.push((cell, digit, slot.shapes[slot.best[digit]].clone()));
        }
    }
    for (cell, own) in written.iter_mut().enumerate() {
        for (slot, digit) in (0..3).flat_map(|slot| (0..10).map(move |digit| (slot, digit))) {
            let slot = &mut own.slots[slot];
            let others = known
                .iter()
                .filter(|known| known.0 != cell && known.1 == digit);
            let usual = quantile(
                others.map(|(.., other)| slot.shapes[slot.best[digit]].likeness(other)),
                0.5,
            );
            if usual != 0.0 {
                slot.likenesses[digit] = (slot.likenesses[digit] + usual) / 2.0;
            }
        }
    }
}

/// For each cell, None if it has no number, and 0 if its number is in doubt. There is no answer if
/// it is in doubt which cells have numbers.
pub fn numbers(
    pixels: &Pixels<'_>,
    frame: &Frame,
    cells: &PicturedCells,
    count: usize,
) -> Option<Vec<Option<u8>>> {
    let tried = cells
        .by_contrast
        .get(..count.max((count + SPARE_CELLS).min(CELLS)))?;
    let cut: Vec<Raster<1>> = tried
        .iter()
        .map(|&cell| cut_out(pixels, frame, cell))
        .collect();
    let contrast = |rank: usize| {
        cells
            .by_contrast
            .get(rank)
            .map_or(0.0, |&cell| cells.contrasts[cell])
    };
    let read_in = |shade: Shade| {
        let inks: Vec<Ink> = cut.iter().map(|cell| Ink::of(cell, shade)).collect();
        let (size, middles) = layout(&inks, tried, count)?;
        let written = |(rank, (ink, middle)): (usize, (&Ink, [f32; 2]))| {
            let in_cell = |point: [f32; 2]| {
                [0, 1].map(|axis| middle[axis] + point[axis] * size[axis] / DIGIT[axis])
            };
            let edges = Edges::of(|point| ink.strengths.between(in_cell(point))[0]);
            Written {
                slots: [0.0, -PITCH / 2.0, PITCH / 2.0].map(|across| Slot::at(&edges, across)),
                presence: (contrast(rank) / contrast(count * 3 / 4)).min(1.0),
            }
        };
        let written: Vec<Written> = inks.iter().zip(middles).enumerate().map(written).collect();
        Some((Pairing::of(&written, count), written))
    };
    let readings = [Shade::Light, Shade::Dark].into_iter().filter_map(read_in);
    let (first, mut written) =
        readings.max_by(|one, other| one.0.total.total_cmp(&other.0.total))?;
    learn(&mut written, &first);
    let pairing = Pairing::of(&written, count);

    // How like a number, from 0, the cell is that was paired with another.
    let likeness =
        |paired: usize, number: usize| written[pairing.cells[paired]].weakest(number + 1);
    let is_legible = |number: usize| likeness(number, number) > LEGIBLE;
    let prefers = |own: usize, other: usize| likeness(own, other) - likeness(own, own) > FAR_MORE;
    let is_contested =
        |number: usize| (0..count).any(|other| prefers(number, other) || prefers(other, number));
    let legible = (0..count).filter(|&number| is_legible(number)).count();
    let most_unpaired = (0..CELLS)
        .find(|rank| !pairing.cells.contains(rank))
        .map_or(0.0, contrast);
    let stand_out = |factor: f32| {
        pairing
            .cells
            .iter()
            .all(|&rank| contrast(rank) > factor * most_unpaired)
    };
    // The fewer of them can be read, the more clearly the cells with numbers must stand out.
    let are_marks_sure = match legible {
        _ if legible == count => most_unpaired < contrast(count / 2),
        _ if 2 * legible > count => stand_out(CLEAR_CONTRAST),
        _ => stand_out(2.0 * CLEAR_CONTRAST),
    };
    let is_sure = |number: usize| {
        // One cell that cannot be read has the number that the others leave.
        let is_read = is_legible(number) || legible + 1 == count;
        is_read && !is_contested(number) && pairing.margin(number) > LEAST_MARGIN
    };
    let are_sure: Vec<bool> = (0..count).map(is_sure).collect();
    // Where many are in doubt, the font is not understood, and the rest may be wrong too.
    let is_understood = 3 * are_sure.iter().filter(|&&is_sure| is_sure).count() > 2 * count;
    let mut numbers = vec![None; CELLS];
    for ((number, &rank), is_sure) in (1..).zip(&pairing.cells).zip(are_sure) {
        numbers[tried[rank]] = Some(if is_sure && is_understood { number } else { 0 });
    }
    are_marks_sure.then_some(numbers)
}
