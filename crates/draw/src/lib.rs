//! Draws boards and steps. Each is first turned into strokes and labels, which `svg` and `pdf` then only paint.

mod book;
mod diagram;
mod exercises;
mod figure;
mod flow;
mod frame;
mod lettering;
mod lines;
mod paper;
pub mod pdf;
mod picture;
pub mod svg;
mod worksheet;

pub use book::Book;
pub use exercises::Exercises;
pub use figure::{Content, Figure};
pub use lettering::{Letterer, Lettering};
pub use lines::grid_in_characters;
pub use paper::Paper;
pub use picture::Page;
pub use worksheet::{Worksheet, lesson_pages};
