//! Renders training samples: `render-samples FONTS COUNT SEED > samples.bin`.
//!
//! FONTS has a line for each face: its weight in the draw, a tab, and its path. A sample is the model's
//! input as signed bytes (100 is 1.0), then a byte each for its class, its cage flag and its mark flag.

mod camera;
mod canvas;
mod content;
mod decor;
mod dice;
mod fonts;
mod paper;

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use sudoku_pilot::vision::training::{Patch, Point, Quad};

use canvas::{Canvas, Colour};
use dice::Dice;
use fonts::Fonts;

/// The look of one cell. Lengths are in cells, and the cell spans 0 to 1.
struct Style {
    paper: Colour,
    ink: Colour,
    /// The height of a large digit.
    height: f32,
    /// A photo of print, rather than a screenshot.
    photo: bool,
    /// One sub-cell, magnified as it is when a note is read.
    note: bool,
}

fn main() -> Result<()> {
    let [_, list, count, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: render-samples FONTS COUNT SEED > samples.bin");
    };
    let fonts = Fonts::load(list).with_context(|| format!("loading the fonts in {list}"))?;
    let mut dice = Dice::new(seed.parse()?);
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..count.parse::<usize>()? {
        out.write_all(&sample(&fonts, &mut dice)?)?;
    }
    Ok(out.flush()?)
}

fn sample(fonts: &Fonts, dice: &mut Dice) -> Result<Vec<u8>> {
    let style = style(dice);
    let pixels = if style.note { dice.log_range(11.0, 40.0) } else { dice.log_range(22.0, 72.0) };
    let mut canvas = Canvas::new(pixels.max(7.0 / style.height), style.paper);
    canvas.jagged = !style.photo && dice.chance(0.15);

    if style.photo && dice.chance(0.4) {
        paper::show_through(&mut canvas, &style, fonts, dice);
    }
    decor::background(&mut canvas, &style, fonts, dice);
    let (cage, mark) = (!style.note && dice.chance(0.05), !style.note && dice.chance(0.06));
    if mark {
        decor::variant_mark(&mut canvas, &style, fonts, dice);
    }
    let class = content::draw(&mut canvas, &style, fonts, dice);
    if cage {
        decor::cage(&mut canvas, &style, fonts, dice);
    }
    if style.photo {
        paper::wear(&mut canvas, &style, dice);
    } else if !style.note {
        decor::pointer(&mut canvas, &style, class, dice);
    }

    let quad = misplaced_cell(&canvas, dice);
    let (picture, contrast) = camera::capture(canvas, &style, dice)?;
    // Other digits on the board may be much bolder than this one.
    let full_ink = contrast * if dice.chance(0.15) { dice.range(0.8, 1.7) } else { dice.range(0.25, 0.7) };
    let input = Patch::cut(&picture, &quad).input(full_ink.max(8.0));
    let labels = [class, cage.into(), mark.into()];
    Ok(input.into_iter().map(|ink| (ink * 100.0).round() as i8 as u8).chain(labels).collect())
}

fn style(dice: &mut Dice) -> Style {
    let photo = dice.chance(0.42);
    let note = !photo && dice.chance(0.12);
    let (paper, ink) = loop {
        let (paper, ink) = match dice.below(10) {
            _ if photo => {
                (dice.colour(225.0, 20.0), if dice.chance(0.8) { dice.colour(35.0, 25.0) } else { dice.any_colour() })
            }
            0..5 => (dice.colour(240.0, 25.0), dice.colour(60.0, 70.0)),
            5..7 => (dice.colour(30.0, 25.0), dice.colour(190.0, 70.0)),
            _ => (dice.any_colour(), dice.any_colour()),
        };
        if canvas::contrast(paper, ink) > 70.0 {
            break (paper, ink);
        }
    };
    let height = match dice.below(10) {
        _ if note => dice.range(0.5, 0.72),
        0 | 2 if !photo => dice.range(0.255, 0.4),
        1 => dice.range(0.65, 0.88),
        _ => dice.range(0.36, 0.68),
    };
    Style { paper, ink, height, photo, note }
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
