//! No step is ever wrong, empty or unexplained.

use std::collections::BTreeSet;

use board::{Grid, NINE, Position};
use fastrand::Rng;
use generate::{Symmetry, Variant, puzzles, quick_drill, unique_puzzle};
use hints::{Candidate, Candidates, Level, Step, Technique};

use super::{HARDEST, grid, runs, start, start_from};

/// Set `CASES` in the environment for a longer run.
fn cases() -> usize {
    std::env::var("CASES").map_or(40, |cases| cases.parse().expect("CASES is a number"))
}

pub fn check(step: &Step, board: &Candidates, solution: &Grid) {
    let is_true = |&Candidate { cell, digit }: &Candidate| solution[cell] == Some(digit);
    let is_open = |cell, digit| board.get(cell).contains(digit);
    let fail = |why: &str| format!("{why} in {}: {step:#?}", board.digits());
    assert!(step.set.iter().all(is_true) && !step.ban.iter().any(is_true), "{}", fail("a wrong move"));
    assert!(step.set.len() + step.ban.len() > 0, "{}", fail("no move"));
    assert!(step.set.iter().chain(&step.ban).all(|c| is_open(c.cell, c.digit)), "{}", fail("a stale move"));
    assert!(step.marks.iter().all(|mark| is_open(mark.cell, mark.digit)), "{}", fail("a mark on nothing"));
    let mut ends = step.links.iter().flat_map(|link| [link.from, link.to]);
    assert!(ends.all(|end| end.cells.iter().all(|cell| is_open(cell, end.digit))), "{}", fail("a link to nothing"));
    assert!(!step.targets.is_empty(), "{}", fail("no target"));
    for text in [&step.nudge, &step.look, &step.text, &step.action] {
        let has_gap = [" .", " ,", ": \n", "\n\n", "\n."].iter().any(|gap| text.contains(gap));
        assert!(text.ends_with('.') && !has_gap, "{}", fail("a gap in the wording"));
    }
    let names_a_cell = solution.cells().iter().any(|cell| step.nudge.contains(&cell.to_string()));
    assert!(!names_a_cell && !step.nudge.contains(&step.title), "{}", fail("a nudge that tells too much"));
    let lines = step.walk.iter().map(|sentence| sentence.text.lines().map(str::trim));
    assert!(
        step.walk.is_empty() || lines.flatten().eq(step.text.lines().map(str::trim)),
        "{}",
        fail("a gap in the walk")
    );
    let is_named = |candidate: &Candidate| step.text.contains(&candidate.cell.to_string());
    assert!(step.set.iter().chain(&step.ban).all(is_named), "{}", fail("a move that the text leaves out"));
}

/// A position that no tutor would reach: some right entries and right bans, made at random.
fn scrambled(mut board: Candidates, solution: &Grid, rng: &mut Rng) -> Candidates {
    let mut digits = *board.digits();
    for cell in std::iter::repeat_with(|| NINE.get_nth(rng.usize(..81)).unwrap()).take(6) {
        digits[cell] = solution[cell];
    }
    let entered = Candidates::new(&Position::new(digits).under(board.rules().clone()));
    let bans = std::mem::replace(&mut board, entered);
    let thinning = rng.f32() * 0.4;
    for cell in NINE.cells() {
        let kept = bans.get(cell).iter().filter(|&digit| solution[cell] == Some(digit) || rng.f32() > thinning);
        board.narrow(cell, kept.collect());
    }
    board
}

#[test]
fn no_technique_bans_a_true_digit_or_sets_a_false_one() {
    let mut rng = Rng::with_seed(1);
    let mut seen = BTreeSet::new();
    for puzzle in puzzles(Variant::Classic, Level::Evil, Symmetry::None, 2).map(|puzzle| *puzzle.givens()).take(cases())
    {
        let (tutor, board) = start(&puzzle);
        let mut stuck: Vec<_> = runs(&tutor, board.clone()).into_iter().filter(|(_, run)| run.len() > 1).collect();
        let (mut middle, run) = stuck.pop().unwrap_or((board.clone(), Vec::new()));
        run.iter().take(run.len().saturating_sub(2)).for_each(|step| middle.apply(step));
        let scrambled = [&board, &middle].map(|board| scrambled(board.clone(), tutor.solution(), &mut rng));
        for board in scrambled.into_iter().chain([middle]) {
            for step in Technique::ALL.iter().flat_map(|&technique| tutor.every(&board, technique)) {
                check(&step, &board, tutor.solution());
                seen.insert(step.technique);
            }
        }
    }
    // The rarest are checked on their drills below.
    let unseen: Vec<_> = Technique::ALL.iter().filter(|technique| !seen.contains(technique)).collect();
    let exempt = [
        Technique::Mistake,
        Technique::BugPlusOne,
        Technique::AvoidableRectangle,
        Technique::RemotePair,
        Technique::Reveal,
    ];
    assert!(
        unseen.iter().all(|it| exempt.contains(it) || it.needs_cages() || it.needs_a_variant()),
        "never tried: {unseen:?}"
    );
}

#[test]
fn each_extra_is_sound_on_its_drills_and_no_grade_names_it() {
    let extras = Technique::ALL.iter().copied().filter(|it| it.is_extra() || *it == Technique::BugPlusOne);
    for (technique, seed) in itertools::iproduct!(extras, 0..4) {
        let drill = quick_drill(technique, seed).unwrap();
        let (tutor, board) = start_from(&drill);
        let steps = tutor.every(&board, technique);
        assert!(!steps.is_empty(), "{technique}");
        steps.iter().for_each(|step| check(step, &board, tutor.solution()));
        assert!(!hints::rate(&drill).unwrap().hardest.is_extra());
    }
}

#[test]
fn an_avoidable_rectangle_needs_corners_that_are_not_given_and_givens_with_one_solution() {
    let lesson = hints::Lesson::of(Technique::AvoidableRectangle).unwrap();
    let (digits, corners) = (lesson.puzzle.digits(), lesson.example.targets);
    let count = |givens| {
        let (tutor, board) = start_from(&Position::with_digits(digits.only(givens), *digits).unwrap());
        tutor.every(&board, Technique::AvoidableRectangle).len()
    };
    let givens = lesson.puzzle.givens().filled();
    assert!(count(givens) > 0);
    assert_eq!(count(digits.filled()), 0);
    assert_eq!(count((givens - corners).iter().take(10).collect()), 0);
}

#[test]
fn no_technique_is_wrong_under_cages() {
    let (mut rng, mut seen) = (Rng::with_seed(2), BTreeSet::new());
    for puzzle in [Level::Hard, Level::Expert, Level::Evil]
        .iter()
        .flat_map(|&it| puzzles(Variant::Killer, it, Symmetry::None, 4).take(cases() / 10))
    {
        let (tutor, mut board) = start_from(&puzzle);
        for (index, (before, run)) in runs(&tutor, board.clone()).into_iter().enumerate() {
            for step in run {
                check(&step, &board, tutor.solution());
                assert_ne!(step.technique, Technique::Reveal);
                board.apply(&step);
            }
            let boards = (index % 20 == 3).then(|| [scrambled(before, tutor.solution(), &mut rng), board.clone()]);
            for board in boards.into_iter().flatten() {
                let techniques = Technique::ALL.iter().filter(|&&technique| technique < Technique::Aic);
                for step in techniques.flat_map(|&technique| tutor.every(&board, technique)) {
                    check(&step, &board, tutor.solution());
                    seen.insert(step.technique);
                }
            }
        }
        assert_eq!(board.digits(), tutor.solution());
    }
    assert!(Technique::ALL.iter().all(|technique| !technique.needs_cages() || seen.contains(technique)), "{seen:?}");
    assert!(!seen.contains(&Technique::UniqueRectangle) && seen.contains(&Technique::XWing), "{seen:?}");
}

/// Leaving bans out of a run must not leave a later step without its grounds.
#[test]
fn each_step_of_a_walk_holds_on_the_board_that_it_is_shown_on() {
    let minimal = (0..cases() as u64 * 2).map(|seed| unique_puzzle(seed, 0));
    for puzzle in minimal.chain([grid(HARDEST)]) {
        let (tutor, mut board) = start(&puzzle);
        for step in runs(&tutor, board.clone()).into_iter().flat_map(|(_, run)| run) {
            check(&step, &board, tutor.solution());
            if step.technique < Technique::Aic {
                let instances = tutor.every(&board, step.technique);
                let found =
                    |candidate| instances.iter().any(|i| i.set.contains(candidate) || i.ban.contains(candidate));
                assert!(step.set.iter().chain(&step.ban).all(found), "{step:#?}");
            }
            board.apply(&step);
        }
        assert_eq!(board.digits(), tutor.solution());
    }
}
