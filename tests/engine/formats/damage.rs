//! A damaged puzzle gives an error with its line, and its neighbours are still read.

use std::io::{BufReader, Read, repeat};

use formats::Cause;
use itertools::Itertools;

use super::*;

fn without_line(text: &str, index: usize) -> String {
    text.lines().enumerate().filter(|&(at, _)| at != index).map(|(_, line)| format!("{line}\n")).collect()
}

#[test]
fn a_line_of_the_wrong_length() {
    for blank in [".", "0"] {
        let b = C.replace('.', blank);
        for damaged in (8..81).map(|length| b[..length].to_owned()).chain([format!("{b}1"), format!("{b}{}", &b[..40])])
        {
            assert_reads(format!("{A}\n{damaged}\n{B}\n"), &[A, "!2", B]);
            assert_reads(format!("id,puzzle\n1,{A}\n2,{damaged}\n3,{B}\n"), &[A, "!3", B]);
        }
    }
    assert_reads(format!("{}\n{}\n", &C[..40], &C[40..]), &["!1", "!2"]);
    assert_reads(format!("{A},{},{B}", &C[1..]), &[A, "!1", B]);
    assert_eq!(message(&A[1..]), "line 1: found 80 cells, and a board needs 81");
}

#[test]
fn the_solution_of_a_damaged_puzzle_does_not_take_its_place() {
    assert_reads(format!("{},{A_SOLVED}\n", &A[1..]), &["!1"]);
    assert!(message(format!("8.00E+80,{A_SOLVED}\n")).contains("spreadsheet"));
}

#[test]
fn a_slip_of_the_finger_is_no_blank() {
    assert!(message(A.replacen('7', "l", 1)).starts_with("line 1: r3c2 holds 'l'"));
    assert!(message(A.replace('.', "0").replacen('0', "O", 1)).starts_with("line 1: r1c2 holds 'O'"));
    assert!(message(rows(&A.replacen('7', "?", 1))).starts_with("line 3: r3c2 holds '?'"));
    assert!(
        message(lay_out(A, "0", "@ @ @ @ @ @ @ @ @\n").replacen('7', "17", 1)).starts_with("line 3: r3c2 holds 17")
    );
}

#[test]
fn a_grid_that_lacks_a_row_takes_none_from_the_next() {
    let framed = format!("+---+---+---+\n{}", "|@@@|@@@|@@@|\n".repeat(3));
    for (template, between) in
        ["@@@@@@@@@\n", "@ @ @ @ @ @ @ @ @\n\n", &framed].into_iter().cartesian_product(["\n", "Next\n", "# next\n"])
    {
        let [a, b, c] = [A, B, C].map(|puzzle| lay_out(puzzle, "0", template));
        for (index, _) in c.lines().enumerate().filter(|(_, line)| line.contains('0')) {
            let text = format!("{a}\n{between}{}\n{between}{b}", without_line(&c, index));
            let found = read(&text).iter().map(summary).collect_vec();
            assert!(
                matches!(&found[..], [a, error, b] if a == A && error.starts_with('!') && b == B),
                "{text}{found:?}"
            );
        }
    }
    assert_reads(format!("{}\n{}", rows(&A[..54]), rows(B)), &["!1", B]);
    assert_reads(format!("{}\n{}{}", rows(&A[..72]), rows(B), rows(&C[..9])), &["!1", "!10"]);
}

#[test]
fn rows_without_gaps_that_do_not_come_out_even_are_not_guessed_at() {
    assert_reads([rows(&A[9..]), rows(B)].concat(), &["!1"]);
    assert!(message(rows(&A[9..])).starts_with("line 1: found 8 rows of 9 cells"));
    assert!(message("1 0 0 0 2\n".repeat(5)).starts_with("line 1: found 5 rows of 5 cells"));
}

#[test]
fn a_row_of_the_wrong_length_is_named() {
    for template in ["@@@@@@@@@\n", "@@@ @@@ @@@\n", "@,@,@,@,@,@,@,@,@\n"] {
        let [a, b, c] = [A, B, C].map(|puzzle| lay_out(puzzle, ".", template));
        let short = c.replacen("32", "3", 1).replacen("3,2", "3", 1);
        assert_reads(format!("{a}{short}{b}"), &[A, "!11", B]);
        assert!(message(&short).starts_with("line 2: this row has 8 cells"));
    }
}

#[test]
fn a_text_that_is_cut_anywhere_never_gives_a_wrong_puzzle() {
    let json = format!("[\n  {{\"puzzle\": \"{A}\"}},\n  {{\"puzzle\": \"{C}\"}}\n]");
    let xml = format!("<opensudoku>\n<game data='{A}'/>\n<game data='{C}'/>\n</opensudoku>");
    let cells = [A, C].map(|puzzle| lay_out(puzzle, "0", "@,") + "\n").concat();
    for text in [format!("{A}\n{C}"), [rows(A), rows(C)].join("\n"), cells, json, xml] {
        for length in 0..text.len() {
            let found = read(&text[..length]).iter().map(summary).collect_vec();
            assert!(
                found.iter().all(|item| item.starts_with('!') || item == A || item == C),
                "{}\n{found:?}",
                &text[..length]
            );
            let has_begun_second = length > text.len() * 2 / 3;
            assert!(found.len() > usize::from(has_begun_second), "{}\n{found:?}", &text[..length]);
        }
    }
}

#[test]
fn a_text_without_a_puzzle_says_so() {
    assert!(message(" \n").contains("empty"));
    assert!(message("Dear Sam,\nsee you at 10:30 on 2024-01-05.\n").contains("no puzzle"));
    assert!(message(format!("{}\nChapter 1{}12\n", "3f9a".repeat(16), ".".repeat(40))).contains("no puzzle"));
    assert!(message("PK\x03\x04...").contains("zip"));
}

#[test]
fn past_a_limit_reading_stops_with_a_reason() {
    let endless = |start: &'static str, byte| {
        let items = Reader::new(BufReader::new(start.as_bytes().chain(repeat(byte)))).collect_vec();
        items.into_iter().exactly_one().unwrap().unwrap_err().cause
    };
    assert!(matches!(endless("", b'1'), Cause::TooLong));
    for bracket in ["[", "[\n", "{\"a\":"] {
        assert!(message(bracket.repeat(1_000_000)).contains("nested deeper"));
    }
}

/// Puts a letter in the place of each character in turn. The result is the same, or an error says why not.
#[test]
fn one_mistyped_letter_is_never_passed_over() {
    let cells = [A, B, C].map(|puzzle| lay_out(puzzle, "", &format!("{}@\n", "@,".repeat(80)))).concat();
    let table = format!("{A},{A_SOLVED}\n").repeat(2);
    let sdx = fill(
        pencil_marks(A).split([' ', '|']).filter(|word| word.parse::<u32>().is_ok()).map(String::from),
        "@ @ @ @ @ @ @ @ @\n",
    );
    for text in [cells, table, sdx, lay_out(A, "", "@,@,@,@,@,@,@,@,@\n"), lay_out(A, "0", "@;@;@;@;@;@;@;@;@\n")] {
        let clean = read(&text).into_iter().map(|item| item.unwrap().puzzle).collect_vec();
        for (index, _) in text.char_indices().filter(|&(_, symbol)| symbol != '\n') {
            let mut mistyped = text.clone();
            mistyped.replace_range(index..=index, "l");
            let items = read(&mistyped);
            let places =
                items.iter().filter(|item| !item.as_ref().is_err_and(|it| matches!(it.cause, Cause::MistypedSolution)));
            assert!(items.iter().flatten().all(|record| clean.contains(&record.puzzle)), "{mistyped}");
            assert_eq!(places.count(), clean.len(), "{mistyped}{:?}", items.iter().map(summary).collect_vec());
        }
    }
}

#[test]
fn a_solution_is_no_puzzle_and_a_wrong_one_is_told() {
    for text in [
        format!("quizzes,solutions\n,{A_SOLVED}\n{C},\n"),
        format!("id;solution;puzzle\n7;{A_SOLVED};\n8;;{C}\n"),
        format!("[\n{{\"puzzle\": null, \"solution\": \"{A_SOLVED}\"}}, \"{C}\"]"),
        format!("# no header\n,{A_SOLVED}\n{C}\n"),
    ] {
        assert_reads(&text, &["!2", C]);
        assert!(message(&text).contains("puzzle of this row is missing"));
    }
    assert_reads(format!("{A},{A_SOLVED}\n{A_SOLVED},\n"), &[A, "!2"]);
    assert_reads(format!("id,puzzle,solution\n1,{A},\n2,,\n3,{C},\n"), &[A, "!3", C]);
    assert_reads(lay_out(A, "0", "@,@,@,@,@,@,@,@,@\n").replacen('7', "u7", 1), &["!3"]);
    assert_reads(format!("puzzle,solution\n{A_SOLVED},{A_SOLVED}\n"), &[A_SOLVED]);
    assert!(
        message(format!("{},{A}", A_SOLVED.replacen('1', "l", 1))).contains("solution beside this puzzle is mistyped")
    );
    assert!(only_record(format!("{C},{A_SOLVED}")).remark.unwrap().contains("not its solution"));
    assert!(only_record(format!("{A},{}", &A_SOLVED[..50])).remark.unwrap().contains("wrong length"));
    assert_eq!(only_record(format!("{A},{A_SOLVED}")).remark, None);
}

#[test]
fn tabbed_rows_inside_markup_may_go_back_on_their_line_numbers() {
    assert!(super::read("<c>&#10\t\t1\t\t\t\t</d>v").iter().all(Result::is_err));
}

#[test]
fn a_file_that_is_no_text_is_refused_by_name_whatever_it_holds() {
    let kinds: [(&[u8], _); 4] = [
        (b"%PDF-1.7", "a PDF"),
        (b"\x1f\x8b\x08", "a compressed archive"),
        (b"\0\0\0\x14ftypqt  ", "a video"),
        (b"\x7fELF", "a program"),
    ];
    for (start, name) in kinds {
        let items = read([start, format!("\n{A}\n").as_bytes()].concat());
        assert!(matches!(&items[..], [Err(error)] if error.to_string().contains(name)), "{items:?}");
    }
}
