//! One game played lotta by lotta, with pictures.

use serde::Serialize;

use super::{Board, Chests, CrystalSet, Draw, Ending, Game, Grid, Group, Groups, Lanes, OddsUp, PayoutRange, members};
use crate::error::{Result, error};
use crate::lang::join;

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
}

/// A drop of one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fall {
    /// 1 for each cell that stays, on the grid before the drop.
    pub resting: Grid,
    /// The crystals' labels after the drop.
    pub crystals: Grid,
    #[serde(skip)]
    pub(crate) after: Picture,
}

/// A group that went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub ball: u8,
    pub colour: u8,
    pub size: u8,
    pub labels: Vec<u8>,
    pub odds_up: Option<OddsUp>,
}

/// What one lotta did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lotta {
    /// The numbers drawn.
    pub balls: Vec<u8>,
    /// The board once at rest.
    #[serde(flatten)]
    pub board: Picture,
    /// The table values of its odds-ups, in order.
    pub odds_ups: Vec<f64>,
    /// The chests won so far, from 1 at the left.
    pub chests_won: Vec<usize>,
    /// The one-row drops, in order.
    pub falls: Vec<Fall>,
    #[serde(skip)]
    pub(crate) hits: Vec<Hit>,
    #[serde(skip)]
    pub(crate) won: Chests,
}

/// One game, lotta by lotta. It serializes as `replay --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The lottas, in order.
    pub lottas: Vec<Lotta>,
    /// The chests won at the end, from 1 at the left.
    pub chests_won: Vec<usize>,
    /// Whether the board ended empty.
    pub full_clear: bool,
    /// What the game pays if it ends here.
    pub payout: PayoutRange,
    #[serde(skip)]
    pub(crate) board: Board,
    /// An odds-up whose pick is known has that one chest eligible.
    #[serde(skip)]
    pub(crate) odds_ups: Vec<OddsUp>,
}

impl Game {
    pub(crate) fn picture(&self, board: &Board) -> Picture {
        let blank = || self.card.colours().blank();
        let mut picture = Picture { colours: blank(), numbers: blank(), crystals: blank() };
        for index in members(board.left()) {
            let crystal = &self.crystals.list[index];
            for written in members(crystal.cells) {
                let cell = written + board.dropped(index) * self.width();
                picture.colours.cells_mut()[cell] = crystal.colour;
                picture.numbers.cells_mut()[cell] = self.card.numbers().cells()[written];
                picture.crystals.cells_mut()[cell] = crystal.label;
            }
        }
        picture
    }

    /// Plays a draw. `picks` are the chests, from 1, that the first odds-ups raised.
    pub(crate) fn replay_draw(&self, draw: &Draw, picks: &[usize]) -> Result<Replay> {
        let (mut board, mut lottas, mut odds_ups) = (self.start(), Vec::new(), Vec::new());
        for balls in draw.lottas() {
            let (mut hits, gone) = self.hits(&board, balls);
            for odds_up in hits.iter_mut().filter_map(|hit| hit.odds_up.as_mut()) {
                if let Some(&chest) = picks.get(odds_ups.len()) {
                    odds_up.eligible = picked(*odds_up, odds_ups.len() + 1, chest)?;
                }
                odds_ups.push(*odds_up);
            }
            let settled = self.without(&board, gone);
            let won = self.won(&settled);
            lottas.push(Lotta {
                balls: balls.clone(),
                board: self.picture(&settled),
                odds_ups: hits.iter().filter_map(|hit| Some(hit.odds_up?.value.to_f64())).collect(),
                chests_won: won.numbers(),
                falls: self.falls(&board, &settled),
                hits,
                won,
            });
            board = settled;
        }
        if let Some(extra) = picks.get(odds_ups.len()) {
            return Err(error!(
                "chest {extra} is one too many: {picks} given, and the odds-ups in this draw number {count}",
                "宝箱 {extra} は余分です。{picks}個指定されていますが、この入賞番号でのオッズアップは{count}回です",
                picks = picks.len(),
                count = odds_ups.len()
            ));
        }
        let ending = Ending { odds_ups: &odds_ups, ..self.endings(&board)[0] };
        Ok(Replay {
            lottas,
            chests_won: ending.won.numbers(),
            full_clear: ending.full_clear,
            payout: self.payout_range(ending),
            board,
            odds_ups,
        })
    }

    /// The groups that go: in the order of the balls, then in reading order of each group's first cell.
    fn hits(&self, board: &Board, balls: &[u8]) -> (Vec<Hit>, CrystalSet) {
        let crystals = &self.crystals.list;
        let first_cell =
            |index: usize| crystals[index].cells.trailing_zeros() as usize + board.dropped(index) * self.width();
        let (mut hits, mut gone, won) = (Vec::new(), 0, self.won(board));
        let mut groups: Vec<Group> = Groups::of(self, board).list(self).collect();
        groups.sort_by_key(|group| members(group.crystals).map(first_cell).min());
        for &ball in balls {
            let struck = self.holders()[usize::from(ball) - 1];
            for group in groups.extract_if(.., |group| group.crystals & struck != 0) {
                gone |= group.crystals;
                hits.push(Hit {
                    ball,
                    colour: crystals[group.crystals.trailing_zeros() as usize].colour,
                    size: group.size,
                    labels: members(group.crystals).map(|index| crystals[index].label).collect(),
                    odds_up: self.odds_up(group.size, won),
                });
            }
        }
        (hits, gone)
    }

    /// The way from one board to the next. A crystal that rests stays at rest, so each drops without a pause.
    fn falls(&self, from: &Board, to: &Board) -> Vec<Fall> {
        let (mut board, mut falls) = (from.clone(), Vec::new());
        board.remove_all(!to.left());
        while board != *to {
            let mut staying = board.clone();
            for index in
                (0..self.crystal_count()).filter(|&index| from.dropped(index) + falls.len() < to.dropped(index))
            {
                staying.remove_all(1 << index);
                board.drops[index] = board.drops[index].saturating_add(Lanes::splat(1));
            }
            let mut resting = self.picture(&staying).crystals;
            resting.cells_mut().iter_mut().for_each(|label| *label = u8::from(*label != 0));
            let after = self.picture(&board);
            falls.push(Fall { resting, crystals: after.crystals.clone(), after });
        }
        falls
    }
}

fn picked(odds_up: OddsUp, ordinal: usize, chest: usize) -> Result<Chests> {
    let eligible = odds_up.eligible.numbers();
    if !eligible.contains(&chest) {
        return Err(error!(
            "odds-up {ordinal} cannot raise chest {chest}; the eligible chests are {chests}",
            "{ordinal}回目のオッズアップは宝箱 {chest} には付きません。対象の宝箱は {chests} です",
            chests = join(&eligible, ", ")
        ));
    }
    Ok(Chests::only(chest - 1))
}
