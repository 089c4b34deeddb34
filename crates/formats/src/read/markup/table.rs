//! What an HTML table shows beyond its digits: which of them are givens, and how its cells look.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::read::leftover::{Form, Leftover};
use crate::read::record::Record;
use board::{Digit, Grid, NINE, Position};
use solver::count;

/// No puzzle with fewer givens has only one solution.
const FEWEST_GIVENS: usize = 17;
/// A table with more kinds of looks than this has one for each cell, and those do not mark its givens.
const MOST_LOOKS: usize = 40;

#[derive(Default)]
pub struct Table {
    /// How much had been found in the text when the table began.
    pub found_before: usize,
    /// The classes, the shading and the data of its cells. They may be all that shows a diagonal or a cage.
    words: BTreeSet<String>,
    cells: Vec<TableCell>,
    is_in_cell: bool,
}

#[derive(Default)]
struct TableCell {
    content: String,
    /// Whether it is a field that the player can type in.
    is_editable: bool,
    /// The elements, classes, styles and data in it.
    looks: BTreeSet<String>,
}

impl Table {
    pub fn new(found_before: usize) -> Self {
        Self { found_before, ..Self::default() }
    }

    /// Records the start of the table itself, or of an element in one of its rows.
    pub fn start(&mut self, element: &str, attributes: &[(String, String)]) {
        let mut words = Vec::new();
        let mut styles = vec![format!("<{element}>")];
        for (key, value) in attributes {
            match key.as_str() {
                "class" | "title" | "alt" => words.extend(value.split_whitespace().map(String::from)),
                "bgcolor" | "style" | "color" => {
                    let is_shaded = element == "td" && (key == "bgcolor" || value.contains("background"));
                    words.extend(is_shaded.then(|| "shaded".into()));
                    styles.extend(value.split(';').map(|style| style.trim().into()));
                }
                _ if element == "table" || !key.starts_with("data-") || value == "0" => {}
                _ if value.contains(char::is_numeric) => words.push(key.clone()),
                _ => words.push(format!("{key}={value}")),
            }
        }
        // A word with a number in it only gives the cell's place.
        words.retain(|word| !word.contains(char::is_numeric));
        if matches!(element, "td" | "th") {
            self.is_in_cell = element == "td";
            self.cells.extend(self.is_in_cell.then(TableCell::default));
        }
        if let Some(cell) = self.cells.last_mut().filter(|_| self.is_in_cell && element != "tr") {
            let is_locked =
                attributes.iter().any(|(key, value)| key == "readonly" || key == "disabled" || value == "hidden");
            cell.is_editable |= element == "input" && !is_locked;
            cell.looks.extend(words.iter().cloned().chain(styles));
        }
        self.words.extend(words);
    }

    pub fn content(&mut self, content: &str) {
        if let Some(cell) = self.cells.last_mut().filter(|_| self.is_in_cell) {
            cell.content.push_str(content);
        }
    }

    /// Gives a puzzle that was read from this table all that its digits alone did not say.
    pub fn complete(&self, record: &mut Record) {
        record
            .leftovers
            .extend((!self.words.is_empty()).then(|| Leftover::new("cells", &self.words.iter().join(" "), Form::Text)));
        let Some(position) = record.position_mut().filter(|position| position.entries().is_empty()) else { return };
        let Some((givens, warning)) = self.givens(position.digits()) else { return };
        if let Ok(played) = Position::with_digits(givens, *position.digits()) {
            *position = played;
        }
        warning.into_iter().for_each(|warning| record.remark(warning.into()));
    }

    /// The givens among the digits, if the table shows two sorts of digits, and a warning if that is a guess.
    fn givens(&self, digits: &Grid) -> Option<(Grid, Option<&'static str>)> {
        const GUESSED: &str = "its digits are drawn in two ways: the ones that make a puzzle by themselves were read \
            as givens, and the others as entries";
        const UNCLEAR: &str = "its digits are drawn in two ways, so some may be entries, but all were read as givens";
        let digit = |cell: &TableCell| cell.content.parse::<Digit>().ok();
        let (filled, empty): (Vec<_>, Vec<_>) = self.cells.iter().partition(|cell| digit(cell).is_some());
        let has_both = !filled.iter().map(|cell| cell.is_editable).all_equal();
        let places = NINE.cells().iter().filter(|&cell| digits[cell].is_some()).collect_vec();
        if !filled.iter().map(|cell| digit(cell)).eq(places.iter().map(|&place| digits[place])) {
            // The table has labels or several grids, so its cells cannot be matched with those of the board.
            return has_both.then_some((*digits, Some(UNCLEAR)));
        }
        let only = |test: &dyn Fn(&TableCell) -> bool| {
            let kept = places.iter().zip(&filled).filter(|(_, cell)| test(cell)).map(|(&place, _)| place).collect_vec();
            Grid::from_fn(NINE, |cell| digits[cell].filter(|_| kept.contains(&cell)))
        };
        if has_both {
            return Some((only(&|cell| !cell.is_editable), None));
        }
        let is_puzzle = |givens: &Grid| {
            givens != digits && givens.filled().len() >= FEWEST_GIVENS && count(givens, 2).solutions == 1
        };
        // A look that only some empty cells have is about places, as a thick border is. One that all of them have
        // marks the player's cells. One that none of them has may mark either the givens or the entries.
        let (mut likely, mut possible) = (Vec::new(), Vec::new());
        for look in filled.iter().flat_map(|cell| &cell.looks).unique().take(MOST_LOOKS) {
            let side = |has: bool| only(&|cell| cell.looks.contains(look) == has);
            match empty.iter().filter(|cell| cell.looks.contains(look)).count() {
                0 => possible.extend([side(true), side(false)]),
                all if all == empty.len() => likely.push(side(false)),
                _ => {}
            }
        }
        likely.retain(is_puzzle);
        let guesses = if likely.is_empty() { possible.into_iter().filter(is_puzzle).collect() } else { likely };
        let first = *guesses.first()?;
        Some(if guesses.iter().all_equal() { (first, Some(GUESSED)) } else { (*digits, Some(UNCLEAR)) })
    }
}
