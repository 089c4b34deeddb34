//! The puzzles that are built into the program. Each file has one puzzle on a line.

pub const EASY: &str = include_str!("easy.txt");
pub const MEDIUM: &str = include_str!("medium.txt");
pub const HARD: &str = include_str!("hard.txt");
pub const EXPERT: &str = include_str!("expert.txt");
pub const EVIL: &str = include_str!("evil.txt");

/// Puzzles for the techniques that the generator takes long to find. Each has a `technique` key.
pub const DRILLS: &str = include_str!("drills.jsonl");
/// The boards of the lessons on killer techniques.
pub const KILLER_EXAMPLES: &str = include_str!("killer-examples.jsonl");
