//! The chain rule of falling-pair puzzles, which finds its groups as the game does.

use super::cells::{Cells, label, members};
use super::grid::Grid;
use crate::error::{Result, error};

/// Two cells placed by the pivot's column and a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub pivot: u8,
    pub second: u8,
    /// From 1.
    pub column: usize,
    /// The second cell is 0 above the pivot, 1 left of it, 2 below, 3 right.
    pub turn: u8,
}

/// One link: the field before it, and the groups that go.
#[derive(Clone, Debug)]
pub struct Link {
    pub field: Grid,
    pub groups: Vec<Cells>,
}

/// A pair, or none for the field as given, and the links that follow.
#[derive(Clone, Debug)]
pub struct Move {
    pub pair: Option<Pair>,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub struct Chain {
    pub moves: Vec<Move>,
    pub field: Grid,
}

impl Chain {
    /// Resolves the field, then drops each pair and resolves again. Groups of `pop` cells or more
    /// go.
    pub fn play(mut field: Grid, pairs: &[Pair], pop: usize) -> Result<Chain> {
        let mut moves = vec![Move {
            pair: None,
            links: resolve(&mut field, pop),
        }];
        for (&pair, ordinal) in pairs.iter().zip(1..) {
            place(&mut field, pair, ordinal)?;
            moves.push(Move {
                pair: Some(pair),
                links: resolve(&mut field, pop),
            });
        }
        Ok(Chain { moves, field })
    }

    pub fn links(&self) -> usize {
        self.moves.iter().map(|played| played.links.len()).sum()
    }
}

fn resolve(field: &mut Grid, pop: usize) -> Vec<Link> {
    let mut links = Vec::new();
    loop {
        settle(field);
        let groups: Vec<Cells> = label(field)
            .into_iter()
            .filter(|group| group.count_ones() as usize >= pop)
            .collect();
        if groups.is_empty() {
            return links;
        }
        let before = field.clone();
        for cell in groups.iter().copied().flat_map(members) {
            field.cells_mut()[cell] = 0;
        }
        links.push(Link {
            field: before,
            groups,
        });
    }
}

/// Lets every cell fall on its own.
fn settle(field: &mut Grid) {
    for column in 0..field.width() {
        let mut top = field.height();
        for row in (0..field.height()).rev() {
            let colour = std::mem::take(&mut field[(row, column)]);
            if colour != 0 {
                top -= 1;
                field[(top, column)] = colour;
            }
        }
    }
}

/// Drops a pair. One that would stick out at a side is pushed back in.
fn place(field: &mut Grid, pair: Pair, ordinal: usize) -> Result<()> {
    let Pair {
        pivot,
        second,
        column,
        turn,
    } = pair;
    let width = field.width();
    if !(1..=width).contains(&column) {
        return Err(error!(
            OutOfRange,
            "drop {ordinal} is in column {column}, but the columns run from 1 to {width}",
            "{ordinal}手目の列が {column} ですが、列は1から{width}までです"
        ));
    }
    let lower_first = match turn {
        0 => [(column, pivot), (column, second)],
        2 => [(column, second), (column, pivot)],
        _ if width == 1 => {
            return Err(error!(
                Mismatch,
                "drop {ordinal} lies sideways, but the field has one column",
                "{ordinal}手目は横向きですが、フィールドは1列しかありません"
            ));
        }
        1 if column == 1 => [(column, second), (column + 1, pivot)],
        1 => [(column, pivot), (column - 1, second)],
        _ if column == width => [(column, second), (column - 1, pivot)],
        _ => [(column, pivot), (column + 1, second)],
    };
    for (column, colour) in lower_first {
        let Some(row) = field.headroom(column - 1).checked_sub(1) else {
            return Err(error!(
                Mismatch,
                "drop {ordinal} overflows column {column}, which holds {height} cells; add rows \
                 of . to the top of the field",
                "{ordinal}手目で{column}列目があふれます（高さは{height}マス）。\
                 フィールドの上に . を並べた行を足してください",
                height = field.height()
            ));
        };
        field[(row, column - 1)] = colour;
    }
    Ok(())
}
