//! A program that uses all of the released library. It must build and pass against every later
//! release, so add to it and change nothing.

use magical_mine::{
    Address, At, Card, Check, Draw, Error, ErrorKind, Fall, Falling, Game, Grid, Interval,
    Intervals, Lang, Live, Lotta, LottaStats, Means, Next, Note, Odds, OddsUpMode, OddsUpStats,
    OddsUpTarget, Outcome, Pack, PayoutRange, Picture, Replay, Rules, Simulation, Solution,
    Sources, Stats, Survey, WhatIf,
};

fn shared<T: Clone + std::fmt::Debug + Send + Sync>(_: &T) {}

#[test]
fn a_card_is_solved_simulated_and_replayed() -> Result<(), Box<dyn std::error::Error + Send + Sync>>
{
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
    Ok(())
}

fn near(got: f64, want: f64) -> bool {
    (got - want).abs() < 1e-3
}

#[test]
fn a_game_is_followed_under_other_rules() -> Result<(), Error> {
    let colours = Grid::from_rows([[1u8, 2], [1, 2], [3, 3]])?;
    let numbers = Grid::from_rows([[7u8, 0], [0, 12], [0, 1]])?;
    let small = Card::from_grids(colours, Some(numbers))?;
    assert_eq!(small, "R7G/RG12/BB1".parse()?);
    assert!(small.is_numbered() && small.line().as_deref() == Some("R7G/RG12/BB1"));

    let rules: Rules = r#"{"odds_cap": 10}"#.parse()?;
    assert_eq!(
        (rules.pockets(), rules.lottas(), rules.chest_line()),
        (25, &[3usize, 2, 1, 1, 1][..], 2)
    );
    assert_eq!(
        (
            rules.full_clear(),
            rules.odds_up(9),
            rules.odds_up_step(),
            rules.odds_cap()
        ),
        (25.0, Some(4.0), 5.0, Some(10.0))
    );
    assert_eq!(
        (rules.chest_odds(), rules.pocket_weights()),
        (None::<Vec<f64>>, None::<Vec<f64>>)
    );
    assert_eq!(
        (rules.falling(), rules.falling().name()),
        (Falling::Crystals, "crystals")
    );
    assert_eq!(
        (rules.odds_up_mode(), rules.odds_up_target()),
        (OddsUpMode::TimesBase, OddsUpTarget::Unwon)
    );

    let refusal = "R G B\nR Q B\nR G B\n".parse::<Card>().unwrap_err();
    assert_eq!(
        (refusal.kind(), refusal.position()),
        (ErrorKind::Syntax, Some(At { line: 2, column: 3 }))
    );
    assert!(
        refusal.message(Lang::Ja) != refusal.message(Lang::En)
            && refusal.messages(Lang::En).count() == 1
    );
    let _cell: Option<Address> = refusal.cell();
    assert_eq!(Address { row: 5, column: 2 }.to_string(), "B5");
    let note = &Card::parse("R7G/RG12/BB1")?.1[0];
    let _parts: (String, Option<At>, bool) =
        (note.message(Lang::Ja), note.position(), note.is_caveat());

    let game = Game::new(&Card::sample(), &Rules::default())?;
    let draw: Draw = game.draw("13 14 1 5 9 2 7 20")?;
    assert_eq!(
        draw,
        Draw::from_lottas([&[13u8, 14, 1][..], &[5, 9], &[2], &[7], &[20]])?
    );
    assert_eq!((draw.lottas().len(), draw.balls().count()), (5, 8));
    assert_eq!(game.play(&draw, &[4])?.payout.mean, 7.5);

    let Live { solution, next, .. } = game.live(&"13,14,1/5".parse()?, &[])?;
    let Next {
        number,
        means: Means {
            payout_rate,
            full_clear,
            ..
        },
        hits,
        wins_chests,
        raises_odds,
        clears,
        ..
    } = &next[0];
    let _flags: (&Vec<usize>, &bool) = (wins_chests, raises_odds);
    assert!(
        near(solution.odds.payout_rate, 3.888)
            && *number == 2
            && !hits
            && !clears
            && payout_rate > full_clear
    );

    let WhatIf {
        rule,
        value,
        means,
        difference,
        ..
    } = &game.what_if(&Draw::default())?[0];
    assert!(
        (*rule, value.as_str()) == ("falling", Some("groups"))
            && near(means.payout_rate, 1.595)
            && difference.payout_rate > 0.0
    );

    let Stats {
        by_lotta,
        chest_counts,
        odds_up_sizes,
        any_odds_up,
        double_odds_up,
        all_chests_no_clear,
        ..
    } = game.stats()?;
    let LottaStats {
        chest_rates,
        full_clear,
        cells_left,
        odds_ups,
        ..
    } = &by_lotta[0];
    let OddsUpStats {
        size,
        per_game,
        payout_rate,
        ..
    } = &odds_up_sizes[0];
    assert!(
        chest_rates.len() == 6
            && *full_clear == 0.0
            && *cells_left < 54.0
            && *odds_ups == 0.0
            && chest_counts.len() == 7
    );
    assert!(*size >= 7 && *per_game >= 0.0 && *payout_rate >= 0.0);
    assert!(near(any_odds_up, 0.332) && double_odds_up < any_odds_up && all_chests_no_clear < 0.1);
    Ok(())
}

#[test]
fn cards_are_dealt_and_surveyed_and_a_log_is_checked() -> Result<(), Error> {
    let rules = Rules::default();
    let pack = Pack::new(1, &rules)?;
    let cards = [pack.card(1)?, pack.card(2)?, pack.card(3)?];
    let Survey {
        means,
        payout_rate_interval,
        full_clear_interval,
        cards_needed,
        each,
        game,
        ..
    } = Survey::of(&cards, &rules)?;
    assert_eq!(pack.survey(3)?.each, each);
    assert!(near(game.unwrap().payout_rate, means.payout_rate) && cards_needed > 100);
    assert!(payout_rate_interval.unwrap().low < means.payout_rate);
    assert!(full_clear_interval.unwrap().high > means.full_clear);

    let sample = Card::sample();
    let chance_card = Pack::with_counts(1, 9..=10, 3, &rules)?.card(1)?;
    assert!(!chance_card.line().unwrap().contains('P'));
    let renumbered = Pack::with_layout(1, &sample, &rules)?.card(1)?;
    assert!(renumbered.colours() == sample.colours() && renumbered != sample);

    let log = format!(
        "card,balls,chests\n{},13 14 1 5 9 2 7 20,1\n",
        sample.line().unwrap()
    );
    let Check {
        games,
        tested,
        missed,
        fitted,
        fitted_missed,
        notes,
        ..
    } = Check::of(&log, &rules)?;
    assert_eq!((games, tested, missed), (1, 1, vec![2]));
    let _rest: (Rules, Vec<usize>, Vec<Note>) = (fitted, fitted_missed, notes);
    Ok(())
}
