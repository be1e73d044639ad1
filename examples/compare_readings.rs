//! How much the assumed chest line matters for one card.
//!
//! Run it with `cargo run --release --example compare_readings [CARD]`.

use magical_mine::{Card, Game, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (card, notes) = match std::env::args_os().nth(1) {
        Some(path) => Card::parse(std::fs::read(path)?)?,
        None => (Card::sample(), Vec::new()),
    };
    for note in notes {
        eprintln!("note: {note}");
    }

    let mut rules = Rules::default();
    for line in ["0", "1", "2", "3"] {
        rules.set("chest_line", line)?;
        let odds = Game::new(&card, &rules)?.solve()?.odds;
        println!("chest_line={line} pays {:.2}%", odds.payout_rate * 100.0);
    }
    Ok(())
}
