//! The two pipes that Chrome takes its commands from and writes its answers to.
//!
//! Chrome quits once nothing can write to its command pipe any more. That is just right for a headless Chrome, which
//! then ends with us even if we are killed. A Chrome with a window must stay, since it may hold a game. So it is given
//! the writing end too, and keeps its own pipe open. A later run by the same user finds the pipes again through the
//! profile's folder.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{Pipes, rejoin, start};
