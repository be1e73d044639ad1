//! One lotta, as docs/rules.md words it. `batch` is its tuned twin, and the tests hold that to
//! this.

use super::board::{Board, Group, Step};
use super::chests::Chests;
use super::draw::Draw;
use super::prizes::{Ending, OddsUp};
use super::setup::Game;

/// A game between two lottas.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub board: Board,
    pub won: Chests,
    /// In the order earned.
    pub odds_ups: Vec<OddsUp>,
}

/// What happened during a lotta.
pub struct Events {
    /// Each group that went, with the ball that hit it and the odds-up that it earned.
    pub hits: Vec<(u8, Group, Option<OddsUp>)>,
    pub falls: Vec<Step>,
}

pub fn play_lotta(game: &Game, standing: &mut Standing, balls: &[u8]) -> Events {
    let Standing {
        board,
        won,
        odds_ups,
    } = standing;

    // 1. HIT: every group that holds a ball's number goes.
    let gone = board.hit(&game.card, balls);

    // 2. Odds-up: each large group that went raises one of the chests that were eligible before
    // this lotta.
    let earn = |(ball, group): (u8, Group)| (ball, group, game.prizes.odds_up(group.size(), *won));
    let hits: Vec<_> = gone.into_iter().map(earn).collect();
    odds_ups.extend(hits.iter().filter_map(|&(_, _, odds_up)| odds_up));

    // 3. Fall: all that does not rest drops, a row at a time.
    let falls = board.fall(game.rules.falling);

    // 4. Chests: a column with nothing above the chest line wins its chest.
    *won = board.chests_won(game.rules.chest_line);

    Events { hits, falls }
}

pub fn play_draw(game: &Game, draw: &Draw) -> Standing {
    let mut standing = Standing::start(game);
    for balls in draw.lottas() {
        play_lotta(game, &mut standing, balls);
    }
    standing
}

impl Standing {
    /// The card at rest, before any ball.
    pub fn start(game: &Game) -> Standing {
        Standing {
            board: game.start.clone(),
            won: game.start.chests_won(game.rules.chest_line),
            odds_ups: Vec::new(),
        }
    }

    /// How the game would end here.
    pub fn ending(&self) -> Ending<'_> {
        Ending {
            won: self.won,
            full_clear: self.board.is_empty(),
            odds_ups: &self.odds_ups,
        }
    }
}
