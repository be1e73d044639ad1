//! What every command has to hand: its arguments, and the rules, cards and files that they name.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anstream::ColorChoice;
use clap::ArgMatches;
use rayon::prelude::*;

use super::output::OutputFile;
use crate::error::{Error, Note, Result, error};
use crate::game::Rules;
use crate::input::{self, Source, Subject, card_files, fold, one_of, whole};
use crate::lang::{Lang, quote};

const MAX_THREADS: u64 = 1024;

pub struct Context {
    pub lang: Lang,
    pub notes: Vec<Note>,
    /// For a run that goes well.
    pub exit: u8,
    /// The arguments that would repeat this run.
    pub repeat: Vec<OsString>,
    args: ArgMatches,
    pub colour: ColorChoice,
    /// How many to start, with 0 for all, until they are started.
    threads: Option<usize>,
    /// The files read and to be written, none of which another output may replace.
    in_use: Vec<PathBuf>,
}

impl Context {
    pub fn new(lang: Lang, args: ArgMatches, typed: Vec<OsString>) -> Context {
        Context {
            lang,
            notes: Vec::new(),
            exit: 0,
            repeat: typed,
            args,
            colour: ColorChoice::Auto,
            threads: None,
            in_use: Vec::new(),
        }
    }

    pub fn check_common_flags(&mut self) -> Result<()> {
        let colours = [("auto", ColorChoice::Auto), ("always", ColorChoice::Always), ("never", ColorChoice::Never)];
        self.colour = self
            .read("color", |typed| one_of(typed, &colours, |(name, _)| name))?
            .map_or(self.colour, |(_, choice)| choice);
        self.threads = Some(self.whole("threads", 1..=MAX_THREADS)?.unwrap_or(0) as usize);
        if self.read("lang", |typed| one_of(typed, &["en", "ja"], |name| name))?.is_none() {
            self.repeat.extend(["--lang", self.lang.pick("en", "ja")].map(Into::into));
        }
        Ok(())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.args.get_flag(name)
    }

    pub fn all<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Vec<T> {
        self.args.get_many(name).into_iter().flatten().cloned().collect()
    }

    /// An option's value, if given. Its errors name the option.
    pub fn read<T>(&self, name: &str, reader: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.args
            .get_one::<String>(name)
            .map(|typed| reader(typed).map_err(|error| error.within(&format!("--{name}"))))
            .transpose()
    }

    pub fn whole(&self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        self.read(name, |typed| whole(typed, range))
    }

    /// The seed given, or a short random one.
    pub fn seed(&mut self) -> Result<u64> {
        Ok(self.whole("seed", 0..=u64::MAX)?.unwrap_or_else(|| {
            let seed = u64::from(rand::random::<u32>());
            self.repeat.extend(["--seed".into(), seed.to_string().into()]);
            seed
        }))
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.args.get_one(name).cloned()
    }

    /// A path that will be read.
    pub fn input(&mut self, name: &str) -> Option<PathBuf> {
        self.path(name).inspect(|path| self.in_use.push(path.clone()))
    }

    /// A file to write, checked now so that a long run does not end in a refusal. Ask after every input.
    pub fn output(&mut self, name: &str) -> Result<Option<OutputFile>> {
        let file = self.path(name).map(|path| OutputFile::check(&path, &self.in_use)).transpose()?;
        self.input(name);
        Ok(file)
    }

    pub fn rules(&mut self) -> Result<Rules> {
        let mut rules = match self.input("rules") {
            Some(path) => Source::open(&path)?.read(&mut self.notes, |text, _| input::read_rules(text))?,
            None => Rules::default(),
        };
        for typed in self.all::<String>("set").iter().map(|typed| fold(typed)) {
            let not_a_pair = || {
                error!(
                    "{typed} is not KEY=VALUE, as in chest_line=0",
                    "{typed} は使えません。chest_line=0 のように キー=値 で指定してください",
                    typed = quote(&typed)
                )
            };
            let set = typed
                .split_once('=')
                .ok_or_else(not_a_pair)
                .and_then(|(key, value)| input::set_rule(&mut rules, key, value));
            set.map_err(|error| error.within("--set"))?;
        }
        Ok(rules)
    }

    /// The one `CARD`, or the sample.
    pub fn card(&mut self, rules: &Rules) -> Result<Subject> {
        Subject::open(self.input("CARD").as_deref(), rules, &mut self.notes)
    }

    /// Every card in `CARD…`, or the sample. If any file is bad, all bad ones are named.
    pub fn cards(&mut self, rules: &Rules) -> Result<Vec<Subject>> {
        let files = card_files(&self.all("CARD"), &mut self.notes)?;
        if files.is_empty() {
            return Ok(vec![self.card(rules)?]);
        }
        let cards = gather(files.iter().map(|file| Subject::open(Some(file), rules, &mut self.notes)).collect());
        self.in_use.extend(files);
        cards
    }

    /// Whether the cards were asked for as a batch, even if it holds just one.
    pub fn has_folder(&self) -> bool {
        self.all::<PathBuf>("CARD").iter().map(PathBuf::as_path).any(Path::is_dir)
    }

    /// Starts the threads. Commands that finish in a millisecond or two are quicker without.
    pub fn start_threads(&mut self) -> Result<()> {
        self.flush_notes();
        let Some(threads) = self.threads.take() else { return Ok(()) };
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(|_| {
            error!(
                "the threads could not be started; ask for fewer with --threads",
                "スレッドを起動できません。--threads で数を減らしてください"
            )
        })
    }

    /// Works on every card, on all threads if there are several, and names each card that fails.
    pub fn each<T: Send>(
        &mut self,
        cards: Vec<Subject>,
        work: impl Fn(&Context, Subject) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let several = cards.len() > 1;
        if several {
            self.start_threads()?;
        }
        let work = |card: Subject| {
            let origin = card.origin().to_owned();
            work(self, card).map_err(|error| error.within(&origin))
        };
        gather(if several { cards.into_par_iter().map(work).collect() } else { cards.into_iter().map(work).collect() })
    }
}

/// All the values, or all the errors.
fn gather<T>(outcomes: Vec<Result<T>>) -> Result<Vec<T>> {
    let mut errors = Vec::new();
    let values = outcomes.into_iter().filter_map(|outcome| outcome.map_err(|error| errors.push(error)).ok()).collect();
    Error::all(errors).map_or(Ok(values), Err)
}
