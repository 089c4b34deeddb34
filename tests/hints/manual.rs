//! The examples in docs/techniques.md and docs/killer-techniques.md are what the engine says.

use board::Position;
use hints::Technique;
use itertools::Itertools;

use crate::{grid, start_from};

const MANUAL: &str = concat!(include_str!("../../docs/techniques.md"), include_str!("../../docs/killer-techniques.md"));
const KILLERS: &str = include_str!("../../boards/killer-examples.jsonl");

#[test]
fn each_technique_has_a_true_example() {
    let logical =
        Technique::ALL.iter().filter(|technique| !matches!(technique, Technique::Mistake | Technique::Reveal));
    for &technique in logical {
        let killer = KILLERS.lines().find(|line| line.contains(&format!("\"{technique}\"")));
        let command = killer.map_or(format!("--technique {technique} "), |_| format!("--lesson {technique}\n"));
        let (_, example) = MANUAL.split_once(&command).unwrap_or_else(|| panic!("{technique} has no example"));
        let quoted = example.lines().skip_while(|line| !line.starts_with('>')).map_while(|line| line.strip_prefix('>'));
        let puzzle =
            killer.map_or_else(|| Position::new(grid(&example[..81])), |line| serde_json::from_str(line).unwrap());
        let (tutor, board) = start_from(&puzzle);
        let step = &tutor.every(&board, technique)[0];
        assert_eq!(quoted.flat_map(str::split_whitespace).join(" "), step.text.split_whitespace().join(" "));
        assert!(step.set.iter().all(|set| tutor.solution()[set.cell] == Some(set.digit)));
        assert!(step.ban.iter().all(|ban| tutor.solution()[ban.cell] != Some(ban.digit)));
    }
}
