//! `--annotate`: the solution, drawn into the picture.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use image::ImageFormat;

use crate::board::Grid;
use crate::cli::input::Picture;
use crate::cli::output::{protect_inputs, write_file};
use crate::cli::report;
use crate::vision::annotate_solution;

pub struct Annotation {
    path: PathBuf,
    format: ImageFormat,
    is_drawn: bool,
}

impl Annotation {
    /// Fails before any work is done if the file cannot be what was asked for.
    pub fn new(path: PathBuf, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        ensure!(inputs.len() == 1, "--annotate saves one picture, and {} boards were given", inputs.len());
        protect_inputs(&path, inputs)?;
        let format = ImageFormat::from_path(&path).ok().filter(ImageFormat::writing_enabled);
        let format =
            format.with_context(|| format!("cannot save a picture as {}: use .png or .jpg", path.display()))?;
        Ok(Self { path, format, is_drawn: false })
    }

    pub fn draw(&mut self, picture: &Picture, solution: &Grid) -> anyhow::Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        annotate_solution(&picture.image, &picture.reading, solution).write_to(&mut bytes, self.format)?;
        self.is_drawn = true;
        write_file(&self.path, bytes.get_ref())
    }

    pub fn finish(self) {
        if !self.is_drawn {
            report(format_args!("{} was not written, since there is no solution to draw", self.path.display()));
        }
    }
}
