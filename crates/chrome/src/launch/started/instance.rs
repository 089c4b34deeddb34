//! Starts Chrome, or goes back to the window that an earlier run left open.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use super::connection::Connection;
use super::pipes;
use crate::error::{OpenError, Setup};
use crate::launch::link::COMMAND_LIMIT;
use crate::launch::options::Options;
use crate::launch::places::{find_chrome, snap_folder};
use crate::launch::process::Process;
use crate::launch::waiter::Waiter;
use coach::{Error, Result};

const START_LIMIT: Duration = Duration::from_secs(45);
/// How long a Chrome that is closing may take to end.
const END_LIMIT: Duration = Duration::from_secs(3);
const LOG_FILE: &str = "sudoku-pilot.log";
const LOCK_FILE: &str = "sudoku-pilot.lock";

/// A Chrome that answers on its pipes.
pub struct Chrome {
    pub connection: Connection,
    pub version: String,
    /// A headless Chrome ends when this is dropped. A window is left to the person.
    headless: Option<Process>,
    _profile: Profile,
}

struct Profile {
    path: PathBuf,
    _lock: Option<File>,
    _temporary: Option<TempDir>,
}

impl Chrome {
    pub fn start(options: &Options, waiter: &Arc<Waiter>) -> Result<Self, OpenError> {
        // The flags are checked first. A page that is unsafe to open in a new Chrome is just as unsafe in one that is
        // already open.
        let (program, flags) = (find_chrome(options.chrome.as_deref())?, options.flags()?);
        let lasting = options.lasting_profile(&program);
        let free = lasting.as_deref().map(Profile::lock).transpose()?.flatten();
        let window = free.as_ref().and_then(|profile| pipes::rejoin(&profile.path));
        let profile = match (free, window, lasting) {
            (Some(profile), None, _) => profile,
            (Some(profile), Some(pipes), _) if !options.headless => {
                let connection = Connection::new(pipes, waiter);
                match version_of(&connection, COMMAND_LIMIT) {
                    Ok(version) => return Ok(Self { connection, version, headless: None, _profile: profile }),
                    // The window was just being closed.
                    Err(Error::Closed) => profile,
                    Err(Error::Blocked(_)) => return Err(Setup::ProfileOpen(profile.path).into()),
                    Err(other) => return Err(other.into()),
                }
            }
            (_, _, Some(path)) if !options.headless => return Err(Setup::ProfileBusy(path).into()),
            _ => Profile::temporary(&program)?,
        };
        Self::launch(&program, flags, profile, options.headless, waiter)
    }

    fn launch(
        program: &Path,
        flags: Vec<String>,
        profile: Profile,
        is_headless: bool,
        waiter: &Arc<Waiter>,
    ) -> Result<Self, OpenError> {
        let ours = [format!("--user-data-dir={}", profile.path.display()), "--remote-debugging-pipe".into()];
        let args = [&ours[..], &flags, &["about:blank".into()]].concat();
        let log = File::create(profile.path.join(LOG_FILE)).map_err(Setup::System)?;
        let unusable = |cause| Setup::Start { program: program.into(), profile: profile.path.clone(), cause };
        let (mut process, pipes) = pipes::start(program, &args, log, &profile.path, !is_headless).map_err(unusable)?;
        let connection = Connection::new(pipes, waiter);
        let version = version_of(&connection, START_LIMIT).map_err(|error| match error {
            Error::Closed => profile.why_it_ended(&mut process).into(),
            Error::Blocked(_) => Setup::ChromeFailed("it does not answer".into()).into(),
            other => OpenError::from(other),
        })?;
        let mut process = Some(process);
        if let Some(window) = process.take_if(|_| !is_headless) {
            window.release();
        }
        Ok(Self { connection, version, headless: process, _profile: profile })
    }
}

impl Drop for Chrome {
    fn drop(&mut self) {
        let Some(process) = &mut self.headless else { return };
        // Closing it properly saves the profile.
        self.connection.post(None, "Browser.close", json!({}));
        process.linger(END_LIMIT);
    }
}

fn version_of(connection: &Connection, limit: Duration) -> Result<String> {
    let about = connection.result_of(connection.post(None, "Browser.getVersion", json!({})), limit, |_| Ok(()))?;
    Ok(about["product"].as_str().unwrap_or_default().into())
}

impl Profile {
    /// Locks the profile. It gives nothing if another run holds the lock.
    fn lock(path: &Path) -> Result<Option<Self>, Setup> {
        let failed = |cause| Setup::Profile { path: path.into(), cause };
        let mut folder = DirBuilder::new();
        // The folder will hold logins, so only its owner may read it.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        let lock = folder.recursive(true).create(path).and_then(|()| File::create(path.join(LOCK_FILE)));
        let lock = lock.map_err(failed)?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        Ok(Some(Self { path: std::path::absolute(path).map_err(failed)?, _lock: Some(lock), _temporary: None }))
    }

    fn temporary(program: &Path) -> Result<Self, Setup> {
        let parent = snap_folder(program).unwrap_or_else(std::env::temp_dir);
        fs::create_dir_all(&parent)?;
        let folder = TempDir::with_prefix_in("sudoku-pilot-", parent)?;
        Ok(Self { path: folder.path().into(), _lock: None, _temporary: Some(folder) })
    }

    /// Why a Chrome on this profile has ended without an answer.
    fn why_it_ended(&self, process: &mut Process) -> Setup {
        process.linger(END_LIMIT);
        let log = fs::read_to_string(self.path.join(LOG_FILE)).unwrap_or_default();
        // A Chrome that finds another on its profile hands over to that one and exits with success. A headless one logs
        // an error instead.
        if !process.has_failed() || log.contains("ProcessSingleton") {
            return Setup::ProfileOpen(self.path.clone());
        }
        let line = log.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("it ended at once");
        Setup::ChromeFailed(line.rsplit("] ").next().unwrap_or(line).trim().into())
    }
}
