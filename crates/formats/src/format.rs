use std::fmt;
use std::str::FromStr;

use board::Position;

/// A way to write puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Nine lines of nine numbers, with 0 for empty.
    Grid,
    /// 81 characters, with `.` for empty.
    Line,
    /// `#spf1.0`, then lines with `_` for empty.
    Spf,
    /// SadMan's sections, which hold entries and notes too.
    Sdk,
    /// A table with the columns `puzzle`, `solution` and `title`.
    Csv,
    /// A framed grid for people.
    Pretty,
    /// One board object a line.
    Json,
    /// A drawing.
    Svg,
    /// Pages to print, with the solutions at the back.
    Pdf,
    /// A link to f-puzzles.com.
    FPuzzles,
    /// Perfect Sudoku's line, as killer forums use it.
    PerfectSudoku,
    /// A link to SudokuWiki's solver.
    SudokuWiki,
    /// A link to sudokuexchange.com.
    SudokuExchange,
    /// A link to SudokuPad.
    SudokuPad,
}

/// A format has no room for a killer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} cannot hold {what}: write it as json or f-puzzles", what = if *.0 == Format::PerfectSudoku { "a given in a cage" } else { "a killer's cages" })]
pub struct CannotHold(Format);

/// A name that is not one of [`Format::ALL`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a format: use one of {all}", all = itertools::join(Format::ALL, ", "))]
pub struct UnknownFormat(String);

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::Line,
        Self::Spf,
        Self::Sdk,
        Self::Csv,
        Self::Pretty,
        Self::Json,
        Self::Svg,
        Self::Pdf,
        Self::FPuzzles,
        Self::PerfectSudoku,
        Self::SudokuWiki,
        Self::SudokuExchange,
        Self::SudokuPad,
    ];

    /// The name that `--to` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Line => "line",
            Self::Spf => "spf",
            Self::Sdk => "sdk",
            Self::Csv => "csv",
            Self::Pretty => "pretty",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
            Self::FPuzzles => "f-puzzles",
            Self::PerfectSudoku => "perfect-sudoku",
            Self::SudokuWiki => "sudokuwiki",
            Self::SudokuExchange => "sudokuexchange",
            Self::SudokuPad => "sudokupad",
        }
    }

    /// The usual extension of a file, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Spf | Self::Sdk | Self::Csv | Self::Json | Self::Svg | Self::Pdf => self.name(),
            _ => "txt",
        }
    }

    /// The format that an extension stands for. `txt` stands for none, since several formats use it.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(Self::Json),
            "sdm" => Some(Self::Line),
            name => name.parse().ok(),
        }
    }

    /// The value for an HTTP `Content-Type` header.
    pub const fn media_type(self) -> &'static str {
        match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Json => "application/json",
            Self::Svg => "image/svg+xml",
            Self::Pdf => "application/pdf",
            _ => "text/plain; charset=utf-8",
        }
    }

    /// Whether it shows a player's entries and notes. The other formats hold the givens only.
    pub const fn holds_progress(self) -> bool {
        !matches!(self, Self::Grid | Self::Line | Self::Spf | Self::Csv | Self::PerfectSudoku | Self::SudokuExchange)
    }

    /// Fails if it would lose a part of this puzzle.
    pub fn must_hold(self, position: &Position) -> Result<(), CannotHold> {
        let holds = match self {
            Self::Pretty | Self::Json | Self::Svg | Self::Pdf | Self::FPuzzles | Self::SudokuPad => true,
            Self::PerfectSudoku => super::write::perfect_sudoku(position).is_some(),
            _ => position.rules().is_classic(),
        };
        if holds { Ok(()) } else { Err(CannotHold(self)) }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::ALL.iter().copied().find(|format| format.name() == name).ok_or_else(|| UnknownFormat(name.into()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
