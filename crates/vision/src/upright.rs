//! Finds which way up a board lies, and in which symbols it is written. Each depends on the other.

use board::Cell;
use rayon::prelude::*;

use crate::classify::alphabet::Alphabet;
use crate::classify::cages;
use crate::classify::classifier::Classifier;
use crate::classify::odds::Class;
use crate::lattice::Lattice;
use crate::slice::slices::Slices;

/// A board that is cut into its cells, with the classifier that reads its symbols.
pub struct Upright<'a> {
    pub classifier: Classifier<'a>,
    pub lattice: Lattice,
    pub slices: Slices,
}

impl<'a> Upright<'a> {
    /// Takes the lattice's word for which way is up.
    pub fn as_it_lies(classifier: Classifier<'a>, lattice: Lattice) -> Self {
        let slices = Slices::cut(classifier.picture, &lattice);
        let numbers = Alphabet::numbers(lattice.side());
        let alphabet = if numbers.is_plain() { numbers } else { Alphabet::of(&slices) };
        Self { classifier: Classifier { alphabet, ..classifier }, lattice, slices }
    }

    /// The models class a digit on its side or its head as foreign. So the board is upright in the turn that has the
    /// fewest foreign cells.
    pub fn find(classifier: Classifier<'a>, lattice: Lattice) -> Self {
        let mut board = Self::as_it_lies(classifier, lattice);
        let as_it_is = board.foreignness(0);
        if as_it_is < 0.5 {
            return board;
        }
        let turned = (1..4).map(|turns| (turns, board.foreignness(turns))).min_by(|a, b| a.1.total_cmp(&b.1));
        let many = 0.15 * board.slices.boldest().len() as f32;
        let least = turned.map_or(as_it_is, |(_, foreignness)| foreignness.min(as_it_is));
        // A small board whose symbols look foreign whichever way it is turned may be written in letters.
        if board.classifier.alphabet.is_plain() && least > many {
            let digits = std::mem::replace(&mut board.classifier.alphabet, Alphabet::of(&board.slices));
            if board.foreignness(0) < 0.2 * least {
                return board;
            }
            board.classifier.alphabet = digits;
        }
        let is_upright_killer = || cages::shows_sums(board.classifier, &board.lattice, board.slices.is_dark);
        match turned.filter(|&(_, foreignness)| foreignness < 0.5 * as_it_is && !is_upright_killer()) {
            Some((turns, _)) => Self::as_it_lies(classifier, (0..turns).fold(board.lattice, |it, _| it.turned())),
            None => board,
        }
    }

    fn foreignness(&self, turns: usize) -> f32 {
        let Self { classifier, lattice, slices } = self;
        let look = |&cell: &Cell| {
            let mut quad = lattice.quad(cell);
            quad.0.rotate_left(turns);
            match turns {
                0 => classifier.patch_odds(&slices.patches[lattice.side().index(cell)], slices.full_ink),
                _ => classifier.odds(&quad, slices.full_ink),
            }
        };
        slices.boldest().par_iter().map(look).collect::<Vec<_>>().iter().map(|odds| odds.of(Class::Foreign)).sum()
    }
}
