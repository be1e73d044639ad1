//! Why a card pays: its merges, its key crystals, and its numbers.

use crate::game::{Board, Game};
use crate::lang::{Lang, join, tr};
use crate::odds::{Causes, CrystalWorth, MergeWorth, Position, Sources};
use crate::report::blocks::{Block, Cell, PAGE, Report, TABLES, TERMINAL, Table, WORKBOOK};
use crate::report::drawing::{Drawing, key};
use crate::report::format::{self, chance, colour_name, crystal_name};
use crate::study::card::why::Why;

/// The merges that get a sentence and a drawing.
const BEST_MERGES: usize = 3;
/// A terminal has room for so many boards side by side.
const DRAWN_IN_A_TERMINAL: usize = 2;
const KEY_CRYSTALS: usize = 2;

/// What a card pays, from the whole down to its merges, in medals for a bet of 100.
pub struct Told {
    pub whole: String,
    /// The best merges, each with its drawing.
    pub merges: Vec<(String, Drawing)>,
    pub rest: String,
    pub full_clear: Option<String>,
}

impl Told {
    pub fn of(lang: Lang, game: &Game, causes: &Causes, sources: &Sources) -> Told {
        let (best, rest) = causes.merges.split_at(causes.merges.len().min(BEST_MERGES));
        let rate = |merge: &MergeWorth| merge.payout_rate;
        let others = rest.iter().map(rate).sum();
        let parts = medals(lang, best.iter().map(rate).chain([others]));
        let told = |(merge, medals): (&MergeWorth, &String)| {
            let names = names(lang, &merge.crystals);
            let caption = tr!(
                lang,
                "{names}: {medals} medals for 100",
                "{names}：BET100枚あたり{medals}"
            );
            let outlined = merge
                .crystals
                .iter()
                .map(|&label| game.card.crystal(label))
                .sum();
            let drawing = Drawing {
                outlined,
                caption,
                ..lettered(game)
            };
            (
                merge_sentence(lang, game, merge, medals) + &how(lang, game, merge),
                drawing,
            )
        };
        let mut whole = whole(lang, sources);
        let uncapped: f64 = causes.merges.iter().map(rate).sum();
        if game.rules.odds_cap.is_some() && uncapped > sources.odds_ups + 1e-9 {
            let uncapped = &medals(lang, [uncapped])[0];
            whole += &tr!(
                lang,
                " The cap takes the odds-ups down from {uncapped}, and the merges are told as parts of that.",
                "オッズの上限がなければオッズアップは{uncapped}で、合体ごとの枚数はその内訳です。"
            );
        }
        let example = causes
            .full_clear_example
            .as_ref()
            .filter(|_| game.card.is_numbered());
        Told {
            whole,
            merges: best.iter().zip(&parts).map(told).collect(),
            rest: the_rest(lang, best.len(), rest.len(), &parts[best.len()]),
            full_clear: example.map(|draw| {
                tr!(
                    lang,
                    "A full clear, for example: {draw}",
                    "全消しの例：{draw}"
                )
            }),
        }
    }
}

pub fn add(report: &mut Report, position: &Position<'_>, why: &Why, sources: &Sources) {
    let lang = report.lang;
    let told = Told::of(lang, position.game, &why.causes, sources);
    // A picture has only the words above the first heading.
    report.only(PAGE, |report| report.text(&told.whole));
    report.heading(lang.pick("Why it pays", "このカードの価値の理由"));
    report.only(TABLES, |report| report.text(&told.whole));
    let (sentences, drawings): (Vec<_>, Vec<_>) = told.merges.into_iter().unzip();
    draw(report, position.game, drawings);
    for sentence in sentences.into_iter().chain([told.rest]) {
        report.text(sentence);
    }
    if let Some(full_clear) = told.full_clear {
        report.text(full_clear);
    }
    report.details(|report| {
        report.text(key_crystals(lang, &why.causes.crystals));
        report.text(colours_and_numbers(lang, position, why));
        let heading = lang.pick(
            "What goes with each crystal going (not what it causes)",
            "各クリスタルが消えたゲームの配当（原因とは限りません）",
        );
        report.table(heading, crystal_table(lang, &why.causes.crystals));
    });
    report.only(WORKBOOK, |report| {
        report.table(
            lang.pick("Merges", "合体"),
            merge_table(lang, &why.causes.merges),
        )
    });
}

/// Rates as whole medals for a bet of 100. Their running total is what is rounded, so they add up.
fn medals(lang: Lang, rates: impl IntoIterator<Item = f64>) -> Vec<String> {
    let mut total: f64 = 0.0;
    let part = |rate: f64| {
        let before = total.round();
        total += 100.0 * rate;
        let medals = total.round() - before;
        if medals == 0.0 && rate > 0.0 {
            lang.pick("under 1", "1枚未満").into()
        } else {
            tr!(lang, "{medals}", "{medals}枚")
        }
    };
    rates.into_iter().map(part).collect()
}

fn whole(lang: Lang, sources: &Sources) -> String {
    // The odds-ups are rounded first, as the merges are that make them up.
    let rates = [sources.odds_ups, sources.chests, sources.full_clear];
    let all = &medals(lang, [rates.iter().sum()])[0];
    let parts = medals(lang, rates);
    let [odds_ups, chests, full_clear] = [0, 1, 2].map(|part| &parts[part]);
    tr!(
        lang,
        "Of the {all} medals that come back for 100, {chests} are the chests' base odds, {odds_ups} \
         are odds-ups and {full_clear} the full clear.",
        "BET100枚あたりの平均WIN{all}のうち、宝箱の初期オッズが{chests}、オッズアップが{odds_ups}、全消しが{full_clear}です。"
    )
}

fn names(lang: Lang, labels: &[u8]) -> String {
    let names: Vec<String> = labels.iter().copied().map(crystal_name).collect();
    match names.split_last() {
        Some((last, others)) if lang == Lang::En && !others.is_empty() => {
            format!("{} and {last}", join(others, ", "))
        }
        _ => join(&names, "・"),
    }
}

fn merge_sentence(lang: Lang, game: &Game, merge: &MergeWorth, medals: &str) -> String {
    let colour = colour_name(
        lang,
        game.card.colour_of(game.card.crystal(merge.crystals[0])),
    );
    let colour = format::sentence_case(&colour);
    let names = names(lang, &merge.crystals);
    let often = chance(merge.per_game);
    if merge.crystals.len() == 1 {
        return tr!(
            lang,
            "{colour} {names} goes by itself in {often} of games, and brings {medals} of the odds-ups.",
            "{colour}の{names}は確率{often}で単独で消え、オッズアップのうち{medals}分です。"
        );
    }
    tr!(
        lang,
        "{colour} {names} meet and go together in {often} of games, and bring {medals} of the odds-ups.",
        "{colour}の{names}は確率{often}で合体して消え、オッズアップのうち{medals}分です。"
    )
}

/// What goes first and, if the balls are the wheel's numbers, a draw in which it does.
fn how(lang: Lang, game: &Game, merge: &MergeWorth) -> String {
    let needed = names(lang, &merge.needs_gone);
    let gone = names(lang, &merge.example_gone);
    let first = match (needed.is_empty(), needed == gone) {
        (true, true) => String::new(),
        (false, true) => tr!(
            lang,
            " First {needed} must go.",
            "先に{needed}が消える必要があります。"
        ),
        (false, false) => tr!(
            lang,
            " First {needed} must go, and more: {gone} will do.",
            "先に{needed}などが消える必要があります（{gone}で足ります）。"
        ),
        (true, false) => tr!(
            lang,
            " Others must go first: {gone} will do.",
            "先にほかのクリスタルが消える必要があります（{gone}で足ります）。"
        ),
    };
    match merge.example.as_ref().filter(|_| game.card.is_numbered()) {
        Some(draw) => first + &tr!(lang, " For example: {draw}", "例：{draw}"),
        None => first,
    }
}

fn the_rest(lang: Lang, best: usize, count: usize, medals: &str) -> String {
    match (best, count) {
        (0, _) => lang
            .pick(
                "No group can earn an odds-up.",
                "オッズアップする合体はありません。",
            )
            .into(),
        (_, 0) => lang
            .pick("There is no other merge.", "ほかの合体はありません。")
            .into(),
        _ => tr!(
            lang,
            "The other merges ({count}) bring {medals}.",
            "ほかの合体（{count}通り）は、合わせて{medals}分です。"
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
            label = crystal_name(crystal.crystal),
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
    let [layout, change] =
        [why.layout_rate, why.numbering.abs()].map(|rate| medals(lang, [rate]).remove(0));
    let numbers = if !position.game.card.is_numbered() {
        lang.pick(
            "Numbers would add to that or take from it.",
            "番号しだいで上下します。",
        )
        .into()
    } else if why.numbering < 0.0 {
        tr!(
            lang,
            "These numbers take {change} away.",
            "この番号の付き方で{change}減ります。"
        )
    } else {
        tr!(
            lang,
            "These numbers add {change}.",
            "この番号の付き方で{change}増えます。"
        )
    };
    tr!(
        lang,
        "At the start, the colours alone are worth {layout} medals for 100. {numbers}",
        "開始時の価値は、色の配置だけでBET100枚あたり{layout}です。{numbers}"
    )
}

/// The card as it was written, since a merge may be of crystals that have already gone.
fn lettered(game: &Game) -> Drawing {
    Drawing {
        is_compact: true,
        is_lettered: true,
        ..Drawing::plain(Board::of(&game.card).picture(&game.card))
    }
}

/// With no merge, the card is drawn once, for its crystals' letters.
fn draw(report: &mut Report, game: &Game, mut drawings: Vec<Drawing>) {
    let lang = report.lang;
    if drawings.is_empty() {
        drawings.push(lettered(game));
    }
    let few = drawings.iter().take(DRAWN_IN_A_TERMINAL).cloned().collect();
    report.only(TERMINAL, |report| {
        report.add(Block::Boards(few));
        report.aside(lang.pick(
            "Letters name the crystals, and * marks those that go together.",
            "アルファベットはクリスタルの名前で、* は合体して消えるクリスタルです。",
        ));
    });
    report.only(PAGE, |report| {
        report.add(Block::Boards(drawings.clone()));
        report.aside(key(lang, &drawings));
    });
    report.panels = drawings;
}

fn crystal_table(lang: Lang, crystals: &[CrystalWorth]) -> Table {
    let row = |crystal: &CrystalWorth| {
        let rate = crystal.payout_rate_if_gone.map_or("-".into(), Cell::rate);
        vec![
            crystal_name(crystal.crystal).into(),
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
            names(lang, &merge.crystals).into(),
            Cell::count(merge.size),
            Cell::chance(merge.per_game),
            Cell::rate(merge.payout_rate),
            merge.example.clone().unwrap_or_default().into(),
        ]
    };
    let [crystals, size, often] = lang.pick(
        ["Crystals", "Cells", "Chance"],
        ["クリスタル", "マス数", "確率"],
    );
    Table::new(
        &[
            crystals,
            size,
            often,
            format::payout_rate(lang),
            lang.pick("Example", "例"),
        ],
        &[0, 4],
        merges.iter().map(row),
    )
}
