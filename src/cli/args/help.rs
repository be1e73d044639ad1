//! Help in English and Japanese.

use std::cell::Cell;

use crate::lang::Lang;
use crate::report::PRODUCT;
use crate::report::text::wrap;

thread_local! {
    /// clap's derived code takes no parameter, so the language waits here while a command is
    /// described.
    static LANGUAGE: Cell<Lang> = const { Cell::new(Lang::En) };
}

pub fn describe_in(lang: Lang) {
    LANGUAGE.set(lang);
}

pub fn word(en: &'static str, ja: &'static str) -> &'static str {
    LANGUAGE.get().pick(en, ja)
}

/// clap wraps only at spaces, so Japanese is wrapped here, to the room beside the longest flag.
pub fn help(en: &str, ja: &str) -> String {
    const ROOM: usize = 50;
    LANGUAGE.get().pick(en.into(), wrap(ja, ROOM).join("\n"))
}

pub fn examples(lines: &[&str]) -> String {
    let mut examples = word("Examples:", "例:").to_owned();
    for line in lines {
        examples += &format!("\n  {PRODUCT} {line}");
    }
    examples
}
