//! One thread's share of a simulation: it draws balls, plays them, and counts what they pay.

use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;

use super::picks;
use super::random::Streams;
use super::table::{Slots, Table, sorted_wheel};
use super::tally::Tally;
use super::vector::Instructions;
use super::wheel::{self, BATCH};
use crate::game::{Board, CrystalSet, Ending, Game, MAX_BALLS, OddsUp, Payout};

const TURNS: usize = 2;

/// Games counted by how they ended and what they paid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub tally: Tally,
    pub payouts: FxHashMap<Payout, u64>,
}

impl Results {
    fn record(&mut self, ending: Ending<'_>, payout: Payout, games: u64) {
        self.tally.count(ending.won, ending.full_clear, games);
        self.tally.pay(u128::from(payout.0) * Ending::PARTS, games);
        *self.payouts.entry(payout).or_default() += games;
    }

    pub fn merge(&mut self, other: Results) {
        self.tally.merge(&other.tally);
        other.payouts.into_iter().for_each(|(payout, games)| *self.payouts.entry(payout).or_default() += games);
    }
}

/// With a table or without, it uses the same random numbers in the same way, so the results are the same.
pub struct Player<'a> {
    game: &'a Game,
    start: Board,
    wheel: Vec<CrystalSet>,
    table: Option<&'a Table>,
    /// Games by the table's slots, not yet in `results`. Games in a row often end alike, and each would wait for the
    /// one before if they did not take turns at several counters.
    counts: Vec<[u64; TURNS]>,
    results: Results,
}

impl<'a> Player<'a> {
    pub fn new(game: &'a Game, table: Option<&'a Table>) -> Player<'a> {
        let counts = vec![[0; TURNS]; table.map_or(0, |table| table.slot_count)];
        Player { game, start: game.start(), wheel: sorted_wheel(game), table, counts, results: Results::default() }
    }

    pub fn play(&mut self, rng: Pcg64Mcg, games: usize, instructions: Instructions) {
        instructions.run(
            #[inline(always)]
            || self.play_batches(rng, games),
        );
    }

    #[inline(always)]
    fn play_batches(&mut self, mut rng: Pcg64Mcg, games: usize) {
        let balls = &mut [[0; BATCH]; MAX_BALLS][..self.game.rules.balls()];
        let (mut words, mut endings) = ([0; BATCH], [0; BATCH]);
        let mut streams = Streams::new(&mut rng);
        for first in (0..games).step_by(BATCH) {
            wheel::draw(&mut streams, &mut rng, self.game.pockets(), balls, &mut words);
            // One more word for each game, for its odds-up picks.
            streams.fill(&mut words);
            let games = BATCH.min(games - first);
            if let Some(table) = self.table {
                table.play(balls, &mut endings);
                self.count(table, &endings[..games], &words[..games], &mut rng);
            } else {
                self.play_directly(balls, &words[..games], &mut rng);
            }
        }
    }

    #[inline(always)]
    fn count(&mut self, table: &Table, endings: &[u16], words: &[u16], rng: &mut Pcg64Mcg) {
        const LANES: usize = 64;
        let ((ending_blocks, last_endings), (word_blocks, last_words)) =
            (endings.as_chunks::<LANES>(), words.as_chunks::<LANES>());
        let (all_slots, counts) = (&table.slots[..], &mut self.counts[..]);
        for (endings, words) in ending_blocks.iter().zip(word_blocks) {
            let mut slots = [Slots::default(); LANES];
            slots.iter_mut().zip(endings).for_each(|(slots, &ending)| *slots = all_slots[usize::from(ending)]);
            let mut places = [0; LANES];
            for lane in 0..LANES {
                let (way, fair) = picks::draw_quickly(words[lane], slots[lane].ways());
                places[lane] = if fair { slots[lane].first() + way } else { 0 };
            }
            for places in places.as_chunks::<8>().0 {
                places.iter().enumerate().for_each(|(lane, &place)| counts[place as usize][lane % TURNS] += 1);
            }
            if std::mem::take(&mut counts[0]) != [0; TURNS] {
                for lane in (0..LANES).filter(|&lane| places[lane] == 0) {
                    record_random(&mut self.results, self.game, table.ending(endings[lane].into()), words[lane], rng);
                }
            }
        }
        for (&ending, &word) in last_endings.iter().zip(last_words) {
            record_random(&mut self.results, self.game, table.ending(ending.into()), word, rng);
        }
    }

    #[inline(never)]
    fn play_directly(&mut self, balls: &[[u8; BATCH]], words: &[u16], rng: &mut Pcg64Mcg) {
        const LANES: usize = 64;
        let game = self.game;
        let mut odds_ups: [Vec<OddsUp>; LANES] = std::array::from_fn(|_| Vec::new());
        for (first, words) in (0..).step_by(LANES).zip(words.chunks(LANES)) {
            let mut boards = self.start.repeated::<LANES>();
            let mut balls = balls.iter();
            for &count in &game.rules.lottas {
                let mut struck = [0; LANES];
                for pockets in balls.by_ref().take(count) {
                    struck
                        .iter_mut()
                        .zip(&pockets[first..])
                        .for_each(|(struck, &pocket)| *struck |= self.wheel[usize::from(pocket)]);
                }
                game.play(&mut boards, &struck, |lane, odds_up| odds_ups[lane].push(odds_up));
            }
            for ((ending, odds_ups), &word) in game.endings(&boards).into_iter().zip(&mut odds_ups).zip(words) {
                odds_ups.sort_unstable();
                record_random(&mut self.results, game, Ending { odds_ups, ..ending }, word, rng);
                odds_ups.clear();
            }
        }
    }

    pub fn finish(mut self) -> Results {
        let Some(table) = self.table else { return self.results };
        for (index, slots) in table.slots.iter().enumerate() {
            let (ending, counts) = (table.ending(index), &self.counts[slots.first() as usize..][..slots.ways().into()]);
            for (way, games) in
                (0..).zip(counts.iter().map(|turns| turns.iter().sum())).filter(|&(_, games)| games != 0)
            {
                self.results.record(ending, picks::payout_of(self.game, ending, way), games);
            }
        }
        self.results
    }
}

#[inline(never)]
fn record_random(results: &mut Results, game: &Game, ending: Ending<'_>, word: u16, rng: &mut Pcg64Mcg) {
    results.record(ending, picks::random_payout(game, ending, word, rng), 1);
}
