//! The engine against the plain one, on random cards, sizes and rules.

use magical_mine::{Grid, Replay};
use proptest::prelude::*;

use crate::arbitrary::{Setup, seeded, setups};
use crate::command::{assert_close, game, game_of};
use crate::plain::{Cell, Plain, Rows, Settings};

fn rows(grid: &Grid) -> Rows {
    grid.rows().map(<[u8]>::to_vec).collect()
}

fn draws() -> impl Strategy<Value = (Setup, Vec<Vec<u8>>)> {
    setups(16, 40, 12).prop_flat_map(|mut setup| {
        // With many chests and odds-ups, a cap has too many ways to bite for a replay to follow.
        if setup.colours[0].len() > 4 {
            setup.rules["odds_cap"].take();
        }
        let Settings {
            pockets, lottas, ..
        } = Settings::new(&setup.rules);
        Just((1..=pockets as u8).collect::<Vec<_>>())
            .prop_shuffle()
            .prop_map(move |mut wheel| {
                (
                    setup.clone(),
                    lottas
                        .iter()
                        .map(|&balls| wheel.drain(..balls).collect())
                        .collect(),
                )
            })
    })
}

fn replay(setup: &Setup, draw: &[Vec<u8>], raised: &[usize]) -> Replay {
    game_of(setup).replay(&format!("{draw:?}"), raised).unwrap()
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
            let falls: Vec<_> = lotta.falls.iter().map(|fall| (rows(&fall.resting), rows(&fall.crystals))).collect();
            prop_assert_eq!(falls, plain.play(balls));
            prop_assert_eq!(rows(&lotta.board.colours), plain.grid(|cell| cell.colour));
            prop_assert_eq!(rows(&lotta.board.numbers), plain.grid(|cell| cell.number));
            prop_assert_eq!(rows(&lotta.board.crystals), plain.grid(|cell| cell.crystal));
            prop_assert_eq!(&lotta.odds_ups, &plain.odds_ups[earlier..].iter().map(|(value, _)| *value as f64 / 1e3).collect::<Vec<_>>());
            prop_assert_eq!(&lotta.chests_won, &plain.won().iter().map(|column| column + 1).collect::<Vec<_>>());
        }
        prop_assert_eq!(played.full_clear, plain.is_clear());

        let picks: Vec<usize> = plain.odds_ups.iter().zip(0..).map(|((_, eligible), turn)| eligible[luck.rotate_right(turn * 5) as usize % eligible.len()]).collect();
        let known = replay(&setup, &draw, &picks.iter().map(|column| column + 1).collect::<Vec<_>>()).payout;
        let paid = plain.payout(&picks) as f64 / 1e6;
        prop_assert_eq!((known.min, known.max), (paid, paid));
        assert_close(known.mean, paid);
        prop_assert!(played.payout.min <= paid && paid <= played.payout.max);
    }

    #[test]
    fn cells_are_conserved_and_come_to_rest((setup, draw) in draws()) {
        let settings = Settings::new(&setup.rules);
        let start = Plain::new(&setup.colours, &setup.numbers, &settings);
        let cells_of = |cells: &[Vec<Cell>], label| cells.concat().into_iter().filter(|cell| cell.crystal == label).collect::<Vec<_>>();
        for lotta in replay(&setup, &draw, &[]).lottas {
            let mut board = start.clone();
            let (colours, numbers, crystals) = (rows(&lotta.board.colours), rows(&lotta.board.numbers), rows(&lotta.board.crystals));
            for (y, row) in board.cells.iter_mut().enumerate() {
                for (x, cell) in row.iter_mut().enumerate() {
                    *cell = Cell { colour: colours[y][x], number: numbers[y][x], crystal: crystals[y][x] };
                }
            }
            for label in crystals.concat().into_iter().filter(|&label| label != 0) {
                prop_assert_eq!(cells_of(&board.cells, label), cells_of(&start.cells, label));
            }
            prop_assert!(lotta.balls.iter().all(|ball| !numbers.concat().contains(ball)));
            let bodies = if setup.rules["falling"] == "groups" { crate::plain::label(&colours) } else { crystals };
            prop_assert!(board.fall(bodies).is_empty());
        }
    }

    #[test]
    fn balls_within_a_lotta_commute((setup, draw) in draws()) {
        let reversed: Vec<Vec<u8>> = draw.iter().map(|lotta| lotta.iter().rev().copied().collect()).collect();
        let (one, other) = (replay(&setup, &draw, &[]), replay(&setup, &reversed, &[]));
        prop_assert_eq!(one.payout, other.payout);
        for (one, other) in one.lottas.iter().zip(&other.lottas) {
            prop_assert_eq!((&one.board, &one.falls, &one.chests_won), (&other.board, &other.falls, &other.chests_won));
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
        let played = game(&(0..height).map(row).collect::<Vec<_>>().join("\n"), "{}")
            .replay("128", &[])
            .unwrap();
        let last = rows(&played.lottas[0].board.crystals).concat();
        assert_eq!(
            (last[width - 1], usize::from(last[127])),
            (0, 64 - width / 2)
        );
    }
}

#[test]
fn a_raised_chest_must_be_possible() {
    let game = game(
        "R1 G B\nR G B\nR G2 B",
        r#"{"chest_line": 0, "odds_up": {"3": 1}}"#,
    );
    assert_eq!(game.replay("1/2", &[1, 2]).unwrap().payout.max, 1.4);
    assert!(
        game.replay("1/2", &[1, 1])
            .unwrap_err()
            .to_string()
            .contains("eligible chests are 2, 3")
    );
    assert!(
        game.replay("1/2", &[1, 2, 3])
            .unwrap_err()
            .to_string()
            .contains("one too many")
    );
}
