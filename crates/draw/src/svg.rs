use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::escape::escape;

use crate::figure::{Figure, TITLE_BASELINE, TITLE_HEIGHT};
use crate::frame::SIZE;
use crate::picture::{BLACK, Colour, EDGE, Group, Label, PAGE_WIDTH, Page, Shape, Stroke};

const MARGIN: f32 = 16.0;

/// One drawing, with the figures below each other.
pub fn write(out: &mut impl Write, figures: &[Figure], describe: impl Fn(&Figure) -> String) -> io::Result<()> {
    let headroom = |figure: &Figure| MARGIN + if figure.title.is_some() { TITLE_HEIGHT } else { 0.0 };
    let width = SIZE + 2.0 * MARGIN;
    let height = figures.iter().map(|figure| headroom(figure) + figure.height() + MARGIN).sum::<f32>();
    begin(out, width, height, 1.0)?;
    let mut top = 0.0;
    for figure in figures {
        top += headroom(figure);
        writeln!(out, r#"<g transform="translate({MARGIN} {top})">"#)?;
        // The description serves screen readers, and lets the drawing be read back.
        writeln!(out, "<desc>{}</desc>", describe(figure))?;
        draw(out, figure)?;
        writeln!(out, "</g>")?;
        top += figure.height() + MARGIN;
    }
    writeln!(out, "</svg>")
}

fn draw(out: &mut impl Write, figure: &Figure) -> io::Result<()> {
    if let Some(title) = &figure.title {
        let (size, fill) = (figure.title_size(0.0), hex(BLACK));
        writeln!(out, r#"<text y="{TITLE_BASELINE}" font-size="{size:.1}" fill="{fill}">{}</text>"#, escape(title))?;
    }
    figure.shapes().iter().try_for_each(|shape| paint(out, shape))?;
    figure.rules_in_words().iter().try_for_each(|label| text(out, label, ""))
}

/// One drawing, with the pages below each other.
pub fn write_pages(out: &mut impl Write, pages: &[Page]) -> io::Result<()> {
    // At one pixel for each point the page would be too small to read comfortably on a screen.
    const ZOOM: f32 = 1.75;
    begin(out, PAGE_WIDTH + 2.0 * MARGIN, MARGIN + pages.iter().map(|page| page.height).sum::<f32>(), ZOOM)?;
    let mut top = MARGIN;
    for page in pages {
        for Group { corner: (x, y), scale, shapes } in &page.groups {
            writeln!(out, r#"<g transform="translate({:.1} {:.1}) scale({scale})">"#, MARGIN + x, top + y)?;
            shapes.iter().try_for_each(|shape| paint(out, shape))?;
            writeln!(out, "</g>")?;
        }
        top += page.height;
    }
    writeln!(out, "</svg>")
}

fn begin(out: &mut impl Write, width: f32, height: f32, zoom: f32) -> io::Result<()> {
    let (across, down) = (width * zoom, height * zoom);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="square">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)
}

fn paint(out: &mut impl Write, shape: &Shape) -> io::Result<()> {
    match shape {
        Shape::Stroke(line) => stroke(out, line),
        Shape::Trail { points, width, colour } => {
            let (points, colour) = (points.iter().map(|(x, y)| format!("{x} {y}")).join("L"), hex(*colour));
            let round = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
            writeln!(out, r#"<path d="M{points}" stroke="{colour}" stroke-width="{width:.1}" {round}/>"#)
        }
        Shape::Digits(label) => text(out, label, r#" text-anchor="middle""#),
        Shape::Words(label) => text(out, label, ""),
        Shape::Area { corners, fill, edge } => {
            let points = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
            let [fill, edge] = [fill, edge].map(|colour| colour.map_or_else(|| "none".into(), hex));
            writeln!(out, r#"<polygon points="{points}" fill="{fill}" stroke="{edge}" stroke-width="{EDGE}"/>"#)
        }
    }
}

fn stroke(out: &mut impl Write, &Stroke { from: (x1, y1), to: (x2, y2), width, colour }: &Stroke) -> io::Result<()> {
    writeln!(out, r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{}" stroke-width="{width}"/>"#, hex(colour))
}

fn text(out: &mut impl Write, Label { text, x, y, size, bold, colour }: &Label, anchor: &str) -> io::Result<()> {
    let (weight, fill, text) = (if *bold { r#" font-weight="bold""# } else { "" }, hex(*colour), escape(text));
    writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{fill}"{weight}{anchor}>{text}</text>"#)
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
