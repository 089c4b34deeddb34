//! The board that the techniques reason on, and the deductions that they make there.

pub mod candidates;
pub mod cost;
pub mod deduction;
pub mod placings;
pub mod run;
pub mod unit;
