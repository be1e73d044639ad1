//! Rich text, in which a correction may stand beside what it strikes out.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;

use super::book::attribute;

/// A stretch of a cell's text in one font.
#[derive(Default)]
pub struct TextRun {
    text: String,
    /// None if it is in the cell's own font.
    is_struck: Option<bool>,
}

/// The text that is left when the struck runs are taken out. None if none is struck.
pub fn unstruck(runs: &[TextRun], is_font_struck: bool) -> Option<String> {
    let is_struck = |run: &TextRun| run.is_struck.unwrap_or(is_font_struck);
    let kept = runs.iter().filter(|run| !is_struck(run));
    let has_struck = runs.iter().any(is_struck);
    has_struck.then(|| kept.map(|run| run.text.as_str()).collect())
}

/// Gathers the runs of one string from its XML.
#[derive(Default)]
pub struct RunReader {
    runs: Vec<TextRun>,
    /// A reading in kana has text too, but outside any run.
    open: Option<TextRun>,
    is_in_text: bool,
}

impl RunReader {
    pub fn read(&mut self, event: &Event<'_>) {
        let Some(run) = &mut self.open else {
            if matches!(event, Event::Start(tag) if tag.local_name().as_ref() == "r") {
                self.open = Some(TextRun::default());
            }
            return;
        };
        match event {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "rPr" => run.is_struck = Some(false),
                "strike" => {
                    let is_off = matches!(attribute(tag, "val").as_deref(), Some("0" | "false"));
                    run.is_struck = Some(!is_off);
                }
                "t" => self.is_in_text = true,
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "r" => {
                self.runs.extend(self.open.take())
            }
            Event::End(_) => self.is_in_text = false,
            _ if !self.is_in_text => {}
            Event::Text(text) => run.text.push_str(&text.xml10_content()),
            Event::CData(text) => run.text.push_str(&text.xml10_content()),
            Event::GeneralRef(name) => {
                run.text.extend(name.resolve_char_ref().ok().flatten());
                run.text
                    .extend(resolve_predefined_entity(&name.xml10_content()));
            }
            _ => {}
        }
    }

    /// The runs since the last call, if there were any.
    pub fn take(&mut self) -> Option<Vec<TextRun>> {
        Some(std::mem::take(&mut self.runs)).filter(|runs| !runs.is_empty())
    }
}
