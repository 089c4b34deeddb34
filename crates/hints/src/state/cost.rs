//! How much effort a deduction costs a person to find and to follow. For scale, a pointing costs 10.

use crate::state::deduction::Deduction;
use crate::state::deduction::HIDDEN_IN_BOX;
use crate::{Level, Technique};

/// Every technique beyond the tuples costs at least this much.
pub(crate) const LEAST_PAST_TUPLES: u32 = 46;
/// An elimination that the player has already made is cheap, because it only has to be mentioned.
pub(crate) const NOTED: u32 = 2;

/// The costs are chosen so that any one pair, followed by the most costly single, is cheaper than two pointings
/// followed by the cheapest single.
pub(crate) fn of(deduction: &Deduction) -> u32 {
    let parts = || deduction.pattern.premises().len() as u32;
    let addends = deduction.pattern.addends() as u32;
    match deduction.technique {
        Technique::FullHouse => 1,
        Technique::HiddenSingle if deduction.rating == HIDDEN_IN_BOX => 2,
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
        Technique::Thermometer | Technique::DotPairs | Technique::Whisper | Technique::Palindrome => 5,
        Technique::ForbiddenNeighbours | Technique::Quadruple | Technique::Renban | Technique::BetweenLine => 7,
        Technique::Arrow | Technique::LittleKiller => 8,
        Technique::RegionSum | Technique::Sandwich => 10,
        Technique::ShutOut => 12,
        Technique::NeededOnClue => 10 + parts(),
        Technique::LawOfLeftovers => 20 + parts(),
        Technique::ClueFillings => LEAST_PAST_TUPLES + parts(),
        Technique::ClueConflict => LEAST_PAST_TUPLES + 2 * parts(),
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
        // These have a shape to spot, so they cost less than the chains that make the same moves.
        Technique::AvoidableRectangle => 54,
        Technique::RemotePair | Technique::SimpleColouring | Technique::MultiColouring => 50 + 8 * parts(),
        Technique::ForcingChain => 80 + 12 * parts(),
        _ => 50 + 10 * parts(),
    }
}

/// A path that costs more than this takes more words than a plain chain of so many sentences.
pub(crate) fn of_sentences(count: usize) -> u32 {
    10 * count as u32
}
