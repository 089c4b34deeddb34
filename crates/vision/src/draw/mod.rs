//! Pictures that show a person what was read.

pub mod annotate;
pub mod marking;
mod pen;
pub mod stages;
