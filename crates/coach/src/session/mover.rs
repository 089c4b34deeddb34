//! Making the moves that the person asks for. This is the only part of the coach that types.

use std::time::Duration;

use super::advice::shows_mistake;
use super::by_hand::instruction;
use super::follower::Follower;
use super::host::Event;
use super::panel::{Confirmation, with_unsure_notes};
use super::teaching::edit_for;
use crate::error::{Error, Result};
use crate::eyes::{Board, Purpose};
use crate::hands::{Hands, Task};
use crate::lockstep::{Edit, Ending};
use crate::puzzle::{Puzzle, rows};
use crate::tab::Fill;
use board::{CellSet, Position};
use hints::Depth;

/// A move that the person has asked for is worth waiting out an advert.
const PATIENCE_TO_TYPE: Duration = Duration::from_secs(60);
/// After a move of ours, we wait this long for a steady board. If it takes longer, the `Follower` reads it later.
const PATIENCE_TO_CATCH_UP: Duration = Duration::from_millis(300);

const SHOWN_CANDIDATES: &str = "The candidates are drawn on the board, for you to copy.";

#[derive(Default)]
pub struct Mover {
    hands: Hands,
    /// The number of the puzzle on which the hands have learnt the page's ways.
    learnt_on: u32,
    /// Whether the page has turned out to take no digit from us, which the person has then been told.
    cannot_type: bool,
}

/// What became of a list of edits.
enum Typed {
    Done(Option<Ending>),
    /// The person must make them. If they have not been told yet that we cannot type here, this holds the reason.
    LeftToPerson(Option<Error>),
}

/// A board that we may type on, with what it shows.
struct Ready {
    board: Board,
    position: Position,
    puzzle: Puzzle,
    /// The cells whose notes cannot be made out. A key there is as likely to remove a note as to write one.
    unsure_notes: CellSet,
}

impl Mover {
    /// Plays the step that is on show, or else the next one.
    pub async fn play_step(&mut self, follower: &mut Follower<'_>) -> Result<()> {
        let Some(ready) = ready_to_type(follower).await? else { return Ok(()) };
        let changes = follower.teaching.take_move(follower.tab, &ready.position, &ready.puzzle.tutor).await?;
        follower.learning.iter_mut().for_each(|learning| learning.see_guide(&follower.teaching.guide));
        let mut edits: Vec<_> = changes.into_iter().filter_map(|change| edit_for(change, &ready.position)).collect();
        edits.retain(|edit| !matches!(edit, Edit::Note(note, _) if ready.unsure_notes.contains(note.cell)));
        let eliminations = follower.teaching.guide.step().into_iter().flat_map(|(step, _)| &step.ban);
        let narrowed: CellSet = eliminations.map(|candidate| candidate.cell).collect();
        let remark = with_unsure_notes(String::new(), ready.unsure_notes & narrowed);
        let result = self.type_in(follower, &edits, &ready).await;
        if let Some((step, _)) = follower.teaching.guide.step() {
            (follower.host.emit)(Event::Hint { depth: Depth::Move, step });
        }
        match result? {
            Typed::Done(ending) => catch_up(follower, ending, Some(remark).filter(|remark| !remark.is_empty())).await,
            Typed::LeftToPerson(reason) => {
                leave_to_person(follower, reason, &instruction(&edits));
                Ok(())
            }
        }
    }

    /// Makes the moves that the person has just said yes to, if a question was open.
    pub async fn fill_as_confirmed(&mut self, follower: &mut Follower<'_>, asked: Option<Confirmation>) -> Result<()> {
        let Some(Confirmation { fill, position, .. }) = asked else { return Ok(()) };
        // The question must not stay on show while we type.
        follower.draw().await?;
        self.fill_in(follower, fill, Some(position)).await
    }

    /// Makes many moves, or asks first. `confirmed` is the board on which the person has already said yes to them.
    pub async fn fill_in(
        &mut self,
        follower: &mut Follower<'_>,
        fill: Fill,
        confirmed: Option<Position>,
    ) -> Result<()> {
        let Some(ready) = ready_to_type(follower).await? else { return Ok(()) };
        let Ready { board, position, puzzle, unsure_notes } = &ready;
        follower.teaching.guide.close();
        if fill != Fill::Solve && shows_mistake(follower, position, &puzzle.tutor).await? {
            return Ok(());
        }
        let singles = |find| follower.teaching.singles(position, find);
        let edits = match fill {
            Fill::Solve => Edit::to_finish(position.digits(), puzzle.solution()),
            Fill::Notes => follower.teaching.missing_notes(position, *unsure_notes),
            Fill::Single => singles(hints::naked_single).into_iter().take(1).collect(),
            Fill::Singles => singles(hints::naked_single),
            Fill::EverySingle => singles(hints::any_single),
        };
        let placed: CellSet =
            edits.iter().filter(|edit| matches!(edit, Edit::Place(_))).map(|edit| edit.cell()).collect();
        let is_risky = placed.len() > 1 && board.state.is_last_chance();
        let finishes =
            matches!(fill, Fill::Solve | Fill::EverySingle) && position.digits().unfilled().is_subset(placed);
        if (is_risky || finishes && !placed.is_empty()) && confirmed.as_ref() != Some(position) {
            ask(follower, fill, position, is_risky);
            return Ok(());
        }
        follower.learning.iter_mut().for_each(|learning| learning.is_given_up |= fill == Fill::Solve);
        let ending = match self.type_in(follower, &edits, &ready).await? {
            Typed::Done(ending) => ending,
            Typed::LeftToPerson(reason) => {
                follower.panel.shows_candidates |= fill == Fill::Notes;
                let advice = if fill == Fill::Notes { SHOWN_CANDIDATES.into() } else { instruction(&edits) };
                leave_to_person(follower, reason, &advice);
                return Ok(());
            }
        };
        let mut message: String = match (fill, placed.len()) {
            (Fill::Notes, _) if edits.is_empty() => {
                "Every empty cell has notes already, and yours stay as they are.".into()
            }
            (Fill::Notes, _) => "The cells without notes are filled in. Your own notes stay as they are.".into(),
            (Fill::Solve, 0) => "There is nothing left to solve.".into(),
            (Fill::EverySingle, 0) => "No single is left: this is the hard part. Try a hint.".into(),
            (_, 0) => "No cell is down to one candidate. Try a hint.".into(),
            (_, 1) => "Placed one digit.".into(),
            (_, digits) => format!("Placed {digits} digits."),
        };
        if fill == Fill::Notes {
            follower.teaching.trust_filled_notes(position, *unsure_notes);
            message = with_unsure_notes(message, *unsure_notes);
        }
        follower.teaching.guide.point_out(placed);
        catch_up(follower, ending, Some(message)).await
    }

    async fn type_in(&mut self, follower: &mut Follower<'_>, edits: &[Edit], ready: &Ready) -> Result<Typed> {
        let Ready { board, puzzle, .. } = ready;
        if edits.is_empty() {
            return Ok(Typed::Done(None));
        }
        if std::mem::replace(&mut self.learnt_on, follower.puzzles_seen) != follower.puzzles_seen {
            // A new puzzle may be on another site, which takes digits in another way.
            (self.hands, self.cannot_type) = (Hands::default(), false);
        }
        follower.learning.iter_mut().for_each(|learning| learning.see_edits(edits));
        if self.cannot_type {
            return Ok(Typed::LeftToPerson(None));
        }
        let (victory, pace, patience) = (&follower.win_watch.victory, Duration::ZERO, PATIENCE_TO_TYPE);
        let task = Task { board, puzzle, victory, edits, pace, patience, restores_selection: true };
        let report = self.hands.perform(&mut follower.eyes, &task).await;
        if (board.reading.position().digits().unfilled() - report.placed).len() <= 1 {
            follower.win_watch.expect_praise();
        }
        follower.schedule.look_now();
        if report.result.as_ref().is_err_and(|error| !error.is_final() && !matches!(error, Error::Escape)) {
            // We read the board now. If our moves were noticed later, that change would clear the reason for the stop
            // from the panel.
            catch_up(follower, None, None).await?;
        }
        match report.result {
            Err(error) if error.means_no_typing() => {
                self.cannot_type = true;
                Ok(Typed::LeftToPerson(Some(error)))
            }
            result => result.map(Typed::Done),
        }
    }
}

fn leave_to_person(follower: &mut Follower, reason: Option<Error>, advice: &str) {
    reason.iter().for_each(|reason| (follower.host.emit)(Event::Waiting { reason: &reason.to_string() }));
    let excuse = reason.map(|reason| format!("The coach {reason}. So it will tell you what to enter. "));
    follower.panel.say(excuse.unwrap_or_default() + advice);
}

fn ask(follower: &mut Follower, fill: Fill, position: &Position, is_risky: bool) {
    let (reason, message, answer) = match is_risky {
        true => (
            "one more mistake would end the game: confirm the reading in the panel",
            format!("One more mistake would end the game. Is this your board?\n\n{}", rows(position)),
            "Yes, it is read right",
        ),
        false => (
            "solving the rest ends the game: confirm it in the panel",
            match fill {
                Fill::Solve => "Solve the rest? That finishes this game for you.".into(),
                _ => "There is no hard part left: singles finish this game. Play them all?".into(),
            },
            "Yes, solve it",
        ),
    };
    (follower.host.emit)(Event::Waiting { reason });
    follower.panel.ask(message, Confirmation { fill, position: position.clone(), answer });
}

/// Reads the board after our own move, as soon as it is steady, and then puts a message in the panel.
async fn catch_up(follower: &mut Follower<'_>, ending: Option<Ending>, message: Option<String>) -> Result<()> {
    match ending {
        Some(Ending::Won) => follower.win(),
        Some(Ending::BoardGone) => {}
        None => match follower.settle(Purpose::Watch, PATIENCE_TO_CATCH_UP).await {
            Err(error) if error.is_final() => return Err(error),
            _ => {}
        },
    }
    if let Some(message) = message.filter(|_| follower.panel.is_silent()) {
        follower.panel.say(message);
    }
    Ok(())
}

/// Waits for a board that we may type on. There is none if the game is won.
async fn ready_to_type(follower: &mut Follower<'_>) -> Result<Option<Ready>> {
    follower.eyes.tracker.bare_the_board().await?;
    let asked_of = follower.game.as_ref().and_then(|game| game.puzzle.clone().ok());
    let Some(board) = follower.settle(Purpose::Type, PATIENCE_TO_TYPE).await? else { return Ok(None) };
    let Some((position, puzzle)) = follower.current().await? else { return Ok(None) };
    // The wait may have been long, and the request was for the puzzle that the person saw.
    if asked_of.is_some_and(|asked_of| asked_of.solution() != puzzle.solution()) {
        return Err(Error::PuzzleChanged);
    }
    Ok(Some(Ready { board, position, puzzle, unsure_notes: follower.unsure_notes() }))
}
