//! Strong links, and the graph that they form with the weak links between their ends.

use std::collections::HashMap;

use itertools::Itertools;

use super::almost_locked;
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::{Candidates, Node};
use board::{CellSet, Digit, House, HouseKind};

/// Why a link is strong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// The two nodes are all the candidates of a unit.
    Unit(Unit),
    /// They are two digits of an almost locked set in these cells.
    Set(CellSet),
}

impl Ground {
    pub fn units(self) -> Vec<Unit> {
        match self {
            Self::Unit(unit) => vec![unit],
            Self::Set(cells) => Unit::cells(cells).collect(),
        }
    }

    pub fn house(self) -> Option<House> {
        if let Self::Unit(unit) = self { unit.house() } else { None }
    }
}

/// Two nodes of which at least one is true: if `from` is false, `to` is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Strong {
    pub from: Node,
    pub to: Node,
    pub ground: Ground,
}

impl Strong {
    pub fn is_grouped(&self) -> bool {
        self.from.cells.len() + self.to.cells.len() > 2
    }

    pub fn kind(&self) -> Option<HouseKind> {
        self.ground.house().map(House::kind)
    }
}

/// The links within cells that have two candidates, in both directions.
pub fn in_cells(board: &Candidates) -> Vec<Strong> {
    let mut links = Vec::new();
    for cell in board.cells_of_size(2) {
        for digit in board.get(cell) {
            let node = |digit| Node { cells: cell.into(), digit };
            let others = (board.get(cell) - digit).iter();
            links.extend(others.map(|other| Strong {
                from: node(digit),
                to: node(other),
                ground: Ground::Unit(Unit::Cell(cell)),
            }));
        }
    }
    links
}

/// The links on one digit within houses, in both directions. With `grouped`, a node may be several cells that
/// a box shares with a line.
pub fn in_houses(board: &Candidates, digit: Digit, grouped: bool) -> Vec<Strong> {
    let mut links = Vec::new();
    // A node of several cells lies where two houses cross.
    let is_node = |cells| board.rules().houses_holding(cells).count() > 1;
    for house in board.houses() {
        let places = board.places(digit) & board.cells_of(house);
        let start = links.len();
        let mut split = |part: CellSet| {
            for (from, to) in [(part, places - part), (places - part, part)] {
                let (from, to) = (Node { cells: from, digit }, Node { cells: to, digit });
                let link = Strong { from, to, ground: Ground::Unit(Unit::House(house, digit)) };
                if !links[start..].contains(&link) {
                    links.push(link);
                }
            }
        };
        match (places.first(), places.len()) {
            (Some(first), 2) => split(first.into()),
            (Some(first), 3..=6) if grouped && !is_node(places) => {
                let is_split = |&part: &CellSet| !part.is_empty() && is_node(places - part);
                let of_first = board.rules().houses_of(first)[2..].iter().copied().filter(|_| house.kind().is_line());
                let crossing = board.houses_across(house).chain(of_first);
                crossing.map(|other| board.cells_of(other) & places).filter(is_split).for_each(split);
            }
            _ => {}
        }
    }
    links
}

/// The links within almost locked sets of two to five cells. Larger sets add many links and few chains.
pub fn in_sets(board: &Candidates) -> Vec<Strong> {
    let mut links = Vec::new();
    for found in almost_locked::sets(board).iter().filter(|found| (2..=5).contains(&found.size)) {
        let nodes = found.reaching.iter().map(|digit| found.set.node(board, digit)).collect_vec();
        let pairs = nodes.iter().cartesian_product(&nodes).filter(|(from, to)| from != to);
        links.extend(pairs.map(|(&from, &to)| Strong { from, to, ground: Ground::Set(found.set.cells) }));
    }
    links
}

/// Whether the two cannot both be true, because they share a cell or a house.
pub fn is_weak(board: &Candidates, one: Node, other: Node) -> bool {
    match one.digit == other.digit {
        true => other.cells.is_subset(board.rules().common_house_peers(one.cells)),
        false => one.cells == other.cells && one.cells.single().is_some(),
    }
}

/// Says what makes a weak link between two nodes, as in ` (same row)`, to follow a phrase. It says nothing if both
/// nodes are in one cell.
pub fn shared(board: &Candidates, one: Node, other: Node) -> String {
    let rules = board.rules();
    let house = rules.houses_holding(one.cells | other.cells).next().filter(|_| one.digit == other.digit);
    let constraint = || rules.constraint_between((one.cells.first()?, one.digit), (other.cells.first()?, other.digit));
    match house {
        _ if one.cells == other.cells => String::new(),
        Some(house) => format!(" (same {})", house.kind()),
        None => constraint().map_or_else(String::new, |constraint| format!(" (by {constraint})")),
    }
}

/// Strong links with their ends numbered, and the weak links between those ends.
pub struct Graph {
    pub nodes: Vec<Node>,
    /// For each node, the board's candidates that it rules out.
    pub excluded: Vec<CandidateSet>,
    /// For each node, the nodes that are true if it is false, and why.
    strong: Vec<Vec<(usize, Ground)>>,
    /// For each node, the nodes that are false if it is true.
    weak: Vec<Vec<usize>>,
}

/// How a walk got to a node that it made true.
#[derive(Clone, Copy)]
struct Arrival {
    /// The true node before, unless this is the first link.
    previous: Option<usize>,
    from: usize,
    ground: Ground,
}

/// The shortest chains that start from one false node. They grow by one link each time the walk is advanced.
pub struct Walk<'a> {
    graph: &'a Graph,
    arrivals: Vec<Option<Arrival>>,
    is_false: Vec<bool>,
    /// The nodes that the last advance made true.
    pub ends: Vec<usize>,
}

impl Graph {
    pub fn new(board: &Candidates, links: &[Strong]) -> Self {
        let (mut nodes, mut numbers) = (Vec::new(), HashMap::new());
        for link in links {
            numbers.entry(link.from).or_insert_with(|| {
                nodes.push(link.from);
                nodes.len() - 1
            });
        }
        let mut strong = vec![Vec::new(); nodes.len()];
        for link in links {
            strong[numbers[&link.from]].push((numbers[&link.to], link.ground));
        }
        let excluded: Vec<_> = nodes.iter().map(|&node| board.excluded_by_any(node) & *board.all()).collect();
        // Looking at the first cell alone is enough to pass over nearly all nodes.
        let firsts: Vec<_> = nodes.iter().flat_map(|node| node.candidates().iter().next()).collect();
        let within = |set: &CandidateSet| {
            let is_within = |&other: &usize| nodes[other].cells.is_subset(set.cells(nodes[other].digit));
            firsts.iter().positions(|&first| set.contains(first)).filter(is_within).collect()
        };
        let weak = excluded.iter().map(within).collect();
        Self { nodes, excluded, strong, weak }
    }

    pub fn is_weak(&self, one: usize, other: usize) -> bool {
        self.weak[one].contains(&other)
    }

    /// The chains of one link from this node.
    pub fn walk(&self, start: usize) -> Walk<'_> {
        let count = self.nodes.len();
        let mut walk =
            Walk { graph: self, arrivals: vec![None; count], is_false: vec![false; count], ends: Vec::new() };
        walk.make_false(start, None);
        walk
    }
}

impl Walk<'_> {
    pub fn advance(&mut self) {
        for end in std::mem::take(&mut self.ends) {
            self.graph.weak[end].iter().for_each(|&node| self.make_false(node, Some(end)));
        }
    }

    fn make_false(&mut self, from: usize, previous: Option<usize>) {
        if std::mem::replace(&mut self.is_false[from], true) {
            return;
        }
        for &(to, ground) in &self.graph.strong[from] {
            if self.arrivals[to].is_none() {
                self.arrivals[to] = Some(Arrival { previous, from, ground });
                self.ends.push(to);
            }
        }
    }

    /// The strong links from the start to a node that the walk has made true.
    pub fn chain(&self, end: usize) -> Vec<Strong> {
        let mut links = Vec::new();
        let mut next = Some(end);
        while let Some(to) = next
            && let Some(Arrival { previous, from, ground }) = self.arrivals[to]
        {
            links.push(Strong { from: self.graph.nodes[from], to: self.graph.nodes[to], ground });
            next = previous;
        }
        links.reverse();
        links
    }
}
