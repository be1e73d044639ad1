//! Names the kinds of file that people may bring, but that are not read.
//!
//! The infer crate takes any text that begins with `BM` or `GIF` for a picture, and tells neither an
//! `.xlsb` file nor a workbook with a password from other Office files.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::error::{Error, error};
use crate::input::workbook::is_workbook;

/// Why the file cannot be read, if it is of such a kind.
pub fn refusal(bytes: &[u8]) -> Option<Error> {
    if let Some(kind) = picture_kind(bytes).filter(|_| !is_readable_picture(bytes)) {
        return Some(error!(
            Encoding,
            "this is a picture ({kind}) of a kind that is not read; save it as JPEG: in Windows' \
             Photos, Save as; on a Mac, Preview, File, Export; on an iPhone, set Camera, Formats \
             to Most Compatible",
            "{kind} 形式の画像は読み取れません。JPEG で保存し直してください（Windows は「フォト」の「名前を付けて保存」、Mac は「プレビュー」の「書き出す」、iPhone は設定の「カメラ」→「フォーマット」で「互換性優先」）"
        ));
    }
    if let Some(kind) = picture_kind(bytes) {
        return Some(error!(
            Encoding,
            "this is a picture ({kind}) where text or a workbook is needed",
            "これは画像（{kind}）です。ここにはテキストか Excel のブックを指定してください"
        ));
    }
    if bytes.starts_with(b"%PDF-") {
        return Some(error!(
            Encoding,
            "this is a PDF, which is not read; give the workbook or the text that it was made from",
            "PDF は読み取れません。元のブックかテキストを指定してください"
        ));
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return old_office_file(bytes);
    }
    zipped_kind(bytes).map(other_spreadsheet)
}

/// Whether a file begins as a picture from which a card can be read.
pub fn is_readable_picture(start: &[u8]) -> bool {
    matches!(picture_kind(start), Some("PNG" | "JPEG" | "WebP"))
}

fn picture_kind(bytes: &[u8]) -> Option<&'static str> {
    let has = |start: usize, mark: &[u8]| bytes.get(start..start + mark.len()) == Some(mark);
    let heif_brands = [b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf"];
    let kinds = [
        ("PNG", has(0, b"\x89PNG")),
        ("JPEG", has(0, b"\xFF\xD8\xFF")),
        ("GIF", has(0, b"GIF87a") || has(0, b"GIF89a")),
        ("WebP", has(0, b"RIFF") && has(8, b"WEBP")),
        ("HEIC", heif_brands.iter().any(|brand| has(4, *brand))),
        ("AVIF", has(4, b"ftypavi")),
        ("TIFF", has(0, b"II*\0") || has(0, b"MM\0*")),
        ("BMP", has(0, b"BM") && has(6, &[0; 4])),
    ];
    let (kind, _) = kinds.into_iter().find(|&(_, matches)| matches)?;
    Some(kind)
}

/// The container of `.xls` files also holds a newer workbook that has a password.
fn old_office_file(bytes: &[u8]) -> Option<Error> {
    let has_stream = |name: &str| {
        let name: Vec<u8> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
        bytes.windows(name.len()).any(|window| window == name)
    };
    if has_stream("EncryptedPackage") {
        return Some(error!(
            Encoding,
            "this workbook has a password; save it again from Excel as .xlsx, with no password",
            "パスワード付きのブックは開けません。Excel で、パスワードなしの .xlsx 形式で保存し直してください"
        ));
    }
    (!has_stream("WordDocument")).then(|| other_spreadsheet("Excel 97-2003 (.xls)"))
}

fn zipped_kind(bytes: &[u8]) -> Option<&'static str> {
    const OPEN_DOCUMENT: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";
    if !is_workbook(bytes) {
        return None;
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    if archive.index_for_name("xl/workbook.bin").is_some() {
        return Some("Excel Binary (.xlsb)");
    }
    if archive.index_for_name("Index/Document.iwa").is_some() {
        return Some("Apple Numbers (.numbers)");
    }
    let mut media_type = [0; OPEN_DOCUMENT.len()];
    let mut part = archive.by_name("mimetype").ok()?;
    part.read_exact(&mut media_type).ok()?;
    (media_type == OPEN_DOCUMENT).then_some("OpenDocument (.ods)")
}

fn other_spreadsheet(kind: &str) -> Error {
    error!(
        Encoding,
        "this spreadsheet is in the format {kind}, which is not read; save it as .xlsx",
        "{kind} 形式のファイルは読み取れません。.xlsx 形式で保存し直してください"
    )
}
