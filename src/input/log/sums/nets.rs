//! The net beside a win must be the win less the bet, or a running total of that.

use crate::error::{Error, Result, error};
use crate::input::log::found::{Break, Found, Net};
use crate::study::MAX_MEDALS;

#[derive(Clone, Copy, PartialEq)]
enum NetKind {
    OwnGame,
    Running,
    /// It may start again with each block of games.
    Restarting,
}

/// How a column's figures follow from the games.
struct Followed {
    /// The empty wins, by the places of their games.
    wins: Vec<(usize, u64)>,
    last: Option<i64>,
}

/// Checks a table's nets, and fills in its empty wins. `carried` is where the table before it ended.
pub fn check(table: &mut Found, are_totals: &[bool], carried: &mut Option<i64>) -> Result<()> {
    if table.nets.is_empty() {
        return Ok(());
    }
    let kinds = [NetKind::OwnGame, NetKind::Running, NetKind::Restarting];
    let outcomes = kinds.map(|kind| follow(table, are_totals, kind, *carried));
    let furthest = outcomes
        .iter()
        .filter_map(|outcome| outcome.as_ref().err())
        .max_by_key(|net| net.game);
    let fault = furthest.map(|net| disagrees(table, net));
    // A formula takes an empty win for 0, so the kind that finds fewest wins there is the sheet's.
    let found = |followed: &Followed| followed.wins.iter().filter(|(_, win)| *win > 0).count();
    let Some(followed) = outcomes.into_iter().flatten().min_by_key(found) else {
        return fault.map_or(Ok(()), Err);
    };
    for (place, win) in followed.wins {
        table.games[place].win = Some(win);
    }
    *carried = followed.last;
    Ok(())
}

/// The error is the first net that is not of this kind.
fn follow<'a>(
    table: &'a Found,
    are_totals: &[bool],
    kind: NetKind,
    carried: Option<i64>,
) -> Result<Followed, &'a Net> {
    let mut nets = table.nets.iter().peekable();
    let mut wins = Vec::new();
    // The running total, while it is known.
    let mut last = carried.or(Some(0));
    for (place, (game, standing)) in table.games.iter().zip(&table.standings).enumerate() {
        let net = nets.next_if(|net| net.game == place);
        let Some(bet) = game.bet.filter(|_| !are_totals[place]) else {
            continue;
        };
        let own = game.win.map(|win| win as i64 - bet as i64);
        last = last.filter(|_| !standing.follows_left_out);
        let starts = match (kind, standing.before) {
            (NetKind::OwnGame, _) => [Some(0); 2],
            (_, Break::Header) | (NetKind::Restarting, Break::Block) => [Some(0), last],
            _ => [last; 2],
        };
        let Some(net) = net else {
            last = starts[0]
                .zip(own)
                .map(|(start, own)| start.saturating_add(own));
            continue;
        };
        let win_after = |start: &i64| bet.checked_add_signed(net.medals.saturating_sub(*start));
        let fits = |win: &u64| game.win.map_or(*win <= MAX_MEDALS, |typed| typed == *win);
        let fitting = starts.iter().flatten().filter_map(win_after).filter(fits);
        match fitting.min_by_key(|&win| win > 0) {
            Some(win) if game.win.is_none() => wins.push((place, win)),
            None if !starts.contains(&None) => return Err(net),
            _ => {}
        }
        last = Some(net.medals);
    }
    Ok(Followed { wins, last })
}

fn disagrees(table: &Found, net: &Net) -> Error {
    let game = &table.games[net.game];
    let error = error!(
        Mismatch,
        "the net {net} is neither the win ({win}) less the bet ({bet}) nor a running total of that; \
         mend the row, or rename this column if it holds something else",
        "収支 {net} が、WIN（{win}）から BET（{bet}）を引いた値とも、その累計とも合いません。この行を直すか、別の意味の列なら見出しを変えてください",
        net = net.medals,
        bet = game.bet.unwrap_or(0),
        win = game.win.map_or("-".to_owned(), |win| win.to_string())
    );
    error.placed(|place| {
        place.at = Some(net.at);
        place.cell = Some(net.address);
    })
}
