//! The text formats that take more than a single string of cells to write a board.

use std::io::{self, Write};

use itertools::Itertools;

use board::{Digit, Grid, Position};
use draw::{Content, Figure};

const BLUE: &str = "\x1b[94m";
const FAINT: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";

pub fn grid(out: &mut impl Write, figure: &Figure, blank: &str) -> io::Result<()> {
    figure
        .cells
        .chunks(figure.side())
        .try_for_each(|row| writeln!(out, "{}", row.iter().map(|cell| large(cell, blank)).format(" ")))
}

pub fn sdk(out: &mut impl Write, position: &Position, title: Option<&str>) -> io::Result<()> {
    let rows = |grid: &Grid| {
        grid.cells()
            .iter()
            .map(|cell| grid[cell].map_or('.', Digit::to_char))
            .chunks(9)
            .into_iter()
            .map(String::from_iter)
            .join("\n")
    };
    if let Some(title) = title {
        writeln!(out, "#D {title}")?;
    }
    writeln!(out, "[Puzzle]\n{}", rows(position.givens()))?;
    if !position.entries().is_empty() {
        writeln!(out, "[State]\n{}", rows(position.digits()))?;
    }
    if let Some(notes) = notes(position) {
        writeln!(out, "[PencilMarks]\n{}", notes.chunks(9).map(|row| row.join(",")).format("\n"))?;
    }
    Ok(())
}

/// Entries that cannot be shown in colour, and notes, follow under the headings of an `.sdk` file.
pub fn pretty_position(
    out: &mut impl Write,
    position: &Position,
    title: Option<String>,
    colour: bool,
) -> io::Result<()> {
    let has_state = !colour && !position.entries().is_empty();
    pretty(
        out,
        &Figure::of(&if has_state { Position::new(*position.givens()) } else { position.clone() }, title),
        colour,
    )?;
    if has_state {
        writeln!(out, "[State]")?;
        pretty(out, &Figure::of(position, None), colour)?;
    }
    if let Some(notes) = notes(position) {
        writeln!(out, "[PencilMarks]")?;
        let cells =
            notes.into_iter().map(|notes| Content::Given(if notes.is_empty() { ".".into() } else { notes })).collect();
        pretty(out, &Figure { position: position.clone(), cells, title: None }, colour)?;
    }
    Ok(())
}

pub fn pretty(out: &mut impl Write, figure: &Figure, colour: bool) -> io::Result<()> {
    let (box_rows, box_columns) = figure.box_size();
    let width = figure.cells.iter().map(|cell| large(cell, ".").len()).max().unwrap_or(1);
    let rule = |[left, middle, right]: [&str; 3]| {
        format!(
            "{left}{}{right}",
            vec!["─".repeat(box_columns * (width + 1) + 1); figure.side() / box_columns].join(middle)
        )
    };
    let show = |cell: &Content| match (cell, format!("{:>width$}", large(cell, "."))) {
        (Content::Entry(_), text) if colour => format!("{BLUE}{text}{RESET}"),
        (Content::Notes(_), text) if colour => format!("{FAINT}{text}{RESET}"),
        (_, text) => text,
    };
    if let Some(title) = &figure.title {
        writeln!(out, "# {title}")?;
    }
    for (index, row) in figure.cells.chunks(figure.side()).enumerate() {
        if index % box_rows == 0 {
            writeln!(out, "{}", rule(if index == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] }))?;
        }
        writeln!(out, "│ {} │", row.chunks(box_columns).map(|cells| cells.iter().map(show).join(" ")).format(" │ "))?;
    }
    writeln!(out, "{}", rule(["└", "┴", "┘"]))
}

fn large<'a>(cell: &'a Content, blank: &'a str) -> &'a str {
    match cell {
        Content::Given(text) | Content::Entry(text) => text,
        Content::Notes(_) => blank,
    }
}

/// The notes of each cell, if there are any at all.
fn notes(position: &Position) -> Option<Vec<String>> {
    let notes = position.cells().iter().map(|cell| position.notes(cell).to_string()).collect_vec();
    notes.iter().any(|notes| !notes.is_empty()).then_some(notes)
}
