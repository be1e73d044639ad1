//! The engine against the plain one, on random cards, sizes and rules.

use magical_mine::Replay;
use proptest::prelude::*;

use crate::arbitrary::{Setup, seeded, setups};
use crate::command::{assert_close, game, game_of, rows};
use crate::plain::{Cell, Fall, Plain, Rows, Settings, chests, label};

/// A card and its rules, with the balls of each lotta of one game.
fn draws() -> impl Strategy<Value = (Setup, Vec<Vec<u8>>)> {
    setups(16, 40, 12).prop_flat_map(|mut setup| {
        // Under a cap, many chests and odds-ups give more outcomes than a replay will follow.
        if setup.colours[0].len() > 4 {
            setup.rules["odds_cap"].take();
        }
        let settings = Settings::new(&setup.rules);
        let wheel: Vec<u8> = (1..=settings.pockets as u8).collect();
        Just(wheel).prop_shuffle().prop_map(move |mut wheel| {
            let mut draw = Vec::new();
            for &balls in &settings.lottas {
                draw.push(wheel.drain(..balls).collect());
            }
            (setup.clone(), draw)
        })
    })
}

fn replay(setup: &Setup, draw: &[Vec<u8>], raised: &[usize]) -> Replay {
    game_of(setup).replay(&format!("{draw:?}"), raised).unwrap()
}

/// A column for each odds-up, chosen by the bits of `luck`.
fn picks(plain: &Plain, mut luck: u64) -> Vec<usize> {
    let mut picks = Vec::new();
    for odds_up in &plain.odds_ups {
        picks.push(odds_up.eligible[luck as usize % odds_up.eligible.len()]);
        luck = luck.rotate_right(5);
    }
    picks
}

fn cells(colours: &Rows, numbers: &Rows, crystals: &Rows) -> Vec<Vec<Cell>> {
    let cell = |y: usize, x: usize| Cell {
        colour: colours[y][x],
        number: numbers[y][x],
        crystal: crystals[y][x],
    };
    let row = |y: usize| (0..colours[y].len()).map(|x| cell(y, x)).collect();
    (0..colours.len()).map(row).collect()
}

fn cells_of_crystal(plain: &Plain, label: u8) -> Vec<Cell> {
    let mut cells = plain.cells.concat();
    cells.retain(|cell| cell.crystal == label);
    cells
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_frame_is_the_plain_engines((setup, draw) in draws(), luck: u64) {
        let settings = Settings::new(&setup.rules);
        let mut plain = Plain::new(&setup.colours, &setup.numbers, &settings);
        let played = replay(&setup, &draw, &[]);
        prop_assert_eq!(played.lottas.len(), draw.len());
        for (lotta, balls) in played.lottas.iter().zip(&draw) {
            let earlier = plain.odds_ups.len();
            let falls = lotta.falls.iter().map(|fall| Fall {
                resting: rows(&fall.resting),
                crystals: rows(&fall.crystals),
            });
            prop_assert_eq!(Vec::from_iter(falls), plain.play(balls));
            prop_assert_eq!(rows(&lotta.board.colours), plain.grid(|cell| cell.colour));
            prop_assert_eq!(rows(&lotta.board.numbers), plain.grid(|cell| cell.number));
            prop_assert_eq!(rows(&lotta.board.crystals), plain.grid(|cell| cell.crystal));
            let earned = plain.odds_ups[earlier..].iter().map(|up| up.value as f64 / 1e3);
            prop_assert_eq!(&lotta.odds_ups, &Vec::from_iter(earned));
            prop_assert_eq!(&lotta.chests_won, &chests(&plain.won()));
        }
        prop_assert_eq!(played.full_clear, plain.is_clear());

        let picks = picks(&plain, luck);
        let known = replay(&setup, &draw, &chests(&picks)).payout;
        let paid = plain.payout(&picks) as f64 / 1e6;
        prop_assert_eq!(known.min, paid);
        prop_assert_eq!(known.max, paid);
        assert_close(known.mean, paid);
        prop_assert!(played.payout.min <= paid && paid <= played.payout.max);
    }

    #[test]
    fn cells_are_conserved_and_come_to_rest((setup, draw) in draws()) {
        let settings = Settings::new(&setup.rules);
        let start = Plain::new(&setup.colours, &setup.numbers, &settings);
        for lotta in replay(&setup, &draw, &[]).lottas {
            let colours = rows(&lotta.board.colours);
            let numbers = rows(&lotta.board.numbers);
            let crystals = rows(&lotta.board.crystals);
            let mut board = start.clone();
            board.cells = cells(&colours, &numbers, &crystals);
            for label in crystals.concat().into_iter().filter(|&label| label != 0) {
                prop_assert_eq!(cells_of_crystal(&board, label), cells_of_crystal(&start, label));
            }
            prop_assert!(lotta.balls.iter().all(|ball| !numbers.concat().contains(ball)));
            let groups_fall = setup.rules["falling"] == "groups";
            let bodies = if groups_fall { label(&colours) } else { crystals };
            prop_assert!(board.fall(bodies).is_empty());
        }
    }

    #[test]
    fn balls_within_a_lotta_commute((setup, draw) in draws()) {
        let mut reversed = draw.clone();
        for lotta in &mut reversed {
            lotta.reverse();
        }
        let one = replay(&setup, &draw, &[]);
        let other = replay(&setup, &reversed, &[]);
        prop_assert_eq!(one.payout, other.payout);
        for (one, other) in one.lottas.iter().zip(&other.lottas) {
            prop_assert_eq!(&one.board, &other.board);
            prop_assert_eq!(&one.falls, &other.falls);
            prop_assert_eq!(&one.chests_won, &other.chests_won);
        }
    }
}

#[test]
fn the_largest_cards_play() {
    for (width, height) in [(16, 8), (8, 16)] {
        let row = |y: usize| {
            (0..width)
                .map(|x| ["R ", "G "][(x / 2 + y) % 2])
                .collect::<String>()
        };
        let card = (0..height).map(row).collect::<Vec<_>>().join("\n");
        let played = game(&card, "{}").replay("128", &[]).unwrap();
        let labels = rows(&played.lottas[0].board.crystals).concat();
        // The bottom right crystal has gone, and those above it have dropped a row.
        assert_eq!(labels[width - 1], 0);
        assert_eq!(usize::from(labels[127]), 64 - width / 2);
    }
}

#[test]
fn a_raised_chest_must_be_possible() {
    let game = game(
        "R1 G B\nR G B\nR G2 B",
        r#"{"chest_line": 0, "odds_up": {"3": 1}}"#,
    );
    assert_eq!(game.replay("1/2", &[1, 2]).unwrap().payout.max, 1.4);
    let refusal = |raised: &[usize]| game.replay("1/2", raised).unwrap_err().to_string();
    assert!(refusal(&[1, 1]).contains("one of the chests 2, 3"));
    assert!(refusal(&[1, 2, 3]).contains("one too many"));
}
