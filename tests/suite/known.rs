//! The known answers in tests/cases, the published worked examples among them.

use serde_json::Value;

use crate::command::{command, finish, number};

#[track_caller]
fn assert_holds(got: &Value, wanted: &Value, at: &str) {
    match wanted {
        Value::Object(keys) if keys.contains_key("about") => {
            assert!(
                (number(got) - number(&wanted["about"])).abs() <= number(&wanted["within"]),
                "{at}: {got}, expected {wanted}"
            );
        }
        Value::Object(keys) => keys
            .iter()
            .for_each(|(key, wanted)| assert_holds(&got[key], wanted, &format!("{at}.{key}"))),
        Value::Array(items) => {
            assert_eq!(got.as_array().map(Vec::len), Some(items.len()), "{at}");
            items.iter().enumerate().for_each(|(index, wanted)| {
                assert_holds(&got[index], wanted, &format!("{at}[{index}]"))
            });
        }
        _ if wanted.is_f64() => {
            assert!(
                (number(got) - number(wanted)).abs() <= 1e-9 * number(wanted).abs(),
                "{at}: {got}, expected {wanted}"
            )
        }
        _ => assert_eq!(got, wanted, "{at}"),
    }
}

fn run_cases(prefix: &str) {
    let files = [
        include_str!("../cases/cases.jsonl"),
        include_str!("../cases/features.jsonl"),
        include_str!("../cases/released-da77a1c.jsonl"),
        include_str!("../cases/released-0298dd9.jsonl"),
    ];
    let cases = files
        .iter()
        .flat_map(|file| file.lines())
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cases: Vec<Value> = cases
        .filter(|case| case["name"].as_str().unwrap().starts_with(prefix))
        .collect();
    assert!(!cases.is_empty());
    for case in &cases {
        let words = |key: &str| {
            case[key].as_array().map(|words| {
                words
                    .iter()
                    .map(|word| word.as_str().unwrap())
                    .collect::<Vec<_>>()
            })
        };
        let ran = finish(
            command(&words("args").unwrap())
                .arg("--json")
                .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")),
        );
        if let Some(words) = words("refuse").or(words("or_refuse").filter(|_| ran.code == Some(2)))
        {
            ran.refuses(&words);
        } else {
            assert_eq!(
                ran.code.map(i64::from),
                case["exit"].as_i64().or(Some(0)),
                "{}: {}",
                case["name"],
                ran.err
            );
            words("says")
                .into_iter()
                .flatten()
                .for_each(|word| assert!(ran.err.contains(word), "{}: {}", case["name"], ran.err));
            assert_holds(
                &serde_json::from_str(&ran.out).unwrap(),
                &case["expect"],
                &case["name"].to_string(),
            );
        }
    }
}

macro_rules! kinds {
    ($($kind:ident),+) => { $(#[test] fn $kind() { run_cases(stringify!($kind)) })+ };
}

kinds!(
    figure, replay, simulate, solve, typed, bad, check, bankroll, chain
);
kinds!(
    released, slip, log, infer, live, stats, vary, tune, cap, weights, wheel
);
