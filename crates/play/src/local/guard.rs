//! Keeps others out. Any web page can send requests to loopback, or point its own name at it, and any user of the
//! machine can connect to the port.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use subtle::ConstantTimeEq;

use super::door::{Door, redeem_ticket};
use crate::failure::explain;
use crate::routes::limits::{MAX_REQUEST, MAX_UPLOAD};
use crate::routes::work::blocking;
use crate::server::Server;

const POLICY: &str =
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A person with an old bookmark sees this answer, so it is plain text and not JSON.
const NO_SECRET: &str = "This address does not open sudoku-pilot. Your games are safe.\n\n\
    Start sudoku-pilot again, or run “sudoku-pilot play”: it opens the right address, which you can bookmark.\n";

/// Lets a request through if its path starts with the secret, and takes the secret off.
pub(super) async fn guard(
    State((door, server)): State<(Door, Arc<Server>)>,
    mut request: Request,
    next: Next,
) -> Response {
    if !is_ours(request.headers(), door.port) {
        return explain(
            StatusCode::FORBIDDEN,
            "This server answers only its own page, at the address that it printed.",
        );
    }
    let target = request.uri().path_and_query().map_or("", |it| it.as_str()).trim_start_matches('/');
    let (first, rest) = target.split_at(target.find(['/', '?']).unwrap_or(target.len()));
    let to_the_page = || Redirect::temporary(&format!("/{}/", door.secret)).into_response();
    if !bool::from(first.as_bytes().ct_eq(door.secret.as_bytes())) {
        let ticket = target.strip_prefix("open/").map(String::from);
        let redeem = move || ticket.map_or(Ok(false), |ticket| redeem_ticket(&server.folder()?, &ticket));
        return match blocking(redeem).await {
            Ok(true) => to_the_page(),
            _ => (StatusCode::FORBIDDEN, NO_SECRET).into_response(),
        };
    }
    // The page names its files relative to its own address, which must therefore end in a slash.
    let Some(inner) = rest.parse::<Uri>().ok().filter(|_| rest.starts_with('/')) else { return to_the_page() };
    *request.uri_mut() = inner;
    let mut response = next.run(request).await;
    if response.status() == StatusCode::PAYLOAD_TOO_LARGE {
        let (upload, other) = (MAX_UPLOAD >> 20, MAX_REQUEST >> 10);
        let message = format!("That is too large: a file may have {upload} MiB, and any other request {other} KiB.");
        response = explain(StatusCode::PAYLOAD_TOO_LARGE, message);
    }
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::REFERRER_POLICY, HeaderValue::from_static("same-origin")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ]);
    response
}

fn is_ours(headers: &HeaderMap, port: u16) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let (name, host_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost")
        && host_port.parse() == Ok(port)
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}
