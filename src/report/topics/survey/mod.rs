//! Exact odds over many cards.

pub mod dealt;
pub mod game;
pub mod given;
pub mod rank;
pub mod tables;
pub mod what_if;
