//! A board during a game: its groups, the HIT, falling and chests.

use serde::Serialize;

use super::card::Card;
use super::cells::{Cells, Rim, members};
use super::chests::Chests;
use super::grid::Grid;
use super::rules::Falling;

/// A crystal that is still on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crystal {
    /// From 1, in reading order on the card as written.
    pub label: u8,
    pub colour: u8,
    /// Where it is now.
    pub cells: Cells,
    /// The rows that it has dropped from its place on the card.
    pub dropped: u8,
}

/// Cells of one colour that touch by an edge now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub colour: u8,
    pub cells: Cells,
}

impl Group {
    pub fn size(self) -> u8 {
        self.cells.count_ones() as u8
    }
}

/// A drop of one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The cells that stayed.
    pub resting: Cells,
    pub after: Board,
}

/// A board as three grids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// Each cell's colour.
    pub colours: Grid,
    /// Each cell's number.
    pub numbers: Grid,
    /// The label of each cell's crystal, from 1 in reading order on the card as written.
    pub crystals: Grid,
    /// The cells that have a number of their own, known or not.
    #[serde(skip)]
    pub(crate) marked: Cells,
}

impl Picture {
    pub(crate) fn is_marked(&self, cell: usize) -> bool {
        self.marked >> cell & 1 == 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    frame: Rim,
    crystals: Vec<Crystal>,
}

impl Board {
    /// The card as written, which may not be at rest.
    pub fn of(card: &Card) -> Board {
        let crystal = |(&cells, label)| Crystal {
            label,
            colour: card.colour_of(cells),
            cells,
            dropped: 0,
        };
        Board {
            frame: Rim::of(card.colours()),
            crystals: card.crystals().iter().zip(1..).map(crystal).collect(),
        }
    }

    pub fn crystals(&self) -> &[Crystal] {
        &self.crystals
    }

    /// The rows that a crystal has dropped, unless it has gone.
    pub fn dropped(&self, label: u8) -> Option<u8> {
        self.crystals
            .iter()
            .find(|crystal| crystal.label == label)
            .map(|crystal| crystal.dropped)
    }

    pub fn is_empty(&self) -> bool {
        self.crystals.is_empty()
    }

    fn cells_where(&self, wanted: impl Fn(&Crystal) -> bool) -> Cells {
        self.crystals
            .iter()
            .filter(|crystal| wanted(crystal))
            .fold(0, |cells, crystal| cells | crystal.cells)
    }

    fn group_of(&self, crystal: &Crystal) -> Group {
        let alike = self.cells_where(|other| other.colour == crystal.colour);
        Group {
            colour: crystal.colour,
            cells: self.frame.flood(crystal.cells, alike),
        }
    }

    /// Takes each group that holds a ball's number: in the order of the balls, then in reading
    /// order.
    pub fn hit(&mut self, card: &Card, balls: &[u8]) -> Vec<(u8, Group)> {
        let mut hits = Vec::new();
        for &ball in balls {
            let numbered = card.cells_numbered(ball);
            let holds_it = |crystal: &&Crystal| card.crystal(crystal.label) & numbered != 0;
            let mut groups: Vec<Group> = self
                .crystals
                .iter()
                .filter(holds_it)
                .map(|own| self.group_of(own))
                .collect();
            groups.sort_by_key(|group| group.cells.trailing_zeros());
            groups.dedup();
            for group in groups {
                self.crystals
                    .retain(|crystal| crystal.cells & group.cells == 0);
                hits.push((ball, group));
            }
        }
        hits
    }

    /// The cells that [`Board::hit`] would take.
    pub fn cells_hit_by(&self, card: &Card, balls: &[u8]) -> Cells {
        self.clone()
            .hit(card, balls)
            .iter()
            .fold(0, |cells, (_, group)| cells | group.cells)
    }

    /// Brings the board to rest. The bodies are set at the start, so nothing joins on the way down.
    pub fn fall(&mut self, falling: Falling) -> Vec<Step> {
        let body = |crystal: &Crystal| match falling {
            Falling::Crystals => crystal.cells,
            Falling::Groups => self.group_of(crystal).cells,
        };
        let mut bodies: Vec<Cells> = self.crystals.iter().map(body).collect();
        let mut steps = Vec::new();
        loop {
            let resting = self.resting(&bodies);
            if bodies.iter().all(|body| body & resting != 0) {
                return steps;
            }
            for (crystal, body) in self.crystals.iter_mut().zip(&mut bodies) {
                if *body & resting != 0 {
                    continue;
                }
                *body = self.frame.down(*body);
                crystal.cells = self.frame.down(crystal.cells);
                crystal.dropped += 1;
            }
            steps.push(Step {
                resting,
                after: self.clone(),
            });
        }
    }

    /// The bodies on the floor, and those on a resting one. Bodies that only hold each other do not
    /// rest.
    fn resting(&self, bodies: &[Cells]) -> Cells {
        let mut resting = 0;
        loop {
            let held = self.frame.floor() | self.frame.up(resting);
            let grown = bodies
                .iter()
                .filter(|&body| body & held != 0)
                .fold(0, |cells, body| cells | body);
            if grown == resting {
                return resting;
            }
            resting = grown;
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.clone().fall(Falling::Crystals).is_empty()
    }

    /// The chests whose columns have no cell above the lowest `chest_line` rows.
    pub fn chests_won(&self, chest_line: usize) -> Chests {
        let above_the_line = (0..chest_line).fold(self.frame.all, |cells, _| self.frame.up(cells));
        let in_the_way = self.cells_where(|_| true) & above_the_line;
        (0..self.frame.width)
            .filter(|&column| in_the_way & self.frame.column(column) == 0)
            .collect()
    }

    /// The label of each cell's group, from 1 in reading order.
    pub fn groups(&self, card: &Card) -> Grid {
        let mut groups: Vec<Cells> = self
            .crystals
            .iter()
            .map(|crystal| self.group_of(crystal).cells)
            .collect();
        groups.sort_unstable_by_key(|cells| cells.trailing_zeros());
        groups.dedup();
        let mut grid = card.colours().blank();
        for (cells, label) in groups.into_iter().zip(1..) {
            members(cells).for_each(|cell| grid.cells_mut()[cell] = label);
        }
        grid
    }

    pub fn picture(&self, card: &Card) -> Picture {
        let blank = || card.colours().blank();
        let mut picture = Picture {
            colours: blank(),
            numbers: blank(),
            crystals: blank(),
            marked: 0,
        };
        let marked = card.marked();
        for crystal in &self.crystals {
            let as_written = card.crystal(crystal.label);
            for (cell, written) in members(crystal.cells).zip(members(as_written)) {
                picture.colours.cells_mut()[cell] = crystal.colour;
                picture.numbers.cells_mut()[cell] = card.numbers().cells()[written];
                picture.crystals.cells_mut()[cell] = crystal.label;
                picture.marked |= (marked >> written & 1) << cell;
            }
        }
        picture
    }
}
