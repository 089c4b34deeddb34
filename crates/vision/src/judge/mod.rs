//! The fourth stage: checks what the cells show against the rules, and decides what can be trusted.

pub mod cover;
pub mod evidence;
pub mod givens;
pub mod kind;
pub mod leftovers;
pub mod lost;
pub mod markings;
pub mod repair;
pub mod rules;
pub mod sums;
mod tints;
