//! What a command has to hand from start to end: the language, the console and the notes so far.
//!
//! A command goes through two stages, [`ReadingStage`](super::reading::ReadingStage) and then
//! [`Writing`](super::writing::Writing), and each lends it this.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::args::Common;
use super::args::repeat::Repeat;
use super::terminal::console::{BAD_INPUT, Console, SUCCESS};
use crate::error::{Error, Note, Result, error};
use crate::input::picture::Frame;
use crate::lang::Lang;
use crate::report::Length;

pub struct Context {
    pub lang: Lang,
    pub console: Console,
    pub json: bool,
    pub length: Length,
    pub force: bool,
    pub frame: Option<Frame>,
    /// The notes that have not been shown yet.
    pub notes: Vec<Note>,
    /// The exit code, unless the command ends in an error.
    pub exit: u8,
    pub repeat: Repeat,
    /// Card files that came to light only after the outputs were named. None may be replaced.
    pub named_by_logs: Vec<PathBuf>,
    threads: Option<u64>,
}

impl Context {
    pub fn new(lang: Lang, common: &Common, typed: Vec<OsString>) -> Context {
        let mut repeat = Repeat::new(typed);
        if common.lang.is_none() {
            repeat.add("--lang", lang.pick("en", "ja"));
        }
        let colour = common.color.unwrap_or_default();
        Context {
            lang,
            console: Console { lang, colour },
            json: common.json,
            length: if common.details {
                Length::Full
            } else {
                Length::Brief
            },
            force: common.force,
            frame: common.frame,
            notes: Vec::new(),
            exit: SUCCESS,
            repeat,
            named_by_logs: Vec::new(),
            threads: common.threads,
        }
    }

    /// The seed given, or a short random one.
    pub fn seed(&mut self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| {
            let seed = rand::random::<u32>();
            self.repeat.add("--seed", seed);
            seed.into()
        })
    }

    /// Starts the threads, no more than there are cores. A long wait may follow, so it first shows
    /// the notes so far.
    pub fn start_threads(&mut self) -> Result<()> {
        static STARTED: AtomicBool = AtomicBool::new(false);
        self.flush_notes();
        if STARTED.swap(true, Relaxed) {
            return Ok(());
        }
        let builder = self.thread_pool().use_current_thread();
        builder.build_global().map_err(no_threads)
    }

    /// Starts the threads, and as many others to work while this one waits for their results.
    pub fn other_threads(&mut self) -> Result<ThreadPool> {
        self.start_threads()?;
        self.thread_pool().build().map_err(no_threads)
    }

    fn thread_pool(&self) -> ThreadPoolBuilder {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self
            .threads
            .map_or(cores, |asked| cores.min(asked as usize));
        ThreadPoolBuilder::new().num_threads(threads)
    }

    pub fn flush_notes(&mut self) {
        self.console.notes(&std::mem::take(&mut self.notes));
    }

    pub fn finish(mut self, outcome: Result<()>) -> ExitCode {
        self.flush_notes();
        match outcome {
            Ok(()) => self.exit.into(),
            Err(error) => {
                self.console.refuse(&error);
                BAD_INPUT.into()
            }
        }
    }
}

fn no_threads(cause: ThreadPoolBuildError) -> Error {
    error!(
        Usage,
        "the threads could not be started ({cause}); ask for fewer with --threads",
        "スレッドを起動できません（{cause}）。--threads で数を減らしてください"
    )
}
