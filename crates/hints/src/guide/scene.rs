//! All that a page needs to show a guide, so that it holds no logic of its own. `web/tell.js` and `web/draw.js` take it.

use itertools::Itertools;
use serde::Serialize;

use super::place::Place;
use super::{Guide, Question, Shown};
use crate::words::and;
use crate::{Candidate, Candidates, Depth, Drawing, Lesson, NAMES, Role, Sign, Step, Technique};
use board::{Cell, CellSet, DigitSet, Grid, Position, Rules};

/// A hint as it is on show. Its JSON also has what to draw on the board.
#[derive(Debug, Default, Serialize)]
pub struct Scene {
    depth: Option<Depth>,
    /// The question that is being answered.
    pub heading: String,
    /// The technique.
    pub title: String,
    /// Like "step 1 of 3".
    pub progress: String,
    /// What leads up to the text: steps that were passed over, and the earlier links of a chain that still hold.
    pub before: Vec<String>,
    /// What it says now.
    pub text: String,
    /// What the names of cells and boxes mean, for a player who is new to them.
    names: &'static str,
    /// The requests that have a button now.
    buttons: Vec<&'static str>,
    /// The digits to choose from for "why not?".
    choices: DigitSet,
    lit: Drawing,
    /// What is done and still holds: earlier steps' moves, and a chain's earlier links.
    past: Drawing,
    changed: CellSet,
    /// The candidates that the step reasons from, once it is explained.
    candidates: Option<Vec<DigitSet>>,
    lesson: Option<LessonScene>,
}

#[derive(Debug, Serialize)]
struct LessonScene {
    title: &'static str,
    paragraphs: Vec<String>,
    digits: Grid,
    cages: Rules,
    candidates: Vec<DigitSet>,
    lit: Drawing,
    text: String,
    legend: Vec<(Sign, &'static str)>,
}

impl Guide {
    /// What to show on this board, if anything.
    pub fn scene(&self, position: &Position) -> Option<Scene> {
        let scene = match &self.shown {
            Shown::Nothing if self.changed.is_empty() => return None,
            Shown::Nothing => Scene::default(),
            Shown::Remark(text) => Scene { text: text.clone(), ..Scene::default() },
            &Shown::Choice(cell, choices) => Scene {
                title: format!("Why not which digit in {cell}?"),
                text: "Choose it here, or press its key. Nothing is entered.".into(),
                choices,
                lit: Drawing { targets: cell.into(), ..Drawing::default() },
                ..Scene::default()
            },
            Shown::Route(place) => place.scene(position),
        };
        Some(Scene { changed: self.changed, names: NAMES, ..scene })
    }
}

impl Scene {
    /// One step apart from any game: where to look.
    pub fn pointing_at(board: &Candidates, step: &Step) -> Self {
        Place::new(Question::NextDigit, board.clone(), vec![step.clone()], Depth::Look).scene_apart()
    }

    /// Likewise all of a route, with a scene for each step and for each link of a chain.
    pub fn telling(board: &Candidates, steps: &[Step]) -> Vec<Self> {
        let mut place = Place::new(Question::NextDigit, board.clone(), steps.into(), Depth::Why);
        let mut scenes = Vec::new();
        loop {
            let (mut scene, step) = (place.scene_apart(), place.step());
            if !place.has_more_links() {
                (scene.text, scene.lit.set) = (format!("{}\n{}", scene.text, step.action), step.set.clone());
            }
            scenes.push(scene);
            if !place.has_more_links() && place.index + 1 == steps.len() {
                return scenes;
            }
            place.next();
        }
    }

    pub fn of_lesson(technique: Technique) -> Option<Self> {
        let lesson = LessonScene::from(Lesson::of(technique)?);
        Some(Self { text: lesson.text.clone(), names: NAMES, lesson: Some(lesson), ..Self::default() })
    }

    pub fn shows_candidates(&self) -> bool {
        self.candidates.is_some()
    }
}

impl Place {
    fn scene_apart(&self) -> Scene {
        let board = self.board();
        let mut scene = self.scene(&board.position(board.digits()));
        scene.buttons.retain(|&button| button != "lesson");
        Scene { names: NAMES, ..scene }
    }

    fn scene(&self, position: &Position) -> Scene {
        let (step, depth) = (self.step(), self.depth);
        let mut scene = Scene { depth: Some(depth), text: step.words(depth).into(), ..Scene::default() };
        if depth == Depth::Nudge {
            return Scene { title: "A nudge".into(), ..scene };
        }
        scene.heading = match self.question {
            Question::WhyNot(Candidate { cell, digit }) => format!("Why not {digit} in {cell}?"),
            Question::Cell(cell) => format!("The way to {cell}"),
            Question::NextDigit | Question::Check => String::new(),
        };
        (scene.title, scene.progress, scene.buttons) = (step.title.clone(), self.progress(), self.buttons());
        (scene.before, scene.past) = (self.passed_over(), self.earlier_moves(position));
        scene.lit = Drawing::of(step, depth);
        if let Some(index) = self.walked() {
            walk_to(index, step, &mut scene);
        } else if depth == Depth::Why && !step.erase.is_empty() {
            scene.text += "\n\"Why not?\" gives the proof.";
        } else if depth == Depth::Move && self.is_carried_out(position) {
            scene.past.ban.append(&mut std::mem::take(&mut scene.lit).ban);
        }
        let (done, to_do) = scene.lit.ban.iter().partition(|&&ban| self.struck.contains(ban));
        scene.lit.ban = to_do;
        scene.past.ban.extend::<Vec<Candidate>>(done);
        let is_about_candidates = !step.ban.is_empty() && step.technique != Technique::Mistake;
        if depth == Depth::Why && (is_about_candidates || self.index > 0) {
            let mut board = self.board();
            self.struck.iter().for_each(|gone| board.ban(gone));
            scene.candidates = Some(by_cell(&board));
        }
        scene.lesson = self.shows_lesson.then(|| Lesson::of(step.technique)).flatten().map(LessonScene::from);
        scene
    }

    fn progress(&self) -> String {
        let (number, count) = (self.index + 1 - self.mending, self.steps.len() - self.mending);
        let step = (count > 1).then(|| format!("step {number} of {count}"));
        let link = self.walked().map(|index| format!("part {} of {}", index + 1, self.step().walk.len()));
        step.into_iter().chain(link).join(", ")
    }

    fn buttons(&self) -> Vec<&'static str> {
        let buttons = [
            ("back", self.index > self.mending || self.walked().is_some_and(|index| index > 0)),
            ("next", self.index + 1 < self.steps.len() || self.has_more_links()),
            ("skip", self.has_more_links()),
            ("lesson", !matches!(self.step().technique, Technique::Mistake | Technique::Reveal)),
        ];
        buttons.into_iter().filter(|button| button.1).map(|button| button.0).collect()
    }

    /// A line for each step just before this one that was not taught.
    fn passed_over(&self) -> Vec<String> {
        let line = |step: &Step| match step.noted {
            true => Some(step.acknowledgement()),
            false => step.erase.first().map(|_| format!("Think of {} as empty for now.", and(step.erase))),
        };
        let mut lines = self.earlier().iter().rev().map_while(line).collect_vec();
        lines.reverse();
        lines
    }

    /// The moves of the earlier steps, but for the digits that the board has by now.
    fn earlier_moves(&self, position: &Position) -> Drawing {
        let board = self.board();
        let is_open = |ban: &&Candidate| board.digits()[ban.cell].is_none();
        let is_missing = |set: &&Candidate| position.digits()[set.cell] != Some(set.digit);
        Drawing {
            erase: position.digits().differing_from(board.digits())
                & self.earlier().iter().map(|step| step.erase).collect::<CellSet>(),
            ban: self.earlier().iter().flat_map(|step| &step.ban).filter(is_open).copied().collect(),
            set: self.earlier().iter().flat_map(|step| &step.set).filter(is_missing).copied().collect(),
            ..Drawing::default()
        }
    }
}

const RECENT_SENTENCES: usize = 2;

/// Lights one sentence of a chain, and keeps those that it builds on in the background.
fn walk_to(index: usize, step: &Step, scene: &mut Scene) {
    let held = std::iter::successors(step.walk[index].follows, |&before| step.walk[before].follows).collect_vec();
    // A forcing chain branches, so of its earlier sentences only the digits stay, and no arrows.
    let is_one_line = step.branches.is_empty();
    for (age, sentence) in held.into_iter().map(|before| &step.walk[before]).enumerate().rev() {
        // What is supposed must stay in view, however long the case.
        if is_one_line || age < RECENT_SENTENCES || sentence.is_supposition() {
            scene.before.push(sentence.text.clone());
        }
        scene.past.marks.extend(sentence.marks.iter().filter(|mark| is_one_line || mark.role == Role::On));
        scene.past.links.extend(sentence.links.iter().filter(|_| is_one_line));
    }
    (scene.text, scene.lit) = (step.walk[index].text.clone(), Drawing::of_sentence(step, index));
}

fn by_cell(board: &Candidates) -> Vec<DigitSet> {
    Cell::all().map(|cell| board.get(cell)).collect()
}

impl From<Lesson> for LessonScene {
    fn from(Lesson { title, paragraphs, puzzle, example }: Lesson) -> Self {
        let lit = Drawing::of(&example, Depth::Move);
        let candidates = by_cell(&Candidates::new(&puzzle));
        let (digits, cages) = (*puzzle.digits(), puzzle.rules().clone());
        Self { title, paragraphs, digits, cages, candidates, legend: lit.legend(), lit, text: example.text }
    }
}
