//! Lists that are a grid: of cells or of rows, where a cell is a value or an object.

use itertools::Itertools;

use crate::Format;
use crate::read::apps::keys;
use crate::read::error::{Cause, damaged};
use crate::read::grid::cells::{self, SIDES, side_of};
use crate::read::grid::map::{are_boxes, is_map};
use crate::read::grid::row::Row;
use crate::read::grid::symbols::commonest;
use crate::read::grid::token::Token;
use crate::read::leftover::{Form, Leftover};
use crate::read::record::Record;
use crate::read::tree::{Node, Value};
use board::{Cell, CellSet, DigitSet, NINE, ParseError};

/// The keys of a cell's object, in lower case and with no `is` or `_`.
const VALUE: &[&str] = &["value", "val", "digit", "number", "num", "v"];
const GIVEN: &[&str] = &["given", "fixed", "clue", "initial", "original", "prefilled", "readonly", "locked"];
const ENTRY: &[&str] = &["editable", "mutable", "modifiable"];
const NOTES: &[&str] = &["notes", "candidates", "pencilmarks", "marks", "pencil", "earmarks"];
const INDEX: &[&str] = &["index", "id", "position", "pos"];
const ROW: &[&str] = &["row", "r", "y"];
const COLUMN: &[&str] = &["column", "col", "c", "x"];
const REGION: &[&str] = &["box", "block", "region", "group"];

/// The grid of a list, if it is one or close to one.
pub fn grid(items: &[Node]) -> Option<Result<Record, Cause>> {
    of_objects(items).or_else(|| of_cells(items)).or_else(|| of_rows(items))
}

/// A document that is only the candidates of 81 cells. Under a key they would be some puzzle's notes.
pub fn of_candidates(document: &[Node]) -> Option<Result<Record, Cause>> {
    let cells = all_cells(document.iter().exactly_one().ok()?)?;
    let is_short =
        |node: &&Node| node.list().map_or(node.text().is_some_and(|text| text.len() <= 9), |list| list.len() <= 9);
    let sets: Vec<_> = cells
        .iter()
        .map(|cell| marks(cell).ok().filter(|set| is_short(cell) && !set.is_empty()))
        .collect::<Option<_>>()?;
    let is_marked = sets.iter().filter(|set| (2..9).contains(&set.len())).count() > 9;
    is_marked.then(|| record(sets.iter().map(|set| Token::parse(&set.to_string())).collect()))
}

/// Notes as `"137"`, `137`, `[1, 3, 7]` or `{"1": true}`.
pub fn marks(node: &Node) -> Result<DigitSet, ParseError> {
    match &node.value {
        Value::Text(text) => text.parse(),
        Value::List(items) => items.iter().map(marks).collect(),
        Value::Scalar(token) if token.is_blank() => Ok(DigitSet::EMPTY),
        Value::Scalar(token) => token.marks().ok_or_else(|| ParseError::Digit(token.to_string())),
        Value::Flag(_) | Value::LongId(_) => Err(ParseError::Digit(node.outline())),
        Value::Object(flags) => {
            flags.iter().filter(|(_, flag)| is_on(flag)).map(|(digit, _)| digit.parse::<DigitSet>()).collect()
        }
    }
}

/// Programs that write null for an empty cell often count their digits from 0.
fn record(mut tokens: Vec<Token>) -> Result<Record, Cause> {
    let counts_from_zero = cells::zero_as_a_digit(&tokens).is_some();
    for token in tokens.iter_mut().filter(|_| counts_from_zero) {
        *token = token.value().map_or(*token, |value| Token::from_number(value + 1));
    }
    let remark = counts_from_zero.then_some("it has 0s beside its empty cells and no 9, so 0 to 8 were read as 1 to 9");
    Ok(Record::new(cells::puzzle(&tokens)?, Format::Json).remarking(remark))
}

/// A 9×9 grid with an object for each cell, or for each filled one if they name their places.
fn of_objects(items: &[Node]) -> Option<Result<Record, Cause>> {
    let nodes = items.iter().flat_map(|item| item.list().unwrap_or(std::slice::from_ref(item))).take(82).collect_vec();
    let tokens: Vec<_> = nodes.iter().copied().map(token).collect::<Option<_>>()?;
    let places: Option<Vec<_>> = nodes.iter().copied().map(place).collect();
    let is_whole = nodes.len() == 81 && items.iter().all(|row| row.list().is_none_or(|row| row.len() == 9));
    let is_sparse = places
        .as_ref()
        .is_some_and(|places| (17..81).contains(&nodes.len()) && places.as_flattened().iter().any(|&at| at > 6));
    if !(is_whole || is_sparse) || !nodes.iter().any(|node| field(node, VALUE).is_some()) || !is_sudoku(&tokens, 9) {
        return None;
    }
    let read = || {
        let cells = match places.filter(|places| places.as_flattened().iter().all(|&at| at <= 9)) {
            Some(places) => cells_at(&places, nodes[0].get("earmarks").is_some())?,
            None if is_whole => in_order_of_index(&nodes).unwrap_or_else(|| NINE.cells().iter().collect()),
            None => return Err(damaged("list of cells", "a row or a column is above 9")),
        };
        let is_given = |node: &Node| field(node, GIVEN).map(is_on).or(field(node, ENTRY).map(|flag| !is_on(flag)));
        // Where only the givens have a flag, the others are entries.
        let unflagged = !nodes.iter().any(|node| field(node, GIVEN).is_some_and(is_on));
        let has_givens = nodes
            .iter()
            .zip(&tokens)
            .any(|(node, token)| token.digit().is_some() && is_given(node).unwrap_or(unflagged));
        let (mut in_order, mut notes) = (vec![Token::Symbol('.'); 81], vec![DigitSet::EMPTY; 81]);
        let mut regions = vec![None; 81];
        for (cell, node, &token) in itertools::izip!(cells, &nodes, &tokens) {
            let is_entry = has_givens && !is_given(node).unwrap_or(unflagged);
            in_order[NINE.index(cell)] = token.digit().filter(|_| is_entry).map_or(token, Token::Entry);
            notes[NINE.index(cell)] = field(node, NOTES).map_or(Ok(DigitSet::EMPTY), flagged_marks)?;
            regions[NINE.index(cell)] = field(node, REGION).map(Node::outline);
        }
        let mut record = record(in_order)?;
        if let Some(position) = record.position_mut() {
            *position = position.clone().with_notes(notes)?;
        }
        let is_jigsaw = regions.iter().all(Option::is_some) && !are_boxes(&regions);
        let known = [VALUE, GIVEN, ENTRY, NOTES, INDEX, ROW, COLUMN, REGION].concat();
        let others = nodes.iter().flat_map(|node| node.entries()).filter(|(key, _)| !known.contains(&&*plain_key(key)));
        // Whatever a cell's object holds is a mark on that cell, so it weighs as a drawing does.
        let as_marking = |it: Leftover| Leftover { form: Form::Structure, ..it };
        let leftovers = others.flat_map(|(key, node)| keys::leftovers(key, node)).map(as_marking);
        Ok(record.leaving(leftovers).leaving(is_jigsaw.then(|| Leftover::rule("jigsaw regions"))))
    };
    Some(read())
}

/// The row and the column of a cell's object, under two keys or as a pair under one.
fn place(cell: &Node) -> Option<[u32; 2]> {
    let (row, column) = match field(cell, INDEX) {
        Some(pair) if let Some([row, column]) = pair.list() => (row, column),
        Some(object) if let Some(place) = place(object) => return Some(place),
        _ => (field(cell, ROW)?, field(cell, COLUMN)?),
    };
    Some([row.number()?, column.number()?])
}

/// The notes of all 81 cells, flat or in rows. A bare number may be digits or bits, so it is not taken.
pub fn notes(node: &Node) -> Option<Vec<DigitSet>> {
    let of_cell = |cell: &Node| {
        let marks = flagged_marks(cell).ok()?;
        let is_clear = match &cell.value {
            Value::List(items) => items.len() == marks.len() || matches!(items[0].value, Value::Flag(_)),
            Value::Scalar(_) => marks.is_empty(),
            _ => true,
        };
        is_clear.then_some(marks)
    };
    all_cells(node)?.into_iter().map(of_cell).collect()
}

/// The cells that are marked in a list with a flag for each, if there are any.
pub fn mask(node: &Node) -> Option<CellSet> {
    let flags = all_cells(node)?;
    let is_flag = |flag: &&Node| matches!(flag.value, Value::Flag(_)) || flag.number().is_some_and(|it| it <= 1);
    let marked: CellSet = NINE.cells().iter().filter(|cell| is_on(flags[NINE.index(*cell)])).collect();
    (flags.iter().all(is_flag) && !marked.is_empty()).then_some(marked)
}

/// The 81 items of a list that is flat or in rows.
fn all_cells(node: &Node) -> Option<Vec<&Node>> {
    let items = node.list()?;
    let cells = if items.len() == 9 {
        items.iter().filter_map(Node::list).flatten().collect_vec()
    } else {
        items.iter().collect()
    };
    (cells.len() == 81).then_some(cells)
}

fn is_on(flag: &Node) -> bool {
    !flag.is_nothing()
        && !flag.text().is_some_and(|text| ["false", "no", "0"].contains(&text.to_ascii_lowercase().as_str()))
}

/// The cell of each object, if they number themselves from 0 or from 1.
fn in_order_of_index(nodes: &[&Node]) -> Option<Vec<Cell>> {
    let indices: Vec<_> = nodes.iter().map(|node| field(node, INDEX)?.number()).collect::<Option<_>>()?;
    let first = *indices.iter().min().filter(|&&first| first <= 1 && indices.iter().all_unique())?;
    indices.iter().map(|index| NINE.get_nth((index - first) as usize)).collect()
}

/// Rows and columns count from 0 or from 1. GNOME's always count from 0.
fn cells_at(places: &[[u32; 2]], is_gnome: bool) -> Result<Vec<Cell>, Cause> {
    let first = match [0, 9].map(|edge| places.as_flattened().contains(&edge)) {
        [true, false] => 0,
        [false, false] if is_gnome => 0,
        [false, true] => 1,
        _ => return Err(damaged("list of cells", "it is not clear whether its rows and columns count from 0 or 1")),
    };
    let cells = places
        .iter()
        .filter_map(|place| NINE.cell((place[0] - first) as usize, (place[1] - first) as usize))
        .collect_vec();
    match cells.iter().duplicates().next() {
        Some(cell) => Err(damaged("list of cells", format!("it has {cell} twice"))),
        None => Ok(cells),
    }
}

/// A cell's notes may also be a flag for each digit.
fn flagged_marks(node: &Node) -> Result<DigitSet, ParseError> {
    match node.list() {
        Some(flags @ [Node { value: Value::Flag(_), .. }, ..]) if matches!(flags.len(), 9 | 10) => {
            Ok(DigitSet::from_bits(
                flags.iter().rev().take(9).fold(0, |bits, flag| bits << 1 | u16::from(!flag.is_nothing())),
            ))
        }
        _ if node.is_nothing() => Ok(DigitSet::EMPTY),
        _ => marks(node),
    }
}

fn plain_key(key: &str) -> String {
    let key = key.to_ascii_lowercase().replace('_', "");
    key.strip_prefix("is").unwrap_or(&key).into()
}

fn field<'a>(cell: &'a Node, names: &[&str]) -> Option<&'a Node> {
    cell.entries().iter().take(32).find(|(key, _)| names.contains(&plain_key(key).as_str())).map(|(_, node)| node)
}

fn of_cells(items: &[Node]) -> Option<Result<Record, Cause>> {
    let tokens = tokens(items)?;
    let side = side_of(tokens.len()).or((60..=100).contains(&tokens.len()).then_some(9))?;
    is_sudoku(&tokens, side).then(|| record(tokens))
}

/// Each row is a list or a string.
fn of_rows(items: &[Node]) -> Option<Result<Record, Cause>> {
    let row = |node: &Node| node.list().map_or_else(|| Some(Row::parse(node.text()?)?.tokens), tokens);
    let rows: Vec<_> = items.iter().take(18).map(row).collect::<Option<_>>()?;
    let width = commonest(rows.iter().map(Vec::len)).filter(|width| SIDES.contains(width))?;
    let tokens = rows.concat();
    let is_list_of_small_grids =
        width == 16 && tokens.iter().all(|token| token.value().map_or(!token.is_letter(), |value| value <= 4));
    if !(width * 2 / 3..=width + 1).contains(&items.len()) || is_list_of_small_grids || !is_sudoku(&tokens, width) {
        return None;
    }
    Some(match rows.iter().find(|row| row.len() != width) {
        Some(row) => Err(Cause::RowLength { found: row.len(), needed: width }),
        None if rows.len() != width => Err(Cause::Shape { rows: rows.len(), width }),
        None => record(tokens),
    })
}

fn tokens(cells: &[Node]) -> Option<Vec<Token>> {
    let has_value = |cell: &Node| !matches!(cell.value, Value::Object(_)) || field(cell, VALUE).is_some();
    (cells.len() <= 256 && cells.iter().any(has_value)).then(|| cells.iter().map(token).collect())?
}

fn token(cell: &Node) -> Option<Token> {
    match &cell.value {
        Value::Scalar(token) => Some(*token),
        Value::LongId(_) => Some(Token::Junk),
        Value::Text(text) => text.chars().nth(2).is_none().then(|| Token::parse(text.trim())),
        // The key for givens may hold the digit, and no flag.
        Value::Object(_) if let Some(value) = field(cell, VALUE) => {
            let given =
                field(cell, GIVEN).filter(|given| value.is_nothing() && given.number().is_some_and(|it| it > 0));
            token(given.unwrap_or(value))
        }
        Value::Object(entries) => {
            let is_cell =
                entries.is_empty() || [GIVEN, ENTRY, NOTES, ROW].iter().any(|names| field(cell, names).is_some());
            is_cell.then_some(Token::Symbol('.'))
        }
        Value::Flag(_) => Some(Token::Junk),
        Value::List(_) => None,
    }
}

/// Whether nearly all tokens fit the size, in the mix of a Sudoku: not a table of indices, flags or counts.
fn is_sudoku(tokens: &[Token], side: usize) -> bool {
    let count = |test: &dyn Fn(Token) -> bool| tokens.iter().filter(|&&token| test(token)).count();
    let strangers = count(&|token| token == Token::Junk || token.value() > Some(side as u32));
    let is_mixed = (1..=side as u32).all(|value| count(&|token| token.value() == Some(value)) <= side + side / 4);
    strangers * 24 < tokens.len() && is_mixed && !is_map(tokens) && (side == 9 || !tokens.iter().all_equal())
}
