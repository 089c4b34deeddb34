//! The many ways in which a sound puzzle is written as plain text.

use board::NINE;
use itertools::Itertools;

use super::*;

const ROWS: [&str; 20] = [
    "@@@@@@@@@\n",
    "@ @ @ @ @ @ @ @ @\n",
    "  @ @ @  @ @ @  @ @ @ \n\n",
    "@@@ @@@ @@@\n",
    "@@@|@@@|@@@\n",
    "|@|@|@|@|@|@|@|@|@|\n",
    "@,@,@,@,@,@,@,@,@\n",
    "@;@;@;@;@;@;@;@;@;\n",
    "@,@,@,@,@,@,@,@,@,,,\n",
    "@\t@\t@\t@\t@\t@\t@\t@\t@\n",
    "\t\t\t\t@@@@@@@@@\n",
    "\"@\",\"@\",\"@\",\"@\",\"@\",\"@\",\"@\",\"@\",\"@\"\n",
    "    [@, @, @, @, @, @, @, @, @],\n",
    "    { @,@,@, @,@,@, @,@,@ },\n",
    "    '@@@@@@@@@',\n",
    "> @ @ @ @ @ @ @ @ @\n",
    "@ @ @ @ @ @ @ @ @ // a row\n",
    "row: @ @ @ @ @ @ @ @ @\n",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@\n",
    "@\n",
];

/// A rule, and a row of which three stand under it.
const FRAMES: [(&str, &str); 9] = [
    ("\n", "@ @ @ @ @ @ @ @ @\n"),
    ("+-------+-------+-------+\n", "| @ @ @ | @ @ @ | @ @ @ |\n"),
    ("+-------+-------+-------+\n", "! @ @ @ ! @ @ @ ! @ @ @ !\n"),
    (" *-----------*\n", " |@@@|@@@|@@@|\n"),
    ("-----------\n", "@@@|@@@|@@@\n"),
    ("------+-------+------\n", "@ @ @ | @ @ @ | @ @ @\n"),
    ("- - - - - - - - - - -\n", "@ @ @ | @ @ @ | @ @ @\n"),
    ("╠═══════╬═══════╬═══════╣\n", "║ @ @ @ ║ @ @ @ ║ @ @ @ ║\n"),
    ("=====================================\n", "| @ | @ | @ || @ | @ | @ || @ | @ | @ |\n-------------\n"),
];

fn templates() -> impl Iterator<Item = String> {
    ROWS.map(String::from).into_iter().chain(FRAMES.map(|(rule, row)| [rule, &row.repeat(3)].concat()))
}

#[test]
fn grids_with_any_spacing_frame_and_blank() {
    for (template, blank) in templates().cartesian_product([".", "0", "_", "*", "-", "x", "?", "·"]) {
        for puzzle in [A, B, A_SOLVED] {
            assert_reads(lay_out(puzzle, blank, &template), &[puzzle]);
        }
        let [a, b] = [A, B].map(|puzzle| lay_out(puzzle, blank, &template));
        for between in ["", "\n", "Grid 02\n", "\n========\n", "# next\n"] {
            assert_reads(format!("Daily puzzle\n\n{a}{between}{b}Solved in 0.25 s\n"), &[A, B]);
        }
    }
}

#[test]
fn empty_cells_that_are_spaces_or_nothing() {
    for (blank, template) in [
        ("", "@,@,@,@,@,@,@,@,@\n"),
        ("", "@,@,@,@,@,@,@,@,@,\n"),
        ("", "@,@,@,@,@,@,@,@,@,,,,\n"),
        ("", "@\t@\t@\t@\t@\t@\t@\t@\t@\n"),
        ("", "@|@|@|@|@|@|@|@|@\n"),
        ("", "|@|@|@|@|@|@|@|@|@|\n"),
        (" ", "@@@@@@@@@\n"),
        (" ", "|@@@|@@@|@@@|\n"),
        (" ", "| @ @ @ | @ @ @ | @ @ @ |\n"),
        (" ", "@ @ @ | @ @ @ | @ @ @\n"),
        (" ", "| @ | @ | @ | @ | @ | @ | @ | @ | @ |\n+---+---+\n"),
        ("None", "[@, @, @, @, @, @, @, @, @],\n"),
        ("-1", "@ @ @ @ @ @ @ @ @\n"),
        (" ", "[@][@][@][@][@][@][@][@][@]\n"),
        ("#", "@@@@@@@@@\n"),
    ] {
        let [a, b] = [A, B].map(|puzzle| lay_out(puzzle, blank, template));
        assert_reads(&a, &[A]);
        assert_reads(format!("{a}\n{b}"), &[A, B]);
    }
}

#[test]
fn an_empty_row_of_a_spreadsheet_is_a_row_only_if_a_grid_needs_it() {
    let [a, b] = [A, B].map(|puzzle| lay_out(puzzle, "", "@,@,@,@,@,@,@,@,@\n"));
    assert_reads(format!("My puzzle,,,,,,,,\n,,,,,,,,\n{a},,,,,,,,\n"), &[A]);
    assert_reads(format!(",,,,,,,,\n{b}"), &[B]);
    assert!(only_record(format!("{b},,,,,,,,\n")).remark.unwrap().contains("one solution"));
}

#[test]
fn labels_of_rows_and_columns() {
    let labelled = |labels: &str, template: &str| {
        lay_out(A, "0", template).lines().zip(labels.chars()).map(|(row, label)| format!("{label}{row}\n")).join("")
    };
    assert_reads(format!("    1 2 3 4 5 6 7 8 9\n{}", labelled("ABCDEFGHJ", " | @ @ @ @ @ @ @ @ @\n")), &[A]);
    assert_reads(format!("  A B C D E F G H I\n{}", labelled("123456789", " @@@ @@@ @@@\n")), &[A]);
    assert_reads(format!(",0,1,2,3,4,5,6,7,8\n{}", labelled("012345678", ",@,@,@,@,@,@,@,@,@\n")), &[A]);
    assert_reads(format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", lay_out(A, "0", ROWS[6])), &[A]);
}

#[test]
fn numbers_around_a_grid_are_no_rows() {
    for noise in
        ["9", "9 9", "3 3 3", "1001", "2024-01-05", "27/08/2009", "12:30:45", "v1.2.3", "0.12 0.15 1", "1000000"]
    {
        assert_reads(format!("{noise}\n{}{noise}\n{}{noise}\n", rows(A), rows(B)), &[A, B]);
        assert_reads(format!("{noise}\n{A}\n{noise}\n{B}\n{noise}\n"), &[A, B]);
    }
}

#[test]
fn a_grid_in_source_code() {
    let python = lay_out(A, "0", "[@,@,@,@,@,@,@,@,@],\n");
    assert_reads(format!("board = np.array([{}])\nprint(board)\n", python.trim_end_matches([',', '\n'])), &[A]);
    assert_reads(format!("[\n{python}]\n"), &[A]);
    assert_reads(format!("[{}]\n", lay_out(A, "0", "[@ @ @ @ @ @ @ @ @]\n ").trim_end()), &[A]);
    assert_reads(format!("{{'easy': '{A}',\n 'hard': '{B}'}}"), &[A, B]);
}

#[test]
fn lines_with_anything_around_them() {
    for blank in [".", "0", "_", "*", "-", "x", "#", "?"] {
        let [a, b] = [A, B].map(|puzzle| puzzle.replace('.', blank));
        for text in [
            format!("{a}\n\n{b}"),
            format!("2\n{a}\n{b}\n"),
            format!(" 1.2, Hidden Single   {a} # 0460  28  1.2/1.2/1.2\n11.8 ED=10.5 {b};anon"),
            format!("0000183b305c {a}  1.2\n0001d5d6314e {b}  1.2\n"),
            format!("#1 {a}\n#2: {b}\n"),
            format!("{a},{b}"),
            format!("{a}{b}"),
            format!("See https://example.com/play?bd={a} or (solve \"{b}\")."),
            format!("id,quizzes,solutions\n1,{a},{A_SOLVED}\n2,\"{b}\",\n"),
            format!("solution;puzzle\n{A_SOLVED};{a}\n;{b}\n"),
        ] {
            assert_reads(text, &[A, B]);
        }
    }
    assert_reads(format!("Try {}.", A.replace('.', "0")), &[A]);
    assert_reads(format!("# {B}\n{A}\n{}\n", "*".repeat(81)), &[A]);
    assert_reads(".".repeat(81), &[&".".repeat(81)]);
}

#[test]
fn lines_of_separate_cells() {
    for (blank, template) in
        [("0", "@,"), ("", "@,"), ("0", "@ "), (".", "@@@@@@@@@ "), ("0", "@@@@@@@@@/"), ("0", "@@@,")]
    {
        let [a, b, solved] = [A, B, A_SOLVED].map(|puzzle| lay_out(puzzle, blank, template));
        assert_reads(format!("{a}\n{}\n", &b[..b.len() - 1]), &[A, B]);
        assert_reads(format!("{a}{solved}\n"), &[A]);
    }
    assert_reads(A.replace('.', " "), &[A]);
    let cells = lay_out(A, "0", ",@");
    assert_reads(format!("id,{},level\n7{cells},3\n", NINE.cells().iter().format(",")), &[A]);
    assert_reads(format!(",{}\n0{cells}\n", (0..81).format(",")), &[A]);
    assert_reads(format!("easy{cells}\n"), &[A]);
    assert_reads(format!("id,board,rating\n7,\"[{}]\",3\n", &cells[1..]), &[A]);
}

#[test]
fn grids_side_by_side() {
    let beside =
        |left, right| rows(left).lines().zip(rows(right).lines()).map(|(a, b)| format!("{a}    {b}\n")).join("");
    assert_reads(beside(A, B), &[A, B]);
    assert_reads(beside(A, A_SOLVED), &[A]);
    assert_reads(beside(A_SOLVED, A), &[A]);
    assert_reads(
        beside(A, B).lines().zip(rows(C).lines()).map(|(two, third)| format!("{two}    {third}\n")).join(""),
        &[A, B, C],
    );
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = format!("Rätsel\n{}{B}\n", rows(A));
    for text in [text.clone(), text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}{text}\x1a")] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect_vec();
        for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_reads(&bytes, &[A, B]);
            let records = read(&bytes).into_iter().map(Result::unwrap).collect_vec();
            // Without its mark, UTF-16 is read as the bytes that it is.
            let is_known = bytes == text.as_bytes() || text.starts_with('\u{feff}');
            assert_eq!((records[0].title.as_deref() == Some("Rätsel"), records[1].line), (is_known, 11));
        }
    }
    assert_reads([b"R\xe4tsel\n", rows(A).as_bytes(), b"---\n\x8f\x6f\x93\x54 2009/3\xff\n"].concat(), &[A]);
    for (blank, template) in
        [(".", "@\u{a0}@\u{a0}@ @ @ @ @ @\u{a0}@\n"), ("0", "@ @ @ ¦ @ @ @ ¦ @ @ @\n"), ("·", "@@@@@@@@@\n")]
    {
        assert_reads(lay_out(A, blank, template).chars().map(|latin| latin as u8).collect_vec(), &[A]);
    }
    assert_reads([b"\xa7\x01", A.as_bytes(), b"\xff\n"].concat(), &[A]);
}

#[test]
fn other_sizes() {
    let four = "1..4..1..1..4..1";
    let six = "1..4.6.5.1..2..5.4.6.2..3..6.5.4.3..";
    assert_reads(lay_out(four, "0", "@ @ @ @ \n"), &[four]);
    assert_reads(lay_out(four, ".", "@@|@@\n@@|@@\n--+--\n"), &[four]);
    assert_reads(format!("{four}\n{four}\n"), &[four, four]);
    assert_reads(format!("puzzle,solution\n{four},1234341221434321\n"), &[four]);
    assert_reads(format!("6\n{}", lay_out(six, "0", "@,@,@,@,@,@\n")), &[six]);
    assert_reads(format!("{six}\n{}\n{}", lay_out(four, ".", "@@@@\n"), rows(A)), &[six, four, A]);

    let values =
        (0..256).map(|cell| if cell % 3 == 0 { (cell / 16 * 4 + cell / 64 + cell) % 16 + 1 } else { 0 }).collect_vec();
    let spell = |blank: &str, symbols: &dyn Fn(usize) -> String, template: &str| {
        fill(values.iter().map(|&value| if value == 0 { blank.into() } else { symbols(value) }), template)
    };
    let from = |symbols: &'static str| move |value: usize| symbols[value - 1..value].to_owned();
    let spaced = "@ @ @ @ | @ @ @ @ | @ @ @ @ | @ @ @ @\n";
    for text in [
        spell("0", &|value| value.to_string(), spaced),
        spell("..", &|value| format!("{value:02}"), spaced),
        spell("-1", &|value| (value - 1).to_string(), spaced),
        spell("", &|value| value.to_string(), &(["@"; 16].join(",") + "\n")),
        spell(".", &from("0123456789ABCDEF"), "@"),
        spell("-", &from("0123456789abcdef"), &("@".repeat(16) + "\n")),
        spell("0", &from("123456789ABCDEFG"), spaced),
        spell(".", &from("ABCDEFGHIJKLMNOP"), "@@@@ @@@@ @@@@ @@@@\n"),
    ] {
        let [Ok(Record { puzzle, .. })] = &read(&text)[..] else { panic!("{text}\n{:?}", read(&text)) };
        assert_eq!(puzzle.givens().values().iter().map(|&value| usize::from(value)).collect_vec(), values, "{text}");
        assert_eq!(puzzle.rules().shape().box_size(), Some((4, 4)));
    }
}

#[test]
fn numbers_that_were_saved_as_floats() {
    for (cell, between) in ["@.", "@.0", "@.00", "@.000000000000000000e+00"].into_iter().cartesian_product([" ", ","]) {
        assert_reads(lay_out(A, "0", &format!("{}\n", [cell; 9].join(between))), &[A]);
    }
}

#[test]
fn rows_that_share_a_line_or_follow_a_name() {
    assert_reads(lay_out(A, "0", "@,@,@,@,@,@,@,@,@;"), &[A]);
    assert_reads(format!("board=[{}]", lay_out(A, "0", "[@,@,@,@,@,@,@,@,@],\n")), &[A]);
}

#[test]
fn digits_of_any_script() {
    for digits in ["۰۱۲۳۴۵۶۷۸۹", "०१२३४५६७८९", "๐๑๒๓๔๕๖๗๘๙", "０１２３４５６７８９", "〇一二三四五六七八九"]
    {
        let spelled: String =
            A.chars().map(|cell| digits.chars().nth(cell.to_digit(10).unwrap_or(0) as usize).unwrap()).collect();
        for text in [rows(&spelled), lay_out(&spelled, "", "@،@،@،@،@،@،@،@،@\n"), spelled] {
            assert_reads(text, &[A]);
        }
    }
}

#[test]
fn a_frame_that_has_lost_its_line_ends() {
    for (rule, row) in FRAMES.into_iter().filter(|(rule, _)| !rule.starts_with("- ")) {
        assert_reads(lay_out(A, ".", &[rule, &row.repeat(3)].concat()).replace('\n', " "), &[A]);
    }
}

#[test]
fn a_markdown_table_has_its_givens_in_bold() {
    let table = |cells: &str| {
        let cell = |(cell, given)| match (cell, given) {
            ('.', _) => " ".into(),
            (_, '.') => format!("{cell}"),
            _ => format!("**{cell}**"),
        };
        fill(cells.chars().zip(A.chars()).map(cell), "| @ | @ | @ | @ | @ | @ | @ | @ | @ |\n")
    };
    let rule = format!("{}|\n", "|:-:".repeat(9));
    assert_reads(table(A).replacen('\n', &format!("\n{rule}"), 1), &[A]);
    let in_html = table(A_PLAYED).replace("| **", "| <b>").replace("** ", "</b> ");
    assert_eq!(only_position(in_html).entries().len(), 2);
    let labelled = table(A).lines().zip(1..).map(|(row, label)| format!("| {label} {row}\n")).join("");
    assert_reads(format!("|   | A | B | C | D | E | F | G | H | I |\n|:-:{rule}{labelled}"), &[A]);
    let played = only_position(format!("{}|\n{rule}{}", "|   ".repeat(9), table(A_PLAYED)));
    assert_eq!((played.givens().to_string(), played.digits().to_string()), (A.into(), A_PLAYED.into()));
}

#[test]
fn a_sparse_array_may_be_wrapped_anywhere() {
    for (puzzle, width) in [A, B, C].into_iter().cartesian_product([18, 19, 27, 50]) {
        let list = lay_out(puzzle, " ", "@,");
        let lines = list.as_bytes()[..161].chunks(width).map(String::from_utf8_lossy).join("\n");
        assert_reads(format!("const puzzle = [\n{lines}\n];"), &[puzzle]);
        assert_reads(format!("let puzzle = [\n{}\n]", lines.replace(",\n", "\n,")), &[puzzle]);
    }
}

#[test]
fn the_sudoku_package_of_latex_is_read() {
    let rows = lay_out(A, " ", "|@|@|@|@|@|@|@|@|@|.\n");
    assert_reads(format!("\\begin{{sudoku}}\n{rows}\\end{{sudoku}}\n"), &[A]);
}
