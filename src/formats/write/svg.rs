use std::io::{self, Write};

use quick_xml::escape::escape;

use super::figure::{BLACK, Colour, Content, Figure, Label, SIZE, Stroke, TITLE_BASELINE, TITLE_HEIGHT};

const MARGIN: f32 = 16.0;

/// One drawing, with the figures below each other.
pub fn write(out: &mut impl Write, figures: &[Figure]) -> io::Result<()> {
    let headroom = |figure: &Figure| MARGIN + if figure.title.is_some() { TITLE_HEIGHT } else { 0.0 };
    let width = SIZE + 2.0 * MARGIN;
    let height = figures.iter().map(|figure| headroom(figure) + SIZE + MARGIN).sum::<f32>();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" stroke-linecap="square">"#
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    let mut top = 0.0;
    for figure in figures {
        top += headroom(figure);
        writeln!(out, r#"<g transform="translate({MARGIN} {top})">"#)?;
        draw(out, figure)?;
        writeln!(out, "</g>")?;
        top += SIZE + MARGIN;
    }
    writeln!(out, "</svg>")
}

fn draw(out: &mut impl Write, figure: &Figure) -> io::Result<()> {
    // The givens as a line serve screen readers, and let the drawing be read back.
    let given = |content: &Content| if let Content::Given(text) = content { text.clone() } else { ".".into() };
    let space = if figure.side == 9 { "" } else { " " };
    writeln!(out, "<desc>{}</desc>", itertools::join(figure.cells.iter().map(given), space))?;
    if let Some(title) = &figure.title {
        let (size, fill) = (figure.title_size(), hex(BLACK));
        writeln!(out, r#"<text y="{TITLE_BASELINE}" font-size="{size:.1}" fill="{fill}">{}</text>"#, escape(title))?;
    }
    for Stroke { from: (x1, y1), to: (x2, y2), width, colour } in figure.strokes() {
        writeln!(out, r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{}" stroke-width="{width}"/>"#, hex(colour))?;
    }
    writeln!(out, r#"<g text-anchor="middle">"#)?;
    for Label { text, x, y, size, bold, colour } in figure.labels() {
        let (weight, fill) = (if bold { r#" font-weight="bold""# } else { "" }, hex(colour));
        writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{fill}"{weight}>{text}</text>"#)?;
    }
    writeln!(out, "</g>")
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
