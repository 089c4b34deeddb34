//! Grids as spreadsheets give them.

use super::*;

const CSV: &str = "@,@,@,@,@,@,@,@,@\n";

fn tabbed(cells: &str) -> String {
    lay_out(cells, "", &CSV.replace(',', "\t"))
}

#[test]
fn a_grid_need_not_start_at_the_first_cell() {
    for (puzzle, blank) in [A, B, C].into_iter().cartesian_product(["", "0"]) {
        for (above, template) in
            [(",,,,,,,,,\n", format!(",{CSV}")), (",Sudoku,,,,,,,,,,,\n", ",,,@,@,@,@,@,@,@,@,@,\n".into())]
        {
            let grid = lay_out(puzzle, blank, &template);
            assert_reads(format!("{above}{grid}"), &[puzzle]);
            assert_reads(
                format!("{grid}\n\n{}", lay_out(A_SOLVED, blank, &template)).replace(',', ";"),
                &[puzzle, A_SOLVED][..if puzzle == A { 1 } else { 2 }],
            );
        }
    }
}

#[test]
fn stripped_tabs_are_put_back_where_only_one_way_makes_a_puzzle() {
    for puzzle in [A, B, C] {
        for text in [tabbed(puzzle).lines().map(str::trim_end).join("\n"), tabbed(puzzle).trim().into()] {
            assert_reads(&text, &[puzzle]);
        }
    }
    assert!(only_record(tabbed(C).trim()).remark.unwrap().contains("one solution"));
    let hopeless = message(tabbed(C).lines().map(str::trim).join("\n"));
    assert!(hopeless.starts_with("line 1: this row has 2 cells, and needs 9"), "{hopeless}");
}

#[test]
fn labels_and_notes_around_a_grid_are_no_cells() {
    for (puzzle, labels) in [A, B, C].into_iter().cartesian_product(["123456789", "ABCDEFGHI"]) {
        let grid = lay_out(puzzle, "", CSV);
        let rows = labels.chars().zip(grid.lines()).map(|(label, row)| format!("{label},{row}\n"));
        assert_reads(format!(",A,B,C,D,E,F,G,H,I\n{}", rows.collect::<String>()), &[puzzle]);
    }
    assert_reads(lay_out(A, "", ",@,@,@,@,@,@,@,@,@,,\n").replacen(",,\n", ",,Easy\n", 1), &[A]);
    for note in [",From the paper,", ",Level,3"] {
        assert_reads(lay_out(A, "", "@,@,@,@,@,@,@,@,@,,,\n").replacen(",,\n", &format!("{note}\n"), 1), &[A]);
    }
}

#[test]
fn one_blank_among_zeros_is_an_empty_cell() {
    let text = lay_out(C, "0", CSV);
    for (index, _) in text.match_indices('0') {
        assert_reads(format!("{}{}", &text[..index], &text[index + 1..]), &[C]);
    }
}

#[test]
fn a_missing_field_is_not_made_up() {
    assert!(message(lay_out(A, "", CSV).replacen(",5,", "5,", 1)).starts_with("line 4: this row has 8 cells"));
    assert!(message(lay_out(A, "", &format!(",,{CSV}")).replacen('7', "#N/A", 1)).starts_with("line 3: r3c2 holds"));
}

#[test]
fn grids_and_solutions_stand_side_by_side() {
    let beside = |grids: &[&str], gap: &str| {
        let grids = grids.iter().map(|cells| lay_out(cells, "", CSV)).collect_vec();
        (0..9).map(|row| grids.iter().map(|grid| grid.lines().nth(row).unwrap()).join(gap)).join("\n")
    };
    for gap in [",,", ",,,"] {
        assert_reads(beside(&[A, B], gap), &[A, B]);
        assert_reads(beside(&[A, C], gap).replacen('\n', "\n\n", 1), &[A, C]);
        assert_reads(format!("Puzzle,,,,,,,,{gap}Solution,,,,,,,,\n{}", beside(&[A, A_SOLVED], gap)), &[A]);
        assert_reads(
            format!("{}\n\n{}", beside(&[A, B, C, A], gap), beside(&[C, B, A, C], gap)),
            &[A, B, C, A, C, B, A, C],
        );
    }
}

#[test]
fn an_empty_column_at_the_edge_does_not_shift_the_grid() {
    // `B` turned so that its empty row is the last column, or the first.
    let turned = |row: fn(usize) -> usize| {
        (0..81).map(|at| char::from(B.as_bytes()[row(at % 9) * 9 + at / 9])).collect::<String>()
    };
    let (empty_last, empty_first) = (turned(|column| 8 - column), turned(|column| column));
    assert_reads(lay_out(&empty_last, "", ",@,@,@,@,@,@,@,@@\n"), &[&empty_last]);
    assert_reads(lay_out(&empty_last, "", ",@,@,@,@,@,@,@,@,@\n"), &[&empty_last]);
    assert_reads(lay_out(&empty_first, "", "@,@,@,@,@,@,@,@,@,\n"), &[&empty_first]);
    assert_eq!(only_record(lay_out(&empty_first, "", CSV)).remark, None);
    let few = format!("{}{}", &empty_last[..27], ".".repeat(54));
    assert!(message(lay_out(&few, "", ",@,@,@,@,@,@,@,@,@\n")).contains("first or the last column"));
}

mod workbooks {
    use std::io::{Cursor, Write};

    use super::*;

    fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in files {
            archive.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
            archive.write_all(content.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    fn xlsx(rows: &str) -> Vec<u8> {
        const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let points_to = |kind, target| {
            format!(r#"<Relationships><Relationship Id="a" Type="{KINDS}/{kind}" Target="{target}"/></Relationships>"#)
        };
        zipped(&[
            ("_rels/.rels", &points_to("officeDocument", "xl/workbook.xml")),
            (
                "xl/workbook.xml",
                &format!(r#"<workbook xmlns:r="{KINDS}"><sheets><sheet name="One" r:id="a"/></sheets></workbook>"#),
            ),
            ("xl/_rels/workbook.xml.rels", &points_to("worksheet", "worksheets/one.xml")),
            ("xl/worksheets/one.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        ])
    }

    fn ods(sheets: &[&str]) -> Vec<u8> {
        let table = |(name, rows)| format!(r#"<table:table table:name="{name}">{rows}</table:table>"#);
        zipped(&[
            ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", "<manifest:manifest/>"),
            (
                "content.xml",
                &format!("<office:spreadsheet>{}</office:spreadsheet>", sheets.iter().enumerate().map(table).join("")),
            ),
        ])
    }

    fn ods_rows(cells: &str) -> String {
        let cell = |cell| match cell {
            '.' => "<table:table-cell/>".into(),
            _ => format!(r#"<table:table-cell office:value-type="float" office:value="{cell}"/>"#),
        };
        let margin = r#"<table:table-cell table:number-columns-repeated="3"/>"#;
        fill(cells.chars().map(cell), &format!("<table:table-row>{margin}@@@@@@@@@</table:table-row>"))
    }

    #[test]
    fn every_sheet_is_read() {
        let cell = |(index, cell): (usize, char)| match cell {
            '.' => String::new(),
            _ => format!(r#"<c r="{}{}"><v>{cell}</v></c>"#, char::from(b'C' + (index % 9) as u8), index / 9 + 4),
        };
        assert_reads(xlsx(&fill(C.chars().enumerate().map(cell), "<row>@@@@@@@@@</row>")), &[C]);
        assert_reads(ods(&[&ods_rows(A), &ods_rows(B)]), &[A, B]);
        let list = format!(r#"<row><c t="inlineStr"><is><t>{A}</t></is></c></row><row><c><v>4.3E+78</v></c></row>"#);
        assert_reads(xlsx(&list), &[A, "!2"]);
    }

    #[test]
    fn what_unpacks_past_the_limit_is_refused() {
        let repeated = r#"<table:table-row table:number-rows-repeated="5000"><table:table-cell
            table:number-columns-repeated="9000" office:value-type="float" office:value="1"/></table:table-row>"#;
        for bomb in
            [xlsx(&" ".repeat(33 << 20)), xlsx(r#"<row><c r="XFD1048576"><v>1</v></c></row>"#), ods(&[repeated])]
        {
            assert!(message(bomb).contains("32 MiB"));
        }
        assert!(message(zipped(&[("puzzles.txt", A)])).contains("holds no spreadsheet"));
    }
}
