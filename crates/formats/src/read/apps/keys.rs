//! The keys of a JSON object that were not used, as leftovers.

use itertools::Itertools;

use crate::read::grid::map::are_boxes;
use crate::read::leftover::{Form, Leftover, is_among, is_telling};
use crate::read::tree::{Node, Value};
use board::{Cell, NINE};

/// What stands under a key. An object like `settings` only groups other keys, so those are taken one by one.
pub fn leftovers(key: &str, node: &Node) -> Vec<Leftover> {
    let leftover = |content: &str, form| vec![Leftover::new(key, content, form)];
    match &node.value {
        _ if holds_nothing(node) || lists_the_boxes(node) => Vec::new(),
        Value::Text(text) => leftover(text, Form::Text),
        Value::List(items) if let Some(texts) = texts(items) => leftover(&texts.join("\n"), Form::Text),
        Value::Object(entries) if !is_telling(key) || key.ends_with("references") || key.ends_with("ettings") => {
            entries.iter().flat_map(|(key, node)| leftovers(key, node)).collect()
        }
        Value::List(_) | Value::Object(_) => leftover(&node.outline(), Form::Structure),
        Value::Scalar(_) | Value::LongId(_) | Value::Flag(_) => leftover(&node.outline(), Form::Text),
    }
}

/// The keys of an object in a format that we know, apart from those on a list with spaces between them.
pub fn others(object: &Node, known: &str) -> Vec<Leftover> {
    let entries = object.entries().iter().filter(|(key, node)| !is_among(key, known) && !holds_nothing(node));
    let of_entry = |(key, node): &(Box<str>, Node)| match &node.value {
        Value::Object(_) if is_among(key, "info meta metadata") => others(node, known),
        // The columns of a table weigh no more here than they did in their row.
        Value::Object(_) if &**key == "columns" => leftovers(key, node),
        Value::Object(_) => vec![Leftover::new(key, &node.outline(), Form::Structure).of_known_format()],
        _ => leftovers(key, node).into_iter().map(Leftover::of_known_format).collect(),
    };
    entries.flat_map(of_entry).collect()
}

/// Strings of words. A list of digits in quotes is data like any other.
fn texts(items: &[Node]) -> Option<Vec<&str>> {
    items.iter().map(|item| item.text().filter(|text| text.contains(char::is_alphabetic))).collect()
}

/// A short list of zeros may name the first cell, so only a long one is empty.
fn holds_nothing(node: &Node) -> bool {
    match &node.value {
        Value::List(items) if items.len() >= 9 => items.iter().all(holds_nothing),
        Value::Object(entries) => entries.iter().all(|(_, node)| holds_nothing(node)),
        _ => node.is_nothing(),
    }
}

/// Whether it spells out the usual boxes: as a label for each cell, or as lists of indices or of rows and columns.
pub fn lists_the_boxes(node: &Node) -> bool {
    let Some(numbers) = numbers(node) else { return false };
    let cells = match numbers.len() {
        81 if are_boxes(&numbers) => return true,
        81 => numbers,
        162 => numbers.iter().tuples().map(|(row, column)| row.saturating_mul(9).saturating_add(*column)).collect(),
        _ => return false,
    };
    let list_of = |cell: Cell| Some(cells.iter().position(|&index| index as usize == NINE.index(cell))? / 9);
    NINE.cells().iter().map(list_of).collect::<Option<Vec<_>>>().is_some_and(|labels| are_boxes(&labels))
}

fn numbers(node: &Node) -> Option<Vec<u32>> {
    match &node.value {
        Value::List(items) if items.len() <= 81 => {
            items.iter().map(numbers).collect::<Option<Vec<_>>>().map(|it| it.concat())
        }
        Value::Text(labels) if labels.len() == 81 => Some(labels.chars().map(u32::from).collect()),
        _ => Some(vec![node.number()?]),
    }
}
