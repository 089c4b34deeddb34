//! Seeing and playing a board in Chrome.
