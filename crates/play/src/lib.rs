//! The routes that answer the play page, and the data folder behind them. They run in a local server, or in the web
//! app's worker.
//!
//! Each module uses only those below it in this table.
//!
//! | module | job |
//! | --- | --- |
//! | `local` | The server of the `play` command: HTTP on loopback, and the data folder on a disk |
//! | `routes` | Turns each request into calls, and their results into an answer |
//! | `landing` | Stores a game that the command line or the coach hands over |
//! | `server` | What one server remembers between requests |
//! | `content` | What the data folder holds: games, drafts, pictures, preferences and progress |
//! | `folder` | Reads and writes the data folder's files safely, on any [`Storage`] |
//!
//! A request locks the data folder while it reads or writes, and never while it solves. It relies on nothing but the
//! folder, so a second server on the same folder is no different from a second tab.

#![cfg_attr(not(feature = "local"), allow(dead_code, reason = "each of the web app's two builds uses only a part"))]

mod clock;
mod content;
mod failure;
mod folder;
mod id;
mod landing;
#[cfg(feature = "local")]
mod local;
mod routes;
mod server;

pub use content::draft::Draft;
#[cfg(feature = "reader")]
pub use content::scan::Scan;
pub use failure::Failure;
pub use folder::Storage;
pub use landing::Landing;
#[cfg(feature = "local")]
pub use local::{LocalServer, add_progress, read_capped, replace_file};
pub use routes::game_routes;
#[cfg(feature = "reader")]
pub use routes::import_routes;
#[cfg(feature = "pdf")]
pub use routes::pdf_routes;
pub use server::Server;
