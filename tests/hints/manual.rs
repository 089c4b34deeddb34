//! The examples in docs/techniques.md are what the engine says.

use itertools::Itertools;
use sudoku_pilot::hints::Technique;

use crate::{grid, start};

const MANUAL: &str = include_str!("../../docs/techniques.md");

#[test]
fn each_technique_has_a_true_example() {
    let logical =
        Technique::ALL.iter().filter(|technique| !matches!(technique, Technique::Mistake | Technique::Reveal));
    for &technique in logical {
        let command = format!("sudoku-pilot hint --technique {technique} ");
        let (_, example) = MANUAL.split_once(&command).unwrap_or_else(|| panic!("{technique} has no example"));
        let quoted = example.lines().skip_while(|line| !line.starts_with('>')).map_while(|line| line.strip_prefix('>'));
        let (tutor, board) = start(&grid(&example[..81]));
        let step = &tutor.every(&board, technique)[0];
        assert_eq!(quoted.flat_map(str::split_whitespace).join(" "), step.text.split_whitespace().join(" "));
        assert!(step.set.iter().all(|set| tutor.solution()[set.cell] == Some(set.digit)));
        assert!(step.ban.iter().all(|ban| tutor.solution()[ban.cell] != Some(ban.digit)));
    }
}
