//! Reading a killer: its cages, their sums, and the cells among them.

mod cages;
mod cells;
mod network;
mod sums;
pub mod views;

pub use cages::{SeenCage, read_cages, shows_few_cages, shows_sums};
pub use cells::{Style, WITHIN, read_cell, read_cells};
pub use network::CageModel;
pub use sums::{Caging, SumRepair, judge};
