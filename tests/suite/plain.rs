//! The rules as docs/rules.md words them, on a plain grid.
//!
//! This shares no code with the crate, so that the crate can be tested against it.

use std::collections::BTreeMap;

use serde_json::Value;

pub type Rows = Vec<Vec<u8>>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub colour: u8,
    pub number: u8,
    pub crystal: u8,
}

#[derive(Clone)]
pub struct Plain<'a> {
    rules: &'a Settings,
    pub cells: Vec<Vec<Cell>>,
    pub odds_ups: Vec<OddsUp>,
}

#[derive(Clone)]
pub struct OddsUp {
    /// In thousandths.
    pub value: u64,
    /// The columns whose chests it may raise, from 0.
    pub eligible: Vec<usize>,
    /// The cells in the group that earned it.
    pub size: usize,
}

/// A drop of one row.
#[derive(Debug, PartialEq)]
pub struct Fall {
    /// 1 for each cell that stayed where it was.
    pub resting: Rows,
    /// The labels after the drop.
    pub crystals: Rows,
}

/// The rules in force. Odds are in thousandths.
pub struct Settings {
    pub pockets: usize,
    pub lottas: Vec<usize>,
    groups_fall: bool,
    chest_line: usize,
    chest_odds: Option<Vec<u64>>,
    full_clear: u64,
    table: BTreeMap<usize, u64>,
    step: u64,
    flat: bool,
    any_chest: bool,
    cap: Option<u64>,
}

impl Settings {
    /// Reads a rules file with every key.
    pub fn new(rules: &Value) -> Settings {
        let odds = |value: &Value| (value.as_f64().unwrap() * 1000.0).round() as u64;
        let count = |value: &Value| value.as_u64().unwrap() as usize;
        Settings {
            pockets: count(&rules["pockets"]),
            lottas: rules["lottas"]
                .as_array()
                .unwrap()
                .iter()
                .map(count)
                .collect(),
            groups_fall: rules["falling"] == "groups",
            chest_line: count(&rules["chest_line"]),
            chest_odds: rules["chest_odds"]
                .as_array()
                .map(|list| list.iter().map(odds).collect()),
            full_clear: odds(&rules["full_clear"]),
            table: rules["odds_up"]
                .as_object()
                .unwrap()
                .iter()
                .map(|(size, up)| (size.parse().unwrap(), odds(up)))
                .collect(),
            step: odds(&rules["odds_up_step"]),
            flat: rules["odds_up_mode"] == "flat",
            any_chest: rules["odds_up_target"] == "any",
            cap: rules["odds_cap"]
                .is_number()
                .then(|| odds(&rules["odds_cap"])),
        }
    }

    fn odds_up(&self, size: usize) -> Option<u64> {
        match self.table.last_key_value() {
            Some((&largest, top)) if size > largest => {
                Some(top + self.step * (size - largest) as u64)
            }
            _ => self.table.get(&size).copied(),
        }
    }
}

/// Labels each group of touching cells of one colour, from 1 and in reading order.
pub fn label(colours: &Rows) -> Rows {
    fn flood(colours: &Rows, labels: &mut Rows, (y, x): (usize, usize), colour: u8, label: u8) {
        if colours.get(y).and_then(|row| row.get(x)) == Some(&colour) && labels[y][x] == 0 {
            labels[y][x] = label;
            for next in [
                (y + 1, x),
                (y.wrapping_sub(1), x),
                (y, x + 1),
                (y, x.wrapping_sub(1)),
            ] {
                flood(colours, labels, next, colour, label);
            }
        }
    }
    let mut labels = vec![vec![0; colours[0].len()]; colours.len()];
    let mut count = 0;
    for (y, x) in places(colours) {
        if colours[y][x] != 0 && labels[y][x] == 0 {
            count += 1;
            flood(colours, &mut labels, (y, x), colours[y][x], count);
        }
    }
    labels
}

/// Each row and column, in reading order.
fn places<T>(grid: &[Vec<T>]) -> impl DoubleEndedIterator<Item = (usize, usize)> + use<T> {
    let width = grid[0].len();
    (0..grid.len() * width).map(move |cell| (cell / width, cell % width))
}

impl<'a> Plain<'a> {
    /// The card at rest.
    pub fn new(colours: &Rows, numbers: &Rows, rules: &'a Settings) -> Plain<'a> {
        let crystals = label(colours);
        let unnumbered = numbers.concat().iter().all(|&number| number == 0);
        let mut cells = vec![vec![Cell::default(); colours[0].len()]; colours.len()];
        let filled = places(colours).filter(|&(y, x)| colours[y][x] != 0);
        for ((y, x), position) in filled.zip(1..) {
            cells[y][x] = Cell {
                colour: colours[y][x],
                number: if unnumbered { position } else { numbers[y][x] },
                crystal: crystals[y][x],
            };
        }
        let mut plain = Plain {
            rules,
            cells,
            odds_ups: Vec::new(),
        };
        plain.fall(crystals);
        plain
    }

    pub fn grid(&self, part: fn(Cell) -> u8) -> Rows {
        self.cells
            .iter()
            .map(|row| row.iter().copied().map(part).collect())
            .collect()
    }

    fn width(&self) -> usize {
        self.cells[0].len()
    }

    /// Plays a lotta, and gives the falls that followed.
    pub fn play(&mut self, balls: &[u8]) -> Vec<Fall> {
        let groups = label(&self.grid(|cell| cell.colour));
        let won = self.won();
        let mut eligible: Vec<usize> = (0..self.width()).collect();
        if !self.rules.any_chest {
            eligible.retain(|x| !won.contains(x));
        }
        for group in self.groups_hit(&groups, balls) {
            let cells: Vec<_> = places(&groups)
                .filter(|&(y, x)| groups[y][x] == group)
                .collect();
            let size = cells.len();
            if let Some(value) = self.rules.odds_up(size)
                && !eligible.is_empty()
            {
                self.odds_ups.push(OddsUp {
                    value,
                    eligible: eligible.clone(),
                    size,
                });
            }
            for (y, x) in cells {
                self.cells[y][x] = Cell::default();
            }
        }
        if self.rules.groups_fall {
            self.fall(groups)
        } else {
            self.fall(self.grid(|cell| cell.crystal))
        }
    }

    /// The labels of the groups that hold these balls, each once and in the order of the balls.
    fn groups_hit(&self, groups: &Rows, balls: &[u8]) -> Vec<u8> {
        let mut hit = Vec::new();
        for &ball in balls {
            let mut holding: Vec<u8> = places(groups)
                .filter(|&(y, x)| self.cells[y][x].number == ball)
                .map(|(y, x)| groups[y][x])
                .collect();
            holding.sort();
            for group in holding {
                if !hit.contains(&group) {
                    hit.push(group);
                }
            }
        }
        hit
    }

    /// Drops cells a row at a time until all rest. `bodies` labels the cells that move together.
    pub fn fall(&mut self, mut bodies: Rows) -> Vec<Fall> {
        let mut falls = Vec::new();
        loop {
            let rests = self.resting_bodies(&bodies);
            let (staying, moving): (Vec<_>, Vec<_>) = self
                .filled()
                .partition(|&(y, x)| rests[bodies[y][x] as usize]);
            if moving.is_empty() {
                return falls;
            }
            let mut resting = self.grid(|_| 0);
            for (y, x) in staying {
                resting[y][x] = 1;
            }
            for (y, x) in moving.into_iter().rev() {
                self.cells[y + 1][x] = std::mem::take(&mut self.cells[y][x]);
                bodies[y + 1][x] = bodies[y][x];
            }
            let crystals = self.grid(|cell| cell.crystal);
            falls.push(Fall { resting, crystals });
        }
    }

    /// For each label, whether the body stands on the floor or on another body that rests.
    fn resting_bodies(&self, bodies: &Rows) -> [bool; 256] {
        let floor = bodies.len() - 1;
        let mut rests = [false; 256];
        let mut grew = true;
        while grew {
            grew = false;
            for (y, x) in self.filled().rev() {
                let body = bodies[y][x] as usize;
                let held = y == floor
                    || (self.cells[y + 1][x].colour != 0 && rests[bodies[y + 1][x] as usize]);
                if held && !rests[body] {
                    rests[body] = true;
                    grew = true;
                }
            }
        }
        rests
    }

    /// The row and column of each cell that is not empty, in reading order.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        places(&self.cells).filter(|&(y, x)| self.cells[y][x].colour != 0)
    }

    /// The columns whose chests are won, from 0.
    pub fn won(&self) -> Vec<usize> {
        let rows_above_line = self.cells.len().saturating_sub(self.rules.chest_line);
        let above = &self.cells[..rows_above_line];
        (0..self.width())
            .filter(|&x| above.iter().all(|row| row[x].colour == 0))
            .collect()
    }

    pub fn is_clear(&self) -> bool {
        self.cells.iter().flatten().all(|cell| cell.colour == 0)
    }

    /// The payout in millionths, if the odds-ups raised these columns.
    pub fn payout(&self, picks: &[usize]) -> u64 {
        let mut payout = 0;
        for x in self.won() {
            payout += self.chest_payout(x, picks);
        }
        if self.is_clear() {
            payout += self.rules.full_clear * 1000;
        }
        payout
    }

    /// The payout in millionths for each way in which the odds-ups can pick their chests.
    pub fn payouts(&self) -> Vec<u64> {
        let mut ways = vec![Vec::new()];
        for odds_up in &self.odds_ups {
            let mut longer = Vec::new();
            for picks in &ways {
                for &column in &odds_up.eligible {
                    longer.push([picks, &[column][..]].concat());
                }
            }
            ways = longer;
        }
        ways.iter().map(|picks| self.payout(picks)).collect()
    }

    /// The odds of the chest in a column after these picks, in millionths.
    pub fn chest_payout(&self, x: usize, picks: &[usize]) -> u64 {
        let base = match &self.rules.chest_odds {
            Some(odds) => odds[x],
            None if x == 0 || x == self.width() - 1 => 500,
            None => 200,
        };
        let mut raised_by = 0;
        for (odds_up, &pick) in self.odds_ups.iter().zip(picks) {
            if pick == x {
                raised_by += odds_up.value;
            }
        }
        let uncapped = if self.rules.flat {
            (base + raised_by) * 1000
        } else {
            base * (1000 + raised_by)
        };
        match self.rules.cap {
            Some(cap) => uncapped.min(cap * 1000),
            None => uncapped,
        }
    }
}

/// Chests are numbered from 1, and columns from 0.
pub fn chests(columns: &[usize]) -> Vec<usize> {
    columns.iter().map(|column| column + 1).collect()
}
