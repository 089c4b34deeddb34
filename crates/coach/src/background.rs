//! Work that may take long, as it does on a hard killer. It runs on a thread of its own, so we still hear Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// Most work is done within this time, and is simply waited for.
const MOMENT: Duration = Duration::from_millis(400);

/// Work that has been started. If this is dropped, the work runs to its end unheard.
pub struct Background<T>(Receiver<T>);

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        std::thread::spawn(move || _ = sender.send(work()));
        Self(result)
    }

    /// The result, if it comes within a moment. It is given only once.
    pub fn result_soon(&self) -> Option<T> {
        match self.0.recv_timeout(MOMENT) {
            Err(RecvTimeoutError::Disconnected) => panic!("work in the background has failed"),
            result => result.ok(),
        }
    }

    /// Waits for the result for as long as `check` passes.
    pub fn finish<E>(self, mut check: impl FnMut() -> Result<(), E>) -> Result<T, E> {
        loop {
            match self.result_soon() {
                Some(result) => return Ok(result),
                None => check()?,
            }
        }
    }
}

#[test]
fn a_wait_for_endless_work_can_be_stopped() {
    let (_never, blocked) = mpsc::channel::<()>();
    assert_eq!(Background::start(move || blocked.recv()).finish(|| Err("stopped")), Err("stopped"));
}
