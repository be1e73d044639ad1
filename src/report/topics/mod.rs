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
mod survey_game;
pub mod survey_given;
mod survey_rank;
mod survey_tables;
mod survey_what_if;
pub mod tune;
pub mod unranked;
pub mod wheel;
