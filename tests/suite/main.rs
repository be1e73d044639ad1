//! Tests through the library's public API and the built command. One binary, so it links once.

mod arbitrary;
mod command;
mod docs;
mod engine;
mod exact;
mod files;
mod forms;
mod known;
mod logs;
mod plain;
mod refusals;
mod reports;
mod simulation;
mod studies;
