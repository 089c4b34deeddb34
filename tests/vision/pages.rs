//! PDFs, and pictures with several grids.

use image::RgbImage;
use image::imageops::{overlay, rotate180};
use itertools::Itertools;
use serde_json::{Value, json};
use vision::Scanner;

use crate::command::Desk;
use crate::{Painter, new_game};

/// A desk with `book.pdf`, which has six puzzles on two pages and then their solutions. Those puzzles come with it.
fn with_book() -> (Desk, Vec<String>) {
    let desk = Desk::new();
    assert_eq!(desk.run("generate --count 6 --seed 3 --per-page 4 -o book.pdf").0, 0);
    let puzzles = desk.run("generate --count 6 --seed 3 --to line").1.lines().map(|line| line[..81].into()).collect();
    (desk, puzzles)
}

fn answers(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_grid_of_a_pdf_comes_in_reading_order_with_its_page_and_corners() {
    let (desk, puzzles) = with_book();
    let (code, out, _) = desk.run("scan book.pdf --json");
    let (solutions, read): (Vec<_>, Vec<_>) = answers(&out).into_iter().partition(|it| it["is_solution"] == true);
    assert_eq!((code, solutions.len()), (0, 6));
    assert_eq!(read.iter().map(|answer| answer["digits"].as_str().unwrap()).collect_vec(), puzzles);
    let places = read.iter().map(|answer| json!([answer["page"], answer["grid"]])).collect_vec();
    assert_eq!(json!(places), json!([[1, 1], [1, 2], [1, 3], [1, 4], [2, 1], [2, 2]]));
    // The corners are in points, of which an A4 page has 595 by 842.
    let corner = |grid: usize, axis: usize| read[grid]["corners"][0][axis].as_f64().unwrap();
    assert!(corner(0, 0) < 100.0 && (297.0..400.0).contains(&corner(1, 0)) && (300.0..600.0).contains(&corner(2, 1)));
    assert!(desk.run("scan book.pdf --summary").1.contains("book.pdf, page 2, grid 1: "));
}

#[test]
fn other_commands_take_the_puzzles_of_a_pdf_and_pass_over_its_solutions() {
    let (desk, puzzles) = with_book();
    let (code, out, messages) = desk.run("convert book.pdf --to line");
    assert_eq!((code, out.lines().collect_vec()), (0, puzzles.iter().map(String::as_str).collect()));
    assert!(messages.contains("passed over 6 solutions"), "{messages}");
    assert_eq!(desk.run("convert book.pdf --pages 1 --grid 3 --to line").1.trim(), puzzles[2]);
    let (code, _, messages) = desk.run("solve book.pdf --pages 40");
    assert!(code == 2 && messages.contains("this PDF has only"), "{messages}");
}

#[test]
fn no_grid_of_our_own_books_goes_missing_or_is_taken_for_another() {
    let desk = Desk::new();
    let read = ["--size 5", "--size 4 --rules jigsaw", "--size 6 --rules jigsaw", "--rules jigsaw,diagonal"];
    let refused = ["--size 6 --rules kropki", "--size 6 --rules xv", "--rules quadruple", "--rules killer,diagonal"];
    for recipe in read.into_iter().chain(refused) {
        let generate = format!("generate {recipe} --level easy --count 4 --seed 1");
        assert_eq!(desk.run(&format!("{generate} --per-page 4 -o book.pdf")).0, 0);
        let (puzzles, found) = (
            answers(&desk.run(&format!("{generate} --json")).1),
            answers(&desk.run("scan book.pdf --pages 1 --json").1),
        );
        assert_eq!(found.len(), puzzles.len(), "{recipe}");
        for (puzzle, answer) in puzzles.iter().zip(&found) {
            match read.contains(&recipe) {
                true => {
                    assert_eq!((&answer["status"], &answer["givens"]), (&json!("read"), &puzzle["givens"]), "{recipe}")
                }
                false => {
                    assert!(answer["reason"].as_str().is_some_and(|it| it.contains("variant")), "{recipe}: {answer}")
                }
            }
        }
    }
}

/// A PDF of one page with nothing on it. `trailer` is added to its trailer, `size` is that of its page in points, and
/// `page` is added to its keys.
fn blank_pdf(size: u32, trailer: &str, page: &str) -> Vec<u8> {
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>".into(),
        format!("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {size} {size}] {page} >>"),
        format!("<< /Filter /Standard /V 1 /R 2 /P -4 /O <{0}> /U <{0}> >>", "5a".repeat(32)),
        "<< /Filter /FlateDecode /Length 9 >>\nstream\nx^?rubble\nendstream".into(),
    ];
    let (mut file, mut table) = (String::from("%PDF-1.4\n"), String::from("xref\n0 6\n0000000000 65535 f \n"));
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<< /Size 6 /Root 1 0 R {trailer} >>\nstartxref\n{}\n%%EOF\n", file.len()).into()
}

#[test]
fn a_damaged_locked_or_empty_pdf_is_refused_with_its_reason() {
    let (desk, _) = with_book();
    let whole = desk.read("book.pdf");
    let cases = [
        (whole[..whole.len() * 3 / 4].to_vec(), "damaged or cut short"),
        (b"%PDF-1.7\nendobj\n%%EOF".to_vec(), "damaged or cut short"),
        (blank_pdf(600, "/Encrypt 4 0 R /ID [<00> <00>]", ""), "locked with a password"),
        (blank_pdf(600, "", "/Contents 5 0 R"), "damaged or cut short"),
        (blank_pdf(600, "", ""), "no Sudoku was found"),
        (blank_pdf(2_000_000, "", ""), "no Sudoku was found"),
    ];
    for (bytes, reason) in cases {
        desk.write("bad.pdf", &bytes);
        for command in ["scan bad.pdf", "solve bad.pdf"] {
            let (code, _, messages) = desk.run(command);
            assert!(code != 0 && messages.contains(reason), "{command}: {code} {messages}");
        }
    }
}

#[tokio::test]
async fn the_grids_of_a_picture_come_in_reading_order_whichever_way_up_it_is() {
    let (painter, mut page) = (Painter::start().await, RgbImage::from_pixel(900, 900, [255; 3].into()));
    // The grids differ in size and do not line up, and the smallest has thick lines around tiny cells.
    for (seed, (left, top, size)) in (0..).zip([(20, 60, 300), (450, 20, 380), (40, 500, 200), (430, 470, 340)]) {
        let style = json!({"page": [size + 20, size + 20], "at": [10, 10], "size": [size, size], "bold": "#000"});
        overlay(&mut page, &painter.paint(&new_game(seed), &style).await, left, top);
    }
    for picture in [rotate180(&page), page] {
        let sightings = Scanner::shared().sight_in_order(&picture).unwrap();
        let boards = sightings.into_iter().map(|sighting| sighting.result.unwrap().position().clone()).collect_vec();
        assert_eq!(boards, (0..4).map(new_game).collect_vec());
    }
}
