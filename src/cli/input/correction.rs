//! Applies the user's corrections to cells of a picture that were misread or are in doubt.

use std::str::FromStr;

use anyhow::{bail, ensure};

use super::Place;
use super::doubts::with_givens_in;
use crate::cli::report;
use board::{Cell, CellSet, Digit, DigitSet, Doubts, ParseError, Position, Side};
use vision::Reading;

/// The user's statement of what a picture really shows.
#[derive(Clone, Copy, Debug)]
pub enum Correction {
    Digit(Cell, Option<Digit>),
    /// The sum of the cage that a cell is in.
    Sum(Cell, u8),
    /// Whether a digit is a given. With no cell, this applies to every digit that could be a given or an entry.
    Given(Option<Cell>, bool),
}

pub struct Corrections {
    pub set: Vec<Correction>,
    /// Whether a board may go on without its unsure entries.
    pub leaves_out_entries: bool,
}

impl FromStr for Correction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (cell, value) = text
            .split_once('=')
            .ok_or("write it like r4c5=7, r4c5=0 for an empty cell, r4c5=given, r4c5=entry, or cage:r4c5=17")?;
        if let Some(cell) = cell.strip_prefix("cage:") {
            let sum = value.parse().map_err(|_| format!("{value:?} is not a sum: use 1 to 45"))?;
            return cell.parse().map(|cell| Self::Sum(cell, sum)).map_err(|error: ParseError| error.to_string());
        }
        if matches!(value, "given" | "entry") {
            let cell = (cell != "unsure").then(|| cell.parse()).transpose();
            return cell.map(|cell| Self::Given(cell, value == "given")).map_err(|error: ParseError| error.to_string());
        }
        let digit = if matches!(value, "" | "0" | "." | "_") { Ok(None) } else { value.parse().map(Some) };
        digit.and_then(|digit| Ok(Self::Digit(cell.parse()?, digit))).map_err(|error: ParseError| error.to_string())
    }
}

impl Correction {
    fn must_fit(self, side: Side) -> Result<(), ParseError> {
        let (cell, digit) = match self {
            Self::Digit(cell, digit) => (Some(cell), digit),
            Self::Sum(cell, _) => (Some(cell), None),
            Self::Given(cell, _) => (cell, None),
        };
        side.must_have(CellSet::from_iter(cell), DigitSet::from_iter(digit))
    }

    pub fn apply_to_reading(self, reading: &mut Reading) -> anyhow::Result<()> {
        self.must_fit(reading.position().side())?;
        match self {
            Self::Digit(cell, digit) => reading.set(cell, digit),
            Self::Given(cell, is_given) => {
                reading.set_givens(digits_meant(cell, reading.position(), reading.doubts())?, is_given)
            }
            Self::Sum(cell, sum) => {
                ensure!(
                    reading.position().rules().cage_of(cell).is_some(),
                    "--set names the cage of {cell}, which is in none"
                );
                reading.set_sum(cell, sum)?;
            }
        }
        Ok(())
    }

    /// An entry stays an entry; any other cell becomes a given.
    pub(super) fn apply(self, position: &mut Position, doubts: &mut Doubts) -> anyhow::Result<()> {
        self.must_fit(position.side())?;
        let (corrected, digit) = match self {
            Self::Digit(cell, digit) => (cell, digit),
            Self::Sum(..) => bail!("--set corrects a sum only in a picture: fix it in the file"),
            Self::Given(cell, is_given) => {
                let (cells, givens) = (digits_meant(cell, position, *doubts)?, position.givens().filled());
                *position = with_givens_in(position, if is_given { givens | cells } else { givens - cells });
                doubts.givens -= cells;
                return Ok(());
            }
        };
        let mut givens = *position.givens();
        if !position.entries().contains(corrected) {
            givens[corrected] = digit;
        }
        let old = std::mem::replace(position, position.with_givens(givens));
        for cell in old.cells() {
            position.enter(cell, if cell == corrected { digit } else { old.digits()[cell] });
            position.set_notes(cell, old.notes(cell));
        }
        Ok(())
    }
}

fn digits_meant(cell: Option<Cell>, position: &Position, doubts: Doubts) -> anyhow::Result<CellSet> {
    let Some(cell) = cell else { return Ok(doubts.givens & position.digits().filled()) };
    ensure!(position.digits()[cell].is_some(), "{cell} is empty: first give it a digit with --set {cell}=DIGIT");
    Ok(cell.into())
}

impl Corrections {
    /// Whether there is doubt, and each cell in doubt has been corrected.
    pub fn settle(&self, unsure: CellSet) -> bool {
        !unsure.is_empty() && unsure.is_subset(self.cells())
    }

    /// Gives each unsure entry its correction. Those without one are left empty, with a warning.
    pub fn correct_entries(&self, mut position: Position, unsure: CellSet, place: &Place) -> Position {
        for cell in unsure {
            position.enter(cell, self.digits().filter(|it| it.0 == cell).last().and_then(|it| it.1));
        }
        let cells = unsure - self.cells();
        if let Some(first) = cells.first() {
            report(format_args!(
                "{place}: left out what is written in {cells}, which is hard to read (say what it is with --set {first}=DIGIT)"
            ));
        }
        position
    }

    fn cells(&self) -> CellSet {
        self.digits().map(|(cell, _)| cell).collect()
    }

    fn digits(&self) -> impl Iterator<Item = (Cell, Option<Digit>)> {
        self.set
            .iter()
            .filter_map(|&it| if let Correction::Digit(cell, digit) = it { Some((cell, digit)) } else { None })
    }
}
