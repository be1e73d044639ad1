//! Gives each distinct board an id, and moves boards to and from the lanes of a batch.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::node::BoardId;
use crate::game::batch::Batch;

pub const LANES: usize = 64;
/// Room for so many boards spares a real card most of the rehashing.
const USUAL_BOARDS: usize = 7000;

/// The drops of so many crystals are hashed and compared as one number.
const WORD: usize = size_of::<u128>();
type DropsWord = [u8; WORD];

pub struct KnownBoards {
    /// Each board's drops, `words` to a board.
    drops: Vec<DropsWord>,
    words: usize,
    ids: HashTable<BoardId>,
    /// The drops of the boards that are being looked for.
    sought: Vec<DropsWord>,
}

impl KnownBoards {
    pub fn new(crystal_count: usize) -> KnownBoards {
        KnownBoards {
            drops: Vec::new(),
            words: crystal_count.div_ceil(WORD),
            ids: HashTable::with_capacity(USUAL_BOARDS),
            sought: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.ids.len()
    }

    /// Puts a board in a lane of the batch.
    #[inline(always)]
    pub fn load(&self, id: BoardId, batch: &mut Batch<LANES>, lane: usize) {
        let words = &self.drops[id as usize * self.words..][..self.words];
        let (by_word, _) = batch.drops.as_chunks_mut::<WORD>();
        for (crystals, word) in by_word.iter_mut().zip(words) {
            for (lanes, &dropped) in crystals.iter_mut().zip(word) {
                // The remainder changes nothing, and spares a bounds check.
                lanes.0[lane % LANES] = dropped;
            }
        }
    }

    /// The id of the board in each of the first `lanes` of the batch. Some may be new.
    pub fn find(&mut self, batch: &Batch<LANES>, lanes: usize) -> [BoardId; LANES] {
        let words = self.words;
        // All are gathered first, since a word that was just written byte by byte is slow to read.
        self.sought.resize(LANES * words, DropsWord::default());
        let (by_word, _) = batch.drops.as_chunks::<WORD>();
        for (word, crystals) in by_word[..words].iter().enumerate() {
            // Four bytes are joined in vector registers, which leaves a quarter as many to move.
            for (place, four) in crystals.as_chunks::<4>().0.iter().enumerate() {
                let byte =
                    |crystal: usize, lane: usize| u32::from(four[crystal].0[lane]) << (8 * crystal);
                let joined: [u32; LANES] = std::array::from_fn(|lane| {
                    byte(0, lane) | byte(1, lane) | byte(2, lane) | byte(3, lane)
                });
                for (board, joined) in self.sought.chunks_exact_mut(words).zip(joined) {
                    board[word].as_chunks_mut().0[place] = joined.to_le_bytes();
                }
            }
        }

        let hash = |board: &[DropsWord]| {
            let words = board.iter().map(|&word| u128::from_le_bytes(word));
            words.fold(0, |hash, word| FxBuildHasher.hash_one((hash, word)))
        };
        let mut found = [0; LANES];
        for (id, board) in found.iter_mut().zip(self.sought.chunks(words).take(lanes)) {
            let stored = |&id: &BoardId| &self.drops[id as usize * words..][..words];
            let is_same = |id: &BoardId| {
                stored(id)
                    .iter()
                    .zip(board)
                    .all(|(one, other)| one == other)
            };
            let new = self.ids.len() as BoardId;
            let entry = self.ids.entry(hash(board), is_same, |id| hash(stored(id)));
            *id = *entry.or_insert(new).get();
            if *id == new {
                self.drops.extend(board.iter().copied());
            }
        }
        found
    }
}
