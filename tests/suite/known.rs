//! The known answers in tests/cases, the published worked examples among them.

use std::fs::{read_dir, read_to_string};

use serde::Deserialize;
use serde_json::Value;

use crate::command::{command, finish, number};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

/// One line of a case file, as tests/cases/README.md describes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    args: Vec<String>,
    expect: Option<Value>,
    #[serde(default)]
    exit: i32,
    #[serde(default)]
    says: Vec<String>,
    refuse: Option<Vec<String>>,
}

impl Case {
    /// The first word of the name, which is the name of the test that runs the case.
    fn kind(&self) -> &str {
        self.name.split('-').next().unwrap()
    }

    fn check(&self) {
        let name = &self.name;
        // The test runner shows this if a later assertion fails.
        println!("{name}");
        let mut command = command(&as_strs(&self.args));
        let ran = finish(command.arg("--json").current_dir(FOLDER));
        if let Some(words) = &self.refuse {
            return ran.refuses(&as_strs(words));
        }
        assert_eq!(ran.code, Some(self.exit), "{name}: {}", ran.err);
        for word in &self.says {
            assert!(ran.err.contains(word), "{name}: {}", ran.err);
        }
        let wanted = self.expect.as_ref().expect("neither expect nor refuse");
        assert_holds(&serde_json::from_str(&ran.out).unwrap(), wanted, name);
    }
}

fn as_strs(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}

/// Asserts that `got` has all that `wanted` has. It may have more keys.
#[track_caller]
fn assert_holds(got: &Value, wanted: &Value, at: &str) {
    let assert_within = |middle: f64, margin: f64| {
        let gap = (number(got) - middle).abs();
        assert!(gap <= margin, "{at}: {got}, expected {wanted}");
    };
    match wanted {
        Value::Object(keys) if keys.contains_key("about") => {
            assert_within(number(&wanted["about"]), number(&wanted["within"]));
        }
        Value::Object(keys) => {
            for (key, wanted) in keys {
                assert_holds(&got[key], wanted, &format!("{at}.{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(got.as_array().map(Vec::len), Some(items.len()), "{at}");
            for (index, wanted) in items.iter().enumerate() {
                assert_holds(&got[index], wanted, &format!("{at}[{index}]"));
            }
        }
        _ if wanted.is_f64() => assert_within(number(wanted), 1e-9 * number(wanted).abs()),
        _ => assert_eq!(got, wanted, "{at}"),
    }
}

/// The cases of every `.jsonl` file in the folder, so that a new file cannot be forgotten.
fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in read_dir(FOLDER).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|ending| ending != "jsonl") {
            continue;
        }
        for (line, line_number) in read_to_string(&path).unwrap().lines().zip(1..) {
            match serde_json::from_str(line) {
                Ok(case) => cases.push(case),
                Err(error) => panic!("{}, line {line_number}: {error}", path.display()),
            }
        }
    }
    cases
}

fn check_kind(kind: &str) {
    let mut cases = cases();
    cases.retain(|case| case.kind() == kind);
    assert!(!cases.is_empty(), "no case is of the kind {kind}");
    for case in cases {
        case.check();
    }
}

/// Makes a test for each kind of case, and lists the kinds in `KINDS`.
macro_rules! kinds {
    ($($kind:ident),+) => {
        const KINDS: &[&str] = &[$(stringify!($kind)),+];
        $(
            #[test]
            fn $kind() {
                check_kind(stringify!($kind));
            }
        )+
    };
}

kinds!(
    bad, bankroll, cap, chain, check, figure, fit, infer, live, log, part, real, released, repeat,
    replay, row, settle, sheet, simulate, slip, solve, stats, tune, typed, vary, weights, wheel,
    when
);

#[test]
fn every_case_belongs_to_a_test() {
    for case in cases() {
        assert!(KINDS.contains(&case.kind()), "no test runs {}", case.name);
    }
}
