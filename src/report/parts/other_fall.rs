//! The games that can settle how crystals fall.

use crate::game::{Board, Game, OtherFall};
use crate::lang::{Lang, tr};
use crate::report::format::colour_name;

/// Names the lowest cell that differs, since a player counts rows from the floor.
pub fn what_to_look_for(lang: Lang, game: &Game, fall: &OtherFall) -> String {
    let colours = |board: &Board| board.picture(&game.card).colours;
    let (own, other) = (colours(&fall.own), colours(&fall.other));
    let mut pairs = own.cells().iter().zip(other.cells());
    let cell = pairs.rposition(|(own, other)| own != other).unwrap_or(0);
    let name = |colour: u8| match colour {
        0 => lang.pick("empty", "空").to_owned(),
        _ => colour_name(lang, colour),
    };
    tr!(
        lang,
        "How crystals fall is assumed, and this game can settle it: after lotta {lotta}, column \
         {column}, row {row} from the floor is {own} under these rules, and {other} under the \
         other value of the setting falling.",
        "落ち方のルールは仮定ですが、このゲームで確かめられます。ロッタ{lotta}のあと、左から{column}列目・下から{row}段目が{own}ならこのルールどおり、{other}なら設定 falling のもう一方の値です。",
        lotta = fall.lotta,
        column = cell % own.width() + 1,
        row = own.height() - cell / own.width(),
        own = name(own.cells()[cell]),
        other = name(other.cells()[cell])
    )
}
