//! Help while playing: hints, singles, techniques, the check and the way back.

use itertools::Itertools;

use super::action::Hint;
use super::{Game, Move, Refusal, Reply};
use board::Cell;
use hints::{Candidate, Candidates, Change, Level, Step, Technique, Tutor};

/// How to find a kind of single, and its name.
type Singles = (fn(&Candidates) -> Option<Step>, &'static str);

pub(super) const NAKED_SINGLES: Singles = (Candidates::naked_single, "naked single");
pub(super) const ALL_SINGLES: Singles = (Candidates::single, "single");

impl Game {
    pub(super) fn hint(&self) -> Result<Hint, Refusal> {
        let board = self.board_for_logic()?;
        let step = match self.tutor() {
            Ok(tutor) => tutor.next_step(&board).map_err(|_| Refusal::NotFound("step".into()))?,
            Err(_) if !self.mistakes().is_empty() => return Err(Refusal::NoFit(self.mistakes())),
            Err(ambiguous) => board.naked_single().ok_or(ambiguous)?,
        };
        Ok(Hint { step, candidates: Cell::all().map(|cell| board.get(cell)).collect() })
    }

    pub(super) fn apply_hint(&mut self) -> Result<Reply, Refusal> {
        let step = self.hint()?.step;
        self.play_steps(std::slice::from_ref(&step))?;
        Ok(Reply::say(format!("{}. {}", step.title, step.action)))
    }

    /// Places the singles that `find` gives, those that they uncover too, up to a limit.
    pub(super) fn place_singles(&mut self, (find, noun): Singles, limit: usize) -> Result<Reply, Refusal> {
        let mut board = self.sound_board()?;
        if self.level == Some(Level::Easy) {
            return Err(Refusal::Easy);
        }
        let next = || find(&board).inspect(|step| board.apply(step));
        let steps = std::iter::from_fn(next).take(limit).collect_vec();
        let message = match &steps[..] {
            [] => return Err(Refusal::NotFound(noun.into())),
            [step] => format!("{}. {}", step.title, step.action),
            _ => format!("Placed {}.", count(steps.len(), noun)),
        };
        self.play_steps(&steps)?;
        Ok(Reply::say(message))
    }

    pub(super) fn apply_technique(&mut self, technique: Technique) -> Result<Reply, Refusal> {
        let board = self.sound_board()?;
        let steps = self.tutor()?.every(&board, technique);
        if steps.is_empty() {
            return Err(Refusal::NotFound(format!("place for “{}”", technique.title())));
        }
        self.play_steps(&steps)?;
        let placed = steps.iter().flat_map(|step| &step.set).unique().count();
        let banned = steps.iter().flat_map(|step| &step.ban).unique().count();
        let done = [("placed", placed, "digit"), ("removed", banned, "candidate")];
        let mut done =
            done.iter().filter(|part| part.1 > 0).map(|&(verb, n, noun)| format!("{verb} {}", count(n, noun)));
        Ok(Reply::say(format!("{}: {}.", technique.title(), done.join(" and "))))
    }

    pub(super) fn check(&self) -> Result<Reply, Refusal> {
        self.require_help()?;
        let sheet = self.sheet();
        Ok(Reply::say(match self.mistakes().len() {
            0 if sheet.digits.is_solved() => "Solved: every digit is right.".into(),
            0 if sheet.entries.is_empty()
                && sheet.banned.iter().chain(sheet.pencilled.as_flattened()).all(|it| it.is_empty()) =>
            {
                "Untouched: you have not made a move yet.".into()
            }
            0 => {
                format!("On the way: no mistake so far, with {} to go.", count((!sheet.digits.filled()).len(), "cell"))
            }
            wrong => format!("Off the track: {} to mend.", count(wrong, "cell")),
        }))
    }

    /// Undoes moves up to the last position with no mistake.
    pub(super) fn rewind(&mut self) -> Result<Reply, Refusal> {
        self.require_help()?;
        let right = self.history.last_where(|state| self.judge.mistakes(&state.sheet).is_empty());
        match self.history.played().len() - right {
            0 => Ok(Reply::say("This position is right, so there is nothing to take back.")),
            undone => {
                self.seek(right)?;
                Ok(Reply::say(format!("Took back {}, to your last right position.", count(undone, "move"))))
            }
        }
    }

    pub(super) fn tutor(&self) -> Result<Tutor, Refusal> {
        self.judge.solution.map(Tutor::knowing).ok_or(Refusal::Ambiguous)
    }

    /// What the digits allow less the bans, in manual mode too: logic does not wait for tidy notes.
    pub(super) fn board_for_logic(&self) -> Result<Candidates, Refusal> {
        self.require_help()?;
        if self.outcome().is_some() {
            return Err(Refusal::Over);
        }
        let mut board = self.logical_candidates();
        if self.candidates.shown && !self.puzzle().rules().is_classic() {
            // The player sees candidates that follow the sums, so a hint must not bring the others back.
            board.narrow_by_sums(&self.judge.right_digits(self.sheet()));
        }
        Ok(board)
    }

    pub(super) fn logical_candidates(&self) -> Candidates {
        let mut board = Candidates::under(self.puzzle().rules(), &self.sheet().digits);
        Cell::all().for_each(|cell| board.narrow(cell, !self.sheet().banned[cell.index()]));
        board
    }

    fn sound_board(&self) -> Result<Candidates, Refusal> {
        let board = self.board_for_logic()?;
        if self.mistakes().is_empty() { Ok(board) } else { Err(Refusal::Mistake) }
    }

    fn play_steps(&mut self, steps: &[Step]) -> Result<(), Refusal> {
        self.play_changes(steps.iter().flat_map(Step::changes).collect())
    }

    /// Plays changes as one move. Bans go before digits, while their cells are still empty.
    pub(super) fn play_changes(&mut self, changes: Vec<Change>) -> Result<(), Refusal> {
        let is_about_notes = changes.iter().any(|change| matches!(change, Change::Ban(_) | Change::Restore(_)));
        let moves = changes.into_iter().sorted().dedup().map(|change| match change {
            Change::Erase(cell) => Move::Erase { cell },
            Change::Restore(Candidate { cell, digit }) => Move::Unban { cell, digit },
            Change::Ban(Candidate { cell, digit }) => Move::Ban { cell, digit },
            Change::Place(Candidate { cell, digit }) => Move::Place { cell, digit },
        });
        self.play(Move::Batch { moves: moves.collect() })?;
        if is_about_notes {
            self.show_bans();
        }
        Ok(())
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
