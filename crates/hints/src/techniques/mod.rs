//! The techniques: a file for each family, which holds its finder and its wording.

pub mod als;
pub mod als_chains;
pub mod avoidable;
pub mod bug;
pub mod chains;
pub mod clues;
pub mod colouring;
pub mod complex_fish;
mod dead_end;
pub mod finders;
pub mod fish;
pub mod forcing;
pub mod intersections;
pub mod killer;
pub mod law_of_leftovers;
pub mod nested;
pub mod outlook;
pub mod overlay;
pub mod rectangles;
pub mod remote_pairs;
pub mod reveal;
pub mod shut_out;
pub mod single_digit;
pub mod singles;
pub mod sue_de_coq;
pub mod supposition;
pub mod tuples;
pub mod wings;

mod almost_locked;
mod cases;
mod hatching;
mod ladder;
mod links;
mod story;
mod subsets;
mod trial;
