//! A short lesson on each technique. A test checks that the manual has the same words and examples.

use board::Position;
use serde::{Deserialize, Serialize};

use crate::{Candidates, Step, Technique, Tutor};

/// What a newcomer needs to read a hint.
pub const NAMES: &str = "r7c3 is the cell in row 7, column 3. Boxes count 1 to 9 in reading order: box 4 is the \
                         middle one on the left. A cell's candidates are the digits that it may still take.";

#[derive(Serialize)]
pub struct Lesson {
    pub title: &'static str,
    pub paragraphs: Vec<String>,
    pub puzzle: Position,
    /// The technique at work on that puzzle.
    pub example: Step,
}

#[derive(Deserialize)]
struct Stored {
    technique: Technique,
    title: &'static str,
    paragraphs: Vec<String>,
    puzzle: Position,
}

impl Lesson {
    /// The lesson on a technique. A mistake and a revealed digit have none.
    pub fn of(technique: Technique) -> Option<Self> {
        let all: Vec<Stored> = serde_json::from_str(boards::LESSONS).expect("the built-in lessons are valid");
        let Stored { title, paragraphs, puzzle, .. } = all.into_iter().find(|lesson| lesson.technique == technique)?;
        let example = Tutor::new(&puzzle).ok()?.every(&Candidates::new(&puzzle), technique).into_iter().next()?;
        Some(Self { title, paragraphs, puzzle, example })
    }
}
