//! A game's lottas, in order.

use std::fmt;

use super::rules::{MAX_BALLS, MAX_LOTTA};
use crate::error::{Error, Result, error};
use crate::lang::join;

/// Lottas of distinct balls: a whole game's, or those so far. It displays as `13,14,1/5,9`.
///
/// ```
/// use magical_mine::Draw;
///
/// let draw: Draw = "13 14 1 5".parse()?;
/// assert_eq!(draw.lottas(), [vec![13, 14, 1], vec![5]]);
/// assert_eq!(draw, Draw::from_lottas([&[13, 14, 1][..], &[5]])?);
/// # Ok::<(), magical_mine::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draw(Vec<Vec<u8>>);

pub fn off_the_wheel(number: usize, pockets: usize) -> Error {
    error!(
        OutOfRange,
        "the number {number} is not on the wheel, which runs from 1 to {pockets} (the setting \
         pockets)",
        "番号 {number} はホイールにありません。番号は1から{pockets}までです（設定 pockets）"
    )
}

impl Draw {
    /// Checks lottas against a wheel of so many pockets.
    pub(crate) fn new(lottas: &[Vec<usize>], pockets: usize) -> Result<Draw> {
        let balls = lottas.concat();
        for (index, &ball) in balls.iter().enumerate() {
            if !(1..=pockets).contains(&ball) {
                return Err(off_the_wheel(ball, pockets));
            }
            if balls[..index].contains(&ball) {
                return Err(error!(
                    Mismatch,
                    "the ball {ball} is drawn twice; a pocket takes one ball in a game",
                    "番号 {ball} が2回あります。同じポケットには1ゲームに1回しか入りません"
                ));
            }
        }
        let mut sizes = lottas.iter().map(Vec::len);
        if let Some(count) = sizes.find(|count| !(1..=MAX_LOTTA).contains(count)) {
            return Err(error!(
                OverLimit,
                "a lotta has {count} balls; it may have 1 to {MAX_LOTTA}",
                "1回のロッタにボールが{count}個あります。1個から{MAX_LOTTA}個までです"
            ));
        }
        if balls.len() > MAX_BALLS {
            return Err(error!(
                OverLimit,
                "the draw has {count} balls; the limit is {MAX_BALLS}",
                "ボールが{count}個あります。上限は{MAX_BALLS}個です",
                count = balls.len()
            ));
        }
        let as_bytes = |lotta: &Vec<usize>| lotta.iter().map(|&ball| ball as u8).collect();
        Ok(Draw(lottas.iter().map(as_bytes).collect()))
    }

    /// Cuts a list of balls into lottas of these sizes. The last may be short.
    pub(crate) fn in_lottas_of(
        sizes: &[usize],
        mut balls: &[usize],
        pockets: usize,
    ) -> Result<Draw> {
        let most: usize = sizes.iter().sum();
        if balls.len() > most {
            return Err(error!(
                Mismatch,
                "{count} balls are given, but a game has {most} (in lottas of {lottas})",
                "ボールが{count}個ありますが、1ゲームは{most}個です（ロッタは {lottas} 個）",
                count = balls.len(),
                lottas = join(sizes, ", ")
            ));
        }
        let mut lottas = Vec::new();
        for &size in sizes {
            let (lotta, rest) = balls.split_at(size.min(balls.len()));
            if !lotta.is_empty() {
                lottas.push(lotta.to_vec());
            }
            balls = rest;
        }
        Draw::new(&lottas, pockets)
    }

    /// The balls of each lotta.
    pub fn lottas(&self) -> &[Vec<u8>] {
        &self.0
    }

    /// All the balls, in order.
    pub fn balls(&self) -> impl Iterator<Item = u8> {
        self.0.iter().flatten().copied()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn sizes(&self) -> Vec<usize> {
        self.0.iter().map(Vec::len).collect()
    }

    pub(crate) fn check_fits(&self, pockets: usize) -> Result<()> {
        match self.balls().map(usize::from).find(|&ball| ball > pockets) {
            Some(ball) => Err(off_the_wheel(ball, pockets)),
            None => Ok(()),
        }
    }

    /// Its whole lottas, and the balls of one that has only begun, in a game with lottas of these
    /// sizes.
    pub(crate) fn parted(&self, sizes: &[usize]) -> Result<(Draw, &[u8])> {
        let whole = self
            .0
            .iter()
            .zip(sizes)
            .take_while(|(lotta, size)| lotta.len() == **size)
            .count();
        let size = sizes.get(whole).copied().unwrap_or(0);
        match &self.0[whole..] {
            [] => Ok((self.clone(), &[])),
            [begun] if begun.len() < size => Ok((Draw(self.0[..whole].to_vec()), begun)),
            [odd, ..] => Err(error!(
                Mismatch,
                "lotta {number} has {typed} of {size} balls; the lottas have {all}, and only the \
                 last one typed may be short",
                "ロッタ{number}のボールは{size}個ですが、入力は{typed}個です。ロッタは {all} 個の順で、途中まででよいのは最後のロッタだけです",
                number = whole + 1,
                typed = odd.len(),
                all = join(sizes, ", ")
            )),
        }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.0.iter().map(|lotta| join(lotta, ",")), "/"))
    }
}
