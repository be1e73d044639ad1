//! JSON and its near relatives, with a position for every value.
//!
//! serde_json alone would refuse what users bring: full-width punctuation, Mathematica's braces,
//! comments, a trailing comma, and keys whose quotes a shell has eaten. It still decodes strings.

use crate::error::{At, Error, Result, error};
use crate::input::typed::{key, plain};
use crate::lang::quote;

/// A card needs three levels, and a key that is passed over may hold more.
const MAX_DEPTH: usize = 16;
const MAX_TITLES: usize = 100;
const MAX_VALUES: usize = 4096;
/// What opens and closes each kind of comment. A code fence and a continued line count as comments.
const COMMENTS: [(&str, &str); 7] = [
    ("#", "\n"),
    ("＃", "\n"),
    ("//", "\n"),
    ("```", "\n"),
    ("\\\n", "\n"),
    ("/*", "*/"),
    ("(*", "*)"),
];

#[derive(Debug)]
pub struct JsonNode {
    pub at: At,
    pub value: JsonValue,
}

#[derive(Debug)]
pub enum JsonValue {
    /// A number, a string or a bare word, as typed.
    Word(String),
    Null,
    List(Vec<JsonNode>),
    Object(Vec<JsonEntry>),
}

#[derive(Debug)]
pub struct JsonEntry {
    pub at: At,
    pub key: String,
    pub node: JsonNode,
}

impl JsonNode {
    /// Reads the one value that the text holds from `start` on.
    pub fn read(text: &str, start: usize) -> Result<JsonNode> {
        let mut reader = JsonReader::new(text);
        reader.advance(start);
        let node = reader.value(0)?;
        reader.eat(';');
        match reader.peek() {
            None => Ok(node),
            Some(_) => Err(reader.unexpected("the end", "終わり")),
        }
    }

    /// Reads one value from `start` on, or several lists, which may have names, as in `num = {…};`.
    pub fn read_each(text: &str, start: usize) -> Result<Vec<JsonNode>> {
        let mut reader = JsonReader::new(text);
        reader.advance(start);
        let mut nodes = Vec::new();
        loop {
            nodes.push(reader.value(0)?);
            reader.eat(';');
            if reader.peek().is_none() {
                return Ok(nodes);
            }
            let is_list = matches!(nodes[0].value, JsonValue::List(_));
            let Some(next) = reader.past_name().filter(|_| is_list) else {
                return Err(reader.unexpected("the end", "終わり"));
            };
            reader = next;
        }
    }

    /// The refusal of a value of the wrong kind.
    pub fn is_not(&self, en: &str, ja: &str) -> Error {
        let found = match &self.value {
            JsonValue::Word(word) => quote(word),
            JsonValue::Null => "null".into(),
            JsonValue::List(_) => "[...]".into(),
            JsonValue::Object(_) => "{...}".into(),
        };
        error!(
            Syntax,
            "expected {en}, found {found}", "{ja}が必要ですが、{found} があります"
        )
        .at(self.at)
    }
}

/// Where a list or object begins, if only comments, titles and a name such as `Out[1]=` come
/// before it.
pub fn find_start(text: &str, is_title: impl Fn(&str) -> bool) -> Option<usize> {
    let mut reader = JsonReader::new(text);
    for _ in 0..MAX_TITLES {
        reader.peek()?;
        let line = reader.rest.lines().next()?;
        if let Some(ahead) = reader.past_name() {
            return Some(text.len() - ahead.rest.len());
        }
        if !is_title(line) {
            return None;
        }
        reader.advance(line.len());
    }
    None
}

/// The length of a name such as `Out[1]=` at the start of a line, or 0.
fn name_length(line: &str) -> usize {
    let value_start = line.find(['{', '"']).unwrap_or(line.len());
    line[..value_start].rfind('=').map_or(0, |sign| sign + 1)
}

/// What braces may stand for. Inside a list `{3:13}` is a row, so only a key in quotes makes an object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Braces {
    ObjectOrList,
    List,
}

#[derive(Clone, Copy)]
struct JsonReader<'a> {
    rest: &'a str,
    at: At,
    /// How many values have been read.
    values: usize,
}

impl<'a> JsonReader<'a> {
    fn new(text: &'a str) -> JsonReader<'a> {
        JsonReader {
            rest: text,
            at: At { line: 1, column: 1 },
            values: 0,
        }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.at = taken.chars().fold(self.at, At::after);
        taken
    }

    fn skip_space_and_comments(&mut self) {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            let comment = COMMENTS
                .iter()
                .find(|(open, _)| self.rest.starts_with(open));
            let Some((_, close)) = comment else {
                return;
            };
            let length = match self.rest.find(close) {
                Some(end) => end + close.len(),
                None => self.rest.len(),
            };
            self.advance(length);
        }
    }

    /// The next character, in plain form, after any space and comments.
    fn peek(&mut self) -> Option<char> {
        self.skip_space_and_comments();
        match plain(self.rest.chars().next()?) {
            '、' => Some(','),
            other => Some(other),
        }
    }

    /// Takes the next character if it is the one wanted, and says whether it was.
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
                    "ここには {found} ではなく、{ja}を書いてください",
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

    fn value(&mut self, depth: usize) -> Result<JsonNode> {
        self.node(depth, Braces::ObjectOrList)
    }

    fn list(&mut self, close: char, depth: usize) -> Result<JsonValue> {
        let items = self.items(close, |reader| reader.node(depth + 1, Braces::List))?;
        Ok(JsonValue::List(items))
    }

    fn node(&mut self, depth: usize, braces: Braces) -> Result<JsonNode> {
        self.skip_space_and_comments();
        let at = self.at;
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
            self.list(']', depth)?
        } else if self.eat('{') {
            if (braces == Braces::ObjectOrList || self.is_at_quote()) && self.opens_object() {
                JsonValue::Object(self.entries(depth)?)
            } else {
                self.list('}', depth)?
            }
        } else {
            self.word_or_null()?
        };
        Ok(JsonNode { at, value })
    }

    fn word_or_null(&mut self) -> Result<JsonValue> {
        let is_quoted = self.is_at_quote();
        let word = self.word(ends_word)?;
        if !is_quoted && matches!(key(&word).as_str(), "null" | "none") {
            return Ok(JsonValue::Null);
        }
        Ok(JsonValue::Word(word))
    }

    fn is_at_quote(&mut self) -> bool {
        matches!(self.peek(), Some('"' | '\''))
    }

    /// A copy of the reader at the list or object that comes next, perhaps after a name.
    fn past_name(mut self) -> Option<JsonReader<'a>> {
        self.advance(name_length(self.rest.lines().next()?));
        self.skip_space_and_comments();
        self.opens_list_or_object().then_some(self)
    }

    /// Looks ahead on a copy of the reader.
    fn opens_list_or_object(mut self) -> bool {
        if self.eat('{') {
            return true;
        }
        // A title may stand in square brackets too, but then a bare word follows the bracket.
        self.eat('[') && matches!(self.peek(), None | Some('[' | '{' | ']' | '"'))
    }

    /// Whether the brace just read is JSON's and not Mathematica's.
    fn opens_object(mut self) -> bool {
        self.eat('}') || (self.word(ends_key).is_ok() && self.eat(':'))
    }

    fn entries(&mut self, depth: usize) -> Result<Vec<JsonEntry>> {
        let mut keys = Vec::new();
        self.items('}', |reader| {
            let at = reader.at;
            let typed = reader.word(ends_key)?;
            if keys.contains(&key(&typed)) {
                return Err(error!(
                    Syntax,
                    "the key {typed} is given twice; keep one",
                    "キー {typed} が2回あります。1つにしてください",
                    typed = quote(&typed)
                )
                .at(at));
            }
            keys.push(key(&typed));
            if !reader.eat(':') {
                return Err(reader.unexpected("\":\"", "「:」"));
            }
            Ok(JsonEntry {
                at,
                key: typed,
                node: reader.value(depth + 1)?,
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

    /// A string, or a bare word up to a character that `ends` it.
    fn word(&mut self, ends: fn(char) -> bool) -> Result<String> {
        if self.is_at_quote() {
            return self.string();
        }
        match self.rest.find(ends).unwrap_or(self.rest.len()) {
            0 => Err(self.unexpected("a value", "値")),
            end => Ok(self.advance(end).to_owned()),
        }
    }

    fn string(&mut self) -> Result<String> {
        let bad = error!(
            Syntax,
            "this text has no closing quote, or a stray backslash",
            "閉じる引用符がないか、余分なバックスラッシュがあります"
        )
        .at(self.at);
        if self.rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter();
            let string = strings.next().and_then(Result::ok).ok_or(bad)?;
            self.advance(strings.byte_offset());
            return Ok(string);
        }
        // Strings in other quotes have no escapes.
        let quote = self.peek().unwrap_or('"');
        self.eat(quote);
        let length = self.rest.find(|c| plain(c) == quote).ok_or(bad)?;
        let string = self.advance(length);
        self.eat(quote);
        Ok(string.to_owned())
    }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || matches!(plain(c), ',' | '、' | ';' | '[' | ']' | '{' | '}' | '"')
}

fn ends_key(c: char) -> bool {
    ends_word(c) || plain(c) == ':'
}
