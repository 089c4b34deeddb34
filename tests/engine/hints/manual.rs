//! The three pages of techniques in docs/ have the words of the built-in lessons, and examples that are true.

use hints::{Lesson, Technique};
use itertools::Itertools;

use super::start_from;

const MANUAL: &str = concat!(
    include_str!("../../../docs/techniques.md"),
    include_str!("../../../docs/killer-techniques.md"),
    include_str!("../../../docs/variant-techniques.md")
);

fn plain(text: &str) -> String {
    text.replace(['*', '`', '>'], "").split_whitespace().join(" ")
}

#[test]
fn each_technique_has_a_lesson_with_a_true_example_and_the_manual_has_both() {
    for &technique in Technique::ALL.iter().filter(|it| !matches!(it, Technique::Mistake | Technique::Reveal)) {
        let Lesson { title, paragraphs, puzzle, example } = Lesson::of(technique).unwrap();
        let solution = *start_from(&puzzle).0.solution();
        assert!(example.set.iter().all(|set| solution[set.cell] == Some(set.digit)));
        assert!(example.ban.iter().all(|ban| solution[ban.cell] != Some(ban.digit)));

        let (_, rest) = MANUAL.split_once(&format!("\n### {title}\n")).unwrap_or_else(|| panic!("no section {title}"));
        let section = plain(rest.split("\n#").next().unwrap());
        let command = match !puzzle.rules().is_classic() || !puzzle.entries().is_empty() {
            true => format!("--lesson {technique}"),
            false => format!("--technique {technique} {}", puzzle.givens()),
        };
        for part in paragraphs.iter().chain([&command, &example.text]) {
            assert!(section.contains(&plain(part)), "the section {title} of the manual should have:\n{part}");
        }
    }
}
