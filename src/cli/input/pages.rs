//! Chooses the pages of a PDF, and the grids of a page or a picture.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{bail, ensure};
use pdf::{Document, MAX_PAGES, PdfError};
use vision::{Refusal, RgbImage, Scanner, Sighting};

#[derive(Clone, Default, clap::Args)]
pub struct PageArgs {
    /// Read only these pages of a PDF, like 3-10, 7 or 2,40-
    #[arg(long, value_name = "PAGES", value_delimiter = ',')]
    pages: Vec<PageRange>,
    /// Take every board in a picture, in reading order, not just the best
    #[arg(long)]
    all_grids: bool,
    /// Take only this grid of a picture or a page, counted in reading order
    #[arg(long, value_name = "N", conflicts_with = "all_grids")]
    grid: Option<NonZeroUsize>,
}

#[derive(Clone)]
struct PageRange(RangeInclusive<usize>);

/// The grids that were chosen from a picture or a page.
pub struct Grids {
    pub chosen: Vec<(Label, Sighting)>,
    /// How many it holds.
    pub count: usize,
}

/// Where in its file a grid is.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Label {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// Its number in reading order, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<usize>,
}

/// Why a whole PDF is refused, although it could be read.
pub const NO_GRID_IN_PDF: &str = "no Sudoku was found on the pages that were read";

impl PageArgs {
    /// The numbers of the pages to read, in order.
    pub fn of(&self, document: &Document) -> anyhow::Result<Vec<usize>> {
        let count = document.pages();
        ensure!(self.pages.iter().all(|range| *range.0.start() <= count), PdfError::NoSuchPage(count));
        let is_chosen = |page: &usize| self.pages.is_empty() || self.pages.iter().any(|range| range.0.contains(page));
        let pages: Vec<_> = (1..=count).filter(is_chosen).collect();
        if pages.len() > MAX_PAGES {
            bail!("this PDF has {count} pages, and {MAX_PAGES} are read at a time: add --pages 1-{MAX_PAGES}");
        }
        Ok(pages)
    }

    /// Finds the grids of a page of a PDF, or of a picture if there is no `page`.
    pub fn grids(&self, picture: &RgbImage, page: Option<usize>) -> Result<Grids, Refusal> {
        if page.is_none() && !self.all_grids && self.grid.is_none() {
            let mut sightings = Scanner::shared().sight_by_worth(picture)?;
            let count = sightings.iter().filter(|sighting| sighting.result.is_ok()).count();
            return Ok(Grids { chosen: vec![(Label::default(), sightings.swap_remove(0))], count });
        }
        let sightings = Scanner::shared().sight_in_order(picture)?;
        let count = sightings.len();
        let numbered = (1..).zip(sightings).filter(|&(number, _)| self.grid.is_none_or(|grid| grid.get() == number));
        let labelled = |(number, sighting)| (Label { page, grid: (count > 1).then_some(number) }, sighting);
        Ok(Grids { chosen: numbered.map(labelled).collect(), count })
    }

    /// Whether at most one grid of a picture or a page is taken.
    pub fn takes_one_grid(&self, is_pdf: bool) -> bool {
        self.grid.is_some() || !is_pdf && !self.all_grids
    }
}

impl Grids {
    /// A warning, if the best board was taken from several without being asked for.
    pub fn remark(&self) -> Option<String> {
        let took_the_best = self.count > 1 && self.chosen.first().is_some_and(|(label, _)| label.grid.is_none());
        took_the_best.then(|| format!("it holds {} boards: took the best, and --all-grids gives each", self.count))
    }

    /// Why nothing was chosen.
    pub fn shortage(&self) -> String {
        format!(
            "it holds {0} {1}: give --grid a number up to {0}",
            self.count,
            if self.count == 1 { "grid" } else { "grids" }
        )
    }
}

impl Label {
    /// The flags that choose just this grid.
    pub fn flags(self) -> String {
        let grid = self.grid.or(self.page.map(|_| 1));
        let flags = [self.page.map(|page| format!(" --pages {page}")), grid.map(|grid| format!(" --grid {grid}"))];
        flags.into_iter().flatten().collect()
    }
}

/// What follows a file's name in a message, like `, page 3, grid 2`.
impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.page.map_or(Ok(()), |page| write!(f, ", page {page}"))?;
        self.grid.map_or(Ok(()), |grid| write!(f, ", grid {grid}"))
    }
}

impl FromStr for PageRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let last = if last.is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
        match (first.trim().parse(), last) {
            (Ok(first @ 1..), Ok(last)) if first <= last => Ok(Self(first..=last)),
            _ => Err("write pages like 7, 3-10 or 40-, where the first page is 1"),
        }
    }
}
