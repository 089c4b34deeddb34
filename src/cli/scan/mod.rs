//! `scan`: pictures and PDFs to board files.

mod drawings;
mod findings;
mod report;
mod sources;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use itertools::Itertools;
use rayon::prelude::*;

use super::Exit;
use super::input::pages::PageArgs;
use super::input::{Correction, ONE_GRID_FOR_SET, progress_bar};
use super::output::{OutputArgs, Picture, protect_inputs};
use findings::{Findings, Kept};
use pdf::PdfError;
use report::{Destination, Reporter};
use sources::{Sheet, Source};

/// Turn screenshots, photos and PDFs into board files
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-pilot scan screenshot.png -o board.txt
  sudoku-pilot scan photo.jpg --annotate check.png --set r4c5=7
  sudoku-pilot scan photos/ -o boards/
  sudoku-pilot scan book.pdf --pages 3-10 --json
  sudoku-pilot scan pupils/ --summary -o marks.csv --annotate marked/
  sudoku-pilot scan --clipboard --json | sudoku-pilot hint")]
pub struct Args {
    /// PNG, JPEG, WebP, GIF, BMP or PDF files, or folders of them; - is standard input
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
    #[command(flatten)]
    pages: PageArgs,
    /// Correct a cell, like r4c5=7, r4c5=0 for empty, r4c5=given, r4c5=entry, or cage:r4c5=17 for a sum (repeatable)
    #[arg(long, value_name = "CELL=DIGIT", conflicts_with = "all_grids")]
    set: Vec<Correction>,
    /// Write a line for each grid in place of its board: how far the player is, and their mistakes. It is a table with
    /// --to csv or -o FILE.csv, and makes --annotate mark each sheet with ticks, rings and a score
    #[arg(long, conflicts_with_all = ["json", "givens", "flatten"])]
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
    let has_pdf = sources.iter().any(Source::is_pdf);
    // The first source is opened at once, because its pages count among the pictures.
    let first = sources[0].sheets(&args.pages);
    let count = first.len() + sources.len() - 1;
    if !args.set.is_empty() && (count > 1 || !args.pages.takes_one_grid(has_pdf)) {
        bail!(ONE_GRID_FOR_SET);
    }
    if count > 1 && args.annotate.as_deref().is_some_and(|path| !names_a_folder(path)) {
        bail!("--annotate names one file, and there are {count} pictures: name a folder, like marked/");
    }
    args.output.must_differ_from(args.annotate.as_deref().filter(|path| !names_a_folder(path)))?;
    let files: Vec<_> = sources.iter().filter_map(Source::path).map(Path::to_owned).collect();
    match args.annotate.as_deref() {
        Some(folder) if names_a_folder(folder) => make_folder(folder)?,
        Some(file) => protect_inputs(file, &files).and_then(|()| Picture::Drawing.may_be_saved_as(file))?,
        None => {}
    }
    let progress = progress_bar(count, if has_pdf { "pages" } else { "pictures" });
    let is_batch =
        count > 1 || has_pdf && !args.pages.takes_one_grid(true) || args.images.iter().any(|path| path.is_dir());
    let kept = match (args.givens, args.flatten) {
        (true, _) => Kept::Givens,
        (_, true) => Kept::Flattened,
        _ => Kept::All,
    };
    let mut reporter = Reporter::new(destination(&args, is_batch, &files)?, kept, is_batch, progress.clone());

    // Pictures are read in batches, so that results come out in order without waiting for the last picture.
    let later = sources[1..].iter().flat_map(|source| {
        let sheets = source.sheets(&args.pages);
        progress.inc_length(sheets.len() as u64 - 1);
        sheets
    });
    for batch in &first.into_iter().chain(later).chunks(4 * std::thread::available_parallelism().map_or(1, usize::from))
    {
        let batch = batch.collect_vec();
        let examine = |sheet| examine(sheet, &args).inspect(|_| progress.inc(1));
        let results: Vec<_> = match &batch[..] {
            [only] => vec![examine(only)],
            _ => batch.par_iter().map(examine).collect(),
        };
        for (sheet, findings) in batch.iter().zip(results) {
            reporter.sheet(sheet, findings?)?;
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
        _ if args.summary => Ok(Destination::Summary(args.output.open_for_summary(files, summary::COLUMNS)?)),
        Some(path) => {
            args.output.print.must_be_unused()?;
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
fn examine(sheet: &Sheet, args: &Args) -> anyhow::Result<Findings> {
    let pdf::Page { picture, scale, is_complete } = match sheet.load() {
        Ok(page) => page,
        Err(error) => return Ok(Findings::Unreadable(error)),
    };
    let mut findings = match args.pages.grids(&picture, sheet.page()) {
        Ok(grids) if grids.chosen.is_empty() && sheet.page().is_none() => {
            Findings::Unreadable(anyhow!(grids.shortage()))
        }
        Ok(grids) => {
            if let Some(page) = sheet.page().filter(|_| !is_complete) {
                crate::cli::report(format_args!("{}, page {page}: {}", sheet.source.name, PdfError::Undrawable));
            }
            Findings::Grids(grids, scale)
        }
        Err(_) if !is_complete => Findings::Unreadable(PdfError::Undrawable.into()),
        Err(refusal) => Findings::Nothing(refusal),
    };
    let chosen = if let Findings::Grids(grids, _) = &mut findings { &mut grids.chosen[..] } else { &mut [] };
    let mut readings = chosen.iter_mut().filter_map(|(_, sighting)| sighting.result.as_mut().ok()).collect_vec();
    if let Some(only) = readings.first_mut() {
        args.set.iter().try_for_each(|correction| correction.apply_to_reading(only))?;
    }
    if let Some(folder) = &args.debug {
        drawings::save_stages(folder, &sheet.stem(), &picture, readings.first().map(|reading| &**reading))?;
    }
    if let Some(path) = args.annotate.as_deref().filter(|_| !readings.is_empty()) {
        let drawing =
            readings.iter().fold(picture, |picture, reading| match reading.score().filter(|_| args.summary) {
                Some(score) => vision::mark(&picture, reading, score),
                None => vision::annotate(&picture, reading),
            });
        match names_a_folder(path) {
            true => drawings::add_drawing(path, &sheet.stem(), drawings::MARKED, &drawing)?,
            false => Picture::Drawing.save(path, &drawing)?,
        }
    }
    Ok(findings)
}
