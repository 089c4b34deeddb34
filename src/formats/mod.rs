//! Text in, text and print out.
