//! Colouring. Where a house has two places for a digit, they get opposite colours. Of the two colours that spread like
//! that, one holds the digit in all its cells and the other in none.

use itertools::Itertools;

use super::links::{self, Strong};
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, and, cannot_be, capital};
use crate::{Candidate, Candidates, Role, Step};
use board::{Cell, CellSet, Digit, House};

const NAMES: [[&str; 2]; 2] = [["A", "B"], ["C", "D"]];
const ROLES: [[Role; 2]; 2] = [[Role::Key, Role::Second], [Role::Third, Role::Extra]];

#[derive(Clone)]
struct Cluster {
    colours: [CellSet; 2],
    /// Just enough links to join all its cells.
    links: Vec<Strong>,
}

impl Cluster {
    fn cells(&self) -> CellSet {
        self.colours[0] | self.colours[1]
    }

    /// The cluster with each of its colours first.
    fn both_ways(&self) -> [Self; 2] {
        [self.clone(), Self { colours: [self.colours[1], self.colours[0]], ..self.clone() }]
    }
}

fn clusters(board: &Candidates, digit: Digit) -> Vec<Cluster> {
    let links = links::in_houses(board, digit, false);
    let mut clusters: Vec<Cluster> = Vec::new();
    while let Some(first) = links.iter().find(|link| clusters.iter().all(|it| !it.cells().intersects(link.from.cells)))
    {
        let mut cluster = Cluster { colours: [first.from.cells, CellSet::EMPTY], links: Vec::new() };
        let leads_out =
            |link: &Strong, cells: CellSet| cells.intersects(link.from.cells) && !cells.intersects(link.to.cells);
        while let Some(&link) = links.iter().find(|link| leads_out(link, cluster.cells())) {
            cluster.colours[usize::from(cluster.colours[0].intersects(link.from.cells))] |= link.to.cells;
            cluster.links.push(link);
        }
        clusters.push(cluster);
    }
    clusters
}

/// The cells that see any of these.
fn seeing(board: &Candidates, cells: CellSet) -> CellSet {
    cells.iter().map(|cell| board.rules().house_peers(cell)).collect()
}

pub fn simple(search: &mut Search) {
    let board = search.board;
    for digit in search.promising_digits() {
        // Fewer links prove no more than pointing and claiming do.
        for cluster in clusters(board, digit).into_iter().filter(|cluster| cluster.links.len() > 2) {
            let mut offer = |cluster: Cluster, banned, finding| {
                search.ban(CandidateSet::of(digit, banned), Colouring { digit, clusters: vec![cluster], finding });
            };
            let [one, other] = cluster.colours.map(|colour| seeing(board, colour));
            match cluster.both_ways().into_iter().find(|it| seeing(board, it.colours[0]).intersects(it.colours[0])) {
                Some(wrapped) => offer(wrapped.clone(), wrapped.colours[0], Finding::Wrap),
                None => offer(cluster.clone(), (one & other) - cluster.cells(), Finding::Trap),
            }
        }
    }
}

pub fn multiple(search: &mut Search) {
    let board = search.board;
    for digit in search.promising_digits() {
        let turned = clusters(board, digit).iter().flat_map(Cluster::both_ways).collect_vec();
        for (one, other) in turned.iter().cartesian_product(&turned).filter(|(one, other)| one.cells() != other.cells())
        {
            let ([a, b], [c, d]) = (one.colours, other.colours);
            let (banned, finding) = match [c, d].map(|colour| seeing(board, a).intersects(colour)) {
                [true, true] if c.first() < d.first() => (a, Finding::SeesBoth),
                [true, _] if a.first() < c.first() => {
                    ((seeing(board, b) & seeing(board, d)) - one.cells() - other.cells(), Finding::Rivals)
                }
                _ => continue,
            };
            let clusters = vec![one.clone(), other.clone()];
            search.ban(CandidateSet::of(digit, banned), Colouring { digit, clusters, finding });
        }
    }
}

enum Finding {
    /// A cell sees both A and B.
    Trap,
    /// Two cells of A see each other.
    Wrap,
    /// A sees C, so B or D is true.
    Rivals,
    /// A sees both C and D.
    SeesBoth,
}

struct Colouring {
    digit: Digit,
    clusters: Vec<Cluster>,
    finding: Finding,
}

impl Colouring {
    /// Names a cell of each of two colours that see each other, and draws the link between them.
    fn clash(&self, one: CellSet, other: CellSet, board: &Candidates, step: &mut Step) -> String {
        let with_house = |(cell, peer): (Cell, Cell)| -> Option<(Cell, Cell, House)> {
            Some((cell, peer, words::shared_house(board.rules(), cell, peer).filter(|_| cell != peer)?))
        };
        let Some((cell, peer, house)) = one.iter().cartesian_product(other).find_map(with_house) else {
            return String::new();
        };
        step.link(Candidate { cell, digit: self.digit }, Candidate { cell: peer, digit: self.digit }, false);
        format!("{cell} and {peer} are both in {house}")
    }

    /// Says which cell of each of two colours an eliminated cell sees.
    fn trapped(&self, colours: [CellSet; 2], board: &Candidates, step: &Step) -> String {
        let line = |ban: &Candidate| {
            let seen = colours.iter().filter_map(|&colour| (colour & board.rules().house_peers(ban.cell)).first());
            format!("{} sees {}, so it cannot be {}.", ban.cell, and(seen), self.digit)
        };
        step.ban.iter().map(line).join(" ")
    }
}

impl Pattern for Colouring {
    fn premises(&self) -> Vec<Unit> {
        self.clusters.iter().flat_map(|cluster| &cluster.links).flat_map(|link| link.ground.units()).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let (digit, mut lines) = (self.digit, Vec::new());
        for ((cluster, [one, other]), roles) in self.clusters.iter().zip(NAMES).zip(ROLES) {
            step.targets |= cluster.cells();
            cluster
                .colours
                .into_iter()
                .zip(roles)
                .for_each(|(cells, role)| step.mark(CandidateSet::of(digit, cells), role));
            cluster.links.iter().for_each(|link| step.link(link.from, link.to, true));
            let houses = cluster.links.iter().filter_map(|link| link.ground.house()).sorted().collect_vec();
            lines.push(format!(
                "{} {} just two places for {digit}. Give those opposite colours: {one} for {}, and {other} for {}. Either \
                 every {one} is {digit}, or every {other} is.",
                capital(words::houses(&houses)),
                words::plural(houses.len(), "has", "each have"),
                and(cluster.colours[0]),
                and(cluster.colours[1]),
            ));
        }
        let ([a, b], [c, d]) = (self.clusters[0].colours, self.clusters[self.clusters.len() - 1].colours);
        let bans = cannot_be(&step.ban);
        lines.push(match self.finding {
            Finding::Trap => {
                format!("A cell that sees both colours loses the digit. {}", self.trapped([a, b], board, step))
            }
            Finding::Wrap => format!("But {}, so A is the false colour: {bans}.", self.clash(a, a, board, step)),
            Finding::Rivals => format!(
                "{}, so A and C cannot both be true. Then B or D is. {}",
                self.clash(a, c, board, step),
                self.trapped([b, d], board, step)
            ),
            Finding::SeesBoth => format!(
                "{}, and {}. So A would rule out both C and D, and is the false colour: {bans}.",
                self.clash(a, c, board, step),
                self.clash(a, d, board, step)
            ),
        });
        // Shading every house would shade the whole board.
        step.houses.clear();
        let start = a.first().into_iter().collect::<CellSet>();
        step.area = start.into();
        step.look = format!(
            "Start at {start}, and colour one digit in each {} with two places for it.",
            words::any_house(board.rules())
        );
        step.text = lines.join("\n");
    }
}
