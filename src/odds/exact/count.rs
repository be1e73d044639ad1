//! Carries counts of draws from one lotta to the next, on an even wheel.

use crate::odds::boards::{BallsToLand, BoardId, Boards, Finish, Histories, HistoryId};
use crate::odds::budget::{Budget, TooLarge};

/// For each history, counts of draws by board or, once the game has ended, by finish.
type Counts<Key> = Vec<Vec<(Key, u64)>>;

/// Each ending with its count of draws.
pub fn count_endings(
    boards: &impl Boards,
    histories: &mut Histories,
    lottas: &[BallsToLand],
    budget: &Budget,
) -> Result<Vec<(Finish, HistoryId, u64)>, TooLarge> {
    let finish = |id| Finish::of(&boards.node(id));
    let Some((&last, earlier)) = lottas.split_last() else {
        return Ok(vec![(finish(boards.root()), Histories::ROOT, 1)]);
    };
    let (mut counts, mut sums) = (vec![vec![(boards.root(), 1)]], Sums::default());
    for &lotta in earlier {
        counts = advance(boards, histories, &mut sums, budget, counts, lotta, |id| id)?;
    }
    let ends = advance(
        boards,
        histories,
        &mut Sums::default(),
        budget,
        counts,
        last,
        finish,
    )?;
    Budget::hold(2 * ends.iter().map(Vec::len).sum::<usize>())?;
    Ok(flattened(&ends).collect())
}

/// Follows the game, and tells `after_lotta` of each board and history, with its count of draws, after each lotta.
pub fn walk(
    boards: &impl Boards,
    histories: &mut Histories,
    lottas: &[BallsToLand],
    budget: &Budget,
    mut after_lotta: impl FnMut(&Histories, &[(BoardId, HistoryId, f64)]),
) -> Result<Vec<(BoardId, HistoryId, f64)>, TooLarge> {
    let (mut counts, mut sums, mut reached) =
        (vec![vec![(boards.root(), 1)]], Sums::default(), Vec::new());
    for &lotta in lottas {
        counts = advance(boards, histories, &mut sums, budget, counts, lotta, |id| id)?;
        reached = flattened(&counts)
            .map(|(id, history, draws)| (id, history, draws as f64))
            .collect();
        after_lotta(histories, &reached);
    }
    Ok(reached)
}

fn flattened<Key: Copy>(counts: &Counts<Key>) -> impl Iterator<Item = (Key, HistoryId, u64)> {
    (0..).zip(counts).flat_map(|(history, counts)| {
        counts
            .iter()
            .map(move |&(key, draws)| (key, history, draws))
    })
}

/// Carries each history's counts through one lotta, and adds them up by the `key` of the board that they reach.
#[inline(never)]
fn advance<Key: Copy + Default + Into<u32>>(
    boards: &impl Boards,
    histories: &mut Histories,
    sums: &mut Sums<Key>,
    budget: &Budget,
    counts: Counts<BoardId>,
    lotta: BallsToLand,
    key: impl Fn(BoardId) -> Key,
) -> Result<Counts<Key>, TooLarge> {
    // Most lists grow, and room made now saves growing each several times.
    let mut reached: Counts<Key> = counts
        .iter()
        .map(|counts| Vec::with_capacity(counts.len().min(1024) + 8))
        .collect();
    let (mut held, known) = (0, counts.len());
    for (history, counts) in (0..).zip(counts) {
        for (id, draws) in counts {
            let board = boards.node(id);
            lotta.each_landing(
                boards,
                &board,
                budget,
                #[inline(always)]
                |landing| {
                    let (next, draws) = (key(landing.next), draws * landing.ways);
                    // Most landings earn nothing and stay in this history, where a flat table adds them up.
                    if !landing.large {
                        sums.add(next, draws);
                        return Ok(());
                    }
                    let after = histories.after(history, boards, &board, landing.gone) as usize;
                    if after >= reached.len() {
                        reached.resize_with(after + 1, Vec::new);
                    }
                    reached[after].push((next, draws));
                    held += 1;
                    Budget::hold(held + histories.held())
                },
            )?;
        }
        held += sums.len;
        Budget::hold(held + histories.held())?;
        // Parents mostly come before their children, so this merges nearly all that other histories send here. A
        // key that stands twice costs only time.
        sums.merge_into(&mut reached[history as usize]);
    }
    reached
        .iter_mut()
        .skip(known)
        .for_each(|counts| sums.merge_into(counts));
    Ok(reached)
}

/// Adds up counts above 0 by key.
#[derive(Default)]
struct Sums<Key> {
    by_key: Vec<u64>,
    /// The first `len` are the keys in use. There is always room for one more.
    keys: Vec<Key>,
    len: usize,
}

impl<Key: Copy + Default + Into<u32>> Sums<Key> {
    #[inline(always)]
    fn add(&mut self, key: Key, draws: u64) {
        let place = key.into() as usize;
        if place >= self.by_key.len() {
            self.make_room(place + 1);
        }
        // Whether a key is new cannot be predicted, so this has no branch on it.
        let sum = self.by_key[place];
        self.by_key[place] = sum + draws;
        self.keys[self.len] = key;
        self.len += usize::from(sum == 0);
    }

    #[cold]
    fn make_room(&mut self, keys: usize) {
        self.by_key.resize(keys.next_power_of_two(), 0);
        self.keys.resize(self.by_key.len() + 1, Key::default());
    }

    /// Moves the sums to `counts`, which then has each key once.
    fn merge_into(&mut self, counts: &mut Vec<(Key, u64)>) {
        counts
            .drain(..)
            .for_each(|(key, draws)| self.add(key, draws));
        let keys = &self.keys[..std::mem::take(&mut self.len)];
        counts.extend(
            keys.iter()
                .map(|&key| (key, std::mem::take(&mut self.by_key[key.into() as usize]))),
        );
    }
}
