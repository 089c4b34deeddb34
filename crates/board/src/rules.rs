use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Breach, Cage, CageError, Cell, CellSet, DigitSet, Grid};

/// What a puzzle demands beyond its givens: the classic houses, and any cages. It is cheap to clone.
///
/// In JSON it is the list of cages.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board}; }
/// use sudoku_pilot::board::{Cage, Cell, Rules};
///
/// let [one, other]: [Cell; 2] = ["r3c3".parse()?, "r4c4".parse()?];
/// let rules = Rules::killer([Cage { sum: 17, cells: [one, other].into_iter().collect() }])?;
/// assert!(rules.peers(one).contains(other) && !Rules::CLASSIC.peers(one).contains(other));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules(Option<Arc<Caging>>);

#[derive(Debug, PartialEq, Eq)]
struct Caging {
    /// In the order of their first cells.
    cages: Vec<Cage>,
    /// The index of each cell's cage.
    owners: [Option<u8>; 81],
}

impl Rules {
    /// Rows, columns and boxes.
    pub const CLASSIC: Self = Self(None);

    /// Those and these cages, which need not cover the board. With no cage the rules are classic.
    pub fn killer(cages: impl IntoIterator<Item = Cage>) -> Result<Self, CageError> {
        let mut checked: Vec<Cage> = Vec::new();
        for cage in cages {
            cage.check()?;
            if let Some(&earlier) = checked.iter().find(|earlier| earlier.cells.intersects(cage.cells)) {
                return Err(CageError::Overlap(earlier, cage));
            }
            checked.push(cage);
        }
        let total = checked.iter().map(|cage| u16::from(cage.sum)).sum();
        let covers_board = checked.iter().map(|cage| cage.cells).collect::<CellSet>() == CellSet::ALL;
        if covers_board && total != 405 { Err(CageError::Total(total)) } else { Ok(Self::unchecked(checked)) }
    }

    /// For cages that are still being read or drawn. They must not overlap, and their sums may be impossible.
    pub fn unchecked(cages: impl IntoIterator<Item = Cage>) -> Self {
        let cages = cages.into_iter().sorted_by_key(|cage| cage.head()).collect_vec();
        let mut owners = [None; 81];
        for (index, cage) in (0..81).zip(&cages) {
            cage.cells.iter().for_each(|cell| owners[cell.index()] = Some(index));
        }
        Self((!cages.is_empty()).then(|| Arc::new(Caging { cages, owners })))
    }

    /// Whether there is no cage.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.0.is_none()
    }

    /// The cages, in the order of their first cells.
    pub fn cages(&self) -> &[Cage] {
        self.0.as_ref().map_or(&[], |caging| &caging.cages)
    }

    /// The cage that a cell is in.
    #[inline]
    pub fn cage_of(&self, cell: Cell) -> Option<Cage> {
        let caging = self.0.as_ref()?;
        Some(caging.cages[usize::from(caging.owners[cell.index()]?)])
    }

    /// The cages as they are drawn, each with its label. One in several pieces has its sum and a letter in each.
    pub fn pieces(&self) -> Vec<(Cage, String)> {
        let patches = CellSet::patches(|one, other| self.cage_of(one) == self.cage_of(other));
        let (mut pieces, mut letters) = (Vec::new(), ('a'..='z').chain('A'..='Z'));
        for &Cage { sum, cells } in self.cages() {
            let letter = (!patches.contains(&cells)).then(|| letters.next()).flatten();
            let label = format!("{sum}{}", String::from_iter(letter));
            let own = patches.iter().filter(|patch| patch.is_subset(cells));
            pieces.extend(own.map(|&cells| (Cage { sum, cells }, label.clone())));
        }
        pieces
    }

    /// The other cells that cannot hold this one's digit.
    #[inline]
    pub fn peers(&self, cell: Cell) -> CellSet {
        self.cage_of(cell).map_or(cell.peers(), |cage| (cage.cells - cell) | cell.peers())
    }

    /// The cells that are peers of every one of these.
    pub fn common_peers(&self, cells: CellSet) -> CellSet {
        cells.iter().fold(CellSet::ALL, |common, cell| common & self.peers(cell))
    }

    /// The digits that an empty cell can take: no peer holds them, and its cage can make its sum with them. A filled
    /// cell has none.
    pub fn candidates(&self, digits: &Grid, cell: Cell) -> DigitSet {
        digits.candidates(cell) & self.cage_of(cell).map_or(DigitSet::ALL, |cage| cage.missing_digits(digits))
    }

    /// The digits that no peer of an empty cell holds, whatever the sums say. Hints start from these, because what
    /// follows from a sum is a step that they teach.
    pub fn unseen_digits(&self, digits: &Grid, cell: Cell) -> DigitSet {
        digits.candidates(cell) - self.cage_of(cell).map_or(DigitSet::EMPTY, |cage| cage.digits_in(digits))
    }

    /// The cages that these digits break. [`Grid::clashes`] has the houses.
    pub fn breaches(&self, digits: &Grid) -> impl Iterator<Item = Breach> {
        self.cages().iter().filter_map(|cage| cage.breach(digits))
    }

    /// The cells whose digits break a house or a cage.
    pub fn clashing_cells(&self, digits: &Grid) -> CellSet {
        digits.clashing_cells() | self.breaches(digits).map(|breach| breach.cells).collect::<CellSet>()
    }

    /// Whether every cell is filled and no rule is broken.
    pub fn is_solved(&self, digits: &Grid) -> bool {
        digits.is_solved() && self.breaches(digits).next().is_none()
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cages().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::killer(Option::<Vec<Cage>>::deserialize(deserializer)?.unwrap_or_default())
            .map_err(serde::de::Error::custom)
    }
}
