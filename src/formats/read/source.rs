//! Bytes into numbered lines, whatever the encoding and the line ends.

use std::io::{BufRead, ErrorKind};

use super::{Cause, MAX_BYTES, ReadError};
use crate::board::Grid;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or Latin-1 in a line that is not.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
}

impl Encoding {
    /// Without a byte-order mark, UTF-16 shows by the zero half of its first character.
    fn of(start: &[u8]) -> Self {
        match start {
            [0xFF] | [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Self::Utf16 { big_endian: false },
            [0xFE | 0] | [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, ..] => Self::Utf16 { big_endian: true },
            _ => Self::Bytes,
        }
    }

    fn width(self) -> usize {
        if self == Self::Bytes { 1 } else { 2 }
    }

    /// The value of one code unit.
    fn unit(self, bytes: &[u8]) -> u16 {
        match self {
            Self::Bytes => bytes[0].into(),
            Self::Utf16 { big_endian: true } => u16::from_be_bytes([bytes[0], bytes[1]]),
            Self::Utf16 { big_endian: false } => u16::from_le_bytes([bytes[0], bytes[1]]),
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        let units = || bytes.chunks_exact(self.width()).map(|unit| self.unit(unit));
        let mut text = match (self, str::from_utf8(bytes)) {
            (Self::Bytes, Ok(text)) => text.to_owned(),
            _ => char::decode_utf16(units()).map(|symbol| symbol.unwrap_or(char::REPLACEMENT_CHARACTER)).collect(),
        };
        // Files that were joined have byte-order marks in the middle, and DOS files end in Ctrl-Z.
        const INVISIBLE: [char; 4] = ['\0', '\x1a', '\u{200b}', '\u{feff}'];
        if text.contains(INVISIBLE) {
            text.retain(|symbol| !INVISIBLE.contains(&symbol));
        }
        text
    }
}

const LF: u16 = b'\n' as u16;
const CR: u16 = b'\r' as u16;

pub struct Source<R> {
    input: R,
    encoding: Option<Encoding>,
    /// What has come of the next line.
    partial: Vec<u8>,
    /// A line ends at its CR, so that nothing waits for the LF that may follow.
    after_cr: bool,
    /// Whether `input` holds bytes, so that looking at them cannot block.
    buffered: bool,
    /// The number of the last line handed out.
    pub line: usize,
}

impl<R: BufRead> Source<R> {
    pub fn new(input: R) -> Self {
        Self { input, encoding: None, partial: Vec::new(), after_cr: false, buffered: false, line: 0 }
    }

    pub fn next_line(&mut self) -> Result<Option<String>, ReadError> {
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other.map_err(Cause::Io)?,
            };
            if self.encoding.is_none() {
                refuse_binary(buffer)?;
            }
            let encoding = *self.encoding.get_or_insert_with(|| Encoding::of(buffer));
            if buffer.is_empty() {
                return Ok((!self.partial.is_empty()).then(|| self.take_line(encoding)));
            }
            // Stop one past anything that may end the line: in UTF-16 that byte may be either half of its unit.
            let room = MAX_BYTES + 2 - self.partial.len().min(MAX_BYTES);
            let taken = match self.partial.len() % encoding.width() {
                0 => memchr::memchr2(b'\n', b'\r', buffer).map_or(buffer.len(), |end| end + 1).min(room),
                _ => 1,
            };
            self.partial.extend_from_slice(&buffer[..taken]);
            self.buffered = taken < buffer.len();
            self.input.consume(taken);
            if self.drop_line_end(encoding) {
                return Ok(Some(self.take_line(encoding)));
            }
            if self.partial.len() > MAX_BYTES {
                return Err(Cause::TooLong.at(self.line + 1));
            }
        }
    }

    /// Removes a CR or LF from the end of the partial line, and tells whether that completes the line.
    fn drop_line_end(&mut self, encoding: Encoding) -> bool {
        if !self.partial.len().is_multiple_of(encoding.width()) {
            return false;
        }
        let start = self.partial.len() - encoding.width();
        let unit = encoding.unit(&self.partial[start..]);
        if unit != CR && unit != LF {
            return false;
        }
        self.partial.truncate(start);
        let follows_cr = std::mem::replace(&mut self.after_cr, unit == CR);
        !(follows_cr && start == 0 && unit == LF)
    }

    fn take_line(&mut self, encoding: Encoding) -> String {
        let line = encoding.decode(&self.partial);
        self.partial.clear();
        self.line += 1;
        line
    }

    /// Takes lines of exactly 81 digits and blanks, at least one of them blank, for as long as they are in
    /// the buffer and `grids` is shorter than `limit`.
    pub fn plain_lines(&mut self, grids: &mut Vec<Grid>, limit: usize) {
        if !self.buffered || !self.partial.is_empty() || self.encoding != Some(Encoding::Bytes) {
            return;
        }
        let Ok(buffer) = self.input.fill_buf() else { return };
        let mut rest = if self.after_cr { buffer.strip_prefix(b"\n").unwrap_or(buffer) } else { buffer };
        while grids.len() < limit
            && let Some((cells, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) = rest.split_first_chunk()
            && let Some(grid) = plain_grid(cells)
        {
            grids.push(grid);
            self.line += 1;
            rest = after;
        }
        let taken = buffer.len() - rest.len();
        self.after_cr &= taken == 0;
        self.buffered = !rest.is_empty();
        self.input.consume(taken);
    }
}

/// Free of branches, so that it compiles to a few vector instructions.
#[inline]
fn plain_grid(cells: &[u8; 81]) -> Option<Grid> {
    let mut values = [0; 81];
    let (mut strange, mut blank) = (0u8, 0u8);
    for (value, &byte) in values.iter_mut().zip(cells) {
        let is_blank = u8::from(byte == b'.') | u8::from(byte == b'0') | u8::from(byte == b'_');
        *value = byte.wrapping_sub(b'0');
        strange |= (is_blank ^ 1) & u8::from(*value > 9);
        blank |= is_blank;
    }
    (strange == 0 && blank != 0).then(|| Grid::from_values(&values))
}

fn refuse_binary(start: &[u8]) -> Result<(), Cause> {
    const KINDS: [(&[u8], &str); 4] = [
        (b"%PDF-", "a PDF file"),
        (b"PK\x03\x04", "a zip archive or an office document"),
        (b"\x1f\x8b\x08", "a gzip archive"),
        (b"\xd0\xcf\x11\xe0", "an office document"),
    ];
    KINDS.iter().find(|(magic, _)| start.starts_with(magic)).map_or(Ok(()), |(_, kind)| Err(Cause::Binary(kind)))
}
