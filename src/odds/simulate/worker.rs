//! One thread's share of a simulation: it draws balls, plays them, and counts what they pay.

use rand_pcg::Pcg64Mcg;

use super::balls::{self, BATCH};
use super::lookup::{Lookup, Slots, sorted_pockets, sorted_wheel};
use super::picks;
use super::results::Results;
use super::streams::Streams;
use super::uneven::Uneven;
use crate::game::batch::{Batch, CrystalSet, play_lotta};
use crate::game::{Chests, Ending, Game, MAX_BALLS, OddsUp, Prizes};
use crate::odds::cpu::Instructions;

const TURNS: usize = 2;

/// With a table or without, it uses the same random numbers in the same way, so the results are the
/// same.
pub struct Worker<'a> {
    game: &'a Game,
    wheel: Vec<CrystalSet>,
    uneven: Option<Uneven>,
    table: Option<&'a Lookup>,
    /// Games by the table's slots, not yet in `results`. Games in a row often end alike, and each
    /// would wait for the one before if they did not take turns at several counters.
    counts: Vec<[u64; TURNS]>,
    results: Results,
}

impl<'a> Worker<'a> {
    pub fn new(game: &'a Game, table: Option<&'a Lookup>) -> Worker<'a> {
        let counts = vec![[0; TURNS]; table.map_or(0, |table| table.slot_count)];
        let sorted = |weights: Vec<f64>| {
            sorted_pockets(game)
                .into_iter()
                .map(|pocket| weights[pocket])
                .collect()
        };
        let uneven = game.rules.pocket_weights().map(sorted).map(Uneven::new);
        Worker {
            game,
            wheel: sorted_wheel(game),
            uneven,
            table,
            counts,
            results: Results::default(),
        }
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
            match &self.uneven {
                None => balls::draw(
                    &mut streams,
                    &mut rng,
                    self.game.pockets(),
                    balls,
                    &mut words,
                ),
                Some(uneven) => uneven.draw(&mut rng, balls),
            }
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
    fn count(&mut self, table: &Lookup, endings: &[u16], words: &[u16], rng: &mut Pcg64Mcg) {
        const LANES: usize = 64;
        let ((ending_blocks, last_endings), (word_blocks, last_words)) =
            (endings.as_chunks::<LANES>(), words.as_chunks::<LANES>());
        let (all_slots, counts) = (&table.slots[..], &mut self.counts[..]);
        for (endings, words) in ending_blocks.iter().zip(word_blocks) {
            let mut slots = [Slots::default(); LANES];
            slots
                .iter_mut()
                .zip(endings)
                .for_each(|(slots, &ending)| *slots = all_slots[usize::from(ending)]);
            let mut places = [0; LANES];
            for lane in 0..LANES {
                let (way, fair) = picks::draw_quickly(words[lane], slots[lane].ways());
                places[lane] = if fair { slots[lane].first() + way } else { 0 };
            }
            for places in places.as_chunks::<8>().0 {
                places
                    .iter()
                    .enumerate()
                    .for_each(|(lane, &place)| counts[place as usize][lane % TURNS] += 1);
            }
            if std::mem::take(&mut counts[0]) != [0; TURNS] {
                for lane in (0..LANES).filter(|&lane| places[lane] == 0) {
                    record_random(
                        &mut self.results,
                        &self.game.prizes,
                        table.ending(endings[lane].into()),
                        words[lane],
                        rng,
                    );
                }
            }
        }
        for (&ending, &word) in last_endings.iter().zip(last_words) {
            record_random(
                &mut self.results,
                &self.game.prizes,
                table.ending(ending.into()),
                word,
                rng,
            );
        }
    }

    #[inline(always)]
    fn play_directly(&mut self, balls: &[[u8; BATCH]], words: &[u16], rng: &mut Pcg64Mcg) {
        const LANES: usize = 64;
        let (game, crystals) = (self.game, &self.game.crystals);
        let start = Batch::<LANES>::repeating(crystals, &game.start);
        let mut odds_ups: [Vec<OddsUp>; LANES] = std::array::from_fn(|_| Vec::new());
        for (first, words) in (0..).step_by(LANES).zip(words.chunks(LANES)) {
            let mut boards = start.clone();
            let mut balls = balls.iter();
            for &count in &game.rules.lottas {
                let mut struck = [0; LANES];
                for pockets in balls.by_ref().take(count) {
                    struck
                        .iter_mut()
                        .zip(&pockets[first..])
                        .for_each(|(struck, &pocket)| *struck |= self.wheel[usize::from(pocket)]);
                }
                play_lotta(
                    (crystals, &game.rules, &game.prizes),
                    &mut boards,
                    &struck,
                    |lane, odds_up| odds_ups[lane].push(odds_up),
                );
            }
            let (won, empty) = (
                boards.chests_won(crystals, game.rules.chest_line),
                boards.empty(crystals),
            );
            for (lane, (odds_ups, &word)) in odds_ups.iter_mut().zip(words).enumerate() {
                odds_ups.sort_unstable();
                let ending = Ending {
                    won: Chests(won[lane]),
                    full_clear: empty.0[lane] != 0,
                    odds_ups,
                };
                record_random(&mut self.results, &game.prizes, ending, word, rng);
                odds_ups.clear();
            }
        }
    }

    pub fn finish(mut self) -> Results {
        let Some(table) = self.table else {
            return self.results;
        };
        for (index, slots) in table.slots.iter().enumerate() {
            let (ending, counts) = (
                table.ending(index),
                &self.counts[slots.first() as usize..][..slots.ways().into()],
            );
            for (way, games) in (0..)
                .zip(counts.iter().map(|turns| turns.iter().sum()))
                .filter(|&(_, games)| games != 0)
            {
                self.results.record(
                    ending,
                    picks::payout_of(&self.game.prizes, ending, way),
                    games,
                );
            }
        }
        self.results
    }
}

#[inline(never)]
fn record_random(
    results: &mut Results,
    prizes: &Prizes,
    ending: Ending<'_>,
    word: u16,
    rng: &mut Pcg64Mcg,
) {
    results.record(ending, picks::random_payout(prizes, ending, word, rng), 1);
}
