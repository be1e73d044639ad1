//! A position as the part of a link after its `#`: `card=LINE&drawn=13,14&raised=4`.

use serde::Serialize;

use super::Asker;
use super::card::{Grids, even_if_unnumbered};
use super::game::Moment;
use crate::error::{Result, error};
use crate::game::{Game, REAL_SIZE};
use crate::input::read_picks;
use crate::lang::join;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Linked {
    grids: Grids,
    balls: Vec<u8>,
    /// The chest that each odds-up raised, or 0.
    raised: Vec<usize>,
    /// Whether the link ends with a card that looks like only the start of a real one.
    seems_cut: bool,
}

pub fn write(_: &Asker<'_>, moment: Moment) -> Result<String> {
    let mut link = form_urlencoded::Serializer::new(String::new());
    link.append_pair("card", &moment.card);
    if !moment.balls.is_empty() {
        link.append_pair("drawn", &join(&moment.balls, ","));
    }
    if moment.raised.iter().any(|&chest| chest != 0) {
        link.append_pair("raised", &join(&moment.raised, ","));
    }
    // These two are safe after a `#`, and keep the link readable.
    Ok(link.finish().replace("%2C", ",").replace("%2F", "/"))
}

/// Messengers add parameters of their own, and take the end of a sentence for part of a link.
pub fn read(asker: &Asker<'_>, link: String) -> Result<Linked> {
    let pairs: Vec<_> = form_urlencoded::parse(link.as_bytes()).collect();
    let value = |wanted: &str| {
        let pair = pairs.iter().find(|(key, _)| key == wanted);
        pair.map_or("", |(_, value)| without_tail(value))
    };
    if value("card").is_empty() {
        return Err(error!(Syntax, "it has no card=", "card= がありません"));
    }

    let game = even_if_unnumbered(value("card"), &asker.rules)?.game;
    let draw = game.draw(value("drawn"))?;
    // A draw that does not fit the lottas is refused here.
    draw.parted(&asker.rules.lottas)?;
    let mut raised = Vec::new();
    for typed in value("raised").split(',') {
        // 0 holds the place of an odds-up whose chest was not seen.
        if typed == "0" {
            raised.push(0);
        } else {
            let picks = read_picks(typed, game.width())?;
            raised.extend(picks.into_iter().map(|pick| pick.unwrap_or(0)));
        }
    }
    let ends_with_card = value("drawn").is_empty();
    Ok(Linked {
        grids: Grids::of(&game.card),
        balls: draw.balls().collect(),
        raised,
        seems_cut: ends_with_card && is_start_of_real(&game),
    })
}

fn without_tail(value: &str) -> &str {
    let mut parts = value.split(['。', '」', '』', '）', '！', '？', '?', '!', ')', '>', '"']);
    parts.next().unwrap_or_default()
}

fn is_start_of_real(game: &Game) -> bool {
    let (width, height) = REAL_SIZE;
    let rows = game.card.colours().rows().count();
    let lacks_numbers = game.card.is_numbered() && !game.absent_numbers().is_empty();
    let has_no_numbers = !game.card.is_numbered();
    game.width() == width && (lacks_numbers || (rows < height && has_no_numbers))
}
