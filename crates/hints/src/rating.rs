//! Rates puzzles by the techniques that they need.

use serde::Serialize;

use crate::state::deduction::{Deduction, FULL_HOUSE, Goal};
use crate::state::unit::Unit;
use crate::techniques::finders;
use crate::techniques::{nested, reveal, singles};
use crate::{Candidate, Candidates, Level, NoHint, Technique, Tutor};
use board::{Grid, Position};
use solver::{Verdict, solve};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rating {
    /// The level, which depends on the techniques that are needed to finish the puzzle.
    pub level: Level,
    /// The rating of the hardest step when the easiest is always taken, on Sudoku Explainer's scale.
    pub rating: f64,
    /// How far up the ladder one must go to finish the puzzle.
    pub hardest: Technique,
}

/// Rates a puzzle that has exactly one solution. Sudoku Explainer knows only classic puzzles, so the rating of any
/// other kind can only be compared with puzzles of that kind.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board, hints}; }
/// use sudoku_pilot::board::Grid;
/// use sudoku_pilot::hints::{Level, rate};
///
/// let puzzle: Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// assert_eq!(rate(&puzzle.into())?.level, Level::Evil);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(position: &Position) -> Result<Rating, NoHint> {
    rate_after(position, solve(position))
}

/// Rates a puzzle like [`rate`], for a caller that already has the solver's verdict on the givens.
pub fn rate_after(position: &Position, verdict: Verdict) -> Result<Rating, NoHint> {
    let (puzzle, rules) = (position.at_start(), position.rules());
    let tutor = Tutor::after(&puzzle, verdict)?;
    let beyond = if rules.has_clues() { Technique::Reveal } else { Technique::ForcingChain };
    let hardest = hardest_needed(&puzzle, Technique::ForcingChain).unwrap_or(beyond);
    let tenths =
        if hardest == Technique::Reveal { reveal::RATING } else { explainer_rating(&puzzle, tutor.solution()) };
    Ok(Rating { level: hardest.level_under(rules), rating: f64::from(tenths) / 10.0, hardest })
}

/// The level of a puzzle with one solution. Finding the level is much quicker than working out a full rating.
pub fn level_of(puzzle: &Position) -> Level {
    hardest_needed(puzzle, Technique::BugPlusOne).map_or(Level::Evil, |hardest| hardest.level_under(puzzle.rules()))
}

/// The hardest technique that a puzzle with one solution needs, or `None` if it needs one beyond `limit`.
pub fn hardest_needed(puzzle: &Position, limit: Technique) -> Option<Technique> {
    climb(puzzle, limit).0
}

/// Returns the result of [`hardest_needed`], and the board on which that technique is first needed. If the techniques
/// up to `limit` cannot finish the puzzle, the board is the one on which they get stuck.
pub fn climb(puzzle: &Position, limit: Technique) -> (Option<Technique>, Candidates) {
    let mut board = Candidates::under(puzzle.rules(), puzzle.givens());
    for top in Technique::FullHouse.up_to(limit).filter(|it| it.counts_up_to(limit) && it.applies_under(puzzle.rules()))
    {
        let stuck = board.clone();
        // The board is stuck below `top`, so it is worth going on only if that technique applies.
        if (board.empty().is_empty() || advance(&mut board, |technique| technique == top))
            && finish(&mut board, |technique| technique.counts_up_to(top))
        {
            return (Some(top), stuck);
        }
    }
    (None, board)
}

/// Whether these techniques alone finish a puzzle.
pub fn yields_to(puzzle: &Grid, techniques: &[Technique]) -> bool {
    finish(&mut Candidates::without_notes(&Position::new(*puzzle)), |technique| techniques.contains(&technique))
}

/// Whether the techniques up to this one finish a puzzle. If they do, it has just one solution, unless its rules are classic.
pub fn yields_up_to(puzzle: &Position, limit: Technique) -> bool {
    finish(&mut Candidates::under(puzzle.rules(), puzzle.givens()), |technique| technique.counts_up_to(limit))
}

pub(crate) fn finish(board: &mut Candidates, allowed: impl Fn(Technique) -> bool) -> bool {
    loop {
        singles::place_all(board, |technique, _| allowed(technique));
        // The last cell of a cage is the only single that is left to look for.
        let is_left = |technique: Technique| allowed(technique) && (!technique.is_single() || technique.needs_cages());
        if board.empty().is_empty() || !advance(board, is_left) {
            return board.empty().is_empty();
        }
    }
}

/// Applies all the easiest deductions, and says whether there were any.
fn advance(board: &mut Candidates, allowed: impl Fn(Technique) -> bool) -> bool {
    let found = finders::search(board, Goal::Easiest, allowed);
    found.iter().for_each(|deduction| deduction.apply(board));
    !found.is_empty()
}

/// Sudoku Explainer rates these lower, in tenths, when they lead straight to a hidden single.
const DIRECT: [(Technique, u8); 4] =
    [(Technique::Pointing, 17), (Technique::Claiming, 19), (Technique::HiddenPair, 20), (Technique::HiddenTriple, 25)];

fn explainer_rating(puzzle: &Position, solution: &Grid) -> u8 {
    let mut board = Candidates::without_notes(puzzle);
    let mut hardest = FULL_HOUSE;
    loop {
        singles::place_all(&mut board, |_, rating| rating <= hardest);
        if board.empty().is_empty() {
            return hardest;
        }
        let found = finders::search(&board, Goal::Easiest, |technique| !technique.is_extra());
        let Some(&Deduction { rating, .. }) = found.first() else {
            if puzzle.rules().has_clues() {
                return reveal::RATING;
            }
            hardest = ban_by_nested_chains(&mut board, solution, hardest);
            continue;
        };
        // Once the puzzle is rated this high, a cheaper way to make this step cannot lower it.
        let mut cheaper = DIRECT.iter().filter(|&&(_, direct)| direct < rating && hardest < rating);
        match cheaper.find_map(|&(technique, direct)| Some((direct_placement(&board, technique)?, direct))) {
            Some((candidate, direct)) => {
                board.place(candidate);
                hardest = hardest.max(direct);
            }
            None => {
                found.iter().for_each(|deduction| deduction.apply(&mut board));
                hardest = hardest.max(rating);
            }
        }
    }
}

/// How many candidates are tried in search of the shortest nested chain.
const MOST_TRIED: usize = 16;

/// Makes the elimination of the shortest nested chain, and those of the other chains found that are rated no higher
/// than it or than `hardest`. Returns the highest rating so far.
fn ban_by_nested_chains(board: &mut Candidates, solution: &Grid, hardest: u8) -> u8 {
    let mut most_cases = usize::MAX;
    let weakest = nested::weakest_first(board, solution).into_iter().take(MOST_TRIED);
    let found: Vec<_> = weakest
        .filter_map(|wrong| nested::within(&mut most_cases, |effort| nested::refute(board, wrong, effort)))
        .collect();
    let hardest = found.iter().map(|deduction| deduction.rating).min().unwrap_or_default().max(hardest);
    found.iter().filter(|deduction| deduction.rating <= hardest).for_each(|deduction| deduction.apply(board));
    hardest
}

/// A hidden single that this technique opens in the kind of house where its pattern lies.
fn direct_placement(board: &Candidates, technique: Technique) -> Option<Candidate> {
    let kind = |unit: &Unit| unit.house().map(|house| house.kind());
    let opened = |deduction: &Deduction| {
        let home = kind(deduction.pattern.premises().first()?);
        deduction.opened_singles(board).find(|(unit, _)| kind(unit) == home).map(|(_, candidate)| candidate)
    };
    finders::search(board, Goal::Easiest, |other| other == technique).iter().find_map(opened)
}
