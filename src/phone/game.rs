//! The game that is being followed.

use serde::Deserialize;
use serde_json::{Value, json};

use super::card::{Grids, labelled, on_an_even_wheel};
use crate::error::Result;
use crate::game::{Draw, Game, Pick, Rules, play_draw, replay};
use crate::input::read_picks;
use crate::lang::{Lang, join, tr};
use crate::odds::{Interval, Position};
use crate::report::format::{self, one_in, percent, range, tenths, worth};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::{frames, next};
use crate::report::{Drawing, html, topics};
use crate::study::{LabelledCard, Next, Outlook, Question, Variant};

#[derive(Deserialize)]
pub struct GameSoFar {
    card: String,
    balls: Vec<usize>,
    /// The chest that the player saw each odds-up raise, or 0.
    raised: Vec<usize>,
}

impl GameSoFar {
    fn draw(&self, game: &Game) -> Result<Draw> {
        Draw::in_lottas_of(&game.rules.lottas, &self.balls, game.pockets())
    }

    /// A raised chest that these rules do not allow is evidence for the log. So it is not refused,
    /// only left out of the odds.
    fn picks(&self, game: &Game) -> Result<Vec<Pick>> {
        let (whole_lottas, _) = self.draw(game)?.parted(&game.rules.lottas)?;
        let odds_ups = play_draw(game, &whole_lottas).odds_ups;
        let mut picks = Vec::new();
        for (odds_up, &chest) in odds_ups.iter().zip(&self.raised) {
            let is_allowed = odds_up.eligible.numbers().contains(&chest);
            picks.push(is_allowed.then_some(chest));
        }
        Ok(picks)
    }
}

#[derive(Deserialize)]
pub struct Link {
    card: String,
    drawn: String,
    raised: String,
}

pub fn read_link(rules: &Rules, link: &Link) -> Result<Value> {
    let game = labelled(&link.card, rules)?.game;
    let draw = game.draw(&link.drawn)?;
    // A draw that does not fit the lottas is refused here.
    draw.parted(&rules.lottas)?;
    let mut raised = Vec::new();
    for typed in link.raised.split(',') {
        // 0 holds the place of an odds-up whose chest was not seen.
        if typed == "0" {
            raised.push(0);
        } else {
            let picks = read_picks(typed, game.width())?;
            raised.extend(picks.into_iter().map(|pick| pick.unwrap_or(0)));
        }
    }
    let balls: Vec<u8> = draw.balls().collect();
    Ok(json!({"grids": Grids::of(&game.card), "balls": balls, "raised": raised}))
}

/// The board at the start, and the frames that bring it to where the game stands.
pub fn play(lang: Lang, rules: &Rules, so_far: &GameSoFar) -> Result<Value> {
    let game = labelled(&so_far.card, rules)?.game;
    let draw = so_far.draw(&game)?;
    let mut picks = so_far.picks(&game)?;
    let (whole, begun) = draw.parted(&rules.lottas)?;
    let played = replay(&game, &whole, &picks)?;
    let mut frames = frames::frames(lang, &game, &played);
    let start = Drawing {
        footers: frames[0].odds.clone(),
        ..Drawing::start(&game)
    };
    if !begun.is_empty() {
        let board = &played.standing.board;
        let last = frames.len() - 1;
        frames[last].hit = frames::labels(board, board.cells_hit_by(&game.card, begun));
    }
    picks.resize(played.standing.odds_ups.len(), None);
    Ok(json!({
        "svg": html::board::svg(lang, &start).into_string(),
        "frames": frames,
        "drawn": draw.to_string(),
        "lottas": rules.lottas,
        "pockets": game.pockets(),
        "picks": picks,
    }))
}

/// A card with no numbers is played on an even wheel, since weights belong to numbers.
fn even_if_unnumbered(card: &str, rules: &Rules) -> Result<LabelledCard> {
    let even = labelled(card, &on_an_even_wheel(rules))?;
    if even.game.card.is_numbered() && even.game.rules != *rules {
        labelled(card, rules)
    } else {
        Ok(even)
    }
}

pub fn odds(
    lang: Lang,
    rules: &Rules,
    so_far: &GameSoFar,
    wants_next: bool,
    bet: Option<u64>,
) -> Result<Value> {
    let card = even_if_unnumbered(&so_far.card, rules)?;
    let game = &card.game;
    let picks = so_far.picks(game)?;
    let position = Position::after(game, &so_far.draw(game)?, &picks)?;
    let outlook = Outlook::of(&position, wants_next, bet)?;

    let payout_rate = outlook.means.payout_rate;
    let full_clear = outlook.means.full_clear;
    let chests: Vec<String> = outlook.chest_rates.iter().copied().map(tenths).collect();
    let next: Vec<Value> = outlook
        .next
        .iter()
        .map(|next| next_ball(lang, &outlook, next))
        .collect();
    let estimate = outlook.interval.map(|Interval { low, high }| {
        tr!(
            lang,
            "Simulated, not exact: {ends} (95%).",
            "理論値ではなくシミュレーションです（95%信頼区間 {ends}）。",
            ends = range(lang, &worth(lang, low), &worth(lang, high))
        )
    });
    let caveats = card.caveats.iter().map(|note| note.text.get(lang));
    Ok(json!({
        "payout_rate": payout_rate,
        "full_clear": full_clear,
        "rate": percent(payout_rate),
        "worth": worth(lang, payout_rate),
        "medals": outlook.mean_medals.map(|mean| format!("{mean:.1}")),
        "clear": percent(full_clear),
        "often": how_often(lang, &outlook, full_clear),
        "chests": chests,
        "next": next,
        "basis": basis::line(lang, &game.rules, &Cards::one(&card), &picks),
        "estimate": estimate,
        "caveats": join(caveats, lang.pick("; ", "。")),
    }))
}

fn next_ball(lang: Lang, outlook: &Outlook, next: &Next) -> Value {
    let rate = next.means.payout_rate;
    let clear = next.means.full_clear;
    json!({
        "number": next.number,
        "payout_rate": rate,
        "worth": format!("{rate:.2}"),
        "effects": next::effects(lang, next),
        "hope": hope(outlook, rate),
        "headline": {
            "worth": worth(lang, rate),
            "clear": percent(clear),
            "often": how_often(lang, outlook, clear),
        },
    })
}

/// How the page marks a next ball that would bring the game to this payout rate.
fn hope(outlook: &Outlook, rate: f64) -> Option<&'static str> {
    /// Where every ball is worth the same, rounding alone must not make one look better.
    const ROUNDING: f64 = 1e-9;
    let is_better = rate > outlook.means.payout_rate * (1.0 + ROUNDING);
    let is_best = outlook
        .next
        .iter()
        .all(|next| next.means.payout_rate <= rate);
    match (is_better, is_best) {
        (true, true) => Some("best"),
        (true, false) => Some("good"),
        (false, _) => None,
    }
}

/// A simulation that never saw something does not show that it is impossible.
fn how_often(lang: Lang, outlook: &Outlook, chance: f64) -> String {
    match chance {
        0.0 if outlook.is_simulated() => format::none_seen(lang).into(),
        0.0 => format::impossible(lang).into(),
        _ => one_in(lang, chance),
    }
}

/// The report of `solve`, as the sections of a page.
pub fn details(lang: Lang, rules: &Rules, so_far: &GameSoFar) -> Result<Value> {
    let card = even_if_unnumbered(&so_far.card, rules)?;
    let game = &card.game;
    let draw = so_far.draw(game)?;
    let picks = so_far.picks(game)?;
    let is_even = game.rules.pocket_weights.is_none();
    let has_begun = !draw.is_empty();
    let variants = if is_even && picks.iter().all(Option::is_none) {
        Variant::rivals(&game.rules)
    } else {
        Vec::new()
    };
    let question = Question {
        stats: is_even && !has_begun,
        drawn: has_begun.then_some(draw),
        picks,
        variants,
        ..Question::default()
    };
    let solved = question.answer(game, &mut Vec::new())?;
    let position = question.position(game)?;
    let report = topics::solution::report(lang, &card, (&question, &position), &solved, None);
    Ok(html::sections(&report).into_string().into())
}
