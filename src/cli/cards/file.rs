//! A file that is named for its cards, and the one card in it.

use std::path::{Path, PathBuf};

use super::stream::ListProof;
use crate::cli::files;
use crate::cli::files::{Input, failed, own_name, sheet_of};
use crate::error::{Noted, Result, gather};
use crate::game::Rules;
use crate::input::picture::{Frame, MAX_PICTURE_BYTES, read_picture};
use crate::input::{
    CardSources, Contents, Document, MAX_BYTES, MAX_LOG_BYTES, is_readable_picture, read_labelled,
};
use crate::study::LabelledCard;

pub struct CardFile {
    /// With its sheet, if one is named.
    pub path: PathBuf,
    /// Its name in reports.
    pub shown: String,
    /// Whether it was only found in a folder or by a wildcard.
    pub is_found: bool,
    pub evidence: ListProof,
    /// Where the card is, if the file is a picture.
    pub frame: Option<Frame>,
}

impl CardFile {
    pub fn new(path: PathBuf) -> CardFile {
        CardFile {
            shown: own_name(&path),
            path,
            is_found: false,
            evidence: ListProof::TwoCards,
            frame: None,
        }
    }

    /// The path without its sheet.
    pub fn file(&self) -> &Path {
        sheet_of(&self.path).0
    }

    pub fn sheet(&self) -> Option<&str> {
        sheet_of(&self.path).1
    }

    /// The one card. A list or a log is refused, and so is a workbook of several cards.
    pub fn open_one(&self, rules: &Rules) -> Result<Noted<LabelledCard>> {
        let mut input = self.input()?;
        if let Some(card) = self.picture_in(&mut input, rules) {
            return card;
        }
        let bytes = files::read_document(self.file(), input)?;
        // A file past every limit cannot be looked at, so the limit to name is a card's.
        let is_past_limits = bytes.len() > MAX_LOG_BYTES;
        let limit = if is_past_limits {
            MAX_BYTES
        } else {
            MAX_LOG_BYTES
        };
        let document = self.decode(&bytes, limit)?;
        let (contents, _) = document.contents(self.sheet())?;
        self.refuse_unless_card(contents)?;
        document.check_card_size(&bytes)?;
        let (source, of_sheets) = document.only_card(self.sheet())?;
        let (mut cards, notes) = self.read_cards((vec![(source, None)], of_sheets), rules)?;
        Ok((cards.remove(0), notes))
    }

    /// None if the input is no picture, and then none of it is used up.
    pub fn picture_in(
        &self,
        input: &mut Input,
        rules: &Rules,
    ) -> Option<Result<Noted<LabelledCard>>> {
        let is_picture = input.fill_buf().is_ok_and(is_readable_picture);
        is_picture.then(|| {
            let name = self.file().to_string_lossy();
            let bytes = files::read_at_most(input, MAX_PICTURE_BYTES + 1);
            let bytes = bytes.map_err(|cause| failed(self.file(), &cause))?;
            let card = read_picture(&bytes, self.frame, [&name, &self.shown], rules);
            card.map_err(|error| error.within(&name))
        })
    }

    pub fn input(&self) -> Result<Input> {
        files::input(self.file()).map_err(|cause| failed(self.file(), &cause))
    }

    pub fn decode(&self, bytes: &[u8], limit: usize) -> Result<Document> {
        Document::decode(bytes, Some(&self.file().to_string_lossy()), limit)
    }

    pub fn refuse_unless_card(&self, contents: Contents) -> Result<()> {
        match contents.not_a_card() {
            Some(refusal) => Err(refusal.within(&self.path.to_string_lossy())),
            None => Ok(()),
        }
    }

    /// The sources come with the notes on the whole file.
    pub fn read_cards(
        &self,
        (sources, of_file): Noted<CardSources<'_>>,
        rules: &Rules,
    ) -> Result<Noted<Vec<LabelledCard>>> {
        let read = gather(sources.into_iter().map(|(source, sheet)| {
            let name = match sheet {
                Some(sheet) => format!("{}#{sheet}", self.shown),
                None => self.shown.clone(),
            };
            read_labelled(source, Some(name), rules)
        }));
        let read = read.map_err(|error| error.after(&of_file))?;
        let (mut cards, of_cards): (Vec<LabelledCard>, Vec<_>) = read.into_iter().unzip();
        // A caveat about the whole workbook is said once, with its first card.
        let caveats = of_file.iter().filter(|note| note.is_caveat());
        cards[0].caveats.splice(..0, caveats.cloned());
        Ok((cards, [of_file, of_cards.concat()].concat()))
    }
}
