//! Before givens are said to have several solutions, the picture is searched for a digit, a cage or a marking.

use board::Rules;
use board::{Cage, Cell, CellSet, Grid, NINE, Position};
use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_filled_rect_mut, draw_hollow_circle_mut};
use imageproc::rect::Rect;
use serde_json::json;
use solver::solve;
use vision::{Lattice, Refusal, scan};

use crate::covers::cover;
use crate::paper::Page;
use crate::{Painter, assert_reads, new_game};

/// The painter's usual board.
fn lattice() -> Lattice {
    Lattice::even(60.0, 90.0, 500.0, 500.0)
}

/// A puzzle, the same without a given that it needs, and the cell of that given.
fn short_of_a_given(seed: u64) -> (Position, Position, Cell) {
    let game = new_game(seed);
    let without = |cell| Grid::from_fn(NINE, |other| game.givens()[other].filter(|_| other != cell));
    let cell = game.givens().filled().iter().skip(10).find(|&cell| solve(&without(cell)).unique().is_none()).unwrap();
    (game.clone(), Position::new(without(cell)), cell)
}

fn mix(one: &RgbImage, other: &RgbImage, share: f32) -> RgbImage {
    let mix = |(&a, &b): (&u8, &u8)| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round() as u8;
    RgbImage::from_raw(one.width(), one.height(), one.iter().zip(other.iter()).map(mix).collect()).unwrap()
}

#[tokio::test]
async fn a_faded_covered_or_recoloured_given_is_not_lost() {
    let (painter, (game, short, cell)) = (Painter::start().await, short_of_a_given(1));
    let plain = json!({"shade": "#fff"});
    let (whole, without) = (painter.paint(&game, &plain).await, painter.paint(&short, &plain).await);
    assert_reads(&without, &short, "a puzzle that really has several solutions");

    let faded = scan(&mix(&without, &whole, 0.05)).unwrap();
    assert!(faded.position().digits() == game.digits() || faded.unsure().contains(cell));

    let (mut covered, centre) = (whole.clone(), lattice().centre(cell));
    cover(&mut covered, "sticker", (centre.x, centre.y), 55.0);
    assert!(scan(&covered).unwrap().unsure().contains(cell));

    let recoloured = scan(&painter.paint(&game, &json!({"mistakes": [NINE.index(cell)]})).await).unwrap();
    assert_eq!(recoloured.position(), &game);
}

#[tokio::test]
async fn dots_between_cells_and_shaded_cells_make_a_variant() {
    let (painter, (_, short, _)) = (Painter::start().await, short_of_a_given(2));
    let clean = painter.paint(&short, &json!({"shade": "#fff"})).await;
    let (mut dotted, mut shaded) = (clean.clone(), clean);
    for index in [1, 21, 42, 66] {
        let bounds = lattice().cell_bounds(NINE.get_nth(index).unwrap());
        let centre = ((bounds.left + bounds.width) as i32, (bounds.top + bounds.height / 2.0) as i32);
        draw_filled_circle_mut(&mut dotted, centre, 5, Rgb([if index % 2 == 0 { 0 } else { 255 }; 3]));
        draw_hollow_circle_mut(&mut dotted, centre, 5, Rgb([0; 3]));
    }
    // They are too many for an extra region, so they may mark the even digits.
    let scattered = NINE.cells().iter().step_by(7).collect::<CellSet>();
    for (x, y, pixel) in shaded.enumerate_pixels_mut() {
        let cell = NINE.cell(((y as f32 - 90.0) * 0.018) as usize, ((x as f32 - 60.0) * 0.018) as usize);
        if cell.is_some_and(|cell| scattered.contains(cell)) {
            pixel[2] = (f32::from(pixel[2]) * 0.7) as u8;
        }
    }
    assert_eq!([dotted, shaded].map(|picture| scan(&picture).err()), [Some(Refusal::Variant); 2]);
}

#[tokio::test]
async fn shapes_in_cells_and_numbers_outside_the_grid_make_a_variant() {
    let (painter, (game, short, _)) = (Painter::start().await, short_of_a_given(5));
    let cells: Vec<_> = game.givens().unfilled().iter().step_by(11).map(|cell| NINE.index(cell)).collect();
    let variants = [
        json!({"shapes": {"cells": cells, "size": 0.8, "radius": 1}}),
        json!({"shapes": {"cells": cells, "size": 0.78, "radius": 0}}),
        json!({"shapes": {"cells": cells, "size": 0.7, "radius": 1}, "jpeg": 0.7}),
        json!({"outside": {"top": [10, 0, 35, 12, 7, 19, 22, 0, 5], "left": [25, 35, 0, 23, 28, 16, 13, 35, 30]}}),
        json!({"outside": {"right": [3, "", 2, 4, "", 2, "", 5, 1]}}),
        json!({"outside": {"bottom": ["", 17, "", "", 24], "left": ["", "", 11, "", "", "", 32]}}),
    ];
    for (family, mut style) in (0..).zip(variants) {
        style["family"] = family.into();
        assert_eq!(scan(&painter.paint(&short, &style).await).err(), Some(Refusal::Variant), "{style}");
    }
}

#[tokio::test]
async fn what_ordinary_apps_draw_makes_no_variant() {
    let (painter, (_, short, _)) = (Painter::start().await, short_of_a_given(5));
    let styles = [
        json!({"extras": ["keypad", "caret"]}),
        json!({"extras": ["zeros"]}),
        json!({"look": "tiles", "ground": "#d9d4c7", "shade": "#f5eedc"}),
        json!({"outside": {"top": [1, 2, 3, 4, 5, 6, 7, 8, 9], "left": ["A", "B", "C", "D", "E", "F", "G", "H", "I"]}}),
        json!({"jpeg": 0.5}),
    ];
    for (family, mut style) in (0..).zip(styles) {
        style["family"] = family.into();
        let reading = scan(&painter.paint(&short, &style).await);
        assert_eq!(reading.map(|reading| reading.position().clone()), Ok(short.clone()), "{style}");
    }
}

#[tokio::test]
async fn a_faint_speck_in_a_printed_cell_is_no_cover() {
    let (painter, game) = (Painter::start().await, new_game(3));
    let mut page = Page::print(&painter, &game, 3).await;
    for cell in game.givens().unfilled().iter().step_by(9) {
        let (x, y) = Page::centre(cell);
        draw_filled_rect_mut(&mut page.picture, Rect::at(x as i32 - 7, y as i32).of_size(16, 5), Rgb([170; 3]));
    }
    let reading = page.read();
    assert_eq!((reading.doubt(), reading.position().digits()), (None, game.digits()));
}

#[tokio::test]
async fn a_label_that_fills_a_printed_cell_is_a_cover() {
    let (painter, game) = (Painter::start().await, new_game(3));
    let mut page = Page::print(&painter, &game, 3).await;
    let cell = game.givens().unfilled().iter().nth(20).unwrap();
    let (x, y) = Page::centre(cell);
    draw_filled_rect_mut(
        &mut page.picture,
        Rect::at(x as i32 - 32, y as i32 - 32).of_size(64, 64),
        Rgb([250, 240, 150]),
    );
    assert!(scan(&page.photo()).unwrap().covered().contains(cell));
}

#[tokio::test]
async fn a_few_cages_are_read_whether_or_not_the_givens_need_them() {
    let (painter, (game, short, lost)) = (Painter::start().await, short_of_a_given(4));
    let solution = solve(game.givens()).unique().unwrap();
    let cage = |first: Cell| {
        let cells = [first, NINE.cell(first.row(), if first.column() == 8 { 7 } else { first.column() + 1 }).unwrap()];
        Cage { sum: cells.iter().map(|&cell| solution[cell].unwrap().get()).sum(), cells: cells.into_iter().collect() }
    };
    let far = |rows: usize| NINE.cell((lost.row() + rows) % 9, (lost.column() + rows) % 9).unwrap();
    let rules = Rules::killer([lost, far(2), far(4)].map(cage)).unwrap();
    for position in [game, short].map(|position| position.under(rules.clone())) {
        let picture = painter.paint(&position, &json!({})).await;
        let reading = scan(&picture).unwrap();
        assert_eq!((reading.doubt(), reading.position()), (None, &position));
    }
}
