//! Plays games without a table, many side by side.

use rand_pcg::Pcg64Mcg;

use super::balls::BATCH;
use super::picks::random_payout;
use super::pockets::sorted_wheel;
use super::results::Results;
use crate::game::batch::{Batch, CrystalSet, Lanes, play_lotta};
use crate::game::{Game, OddsUp, Raised, members};
use crate::odds::boards::Finish;

/// With fewer, more time goes on the loops over crystals than on the work in them.
const LANES: usize = 256;

pub struct Direct<'a> {
    game: &'a Game,
    wheel: Vec<CrystalSet>,
    start: Box<Batch<LANES>>,
    /// Those of the game in each lane.
    odds_ups: Vec<Vec<OddsUp>>,
    /// The games in which no pick matters, by their [`Finish`].
    settled: Vec<u64>,
}

impl<'a> Direct<'a> {
    pub fn new(game: &'a Game) -> Direct<'a> {
        Direct {
            game,
            wheel: sorted_wheel(game),
            start: Box::new(Batch::repeating(&game.crystals, &game.start)),
            odds_ups: vec![Vec::new(); LANES],
            settled: vec![0; Finish::every(game.prizes.chests()).count()],
        }
    }

    /// Plays a game for each of the `words`, which draw the picks.
    #[inline(always)]
    pub fn play(
        &mut self,
        balls: &[[u8; BATCH]],
        words: &[u16],
        rng: &mut Pcg64Mcg,
        results: &mut Results,
    ) {
        let game = self.game;
        for (block, words) in words.chunks(LANES).enumerate() {
            let boards = self.play_block(balls, block);
            let ends = boards.ends(&game.crystals, game.rules.chest_line);
            for (lane, (odds_ups, &word)) in self.odds_ups.iter_mut().zip(words).enumerate() {
                odds_ups.sort_unstable();
                let ending = ends.ending(lane, odds_ups);
                if odds_ups.is_empty() {
                    let finish = Finish::new(ending.won, ending.full_clear);
                    self.settled[u32::from(finish) as usize] += 1;
                } else {
                    let payout = random_payout(&game.prizes, ending, word, rng);
                    results.record(&game.prizes, ending, payout, 1);
                }
            }
        }
    }

    #[inline(always)]
    fn play_block(&mut self, balls: &[[u8; BATCH]], block: usize) -> Batch<LANES> {
        let game = self.game;
        let mut boards = Batch::clone(&self.start);
        let mut struck = vec![Lanes::NONE; game.crystals.list.len()];
        let mut balls = balls.iter();
        self.odds_ups.iter_mut().for_each(Vec::clear);
        for &count in &game.rules.lottas {
            struck.fill(Lanes::NONE);
            for pockets in balls.by_ref().take(count) {
                self.strike(Lanes(pockets.as_chunks().0[block]), &mut struck);
            }
            play_lotta(game, &mut boards, &struck, |lane, odds_up| {
                self.odds_ups[lane].push(odds_up)
            });
        }
        boards
    }

    /// Marks the crystals that hold the number of each lane's pocket.
    #[inline(always)]
    fn strike(&self, pockets: Lanes<LANES>, struck: &mut [Lanes<LANES>]) {
        for (pocket, &holders) in (0..).zip(&self.wheel) {
            let is_drawn = pockets.equals(Lanes::splat(pocket));
            for crystal in members(holders) {
                struck[crystal] = struck[crystal] | is_drawn;
            }
        }
    }

    pub fn finish(self, results: &mut Results) {
        let settled = Finish::every(self.game.prizes.chests()).zip(self.settled);
        for (finish, games) in settled.filter(|&(_, games)| games > 0) {
            let ending = finish.with(&[]);
            let payout = self.game.prizes.payout(ending, &Raised::default());
            results.record(&self.game.prizes, ending, payout, games);
        }
    }
}
