//! Serves the practice page, our stand-in for sudoku.com, on loopback.

use std::io;
use std::net::Ipv4Addr;

use axum::Router;
use axum::http::{StatusCode, Uri};
use tokio::net::TcpListener;

/// Starts the server, which lasts as long as the runtime, and gives the page's address.
pub async fn serve() -> io::Result<String> {
    let file = async |address: Uri| web::file::<web::Practice>(&address).ok_or(StatusCode::NOT_FOUND);
    let routes = Router::new().fallback(file);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = format!("http://{}/", listener.local_addr()?);
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(address)
}
