//! Draws and lists of chests.

use super::{fold, is_dash, key};
use crate::error::{Error, Result, error};
use crate::game::{Draw, Pick};
use crate::input::date::{is_date, turned_into_date};
use crate::lang::quote;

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
        Syntax,
        "{typed} is not a draw; expected numbers in lottas, as in 13,14,1/5,9/2/7/20",
        "{typed} は入賞番号として読めません。13,14,1/5,9/2/7/20 のように書いてください",
        typed = quote(typed)
    )
}
use crate::study::log::record::UNSEEN;

/// The lottas of a draw. A plain list is cut up by `sizes`; anything else is taken as typed.
pub fn read_draw(typed: &str, sizes: &[usize], pockets: usize) -> Result<Draw> {
    if is_date(typed) {
        return Err(turned_into_date(typed));
    }
    let tokens = tokens(&with_slashes(typed))?;
    let is_marked = tokens
        .iter()
        .any(|token| matches!(token, Token::Slash | Token::Open | Token::Close));
    if is_marked {
        let lottas = marked_lottas(&tokens).ok_or_else(|| unreadable(typed))?;
        Draw::new(&lottas, pockets)
    } else {
        let balls = balls(&tokens).ok_or_else(|| unreadable(typed))?;
        Draw::in_lottas_of(sizes, &balls, pockets)
    }
}

/// An IME types `・` for `/`. But where only `・` parts the balls, it stands for a comma.
fn with_slashes(typed: &str) -> String {
    let folded = fold(typed).replace("->", "/");
    let only_dots = folded
        .split('・')
        .all(|part| part.trim().bytes().all(|c| c.is_ascii_digit()));
    folded.replace('・', if only_dots { "," } else { "/" })
}

fn tokens(mut rest: &str) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    while let Some(c) = rest.chars().next() {
        let end = if c.is_ascii_digit() {
            rest.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(rest.len())
        } else {
            c.len_utf8()
        };
        match c {
            ',' | '、' | ';' => tokens.push(Token::Comma),
            '/' | '|' | '→' => tokens.push(Token::Slash),
            '{' | '[' | '(' => tokens.push(Token::Open),
            '}' | ']' | ')' => tokens.push(Token::Close),
            _ if c.is_whitespace() => {}
            _ => {
                let ball = rest[..end].parse().map_err(|_| unreadable(rest))?;
                tokens.push(Token::Ball(ball));
            }
        }
        rest = &rest[end..];
    }
    Ok(tokens)
}

/// Balls with perhaps a comma after each. Two commas in a row mean that one is missing.
fn balls(mut tokens: &[Token]) -> Option<Vec<usize>> {
    let mut balls = Vec::new();
    while let [Token::Ball(ball), rest @ ..] = tokens {
        balls.push(*ball);
        tokens = after_comma(rest);
    }
    tokens.is_empty().then_some(balls)
}

/// The tokens without a leading comma, if they have one.
fn after_comma(tokens: &[Token]) -> &[Token] {
    tokens.strip_prefix(&[Token::Comma]).unwrap_or(tokens)
}

/// The lottas of a draw that marks them with slashes or brackets.
fn marked_lottas(tokens: &[Token]) -> Option<Vec<Vec<usize>>> {
    let mut lottas = Vec::new();
    for part in unwrapped(tokens).split(|&token| token == Token::Slash) {
        if part.contains(&Token::Open) {
            lottas.extend(bracketed_lottas(part)?);
        } else {
            lottas.push(balls(part)?);
        }
    }
    if lottas.iter().any(Vec::is_empty) {
        return None;
    }
    Some(lottas)
}

/// Without a closing slash, or the braces that Mathematica puts round the whole draw.
fn unwrapped(tokens: &[Token]) -> &[Token] {
    let first_bracket = |tokens: &[Token]| {
        tokens
            .iter()
            .copied()
            .find(|token| matches!(token, Token::Open | Token::Close))
    };
    match tokens {
        [Token::Open, inner @ .., Token::Close] if first_bracket(inner) == Some(Token::Open) => {
            inner
        }
        [whole @ .., Token::Slash] => whole,
        whole => whole,
    }
}

/// Each pair of brackets is a lotta, and so is each bare number.
fn bracketed_lottas(mut tokens: &[Token]) -> Option<Vec<Vec<usize>>> {
    let mut lottas = Vec::new();
    while let [first, rest @ ..] = tokens {
        match *first {
            Token::Ball(ball) => {
                lottas.push(vec![ball]);
                tokens = after_comma(rest);
            }
            Token::Open => {
                let close = rest.iter().position(|&token| token == Token::Close)?;
                lottas.push(balls(&rest[..close])?);
                tokens = after_comma(&rest[close + 1..]);
            }
            _ => return None,
        }
    }
    Some(lottas)
}

/// The chests that the first odds-ups raised.
pub fn read_picks(typed: &str, width: usize) -> Result<Vec<Pick>> {
    Ok(read_chests(typed, width)?.into_iter().map(Some).collect())
}

/// Chests from 1, in the order typed: `1 5`, `3,5`, or `-` for none.
pub fn read_chests(typed: &str, width: usize) -> Result<Vec<usize>> {
    read_list(typed, |word| read_chest(word, width))
}

/// Like [`read_chests`], with `?` for an odds-up whose chest was not seen.
pub fn read_raised(typed: &str, width: usize) -> Result<Vec<usize>> {
    read_list(typed, |word| match word {
        "?" => Ok(UNSEEN),
        _ => read_chest(word, width),
    })
}

fn read_list(typed: &str, read: impl Fn(&str) -> Result<usize>) -> Result<Vec<usize>> {
    let folded = fold(typed);
    let is_dashes = folded.trim().chars().all(is_dash);
    if is_dashes || matches!(key(typed).as_str(), "none" | "なし" | "無し") {
        return Ok(Vec::new());
    }
    if is_date(typed) {
        return Err(turned_into_date(typed));
    }
    let words = folded
        .split([' ', '\t', '\n', ',', '、', ';', '・'])
        .filter(|word| !word.is_empty());
    words.map(read).collect()
}

fn read_chest(word: &str, width: usize) -> Result<usize> {
    match word.parse() {
        Ok(chest) if (1..=width).contains(&chest) => Ok(chest),
        _ => Err(error!(
            Syntax,
            "{word} is not a chest; expected numbers from 1 to {width}, as in \"1 3\", \
             or - for none",
            "{word} は宝箱として読めません。「1 3」のように1から{width}までの番号を、なければ - を書いてください",
            word = quote(word)
        )),
    }
}
