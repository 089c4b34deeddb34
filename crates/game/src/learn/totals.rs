//! Counts of games, and the totals that version 1 of the progress file consisted of.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::witness::{Tallies, Tally};
use hints::Level;

/// Version 1 remembered only this many puzzles and drills.
const REMEMBERED: usize = 500;

/// The games of one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Record {
    finished: u32,
    won: u32,
    best_ms: Option<u64>,
}

impl Record {
    pub(super) fn of_one(is_won: bool, unaided_ms: Option<u64>) -> Self {
        Self { finished: 1, won: is_won.into(), best_ms: unaided_ms }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        self.combined(other, u32::saturating_add)
    }

    fn combined(self, other: Self, counts: fn(u32, u32) -> u32) -> Self {
        let best_ms = self.best_ms.into_iter().chain(other.best_ms).min();
        Self { finished: counts(self.finished, other.finished), won: counts(self.won, other.won), best_ms }
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Totals {
    classic: BTreeMap<Level, Record>,
    killer: BTreeMap<Level, Record>,
    pub techniques: Tallies,
    /// The fingerprints of the last puzzles and drills.
    counted: BTreeSet<u32>,
}

impl Totals {
    pub fn record(&self, level: Level, is_killer: bool) -> Record {
        (if is_killer { &self.killer } else { &self.classic }).get(&level).copied().unwrap_or_default()
    }

    pub fn has_counted(&self, fingerprint: u32) -> bool {
        self.counted.contains(&fingerprint)
    }

    /// Totals may be added up only if they are known to have counted different things.
    pub fn may_share_a_past_with(&self, other: &Self) -> bool {
        let are_listed_in_full = [self, other].iter().all(|totals| (1..REMEMBERED).contains(&totals.counted.len()));
        !(are_listed_in_full && self.counted.is_disjoint(&other.counted))
    }

    /// The sum of totals that have counted different things.
    pub fn plus(mut self, other: Self) -> Self {
        for (&technique, &tally) in &other.techniques {
            let ours = self.techniques.entry(technique).or_default();
            *ours = ours.plus(tally);
        }
        self.take_games(other, u32::saturating_add);
        self
    }

    /// Keeps the higher of each count. Returns whether the result is exact, which it is if one side has counted
    /// everything that the other has.
    pub fn keep_higher(&mut self, mut other: Self) -> bool {
        // Totals of hints alone have no fingerprints to show where they come from.
        let is_part_of = |part: &Self, whole: &Self| !part.counted.is_empty() && part.counted.is_subset(&whole.counted);
        let is_exact = *self == other || is_part_of(self, &other) || is_part_of(&other, self);
        Tally::keep_higher(&mut self.techniques, std::mem::take(&mut other.techniques));
        self.take_games(other, u32::max);
        is_exact
    }

    fn take_games(&mut self, other: Self, counts: fn(u32, u32) -> u32) {
        for (records, theirs) in [(&mut self.classic, other.classic), (&mut self.killer, other.killer)] {
            for (level, record) in theirs {
                let ours = records.entry(level).or_default();
                *ours = ours.combined(record, counts);
            }
        }
        self.counted.extend(other.counted);
    }
}
