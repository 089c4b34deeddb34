//! Steps as text for a person.

use anstyle::Style;
use itertools::Itertools;

use super::{Args, Draw};
use board::Position;
use hints::{Candidates, Depth, NoHint, Step, Technique};

pub const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// The width of the drawn board, to which a terminal's text is wrapped.
const WIDTH: usize = 76;

/// The steps with their boards, as far as the flags ask.
pub fn tell(
    args: &Args,
    position: &Position,
    steps: &[(Candidates, &Step)],
    stopped: Option<&NoHint>,
    wrap: bool,
) -> String {
    if steps.is_empty() {
        return without_steps(args, stopped) + "\n";
    }
    let told = &steps[..args.told(steps)];
    if args.depth == Depth::Nudge {
        return told.iter().filter(|(_, step)| !step.noted).map(|(_, step)| format!("{}\n", step.nudge)).collect();
    }
    let draw = args.draw.unwrap_or(if args.is_list() { Draw::Once } else { Draw::Each });
    let mut parts =
        Vec::from_iter((draw == Draw::Once).then(|| super::candidates::draw(position.givens(), &steps[0].0, None)));
    for (index, (candidates, step)) in told.iter().enumerate() {
        let number = if steps.len() > 1 { format!("{}/{}  ", index + 1, steps.len()) } else { String::new() };
        if step.noted {
            parts.push(paragraph(&format!("{number}{}", step.acknowledgement()), wrap));
            continue;
        }
        if draw == Draw::Each {
            parts.push(super::candidates::draw(position.givens(), candidates, Some((step, args.depth))));
        }
        parts.push(format!("{BOLD}{number}{}{BOLD:#}\n{}", step.title, paragraph(&step.told(args.depth), wrap)));
    }
    // Only a person at a terminal needs the key to the names and the pointer to a lesson.
    let taught = told
        .iter()
        .map(|(_, step)| step.technique)
        .filter(|&technique| !matches!(technique, Technique::Mistake | Technique::Reveal))
        .max();
    parts.extend(taught.filter(|_| wrap).map(|technique| {
        format!("{DIM}r7c3 is row 7, column 3, and boxes count 1 to 9 in reading order.\nFor a lesson: sudoku-pilot hint --lesson {technique}{DIM:#}\n")
    }));
    parts.join("\n")
}

pub fn without_steps(args: &Args, stopped: Option<&NoHint>) -> String {
    match (stopped, args.technique) {
        (Some(NoHint::Solved), _) => "The puzzle is solved.".into(),
        (Some(reply @ (NoHint::Right(_) | NoHint::Filled(_))), _) => format!("{reply}."),
        (None, Some(technique)) => format!("{}: none in this position.", technique.title()),
        (None, None) => "No mistakes so far.".into(),
        _ => "No step.".into(),
    }
}

/// Lines that are broken between words if `wrap` is set, and keep their indents.
pub fn paragraph(text: &str, wrap: bool) -> String {
    let wrapped = |line: &str| {
        let indent = &line[..line.len() - line.trim_start().len()];
        textwrap::fill(line, textwrap::Options::new(if wrap { WIDTH } else { usize::MAX }).subsequent_indent(indent))
    };
    text.lines().map(wrapped).join("\n") + "\n"
}
