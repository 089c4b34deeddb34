//! The routes as WebAssembly, for the web app's workers. `site` has the files around them.
//!
//! It is built twice: small, for play, and with the feature `reader` for all that is brought in.

#![allow(unsafe_code, reason = "wasm-bindgen declares the calls to and from JavaScript")]

mod storage;

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderName, Request, header};
use tower_service::Service;
use wasm_bindgen::prelude::*;

use super::Server;

#[wasm_bindgen]
struct Engine(Router);

#[wasm_bindgen(getter_with_clone)]
struct Answer {
    pub status: u16,
    pub media_type: String,
    pub disposition: String,
    pub body: Vec<u8>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(routes().with_state(Arc::new(Server::new(storage::InBrowser))))
    }

    pub fn answer(&mut self, method: &str, path: &str, media_type: &str, body: Vec<u8>) -> Result<Answer, JsError> {
        let request = Request::builder().method(method).uri(path).header(header::CONTENT_TYPE, media_type);
        // A worker takes one request at a time, so none may last until a slow puzzle is solved.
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

#[cfg(not(feature = "reader"))]
fn routes() -> Router<Arc<Server>> {
    super::game_routes()
}

/// The model is loaded at once, so that the first picture need not wait for it.
#[cfg(feature = "reader")]
fn routes() -> Router<Arc<Server>> {
    vision::Scanner::shared().warm_up();
    super::import_route()
}

fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => unreachable!("no route waits for anything in a worker"),
    }
}
