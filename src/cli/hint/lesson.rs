//! Steps as text for a person.

use anstyle::Style;

use super::{Args, Depth, Draw, board};
use crate::board::Position;
use crate::hints::{Candidates, NoHint, Step};

const BOLD: Style = Style::new().bold();

/// The width of the drawn board, to which a terminal's text is wrapped.
const WIDTH: usize = 76;

/// The steps with their boards, as far as the flags ask.
pub fn tell(args: &Args, position: &Position, steps: &[Step], stopped: Option<NoHint>, wrap: bool) -> String {
    if steps.is_empty() {
        return match (stopped, args.technique) {
            (Some(NoHint::Solved), _) => "The puzzle is solved.\n".into(),
            (None, Some(technique)) => format!("{}: none in this position.\n", technique.title()),
            _ => "No step.\n".into(),
        };
    }
    let is_list = args.all || args.every;
    let draw = args.draw.unwrap_or(if is_list { Draw::Once } else { Draw::Each });
    // A later step of a run would give away the move of the first.
    let shown = if is_list || args.depth == Depth::Move { steps.len() } else { 1 };
    let mut candidates = Candidates::new(position);
    let mut parts = Vec::new();
    if draw == Draw::Once {
        parts.push(board::draw(position.givens(), &candidates, None));
    }
    for (index, step) in steps.iter().enumerate().take(shown) {
        if draw == Draw::Each {
            parts.push(board::draw(position.givens(), &candidates, Some((step, args.depth))));
        }
        let number = if steps.len() > 1 { format!("{}/{}  ", index + 1, steps.len()) } else { String::new() };
        let lines = words(step, args.depth).flat_map(str::lines);
        let body: String = lines.map(|line| if wrap { wrapped(line) } else { line.into() } + "\n").collect();
        parts.push(format!("{BOLD}{number}{}{BOLD:#}\n{body}", step.title));
        if !args.every {
            candidates.apply(step);
        }
    }
    parts.join("\n")
}

fn words(step: &Step, depth: Depth) -> impl Iterator<Item = &str> {
    let parts = match depth {
        Depth::Look => vec![&step.look],
        Depth::Why => vec![&step.text],
        Depth::Move => vec![&step.text, &step.action],
    };
    parts.into_iter().map(String::as_str)
}

/// Breaks a line between words, and keeps its indent.
fn wrapped(line: &str) -> String {
    let indent = &line[..line.len() - line.trim_start().len()];
    let mut lines: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        match lines.last_mut().filter(|last| last.len() + 1 + word.len() <= WIDTH) {
            Some(last) => *last += &format!(" {word}"),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}
