//! Draws over a picture, to show what was made of it.

use image::{Rgb, RgbImage};

use crate::geometry::{Point, Quad};
use crate::judge::rules::drawn_cells;
use crate::lattice::Lattice;
use crate::reading::Reading;
use board::{Cage, Digit, Grid, NINE};

const GIVEN: Rgb<u8> = Rgb([0, 130, 60]);
const ENTRY: Rgb<u8> = Rgb([20, 90, 220]);
const DOUBTED: Rgb<u8> = Rgb([215, 115, 0]);
const WRONG: Rgb<u8> = Rgb([220, 20, 50]);
const CAGE: Rgb<u8> = Rgb([150, 40, 190]);
const HALO: Rgb<u8> = Rgb([255; 3]);

/// A stroke of a digit that is 1 high and centred on 0, with y downwards.
enum Stroke {
    Lines(&'static [(f32, f32)]),
    /// The centre, the two radii, and the first and last angle in degrees.
    Arc((f32, f32), (f32, f32), f32, f32),
}

use Stroke::{Arc, Lines};

/// The digits 0 to 9. We draw them as strokes, because those can follow the paper's perspective and curve, and a font
/// cannot.
const NUMERALS: [&[Stroke]; 10] = [
    &[Arc((0.0, 0.0), (0.3, 0.5), 0.0, 360.0)],
    &[Lines(&[(-0.18, -0.3), (0.07, -0.5), (0.07, 0.5)])],
    &[Arc((0.0, -0.24), (0.28, 0.26), -170.0, 35.0), Lines(&[(0.23, -0.09), (-0.29, 0.5), (0.31, 0.5)])],
    &[Arc((0.0, -0.27), (0.26, 0.23), -160.0, 100.0), Arc((0.0, 0.23), (0.3, 0.27), -100.0, 160.0)],
    &[Lines(&[(0.17, 0.5), (0.17, -0.5), (-0.33, 0.22), (0.35, 0.22)])],
    &[Lines(&[(0.26, -0.5), (-0.19, -0.5), (-0.23, -0.04)]), Arc((-0.01, 0.18), (0.31, 0.32), -135.0, 150.0)],
    &[Arc((0.0, 0.19), (0.3, 0.31), 0.0, 360.0), Arc((0.2, 0.15), (0.5, 0.65), 180.0, 270.0)],
    &[Lines(&[(-0.3, -0.5), (0.3, -0.5), (-0.1, 0.5)])],
    &[Arc((0.0, -0.27), (0.25, 0.23), 0.0, 360.0), Arc((0.0, 0.23), (0.3, 0.27), 0.0, 360.0)],
    &[Arc((0.0, -0.19), (0.3, 0.31), 0.0, 360.0), Arc((-0.2, -0.15), (0.5, 0.65), 0.0, 90.0)],
];

/// The picture with what was read in the corner of each cell: givens green and entries blue. A player's mistake
/// gets a red ring, an unsure cell an orange frame, and one that the rules settled an orange underline. A cell
/// whose notes are in doubt, or whose digit may be a given or an entry, gets orange corners. A cage is outlined with
/// its sum in violet, or in orange if that was doubtful. The other rules that were read are marked in violet too.
pub fn annotate(picture: &RgbImage, reading: &Reading) -> RgbImage {
    let mut picture = picture.clone();
    let (position, mistakes) = (reading.position(), reading.mistakes());
    position.rules().cages().iter().for_each(|&cage| draw_cage(&mut picture, reading, cage));
    if position.rules().is_variant() {
        draw_regions(&mut picture, reading);
    }
    for cell in position.cells() {
        let quad = reading.lattice().quad(cell);
        let mut colour = if position.givens()[cell].is_some() { GIVEN } else { ENTRY };
        if mistakes.contains(cell) {
            colour = WRONG;
            draw_ring(&mut picture, &quad, colour);
        } else if reading.unsure_digits().contains(cell) {
            colour = DOUBTED;
            draw_frame(&mut picture, &quad, colour);
        } else if reading.repairs().iter().any(|repair| repair.cell == cell && repair.is_notable()) {
            colour = DOUBTED;
            draw_path(&mut picture, &[quad.at(0.1, 0.92), quad.at(0.9, 0.92)], 0.06 * side(&quad), colour);
        }
        if reading.unsure_givens().contains(cell) {
            colour = DOUBTED;
        }
        if (reading.unsure_givens() | reading.unsure_notes()).contains(cell) {
            draw_corners(&mut picture, &quad, DOUBTED);
        }
        if let Some(digit) = position.digits()[cell] {
            draw_digit(&mut picture, &quad.part(Point::new(0.82, 0.24), 0.3), digit, colour);
        }
        for note in position.notes(cell) {
            let place = |index: usize| 0.32 + 0.3 * index as f32;
            let centre = Point::new(place(note.index() % 3), place(note.index() / 3) - 0.1);
            draw_digit(
                &mut picture,
                &quad.part(centre, 0.13),
                note,
                if reading.unsure_notes().contains(cell) { DOUBTED } else { ENTRY },
            );
        }
    }
    picture
}

/// The picture with a solution written into its empty cells. A wrong entry gets a red ring, an unsure cell an orange
/// frame, and both the right digit in a corner.
pub fn annotate_solution(picture: &RgbImage, reading: &Reading, solution: &Grid) -> RgbImage {
    let mut picture = picture.clone();
    for (cell, digit) in solution.digits() {
        let quad = reading.lattice().quad(cell);
        let corner = quad.part(Point::new(0.78, 0.28), 0.3);
        match reading.position().digits()[cell] {
            _ if reading.unsure().contains(cell) => {
                draw_frame(&mut picture, &quad, DOUBTED);
                draw_digit(&mut picture, &corner, digit, GIVEN);
            }
            None => draw_digit(&mut picture, &quad.part(Point::new(0.5, 0.5), 0.5), digit, GIVEN),
            Some(shown) if shown != digit => {
                draw_ring(&mut picture, &quad, WRONG);
                draw_digit(&mut picture, &corner, digit, GIVEN);
            }
            Some(_) => {}
        }
    }
    picture
}

/// Outlines the pieces of a jigsaw, and puts a dot in each cell of a diagonal or a shaded region.
fn draw_regions(picture: &mut RgbImage, reading: &Reading) {
    let (lattice, rules) = (reading.lattice(), reading.position().rules());
    let is_wall = |&[cell, next]: &[_; 2]| rules.shape().region_of(cell) != rules.shape().region_of(next);
    for [cell, next] in rules.side().edges().filter(is_wall).filter(|_| rules.shape().is_jigsaw()) {
        let [top_left, top_right, _, bottom_left] = lattice.corners(next);
        let end = if next.row() > cell.row() { top_right } else { bottom_left };
        draw_path(picture, &[top_left, end], 0.05 * lattice.cell_length(), CAGE);
    }
    for cell in drawn_cells(rules) {
        draw_path(picture, &[lattice.quad(cell).at(0.17, 0.83); 2], 0.14 * lattice.cell_length(), CAGE);
    }
}

/// Outlines a cage. Its sum is drawn below the one in the picture, so that the two can be compared.
fn draw_cage(picture: &mut RgbImage, reading: &Reading, cage: Cage) {
    let (lattice, Some(head)) = (reading.lattice(), cage.head()) else { return };
    let is_doubted =
        reading.unsure_sums().contains(head) || reading.sum_repairs().iter().any(|repair| repair.cell == head);
    let (colour, quad) = (if is_doubted { DOUBTED } else { CAGE }, lattice.quad(head));
    for line in cage.outline(0.09, [0.45, 0.3]) {
        let at = |(x, y): (f32, f32)| {
            lattice.quad(NINE.nth(y.min(8.5) as usize * 9 + x.min(8.5) as usize)).at(x.fract(), y.fract())
        };
        draw_path(picture, &line.map(at), 0.035 * side(&quad), colour);
    }
    for (numeral, place) in cage.sum.to_string().bytes().zip(0_u8..) {
        draw_numeral(
            picture,
            &quad.part(Point::new(0.22 + 0.16 * f32::from(place), 0.44), 0.2),
            numeral - b'0',
            colour,
        );
    }
}

pub fn draw_lattice(picture: &mut RgbImage, lattice: &Lattice) {
    let width = (side(&lattice.outline()) / 300.0).max(1.5);
    for line in lattice.nodes.iter().chain(lattice.turned().nodes.iter()) {
        draw_path(picture, line, width, WRONG);
    }
}

fn side(quad: &Quad) -> f32 {
    quad.area().sqrt()
}

fn draw_frame(picture: &mut RgbImage, quad: &Quad, colour: Rgb<u8>) {
    let [a, b, c, d] = quad.part(Point::new(0.5, 0.5), 0.92).0;
    draw_path(picture, &[a, b, c, d, a], 0.06 * side(quad), colour);
}

fn draw_corners(picture: &mut RgbImage, quad: &Quad, colour: Rgb<u8>) {
    let corners = quad.part(Point::new(0.5, 0.5), 0.92).0;
    for (index, &corner) in corners.iter().enumerate() {
        let [before, after] = [3, 1].map(|step| corner.towards(corners[(index + step) % 4], 0.2));
        draw_path(picture, &[before, corner, after], 0.05 * side(quad), colour);
    }
}

fn draw_ring(picture: &mut RgbImage, quad: &Quad, colour: Rgb<u8>) {
    let ring = arc((0.5, 0.5), (0.52, 0.52), 0.0, 360.0).map(|(x, y)| quad.at(x, y));
    draw_path(picture, &ring.collect::<Vec<_>>(), 0.07 * side(quad), colour);
}

fn arc(centre: (f32, f32), radii: (f32, f32), from: f32, to: f32) -> impl Iterator<Item = (f32, f32)> {
    let angles = (0..=20).map(move |step| (from + (to - from) * step as f32 / 20.0).to_radians());
    angles.map(move |angle| (centre.0 + radii.0 * angle.cos(), centre.1 + radii.1 * angle.sin()))
}

/// Draws a digit in `quad`. One above 9 has two numerals, which are smaller.
fn draw_digit(picture: &mut RgbImage, quad: &Quad, digit: Digit, colour: Rgb<u8>) {
    if digit.get() < 10 {
        return draw_numeral(picture, quad, digit.get(), colour);
    }
    for (numeral, across) in [(1, 0.15), (digit.get() - 10, 0.75)] {
        draw_numeral(picture, &quad.part(Point::new(across, 0.5), 0.85), numeral, colour);
    }
}

/// Draws one of 0 to 9 as high as `quad`, with a halo that lets it show on any ground.
fn draw_numeral(picture: &mut RgbImage, quad: &Quad, numeral: u8, colour: Rgb<u8>) {
    let path = |stroke: &Stroke| -> Vec<Point> {
        let at = |(x, y): (f32, f32)| quad.at(0.5 + x, 0.5 + y);
        match *stroke {
            Lines(points) => points.iter().copied().map(at).collect(),
            Arc(centre, radii, from, to) => arc(centre, radii, from, to).map(at).collect(),
        }
    };
    for (width, colour) in [(0.3, HALO), (0.14, colour)] {
        for stroke in NUMERALS[usize::from(numeral)] {
            draw_path(picture, &path(stroke), width * side(quad), colour);
        }
    }
}

fn draw_path(picture: &mut RgbImage, points: &[Point], width: f32, colour: Rgb<u8>) {
    for &[from, to] in points.array_windows() {
        let (way, reach) = (to - from, width / 2.0 + 1.0);
        let span = |a: f32, b: f32, limit: u32| (a.min(b) - reach) as u32..((a.max(b) + reach) as u32).min(limit);
        for (y, x) in itertools::iproduct!(span(from.y, to.y, picture.height()), span(from.x, to.x, picture.width())) {
            let offset = Point::new(x as f32 + 0.5, y as f32 + 0.5) - from;
            let along = (offset.dot(way) / way.dot(way).max(f32::EPSILON)).clamp(0.0, 1.0);
            let cover = (width / 2.0 + 0.5 - (offset - way * along).length()).clamp(0.0, 1.0);
            let pixel = picture.get_pixel_mut(x, y);
            *pixel = imageproc::pixelops::interpolate(colour, *pixel, cover);
        }
    }
}
