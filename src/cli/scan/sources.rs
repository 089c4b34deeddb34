//! Where the pictures come from.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use image::RgbaImage;

use super::drawings::MARKED;
use crate::cli::input::pages::PageArgs;
use crate::cli::input::{is_dash, is_pictured, read_picture_bytes};
use pdf::Document;
use vision::{self, RgbImage};

/// In a folder, a file with one of these endings is reported if it turns out not to be a picture.
const EXTENSIONS: [&str; 7] = ["pdf", "png", "jpg", "jpeg", "webp", "gif", "bmp"];

pub struct Source {
    /// `None` for the clipboard.
    path: Option<PathBuf>,
    /// What to call it in messages.
    pub name: String,
    /// What to call its output files. No two sources share one.
    pub stem: String,
    /// What standard input holds, if that is the source. It is read at once, to see whether it is a PDF.
    piped: Option<Vec<u8>>,
}

/// One picture, or one page of a PDF.
pub struct Sheet<'a> {
    pub source: &'a Source,
    content: Content,
    /// Whether it is the last of its source.
    pub is_last: bool,
}

enum Content {
    Picture,
    Page(Arc<Document>, usize),
    /// A PDF that cannot be opened, for this reason.
    Unreadable(String),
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
        let piped = path.as_deref().is_some_and(is_dash).then(|| read_picture_bytes(io::stdin()));
        Ok(Source { path, name, stem, piped: piped.transpose().context("standard input cannot be read")? })
    };
    found.into_iter().map(source).collect()
}

fn pictures_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_picture = |path: &PathBuf| {
        let has_ending = |ending| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
        EXTENSIONS.into_iter().any(has_ending) || is_pictured(&first_bytes(path))
    };
    let is_hidden = |path: &PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_ours = |path: &PathBuf| path.to_string_lossy().ends_with(&format!(".{MARKED}"));
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() && !is_hidden(path) && !is_ours(path) && is_picture(path));
    ensure!(!paths.is_empty(), "this folder holds no picture and no PDF (folders inside it are not searched)");
    paths.sort();
    Ok(paths)
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_pdf(&self) -> bool {
        match (&self.piped, self.path()) {
            (Some(bytes), _) => pdf::is_pdf(bytes),
            // Looking into a named pipe would use up its first bytes.
            (None, path) => path.is_some_and(|path| path.is_file() && pdf::is_pdf(&first_bytes(path))),
        }
    }

    /// The picture itself, or the chosen pages of a PDF.
    pub fn sheets(&self, args: &PageArgs) -> Vec<Sheet<'_>> {
        let pages = || -> anyhow::Result<Vec<Content>> {
            let document = Document::open(self.bytes()?)?;
            Ok(args.of(&document)?.into_iter().map(|number| Content::Page(document.clone(), number)).collect())
        };
        let contents = match self.is_pdf() {
            true => pages().unwrap_or_else(|error| vec![Content::Unreadable(format!("{error:#}"))]),
            false => vec![Content::Picture],
        };
        let count = contents.len();
        (1..).zip(contents).map(|(number, content)| Sheet { source: self, content, is_last: number == count }).collect()
    }

    fn bytes(&self) -> anyhow::Result<Vec<u8>> {
        let of_file = || File::open(self.path().unwrap_or(Path::new(""))).and_then(read_picture_bytes);
        self.piped.clone().map_or_else(of_file, Ok).context("cannot be opened")
    }
}

impl Sheet<'_> {
    pub fn page(&self) -> Option<usize> {
        if let Content::Page(_, number) = self.content { Some(number) } else { None }
    }

    /// What to call its output files.
    pub fn stem(&self) -> String {
        self.page().map_or_else(|| self.source.stem.clone(), |page| format!("{}.page{page:03}", self.source.stem))
    }

    pub fn load(&self) -> anyhow::Result<pdf::Page> {
        let picture = match &self.content {
            Content::Page(document, number) => return Ok(document.page(*number)?),
            Content::Unreadable(reason) => return Err(anyhow!("{reason}")),
            Content::Picture if self.source.path.is_none() => from_clipboard()?,
            Content::Picture => vision::decode(&self.source.bytes()?)?,
        };
        Ok(pdf::Page { picture, scale: 1.0, is_complete: true })
    }
}

/// The start of a file, which is empty if it cannot be read.
fn first_bytes(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(32).read_to_end(&mut start));
    start
}

fn from_clipboard() -> anyhow::Result<RgbImage> {
    let mut clipboard = arboard::Clipboard::new()
        .map_err(|_| anyhow!("there is no display, and so no clipboard: save the picture, and name its file"))?;
    let copied = clipboard.get_image().map_err(|_| anyhow!("it holds no picture: copy a screenshot first"))?;
    let picture = RgbaImage::from_raw(copied.width as u32, copied.height as u32, copied.bytes.into_owned());
    Ok(vision::on_white(picture.context("its picture is damaged: copy it again")?.into()))
}
