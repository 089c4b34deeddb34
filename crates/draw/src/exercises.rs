//! A worksheet for one technique: its lesson, boards to work on, and their answers drawn at the back.

use itertools::Itertools;

use crate::diagram::{self, RULER};
use crate::flow::{ASIDE, BODY, Flow, GAP, HEADING, TITLE};
use crate::frame::SIZE;
use crate::picture::{BLACK, Label, PAGE_WIDTH, Page, Shape};
use crate::worksheet::lesson_pages;
use board::Position;
use hints::{Candidates, Depth, Drawing, Lesson, Technique, Tutor, names_under};
use solver::solve;

/// The height of the line above a board, with its number.
const CAPTION: f32 = 18.0;
/// How many other right answers are listed under the one that is drawn.
const MOST_OTHERS: usize = 5;

pub struct Exercises<'a> {
    pub technique: Technique,
    /// The positions in which the technique is needed.
    pub positions: &'a [Position],
    /// Whether the task is to solve each whole puzzle, rather than to find just that step.
    pub are_whole: bool,
}

impl Exercises<'_> {
    /// The pages of the lesson and the exercises.
    pub fn pages(&self, page_height: f32, per_page: usize) -> Vec<Page> {
        let mut pages = Lesson::of(self.technique).map(|it| lesson_pages(&it, page_height)).unwrap_or_default();
        for (page, positions) in self.positions.chunks(per_page).enumerate() {
            let mut flow = Flow::new(page_height);
            self.head(&mut flow, &positions[0]);
            let boards = positions.iter().map(|position| self.exercise(position));
            lay_out(&mut flow, (page * per_page + 1..).zip(boards), per_page.min(self.positions.len()));
            pages.extend(flow.into_pages());
        }
        pages
    }

    pub fn answers(&self, page_height: f32) -> Vec<Page> {
        let mut flow = Flow::new(page_height);
        flow.write(&format!("{}: answers", self.technique.title()), TITLE);
        self.positions.iter().take(1).for_each(|first| flow.write(names_under(first.rules()), ASIDE));
        self.positions.iter().zip(1..).for_each(|(position, number)| self.answer(&mut flow, position, number));
        flow.into_pages()
    }

    /// Writes the heading. Every page has one, so that each can be handed out alone.
    fn head(&self, flow: &mut Flow, position: &Position) {
        let (title, rules) = (self.technique.title(), position.rules());
        let kind = if rules.is_classic() { String::new() } else { format!(" {}", rules.name()) };
        flow.write(&format!("Practice: {title}"), TITLE);
        flow.write(&format!("Level: {}{kind}", self.technique.level_under(rules)), HEADING);
        flow.skip(GAP);
        flow.write(&format!("Name: {}    Date: {}", "_".repeat(50), "_".repeat(20)), BODY);
        flow.skip(GAP / 2.0);
        let task = match self.are_whole {
            true => "Solve each puzzle. It needs this technique, and nothing harder.",
            false => "Nothing easier works on these boards. Ring the cells of the pattern, and make its move.",
        };
        flow.write(task, BODY);
        flow.rules(rules);
        flow.new_section();
    }

    fn exercise(&self, position: &Position) -> Position {
        if self.are_whole { position.at_start() } else { self.as_shown(position) }
    }

    /// Hides the candidates in an exercise on singles, because they would give the answer away.
    fn as_shown(&self, position: &Position) -> Position {
        if self.technique.needs_candidates() { position.clone() } else { position.without_notes() }
    }

    fn answer(&self, flow: &mut Flow, position: &Position, number: usize) {
        let steps = Tutor::variants(&Candidates::new(position), self.technique);
        let Some(step) = steps.first() else { return };
        let drawing = Drawing::of(step, Depth::Move);
        flow.new_section();
        flow.picture(&self.as_shown(position), &drawing);
        flow.write(&format!("{number}. {}", step.title), HEADING);
        flow.write(&step.told(Depth::Move), BODY);
        let others = steps.iter().map(|other| &other.action).unique().skip(1).collect_vec();
        if !others.is_empty() {
            let more = if others.len() > MOST_OTHERS { " And more." } else { "" };
            flow.write(&format!("Also right: {}{more}", others.iter().take(MOST_OTHERS).format(" ")), BODY);
        }
        flow.legend(&drawing);
        if let Some(solution) = solve((position.rules(), position.givens())).unique().filter(|_| self.are_whole) {
            let mut solved = position.at_start();
            solution.digits().for_each(|(cell, digit)| solved.enter(cell, Some(digit)));
            flow.new_section();
            flow.picture(&solved, &Drawing::default());
            flow.write(&format!("{number}. The solution"), HEADING);
        }
    }
}

/// Fills the rest of a page with numbered boards, in as many columns as make `slots` of them largest.
fn lay_out(flow: &mut Flow, boards: impl Iterator<Item = (usize, Position)>, slots: usize) {
    let scale = |columns: usize| {
        let (width, height) = (PAGE_WIDTH / columns as f32, flow.room() / slots.div_ceil(columns) as f32);
        (width.min(height - CAPTION) - GAP) / (SIZE + RULER)
    };
    let columns = (1..=slots).max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let scale = scale(columns);
    for row in &boards.chunks(columns) {
        for (column, (number, position)) in row.enumerate() {
            let left = PAGE_WIDTH * column as f32 / columns as f32;
            let label = Label { text: format!("{number}."), x: 0.0, y: 12.0, size: 12.0, bold: true, colour: BLACK };
            flow.place((left, 0.0), 1.0, vec![Shape::Words(label)]);
            let corner = (left + RULER * scale, CAPTION + RULER * scale);
            flow.place(corner, scale, diagram::draw(&position, &Drawing::default()));
        }
        flow.skip(CAPTION + (SIZE + RULER) * scale + GAP);
    }
}
