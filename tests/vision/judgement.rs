//! What must be refused or doubted, and what must be left as it is.

use board::Rules;
use board::{Cell, Grid, NINE, Position};
use image::imageops::{FilterType, crop_imm, overlay, resize};
use image::{Rgb, RgbImage};
use serde_json::json;
use solver::solve;
use vision::{Lattice, Refusal, Scanner, read_cell, scan};

use crate::{Painter, assert_reads, fixture, mid_game, new_game};

#[tokio::test]
async fn refusals_give_the_true_reason() {
    let painter = Painter::start().await;
    let (game, empty) = (new_game(2), Position::new(Grid::empty(NINE)));
    let few_clues =
        Position::new(Grid::from_fn(NINE, |cell| game.givens()[cell].filter(|_| !NINE.index(cell).is_multiple_of(4))));
    let latin = |cell: Cell| NINE.digit(((cell.row() + cell.column()) % 9 + 1) as u8);
    let other_regions =
        Position::new(Grid::from_fn(NINE, |cell| latin(cell).filter(|_| NINE.index(cell).is_multiple_of(2))));
    let table_of_side = |side: usize| {
        let digits: String = "1.4..2.3...".chars().cycle().take(side * side).collect();
        json!({"side": side, "box": [side, side], "digits": digits, "givens": digits})
    };
    let low = |cell: Cell| NINE.digit((NINE.index(cell) * 7 % 4 + 1) as u8).filter(|_| NINE.index(cell) % 3 != 1);
    let mines = Position::new(Grid::from_fn(NINE, low));
    let cases = [
        (&mines, json!({}), Refusal::OtherPuzzle),
        (&few_clues, json!({"extras": ["jigsaw"], "shade": "#fff"}), Refusal::Variant),
        (&empty, json!({}), Refusal::Empty),
        (&other_regions, json!({}), Refusal::Variant),
        (&game, json!({"extras": ["tip"]}), Refusal::Covered),
        (&mid_game(2), json!({"extras": ["blank dialog"]}), Refusal::Covered),
        (&game, json!({"page": [900, 480]}), Refusal::Covered),
        (&empty, table_of_side(7), Refusal::OtherSize(7)),
        (&empty, table_of_side(12), Refusal::OtherSize(12)),
        (&empty, table_of_side(25), Refusal::OtherSize(25)),
    ];
    for (position, style, refusal) in cases {
        assert_eq!(scan(&painter.paint(position, &style).await).err(), Some(refusal), "{style}");
    }
}

/// The painter's made-up cages cover the board in threes, and their sums do not make 405.
#[tokio::test]
async fn cages_that_make_no_puzzle_are_kept_and_in_doubt() {
    let painter = Painter::start().await;
    for position in [Position::new(Grid::empty(NINE)), new_game(2)] {
        let reading = scan(&painter.paint(&position, &json!({"extras": ["cages"]})).await).unwrap();
        assert_eq!(reading.position().rules().cages().len(), 27);
        assert!(!reading.unsure_sums().is_empty());
    }
}

#[test]
fn a_picture_with_no_grid_is_refused() {
    let mut noise = fastrand::Rng::with_seed(1);
    for (width, height) in [(0, 0), (1, 1), (47, 3000), (3000, 48), (640, 480)] {
        let picture = RgbImage::from_fn(width, height, |_, _| Rgb([noise.u8(..); 3]));
        assert_eq!(scan(&picture).err(), Some(Refusal::NoGrid));
        assert!(Scanner::shared().read(&picture, &Lattice::even(-5.0, 0.0, 900.0, 0.0)).is_err());
    }
}

#[tokio::test]
async fn a_wrong_entry_stays_as_shown() {
    let painter = Painter::start().await;
    let mut position = new_game(3);
    let solution = solve(position.givens()).unique().unwrap();
    let wrong =
        |cell: Cell| Some((cell, (Rules::classic().candidates(position.digits(), cell) - solution[cell]?).first()?));
    let (cell, digit) = NINE.cells().iter().find_map(wrong).unwrap();
    position.enter(cell, Some(digit));
    for is_marked in [true, false] {
        let style = json!({"mistakes": Vec::from_iter(is_marked.then_some(NINE.index(cell)))});
        let picture = painter.paint(&position, &style).await;
        assert_reads(&picture, &position, style);
        assert_eq!(scan(&picture).unwrap().cell(cell).is_red(), is_marked);
    }
}

#[tokio::test]
async fn a_thin_red_entry_in_a_small_jpeg_is_no_given() {
    let painter = Painter::start().await;
    for seed in 0..6 {
        let mut game = new_game(seed);
        let solution = solve(game.givens()).unique().unwrap();
        // The painter highlights the second row.
        let wrong =
            |cell: Cell| Some((cell, (Rules::classic().candidates(game.digits(), cell) - solution[cell]?).first()?));
        let (cell, digit) = NINE.cells().iter().skip(9).find_map(wrong).unwrap();
        game.enter(cell, Some(digit));
        let style = json!({"page": [340, 400], "at": [20, 60], "size": [300, 300], "weight": 300, "height": 0.45,
                           "jpeg": 0.5, "family": seed, "shade": "#bbdefb", "mistakes": [NINE.index(cell)]});
        let reading = scan(&painter.paint(&game, &style).await).unwrap();
        assert_eq!((reading.doubt(), reading.position()), (None, &game), "deal {seed}");
        assert!(!reading.unsure_givens().contains(cell), "deal {seed}");
    }
}

/// Two digits printed over each other, in a cell of a puzzle that needs it.
#[tokio::test]
async fn the_rules_settle_a_given_but_never_an_entry() {
    let painter = Painter::start().await;
    let (five, six) = (NINE.digit(5).unwrap(), NINE.digit(6).unwrap());
    let game = mid_game(4);
    for is_given in [true, false] {
        let is_wanted = |&cell: &Cell| game.givens()[cell].is_some() == is_given;
        let cell = game.digits().cells_with(five).iter().find(is_wanted).unwrap();
        let mut other = game.digits().to_string();
        other.replace_range(NINE.index(cell)..=NINE.index(cell), &six.to_string());
        let (a, b) = (painter.paint(&game, &json!({})).await, painter.paint(&game, &json!({"digits": other})).await);
        let blend = |share: f32| {
            let mix = |(&a, &b): (&u8, &u8)| (f32::from(a) * (1.0 - share) + f32::from(b) * share).round() as u8;
            RgbImage::from_raw(a.width(), a.height(), a.iter().zip(b.iter()).map(mix).collect()).unwrap()
        };
        let lattice = scan(&a).unwrap().lattice().clone();
        let confidence = |picture: &RgbImage| read_cell(picture, &lattice, cell).confidence;
        let blends = (10..30).map(|step| blend(step as f32 / 40.0));
        let mut reading = scan(&blends.min_by(|a, b| confidence(a).total_cmp(&confidence(b))).unwrap()).unwrap();

        let repairs: Vec<_> = reading.repairs().iter().map(|repair| (repair.cell, repair.digit)).collect();
        if is_given {
            assert_eq!((repairs, reading.doubt()), (vec![(cell, Some(five))], None));
        } else {
            assert_eq!((repairs, reading.unsure()), (vec![], cell.into()));
            reading.set(cell, Some(five));
        }
        assert_eq!((reading.position(), reading.doubt()), (&game, None));
    }
}

#[tokio::test]
async fn of_two_boards_the_larger_comes_first() {
    let (small, small_position) = fixture();
    let mut page = Painter::start().await.paint(&new_game(5), &json!({"page": [1200, 700], "at": [600, 90]})).await;
    overlay(&mut page, &resize(&small, 420, 420, FilterType::Triangle), 40, 90);
    let boards: Vec<_> =
        Scanner::shared().scan_all(&page).unwrap().iter().map(|reading| *reading.position().digits()).collect();
    assert_eq!(boards, [*new_game(5).digits(), *small_position.digits()]);
}

#[test]
fn one_cell_is_read_from_a_crop() {
    let (picture, position) = fixture();
    let lattice = scan(&picture).unwrap().lattice().clone();
    for cell in NINE.cells() {
        let bounds = lattice.cell_bounds(cell);
        let (left, top) = (bounds.left.floor(), bounds.top.floor());
        let crop = crop_imm(&picture, left as u32, top as u32, 57, 57).to_image();
        let reading = read_cell(&crop, &lattice.shifted(-left, -top), cell);
        assert_eq!((reading.digit, reading.notes), (position.digits()[cell], position.notes(cell)), "{cell}");
    }
}
