//! Tests of the library's public API and the built command. They are one binary, to link only once.

mod arbitrary;
mod bankroll;
mod command;
mod comparisons;
mod docs;
mod engine;
mod exact;
mod files;
mod forms;
mod inference;
mod known;
mod listing;
mod logs;
mod many_cards;
mod partial_logs;
mod plain;
mod refusals;
mod reports;
mod settings;
mod sheets;
mod simulation;
mod slips;
mod studies;
mod surveys;
mod tuning;
mod workbooks;
