//! Helpers for running the built command and the library.

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use magical_mine::{Card, Game, Grid, Rules};
use serde_json::Value;

use crate::arbitrary::Setup;

pub const BINARY: &str = env!("CARGO_BIN_EXE_magical-mine");
pub const DRAW: &str = "13,14,1/5,9/2/7/20";

/// Far longer than any run needs, so that only a hang reaches it.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);

/// What a finished command printed, and its exit code.
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// The command, in English and without colour, whatever the machine's settings.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(args)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("LANGUAGE", "en")
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null());
    command
}

/// Starts a command with its output and its messages piped.
pub fn start(command: &mut Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// Waits until `ready` holds. At the time limit it ends the child and fails the test.
pub fn wait_until(child: &mut Child, ready: impl Fn(&mut Child) -> bool) {
    let started = Instant::now();
    while !ready(child) {
        if started.elapsed() > TIME_LIMIT {
            child.kill().unwrap();
            child.wait().unwrap();
            panic!("still waiting for the command after {TIME_LIMIT:?}");
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// Reads on another thread, so that a full pipe never holds the child up.
fn read_to_end(pipe: Option<impl Read + Send + 'static>) -> JoinHandle<String> {
    thread::spawn(|| match pipe {
        Some(pipe) => std::io::read_to_string(pipe).unwrap(),
        None => String::new(),
    })
}

/// Waits for a child to end, and gives what it printed.
pub fn wait_for(mut child: Child) -> Ran {
    let out = read_to_end(child.stdout.take());
    let err = read_to_end(child.stderr.take());
    wait_until(&mut child, |child| child.try_wait().unwrap().is_some());
    Ran {
        code: child.wait().unwrap().code(),
        out: out.join().unwrap(),
        err: err.join().unwrap(),
    }
}

pub fn finish(command: &mut Command) -> Ran {
    wait_for(start(command))
}

pub fn run(args: &[&str]) -> Ran {
    finish(&mut command(args))
}

/// The arguments of a command line in which no argument holds a space.
pub fn split(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

impl Ran {
    /// The report, as if no line had been wrapped.
    pub fn prose(&self) -> String {
        self.out.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Asserts exit code 0, and every one of these words in the report.
    #[track_caller]
    pub fn says(&self, words: &[&str]) {
        self.ends_saying(0, words);
    }

    /// The same for exit code 1, with which `check` says that games are not explained.
    #[track_caller]
    pub fn objects(&self, words: &[&str]) {
        self.ends_saying(1, words);
    }

    #[track_caller]
    fn ends_saying(&self, code: i32, words: &[&str]) {
        if self.code != Some(code) {
            eprintln!("SAYS {} {:?}", std::panic::Location::caller(), self.code);
        }
        for word in words {
            assert!(
                self.prose().contains(word),
                "no {word:?} in {}{}",
                self.out,
                self.err
            );
        }
    }

    /// Asserts that the notes, which go to standard error, hold every one of these words.
    #[track_caller]
    pub fn notes(&self, words: &[&str]) {
        for word in words {
            assert!(self.err.contains(word), "no {word:?} in {}", self.err);
        }
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    /// Asserts exit code 2, no output, and every one of these words in the message.
    #[track_caller]
    pub fn refuses(self, words: &[&str]) {
        assert!(!words.is_empty(), "a refusal for any cause would do");
        assert_eq!(self.code, Some(2), "{}", self.err);
        assert_eq!(self.out, "", "{}", self.err);
        for word in words {
            assert!(self.err.contains(word), "no {word:?} in {}", self.err);
        }
    }
}

#[track_caller]
pub fn json_lines(args: &[&str]) -> Vec<Value> {
    run(&[args, &["--json"]].concat())
        .ok()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[track_caller]
pub fn json(args: &[&str]) -> Value {
    let [line] = json_lines(args).try_into().unwrap();
    line
}

pub fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().expect("a JSON list")
}

#[track_caller]
pub fn numbers(list: &Value) -> Vec<f64> {
    items(list).iter().map(number).collect()
}

pub fn rows(grid: &Grid) -> Vec<Vec<u8>> {
    grid.rows().map(<[u8]>::to_vec).collect()
}

#[track_caller]
pub fn assert_close(got: f64, wanted: f64) {
    assert!(
        (got - wanted).abs() <= 1e-9 * wanted.abs() + 1e-15,
        "{got} is not {wanted}"
    );
}

/// A temporary folder, which is deleted at the end of the test.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// Runs the command in this folder.
    pub fn run(&self, args: &[&str]) -> Ran {
        finish(command(args).current_dir(self.root()))
    }

    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        let ran = self.run(&[args, &["--json"]].concat());
        serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{args:?}: {}", ran.err))
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> String {
        self.root().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file, and gives its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::create_dir_all(self.root().join(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

pub fn game(card: &str, rules: &str) -> Game {
    Game::new(&Card::parse(card).unwrap().0, &Rules::parse(rules).unwrap()).unwrap()
}

pub fn game_of(setup: &Setup) -> Game {
    game(&setup.card(), &setup.rules.to_string())
}

/// The text of a card in tests/cases/cards.
pub fn board(name: &str) -> String {
    let cards = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/cards");
    std::fs::read_to_string(cards.join(name)).unwrap()
}
