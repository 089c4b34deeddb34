//! A tab of Chrome: choosing and opening it, and then serving as the coach's transport.

mod events;
mod opening;
mod transport;

pub use opening::Destination;
pub use transport::ChromeTab;
