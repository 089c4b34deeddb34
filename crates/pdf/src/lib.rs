//! Turns the pages of a PDF into pictures. It is a crate of its own because its library is large, and the web app loads
//! it only when a PDF is opened.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::object::dict::keys::CONTENTS;
use hayro::hayro_syntax::object::{Array, Stream};
use hayro::hayro_syntax::{Filter, LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// The largest file that is read.
pub const MAX_BYTES: usize = 100 << 20;

/// The most pages that are read of one file.
pub const MAX_PAGES: usize = 2000;

/// A page that takes longer than this to draw is given up.
pub const MAX_SECONDS: u64 = 30;

/// Every page is drawn with this many pixels, whatever size it claims. For A4 that is 150 dots an inch.
const PIXELS: f32 = 2_170_000.0;

/// In pixels. This limits a page that is a long strip.
const LONGEST_SIDE: f32 = 8000.0;

/// Why a PDF, or one of its pages, gives no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PdfError {
    #[error("this PDF is damaged or cut short: download or save it again")]
    Damaged,
    #[error("this PDF is locked with a password: open it in a viewer, and print it to a new PDF")]
    Locked,
    #[error("this PDF is larger than {} MiB: split it, or print some of its pages to a new PDF", MAX_BYTES >> 20)]
    TooManyBytes,
    #[error("this PDF has only {0} {pages}", pages = if *.0 == 1 { "page" } else { "pages" })]
    NoSuchPage(usize),
    #[error("a part of this page cannot be drawn, so a puzzle may be missing: take a screenshot of it in a viewer")]
    Undrawable,
    #[error("a page of this PDF took over {MAX_SECONDS} seconds to draw: take screenshots of it in a viewer")]
    TooSlow,
}

pub struct Document {
    pdf: Pdf,
    /// A drawing cannot be interrupted. So once one has run out of time, we start no more.
    has_stalled: AtomicBool,
}

pub struct Page {
    pub picture: RgbImage,
    /// How many pixels stand for one of the page's points, which are 72 to the inch.
    pub scale: f32,
    /// Whether all its fonts and images could be drawn. If not, a puzzle may be missing from the picture.
    pub is_complete: bool,
}

/// Whether a file that starts with these bytes is a PDF.
pub fn is_pdf(first_bytes: &[u8]) -> bool {
    first_bytes.trim_ascii_start().starts_with(b"%PDF-")
}

impl Document {
    pub fn open(bytes: Vec<u8>) -> Result<Arc<Self>, PdfError> {
        if bytes.len() > MAX_BYTES {
            return Err(PdfError::TooManyBytes);
        }
        // The library makes what it can of a file that was cut short, so its last pages would go missing in silence.
        let last = |word: &[u8]| bytes.windows(word.len()).rposition(|window| window == word);
        if last(b"%%EOF") <= last(b"endobj") {
            return Err(PdfError::Damaged);
        }
        let pdf = guarded(|| Pdf::new(bytes))?.map_err(|error| match error {
            LoadPdfError::Decryption(_) => PdfError::Locked,
            LoadPdfError::Invalid => PdfError::Damaged,
        })?;
        let has_pages = !pdf.pages().is_empty();
        has_pages.then(|| Arc::new(Self { pdf, has_stalled: AtomicBool::new(false) })).ok_or(PdfError::Damaged)
    }

    pub fn pages(&self) -> usize {
        self.pdf.pages().len()
    }

    /// Draws a page. The first has the number 1.
    pub fn page(self: &Arc<Self>, number: usize) -> Result<Page, PdfError> {
        if self.has_stalled.load(Ordering::Relaxed) {
            return Err(PdfError::TooSlow);
        }
        let document = self.clone();
        guarded(move || document.draw(number)).inspect_err(|error| {
            self.has_stalled.fetch_or(*error == PdfError::TooSlow, Ordering::Relaxed);
        })?
    }

    fn draw(&self, number: usize) -> Result<Page, PdfError> {
        let page = number.checked_sub(1).and_then(|index| self.pdf.pages().get(index));
        let page = page.ok_or(PdfError::NoSuchPage(self.pages()))?;
        if has_damaged_contents(page) {
            return Err(PdfError::Damaged);
        }
        let (width, height) = page.render_dimensions();
        let scale = (PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
        if !(1.0..=LONGEST_SIDE).contains(&(scale * width.min(height))) {
            return Err(PdfError::Undrawable);
        }
        let has_gap = Arc::new(AtomicBool::new(false));
        let noted = has_gap.clone();
        let warning_sink = Arc::new(move |warning| {
            let is_gap =
                matches!(warning, InterpreterWarning::UnsupportedFont | InterpreterWarning::ImageDecodeFailure);
            noted.fetch_or(is_gap, Ordering::Relaxed);
        });
        // A cache that lasts for one page keeps the memory flat, however long the file is.
        let pixmap = hayro::render(
            page,
            &RenderCache::new(),
            &InterpreterSettings { warning_sink, ..InterpreterSettings::default() },
            &RenderSettings::default(),
            &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
        );
        let mut picture = RgbImage::new(pixmap.width().into(), pixmap.height().into());
        for (pixel, drawn) in picture.as_chunks_mut().0.iter_mut().zip(pixmap.data()) {
            *pixel = [drawn.r, drawn.g, drawn.b];
        }
        Ok(Page { picture, scale, is_complete: !has_gap.load(Ordering::Relaxed) })
    }
}

/// The library draws a damaged page as far as it can, and the rest of a puzzle would be missing in silence. Damage shows
/// only where the page is compressed, as nearly all are.
fn has_damaged_contents(page: &hayro::hayro_syntax::page::Page) -> bool {
    let several = page.raw().get::<Array>(CONTENTS);
    several.iter().flat_map(|array| array.filter_iter::<Stream>()).chain(page.raw().get::<Stream>(CONTENTS)).any(
        |stream| {
            let inflated = || decompress_to_vec_zlib_with_limit(&stream.raw_data(), MAX_BYTES);
            matches!(stream.filters()[..], [Filter::FlateDecode])
                && inflated()
                    .is_err_and(|error| matches!(error.status, TINFLStatus::Failed | TINFLStatus::Adler32Mismatch))
        },
    )
}

/// Runs the library on a thread of its own, so that a file which makes it panic, recurse deeply or never finish does not
/// take the program with it.
#[cfg(not(target_arch = "wasm32"))]
fn guarded<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, PdfError> {
    use std::sync::mpsc::{RecvTimeoutError, channel};

    let (sender, receiver) = channel();
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    thread.spawn(move || sender.send(work()).is_ok()).map_err(|_| PdfError::Undrawable)?;
    receiver.recv_timeout(std::time::Duration::from_secs(MAX_SECONDS)).map_err(|error| match error {
        RecvTimeoutError::Timeout => PdfError::TooSlow,
        RecvTimeoutError::Disconnected => PdfError::Damaged,
    })
}

/// In a browser the page guards us: it ends a worker that fails or takes too long.
#[cfg(target_arch = "wasm32")]
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, PdfError> {
    Ok(work())
}
