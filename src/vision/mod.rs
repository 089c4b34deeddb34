//! From a picture to a board.
