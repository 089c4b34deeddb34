//! The local game: its server and its page.
