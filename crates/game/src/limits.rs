//! The bounds that keep a save small, whoever wrote it.

/// The longest history. A hard game takes a few hundred moves.
pub(crate) const MAX_MOVES: usize = 20_000;
/// The deepest that the stack of checkpoints goes.
pub(crate) const MAX_CHECKPOINTS: usize = 200;
pub(crate) const MAX_NAME: usize = 80;
pub(crate) const MAX_PLAYERS: usize = 12;
