//! A program written against the library at da77a1c. It must build and pass against every later release.
use magical_mine::{
    Card, Error, Fall, Game, Grid, Interval, Intervals, Lotta, Note, Odds, Outcome, PayoutRange,
    Picture, Replay, Rules, Simulation, Solution, Sources,
};

fn shared<T: Clone + std::fmt::Debug + Send + Sync>(_: &T) {}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let _command: fn() -> std::process::ExitCode = magical_mine::run;
    let (card, notes): (Card, Vec<Note>) = Card::parse("2 2 1\n1 1 2\n1 1 2\n2 2 3\n")?;
    let grid: &Grid = card.colours();
    assert_eq!(
        (
            grid.width(),
            grid.height(),
            grid.rows().count(),
            card.numbers().width()
        ),
        (3, 4, 4, 3)
    );
    assert!(notes[0].to_string().contains("6x9"));

    let mut rules = Rules::parse(br#"{"chest_line": 0}"#)?;
    let refusal: Error = rules.set("chest_lines", "2").unwrap_err();
    assert_eq!(refusal, refusal.clone());
    rules.set("chest_line", "2")?;
    assert_eq!(rules, Rules::default());

    let game = Game::new(&Card::sample(), &rules)?;
    let Solution {
        draws,
        full_clear_draws,
        payout_rate_exact,
        odds,
        ..
    } = game.solve()?;
    let exact: String = payout_rate_exact;
    assert_eq!(
        (draws, full_clear_draws, exact.as_str()),
        (3_634_092_000u64, 8_079_048u64, "791508835489/545113800000")
    );
    let Odds {
        payout_rate,
        std_dev,
        full_clear,
        win_rate,
        chest_rates,
        max_payout,
        sources,
        distribution,
        ..
    } = odds;
    let Sources {
        chests,
        odds_ups,
        full_clear: from_clears,
        ..
    } = sources;
    assert!((chests + odds_ups + from_clears - payout_rate).abs() < 1e-9);
    let Outcome {
        payout,
        probability,
        ..
    } = distribution[0];
    assert!(payout == 0.0 && (probability + win_rate - 1.0).abs() < 1e-9);
    assert!(std_dev > 3.3 && full_clear < 0.003 && chest_rates.len() == 6 && max_payout == 48.3);

    let Simulation {
        games,
        seed,
        interrupted,
        intervals,
        odds,
        ..
    } = game.simulate(10_000_000, 1)?;
    let Intervals {
        payout_rate: Interval { low, high },
        full_clear: _,
        ..
    } = intervals;
    assert_eq!(
        (games, seed, interrupted, odds.payout_rate),
        (10_000_000, 1, false, 1.452440745)
    );
    assert!(low < payout_rate && payout_rate < high);

    let replay: Replay = game.replay("13,14,1/5,9/2/7/20", &[4])?;
    let PayoutRange { min, mean, max, .. } = replay.payout;
    assert_eq!(
        (min, mean, max, replay.full_clear, &replay.chests_won[..]),
        (7.5, 7.5, 7.5, false, &[1usize, 4][..])
    );
    let Lotta {
        balls,
        board:
            Picture {
                colours,
                numbers,
                crystals,
                ..
            },
        odds_ups,
        chests_won,
        falls,
        ..
    } = &replay.lottas[0];
    let Fall {
        resting,
        crystals: fallen,
        ..
    } = &falls[1];
    assert!(
        balls == &[13u8, 14, 1]
            && odds_ups.is_empty()
            && chests_won.is_empty()
            && fallen == crystals
    );
    assert!(resting.height() == colours.height() && numbers[(0, 0)] == 0);
    shared(&(game, card, rules, replay));
    println!("the released library holds");
    Ok(())
}
