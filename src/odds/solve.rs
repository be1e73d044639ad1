//! Exact odds, by carrying counts of draws from one lotta to the next.

use serde::Serialize;

use super::Odds;
use super::boards::{BoardId, Boards, ending, grown, with_boards};
use super::budget::{Budget, TooLarge, draws};
use super::distribution::distribution;
use super::histories::Histories;
use super::landings::Coming;
use super::tally::Tally;
use crate::error::{Result, error};
use crate::game::{Board, Draw, Ending, Game, OddsUp};
use crate::lang::join;

/// A game between two lottas.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub game: &'a Game,
    pub(super) board: Board,
    pub(super) odds_ups: Vec<OddsUp>,
    /// The count of lottas that have landed.
    pub(super) drawn: usize,
}

/// Exact odds. It serializes with the keys of `solve --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The equally likely ways that the remaining lottas can land.
    pub draws: u64,
    /// How many of those clear the board.
    pub full_clear_draws: u64,
    /// The payout rate as `n/d` in lowest terms.
    pub payout_rate_exact: String,
    /// The figures.
    #[serde(flatten)]
    pub odds: Odds,
}

impl<'a> Position<'a> {
    pub fn start(game: &'a Game) -> Position<'a> {
        Position { game, board: game.start(), odds_ups: Vec::new(), drawn: 0 }
    }

    /// The game after whole lottas of the set sizes, with the odds-up picks that are known.
    pub fn after(game: &'a Game, draw: &Draw, picks: &[usize]) -> Result<Position<'a>> {
        let set = &game.rules.lottas;
        if let Some((index, typed)) =
            draw.sizes().into_iter().enumerate().find(|(index, typed)| set.get(*index) != Some(typed))
        {
            return Err(error!(
                "lotta {number} has {typed} of {wanted} balls; whole lottas of {all} are needed, in that order",
                "ロッタ{number}のボールは{wanted}個ですが、入力は{typed}個です。{all} 個の順に、ロッタの区切りまで入力してください",
                number = index + 1,
                wanted = set.get(index).unwrap_or(&0),
                all = join(set, ", ")
            ));
        }
        let replay = game.replay_draw(draw, picks)?;
        Ok(Position { game, board: replay.board, odds_ups: replay.odds_ups, drawn: draw.lottas().len() })
    }

    /// The lottas to come.
    pub fn lottas(&self) -> impl Iterator<Item = Coming> {
        let lottas = &self.game.rules.lottas;
        (self.drawn..lottas.len()).map(|index| Coming {
            balls: lottas[index],
            undrawn: self.game.pockets() - lottas[..index].iter().sum::<usize>(),
        })
    }

    pub fn solve(&self) -> Result<Solution> {
        self.with_endings(|endings, tally, budget| {
            let rate = tally.exact_payout_rate();
            Ok(Solution {
                draws: tally.count,
                full_clear_draws: tally.full_clears,
                payout_rate_exact: format!("{}/{}", rate.numer(), rate.denom()),
                odds: tally.odds(self.game, distribution(self.game, endings, tally.count, budget)?),
            })
        })
    }

    pub(super) fn tally(&self) -> Result<Tally> {
        self.with_endings(|_, tally, _| Ok(tally))
    }

    /// Hands on every ending with its count of draws, their tally, and what is left of the budget.
    fn with_endings<T>(&self, finish: impl FnOnce(&[(Ending<'_>, u64)], Tally, &Budget) -> Result<T>) -> Result<T> {
        let draws = draws(self.game, self.drawn)?;
        let (mut histories, budget) = (Histories::new(&self.odds_ups), Budget::new());
        let counts = with_boards!(self.game, &self.board, Budget::BOARDS, |boards| self.count_endings(
            boards,
            &mut histories,
            &budget
        ))?;
        Budget::hold(2 * counts.iter().map(Vec::len).sum::<usize>())?;
        let mut endings = Vec::new();
        for (history, counts) in (0..).zip(counts) {
            endings
                .extend(counts.into_iter().map(|(result, draws)| (ending(result, histories.odds_ups(history)), draws)));
        }
        let mut tally = Tally::default();
        for &(ending, draws) in &endings {
            tally.count(ending.won, ending.full_clear, draws);
            tally.pay(self.game.mean_payout(ending), draws);
        }
        debug_assert_eq!(tally.count, draws);
        finish(&endings, tally, &budget)
    }

    /// For each history, the results that end the game with it, and the count of draws that lead to each.
    fn count_endings(
        &self,
        mut boards: impl Boards,
        histories: &mut Histories,
        budget: &Budget,
    ) -> Result<Vec<Counts>, TooLarge> {
        let mut states = vec![vec![(boards.root(), 1)]];
        let lottas: Vec<Coming> = self.lottas().collect();
        let Some((&last, earlier)) = lottas.split_last() else {
            return Ok(vec![vec![(boards.node(boards.root()).result(), 1)]]);
        };
        let mut sums = Sums::default();
        for &lotta in earlier {
            states = advance(&mut boards, histories, &mut sums, budget, states, lotta, |_, id| id)?;
        }
        advance(&mut boards, histories, &mut sums, budget, states, last, |boards, id| boards.node(id).result())
    }
}

/// Carries each history's counts through one lotta, and adds them up by the `key` of the board that they reach.
#[inline(never)]
fn advance<B: Boards>(
    boards: &mut B,
    histories: &mut Histories,
    sums: &mut Sums,
    budget: &Budget,
    states: Vec<Counts>,
    lotta: Coming,
    key: impl Fn(&B, BoardId) -> u32,
) -> Result<Vec<Counts>, TooLarge> {
    // Most lists grow, and room made now saves growing each several times.
    let mut reached: Vec<Counts> = states.iter().map(|counts| Vec::with_capacity(counts.len().min(1024) + 8)).collect();
    let (mut held, known) = (0, states.len());
    for (history, counts) in (0..).zip(states) {
        for (id, draws) in counts {
            let board = boards.node(id);
            lotta.each_landing(
                boards,
                &board,
                budget,
                #[inline(always)]
                |boards, landing| {
                    let (next, draws) = (key(boards, landing.next), draws * landing.ways);
                    // Most landings earn nothing and stay in this history, where a flat table adds them up.
                    if !landing.large {
                        sums.add(next, draws);
                        return Ok(());
                    }
                    grown(&mut reached, histories.after(history, boards, &board, landing.gone)).push((next, draws));
                    held += 1;
                    Budget::hold(held + histories.held())
                },
            )?;
        }
        held += sums.len;
        Budget::hold(held + histories.held())?;
        // Parents mostly come before their children, so this merges nearly all that other histories send here. A
        // key that stands twice costs only time.
        sums.merge_into(grown(&mut reached, history));
    }
    reached.iter_mut().skip(known).for_each(|counts| sums.merge_into(counts));
    Ok(reached)
}

/// Counts of draws by board or, once the game has ended, by result.
type Counts = Vec<(u32, u64)>;

/// Adds up counts above 0 by key.
#[derive(Default)]
struct Sums {
    by_key: Vec<u64>,
    /// The first `len` are the keys in use. There is always room for one more.
    keys: Vec<u32>,
    len: usize,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, key: u32, draws: u64) {
        if key as usize >= self.by_key.len() {
            self.make_room(key as usize + 1);
        }
        // Whether a key is new cannot be predicted, so this has no branch on it.
        let sum = self.by_key[key as usize];
        self.by_key[key as usize] = sum + draws;
        self.keys[self.len] = key;
        self.len += usize::from(sum == 0);
    }

    #[cold]
    fn make_room(&mut self, keys: usize) {
        self.by_key.resize(keys.next_power_of_two(), 0);
        self.keys.resize(self.by_key.len() + 1, 0);
    }

    /// Moves the sums to `counts`, which then has each key once.
    fn merge_into(&mut self, counts: &mut Counts) {
        counts.drain(..).for_each(|(key, draws)| self.add(key, draws));
        let keys = &self.keys[..std::mem::take(&mut self.len)];
        counts.extend(keys.iter().map(|&key| (key, std::mem::take(&mut self.by_key[key as usize]))));
    }
}
