//! Every name that the manual shows, used through the library's face as another program would.

use sudoku_pilot::board::{Grid, Position, Rules};
use sudoku_pilot::formats::Reader;
use sudoku_pilot::game::{self, Game};
use sudoku_pilot::generate::{Drills, Symmetry, Variant, puzzles};
use sudoku_pilot::hints::{Candidate, Candidates, Diagnosis, Level, Status, Technique, Tutor, rate};
use sudoku_pilot::solver::{self, plain};
use sudoku_pilot::vision::{Scanner, Thresholds, decode};

#[test]
fn the_solver_and_the_hints_take_any_position() {
    for variant in [Variant::Classic, Variant::Killer] {
        let puzzle = puzzles(variant, Level::Easy, Symmetry::None, 1).next().unwrap();
        let solution = solver::solve(&puzzle).unique().unwrap();
        assert_eq!((solver::count(&puzzle, 5).solutions, Diagnosis::of(&puzzle).status), (1, Status::Solved));
        assert_eq!(rate(&puzzle).unwrap().level, Level::Easy);

        let (tutor, board) = (Tutor::new(&puzzle).unwrap(), Candidates::new(&puzzle));
        let Candidate { cell, digit } = tutor.next_placement(&board).unwrap().pop().unwrap().set[0];
        assert_eq!(solution[cell], Some(digit));
        assert!(tutor.route_to(&board, cell).is_ok() && tutor.why_not(&board, Candidate { cell, digit }).is_err());
        assert_eq!(tutor.check(&puzzle), []);
    }
}

#[test]
fn bare_grids_of_any_size_are_solved_in_batches() {
    let drill = Drills::classic(Technique::Pointing, Symmetry::None, 1).unwrap().next().unwrap();
    let small: Grid = "1...............".parse().unwrap();
    let grids = [small, *drill.givens(), small];
    let counts: Vec<_> = solver::count_each(&grids, 100).iter().map(|outcome| outcome.solutions).collect();
    assert_eq!(counts, [72, 1, 72]);
    assert!(solver::count_all(grids, 100, 2).unwrap().map(|(_, outcome)| outcome.solutions).eq(counts));
    assert_eq!(plain::count(plain::Shape::new(2, 2).unwrap(), &small.values(), 100).solutions, 72);
}

#[test]
fn a_game_is_dealt_saved_and_loaded() {
    let game = Game::random(Level::Easy, 1, game::Rules::default()).unwrap();
    assert_eq!(game.position().rules(), &Rules::classic());
    assert_eq!(Game::load(&game.save()).unwrap(), game);
}

#[test]
fn a_reader_and_a_scanner_give_a_killer_with_its_cages() {
    let record = Reader::new(&include_bytes!("../../fixtures/killer/board.json")[..]).next().unwrap().unwrap();
    assert!(record.puzzle.position().is_err(), "a program that takes only the givens must not get a killer");
    let scanner = Scanner::default();
    assert_eq!(scanner.thresholds, Thresholds::default());
    let reading = scanner.scan(&decode(include_bytes!("../../fixtures/killer/board.png")).unwrap()).unwrap();
    assert_eq!(reading.position().rules(), Position::from(record.puzzle).rules());
}
