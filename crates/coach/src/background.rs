//! Work that may take long, as it does on a hard killer. The transport runs it, so that we can still be stopped.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use crate::error::Result;
use crate::tab::Tab;

/// Most work is done within this time, so we simply wait for it.
const SHORT_WAIT: Duration = Duration::from_millis(400);

/// Work that has been started. If this is dropped, the work still runs to its end, and its result is thrown away.
pub struct Background<T>(Receiver<T>);

impl<T: Send + 'static> Background<T> {
    pub fn start(tab: &dyn Tab, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        tab.start_work(Box::new(move || _ = sender.send(work())));
        Self(result)
    }

    /// The result, if it comes after a short wait. It is given only once.
    pub async fn result_soon(&self, tab: &dyn Tab) -> Option<T> {
        let give_up_at = tab.now() + SHORT_WAIT;
        loop {
            match self.0.try_recv() {
                Ok(result) => return Some(result),
                Err(TryRecvError::Disconnected) => panic!("work in the background has failed"),
                Err(TryRecvError::Empty) if tab.now() >= give_up_at => return None,
                Err(TryRecvError::Empty) => tab.await_work(give_up_at - tab.now()).await,
            }
        }
    }

    /// Waits for the result, unless we are interrupted or the person presses Escape.
    pub async fn finish(self, tab: &dyn Tab) -> Result<T> {
        loop {
            if let Some(result) = self.result_soon(tab).await {
                return Ok(result);
            }
            tab.sleep(Duration::ZERO).await?;
            tab.check_for_escape().await?;
        }
    }
}
