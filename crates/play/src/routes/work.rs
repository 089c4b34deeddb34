//! How a route runs work that takes time.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderMap;

use crate::failure::Failure;
use crate::server::Server;

pub(super) type Shared = State<Arc<Server>>;

/// Runs work that waits on the disk or thinks for a while, off the thread that answers requests.
#[cfg(feature = "local")]
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Failure::Crashed)?
}

/// The web app's worker has only one thread and takes one request at a time, so the work runs right here.
#[cfg(not(feature = "local"))]
pub(crate) async fn blocking<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    work()
}

/// Repeats a request's work until its puzzle is solved, or its caller hangs up. A caller that sends
/// `Prefer: respond-async`, as the page does, is told the progress after each slice instead, and asks again itself.
pub(super) async fn until_solved<T: Send + 'static>(
    headers: &HeaderMap,
    work: impl FnOnce() -> Result<T, Failure> + Clone + Send + 'static,
) -> Result<T, Failure> {
    let wants_progress = headers.get("prefer").is_some_and(|preference| preference == "respond-async");
    loop {
        match blocking(work.clone()).await {
            Err(Failure::Working { .. }) if !wants_progress => {}
            done => return done,
        }
    }
}
