//! The short run of steps that leads to the next placement.

use std::cmp::Reverse;

use itertools::Itertools;

use super::deduction::{Deduction, Goal};
use super::{Candidates, Technique, ladder};

/// How many deductions are tried for one placement. It bounds the time of a hint, alike on every machine.
const EFFORT: usize = 150;

/// Deductions up to `limit`, of which the last places a digit and the others make way for it.
pub(super) fn to_placement(start: &Candidates, limit: Technique) -> Option<Vec<Deduction>> {
    let mut board = start.clone();
    let mut tried = Vec::new();
    while tried.len() < EFFORT {
        let next = most_useful(easiest(&board, limit), &board, &tried, start)?;
        next.apply(&mut board);
        let placed = next.set.is_some();
        tried.push(next);
        if placed {
            let run = without_detours(tried, start);
            return Some(shortcut(&run, start, limit).unwrap_or(run));
        }
    }
    None
}

/// The easiest deductions of the first technique on the ladder that has any.
fn easiest(board: &Candidates, limit: Technique) -> Vec<Deduction> {
    // At either end the techniques compete by rating. A hidden single is often easier to spot than a naked one,
    // and a small set of cells easier to follow than a long chain.
    let stage = |technique: Technique| technique.clamp(Technique::HiddenSingle, Technique::Aic);
    let search = |current| ladder::search(board, Goal::Easiest, |other| other <= limit && stage(other) == current);
    Technique::ALL.iter().copied().map(stage).dedup().map(search).find(|found| !found.is_empty()).unwrap_or_default()
}

/// Of equally easy deductions, one that gets to a placement soonest, and then the smallest.
fn most_useful(
    found: Vec<Deduction>,
    board: &Candidates,
    tried: &[Deduction],
    start: &Candidates,
) -> Option<Deduction> {
    found.into_iter().min_by_key(|deduction| {
        let size = deduction.pattern.premises().len();
        let steps_before = needed(tried, deduction, start).iter().filter(|&&needed| needed).count();
        let bans = Reverse(deduction.bans(board).len());
        (!opens_placement(deduction, board), deduction.technique, steps_before, size, bans)
    })
}

fn opens_placement(deduction: &Deduction, board: &Candidates) -> bool {
    deduction.set.is_some() || deduction.opened_singles(board).next().is_some()
}

/// For each of the deductions that came before `last`, whether `last` rests on it, directly or not.
fn needed(before: &[Deduction], last: &Deduction, start: &Candidates) -> Vec<bool> {
    let mut left = *start.all();
    let mut bans = Vec::with_capacity(before.len());
    for deduction in before {
        bans.push(deduction.scope & left);
        left = left - deduction.scope;
    }
    let mut wanted = last.rests_on();
    let mut needed = vec![false; before.len()];
    for (index, deduction) in before.iter().enumerate().rev() {
        if bans[index].intersects(&wanted) {
            needed[index] = true;
            wanted = (wanted - deduction.scope) | deduction.rests_on();
        }
    }
    needed
}

fn without_detours(mut run: Vec<Deduction>, start: &Candidates) -> Vec<Deduction> {
    if let [before @ .., last] = &run[..] {
        let mut needed = needed(before, last, start).into_iter();
        run.retain(|_| needed.next().unwrap_or(true));
    }
    run
}

/// One ban that is no harder than the hardest of a longer run, and the single that it opens.
fn shortcut(run: &[Deduction], start: &Candidates, limit: Technique) -> Option<Vec<Deduction>> {
    if run.len() <= 2 {
        return None;
    }
    let rating = run.iter().map(|deduction| deduction.rating).max()?;
    let hardest = run.iter().map(|deduction| deduction.technique).max()?;
    let found = ladder::search(start, Goal::UpTo(rating), |technique| technique <= hardest).into_iter();
    let ban = found
        .filter(|deduction| deduction.set.is_none() && opens_placement(deduction, start))
        .min_by_key(|deduction| (deduction.rating, deduction.technique, deduction.pattern.premises().len()))?;
    let single = easiest(&ban.after(start), limit).into_iter().next()?;
    Some(vec![ban, single])
}
