//! The input and the output that all commands share, seen through `convert`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use itertools::Itertools;

use crate::format_samples::*;

/// A folder to run the command in.
struct Folder(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.0.path().join(name), text).unwrap());
        folder
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
        command.current_dir(self.0.path()).arg("convert").args(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn convert(&self, args: &[&str]) -> Ran {
        run(&mut self.command(args))
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap()).into()
    }

    fn names(&self) -> Vec<String> {
        fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .sorted()
            .collect()
    }
}

fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

#[test]
fn results_keep_the_order_of_the_input_and_a_bad_one_keeps_its_place() {
    let folder = Folder::with(&[("list", &format!("{A}\n{}\n{B}\n", &C[1..])), ("small", "1..4..1..1..4..1")]);
    let ran = folder.convert(&["list", "missing.txt", "small", C]);
    assert_eq!((ran.code, ran.out), (2, format!("{A}\nInvalid\n{B}\n1..4..1..1..4..1\n{C}\n")));
    let [damaged, missing] = ran.err.lines().collect_array().unwrap();
    assert!(damaged.starts_with("list:2: found 80 cells") && missing.starts_with("missing.txt: cannot be opened"));
    let objects = folder.convert(&["list", "--json"]).out;
    let object: serde_json::Value = serde_json::from_str(objects.lines().nth(1).unwrap()).unwrap();
    assert_eq!((object["status"].as_str(), object["line"].as_u64()), (Some("invalid"), Some(2)));
}

#[test]
fn the_format_follows_the_flag_then_the_extension_then_the_input() {
    let spf = format!("#spf1.0\n{}\n", A.replace('.', "_"));
    let folder = Folder::with(&[("in.json", &spf), ("bad", &format!("#spf1.0\n{}\n", &A[1..]))]);
    assert_eq!(folder.convert(&["in.json"]).out, spf);
    assert_eq!(folder.convert(&["bad"]).out, "#spf1.0\nInvalid\n");
    for (args, start) in
        [(&["-o", "out.txt"][..], "#spf"), (&["-o", "out.PDF"], "%PDF"), (&["-o", "out.csv", "--to", "grid"], "8 0 0")]
    {
        assert_eq!(folder.convert(&[&["in.json"], args].concat()).code, 0);
        assert!(folder.read(args[1]).starts_with(start));
    }
}

#[test]
fn without_a_result_the_output_file_is_left_as_it_was() {
    let folder = Folder::with(&[("bad", &A[1..]), ("old", "precious")]);
    assert_eq!([folder.convert(&["bad", "-o", "old"]).code, folder.convert(&["bad", "-o", "new"]).code], [2, 2]);
    assert_eq!((folder.read("old"), folder.names()), ("precious".into(), vec!["bad".into(), "old".into()]));
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with(&[("mine", A)]);
    let path = folder.0.path().join("mine");
    fs::hard_link(&path, folder.0.path().join("alias")).unwrap();
    for ran in [
        folder.convert(&["mine", "-o", "./mine"]),
        folder.convert(&[B, "mine", "-o", "alias"]),
        run(folder.command(&["-o", "mine"]).stdin(fs::File::open(&path).unwrap())),
        run(folder.command(&["mine"]).stdout(fs::File::options().append(true).open(&path).unwrap())),
    ] {
        assert!(ran.code == 2 && ran.err.contains("also an input"), "{}", ran.err);
    }
    assert_eq!(folder.read("mine"), A);
}

#[cfg(unix)]
#[test]
fn links_devices_and_permissions_survive() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    let folder = Folder::with(&[("private", "")]);
    let [private, link] = ["private", "link"].map(|name| folder.0.path().join(name));
    fs::set_permissions(&private, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private", &link).unwrap();
    assert_eq!(folder.convert(&[A, "-o", "link"]).code, 0);
    assert!(link.is_symlink() && folder.read("private").starts_with(A));
    assert_eq!(private.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    assert_eq!(folder.convert(&[A, "-o", "/dev/stdout"]).out, format!("{A}\n"));
    assert_eq!(folder.convert(&[A, "-o", "/dev/null"]).code, 0);
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let ran = Folder::with(&[]).convert(&[A, "-o", "/dev/full"]);
    assert!(ran.code == 2 && ran.err.contains("cannot write /dev/full"), "{}", ran.err);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with(&[("many", &format!("{A}\n").repeat(20_000))]);
    let mut child = folder.command(&["many", "--json"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_slow_pipe_gets_each_answer_before_it_sends_the_next() {
    let folder = Folder::with(&[]);
    let mut child = folder.command(&["--to", "line"]).spawn().unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (question, answer) in [(format!("{A}\n"), A), (rows(B), B), (format!("{{\"digits\":\"{C}\"}}\n"), C)] {
        questions.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn entries_are_not_dropped_in_silence() {
    let folder = Folder::with(&[("game", &format!("{}\n{}", rows(A), rows(A_PLAYED)))]);
    let ran = folder.convert(&["game", "--to", "line"]);
    assert!(ran.out.trim() == A && ran.err.contains("givens only"));
    assert_eq!(folder.convert(&["game", "--to", "line", "--flatten"]).out.trim(), A_PLAYED);
    assert_eq!(folder.convert(&[A, "--set", "r1c2=1", "--set", "r1c3=2"]).out.trim(), A_PLAYED);
}

#[test]
fn a_shuffle_is_an_equivalent_puzzle_and_repeats_by_seed() {
    let folder = Folder::with(&[]);
    let shuffled = |seed| folder.convert(&[A, "--shuffle", "--seed", seed]).out;
    let grid: board::Grid = shuffled("1").parse().unwrap();
    assert!(grid.to_string() != A && grid.filled().len() == 21 && solver::solve(&grid).unique().is_some());
    assert!(shuffled("1") == shuffled("1") && shuffled("1") != shuffled("2"));
}

#[test]
fn a_picture_is_known_by_its_content_and_a_refusal_is_a_no() {
    let folder = Folder::with(&[]);
    let board = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/pictures/board.png");
    fs::copy(board, folder.0.path().join("board.txt")).unwrap();
    let blank = image::RgbImage::from_pixel(200, 200, image::Rgb([255; 3]));
    blank.save(folder.0.path().join("blank.png")).unwrap();
    let ran = folder.convert(&["board.txt", "blank.png"]);
    assert!(ran.code == 1 && ran.err.contains("blank.png: no grid found"), "{}", ran.err);
    assert_eq!(ran.out.lines().map(str::len).collect_vec(), [&[17; 9][..], &[0, "Invalid".len()]].concat());
}

#[test]
fn a_remark_is_printed_and_a_link_may_be_the_argument() {
    let folder = Folder::with(&[("line", &format!("{A}:314"))]);
    let ran = folder.convert(&["line"]);
    assert_eq!((ran.code, ran.err.trim()), (0, "line:1: note: left out 314 after it"));
    let link = folder.convert(&[A, "--to", "sudokuwiki"]).out;
    assert_eq!(folder.convert(&[link.trim(), "--to", "line"]).out.trim(), A);
    assert!(folder.convert(&["https://example.org/p/1"]).err.contains("bring a screenshot"));
}

#[test]
fn a_killed_run_leaves_no_file_behind() {
    let folder = Folder::with(&[]);
    let mut child = folder.command(&["-o", "out.txt"]).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{A}\n{}", &A[1..]).unwrap();
    // The complaint shows that the output is open.
    BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_name_cannot_steer_the_terminal_and_a_title_that_cannot_be_printed_is_told() {
    let folder =
        Folder::with(&[("titled", &format!("# No font has \u{378}\n{A}")), ("plain", &format!("# Énigme – 1\n{A}"))]);
    let ran = folder.convert(&["a\x1b[2J\nb", "-o", "no\x07/where"]);
    assert!(!(ran.err + folder.convert(&["a\x1b[2J\nb"]).err.as_str()).contains(['\x1b', '\x07']));
    assert!(folder.convert(&["titled", "-o", "a.pdf"]).err.contains("a caption gets question marks"));
    assert_eq!(folder.convert(&["plain", "-o", "b.pdf"]).err, "");
}
