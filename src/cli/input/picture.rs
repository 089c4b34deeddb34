//! A picture as an input. Only one that is read for sure gives a board.

use std::io::{self, Read};

use super::{Bad, Correction, Input, Place};
use crate::formats::{Format, Puzzle};
use crate::vision::{self, Reading, RgbImage};

pub struct Picture {
    pub image: RgbImage,
    pub reading: Reading,
}

pub fn read(bytes: impl Read, place: Place, corrections: &[Correction]) -> Result<Input, Bad> {
    let bytes = read_picture_bytes(bytes).map_err(|error| Bad::unreadable(place.clone(), error))?;
    let image = vision::decode(&bytes).map_err(|error| Bad::damaged(place.clone(), error, Format::Grid))?;
    let mut reading = vision::scan(&image).map_err(|refusal| Bad::doubted(place.clone(), refusal, Format::Grid))?;
    corrections.iter().for_each(|correction| reading.set(correction.cell, correction.digit));
    reading.repairs().iter().for_each(|repair| crate::cli::report(format_args!("{place}: {repair}")));
    if let Some(doubt) = reading.doubt() {
        return Err(Bad::doubted(
            place,
            format_args!("{doubt} (correct a cell with --set, like --set r4c5=7)"),
            Format::Grid,
        ));
    }
    let puzzle = Puzzle::Standard(reading.position().clone());
    Ok(Input { puzzle, title: None, format: Format::Grid, place, picture: Some(Box::new(Picture { image, reading })) })
}

/// Reads one byte more than the decoder takes, so that it can refuse the rest unread.
pub fn read_picture_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let (mut source, mut bytes) = (source.take(vision::MAX_BYTES as u64 + 1), Vec::new());
    loop {
        match source.read_to_end(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            done => return done.map(|_| bytes),
        }
    }
}
