//! The queue of what has been found in a text, and what the text has said about itself so far.

use std::collections::VecDeque;

use crate::Format;
use crate::read::found::{Found, Kind, Voice};
use crate::read::leftover::{Form, Leftover};

/// A section of an `.sdk` file. Each holds one grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Puzzle,
    State,
    Notes,
    Solution,
    Colours,
}

impl Section {
    pub fn parse(line: &str) -> Option<Self> {
        let name = line.strip_prefix('[').filter(|_| line.len() < 40)?.split_once(']')?.0;
        match name.to_ascii_lowercase().as_str() {
            "puzzle" => Some(Self::Puzzle),
            "state" => Some(Self::State),
            "pencilmarks" => Some(Self::Notes),
            "solution" => Some(Self::Solution),
            "colours" | "colors" | "pencilmarkcolours" | "pencilmarkcolors" => Some(Self::Colours),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Findings {
    /// What has been found and not yet handed on, in the order of the text.
    pub queue: VecDeque<Found>,
    /// The format that a header has announced.
    pub announced: Option<Format>,
    /// The section that is still waiting for its grid.
    section: Option<Section>,
}

impl Findings {
    pub fn section(&self) -> Option<Section> {
        self.section
    }

    pub fn open(&mut self, section: Section) {
        self.section = Some(section);
        if section == Section::Puzzle {
            self.announced = Some(Format::Sdk);
        }
    }

    /// Adds a grid of plain cells. Only its section can say whether it is a puzzle or a state.
    pub fn add_cells(&mut self, mut found: Found) {
        match (found.board(), self.section) {
            (Some(board), Some(Section::Puzzle)) => board.kind = Kind::Puzzle,
            (Some(board), Some(Section::State)) => board.kind = Kind::State,
            _ => {}
        }
        self.add(found);
    }

    /// Adds anything. A grid, or an error in its place, ends the open section.
    pub fn add(&mut self, found: Found) {
        match (self.section.take_if(|_| found.counts()), found) {
            (Some(Section::Colours), Found::Board(board)) => {
                let colours = Leftover::new("[Colours]", "", Form::Work);
                self.queue.push_back(Found::aside(colours, board.record.line, Voice::Data));
            }
            (Some(Section::Solution | Section::Colours), _) => {}
            (_, found) => self.queue.push_back(found),
        }
    }
}
