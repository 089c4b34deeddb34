//! Finding the puzzle behind a board: which digits are givens, and what the solution is.

use itertools::Itertools;

use crate::background::Background;
use crate::error::{Obstacle, Result};
use crate::tab::Tab;
use board::{Cell, CellSet, Grid, Position, Rules};
use hints::{NoHint, Tutor};
use vision::Reading;

/// A puzzle that is proved to have one solution.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub givens: Grid,
    /// The givens that we are sure are not the player's entries.
    sure_givens: CellSet,
    /// An expert killer has no givens, so only its cages tell it from another puzzle.
    pub rules: Rules,
    pub tutor: Tutor,
}

/// Finds the puzzle behind a reading. It remembers what it has solved, since a killer or a large board may take seconds.
#[derive(Default)]
pub struct Puzzles(Vec<(Position, Proof)>);

enum Proof {
    Running(Background<Result<Tutor, NoHint>>),
    Done(Box<Result<Tutor, NoHint>>),
}

impl Puzzles {
    /// Fails with `Obstacle::Solving` for as long as the puzzle is still being solved.
    pub async fn behind(&mut self, tab: &dyn Tab, reading: &Reading) -> Result<Puzzle, Obstacle> {
        let red = reading.position().cells().iter().filter(|&cell| reading.cell(cell).is_red()).collect();
        self.identify(tab, reading.position(), reading.unsure_givens(), red).await
    }

    /// We can only guess from the ink which digits are givens, and the `unsure` digits may be givens or entries.
    ///
    /// A set of digits proves the solution in two cases: it holds all of the givens and has a solution, or it holds
    /// only givens and has exactly one. Any other set could include a mistake of the player's and leave out a given.
    async fn identify(
        &mut self,
        tab: &dyn Tab,
        shown: &Position,
        unsure: CellSet,
        red: CellSet,
    ) -> Result<Puzzle, Obstacle> {
        let only = |cells| shown.digits().only(cells);
        let (all, guessed) = (shown.digits().filled(), shown.givens().filled());
        let sure_givens = guessed - unsure;
        let mut prove = async |cells| self.prove(tab, Position::new(only(cells)).under(shown.rules().clone())).await;
        let puzzle = |givens: CellSet, tutor: Tutor| {
            let wrong = shown.digits().differing_from(tutor.solution());
            Puzzle { givens: only(givens - wrong), sure_givens, rules: shown.rules().clone(), tutor }
        };
        let doubt = match prove(guessed | unsure).await? {
            Ok(tutor) => return Ok(puzzle(guessed, tutor)),
            Err(doubt) => doubt,
        };
        let (by_sure_givens, is_open) = (prove(sure_givens).await?, doubt == NoHint::Multiple);
        let needs_unsure_digits = !is_open && matches!(by_sure_givens, Err(NoHint::Multiple));
        if let Ok(tutor) = by_sure_givens {
            return Ok(puzzle(guessed, tutor));
        } else if is_open && let Ok(tutor) = prove(all).await? {
            return Ok(puzzle(guessed, tutor));
        }
        // The page may have marked the mistakes in red. A given is red too while a mistake clashes with it.
        let not_red = all - (red - sure_givens);
        match prove(not_red).await? {
            Ok(tutor) => Ok(puzzle(not_red, tutor)),
            Err(_) if needs_unsure_digits => Err(Obstacle::UnsureGivens(unsure)),
            Err(_) => Err(Obstacle::NoSolution(doubt)),
        }
    }

    async fn prove(&mut self, tab: &dyn Tab, puzzle: Position) -> Result<Result<Tutor, NoHint>, Obstacle> {
        if !puzzle.rules().has_cages() && puzzle.side().get() <= 9 {
            return Ok(Tutor::new(&puzzle));
        }
        let index = self.0.iter().position(|(known, _)| *known == puzzle).unwrap_or_else(|| {
            self.0.push((puzzle.clone(), Proof::Running(Background::start(tab, move || Tutor::new(&puzzle)))));
            self.0.len() - 1
        });
        let proof = &mut self.0[index].1;
        let result = match proof {
            Proof::Running(work) => work.result_soon(tab).await.ok_or(Obstacle::Solving)?,
            Proof::Done(result) => Result::clone(result),
        };
        *proof = Proof::Done(Box::new(result.clone()));
        Ok(result)
    }
}

impl Puzzle {
    /// The cells in which a click or a key is most likely to do nothing. These are the sure givens. If all digits on
    /// the page look alike, no given is sure, and we take the guessed ones.
    pub fn harmless_cells(&self) -> CellSet {
        if self.sure_givens.is_empty() { self.givens.filled() } else { self.sure_givens }
    }

    pub fn solution(&self) -> &Grid {
        self.tutor.solution()
    }

    /// The position that a reading shows, with this puzzle's givens. There is none if the reading is of another puzzle.
    pub fn position_in(&self, reading: &Reading) -> Option<Position> {
        let shown = Some(reading.position()).filter(|shown| *shown.rules() == self.rules)?;
        let mut position = Position::with_digits(self.givens, *shown.digits()).ok()?.under(self.rules.clone());
        shown.cells().iter().for_each(|cell| position.set_notes(cell, shown.notes(cell)));
        Some(position)
    }
}

/// The digits in rows, for a person to compare with the page. For a killer, the sums follow row by row.
pub fn rows(position: &Position) -> String {
    let by_row = position.rules().cages().chunk_by(|one, next| one.head().map(Cell::row) == next.head().map(Cell::row));
    let sums = by_row.filter_map(|cages| {
        Some(format!("\nSums in row {}: {}", cages[0].head()?.row() + 1, cages.iter().map(|cage| cage.sum).join(" ")))
    });
    std::iter::once(digits_in_rows(position)).chain(sums).collect()
}

fn digits_in_rows(position: &Position) -> String {
    let (line, side) = (position.digits().to_string().replace('.', "·"), position.side().get());
    let (rows, box_width) =
        (line.chars().chunks(side), position.rules().shape().box_size().map_or(side, |size| size.1));
    rows.into_iter().map(|row| row.chunks(box_width).into_iter().map(|mut part| part.join(" ")).join("   ")).join("\n")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::simulation::{Scenario, SimulatedTab};
    use board::{Cage, NINE};
    use generate::stock_puzzle;
    use hints::Level;
    use pollster::block_on;
    use solver::solve;

    fn find(shown: &Position, unsure: CellSet, red: CellSet) -> Result<Puzzle, Obstacle> {
        block_on(Puzzles::default().identify(&SimulatedTab::new(&Scenario::calm(0)), shown, unsure, red))
    }

    /// A puzzle in which one wrong entry passes for a given, and one given for an entry. The two misreadings have a
    /// solution of their own, which is not the puzzle's.
    fn misleading_board() -> (Position, [Cell; 2]) {
        let givens = stock_puzzle(Level::Expert, 1);
        let solution = solve(&givens).unique().unwrap();
        let swaps = itertools::iproduct!(givens.filled(), givens.unfilled(), NINE.digits().iter());
        let misleading = swaps.filter(|&(_, cell, digit)| solution[cell] != Some(digit)).filter_map(|swap| {
            let (given, entry, digit) = swap;
            let (mut digits, mut guess) = (givens, givens);
            (digits[entry], guess[entry], guess[given]) = (Some(digit), Some(digit), None);
            solve(&guess).unique().map(|_| (Position::with_digits(guess, digits).unwrap(), [given, entry]))
        });
        misleading.into_iter().next().expect("some swap leaves one solution")
    }

    #[test]
    fn a_solution_that_rests_on_an_unsure_given_is_not_believed() {
        let (shown, cells) = misleading_board();
        let unsure = CellSet::from_iter(cells);
        let found = find(&shown, unsure, CellSet::EMPTY);
        assert_eq!(found.unwrap_err(), Obstacle::UnsureGivens(unsure));

        // Once the page marks the mistake, the given is kept and the entry is what is wrong.
        let puzzle = find(&shown, unsure, cells[1].into()).unwrap();
        assert_eq!(shown.digits().differing_from(puzzle.solution()), cells[1].into());
    }

    #[test]
    fn an_unsure_given_can_be_the_players_mistake() {
        let givens = stock_puzzle(Level::Expert, 1);
        let (solution, cell) = (solve(&givens).unique().unwrap(), givens.unfilled().first().unwrap());
        let mut digits = givens;
        digits[cell] = NINE.digits().iter().find(|&digit| Some(digit) != solution[cell]);
        let puzzle = find(&Position::new(digits), cell.into(), CellSet::EMPTY).unwrap();
        assert_eq!((puzzle.givens, puzzle.sure_givens, puzzle.solution()), (givens, givens.filled(), &solution));
    }

    #[test]
    fn a_killer_is_solved_once_however_long_that_takes_and_whatever_comes_of_it() {
        let cage = Cage { sum: 4, cells: NINE.cells().iter().take(2).collect() };
        let killer = Position::new(Grid::empty(NINE)).under(Rules::killer([cage]).unwrap());
        let tab = SimulatedTab::new(&Scenario { thinking_time: Duration::from_secs(5), ..Scenario::calm(0) });
        // A second solver would say that this puzzle has several solutions.
        let work = Background::start(&tab, || Err(NoHint::WrongCages));
        let mut puzzles = Puzzles(vec![(killer.clone(), Proof::Running(work))]);
        let mut look = || block_on(puzzles.identify(&tab, &killer, CellSet::EMPTY, CellSet::EMPTY)).unwrap_err();
        assert_eq!(look(), Obstacle::Solving);
        let verdicts = std::iter::repeat_with(look).filter(|obstacle| *obstacle != Obstacle::Solving);
        assert!(verdicts.take(3).all(|verdict| verdict == Obstacle::NoSolution(NoHint::WrongCages)));
    }
}
