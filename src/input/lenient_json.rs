//! JSON and its near relatives, with a position for every value.
//!
//! serde_json alone would refuse what users bring: full-width punctuation, Mathematica's braces, comments, a trailing
//! comma, and keys whose quotes a shell has eaten. It still decodes the strings.

use super::typed::{key, plain};
use crate::error::{At, Error, Result, error};
use crate::lang::quote;

/// An object, a grid in it, and a row in that; and one more, so that the error can say what was expected.
const MAX_DEPTH: usize = 4;
const MAX_TITLES: usize = 100;
const MAX_VALUES: usize = 4096;

#[derive(Debug)]
pub struct Node {
    pub at: At,
    pub value: Value,
}

#[derive(Debug)]
pub enum Value {
    /// A number, a string or a bare word, as typed.
    Word(String),
    Null,
    List(Vec<Node>),
    Object(Vec<Entry>),
}

#[derive(Debug)]
pub struct Entry {
    pub at: At,
    pub key: String,
    pub node: Node,
}

impl Node {
    /// Reads the one value that the text holds from `start` on.
    pub fn read(text: &str, start: usize) -> Result<Node> {
        let mut reader = Reader::new(text);
        reader.advance(start);
        let node = reader.value(0, false)?;
        reader.eat(';');
        match reader.peek() {
            None => Ok(node),
            Some(_) => Err(reader.unexpected("the end", "終わり")),
        }
    }

    /// The refusal of a value of the wrong kind.
    pub fn is_not(&self, en: &str, ja: &str) -> Error {
        let found = match &self.value {
            Value::Word(word) => quote(word),
            Value::Null => "null".into(),
            Value::List(_) => "[...]".into(),
            Value::Object(_) => "{...}".into(),
        };
        error!(
            Syntax,
            "expected {en}, found {found}", "{ja}が必要ですが、{found} があります"
        )
        .at(self.at)
    }
}

/// Where a list or object begins, if only comments, titles and a name such as `Out[1]=` come before it.
pub fn find_start(text: &str, is_title: impl Fn(&str) -> bool) -> Option<usize> {
    let mut reader = Reader::new(text);
    for _ in 0..MAX_TITLES {
        reader.peek()?;
        let line = reader.rest.lines().next()?;
        let named = line
            .split(['{', '"'])
            .next()?
            .rfind('=')
            .map_or(0, |sign| sign + 1);
        let mut ahead = Reader {
            rest: &reader.rest[named..],
            ..reader
        };
        let start = ahead.peek().map(|_| text.len() - ahead.rest.len());
        // A title may stand in square brackets, but a grid has two of them.
        if ahead.eat('{')
            || (ahead.eat('[') && matches!(ahead.peek(), None | Some('[' | '{' | ']' | '"')))
        {
            return start;
        }
        if !is_title(line) {
            return None;
        }
        reader.advance(line.len());
    }
    None
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a str,
    at: At,
    values: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Reader<'a> {
        Reader {
            rest: text,
            at: At { line: 1, column: 1 },
            values: 0,
        }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.at = taken.chars().fold(self.at, At::after);
        taken
    }

    /// The next character, in plain form, after any space and comments.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            let comments = [
                ("#", "\n"),
                ("＃", "\n"),
                ("//", "\n"),
                ("```", "\n"),
                ("\\\n", "\n"),
                ("/*", "*/"),
                ("(*", "*)"),
            ];
            let Some((_, close)) = comments
                .into_iter()
                .find(|(open, _)| self.rest.starts_with(open))
            else {
                return self
                    .rest
                    .chars()
                    .next()
                    .map(|c| if plain(c) == '、' { ',' } else { plain(c) });
            };
            self.advance(
                self.rest
                    .find(close)
                    .map_or(self.rest.len(), |end| end + close.len()),
            );
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.advance(self.rest.chars().next().map_or(0, char::len_utf8));
        }
        found
    }

    fn unexpected(&self, en: &str, ja: &str) -> Error {
        let error = match self.rest.split_whitespace().next() {
            Some(found) => {
                error!(
                    Syntax,
                    "expected {en}, found {found}",
                    "{ja}が必要ですが、{found} があります",
                    found = quote(found)
                )
            }
            None => error!(
                Syntax,
                "expected {en}, but the text ends", "{ja}が必要ですが、ここで終わっています"
            ),
        };
        error.at(self.at)
    }

    fn value(&mut self, depth: usize, in_list: bool) -> Result<Node> {
        let (next, at) = (self.peek(), self.at);
        self.values += 1;
        if depth > MAX_DEPTH {
            return Err(error!(
                OverLimit,
                "lists are nested more than {MAX_DEPTH} deep; a grid is a list of rows",
                "リストの入れ子が{MAX_DEPTH}段を超えています。表は行のリストです"
            )
            .at(at));
        }
        if self.values > MAX_VALUES {
            return Err(error!(
                OverLimit,
                "more than {MAX_VALUES} values; a card has at most 128 cells",
                "値が{MAX_VALUES}個を超えています。カードは128マスまでです"
            )
            .at(at));
        }
        let value = if self.eat('[') {
            Value::List(self.items(']', |reader| reader.value(depth + 1, true))?)
        } else if self.eat('{') {
            if !in_list && self.opens_object() {
                Value::Object(self.entries(depth)?)
            } else {
                Value::List(self.items('}', |reader| reader.value(depth + 1, true))?)
            }
        } else {
            let word = self.word(false)?;
            if !matches!(next, Some('"' | '\'')) && matches!(&key(&word)[..], "null" | "none") {
                Value::Null
            } else {
                Value::Word(word)
            }
        };
        Ok(Node { at, value })
    }

    /// Whether the brace just read is JSON's and not Mathematica's.
    fn opens_object(mut self) -> bool {
        self.eat('}') || (self.word(true).is_ok() && self.eat(':'))
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<Entry>> {
        let mut keys = Vec::new();
        self.items('}', |reader| {
            let (at, typed) = (reader.at, reader.word(true)?);
            if keys.contains(&key(&typed)) {
                return Err(error!(
                    Syntax,
                    "the key {typed} is given twice",
                    "キー {typed} が2回あります",
                    typed = quote(&typed)
                )
                .at(at));
            }
            keys.push(key(&typed));
            if !reader.eat(':') {
                return Err(reader.unexpected("\":\"", "「:」"));
            }
            Ok(Entry {
                at,
                key: typed,
                node: reader.value(depth + 1, false)?,
            })
        })
    }

    fn items<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(',') && self.peek() != Some(close) {
                return Err(self.unexpected(
                    &format!("\",\" or \"{close}\""),
                    &format!("「,」か「{close}」"),
                ));
            }
        }
        Ok(items)
    }

    fn word(&mut self, is_key: bool) -> Result<String> {
        if let Some('"' | '\'') = self.peek() {
            return self.string();
        }
        let ends = |c: char| {
            c.is_whitespace()
                || matches!(plain(c), ',' | '、' | ';' | '[' | ']' | '{' | '}' | '"')
                || (is_key && plain(c) == ':')
        };
        match self.rest.find(ends).unwrap_or(self.rest.len()) {
            0 => Err(self.unexpected("a value", "値")),
            end => Ok(self.advance(end).to_owned()),
        }
    }

    fn string(&mut self) -> Result<String> {
        let bad = error!(
            Syntax,
            "this string is not closed, or has a bad escape",
            "この文字列は閉じられていないか、エスケープが正しくありません"
        )
        .at(self.at);
        if self.rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter();
            let string = strings.next().and_then(Result::ok).ok_or(bad)?;
            self.advance(strings.byte_offset());
            return Ok(string);
        }
        let quote = self.peek().unwrap_or('"');
        self.eat(quote);
        let string = self.advance(self.rest.find(|c| plain(c) == quote).ok_or(bad)?);
        self.eat(quote);
        Ok(string.to_owned())
    }
}
