//! A short lesson on each technique. The manual is its source, so the two cannot drift apart.

use itertools::Itertools;
use serde::Serialize;

use super::{Candidates, Step, Technique, Tutor};
use board::Position;

const MANUAL: &str =
    concat!(include_str!("../../../docs/techniques.md"), include_str!("../../../docs/killer-techniques.md"));
/// The boards of the killer's examples, which are too long to stand in its manual.
const KILLERS: &str = boards::KILLER_EXAMPLES;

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

impl Lesson {
    /// A technique's section of the manual: the one with its example, of which the plain paragraphs before that are taken.
    pub fn of(technique: Technique) -> Option<Self> {
        let (flag, end) = if technique.needs_cages() { ("lesson", '\n') } else { ("technique", ' ') };
        let (before, after) = MANUAL.split_once(&format!("sudoku-pilot hint --{flag} {technique}{end}"))?;
        let (title, section) = before.rsplit_once("\n### ")?.1.split_once('\n')?;
        let lines = section.lines().collect_vec();
        let paragraphs = lines.split(|line| line.is_empty()).map(|paragraph| paragraph.join(" "));
        let prose = paragraphs.filter(|text| text.starts_with(char::is_alphabetic) && !text.starts_with("Rating"));
        let puzzle = match technique.needs_cages() {
            true => {
                serde_json::from_str(KILLERS.lines().find(|line| line.contains(&format!("\"{technique}\"")))?).ok()?
            }
            false => Position::new(after.get(..81)?.parse().ok()?),
        };
        let example = Tutor::new(&puzzle).ok()?.every(&Candidates::new(&puzzle), technique).into_iter().next()?;
        Some(Self { title, paragraphs: prose.map(|text| text.replace(['*', '`'], "")).collect(), puzzle, example })
    }
}
