//! The names of the techniques and of the levels.

use crate::step::words;
use crate::{UnknownName, named};
use board::{Constraint, Rules};

named! {
    /// How hard a puzzle is, judged by the techniques that are needed to finish it. These are not sudoku.com's levels.
    /// The levels of a killer, and of any puzzle with lines or dots, are given by [`Technique::killer_level`].
    #[cfg_attr(feature = "wire", derive(ts_rs::TS))]
    Level {
        /// Naked singles.
        Easy "easy",
        /// Also hidden singles.
        Medium "medium",
        /// Also pointing, claiming and tuples.
        Hard "hard",
        /// Also fish, wings, single-digit patterns and uniqueness.
        Expert "expert",
        /// Anything more.
        Evil "evil",
    }
}

named! {
    /// A kind of step. They are ordered as a learner meets them: this is the ladder.
    #[cfg_attr(feature = "wire", derive(ts_rs::TS))]
    Technique {
        /// An entry is wrong, or the notes exclude the right digit.
        Mistake "mistake",
        /// The last empty cell of a house.
        FullHouse "full-house",
        /// The last empty cell of a cage.
        LastInCage "last-in-cage",
        /// A cell with one candidate.
        NakedSingle "naked-single",
        /// A digit with one place in a house.
        HiddenSingle "hidden-single",
        /// The least and the most that each cell of a thermometer can be.
        Thermometer "thermometer",
        /// The pairs of digits that a dot, an X or a V allows.
        DotPairs "dot-pairs",
        /// A digit that goes with no candidate of its neighbour, under a rule for all neighbours.
        ForbiddenNeighbours "forbidden-neighbours",
        /// A digit that is too close to every candidate of its neighbour on a whisper line.
        Whisper "whisper",
        /// A digit that a cell's twin on a palindrome lacks.
        Palindrome "palindrome",
        /// The runs of digits that a renban line can hold.
        Renban "renban",
        /// The room between the ends of a between line.
        BetweenLine "between-line",
        /// The cells that the digits of a quadruple need.
        Quadruple "quadruple",
        /// The least and the most that an arrow adds up to.
        Arrow "arrow",
        /// The sums that every stretch of a region sum line can make.
        RegionSum "region-sum",
        /// The least and the most that the cells of a little killer can be.
        LittleKiller "little-killer",
        /// The places for the crusts of a sandwich, and the digits between them.
        Sandwich "sandwich",
        /// A cage whose sum only one set of digits makes.
        OnlyCombination "only-combination",
        /// The one cell that the cages of whole houses leave over, or that sticks out of them.
        RuleOf45 "rule-of-45",
        /// The sets of digits that a cage can still take.
        CageCombinations "cage-combinations",
        /// A box has all its places for a digit in one line.
        Pointing "pointing",
        /// A line has all its places for a digit in one box.
        Claiming "claiming",
        /// A candidate that every place for a digit in a house rules out, as by a knight's move.
        ShutOut "shut-out",
        /// A digit that a line or another clue cannot do without.
        NeededOnClue "needed-on-clue",
        /// A digit that is in every combination of a cage.
        NeededDigit "needed-digit",
        /// A house has all its places for a digit in one cage.
        LockedInCage "locked-in-cage",
        /// Two cells of a house with two candidates between them.
        NakedPair "naked-pair",
        /// Two digits with two places in a house between them.
        HiddenPair "hidden-pair",
        /// Three cells of a house with three candidates between them.
        NakedTriple "naked-triple",
        /// Three digits with three places in a house between them.
        HiddenTriple "hidden-triple",
        /// Several cells whose total follows from the rule of 45.
        InniesOuties "innies-outies",
        /// The cells by which some regions of a jigsaw differ from as many lines hold the same digits.
        LawOfLeftovers "law-of-leftovers",
        /// Four cells of a house with four candidates between them.
        NakedQuad "naked-quad",
        /// Four digits with four places in a house between them.
        HiddenQuad "hidden-quad",
        /// Five cells of a house with five candidates between them.
        NakedQuint "naked-quint",
        /// A candidate that no way to fill a whole clue leaves room for.
        ClueFillings "clue-fillings",
        /// A candidate with which every way to fill a clue would leave a cell, a house or another clue nothing.
        ClueConflict "clue-conflict",
        /// Cells inside whole houses, and cells outside them, whose totals differ by a known amount.
        InnieOutieDifference "innie-outie-difference",
        /// A cage's combination that would leave another cage or a cell nothing.
        ConflictingCombinations "conflicting-combinations",
        /// Cages and cells of a house that use up two or three digits between them.
        KillerTuple "killer-tuple",
        /// Two lines whose places for a digit lie in two crossing lines.
        XWing "x-wing",
        /// Three lines whose places for a digit lie in three crossing lines.
        Swordfish "swordfish",
        /// Two parallel lines with two places each for a digit, of which one pair is aligned.
        Skyscraper "skyscraper",
        /// A row and a column with two places each for a digit, joined in a box.
        TwoStringKite "two-string-kite",
        /// A box whose places for a digit lie in one row and one column, and a line with two places.
        EmptyRectangle "empty-rectangle",
        /// A cell with two candidates, each of which forces the same digit into another cell.
        XyWing "xy-wing",
        /// An XY-Wing whose middle cell may also hold the forced digit.
        XyzWing "xyz-wing",
        /// Two cells with the same two candidates, joined by a house's two places for one of them.
        WWing "w-wing",
        /// Four cells that must not be left with two digits that could be swapped.
        UniqueRectangle "unique-rectangle",
        /// Four lines whose places for a digit lie in four crossing lines.
        Jellyfish "jellyfish",
        /// A fish with extra places in one box; sashimi fish too.
        FinnedFish "finned-fish",
        /// Every empty cell but one has two candidates.
        BugPlusOne "bug-plus-one",
        /// A rectangle that must not end up with two digits, of which some corners are filled but none is given.
        AvoidableRectangle "avoidable-rectangle",
        /// A chain of cells that all have the same two candidates.
        RemotePair "remote-pair",
        /// Two colours on the places of a digit, of which one is true.
        SimpleColouring "simple-colouring",
        /// Two such pairs of colours.
        MultiColouring "multi-colouring",
        /// A chain on one digit.
        XChain "x-chain",
        /// A chain through cells with two candidates.
        XyChain "xy-chain",
        /// An alternating inference chain or loop, with grouped nodes if needed.
        Aic "aic",
        /// Two almost locked sets that compete for a digit.
        AlsXz "als-xz",
        /// Cells of a line and a box that use up all their candidates between them.
        SueDeCoq "sue-de-coq",
        /// Three almost locked sets, of which one competes with both others.
        AlsXyWing "als-xy-wing",
        /// A fish that has boxes among its houses.
        FrankenFish "franken-fish",
        /// A fish of any houses, with rows and columns on the same side.
        MutantFish "mutant-fish",
        /// Every way to place the rest of one digit.
        PatternOverlay "pattern-overlay",
        /// Four or more almost locked sets, of which each competes with the next.
        AlsXyChain "als-xy-chain",
        /// A cell whose candidates each lock another set.
        DeathBlossom "death-blossom",
        /// An alternating inference chain that passes through almost locked sets.
        AlsAic "als-aic",
        /// An assumption that ends in a contradiction, or cases that all end alike. The chain may be nested.
        ForcingChain "forcing-chain",
        /// A digit from the solution, with no logic. Only the very hardest killers and variants need one.
        Reveal "reveal",
    }
}

impl Technique {
    /// The lowest level whose puzzles may need it.
    pub fn level(self) -> Level {
        match self {
            _ if self.needs_cages() || self.needs_clues() => self.killer_level(),
            _ if self <= Self::NakedSingle => Level::Easy,
            Self::HiddenSingle => Level::Medium,
            _ if self <= Self::NakedQuint => Level::Hard,
            _ if self <= Self::BugPlusOne => Level::Expert,
            _ => Level::Evil,
        }
    }

    /// The lowest level whose killers may need it. This scale also serves puzzles with lines or dots, since they too need
    /// hidden singles from the start.
    pub fn killer_level(self) -> Level {
        match self {
            _ if self <= Self::RuleOf45 => Level::Easy,
            _ if self <= Self::HiddenPair => Level::Medium,
            _ if self <= Self::ClueFillings => Level::Hard,
            _ if self <= Self::BugPlusOne => Level::Expert,
            _ => Level::Evil,
        }
    }

    /// The techniques of the ladder from this one up to and including `top`.
    pub fn up_to(self, top: Self) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |rung| (self..=top).contains(rung))
    }

    /// Whether it is an extra: a named pattern that hints and drills use, but that no grade counts on. So a puzzle keeps
    /// its rating and its hardest technique, and a seed its puzzles, when such a pattern is added.
    pub fn is_extra(self) -> bool {
        (Self::AvoidableRectangle..=Self::MultiColouring).contains(&self) || self.is_exotic()
    }

    /// Whether it is so hard to spot, and so slow to find, that a hint prefers a forcing chain if it may use one.
    pub(crate) fn is_exotic(self) -> bool {
        (Self::FrankenFish..=Self::AlsAic).contains(&self)
    }

    /// Whether it counts when a puzzle is graded up to `top`. An extra counts only if it is that top itself.
    pub fn counts_up_to(self, top: Self) -> bool {
        self == top || self < top && !self.is_extra()
    }

    /// Whether it places a digit at a glance, so that a worked solution need not explain it.
    pub fn is_single(self) -> bool {
        (Self::FullHouse..=Self::HiddenSingle).contains(&self)
    }

    /// Whether it is for killers only.
    pub fn needs_cages(self) -> bool {
        matches!(self, Self::LastInCage | Self::NeededDigit | Self::LockedInCage | Self::InniesOuties)
            || (Self::OnlyCombination..=Self::CageCombinations).contains(&self)
            || (Self::InnieOutieDifference..=Self::KillerTuple).contains(&self)
    }

    /// Whether it is for lines, dots and the like only.
    fn needs_clues(self) -> bool {
        (Self::Thermometer..=Self::Sandwich).contains(&self)
            || matches!(self, Self::NeededOnClue | Self::ClueFillings | Self::ClueConflict)
    }

    /// Whether neither a classic nor a killer has a use for it.
    pub fn needs_a_variant(self) -> bool {
        self.needs_clues() || matches!(self, Self::ShutOut | Self::LawOfLeftovers)
    }

    /// The technique that looks at a constraint of this kind by itself. Cages have several, and houses need none.
    pub(crate) fn of_clue(constraint: &Constraint) -> Option<Self> {
        Some(match constraint {
            Constraint::Thermometer(_) => Self::Thermometer,
            Constraint::WhiteDot(_) | Constraint::BlackDot(_) | Constraint::Xv(_) => Self::DotPairs,
            Constraint::NonConsecutive(_) | Constraint::NegativeRatio(_) | Constraint::NegativeXv(_) => {
                Self::ForbiddenNeighbours
            }
            Constraint::Whisper(_) => Self::Whisper,
            Constraint::Palindrome(_) => Self::Palindrome,
            Constraint::Renban(_) => Self::Renban,
            Constraint::BetweenLine(_) => Self::BetweenLine,
            Constraint::Quadruple(_) => Self::Quadruple,
            Constraint::Arrow(_) => Self::Arrow,
            Constraint::RegionSumLine(_) => Self::RegionSum,
            Constraint::LittleKiller(_) => Self::LittleKiller,
            Constraint::Sandwich(_) => Self::Sandwich,
            _ => return None,
        })
    }

    /// Whether it argues that swapping digits would give a second solution. That is sound only under classic rules,
    /// because another constraint, such as a cage, may forbid the swap.
    pub fn needs_uniqueness(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::BugPlusOne | Self::AvoidableRectangle)
    }

    /// Whether some board cannot be solved without it. A naked quint is never needed on a 9×9 board, because it always
    /// comes with a hidden tuple, which is easier.
    pub fn can_be_needed(self) -> bool {
        !matches!(self, Self::Mistake | Self::Reveal | Self::NakedQuint)
    }

    /// Whether a person looks for it among the candidates, and not among the digits alone.
    pub fn needs_candidates(self) -> bool {
        self > Self::HiddenSingle && self != Self::RuleOf45
    }

    /// Whether it can be used under these rules.
    pub fn applies_under(self, rules: &Rules) -> bool {
        let mut of_clues = rules.constraints().iter().filter_map(Self::of_clue);
        match self {
            _ if self.needs_cages() => rules.has_cages(),
            _ if self.needs_uniqueness() => rules.is_classic(),
            // On a larger board these searches can take minutes.
            _ if self.is_exotic() => rules.side().get() <= 9,
            _ if !self.needs_a_variant() => true,
            _ if !rules.is_variant() => false,
            Self::ShutOut => true,
            Self::LawOfLeftovers => rules.shape().is_jigsaw(),
            Self::NeededOnClue | Self::ClueFillings => of_clues.next().is_some(),
            Self::ClueConflict => rules.is_variant() && rules.has_clues(),
            _ => of_clues.any(|technique| technique == self),
        }
    }

    /// Its level under these rules.
    pub fn level_under(self, rules: &Rules) -> Level {
        if rules.has_clues() { self.killer_level() } else { self.level() }
    }

    /// The technique that a person means by a name. Case, spaces and hyphens make no difference, and the names that other
    /// books and programs use are understood.
    pub fn called(name: &str) -> Result<Self, UnknownName> {
        let letters = |name: &str| name.to_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "");
        let is_meant = |known: &str| [letters(known), letters(known) + "s"].contains(&letters(name));
        let has_that_name = |technique: &Self| {
            let others = technique.other_names().split(", ").filter(|other| !other.is_empty());
            [technique.name(), &technique.title()].into_iter().any(is_meant) || others.into_iter().any(is_meant)
        };
        Self::ALL.iter().copied().find(has_that_name).map_or_else(|| name.parse(), Ok)
    }

    fn other_names(self) -> &'static str {
        match self {
            Self::FullHouse => "last free cell, last digit, open single",
            Self::NakedSingle => "obvious single, sole candidate, lone single, last possible number",
            Self::HiddenSingle => "unique candidate, last remaining cell, cross-hatching",
            Self::Thermometer => "thermo",
            Self::DotPairs => "kropki, dot, xv",
            Self::ForbiddenNeighbours => "non-consecutive, negative constraint",
            Self::Whisper => "german whisper",
            Self::ShutOut => "anti-knight, anti-king, knight's move",
            Self::LawOfLeftovers => "lol, leftover",
            Self::Pointing => "pointing pair, pointing triple, locked candidate, locked candidates type 1",
            Self::Claiming => "box/line reduction, claiming pair, claiming triple, locked candidates type 2",
            Self::NakedPair => "obvious pair, locked pair",
            Self::NakedTriple => "obvious triple, naked triplet, locked triple",
            Self::HiddenTriple => "hidden triplet",
            Self::NakedQuad => "naked quadruple",
            Self::HiddenQuad => "hidden quadruple",
            Self::RuleOf45 => "45 rule, innie, outie",
            Self::InniesOuties => "innies and outies",
            Self::TwoStringKite => "2-string kite, kite",
            Self::XyWing => "y-wing",
            Self::UniqueRectangle => "ur, hidden rectangle, uniqueness",
            Self::FinnedFish => "finned x-wing, finned swordfish, finned jellyfish, sashimi, sashimi x-wing",
            Self::BugPlusOne => "bug, bivalue universal grave",
            Self::SimpleColouring => "colouring, coloring, simple coloring, simple colour, simple color, singles chain",
            Self::MultiColouring => "multi-coloring, multi-colour, multi-color",
            Self::FrankenFish => "franken x-wing, franken swordfish, franken jellyfish",
            Self::PatternOverlay => "pom, template",
            Self::AlsXyChain => "als chain",
            Self::XChain => "x-cycle, turbot fish",
            Self::Aic => "nice loop",
            Self::AlsXz => "als, almost locked set",
            Self::ForcingChain => "nishio",
            _ => "",
        }
    }

    /// The name for people, like `Naked pair` or `XY-Wing`.
    pub fn title(self) -> String {
        match self {
            Self::LastInCage => "Last cell of a cage".into(),
            Self::Thermometer => "Thermometer bounds".into(),
            Self::Whisper => "Whisper gaps".into(),
            Self::Palindrome => "Palindrome twins".into(),
            Self::Renban => "Renban runs".into(),
            Self::Arrow => "Arrow sums".into(),
            Self::ShutOut => "Shut out of a house".into(),
            Self::NeededOnClue => "Digit needed on a clue".into(),
            Self::ClueFillings => "Ways to fill a clue".into(),
            Self::ClueConflict => "Clue that leaves no room".into(),
            Self::LockedInCage => "Digit locked in a cage".into(),
            Self::InniesOuties => "Innies or outies".into(),
            Self::InnieOutieDifference => "Innie and outie difference".into(),
            Self::KillerTuple => "Killer pair or triple".into(),
            Self::XWing => "X-Wing".into(),
            Self::TwoStringKite => "Two-string kite".into(),
            Self::XyWing => "XY-Wing".into(),
            Self::XyzWing => "XYZ-Wing".into(),
            Self::WWing => "W-Wing".into(),
            Self::BugPlusOne => "BUG+1".into(),
            Self::XChain => "X-chain".into(),
            Self::XyChain => "XY-chain".into(),
            Self::Aic => "Alternating inference chain".into(),
            Self::AlsXz => "ALS-XZ".into(),
            Self::SueDeCoq => "Sue de Coq".into(),
            Self::AlsXyWing => "ALS-XY-Wing".into(),
            Self::MultiColouring => "Multi-colouring".into(),
            Self::AlsXyChain => "ALS-XY-chain".into(),
            Self::DeathBlossom => "Death Blossom".into(),
            Self::AlsAic => "Inference chain with ALS".into(),
            _ => words::capital(self.name().replace('-', " ")),
        }
    }
}
