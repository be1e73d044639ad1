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
type Word = [u8; WORD];

pub struct KnownBoards {
    /// Each board's drops, `words` to a board.
    drops: Vec<Word>,
    words: usize,
    ids: HashTable<BoardId>,
}

impl KnownBoards {
    pub fn new(crystal_count: usize) -> KnownBoards {
        KnownBoards {
            drops: Vec::new(),
            words: crystal_count.div_ceil(WORD),
            ids: HashTable::with_capacity(USUAL_BOARDS),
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

    /// The id of the board in a lane of the batch, which may be a new one.
    #[inline(always)]
    pub fn find(&mut self, batch: &Batch<LANES>, lane: usize) -> BoardId {
        let words = self.words;

        // The board is stored as if it were new, and taken off again if it is not.
        let new = self.ids.len() as BoardId;
        let (by_word, _) = batch.drops.as_chunks::<WORD>();
        let new_words = by_word[..words]
            .iter()
            .map(|crystals| std::array::from_fn(|crystal| crystals[crystal].0[lane % LANES]));
        self.drops.extend(new_words);

        let words_of = |id: BoardId| {
            let drops = &self.drops[id as usize * words..][..words];
            drops.iter().map(|&word| u128::from_le_bytes(word))
        };
        let hash =
            |&id: &BoardId| words_of(id).fold(0, |hash, word| FxBuildHasher.hash_one((hash, word)));
        let new_hash = hash(&new);
        let first_word = self.drops[new as usize * words];
        let is_same = |&id: &BoardId| {
            let starts_alike = self.drops[id as usize * words] == first_word;
            starts_alike && (words == 1 || words_of(id).eq(words_of(new)))
        };
        if let Some(&id) = self.ids.find(new_hash, is_same) {
            self.drops.truncate(new as usize * words);
            return id;
        }
        self.ids.insert_unique(new_hash, new, hash);
        new
    }
}
