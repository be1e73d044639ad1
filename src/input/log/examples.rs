//! The made-up games that the template comes with.

use crate::study::log::record::Record;

const DAY: &str = "2026-12-01";
/// The draw, the bet and the win of each.
const EXAMPLES: [(&str, u64, u64); 7] = [
    ("13,14,1/5,9/2/7/20", 100, 750),
    ("15,18,25/23,17/19/7/6", 100, 60),
    ("5,3,18/21,2/20/13/15", 100, 0),
    ("17,16,21/20,6/4/15/10", 100, 110),
    ("11,15,19/7,17/8/10/16", 100, 20),
    ("3,2,24/7,8/20/1/15", 100, 50),
    ("", 123, 456),
];

pub fn is_example(game: &Record) -> bool {
    let is_this = |&(draw, bet, win): &(&str, u64, u64)| {
        let own = || game.draw.as_ref().map(ToString::to_string);
        game.money() == Some((bet, win)) && own().unwrap_or_default() == draw
    };
    game.date() == DAY && EXAMPLES.iter().any(is_this)
}
