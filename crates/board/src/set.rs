use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, Digit, ParseError, serde_as_text};

macro_rules! bit_set {
    ($(#[$doc:meta])* $set:ident of $count:literal $item:ident in $bits:ty, $iter:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set($bits);

        impl $set {
            /// The set with no member.
            pub const EMPTY: Self = Self(0);
            /// The set with every member.
            pub const ALL: Self = Self((1 << $count) - 1);

            /// The set whose members' indices are the set bits. Higher bits are dropped.
            #[inline]
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits & Self::ALL.0)
            }

            /// A bit for each member, at its index.
            #[inline]
            pub const fn bits(self) -> $bits {
                self.0
            }

            /// The number of members.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there is no member.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether this is a member.
            #[inline]
            pub const fn contains(self, item: $item) -> bool {
                self.0 >> item.index() & 1 == 1
            }

            /// Whether every member is also in `other`.
            #[inline]
            pub const fn is_subset(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }

            /// Whether the two have a member in common.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// Adds a member.
            #[inline]
            pub fn insert(&mut self, item: $item) {
                *self |= item;
            }

            /// Removes a member, if it is one.
            #[inline]
            pub fn remove(&mut self, item: $item) {
                *self -= item;
            }

            /// The lowest member.
            #[inline]
            pub fn first(self) -> Option<$item> {
                self.iter().next()
            }

            /// The member, if there is exactly one.
            #[inline]
            pub fn single(self) -> Option<$item> {
                if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
            }

            /// The members, lowest first.
            #[inline]
            pub fn iter(self) -> $iter {
                $iter(self.0)
            }
        }

        /// The members of a set, lowest first.
        #[derive(Clone, Debug)]
        pub struct $iter($bits);

        impl Iterator for $iter {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                (self.0 != 0).then(|| {
                    let index = self.0.trailing_zeros() as usize;
                    self.0 &= self.0 - 1;
                    $item::from_index(index)
                })
            }
        }

        impl IntoIterator for $set {
            type Item = $item;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        impl From<$item> for $set {
            #[inline]
            fn from(item: $item) -> Self {
                Self(1 << item.index())
            }
        }

        /// Collects members, or takes the union of sets.
        impl<T: Into<Self>> FromIterator<T> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
                items.into_iter().fold(Self::EMPTY, |set, item| set | item)
            }
        }

        impl Not for $set {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self::from_bits(!self.0)
            }
        }

        impl fmt::Debug for $set {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }

        bit_set!(@operator $set, BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
        bit_set!(@operator $set, BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
        bit_set!(@operator $set, Sub sub SubAssign sub_assign, |a, b| a & !b);
    };
    (@operator $set:ident, $op:ident $call:ident $assign_op:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Self>> $op<T> for $set {
            type Output = Self;

            #[inline]
            fn $call(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }

        impl<T: Into<Self>> $assign_op<T> for $set {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = self.$call(other);
            }
        }
    };
}

bit_set! {
    /// A set of digits, written like `137`. The operators `|`, `&` and `-` take a set or a digit.
    DigitSet of 9 Digit in u16, Digits
}

bit_set! {
    /// A set of cells, in JSON a list of them. The operators `|`, `&` and `-` take a set or a cell.
    CellSet of 81 Cell in u128, Cells
}

impl FromStr for DigitSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.chars().map(|symbol| Digit::from_char(symbol).ok_or_else(|| ParseError::Digit(symbol.into()))).collect()
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.iter().map(Digit::to_char).collect::<String>())
    }
}

serde_as_text!(DigitSet);

/// The cells with a comma between them: `r1c1, r4c5`.
impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        itertools::Itertools::format(self.iter(), ", ").fmt(f)
    }
}

impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for CellSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Cell>::deserialize(deserializer)?.into_iter().collect())
    }
}
