//! Which cells cannot be seen to be empty, since a thumb, a scrap, a dialog or glare lies over them.

use image::{Rgb, RgbImage};

use super::tints::Tint;
use crate::classify::cells::{CellReading, Cells};
use crate::geometry::Point;
use crate::lattice::Lattice;
use crate::locate::Sides;
use crate::samples::{nearest, quantile};
use board::{Cell, CellSet};

/// Colours that differ by less than this, in every channel, are the same paper.
const SAME_PAPER: u8 = 12;

/// Light and shade can make this much difference between the papers of two neighbours in a photo.
const NEAR_PAPER: u8 = 30;

/// The most that light changes the hue of one paper.
const SAME_HUE: f32 = 15.0;

/// The corners of a square around 0, with the middles of its sides between them.
const RING: [(f32, f32); 8] =
    [(-1.0, -1.0), (0.0, -1.0), (1.0, -1.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (-1.0, 1.0), (-1.0, 0.0)];

struct Board<'a> {
    picture: &'a RgbImage,
    lattice: &'a Lattice,
    sides: &'a Sides,
    cells: &'a Cells,
    digits: CellSet,
    /// The cells that have a digit or all their lines.
    in_view: CellSet,
    /// Whether a program drew the board. If so, it may have painted highlights on it.
    is_drawn: bool,
    grain: u8,
}

pub fn hidden_cells(picture: &RgbImage, lattice: &Lattice, sides: &Sides, cells: &Cells) -> CellSet {
    let digits = cells.those(CellReading::is_clear_digit);
    let in_view = digits | lattice.cells().iter().filter(|&cell| sides.missing(cell).is_empty()).collect::<CellSet>();
    let is_drawn = lattice.is_level() && cells.are_drawn();
    let grain = cells.grain().min(60.0) as u8;
    let board = Board { picture, lattice, sides, cells, digits, in_view, is_drawn, grain };
    (lattice.cells() - digits).iter().filter(|&cell| board.lies_under_edge(cell) || board.has_spot(cell)).collect()
}

/// The empty cells with a patch in their middle whose colour no other cell has. On a screen that is usually the app's
/// own mark for the selected cell, so it counts as a cover only when a given seems to be missing.
pub fn lone_patches(picture: &RgbImage, lattice: &Lattice, cells: &Cells) -> CellSet {
    let colours = |cell: Cell, reach: f32| {
        let quad = lattice.quad(cell);
        median(picture, &RING.map(|(x, y)| quad.at(0.5 + reach * x, 0.5 + reach * y)))
    };
    let has_patch = |&cell: &Cell| {
        let middle = colours(cell, 0.12);
        let is_alone = (lattice.cells() - cell).iter().all(|other| difference(middle, cells[other].paper) > SAME_PAPER);
        is_alone && difference(middle, colours(cell, 0.43)) > NEAR_PAPER && cells[cell].height > 0.3
    };
    cells.those(CellReading::is_blank).iter().filter(has_patch).collect()
}

impl Board<'_> {
    /// Whether what hides one of the cell's lines also hides its middle.
    fn lies_under_edge(&self, cell: Cell) -> bool {
        let (paper, middle) = (self.cells[cell].paper, self.lattice.centre(cell));
        let has_its_colour = |place: Point| difference(self.colour_at(place), paper) < SAME_PAPER;
        let reaches_over = |side: Point| has_its_colour(middle.towards(side, 1.12));
        let fits_neighbours =
            |slack| self.count_with(paper, self.cells.side.surroundings(cell) & self.in_view, slack) > 0;
        // A highlight may have the colour of the lines. But digits show on it, and it is not the usual paper.
        let is_highlight = (1..=self.digits.len() / 3).contains(&self.count_with(paper, self.digits, SAME_PAPER / 2));
        match &self.sides.missing(cell)[..] {
            [] => false,
            _ if self.lattice.is_level() && is_highlight => false,
            [_] | [_, _] if self.lines_vanish_on(paper) => false,
            // On paper, an eraser, a crease or shading can remove a stretch of line too. A cover differs from those in
            // that it has its own colour on both sides of the line.
            &[side] if !self.is_drawn => reaches_over(side) && !fits_neighbours(SAME_PAPER),
            &[one, other] if !self.is_drawn => reaches_over(one) || reaches_over(other),
            missing => missing.iter().copied().any(has_its_colour) || !fits_neighbours(NEAR_PAPER),
        }
    }

    /// Whether something of another colour lies within the cell's lines.
    fn has_spot(&self, cell: Cell) -> bool {
        let quad = self.lattice.quad(cell);
        let ring = |reach: f32| RING.map(|(x, y)| quad.at(0.5 + reach * x, 0.5 + reach * y));
        let middle = median(self.picture, &ring(0.12));
        let (around, others) = (self.cells.side.surroundings(cell) & self.in_view, self.cells.side.cells() - cell);
        let slack = if self.is_drawn { SAME_PAPER / 2 } else { (NEAR_PAPER * 2 / 3).max(self.grain) };
        // Light and shade change a paper's brightness, but hardly its hue.
        let is_like = |other: Cell, slack: u8| {
            let paper = self.cells[other].paper;
            difference(middle, paper) < slack && Tint::of(middle).hue_distance(Tint::of(paper)) < SAME_HUE
        };
        if !self.cells[cell].is_blank() || around.iter().any(|other| is_like(other, slack)) {
            return false;
        }
        let is_bare = |&corner: &Rgb<u8>| {
            self.count_with(corner, others, slack) > 0 && difference(corner, middle) > slack + slack / 2
        };
        let corners: Vec<_> = ring(0.42).into_iter().step_by(2).map(|corner| self.colour_at(corner)).collect();
        let bare = corners.iter().copied().filter(is_bare).count();
        if self.is_drawn {
            // An app's highlight, disc or tile sits in the middle, so it reaches all of the corners or none.
            return (1..4).contains(&bare) && self.count_with(middle, others, slack) == 0;
        }
        // An app with textured paper fills its selected cell up to the lines. But print shades several cells alike or
        // none, so there a colour that only one cell has is a label, however well it fits.
        let is_filled =
            bare == 0 || bare == 1 && corners.iter().any(|&corner| difference(corner, middle) <= NEAR_PAPER);
        let is_selected = is_filled && self.in_view.contains(cell) && !self.may_be_print();
        let is_alone = !others.iter().any(|other| is_like(other, NEAR_PAPER)) && !is_selected;
        let whiteness = middle.0.into_iter().min().unwrap_or(0).saturating_sub(SAME_PAPER);
        let is_glare = around.iter().all(|other| whiteness > self.cells[other].paper[1]);
        bare > 1 || is_alone || is_glare
    }

    /// Whether a program draws some of its lines in nearly this colour. Then they are missing even between two digits on
    /// it, where no cover can lie.
    fn lines_vanish_on(&self, paper: Rgb<u8>) -> bool {
        let is_alike = |cell: Cell| difference(paper, self.cells[cell].paper) < SAME_PAPER / 2;
        let is_unlined = |&[one, other]: &[Cell; 2]| {
            [one, other].into_iter().all(|cell| self.digits.contains(cell) && is_alike(cell))
                && self.sides.missing(one).iter().any(|side| self.sides.missing(other).contains(side))
        };
        self.cells.are_drawn() && self.cells.side.edges().filter(is_unlined).count() >= 2
    }

    /// Whether the digits are darker than their paper, and no program has typed others among them in a coloured ink.
    fn may_be_print(&self) -> bool {
        let is_dark =
            self.cells.quantile(self.digits, 0.5, |cell| f32::from(cell.paper[1]) - f32::from(cell.ink[1])) > 0.0;
        let typed = self.digits & self.cells.those(|cell| cell.odds.hand < 0.1);
        let coloured = typed & self.cells.those(|cell| difference(cell.ink, Rgb([cell.ink[1]; 3])) > 2 * NEAR_PAPER);
        is_dark && !self.cells.are_drawn() && (coloured.len() < 3 || (typed - coloured).len() < 3)
    }

    /// How many of these cells have this paper.
    fn count_with(&self, paper: Rgb<u8>, cells: CellSet, slack: u8) -> usize {
        cells.iter().filter(|&cell| difference(paper, self.cells[cell].paper) < slack).count()
    }

    fn colour_at(&self, point: Point) -> Rgb<u8> {
        let reach = (self.lattice.cell_length() / 28.0).max(1.0);
        median(self.picture, &RING.map(|(x, y)| point + Point::new(x, y) * reach))
    }
}

fn median(picture: &RgbImage, points: &[Point; 8]) -> Rgb<u8> {
    let colours = points.map(|point| nearest(picture, point));
    Rgb([0, 1, 2].map(|channel| quantile(&mut colours.map(|colour| colour[channel]), 0.5) as u8))
}

fn difference(a: Rgb<u8>, b: Rgb<u8>) -> u8 {
    a.0.into_iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
}
