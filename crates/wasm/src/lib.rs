//! The entry points of the web app: the play page's routes as WebAssembly, for `web/app/worker.js` to call.
//!
//! `scripts/web.sh` builds this crate three times. The engine is small, and has all that is needed to play. The reader is
//! built with the feature `reader`, and imports pictures and other files. The extension's reader also has the feature
//! `extension`, so that its coach and its play page share one copy of the models. The third build has the feature
//! `pdf`, and is loaded only when a PDF is opened.

#![allow(unsafe_code, reason = "wasm-bindgen declares the calls to and from JavaScript")]

#[cfg(all(feature = "extension", target_arch = "wasm32"))]
mod extension;
mod storage;

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderName, Request, header};
use play::Server;
use tower_service::Service;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(Router);

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub status: u16,
    pub media_type: String,
    pub disposition: String,
    pub body: Vec<u8>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript calls this")]
    pub fn new() -> Self {
        Self(routes().with_state(Arc::new(Server::new(storage::Browser))))
    }

    pub fn answer(&mut self, method: &str, path: &str, media_type: &str, body: Vec<u8>) -> Result<Answer, JsError> {
        let request = Request::builder().method(method).uri(path).header(header::CONTENT_TYPE, media_type);
        // A worker takes one request at a time, so a slow puzzle must be solved in slices, one for each request.
        let request = request.header("prefer", "respond-async");
        let (head, body) = at_once(self.0.call(request.body(Body::from(body))?))?.into_parts();
        let text = |name: HeaderName| head.headers.get(name).and_then(|it| it.to_str().ok()).unwrap_or_default().into();
        Ok(Answer {
            status: head.status.as_u16(),
            media_type: text(header::CONTENT_TYPE),
            disposition: text(header::CONTENT_DISPOSITION),
            body: at_once(to_bytes(body, usize::MAX))?.into(),
        })
    }
}

#[cfg(not(any(feature = "reader", feature = "pdf")))]
fn routes() -> Router<Arc<Server>> {
    play::game_routes()
}

#[cfg(all(feature = "pdf", not(feature = "reader")))]
fn routes() -> Router<Arc<Server>> {
    play::pdf_routes()
}

/// The model is loaded at once, so that the first picture need not wait for it.
#[cfg(feature = "reader")]
fn routes() -> Router<Arc<Server>> {
    vision::Scanner::shared().warm_up();
    play::import_routes()
}

fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => unreachable!("no route waits for anything in a worker"),
    }
}
