//! The TypeScript types of the values that write their own JSON.

use ts_rs::{Config, TS, TypeVisitor};

use crate::{Cage, Cell, CellSet, Digit, DigitSet, Grid, House, Position};

/// Gives each type on the left the TypeScript type of the one on the right.
macro_rules! written_as {
    ($($type:ty => $json:ty,)*) => {$(
        impl TS for $type {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &Config) -> String {
                <$json>::name(config)
            }

            fn inline(config: &Config) -> String {
                <$json>::inline(config)
            }

            fn visit_dependencies(visitor: &mut impl TypeVisitor) {
                visitor.visit::<$json>();
            }
        }
    )*};
}

written_as! {
    Cell => String,
    CellSet => Vec<Cell>,
    Digit => u8,
    DigitSet => String,
    Grid => String,
    House => String,
    Position => WrittenPosition,
}

/// A 9×9 position as it is written. When one is read, `givens` and `notes` may be missing.
#[derive(TS)]
#[ts(rename = "Position")]
#[expect(dead_code, reason = "only its TypeScript type is used")]
struct WrittenPosition {
    givens: Grid,
    digits: Grid,
    notes: Vec<DigitSet>,
    #[ts(optional)]
    cages: Option<Vec<Cage>>,
}
