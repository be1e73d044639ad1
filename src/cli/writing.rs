//! A command's second stage: the files that it writes, and what it prints.

use std::cell::LazyCell;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::args::Exports;
use super::context::Context;
use super::files::output::{OutputFile, PendingOutput, check_unused};
use super::files::own::OutputKind;
use super::files::seal::{sealed, sealed_workbook};
use crate::error::Result;
use crate::game::Rules;
use crate::lang::{Lang, Safe};
use crate::report::{Report, html, json, svg, text, xlsx};

/// The files that a report goes to.
#[derive(Default)]
pub struct ReportFiles {
    pub html: Option<OutputFile>,
    pub xlsx: Option<OutputFile>,
    pub svg: Option<OutputFile>,
}

impl ReportFiles {
    /// Whether there is room for more than a terminal shows.
    pub fn has_room(&self) -> bool {
        self.html.is_some() || self.xlsx.is_some()
    }
}

/// A command gets this from [`ReadingStage::finish`](super::reading::ReadingStage::finish). It names its
/// outputs, does its work, saves, and ends with [`Writing::deliver`].
pub struct Writing<'a> {
    pub context: &'a mut Context,
    /// The files read and to be written, none of which another output may replace.
    in_use: Vec<PathBuf>,
    drafts: Vec<PendingOutput>,
}

impl<'a> Writing<'a> {
    pub(super) fn new(context: &'a mut Context, inputs: Vec<PathBuf>) -> Writing<'a> {
        Writing {
            context,
            in_use: inputs,
            drafts: Vec::new(),
        }
    }

    /// Checks that a file may be written, without reserving its name.
    pub fn check(&self, kind: OutputKind, path: &Path) -> Result<OutputFile> {
        OutputFile::check(path, kind, self.context.force, &self.in_use)
    }

    /// The file that a flag names, checked now so that a long run does not end in a refusal.
    pub fn output(&mut self, kind: OutputKind, path: Option<&Path>) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        let file = self.check(kind, path)?;
        self.in_use.push(path.into());
        self.context.repeat.mark_path(path);
        Ok(Some(file))
    }

    pub fn report_files(&mut self, exports: &Exports, svg: Option<&Path>) -> Result<ReportFiles> {
        Ok(ReportFiles {
            html: self.output(OutputKind::Html, exports.html.as_deref())?,
            xlsx: self.output(OutputKind::Xlsx, exports.xlsx.as_deref())?,
            svg: self.output(OutputKind::Svg, svg)?,
        })
    }

    /// Writes a file, if one was asked for. It takes its place only in [`Writing::deliver`], so
    /// that the failure of one output leaves every old file as it was.
    pub fn save(
        &mut self,
        file: Option<OutputFile>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let Some(file) = file else { return Ok(()) };
        check_unused(&file.name, &self.context.named_by_logs)?;
        self.drafts.push(file.draft(fill)?);
        Ok(())
    }

    pub fn save_rules(&mut self, file: Option<OutputFile>, rules: &Rules) -> Result<()> {
        self.save(file, |out| {
            out.write_all(json::rules_file(rules).as_bytes())
        })
    }

    /// Puts every draft in its place, and tells a person at a terminal so.
    fn put_in_place(&mut self) -> Result<()> {
        self.drafts
            .iter()
            .try_for_each(PendingOutput::check_again)?;
        for draft in self.drafts.drain(..) {
            let name = Safe(&draft.name.to_string_lossy()).to_string();
            draft.put_in_place()?;
            if io::stderr().is_terminal() {
                self.context.console.saved(&name);
            }
        }
        Ok(())
    }

    /// Writes the report's files and only then prints, so a refusal leaves standard output empty.
    pub fn deliver(
        mut self,
        files: ReportFiles,
        json: impl FnOnce() -> String,
        report: impl FnOnce(Lang) -> Report,
    ) -> Result<()> {
        self.context.flush_notes();
        let lang = self.context.lang;
        // A run that only prints JSON never words the report.
        let report = LazyCell::new(|| report(lang));
        let command = self.context.repeat.command();
        self.save(files.html, |out| {
            out.write_all(&sealed(html::render(&report, command.as_deref()).into()))
        })?;
        self.save(files.xlsx, |out| {
            out.write_all(&sealed_workbook(xlsx::render(&report)?))
        })?;
        self.save(files.svg, |out| {
            let picture = svg::render(&report).unwrap_or_default();
            out.write_all(&sealed(picture.into()))
        })?;
        self.put_in_place()?;
        let printed = if self.context.json {
            json()
        } else {
            text::render(&report, self.context.length)
        };
        self.context.console.print(&printed).map(drop)
    }
}
