//! The console examples in the README and the docs are real output.

use crate::command::TIME_LIMIT;

#[test]
fn console_examples_are_real() {
    let binary = env!("CARGO_BIN_EXE_magical-mine");
    trycmd::TestCases::new()
        .register_bin("magical-mine", std::path::Path::new(binary))
        .env("LANGUAGE", "en")
        .timeout(TIME_LIMIT)
        .case("README.md")
        .case("docs/*.md");
}
