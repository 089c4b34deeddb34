//! The symbols in which a board writes its digits.

use board::{Cell, Digit, Side};
use rayon::prelude::*;

use super::network::symbol_scores;
use super::odds::{Class, softmax};
use super::spellings::SYMBOL_SPELLINGS;
use crate::slice::slices::Slices;

/// The symbols for the digits 1 to 16. A smaller board uses the first ones.
type Symbols = [&'static str; 16];

const NUMBERS: Symbols = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16"];
const ONE_TO_G: Symbols = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "A", "B", "C", "D", "E", "F", "G"];
const HEX: Symbols = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "A", "B", "C", "D", "E", "F"];
const FROM_ZERO: Symbols = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];
const CAPITALS: Symbols = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P"];
const SMALL_LETTERS: Symbols = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p"];

/// How a board spells its digits: as numbers, in hex or in letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    side: Side,
    symbols: &'static Symbols,
}

impl Alphabet {
    pub(crate) const fn numbers(side: Side) -> Self {
        Self { side, symbols: &NUMBERS }
    }

    /// The alphabet that accounts best for all the symbols on a board.
    pub(crate) fn of(slices: &Slices) -> Self {
        // A large board's alphabets differ in a symbol or two, while a few cells tell a small one's letters from digits.
        let cells = if slices.side.get() > 9 { slices.side.cells().iter().collect() } else { slices.boldest() };
        let patches = cells.into_par_iter().map(|cell: Cell| &slices.patches[slices.side.index(cell)]);
        let inked = patches.filter(|patch| patch.contrast > 0.5 * slices.full_ink);
        let odds: Vec<[f32; SYMBOL_SPELLINGS.len()]> = inked
            .map(|patch| symbol_scores(&patch.input(slices.full_ink)))
            .map(|scores| softmax(std::array::from_fn(|class| scores[class])))
            .collect();
        // A digit stands at most once in a row, so where there are more zeros than that they mark the empty cells.
        let zero = class_of("0");
        let shows_zeros_for_empty = odds.iter().filter(|odds| odds[zero] > 0.5).count() > slices.side.get();
        let fit = |alphabet: &Self| -> f32 {
            let is_stray = |&class: &usize| match alphabet.meaning(class) {
                _ if class == zero && shows_zeros_for_empty => matches!(alphabet.meaning(zero), Some(Class::Digit(_))),
                Some(Class::Empty) => class == zero,
                meaning => meaning.is_none(),
            };
            let strays: Vec<_> = (0..SYMBOL_SPELLINGS.len()).filter(is_stray).collect();
            odds.iter().map(|odds| (1.01 - strays.iter().map(|&class| odds[class]).sum::<f32>()).ln()).sum()
        };
        // The commoner alphabets come first, and a rarer one must fit better by more than a smudge could explain.
        let all = [&NUMBERS, &ONE_TO_G, &HEX, &CAPITALS, &SMALL_LETTERS, &FROM_ZERO];
        let fits = all.map(|symbols| Self { side: slices.side, symbols }).map(|alphabet| (alphabet, fit(&alphabet)));
        fits.into_iter().fold(fits[0], |best, next| if next.1 > best.1 + 1.0 { next } else { best }).0
    }

    /// How the board writes a digit.
    pub fn spell(self, digit: Digit) -> &'static str {
        self.symbols[digit.index()]
    }

    /// The board's symbols in the order of their digits, unless they are the ones that we write too.
    pub fn unusual_symbols(self) -> Option<&'static [&'static str]> {
        (self.symbols[0] != "1").then(|| &self.symbols[..self.side.get()])
    }

    /// A sentence that says what such symbols stand for.
    pub fn explanation(self) -> Option<String> {
        let (symbols, last) = (self.unusual_symbols()?, self.side.get());
        Some(format!("its {} to {} are taken as 1 to {last}", symbols[0], symbols[last - 1]))
    }

    /// Whether it has only the digits 1 to 9, which the cell network knows.
    pub fn is_plain(self) -> bool {
        self.side.get() <= 9 && self.symbols[0] == "1"
    }

    /// What a class of the networks stands for on this board. It is `None` for a symbol that the board does not use.
    pub(crate) fn meaning(self, class: usize) -> Option<Class> {
        let digit = self.side.digits().iter().find(|&digit| SYMBOL_SPELLINGS[class].contains(&self.spell(digit)));
        digit.map(Class::Digit).or(match class {
            // Some programs show an empty cell as a zero.
            _ if class == 0 || SYMBOL_SPELLINGS[class].contains(&"0") => Some(Class::Empty),
            10 => Some(Class::Notes),
            11 => Some(Class::Foreign),
            _ => None,
        })
    }
}

fn class_of(symbol: &str) -> usize {
    SYMBOL_SPELLINGS.iter().position(|spellings| spellings.contains(&symbol)).expect("the network knows every symbol")
}
