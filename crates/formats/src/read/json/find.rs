//! The puzzles in a JSON value, under any keys and at any depth. What holds no puzzle is left over for those beside it.

use itertools::Itertools;

use super::{lists, ours, stated};
use crate::read::apps::setters::F_PUZZLES_CELL;
use crate::read::apps::{cages, f_puzzles, ipuz, keys, libre_sudoku, sudoku_pad};
use crate::read::error::{Cause, ReadError, damaged};
use crate::read::found::{Found, Kind, Voice};
use crate::read::leftover::{Distance, Leftover, Nature, has_any, is_among};
use crate::read::record::Record;
use crate::read::state::{adopt, keeps};
use crate::read::text::Text;
use crate::read::tree::{Node, Value};
use crate::{Format, Puzzle, tidy_title};
use board::{Grid, NINE, Position, Rules};
use game::SAVE_FORMAT;

/// The most leftovers of a collection that go with each of its puzzles.
const MOST_SHARED: usize = 8;

/// The puzzles of a value that stands by itself. If it has none, it may still speak of those around it.
pub fn find_or_set_aside(key: &str, node: &Node) -> Vec<Found> {
    let found = if key.is_empty() { find(node) } else { under_keys(&[(key, node)], None).0 };
    let aside = |leftover| Found::aside(leftover, node.line, Voice::Data);
    if found.is_empty() { keys::leftovers(key, node).into_iter().map(aside).collect() } else { found }
}

fn find(node: &Node) -> Vec<Found> {
    let mut found = in_value(node);
    // An object's id names its puzzle only if it has just one. That of an inner object comes first.
    if let Some(tags) = found.iter_mut().exactly_one().ok().and_then(Found::tags) {
        let id = || node.get("id").map(Node::to_json).filter(|id| id.is_string() || id.is_number());
        tags.id = tags.id.take().or_else(id);
        let columns = node.get("columns").map(Node::entries).unwrap_or_default();
        tags.columns.extend(columns.iter().filter_map(|(name, it)| Some((name.to_string(), it.text()?.into()))));
    }
    found
}

fn in_value(node: &Node) -> Vec<Found> {
    let one = |record| vec![Found::of(record, node.line, Kind::Puzzle)];
    match &node.value {
        Value::Text(text) if text.len() >= 16 => in_text(text, node.line),
        Value::Scalar(_) | Value::LongId(_) | Value::Flag(_) | Value::Text(_) => Vec::new(),
        Value::List(items) if let Some(record) = lists::grid(items) => vec![Found::of(record, node.line, Kind::Line)],
        Value::List(items) => {
            let (found, others): (Vec<_>, Vec<_>) =
                items.iter().map(|it| (it, find(it))).partition(|it| !it.1.is_empty());
            let found = found.into_iter().flat_map(|(_, found)| found).collect_vec();
            leaving(found, || others.iter().flat_map(|(item, _)| keys::leftovers("", item)).collect())
        }
        Value::Object(_) if node.get("format").and_then(Node::text) == Some(SAVE_FORMAT) => {
            one(Err(damaged("saved game", "it stands inside other JSON")))
        }
        Value::Object(_) if let Some(record) = of_a_setter(node) => one(record),
        Value::Object(_) if let Some(found) = libre_sudoku::in_object(node).or_else(|| ours::in_backup(node)) => found,
        Value::Object(_) => in_object(node).unwrap_or_else(|cause| one(Err(cause))),
    }
}

/// The puzzle of an object from f-puzzles or SudokuPad.
fn of_a_setter(object: &Node) -> Option<Result<Record, Cause>> {
    let has = |key| !object.list_under(&[key]).is_empty();
    let cells = |key| object.list_under(&[key]).iter().filter_map(Node::list).flatten();
    // Both write an empty cell as an object with no value in it.
    let is_blank = |cell: &Node| match &cell.value {
        Value::Object(entries) => entries.iter().all(|(key, _)| is_among(key, F_PUZZLES_CELL)),
        _ => false,
    };
    let has_blank = |key| cells(key).any(is_blank);
    let is_given = |cell: &Node| cell.entries().iter().map(|(key, _)| &**key).take(2).eq(["value", "given"]);
    let is_full = || cells("grid").next().is_some() && cells("grid").all(is_given);
    if has("killercage") || object.get("size").is_some() && (has_blank("grid") || is_full()) {
        Some(f_puzzles::read(object))
    } else {
        let is_pad =
            has("cages") && cells("cells").next().is_some() || object.get("regions").is_some() && has_blank("cells");
        is_pad.then(|| sudoku_pad::read(object))
    }
}

/// The puzzles in a string. Its other lines become their leftovers.
fn in_text(text: &str, line: usize) -> Vec<Found> {
    let (mut found, mut leftovers, mut title) = (Vec::new(), Vec::new(), None);
    for mut item in Text::read_all(text, line) {
        if let Found::Aside(aside) = item {
            title = tidy_title(&aside.leftover.content).filter(|_| aside.voice != Voice::Data);
            leftovers.push(aside.leftover);
            continue;
        }
        if let Some(board) = item.board() {
            (board.record.format, board.record.title) = (Format::Json, board.record.title.take().or(title.take()));
            board.record.leftovers.append(&mut leftovers);
        }
        found.push(item);
    }
    if let Some(board) = found.last_mut().and_then(Found::board) {
        board.record.leftovers.append(&mut leftovers);
    }
    found
}

/// Gives each puzzle the leftovers of the list or object that it stands in.
fn leaving(mut found: Vec<Found>, leftovers: impl FnOnce() -> Vec<Leftover>) -> Vec<Found> {
    let mut leftovers = if found.is_empty() { Vec::new() } else { leftovers() };
    if found.len() > 1 {
        leftovers.sort_by_cached_key(|leftover| std::cmp::Reverse(leftover.nature(false)));
        leftovers.truncate(MOST_SHARED);
        // "Classic and killer puzzles" is true of the collection, and not of each of them.
        let is_about_all =
            |it: &&mut Leftover| it.name.is_empty() || has_any(&it.name, "comment description name title");
        leftovers.iter_mut().filter(is_about_all).for_each(|leftover| leftover.distance = Distance::Near);
    }
    found.iter_mut().filter_map(Found::board).for_each(|board| board.record.leftovers.extend(leftovers.clone()));
    found
}

fn in_object(object: &Node) -> Result<Vec<Found>, Cause> {
    let title = ["title", "name"].iter().find_map(|key| object.get(key)?.text());
    let mut entries = object.entries().iter().map(|(key, node)| (&**key, node)).collect_vec();
    let is_ipuz = ipuz::is_one(object);
    let (rules, of_cages) = match stated::rules(object) {
        Some(stated) => stated?,
        None if is_ipuz => Default::default(),
        None => take_cages(object, &mut entries)?,
    };
    if let Some(record) = ours::board(object, &rules) {
        let found = Found::of(record.map(|record| record.leaving(of_cages)), object.line, Kind::Puzzle);
        return Ok(vec![ours::with_doubts(named(found, title), object)]);
    }
    let notes = take(&mut entries, "candidates marks notes pencil pencilmarks", lists::notes);
    let givens = take(&mut entries, "fixed given givens initial locked original prefilled readonly", lists::mask);
    let (mut found, mut others) = under_keys(&entries, title);
    if found.is_empty() && !rules.is_classic() {
        found.push(named(Found::new(Ok(Grid::empty(NINE).into()), object.line, Format::Json, Kind::Puzzle), title));
    }
    let only_board = found.iter_mut().exactly_one().ok().and_then(Found::board);
    if let Some(position) = only_board.and_then(|board| board.record.position_mut()) {
        if let Some((_, givens)) = givens.filter(|_| position.entries().is_empty()) {
            let digits = *position.digits();
            *position = Position::with_digits(digits.only(givens), digits)?;
        }
        if let Some((_, notes)) = notes {
            *position = position.clone().with_notes(notes)?;
        }
        if !rules.is_classic() {
            *position = position.clone().under(rules);
        }
    } else if rules.is_classic() || matches!(found[..], [Found::Fault(_)]) {
        others.extend(notes.map(|(entry, _)| entry));
    } else {
        return Err(damaged("killer", "its cages stand beside something else than one 9×9 board"));
    }
    let leftovers = || others.iter().flat_map(|(key, node)| keys::leftovers(key, node)).chain(of_cages).collect();
    if !is_ipuz {
        return Ok(leaving(found, leftovers));
    }
    for position in found.iter_mut().filter_map(Found::board).map(|board| board.record.puzzle.position_mut()) {
        *position = position.clone().under(ipuz::rules(object, position.side())?);
    }
    Ok(leaving(found, || ipuz::leftovers(object)))
}

/// Takes the first entry whose key has one of these words, and whose value can be read in this way.
fn take<'a, T>(entries: &mut Vec<Entry<'a>>, words: &str, read: fn(&Node) -> Option<T>) -> Option<(Entry<'a>, T)> {
    let readable = |(at, (key, node)): (usize, &Entry)| Some((at, read(node).filter(|_| has_any(key, words))?));
    let (at, value) = entries.iter().enumerate().find_map(readable)?;
    Some((entries.remove(at), value))
}

/// Takes the cages from among the keys, and with them the solution, since a killer may have no other grid.
fn take_cages(object: &Node, entries: &mut Vec<(&str, &Node)>) -> Result<(Rules, Vec<Leftover>), Cause> {
    let is_cages = |&(key, node): &(&str, &Node)| {
        ["cages", "killerCages", "killer_cages"].iter().any(|name| key.eq_ignore_ascii_case(name)) && !node.is_nothing()
    };
    let Some(at) = entries.iter().position(is_cages) else { return Ok(Default::default()) };
    let nodes = entries.remove(at).1.list().ok_or_else(|| damaged("list of cages", "it is no list"))?;
    entries.retain(|(key, _)| Role::of(key) != Role::Answer);
    cages::in_json(nodes, object.get("solution").and_then(|solution| Grid::parse(NINE, solution.text()?).ok()))
}

/// A board that has a key or an object to itself is a puzzle of its own.
fn named(mut found: Found, title: Option<&str>) -> Found {
    if let Some(board) = found.board() {
        board.kind = Kind::Puzzle;
        board.record.title = board.record.title.take().or_else(|| tidy_title(title?));
    }
    found
}

/// What a key says about the grids under it.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Answer,
    /// Earlier or later positions of a game.
    History,
    /// The player's entries, with or without the givens.
    State,
    /// A word like `board`, with no number or level.
    Plain,
    Name,
}

impl Role {
    pub fn of(key: &str) -> Self {
        let lowered = key.to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| lowered.contains(part));
        if has(&["solution", "solved", "answer"]) && !has(&["unsol"]) {
            Self::Answer
        } else if has(&["history", "undo", "redo", "steps"]) {
            Self::History
        } else if has(&["state", "current", "progress", "entries", "user", "play", "saved", "work"])
            && !has(&["initial"])
        {
            Self::State
        } else if has(&["puzzle", "board", "grid", "sudoku", "given", "value", "data", "qu", "mission", "cells"])
            && !has(&["easy", "easier", "medium", "hard", "expert", "evil"])
            && !key.contains(char::is_numeric)
        {
            Self::Plain
        } else {
            Self::Name
        }
    }
}

type Entry<'a> = (&'a str, &'a Node);

/// The puzzles under an object's keys, without the solutions and the states beside them. The keys that hold no
/// puzzle are given too.
fn under_keys<'a>(entries: &[Entry<'a>], title: Option<&str>) -> (Vec<Found>, Vec<Entry<'a>>) {
    let mut groups = entries.iter().map(|&(key, node)| (key, find(node))).collect_vec();
    groups.retain(|(_, found)| !found.is_empty());
    // Beside a puzzle, a short link is its source.
    let is_link = |found: &[Found]| matches!(found, [Found::Fault(ReadError { cause: Cause::ShortLink, .. })]);
    let is_extra =
        |(key, found): &(&str, Vec<Found>)| matches!(Role::of(key), Role::Answer | Role::History) || is_link(found);
    let blank = entries.iter().find(|(key, node)| Role::of(key) == Role::Plain && node.is_nothing());
    if !groups.iter().all(is_extra) {
        groups.retain(|group| !is_extra(group));
    } else if let Some((_, node)) = blank.filter(|_| !groups.is_empty()) {
        return (vec![Found::Fault(Cause::MissingPuzzle.at(node.line))], Vec::new());
    }
    let used: std::collections::HashSet<_> = groups.iter().map(|&(key, _)| key).collect();
    let others =
        entries.iter().copied().filter(|(key, _)| !used.contains(key) && Role::of(key) != Role::Answer).collect();
    // Among a few fields, the puzzle may come after what belongs to it. More fields than that are a collection.
    if groups.len() <= 4 && groups.iter().all(|(_, found)| matches!(found[..], [Found::Board(_)])) {
        let blanks = |(key, found): &mut (&str, Vec<Found>)| {
            (Role::of(key) != Role::State, found[0].board().map(|board| blanks(&board.record.puzzle)))
        };
        if let Some(index) = groups.iter_mut().map(blanks).position_max() {
            let (key, mut puzzle) = groups.remove(index);
            groups.retain_mut(|(key, other)| !absorbs(&mut puzzle[0], &mut other[0], Role::of(key)));
            groups.insert(index.min(groups.len()), (key, puzzle));
        }
    }
    let title = title.filter(|_| groups.len() == 1);
    let name_each = |(key, found): (&str, Vec<Found>)| {
        let name = (Role::of(key) == Role::Name).then_some(key);
        let as_title = Leftover::text(key);
        let found = leaving(found, || Vec::from_iter((as_title.nature(false) >= Nature::Mention).then_some(as_title)));
        match <[Found; 1]>::try_from(found) {
            Ok([one]) => vec![named(one, title.or(name))],
            Err(several) => several,
        }
    };
    (groups.into_iter().flat_map(name_each).collect(), others)
}

fn blanks(puzzle: &Puzzle) -> usize {
    puzzle.givens().values().iter().filter(|&&value| value == 0).count()
}

/// Whether `other` is the solution or the state of `puzzle`, which then takes the state's entries and leftovers.
fn absorbs(puzzle: &mut Found, other: &mut Found, role: Role) -> bool {
    let (Some(puzzle), Some(other)) = (puzzle.board(), other.board()) else { return false };
    let (puzzle, other) = (&mut puzzle.record, &mut other.record);
    let (givens, values) = (puzzle.puzzle.givens().values(), other.puzzle.givens().values());
    let keeps_givens = keeps(&values, &givens) && givens.iter().any(|&given| given > 0);
    let is_solution = keeps_givens && blanks(&other.puzzle) == 0 && blanks(&puzzle.puzzle) > 0;
    let agrees = givens.iter().zip(&values).all(|(&given, &value)| given == 0 || value == 0 || given == value);
    let is_state = role == Role::State && agrees || role == Role::Plain && keeps_givens && !is_solution;
    let belongs = (is_solution || is_state) && other.puzzle.position().is_ok();
    if belongs && is_state {
        adopt(puzzle.puzzle.position_mut(), &other.puzzle);
    }
    if belongs {
        puzzle.leftovers.append(&mut other.leftovers);
    }
    belongs
}
