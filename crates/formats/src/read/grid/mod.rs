//! Cells in plain text: within one line, or in rows that `block` gathers and cuts into grids.

pub mod block;
pub mod cells;
pub mod cut;
pub mod line;
pub mod map;
pub mod row;
mod sheet;
mod split;
pub mod symbols;
pub mod token;
