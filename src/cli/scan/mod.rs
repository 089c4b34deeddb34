//! `scan`: pictures to board files.

mod drawings;
mod findings;
mod report;
mod sources;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::Exit;
use super::input::Correction;
use super::output::{OutputArgs, Picture, protect_inputs};
use findings::{Findings, Kept};
use report::{Destination, Reporter};
use sources::Source;
use vision::{self, Scanner};

/// Turn screenshots and photos into board files
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot scan screenshot.png -o board.txt
  sudoku-pilot scan photo.jpg --annotate check.png --set r4c5=7
  sudoku-pilot scan photos/ -o boards/
  sudoku-pilot scan pupils/ --summary --annotate marked/
  sudoku-pilot scan --clipboard --json | sudoku-pilot hint")]
pub struct Args {
    /// PNG, JPEG, WebP, GIF or BMP files, or folders of them; - is standard input
    #[arg(value_name = "IMAGE", required_unless_present = "clipboard")]
    images: Vec<PathBuf>,
    /// Read the picture that was copied to the clipboard
    #[arg(long)]
    clipboard: bool,
    /// Keep the givens only, without the player's entries and notes
    #[arg(long)]
    givens: bool,
    /// Write the player's entries as if they were givens, and leave out the notes
    #[arg(long, conflicts_with = "givens")]
    flatten: bool,
    /// Give every board in a picture, not just the best
    #[arg(long)]
    all_grids: bool,
    /// Correct a cell, like r4c5=7, r4c5=0 for empty, r4c5=given, r4c5=entry, or cage:r4c5=17 for a sum (repeatable)
    #[arg(long, value_name = "CELL=DIGIT", conflicts_with = "all_grids")]
    set: Vec<Correction>,
    /// Write a line for each picture in place of its board: how far the player is, and their mistakes
    #[arg(long, conflicts_with_all = ["json", "to", "givens", "flatten"])]
    summary: bool,
    /// Draw what was read over the picture, and ring the player's mistakes; a folder/ takes several pictures
    #[arg(long, value_name = "PATH")]
    annotate: Option<PathBuf>,
    /// Save each stage of the reading as a picture in this folder
    #[arg(long, value_name = "DIR")]
    debug: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let sources = sources::gather(&args.images, args.clipboard)?;
    if sources.len() > 1 && !args.set.is_empty() {
        bail!("--set takes one picture, and there are {}: scan it alone", sources.len());
    }
    if sources.len() > 1 && args.annotate.as_deref().is_some_and(|path| !names_a_folder(path)) {
        bail!("--annotate names one file, and there are {} pictures: name a folder, like marked/", sources.len());
    }
    args.output.must_differ_from(args.annotate.as_deref().filter(|path| !names_a_folder(path)))?;
    let files: Vec<_> = sources.iter().filter_map(Source::path).map(Path::to_owned).collect();
    match args.annotate.as_deref() {
        Some(folder) if names_a_folder(folder) => make_folder(folder)?,
        Some(file) => protect_inputs(file, &files).and_then(|()| Picture::Drawing.may_be_saved_as(file))?,
        None => {}
    }
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} pictures, {eta} left")?;
    let progress = if sources.len() > 1 { ProgressBar::new(sources.len() as u64) } else { ProgressBar::hidden() };
    let progress = progress.with_style(style);
    let is_batch = sources.len() > 1 || args.images.iter().any(|path| path.is_dir());
    let kept = match (args.givens, args.flatten) {
        (true, _) => Kept::Givens,
        (_, true) => Kept::Flattened,
        _ => Kept::All,
    };
    let mut reporter = Reporter::new(destination(&args, is_batch, &files)?, kept, is_batch, progress.clone());

    // Pictures are read in batches, so that results come out in order without waiting for the last picture.
    for batch in sources.chunks(4 * std::thread::available_parallelism().map_or(1, usize::from)) {
        let examine = |source| examine(source, &args).inspect(|_| progress.inc(1));
        let findingss: Vec<_> = match batch {
            [only] => vec![examine(only)],
            _ => batch.par_iter().map(examine).collect(),
        };
        for (source, findings) in batch.iter().zip(findingss) {
            reporter.picture(source, findings?)?;
        }
    }
    reporter.finish()
}

/// `-o` names a folder if it is one, ends like one, or has no extension and there are several pictures.
fn destination(args: &Args, is_batch: bool, files: &[PathBuf]) -> anyhow::Result<Destination> {
    let is_folder = |path: &&Path| {
        names_a_folder(path) || (is_batch && !path.exists() && path.extension().is_none() && path.as_os_str() != "-")
    };
    match args.output.path().filter(is_folder) {
        _ if args.summary => Ok(Destination::Summary(args.output.open_for_text(files)?)),
        Some(path) => {
            make_folder(path)?;
            Ok(Destination::Folder { path: path.into(), format: args.output.chosen_format() })
        }
        None => Ok(Destination::Stream(args.output.open(files)?)),
    }
}

fn names_a_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn make_folder(path: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// Fails only if a correction does not fit, or a drawing cannot be saved.
fn examine(source: &Source, args: &Args) -> anyhow::Result<Findings> {
    let picture = match source.load() {
        Ok(picture) => picture,
        Err(error) => return Ok(Findings::Unreadable(error)),
    };
    let mut findings = match Scanner::shared().clone().scan_all(&picture) {
        Ok(mut readings) => {
            let found = readings.len();
            readings.truncate(if args.all_grids { found } else { 1 });
            Findings::Boards(readings, found)
        }
        Err(refusal) => Findings::Refused(refusal),
    };
    let readings = if let Findings::Boards(readings, _) = &mut findings { &mut readings[..] } else { &mut [] };
    if let Some(best) = readings.first_mut() {
        args.set.iter().try_for_each(|correction| correction.apply_to_reading(best))?;
    }
    if let Some(folder) = &args.debug {
        drawings::save_stages(folder, &source.stem, &picture, readings.first())?;
    }
    if let Some(path) = args.annotate.as_deref().filter(|_| !readings.is_empty()) {
        let drawing = readings.iter().fold(picture, |picture, reading| vision::annotate(&picture, reading));
        match names_a_folder(path) {
            true => drawings::add_drawing(path, &source.stem, drawings::MARKED, &drawing)?,
            false => Picture::Drawing.save(path, &drawing)?,
        }
    }
    Ok(findings)
}
