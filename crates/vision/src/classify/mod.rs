//! The third stage: says what each cell shows, and how sure that is.

pub mod alphabet;
pub mod cages;
pub mod cells;
pub mod classifier;
pub mod digits;
mod ghosts;
pub mod glyphs;
pub mod killer_cells;
pub mod network;
pub mod notes;
pub mod odds;
pub mod print;
pub mod spellings;
