//! The opened file, and its XML.

use std::io::Cursor;

use calamine::Xlsx;
use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use crate::error::{Error, error};
use crate::lang::quote;

pub type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    error!(
        Encoding,
        "this is not a workbook that can be opened ({cause}); \
         save it again from Excel as .xlsx, with no password",
        "ブックとして開けません（{cause}）。Excel で、パスワードなしの .xlsx 形式で保存し直してください",
        cause = quote(&cause.to_string())
    )
}

pub fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut all = tag.attributes();
    let mut all = all.with_checks(false).map_while(|attribute| attribute.ok());
    let found = all.find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(
        found
            .normalized_value(XmlVersion::Implicit1_0)
            .ok()?
            .into_owned(),
    )
}
