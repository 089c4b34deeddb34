//! Reads an imported picture into drafts.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::fmt::Display;

use board::{Cell, CellSet};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{crop_imm, rotate90, thumbnail};
use image::{GrayImage, Luma, Rgb};
use imageproc::drawing::draw_polygon_mut;
use itertools::Itertools;
use vision::{Lattice, Point, Reading, Refusal, RgbImage, Scanner, Unread};

use super::draft::Draft;
use super::picture::{self, Doubt, Source};
use crate::failure::Failure;
use crate::folder::Folder;
use crate::id::Id;

/// The most pixels that the longer side of the copy may have.
const LARGEST: f32 = 1600.0;
/// How much is kept around the board, in cells. The margin shows a digit that was written over the edge.
const MARGIN: f32 = 0.2;

const UNREAD_MARKINGS: &str =
    "the picture shows a variant whose rules were not read. Check the digits, and add the rules under More";

/// A picture that was read, and is not stored yet.
pub struct Scan {
    pub draft: Draft,
    id: Id,
    jpeg: Vec<u8>,
}

/// All the grids of a picture, in reading order.
#[derive(Default)]
pub(crate) struct ScannedPage {
    pub scans: Vec<Scan>,
    pub solutions: Vec<Scan>,
    /// Why each of the others gave no board. If the picture has no grid, this says so.
    pub refusals: Vec<Refusal>,
}

impl ScannedPage {
    pub fn of(bytes: &[u8]) -> Result<Self, Failure> {
        let (picture, mut page) = (vision::decode(bytes).map_err(unread)?, Self::default());
        let sightings = Scanner::shared().sight_in_order(&picture).inspect_err(|&refusal| page.refusals.push(refusal));
        for sighting in sightings.unwrap_or_default() {
            let is_solution = sighting.is_solution();
            match Scan::of_result(&picture, sighting.result)? {
                Ok(scan) if is_solution => page.solutions.push(scan),
                Ok(scan) => page.scans.push(scan),
                Err(refusal) => page.refusals.push(refusal),
            }
        }
        Ok(page)
    }
}

impl Scan {
    /// The best board of a picture.
    pub fn of(bytes: &[u8]) -> Result<Self, Failure> {
        let picture = vision::decode(bytes).map_err(unread)?;
        let best = Scanner::shared().sight_by_worth(&picture).map_err(unread)?.swap_remove(0);
        Self::of_result(&picture, best.result)?.map_err(unread)
    }

    /// Whether the player must look it over before it is played.
    pub fn needs_a_look(&self) -> bool {
        self.draft.has_doubts() || self.draft.remark.is_some()
    }

    /// A variant is no failure here, because the player can draw in its markings.
    fn of_result(picture: &RgbImage, result: Result<Reading, Unread>) -> Result<Result<Self, Refusal>, Failure> {
        match result {
            Ok(reading) => {
                let symbols = reading.print.alphabet().explanation().map(|it| format!("in this picture, {it}"));
                Self::of_reading(picture, &reading, reading.remark().map(Into::into).or(symbols)).map(Ok)
            }
            Err(Unread { refusal: Refusal::Variant, part: Some(mut part) }) => {
                // Markings leave many empty cells in doubt, and a question about each would hide what matters.
                for cell in part.unsure_digits() - part.position().digits().filled() - part.covered() {
                    part.set(cell, None);
                }
                Self::of_reading(picture, &part, Some(UNREAD_MARKINGS.into())).map(Ok)
            }
            Err(unread) => Ok(Err(unread.refusal)),
        }
    }

    fn of_reading(picture: &RgbImage, reading: &Reading, remark: Option<String>) -> Result<Self, Failure> {
        // The player should also check each digit that was changed to fit the rules.
        let overruled = reading.repairs().iter().filter(|repair| repair.seen != repair.digit).map(|repair| repair.cell);
        let unsure = reading.unsure_digits() | overruled.collect::<CellSet>();
        let changed = reading.sum_repairs().iter().filter(|repair| repair.seen != repair.sum).map(|repair| repair.cell);
        let unsure_sums = reading.unsure_sums() | changed.collect::<CellSet>();

        let (id, copy) = (Id::random(), BoardCopy::of(picture, reading.lattice()));
        let doubts = doubts(reading, unsure | reading.unsure_givens(), &copy);
        let source = Some(Source { picture: id, is_cropped: true, doubts });
        let draft = Draft { unsure, unsure_sums, source, remark, ..reading.position().clone().into() };
        let draft = draft.with_doubts(reading.doubts());
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 90).encode_image(&copy.pixels).map_err(unread)?;
        Ok(Self { draft, id, jpeg })
    }

    pub(crate) fn keep(self, folder: &Folder) -> Result<Draft, Failure> {
        folder.write(&picture::path(folder, self.id), &self.jpeg)?;
        Ok(self.draft)
    }
}

fn unread(reason: impl Display) -> Failure {
    Failure::BadInput(format!("That picture gave no board: {reason}."))
}

fn doubts(reading: &Reading, cells: CellSet, copy: &BoardCopy) -> BTreeMap<String, Doubt> {
    let doubt = |cell| Doubt {
        corners: reading.lattice().corners(cell).map(|corner| copy.place_of(corner)),
        likely: reading.likely(cell),
        is_entry: (reading.unsure_entries() | reading.position().entries()).contains(cell),
        is_covered: reading.covered().contains(cell),
    };
    cells.iter().map(|cell| (cell.to_string(), doubt(cell))).collect()
}

/// An upright copy of only the board in a picture. It leaves out the rest of the screen or the desk, and the camera's data.
struct BoardCopy {
    pixels: RgbImage,
    /// Where its top left corner lies in the picture.
    origin: Point,
    scale: f32,
    /// The size of the copy before it was turned upright, and how many quarter turns clockwise that took.
    unturned: [i32; 2],
    turns: u8,
}

impl BoardCopy {
    fn of(picture: &RgbImage, lattice: &Lattice) -> Self {
        let with_margin = |cell| lattice.corners(cell).map(|it| it + (it - lattice.centre(cell)) * (2.0 * MARGIN));
        let cells: Vec<_> = lattice.side().cells().iter().map(with_margin).collect();
        let span = |along: fn(&Point) -> f32, size: u32| {
            let (least, most) = cells.iter().flatten().map(along).minmax().into_option().expect("there are cells");
            let first = (least as u32).min(size - 1);
            (first, (most.ceil() as u32).clamp(first + 1, size) - first)
        };
        let ((left, width), (top, height)) = (span(|it| it.x, picture.width()), span(|it| it.y, picture.height()));
        let (board, scale) =
            (crop_imm(picture, left, top, width, height), (LARGEST / width.max(height) as f32).min(1.0));
        let [width, height] = [width, height].map(|side| (side as f32 * scale).ceil() as u32);
        let pixels = if scale < 1.0 { thumbnail(&*board, width, height) } else { board.to_image() };
        let (origin, unturned) = (Point { x: left as f32, y: top as f32 }, [width as i32, height as i32]);
        let along_a_row = lattice.centre(Cell::of(0, 3)) - lattice.centre(Cell::of(0, 0));
        let turns = ((-along_a_row.y.atan2(along_a_row.x) / FRAC_PI_2).round() as i32).rem_euclid(4) as u8;
        let pixels = (0..turns).fold(pixels, |pixels, _| rotate90(&pixels));
        let mut copy = Self { pixels, origin, scale, unturned, turns };

        // If the board is tilted, the corners of the rectangle still show other things, so we paint them white.
        let mut kept = GrayImage::new(copy.pixels.width(), copy.pixels.height());
        for corners in cells {
            let corners = corners.map(|corner| copy.place_of(corner)).map(|[x, y]| imageproc::point::Point::new(x, y));
            draw_polygon_mut(&mut kept, &corners, Luma([1]));
        }
        copy.pixels
            .pixels_mut()
            .zip(kept.pixels())
            .filter(|(_, kept)| kept[0] == 0)
            .for_each(|(it, _)| *it = Rgb([255; 3]));
        copy
    }

    fn place_of(&self, point: Point) -> [i32; 2] {
        let Point { x, y } = (point - self.origin) * self.scale;
        let turn = |([x, y], [width, height]): ([i32; 2], [i32; 2]), _| ([height - y, x], [height, width]);
        (0..self.turns).fold(([x, y].map(|at| at.round() as i32), self.unturned), turn).0
    }
}
