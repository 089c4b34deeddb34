//! Seeded games on simulated pages, judged by the pages' own records.
//!
//! `make simulate` plays 10,000. `GAMES=5000..5001 cargo test --release --lib simulated_games -- --nocapture` replays one.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

use super::Result;
use super::autosolve::{Autosolve, Outcome, Status};
use super::eyes::{Eyes, Purpose, Victory};
use super::hands::{Edit, Hands, SHORTEST_DEADLINE, Task};
use super::puzzle::Puzzles;
use super::tab::Tab;
use super::tab::simulated::{Entry, Hazard, Highlights, Scenario, SimulatedTab, Toggle, World};
use board::Digit;
use hints::Candidate;

const USUAL_GAMES: &str = "0..300";
const PATIENCE: Duration = Duration::from_secs(60);

/// Lets all that is still on its way arrive, and gives the page as it then is.
fn settled(tab: SimulatedTab) -> World {
    let mut world = tab.world.into_inner();
    world.guard_until = Duration::MAX;
    world.advance(PATIENCE);
    world
}

fn autosolve(scenario: &Scenario) -> (Outcome, World) {
    let tab = SimulatedTab::new(scenario);
    // A slow pace hands the page to the person between digits.
    let pace = Duration::from_secs(if scenario.person_inputs % 4 == 1 { 2 } else { 0 });
    let outcome = Autosolve { timeout: PATIENCE, pace, only: None, on_wait: &|_| {}, confirm: &|_, _| Ok(true) }
        .run(&tab, tab.now());
    (outcome, settled(tab))
}

/// Types every candidate as a note, as the coach does when asked.
fn fill_in_notes(scenario: &Scenario) -> (Result<()>, World) {
    let tab = SimulatedTab::new(scenario);
    let (mut eyes, victory) = (Eyes::new(&tab, &|_| {}), Victory::default());
    let solve = |board: &super::eyes::Board| Ok(Puzzles::default().behind(&board.reading)?);
    let result = eyes.await_board(Purpose::Type, PATIENCE, solve).and_then(|read| {
        let Some((board, puzzle)) = &read else { return Ok(()) };
        // Notes with no regard to the rules, so that most would be wrong as digits.
        let digits = board.reading.position().digits();
        let is_needed = |&digit: &Digit| digits.cells_with(digit).len() < 9;
        let notes_of =
            |cell| Digit::all().filter(is_needed).take(3).map(move |digit| Edit::Note(Candidate { cell, digit }, true));
        let edits = (!digits.filled()).iter().flat_map(notes_of).take(12).collect_vec();
        let (pace, restores_selection) = (Duration::ZERO, true);
        let task =
            Task { board, puzzle, victory: &victory, edits: &edits, pace, patience: PATIENCE, restores_selection };
        Hands::default().perform(&mut eyes, &task).result.map(drop)
    });
    (result, settled(tab))
}

/// The promises that hold whatever the job.
fn harm(world: &World) -> Option<&'static str> {
    let (record, has_switched) = (&world.game.record, world.fired.contains(&Hazard::Switch));
    let is_disturbed = has_switched || world.fired.contains(&Hazard::PersonGotThrough);
    let excused = u32::from(has_switched) + u32::from(world.game.has_rejected());
    [
        (record.wrong_digits > u32::from(has_switched), "a wrong digit"),
        (!record.left_wrong.is_empty() && !is_disturbed, "a cell left halfway"),
        (record.mistakes > excused, "a mistake"),
        (record.erased_right > 0, "a right digit erased"),
    ]
    .into_iter()
    .find_map(|(has_happened, harm)| has_happened.then_some(harm))
}

fn falsehood(outcome: &Outcome, world: &World) -> Option<&'static str> {
    let (game, fired) = (&world.game, |hazard| world.fired.contains(&hazard));
    let is_alone = !fired(Hazard::PersonGotThrough) && !fired(Hazard::Switch);
    let miscount = outcome.typed.abs_diff(game.record.placed.len());
    let reason = outcome.reason.as_deref().unwrap_or_default();
    // Where lives cannot be counted, red has to be taken for a verdict.
    let is_ambiguous = world.scenario.shows_lives && world.scenario.writes_in_red;
    let is_open = game.shown.picker.is_some() || game.prompt.is_some();
    [
        (outcome.status == Status::Won && !game.is_won(), "a win that was none"),
        (
            outcome.status == Status::Filled
                && game.shown.digits != game.solution
                && outcome.unseen.is_none()
                && is_alone,
            "not filled",
        ),
        (outcome.status != Status::Won && game.is_won() && is_alone, "a win not reported"),
        // A right digit of the person's, in the cell that we had aimed at, cannot be told from ours.
        (
            miscount > usize::from(outcome.unseen.is_some() || fired(Hazard::PersonGotThrough))
                && !fired(Hazard::Switch),
            "a false count",
        ),
        (reason.contains("puzzle changed") && !fired(Hazard::Switch), "no puzzle changed"),
        (reason.contains("misread") && !game.has_rejected() && is_alone && !is_ambiguous, "the reading blamed"),
        (is_open && is_alone && !reason.contains("close it"), "a picker left open"),
    ]
    .into_iter()
    .find_map(|(is_false, falsehood)| is_false.then_some(falsehood))
}

/// Whether a careful player could have won: nobody interfered, and the page could be typed on.
fn is_winnable(world: &World) -> bool {
    let Scenario {
        highlights, entry, toggle, counts_mistakes, shows_lives, writes_in_red, starts_in_notes_mode, ..
    } = world.scenario;
    let needs_selection = !matches!(entry, Entry::Picker | Entry::Prompt);
    let is_playable = !(highlights == Highlights::None && needs_selection && (counts_mistakes || shows_lives)
        || shows_lives && writes_in_red
        || starts_in_notes_mode && toggle == Toggle::Dead);
    is_playable
        && !world.game.has_rejected()
        && ![Hazard::Switch, Hazard::PersonGotThrough].iter().any(|hazard| world.fired.contains(hazard))
}

/// How one game went, as the names of the tallies that it counts in.
fn play(seed: u64) -> Vec<String> {
    let scenario = Scenario::random(seed);
    let takes_notes = matches!(scenario.entry, Entry::Keys | Entry::Keypad) && seed.is_multiple_of(4);
    let (world, verdict, fault, said) = if takes_notes {
        let (result, world) = fill_in_notes(&scenario);
        let verdict = if result.is_ok() { "notes filled in" } else { "notes stopped" };
        (world, verdict, None, format!("{result:?}"))
    } else {
        let (outcome, world) = autosolve(&scenario);
        let verdict = match outcome.status {
            Status::Stopped if is_winnable(&world) => "stopped though winnable",
            Status::Stopped => "stopped for cause",
            Status::Won | Status::Filled => "won",
        };
        let fault = falsehood(&outcome, &world);
        (world, verdict, fault, format!("{outcome:?}"))
    };
    let fault = harm(&world).or(fault);
    if fault.is_some() || verdict == "stopped though winnable" {
        println!("{}: {scenario:?}\n  {said}\n  {:?} {:?}", fault.unwrap_or(verdict), world.game.record, world.fired);
    }
    let hazards = world.fired.iter().map(|hazard| format!("met {hazard:?}"));
    let others = [world.game.has_rejected().then_some("met Rejection"), fault.map(|_| "faults"), Some(verdict)];
    let style = (verdict == "won").then(|| format!("won by {:?}", scenario.entry));
    hazards.chain(others.into_iter().flatten().map(String::from)).chain(style).collect()
}

#[test]
fn simulated_games_do_no_harm_and_report_truly() {
    let games = std::env::var("GAMES").unwrap_or(USUAL_GAMES.into());
    let (first, end) =
        games.split("..").map(|seed| seed.parse::<u64>().unwrap()).collect_tuple().expect("GAMES is like 0..100");
    let names: Vec<_> = (first..end).into_par_iter().flat_map_iter(play).collect();
    let tally: BTreeMap<_, _> = names.iter().map(String::as_str).counts().into_iter().collect();
    println!("{} games: {tally:#?}", end - first);
    let count = |name: &str| tally.get(name).copied().unwrap_or(0);
    assert_eq!(count("faults"), 0);
    // A long run of lost inputs rightly ends in a stop.
    assert!(count("stopped though winnable") * 50 <= count("won"));
    if end - first >= 300 {
        let kinds = |prefix: &str| tally.keys().filter(|name| name.starts_with(prefix)).count();
        assert_eq!((kinds("met "), kinds("won by ")), (9, 8), "every hazard has fired, and every way of entry has won");
        assert!(count("notes filled in") > count("notes stopped"));
    }
}

/// The judge is of use only if it can find fault.
#[test]
fn a_page_that_is_later_than_any_deadline_is_seen_to_come_to_harm() {
    let too_late = |seed| Scenario { late: 0.3, longest_delay: 8 * SHORTEST_DEADLINE, ..Scenario::calm(seed) };
    assert!((0..20).any(|seed| harm(&autosolve(&too_late(seed)).1).is_some()));
}

#[test]
fn the_first_input_that_goes_missing_is_given_twice_the_time_where_mistakes_count() {
    for seed in 0..6 {
        let (outcome, world) =
            autosolve(&Scenario { late: 0.2, longest_delay: 2 * SHORTEST_DEADLINE, ..Scenario::calm(seed) });
        assert_eq!((outcome.status, harm(&world)), (Status::Won, None), "{outcome:?}");
    }
}

#[test]
fn nothing_is_typed_unseen_where_mistakes_count() {
    let (outcome, world) = autosolve(&Scenario { highlights: Highlights::None, ..Scenario::calm(1) });
    assert!(outcome.reason.unwrap().contains("as selected"));
    assert_eq!(world.game.record.written, 0);
}

#[test]
fn a_dead_toggle_costs_one_right_digit_and_no_mistake() {
    let (result, world) = fill_in_notes(&Scenario { toggle: Toggle::Dead, ..Scenario::calm(1) });
    assert!(result.unwrap_err().to_string().contains("notes mode"));
    assert_eq!((world.game.record.written, world.game.mistakes), (1, 0));
}

fn counting_page(seed: u64) -> Scenario {
    Scenario { is_known_site: false, entry: Entry::CountUp, counts_mistakes: false, ..Scenario::calm(seed) }
}

#[test]
fn a_page_that_counts_up_is_won_whichever_digits_are_missing() {
    for seed in 0..8 {
        let scenario =
            Scenario { open_cells: 1 + seed as usize, wrong_entries: seed as usize % 2, ..counting_page(seed) };
        let (outcome, world) = autosolve(&scenario);
        assert_eq!(
            (outcome.status, harm(&world), outcome.typed),
            (Status::Won, None, scenario.open_cells),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_page_that_counts_up_and_counts_mistakes_gets_no_wrong_digit() {
    let (outcome, world) = autosolve(&Scenario { counts_mistakes: true, open_cells: 55, ..counting_page(1) });
    assert!(outcome.reason.unwrap().contains("may count as mistakes"));
    assert_eq!((harm(&world), world.game.mistakes), (None, 0));
}
