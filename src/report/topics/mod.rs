//! One report for each question.

pub mod account;
pub mod bankroll;
mod card_by_card;
pub mod chain;
pub mod check;
pub mod ranking;
pub mod replay;
pub mod replayed;
pub mod rules;
pub mod show;
pub mod simulation;
pub mod solution;
pub mod survey;
pub mod tune;
pub mod unranked;
pub mod wheel;
