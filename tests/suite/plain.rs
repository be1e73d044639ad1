//! The rules as docs/rules.md words them, on a plain grid. It shares no code with the crate, which is held to it.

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
    /// In thousandths, with the eligible columns.
    pub odds_ups: Vec<(u64, Vec<usize>)>,
    /// Of the group that earned each.
    pub sizes: Vec<usize>,
}

/// Odds are in thousandths.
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
    /// From a rules file with every key.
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
}

/// Labels from 1, in reading order.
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
    let (mut labels, mut count) = (vec![vec![0; colours[0].len()]; colours.len()], 0);
    for (y, x) in places(colours) {
        if colours[y][x] != 0 && labels[y][x] == 0 {
            count += 1;
            flood(colours, &mut labels, (y, x), colours[y][x], count);
        }
    }
    labels
}

fn places<T>(grid: &[Vec<T>]) -> impl DoubleEndedIterator<Item = (usize, usize)> + use<T> {
    let width = grid[0].len();
    (0..grid.len() * width).map(move |cell| (cell / width, cell % width))
}

impl<'a> Plain<'a> {
    /// The card at rest.
    pub fn new(colours: &Rows, numbers: &Rows, rules: &'a Settings) -> Plain<'a> {
        let (crystals, unnumbered) = (
            label(colours),
            numbers.concat().iter().all(|&number| number == 0),
        );
        let mut cells = vec![vec![Cell::default(); colours[0].len()]; colours.len()];
        for ((y, x), position) in places(colours)
            .filter(|&(y, x)| colours[y][x] != 0)
            .zip(1..)
        {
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
            sizes: Vec::new(),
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

    /// Plays a lotta, and gives each one-row drop as the cells that rest and the crystals after it.
    pub fn play(&mut self, balls: &[u8]) -> Vec<(Rows, Rows)> {
        let groups = label(&self.grid(|cell| cell.colour));
        let won = self.won();
        let eligible: Vec<usize> = (0..self.cells[0].len())
            .filter(|x| self.rules.any_chest || !won.contains(x))
            .collect();
        let mut hit = Vec::new();
        for &ball in balls {
            let mut holding: Vec<u8> = places(&groups)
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
        for &group in &hit {
            let size = places(&groups)
                .filter(|&(y, x)| groups[y][x] == group)
                .count();
            let value = match self.rules.table.last_key_value() {
                Some((&largest, top)) if size > largest => {
                    Some(top + self.rules.step * (size - largest) as u64)
                }
                _ => self.rules.table.get(&size).copied(),
            };
            self.odds_ups.extend(
                value
                    .filter(|_| !eligible.is_empty())
                    .map(|value| (value, eligible.clone())),
            );
            self.sizes.resize(self.odds_ups.len(), size);
        }
        for (y, x) in places(&groups).filter(|&(y, x)| hit.contains(&groups[y][x])) {
            self.cells[y][x] = Cell::default();
        }
        self.fall(if self.rules.groups_fall {
            groups
        } else {
            self.grid(|cell| cell.crystal)
        })
    }

    /// `bodies` labels the cells that move together.
    pub fn fall(&mut self, mut bodies: Rows) -> Vec<(Rows, Rows)> {
        let mut falls = Vec::new();
        loop {
            let filled: Vec<_> = places(&bodies)
                .filter(|&(y, x)| self.cells[y][x].colour != 0)
                .collect();
            let mut rests = [false; 256];
            let held = |rests: &[bool; 256], y: usize, x: usize| {
                y + 1 == bodies.len()
                    || (self.cells[y + 1][x].colour != 0 && rests[bodies[y + 1][x] as usize])
            };
            while let Some(&(y, x)) = filled
                .iter()
                .rev()
                .find(|&&(y, x)| !rests[bodies[y][x] as usize] && held(&rests, y, x))
            {
                rests[bodies[y][x] as usize] = true;
            }
            let (staying, moving): (Vec<_>, Vec<_>) = filled
                .into_iter()
                .partition(|&(y, x)| rests[bodies[y][x] as usize]);
            if moving.is_empty() {
                return falls;
            }
            let mut resting = self.grid(|_| 0);
            staying.into_iter().for_each(|(y, x)| resting[y][x] = 1);
            for (y, x) in moving.into_iter().rev() {
                self.cells[y + 1][x] = std::mem::take(&mut self.cells[y][x]);
                bodies[y + 1][x] = bodies[y][x];
            }
            falls.push((resting, self.grid(|cell| cell.crystal)));
        }
    }

    /// Columns from 0.
    pub fn won(&self) -> Vec<usize> {
        let above = &self.cells[..self.cells.len().saturating_sub(self.rules.chest_line)];
        (0..self.cells[0].len())
            .filter(|&x| above.iter().all(|row| row[x].colour == 0))
            .collect()
    }

    pub fn is_clear(&self) -> bool {
        self.cells.iter().flatten().all(|cell| cell.colour == 0)
    }

    /// In millionths, if the odds-ups raised these columns.
    pub fn payout(&self, picks: &[usize]) -> u64 {
        let width = self.cells[0].len();
        let chest = |x: usize| {
            let base = self
                .rules
                .chest_odds
                .as_ref()
                .map_or(if x == 0 || x == width - 1 { 500 } else { 200 }, |odds| {
                    odds[x]
                });
            let ups: u64 = self
                .odds_ups
                .iter()
                .zip(picks)
                .filter(|(_, pick)| **pick == x)
                .map(|((value, _), _)| value)
                .sum();
            let uncapped = if self.rules.flat {
                (base + ups) * 1000
            } else {
                base * (1000 + ups)
            };
            self.rules
                .cap
                .map_or(uncapped, |cap| uncapped.min(cap * 1000))
        };
        self.won().into_iter().map(chest).sum::<u64>()
            + if self.is_clear() {
                self.rules.full_clear * 1000
            } else {
                0
            }
    }
}
