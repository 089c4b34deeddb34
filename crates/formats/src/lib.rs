//! Reads puzzles from text, and writes them as text, drawings or pages to print.
//!
//! A [`Reader`] finds the puzzles in any text by its content, and a [`Writer`] writes them in one [`Format`].
//!
//! ```
//! # mod sudoku_pilot { pub use ::{formats}; }
//! use sudoku_pilot::formats::{Format, Reader, Writer};
//!
//! let text = "id;puzzle\n\
//!     1;800000000003600000070090200050007000000045700000100030001000068008500010090000400\n";
//! let mut writer = Writer::new(Vec::new(), Format::Grid);
//! for record in Reader::new(text.as_bytes()) {
//!     writer.board(&record?.puzzle, None)?;
//! }
//! assert!(writer.finish()?.starts_with(b"8 0 0 0 0 0 0 0 0\n0 0 3 6 0 0 0 0 0\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codes;
mod format;
mod puzzle;
mod read;
mod tags;
mod write;

pub use draw::{Book, Letterer, Lettering, Paper};
pub use format::{CannotHold, Format, UnknownFormat};
pub use puzzle::{MoreThanDigits, Puzzle};
pub use read::{Cause, ReadError, Reader, Record};
pub use tags::Tags;
pub use write::{Writer, to_bytes};

/// The first line of an `.spf` file.
const SPF_HEADER: &str = "#spf1.0";

/// The line above a killer that is drawn in characters. Its sums must not be read back as digits.
const KILLER_DRAWING: &str = "# A killer, drawn to look at. To keep it, use --json.";
/// The same for any other puzzle that its digits alone do not describe.
const VARIANT_DRAWING: &str = "# A variant, drawn to look at. To keep it, use --json.";

/// Whether a spreadsheet would run this field, once it has lost the apostrophes that guard it.
fn is_formula(field: &str) -> bool {
    field.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// A title as one line of at most 72 characters, too short to be taken for a puzzle when it is read back.
pub fn tidy_title(text: &str) -> Option<String> {
    let unprintable =
        |symbol: char| symbol.is_whitespace() || symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    let words = text.split(unprintable).filter(|word| !word.is_empty());
    let title: String = words.flat_map(|word| word.chars().chain([' '])).take(72).collect();
    (!title.is_empty()).then(|| title.trim_end().into())
}
