//! A person who is being coached, together with the part of our script in the page that takes their keys.

use std::collections::VecDeque;
use std::time::Duration;

use super::game::Gesture;
use super::world::World;
use crate::tab::{Command, Fill, Key};
use board::{Digit, NINE};
use hints::Request;

/// How long the player looks at the page before their next key, and before they leave.
const PAUSE: Duration = Duration::from_millis(1500);
const LAST_PAUSE: Duration = Duration::from_secs(6);

/// Something that the player means to do.
#[derive(Clone, Debug)]
pub enum Intent {
    /// Presses one of the coach's keys or buttons.
    Ask(Command),
    SelectEmptyCell,
    /// Presses a digit as a question, if the panel says that "Why not?" is open.
    AskAbout(Digit),
    EnterRightDigit,
    EnterWrongDigit,
    /// Reloads the page. The game stays, and our script starts afresh.
    Reload,
}

#[derive(Default)]
pub struct Player {
    plan: VecDeque<Intent>,
    /// Since when the coach has been waiting for the player.
    idle_since: Option<Duration>,
    has_seen_panel: bool,
    panel_says_why_not: bool,
    /// Whether our script keeps the player's digits from the game.
    pub holds_digits: bool,
    /// Whether the command that the coach is carrying out allows it to type.
    pub has_asked_for_move: bool,
    pub reloads: u32,
    /// The digits that were pressed as questions: those that reached the coach, and those that reached the game.
    pub questions_asked: u32,
    pub questions_entered: u32,
    /// The clicks and keys that the coach has sent although no move was asked for.
    pub unasked_inputs: u32,
}

impl Player {
    pub fn new(plan: Vec<Intent>) -> Self {
        Self { plan: plan.into(), ..Self::default() }
    }

    pub fn see_panel(&mut self, says_why_not: bool) {
        (self.has_seen_panel, self.panel_says_why_not) = (true, says_why_not);
    }

    pub fn has_left(&self, now: Duration) -> bool {
        self.plan.is_empty() && self.idle_since.is_some_and(|since| now - since > LAST_PAUSE)
    }

    /// Does the next thing if it is time for it, and gives the command that this sends to the coach.
    pub fn act(&mut self, world: &mut World) -> Option<Command> {
        self.has_asked_for_move = false;
        let has_paused = world.now - *self.idle_since.get_or_insert(world.now) >= PAUSE;
        if !has_paused || !self.has_seen_panel || world.is_covered() {
            return None;
        }
        let intent = self.plan.pop_front()?;
        self.idle_since = None;
        match intent {
            Intent::Ask(command) => return Some(self.send(command)),
            Intent::AskAbout(_) if !self.panel_says_why_not => {}
            Intent::AskAbout(digit) if self.holds_digits => {
                self.questions_asked += 1;
                return Some(Command::Guide(Request::WhyNot { cell: None, digit: Some(digit) }));
            }
            Intent::AskAbout(digit) => {
                self.questions_entered += 1;
                world.take_from_person(Gesture::Press(Key::Digit(digit)));
            }
            Intent::SelectEmptyCell => {
                let cell = world.any_empty_cell()?;
                world.take_from_person(Gesture::Select(cell));
            }
            Intent::EnterRightDigit | Intent::EnterWrongDigit => {
                let (cell, is_right) = (world.any_empty_cell()?, matches!(intent, Intent::EnterRightDigit));
                let digit =
                    NINE.digits().iter().find(|&digit| (Some(digit) == world.game.solution[cell]) == is_right)?;
                world.take_from_person(Gesture::Enter(cell, digit));
            }
            Intent::Reload => {
                (self.holds_digits, self.panel_says_why_not) = (false, false);
                self.reloads += 1;
            }
        }
        None
    }

    /// Like the real script, this opens and closes "Why not?" without waiting for the coach.
    fn send(&mut self, command: Command) -> Command {
        match command {
            Command::Guide(Request::WhyNot { .. }) => self.holds_digits = true,
            Command::Clear => self.holds_digits = false,
            _ => {}
        }
        // Solving the rest needs the player's confirmation first.
        self.has_asked_for_move = matches!(command, Command::Move | Command::Confirm | Command::Fill(_))
            && command != Command::Fill(Fill::Solve);
        command
    }
}
