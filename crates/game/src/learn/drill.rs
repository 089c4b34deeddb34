//! A drill: one position in which a technique is needed, and the verdict on the player's attempt.

use serde::{Deserialize, Serialize};

use board::{CellSet, Position};
use generate::{NeverNeeded, quick_drill};
use hints::words::{self, plural};
use hints::{Candidate, Candidates, Level, Scene, Step, Technique, Tutor};

pub struct Drill {
    technique: Technique,
    position: Position,
    board: Candidates,
    /// The instances of the technique on the board, easiest first. Any of them is a right answer.
    instances: Vec<Step>,
}

/// What the player has put on the board.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Attempt {
    cells: CellSet,
    ban: Vec<Candidate>,
    set: Option<Candidate>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS), ts(rename = "DrillVerdict"))]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum Verdict {
    /// The attempt is right, and the scenes explain the instance that the player found.
    Right {
        scenes: Vec<Scene>,
    },
    Partly {
        message: String,
    },
    Wrong {
        message: String,
    },
}

impl Attempt {
    pub fn is_a_digit(&self) -> bool {
        self.set.is_some()
    }
}

impl Drill {
    /// Makes a drill. The same seed always gives the same drill.
    pub fn new(technique: Technique, seed: u64) -> Result<Self, NeverNeeded> {
        let position = quick_drill(technique, seed)?;
        let board = Candidates::new(&position);
        Ok(Self { technique, instances: Tutor::variants(&board, technique), position, board })
    }

    /// The position as the player sees it. A drill on singles hides the candidates, because they would give the answer
    /// away.
    pub fn shown_position(&self) -> Position {
        if self.technique.needs_candidates() { self.position.clone() } else { self.position.without_notes() }
    }

    /// Whether the drill is answered by placing a digit, rather than by eliminations.
    pub fn places_a_digit(&self) -> bool {
        self.instances.iter().all(|step| !step.set.is_empty())
    }

    pub fn hint(&self) -> Scene {
        Scene::pointing_at(&self.board, &self.instances[0])
    }

    pub fn answer(&self) -> Vec<Scene> {
        Scene::telling(&self.board, &self.instances[..1])
    }

    /// Moves are judged before marked cells, so that a wrong move never passes.
    pub fn judge(&self, Attempt { cells, ban, set }: &Attempt) -> Verdict {
        let right = |step| Verdict::Right { scenes: Scene::telling(&self.board, std::slice::from_ref(step)) };
        if let Some(&set) = set.as_ref() {
            let found = self.instances.iter().find(|step| step.set.contains(&set));
            return found.map_or_else(|| self.refuse_digit(set), right);
        }
        if let Some(stray) = ban.iter().find(|it| !self.instances.iter().any(|step| step.ban.contains(it))) {
            return self.wrong(format!("does not remove {} from {}", stray.digit, stray.cell));
        }
        let left_to_ban = |step: &Step| step.ban.iter().filter(|it| !ban.contains(it)).count();
        let begun = self.instances.iter().filter(|step| left_to_ban(step) < step.ban.len());
        let nearest = begun.min_by_key(|step| left_to_ban(step));
        let marked = self.instances.iter().find(|step| is_marked_by(step, *cells));
        match (marked, nearest.map(|step| (step, left_to_ban(step)))) {
            (Some(step), _) | (None, Some((step, 0))) => right(step),
            (None, Some((_, left))) => {
                partly(format!("It removes {} more {}.", words::count(left), plural(left, "candidate", "candidates")))
            }
            (None, None) => self.refuse_cells(*cells),
        }
    }

    fn refuse_digit(&self, Candidate { cell, digit }: Candidate) -> Verdict {
        let is_right = Tutor::new(&self.position).is_ok_and(|tutor| tutor.solution()[cell] == Some(digit));
        let message = match is_right {
            true => {
                format!("{digit} is right for {cell}, but this technique does not show that. Look for another cell.")
            }
            false => format!("{cell} is not {digit}."),
        };
        Verdict::Wrong { message }
    }

    fn refuse_cells(&self, cells: CellSet) -> Verdict {
        let begun = self.instances.iter().filter(|step| cells.is_subset(step.targets));
        match begun.map(|step| (step.targets - cells).len()).min() {
            _ if cells.is_empty() => {
                Verdict::Wrong { message: "Mark the pattern's cells first, or make its move.".into() }
            }
            Some(left) => {
                partly(format!("The pattern has {} more {}.", words::count(left), plural(left, "cell", "cells")))
            }
            None => self.wrong("makes no move from just these cells".into()),
        }
    }

    fn wrong(&self, fault: String) -> Verdict {
        // Countless chains lead to each conclusion and we know only the shortest, so the message makes a weaker claim.
        let message = match self.technique.level() {
            Level::Evil => format!("As far as its shortest forms here go, this technique {fault}."),
            _ => format!("On this board the technique {fault}."),
        };
        Verdict::Wrong { message }
    }
}

fn partly(rest: String) -> Verdict {
    Verdict::Partly { message: format!("Right so far. {rest}") }
}

/// Whether these cells mark a step's pattern. They may also include the cells that the step changes. For a placement,
/// marking its cell is enough.
fn is_marked_by(step: &Step, cells: CellSet) -> bool {
    let placed = words::cells_of(&step.set);
    let is_pattern =
        step.targets.is_subset(cells) && cells.is_subset(step.targets | words::cells_of(&step.ban) | placed);
    !cells.is_empty() && (is_pattern || cells == placed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(verdict: Verdict) -> String {
        serde_json::json!(verdict)["verdict"].as_str().unwrap().into()
    }

    #[test]
    fn every_instance_of_every_technique_is_right_by_its_cells_and_by_its_moves() {
        for &technique in Technique::ALL.iter().filter(|technique| technique.can_be_needed()) {
            let drill = Drill::new(technique, 5).unwrap();
            assert!(!drill.instances.is_empty() && !drill.answer().is_empty(), "{technique}");
            for step in drill.instances.iter().take(20) {
                let by_moves = Attempt { ban: step.ban.clone(), set: step.set.first().copied(), ..Attempt::default() };
                for attempt in [by_moves, Attempt { cells: step.targets, ..Attempt::default() }] {
                    assert_eq!(kind(drill.judge(&attempt)), "right", "{technique}: {attempt:?}");
                }
            }
            for cells in [CellSet::EMPTY, board::NINE.cells()] {
                assert_eq!(kind(drill.judge(&Attempt { cells, ..Attempt::default() })), "wrong", "{technique}");
            }
        }
    }

    #[test]
    fn a_part_is_told_so_and_a_stray_ban_spoils_right_cells() {
        let drills = (0..).map(|seed| Drill::new(Technique::XWing, seed).unwrap());
        let drill =
            drills.into_iter().find(|drill| matches!(&drill.instances[..], [one] if one.ban.len() > 1)).unwrap();
        let Step { targets, ban, .. } = drill.instances[0].clone();
        let corner = targets.first().unwrap();
        let judged = |cells, ban| kind(drill.judge(&Attempt { cells, ban, set: None }));
        assert_eq!(judged(targets - corner, vec![]), "partly");
        assert_eq!(judged(CellSet::EMPTY, ban[1..].into()), "partly");
        assert_eq!(judged(targets, vec![Candidate { cell: corner, digit: ban[0].digit }]), "wrong");
    }
}
