//! Rules in prose cannot be read. But a sentence that only repeats the usual rules can be told by its words.

use itertools::Itertools;

use super::words::{is_among, words};

const CLASSIC: &str = "a all an and appear appears applies apply are basic block blocks box boxes by can cannot cell \
    cells classic column columns contain contains digit digits do does each empty enter every exactly fill from grid \
    hold holds in into is it may must nine no normal not number numbers of once one only or place put region regular \
    repeat repeated repeating repeats row rows rule rules so standard such sudoku t that the through to usual with \
    within without";
const KILLER: &str = "add adds cage cages clue corner don given if indicated inside its killer left s shown small sum \
    sums their top total up upper value";

/// Whether a text that is not marked as rules reads like one.
pub fn reads_like_a_rule(words: &[String]) -> bool {
    let has = |list| words.iter().any(|word| is_among(word, list));
    words.len() >= 3
        && (has("rule rules") && has("apply applies hold")
            || has("cell cells digit digits numbers squares") && has("cannot differ may must never repeat sum"))
}

/// The sentences that say more than the rules that were used.
pub fn beyond(prose: &str, has_cages: bool) -> String {
    let says_more = |sentence: &&str| {
        let words = words(sentence);
        let has = |list| words.iter().any(|word| is_among(word, list));
        let allows_repeats = has("repeat repeats repeated") && !has("cannot no not t without");
        let is_usual = |word: &String| is_among(word, CLASSIC) || has_cages && is_among(word, KILLER);
        let waives_a_rule = has("apply applies hold") && has("no not t");
        allows_repeats || waives_a_rule || !words.iter().all(is_usual)
    };
    prose.split_inclusive(['.', '!', '\n', '。']).map(str::trim).filter(says_more).join(" ")
}
