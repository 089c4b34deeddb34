//! Sue de Coq: cells of a box and a line that have only as many digits as cells, none of which can repeat.

use itertools::Itertools;

use super::subsets;
use crate::state::deduction::{Pattern, Search};
use crate::state::unit::Unit;
use crate::step::candidate_set::CandidateSet;
use crate::step::words::{self, and, cannot_be, count, or};
use crate::{Candidates, Role, Step};
use board::{CellSet, DigitSet, House};

/// Cells of one of the two houses, beside the core.
#[derive(Clone, Copy)]
struct Arm {
    house: House,
    cells: CellSet,
    digits: DigitSet,
}

/// `core` lies where the houses cross. Its digits are shared out between the arms, and each arm may bring more.
struct SueDeCoq {
    core: CellSet,
    digits: DigitSet,
    arms: [Arm; 2],
}

pub fn find(search: &mut Search) {
    let board = search.board;
    for (block, line) in board.crossings() {
        subsets::of_cells(
            board,
            board.cells_of(block) & board.cells_of(line),
            2..=3,
            board.side().get(),
            |core, digits| {
                let surplus = digits.len().saturating_sub(core.len());
                if surplus < 2 {
                    return;
                }
                let [in_line, in_box] = [line, block].map(|house| arms(board, house, core, digits, surplus));
                for (&(one, gain), &(other, other_gain)) in in_line.iter().cartesian_product(&in_box) {
                    let apart = !one.cells.intersects(other.cells) && !(one.digits & other.digits).intersects(digits);
                    if apart && gain + other_gain == surplus {
                        let pattern = SueDeCoq { core, digits, arms: [one, other] };
                        search.ban(pattern.scope(board), pattern);
                    }
                }
            },
        );
    }
}

/// The arms that use up some but not all of the core's surplus of digits, each with how much it uses up.
fn arms(board: &Candidates, house: House, core: CellSet, shared: DigitSet, surplus: usize) -> Vec<(Arm, usize)> {
    let mut arms = Vec::new();
    subsets::of_cells(board, board.cells_of(house) - core, 1..=5, 6, |cells, digits| {
        let gain = cells.len().saturating_sub((digits - shared).len());
        if (1..surplus).contains(&gain) {
            arms.push((Arm { house, cells, digits }, gain));
        }
    });
    arms
}

impl SueDeCoq {
    /// Each arm, with the digits that the pattern uses up in its house.
    fn taken(&self) -> [(Arm, DigitSet); 2] {
        let [one, other] = self.arms;
        [(one, other), (other, one)].map(|(arm, opposite)| (arm, arm.digits | (self.digits - opposite.digits)))
    }

    fn cells(&self) -> CellSet {
        self.core | self.arms[0].cells | self.arms[1].cells
    }

    fn scope(&self, board: &Candidates) -> CandidateSet {
        let rest = |arm: Arm| board.cells_of(arm.house) - self.core - arm.cells;
        self.taken().into_iter().map(|(arm, digits)| CandidateSet::of(digits, rest(arm))).collect()
    }
}

impl Pattern for SueDeCoq {
    fn premises(&self) -> Vec<Unit> {
        Unit::cells(self.cells()).collect()
    }

    fn explain(&self, board: &Candidates, step: &mut Step) {
        let [one, other] = self.arms;
        step.targets = self.cells();
        step.houses.extend([one.house, other.house]);
        step.mark(CandidateSet::of(one.digits, self.core | one.cells) & *board.all(), Role::Key);
        step.mark(CandidateSet::of(other.digits, self.core | other.cells) & *board.all(), Role::Second);
        step.mark(CandidateSet::of(self.digits, self.core) & *board.all(), Role::Third);
        let [(_, in_line), (_, in_box)] = self.taken();
        let in_box = other.digits | (in_box - in_line);
        let doubled = one.digits & other.digits;
        let that = if doubled.is_empty() { "That".into() } else { format!("Counting {} twice, that", and(doubled)) };
        let size = count(step.targets.len());
        step.look =
            format!("Look at where {} crosses {}, and at the cells that share its digits.", one.house, other.house);
        let house = words::any_house(board.rules());
        step.text = format!(
            "The {size} cells {} can only be {}.\n\
             Among them, {} can each be used only once in {}, and {} only once in {}.\n\
             {that} is just {size} digits for {size} cells. So each of them is used here, and not again in that \
             {house}: {}.",
            and(step.targets),
            or(board.union(step.targets)),
            and(in_line),
            one.house,
            and(in_box),
            other.house,
            cannot_be(&step.ban)
        );
    }
}
