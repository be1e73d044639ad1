//! A line's styles, width and breaks.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_linebreak::linebreaks;
use unicode_width::UnicodeWidthStr;

pub const WIDTH: usize = 80;
pub const BOLD: Style = Style::new().bold();
pub const ANSWER: Style = AnsiColor::Cyan.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const DIM: Style = Style::new().dimmed();

/// Breaks text into lines, by the rules of Japanese too. A flag or a path is not broken at its
/// hyphens.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    // A line must not break at these places, as in `--set KEY` or `magical-mine rules`. While the
    // text is wrapped, private-use characters stand in for them.
    const STAND_INS: [(&str, &str); 4] = [
        ("-", "\u{f0000}"),
        ("/", "\u{f0001}"),
        ("set ", "set\u{f0002}"),
        ("mine ", "mine\u{f0002}"),
    ];
    let mut text = text.to_owned();
    for (plain, stand_in) in STAND_INS {
        text = text.replace(plain, stand_in);
    }
    let mut lines = Vec::new();
    for line in text
        .split('\n')
        .flat_map(|text| wrap_paragraph(text, width))
    {
        let mut line = line.into_owned();
        for (plain, stand_in) in STAND_INS {
            line = line.replace(stand_in, plain);
        }
        lines.push(line);
    }
    lines
}

/// Japanese may break inside a word, which can strand a sentence's ending on the last line. Slightly
/// narrower lines then hand it some company.
fn wrap_paragraph(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    let options = |width| {
        Options::new(width)
            .word_separator(WordSeparator::Custom(words))
            .word_splitter(WordSplitter::NoHyphenation)
    };
    let lines = textwrap::wrap(text, options(width));
    if !ends_stranded(&lines) {
        return lines;
    }
    let is_better = |narrower: &Vec<Cow<'_, str>>| {
        let fits = narrower.iter().all(|line| line.width() <= width);
        fits && narrower.len() == lines.len() && !ends_stranded(narrower)
    };
    (width / 2..width)
        .rev()
        .map(|narrower| textwrap::wrap(text, options(narrower).break_words(false)))
        .find(is_better)
        .unwrap_or(lines)
}

/// The pieces between the places where Unicode lets a line break. A flag keeps its hyphens.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let ends = linebreaks(line).map(|(end, _)| end);
    let ends = ends.filter(|&end| end == line.len() || !line[..end].ends_with('-'));
    let mut start = 0;
    Box::new(ends.map(move |end| Word::from(&line[std::mem::replace(&mut start, end)..end])))
}

fn ends_stranded(lines: &[Cow<'_, str>]) -> bool {
    /// The width of ください。
    const LONGEST_ENDING: usize = 10;
    let is_kana = |c| matches!(c, 'ぁ'..='ヿ');
    match lines {
        [_, .., last] => last.width() <= LONGEST_ENDING && last.contains(is_kana),
        _ => false,
    }
}

/// The width of the widest text, in a terminal's columns.
pub fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| text.width()).max().unwrap_or(0)
}

pub fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_japanese_ending_is_not_left_alone_on_a_line() {
        let sentence = "獲得ラインより上にクリスタルがなくなった列の宝箱を獲得します。";
        for width in 24..sentence.width() {
            let lines = wrap(sentence, width);
            assert_eq!(lines.concat(), sentence);
            assert!(lines.iter().all(|line| line.width() <= width), "{lines:?}");
            assert!(lines[lines.len() - 1].chars().count() > 5, "{lines:?}");
        }
    }

    #[test]
    fn a_path_is_not_broken_for_the_sake_of_an_ending() {
        let lines = wrap("my-cards/december.txt です。", 22);
        assert_eq!(lines, ["my-cards/december.txt", "です。"]);
    }
}
