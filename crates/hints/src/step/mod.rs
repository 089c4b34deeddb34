//! A step as data, and the words that it is told in.

pub mod candidate;
pub mod candidate_set;
pub mod data;
pub mod drawing;
pub mod evidence;
pub mod named;
pub mod technique;
pub mod words;
