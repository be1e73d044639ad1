//! The JSON lines whose keys come from more than one result.

use serde::Serialize;
use serde_json::{Value, json};

use crate::game::chain::Chain;
use crate::game::{Card, Rules, Setting, members};
use crate::lang::join;
use crate::study::LabelledCard;
use crate::study::check::{CheckedLog, Miss, Testable, TestableLog};
use crate::study::log::record::Record;
use crate::study::log::replayed::Replayed;
use crate::study::{DealerComparison, Label, Rank, Solved, SurveyFigures};

/// One line of JSON, in ASCII. PowerShell decodes piped output in the system's code page, and a
/// terminal may obey raw control characters.
pub fn line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("results have only text and number keys");
    let is_plain = |c: char| matches!(c, ' '..='~');
    if json.bytes().all(|byte| is_plain(byte.into())) {
        return json + "\n";
    }
    let mut escaped = String::new();
    for c in json.chars() {
        if is_plain(c) {
            escaped.push(c);
        } else {
            for unit in c.encode_utf16(&mut [0; 2]) {
                escaped += &format!("\\u{unit:04x}");
            }
        }
    }
    escaped + "\n"
}

/// The keys of two results in one object.
#[derive(Serialize)]
struct Both<A, B> {
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

pub fn solved(label: &Label, solved: &Solved) -> String {
    line(&Both {
        first: json!({"card": label.origin()}),
        second: solved,
    })
}

pub fn shown(card: &LabelledCard) -> String {
    let game = &card.game;
    let frame = card
        .pictured
        .as_ref()
        .map(|pictured| json!({"frame": pictured.frame}));
    let picture = game.start.picture(&game.card);
    let mut marked = picture.numbers.blank();
    members(picture.marked).for_each(|cell| marked.cells_mut()[cell] = 1);
    line(&Both {
        first: picture,
        second: Both {
            first: json!({"marked": marked, "line": game.card.line()}),
            second: frame,
        },
    })
}

pub fn card(name: &str, card: &Card) -> String {
    line(&json!({"name": name, "colours": card.colours(), "numbers": card.numbers()}))
}

/// Puts a game's line before its keys, and its sheet if the log has several.
fn at_row(game: &Record, keys: Value) -> Value {
    let sheet = game.sheet.as_deref().map(|sheet| json!({"sheet": sheet}));
    json!(Both {
        first: json!({"line": game.line}),
        second: Both {
            first: sheet,
            second: keys,
        },
    })
}

pub fn replayed(log: &TestableLog, all: &[Replayed]) -> String {
    let game = |(logged, replayed): (&Testable, &Replayed)| {
        let keys = json!({
            "chests_won": replayed.won.numbers(),
            "full_clear": replayed.full_clear,
            "payout": replayed.payout,
            "falling_matters": replayed.other_fall.is_some(),
            "agrees": replayed.agrees,
        });
        at_row(logged, keys)
    };
    let games: Vec<Value> = log.games.iter().zip(all).map(game).collect();
    line(&json!({"games": games}))
}

pub fn check(log: &TestableLog, check: &CheckedLog) -> String {
    let miss = |miss: &Miss| {
        let wins: Vec<f64> = miss.wins.iter().map(|&win| win as f64).collect();
        at_row(
            &log.games[miss.game],
            json!({"chests": miss.chests.numbers(), "wins": wins}),
        )
    };
    let fitted = &check.fitted;
    let missed = fitted.misses.iter().map(|miss| log.games[miss.game].line);
    line(&json!({
        "games": log.games.len(),
        "tested": check.tested,
        "agree": log.games.len() - check.misses.len(),
        "readings": check.readings.explaining_all(),
        "closest": check.readings.closest,
        "best": check.readings.best,
        "likeliest": check.readings.likeliest.reading,
        "misses": check.misses.iter().map(miss).collect::<Vec<Value>>(),
        "fitted": {
            "rules": fitted.rules,
            "agree": log.games.len() - fitted.misses.len(),
            "missed": missed.collect::<Vec<usize>>(),
            "values": fitted.values,
            "rivals": fitted.rivals,
            "poor": fitted.is_poor,
            "payout_rate": check.rates.map(|rates| rates.fitted),
        },
    }))
}

pub fn survey(survey: &SurveyFigures, rank: Option<Rank>) -> String {
    line(&Both {
        first: survey,
        second: rank,
    })
}

/// `dealer` is null if the cards could not be compared with our dealer's.
pub fn survey_of_given(
    survey: &SurveyFigures,
    rank: Option<Rank>,
    compared: DealerComparison,
) -> String {
    let likeness = match compared {
        DealerComparison::Done(likeness) => Some(likeness),
        DealerComparison::TooSlow | DealerComparison::NoneAlike => None,
    };
    line(&Both {
        first: survey,
        second: Both {
            first: rank,
            second: json!({"dealer": likeness}),
        },
    })
}

/// A result, with the seed if its cards were dealt.
pub fn with_seed(result: &impl Serialize, seed: Option<u64>) -> String {
    line(&Both {
        first: result,
        second: seed.map(|seed| json!({"seed": seed})),
    })
}

pub fn chain(chain: &Chain) -> String {
    line(&json!({"chains": chain.links(), "colours": chain.field}))
}

/// A rules file has one setting to a line, so that it can be edited by hand.
pub fn rules_file(rules: &Rules) -> String {
    let lines = Setting::ALL
        .iter()
        .map(|&setting| format!("  \"{}\": {}", setting.name(), rules.value(setting)));
    format!("{{\n{}\n}}\n", join(lines, ",\n"))
}
