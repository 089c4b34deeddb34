//! What a setter asks of a draft, checked against all of its solutions.

use board::{DigitSet, Grid, NINE, Position, Side};
use generate::{
    Recipe, Shuffle, Symmetry, Variant, canonical, minimised, puzzles, redundant_givens, true_candidates, unique_puzzle,
};
use hints::{Candidates, Level, Technique, Toolkit};
use itertools::Itertools;
use solver::{count, solve};

/// Puzzles of several kinds that have lost a few givens.
fn drafts() -> impl Iterator<Item = Position> {
    let kinds = [(9, Variant::Classic), (6, Variant::Jigsaw), (6, Variant::Thermo), (4, Variant::Diagonal)];
    kinds.into_iter().flat_map(|(side, variant)| {
        let made = puzzles(Recipe::new(Side::try_from(side).unwrap(), [variant]), Level::Easy, Symmetry::None, 3);
        made.take(3)
            .map(|puzzle| puzzle.with_givens(puzzle.givens().only(puzzle.givens().filled().iter().skip(4).collect())))
    })
}

/// Lists them by plain trial, with the solver only to end a branch early.
fn solutions(puzzle: &Position) -> Vec<Grid> {
    match (count(puzzle, 2), puzzle.givens().unfilled().first()) {
        (outcome, Some(cell)) if outcome.solutions == 2 => {
            let with =
                |digit| Grid::from_fn(puzzle.side(), |it| if it == cell { Some(digit) } else { puzzle.givens()[it] });
            puzzle.side().digits().iter().flat_map(|digit| solutions(&puzzle.with_givens(with(digit)))).collect()
        }
        (outcome, _) => outcome.solution.into_iter().collect(),
    }
}

#[test]
fn true_candidates_redundant_givens_and_steps_agree_with_all_the_solutions() {
    let (mut open, mut spare, mut steps) = (0, 0, 0);
    for draft in drafts() {
        let (all, givens) = (solutions(&draft), draft.givens());
        let held = |cell| all.iter().filter_map(|it| it[cell].filter(|_| givens[cell].is_none())).collect::<DigitSet>();
        assert_eq!(true_candidates(&draft), draft.cells().iter().map(held).collect_vec(), "{givens}");
        let number = |puzzle: &Position| count(puzzle, all.len() as u64 + 1).solutions as usize;
        let is_spare =
            |&cell: &board::Cell| number(&draft.with_givens(givens.only(givens.filled() - cell))) == all.len();
        assert_eq!(redundant_givens(&draft), givens.filled().iter().filter(is_spare).collect(), "{givens}");
        let least = minimised(&draft, &[]);
        assert!(number(&least) == all.len() && redundant_givens(&least).is_empty(), "{givens}");

        for step in Toolkit::up_to(Technique::Reveal).steps_on_draft(Candidates::new(&draft)) {
            assert!(step.set.iter().all(|set| held(set.cell) == set.digit.into()), "{givens}: {}", step.text);
            assert!(step.ban.iter().all(|ban| !held(ban.cell).contains(ban.digit)), "{givens}: {}", step.text);
            steps += 1;
        }
        (open, spare) = (open + usize::from(all.len() > 1), spare + redundant_givens(&draft).len());
    }
    assert!(open >= 8 && spare > 10 && steps > 50, "the drafts are too easy to tell: {open} {spare} {steps}");
}

#[test]
fn minimising_can_keep_each_symmetry() {
    for &symmetry in &Symmetry::ALL[1..] {
        let puzzle = puzzles(Variant::Classic, Level::Easy, symmetry, 2).next().unwrap();
        let fewer = minimised(&puzzle, &Symmetry::of(puzzle.givens()));
        assert!(Symmetry::of(fewer.givens()).contains(&symmetry) && solve(&fewer) == solve(&puzzle), "{symmetry}");
        assert!(fewer.givens().filled().len() < puzzle.givens().filled().len(), "{symmetry}");
    }
}

#[test]
fn all_shuffles_share_one_canonical_form_and_no_two_families_do() {
    // Sparse, full and regular grids have many lines that look alike.
    let regular =
        Grid::from_fn(NINE, |cell| NINE.digit(((3 * cell.row() + cell.row() / 3 + cell.column()) % 9 + 1) as u8));
    let parts = [0, 1, 2, 3, 9, 27, 80, 81].map(|count| regular.only(NINE.cells().iter().take(count).collect()));
    let spread = [10, 12, 28].map(|step| regular.only(NINE.cells().iter().step_by(step).collect()));
    let grids = (0..200).map(|seed| unique_puzzle(seed, [0, 30, 60, 81][seed as usize % 4])).chain(parts).chain(spread);
    let form = |grid: Grid| {
        let form = canonical(&grid.into()).unwrap();
        for seed in 0..6 {
            assert_eq!(canonical(&Shuffle::new(seed).position(&grid.into()).unwrap()).unwrap(), form, "{grid}");
        }
        assert_eq!(count(&form, 3).solutions, count(&grid, 3).solutions, "{grid}");
        form.givens().to_string()
    };
    assert!(grids.map(form).all_unique());
}

#[test]
fn the_canonical_form_is_the_one_that_people_have_stored() {
    let puzzle: Grid =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse().unwrap();
    assert_eq!(
        canonical(&puzzle.into()).unwrap().givens().to_string(),
        ".....1......2.3..4.5..6.7..4..1.2.....1.......7..8..9.......97..8....6..3..9....2"
    );
}
