//! `hint --lesson`: a technique explained, with an example.

use anyhow::Context;
use itertools::Itertools;

use super::text::{BOLD, paragraph};
use super::{Exit, Output};
use formats::Format;
use hints::{Candidates, Depth, Lesson, Technique, names_under};

pub fn teach(technique: Technique, mut output: Output) -> anyhow::Result<Exit> {
    let lesson = Lesson::of(technique).with_context(|| format!("{technique} is no technique, so it has no lesson"))?;
    let Lesson { title, paragraphs, puzzle, example } = &lesson;
    let candidates = Candidates::new(puzzle);
    let puzzle = puzzle.givens();
    match output.format(Format::Pretty) {
        Format::Json => output.json(&lesson)?,
        Format::Svg | Format::Pdf => output.lesson(&lesson)?,
        _ => {
            let wrapped = |text: &str| paragraph(text, output.is_terminal());
            let prose =
                paragraphs.iter().map(String::as_str).chain([names_under(candidates.rules())]).map(wrapped).join("\n");
            let drawn = super::candidates::draw(puzzle, &candidates, Some((example, Depth::Move)));
            let told = wrapped(&example.told(Depth::Move));
            output.text(&format!("{BOLD}{title}{BOLD:#}\n\n{prose}\n{drawn}\n{told}"))?;
        }
    }
    output.finish()
}
