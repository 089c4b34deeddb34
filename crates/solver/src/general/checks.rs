//! The list of things that the solver checks again whenever one of their cells changes.

use board::{Cell, CellSet, HouseGroup, Pair, Rules, Sum};

/// The rule of 45 adds no more sums than bring the list of a 9×9 puzzle to this length.
const MOST_CHECKS: usize = 128;
/// A sum whose digits may repeat says little once it has more open cells than this.
const MOST_LOOSE: usize = 6;
/// Larger groups of houses take longer to add up than they save.
const MOST_LINES: usize = 4;
const MOST_REGIONS: usize = 2;

pub struct Check {
    pub cells: CellSet,
    /// The same cells as a list, which is quicker to go through.
    pub members: Box<[Cell]>,
    pub kind: Kind,
}

/// The kinds that say most for the least work come first.
pub enum Kind {
    Pair(Pair),
    /// Different digits that add up to this total.
    Cage(i32),
    House,
    /// A sum in which digits may repeat, or are subtracted.
    Loose(Sum),
}

impl Check {
    fn new(cells: CellSet, kind: Kind) -> Self {
        Self { cells, members: cells.iter().collect(), kind }
    }

    /// The checks of a puzzle whose empty cells are `open`, in the order in which they should be made.
    pub fn all(rules: &Rules, open: CellSet) -> Vec<Self> {
        let of_pair = |pair: &Pair| Self::new(CellSet::from(pair.cell) | pair.other, Kind::Pair(pair.clone()));
        let of_sum = |sum: Sum| match is_cage(rules, &sum) {
            true => Self::new(sum.added, Kind::Cage(sum.total)),
            false => Self::new(sum.cells(), Kind::Loose(sum)),
        };
        let mut checks: Vec<_> = rules.sums().iter().copied().map(of_sum).collect();
        checks.extend(rules.houses().iter().map(|&house| Self::new(rules.cells_of(house), Kind::House)));
        let room = (MOST_CHECKS * rules.side().area() / 81).saturating_sub(checks.len());
        checks.extend(implied_sums(rules, open).into_iter().take(room).map(of_sum));
        checks.extend(rules.pairs().iter().map(of_pair));
        checks.sort_by_key(|check| match check.kind {
            Kind::Pair(_) => 0,
            Kind::Cage(_) => 1,
            Kind::House => 2,
            Kind::Loose(_) => 3,
        });
        checks
    }
}

fn is_cage(rules: &Rules, sum: &Sum) -> bool {
    sum.subtracted.is_empty() && rules.all_differ(sum.added)
}

/// The sums that the rule of 45 gives, those with the fewest open cells first.
fn implied_sums(rules: &Rules, open: CellSet) -> Vec<Sum> {
    let is_small = |group: &&HouseGroup| group.size() <= if group.kind.is_line() { MOST_LINES } else { MOST_REGIONS };
    let groups = if rules.has_cages() { rules.house_groups() } else { &[] };
    let (side, mut sums) = (rules.side().get(), Vec::new());
    for balance in groups.iter().filter(is_small).flat_map(|group| group.balances(rules.cages(), open)) {
        let sum = match balance.innies.is_empty() {
            true => Sum { added: balance.outies, subtracted: CellSet::EMPTY, total: -balance.rest },
            false => Sum { added: balance.innies, subtracted: balance.outies, total: balance.rest },
        };
        let (cells, size) = (sum.cells(), sum.cells().len());
        let is_tight = || (cells & open).len() + usize::from(!sum.subtracted.is_empty()) <= MOST_LOOSE;
        let is_useful = (1..=side).contains(&size)
            && if is_cage(rules, &sum) { size + 2 <= side || is_tight() } else { is_tight() };
        if is_useful && !sums.iter().any(|known: &Sum| known.cells() == cells) {
            sums.push(sum);
        }
    }
    sums.sort_by_cached_key(|sum| (sum.cells() & open).len());
    sums
}
