//! Where the user's card stands among a survey's.

use super::tables::ends;
use crate::lang::{Lang, grouped, tr};
use crate::odds::Interval;
use crate::report::blocks::{Cell, Figure, Report, Table};
use crate::report::format::{self, counted};
use crate::report::parts::card;
use crate::report::rough;
use crate::study::{LabelledCard, Rank, SurveyFigures};

/// Among fewer cards, a percentage would claim more than a place does.
const FEWEST_FOR_A_SHARE: usize = 100;

pub fn figures(lang: Lang, survey: &SurveyFigures, card: &LabelledCard, rank: Rank) -> [Figure; 2] {
    let rate = Figure::new(
        lang.pick("Your card", "指定したカード"),
        Cell::rate(rank.payout_rate),
        card::name(lang, &card.label),
    );
    let (standing, detail) = if survey.average.cards < FEWEST_FOR_A_SHARE {
        place(lang, survey, rank)
    } else {
        nearer_end(lang, rank)
    };
    let label = lang.pick("Its rank", "順位");
    [rate, Figure::new(label, standing, detail)]
}

/// The share itself, which a workbook holds as a number.
pub fn table(report: &mut Report, rank: Rank) {
    let lang = report.lang;
    let interval = Some(rank.rank_interval);
    let head = [
        lang.pick("Cards that pay less", "これより低いカード"),
        format::interval_label(lang),
    ];
    let row = vec![rough::rate(rank.rank, interval), ends(lang, interval)];
    let heading = lang.pick("Your card's rank", "指定したカードの順位");
    report.table(heading, Table::new(&head, &[], [row]));
}

fn place(lang: Lang, survey: &SurveyFigures, rank: Rank) -> (String, String) {
    let rates = survey.each.iter().map(|card| card.means.payout_rate);
    let above = rates.filter(|&rate| rate > rank.payout_rate).count() as u64;
    let place = grouped(above + 1);
    let cards = counted(lang, survey.average.cards as u64, "card", "枚");
    let detail = tr!(
        lang,
        "beaten by {above} of the {cards}",
        "{cards}のうち、これより高いのは{above}枚"
    );
    (tr!(lang, "No. {place}", "{place}位"), detail)
}

fn nearer_end(lang: Lang, rank: Rank) -> (String, String) {
    let below = rank.rank_interval;
    let above = Interval {
        low: 1.0 - below.high,
        high: 1.0 - below.low,
    };
    let (end, interval) = if rank.is_near_top() {
        (lang.pick("top ", "上位"), above)
    } else {
        (lang.pick("bottom ", "下位"), below)
    };
    let share = rank.to_nearer_end();
    // A card beyond all that were surveyed is not known to be beyond all that could be.
    let share = if share == 0.0 { interval.high } else { share };
    let share = rough::rate(share, Some(interval)).text;
    (format!("{end}{share}"), rough::interval(lang, interval))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_is_counted_from_the_nearer_end() {
        let among_200 = |lang, below: f64| {
            let rank = Rank::among((0..200).map(f64::from), below);
            nearer_end(lang, rank).0
        };
        assert_eq!(among_200(Lang::En, 26.0), "bottom 13%");
        assert_eq!(among_200(Lang::Ja, 26.0), "下位13%");
        assert_eq!(among_200(Lang::En, 174.0), "top 13%");
        assert_eq!(among_200(Lang::En, 0.0), "bottom 2%");
        assert_eq!(among_200(Lang::En, 200.0), "top 2%");
    }
}
