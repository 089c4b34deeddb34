/// Makes a type's JSON form the string that it displays as and parses from. It is shown like that for debugging too.
macro_rules! as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

/// Gives a set of bits its methods and operators. The type supplies `EMPTY`, `is_empty`, `iter`, and `combined`, which
/// applies a function to the bits of two sets.
macro_rules! set_operations {
    ($set:ident of $item:ident, $iter:ident) => {
        impl $set {
            /// Whether every member is also in `other`.
            #[inline]
            pub fn is_subset(self, other: Self) -> bool {
                (self - other).is_empty()
            }

            /// Whether the two have a member in common.
            #[inline]
            pub fn intersects(self, other: Self) -> bool {
                !(self & other).is_empty()
            }

            /// The lowest member.
            #[inline]
            pub fn first(self) -> Option<$item> {
                self.iter().next()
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

        impl FromIterator<$item> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                let mut set = Self::EMPTY;
                items.into_iter().for_each(|item| set.insert(item));
                set
            }
        }

        /// Collecting sets gives their union.
        impl FromIterator<Self> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
                sets.into_iter().fold(Self::EMPTY, |union, set| union | set)
            }
        }

        set_operations!(@operator $set, BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
        set_operations!(@operator $set, BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
        set_operations!(@operator $set, Sub sub SubAssign sub_assign, |a, b| a & !b);
    };
    (@operator $set:ident, $op:ident $call:ident $assign_op:ident $assign:ident, $combine:expr) => {
        impl<T: Into<Self>> std::ops::$op<T> for $set {
            type Output = Self;

            #[inline]
            fn $call(self, other: T) -> Self {
                self.combined(other.into(), $combine)
            }
        }

        impl<T: Into<Self>> std::ops::$assign_op<T> for $set {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = self.combined(other.into(), $combine);
            }
        }
    };
}

pub(crate) use {as_text, set_operations};
