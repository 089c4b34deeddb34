use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::ParseError;

/// One of 1 to 16. It is a number in JSON and in sentences, and one of `1` to `9` and `A` to `G` in a line of cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, if any board has it. [`Side::digit`](crate::Side::digit) asks about one board.
    #[inline]
    pub(crate) const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(value) if value.get() <= 16 => Some(Self(value)),
            _ => None,
        }
    }

    pub(crate) fn from_char(symbol: char) -> Option<Self> {
        Self::new(symbol.to_digit(17).filter(|_| !symbol.is_lowercase())? as u8)
    }

    /// The digit with an index that is known to be on the board.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 16);
        Self(NonZeroU8::MIN.saturating_add(index as u8 & 15))
    }

    /// The value, from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The value less one, for indexing.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but it spares a table of 16 its bounds check.
        (self.get() as usize - 1) & 15
    }

    /// Its character in a line of cells.
    #[inline]
    pub const fn to_char(self) -> char {
        b"123456789ABCDEFG"[self.index()] as char
    }
}

impl From<Digit> for u8 {
    #[inline]
    fn from(digit: Digit) -> Self {
        digit.get()
    }
}

impl TryFrom<u8> for Digit {
    type Error = ParseError;

    fn try_from(value: u8) -> Result<Self, ParseError> {
        Self::new(value).ok_or_else(|| ParseError::Digit(value.to_string()))
    }
}

impl FromStr for Digit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let value = text.parse().ok().filter(|_| !text.starts_with(['+', '0']));
        value.and_then(Self::new).ok_or_else(|| ParseError::Digit(text.into()))
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
