//! Everything that needs no picture, no browser and no command line.

mod board;
mod drafts;
mod formats;
mod game;
mod generate;
mod hints;
mod killer;
mod mixes;
mod oracle;
mod rules;
mod teacher;
