use board::{Cell, Digit, Grid, NINE};

/// A 9×9 grid in a third of the memory of a [`Grid`]: its values in reading order, with 0 for empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed(pub(super) [u8; 81]);

impl Packed {
    /// The grid with these values. Anything but 1 to 9 is an empty cell.
    #[inline]
    pub fn from_values(values: &[u8; 81]) -> Self {
        let mut packed = [0; 81];
        for (cell, &value) in packed.iter_mut().zip(values) {
            *cell = if value <= 9 { value } else { 0 };
        }
        Self(packed)
    }

    #[inline]
    pub fn values(&self) -> &[u8; 81] {
        &self.0
    }
}

/// The grid must be 9×9.
impl From<&Grid> for Packed {
    #[inline]
    fn from(grid: &Grid) -> Self {
        let mut values = [0; 81];
        for (row, values) in values.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            *values = std::array::from_fn(|column| grid[Cell::of(row, column)].map_or(0, Digit::get));
        }
        Self(values)
    }
}

impl From<Packed> for Grid {
    #[inline]
    fn from(packed: Packed) -> Self {
        Self::from_values(NINE, &packed.0)
    }
}
