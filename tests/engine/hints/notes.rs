//! A player's partial notes are respected, checked, and never evidence.

use board::{CellSet, Position};
use hints::{Candidate, Candidates, Level, Technique};

use super::false_candidates;
use super::proofs::replay;
use super::sticking_points;

#[test]
fn a_ban_that_the_notes_show_is_marked_and_still_proved() {
    for (tutor, board) in sticking_points(Level::Hard, 4).take(20) {
        let (first, mut position) = (tutor.next_step(&board).unwrap(), Position::new(*board.digits()));
        assert!(!first.noted);
        let mut after = board.clone();
        after.apply(&first);
        first.ban.iter().for_each(|ban| position.set_notes(ban.cell, after.get(ban.cell)));
        let route = tutor.minding(&position).next_placement(&Candidates::new(&position)).unwrap();
        replay(board.digits(), &route);
        assert!(route[0].noted && !route.last().unwrap().noted, "{}", board.digits());
    }
}

#[test]
fn a_lone_note_is_no_single() {
    for (tutor, board) in sticking_points(Level::Expert, 4).take(20) {
        let mut position = Position::new(*board.digits());
        for cell in board.digits().unfilled().iter().step_by(5) {
            position.set_notes(cell, tutor.solution()[cell].unwrap().into());
        }
        let route = tutor.minding(&position).next_placement(&Candidates::new(&position)).unwrap();
        replay(board.digits(), &route);
        assert!(route.len() > 1);
    }
}

#[test]
fn the_check_finds_a_note_out_of_date_and_a_note_that_is_missing() {
    let (tutor, board) = sticking_points(Level::Hard, 4).next().unwrap();
    let mut position = Position::new(*board.digits());
    let wrong @ Candidate { cell, .. } = false_candidates(&tutor, &board)[0];
    position.set_notes(cell, tutor.solution()[cell].unwrap().into());
    assert_eq!(tutor.check(&position), [], "partial notes are no fault");

    let (_, taken) = board.digits().digits().find(|&(peer, _)| board.rules().peers(cell).contains(peer)).unwrap();
    position.set_notes(cell, [wrong.digit, taken].into_iter().collect());
    let [outdated, missing] = &tutor.check(&position)[..] else { panic!("there are two faults") };
    assert_eq!(outdated.ban, [Candidate { cell, digit: taken }]);
    assert_eq!((missing.technique, missing.targets), (Technique::Mistake, CellSet::from(cell)));
    assert!(missing.text.contains("That is fine while they are unfinished"));
}

#[test]
fn notes_that_lack_their_digit_show_no_ban() {
    for (tutor, board) in sticking_points(Level::Hard, 4).take(20) {
        let (first, mut position) = (tutor.next_step(&board).unwrap(), Position::new(*board.digits()));
        for &Candidate { cell, .. } in &first.ban {
            let (_, taken) =
                board.digits().digits().find(|&(peer, _)| board.rules().peers(cell).contains(peer)).unwrap();
            position.set_notes(cell, taken.into());
        }
        assert_eq!(tutor.minding(&position).next_step(&board).unwrap(), first);
    }
}
