//! A list of cards, read line by line as it arrives.

use std::collections::VecDeque;
use std::io::{self, BufRead, Cursor, Read};
use std::path::{Path, PathBuf};

use super::opened::Opened;
use crate::cli::files::{Input, failed};
use crate::error::{At, Error, Result, error};
use crate::game::Rules;
use crate::input::{
    ListReader, MAX_BYTES, Source, TELLING_LINES, entry_on, is_list, is_whole_card,
};

/// How much of a file must be seen before it is taken for a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListProof {
    TwoCards,
    /// For a writer that may wait for the first card's result before it sends the second.
    FirstCard,
}

/// Whether the input is a list, and all of the input again. It reads no further than it must.
pub fn look_for_list(mut input: Input, evidence: ListProof) -> io::Result<(bool, Input)> {
    let mut bytes = Vec::new();
    let mut text = String::new();
    let mut entries = 0;
    let mut is_found = false;
    while !is_found && entries < TELLING_LINES && bytes.len() <= MAX_BYTES {
        let line = read_line(&mut input)?;
        bytes.extend_from_slice(&line);
        let decoded = Source::decode(&line, MAX_BYTES).ok();
        let Some(decoded) = decoded.filter(|_| !line.is_empty()) else {
            break;
        };
        text += decoded.text();
        if let Some(entry) = decoded.text().lines().find_map(entry_on) {
            entries += 1;
            let is_enough = evidence == ListProof::FirstCard && entries == 1;
            is_found = (is_enough && is_whole_card(entry)) || is_list(&Source::typed(&text).table);
        }
    }
    Ok((is_found, Box::new(Cursor::new(bytes).chain(input))))
}

/// With its line end. It stops just past the limit on a card, so that an endless line ends too.
fn read_line(input: &mut Input) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    let mut limited = input.take(MAX_BYTES as u64 + 1);
    limited.read_until(b'\n', &mut line)?;
    Ok(line)
}

pub struct CardStream {
    path: PathBuf,
    /// None after a fault that leaves nowhere to go on from.
    input: Option<Input>,
    /// Lines that are read and not yet used. There are several if they end in other than `\n`.
    lines: VecDeque<String>,
    lines_used: usize,
    list: ListReader,
    rules: Rules,
}

impl CardStream {
    pub fn new(path: &Path, shown: &str, input: Input, rules: &Rules) -> CardStream {
        CardStream {
            path: path.into(),
            input: Some(input),
            lines: VecDeque::new(),
            lines_used: 0,
            list: ListReader::new(&path.to_string_lossy(), shown),
            rules: rules.clone(),
        }
    }

    fn next_line(&mut self) -> Result<Option<String>> {
        while self.lines.is_empty() {
            let Some(mut input) = self.input.take() else {
                break;
            };
            let bytes = read_line(&mut input).map_err(|cause| failed(&self.path, &cause))?;
            if bytes.is_empty() {
                break;
            }
            if bytes.len() > MAX_BYTES {
                return Err(self.refuse_line(error!(
                    OverLimit,
                    "the line is longer than the limit of {limit} MiB",
                    "1行の長さが上限の {limit} MiB を超えています",
                    limit = MAX_BYTES >> 20
                )));
            }
            let decoded = Source::decode(&bytes, MAX_BYTES);
            let source = decoded.map_err(|error| self.refuse_line(error))?;
            self.lines.extend(source.text().lines().map(str::to_owned));
            self.input = Some(input);
        }
        self.lines_used += 1;
        Ok(self.lines.pop_front())
    }

    fn refuse_line(&self, error: Error) -> Error {
        self.list.blame(At::line(self.lines_used + 1), error)
    }
}

impl Iterator for CardStream {
    type Item = Opened;

    fn next(&mut self) -> Option<Opened> {
        loop {
            let card = match self.next_line().transpose()? {
                Ok(line) => self
                    .list
                    .read(At::line(self.lines_used), &line, &self.rules),
                Err(error) => Some(Err(error)),
            };
            if let Some(card) = card {
                return Some(Opened {
                    notes: std::mem::take(&mut self.list.notes),
                    files: Vec::new(),
                    card: card.map(Some),
                    share: 0,
                });
            }
        }
    }
}
