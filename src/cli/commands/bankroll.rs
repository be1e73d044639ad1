//! `bankroll`

use clap::Args;

use crate::cli::args::{Exports, count};
use crate::cli::cards::Named;
use crate::cli::context::Context;
use crate::cli::deck::{Chosen, DeckArgs};
use crate::cli::each_card::for_each_card;
use crate::cli::help::{examples, help, word};
use crate::cli::progress::with_progress;
use crate::cli::reading::Reading;
use crate::error::{Result, note};
use crate::game::Rules;
use crate::report::parts::basis::Cards;
use crate::report::parts::card;
use crate::report::topics::bankroll::Source;
use crate::report::{json, topics};
use crate::study::bankroll::{CardWins, Gambles, MAX_SESSION, Pack, Session};
use crate::study::{Dealer, MAX_BET, MAX_MEDALS};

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
pub struct Bankroll {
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
    #[command(flatten)]
    deck: DeckArgs,
    #[command(flatten)]
    exports: Exports,
}

/// The cards that the games are played on.
struct Played {
    pack: Pack,
    source: Source,
    basis: Cards,
}

impl Played {
    fn dealt(
        context: &mut Context,
        dealer: &Dealer,
        count: u64,
        rules: &Rules,
        bet: u64,
    ) -> Result<Played> {
        context.start_threads()?;
        let name = |index| card::dealt_name(dealer, index);
        let pack = with_progress(context.lang, |progress| {
            Pack::dealt(dealer, count, rules, bet, name, progress)
        })?;
        Ok(Played {
            pack,
            source: Source::Dealt { seed: dealer.seed },
            basis: Cards::dealt(),
        })
    }

    fn given(context: &mut Context, named: Vec<Named>, rules: &Rules, bet: u64) -> Result<Played> {
        let mut pack = Pack::default();
        let mut first = None;
        let mut basis = Cards::default();
        for_each_card(
            context,
            named,
            rules,
            |card, _| {
                Ok((
                    Cards::one(&card),
                    card.label,
                    CardWins::new(card.game, bet)?,
                ))
            },
            |(own_basis, label, wins)| {
                pack.add(wins);
                basis.add(&label, own_basis);
                first.get_or_insert(label);
                Ok(())
            },
        )?;
        let first = first.unwrap_or_default();
        Ok(Played {
            pack,
            source: Source::Given { first },
            basis,
        })
    }
}

pub fn run(mut args: Bankroll, mut reading: Reading<'_>) -> Result<()> {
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

    let played = match chosen {
        Chosen::Dealt { dealer, count } => {
            Played::dealt(writing.context, &dealer, count, &rules, session.bet)?
        }
        Chosen::Given(named) => Played::given(writing.context, named, &rules, session.bet)?,
    };
    let gambles = Gambles::new(session, &played.pack, seed)?;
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

    let cards = (&played.source, &played.basis);
    writing.deliver(
        files,
        || json::with_seed(&result, dealt_seed),
        |lang| topics::bankroll::report(lang, &rules, cards, &result, &course),
    )
}
