//! What a deduction costs a person to find and to follow. A pointing is 10.

use super::deduction::Deduction;
use super::techniques::singles;
use super::{Level, Technique};

/// No technique beyond the tuples costs less.
pub(super) const LEAST_PAST_TUPLES: u32 = 46;
/// A ban that the player has made already only has to be mentioned.
pub(super) const NOTED: u32 = 2;

/// Any one pair, with the dearest single, costs less than two pointings with the cheapest.
pub(super) fn of(deduction: &Deduction) -> u32 {
    let parts = || deduction.pattern.premises().len() as u32;
    let addends = deduction.pattern.addends() as u32;
    match deduction.technique {
        Technique::FullHouse => 1,
        Technique::HiddenSingle if deduction.rating == singles::IN_BOX => 2,
        Technique::HiddenSingle => 3,
        Technique::NakedSingle => 4,
        Technique::LastInCage => 1,
        Technique::OnlyCombination => 5,
        Technique::RuleOf45 => 3 + 5 * addends,
        Technique::CageCombinations => 6 + parts(),
        Technique::NeededDigit | Technique::LockedInCage => 10 + parts(),
        Technique::InniesOuties => 14 + 5 * addends + parts(),
        Technique::InnieOutieDifference => 40 + 5 * addends + parts(),
        Technique::ConflictingCombinations | Technique::KillerTuple => 42 + parts(),
        Technique::Pointing => 10,
        Technique::Claiming => 11,
        Technique::NakedPair => 12,
        Technique::HiddenPair => 14,
        Technique::NakedTriple => 22,
        Technique::HiddenTriple => 26,
        Technique::NakedQuad => 34,
        Technique::HiddenQuad => 40,
        Technique::NakedQuint => 44,
        Technique::FinnedFish => 44 + 8 * parts(),
        technique if technique.level() == Level::Expert => 30 + 8 * parts().clamp(2, 5),
        Technique::ForcingChain => 80 + 12 * parts(),
        _ => 50 + 10 * parts(),
    }
}

/// A route that costs more than this takes more words than a plain chain of so many sentences.
pub(super) fn of_sentences(count: usize) -> u32 {
    10 * count as u32
}
