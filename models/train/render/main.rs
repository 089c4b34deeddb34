//! Renders training samples: `render-samples MODEL FONTS MNIST COUNT SEED > samples.bin`.
//!
//! MODEL is `cells`, `symbols` or `cages`. FONTS has a line for each face: its weight in the draw, `print` or `hand`, and its path, with tabs between them.
//! MNIST is the path of a pair of its files, up to `-images`. A sample is the model's input as signed bytes
//! (100 is 1.0), and then the bytes of its [`Label`].
//!
//! For `cages` it draws COUNT scenes. Each gives several samples, with one byte for the class.

mod camera;
mod canvas;
mod content;
mod covers;
mod decor;
mod dice;
mod fonts;
mod handwriting;
mod killer;
mod label;
mod mnist;
mod paper;
mod symbols;
mod written;

use std::io::{self, Write};

use anyhow::{Context, Result};
use rayon::prelude::*;
use vision::training::{Patch, Point, Quad};

use canvas::{Canvas, Colour, contrast};
use dice::Dice;
use fonts::Fonts;
use label::Label;
use mnist::Mnist;
use written::Scribe;

/// Samples that are held in memory at once.
const BATCH: u64 = 10_000;

/// The look of one cell. Lengths are in cells, and the cell spans 0 to 1.
struct Style {
    paper: Colour,
    /// The colour of the print, even if the cell holds handwriting.
    ink: Colour,
    /// The height of a large digit.
    height: f32,
    /// A photo of paper, rather than a screenshot.
    photo: bool,
    /// A cell that was left to a person's pen.
    pen: bool,
    /// One sub-cell, magnified as it is when a note is read.
    note: bool,
    /// A cell of a board that needs more symbols than 1 to 9.
    has_symbols: bool,
}

fn main() -> Result<()> {
    let [_, model, list, stem, count, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: render-samples MODEL FONTS MNIST COUNT SEED > samples.bin");
    };
    let fonts = Fonts::load(list).with_context(|| format!("loading the fonts in {list}"))?;
    let mnist = Mnist::load(stem)?;
    let (count, seed) = (count.parse::<u64>()?, seed.parse::<u64>()?);
    for first in (0..count).step_by(BATCH as usize) {
        // A seed for each sample keeps the result the same on any number of cores.
        let render = |index| match (model.as_str(), &mut Dice::new(seed << 32 | index)) {
            ("cells", dice) => sample(style(false, dice), &fonts, &mnist, dice),
            ("symbols", dice) => sample(style(true, dice), &fonts, &mnist, dice),
            ("cages", dice) => killer::samples(&fonts, dice),
            _ => anyhow::bail!("the models are cells, symbols and cages"),
        };
        let samples: Vec<_> = (first..count.min(first + BATCH)).into_par_iter().map(render).collect::<Result<_>>()?;
        io::stdout().write_all(&samples.concat())?;
    }
    Ok(io::stdout().flush()?)
}

fn sample(style: Style, fonts: &Fonts, mnist: &Mnist, dice: &mut Dice) -> Result<Vec<u8>> {
    let fewest = if style.has_symbols { 17.0 } else { 22.0 };
    let pixels = if style.note { dice.log_range(11.0, 40.0) } else { dice.log_range(fewest, 64.0) };
    let mut canvas = Canvas::new(pixels.max(if style.pen { 11.0 } else { 7.0 } / style.height), style.paper);
    canvas.jagged = !style.photo && dice.chance(0.15);
    let scribe = Scribe::new(&style, mnist, dice);
    let faintest_ink = if style.pen { scribe.seen_colour(&style) } else { style.ink };
    let label = draw(&mut canvas, &style, fonts, &scribe, faintest_ink, dice);

    let quad = misplaced_cell(&canvas, dice);
    let (picture, contrast) = camera::capture(canvas, &style, faintest_ink, dice)?;
    // Other digits on the board may be much bolder than this one.
    let boldness = if dice.chance(if style.photo { 0.05 } else { 0.15 }) { 0.8..1.7 } else { 0.25..0.7 };
    let (patch, mut full_ink) = (Patch::cut(&picture, &quad), contrast * dice.range(boldness.start, boldness.end));
    if label.class != label::EMPTY {
        // What is far fainter than the rest is nearly always noise, or the back of the page.
        full_ink = full_ink.min(patch.contrast * if dice.chance(0.06) { 5.0 } else { 2.2 });
    }
    let input = patch.input(full_ink.max(8.0));
    Ok(input.into_iter().map(|ink| (ink * 100.0).round() as i8 as u8).chain(label.bytes()).collect())
}

fn draw(
    canvas: &mut Canvas,
    style: &Style,
    fonts: &Fonts,
    scribe: &Scribe,
    faintest_ink: Colour,
    dice: &mut Dice,
) -> Label {
    // This random number decides the content. It is drawn first, because an empty cell may show more of the page's
    // back.
    let roll = dice.below(100);
    let is_left_empty = style.photo && roll < if style.pen || style.has_symbols { 10 } else { 28 };
    if style.photo && dice.chance(if is_left_empty { 0.6 } else { 0.3 }) {
        paper::show_through(canvas, style, if is_left_empty { style.ink } else { faintest_ink }, fonts, dice);
    }
    decor::background(canvas, style, fonts, dice);
    let is_plain = style.note || style.pen && dice.chance(0.7);
    let (has_cage, has_variant_mark) = (!is_plain && dice.chance(0.05), !is_plain && dice.chance(0.06));
    if has_variant_mark {
        decor::variant_mark(canvas, style, fonts, dice);
    }
    if style.pen || style.photo && dice.chance(0.2) {
        scribe.traces(canvas, style, dice);
    }

    let bare = canvas.pixels.clone();
    let (class, is_handwritten) = match roll {
        _ if is_left_empty => (label::EMPTY, false),
        ..24 if style.pen => (scribe.marks(canvas, dice), true),
        ..26 if style.pen => (scribe.turned_entry(canvas, style, dice), true),
        _ if style.pen => (scribe.entry(canvas, style, dice), true),
        _ if style.has_symbols => symbols::draw(canvas, style, fonts, dice),
        _ => content::draw(canvas, style, fonts, dice),
    };
    if has_cage {
        decor::cage(canvas, style, fonts, dice);
    }
    if style.photo {
        paper::wear(canvas, style, faintest_ink, dice);
    } else if !style.note {
        decor::cursor(canvas, style, class, dice);
    }
    let class = if style.note { class } else { covers::draw(canvas, &bare, style, class, dice) };
    Label { class, has_cage, has_variant_mark, is_handwritten }
}

fn style(has_symbols: bool, dice: &mut Dice) -> Style {
    let pen = dice.chance(if has_symbols { 0.1 } else { 0.44 });
    let photo = pen || dice.chance(0.42);
    let note = !photo && !has_symbols && dice.chance(0.12);
    let (paper, ink) = loop {
        let (paper, ink) = match dice.below(10) {
            _ if photo => {
                let is_black = pen || dice.chance(0.8);
                (dice.colour(225.0, 20.0), if is_black { dice.colour(35.0, 25.0) } else { dice.any_colour() })
            }
            0..5 => (dice.colour(240.0, 25.0), dice.colour(60.0, 70.0)),
            5..7 => (dice.colour(30.0, 25.0), dice.colour(190.0, 70.0)),
            _ => (dice.any_colour(), dice.any_colour()),
        };
        if contrast(paper, ink) > if photo { 70.0 } else { 45.0 } {
            break (paper, ink);
        }
    };
    let height = match dice.below(10) {
        _ if note => dice.range(0.5, 0.72),
        0 | 1 if pen => dice.range(0.3, 0.48),
        2 if pen => dice.range(0.8, 1.0),
        _ if pen => dice.range(0.45, 0.82),
        0 | 2 if !photo => dice.range(0.255, 0.4),
        1 => dice.range(0.65, 0.9),
        _ => dice.range(0.36, 0.68),
    };
    Style { paper, ink, height, photo, pen, note, has_symbols }
}

/// The cell's corners as the grid finder might report them.
fn misplaced_cell(canvas: &Canvas, dice: &mut Dice) -> Quad {
    let slack = if dice.chance(0.3) { 0.07 } else { 0.025 };
    let (dx, dy) = (dice.around(slack), dice.around(slack));
    Quad([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| Point {
        x: canvas.to_pixels(x + dx + dice.around(slack * 0.7)),
        y: canvas.to_pixels(y + dy + dice.around(slack * 0.7)),
    }))
}
