//! The figures of cards that are already solved, since the log is checked again after every game.

use std::hash::Hash;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::game::{Card, Game, Payout};
use crate::report::json;
use crate::study::check::{Afresh, Solver};

pub static SOLVER: LazyLock<Remembered<Afresh>> = LazyLock::new(|| Remembered::new(Afresh));

/// Past this many figures of a kind, they are forgotten, so that a phone's memory does not fill.
const MOST_KEPT: usize = 20_000;

/// All that a card's figures depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Setup {
    card: Card,
    rules: String,
}

impl Setup {
    fn of(game: &Game) -> Setup {
        Setup {
            card: game.card.clone(),
            rules: json::rules_file(&game.rules),
        }
    }
}

struct Memo<Key, Value>(Mutex<FxHashMap<Key, Value>>);

impl<Key: Eq + Hash, Value: Clone> Memo<Key, Value> {
    fn kept(&self) -> MutexGuard<'_, FxHashMap<Key, Value>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get_or(&self, key: Key, work: impl FnOnce() -> Result<Value>) -> Result<Value> {
        if let Some(value) = self.kept().get(&key) {
            return Ok(value.clone());
        }
        let value = work()?;
        let mut kept = self.kept();
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert(key, value.clone());
        Ok(value)
    }
}

/// Asks another solver each question once.
pub struct Remembered<S> {
    solver: S,
    rates: Memo<Setup, f64>,
    payouts: Memo<Setup, Vec<(Payout, f64)>>,
}

impl<S> Remembered<S> {
    pub fn new(solver: S) -> Self {
        Remembered {
            solver,
            rates: Memo(Mutex::default()),
            payouts: Memo(Mutex::default()),
        }
    }
}

impl<S: Solver> Solver for Remembered<S> {
    fn payout_rate(&self, game: &Game) -> Result<f64> {
        let solve = || self.solver.payout_rate(game);
        self.rates.get_or(Setup::of(game), solve)
    }

    fn payouts(&self, game: &Game) -> Result<Vec<(Payout, f64)>> {
        let solve = || self.solver.payouts(game);
        self.payouts.get_or(Setup::of(game), solve)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::game::Rules;

    #[derive(Default)]
    struct Counting(AtomicUsize);

    impl Solver for Counting {
        fn payout_rate(&self, game: &Game) -> Result<f64> {
            self.0.fetch_add(1, Ordering::Relaxed);
            Afresh.payout_rate(game)
        }

        fn payouts(&self, game: &Game) -> Result<Vec<(Payout, f64)>> {
            self.0.fetch_add(1, Ordering::Relaxed);
            Afresh.payouts(game)
        }
    }

    #[test]
    fn each_card_is_solved_once_under_each_set_of_rules() {
        let fewer_balls = Rules {
            lottas: vec![1, 1],
            ..Rules::default()
        };
        let remembered = Remembered::new(Counting::default());
        for _visit in 0..2 {
            for rules in [&Rules::default(), &fewer_balls] {
                for line in ["RRG/RGG/BBB", "RGB/RGB/RGG"] {
                    let game = Game::new(&line.parse().unwrap(), rules).unwrap();
                    assert_eq!(remembered.payout_rate(&game), Afresh.payout_rate(&game));
                    assert_eq!(remembered.payouts(&game), Afresh.payouts(&game));
                }
            }
        }
        assert_eq!(remembered.solver.0.into_inner(), 2 * 2 * 2);
    }
}
