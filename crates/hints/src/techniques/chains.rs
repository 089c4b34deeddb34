//! Chains of strong links joined by weak ones: if the first node is false, the last is true.

use itertools::Itertools;

use super::links::{self, Graph, Ground, Strong};
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, cannot_be, either, is, is_not};
use crate::{Candidate, Candidates, Node, Role, Sentence, Step, Technique};
use board::CellSet;

/// The ratings, in tenths, of chains with two strong links, three, and so on. The last holds for all longer ones.
type Ratings = &'static [u8];

const X_CHAIN: Ratings = &[41, 54, 58, 66];
const GROUPED_X_CHAIN: Ratings = &[43, 57, 61, 76];
const AIC: Ratings = &[70, 71, 72, 72, 73, 73, 74];
const GROUPED_AIC: Ratings = &[80, 80, 81, 82, 82, 83];
const ALS_AIC: Ratings = &[83, 83, 84, 84, 85];

pub fn x_chains(search: &mut Search) {
    for digit in search.promising_digits() {
        follow(search, &links::in_houses(search.board, digit, false), X_CHAIN);
    }
}

pub fn grouped_x_chains(search: &mut Search) {
    for digit in search.promising_digits() {
        follow(search, &links::in_houses(search.board, digit, true), GROUPED_X_CHAIN);
    }
}

pub fn xy_chains(search: &mut Search) {
    follow(search, &links::in_cells(search.board), AIC);
}

pub fn aics(search: &mut Search) {
    follow(search, &all_links(search.board, false), AIC);
}

pub fn grouped_aics(search: &mut Search) {
    follow(search, &all_links(search.board, true), GROUPED_AIC);
}

pub fn als_aics(search: &mut Search) {
    follow(search, &[all_links(search.board, true), links::in_sets(search.board)].concat(), ALS_AIC);
}

fn all_links(board: &Candidates, grouped: bool) -> Vec<Strong> {
    let in_houses = board.side().digits().iter().flat_map(|digit| links::in_houses(board, digit, grouped));
    links::in_cells(board).into_iter().chain(in_houses).collect()
}

/// Offers the shortest chain between every two nodes that rule out something in common.
fn follow(search: &mut Search, links: &[Strong], ratings: Ratings) {
    let graph = Graph::new(search.board, links);
    for start in 0..graph.nodes.len() {
        let mut walk = graph.walk(start);
        for &rating in ratings.iter().chain(ratings.last().into_iter().cycle()) {
            if walk.ends.is_empty() || !search.wants(rating) {
                break;
            }
            walk.advance();
            // Each chain is also found from its other end.
            for &end in walk.ends.iter().filter(|&&end| start <= end) {
                if graph.excluded[start].intersects(&graph.excluded[end]) {
                    let chain = Chain { links: walk.chain(end), is_loop: graph.is_weak(end, start) };
                    if chain.sets().is_empty() != (search.technique() == Technique::AlsAic) {
                        chain.offer(search, rating);
                    }
                }
            }
        }
    }
}

/// The search for the chains through some cells gives up after this many links.
const MOST_LINKS_TRIED: usize = 20_000;

/// Offers the chains of a technique that use just these cells, whether or not they are the shortest. The cells in which
/// a chain eliminates may be among them.
pub fn through(search: &mut Search, technique: Technique, cells: CellSet) {
    let board = search.board;
    let kinds_of_link = match technique {
        Technique::XChain => board.side().digits().iter().map(|digit| links::in_houses(board, digit, true)).collect(),
        Technique::XyChain => vec![links::in_cells(board)],
        Technique::Aic => vec![all_links(board, true)],
        _ => Vec::new(),
    };
    for mut links in kinds_of_link {
        links.retain(|link| (link.from.cells | link.to.cells).is_subset(cells));
        let leads_to =
            |link: &Strong, next: &Strong| (next.from.candidates() - board.excluded_by_any(link.to)).is_empty();
        let mut begun = links.iter().map(|&link| vec![link]).collect_vec();
        for _ in 0..MOST_LINKS_TRIED {
            let Some(chain) = begun.pop() else { break };
            let (first, last) = (chain[0], chain[chain.len() - 1]);
            let is_next = |next: &&Strong| leads_to(&last, next) && chain.iter().all(|link| link.from != next.from);
            begun.extend(links.iter().filter(is_next).map(|&next| [&chain[..], &[next]].concat()));
            let used: CellSet = chain.iter().map(|link| link.from.cells | link.to.cells).collect();
            let chain = Chain { is_loop: leads_to(&last, &first), links: chain };
            let bans = chain.scope(|node| board.excluded_by_any(node)) & *board.all();
            if chain.links.len() > 1 && (cells - used).is_subset(bans.iter().map(|ban| ban.cell).collect()) {
                chain.offer(search, AIC[0]);
            }
        }
    }
}

/// Strong links, where the end of each rules out the start of the next.
pub struct Chain {
    pub links: Vec<Strong>,
    /// Whether the last end rules out the first start, too.
    pub is_loop: bool,
}

impl Chain {
    fn offer(self, search: &mut Search, rating: u8) {
        let (first, last) = self.ends();
        match first.cells.single() {
            Some(cell) if first == last => search.set_rated(rating, Candidate { cell, digit: first.digit }, self),
            _ => search.ban_rated(rating, self.scope(|node| search.board.excluded_by_any(node)), self),
        }
    }

    /// The candidates that the chain eliminates, given a function that says what each node rules out.
    pub fn scope(&self, excluded_by: impl Fn(Node) -> CandidateSet) -> CandidateSet {
        self.alternatives().into_iter().map(|(one, other)| excluded_by(one) & excluded_by(other)).collect()
    }

    /// The cells of the almost locked sets that it passes through.
    fn sets(&self) -> CellSet {
        self.links
            .iter()
            .filter_map(|link| if let Ground::Set(cells) = link.ground { Some(cells) } else { None })
            .collect()
    }

    fn ends(&self) -> (Node, Node) {
        (self.links[0].from, self.links[self.links.len() - 1].to)
    }

    /// The pairs of nodes of which at least one is true. A loop has several, because it is a chain wherever it is cut.
    fn alternatives(&self) -> Vec<(Node, Node)> {
        let joints = self.links.iter().tuple_windows().map(|(before, after)| (before.to, after.from));
        [self.ends()].into_iter().chain(joints.filter(|_| self.is_loop)).collect()
    }

    /// Adds the targets, the marks and the arrows.
    pub fn draw(&self, step: &mut Step) {
        for (index, link) in self.links.iter().enumerate() {
            if index > 0 {
                step.link(self.links[index - 1].to, link.from, false);
            }
            step.link(link.from, link.to, true);
            step.mark(link.from.candidates(), Role::Off);
            step.mark(link.to.candidates(), Role::On);
            step.targets |= link.from.cells | link.to.cells;
        }
        if self.is_loop {
            step.link(self.ends().1, self.ends().0, false);
        }
    }

    /// A sentence for each strong link, with the weak link that leads to it.
    fn sentences(&self, board: &Candidates) -> impl Iterator<Item = Sentence> {
        self.links.iter().enumerate().map(|(index, link)| {
            let mut sentence = Sentence { follows: index.checked_sub(1), ..Sentence::default() };
            let follows = match link.ground {
                Ground::Set(cells) => {
                    let digits = words::and(board.union(cells) - link.from.digit);
                    format!("{} must hold {digits} between them, and {}", words::and(cells), is(link.to))
                }
                Ground::Unit(Unit::Cell(_)) => format!("it is {}, its only other candidate", link.to.digit),
                Ground::Unit(Unit::House(house, digit)) => {
                    format!("{}, as {house} has no other place for {digit}", is(link.to))
                }
            };
            sentence.text = match sentence.follows.map(|before| self.links[before].to) {
                None => format!("If {}, then {follows}.", is_not(link.from)),
                Some(cause) => {
                    sentence.mark(cause.candidates(), Role::On);
                    sentence.link(cause, link.from, false);
                    format!("Then {}, so {follows}.", ruled_out(board, cause, link.from))
                }
            };
            sentence.mark(link.from.candidates(), Role::Off);
            sentence.mark(link.to.candidates(), Role::On);
            sentence.link(link.from, link.to, true);
            sentence
        })
    }

    fn last_sentence(&self, board: &Candidates, step: &Step) -> Sentence {
        let (first, last) = self.ends();
        let follows = Some(self.links.len() - 1);
        let mut sentence = Sentence { text: self.conclusion(board, step), follows, ..Sentence::default() };
        sentence.mark(first.candidates() | last.candidates(), Role::Key);
        if self.is_loop {
            sentence.link(last, first, false);
        }
        sentence
    }

    fn conclusion(&self, board: &Candidates, step: &Step) -> String {
        let (first, last) = self.ends();
        if first == last {
            let bans = if step.ban.is_empty() { String::new() } else { format!(", and {}", cannot_be(&step.ban)) };
            return format!("That contradicts the start. So {}{bans}.", is(first));
        }
        if self.is_loop {
            let outcome = |(one, other): (Node, Node)| {
                let bans = board.excluded_by_any(one) & board.excluded_by_any(other);
                let bans = bans.iter().filter(|ban| step.ban.contains(ban)).collect_vec();
                let by = words::by_constraints(board.rules(), &[one, other], &bans);
                (!bans.is_empty()).then(|| format!("  {}, so {}{by}.", either(one, other), cannot_be(&bans)))
            };
            return format!(
                "Then {}, which is where we began. The chain is a loop, so the same reasoning works from any point \
                 on it:\n{}",
                ruled_out(board, last, first),
                self.alternatives().into_iter().filter_map(outcome).join("\n")
            );
        }
        if first.digit == last.digit {
            let bans = words::seen_by_all(board.rules(), first.cells | last.cells, first.digit, &step.ban);
            return format!("So {}. {bans}", either(first, last));
        }
        let reason = |&ban @ Candidate { cell, digit }: &Candidate| {
            let why = |end: Node| match end.cells.contains(cell) {
                true => format!("{cell} is {}", end.digit),
                false => format!("{}{}", is(end), links::shared(board, end, ban.into())),
            };
            format!("{cell} cannot be {digit}, since either {} or {}.", why(first), why(last))
        };
        format!("So {}. {}", either(first, last), step.ban.iter().map(reason).join(" "))
    }
}

fn ruled_out(board: &Candidates, cause: Node, node: Node) -> String {
    match cause.cells == node.cells {
        true => format!("{} (it is {})", is_not(node), cause.digit),
        false => format!("{}{}", is_not(node), links::shared(board, cause, node)),
    }
}

impl Pattern for Chain {
    fn premises(&self) -> Vec<Unit> {
        self.links.iter().flat_map(|link| link.ground.units()).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        self.draw(step);
        // Shading every house of a long chain would shade the whole board.
        step.houses.clear();
        if self.is_loop {
            step.title = step.title.replace("chain", "loop");
        }
        step.targets |= self.sets();
        if self.sets().is_empty() && self.links.iter().any(Strong::is_grouped) {
            step.title += " with groups";
        }
        let start = words::and(self.ends().0.cells);
        step.area = self.ends().0.cells.into();
        step.look = match step.technique {
            Technique::XChain => {
                let house = words::any_house(board.rules());
                format!("Start at {start}, and follow one digit through each {house} with two places for it.")
            }
            Technique::XyChain => format!("Start at {start}, and follow the cells that have two candidates."),
            _ => format!("Start at {start}: suppose that one of its candidates is false, and follow what is forced."),
        };
        for sentence in self.sentences(board).chain([self.last_sentence(board, step)]) {
            step.say(0, sentence);
        }
    }
}
