//! What a spreadsheet shows in place of a value, such as `#REF!`.
//!
//! These errors begin with `#`, as comments do. Taking one for a comment would drop cells unseen.
//! LibreOffice's other errors, such as `Err:502`, do not look like comments and need no rule.

/// What the reader of workbooks puts for a formula that was saved without its value.
pub const UNCALCULATED: &str = "#UNCALCULATED!";
/// What a spreadsheet shows for a number that it cannot use.
pub const BAD_NUMBER: &str = "#NUM!";

/// The errors of Excel, LibreOffice and Google Sheets, and our own.
const KNOWN: [&str; 22] = [
    "#BLOCKED!",
    "#BUSY!",
    "#CALC!",
    "#CONNECT!",
    "#DIV/0!",
    "#ERROR!",
    "#EXTERNAL!",
    "#FIELD!",
    "#GETTING_DATA",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#PYTHON!",
    "#REF!",
    "#SPILL!",
    "#TIMEOUT!",
    "#UNKNOWN!",
    "#VALUE!",
    "#スピル!",
    "#名称?",
    BAD_NUMBER,
    UNCALCULATED,
];

/// Whether the whole of a folded cell is an error.
pub fn is_sheet_error(cell: &str) -> bool {
    KNOWN.contains(&cell) || has_an_errors_form(cell)
}

/// Whether folded text begins with an error that is known by name. This is the test for text that
/// is not parted into cells, where `#WOW!` is more likely a comment.
pub fn begins_with_known_error(text: &str) -> bool {
    KNOWN.iter().any(|error| text.starts_with(error))
}

/// Whether a folded cell is the `###` that stands for a value too wide for its column.
pub fn is_too_narrow(cell: &str) -> bool {
    cell.len() >= 3 && cell.chars().all(|c| c == '#')
}

/// Excel translates its errors, and each release adds some. All are one word with no small letters,
/// between a `#` and a `!` or `?`.
fn has_an_errors_form(cell: &str) -> bool {
    let Some(name) = cell.strip_prefix('#') else {
        return false;
    };
    if name.contains(char::is_whitespace) || name.contains(char::is_lowercase) {
        return false;
    }
    if name.ends_with('?') {
        // Japanese has no capitals, and `#本当?` is a question.
        return name.contains(char::is_uppercase);
    }
    name.ends_with('!') && name.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_recognised_in_any_language() {
        let translated = ["#WERT!", "#¡DIV/0!", "#¿NOMBRE?", "#ИМЯ?", "#計算!"];
        for cell in KNOWN.into_iter().chain(translated) {
            assert!(is_sheet_error(cell), "{cell}");
        }
        assert!(is_sheet_error("#NOTYETINVENTED!"));
    }

    #[test]
    fn a_comment_is_not_an_error() {
        let comments = ["#sure?", "#Wow!", "#本当?", "# REF!", "#NOT SURE?", "#?"];
        for cell in comments.into_iter().chain(["#!", "#12", "#", "REF!", ""]) {
            assert!(!is_sheet_error(cell), "{cell}");
        }
    }

    #[test]
    fn only_a_known_error_counts_in_running_text() {
        assert!(begins_with_known_error("#REF!RGB"));
        assert!(begins_with_known_error("#UNCALCULATED! R G"));
        assert!(!begins_with_known_error("#WOW! R G"));
    }

    #[test]
    fn a_narrow_column_shows_three_or_more_marks() {
        assert!(is_too_narrow("###"));
        assert!(!is_too_narrow("##"));
        assert!(!is_too_narrow("###1"));
    }
}
