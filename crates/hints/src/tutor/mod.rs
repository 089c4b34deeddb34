//! Chooses the steps that answer a player's question.

pub mod hints;
pub mod mistake;
pub mod no_hint;
pub mod notes;
pub mod planner;
pub mod questions;
pub(crate) mod toolkit;
