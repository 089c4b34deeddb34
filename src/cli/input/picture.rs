//! A picture or a PDF as an input. No cell that is in doubt gets into a board.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::event::Picture;
use super::pages::{Label, NO_GRID_IN_PDF, PageArgs};
use super::{Bad, Corrections, Input, Place, remarks};
use crate::cli::report;
use formats::{Format, Puzzle, Tags};
use pdf::{Document, PdfError};
use vision::{Refusal, RgbImage, Sighting};

/// The boards of one picture or PDF, in order.
pub struct Pictured {
    place: Place,
    args: PageArgs,
    /// The grids that have been read and not yet handed out.
    ready: VecDeque<Seen>,
    book: Option<Book>,
}

/// A PDF that is being read, a few pages at a time.
struct Book {
    document: Arc<Document>,
    unread: std::vec::IntoIter<usize>,
    progress: ProgressBar,
    /// How many solutions have been passed over, and how many other grids were found.
    solutions: usize,
    others: usize,
}

type Seen = Result<(Label, Sighting, Arc<RgbImage>), Bad>;

impl Pictured {
    pub fn open(bytes: impl Read, place: Place, args: &PageArgs, corrections: &Corrections) -> Result<Self, Bad> {
        let bytes = read_picture_bytes(bytes).map_err(|error| Bad::unreadable(place.clone(), error))?;
        let damaged = |error: &dyn std::fmt::Display| Bad::damaged(place.clone(), error, Format::Grid);
        let is_pdf = pdf::is_pdf(&bytes);
        let (mut ready, mut book) = (VecDeque::new(), None);
        if is_pdf {
            let document = Document::open(bytes).map_err(|error| damaged(&error))?;
            let pages = args.of(&document).map_err(|error| damaged(&error))?;
            let progress = progress_bar(pages.len(), "pages");
            book = Some(Book { document, unread: pages.into_iter(), progress, solutions: 0, others: 0 });
        } else {
            let image = Arc::new(vision::decode(&bytes).map_err(|error| damaged(&error))?);
            let grids =
                args.grids(&image, None).map_err(|refusal| Bad::doubted(place.clone(), refusal, Format::Grid))?;
            if grids.chosen.is_empty() {
                return Err(damaged(&grids.shortage()));
            }
            grids.remark().into_iter().for_each(|remark| report(format_args!("{place}: {remark}")));
            ready.extend(grids.chosen.into_iter().map(|(label, sighting)| Ok((label, sighting, image.clone()))));
        }
        let is_one_grid = args.takes_one_grid(is_pdf) && book.as_ref().is_none_or(|book| book.unread.len() == 1);
        if !is_one_grid && !corrections.set.is_empty() {
            return Err(damaged(&ONE_GRID_FOR_SET));
        }
        Ok(Self { place, args: args.clone(), ready, book })
    }

    pub fn next(&mut self, corrections: &Corrections) -> Option<Result<Input, Bad>> {
        while self.ready.is_empty() {
            let book = self.book.as_mut()?;
            match book.unread.len() {
                0 => self.ready.extend(self.book.take()?.close(&self.place).map(Err)),
                _ => self.ready.extend(book.read_on(&self.place, &self.args)),
            }
        }
        let seen = self.ready.pop_front()?;
        Some(seen.and_then(|(label, sighting, image)| input(&self.place, label, sighting, image, corrections)))
    }
}

pub const ONE_GRID_FOR_SET: &str = "--set corrects one grid: choose it with --grid N, and in a PDF with --pages N too";

impl Book {
    /// Reads one page on each core. The bar shows only meanwhile, so that it does not get between the results.
    fn read_on(&mut self, place: &Place, args: &PageArgs) -> Vec<Seen> {
        let pages: Vec<_> = self.unread.by_ref().take(2 * rayon::current_num_threads()).collect();
        let read = |&number: &usize| {
            let seen = read_page(&self.document, number, place, args, &self.progress);
            self.progress.inc(1);
            seen
        };
        let mut seen: Vec<_> = pages.par_iter().flat_map_iter(read).collect();
        let (all, (done, length)) = (seen.len(), (self.progress.position(), self.progress.length()));
        self.progress.finish_and_clear();
        self.progress = progress_bar(length.unwrap_or_default() as usize, "pages").with_position(done);
        seen.retain(|seen| !seen.as_ref().is_ok_and(|(_, sighting, _)| sighting.is_solution()));
        self.solutions += all - seen.len();
        self.others += seen.len();
        seen
    }

    fn close(self, place: &Place) -> Option<Bad> {
        self.progress.finish_and_clear();
        match (self.others, self.solutions) {
            (0, 0) => return Some(Bad::doubted(place.clone(), NO_GRID_IN_PDF, Format::Grid)),
            (0, _) => {
                return Some(Bad::doubted(
                    place.clone(),
                    "these pages hold only solutions: `scan` reads those",
                    Format::Grid,
                ));
            }
            (_, 0) => {}
            (_, 1) => report(format_args!("{place}: passed over a solution")),
            (_, count) => report(format_args!("{place}: passed over {count} solutions")),
        }
        None
    }
}

fn read_page(document: &Arc<Document>, number: usize, place: &Place, args: &PageArgs, bar: &ProgressBar) -> Vec<Seen> {
    let place = place.of_grid(Label { page: Some(number), grid: None });
    let failed = |error: PdfError| vec![Err(Bad::damaged(place.clone(), error, Format::Grid))];
    let page = match document.page(number) {
        Ok(page) => page,
        Err(error) => return failed(error),
    };
    let image = Arc::new(page.picture);
    match args.grids(&image, Some(number)) {
        Ok(grids) => {
            let chosen = grids.chosen.into_iter().map(|(label, sighting)| Ok((label, sighting, image.clone())));
            chosen.chain(if page.is_complete { Vec::new() } else { failed(PdfError::Undrawable) }).collect()
        }
        Err(_) if !page.is_complete => failed(PdfError::Undrawable),
        Err(Refusal::NoGrid) => Vec::new(),
        Err(refusal) => {
            bar.suspend(|| report(format_args!("{place}: passed over: {refusal}")));
            Vec::new()
        }
    }
}

fn input(
    file: &Place,
    label: Label,
    sighting: Sighting,
    image: Arc<RgbImage>,
    corrections: &Corrections,
) -> Result<Input, Bad> {
    let place = file.of_grid(label);
    let mut reading = sighting.result.map_err(|unread| Bad::doubted(place.clone(), unread.refusal, Format::Grid))?;
    let corrected = corrections.set.iter().try_for_each(|correction| correction.apply_to_reading(&mut reading));
    corrected.map_err(|error| Bad::damaged(place.clone(), error, Format::Grid))?;
    remarks::rules(&reading)
        .into_iter()
        .chain(remarks::repairs(&reading))
        .for_each(|remark| report(format_args!("{place}: {remark}")));
    if let Some(doubt) = reading.doubt().filter(|_| reading.doubts_givens() || !corrections.leaves_out_entries) {
        return Err(Bad::doubted(place, format_args!("{doubt}: {}", remarks::remedy(&reading, label)), Format::Grid));
    }
    let puzzle = Puzzle::from(corrections.correct_entries(reading.position().clone(), reading.unsure(), &place));
    let doubts = reading.doubts();
    let picture = Some(Box::new(Picture { image, reading }));
    Ok(Input {
        puzzle,
        title: None,
        tags: Tags::default(),
        format: Format::Grid,
        place,
        picture,
        game: None,
        doubts,
        unread_rules: None,
    })
}

/// A bar that counts pictures or pages. It stays hidden for just one.
pub fn progress_bar(count: usize, things: &str) -> ProgressBar {
    let style = indicatif::ProgressStyle::with_template(&format!("{{bar:30}} {{pos}}/{{len}} {things}, {{eta}} left"));
    let bar = if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
    bar.with_style(style.expect("the template is valid"))
}

/// Reads at most one byte more than the decoders accept, so that an oversized file is refused without reading all of
/// it.
pub fn read_picture_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let (mut source, mut bytes) = (source.take(vision::MAX_BYTES.max(pdf::MAX_BYTES) as u64 + 1), Vec::new());
    loop {
        match source.read_to_end(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            done => return done.map(|_| bytes),
        }
    }
}
