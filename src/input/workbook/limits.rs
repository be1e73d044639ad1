//! How large a workbook may be.

use std::io::{Cursor, Read, sink};

use super::book::damaged;
use super::cells::{Area, address};
use crate::error::{Error, Result, error};
use crate::input::table::source::MAX_LOG_BYTES;
use crate::lang::grouped;

const MAX_UNPACKED: u64 = 32 << 20;
/// The limit on the rectangles that hold what is typed, summed over all sheets.
const MAX_CELLS: u64 = 2_000_000;

/// What is left of the limits.
pub struct Room {
    cells: u64,
    merged_cells: u64,
    bytes: usize,
}

impl Room {
    pub fn new() -> Room {
        Room {
            cells: MAX_CELLS,
            merged_cells: MAX_CELLS,
            bytes: MAX_LOG_BYTES,
        }
    }

    /// A cell takes its text and a separator.
    pub fn take_text(&mut self, text: &str) -> Result<()> {
        let left = self.bytes.checked_sub(text.len() + 1);
        self.bytes = left.ok_or_else(too_much_text)?;
        Ok(())
    }

    pub fn take_cells(&mut self, bounds: &Area) -> Result<()> {
        let left = self.cells.checked_sub(bounds.size());
        self.cells = left.ok_or_else(|| too_far_apart(bounds))?;
        Ok(())
    }

    /// Merges are counted apart, because in a damaged file any number may cover the same cells.
    pub fn take_merge(&mut self, merge: &Area) -> Result<()> {
        let left = self.merged_cells.checked_sub(merge.size());
        self.merged_cells = left.ok_or_else(too_much_merged)?;
        Ok(())
    }
}

/// The sizes that an archive states may be false, so its parts are unpacked and counted.
pub fn check_size(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_LOG_BYTES {
        return Err(file_too_large());
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = std::io::copy(&mut part.take(room + 1), &mut sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(swollen)?;
    }
    Ok(())
}

fn file_too_large() -> Error {
    error!(
        OverLimit,
        "the workbook's file is larger than the limit of {limit} MiB; \
         delete its pictures and the sheets that are not needed",
        "ブックのファイルが上限の {limit} MiB を超えています。画像や不要なシートを削除してください",
        limit = MAX_LOG_BYTES >> 20
    )
}

fn swollen() -> Error {
    error!(
        OverLimit,
        "unpacked, the workbook is larger than the limit of {limit} MiB; \
         empty rows count too if they are formatted, so delete the whole rows below your data \
         (Ctrl+End shows how far they go) and save it again",
        "ブックを展開した大きさが上限の {limit} MiB を超えています。罫線や色を付けただけの空の行も含まれるので、データより下の行を行ごと削除して保存し直してください（Ctrl+End で最後の行がわかります）",
        limit = MAX_UNPACKED >> 20
    )
}

fn too_much_text() -> Error {
    error!(
        OverLimit,
        "the workbook's cells hold more than the limit of {limit} MiB of text; \
         delete the sheets that are not needed",
        "セルの文字の量が上限の {limit} MiB を超えています。不要なシートを削除してください",
        limit = MAX_LOG_BYTES >> 20
    )
}

fn too_far_apart(bounds: &Area) -> Error {
    error!(
        OverLimit,
        "what is typed reaches from {first} to {last}, past the limit of {most} cells; \
         delete the stray ones",
        "{first} から {last} まで入力があり、上限の{most}セルを超えています。離れた場所の不要な入力を消してください",
        first = address(bounds.corner()),
        last = address((bounds.bottom, bounds.right)),
        most = grouped(MAX_CELLS)
    )
}

fn too_much_merged() -> Error {
    error!(
        OverLimit,
        "merged cells cover more than the limit of {most} cells; unmerge them",
        "結合されたセルが上限の{most}セルを超えています。セルの結合を解除してください",
        most = grouped(MAX_CELLS)
    )
}
