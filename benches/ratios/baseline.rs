//! The published method under the default rules, written plainly on a 6×9 grid with no allocation.

use magical_mine::Card;

const WIDTH: usize = 6;
const HEIGHT: usize = 9;
const CHEST_LINE: usize = 2;
const BASE_ODDS: [f64; WIDTH] = [0.5, 0.2, 0.2, 0.2, 0.2, 0.5];
const FULL_CLEAR: f64 = 25.0;
const POCKETS: usize = 25;
const LOTTAS: [usize; 5] = [3, 2, 1, 1, 1];
const LABELS: usize = 64;

#[derive(Clone, Copy, Default)]
struct Cell {
    colour: u8,
    number: u8,
    crystal: u8,
}

type Grid = [[Cell; WIDTH]; HEIGHT];
type Labels = [[u8; WIDTH]; HEIGHT];

fn flood(grid: &Grid, labels: &mut Labels, y: usize, x: usize, colour: u8, label: u8) -> u32 {
    if y >= HEIGHT || x >= WIDTH || labels[y][x] != 0 || grid[y][x].colour != colour {
        return 0;
    }
    labels[y][x] = label;
    1 + flood(grid, labels, y + 1, x, colour, label)
        + flood(grid, labels, y.wrapping_sub(1), x, colour, label)
        + flood(grid, labels, y, x + 1, colour, label)
        + flood(grid, labels, y, x.wrapping_sub(1), colour, label)
}

/// The groups, and each one's size.
fn label(grid: &Grid) -> (Labels, [u32; LABELS]) {
    let mut labels = Labels::default();
    let mut sizes = [0; LABELS];
    let mut count = 0;
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            if grid[y][x].colour != 0 && labels[y][x] == 0 {
                count += 1;
                sizes[usize::from(count)] =
                    flood(grid, &mut labels, y, x, grid[y][x].colour, count);
            }
        }
    }
    (labels, sizes)
}

/// For each crystal, whether it stands on the floor or on another that rests.
fn resting(grid: &Grid) -> [bool; LABELS] {
    let mut rests = [false; LABELS];
    for cell in grid[HEIGHT - 1] {
        rests[usize::from(cell.crystal)] = cell.colour != 0;
    }
    let mut grew = true;
    while grew {
        grew = false;
        for y in (0..HEIGHT - 1).rev() {
            for (own, below) in grid[y].iter().zip(&grid[y + 1]) {
                let own = usize::from(own.crystal);
                let below = usize::from(below.crystal);
                if own != 0 && !rests[own] && rests[below] {
                    rests[own] = true;
                    grew = true;
                }
            }
        }
    }
    rests
}

#[allow(clippy::needless_range_loop, reason = "it is meant to be plain")]
fn fall(grid: &mut Grid) {
    let mut moved = true;
    while moved {
        moved = false;
        let rests = resting(grid);
        for y in (0..HEIGHT - 1).rev() {
            for x in 0..WIDTH {
                if grid[y][x].colour != 0 && !rests[usize::from(grid[y][x].crystal)] {
                    grid[y + 1][x] = std::mem::take(&mut grid[y][x]);
                    moved = true;
                }
            }
        }
    }
}

fn is_won(grid: &Grid, x: usize) -> bool {
    (0..HEIGHT - CHEST_LINE).all(|y| grid[y][x].colour == 0)
}

fn odds_up(size: u32) -> Option<f64> {
    match size {
        0..=6 => None,
        7 => Some(0.5),
        8..=13 => Some(2.5 * f64::from(size) - 18.5),
        _ => Some(5.0 * f64::from(size) - 51.0),
    }
}

/// A multiplicative congruential generator.
struct Random(u128);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(0x2360_ED05_1FC6_5DA4_4385_DF64_9FCC_F645);
        (((self.0 >> 64) * bound as u128) >> 64) as usize
    }
}

fn play_lotta(grid: &mut Grid, balls: &[u8], odds: &mut [f64; WIDTH], random: &mut Random) {
    let (groups, sizes) = label(grid);
    let mut hit = [false; LABELS];
    let mut eligible = [0; WIDTH];
    let mut count = 0;
    for x in (0..WIDTH).filter(|&x| !is_won(grid, x)) {
        eligible[count] = x;
        count += 1;
    }
    for (cell, &group) in grid.as_flattened().iter().zip(groups.as_flattened()) {
        if !hit[usize::from(group)] && balls.contains(&cell.number) {
            hit[usize::from(group)] = true;
            if let Some(value) = odds_up(sizes[usize::from(group)])
                && count > 0
            {
                odds[eligible[random.below(count)]] += value;
            }
        }
    }
    for (cell, &group) in grid
        .as_flattened_mut()
        .iter_mut()
        .zip(groups.as_flattened())
    {
        if hit[usize::from(group)] {
            *cell = Cell::default();
        }
    }
    fall(grid);
}

/// The mean payout of so many games.
pub fn simulate(card: &Card, games: u64) -> f64 {
    let cell = |y, x| Cell {
        colour: card.colours()[(y, x)],
        number: card.numbers()[(y, x)],
        crystal: 0,
    };
    let mut start: Grid = std::array::from_fn(|y| std::array::from_fn(|x| cell(y, x)));
    let (crystals, _) = label(&start);
    let cells = start.as_flattened_mut().iter_mut();
    for (cell, &label) in cells.zip(crystals.as_flattened()) {
        cell.crystal = label;
    }

    let mut random = Random(0x1234_5678_9abc_def1);
    let mut paid = 0.0;
    let mut wheel: [u8; POCKETS] = std::array::from_fn(|pocket| pocket as u8 + 1);
    for _ in 0..games {
        for ball in 0..LOTTAS.iter().sum() {
            wheel.swap(ball, ball + random.below(POCKETS - ball));
        }
        let mut grid = start;
        let mut odds = [1.0; WIDTH];
        let mut landed = 0;
        for balls in LOTTAS {
            play_lotta(
                &mut grid,
                &wheel[landed..landed + balls],
                &mut odds,
                &mut random,
            );
            landed += balls;
        }
        paid += (0..WIDTH)
            .filter(|&x| is_won(&grid, x))
            .map(|x| BASE_ODDS[x] * odds[x])
            .sum::<f64>();
        if grid[HEIGHT - 1].iter().all(|cell| cell.colour == 0) {
            paid += FULL_CLEAR;
        }
    }
    paid / games as f64
}
