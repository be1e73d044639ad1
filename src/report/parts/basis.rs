//! What a report's figures rest on: a line by the headline, and the rules at the end.

use super::{card, settings};
use crate::error::{Note, NoteKind};
use crate::game::{Pick, Rules, Setting};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Block, FILES, Report, TERMINAL, Table};
use crate::report::format::list;
use crate::study::{Label, LabelledCard};

/// What a reader should know about the cards behind some figures.
#[derive(Clone, Debug, Default)]
pub struct Cards {
    pub made_up: bool,
    pub unnumbered: bool,
    pub pictured: bool,
    /// Each note comes with its card's label if there are several cards.
    pub caveats: Vec<(Option<Label>, Note)>,
}

impl Cards {
    pub fn one(card: &LabelledCard) -> Cards {
        let caveats = card
            .caveats
            .iter()
            .map(|note| (None, note.clone()))
            .collect();
        Cards {
            made_up: card.is_made_up,
            pictured: card.pictured.is_some(),
            unnumbered: !card.game.card.is_numbered(),
            caveats,
        }
    }

    /// Cards that our own model dealt.
    pub fn dealt() -> Cards {
        Cards {
            made_up: true,
            ..Cards::default()
        }
    }

    pub fn several<'a>(cards: impl IntoIterator<Item = (&'a Label, Cards)>) -> Cards {
        let mut all = Cards::default();
        for (label, card) in cards {
            all.add(label, card);
        }
        all
    }

    /// Takes in one more of several cards.
    pub fn add(&mut self, label: &Label, card: Cards) {
        self.made_up |= card.made_up;
        self.pictured |= card.pictured;
        self.unnumbered |= card.unnumbered;
        for (_, note) in card.caveats {
            // A log's caveat only travels with its first card, and is not about it.
            let is_about_card = note.kind != NoteKind::LogCaveat;
            self.caveats
                .push((is_about_card.then(|| label.clone()), note));
        }
    }
}

/// What the figures rest on, in one line.
pub fn line(lang: Lang, rules: &Rules, cards: &Cards, picks: &[Pick]) -> String {
    let assumed = lang.pick("assumed rules", "一部のルールは仮定");
    line_from(lang, assumed, rules, cards, picks)
}

/// The same line for a terminal, where no table of the rules follows.
pub fn terminal_line(lang: Lang, rules: &Rules, cards: &Cards, picks: &[Pick]) -> String {
    let assumed = lang.pick(
        "assumed rules (see `magical-mine rules`)",
        "一部のルールは仮定（`magical-mine rules` を参照）",
    );
    line_from(lang, assumed, rules, cards, picks)
}

fn line_from(lang: Lang, assumed: &str, rules: &Rules, cards: &Cards, picks: &[Pick]) -> String {
    let mut grounds = vec![assumed.to_owned()];
    let changed = rules.changed_from(&Rules::default());
    if !changed.is_empty() {
        let describe = |&setting: &Setting| settings::described(lang, rules, setting);
        let changed = join(changed.iter().map(describe), lang.pick(", ", "、"));
        grounds.push(tr!(
            lang,
            "changed settings: {changed}",
            "設定を変更: {changed}"
        ));
    }
    let raised: Vec<usize> = picks.iter().flatten().copied().collect();
    if !raised.is_empty() {
        grounds.push(tr!(
            lang,
            "odds-ups on chests {raised}",
            "宝箱 {raised} がオッズアップ",
            raised = list(lang, &raised)
        ));
    }
    if cards.made_up {
        grounds.push(lang.pick("made-up numbers", "カードの番号は架空").into());
    }
    if cards.unnumbered {
        grounds.push(
            lang.pick("a card with no numbers", "番号のないカード")
                .into(),
        );
    }
    let grounds = grounds.join(lang.pick("; ", "／"));
    tr!(lang, "Rests on {grounds}.", "前提: {grounds}")
}

/// Adds that line and the cards' caveats, which belong right under the headline.
pub(in crate::report) fn add(report: &mut Report, rules: &Rules, cards: &Cards, picks: &[Pick]) {
    const MOST_CAVEATS: usize = 6;
    let lang = report.lang;
    report.only(TERMINAL, |report| {
        report.add(Block::Basis(terminal_line(lang, rules, cards, picks)))
    });
    report.only(FILES, |report| {
        report.add(Block::Basis(line(lang, rules, cards, picks)))
    });
    if cards.pictured {
        report.caveat(lang.pick(
            "Read from a picture: compare the card with it once, as `show` draws it.",
            "画像から読み取りました。`show` で表示されるカードと画像を、一度見くらべてください。",
        ));
    }
    if let Some(note) = rules.note_sizes_left_out(&[Rules::default()]) {
        let text = note.text.get(lang);
        report.caveat(tr!(lang, "Note: {text}.", "注意: {text}。"));
    }
    for (label, note) in cards.caveats.iter().take(MOST_CAVEATS) {
        let card = match label {
            Some(label) => card::name(lang, label) + ": ",
            None => String::new(),
        };
        let text = note.text.get(lang);
        report.caveat(tr!(lang, "Note: {card}{text}.", "注意: {card}{text}。"));
    }
    let more = cards.caveats.len().saturating_sub(MOST_CAVEATS);
    if more > 0 {
        report.caveat(tr!(
            lang,
            "More notes like these: {more}.",
            "ほかに{more}件の注意があります。"
        ));
    }
}

/// Says how cards with no numbers were valued among others, if there are any.
pub(in crate::report) fn add_numberings(report: &mut Report, cards: &Cards) {
    if cards.unnumbered {
        report.text(report.lang.pick(
            "A card with no numbers gets its average over a sample of our model's numberings, \
             with a number on every crystal if the wheel fits the card.",
            "番号のないカードは、このツールのモデルで番号を何通りも付けた平均です\
             （できるかぎり、どのクリスタルにも番号を付けます）。",
        ));
    }
}

/// The table of rules that closes a page or a workbook.
pub(in crate::report) fn footer(report: &mut Report, rules: &Rules) {
    let lang = report.lang;
    report.only(FILES, |report| {
        let row = |&setting: &Setting| {
            let name = settings::name(lang, setting);
            let name = lang.pick(format!("{name} ({})", setting.name()), name.into());
            vec![
                name.into(),
                settings::value(lang, rules, setting),
                settings::standing(lang, rules, setting).into(),
            ]
        };
        let head = lang.pick(["Setting", "Value", "Evidence"], ["設定", "値", "根拠"]);
        report.table(
            lang.pick("The rules used", "使用したルール"),
            Table::new(&head, &[0, 1, 2], Setting::ALL.iter().map(row)),
        );
        report.aside(lang.pick(
            "Rules marked ASSUMED are our best guess. The machine's may differ, and these \
             figures with them.",
            "【仮定】のルールは推測です。実機と違っていれば、結果も変わります。",
        ));
    });
}
