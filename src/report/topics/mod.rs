//! One report for each question.

pub mod bankroll;
pub mod chain;
pub mod check;
pub mod ranking;
pub mod replay;
pub mod rules;
pub mod show;
pub mod simulation;
pub mod solution;
pub mod survey;
pub mod tune;
mod verdicts;
pub mod wheel;
