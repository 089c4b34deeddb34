//! The transport: everything that we can see of a page and do to it, including the passing of time.

mod input;
mod panel;
mod requests;
mod state;
mod transport;

pub use input::{Input, Key};
pub use panel::{Command, Fill, Overlay, PanelSettings};
pub use requests::{Adjustment, Control, Label, Labels, Look, Pin};
pub use state::{Mistakes, NotesToggle, PageState, Stamp};
pub use transport::{Pending, Tab, Work};
