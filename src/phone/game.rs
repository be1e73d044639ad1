//! The game that is being followed.

use serde::Deserialize;
use serde_json::{Value, json};

use super::card::{Grids, labelled};
use crate::error::Result;
use crate::game::{Draw, Game, Pick, Rules, play_draw, replay};
use crate::input::read_picks;
use crate::lang::{Lang, join, tr};
use crate::odds::{Interval, Means, Position};
use crate::report::format::{self, one_in, percent, range, tenths, worth};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::{frames, next};
use crate::report::{Drawing, html, topics};
use crate::study::{LabelledCard, Outlook, Question, Variant};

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

    /// A chest that these rules cannot raise is just what a log is for, so it is not refused, only left out of the odds.
    fn picks(&self, game: &Game) -> Result<Vec<Pick>> {
        let odds_ups = play_draw(game, &self.draw(game)?.parted(&game.rules.lottas)?.0).odds_ups;
        Ok(odds_ups
            .iter()
            .zip(&self.raised)
            .map(|(odds_up, chest)| odds_up.eligible.numbers().contains(chest).then_some(*chest))
            .collect())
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
    draw.parted(&rules.lottas)?;
    // 0 holds the place of an odds-up whose chest was not seen.
    let chest = |typed: &str| {
        if typed == "0" {
            Ok(Vec::from([None]))
        } else {
            read_picks(typed, game.width())
        }
    };
    let raised = link
        .raised
        .split(',')
        .map(chest)
        .collect::<Result<Vec<_>>>()?
        .concat();
    let raised: Vec<usize> = raised.into_iter().map(Option::unwrap_or_default).collect();
    Ok(
        json!({"grids": Grids::of(&game.card), "balls": draw.balls().collect::<Vec<u8>>(), "raised": raised}),
    )
}

/// The board, and the frames that bring it to this moment.
pub fn play(lang: Lang, rules: &Rules, moment: &GameSoFar) -> Result<Value> {
    let game = labelled(&moment.card, rules)?.game;
    let (draw, picks) = (moment.draw(&game)?, moment.picks(&game)?);
    let (whole, begun) = draw.parted(&rules.lottas)?;
    let played = replay(&game, &whole, &picks)?;
    let (mut frames, board) = (frames::frames(lang, &game, &played), &played.standing.board);
    let start = Drawing {
        footers: frames[0].odds.clone(),
        ..Drawing::start(&game)
    };
    if let Some(last) = frames.last_mut().filter(|_| !begun.is_empty()) {
        last.hit = frames::labels(board, board.cells_hit_by(&game.card, begun));
    }
    Ok(json!({
        "svg": html::board::svg(lang, &start).into_string(),
        "frames": frames,
        "drawn": draw.to_string(),
        "lottas": rules.lottas,
        "pockets": game.pockets(),
        "picks": (0..played.standing.odds_ups.len()).map(|index| picks.get(index).copied().flatten()).collect::<Vec<Pick>>(),
    }))
}

/// A layout has no numbers for weights to tell apart.
fn even_if_unnumbered(card: &str, rules: &Rules) -> Result<LabelledCard> {
    let even = labelled(
        card,
        &Rules {
            pocket_weights: None,
            ..rules.clone()
        },
    )?;
    if even.game.card.is_numbered() && even.game.rules != *rules {
        labelled(card, rules)
    } else {
        Ok(even)
    }
}

pub fn odds(
    lang: Lang,
    rules: &Rules,
    moment: &GameSoFar,
    wants_next: bool,
    bet: Option<u64>,
) -> Result<Value> {
    let labelled = even_if_unnumbered(&moment.card, rules)?;
    let rules = &labelled.game.rules;
    let (game, picks) = (&labelled.game, moment.picks(&labelled.game)?);
    let position = Position::after(game, &moment.draw(game)?, &picks)?;
    let own = Outlook::of(&position, wants_next, bet)?;

    let Means {
        payout_rate,
        full_clear,
    } = own.means;
    let best = own
        .next
        .iter()
        .map(|next| next.means.payout_rate)
        .fold(0.0, f64::max);
    let often = |full_clear: f64| match full_clear {
        0.0 if own.is_simulated() => format::none_seen(lang).into(),
        0.0 => format::impossible(lang).into(),
        _ => one_in(lang, full_clear),
    };
    let next = own.next.iter().map(|next| {
        let rate = next.means.payout_rate;
        // Where every ball is worth the same, rounding alone must not make one a hope.
        let is_better = rate > payout_rate * (1.0 + 1e-9);
        let hope = if !is_better {
            None
        } else if rate == best {
            Some("best")
        } else {
            Some("good")
        };
        let clear = next.means.full_clear;
        json!({
            "number": next.number,
            "payout_rate": rate,
            "worth": format!("{rate:.2}"),
            "effects": next::effects(lang, next),
            "hope": hope,
            "headline": {"worth": worth(lang, rate), "clear": percent(clear), "often": often(clear)},
        })
    });
    let estimate = own.interval.map(|Interval { low, high }| {
        tr!(
            lang,
            "Simulated, not exact: {ends} (95%).",
            "理論値ではなくシミュレーションです（95%信頼区間 {ends}）。",
            ends = range(lang, &worth(lang, low), &worth(lang, high))
        )
    });
    let caveats = labelled.caveats.iter().map(|note| note.text.get(lang));
    Ok(json!({
        "payout_rate": payout_rate,
        "full_clear": full_clear,
        "rate": percent(payout_rate),
        "worth": worth(lang, payout_rate),
        "medals": own.mean_medals.map(|mean| format!("{mean:.1}")),
        "clear": percent(full_clear),
        "often": often(full_clear),
        "chests": own.chest_rates.iter().copied().map(tenths).collect::<Vec<String>>(),
        "next": next.collect::<Vec<Value>>(),
        "basis": basis::line(lang, rules, &Cards::one(&labelled), &picks),
        "estimate": estimate,
        "caveats": join(caveats, lang.pick("; ", "。")),
    }))
}

/// The report of `solve`, as the sections of a page.
pub fn details(lang: Lang, rules: &Rules, moment: &GameSoFar) -> Result<Value> {
    let labelled = even_if_unnumbered(&moment.card, rules)?;
    let (game, rules) = (&labelled.game, &labelled.game.rules);
    let is_even = rules.pocket_weights.is_none();
    let (drawn, picks) = (
        Some(moment.draw(game)?).filter(|draw| !draw.is_empty()),
        moment.picks(game)?,
    );
    let variants = if is_even && picks.iter().all(Option::is_none) {
        Variant::rivals(rules)
    } else {
        Vec::new()
    };
    let question = Question {
        stats: is_even && drawn.is_none(),
        drawn,
        picks,
        variants,
        ..Question::default()
    };
    let (solved, position) = (
        question.answer(game, &mut Vec::new())?,
        question.position(game)?,
    );
    Ok(html::sections(&topics::solution::report(
        lang,
        &labelled,
        (&question, &position),
        &solved,
        None,
    ))
    .into_string()
    .into())
}
