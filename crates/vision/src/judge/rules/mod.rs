//! The rules that a picture shows: its regions, its diagonals and its shaded regions.
//!
//! The pixels only suggest rules, since a shade may be an app's highlight and boxes may not be drawn at all. So this
//! module lists the ways to read them, and the solver judges between those.

pub mod diagonals;
mod regions;
mod shading;

use board::{CellSet, Constraint, Diagonal, NINE, Rules, Shape};
use itertools::{Itertools, iproduct};

use crate::classify::cells::Cells;
use crate::lattice::Lattice;
use crate::locate::Sides;

pub struct DrawnRules {
    /// The ways to read the picture, the likeliest first.
    readings: Vec<Rules>,
    /// The rules to take if no reading makes a puzzle.
    plainly_drawn: Rules,
    /// Whether walls or colours divide the board into regions.
    pub has_regions: bool,
}

impl DrawnRules {
    pub fn find(lattice: &Lattice, sides: &Sides, cells: &Cells, lines: &[Diagonal]) -> Self {
        let side = lattice.side();
        let drawn = regions::by_walls(sides).or_else(|| regions::by_colours(cells));
        let undrawn = [Shape::standard(side), regions::tall_boxes(side)];
        // A 9×9 board without boxes is so rare that a misread digit is the likelier cause of a clash in a box.
        let latin = (side != NINE).then(|| Shape::without_regions(side));
        let shapes = drawn.iter().cloned().chain(undrawn).chain(latin).unique().collect_vec();

        let plain = lines.iter().copied().map(Constraint::from).chain(shading::well_known(cells)).collect_vec();
        let regions = shading::regions(cells, &shapes[0]);
        let more = plain.iter().cloned().chain(regions.iter().map(|&region| region.into())).collect_vec();
        // A region that the puzzle does not need is more likely a highlight, unless it has a setter's symmetry.
        let is_symmetric = is_symmetric(regions.iter().map(|region| region.cells).collect(), lattice);
        let plainly_drawn = Rules::new(shapes[0].clone(), plain.clone()).unwrap_or_else(|_| Rules::standard(side));
        let constraints = if is_symmetric { [more, plain, Vec::new()] } else { [plain, more, Vec::new()] };
        let readings =
            iproduct!(shapes, constraints).filter_map(|(shape, constraints)| Rules::new(shape, constraints).ok());
        Self { readings: readings.unique().collect(), plainly_drawn, has_regions: drawn.is_some() }
    }

    /// Adds the rules that the same board was seen to have earlier. On a live page a highlight may hide its shading now.
    pub fn recalling(mut self, earlier: Option<&Rules>) -> Self {
        let earlier =
            earlier.filter(|rules| rules.side() == self.plainly_drawn.side() && rules.beyond_killer().is_some());
        self.readings = earlier.into_iter().cloned().chain(self.readings).unique().collect();
        self
    }

    /// The likeliest rules that pass the first test, or else the second. If none do, the ones that are plainly drawn.
    pub fn choose(&self, tests: [&dyn Fn(&Rules) -> bool; 2]) -> Rules {
        let passed = tests
            .into_iter()
            .filter(|_| self.readings.len() > 1)
            .find_map(|test| self.readings.iter().find(|rules| test(rules)));
        passed.unwrap_or(&self.plainly_drawn).clone()
    }
}

/// The cells on which these rules draw something.
pub fn drawn_cells(rules: &Rules) -> CellSet {
    rules.constraints().iter().map(|constraint: &Constraint| constraint.cells(rules.side())).collect()
}

fn is_symmetric(cells: CellSet, lattice: &Lattice) -> bool {
    cells.iter().all(|cell| cells.contains(lattice.side().opposite(cell)))
}
