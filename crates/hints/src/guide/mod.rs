//! Takes a player through hints. The coach and the play page pass on what the player asks, and show its [`Scene`].

mod place;
mod request;
mod scene;
mod showing;

pub use request::{Question, Request};
pub use scene::Scene;
pub use showing::{Guide, Sitting};
