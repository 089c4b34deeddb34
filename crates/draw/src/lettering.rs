//! Words in a script that the standard fonts of a PDF lack.

use std::sync::Arc;

use serde::Deserialize;

use crate::picture::Point;

/// A line of text as shapes to fill. Its lengths are shares of the font's size, and y runs down from the baseline.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Lettering {
    pub width: f32,
    /// The corners of each outline. A hole runs the other way round than the outline that it lies in.
    pub outlines: Vec<Vec<Point>>,
}

/// Gives the shapes of a text, if it has all the letters. Fonts are large, so we ship none and use those of the system
/// or the browser.
pub type Letterer = Arc<dyn Fn(&str) -> Option<Lettering> + Send + Sync>;
