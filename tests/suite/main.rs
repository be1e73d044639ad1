//! Tests through the library's public API and the built command. One binary, so it links once.

mod arbitrary;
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
mod plain;
mod refusals;
mod reports;
mod simulation;
mod slips;
mod studies;
mod workbooks;
