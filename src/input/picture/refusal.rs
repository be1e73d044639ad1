//! Why a picture gives no card. The first line of each is its cause, and the rest what was seen.

use super::frame::WIDTH;
use super::sighting::Sighting;
use crate::error::{Error, error};
use crate::game::{CRYSTAL_CELLS, REAL_CRYSTALS};
use crate::lang::{Lang, join, tr};

pub fn no_card() -> Error {
    error!(
        NoGrid,
        "no card of three or four colours was made out in the picture; cut it to the card, or give \
         the card's corners in pixels, as in --frame 380,78,672,518",
        "画像からカードを読み取れません。カードだけを切り抜くか、--frame 380,78,672,518 のように角の座標を指定してください"
    )
}

pub fn several_cards(cards: &[Sighting]) -> Error {
    let frames = join(
        cards
            .iter()
            .map(|card| format!("\n  --frame={}", card.frame)),
        "",
    );
    error!(
        Ambiguous,
        "the picture shows more than one card; choose one by its frame{frames}",
        "画像に複数のカードが写っています。次のどれかを付けて、1枚を選んでください{frames}"
    )
}

pub fn to_mend(seen: &Sighting) -> Error {
    let line = seen.line();
    if seen.doubtful() == 0 {
        let (fewest, most) = REAL_CRYSTALS.into_inner();
        let (smallest, largest) = CRYSTAL_CELLS.into_inner();
        return error!(
            Mismatch,
            "what was seen is not like a real card, with {fewest} to {most} crystals of {smallest} to \
             {largest} cells; give the card's corners with --frame, or check this card line and give it in \
             place of the picture\n  {line}",
            "読み取った盤面が、実機のカード（{smallest}～{largest}マスのクリスタルが{fewest}～{most}個）と合いません。\
             --frame でカードの角を指定するか、次の1行形式のカードを確かめ、画像の代わりに指定してください\n  {line}"
        );
    }
    let [english, japanese] = [Lang::En, Lang::Ja].map(|lang| {
        let name = |(place, _): (usize, _)| {
            let (row, column) = (place / WIDTH + 1, place % WIDTH + 1);
            tr!(lang, "row {row}, column {column}", "{row}行{column}列")
        };
        let doubtful = seen
            .colours
            .iter()
            .enumerate()
            .filter(|(_, colour)| **colour == 0);
        join(doubtful.map(name), lang.pick("; ", "、"))
    });
    error!(
        Ambiguous,
        "some cells are covered or doubtful; take the picture again, or put their colours for each X \
         in this card line, and give it in place of the picture\n  {line}\n  X: {english}",
        "隠れているか、色がはっきりしないマスがあります。撮り直すか、次の1行形式のカードの X を色（R G B P）に直し、\
         画像の代わりに指定してください\n  {line}\n  X: {japanese}"
    )
}
