//! What calamine does not tell of a workbook, read from its XML: hidden rows and columns, runs of
//! rich text, its own palette, and whether its formulas were calculated.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufReader, Cursor};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::book::{attribute, damaged};
use super::runs::{RunReader, TextRun};
use crate::error::Result;

/// A sheet ends at column XFD.
const MOST_COLUMNS: usize = 16_384;

pub type Paint = [u8; 3];

pub struct Markup<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The index of each part, by its name spelt backwards.
    names: BTreeMap<String, usize>,
    /// The part that holds each sheet, by the sheet's name.
    parts: BTreeMap<String, String>,
    /// The shared strings that have runs, by their index.
    shared_runs: BTreeMap<usize, Vec<TextRun>>,
    /// Whether the file shows that a spreadsheet calculated it.
    pub is_calculated: bool,
}

/// Cells are known by their order in the file, in which calamine gives them too.
#[derive(Default)]
pub struct SheetMarkup {
    pub hidden_rows: BTreeSet<usize>,
    pub hidden_columns: BTreeSet<usize>,
    pub formulas: BTreeSet<usize>,
    pub has_merges: bool,
    inline_runs: BTreeMap<usize, Vec<TextRun>>,
    /// The index of a cell's shared string, if that has runs.
    shared: BTreeMap<usize, usize>,
}

impl<'a> Markup<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Markup<'a>> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let names = archive.file_names().enumerate();
        let mut markup = Markup {
            names: names
                .filter_map(|(index, name)| Some((backwards(&name.ok()?), index)))
                .collect(),
            archive,
            parts: BTreeMap::new(),
            shared_runs: BTreeMap::new(),
            is_calculated: false,
        };
        markup.find_sheets()?;
        markup.read_shared_runs()?;
        markup.is_calculated = markup.shows_calculation()?;
        Ok(markup)
    }

    fn find_sheets(&mut self) -> Result<()> {
        let mut targets = BTreeMap::new();
        self.each_tag("/workbook.xml.rels", "Relationship", |tag| {
            targets.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
        })?;
        let mut parts = BTreeMap::new();
        self.each_tag("/workbook.xml", "sheet", |tag| {
            let target = attribute(tag, "id").and_then(|id| targets.remove(&id));
            parts.extend(attribute(tag, "name").zip(target));
        })?;
        self.parts = parts;
        Ok(())
    }

    fn read_shared_runs(&mut self) -> Result<()> {
        let mut shared_runs = BTreeMap::new();
        let mut runs = RunReader::default();
        let mut index = 0;
        self.walk("/sharedStrings.xml", |event| match event {
            Event::End(tag) if tag.local_name().as_ref() == "si" => {
                shared_runs.extend(runs.take().map(|runs| (index, runs)));
                index += 1;
            }
            _ => runs.read(event),
        })?;
        self.shared_runs = shared_runs;
        Ok(())
    }

    /// Scripts claim to be Excel, but they write no chain of calculation, and ask for one on loading.
    fn shows_calculation(&mut self) -> Result<bool> {
        let mut asks_for_it = false;
        self.each_tag("/workbook.xml", "calcPr", |tag| {
            asks_for_it |= is_set(tag, "fullCalcOnLoad");
        })?;
        let mut is_libre_office = false;
        self.walk("/app.xml", |event| {
            if let Event::Text(text) = event {
                is_libre_office |= text.xml10_content().starts_with("LibreOffice");
            }
        })?;
        let has_chain = self.find("/calcChain.xml").is_some();
        Ok(!asks_for_it && (has_chain || is_libre_office))
    }

    /// The fills that index a palette of the workbook's own, by their styles.
    pub fn own_paints(&mut self) -> Result<BTreeMap<usize, Paint>> {
        let (mut palette, mut fills, mut styles) = (Vec::new(), Vec::new(), Vec::new());
        let mut list = String::new();
        self.walk("/styles.xml", |event| {
            let Event::Start(tag) = event else { return };
            let number = |name| attribute(tag, name)?.parse::<usize>().ok();
            match (tag.local_name().as_ref(), &list[..]) {
                (name @ ("fills" | "cellXfs" | "cellStyleXfs" | "dxfs"), _) => list = name.into(),
                ("fill", "fills") => fills.push(None),
                ("fgColor", "fills") => {
                    fills.pop();
                    fills.push(number("indexed"));
                }
                ("xf", "cellXfs") => styles.push(number("fillId")),
                ("rgbColor", _) => {
                    palette.push(
                        attribute(tag, "rgb").and_then(|rgb| u32::from_str_radix(&rgb, 16).ok()),
                    );
                }
                _ => {}
            }
        })?;
        let paint = |(style, fill): (usize, Option<usize>)| {
            let index = (*fills.get(fill?)?)?;
            let [_, red, green, blue] = (*palette.get(index)?)?.to_be_bytes();
            Some((style, [red, green, blue]))
        };
        Ok(styles.into_iter().enumerate().filter_map(paint).collect())
    }

    pub fn sheet(&mut self, name: &str) -> Result<SheetMarkup> {
        let mut sheet = SheetMarkup::default();
        let Some(part) = self.parts.get(name).cloned() else {
            return Ok(sheet);
        };
        let has_shared_runs = !self.shared_runs.is_empty();
        let mut runs = RunReader::default();
        let (mut row, mut cell, mut next_column) = (0_usize, 0, 0);
        let mut is_shared = false;
        let mut is_in_data = false;
        self.walk(&part, |event| {
            runs.read(event);
            match event {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "sheetData" => is_in_data = true,
                    "mergeCell" => sheet.has_merges = true,
                    "col" if is_hidden(tag, "width") => {
                        let first = index(tag, "min").unwrap_or(MOST_COLUMNS).max(next_column);
                        let last = index(tag, "max").unwrap_or(first).min(MOST_COLUMNS);
                        sheet.hidden_columns.extend(first..=last);
                        next_column = next_column.max(last + 1);
                    }
                    "row" if is_in_data => {
                        row = index(tag, "r").unwrap_or(row);
                        if is_hidden(tag, "ht") {
                            sheet.hidden_rows.insert(row);
                        }
                    }
                    "c" if has_shared_runs => {
                        is_shared = attribute(tag, "t").is_some_and(|kind| kind == "s");
                    }
                    "f" if is_in_data => {
                        sheet.formulas.insert(cell);
                    }
                    _ => {}
                },
                Event::Text(text) if is_shared => {
                    let index = text.xml10_content().trim().parse().ok();
                    sheet.shared.extend(index.map(|index| (cell, index)));
                }
                Event::End(tag) => match tag.local_name().as_ref() {
                    "sheetData" => is_in_data = false,
                    "row" => row = row.saturating_add(1),
                    "c" => {
                        sheet
                            .inline_runs
                            .extend(runs.take().map(|runs| (cell, runs)));
                        is_shared = false;
                        cell += 1;
                    }
                    _ => {}
                },
                _ => {}
            }
        })?;
        Ok(sheet)
    }

    /// None if the cell's text is all in the cell's own font.
    pub fn runs<'s>(&'s self, sheet: &'s SheetMarkup, cell: usize) -> Option<&'s Vec<TextRun>> {
        let shared = || self.shared_runs.get(sheet.shared.get(&cell)?);
        sheet.inline_runs.get(&cell).or_else(shared)
    }

    fn find(&self, ending: &str) -> Option<usize> {
        let ending = backwards(ending);
        let (name, &index) = self.names.range(ending.clone()..).next()?;
        name.starts_with(&ending).then_some(index)
    }

    fn each_tag(
        &mut self,
        part: &str,
        name: &str,
        mut visit: impl FnMut(&BytesStart<'_>),
    ) -> Result<()> {
        self.walk(part, |event| match event {
            Event::Start(tag) if tag.local_name().as_ref() == name => visit(tag),
            _ => {}
        })
    }

    /// A part that is missing has no events.
    fn walk(&mut self, part: &str, mut visit: impl FnMut(&Event<'_>)) -> Result<()> {
        let Some(index) = self.find(part) else {
            return Ok(());
        };
        let part = self.archive.by_index(index).map_err(damaged)?;
        let mut reader = Reader::from_reader(BufReader::new(part));
        reader.config_mut().check_end_names = false;
        reader.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        loop {
            match reader.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Eof => return Ok(()),
                event => visit(&event),
            }
            buffer.clear();
        }
    }
}

/// Programs differ on the folder, the case and the slashes of a part's name. Spelt backwards, names
/// sort by their endings.
fn backwards(name: &str) -> String {
    let name = name.replace('\\', "/").to_lowercase();
    name.trim_start_matches(['.', '/'])
        .chars()
        .rev()
        .chain(['/'])
        .collect()
}

/// The file counts rows and columns from 1.
fn index(tag: &BytesStart<'_>, name: &str) -> Option<usize> {
    attribute(tag, name)?.parse::<usize>().ok()?.checked_sub(1)
}

fn is_set(tag: &BytesStart<'_>, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

/// A row that is filtered out is saved as hidden.
fn is_hidden(tag: &BytesStart<'_>, size: &str) -> bool {
    is_set(tag, "hidden") || attribute(tag, size).is_some_and(|size| size.parse() == Ok(0.0))
}
