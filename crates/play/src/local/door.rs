//! The way to a data folder's page: its port, and the secret in its address that keeps the machine's other users out.

use std::fmt;
use std::fs::{File, TryLockError};
use std::net::{Ipv4Addr, TcpListener};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use data_encoding::HEXLOWER;

use super::private;
use crate::Failure;
use crate::folder::Folder;

/// A fixed port lets a bookmark or an open tab find the server again after a restart.
const USUAL_PORT: u16 = 8199;
const SECRET_BYTES: usize = 16;
/// A browser that is being started for the first time today may take this long to use its ticket.
const TICKET_LIFE: Duration = Duration::from_secs(300);

const SECRET: &str = "secret";
/// A server holds the lock of this file for as long as it runs. The system frees it if the server is killed.
const RUNNING: &str = "running";
/// The port of that server, or of the last one.
const PORT: &str = "port";
const TICKETS: &str = "tickets";
pub(super) const FILES: [&str; 4] = [SECRET, RUNNING, PORT, TICKETS];

/// It is shown as the page's address.
#[derive(Clone)]
pub struct Door {
    pub(super) port: u16,
    pub(super) secret: String,
}

/// What a new server needs.
pub struct Start {
    pub(super) listener: TcpListener,
    /// A second server, on a port that was asked for, runs without this.
    pub(super) _running: Option<File>,
}

impl Door {
    /// The door of the server that runs on this folder. If none does, or another port is wanted, it is that of a new
    /// server, which is then still to be started. The port 0 stands for any.
    pub(super) fn find(folder: &Folder, wanted: Option<u16>) -> Result<(Self, Option<Start>), Failure> {
        let (secret, path) = (lasting_secret(folder)?, folder.path(RUNNING));
        let last_port = text_of(folder, PORT).and_then(|text| text.parse().ok());
        let running = private::open(&path).map_err(|cause| Failure::Write { path, cause })?;
        let is_first = !matches!(running.try_lock(), Err(TryLockError::WouldBlock));
        if let Some(port) = last_port.filter(|&port| !is_first && wanted.is_none_or(|it| it == 0 || it == port)) {
            return Ok((Self { port, secret }, None));
        }
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let usual = || bind(USUAL_PORT).or_else(|_| bind(last_port.unwrap_or(0))).or_else(|_| bind(0));
        let bound = wanted.map_or_else(usual, bind).and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(Failure::Listen)?;
        if is_first {
            folder.write(&folder.path(PORT), port.to_string().as_bytes())?;
        }
        Ok((Self { port, secret }, Some(Start { listener, _running: is_first.then_some(running) })))
    }

    /// An address that leads to the page once. A browser is started with this one, because every user of the machine
    /// can see a program's arguments, and so would see the secret.
    pub(super) fn issue_ticket(&self, folder: &Folder) -> Result<String, Failure> {
        let ticket = random_name();
        folder.write(&folder.path(TICKETS).join(&ticket), b"")?;
        Ok(format!("http://127.0.0.1:{}/open/{ticket}", self.port))
    }
}

/// Tells whether a ticket is good, and uses it up. Tickets that have expired are removed on the way.
pub(super) fn redeem_ticket(folder: &Folder, ticket: &str) -> Result<bool, Failure> {
    let (now, mut is_good) = (SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default(), false);
    for path in folder.files(TICKETS)? {
        let has_expired = folder.storage.changed(&path).is_none_or(|issued| now.abs_diff(issued) > TICKET_LIFE);
        let is_it = path.file_name().is_some_and(|name| name == ticket);
        if is_it || has_expired {
            folder.remove(&path)?;
        }
        is_good |= is_it && !has_expired;
    }
    Ok(is_good)
}

fn lasting_secret(folder: &Folder) -> Result<String, Failure> {
    let is_whole = |text: &String| HEXLOWER.decode(text.as_bytes()).is_ok_and(|bytes| bytes.len() == SECRET_BYTES);
    if let Some(secret) = text_of(folder, SECRET).filter(is_whole) {
        return Ok(secret);
    }
    let secret = random_name();
    folder.write(&folder.path(SECRET), secret.as_bytes()).map(|()| secret)
}

fn text_of(folder: &Folder, name: &str) -> Option<String> {
    Some(String::from_utf8(folder.storage.read(&folder.path(name)).ok()?).ok()?.trim().into())
}

fn random_name() -> String {
    let mut bytes = [0; SECRET_BYTES];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    HEXLOWER.encode(&bytes)
}

impl fmt::Display for Door {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "http://127.0.0.1:{}/{}/", self.port, self.secret)
    }
}
