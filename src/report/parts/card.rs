//! A card's name, its legend and its file.

use crate::error::Result;
use crate::lang::{Lang, join, tr};
use crate::report::PRODUCT;
use crate::report::blocks::Report;
use crate::study::{Dealer, Label};

pub fn name(lang: Lang, label: &Label) -> String {
    match (&label.name, &label.file, &label.given) {
        (_, _, None) => lang.pick("Sample card", "サンプルカード").into(),
        (Some(name), Some(file), _) => format!("{name} ({file})"),
        (Some(name), None, _) | (None, Some(name), _) => name.clone(),
        (None, None, Some(line)) => {
            let top = join(line.split(['/', '／']).take(2), "/");
            tr!(lang, "Card {top}/...", "カード {top}/...")
        }
    }
}

/// A report titled with a card. If the card has a name of its own, its file becomes the subtitle.
pub(in crate::report) fn about(lang: Lang, label: &Label) -> Report {
    let (Some(own_name), Some(file)) = (&label.name, &label.file) else {
        return Report::new(lang, name(lang, label));
    };
    let mut report = Report::new(lang, own_name);
    report.subtitle = Some(file.clone());
    report
}

/// The legend of a board that is drawn in characters.
pub fn legend(lang: Lang) -> &'static str {
    lang.pick(
        "[1] is a chest, [$] a chest won, and [1+] one with raised odds. A chest is won when its column \
         has nothing above the chest line (=).",
        "[1] は宝箱、[$] は獲得した宝箱、[1+] はオッズアップした宝箱です。\
         獲得ライン（=）より上にクリスタルがなくなった列の宝箱を獲得します。",
    )
}

/// A dealt card's file, in the usual form.
pub fn dealt_file(dealer: &Dealer, index: u64) -> Result<String> {
    let name = dealer.name(index);
    let mut file = format!("# {name}, dealt by {PRODUCT}'s own model.\n");
    for row in dealer.deal(index)?.spelled() {
        let cells = row.iter().map(|cell| format!("{cell:3}"));
        file += join(cells, " ").trim_end();
        file.push('\n');
    }
    Ok(file)
}
