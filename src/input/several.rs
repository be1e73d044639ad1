//! What a file that is not a card may be instead.

use super::document::Document;
use super::list::is_list;
use super::log::{has_log_header, is_export};
use super::source::Source;
use crate::error::{Error, error};

#[derive(Clone, Copy)]
pub enum Several<'a> {
    /// A card on each line.
    List(&'a Source),
    Log,
    /// AnimaTracker's export, which has balls and no cards.
    Draws,
}

impl<'a> Several<'a> {
    /// What the text or the named sheet is, or else a workbook that has no other cards.
    pub fn in_document(document: &'a Document, sheet: Option<&str>) -> Option<Several<'a>> {
        if let Some(sheet) = sheet {
            return Several::in_source(&document.sheet(sheet).ok()?.source);
        }
        match document.cards(&mut Vec::new()).as_deref() {
            Ok([(only, _)]) => Several::in_source(only),
            Ok(_) => None,
            Err(_) if let Some(log) = document.logs().next() => Several::in_source(log),
            Err(_) => {
                let visible = document.sheets().iter().filter(|sheet| !sheet.is_hidden);
                match visible.collect::<Vec<_>>()[..] {
                    [only] => Several::in_source(&only.source),
                    _ => None,
                }
            }
        }
    }

    fn in_source(source: &'a Source) -> Option<Several<'a>> {
        if is_list(&source.text) {
            Some(Several::List(source))
        } else if is_export(&source.text) {
            Some(Several::Draws)
        } else {
            has_log_header(&source.table).then_some(Several::Log)
        }
    }

    /// The refusal where a card is needed, with the commands that do take it.
    pub fn not_one_card(self) -> Error {
        match self {
            Several::List(_) => error!(
                Mismatch,
                "this is a list of several cards, and one card is needed; \
                 give one of its lines, or use solve or survey for them all",
                "複数のカードの一覧です。ここではカードを1枚だけ指定してください。まとめて調べるには solve か survey を使います"
            ),
            Several::Log => error!(
                Mismatch,
                "this is a log of games, and one card is needed; \
                 use solve or survey for its cards, or check for its results",
                "ゲームの記録です。ここではカードを1枚だけ指定してください。\
                 記録のカードを調べるには solve か survey、ルールを調べるには check を使います"
            ),
            Several::Draws => error!(
                Mismatch,
                "this is AnimaTracker's export, which has balls but no cards; use wheel for it",
                "AnimaTracker の書き出しファイルには入賞番号だけがあり、カードがありません。wheel で調べられます"
            ),
        }
    }
}
