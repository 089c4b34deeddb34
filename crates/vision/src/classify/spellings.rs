//! The classes of the symbol network. The training samples are drawn from this table too.

/// The ways to print each class, in the order of the network's scores. The first twelve classes are those of the cell
/// network, of which empty, notes and foreign have no spelling.
///
/// Many fonts print 0 like O, and 1 like I or l. No board uses two of those, so they share a class.
#[rustfmt::skip]
pub const SYMBOL_SPELLINGS: [&[&str]; 35] = [
    &[], &["1", "1", "I", "l"], &["2"], &["3"], &["4"], &["5"], &["6"], &["7"], &["8"], &["9"], &[], &[],
    &["0", "0", "O", "o"], &["10"], &["11"], &["12"], &["13"], &["14"], &["15"], &["16"],
    &["A", "a"], &["B", "b"], &["C", "c"], &["D", "d"], &["E", "e"], &["F", "f"], &["G", "g"], &["H", "h"],
    &["i"], &["J", "j"], &["K", "k"], &["L"], &["M", "m"], &["N", "n"], &["P", "p"],
];
