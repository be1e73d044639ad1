//! Holds the causes of a card's worth to a plain count over every draw of a short game.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::{Position, causes, solve};
use crate::game::{Draw, Game, PayoutRange, REAL_CRYSTALS, Rules, Standing, Weight, play_lotta};
use crate::study::{Dealer, Layouts};

/// Every order of the balls that begins with those that have landed, with its chance.
fn draws(game: &Game, landed: Vec<usize>, chance: f64) -> Vec<(Vec<usize>, f64)> {
    if landed.len() == game.rules.balls() {
        return vec![(landed, chance)];
    }
    let weights = game
        .rules
        .pocket_weights()
        .unwrap_or(vec![1.0; game.pockets()]);
    let free: Vec<usize> = (1..=game.pockets())
        .filter(|ball| !landed.contains(ball))
        .collect();
    let all: f64 = free.iter().map(|ball| weights[ball - 1]).sum();
    let go_on = |&ball: &usize| {
        draws(
            game,
            [&landed[..], &[ball]].concat(),
            chance * weights[ball - 1] / all,
        )
    };
    free.iter().flat_map(go_on).collect()
}

#[derive(Default)]
struct Listed {
    /// Each with its chance, and that times what is paid.
    gone: BTreeMap<u8, [f64; 2]>,
    merges: BTreeMap<Vec<u8>, [f64; 2]>,
    /// The crystals that are left before a merge's lotta in any draw.
    ever_left: BTreeMap<Vec<u8>, BTreeSet<u8>>,
    has_full_clear: bool,
}

fn list(game: &Game, landed: &[usize]) -> Listed {
    let mut listed = Listed::default();
    for (balls, chance) in draws(game, landed.to_vec(), 1.0) {
        let add =
            |sums: &mut [f64; 2], paid: f64| *sums = [sums[0] + chance, sums[1] + chance * paid];
        let mut standing = Standing::start(game);
        let mut merges = Vec::new();
        for lotta in Draw::in_lottas_of(&game.rules.lottas, &balls, game.pockets())
            .unwrap()
            .lottas()
        {
            let before = standing.board.clone();
            for (_, group, odds_up) in play_lotta(game, &mut standing, lotta).hits {
                let own = before
                    .crystals()
                    .iter()
                    .filter(|crystal| crystal.cells & group.cells != 0);
                let Some(odds_up) = odds_up else { continue };
                let own: Vec<u8> = own.map(|crystal| crystal.label).collect();
                let left = listed.ever_left.entry(own.clone()).or_default();
                left.extend(before.crystals().iter().map(|crystal| crystal.label));
                merges.push((own, odds_up));
            }
        }
        listed.has_full_clear |= standing.board.is_empty();
        for (crystals, odds_up) in merges {
            let gains = game.prizes.uncapped().gains(odds_up, standing.won);
            let gain: f64 = gains.map(|gain| gain.to_f64()).sum();
            add(
                listed.merges.entry(crystals).or_default(),
                gain / f64::from(odds_up.eligible.len()),
            );
        }
        let paid = PayoutRange::of(&game.prizes, standing.ending())
            .unwrap()
            .mean;
        for label in 1..=game.card.crystals().len() as u8 {
            if standing
                .board
                .crystals()
                .iter()
                .all(|crystal| crystal.label != label)
            {
                add(listed.gone.entry(label).or_default(), paid);
            }
        }
    }
    listed
}

fn played(game: &Game, draw: &str) -> Listed {
    let balls: Vec<usize> = game.draw(draw).unwrap().balls().map(usize::from).collect();
    assert_eq!(balls.len(), game.rules.balls());
    list(game, &balls)
}

#[test]
fn every_example_of_a_whole_game_does_what_it_says() {
    let mut full_clears = 0;
    for seed in 0..12 {
        let falling = ["crystals", "groups"][seed as usize % 2];
        let rules: Rules = format!(r#"{{"falling": "{falling}"}}"#).parse().unwrap();
        let layouts = Layouts::Dealt {
            crystals: REAL_CRYSTALS,
            colours: 4,
        };
        let card = Dealer::new(seed, layouts, &rules).unwrap().deal(1).unwrap();
        let game = Game::new(&card, &rules).unwrap();
        let position = Position::start(&game);
        let causes = causes(&position).unwrap();
        for merge in &causes.merges {
            let example = played(&game, merge.example.as_ref().unwrap());
            let left = &example.ever_left[&merge.crystals];
            let gone = (1..=card.crystals().len() as u8).filter(|label| !left.contains(label));
            assert_eq!(merge.example_gone, Vec::from_iter(gone), "{merge:?}");
        }
        let clears = causes
            .full_clear_example
            .is_some_and(|draw| played(&game, &draw).has_full_clear);
        assert_eq!(clears, solve(&position).unwrap().odds.full_clear > 0.0);
        full_clears += usize::from(clears);
    }
    assert!(full_clears > 0);
}

fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-9
}

proptest! {
    #![proptest_config(crate::arbitrary::seeded(24))]

    #[test]
    fn the_causes_are_those_of_every_draw(
        seed: u64,
        setting in prop::sample::select(&[r#""falling": "groups""#, r#""odds_cap": 0.7"#, r#""odds_up_target": "any""#, r#""chest_line": 7"#][..]),
        has_weights: bool,
        landed in prop::sample::subsequence(Vec::from_iter(1..=25), 1..=4),
    ) {
        let mut rules: Rules = format!(r#"{{"lottas": [2, 1, 1], {setting}, "odds_up": {{"6": 1, "8": 3}}}}"#).parse().unwrap();
        rules.chest_line = rules.chest_line.max(6);
        rules.pocket_weights = has_weights.then(|| (0..25).map(|pocket| Weight(f64::from(1 + pocket % 3))).collect());
        let layouts = Layouts::Dealt { crystals: REAL_CRYSTALS, colours: 3 };
        let card = Dealer::new(seed, layouts, &rules).unwrap().deal(1).unwrap();
        let game = Game::new(&card, &rules).unwrap();
        let drawn = Draw::in_lottas_of(&rules.lottas, &landed, 25).unwrap();
        let position = Position::after(&game, &drawn, &[]).unwrap();

        let (causes, listed) = (causes(&position).unwrap(), list(&game, &landed));
        for crystal in &causes.crystals {
            let [gone, paid] = listed.gone.get(&crystal.crystal).copied().unwrap_or_default();
            prop_assert!(is_near(crystal.gone, gone), "{crystal:?}");
            prop_assert!(is_near(crystal.payout_rate_if_gone.unwrap_or(0.0) * gone, paid), "{crystal:?}");
        }
        prop_assert_eq!(causes.merges.len(), listed.merges.len());
        for merge in &causes.merges {
            let [often, paid] = listed.merges[&merge.crystals];
            prop_assert!(is_near(merge.per_game, often) && is_near(merge.payout_rate, paid), "{merge:?}");
            let left = position.standing.board.crystals().iter().map(|crystal| crystal.label);
            let needed = left.filter(|label| !listed.ever_left[&merge.crystals].contains(label));
            prop_assert_eq!(&merge.needs_gone, &Vec::from_iter(needed));
            let example = played(&game, merge.example.as_ref().unwrap());
            prop_assert!(example.merges.contains_key(&merge.crystals), "{merge:?}");
        }
        prop_assert_eq!(causes.full_clear_example.is_some(), listed.has_full_clear);
        if rules.odds_cap.is_none() {
            let all: f64 = causes.merges.iter().map(|merge| merge.payout_rate).sum();
            prop_assert!(is_near(all, solve(&position).unwrap().odds.sources.odds_ups));
        }
    }
}
