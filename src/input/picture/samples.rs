//! The card, straightened and under white light, with its grid fitted to its cells.

use super::tint::{Group, Patch, Sample};
use super::{Frame, HEIGHT, Pixels, WIDTH};

/// The samples along a cell's side.
const PER_CELL: usize = 16;
/// The samples beyond each side of the frame, since the card may reach past it.
const BEYOND: usize = PER_CELL / 2;
const COLUMNS: usize = WIDTH * PER_CELL + 2 * BEYOND;
const ROWS: usize = HEIGHT * PER_CELL + 2 * BEYOND;

/// The brightest of each channel is taken for white, but for this share of sparkles.
const SPARKLES: f32 = 0.02;
/// No light is more tinted than this. A card that seems so has no white in it.
const MOST_CAST: f32 = 1.4;

/// How far a corner may be moved, in cells.
const FURTHEST: f32 = 0.45;
/// It keeps a corner from wandering where the cells around it are of one colour.
const STIFFNESS: f32 = 0.03;
/// The moves that are tried in turn, in cells.
const STEPS: [f32; 3] = [0.2, 0.1, 0.05];
/// Each corner alone, and those of each side together.
const MOVED_TOGETHER: [&[usize]; 9] = [
    &[0, 1, 2, 3],
    &[0, 1],
    &[2, 3],
    &[0, 3],
    &[1, 2],
    &[0],
    &[1],
    &[2],
    &[3],
];

/// How far each corner of the grid lies from that of the frame, in cells.
type Shifts = [[f32; 2]; 4];

pub struct Samples(Vec<Sample>);

impl Samples {
    pub fn of(pixels: &Pixels<'_>, frame: &Frame) -> Samples {
        let project = frame.projection();
        let colour_at = |across: f32, down: f32| {
            let on_card =
                |sample: f32, cells: usize| (sample - BEYOND as f32) / (cells * PER_CELL) as f32;
            let [x, y] = project(on_card(across, WIDTH), on_card(down, HEIGHT));
            let is_inside =
                (0.0..pixels.width as f32).contains(&x) && (0.0..pixels.height as f32).contains(&y);
            if is_inside {
                (pixels.at)(x as u32, y as u32)
            } else {
                [0; 3]
            }
        };
        // Four pixels to a sample even out noise and a screen's own dots.
        let sample = |place: usize| {
            let (across, down) = ((place % COLUMNS) as f32, (place / COLUMNS) as f32);
            let spots = [
                (0.125, 0.375),
                (0.625, 0.125),
                (0.875, 0.625),
                (0.375, 0.875),
            ];
            let colours = spots.map(|(right, below)| colour_at(across + right, down + below));
            [0, 1, 2].map(|channel| {
                colours
                    .iter()
                    .map(|rgb| f32::from(rgb[channel]))
                    .sum::<f32>()
                    / 4.0
            })
        };
        let colours: Vec<[f32; 3]> = (0..COLUMNS * ROWS).map(sample).collect();
        let white = white(&colours);
        Samples(
            colours
                .into_iter()
                .map(|rgb| Sample::of(rgb, white))
                .collect(),
        )
    }

    /// The samples of each cell in reading order, as the frame has it, and well within its edge.
    pub fn middles(&self) -> impl Iterator<Item = Patch> {
        self.in_cells(Shifts::default(), 0.7)
    }

    /// The same for the grid that best fits these colours, and nearly to the edge.
    pub fn cells(&self, colours: &[Group]) -> impl Iterator<Item = Patch> {
        self.in_cells(self.fit(colours), 0.84)
    }

    fn in_cells(&self, shifts: Shifts, share: f32) -> impl Iterator<Item = Patch> {
        let samples = move |cell, share, side| {
            within(cell, shifts, share, side)
                .map(|place| self.0[place])
                .collect()
        };
        (0..WIDTH * HEIGHT).map(move |cell| Patch {
            inside: samples(cell, share, 13),
            whole: samples(cell, 1.0, PER_CELL),
        })
    }

    /// Moves the grid's corners until each cell is as nearly of one colour as it can be.
    fn fit(&self, colours: &[Group]) -> Shifts {
        let shown = |sample: &Sample| {
            [0, 1, 2, 3].map(|place| colours.get(place).map_or(0.0, |group| sample.shows(group)))
        };
        let shown: Vec<[f32; 4]> = self.0.iter().map(shown).collect();
        let mut shifts = Shifts::default();
        let mut best = agreement(&shown, shifts);
        for step in STEPS.into_iter().flat_map(|step| [step; 2]) {
            for corners in MOVED_TOGETHER {
                for (axis, by) in [(0, step), (0, -step), (1, step), (1, -step)] {
                    let mut moved = shifts;
                    corners.iter().for_each(|&corner| moved[corner][axis] += by);
                    if moved
                        .as_flattened()
                        .iter()
                        .any(|shift| shift.abs() > FURTHEST)
                    {
                        continue;
                    }
                    let agreement = agreement(&shown, moved);
                    if agreement > best {
                        (best, shifts) = (agreement, moved);
                    }
                }
            }
        }
        shifts
    }
}

/// How far each cell's main colour outweighs its others, less a little for each shift.
fn agreement(shown: &[[f32; 4]], shifts: Shifts) -> f32 {
    let of_cell = |cell| {
        let add = |sums: [f32; 4], place: usize| {
            [0, 1, 2, 3].map(|colour| sums[colour] + shown[place][colour])
        };
        let sums = within(cell, shifts, 1.0, 8).fold([0.0; 4], add);
        2.0 * sums.into_iter().fold(0.0, f32::max) - sums.iter().sum::<f32>()
    };
    let strain: f32 = shifts
        .as_flattened()
        .iter()
        .map(|shift| shift * shift)
        .sum();
    (0..WIDTH * HEIGHT).map(of_cell).sum::<f32>() * (1.0 - STIFFNESS * strain)
}

/// The places of `side` by `side` samples over the middle `share` of a cell.
fn within(cell: usize, shifts: Shifts, share: f32, side: usize) -> impl Iterator<Item = usize> {
    let middle = [(cell % WIDTH) as f32 + 0.5, (cell / WIDTH) as f32 + 0.5];
    let (across, down) = (middle[0] / WIDTH as f32, middle[1] / HEIGHT as f32);
    let between = |one: f32, other: f32, share: f32| one + (other - one) * share;
    let [x, y] = [0, 1].map(|axis| {
        let top = between(shifts[0][axis], shifts[1][axis], across);
        let bottom = between(shifts[3][axis], shifts[2][axis], across);
        middle[axis] + between(top, bottom, down)
    });
    let index = move |middle: f32, step: usize| {
        let from_middle = ((step as f32 + 0.5) / side as f32 - 0.5) * share;
        ((middle + from_middle) * PER_CELL as f32 + BEYOND as f32) as usize
    };
    let row = move |down| (0..side).map(move |across| index(y, down) * COLUMNS + index(x, across));
    (0..side).flat_map(row)
}

fn white(colours: &[[f32; 3]]) -> [f32; 3] {
    let brightest = [0, 1, 2].map(|channel| {
        let rows = colours.chunks(COLUMNS).skip(BEYOND).take(HEIGHT * PER_CELL);
        let on_card = rows.flat_map(|row| &row[BEYOND..COLUMNS - BEYOND]);
        let mut values: Vec<f32> = on_card.map(|rgb| rgb[channel]).collect();
        let rank = (values.len() as f32 * (1.0 - SPARKLES)) as usize;
        *values.select_nth_unstable_by(rank, f32::total_cmp).1
    });
    let most = brightest.into_iter().fold(1.0, f32::max);
    brightest.map(|value| value.max(most / MOST_CAST))
}
