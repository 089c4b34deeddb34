//! Boards of other sizes, in other symbols, and with the rules that a picture can show.

use board::{CellSet, Position, Side};
use generate::{Recipe, Symmetry, Variant, puzzles};
use hints::Level;
use image::imageops::{FilterType, resize, rotate90};
use imageproc::drawing::draw_filled_circle_mut;
use itertools::Itertools;
use serde_json::json;
use vision::{Refusal, decode, scan};

use crate::camera::Camera;
use crate::{Painter, assert_reads, new_game};

fn puzzle(side: usize, variant: Variant, seed: u64) -> Position {
    let recipe = Recipe::new(Side::try_from(side).unwrap(), [variant]);
    puzzles(recipe, Level::Easy, Symmetry::None, seed).next().unwrap()
}

/// The cells on which the rules draw something, by their numbers.
fn drawn_cells(position: &Position) -> Vec<usize> {
    let (rules, side) = (position.rules(), position.rules().side());
    let cells: CellSet = rules.constraints().iter().map(|constraint| constraint.cells(side)).collect();
    cells.iter().map(|cell| side.index(cell)).collect()
}

#[tokio::test]
async fn every_usual_size_is_read_with_or_without_a_frame() {
    let painter = Painter::start().await;
    for (family, (side, boxes)) in (0..).zip([(4, [2, 2]), (6, [2, 3]), (8, [2, 4]), (12, [3, 4]), (16, [4, 4])]) {
        let game = puzzle(side, Variant::Classic, family);
        for extras in [json!([]), json!(["no border"])] {
            let style = json!({"box": boxes, "size": [560, 560], "family": family, "extras": extras});
            assert_reads(&painter.paint(&game, &style).await, &game, style);
        }
    }
}

#[tokio::test]
async fn letters_hex_and_numbers_of_two_digits_stand_for_the_same_board() {
    let painter = Painter::start().await;
    let spelt = |symbols: &str| symbols.chars().map(String::from).collect_vec();
    let cases = [
        (16, [4, 4], (1..=16).map(|number| number.to_string()).collect(), None),
        (16, [4, 4], spelt("0123456789ABCDEF"), Some("its 0 to F are taken as 1 to 16")),
        (12, [3, 4], spelt("ABCDEFGHIJKL"), Some("its A to L are taken as 1 to 12")),
        (9, [3, 3], spelt("ABCDEFGHI"), Some("its A to I are taken as 1 to 9")),
    ];
    for (family, (side, boxes, symbols, explanation)) in (0..).zip(cases) {
        let game = puzzle(side, Variant::Classic, 8);
        let style = json!({"box": boxes, "size": [580, 580], "height": 0.45, "symbols": symbols, "family": family});
        let picture = painter.paint(&game, &style).await;
        assert_reads(&picture, &game, &style);
        assert_eq!(scan(&picture).unwrap().print.alphabet().explanation().as_deref(), explanation);
    }
}

/// The 1 in r12c10 falls between two pixels here, and looks lighter than the other digits.
#[tokio::test]
async fn a_thin_1_alone_is_never_an_entry_for_sure() {
    let (game, symbols) = (puzzle(16, Variant::Classic, 7), (1..=16).map(|number| number.to_string()).collect_vec());
    let style = json!({"box": [4, 4], "size": [580, 580], "height": 0.45, "symbols": symbols, "family": 0});
    let reading = scan(&Painter::start().await.paint(&game, &style).await).unwrap();
    assert_eq!(reading.position().digits(), game.digits());
    assert!(reading.position().entries().is_subset(reading.unsure_givens()));
}

#[tokio::test]
async fn boxes_may_stand_on_end() {
    let wide = puzzle(6, Variant::Classic, 3).givens().to_string();
    let digits: String = (0..36).map(|index| wide.as_bytes()[index % 6 * 6 + index / 6] as char).collect();
    let style = json!({"side": 6, "box": [3, 2], "givens": digits, "digits": digits});
    let reading = scan(&Painter::start().await.paint(&new_game(1), &style).await).unwrap();
    assert_eq!(reading.position().rules().shape().box_size(), Some((3, 2)));
    assert_eq!((reading.position().givens().to_string(), reading.doubt()), (digits, None));
}

#[tokio::test]
async fn a_jigsaw_is_read_by_its_walls_or_its_colours_even_in_a_photo_on_its_side() {
    let painter = Painter::start().await;
    let colours = ["#fcc", "#cfc", "#ccf", "#ffb", "#fbf", "#bff", "#fd9", "#ddd", "#fff"];
    for (side, seed) in [(9, 1), (6, 2)] {
        let game = puzzle(side, Variant::Jigsaw, seed);
        let walled = json!({"page": [700, 700], "at": [100, 100], "shade": "#fff", "thin": "#888"});
        let picture = painter.paint(&game, &walled).await;
        assert_reads(&picture, &game, &walled);
        let camera = Camera { roll: 0.06, tilt: 0.1, curve: 0.01, blur: 0.6, shadow: 0.15 };
        let page = rotate90(&resize(&picture, 1000, 1000, FilterType::CatmullRom));
        assert_reads(&decode(&camera.shoot(&page, 1000, 1200)).unwrap(), &game, "a photo");
        let coloured = json!({"regionColours": colours});
        assert_reads(&painter.paint(&game, &coloured).await, &game, coloured);
    }
}

#[tokio::test]
async fn diagonals_and_windows_are_read_from_lines_or_shading() {
    let painter = Painter::start().await;
    let (crossed, windoku) = (puzzle(9, Variant::Diagonal, 4), puzzle(9, Variant::Windoku, 5));
    let cases = [
        (&crossed, json!({"extras": ["diagonals"], "shade": "#fff"})),
        (&crossed, json!({"extras": ["diagonals"], "shade": "#fff", "place": [0.5, 0.33], "family": 1})),
        (&crossed, json!({"shaded": drawn_cells(&crossed), "shade": "#fff"})),
        // The app's highlight of a row and a column runs through these.
        (&windoku, json!({"shaded": drawn_cells(&windoku)})),
    ];
    for (game, style) in cases {
        assert_reads(&painter.paint(game, &style).await, game, style);
    }
}

#[tokio::test]
async fn shading_that_the_givens_contradict_is_no_rule() {
    let (game, crossed) = (new_game(6), puzzle(9, Variant::Diagonal, 4));
    assert!(solver::solve((crossed.rules(), game.givens())).unique().is_none());
    let style = json!({"shaded": drawn_cells(&crossed), "shade": "#fff"});
    assert_reads(&Painter::start().await.paint(&game, &style).await, &game, style);
}

#[tokio::test]
async fn markings_that_the_givens_do_not_need_get_a_warning() {
    let (painter, game) = (Painter::start().await, new_game(2));
    let mut picture = painter.paint(&game, &json!({"shade": "#fff"})).await;
    let clean = scan(&picture).unwrap();
    for cell in game.cells().iter().filter(|cell| cell.column() < 8).step_by(7) {
        let bounds = clean.lattice().cell_bounds(cell);
        let centre = ((bounds.left + bounds.width) as i32, (bounds.top + bounds.height / 2.0) as i32);
        draw_filled_circle_mut(&mut picture, centre, 6, [0; 3].into());
    }
    let dotted = scan(&picture).unwrap();
    assert_eq!((dotted.position().givens(), dotted.remark().is_some(), clean.remark()), (game.givens(), true, None));
}

#[tokio::test]
async fn a_small_killer_is_a_variant_and_no_smaller_board() {
    let game = puzzle(6, Variant::Classic, 8);
    let few = Position::new(game.givens().only(game.givens().filled().iter().take(4).collect()));
    let style = json!({"box": [2, 3], "extras": ["cages"]});
    assert_eq!(scan(&Painter::start().await.paint(&few, &style).await).err(), Some(Refusal::Variant));
}
