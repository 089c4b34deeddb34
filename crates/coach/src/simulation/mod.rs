//! Seeded games on simulated pages. Each game is judged by the page's own record of who did what.
//!
//! `make simulate` plays 10,000 seeds. To replay one, run
//! `GAMES=5000..5001 cargo test --release --workspace --lib simulated_games -- --nocapture`.

mod coached;
mod judge;
mod page;
mod typed;

pub use page::{Scenario, SimulatedTab};
