//! Strong links, and the graph that they form with the weak links between their ends.

use std::collections::HashMap;

use super::{lines_through, shared_houses};
use crate::candidate_set::CandidateSet;
use crate::unit::Unit;
use crate::{Candidates, Node};
use board::{CellSet, Digit, House, HouseKind};

/// A unit whose candidates fall into two nodes: if `from` is false, `to` is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Strong {
    pub from: Node,
    pub to: Node,
    pub unit: Unit,
}

impl Strong {
    pub fn is_grouped(&self) -> bool {
        self.from.cells.len() + self.to.cells.len() > 2
    }

    pub fn kind(&self) -> Option<HouseKind> {
        self.unit.house().map(House::kind)
    }
}

/// The links within cells that have two candidates, in both directions.
pub fn in_cells(board: &Candidates) -> Vec<Strong> {
    let mut links = Vec::new();
    for cell in board.cells_of_size(2) {
        for digit in board.get(cell) {
            let node = |digit| Node { cells: cell.into(), digit };
            let others = (board.get(cell) - digit).iter();
            links.extend(others.map(|other| Strong { from: node(digit), to: node(other), unit: Unit::Cell(cell) }));
        }
    }
    links
}

/// The links on one digit within houses, in both directions. With `grouped`, a node may be several cells that
/// a box shares with a line.
pub fn in_houses(board: &Candidates, digit: Digit, grouped: bool) -> Vec<Strong> {
    let mut links = Vec::new();
    for house in House::all() {
        let places = board.places(digit) & house.cells();
        let start = links.len();
        let mut split = |part: CellSet| {
            for (from, to) in [(part, places - part), (places - part, part)] {
                let (from, to) = (Node { cells: from, digit }, Node { cells: to, digit });
                let link = Strong { from, to, unit: Unit::House(house, digit) };
                if !links[start..].contains(&link) {
                    links.push(link);
                }
            }
        };
        match (places.first(), places.len()) {
            (Some(first), 2) => split(first.into()),
            (Some(first), 3..=6) if grouped && !is_node(places) => {
                let is_split = |&part: &CellSet| !part.is_empty() && is_node(places - part);
                match house.kind() {
                    HouseKind::Box => {
                        lines_through(house).map(|line| line.cells() & places).filter(is_split).for_each(split);
                    }
                    _ => Some(first.houses()[2].cells() & places).into_iter().filter(is_split).for_each(split),
                }
            }
            _ => {}
        }
    }
    links
}

/// Whether the cells share both a box and a line.
fn is_node(cells: CellSet) -> bool {
    shared_houses(cells).count() > 1
}

/// Whether the two cannot both be true.
pub fn is_weak(one: Node, other: Node) -> bool {
    other.cells.is_subset(one.excludes().cells(other.digit))
}

/// ` (same row)`: what makes a weak link between these cells, to follow a phrase. Nothing within one cell.
pub fn shared(one: CellSet, other: CellSet) -> String {
    let house = shared_houses(one | other).next().filter(|_| one != other);
    house.map_or_else(String::new, |house| format!(" (same {})", house.kind()))
}

/// Strong links with their ends numbered, and the weak links between those ends.
pub struct Graph {
    pub nodes: Vec<Node>,
    /// For each node, the board's candidates that it rules out.
    pub excluded: Vec<CandidateSet>,
    /// For each node, the nodes that are true if it is false, and why.
    strong: Vec<Vec<(usize, Unit)>>,
    /// For each node, the nodes that are false if it is true.
    weak: Vec<Vec<usize>>,
}

/// How a walk got to a node that it made true.
#[derive(Clone, Copy)]
struct Arrival {
    /// The true node before, unless this is the first link.
    previous: Option<usize>,
    from: usize,
    unit: Unit,
}

/// The shortest chains from one false node, a link longer each time it is advanced.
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
            strong[numbers[&link.from]].push((numbers[&link.to], link.unit));
        }
        let excluded: Vec<_> = nodes.iter().map(|node| node.excludes() & *board.all()).collect();
        let within = |set: &CandidateSet| {
            (0..nodes.len()).filter(|&other| nodes[other].cells.is_subset(set.cells(nodes[other].digit))).collect()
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
        for &(to, unit) in &self.graph.strong[from] {
            if self.arrivals[to].is_none() {
                self.arrivals[to] = Some(Arrival { previous, from, unit });
                self.ends.push(to);
            }
        }
    }

    /// The strong links from the start to a node that the walk has made true.
    pub fn chain(&self, end: usize) -> Vec<Strong> {
        let mut links = Vec::new();
        let mut next = Some(end);
        while let Some(to) = next
            && let Some(Arrival { previous, from, unit }) = self.arrivals[to]
        {
            links.push(Strong { from: self.graph.nodes[from], to: self.graph.nodes[to], unit });
            next = previous;
        }
        links.reverse();
        links
    }
}
