//! Where a card may be: its columns and its rows are evenly spaced straight lines, seen at a slant.

use super::figures::distance;
use super::frame::{Frame, HEIGHT, WIDTH};
use super::raster::{Pixels, Raster};

/// The picture is searched at this many pixels.
const AREA: f32 = 100_000.0;
/// There, a cell is at least so wide.
const SMALLEST_CELL: f32 = 6.0;
/// A cell's sides differ by no more than this factor.
const LONGEST_SIDE: f32 = 1.6;
/// A line leans by up to so many steps of this slope, to either side.
const LEANS: usize = 22;
const LEAN: f32 = 0.012;
/// A stronger edge counts no more, so that a long faint line outweighs a digit.
const FULL_EDGE: f32 = 50.0;
/// How many lines, sets of columns, and sets of rows for each are followed up.
const LINES: usize = 32;
const COLUMN_SETS: usize = 8;
const ROW_SETS: usize = 3;
/// How much further from the camera one side may be than the other.
const DEPTHS: [f32; 9] = [0.0, -0.06, 0.06, -0.12, 0.12, -0.18, 0.2, -0.24, 0.3];

/// A point on an edge. For the columns' edges `across` is x, and for the rows' it is y.
struct Edge {
    across: f32,
    along: f32,
    strength: f32,
}

/// It crosses the middle of its edges at `place`.
#[derive(Clone, Copy)]
struct GridLine {
    place: f32,
    slope: f32,
}

impl GridLine {
    fn towards(self, other: GridLine, share: f32) -> GridLine {
        GridLine {
            place: self.place + (other.place - self.place) * share,
            slope: self.slope + (other.slope - self.slope) * share,
        }
    }
}

pub fn likely_frames(pixels: &Pixels<'_>) -> Vec<Frame> {
    let [width, height] = [pixels.width, pixels.height].map(|side| side as f32);
    let scale = (width * height / AREA).sqrt().max(1.0);
    let whole = Frame::upright(0.0, 0.0, width, height);
    let [columns, rows] = [width, height].map(|side| (side / scale).ceil() as usize);
    let [upright, level] = edges(&pixels.straightened(&whole, columns, rows));
    let middle_row = rows as f32 / 2.0;

    let mut frames = vec![whole];
    let any_width = SMALLEST_CELL..=columns as f32;
    for [left, right] in
        Votes::of(upright.iter(), middle_row, columns).best(WIDTH, any_width, COLUMN_SETS)
    {
        let is_within = |edge: &&Edge| (left.place..right.place).contains(&edge.along);
        let middle_column = (left.place + right.place) / 2.0;
        let cell = (right.place - left.place) / WIDTH as f32;
        let heights = cell / LONGEST_SIDE..=cell * LONGEST_SIDE;
        let corner = |column: GridLine, row: GridLine| {
            let [x, y] = [
                column.place - column.slope * middle_row,
                row.place - row.slope * middle_column,
            ];
            let x = (x + column.slope * y) / (1.0 - column.slope * row.slope);
            [
                x * width / columns as f32,
                (y + row.slope * x) * height / rows as f32,
            ]
        };
        for [top, bottom] in Votes::of(level.iter().filter(is_within), middle_column, rows)
            .best(HEIGHT, heights, ROW_SETS)
        {
            frames.push(Frame([
                corner(left, top),
                corner(right, top),
                corner(right, bottom),
                corner(left, bottom),
            ]));
        }
    }
    frames.retain(Frame::is_clockwise);
    frames
}

/// The upright edges, and the level ones.
fn edges(picture: &Raster<3>) -> [Vec<Edge>; 2] {
    let mut edges = [Vec::new(), Vec::new()];
    for y in 1..picture.height - 1 {
        for x in 1..picture.width - 1 {
            let sideways = distance(picture.at(x - 1, y), picture.at(x + 1, y));
            let upwards = distance(picture.at(x, y - 1), picture.at(x, y + 1));
            let strength = ((sideways - upwards).abs() / FULL_EDGE).min(1.0).powi(2);
            let is_level = upwards > sideways;
            let [across, along] =
                if is_level { [y, x] } else { [x, y] }.map(|place| place as f32 + 0.5);
            // Faint ones are many, and would add little but time.
            if strength > 0.1 {
                edges[usize::from(is_level)].push(Edge {
                    across,
                    along,
                    strength,
                });
            }
        }
    }
    edges
}

/// How much edge lies on each line: a row for each slope, and a column for each place.
struct Votes(Raster<1>);

impl Votes {
    fn of<'a>(edges: impl Iterator<Item = &'a Edge>, middle: f32, places: usize) -> Votes {
        let mut votes = Raster::of(places, 2 * LEANS + 1, |_, _| [0.0]);
        let edges: Vec<&Edge> = edges.collect();
        for (lean, row) in votes.values.chunks_mut(places).enumerate() {
            for edge in &edges {
                let place = edge.across - Votes::slope(lean) * (edge.along - middle);
                if let Some([votes]) = row.get_mut(place as i32 as usize) {
                    *votes += edge.strength;
                }
            }
        }
        // A seam has an edge on each side.
        Votes(votes.spread(1, |all, one| all + one))
    }

    fn slope(lean: usize) -> f32 {
        (lean as f32 - LEANS as f32) * LEAN
    }

    fn on(&self, line: GridLine) -> f32 {
        let lean = line.slope / LEAN + LEANS as f32 + 0.5;
        self.0.between([line.place, lean])[0]
    }

    /// The strongest lines from first to last, with the picture's own edges.
    fn lines(&self) -> Vec<GridLine> {
        let strongest_at = |place: usize| {
            let each = (0..self.0.height).map(|lean| (self.0.at(place, lean)[0], lean));
            let (votes, lean) = each
                .max_by(|one, other| one.0.total_cmp(&other.0))
                .unwrap_or_default();
            (
                votes,
                GridLine {
                    place: place as f32 + 0.5,
                    slope: Votes::slope(lean),
                },
            )
        };
        let all: Vec<(f32, GridLine)> = (0..self.0.width).map(strongest_at).collect();
        let peaks = all
            .windows(3)
            .filter(|near| near[1].0 > near[0].0 && near[1].0 >= near[2].0);
        let mut peaks: Vec<(f32, GridLine)> = peaks.map(|near| near[1]).collect();
        peaks.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut lines: Vec<GridLine> = peaks
            .into_iter()
            .take(LINES)
            .map(|(_, line)| line)
            .collect();
        lines.extend([0.0, self.0.width as f32].map(|place| GridLine { place, slope: 0.0 }));
        lines.sort_by(|one, other| one.place.total_cmp(&other.place));
        lines
    }

    /// The first and the last line of the best sets that part so many cells of these sizes.
    fn best(
        &self,
        cells: usize,
        sizes: std::ops::RangeInclusive<f32>,
        wanted: usize,
    ) -> Vec<[GridLine; 2]> {
        let lines = self.lines();
        let mut sets = Vec::new();
        for (place, &one) in lines.iter().enumerate() {
            for &other in &lines[place + 1..] {
                // The card's own edge may be faint, so either line may be the next one in.
                for (before, after) in [(0, 0), (1, 0), (0, 1)] {
                    let between = (cells - before - after) as f32;
                    if !sizes.contains(&((other.place - one.place) / between)) {
                        continue;
                    }
                    let set = |depth: f32| {
                        let line = |cell: f32| {
                            let share = (cell - before as f32) / between;
                            one.towards(other, share * (1.0 + depth) / (1.0 + depth * share))
                        };
                        // The root asks for every line, and not for a few strong ones.
                        let votes = (0..=cells).map(|cell| self.on(line(cell as f32)).sqrt());
                        (votes.sum::<f32>(), [line(0.0), line(cells as f32)])
                    };
                    sets.extend(
                        DEPTHS
                            .map(set)
                            .into_iter()
                            .max_by(|one, other| one.0.total_cmp(&other.0)),
                    );
                }
            }
        }
        sets.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut best: Vec<[GridLine; 2]> = Vec::new();
        for (_, set) in sets {
            let cell = (set[1].place - set[0].place) / cells as f32;
            let is_like = |known: &[GridLine; 2]| {
                (0..2).all(|end| (known[end].place - set[end].place).abs() < cell / 2.0)
            };
            if best.len() < wanted && !best.iter().any(is_like) {
                best.push(set);
            }
        }
        best
    }
}
