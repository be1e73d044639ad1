//! `bankroll`

use clap::Args;

use crate::cli::args::deck::{Chosen, DeckArgs};
use crate::cli::args::help::{examples, help, word};
use crate::cli::args::{Exports, count};
use crate::cli::cards::batch::CardQueue;
use crate::cli::reading::ReadingStage;
use crate::cli::terminal::progress::with_progress;
use crate::error::{Result, note};
use crate::input::fraction;
use crate::report::parts::basis::Cards;
use crate::report::topics::bankroll::CardOrigin;
use crate::report::{json, topics};
use crate::study::bankroll::{CardWins, Gambles, MAX_SESSION, Session, SessionCards};
use crate::study::{Deck, LabelledCard, MANY_CARDS, MAX_BET, MAX_MEDALS};

const DEFAULT_MEDALS: u64 = 1000;
const DEFAULT_BET: u64 = 10;
const DEFAULT_GAMES: u64 = 1000;

#[derive(Args)]
#[command(about = word(
    "How long your medals last, and how you end up",
    "手持ちのメダルがどれだけもつかを計算します",
))]
#[command(after_help = examples(&[
    "bankroll --medals 1000 --bet 10 --games 1000",
    "bankroll my-log.xlsx",
    "bankroll my-cards/",
]))]
pub struct BankrollArgs {
    #[arg(long, value_name = "M", value_parser = count(0..=MAX_MEDALS))]
    #[arg(help = help("Medals at the start (default: 1,000)", "最初のメダル枚数（既定: 1,000）"))]
    medals: Option<u64>,
    #[arg(long, value_name = "B", value_parser = count(1..=MAX_BET))]
    #[arg(help = help("The bet on each game (default: 10)", "1ゲームの BET 枚数（既定: 10）"))]
    bet: Option<u64>,
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_SESSION))]
    #[arg(help = help(
        "The most games to play (default: 1,000)",
        "遊ぶゲーム数の上限（既定: 1,000）",
    ))]
    games: Option<u64>,
    #[arg(long, value_name = "RATE", value_parser = fraction)]
    #[arg(help = help(
        "Bet only on cards that pay at least this: 110% or 1.1",
        "ペイアウト率がこれ以上のカードにだけ BET します。110% か 1.1",
    ))]
    min_rate: Option<f64>,
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    exports: Exports,
}

pub fn run(mut args: BankrollArgs, mut reading: ReadingStage<'_>) -> Result<()> {
    let session = Session {
        medals: args.medals.unwrap_or(DEFAULT_MEDALS),
        bet: args.bet.unwrap_or(DEFAULT_BET),
        games: args.games.unwrap_or(DEFAULT_GAMES),
    };
    if session.medals < session.bet {
        reading.context.notes.push(note!(
            LikelySlip,
            "there are fewer medals than one bet, so no game is played",
            "メダルが BET に足りないので、1ゲームも遊べません"
        ));
    }
    let rules = reading.rules()?;
    let seed = args.deck.seed();
    let chosen = args.deck.choose(&mut reading, &rules)?;
    let dealt_seed = matches!(chosen, Chosen::Dealt { .. }).then_some(seed);

    let mut writing = reading.finish();
    let files = writing.report_files(&args.exports, None)?;

    let mut played = SessionCards::default();
    let (source, basis) = match chosen {
        Chosen::Dealt { ref dealer, count } => {
            // Dealt numbers fall on any pocket alike, so weights matter only to a choice of cards.
            let rules = match args.min_rate {
                Some(_) => &rules,
                None => &rules.on_an_even_wheel(),
            };
            writing.context.start_threads()?;
            with_progress(writing.context.lang, |progress| {
                let solve = |game| {
                    CardWins::new(game, count, session.bet, args.min_rate)
                        .inspect(|_| progress(1, count))
                };
                Deck::Dealt { dealer, count }.each_game(rules, solve, |card| played.add(card))
            })?;
            (CardOrigin::Dealt { seed }, Cards::dealt())
        }
        Chosen::Given(named) => {
            let mut batch = CardQueue::of(named, &rules);
            let count = batch.count_up_to(MANY_CARDS, writing.context.lang);
            let solve = |card: LabelledCard| {
                let basis = Cards::one(&card);
                Ok((
                    card.label,
                    basis,
                    CardWins::new(card.game, count, session.bet, args.min_rate)?,
                ))
            };
            let mut first = None;
            let mut basis = Cards::default();
            batch.for_each(writing.context, solve, |(label, own, wins)| {
                played.add(wins);
                basis.add(&label, own);
                first.get_or_insert(label);
                Ok(())
            })?;
            let first = first.unwrap_or_default();
            (CardOrigin::Given { first }, basis)
        }
    };
    let gambles = Gambles::new(session, &played, seed)?;
    writing.context.start_threads()?;
    let (result, course) = with_progress(writing.context.lang, |progress| {
        let result = gambles.play(progress);
        let course = if files.has_room() {
            gambles.course(&result, progress)
        } else {
            Vec::new()
        };
        (result, course)
    });

    let cards = (&source, &basis);
    writing.deliver(
        files,
        || json::with_seed(&result, dealt_seed),
        |lang| topics::bankroll::report(lang, &rules, cards, args.min_rate, &result, &course),
    )
}
