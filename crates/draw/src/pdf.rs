//! Paints pages as a PDF.

use std::collections::HashMap;

use itertools::Itertools;
use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use yore::code_pages::CP1252;

use crate::frame::SIZE;
use crate::picture::{BLACK, Colour, EDGE, Group, Label, PAGE_WIDTH, Page, Shape, Stroke};
use crate::{Book, Letterer, Lettering, Paper};

/// The top and bottom margins, in points.
const MARGIN: f32 = 48.0;
const TITLE_SIZE: f32 = 18.0;

/// Fonts that every viewer has, so that none is embedded.
const REGULAR: Name = Name(b"Helvetica");
const BOLD: Name = Name(b"Helvetica-Bold");
/// The width of a digit in these fonts, as a fraction of the font size. A space is half as wide.
const DIGIT_WIDTH: f32 = 0.556;

pub fn text_height(paper: Paper) -> f32 {
    paper.size().1 - 2.0 * MARGIN
}

/// The top left corner within the margins. A PDF's y runs upwards.
fn origin(paper: Paper) -> (f32, f32) {
    let (width, height) = paper.size();
    ((width - PAGE_WIDTH) / 2.0, height - MARGIN)
}

/// Paints the pages of a book, each with its title and its number.
pub(crate) fn bind(book: &Book, pages: impl Iterator<Item = Page>) -> Vec<u8> {
    let mut binder = Binder {
        pdf: Pdf::new(),
        next: Ref::new(1),
        letterer: &book.letterer,
        lettered: HashMap::new(),
        used: Vec::new(),
    };
    let (catalog, tree) = (binder.next.bump(), binder.next.bump());
    let fonts = [REGULAR, BOLD].map(|name| (name, binder.next.bump()));
    for (name, id) in fonts {
        binder.pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let ((left, top), (width, height), mut kids) = (origin(book.paper), book.paper.size(), Vec::new());
    for (page, number) in pages.zip(1..) {
        let mut content = Content::new();
        content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        for &Group { corner: (x, y), scale, ref shapes } in [&margins(book, number)].into_iter().chain(&page.groups) {
            content.save_state().transform([scale, 0.0, 0.0, -scale, left + x, top - y]);
            shapes.iter().for_each(|shape| binder.paint(&mut content, shape));
            content.restore_state();
        }
        let (id, stream) = (binder.next.bump(), binder.next.bump());
        binder.pdf.stream(stream, &content.finish());
        let mut page = binder.pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        let mut resources = page.resources();
        resources.fonts().pairs(fonts);
        let mut shapes = resources.x_objects();
        binder.used.drain(..).unique().for_each(|id| _ = shapes.pair(Name(name_of(id).as_bytes()), id));
        kids.push(id);
    }
    if let Some(title) = &book.title {
        binder.pdf.document_info(binder.next.bump()).title(TextStr(title));
    }
    binder.pdf.catalog(catalog).pages(tree);
    binder.pdf.pages(tree).count(kids.len() as i32).kids(kids);
    binder.pdf.finish()
}

/// The book's title above the text, and the page's number below it.
fn margins(book: &Book, number: usize) -> Group {
    let label = |text, x, y, size, bold| Label { text, x, y, size, bold, colour: BLACK };
    let title = book.title.clone().map(|title| {
        // This allows for the width of bold capitals, as a share of the font size.
        let width: f32 = title.chars().map(|letter| if "MWmw@%—Æ".contains(letter) { 1.0 } else { 0.72 }).sum();
        let size = TITLE_SIZE.min(PAGE_WIDTH / width);
        Shape::Words(label(title, 0.0, -7.0, size, true))
    });
    let number = label(number.to_string(), PAGE_WIDTH / 2.0, text_height(book.paper) + 18.0, 10.0, false);
    Group { corner: (0.0, 0.0), scale: 1.0, shapes: title.into_iter().chain([Shape::Digits(number)]).collect() }
}

struct Binder<'a> {
    pdf: Pdf,
    next: Ref,
    letterer: &'a Letterer,
    /// The stored shapes and the width of each text that the standard fonts cannot show. A title is stored only once.
    lettered: HashMap<String, Option<(Ref, f32)>>,
    /// Those of the stored shapes that are on the page being painted.
    used: Vec<Ref>,
}

impl Binder<'_> {
    fn paint(&mut self, content: &mut Content, shape: &Shape) {
        let Shape::Words(label @ Label { text, .. }) = shape else { return paint(content, shape) };
        let Some((id, width)) = (!has_letters_of(text)).then(|| self.letter(text)).flatten() else {
            return paint(content, shape);
        };
        self.used.push(id);
        // Wide letters, such as Chinese ones, are shrunk until the line fits above a grid.
        let (size, [red, green, blue]) = (label.size.min(SIZE / width), shares(label.colour));
        content.save_state().set_fill_rgb(red, green, blue).transform([size, 0.0, 0.0, size, label.x, label.y]);
        content.x_object(Name(name_of(id).as_bytes()));
        // An unseen stand-in lets a viewer search, copy and speak the words.
        content.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(text));
        content.begin_text().set_font(REGULAR, 1.0).set_text_rendering_mode(TextRenderingMode::Invisible);
        content.set_text_matrix([width / DIGIT_WIDTH, 0.0, 0.0, -1.0, 0.0, 0.0]).show(Str(b"?")).end_text();
        content.end_marked_content().restore_state();
    }

    fn letter(&mut self, text: &str) -> Option<(Ref, f32)> {
        *self.lettered.entry(text.into()).or_insert_with(|| {
            let (Lettering { width, outlines }, id) = ((self.letterer)(text)?, self.next.bump());
            let mut content = Content::new();
            for (&(x, y), others) in outlines.iter().filter_map(|outline| outline.split_first()) {
                others.iter().fold(content.move_to(x, y), |content, &(x, y)| content.line_to(x, y)).close_path();
            }
            content.fill_nonzero();
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(&content.finish(), 6);
            self.pdf
                .form_xobject(id, &packed)
                .bbox(Rect::new(-1.0, -2.0, width + 1.0, 2.0))
                .filter(Filter::FlateDecode);
            Some((id, width))
        })
    }
}

fn name_of(id: Ref) -> String {
    format!("Words{}", id.get())
}

fn paint(content: &mut Content, shape: &Shape) {
    match shape {
        &Shape::Stroke(Stroke { from, to, width, colour }) => {
            let [red, green, blue] = shares(colour);
            content.set_stroke_rgb(red, green, blue).set_line_width(width);
            content.move_to(from.0, from.1).line_to(to.0, to.1).stroke();
        }
        Shape::Trail { points, width, colour } => {
            let [red, green, blue] = shares(*colour);
            content.save_state().set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
            content.set_stroke_rgb(red, green, blue).set_line_width(*width).move_to(points[0].0, points[0].1);
            points[1..].iter().fold(&mut *content, |content, &(x, y)| content.line_to(x, y)).stroke().restore_state();
        }
        Shape::Digits(label) | Shape::Words(label) => {
            let &Label { ref text, x, y, size, bold, colour } = label;
            let digits = text.len() as f32 - 0.5 * text.matches(' ').count() as f32;
            let width = if matches!(shape, Shape::Digits(_)) { DIGIT_WIDTH * size * digits } else { 0.0 };
            show(content, text, (x - width / 2.0, y), if bold { BOLD } else { REGULAR }, size, colour);
        }
        Shape::Area { corners, fill, edge } => {
            let ([r, g, b], [red, green, blue]) = (shares(fill.unwrap_or(BLACK)), shares(edge.unwrap_or(BLACK)));
            content.set_fill_rgb(r, g, b).set_stroke_rgb(red, green, blue).set_line_width(EDGE);
            content.move_to(corners[0].0, corners[0].1);
            for &(x, y) in &corners[1..] {
                content.line_to(x, y);
            }
            match (fill, edge) {
                (Some(_), Some(_)) => content.close_fill_nonzero_and_stroke(),
                (Some(_), None) => content.fill_nonzero(),
                (None, _) => content.close_and_stroke(),
            };
        }
    }
}

fn show(content: &mut Content, text: &str, (x, y): (f32, f32), font: Name, size: f32, colour: Colour) {
    let [red, green, blue] = shares(colour);
    content.begin_text().set_font(font, size).set_fill_rgb(red, green, blue);
    // The figure's y runs downwards, so the letters are turned back up.
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&win_ansi(text))).end_text();
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.map(|value| f32::from(value) / 255.0)
}

/// Whether the standard fonts can show a text. They have Western European letters only.
pub(crate) fn has_letters_of(text: &str) -> bool {
    CP1252.encode(&text.replace('−', "–")).is_ok()
}

/// A letter that the standard fonts lack shows as a question mark.
fn win_ansi(text: &str) -> Vec<u8> {
    // A dash stands in for the minus sign.
    CP1252.encode_lossy(&text.replace('−', "–"), b'?').into_owned()
}
