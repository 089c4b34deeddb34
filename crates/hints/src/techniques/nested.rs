//! Refutes any false candidate, using a nested chain where singles alone do not reach a contradiction.
//!
//! When the singles of a case run out, a further candidate is supposed and refuted within it. That always ends, since
//! each inner case removes a candidate. The art is to keep it short: the inner case is taken from the unit whose
//! candidates together look quickest to refute, and whatever the contradiction does not rest on is dropped.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::cases::{Case, Inference, Refutation};
use super::forcing;
use super::trial::Trial;
use crate::state::deduction::{Deduction, Pattern};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::{Candidate, Candidates, Technique};
use board::Grid;

/// Rates a nested chain by the number of units that its proof reads. The scale starts where plain chains end, and is
/// fitted so that the puzzles which Sudoku Explainer rates 11.0 and above come out near that.
fn rating(length: usize) -> u8 {
    let limits = (8..=19).chain([21, 23, 25, 29, 34, 40, 48, 58, 70, 85, 105, 130]);
    95 + limits.filter(|&limit| length > limit).count() as u8
}

/// Eliminates a false candidate. Each inner case uses up one unit of `effort`, and the search gives up when none is
/// left.
pub fn refute(board: &Candidates, candidate: Candidate, effort: &mut usize) -> Option<Deduction> {
    let (refutation, _) = refutation(board, candidate, effort)?;
    let length = refutation.premises().len();
    let rating = if refutation.inner_cases() == 0 { forcing::rating(length) } else { rating(length) };
    let (scope, pattern) = (candidate.into(), Rc::new(refutation));
    Some(Deduction { technique: Technique::ForcingChain, rating, set: None, scope, pattern })
}

/// Runs one of several searches for the shortest proof. Each success lowers `most_cases` for the next search, since a
/// proof that takes many more cases to find is unlikely to be shorter.
pub fn within<T>(most_cases: &mut usize, search: impl FnOnce(&mut usize) -> Option<T>) -> Option<T> {
    let mut effort = *most_cases;
    let found = search(&mut effort)?;
    *most_cases = (*most_cases).min((*most_cases - effort) * 3 / 2 + 2);
    Some(found)
}

/// The false candidates, those that look quickest to refute first.
pub fn weakest_first(board: &Candidates, solution: &Grid) -> Vec<Candidate> {
    let wrong = board.all().iter().filter(|candidate| solution[candidate.cell] != Some(candidate.digit));
    wrong.sorted_by_cached_key(|&candidate| estimate(board, candidate)).collect()
}

/// About how many sentences it would take to refute a candidate. Where its singles end in no contradiction, the
/// work doubles with every 22 candidates that they leave open.
pub fn estimate(board: &Candidates, candidate: Candidate) -> u32 {
    let trial = Trial::new(board, candidate);
    match trial.contradiction {
        Some((_, proof)) => proof.len() as u32 + 2,
        None => 20 + 2_f32.powf((board.all().len() - trial.progress()) as f32 / 22.0) as u32,
    }
}

/// An inference, with the candidates that it was the first to remove and those whose absence it rests on.
struct Made {
    inference: Inference,
    removed: CandidateSet,
    rests_on: CandidateSet,
}

/// Refutes a supposition. It also returns the candidates that must be absent from `start` for the proof to hold.
fn refutation(start: &Candidates, supposed: Candidate, effort: &mut usize) -> Option<(Refutation, CandidateSet)> {
    let (mut board, mut made) = (start.clone(), Vec::new());
    let mut next = Some((supposed, None));
    loop {
        if let Some((first, its_unit)) = next {
            let trial = Trial::new(&board, first);
            for placement in trial.placements(trial.contradiction.map_or(start.side().cells(), |(_, proof)| proof)) {
                let (candidate, removed) = (placement.candidate, board.excluded_by(placement.candidate) & *board.all());
                board.place(candidate);
                let forced = |unit: Unit| Made {
                    inference: Inference::Forced(candidate, unit),
                    removed,
                    rests_on: unit.span(start),
                };
                made.extend(placement.unit.or(its_unit).map(forced));
            }
            if let Some((dead_end, _)) = trial.contradiction {
                return Some(pruned(start, supposed, made, dead_end));
            }
        } else {
            *effort = effort.checked_sub(1)?;
            let weakest = next_to_suppose(&board)?;
            let (inner, rests_on) = refutation(&board, weakest, effort)?;
            board.ban(weakest);
            made.push(Made { inference: Inference::Refuted(inner), removed: weakest.into(), rests_on });
        }
        next = Unit::all(start).find_map(|unit| Some((unit.single(&board)?, Some(unit))));
    }
}

fn pruned(board: &Candidates, supposed: Candidate, made: Vec<Made>, dead_end: Unit) -> (Refutation, CandidateSet) {
    let (mut wanted, mut inferences) = (dead_end.span(board), Vec::new());
    for Made { inference, removed, rests_on } in made.into_iter().rev() {
        if removed.intersects(&wanted) {
            let effect =
                if let Inference::Forced(candidate, _) = inference { board.excluded_by(candidate) } else { removed };
            wanted = (wanted - effect) | rests_on;
            inferences.push(inference);
        }
    }
    inferences.reverse();
    (Refutation { case: Case { supposed, inferences }, dead_end }, wanted - board.excluded_by(supposed))
}

/// The easiest candidate to refute in the unit that looks quickest to empty. Only the units with the fewest candidates
/// are tried.
fn next_to_suppose(board: &Candidates) -> Option<Candidate> {
    let sizes = Unit::all(board).map(|unit| (unit, unit.options(board).count())).filter(|&(_, size)| size > 1);
    let mut estimates = BTreeMap::new();
    let mut estimate = |candidate| *estimates.entry(candidate).or_insert_with(|| estimate(board, candidate));
    let narrowest = sizes.min_set_by_key(|&(_, size)| size);
    let (unit, _) =
        narrowest.into_iter().min_by_key(|(unit, _)| unit.options(board).map(&mut estimate).sum::<u32>())?;
    unit.options(board).min_by_key(|&candidate| estimate(candidate))
}
