//! The solver for classic 9×9 puzzles, which works on vectors.

mod choice;
mod completion;
mod kernel;
mod layout;
mod packed;
mod search;
#[cfg(test)]
mod tests;
mod triads;

use std::slice;

pub use completion::complete;
pub use packed::Packed;

use crate::outcome::Outcome;

pub(crate) fn count(puzzle: &Packed, limit: u64) -> Outcome<Packed> {
    let mut outcome = Outcome::NONE;
    choice::current().count(slice::from_ref(puzzle), limit, slice::from_mut(&mut outcome));
    outcome
}

/// [`count_each`](crate::count_each) for puzzles that are packed already. This is the fastest way through a long list.
pub fn count_each(puzzles: &[Packed], limit: u64) -> Vec<Outcome<Packed>> {
    let mut outcomes = vec![Outcome::NONE; puzzles.len()];
    choice::for_batch(puzzles).count(puzzles, limit, &mut outcomes);
    outcomes
}

/// The vector instructions that the solver uses on this processor: `AVX-512`, `AVX2`, `NEON`, `wasm SIMD` or `portable`.
pub fn instruction_set() -> &'static str {
    choice::current().name
}
