//! A flat table that adds up counts of draws, or chances.

use std::ops::Add;

/// Adds up weights above 0 by key.
#[derive(Default)]
pub struct Sums<Key, Weight = u64> {
    by_key: Vec<Weight>,
    /// The first `len` are the keys in use. There is always room for one more.
    keys: Vec<Key>,
    len: usize,
}

impl<Key, Weight> Sums<Key, Weight>
where
    Key: Copy + Default + Into<u32>,
    Weight: Copy + Default + PartialEq + Add<Output = Weight>,
{
    #[inline(always)]
    pub fn add(&mut self, key: Key, weight: Weight) {
        let place = key.into() as usize;
        if place >= self.by_key.len() {
            self.make_room(place + 1);
        }
        // Whether a key is new cannot be predicted, so this has no branch on it.
        let sum = self.by_key[place];
        self.by_key[place] = sum + weight;
        self.keys[self.len] = key;
        self.len += usize::from(sum == Weight::default());
    }

    pub fn keys_in_use(&self) -> usize {
        self.len
    }

    #[cold]
    fn make_room(&mut self, keys: usize) {
        self.by_key
            .resize(keys.next_power_of_two(), Weight::default());
        self.keys.resize(self.by_key.len() + 1, Key::default());
    }

    /// Moves the sums to `counts`, which then has each key once.
    #[inline]
    pub fn merge_into(&mut self, counts: &mut Vec<(Key, Weight)>) {
        for (key, weight) in counts.drain(..) {
            self.add(key, weight);
        }
        let len = std::mem::take(&mut self.len);
        counts.extend(self.keys[..len].iter().map(|&key| {
            let sum = std::mem::take(&mut self.by_key[key.into() as usize]);
            (key, sum)
        }));
    }
}
