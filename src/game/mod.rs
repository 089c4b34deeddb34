//! A game in play: moves, history, modes and saves.
