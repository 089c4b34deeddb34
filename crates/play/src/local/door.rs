//! The way to a data folder's page: its port, and the secret in its address that keeps the machine's other users out.

use std::fmt;
use std::fs::{File, TryLockError};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use data_encoding::HEXLOWER;

use super::private;
use crate::clock::now;
use crate::failure::Failure;
use crate::folder::Folder;
use crate::folder::layout::{PORT, RUNNING, SECRET, TICKETS};

/// A fixed port lets a bookmark or an open tab find the server again after a restart.
const USUAL_PORT: u16 = 8199;
const SECRET_BYTES: usize = 16;
/// A browser that is being started for the first time today may take this long to use its ticket.
const TICKET_LIFE: Duration = Duration::from_secs(300);

/// The port and the secret of a server. `Display` writes them as the page's address.
#[derive(Clone)]
pub struct Door {
    pub(super) port: u16,
    pub(super) secret: String,
}

/// What a new server needs in order to start.
pub struct Start {
    pub(super) listener: TcpListener,
    /// The first server on a folder holds this file's lock. A second one, on another port, runs without it.
    pub(super) _running: Option<File>,
}

impl Door {
    /// Finds the door of the server that runs on this folder. If none runs, or another port is wanted, it returns the
    /// door of a new server, and a [`Start`] for that server. Port 0 stands for any free port.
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
    let mut is_good = false;
    for path in folder.list(TICKETS)? {
        let has_expired = folder.storage.changed(&path).is_none_or(|issued| now().abs_diff(issued) > TICKET_LIFE);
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
