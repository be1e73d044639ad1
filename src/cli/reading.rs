//! A command's first stage: the rules, cards and logs that its arguments name.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::args::{Comparing, Dealing, RuleFlags};
use super::cards::beside_log::BesideLog;
use super::cards::named::{Finder, Named, one_named_by};
use super::context::Context;
use super::files::{open, open_text, own_name, sheet_of};
use super::terminal::progress::with_progress;
use super::writing::Writing;
use crate::error::{Error, Note, NoteKind, Noted, Result, error, note};
use crate::game::{MAX_POCKETS, REAL_COLOURS, REAL_CRYSTALS, Rules};
use crate::input::{
    Document, LogFile, MAX_LOG_BYTES, Purpose, Source, read_rules, set_typed, vary_typed,
};
use crate::study::log::record::Log;
use crate::study::{Change, Dealer, LabelledCard, Layouts, Variant};

/// It remembers every file that is read, so that no output can replace one.
pub struct ReadingStage<'a> {
    pub context: &'a mut Context,
    settings: RuleFlags,
    /// Tells the order in which flags were given.
    matches: ArgMatches,
    inputs: Vec<PathBuf>,
}

impl<'a> ReadingStage<'a> {
    pub fn new(
        context: &'a mut Context,
        settings: RuleFlags,
        matches: ArgMatches,
    ) -> ReadingStage<'a> {
        ReadingStage {
            context,
            settings,
            matches,
            inputs: Vec::new(),
        }
    }

    /// Adds settings that were given later on the command line, and so take precedence.
    pub fn add_settings(&mut self, later: RuleFlags) {
        self.settings.rules.extend(later.rules);
        self.settings.set.extend(later.set);
    }

    /// Ends the reading. Outputs can be named only after this, when every input is known.
    pub fn finish(self) -> Writing<'a> {
        Writing::new(self.context, self.inputs)
    }

    /// The rules in force: the last `--rules` file, with each `--set` over it.
    pub fn rules(&mut self) -> Result<Rules> {
        let mut files = self.settings.rules.clone();
        let mut rules = match files.pop() {
            Some(last) => self.rules_file(&last)?,
            None => Rules::default(),
        };
        for replaced in files {
            self.remember(&replaced);
            let note = note!(
                PassedOver,
                "not used, because a later --rules replaces it",
                "後の --rules に置き換わるので、このファイルは使いません"
            );
            self.context
                .notes
                .push(note.within(&replaced.to_string_lossy()));
        }
        let mut earlier = vec![Rules::default()];
        for typed in &self.settings.set {
            earlier.push(rules.clone());
            set_typed(&mut rules, typed).map_err(|error| error.within("--set"))?;
        }
        let note = rules.note_sizes_left_out(&earlier);
        self.context.notes.extend(note);
        Ok(rules)
    }

    /// The other rules to try, in the order in which their flags were given.
    pub fn variants(&mut self, comparing: &Comparing, rules: &Rules) -> Result<Vec<Variant>> {
        let mut placed: Vec<(usize, Variant)> = Vec::new();
        if comparing.what_if {
            let place = self.places_of("what_if")[0];
            for rival in Variant::rivals(rules) {
                placed.push((place, rival));
            }
        }
        for (typed, place) in comparing.vary.iter().zip(self.places_of("vary")) {
            let (key, each) = vary_typed(rules, typed).map_err(|error| error.within("--vary"))?;
            for varied in each {
                self.note_sizes_left_out(&varied, rules, "--vary");
                let variant = Variant {
                    change: Change::Key(key),
                    rules: varied,
                };
                placed.push((place, variant));
            }
        }
        for (path, place) in comparing.against.iter().zip(self.places_of("against")) {
            let change = Change::File {
                given: path.to_string_lossy().into_owned(),
                name: own_name(path),
            };
            let rules = self.rules_file(path)?;
            self.note_sizes_left_out(&rules, &Rules::default(), &path.to_string_lossy());
            placed.push((place, Variant { change, rules }));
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
        let kept = match &dealing.layout {
            Some(path) => Some(self.layout(path)?),
            None => None,
        };
        let layouts = match &kept {
            Some(card) => Layouts::Kept(card.game.card.clone()),
            None => Layouts::Dealt {
                crystals: dealing.crystals.clone().unwrap_or(REAL_CRYSTALS),
                colours: dealing
                    .colours
                    .map_or(REAL_COLOURS, |colours| colours as usize),
            },
        };
        let seed = self.context.seed(dealing.seed);
        Ok((Dealer::new(seed, layouts, rules)?, kept))
    }

    /// The one card that an argument names, or the sample.
    pub fn card(&mut self, argument: Option<&Path>, rules: &Rules) -> Result<LabelledCard> {
        let (card, notes) = self.noted_card(argument, rules)?;
        self.context.notes.extend(notes);
        Ok(card)
    }

    fn noted_card(
        &mut self,
        argument: Option<&Path>,
        rules: &Rules,
    ) -> Result<Noted<LabelledCard>> {
        let Some(argument) = argument else {
            return Named::Sample.open_one(rules);
        };
        let named = one_named_by(argument)?.framed(self.context.frame);
        if let Some(file) = named.path() {
            self.inputs.push(file.into());
            self.context.repeat.mark_path(argument);
        }
        named.open_one(rules)
    }

    /// The cards that some arguments name. Their files count as read, but are opened later, by
    /// a `CardQueue`, so that a bad output is refused before the work.
    pub fn cards(&mut self, arguments: &[PathBuf]) -> Result<Vec<Named>> {
        let mut finder = Finder::default();
        let named = finder.named_by(arguments);
        self.context.notes.extend(finder.notes);
        let named = named?;
        for file in named.iter().filter_map(Named::path) {
            self.inputs.push(file.into());
        }
        for argument in arguments {
            if Named::by(argument).path().is_some() {
                self.context.repeat.mark_path(argument);
            }
        }
        Ok(named
            .into_iter()
            .map(|one| one.framed(self.context.frame))
            .collect())
    }

    /// A log of games, with the card files that it names.
    pub fn log(&mut self, argument: &Path, purpose: Purpose, rules: &Rules) -> Result<Log> {
        let (file, sheet) = sheet_of(argument);
        let document = self.document(argument, MAX_LOG_BYTES)?;
        let mut card_files = BesideLog::new(file, self.context.frame);
        let log = with_progress(self.context.lang, |_| {
            LogFile::within(&document, sheet)?.read(purpose, &mut card_files, rules)
        })?;
        self.context.notes.extend_from_slice(&log.notes);
        self.inputs.extend(card_files.opened);
        Ok(log)
    }

    /// The whole file that an argument names, whichever sheet it names. `limit` is for text.
    pub fn document(&mut self, argument: &Path, limit: usize) -> Result<Document> {
        self.remember(argument);
        let (file, _) = sheet_of(argument);
        open(file, limit)
    }

    /// A card whose numbers will be dealt anew, so that neither the wheel nor any note on its
    /// numbers bears on it.
    fn layout(&mut self, argument: &Path) -> Result<LabelledCard> {
        let any_wheel = Rules {
            pockets: MAX_POCKETS,
            ..Rules::default()
        };
        let (mut card, mut notes) = self.noted_card(Some(argument), &any_wheel)?;
        let still_applies = |note: &Note| note.kind != NoteKind::MissingNumbers;
        notes.retain(still_applies);
        card.caveats.retain(still_applies);
        self.context.notes.extend(notes);
        Ok(card)
    }

    fn rules_file(&mut self, path: &Path) -> Result<Rules> {
        self.remember(path);
        let read = |file: Source| read_rules(file.text()).map_err(|error| file.blame(error));
        let rules = open_text(path).and_then(read);
        rules.map_err(|error| card_for_rules(path).unwrap_or(error))
    }

    fn note_sizes_left_out(&mut self, rules: &Rules, replaced: &Rules, origin: &str) {
        if let Some(note) = rules.note_sizes_left_out(std::slice::from_ref(replaced)) {
            self.context.notes.push(note.within(origin));
        }
    }

    /// Where on the command line a flag was given, each time.
    fn places_of(&self, flag: &str) -> Vec<usize> {
        self.matches
            .indices_of(flag)
            .into_iter()
            .flatten()
            .collect()
    }

    fn remember(&mut self, argument: &Path) {
        let (file, _) = sheet_of(argument);
        self.inputs.push(file.into());
        self.context.repeat.mark_path(argument);
    }
}

/// The refusal for a card that stands where a rules file belongs.
fn card_for_rules(path: &Path) -> Option<Error> {
    let card = Named::by(path).open_one(&Rules::default());
    let error = error!(
        Usage,
        "this is a card, but --rules and --against take a rules file; to compare two cards, \
         name both, as in `solve a.txt b.txt`",
        "これはカードです。--rules と --against にはルールのファイルを指定します。\
         2枚のカードを比べるには、`solve a.txt b.txt` のように並べてください"
    );
    card.is_ok().then(|| error.within(&path.to_string_lossy()))
}
