//! Pictures that show a person what was read.

pub mod annotate;
pub mod stages;
