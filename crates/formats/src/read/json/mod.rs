//! JSON: where a document starts and ends, and what is done with one that is large or broken.

mod find;
mod gather;
mod lists;
mod ours;
mod stated;
mod walk;

pub use gather::gather;
use gather::lists_cages;
pub use walk::Walk;

use super::apps::libre_sudoku;
use super::found::{Found, Kind};
use super::grid::row::Row;
use super::input::Document;
use super::text::Text;
use super::tree::{self, Node};
use crate::Format;
use game::SAVE_FORMAT;

/// Whether a line opens JSON, rather than a section, a time stamp or one row in brackets.
pub fn starts(line: &str) -> bool {
    let line = line.trim();
    let next = line.get(1..).unwrap_or_default().trim_start();
    match line.as_bytes().first() {
        _ if lists_cages(line) || line.contains(SAVE_FORMAT) && line.contains('{') => true,
        Some(b'"') => line.ends_with('"') && line.contains("\\n"),
        Some(b'{') => next.is_empty() || next.starts_with('"') || next.starts_with("{{{"),
        Some(b'[') if next.is_empty() || next.starts_with(['[', '{']) => true,
        Some(b'[') => {
            let is_row = line.contains(']') && Row::parse(line).is_some_and(|row| row.width() <= 18);
            !is_row
                && (line.contains(',') || line.ends_with("\"]"))
                && next.starts_with(|first: char| first == '"' || first == 'n' || first.is_ascii_digit())
        }
        _ => false,
    }
}

/// Feeds `text` what a document holds. For a large document it gives a [`Walk`] instead, which does that in steps.
pub fn read(document: Document, text: &mut Text) -> Option<Walk> {
    let (content, first_line) = (document.content.trim_end(), document.first_line);
    let is_save = content.contains(SAVE_FORMAT);
    // The parts of a backup refer to each other, so it is read whole however large it is.
    let is_backup = || [ours::BACKUP_MARK, libre_sudoku::MARK].iter().any(|mark| content.contains(mark));
    let saved_game = || ours::saved_game(content.trim_start_matches(|symbol| !matches!(symbol, '{' | '[')).as_bytes());
    let found = match is_save.then(saved_game).flatten() {
        Some(record) => vec![Found::of(record, first_line, Kind::Puzzle)],
        None if content.len() > Walk::WINDOW && !is_backup() => {
            begin(text);
            return Some(Walk::new(document));
        }
        None => match Node::parse_all(content, first_line) {
            Ok(nodes) if let Some(record) = lists::of_candidates(&nodes) => {
                vec![Found::of(record, first_line, Kind::Line)]
            }
            Ok(nodes) => nodes.iter().flat_map(|node| find::find_or_set_aside("", node)).collect(),
            // These are not salvaged, because a part of one would pass for the whole.
            Err(fault) if is_save || is_backup() || fault.is_too_deep() || lists_cages(content) => {
                vec![Found::Fault(fault.into())]
            }
            Err(fault) if content.starts_with("{\"") && !content.contains('\n') => vec![Found::Fault(fault.into())],
            Err(fault) => vec![Found::Fault(salvage(content, first_line, fault, text)?.into())],
        },
    };
    begin(text);
    found.into_iter().for_each(|found| text.findings.add(found));
    None
}

fn begin(text: &mut Text) {
    text.close_block();
    text.findings.announced.get_or_insert(Format::Json);
}

/// Reads a document that does not parse as plain text instead. That suits source code, which is often nearly JSON, and
/// it saves what it can of a broken document.
/// Gives the fault back if it is still to be reported.
fn salvage(content: &str, first_line: usize, fault: tree::Fault, text: &mut Text) -> Option<tree::Fault> {
    let before = text.findings.queue.len();
    content.lines().zip(first_line..).for_each(|(line, number)| text.line(line, number));
    if !fault.is_cut_short() && !content.contains('"') {
        return None;
    }
    text.close_block();
    match text.findings.queue.iter().skip(before).rfind(|found| found.counts()) {
        Some(Found::Fault(_)) => None,
        last => (fault.is_cut_short() || last.is_none()).then_some(fault),
    }
}
