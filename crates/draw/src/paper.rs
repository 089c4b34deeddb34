use hints::named;

named! {
    /// The size of a PDF's pages.
    Paper {
        /// 210 by 297 mm.
        A4 "a4",
        /// 8.5 by 11 inches.
        Letter "letter",
    }
}

impl Paper {
    /// The width and the height, in points.
    pub(crate) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.0, 842.0),
            Self::Letter => (612.0, 792.0),
        }
    }
}
