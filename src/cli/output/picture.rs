//! The pictures that we write. A shell pattern can put a photo in the place of an output's name, as in
//! `scan --annotate *.jpg`, so a picture of ours replaces nothing but an earlier one of its kind.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, ensure};
use image::{ImageFormat, RgbImage};

use super::sink::Sink;

#[derive(Clone, Copy)]
pub enum Picture {
    /// What was read or solved, drawn over a picture.
    Drawing,
    Screenshot,
}

impl Picture {
    const fn name(self) -> &'static str {
        match self {
            Self::Drawing => "drawing",
            Self::Screenshot => "screenshot",
        }
    }

    /// The bytes that end each file of this kind. Viewers ignore what follows the pixels, and editors drop it, so a
    /// picture that someone has edited is no longer taken for ours.
    fn signature(self) -> String {
        format!("\nA {} by sudoku-pilot\n", self.name())
    }

    /// Fails if saving would replace a file that is not an earlier picture of this kind.
    pub fn may_be_saved_as(self, path: &Path) -> anyhow::Result<()> {
        let is_ours = |bytes: Vec<u8>| bytes.is_empty() || bytes.ends_with(self.signature().as_bytes());
        ensure!(
            !path.is_file() || fs::read(path).is_ok_and(is_ours),
            "{} is there already, and the {} would replace it: give the {1} a new name, or delete that file first",
            path.display(),
            self.name()
        );
        Ok(())
    }

    /// The bytes of a file in the format that the path's extension names, or else PNG.
    pub fn encode(self, path: &Path, picture: &RgbImage) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        picture
            .write_to(&mut bytes, ImageFormat::from_path(path).unwrap_or(ImageFormat::Png))
            .with_context(|| format!("cannot write {}: name a .png or .jpg file", path.display()))?;
        Ok([bytes.into_inner(), self.signature().into()].concat())
    }

    pub fn save(self, path: &Path, picture: &RgbImage) -> anyhow::Result<()> {
        self.may_be_saved_as(path)?;
        Sink::write_whole(path, &self.encode(path, picture)?)
    }
}
