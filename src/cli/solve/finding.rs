//! What is said of a puzzle beside its solution, for any size.

use serde::Serialize;

use super::batch::shape;
use board::CellSet;
use formats::OtherGrid;
use hints::{Diagnosis, Status};

/// Its fields are keys of the JSON answer, and are left out when empty.
#[derive(Default, Serialize)]
pub struct Finding {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clashes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<CellSet>,
}

impl From<Diagnosis> for Finding {
    fn from(Diagnosis { reason, clashes, mistakes, .. }: Diagnosis) -> Self {
        Self {
            reason,
            clashes: clashes.iter().map(|cell| cell.to_string()).collect(),
            mistakes: mistakes.first().map(|_| mistakes),
        }
    }
}

impl Finding {
    pub fn of_other_size(grid: &OtherGrid, solutions: u64) -> Self {
        let name = |cell: usize| format!("r{}c{}", cell / grid.side() + 1, cell % grid.side() + 1);
        let because = |reason: &str| Self { reason: Some(reason.into()), ..Self::default() };
        match solutions {
            0 if let Some(cells) = shape(grid).clash(grid.values()) => {
                let (digit, [a, b]) = (grid.spell(grid.values()[cells[0]]), cells.map(name));
                let finding = because(&format!("the clues clash: {a} and {b} both hold {digit}"));
                Self { clashes: vec![a, b], ..finding }
            }
            0 => because("the puzzle has no solution"),
            1 => Self::default(),
            _ => because(Status::SEVERAL),
        }
    }
}
