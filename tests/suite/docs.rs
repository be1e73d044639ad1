//! The console examples in the README and the docs are real output.

use crate::command::{BINARY, TIME_LIMIT};

#[test]
fn console_examples_are_real() {
    trycmd::TestCases::new()
        .register_bin("magical-mine", std::path::Path::new(BINARY))
        .env("LANGUAGE", "en")
        .timeout(TIME_LIMIT)
        .case("README.md")
        .case("docs/*.md");
}
