//! The commands that need no browser, as people and scripts use them.

#![cfg(feature = "app")]

mod files;
#[path = "../engine/formats/samples.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod format_samples;
mod generate;
mod hint;
#[path = "../engine/hints/samples.rs"]
#[allow(dead_code, reason = "the engine's tests use the rest")]
mod hint_samples;
mod library;
mod rules;
mod solve;
mod workshop;
