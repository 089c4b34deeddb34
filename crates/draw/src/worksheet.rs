//! Lays steps out on pages, each beside its picture.

use crate::flow::{ASIDE, BODY, Flow, GAP, HEADING, TITLE};
use crate::picture::Page;
use board::Grid;
use hints::{Candidates, Depth, Drawing, Lesson, Step, names_under, words};

pub struct Worksheet<'a> {
    pub title: Option<&'a str>,
    pub introduction: &'a [String],
    pub givens: &'a Grid,
    /// The steps, each with the board that it reasons on.
    pub steps: &'a [(Candidates, &'a Step)],
    pub depth: Depth,
    /// Whether this is a whole worked solution. That starts with a picture of the puzzle, and lists singles in a line
    /// instead of drawing them.
    pub is_whole: bool,
}

/// A lesson's words, and its worked example.
pub fn lesson_pages(Lesson { title, paragraphs, puzzle, example }: &Lesson, page_height: f32) -> Vec<Page> {
    let (givens, steps) = (puzzle.givens(), &[(Candidates::new(puzzle), example)]);
    Worksheet { title: Some(title), introduction: paragraphs, givens, steps, depth: Depth::Move, is_whole: false }
        .pages(page_height)
}

impl Worksheet<'_> {
    pub fn pages(&self, page_height: f32) -> Vec<Page> {
        let mut flow = Flow::new(page_height);
        let title = self.title.map(String::from).or_else(|| self.is_whole.then(|| "A worked solution".into()));
        title.iter().for_each(|title| flow.write(title, TITLE));
        for paragraph in self.introduction {
            flow.write(paragraph, BODY);
            flow.skip(GAP / 2.0);
        }
        if let Some((start, _)) = self.steps.first().filter(|_| self.is_whole) {
            flow.picture(&start.position(self.givens).without_notes(), &Drawing::default());
            flow.write("The puzzle", HEADING);
        }
        if let Some((start, _)) = self.steps.first() {
            flow.rules(start.rules());
            flow.write(names_under(start.rules()), ASIDE);
        }
        let is_brief = |step: &Step| self.is_whole && step.technique.is_single();
        let mut numbers = 1..;
        for run in self.steps.chunk_by(|(_, one), (_, other)| is_brief(one) && is_brief(other)) {
            flow.new_section();
            match run[0] {
                (_, step) if is_brief(step) => flow.write(&words::singles(run.iter().map(|&(_, step)| step)), BODY),
                (_, step) if step.noted => flow.write(&step.acknowledgement(), BODY),
                (ref board, step) => {
                    self.explain(&mut flow, board, step, numbers.next().filter(|_| self.steps.len() > 1))
                }
            }
        }
        flow.into_pages()
    }

    fn explain(&self, flow: &mut Flow, board: &Candidates, step: &Step, number: Option<usize>) {
        let drawing = Drawing::of(step, self.depth);
        // The candidates would give away a digit to place, so they are hidden until the step is explained.
        let hides_candidates = self.depth < Depth::Why && !step.set.is_empty();
        let position = board.position(self.givens);
        flow.picture(&if hides_candidates { position.without_notes() } else { position }, &drawing);
        if self.depth > Depth::Nudge {
            flow.write(
                &number.map_or_else(|| step.title.clone(), |number| format!("{number}. {}", step.title)),
                HEADING,
            );
        }
        flow.write(&step.told(self.depth), BODY);
        flow.legend(&drawing);
    }
}
