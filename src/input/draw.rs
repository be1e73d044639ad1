//! Draws and lists of chests.

use super::typed::{fold, is_dash, key};
use crate::error::{Error, Result, error};
use crate::game::{Draw, Game};
use crate::lang::{join, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Ball(usize),
    Comma,
    Slash,
    Open,
    Close,
}

fn unreadable(typed: &str) -> Error {
    error!(
        "{typed} is not a draw; expected numbers in lottas, as in 13,14,1/5,9/2/7/20",
        "{typed} は入賞番号として読めません。13,14,1/5,9/2/7/20 のように書いてください",
        typed = quote(typed)
    )
}

/// A plain list is cut up by the game's `lottas`; anything else is taken as typed.
pub fn read_draw(typed: &str, game: &Game) -> Result<Draw> {
    let tokens = tokens(&fold(typed).replace("->", "/"))?;
    let lottas = if tokens.iter().any(|token| matches!(token, Token::Slash | Token::Open | Token::Close)) {
        marked_lottas(&tokens).ok_or_else(|| unreadable(typed))?
    } else {
        let mut balls = &balls(&tokens).ok_or_else(|| unreadable(typed))?[..];
        if balls.len() > game.rules.balls() {
            return Err(error!(
                "{count} balls, but a game has {most} (in lottas of {lottas})",
                "ボールが{count}個ありますが、1ゲームは{most}個です（ロッタは {lottas} 個）",
                count = balls.len(),
                most = game.rules.balls(),
                lottas = join(&game.rules.lottas, ", ")
            ));
        }
        let lottas = game.rules.lottas.iter().filter_map(|&size| balls.split_off(..size.min(balls.len())));
        lottas.filter(|lotta| !lotta.is_empty()).map(<[usize]>::to_vec).collect()
    };
    Draw::new(&lottas, game)
}

fn tokens(mut rest: &str) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    while let Some(c) = rest.chars().next() {
        let end = if c.is_ascii_digit() {
            rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())
        } else {
            c.len_utf8()
        };
        match c {
            ',' | '、' | ';' => tokens.push(Token::Comma),
            '/' | '|' | '→' => tokens.push(Token::Slash),
            '{' | '[' | '(' => tokens.push(Token::Open),
            '}' | ']' | ')' => tokens.push(Token::Close),
            _ if c.is_whitespace() => {}
            _ => tokens.push(Token::Ball(rest[..end].parse().map_err(|_| unreadable(rest))?)),
        }
        rest = &rest[end..];
    }
    Ok(tokens)
}

/// Balls with perhaps a comma after each. Two commas in a row mean that one is missing.
fn balls(tokens: &[Token]) -> Option<Vec<usize>> {
    let each = tokens.chunk_by(|ball, comma| matches!((ball, comma), (Token::Ball(_), Token::Comma)));
    each.map(|chunk| if let Token::Ball(ball) = chunk[0] { Some(ball) } else { None }).collect()
}

fn marked_lottas(tokens: &[Token]) -> Option<Vec<Vec<usize>>> {
    let mut lottas = Vec::new();
    // Mathematica wraps the whole draw once more.
    let tokens = match tokens {
        [Token::Open, inner @ .., Token::Close]
            if inner.iter().find(|token| matches!(token, Token::Open | Token::Close)) == Some(&Token::Open) =>
        {
            inner
        }
        _ => tokens.strip_suffix(&[Token::Slash]).unwrap_or(tokens),
    };
    for mut part in tokens.split(|&token| token == Token::Slash) {
        if !part.contains(&Token::Open) {
            lottas.push(balls(part)?);
            continue;
        }
        while let Some(first) = part.split_off_first() {
            lottas.push(match *first {
                Token::Ball(ball) => vec![ball],
                Token::Open => {
                    balls(part.split_off(..=part.iter().position(|&token| token == Token::Close)?)?.split_last()?.1)?
                }
                _ => return None,
            });
            part = part.strip_prefix(&[Token::Comma]).unwrap_or(part);
        }
    }
    lottas.iter().all(|lotta| !lotta.is_empty()).then_some(lottas)
}

/// Chests from 1, in the order typed: `1 5`, `3,5`, or `-` for none.
pub fn read_chests(typed: &str, width: usize) -> Result<Vec<usize>> {
    let folded = fold(typed);
    if folded.trim().chars().all(is_dash) || matches!(&key(typed)[..], "none" | "なし") {
        return Ok(Vec::new());
    }
    let words = folded.split([' ', '\t', ',', '、', ';', '・']).filter(|word| !word.is_empty());
    let chest = |word: &str| {
        word.parse().ok().filter(|chest| (1..=width).contains(chest)).ok_or_else(|| {
            error!(
                "{word} is not a chest; expected numbers from 1 to {width}, as in \"1 3\", or - for none",
                "{word} は宝箱として読めません。「1 3」のように1から{width}までの番号を、なければ - を書いてください",
                word = quote(word)
            )
        })
    };
    words.map(chest).collect()
}
