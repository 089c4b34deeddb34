//! Where the pictures come from.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use image::RgbaImage;

use super::drawings::MARKED;
use crate::cli::input::{is_dash, read_picture_bytes};
use vision::{self, RgbImage};

/// In a folder, a file with one of these endings is reported if it turns out not to be a picture.
const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "bmp"];

pub struct Source {
    /// `None` for the clipboard.
    path: Option<PathBuf>,
    /// What to call it in messages.
    pub name: String,
    /// What to call its output files. No two sources share one.
    pub stem: String,
}

/// The sources in order, with each folder replaced by the pictures in it.
pub fn gather(paths: &[PathBuf], clipboard: bool) -> anyhow::Result<Vec<Source>> {
    let mut found = Vec::from_iter(clipboard.then_some(None));
    for path in paths {
        if path.is_dir() {
            found.extend(pictures_in(path).with_context(|| path.display().to_string())?.into_iter().map(Some));
        } else {
            found.push(Some(path.clone()));
        }
    }
    let mut taken = HashSet::new();
    let source = |path: Option<PathBuf>| {
        let (name, stem) = match path.as_deref() {
            None => ("clipboard".into(), "clipboard".into()),
            Some(path) if is_dash(path) => ("-".into(), "board".into()),
            Some(path) => (path.display().to_string(), path.file_stem().unwrap_or_default().to_string_lossy()),
        };
        // Some file systems ignore case.
        let mut stems = (1..).map(|number| if number == 1 { stem.to_string() } else { format!("{stem}-{number}") });
        let stem = stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default();
        Source { path, name, stem }
    };
    Ok(found.into_iter().map(source).collect())
}

fn pictures_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_picture = |path: &PathBuf| {
        let mut start = Vec::new();
        let has_ending = |ending| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
        EXTENSIONS.into_iter().any(has_ending)
            || (File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok()
                && vision::is_picture(&start))
    };
    let is_hidden = |path: &PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_ours = |path: &PathBuf| path.to_string_lossy().ends_with(&format!(".{MARKED}"));
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() && !is_hidden(path) && !is_ours(path) && is_picture(path));
    ensure!(!paths.is_empty(), "this folder holds no picture (folders inside it are not searched)");
    paths.sort();
    Ok(paths)
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn load(&self) -> anyhow::Result<RgbImage> {
        let bytes = match self.path() {
            None => return from_clipboard(),
            Some(path) if is_dash(path) => read_picture_bytes(io::stdin()),
            Some(path) => File::open(path).and_then(read_picture_bytes),
        };
        Ok(vision::decode(&bytes.context("cannot be opened")?)?)
    }
}

fn from_clipboard() -> anyhow::Result<RgbImage> {
    let mut clipboard = arboard::Clipboard::new()
        .map_err(|_| anyhow!("there is no display, and so no clipboard: save the picture, and name its file"))?;
    let copied = clipboard.get_image().map_err(|_| anyhow!("it holds no picture: copy a screenshot first"))?;
    let picture = RgbaImage::from_raw(copied.width as u32, copied.height as u32, copied.bytes.into_owned());
    Ok(vision::on_white(picture.context("its picture is damaged: copy it again")?.into()))
}
