//! Which hint is given, and when none is.

use board::Rules;
use board::{Cell, CellSet, Digit, Grid, NINE, Position};
use generate::{Symmetry, Variant, puzzles, stock_puzzle, unique_puzzle};
use hints::{Candidate, Candidates, Level, NoHint, Step, Technique, Toolkit, Tutor, rate};

use super::{CLASHING, HARDEST, SEVERAL, UNSOLVABLE, grid, runs, start, sticking_points};

/// An empty cell, its digit, and another that clashes with nothing.
fn tempting(puzzle: &Grid) -> (Cell, Digit, Digit) {
    let (tutor, board) = start(puzzle);
    let mut empty = tutor.solution().digits().filter(|&(cell, _)| puzzle[cell].is_none());
    empty.find_map(|(cell, right)| Some((cell, right, (board.get(cell) - right).first()?))).unwrap()
}

fn hint(position: &Position) -> Result<Vec<Step>, NoHint> {
    Tutor::new(position)?.next_placement(&Candidates::new(position))
}

#[test]
fn a_wrong_entry_that_clashes_with_nothing_comes_first() {
    let puzzle = unique_puzzle(1, 32);
    let (cell, right, wrong) = tempting(&puzzle);
    let mut position = Position::new(puzzle);
    position.enter(cell, Some(wrong));
    let [step] = &hint(&position).unwrap()[..] else { panic!("one step is enough") };
    assert_eq!((step.technique, step.targets, step.erase), (Technique::Mistake, cell.into(), cell.into()));
    assert!(!step.digits.contains(&right), "the right digit is not given away");

    let mut board = Candidates::new(&position);
    board.apply(step);
    assert_eq!(board, Candidates::without_notes(&puzzle.into()));
}

#[test]
fn a_clashing_entry_is_a_mistake_that_names_its_rival() {
    let puzzle = unique_puzzle(1, 32);
    let (cell, ..) = tempting(&puzzle);
    let rival = (Rules::classic().peers(cell) & puzzle.filled()).first().unwrap();
    let mut position = Position::new(puzzle);
    position.enter(cell, puzzle[rival]);
    let step = &hint(&position).unwrap()[0];
    assert_eq!(step.erase, CellSet::from(cell));
    assert!(step.cells.contains(rival) && step.text.contains(&rival.to_string()));
}

#[test]
fn notes_that_exclude_the_right_digit_are_a_mistake_only_when_complete() {
    let puzzle = unique_puzzle(2, 32);
    let (cell, digit, wrong) = tempting(&puzzle);
    let mut position = Position::new(puzzle);
    position.set_notes(cell, wrong.into());
    assert_ne!(hint(&position).unwrap()[0].technique, Technique::Mistake);

    NINE.cells()
        .iter()
        .filter(|&other| other != cell)
        .for_each(|other| position.set_notes(other, Rules::classic().candidates(&puzzle, other)));
    let step = &hint(&position).unwrap()[0];
    assert_eq!((step.technique, step.targets), (Technique::Mistake, cell.into()));
    assert!(step.restore.contains(&Candidate { cell, digit }));
}

#[test]
fn a_wrong_entry_that_passes_for_a_given_is_among_the_suspects() {
    let mut digits = unique_puzzle(3, 55);
    let (cell, _, wrong) = tempting(&digits);
    digits[cell] = Some(wrong);
    let Err(NoHint::Unsolvable { suspects }) = hint(&digits.into()) else { panic!("it has no solution") };
    assert!(suspects.contains(cell));
}

#[test]
fn improper_and_finished_puzzles_get_a_reason() {
    assert_eq!(hint(&grid(SEVERAL).into()), Err(NoHint::Multiple));
    assert_eq!(hint(&Grid::empty(NINE).into()), Err(NoHint::Multiple));
    assert!(matches!(hint(&grid(UNSOLVABLE).into()), Err(NoHint::Unsolvable { .. })));
    assert!(hint(&grid(CLASHING).into()).unwrap_err().to_string().contains("r1c2, r1c3"));
    assert_eq!(hint(&unique_puzzle(1, 81).into()), Err(NoHint::Solved));
    assert_eq!(rate(&grid(SEVERAL).into()), Err(NoHint::Multiple));
}

#[test]
fn a_run_ends_in_its_one_placement_and_needs_its_last_ban() {
    let mut longest = 0;
    for puzzle in puzzles(Variant::Classic, Level::Hard, Symmetry::None, 3).map(|puzzle| *puzzle.givens()).take(30) {
        let (tutor, board) = start(&puzzle);
        for (mut board, run) in runs(&tutor, board) {
            let (last, bans) = run.split_last().unwrap();
            assert_eq!(last.set.len(), 1);
            for step in bans {
                assert!(step.set.is_empty());
                assert!(tutor.every(&board, last.technique).is_empty(), "a single was there already");
                board.apply(step);
            }
            longest = longest.max(run.len());
        }
    }
    assert!(longest > 2);
}

#[test]
fn a_ban_that_does_not_help_is_dropped() {
    let passed_over = |puzzle: Grid| {
        let (tutor, board) = start(&puzzle);
        runs(&tutor, board).into_iter().any(|(board, run)| {
            run[0].technique > Technique::Pointing && !tutor.every(&board, Technique::Pointing).is_empty()
        })
    };
    assert!(
        puzzles(Variant::Classic, Level::Hard, Symmetry::None, 4)
            .map(|puzzle| *puzzle.givens())
            .take(10)
            .any(passed_over)
    );
}

#[test]
fn the_hardest_technique_is_where_the_ladder_can_be_cut() {
    for (&level, seed) in itertools::iproduct!(Level::ALL, 0..4) {
        let puzzle = stock_puzzle(level, seed);
        let hardest = rate(&puzzle.into()).unwrap().hardest;
        let (tutor, board) = start(&puzzle);
        let placed = |limit| {
            let runs = runs(&tutor.clone().up_to(limit), board.clone());
            assert!(runs.iter().flat_map(|(_, run)| run).all(|step| step.technique <= limit));
            puzzle.filled().len() + runs.len()
        };
        assert_eq!(placed(hardest), 81, "{puzzle}");
        let extras = Technique::ALL.iter().copied().filter(|technique| technique.is_extra());
        let easier = Toolkit::up_to(hardest).without(extras.chain([hardest]));
        assert!(puzzle.filled().len() + runs(&tutor.clone().using(easier), board.clone()).len() < 81, "{puzzle}");
    }
}

#[test]
fn where_one_easy_step_opens_a_single_the_route_takes_just_one() {
    let easy = [Technique::Pointing, Technique::Claiming, Technique::NakedPair, Technique::HiddenPair];
    let mut past_easier_rungs = 0;
    for (tutor, board) in sticking_points(Level::Hard, 5).take(200) {
        let opens_a_single = |step: &Step| {
            let mut after = board.clone();
            after.apply(step);
            hints::any_single(&after).is_some()
        };
        let route = tutor.next_placement(&board).unwrap();
        if easy.iter().flat_map(|&technique| tutor.every(&board, technique)).any(|step| opens_a_single(&step)) {
            assert!(route.len() == 2 && easy.contains(&route[0].technique), "{}", board.digits());
            past_easier_rungs += usize::from(route[0].technique == Technique::HiddenPair);
        }
    }
    assert!(past_easier_rungs > 5);
}

#[test]
fn only_nested_chains_go_on_in_the_hardest_puzzle_and_they_rate_it() {
    let (tutor, board) = start(&grid(HARDEST));
    assert_eq!(tutor.next_step(&board).unwrap().title, "Nested forcing chain");
    assert_eq!(tutor.every(&board, Technique::ForcingChain)[0].title, "Nested forcing chain");
    let limit = Technique::AlsXyWing;
    assert_eq!(tutor.up_to(limit).next_step(&board), Err(NoHint::Beyond(limit)));
    let rating = rate(&grid(HARDEST).into()).unwrap();
    assert!(rating.hardest == Technique::ForcingChain && (10.0..=11.9).contains(&rating.rating), "{rating:?}");
}

#[test]
fn asking_for_one_step_at_a_time_finishes_too() {
    for seed in 0..10 {
        let (tutor, mut board) = start(&stock_puzzle(Level::Evil, seed));
        while let Ok(step) = tutor.next_step(&board) {
            assert_ne!(step.technique, Technique::Reveal);
            assert_eq!(serde_json::from_value::<Step>(serde_json::json!(step)).unwrap(), step);
            board.apply(&step);
        }
        assert_eq!(board.digits(), tutor.solution());
    }
}
