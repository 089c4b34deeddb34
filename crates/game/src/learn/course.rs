//! The order to learn the techniques in, and what a player should take up next.

use itertools::Itertools;
use serde::Serialize;

use super::Progress;
use super::witness::Tally;
use hints::Technique::{self, *};
use hints::{Level, words};

const CLASSIC: &[Technique] = &[
    FullHouse,
    HiddenSingle,
    NakedSingle,
    Pointing,
    Claiming,
    NakedPair,
    HiddenPair,
    NakedTriple,
    XWing,
    Skyscraper,
    TwoStringKite,
    XyWing,
    XyzWing,
    WWing,
];
const KILLER: &[Technique] = &[LastInCage, OnlyCombination, RuleOf45, CageCombinations, NeededDigit, InniesOuties];
/// A technique is learned once it has been found this often without help.
const LEARNED: u32 = 3;

/// How far a player has come with a technique.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Standing {
    /// The technique.
    pub name: Technique,
    title: String,
    level: Level,
    /// `classic`, `killer` or `variants`, if it is in a branch of the course.
    branch: Option<&'static str>,
    #[serde(flatten)]
    tally: Tally,
    /// How many more times the player must find the technique before it counts as learned.
    to_go: u32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "wire", derive(ts_rs::TS))]
pub struct Suggestion {
    #[serde(flatten)]
    standing: Standing,
    reason: String,
}

impl Progress {
    pub fn standing(&self, name: Technique) -> Standing {
        let branches = [("classic", CLASSIC), ("killer", KILLER)];
        let branch = branches.into_iter().find(|(_, course)| course.contains(&name)).map(|(branch, _)| branch);
        let (branch, tally) = (branch.or(name.needs_a_variant().then_some("variants")), self.tally(name));
        let to_go = LEARNED.saturating_sub(tally.found);
        Standing { name, title: name.title(), level: name.level(), branch, tally, to_go }
    }

    /// The player's standing in every technique that can be practised. The course comes first, in its own order.
    pub fn standings(&self) -> Vec<Standing> {
        in_order(CLASSIC, KILLER).map(|technique| self.standing(technique)).collect()
    }

    /// The first technique after this one in the course that the player has not learned.
    pub fn next_after(&self, technique: Technique) -> Option<Standing> {
        let (first, second) = if KILLER.contains(&technique) { (KILLER, CLASSIC) } else { (CLASSIC, KILLER) };
        let later = in_order(first, second).skip_while(|&other| other != technique).skip(1);
        later.map(|technique| self.standing(technique)).find(|standing| standing.to_go > 0)
    }

    /// Suggests the unlearned technique that hints had to show most often, or else the next one in the course.
    pub fn suggestion(&self, plays_killers: bool) -> Suggestion {
        let (first, second) = if plays_killers { (KILLER, CLASSIC) } else { (CLASSIC, KILLER) };
        let standings = || in_order(first, second).map(|technique| self.standing(technique));
        let unlearned = || standings().filter(|standing| standing.to_go > 0);
        // One hint about a long chain is no reason to leave the course.
        let is_needed = |it: &Standing| it.tally.shown > if it.branch.is_some() { 0 } else { 2 };
        if let Some(standing) = unlearned().filter(is_needed).min_by_key(|it| std::cmp::Reverse(it.tally.shown)) {
            let shown = standing.tally.shown as usize;
            let reason = format!("You were shown this {shown} {}.", words::plural(shown, "time", "times"));
            return Suggestion { standing, reason };
        }
        let least_found = || standings().min_by_key(|standing| standing.tally.found).expect("there are techniques");
        let standing = unlearned().next().unwrap_or_else(least_found);
        let reason = match standing {
            Standing { to_go: 0, .. } => "You know them all, and have found this one least often.",
            Standing { branch: None, .. } => "The course is done, and this is the next step up.",
            Standing { name, .. } if name == first[0] => "The course begins here.",
            _ => "It comes next in the course.",
        };
        Suggestion { standing, reason: reason.into() }
    }
}

fn in_order(first: &'static [Technique], second: &'static [Technique]) -> impl Iterator<Item = Technique> {
    let others = Technique::ALL.iter().filter(|it| it.can_be_needed() && !first.contains(it) && !second.contains(it));
    first.iter().chain(second).chain(others.sorted_by_key(|it| (it.needs_a_variant(), it.is_extra()))).copied()
}
