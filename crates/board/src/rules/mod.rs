//! Rules as data. A shape and a list of constraints compile to the geometry that all other code asks.

mod compiled;
mod constraints;
mod error;
mod faults;
mod geometry;
mod house_groups;
mod json;
mod shape;

pub use compiled::Rules;
pub use constraints::*;
pub use error::RuleError;
pub use faults::{Breach, Clash, Fault};
pub use geometry::{Pair, Sum};
pub use house_groups::{Balance, HouseGroup};
pub use json::RulesJson;
pub use shape::Shape;
