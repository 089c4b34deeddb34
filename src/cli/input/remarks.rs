//! The messages about a board that was read.

use itertools::Itertools;

use super::doubts;
use super::pages::Label;
use board::{Cell, CellSet};
use solver::{Verdict, try_to_solve};
use vision::Reading;

/// Says which rules were read, unless they are those of a classic or a killer, what the board's symbols stand for,
/// and what was passed over.
pub fn rules(reading: &Reading) -> Option<String> {
    let rules = reading.position().rules();
    let kind = rules.beyond_killer().map(|_| format!("read as {} Sudoku", rules.name()));
    let parts = [kind, reading.print.alphabet().explanation(), reading.remark().map(Into::into)];
    parts.into_iter().flatten().reduce(|kind, symbols| format!("{kind}; {symbols}"))
}

pub fn repairs(reading: &Reading) -> impl Iterator<Item = String> {
    let of_digits = reading.repairs().iter().filter(|repair| repair.is_notable()).map(ToString::to_string);
    of_digits.chain(reading.sum_repairs().iter().map(ToString::to_string))
}

/// How to settle the first cell in doubt.
pub fn remedy(reading: &Reading, label: Label) -> String {
    let flags = label.flags();
    let of_digit = |cell| format!("say what a cell holds with{flags} --set {cell}=DIGIT, or {cell}=0 for empty");
    let of_sum =
        |cell| format!("give a sum with{flags} --set cage:{cell}=SUM, or fix a cage by opening the picture in `play`");
    reading
        .unsure_digits()
        .first()
        .map(of_digit)
        .into_iter()
        .chain(reading.unsure_sums().first().map(of_sum))
        .join("; ")
}

pub fn mistakes(reading: &Reading) -> Option<String> {
    let cells = reading.mistakes();
    cells.first().map(|_| format!("{} in {cells}", if cells.len() == 1 { "a mistake" } else { "mistakes" }))
}

/// Explains why the givens do not make a proper puzzle, although they were read clearly.
pub fn fault(reading: &Reading) -> Option<String> {
    let fault = match try_to_solve((reading.position().rules(), reading.position().givens()))? {
        _ if reading.doubts_givens() => return None,
        Verdict::Unique(_) => return None,
        Verdict::Multiple(_) => "it has several solutions".into(),
        Verdict::Unsolvable => "it has no solution".into(),
        Verdict::Invalid(clash) => clash.to_string(),
    };
    let read = if reading.unsure_givens().is_empty() { "the board is clearly read" } else { "the digits are clear" };
    Some(format!("{read}, but {fault}"))
}

/// One line on how far the player has come, and on what needs a look.
pub fn summary(reading: &Reading) -> String {
    let position = reading.position();
    let (entries, open) = (position.entries().len(), position.givens().unfilled().len());
    let is_flawless = reading.mistakes().is_empty() && reading.unsure().is_empty() && fault(reading).is_none();
    let progress = match entries {
        0 if reading.is_solution() => "a solution".into(),
        0 if position.rules().has_cages() => {
            format!("a killer with {} cages and no entries", position.rules().cages().len())
        }
        0 => format!("{} givens and no entries", position.givens().filled().len()),
        _ if is_flawless && entries == open => "finished, with no mistake".into(),
        _ if is_flawless => format!("{entries} of {open} cells filled, with no mistake"),
        _ => format!("{entries} of {open} cells filled"),
    };
    let digits = reading.repairs().iter().filter(|repair| repair.is_notable()).map(|repair| repair.cell);
    let repaired: CellSet = digits.chain(reading.sum_repairs().iter().map(|repair| repair.cell)).collect();
    let remarks = [
        Some(progress),
        rules(reading),
        fault(reading),
        mistakes(reading),
        reading.doubt(),
        doubts::about_givens(reading.doubts()).filter(|_| !reading.position().givens().unfilled().is_empty()),
        doubts::about_notes(reading.doubts()),
        repaired.first().map(|_| format!("guessed from the rules: {repaired}")),
    ];
    remarks.into_iter().flatten().join("; ")
}

/// The likeliest reading, with a question mark behind each cell in doubt.
pub fn sketch(reading: &Reading) -> String {
    let symbol = |cell: Cell| {
        let start = if cell.column() == 0 { "\n  " } else { "" };
        let digit = reading.position().digits()[cell].map_or('.', |digit| digit.to_char());
        format!("{start}{digit}{}", if reading.unsure().contains(cell) { '?' } else { ' ' })
    };
    reading.position().cells().iter().map(symbol).join(" ")
}
