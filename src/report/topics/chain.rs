//! A chain, link by link.

use crate::game::chain::{Chain, Link, Pair};
use crate::game::{Cells, Grid, Picture, spell};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Block, Figure, Report};
use crate::report::drawing::Drawing;
use crate::report::format::counted;

pub fn report(lang: Lang, title: &str, chain: &Chain) -> Report {
    let mut report = Report::new(lang, title);
    let label = lang.pick("Chain", "連鎖数");
    let links = counted(lang, chain.links() as u64, "link", "連鎖");
    report.add(Block::Figures(vec![Figure::new(label, links, "")]));
    for played in &chain.moves {
        if let Some(pair) = &played.pair {
            let Pair { column, turn, .. } = pair;
            let colours = spell(pair.pivot, 0, false) + &spell(pair.second, 0, false);
            report.heading(tr!(
                lang,
                "Drop {colours} in column {column}, turn {turn}",
                "{colours} を{column}列目に落とす（回転 {turn}）"
            ));
            if played.links.is_empty() {
                report.text(lang.pick("Nothing goes.", "何も消えません。"));
            }
        }
        let drawings = played.links.iter().zip(1u8..).map(|(link, number)| {
            let sizes = sizes(link);
            let caption = tr!(
                lang,
                "Link {number}: {sizes} cells go (*)",
                "{number}連鎖目: {sizes}個消える (*)"
            );
            let going = link.groups.iter().fold(0, |cells, group| cells | group);
            drawing(caption, &link.field, going)
        });
        if !played.links.is_empty() {
            let sizes = join(played.links.iter().map(sizes), ", ");
            let in_words = tr!(
                lang,
                "Cells that go, link by link: {sizes}",
                "連鎖ごとに消える個数: {sizes}"
            );
            report.in_brief(|report| report.text(in_words));
            report.details(|report| report.add(Block::Boards(drawings.collect())));
        }
    }
    let caption = lang.pick("The final field", "最後のフィールド");
    let last = drawing(caption.into(), &chain.field, 0);
    report.add(Block::Boards(vec![last]));
    report
}

/// The sizes of the groups that go together, as in `4+5`.
fn sizes(link: &Link) -> String {
    join(link.groups.iter().map(|group| group.count_ones()), "+")
}

/// Cells of one colour that touch are one group, so the colours give the outlines.
fn drawing(caption: String, field: &Grid, marked: Cells) -> Drawing {
    let picture = Picture {
        marked: 0,
        colours: field.clone(),
        numbers: field.blank(),
        crystals: field.clone(),
    };
    Drawing {
        caption,
        marked,
        ..Drawing::plain(picture)
    }
}
