//! The `scan` command, and pictures as the input of the others.

use std::fs;
use std::process::Command;

use board::{Cell, Grid, NINE, Position};
use serde_json::{Value, json};
use solver::solve;
use tempfile::TempDir;
use vision::{RgbImage, decode, scan};

use crate::{BOARD_PNG, fixture};

/// A photo of a page with handwriting. One entry is wrong, and one has another digit written over it.
const PAGE_JPG: &[u8] = include_bytes!("../../fixtures/pen/page.jpg");
const PAGE_JSON: &str = include_str!("../../fixtures/pen/page.json");
const WRONG: &str = "r3c5";
const OVERWRITTEN: &str = "r6c5";

/// A folder with boards in `board.png` and `page.jpg`, and none in `blank.png`.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("board.png", BOARD_PNG);
        desk.write("page.jpg", PAGE_JPG);
        RgbImage::new(200, 200).save(desk.0.path().join("blank.png")).unwrap();
        desk
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn grid(&self, name: &str) -> Grid {
        String::from_utf8(self.read(name)).unwrap().parse().unwrap()
    }

    /// The exit code, standard output and standard error.
    pub fn run(&self, args: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
        let done = command.args(args.split(' ')).current_dir(&self.0).output().unwrap();
        (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
    }
}

#[test]
fn entries_become_givens_only_when_that_is_asked_for() {
    let (desk, (_, position)) = (Desk::new(), fixture());
    let (code, _, messages) = desk.run("scan board.png -o givens.txt");
    assert!(code == 0 && messages.contains("grid holds the givens only"), "{messages}");
    assert_eq!(desk.run("scan board.png --flatten -o all.txt").0, 0);
    assert_eq!((&desk.grid("all.txt"), &desk.grid("givens.txt")), (position.digits(), position.givens()));
}

#[test]
fn json_keeps_the_order_and_goes_on_past_bad_files() {
    let desk = Desk::new();
    let (code, out, messages) = desk.run("scan blank.png missing.png board.png --json");
    let answers: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let summary: Vec<_> = answers.iter().map(|answer| json!([answer["file"], answer["status"]])).collect();
    assert_eq!(json!(summary), json!([["blank.png", "refused"], ["missing.png", "refused"], ["board.png", "read"]]));
    assert_eq!(answers[2]["notes"], json!(fixture().1)["notes"]);
    assert!(code == 2 && messages.contains("no grid found") && messages.ends_with("1 read, 0 unsure, 2 refused\n"));
}

#[test]
fn a_folder_gives_a_file_for_each_picture() {
    let desk = Desk::new();
    for name in ["in/a.png", "in/a.jpg", "in/A"] {
        desk.write(name, BOARD_PNG);
    }
    desk.write("in/notes.txt", b"no picture");
    assert_eq!(desk.run("scan in -o out").0, 0);
    for name in ["out/A.txt", "out/a-2.txt", "out/a-3.txt"] {
        assert_eq!(&desk.grid(name), fixture().1.givens());
    }
}

#[test]
fn nothing_is_overwritten_without_cause() {
    let desk = Desk::new();
    desk.write("kept.txt", b"mine");
    assert_eq!(desk.run("scan blank.png -o kept.txt").0, 1);
    assert_eq!(desk.run("scan board.png -o board.png").0, 2);
    assert_eq!(desk.run("scan board.png -o both --annotate ./both").0, 2);
    assert_eq!(desk.run("scan board.png --annotate ./board.png").0, 2);
    assert_eq!((desk.read("kept.txt"), desk.read("board.png")), (b"mine".to_vec(), BOARD_PNG.to_vec()));
}

#[test]
fn a_picture_in_the_place_of_an_outputs_name_is_never_replaced() {
    let desk = Desk::new();
    for command in ["scan --annotate", "solve --annotate", "scan --json -o", "scan --summary -o", "convert --to sdk -o"]
    {
        let (code, _, messages) = desk.run(&format!("{command} page.jpg board.png"));
        assert!(code == 2 && messages.contains("would replace it"), "{command}: {messages}");
        assert_eq!(desk.read("page.jpg"), PAGE_JPG);
    }
    for picture in ["board.png", "page.jpg"] {
        assert!(desk.run(&format!("scan {picture} --annotate check.png")).0 < 2, "a drawing of ours may be replaced");
    }
}

#[test]
fn a_folder_keeps_the_files_that_it_has_and_gets_no_copies() {
    let desk = Desk::new();
    let mine = ["out/board.txt", "out/board.marked.jpg", "out/board.5-reading.png"];
    mine.iter().for_each(|name| desk.write(name, b"mine"));
    for _ in 0..2 {
        let (code, _, messages) = desk.run("scan board.png -o out/ --annotate out/ --debug out");
        assert!(code == 0 && messages.matches("was there already").count() == 3, "{messages}");
    }
    assert!(mine.iter().all(|name| desk.read(name) == b"mine"));
    assert_eq!(&desk.grid("out/board-2.txt"), fixture().1.givens());
    assert!(desk.0.path().join("out/board-2.marked.jpg").exists() && !desk.0.path().join("out/board-3.txt").exists());
}

#[test]
fn a_correction_is_taken_and_a_mistake_is_named() {
    let (desk, (_, position)) = (Desk::new(), fixture());
    let cell = position.entries().first().unwrap();
    let wrong = position.digits()[cell].unwrap().get() % 9 + 1;
    let (code, out, messages) = desk.run(&format!("scan board.png --json --set {cell}={wrong}"));
    assert_eq!((code, &serde_json::from_str::<Value>(&out).unwrap()["mistakes"]), (0, &json!([cell])));
    assert!(messages.contains(&format!("mistake in {cell}")));
}

#[test]
fn drawings_show_the_stages_and_the_solution() {
    let (desk, (picture, position)) = (Desk::new(), fixture());
    assert_eq!(desk.run("scan board.png --annotate read.png --debug stages").0, 0);
    assert_ne!(decode(&desk.read("read.png")).unwrap(), picture);
    assert_eq!(desk.read("stages/board.5-reading.png"), desk.read("read.png"));

    assert_eq!(desk.run("solve board.png --annotate solved.png").0, 0);
    let (drawn, solution) =
        (scan(&decode(&desk.read("solved.png")).unwrap()).unwrap(), solve(position.givens()).unique());
    let mut bare = position.digits().unfilled().iter().filter(|&cell| position.notes(cell).is_empty()).peekable();
    assert!(bare.peek().is_some() && bare.all(|cell| drawn.position().digits()[cell] == solution.unwrap()[cell]));
}

#[test]
fn only_handwriting_in_doubt_does_not_stop_work_on_the_givens() {
    let (desk, page) = (Desk::new(), serde_json::from_str::<Position>(PAGE_JSON).unwrap());
    let (code, out, _) = desk.run("scan page.jpg --json");
    let answer: Value = serde_json::from_str(&out).unwrap();
    let cells = ["unsure", "unsure_entries", "mistakes"].map(|key| answer[key].clone());
    assert_eq!((code, json!(cells)), (1, json!([[OVERWRITTEN], [OVERWRITTEN], [WRONG]])));
    desk.write("page.json", out.as_bytes());

    assert_eq!(desk.run("scan page.jpg --givens -o givens.txt").0, 0);
    assert_eq!(&desk.grid("givens.txt"), page.givens());
    for file in ["page.jpg", "page.json"] {
        let (_, out, messages) = desk.run(&format!("hint {file}"));
        assert!(messages.contains(&format!("left out what is written in {OVERWRITTEN}")), "{messages}");
        assert!((out + messages.as_str()).contains(WRONG));
        for command in ["solve", "hint", "rate"] {
            let (code, _, messages) = desk.run(&format!("{command} {file} --set {WRONG}=0"));
            assert!(code == 0 && messages.contains("left out"), "{command} {file}: {messages}");
        }
        // A copy must not lose an entry.
        assert_eq!(desk.run(&format!("convert {file}")).0, 1);
        assert_eq!(desk.run(&format!("convert {file} --set {OVERWRITTEN}=0")).0, 0);
    }
}

#[test]
fn a_folder_of_pages_gives_a_line_and_a_drawing_each() {
    let desk = Desk::new();
    desk.write("pupils/ann.jpg", PAGE_JPG);
    desk.write("pupils/bob.png", BOARD_PNG);
    desk.write("pupils/cy.png", &desk.read("blank.png"));
    let (code, out, _) = desk.run("scan pupils --summary --annotate marked/");
    let [ann, bob, cy] = out.lines().collect::<Vec<_>>()[..] else { panic!("{out}") };
    assert!(
        ann.contains(&format!("cells filled; a mistake in {WRONG}; not sure of {OVERWRITTEN}; cannot make out")),
        "{ann}"
    );
    assert!(code == 1 && bob.ends_with("with no mistake") && cy.contains("no grid found"), "{out}");
    assert_eq!(
        desk.run("scan pupils --to sdk -o boards").2.lines().filter(|line| line.starts_with("pupils")).count(),
        3
    );

    let marked = decode(&desk.read("marked/ann.marked.jpg")).unwrap();
    let reading = scan(&decode(PAGE_JPG).unwrap()).unwrap();
    let is_ringed = |&cell: &Cell| {
        let [a, b, c, d] = reading.lattice().corners(cell);
        [(a, b), (b, c), (c, d), (d, a)].iter().all(|(from, to)| {
            let [red, green, _] = marked.get_pixel(from.x.midpoint(to.x) as u32, from.y.midpoint(to.y) as u32).0;
            red > 150 && green < 80
        })
    };
    assert_eq!(json!(NINE.cells().iter().filter(is_ringed).collect::<Vec<_>>()), json!([WRONG]));
}

#[test]
fn a_summary_can_be_a_table_of_scores() {
    let desk = Desk::new();
    desk.write("pupils/=ann.jpg", PAGE_JPG);
    desk.write("pupils/cy.png", &desk.read("blank.png"));
    desk.run("scan pupils --summary -o marks.csv");
    let table = String::from_utf8(desk.read("marks.csv")).unwrap();
    let [header, ann, cy] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
    assert_eq!(header, "file,page,grid,right,wrong,unclear,empty,out_of,mistakes,summary");
    assert!(ann.contains(&format!("ann.jpg\",,,21,1,1,30,53,{WRONG},")), "{ann}");
    assert!(cy.contains("cy.png\",,,,,,,,,\"no grid found"), "{cy}");
}
