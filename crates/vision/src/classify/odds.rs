//! What the networks answer: how likely each class of a cell is, and each sum in its corner.

use board::{Digit, DigitSet, Side};

/// Empty, the sixteen digits, notes and foreign.
const CLASSES: usize = 19;

const DIGITS: DigitSet = Side::LARGEST.digits();

/// How likely a symbol that a board does not use is to stand on it, beside one that it does use. So a mark that may be
/// an 8 or a B is an 8 on a board of numbers, while a clear B is foreign there.
const STRAY_SYMBOL: f32 = 0.03;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Nothing, or only a cursor or a speck.
    Empty,
    Digit(Digit),
    Notes,
    /// Text, a symbol that the board does not use, a digit on its side, or something that hides a digit.
    Foreign,
}

/// The network's odds for one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odds {
    classes: [f32; CLASSES],
    /// The probability that the cell is part of a killer cage.
    pub cage: f32,
    /// The probability that a variant's line, dot or sign touches the cell.
    pub mark: f32,
    /// The probability that the cell holds handwriting.
    pub hand: f32,
}

/// The probability of each sum in a cell's corner. Index 0 stands for no sum.
#[derive(Clone, Copy, Debug)]
pub struct SumOdds(pub [f32; 46]);

impl SumOdds {
    /// The likeliest sum, or 0, with its odds.
    pub fn best(&self) -> (u8, f32) {
        (0..).zip(self.0).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    pub fn of_any(&self) -> f32 {
        1.0 - self.0[0]
    }
}

impl Class {
    /// Its place among the odds.
    fn index(self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Digit(digit) => digit.get().into(),
            Self::Notes => 17,
            Self::Foreign => 18,
        }
    }
}

impl Odds {
    /// Takes a network's scores for its classes and then its three flags. `meaning` says what a class stands for, if the
    /// board uses its symbol.
    pub fn from_scores(scores: &[f32], meaning: impl Fn(usize) -> Option<Class>) -> Self {
        let (scores, flags) = scores.split_last_chunk::<3>().expect("every network has the flags");
        let [cage, mark, hand] = flags.map(|score| 1.0 / (1.0 + (-score).exp()));
        let (highest, mut weights) = (scores.iter().copied().fold(f32::MIN, f32::max), [0.0; CLASSES]);
        for (class, score) in scores.iter().enumerate() {
            let (class, prior) = meaning(class).map_or((Class::Foreign, STRAY_SYMBOL), |class| (class, 1.0));
            weights[class.index()] += prior * (score - highest).exp();
        }
        let total: f32 = weights.iter().sum();
        Self { classes: weights.map(|weight| weight / total), cage, mark, hand }
    }

    /// A copy that is certain of this class, and keeps the three flags.
    pub fn certainly(self, class: Class) -> Self {
        Self { classes: std::array::from_fn(|index| f32::from(index == class.index())), ..self }
    }

    /// A copy in which a class is no likelier than `most`. The other classes share what it loses.
    pub fn with_at_most(self, class: Class, most: f32) -> Self {
        let (was, is) = (self.of(class), self.of(class).min(most));
        let gain = (1.0 - is) / (1.0 - was).max(f32::EPSILON);
        let scaled = |index| if index == class.index() { is } else { self.classes[index] * gain };
        Self { classes: std::array::from_fn(scaled), ..self }
    }

    /// A copy in which a class counts only so much against the others, because the rest of the page speaks against it.
    pub fn discounting(self, class: Class, weight: f32) -> Self {
        let odds = self.of(class);
        self.with_at_most(class, weight * odds / (1.0 - odds + weight * odds))
    }

    /// A copy that leaves every digit a chance. `least` must be too small to matter to the other odds.
    pub fn with_each_digit_at_least(mut self, least: f32) -> Self {
        // The digits that the board does not have keep their odds of nought.
        for odds in self.classes[1..=DIGITS.len()].iter_mut().filter(|odds| **odds > 0.0) {
            *odds = odds.max(least);
        }
        self
    }

    /// The average of several looks at one cell.
    pub fn mean(looks: &[Self]) -> Self {
        let mean = |part: &dyn Fn(&Self) -> f32| looks.iter().map(part).sum::<f32>() / looks.len() as f32;
        Self {
            classes: std::array::from_fn(|class| mean(&|look| look.classes[class])),
            cage: mean(&|look| look.cage),
            mark: mean(&|look| look.mark),
            hand: mean(&|look| look.hand),
        }
    }

    pub fn of(&self, class: Class) -> f32 {
        self.classes[class.index()]
    }

    pub fn of_any_digit(&self) -> f32 {
        DIGITS.iter().map(|digit| self.of(Class::Digit(digit))).sum()
    }

    pub fn best(&self) -> Class {
        let classes = [Class::Empty, Class::Notes, Class::Foreign].into_iter().chain(DIGITS.iter().map(Class::Digit));
        classes.max_by(|&a, &b| self.of(a).total_cmp(&self.of(b))).unwrap_or(Class::Empty)
    }

    /// Each large digit that the cell may show, or none, with its odds: the likeliest first.
    pub fn readings(&self) -> Vec<(Option<Digit>, f32)> {
        let blank = (None, self.of(Class::Empty) + self.of(Class::Notes));
        let digits = DIGITS.iter().map(|digit| (Some(digit), self.of(Class::Digit(digit))));
        let mut readings: Vec<_> = digits.filter(|&(_, odds)| odds > 0.0).chain([blank]).collect();
        readings.sort_by(|a, b| b.1.total_cmp(&a.1));
        readings
    }
}

pub fn softmax<const N: usize>(scores: [f32; N]) -> [f32; N] {
    let highest = scores.into_iter().fold(f32::MIN, f32::max);
    let weights = scores.map(|score| (score - highest).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
