//! Everything that goes into one PDF, and how its figures are laid out on pages.

use std::sync::Arc;

use itertools::Itertools;

use crate::figure::{Figure, TITLE_BASELINE, TITLE_HEIGHT};
use crate::flow::{BODY, Flow, GAP};
use crate::frame::SIZE;
use crate::lettering::Letterer;
use crate::picture::{BLACK, Label, PAGE_WIDTH, Page, Shape};
use crate::{Paper, pdf};

const GUTTER: f32 = 20.0;
/// A caption is printed at least this large, in points, if it fits above its grid.
const CAPTION_SIZE: f32 = 10.0;

/// A PDF in the making. It holds either figures or pages of steps.
#[derive(Clone)]
pub struct Book {
    /// It stands at the top of every page, so that each can be handed out alone.
    pub title: Option<String>,
    pub paper: Paper,
    pub per_page: usize,
    pub letterer: Letterer,
    pub figures: Vec<Figure>,
    pub pages: Vec<Page>,
    pub solutions: Vec<Figure>,
    /// The pages with the answers to exercises.
    pub answers: Vec<Page>,
}

impl Default for Book {
    fn default() -> Self {
        Self {
            title: None,
            paper: Paper::A4,
            per_page: 1,
            letterer: Arc::new(|_| None),
            figures: Vec::new(),
            pages: Vec::new(),
            solutions: Vec::new(),
            answers: Vec::new(),
        }
    }
}

impl Book {
    pub fn is_empty(&self) -> bool {
        self.figures.is_empty() && self.pages.is_empty() && self.solutions.is_empty() && self.answers.is_empty()
    }

    /// Whether every letter of a text will print.
    pub fn can_show(&self, text: &str) -> bool {
        pdf::has_letters_of(text) || (self.letterer)(text).is_some()
    }

    /// Takes the solutions and the answers out, as a book of their own.
    pub fn take_solutions(&mut self) -> Self {
        let Self { title, paper, per_page, letterer, solutions, answers, .. } = self;
        let (solutions, answers) = (std::mem::take(solutions), std::mem::take(answers));
        let (title, letterer) = (title.clone(), letterer.clone());
        Self { title, paper: *paper, per_page: *per_page, letterer, solutions, answers, ..Self::default() }
    }

    pub fn to_pdf(&self) -> Vec<u8> {
        // Solutions are only looked up, so they can be small.
        let largest = self.solutions.iter().map(Figure::side).max().unwrap_or(0);
        let solutions_per_page = self.solutions.len().min(if largest > 9 { 2 } else { 6 }).max(self.per_page);
        let pages = self.laid_out(&self.figures, self.per_page).chain(self.pages.iter().cloned());
        let back = self.laid_out(&self.solutions, solutions_per_page).chain(self.answers.iter().cloned());
        pdf::bind(self, pages.chain(back))
    }

    fn laid_out(&self, figures: &[Figure], per_page: usize) -> impl Iterator<Item = Page> {
        figures.chunks(per_page).map(move |figures| self.page(figures, per_page))
    }

    /// The figures in the middle of their slots, in as many columns as make them largest. Rules that they all share are
    /// told once, above them.
    fn page(&self, figures: &[Figure], per_page: usize) -> Page {
        let mut flow = Flow::new(pdf::text_height(self.paper));
        let shared_rules = figures.iter().map(Figure::rules).all_equal_value().ok();
        if let Some(Some(rules)) = &shared_rules {
            flow.write(rules, BODY);
        }
        flow.skip(GAP / 2.0);
        let tallest = figures.iter().map(Figure::height).filter(|_| shared_rules.is_none()).fold(SIZE, f32::max);
        let slot = |columns: usize| (PAGE_WIDTH / columns as f32, flow.room() / per_page.div_ceil(columns) as f32);
        let scale = |columns| {
            (slot(columns).0 / (SIZE + 2.0 * GUTTER)).min(slot(columns).1 / (tallest + TITLE_HEIGHT + GUTTER))
        };
        let columns = (1..=per_page).max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
        let ((width, height), scale) = (slot(columns), scale(columns));
        for (index, figure) in figures.iter().enumerate() {
            let left = width * ((index % columns) as f32 + 0.5) - scale * SIZE / 2.0;
            let top = height * ((index / columns) as f32 + 0.5) - scale * (tallest - TITLE_HEIGHT) / 2.0;
            let size = figure.title_size(CAPTION_SIZE / scale);
            let caption = |text| Label { text, x: 0.0, y: TITLE_BASELINE, size, bold: false, colour: BLACK };
            let own_rules = figure.rules_in_words().into_iter().filter(|_| shared_rules.is_none());
            let words = figure.title.clone().map(caption).into_iter().chain(own_rules).map(Shape::Words);
            flow.place((left, top), scale, words.chain(figure.shapes()).collect());
        }
        flow.into_pages().pop().unwrap_or_default()
    }
}
