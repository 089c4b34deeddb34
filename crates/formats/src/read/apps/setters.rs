//! The JSON of the programs in which variants are set: f-puzzles and SudokuPad.

use itertools::Itertools;

use super::{cages, keys};
use crate::Format;
use crate::read::error::Cause;
use crate::read::grid::map::are_boxes;
use crate::read::grid::map::box_of;
use crate::read::leftover::{Form, Leftover, is_among};
use crate::read::record::Record;
use crate::read::tree::{Node, Value};
use board::{Cell, Digit, DigitSet, Grid, NINE, Position};

const F_PUZZLES_KEYS: &str = "size grid killercage disabledlogic truecandidatesoptions";
const F_PUZZLES_CELL: &str = "region centerPencilMarks cornerPencilMarks givenPencilMarks c cArray";
/// SudokuPad's short form has a letter or two for most keys.
const PAD_KEYS: &str =
    "cells ce cages ca regions re cellSize cs t settings duration d videos vd msgcorrect msgincorrect";
const PAD_DRAWINGS: [[&str; 2]; 4] = [["lines", "l"], ["arrows", "a"], ["overlays", "o"], ["underlays", "u"]];

/// The puzzle of an object from f-puzzles or SudokuPad.
pub fn in_object(object: &Node) -> Option<Result<Record, Cause>> {
    let has = |key| !object.list_under(&[key]).is_empty();
    let cells = |key| object.list_under(&[key]).iter().filter_map(Node::list).flatten();
    // Both write an empty cell as an object with no value in it.
    let is_blank = |cell: &Node| match &cell.value {
        Value::Object(entries) => entries.iter().all(|(key, _)| is_among(key, F_PUZZLES_CELL)),
        _ => false,
    };
    let has_blank = |key| cells(key).any(is_blank);
    if has("killercage") || object.get("size").is_some() && has_blank("grid") {
        Some(f_puzzles(object))
    } else {
        let is_pad =
            has("cages") && cells("cells").next().is_some() || object.get("regions").is_some() && has_blank("cells");
        is_pad.then(|| sudoku_pad(object))
    }
}

pub fn f_puzzles(object: &Node) -> Result<Record, Cause> {
    let nodes = cells_in_rows(object.list_under(&["grid"]))?;
    let node = |cell: Cell| nodes[NINE.index(cell)];
    if nodes.iter().any(|node| !node.list_under(&["givenPencilMarks"]).is_empty()) {
        return Err(Cause::Sukaku);
    }
    let mut leftovers = keys::others(object, F_PUZZLES_KEYS);
    // A cell names its region only if that is not its box.
    let region = |cell| node(cell).get("region").map_or(Some(box_of(cell) as u32), Node::number);
    let regions: Option<Vec<_>> = NINE.cells().iter().map(region).collect();
    leftovers.extend((!regions.is_some_and(|regions| are_boxes(&regions))).then(|| Leftover::rule("jigsaw regions")));
    let is_given = |cell| node(cell).get("given").is_some_and(|given| !given.is_nothing());
    let mut position = Position::new(Grid::from_fn(NINE, |cell| digit(node(cell)).filter(|_| is_given(cell))));
    for cell in NINE.cells() {
        position.enter(cell, digit(node(cell)));
        position.set_notes(cell, marks(node(cell), ["centerPencilMarks", "cornerPencilMarks"]));
        leftovers.extend(keys::others(node(cell), &format!("value given {F_PUZZLES_CELL}")));
    }
    // A setter's shading may be a rule, or only a picture.
    let shaded =
        NINE.cells().iter().filter(|&cell| node(cell).first_of(&["c", "cArray"]).is_some_and(|it| !it.is_nothing()));
    leftovers.push(Leftover::new("shaded cells", &shaded.count().to_string(), Form::Structure));
    let (rules, more) = cages::in_json(object.list_under(&["killercage"]), None)?;
    let record = Record::standard(position.under(rules), Format::Json);
    Ok(record.titled(object.get("title").and_then(Node::text)).leaving(leftovers).leaving(more))
}

pub fn sudoku_pad(object: &Node) -> Result<Record, Cause> {
    let drawn = PAD_DRAWINGS.iter().filter(|keys| !object.list_under(*keys).is_empty());
    let mut leftovers = drawn.map(|[name, _]| Leftover::rule(&format!("drawn as {name}"))).collect_vec();
    leftovers.extend(keys::others(object, PAD_KEYS));
    leftovers.extend(object.first_of(&["regions", "re"]).and_then(other_regions));
    // A cage without cells holds a fact about the puzzle, like `title: …`.
    let (facts, cages): (Vec<_>, Vec<_>) =
        object.list_under(&["cages", "ca"]).iter().partition(|node| node.list_under(&["cells", "ce"]).is_empty());
    let facts = facts.iter().filter_map(|node| node.first_of(&["value", "v"])?.text());
    let facts = facts.map(|fact| fact.split_once(':').unwrap_or((fact, "true"))).collect_vec();
    let unknown_facts = facts.iter().filter(|(name, _)| !is_among(name, PAD_KEYS));
    leftovers.extend(unknown_facts.map(|(name, value)| Leftover::new(name, value, Form::Text).of_known_format()));
    let title = facts.iter().find(|(name, _)| *name == "title").map(|&(_, title)| title);
    let title = title.or_else(|| object.get("metadata").unwrap_or(object).first_of(&["title", "t"])?.text());
    leftovers.extend(title.map(Leftover::text));

    let nodes = cells_in_rows(object.list_under(&["cells", "ce"]))?;
    leftovers.extend(nodes.iter().flat_map(|node| keys::others(node, "value v given centremarks pencilMarks")));
    let notes = nodes.iter().map(|node| marks(node, ["centremarks", "pencilMarks"])).collect();
    let position = Position::new(Grid::from_fn(NINE, |cell| digit(nodes[NINE.index(cell)]))).with_notes(notes)?;
    let (rules, more) = cages::in_json(cages, None)?;
    Ok(Record::standard(position.under(rules), Format::Json).titled(title).leaving(leftovers).leaving(more))
}

/// A list of regions is a rule unless they are the usual boxes. An empty one takes the boxes away.
pub fn other_regions(regions: &Node) -> Option<Leftover> {
    let name = if regions.list()?.is_empty() { "no boxes or regions" } else { "jigsaw regions" };
    (!keys::lists_the_boxes(regions)).then(|| Leftover::rule(name))
}

pub fn other_size() -> Cause {
    Cause::OtherRule("a board that is not 9×9".into())
}

fn marks(cell: &Node, keys: [&str; 2]) -> DigitSet {
    keys.iter().flat_map(|key| cell.list_under(&[key])).filter_map(digit).collect()
}

fn digit(cell: &Node) -> Option<Digit> {
    NINE.digit(cell.first_of(&["value", "v"]).unwrap_or(cell).number()?.try_into().ok()?)
}

/// A cell may hold any text in these programs, and we have no rule for other values than digits.
fn cells_in_rows(rows: &[Node]) -> Result<Vec<&Node>, Cause> {
    let cells = rows.iter().filter_map(Node::list).filter(|row| row.len() == 9).flatten().collect_vec();
    let is_no_digit =
        |cell: &&Node| cell.first_of(&["value", "v"]).is_some_and(|it| !it.is_nothing() && digit(it).is_none());
    match cells.iter().position(is_no_digit).and_then(|index| NINE.get_nth(index)) {
        _ if rows.len() != 9 || cells.len() != 81 => Err(other_size()),
        Some(cell) => Err(Cause::OtherRule(format!("{cell} holds no digit from 1 to 9"))),
        None => Ok(cells),
    }
}
