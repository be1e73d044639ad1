//! Why a card pays: its merges, its key crystals, and its numbers.

use crate::game::{Board, Chests, Game, members};
use crate::lang::{Lang, join, tr};
use crate::odds::{CrystalWorth, MergeWorth, Position};
use crate::report::blocks::{Block, Cell, PAGE, Report, TERMINAL, Table, WORKBOOK};
use crate::report::drawing::Drawing;
use crate::report::format::{self, chance};
use crate::study::why::Why;

/// The merges that get a sentence and a drawing.
pub const BEST_MERGES: usize = 3;
/// A terminal has room for so many boards side by side.
const DRAWN_IN_A_TERMINAL: usize = 2;
const KEY_CRYSTALS: usize = 2;

pub fn add(report: &mut Report, position: &Position<'_>, why: &Why) {
    let lang = report.lang;
    let merges = &why.causes.merges;
    let (best, rest) = merges.split_at(merges.len().min(BEST_MERGES));
    // A picture has only the words above the first heading.
    report.only(PAGE, |report| report.text(legend(lang)));
    report.heading(lang.pick("Why it pays", "このカードの価値の理由"));
    draw(report, position, best);
    for merge in best {
        report.text(merge_sentence(lang, merge));
    }
    report.text(the_rest(lang, best, rest));
    report.in_brief(|report| report.text(key_crystals(lang, &why.causes.crystals)));
    report.text(colours_and_numbers(lang, position, why));
    report.details(|report| {
        let heading = lang.pick(
            "What goes with each crystal going (not what it causes)",
            "各クリスタルが消えたゲームの配当（原因とは限りません）",
        );
        report.table(heading, crystal_table(lang, &why.causes.crystals));
    });
    report.only(WORKBOOK, |report| {
        report.table(lang.pick("Merges", "合体"), merge_table(lang, merges))
    });
}

/// In points of the payout rate.
fn points(rate: f64) -> String {
    let points = rate.abs() * 100.0;
    if points < 10.0 {
        format!("{points:.1}")
    } else {
        format!("{points:.0}")
    }
}

fn labels(lang: Lang, merge: &MergeWorth) -> String {
    match merge.crystals.split_last() {
        Some((last, others)) if lang == Lang::En && !others.is_empty() => {
            format!("{} and {last}", join(others, ", "))
        }
        _ => join(&merge.crystals, "・"),
    }
}

pub fn merge_sentence(lang: Lang, merge: &MergeWorth) -> String {
    let (labels, often, points) = (
        labels(lang, merge),
        chance(merge.per_game),
        points(merge.payout_rate),
    );
    if merge.crystals.len() == 1 {
        return tr!(
            lang,
            "Crystal {labels} goes by itself in {often} of games, and adds {points} points.",
            "クリスタル{labels}が単独で消える確率は{often}で、{points}ポイント分です。"
        );
    }
    tr!(
        lang,
        "Crystals {labels} meet and go together in {often} of games, and add {points} points.",
        "クリスタル{labels}が合体して消える確率は{often}で、{points}ポイント分です。"
    )
}

pub fn the_rest(lang: Lang, best: &[MergeWorth], rest: &[MergeWorth]) -> String {
    let sum = |merges: &[MergeWorth]| merges.iter().map(|merge| merge.payout_rate).sum::<f64>();
    match (best, rest) {
        ([], _) => lang
            .pick(
                "No group can earn an odds-up.",
                "オッズアップする合体はありません。",
            )
            .into(),
        (_, []) => lang
            .pick("There is no other merge.", "ほかの合体はありません。")
            .into(),
        _ => tr!(
            lang,
            "The other merges ({count}) add {points}, which makes {all} before any cap.",
            "ほかの合体（{count}通り）が{points}ポイントで、合計{all}ポイントです（上限をかける前）。",
            count = rest.len(),
            points = points(sum(rest)),
            all = points(sum(best) + sum(rest))
        ),
    }
}

/// Those with the highest payouts among the crystals that may or may not go.
fn key_crystals(lang: Lang, crystals: &[CrystalWorth]) -> String {
    let open = crystals.iter().filter(|crystal| crystal.gone < 1.0);
    let mut keys: Vec<_> = open
        .filter_map(|crystal| Some((crystal, crystal.payout_rate_if_gone?)))
        .collect();
    if keys.is_empty() {
        return lang
            .pick(
                "No crystal's fate is open.",
                "消えるかどうか未定のクリスタルはありません。",
            )
            .into();
    }
    keys.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let key = |&(crystal, rate): &(&CrystalWorth, f64)| {
        tr!(
            lang,
            "crystal {label} goes ({often} of games, which pay {rate:.0}%)",
            "クリスタル{label}が消えたとき（確率{often}、平均{rate:.0}%）",
            label = crystal.crystal,
            often = chance(crystal.gone),
            rate = rate * 100.0
        )
    };
    let keys = join(
        keys.iter().take(KEY_CRYSTALS).map(key),
        lang.pick(", or when ", "と、"),
    );
    tr!(
        lang,
        "Payouts tend to be highest when {keys}.",
        "配当が高くなりやすいのは、{keys}です。"
    )
}

fn colours_and_numbers(lang: Lang, position: &Position<'_>, why: &Why) -> String {
    let layout = format!("{:.0}%", why.layout_rate * 100.0);
    let points = points(why.numbering);
    if !position.game.card.is_numbered() {
        tr!(
            lang,
            "The colours alone are worth {layout} at the start. Numbers would add to that or take from it.",
            "色の配置だけでの価値は、開始時で{layout}です。番号しだいで上下します。"
        )
    } else if why.numbering < 0.0 {
        tr!(
            lang,
            "At the start, the colours alone are worth {layout}, and these numbers take {points} points away.",
            "開始時の価値は、色の配置だけで{layout}。この番号の付き方で{points}ポイント下がります。"
        )
    } else {
        tr!(
            lang,
            "At the start, the colours alone are worth {layout}, and these numbers add {points} points.",
            "開始時の価値は、色の配置だけで{layout}。この番号の付き方で{points}ポイント上がります。"
        )
    }
}

/// The card once for each merge, or once if there is none. It is drawn as it was written, since a
/// merge may be of crystals that have already gone. Each crystal has its label for a number.
pub fn drawings(lang: Lang, game: &Game, best: &[MergeWorth]) -> Vec<Drawing> {
    let mut labelled = Drawing::new(game, &Board::of(&game.card), Chests::default());
    labelled.chests = None;
    labelled.is_compact = true;
    labelled.picture.numbers = game.card.numbers().blank();
    labelled.picture.marked = 0;
    for (cells, label) in game.card.crystals().iter().zip(1..) {
        for first in members(*cells).take(1) {
            labelled.picture.numbers.cells_mut()[first] = label;
        }
    }
    let outlined = |merge: &MergeWorth| Drawing {
        outlined: merge
            .crystals
            .iter()
            .map(|&label| game.card.crystal(label))
            .sum(),
        caption: tr!(
            lang,
            "{labels}: +{points}",
            "{labels}: +{points}",
            labels = labels(lang, merge),
            points = points(merge.payout_rate)
        ),
        ..labelled.clone()
    };
    let mut drawings: Vec<Drawing> = best.iter().map(outlined).collect();
    if drawings.is_empty() {
        drawings.push(labelled);
    }
    drawings
}

fn draw(report: &mut Report, position: &Position<'_>, best: &[MergeWorth]) {
    let lang = report.lang;
    let drawings = drawings(lang, position.game, best);
    // With no lines between its rows, a terminal needs the label in every cell.
    let in_every_cell = |drawing: &Drawing| {
        let mut drawing = drawing.clone();
        drawing.picture.numbers = drawing.picture.crystals.clone();
        drawing
    };
    let few = drawings
        .iter()
        .take(DRAWN_IN_A_TERMINAL)
        .map(in_every_cell)
        .collect();
    report.only(TERMINAL, |report| report.add(Block::Boards(few)));
    report.only(PAGE, |report| report.add(Block::Boards(drawings.clone())));
    report.only(TERMINAL, |report| report.text(legend(lang)));
    report.panels = drawings;
}

pub fn legend(lang: Lang) -> &'static str {
    lang.pick(
        "The figures on the card label its crystals. They are not the balls' numbers.",
        "カード上の数字はクリスタルの通し番号で、入賞番号ではありません。",
    )
}

fn crystal_table(lang: Lang, crystals: &[CrystalWorth]) -> Table {
    let row = |crystal: &CrystalWorth| {
        let rate = crystal.payout_rate_if_gone.map_or("-".into(), Cell::rate);
        vec![
            Cell::count(crystal.crystal),
            Cell::chance(crystal.gone),
            rate,
        ]
    };
    let head = lang.pick(
        ["Crystal", "Goes in", "Those games pay"],
        ["クリスタル", "消える確率", "そのときの平均"],
    );
    Table::new(&head, &[], crystals.iter().map(row))
}

fn merge_table(lang: Lang, merges: &[MergeWorth]) -> Table {
    let row = |merge: &MergeWorth| {
        vec![
            join(&merge.crystals, " ").into(),
            Cell::count(merge.size),
            Cell::chance(merge.per_game),
            Cell::rate(merge.payout_rate),
        ]
    };
    let [crystals, size, often] = lang.pick(
        ["Crystals", "Cells", "Chance"],
        ["クリスタル", "マス数", "確率"],
    );
    Table::new(
        &[crystals, size, often, format::payout_rate(lang)],
        &[0],
        merges.iter().map(row),
    )
}
