//! Draws over a picture, to show what was made of it.

use image::RgbImage;

use super::pen::{
    CAGE, DOUBTED, ENTRY, GIVEN, WRONG, draw_corners, draw_digit, draw_frame, draw_numeral, draw_path, draw_ring, side,
};
use crate::geometry::Point;
use crate::judge::rules::drawn_cells;
use crate::lattice::Lattice;
use crate::reading::Reading;
use board::{Cage, Grid, NINE};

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
