//! A position as the part of a link after its `#`: `sum=CHECKSUM&card=LINE&drawn=13,14&raised=4`.
//!
//! The checksum comes first, so that a link that is cut anywhere after it is known to be cut.

use serde::{Deserialize, Serialize};

use super::Asker;
use super::card::{Grids, even_if_unnumbered, read_card_line};
use super::game::Moment;
use crate::error::{Result, error};
use crate::game::{Game, REAL_SIZE};
use crate::input::{fold, is_cell, read_picks};
use crate::lang::join;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shared {
    moment: Moment,
    /// The card with the numbers entered so far, if the moment is still on its layout.
    unfinished: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Linked {
    grids: Grids,
    /// Whether its numbers were still being entered, so that it is played on its layout.
    is_unfinished: bool,
    balls: Vec<u8>,
    /// The chest that each odds-up raised, or 0.
    raised: Vec<usize>,
    /// Whether it has no checksum, and ends with what looks like only the start of a real card.
    seems_cut: bool,
}

pub fn write(_: &Asker<'_>, Shared { moment, unfinished }: Shared) -> Result<String> {
    let mut pairs = vec![("card", moment.card)];
    pairs.extend(unfinished.map(|card| ("numbers", card)));
    if !moment.balls.is_empty() {
        pairs.push(("drawn", join(&moment.balls, ",")));
    }
    if moment.raised.iter().any(|&chest| chest != 0) {
        pairs.push(("raised", join(&moment.raised, ",")));
    }
    let plain = join(
        pairs.iter().map(|(key, value)| format!("{key}={value}")),
        "&",
    );
    let mut link = form_urlencoded::Serializer::new(String::new());
    link.append_pair("sum", &format!("{:08x}", crc32fast::hash(plain.as_bytes())));
    link.extend_pairs(pairs);
    // These two are safe after a `#`, and keep the link readable.
    Ok(link.finish().replace("%2C", ",").replace("%2F", "/"))
}

/// Messengers add parameters of their own, and take the end of a sentence for part of a link.
pub fn read(asker: &Asker<'_>, link: String) -> Result<Linked> {
    let pairs = form_urlencoded::parse(link.as_bytes());
    let plain = join(pairs.map(|(key, value)| format!("{key}={value}")), "&");
    if plain.starts_with("sum=") || !plain.contains("card=") {
        let whole = proven(&plain)
            .ok_or_else(|| error!(Syntax, "it is cut short", "途中で切れています"))?;
        let linked = position(asker, whole)?;
        return Ok(Linked {
            seems_cut: false,
            ..linked
        });
    }
    let bare = without_words(&plain);
    // A full stop may as well be an empty cell, so it is tried as one first.
    position(asker, bare).or_else(|error| position(asker, bare.strip_suffix('.').ok_or(error)?))
}

/// What follows the checksum, as far as it covers.
fn proven(link: &str) -> Option<&str> {
    let (sum, rest) = link.strip_prefix("sum=")?.split_once('&')?;
    let sum = u32::from_str_radix(sum, 16).ok()?;
    let mut hasher = crc32fast::Hasher::new();
    let last = rest.bytes().position(|byte| {
        hasher.update(&[byte]);
        hasher.clone().finalize() == sum
    })?;
    rest.get(..=last)
}

fn without_words(link: &str) -> &str {
    // A `?` that the link goes on after is an unknown number, and then so are the others.
    let goes_on = |rest: &str| rest.starts_with(['R', 'G', 'B', 'P', '/', '&']);
    let has_unknown = link.split('?').skip(1).any(goes_on);
    let ends_link = |c| "。」』）！？!)>\"".contains(c) || (c == '?' && !has_unknown);
    let mut parts = link.split(ends_link);
    let is_of_words = |c: char| {
        let folded = fold(c.encode_utf8(&mut [0; 4]));
        !folded.is_ascii() && !is_cell(&folded)
    };
    parts
        .next()
        .unwrap_or_default()
        .trim_end_matches(is_of_words)
}

fn position(asker: &Asker<'_>, link: &str) -> Result<Linked> {
    let value = |wanted: &str| {
        let mut pairs = link.split('&').filter_map(|pair| pair.split_once('='));
        pairs
            .find(|&(key, _)| key == wanted)
            .map_or("", |(_, value)| value)
    };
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
    let is_unfinished = !value("numbers").is_empty();
    let numbered = is_unfinished.then(|| read_card_line(value("numbers")));
    let ends_with_card = value("drawn").is_empty();
    Ok(Linked {
        grids: Grids::of(numbered.transpose()?.as_ref().unwrap_or(&game.card)),
        is_unfinished,
        balls: draw.balls().collect(),
        raised,
        seems_cut: ends_with_card && is_start_of_real(&game),
    })
}

fn is_start_of_real(game: &Game) -> bool {
    let (width, height) = REAL_SIZE;
    let rows = game.card.colours().height();
    let lacks_numbers = game.card.is_numbered() && !game.absent_numbers().is_empty();
    rows == 1 || (game.width() == width && (lacks_numbers || rows < height))
}
