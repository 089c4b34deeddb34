//! Screenshots that were compressed, shrunk or shaded. All that is reported must be right, or named as in doubt.

use board::{NINE, Position};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use serde_json::json;
use vision::{Reading, decode, scan};

use crate::{Painter, assert_reads, mid_game};

fn compressed(picture: &RgbImage, quality: u8) -> RgbImage {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(picture).unwrap();
    decode(&file).unwrap()
}

fn shrunk(picture: &RgbImage, width: u32) -> RgbImage {
    compressed(&resize(picture, width, picture.height() * width / picture.width(), FilterType::Lanczos3), 70)
}

/// The edge of the shadow runs down from `top` at the left, with this slope.
fn shaded(picture: &RgbImage, top: f32, slope: f32) -> RgbImage {
    let mut picture = picture.clone();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let light = 0.7 - 0.3 * ((y as f32 - top - slope * x as f32) / 7.0).tanh();
        pixel.0 = pixel.0.map(|value| (f32::from(value) * light) as u8);
    }
    compressed(&picture, 88)
}

#[track_caller]
fn assert_right_or_in_doubt(reading: &Reading, game: &Position, what: &str) {
    let read = reading.position();
    for cell in NINE.cells().iter().filter(|&cell| !reading.unsure().contains(cell)) {
        assert_eq!(read.digits()[cell], game.digits()[cell], "the digit in {cell}, {what}");
        let is_given = read.givens()[cell] == game.givens()[cell];
        assert!(is_given || reading.unsure_givens().contains(cell), "the given in {cell}, {what}");
        let has_notes = read.notes(cell) == game.notes(cell);
        assert!(has_notes || reading.unsure_notes().contains(cell), "the notes in {cell}, {what}");
    }
}

#[tokio::test]
async fn a_shadow_is_taken_off() {
    let painter = Painter::start().await;
    for (seed, (top, slope)) in (0..).zip([(200.0, 0.4), (560.0, -0.7)]) {
        let picture = painter.paint(&mid_game(seed), &json!({"family": seed})).await;
        assert_reads(&shaded(&picture, top, slope), &mid_game(seed), format_args!("shadow {seed}"));
        // An edge that runs just along a line cannot be told from a highlight.
        let along_a_line = scan(&shaded(&picture, 368.0, 0.0)).unwrap();
        assert_right_or_in_doubt(&along_a_line, &mid_game(seed), "a shadow along a line");
    }
}

#[tokio::test]
async fn entries_that_have_lost_their_colour_are_no_givens() {
    let painter = Painter::start().await;
    for seed in 0..3 {
        let (game, style) = (mid_game(seed), json!({"family": seed, "given": "#344861", "entry": "#325aaf"}));
        let grey = image::DynamicImage::from(painter.paint(&game, &style).await).grayscale().into_rgb8();
        assert_eq!(scan(&grey).unwrap().position(), &game, "grey {seed}");
        assert_right_or_in_doubt(&scan(&compressed(&grey, 60)).unwrap(), &game, &format!("grey JPEG {seed}"));
    }
}

#[tokio::test]
async fn notes_that_are_washed_out_are_read_or_in_doubt() {
    let painter = Painter::start().await;
    for seed in 0..3 {
        let mut picture = painter.paint(&mid_game(seed), &json!({"family": seed, "note": "#8a929c"})).await;
        picture.pixels_mut().for_each(|pixel| pixel.0 = pixel.0.map(|value| 170 + value / 4));
        assert_right_or_in_doubt(&scan(&picture).unwrap(), &mid_game(seed), &format!("washed out {seed}"));
    }
}

/// Brightening turns pale grey into white, so of each note only the darkest pixels are left, or none.
#[tokio::test]
async fn notes_that_brightening_has_nearly_erased_are_in_doubt() {
    let painter = Painter::start().await;
    for (seed, gain) in (0..).zip([1.45, 1.55, 1.6, 1.65, 1.7]) {
        let style = json!({"family": seed, "note": "#8a929c", "page": [760, 800], "size": [630, 630]});
        let mut picture = painter.paint(&mid_game(seed), &style).await;
        picture.iter_mut().for_each(|value| *value = (f32::from(*value) * gain) as u8);
        assert_right_or_in_doubt(&scan(&picture).unwrap(), &mid_game(seed), &format!("brightened by {gain}"));
    }
}

#[tokio::test]
async fn notes_are_not_taken_for_thin_lines_that_have_faded() {
    let painter = Painter::start().await;
    for seed in 0..6 {
        let style = json!({"family": seed, "thin": "#fff", "shade": "#fff", "noteStep": 0.33, "page": [760, 800],
                           "size": [670, 670], "jpeg": 0.8});
        let reading = scan(&painter.paint(&mid_game(seed), &style).await).unwrap();
        assert_right_or_in_doubt(&reading, &mid_game(seed), &format!("no thin lines {seed}"));
        assert!(reading.unsure_notes().len() <= 3, "deal {seed}: {}", reading.unsure_notes());
    }
}

#[tokio::test]
async fn a_pale_note_beside_a_bold_one_is_not_overlooked() {
    let painter = Painter::start().await;
    for seed in 0..3 {
        let style = json!({"family": seed, "note": "#d0d0d0", "shade": "#fff", "extras": ["bold note 3"]});
        let reading = scan(&painter.paint(&mid_game(seed), &style).await).unwrap();
        assert_right_or_in_doubt(&reading, &mid_game(seed), &format!("pale and bold {seed}"));
    }
}

#[tokio::test]
async fn what_compression_and_shrinking_destroy_is_in_doubt() {
    let painter = Painter::start().await;
    for seed in 0..4 {
        let game = mid_game(seed);
        let style = json!({"family": seed, "page": [620, 640], "note": "#9aa3ae"});
        let picture = painter.paint(&game, &style).await;
        let worn = [("compressed", compressed(&picture, 10 + 5 * seed as u8)), ("small", shrunk(&picture, 330))];
        for (how, picture) in worn {
            assert_right_or_in_doubt(&scan(&picture).unwrap(), &game, &format!("{how} {seed}"));
        }
        let tiny = scan(&shrunk(&picture, 240)).unwrap();
        assert_right_or_in_doubt(&tiny, &game, &format!("tiny {seed}"));
        assert!(!tiny.unsure_notes().is_empty(), "notes that are three pixels high cannot be sure");
    }
}
