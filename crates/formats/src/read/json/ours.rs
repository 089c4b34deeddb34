//! The JSON that we write ourselves: boards, scans, saved games and backups.

use itertools::Itertools;

use super::lists::marks;
use super::stated;
use crate::Format;
use crate::read::apps::keys;
use crate::read::error::{Cause, damaged};
use crate::read::found::{Found, Kind};
use crate::read::grid::symbols::with_plain_digits;
use crate::read::record::Record;
use crate::read::tree::Node;
use board::{Cell, CellSet, Doubts, Grid, NINE, ParseError, Position, Rules, Side};
use game::{LoadError, StoredGame};

/// The key that marks a backup of the play page.
pub const BACKUP_MARK: &str = "sudoku_pilot_backup";

/// A board under these rules, or the mark of an input that gave none.
pub fn board(object: &Node, rules: &Rules) -> Option<Result<Record, Cause>> {
    let text = |key| object.get(key).and_then(Node::text);
    let empty = rules.beyond_killer().map(|_| Grid::empty(rules.side()).to_string());
    let digits = match &empty {
        Some(empty) => Some(stated::digits(object).unwrap_or(empty)),
        // Short texts, and those of a 16×16, are left to the readers that know the other ways to spell them.
        None => text("digits").filter(|digits| rules.has_cages() || digits.len() > 36 && digits.len() != 256),
    };
    let position =
        digits.map(|digits| position(rules.side(), text("givens").unwrap_or(digits), digits, object.get("notes")));
    let position = position.map(|read| read.map(|position| position.under(rules.clone())));
    if !matches!(text("status"), Some("unsure" | "refused" | "invalid")) || text("puzzle").is_some() {
        let leftovers = || {
            let has_regions = text("regions").is_some();
            let regions = if has_regions { "regions" } else { "" };
            // A scan names the rules that it has spelled out in the other keys.
            let of_scan = if text("status") == Some("read") { "kind symbols is_solution grid" } else { "" };
            keys::others(object, format!("givens digits notes cages constraints {regions} {of_scan}").trim())
        };
        return position.map(|position| Ok(Record::standard(position?, Format::Json).leaving(leftovers())));
    }
    let reason = text("reason").unwrap_or("it gives no reason").replace(char::is_control, " ");
    let entries = cells(object, "unsure_entries", rules.side()).filter(|entries| !entries.is_empty());
    Some(Err(match (position, cells(object, "unsure", rules.side())) {
        (Some(Ok(guess)), Some(cells)) if entries == Some(cells) => {
            Cause::UnsureEntries { guess: Box::new(guess), cells }
        }
        (Some(Ok(guess)), Some(cells)) if !rules.has_cages() => Cause::Unsure { guess: Box::new(guess), cells, reason },
        // Only the picture can say how a corrected sum changes the other doubts.
        (Some(Ok(_)), Some(_)) => Cause::Refused(format!("{reason}; read the picture again, and correct it there")),
        _ => Cause::Refused(reason),
    }))
}

/// A scan's doubts about givens and notes go with its board, whether or not its digits are sure.
pub fn with_doubts(mut found: Found, object: &Node) -> Found {
    let side = object.get("digits").and_then(Node::text).and_then(|digits| Side::of_area(digits.len())).unwrap_or(NINE);
    // Where a list cannot be read, any cell may be in it.
    let [givens, notes] = ["unsure_givens", "unsure_notes"].map(|key| cells(object, key, side).unwrap_or(side.cells()));
    match &mut found {
        Found::Board(board) => board.record.doubts = Doubts { givens, notes },
        Found::Fault(error) => error.doubts = Doubts { givens, notes },
        _ => {}
    }
    found
}

fn cells(object: &Node, key: &str, side: Side) -> Option<CellSet> {
    object
        .list_under(&[key])
        .iter()
        .map(|cell| cell.text()?.parse::<Cell>().ok().filter(|&cell| side.cells().contains(cell)))
        .collect()
}

fn position(side: Side, givens: &str, digits: &str, notes: Option<&Node>) -> Result<Position, ParseError> {
    let notes = notes.and_then(Node::list).unwrap_or_default().iter().map(marks).try_collect()?;
    let grid = |text| Grid::parse(side, &with_plain_digits(text));
    Position::with_digits(grid(givens)?, grid(digits)?)?.with_notes(notes)
}

pub fn saved_game(bytes: &[u8]) -> Option<Result<Record, Cause>> {
    match StoredGame::load(bytes) {
        Err(LoadError::NotASave) => None,
        Err(error) => Some(Err(Cause::Game(error))),
        Ok(game) => {
            let record = Record::standard(game.position_to_keep(), Format::Json);
            Some(Ok(Record { game: Some(Box::new(game)), ..record }))
        }
    }
}

/// The games and the saves among the files of a backup.
pub fn in_backup(backup: &Node) -> Option<Vec<Found>> {
    backup.get(BACKUP_MARK)?;
    let game = |file: &Node| {
        file.get("name")?.text().filter(|name| name.starts_with("games/") || name.starts_with("saves/"))?;
        let bytes = data_encoding::BASE64.decode(file.get("base64")?.text()?.as_bytes()).unwrap_or_default();
        let record = saved_game(&bytes).unwrap_or_else(|| Err(damaged("backup", "one of its games is damaged")));
        Some(Found::of(record, file.line, Kind::Puzzle))
    };
    Some(backup.list_under(&["files"]).iter().filter_map(game).collect())
}
