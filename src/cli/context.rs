//! What every command has to hand: the rules, cards and files that its arguments name, and the way out.

use std::cell::LazyCell;
use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::ArgMatches;
use rayon::prelude::*;

use super::args::{Common, Comparing, Dealing, Exports, Settings};
use super::cards::{Named, is_wildcard, matching, named_by, no_cards};
use super::console::{BAD_INPUT, Console};
use super::files::{open_text, own_name, sheet_of};
use super::output::OutputFile;
use super::own::Kind;
use super::progress::with_progress;
use super::repeat::Repeat;
use crate::error::{Note, NoteKind, Result, error, gather, note};
use crate::game::Rules;
use crate::input::{read_rules, set_typed};
use crate::lang::{Lang, Safe};
use crate::report::{Report, html, json, svg, text, xlsx};
use crate::study::{Change, Dealer, LabelledCard, Layouts, REAL_CRYSTALS, Variant};

pub struct Context {
    pub lang: Lang,
    pub console: Console,
    pub json: bool,
    pub force: bool,
    pub notes: Vec<Note>,
    /// For a run that goes well.
    pub exit: u8,
    pub repeat: Repeat,
    /// Those before the command's name, and then those after it.
    pub settings: Settings,
    /// The files read and to be written, none of which another output may replace.
    pub in_use: Vec<PathBuf>,
    threads: Option<u64>,
    /// Only for the order in which flags were given.
    matches: ArgMatches,
}

/// The files that a report goes to.
#[derive(Default)]
pub struct Outputs {
    pub html: Option<OutputFile>,
    pub xlsx: Option<OutputFile>,
    pub svg: Option<OutputFile>,
}

impl Outputs {
    /// Whether there is room for more than a terminal shows.
    pub fn has_room(&self) -> bool {
        self.html.is_some() || self.xlsx.is_some()
    }
}

impl Context {
    pub fn new(
        lang: Lang,
        common: Common,
        settings: Settings,
        typed: Vec<OsString>,
        matches: ArgMatches,
    ) -> Context {
        let (
            Common {
                json,
                force,
                threads,
                color,
                ..
            },
            mut repeat,
        ) = (&common, Repeat::new(typed));
        if common.lang.is_none() {
            repeat.add("--lang", lang.pick("en", "ja"));
        }
        let (console, notes, in_use) = (
            Console {
                lang,
                colour: color.unwrap_or_default(),
            },
            Vec::new(),
            Vec::new(),
        );
        Context {
            lang,
            console,
            json: *json,
            force: *force,
            notes,
            exit: 0,
            repeat,
            settings,
            in_use,
            threads: *threads,
            matches,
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

    /// Notes that an argument is a file that is read.
    pub fn reads(&mut self, path: &Path) {
        self.in_use.push(sheet_of(path).0.into());
        self.repeat.paths.push(path.into());
    }

    fn rules_file(&mut self, path: &Path) -> Result<Rules> {
        self.reads(path);
        open_text(path)?.read(&mut self.notes, |text, _| read_rules(text))
    }

    pub fn rules(&mut self) -> Result<Rules> {
        let Settings {
            rules: mut files,
            set,
        } = std::mem::take(&mut self.settings);
        let mut rules = files
            .pop()
            .map(|last| self.rules_file(&last))
            .transpose()?
            .unwrap_or_default();
        for replaced in files {
            self.reads(&replaced);
            let note = note!(
                PassedOver,
                "not used, because a later --rules replaces it",
                "後の --rules に置き換わるので、このファイルは使いません"
            );
            self.notes.push(note.within(&replaced.to_string_lossy()));
        }
        for typed in set {
            set_typed(&mut rules, &typed).map_err(|error| error.within("--set"))?;
        }
        Ok(rules)
    }

    /// The other rules to try, in the order given.
    pub fn variants(&mut self, comparing: &Comparing, rules: &Rules) -> Result<Vec<Variant>> {
        let [what_if, vary, against] = ["what_if", "vary", "against"]
            .map(|id| Vec::from_iter(self.matches.indices_of(id).into_iter().flatten()));
        let mut placed: Vec<(usize, Variant)> = Vec::new();
        if comparing.what_if {
            placed.extend(
                Variant::rivals(rules)
                    .into_iter()
                    .map(|variant| (what_if[0], variant)),
            );
        }
        for (typed, place) in comparing.vary.iter().zip(vary) {
            let mut rules = rules.clone();
            let setting = set_typed(&mut rules, typed).map_err(|error| error.within("--vary"))?;
            placed.push((
                place,
                Variant {
                    change: Change::Setting(setting),
                    rules,
                },
            ));
        }
        for (path, place) in comparing.against.iter().zip(against) {
            let change = Change::File {
                given: path.to_string_lossy().into_owned(),
                name: own_name(path),
            };
            placed.push((
                place,
                Variant {
                    change,
                    rules: self.rules_file(path)?,
                },
            ));
        }
        placed.sort_by_key(|&(place, _)| place);
        Ok(placed.into_iter().map(|(_, variant)| variant).collect())
    }

    /// The dealer, and the card whose layout it keeps.
    pub fn dealer(
        &mut self,
        dealing: &Dealing,
        rules: &Rules,
    ) -> Result<(Dealer, Option<LabelledCard>)> {
        // Its own numbers are not used, so neither the weights nor notes on them bear on it.
        let (any_wheel, known) = (
            Rules {
                pockets: crate::game::MAX_POCKETS,
                ..Rules::default()
            },
            self.notes.len(),
        );
        let mut kept = dealing
            .layout
            .as_deref()
            .map(|path| self.card(Some(path), &any_wheel))
            .transpose()?;
        if let Some(card) = &mut kept {
            let is_on_numbers = |note: &Note| note.kind == NoteKind::MissingNumbers;
            self.notes
                .extract_if(known.., |note| is_on_numbers(note))
                .for_each(drop);
            card.caveats.retain(|note| !is_on_numbers(note));
        }
        let layouts = match &kept {
            Some(card) => Layouts::Kept(card.game.card.clone()),
            None => Layouts::Dealt {
                crystals: dealing.crystals.clone().unwrap_or(REAL_CRYSTALS),
                colours: dealing.colours.unwrap_or(4) as usize,
            },
        };
        Ok((Dealer::new(self.seed(dealing.seed), layouts, rules)?, kept))
    }

    /// The one card that an argument names, or the sample.
    pub fn card(&mut self, path: Option<&Path>, rules: &Rules) -> Result<LabelledCard> {
        let named = match path {
            None => Named::Sample,
            Some(path) if !is_wildcard(path) => Named::by(path),
            Some(wildcard) => match &matching(wildcard)?[..] {
                [only] => Named::by(only),
                several => {
                    let count = several.len();
                    let error = error!(
                        Usage,
                        "{count} files match, and one card is needed",
                        "{count}個のファイルが当てはまります。カードは1枚だけ指定してください"
                    );
                    return Err(error.within(&wildcard.to_string_lossy()));
                }
            },
        };
        self.in_use.extend(named.path().map(Path::to_path_buf));
        self.repeat
            .paths
            .extend(named.path().and(path).map(Path::to_path_buf));
        Ok(named.open(false, rules, &mut self.notes)?.remove(0))
    }

    /// What some arguments name, yet to be opened by [`Context::each_card`].
    pub fn cards(&mut self, paths: &[PathBuf]) -> Result<Vec<Named>> {
        let named = named_by(paths, &mut self.notes)?;
        self.in_use
            .extend(named.iter().filter_map(Named::path).map(Path::to_path_buf));
        self.repeat.paths.extend(
            paths
                .iter()
                .filter(|path| Named::by(path).path().is_some())
                .cloned(),
        );
        Ok(named)
    }

    /// Opens every card and works on it, on all threads, keeping only what `work` gives. Every card that fails is named.
    pub fn each_card<T: Send>(
        &mut self,
        named: Vec<Named>,
        rules: &Rules,
        work: impl Fn(LabelledCard, &mut Vec<Note>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.start_threads()?;
        // After a bad file nothing will be reported, so the others are only read.
        let (is_refused, count) = (AtomicBool::new(false), named.len() as u64);
        let work_on = |card: LabelledCard, notes: &mut Vec<Note>| {
            let origin = card.label.origin().to_owned();
            work(card, notes).map_err(|error| error.within(&origin))
        };
        let outcomes: Vec<(Vec<Note>, Result<Vec<T>>)> = with_progress(self.lang, |progress| {
            let outcome = |named: Named| {
                let mut notes = Vec::new();
                let cards = named
                    .open(true, rules, &mut notes)
                    .inspect_err(|_| is_refused.store(true, Relaxed));
                let mut results = cards.and_then(|cards| {
                    gather(
                        cards
                            .into_iter()
                            .filter(|_| !is_refused.load(Relaxed))
                            .map(|card| work_on(card, &mut notes)),
                    )
                });
                results.iter_mut().for_each(Vec::shrink_to_fit);
                progress(1, count);
                (notes, results)
            };
            named.into_par_iter().map(outcome).collect()
        });
        let results = gather(outcomes.into_iter().map(|(notes, results)| {
            self.notes.extend(notes);
            results
        }))?;
        Some(results.into_iter().flatten().collect::<Vec<T>>())
            .filter(|all| !all.is_empty())
            .ok_or_else(no_cards)
    }

    /// Starts the threads, no more than there are cores, and gives the notes so far before what may be a long wait.
    pub fn start_threads(&mut self) -> Result<()> {
        static STARTED: AtomicBool = AtomicBool::new(false);
        self.flush_notes();
        if STARTED.swap(true, Relaxed) {
            return Ok(());
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self
            .threads
            .map_or(cores, |asked| cores.min(asked as usize));
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .use_current_thread()
            .build_global()
            .map_err(|cause| {
                error!(
                    Usage,
                    "the threads could not be started ({cause}); ask for fewer with --threads",
                    "スレッドを起動できません（{cause}）。--threads で数を減らしてください"
                )
            })
    }

    /// A file to write, checked now so that a long run does not end in a refusal. Ask after every input.
    pub fn output(&mut self, kind: Kind, path: Option<&Path>) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        let file = OutputFile::check(path, kind, self.force, &self.in_use)?;
        self.in_use.push(path.into());
        self.repeat.paths.push(path.into());
        Ok(Some(file))
    }

    pub fn outputs(&mut self, exports: &Exports, svg: Option<&Path>) -> Result<Outputs> {
        Ok(Outputs {
            html: self.output(Kind::Html, exports.html.as_deref())?,
            xlsx: self.output(Kind::Xlsx, exports.xlsx.as_deref())?,
            svg: self.output(Kind::Svg, svg)?,
        })
    }

    /// Writes a file, if there is one, and to a person at a terminal says so.
    pub fn save(
        &self,
        file: Option<OutputFile>,
        fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<()> {
        let Some(file) = file else { return Ok(()) };
        file.write(fill)?;
        if std::io::stderr().is_terminal() {
            self.console
                .saved(&Safe(&file.name.to_string_lossy()).to_string());
        }
        Ok(())
    }

    pub fn save_rules(&self, file: Option<OutputFile>, rules: &Rules) -> Result<()> {
        self.save(file, |out| {
            out.write_all(json::rules_file(rules).as_bytes())
        })
    }

    /// Writes the files, and only then prints: a refusal leaves standard output empty.
    pub fn deliver(
        &mut self,
        outputs: Outputs,
        json: impl FnOnce() -> String,
        report: impl FnOnce(Lang) -> Report,
    ) -> Result<()> {
        self.flush_notes();
        let lang = self.lang;
        let report = LazyCell::new(|| report(lang));
        self.save(outputs.html, |out| {
            out.write_all(html::render(&report, self.repeat.command().as_deref()).as_bytes())
        })?;
        self.save(outputs.xlsx, |out| {
            out.write_all(&xlsx::render(&report).map_err(std::io::Error::other)?)
        })?;
        self.save(outputs.svg, |out| {
            out.write_all(svg::render(&report).unwrap_or_default().as_bytes())
        })?;
        self.console
            .print(&if self.json {
                json()
            } else {
                text::render(&report)
            })
            .map(drop)
    }

    pub fn flush_notes(&mut self) {
        self.console.notes(&std::mem::take(&mut self.notes));
    }

    pub fn finish(mut self, outcome: Result<()>) -> ExitCode {
        self.flush_notes();
        outcome
            .inspect_err(|error| self.console.refuse(error))
            .map_or(BAD_INPUT, |()| self.exit)
            .into()
    }
}
