//! One game played lotta by lotta, with pictures.

use serde::Serialize;

use super::board::{Board, Picture, Step};
use super::card::Card;
use super::cells::{Cells, members};
use super::chests::Chests;
use super::draw::Draw;
use super::grid::Grid;
use super::lotta::{Standing, play_lotta};
use super::other_fall::OtherFall;
use super::picks::PayoutRange;
use super::prizes::OddsUp;
use super::setup::Game;
use crate::error::{Result, error};
use crate::lang::join;

/// The chest, from 1, that an odds-up raised, if it is known.
pub type Pick = Option<usize>;

/// A drop of one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fall {
    /// 1 for each cell that stays, on the grid before the drop.
    pub resting: Grid,
    /// The crystals' labels after the drop.
    pub crystals: Grid,
    #[serde(skip)]
    pub(crate) after: Board,
}

impl Fall {
    pub(crate) fn new(card: &Card, step: Step) -> Fall {
        let mut resting = card.colours().blank();
        for cell in members(step.resting) {
            resting.cells_mut()[cell] = 1;
        }
        Fall {
            resting,
            crystals: step.after.picture(card).crystals,
            after: step.after,
        }
    }
}

/// A group that went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub ball: u8,
    pub colour: u8,
    pub size: u8,
    /// On the board before the lotta.
    pub cells: Cells,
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
    /// The crystals' labels once its groups have gone, before anything falls.
    pub after_hit: Grid,
    /// The label of each cell's group once at rest, from 1 in reading order.
    pub groups: Grid,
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
    #[serde(skip)]
    pub(crate) settled: Board,
}

impl Lotta {
    /// The cells that its groups had on the board before it.
    pub(crate) fn hit_cells(&self) -> Cells {
        self.hits.iter().fold(0, |cells, hit| cells | hit.cells)
    }

    /// The board before it, with its groups gone and nothing fallen.
    pub(crate) fn emptied(&self, game: &Game, before: &Board) -> Board {
        let mut board = before.clone();
        board.hit(&game.card, &self.balls);
        board
    }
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
    /// Whether the other value of `falling` gives other colours after some lotta.
    pub falling_matters: bool,
    #[serde(skip)]
    pub(crate) other_fall: Option<OtherFall>,
    #[serde(skip)]
    pub(crate) standing: Standing,
}

/// Plays a draw. `picks` are for its first odds-ups.
pub fn replay(game: &Game, draw: &Draw, picks: &[Pick]) -> Result<Replay> {
    game.check_draw(draw)?;
    let mut standing = Standing::start(game);
    let mut lottas = Vec::new();
    for balls in draw.lottas() {
        lottas.push(replay_lotta(game, &mut standing, balls, picks)?);
    }
    if let Some(extra) = picks.iter().skip(standing.odds_ups.len()).flatten().next() {
        return Err(error!(
            Mismatch,
            "chest {extra} is one too many; give one chest for each odds-up (chests given: \
             {picks}, odds-ups in this draw: {count})",
            "宝箱 {extra} は余分です。この入賞番号でのオッズアップは{count}回ですが、\
             宝箱が{picks}個指定されています",
            picks = picks.len(),
            count = standing.odds_ups.len()
        ));
    }
    let other_fall = OtherFall::of(game, draw);
    Ok(Replay {
        falling_matters: other_fall.is_some(),
        other_fall,
        lottas,
        chests_won: standing.won.numbers(),
        full_clear: standing.board.is_empty(),
        payout: PayoutRange::of(&game.prizes, standing.ending())?,
        standing,
    })
}

/// Plays one lotta, and gives its odds-ups their known picks. `picks` are the whole game's.
fn replay_lotta(
    game: &Game,
    standing: &mut Standing,
    balls: &[u8],
    picks: &[Pick],
) -> Result<Lotta> {
    let earlier = standing.odds_ups.len();
    let mut emptied = standing.board.clone();
    emptied.hit(&game.card, balls);
    let events = play_lotta(game, standing, balls);
    for (index, odds_up) in standing.odds_ups.iter_mut().enumerate().skip(earlier) {
        if let Some(&Some(chest)) = picks.get(index) {
            odds_up.eligible = picked(*odds_up, index + 1, chest)?;
        }
    }
    let earned = &standing.odds_ups[earlier..];
    // The events' odds-ups do not know their picks, so each is replaced by the one that does.
    let mut with_picks = earned.iter().copied();
    let hits = events.hits.into_iter().map(|(ball, group, odds_up)| Hit {
        ball,
        colour: group.colour,
        size: group.size(),
        cells: group.cells,
        odds_up: odds_up.and_then(|_| with_picks.next()),
    });
    let falls = events
        .falls
        .into_iter()
        .map(|step| Fall::new(&game.card, step));
    Ok(Lotta {
        hits: hits.collect(),
        balls: balls.to_vec(),
        after_hit: emptied.picture(&game.card).crystals,
        groups: standing.board.groups(&game.card),
        board: standing.board.picture(&game.card),
        odds_ups: earned
            .iter()
            .map(|odds_up| odds_up.value.to_f64())
            .collect(),
        chests_won: standing.won.numbers(),
        falls: falls.collect(),
        won: standing.won,
        settled: standing.board.clone(),
    })
}

/// The one eligible chest of an odds-up whose pick is known.
fn picked(odds_up: OddsUp, ordinal: usize, chest: usize) -> Result<Chests> {
    let eligible = odds_up.eligible.numbers();
    if !eligible.contains(&chest) {
        return Err(error!(
            Mismatch,
            "odds-up {ordinal} cannot raise chest {chest}; expected one of the chests {chests}",
            "{ordinal}回目のオッズアップは宝箱 {chest} には付きません。\
             宝箱 {chests} のどれかを指定してください",
            chests = join(&eligible, ", ")
        ));
    }
    Ok(Chests::only(chest - 1))
}
