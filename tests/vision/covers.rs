//! A digit that something hides must not pass for an empty cell, even where the puzzle can spare it.

use board::NINE;
use board::{Cell, Position};
use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_filled_ellipse_mut, draw_polygon_mut};
use imageproc::point::Point;
use serde_json::json;
use solver::solve;
use vision::{Refusal, scan};

use crate::paper::Page;
use crate::{Painter, new_game};

const COVERS: [&str; 5] = ["thumb", "scrap", "sticker", "glare", "pointer"];

/// A puzzle with one more given than it needs, and that given.
fn with_spare_given(seed: u64) -> (Position, Cell) {
    let mut givens = *new_game(seed).givens();
    let spare = givens.unfilled().iter().nth(3 + 5 * seed as usize).unwrap();
    givens[spare] = solve(&givens).unique().unwrap()[spare];
    (Position::new(givens), spare)
}

pub fn cover(picture: &mut RgbImage, kind: &str, (x, y): (f32, f32), cell: f32) {
    let (centre, pixels) = ((x as i32, y as i32), |cells: f32| (cells * cell) as i32);
    let polygon = |corners: &[(f32, f32)], size: f32| -> Vec<_> {
        corners
            .iter()
            .map(|(right, down)| Point::new(centre.0 + pixels(size * right), centre.1 + pixels(size * down)))
            .collect()
    };
    let arrow = [(-0.2, -0.4), (-0.2, 0.35), (0.0, 0.2), (0.12, 0.5), (0.25, 0.44), (0.13, 0.15), (0.36, 0.15)];
    match kind {
        "thumb" => draw_filled_ellipse_mut(picture, centre, pixels(0.6), pixels(0.75), Rgb([215, 160, 135])),
        "scrap" => draw_polygon_mut(
            picture,
            &polygon(&[(-0.7, -0.5), (0.6, -0.7), (0.7, 0.6), (-0.5, 0.7)], 1.0),
            Rgb([250; 3]),
        ),
        "sticker" => draw_filled_circle_mut(picture, centre, pixels(0.36), Rgb([250, 220, 60])),
        "glare" => {
            for (column, row, pixel) in picture.enumerate_pixels_mut() {
                let glare = (2.6 - 2.6 * (column as f32 - x).hypot(row as f32 - y) / cell).clamp(0.0, 1.0);
                pixel.0 = pixel.0.map(|value| value + (glare * f32::from(255 - value)) as u8);
            }
        }
        _ => {
            draw_polygon_mut(picture, &polygon(&arrow, 1.0), Rgb([0; 3]));
            draw_polygon_mut(picture, &polygon(&arrow, 0.82), Rgb([255; 3]));
        }
    }
}

#[track_caller]
fn assert_doubts(picture: &RgbImage, game: &Position, what: &str) {
    let reading = match scan(picture) {
        Ok(reading) => reading,
        Err(refusal) => return assert_eq!(refusal, Refusal::Covered, "{what}"),
    };
    for cell in (NINE.cells() - reading.unsure()) | reading.unsure_entries() {
        assert_eq!(reading.position().digits()[cell], game.digits()[cell], "{cell} under {what}");
    }
}

#[tokio::test]
async fn a_hidden_given_is_in_doubt() {
    let painter = Painter::start().await;
    for seed in 0..6 {
        let (game, spare) = with_spare_given(seed);
        let mut page = Page::print(&painter, &game, seed).await;
        let (clean, screen) = (page.picture.clone(), painter.paint(&game, &json!({"family": seed})).await);
        let on_screen = scan(&screen).unwrap().lattice().centre(spare);
        for kind in COVERS {
            page.picture = clean.clone();
            cover(&mut page.picture, kind, Page::centre(spare), 70.0);
            assert_doubts(&page.photo(), &game, &format!("a {kind} on page {seed}"));
            // An app may well draw a disc in an empty cell.
            if kind != "sticker" {
                let mut screen = screen.clone();
                cover(&mut screen, kind, (on_screen.x, on_screen.y), 55.0);
                assert_doubts(&screen, &game, &format!("a {kind} on screen {seed}"));
            }
        }
    }
}
