//! What is written reads back the same, and users' text stays text.

use board::{DigitSet, Grid, NINE, Position};
use formats::{Format, Writer};
use generate::Shuffle;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// A game in progress, from nearly empty to full. Its entries and notes may be wrong.
fn position() -> impl Strategy<Value = Position> {
    (any::<u64>(), 0..=81_usize, 0..3_u8, 0..3_u8).prop_map(|(seed, clues, entries, notes)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let full = *Shuffle::new(seed).position(&only_position(A_SOLVED)).unwrap().givens();
        let mut position = Position::new(Grid::from_fn(NINE, |cell| full[cell].filter(|_| random.usize(..81) < clues)));
        for cell in NINE.cells() {
            if random.u8(..8) < entries {
                position.enter(cell, NINE.digit(random.u8(1..=9)));
            } else if random.u8(..2) < notes {
                position.set_notes(cell, DigitSet::from_bits(random.u16(..) & random.u16(..)));
            }
        }
        position
    })
}

fn write<'a>(format: Format, boards: impl IntoIterator<Item = (&'a Position, Option<&'a str>)>) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format).per_page(4);
    boards.into_iter().for_each(|(position, title)| writer.board(position, title).unwrap());
    writer.finish().unwrap()
}

fn text_formats() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|format| !matches!(format, Format::Svg | Format::Pdf))
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_text_format_reads_back_the_same(positions in prop::collection::vec(position(), 1..4)) {
        for format in text_formats() {
            let text = write(format, positions.iter().map(|position| (position, None)));
            let kept = |position: &Position| if format.holds_progress() { position.clone() } else { Position::new(*position.givens()) };
            // A puzzle that comes in another program's JSON or code is answered in a format of ours.
            let read_as = match format {
                Format::FPuzzlesJson | Format::Ipuz => Format::Json,
                Format::Solo | Format::SumoCue => Format::Line,
                _ => format,
            };
            let expected = positions.iter().map(|position| Some((Puzzle::from(kept(position)), read_as))).collect_vec();
            let found = read(&text).into_iter().map(|item| item.ok().map(|record| (record.puzzle, record.format))).collect_vec();
            prop_assert!(found == expected, "{}\n{:?}", String::from_utf8_lossy(&text), read(&text).iter().map(summary).collect_vec());
        }
    }

    #[test]
    fn no_title_disturbs_its_puzzle(title in prop_oneof![".{0,100}", "[0-9#. ,]{0,100}", "[-=@'\",;\\[\\]<>&\n\ta-z]{0,20}"]) {
        let position = Position::new(A.parse().unwrap());
        for format in text_formats().chain([Format::Svg]) {
            assert_reads(write(format, [(&position, Some(title.as_str())); 2]), &[A, A]);
        }
    }
}

#[test]
fn titles_read_back() {
    let position = Position::new(A.parse().unwrap());
    for (format, title) in
        [Format::Sdk, Format::Csv, Format::Pretty].into_iter().cartesian_product(["Sam's \"best\", no. 1", "=A1+B1"])
    {
        assert_eq!(read(write(format, [(&position, Some(title))])).remove(0).unwrap().title.as_deref(), Some(title));
    }
}

#[test]
fn titles_stay_text() {
    let position = Position::new(A.parse().unwrap());
    let written = |format, title| String::from_utf8_lossy(&write(format, [(&position, Some(title))])).into_owned();
    assert!(written(Format::Csv, "=cmd(\"x\")\n2").ends_with(",,\"'=cmd(\"\"x\"\") 2\"\n"));
    assert!(written(Format::Svg, "</text><script>&\0").contains(">&lt;/text&gt;&lt;script&gt;&amp;</text>"));
    assert!(written(Format::Pdf, ") Tj \\").contains(r"(1. \) Tj \\) Tj"));
    assert!(written(Format::Pretty, "\x1b[2Jgone").starts_with("# [2Jgone\n"));
}

#[test]
fn a_pdf_has_its_solutions_on_pages_of_their_own() {
    let [a, impossible] = [A, &format!("11{}", ".".repeat(79))].map(|cells| Position::new(cells.parse().unwrap()));
    let pdf = write(Format::Pdf, [&a, &a, &a, &a, &impossible].map(|position| (position, None)));
    let pdf = String::from_utf8_lossy(&pdf);
    let captions = |page: &str| page.split(['(', ')']).filter(|text| text.contains("Puzzle")).join(", ");
    let pages = pdf.split("endstream").map(captions).filter(|captions| !captions.is_empty()).collect_vec();
    let solutions = (1..=4).map(|number| format!("Solution: Puzzle {number}")).join(", ");
    let solutions = format!("{solutions}, No solution: Puzzle 5");
    assert_eq!(pages, ["Puzzle 1, Puzzle 2, Puzzle 3, Puzzle 4", "Puzzle 5", &solutions]);
}

#[test]
fn other_sizes_read_back() {
    let hex = (0..256).map(|cell| char::from_digit(cell % 17, 16).unwrap_or('.')).collect::<String>();
    let decimal = (0..256).map(|cell| cell % 17).join(" ");
    for text in ["1..4..1..1..4..1", "1234341221434321", "1..4.6.5.1..2..5.4.6.2..3..6.5.4.3..", &hex, &decimal] {
        let values = |text: &[u8]| match read(text).into_iter().exactly_one() {
            Ok(Ok(Record { puzzle, .. })) => puzzle,
            other => panic!("{}\n{other:?}", String::from_utf8_lossy(text)),
        };
        let grid = values(text.as_bytes());
        for format in text_formats() {
            let mut writer = Writer::new(Vec::new(), format);
            writer.solution(&grid, grid.givens(), None).unwrap();
            assert_eq!(values(&writer.finish().unwrap()).givens(), grid.givens(), "{format}");
        }
    }
}
