//! The checksum that ends a page, a picture or a workbook. It shows that the file is just as we
//! wrote it, and so holds nothing of the user's.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::report::PRODUCT;

/// A comment in HTML, in SVG, and at the end of a zip file.
fn seal(checksum: u32) -> String {
    format!("<!-- {PRODUCT} {checksum:08x} -->\n")
}

pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let seal = seal(crc32fast::hash(&bytes));
    bytes.extend(seal.as_bytes());
    bytes
}

/// A zip file ends with the length of its comment, and then the comment.
pub fn sealed_workbook(mut zip: Vec<u8>) -> Vec<u8> {
    let length = (seal(0).len() as u16).to_le_bytes();
    zip.splice(zip.len() - length.len().., length);
    sealed(zip)
}

pub fn is_unbroken(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let sealed_bytes = file.metadata()?.len().saturating_sub(seal(0).len() as u64);
    let mut contents = BufReader::new(file).take(sealed_bytes);
    let mut checksum = crc32fast::Hasher::new();
    while let part @ [_, ..] = contents.fill_buf()? {
        checksum.update(part);
        let length = part.len();
        contents.consume(length);
    }
    let mut ending = Vec::new();
    contents.into_inner().read_to_end(&mut ending)?;
    Ok(ending == seal(checksum.finalize()).as_bytes())
}
