//! A picture as an input. No cell that is in doubt gets into the board.

use std::io::{self, Read};

use super::event::Picture;
use super::{Bad, Corrections, Input, Place, remarks};
use crate::cli::report;
use formats::{Format, Puzzle};
use vision::{self, Scanner};

pub fn read(bytes: impl Read, place: Place, corrections: &Corrections) -> Result<Input, Bad> {
    let bytes = read_picture_bytes(bytes).map_err(|error| Bad::unreadable(place.clone(), error))?;
    let image = vision::decode(&bytes).map_err(|error| Bad::damaged(place.clone(), error, Format::Grid))?;
    let mut reading =
        Scanner::shared().clone().scan(&image).map_err(|refusal| Bad::doubted(place.clone(), refusal, Format::Grid))?;
    let corrected = corrections.set.iter().try_for_each(|correction| correction.apply_to_reading(&mut reading));
    corrected.map_err(|error| Bad::damaged(place.clone(), error, Format::Grid))?;
    remarks::repairs(&reading).for_each(|repair| report(format_args!("{place}: {repair}")));
    if let Some(doubt) = reading.doubt().filter(|_| reading.doubts_givens() || !corrections.leaves_out_entries) {
        return Err(Bad::doubted(place, format_args!("{doubt}: {}", remarks::remedy(&reading)), Format::Grid));
    }
    let puzzle = Puzzle::from(corrections.correct_entries(reading.position().clone(), reading.unsure(), &place));
    let doubts = reading.doubts();
    let picture = Some(Box::new(Picture { image, reading }));
    Ok(Input { puzzle, title: None, format: Format::Grid, place, picture, game: None, doubts, unread_rules: None })
}

/// Reads at most one byte more than the decoder accepts, so that an oversized picture is refused without reading all of
/// it.
pub fn read_picture_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let (mut source, mut bytes) = (source.take(vision::MAX_BYTES as u64 + 1), Vec::new());
    loop {
        match source.read_to_end(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            done => return done.map(|_| bytes),
        }
    }
}
