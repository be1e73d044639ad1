//! One thread's share of a simulation: it draws balls, plays them, and counts what they pay.

use rand_pcg::Pcg64Mcg;

use super::balls::{BATCH, Even};
use super::direct::Direct;
use super::lookup::{Lookup, SPARE_SLOT, Slots};
use super::picks;
use super::pockets::sorted_pockets;
use super::results::Results;
use super::streams::Streams;
use super::uneven::Uneven;
use crate::game::{Ending, Game, MAX_BALLS, Prizes};
use crate::odds::cpu::Instructions;

/// The counters for each slot. Games in a row often end alike, and each would wait for the one
/// before if they did not take turns.
const TURNS: usize = 2;
/// The games that are counted side by side.
const LANES: usize = 64;
/// The counts that are written out one after another, with no loop between them.
const UNROLLED: usize = 8;

/// With a table or without, it uses the same random numbers in the same way, so the results are the
/// same.
pub struct Worker<'a> {
    game: &'a Game,
    direct: Direct<'a>,
    even: Even,
    uneven: Option<Uneven>,
    table: Option<&'a Lookup>,
    /// Games by the table's slots, not yet in `results`.
    counts: Vec<[u64; TURNS]>,
    results: Results,
}

impl<'a> Worker<'a> {
    pub fn new(game: &'a Game, table: Option<&'a Lookup>) -> Worker<'a> {
        let counts = vec![[0; TURNS]; table.map_or(0, |table| table.slot_count)];
        let uneven = game.rules.pocket_weights().map(|weights| {
            let pockets = sorted_pockets(game);
            Uneven::new(pockets.iter().map(|&pocket| weights[pocket]).collect())
        });
        Worker {
            game,
            direct: Direct::new(game),
            even: Even::new(game.pockets(), game.rules.balls()),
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
        let mut endings = [0; BATCH];
        let mut streams = Streams::new(&mut rng);
        for first in (0..games).step_by(BATCH) {
            match &self.uneven {
                None => self.even.draw(&mut streams, &mut rng, balls),
                Some(uneven) => uneven.draw(&mut rng, balls),
            }
            // One more word for each game, for its odds-up picks.
            let words = streams.words().map(u16::from_le_bytes);
            let games = BATCH.min(games - first);
            if let Some(table) = self.table {
                table.play(balls, &mut endings);
                self.count(table, &endings[..games], &words[..games], &mut rng);
            } else {
                self.direct
                    .play(balls, &words[..games], &mut rng, &mut self.results);
            }
        }
    }

    /// Counts games by their endings, and by the picks that their `words` draw.
    #[inline(always)]
    fn count(&mut self, table: &Lookup, endings: &[u16], words: &[u16], rng: &mut Pcg64Mcg) {
        let (ending_blocks, last_endings) = endings.as_chunks::<LANES>();
        let (word_blocks, last_words) = words.as_chunks::<LANES>();
        let prizes = &self.game.prizes;
        let all_slots = &table.slots[..];
        let counts = &mut self.counts[..];
        for (endings, words) in ending_blocks.iter().zip(word_blocks) {
            let mut slots = [Slots::default(); LANES];
            for (slots, &ending) in slots.iter_mut().zip(endings) {
                *slots = all_slots[usize::from(ending)];
            }
            let mut places = [0; LANES];
            for lane in 0..LANES {
                let (way, fair) = picks::draw_quickly(words[lane], slots[lane].ways());
                places[lane] = if fair {
                    slots[lane].first() + way
                } else {
                    SPARE_SLOT
                };
            }
            for places in places.as_chunks::<UNROLLED>().0 {
                for (lane, &place) in places.iter().enumerate() {
                    counts[place as usize][lane % TURNS] += 1;
                }
            }

            // A few games have no counters, or a word that may be unfair. They take the slow way.
            let spared = std::mem::take(&mut counts[SPARE_SLOT as usize]);
            if spared != [0; TURNS] {
                for lane in (0..LANES).filter(|&lane| places[lane] == SPARE_SLOT) {
                    let ending = table.ending(endings[lane].into());
                    record_random(&mut self.results, prizes, ending, words[lane], rng);
                }
            }
        }
        for (&ending, &word) in last_endings.iter().zip(last_words) {
            let ending = table.ending(ending.into());
            record_random(&mut self.results, prizes, ending, word, rng);
        }
    }

    pub fn finish(mut self) -> Results {
        let Some(table) = self.table else {
            self.direct.finish(&mut self.results);
            return self.results;
        };
        for (index, slots) in table.slots.iter().enumerate() {
            let ending = table.ending(index);
            let counts = &self.counts[slots.first() as usize..][..slots.ways().into()];
            for (way, turns) in (0..).zip(counts) {
                let games = turns.iter().sum();
                if games != 0 {
                    let payout = picks::payout_of(&self.game.prizes, ending, way);
                    self.results
                        .record(&self.game.prizes, ending, payout, games);
                }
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
    let payout = picks::random_payout(prizes, ending, word, rng);
    results.record(prizes, ending, payout, 1);
}
