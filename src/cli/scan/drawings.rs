//! Pictures that show what was read.

use std::path::Path;

use crate::cli::output::{Picture, add_file};
use crate::cli::report;
use vision::{self, Reading, RgbImage};

/// How the name of a drawing ends, in a folder of them.
pub const MARKED: &str = "marked.jpg";

/// Saves a drawing in a folder, beside the files that are there.
pub fn add_drawing(folder: &Path, stem: &str, ending: &str, drawing: &RgbImage) -> anyhow::Result<()> {
    let bytes = Picture::Drawing.encode(ending.as_ref(), drawing)?;
    add_file(folder, stem, ending, &bytes).map(|note| note.into_iter().for_each(report))
}

pub fn save_stages(folder: &Path, stem: &str, picture: &RgbImage, reading: Option<&Reading>) -> anyhow::Result<()> {
    super::make_folder(folder)?;
    for (number, (stage, picture)) in (1..).zip(vision::stages(picture, reading)) {
        add_drawing(folder, stem, &format!("{number}-{stage}.png"), &picture)?;
    }
    Ok(())
}
