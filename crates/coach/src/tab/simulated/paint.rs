//! The pixels of a simulated page. Its digits are cut from a picture of the practice page, for the real model to read.

use std::sync::LazyLock;

use image::{GrayImage, Luma, Rgb, RgbImage, imageops};
use itertools::iproduct;

use super::game::Display;
use super::scenario::Highlights;
use crate::area::Area;
use board::{Cell, Digit, Position};

const CELL: u32 = 40;
const NOTE: u32 = 17;
pub const BOARD: Area = Area { left: 20.0, top: 20.0, width: 9.0 * CELL as f32, height: 9.0 * CELL as f32 };
pub const WINDOW: Area = Area { left: 0.0, top: 0.0, width: 440.0, height: 400.0 };
pub const SELECTED: [u8; 3] = [0xbb, 0xde, 0xfb];
const WHITE: [u8; 3] = [255; 3];
const GIVEN: [u8; 3] = [0x34, 0x48, 0x61];

/// How much ink each pixel of each digit has: at full size, and as a note.
static GLYPHS: LazyLock<Vec<[GrayImage; 2]>> = LazyLock::new(|| {
    let picture = vision::decode(include_bytes!("../../../../../fixtures/pictures/board.png")).unwrap();
    let position: Position = serde_json::from_str(include_str!("../../../../../fixtures/pictures/board.json")).unwrap();
    let cut = |digit: Digit| {
        let cell = position.givens().cells_with(digit).first().unwrap();
        let corner = |line: usize| line as u32 * 500 / 9 + 1;
        let red = |x, y| f32::from(picture.get_pixel(corner(cell.column()) + x, corner(cell.row()) + y)[0]);
        let ink = |x, y| 255.0 * (red(7, 7) - red(x, y)) / (red(7, 7) - f32::from(GIVEN[0]));
        let is_inside = |x, y| (7..49).contains(&x) && (7..49).contains(&y);
        let glyph = GrayImage::from_fn(56, 56, |x, y| Luma([if is_inside(x, y) { ink(x, y) as u8 } else { 0 }]));
        [CELL, NOTE].map(|side| imageops::resize(&glyph, side, side, imageops::Triangle))
    };
    Digit::all().map(cut).collect()
});

pub fn area_of(cell: Cell) -> Area {
    let ninth = 1.0 / 9.0;
    Area { left: cell.column() as f32 * ninth, top: cell.row() as f32 * ninth, width: ninth, height: ninth }
        .part_of(BOARD)
}

/// A square picker lies over the cells around its own, as far as the board has them.
pub fn picker_key(cell: Cell, digit: Digit) -> Area {
    let (row, column) =
        (cell.row().clamp(1, 7) + digit.index() / 3 - 1, cell.column().clamp(1, 7) + digit.index() % 3 - 1);
    area_of(Cell::from_index(row * 9 + column))
}

pub fn window(shown: &Display, highlights: Highlights) -> RgbImage {
    let mut picture = RgbImage::from_pixel(WINDOW.width as u32, WINDOW.height as u32, Rgb(WHITE));
    for cell in Cell::all() {
        let area = area_of(cell);
        fill(&mut picture, area, paper(shown, highlights, cell));
        if highlights == Highlights::Outline && shown.selected == Some(cell) {
            fill(&mut picture, area, [0xe0, 0x7b, 0x00]);
            fill(&mut picture, area.grown(-3.0), WHITE);
        }
        if let Some(digit) = shown.digits[cell] {
            let entry = if shown.red.contains(cell) { [0xe5, 0x5c, 0x6c] } else { [0x16, 0x60, 0xc8] };
            stamp(
                &mut picture,
                &GLYPHS[digit.index()][0],
                area,
                if shown.givens[cell].is_some() { GIVEN } else { entry },
            );
        }
        for note in shown.notes[cell.index()] {
            let offset = |third: usize| 11.5 * third as f32;
            stamp(
                &mut picture,
                &GLYPHS[note.index()][1],
                area.moved(offset(note.index() % 3), offset(note.index() / 3)),
                GIVEN,
            );
        }
    }
    for (colour, step, width) in [([0xbf, 0xc6, 0xd4], 1, 1.0), (GIVEN, 3, 2.0)] {
        for at in (0..=9).step_by(step).map(|line| (line * CELL) as f32 - width + 1.0) {
            fill(&mut picture, Area { width, ..BOARD.moved(at, 0.0) }, colour);
            fill(&mut picture, Area { height: width, ..BOARD.moved(0.0, at) }, colour);
        }
    }
    for (cell, digit) in iproduct!(shown.picker, Digit::all()) {
        fill(&mut picture, picker_key(cell, digit), [0x20, 0x60, 0x50]);
        stamp(&mut picture, &GLYPHS[digit.index()][0], picker_key(cell, digit), WHITE);
    }
    picture
}

pub fn cover(picture: &mut RgbImage) {
    fill(picture, Area { height: 0.6 * BOARD.height, ..BOARD }, [0xb0, 0x4a, 0x6a]);
}

fn paper(shown: &Display, highlights: Highlights, cell: Cell) -> [u8; 3] {
    let is_twin_of = |digit: Option<Digit>| digit.is_some() && shown.digits[cell] == digit;
    match (highlights, shown.selected) {
        (Highlights::All | Highlights::CellOnly, Some(selected)) if selected == cell => SELECTED,
        _ if is_twin_of(shown.picked) => [0xff, 0xe5, 0x8a],
        (Highlights::All, Some(selected)) if is_twin_of(shown.digits[selected]) => [0xc3, 0xd7, 0xea],
        (Highlights::All, Some(selected)) if selected.sees(cell) => [0xe2, 0xeb, 0xf3],
        _ => WHITE,
    }
}

fn fill(picture: &mut RgbImage, area: Area, colour: [u8; 3]) {
    let [left, top, width, height] =
        [area.left, area.top, area.width, area.height].map(|length| length.round() as usize);
    let rows = picture.as_chunks_mut::<3>().0.chunks_mut(WINDOW.width as usize);
    rows.skip(top).take(height).for_each(|row| row[left..left + width].fill(colour));
}

fn stamp(picture: &mut RgbImage, glyph: &GrayImage, at: Area, ink: [u8; 3]) {
    let (left, top) = (at.left.round() as u32, at.top.round() as u32);
    for (x, y, &Luma([share])) in glyph.enumerate_pixels().filter(|pixel| pixel.2[0] > 0) {
        let (Rgb(paper), share) = (picture.get_pixel_mut(left + x, top + y), u32::from(share));
        *paper =
            std::array::from_fn(|i| ((u32::from(paper[i]) * (255 - share) + u32::from(ink[i]) * share) / 255) as u8);
    }
}
