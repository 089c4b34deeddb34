//! The text between two boards, and which of them each line speaks of.

use itertools::Itertools;

use super::apps::{cage_lines, moves};
use super::found::{Aside, Voice};
use super::leftover::{Distance, Leftover, Nature};
use crate::tidy_title;

/// This many lines above or below a board count as beside it.
const BESIDE: usize = 3;
/// The moves of any game fit in this many lines. Of a longer text, such as a log, only the weightiest lines are kept.
const MOST_LINES: usize = 2000;

#[derive(Default)]
pub struct Between {
    pub asides: Vec<Aside>,
    /// The last line of the board above, if there is one.
    top: Option<usize>,
}

impl Between {
    pub fn below(line: usize) -> Self {
        Self { asides: Vec::new(), top: Some(line) }
    }

    pub fn push(&mut self, aside: Aside) {
        if self.asides.len() == MOST_LINES {
            let middle = self.asides.drain(BESIDE..MOST_LINES - BESIDE).collect_vec();
            let weightiest = middle.into_iter().max_by_key(|aside| aside.leftover.nature(false));
            self.asides.splice(BESIDE..BESIDE, weightiest);
        }
        self.asides.push(aside);
    }

    /// The number of lines of prose, not counting comments.
    pub fn prose(&self) -> usize {
        self.asides.iter().filter(|aside| aside.voice == Voice::Prose).count()
    }

    pub fn ends_in_cages(&self) -> bool {
        self.asides.last().is_some_and(|aside| cage_lines::is_one(&aside.leftover.content))
    }

    /// Whether the last line is a heading like `2.` or `#2`.
    pub fn ends_in_a_number(&self) -> bool {
        let number = |aside: &Aside| aside.leftover.content.trim_matches(['#', '.', '(', ')', ':', ' ']).parse::<u32>();
        self.asides.last().is_some_and(|aside| number(aside).is_ok())
    }

    /// The title of the board below, among the asides from this one on.
    pub fn title(&self, from: usize) -> Option<String> {
        self.asides[from..].iter().fold(None, |title, Aside { leftover, voice, .. }| match voice {
            Voice::Prose => title_in_prose(&leftover.content),
            Voice::Title => tidy_title(&leftover.content),
            Voice::Comment if title.is_none() && leftover.content.contains(char::is_alphabetic) => {
                tidy_title(&leftover.content)
            }
            Voice::Comment | Voice::Data => title,
        })
    }

    /// How many asides are moves or cages of the board above, or stand among those. `bottom` is the next board's line.
    pub fn sequels(&self, bottom: usize) -> usize {
        let Some(top) = self.top else { return 0 };
        let is_sequel = |aside: &Aside| {
            moves::is_like_simple_sudoku(&aside.leftover.content) || cage_lines::is_one(&aside.leftover.content)
        };
        let count = self.asides.iter().rposition(is_sequel).map_or(0, |last| last + 1);
        let is_apart = count == self.asides.len() && count > 0 && self.asides[0].line > top + 1;
        if is_apart && self.asides[count - 1].line + 1 == bottom { 0 } else { count }
    }

    /// How many asides belong to the board above. The text is cut at its widest gap. In a tie, the board below
    /// gets the lines, since they may be its title.
    pub fn cut(&self, bottom: usize, has_titles: bool) -> usize {
        let Some(top) = self.top else { return 0 };
        let lines = [top].into_iter().chain(self.asides.iter().map(|aside| aside.line)).chain([bottom]);
        let mut gaps = lines.tuple_windows().map(|(above, below)| below.saturating_sub(above)).collect_vec();
        let last = gaps.pop().unwrap_or(0);
        let cut = match gaps.iter().copied().enumerate().max_by_key(|&(_, gap)| gap) {
            Some((_, widest)) if last > widest.max(1) && !has_titles => gaps.len(),
            Some((at, 2..)) => at,
            _ => 0,
        };
        cut.max(self.sequels(bottom))
    }

    /// The leftovers of the board above, which owns the asides up to `cut`.
    pub fn for_above(&self, cut: usize) -> impl Iterator<Item = Leftover> {
        let distance = move |at: usize| match at {
            _ if at >= cut => Distance::Neighbour,
            ..BESIDE => Distance::Beside,
            _ => Distance::Near,
        };
        self.at_distances(distance)
    }

    /// The leftovers of the board below, which owns the asides from `cut` on.
    pub fn for_below(&self, cut: usize) -> impl Iterator<Item = Leftover> {
        let distance = move |at: usize| match self.asides.len() - at {
            _ if at < cut => Distance::Neighbour,
            ..=BESIDE => Distance::Beside,
            _ => Distance::Near,
        };
        self.at_distances(distance)
    }

    fn at_distances(&self, distance: impl Fn(usize) -> Distance) -> impl Iterator<Item = Leftover> {
        let all = self.asides.iter().enumerate().map(move |(at, aside)| aside.leftover.clone().at(distance(at)));
        let is_no_concern = |it: &Leftover| cage_lines::is_one(&it.content) || it.nature(false) < Nature::Prose;
        all.filter(move |it| it.distance < Distance::Neighbour || !is_no_concern(it))
    }
}

/// The title that a line of prose gives, unless the line is source code or one of our placeholders.
fn title_in_prose(line: &str) -> Option<String> {
    let text = line.trim_matches(|symbol: char| symbol.is_whitespace() || ",;:\"=-*".contains(symbol));
    let is_title = text.contains(char::is_alphabetic)
        && !text.contains(['=', '{', '}'])
        && !["Invalid", "Stopped", "Unsolvable"].contains(&text);
    tidy_title(text).filter(|_| is_title)
}
