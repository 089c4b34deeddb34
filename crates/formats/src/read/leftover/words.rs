//! The words of a title, a comment or a key, and what we know of each.
//!
//! Most of these lists name what is harmless. A word that is on none of them stays unexplained, and so a rule that we
//! have never heard of is still caught.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// It means nothing but a rule, like "windoku".
    Rule,
    /// It mostly means a rule, but not in "a real killer".
    LikelyRule,
    /// It means a rule in "Arrow Sudoku" or as a key, and hardly ever elsewhere.
    RareRule,
    /// It introduces rules, like "variant".
    Heading,
    /// Its value says what sort of puzzle this is, which may be a level or a variant.
    Kind,
    /// It names a part of a player's work.
    Work,
    /// It names a fact about a puzzle that is no rule, such as its author, its level or what a solver made of it.
    Fact,
    /// It may appear in the label of any puzzle, and says nothing about rules.
    Plain,
    /// The name of a cell, like r4c5.
    Cell,
    Unknown,
}

/// These stems take other endings in other forms and languages, so a word only has to contain one.
const RULE_STEMS: &str = "antiknight antiking antiqueen calcudoku futoshiki girandola hypersudoku kenken kropki \
    nonconsecutive nonomino renban sudokux thermo windoku xsudoku";
const LIKELY_RULE_STEMS: &str = "argyle diagonal disjoint irregular jigsaw palindrom samurai sandwich squiggl whisper";
const CAGE_WORDS: &str = "cage cages killer killers killercage killersudoku sumdoku";

const SENSES: [(Sense, &str); 7] = [
    (Sense::LikelyRule, CAGE_WORDS),
    (
        Sense::RareRule,
        "arrow arrows clone clones consecutive dots even fog hyper inequalities inequality king kings knight knights \
         odd regions skyscraper skyscrapers sums x xv",
    ),
    (Sense::Kind, "category kind mode type"),
    (Sense::Heading, "constraint constraints regeln reglas règles rule rules ruleset variant variante variants"),
    (
        Sense::Work,
        "candidates color colors colour colours earmarks highlight highlighted highlights history marks moves notes \
         pencil pencilmarks redo undo",
    ),
    (
        Sense::Fact,
        "answer answers author clashes clock clues command completed conflict conflicts copyright corners count \
         created creator cursor date difficulty editor elapsed error errors event file folder format grids guesses \
         hardest hash height hint hints id index label last length level limit licence license link microseconds mistakes \
         modified ms num origin page paused played publication published publisher rank rate rated rating reason redundant repairs repo \
         score seconds seed selected setter size solution solutions solved source stack state stats status steps \
         suggestion suspects symmetric symmetry technique techniques time timer timestamp typed uid uniqueid unsure updated url \
         uuid valid version width win",
    ),
    (
        Sense::Plain,
        "and app array at beginner blank board box boxes by cell cells classic code col column columns comment \
         comments const daily data default description diabolical digits draft easier easy empty ended entries evil \
         example expert extreme false fiendish for from game gentle given givens grid hard harder has htm html info \
         input int intermediate invalid is let list master medium meta metadata mild moderate my name nan new nil no none \
         normal note np null number of on original php play print puzzle puzzles regular row rows sample set sheet \
         simple solver standard stopped sudoku sudokus tag tags template test the title today tough true undefined \
         unsolvable user var very week monday tuesday wednesday thursday friday saturday sunday january february \
         march april may june july august september october november december",
    ),
];

/// The words of a text in lower case. Numbers are left out, and so is what only spells an id or an empty cell.
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for token in text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|it| it.contains(char::is_alphabetic)) {
        let has_digits = token.contains(char::is_numeric);
        if is_cell(token) {
            words.push(token.to_lowercase());
        } else if !(has_digits && token.bytes().all(|byte| byte.is_ascii_hexdigit())) {
            let letters = token.chars().collect_vec();
            let parts =
                letters.chunk_by(|one, next| one.is_alphabetic() && next.is_alphabetic() && !is_hump(*one, *next));
            let parts = parts.filter(|part| part[0].is_alphabetic() && !(has_digits && part.len() <= 2));
            let parts = parts.filter(|part| part.len() == 1 || !part.iter().all_equal());
            words.extend(parts.map(|part| String::from_iter(part).to_lowercase()));
        }
    }
    // "Anti-knight" and "non consecutive" are one word each.
    let join = |one: String, next: String| match one.as_str() {
        "anti" | "non" => Ok(one + next.as_str()),
        _ => Err((one, next)),
    };
    words.into_iter().coalesce(join).collect()
}

/// Whether a new word starts between two letters, as in `killerCages`.
fn is_hump(one: char, next: char) -> bool {
    one.is_lowercase() && next.is_uppercase()
}

fn is_cell(word: &str) -> bool {
    matches!(word.as_bytes(), [b'r' | b'R', b'0'..=b'9', b'c' | b'C', b'0'..=b'9', ..])
}

/// What a word means. If the cages have been read, a word for them is plain, because it says nothing new.
pub fn sense(word: &str, has_cages: bool) -> Sense {
    static TABLE: LazyLock<HashMap<&str, Sense>> = LazyLock::new(|| {
        SENSES.iter().flat_map(|&(sense, words)| words.split_whitespace().map(move |word| (word, sense))).collect()
    });
    let has_any_of = |stems: &str| stems.split_ascii_whitespace().any(|stem| word.contains(stem));
    match TABLE.get(word) {
        Some(Sense::LikelyRule) if has_cages => Sense::Plain,
        Some(&sense) => sense,
        None if is_cell(word) => Sense::Cell,
        None if word.len() < 5 => Sense::Unknown,
        None if has_any_of(RULE_STEMS) => Sense::Rule,
        None if has_any_of(LIKELY_RULE_STEMS) => Sense::LikelyRule,
        None => Sense::Unknown,
    }
}

/// Whether a word is on a list that has spaces between its words.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Whether any word of a text is on such a list.
pub fn has_any(text: &str, list: &str) -> bool {
    words(text).iter().any(|word| is_among(word, list))
}
