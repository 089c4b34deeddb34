//! Finds or downloads the driver that matches a Chrome, starts it, and attaches it.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use reqwest::Url;
use thirtyfour::manager::Status;
use thirtyfour::{Capabilities, WebDriver};
use tokio::sync::mpsc::unbounded_channel;

use super::devtools::DevTools;
use super::failure::summary;
use super::vendor::Vendor;
use crate::error::{OpenError, Setup};
use crate::launch::options::Options;
use crate::launch::process::Process;
use coach::Result;

const VERSION_LIMIT: Duration = Duration::from_secs(5);
const START_LIMIT: Duration = Duration::from_secs(15);
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(90);
/// The variable that names another server to download drivers from.
const MIRROR: &str = "SUDOKU_PILOT_DRIVER_MIRROR";

pub struct Driver {
    pub session: WebDriver,
    pub program: PathBuf,
    _process: Process,
}

impl Drop for Driver {
    fn drop(&mut self) {
        // Killing the driver ends the session. Asking it to could hang on a page that does not answer.
        let _ = self.session.clone().leak();
    }
}

/// The steps towards a driver for one Chrome.
pub struct Search<'a> {
    /// What the browser calls itself.
    pub version: &'a str,
    pub devtools: &'a DevTools,
}

impl Search<'_> {
    pub fn start(&self, options: &Options) -> Result<Driver, OpenError> {
        let program = self.find(options)?;
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|free| free.local_addr());
        let address = port.map_err(Setup::System)?;
        let mut command = Command::new(&program);
        command.arg(format!("--port={}", address.port()));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let cannot = |what: &str| self.failure(format!("the driver {} {what}", program.display()));
        let mut process = Process::spawn_bound(command).map_err(|cause| cannot(&format!("does not run: {cause}")))?;

        let waiter = &self.devtools.waiter;
        let has_listened = waiter.poll(START_LIMIT, || match process.has_ended() {
            true => Ok(Some(false)),
            false => Ok(TcpStream::connect(address).ok().map(|_| true)),
        });
        if !has_listened?.ok_or_else(|| cannot("does not answer"))? {
            return Err(cannot("ended at once"));
        }
        let builder = WebDriver::builder(format!("http://{address}"), self.capabilities());
        let session = waiter.within(START_LIMIT, builder.client(self.devtools.client.clone()).connect())?;
        let session = session.ok_or_else(|| cannot("does not answer, or the page has a dialog open"))?;
        let session = session.map_err(|error| cannot(&format!("cannot drive this Chrome: {}", summary(&error))))?;
        Ok(Driver { session, program, _process: process })
    }

    fn find(&self, options: &Options) -> Result<PathBuf, OpenError> {
        let wanted = major(self.version);
        let Some(named) = &options.driver else {
            return match which::which(self.vendor().driver) {
                Ok(program) if self.version_of(&program)? == wanted => Ok(program),
                _ => self.cached_or_downloaded(options),
            };
        };
        match self.version_of(named)? {
            Some(found) if Some(found) != wanted => {
                let chrome = self.version;
                Err(self.failure(format!("the driver {} is version {found}, and Chrome is {chrome}", named.display())))
            }
            _ => Ok(named.clone()),
        }
    }

    fn version_of(&self, program: &Path) -> Result<Option<u32>, OpenError> {
        let output = tempfile::NamedTempFile::new().map_err(Setup::System)?;
        let mut command = Command::new(program);
        command.arg("--version").stdin(Stdio::null());
        command.stdout(output.reopen().map_err(Setup::System)?).stderr(Stdio::null());
        let Ok(mut process) = Process::spawn(command) else { return Ok(None) };
        self.devtools.waiter.poll(VERSION_LIMIT, || Ok(process.has_ended().then_some(())))?;
        Ok(std::fs::read_to_string(output.path()).ok().as_deref().and_then(major))
    }

    /// The driver from an earlier download, which needs no network, or else a new download.
    fn cached_or_downloaded(&self, options: &Options) -> Result<PathBuf, OpenError> {
        if let Ok(program) = self.ask_manager(false)? {
            return Ok(program);
        }
        let Some(announce) = options.on_download else {
            return Err(self.failure("no matching driver is on PATH, so the first run will try to download one".into()));
        };
        announce(&format!("{} for {}", self.vendor().driver, self.version));
        let failure = |cause| self.failure(format!("no matching driver is on PATH, and the download failed ({cause})"));
        self.ask_manager(true)?.map_err(failure)
    }

    /// Has thirtyfour's manager find or download the driver, and stops the manager before it starts that driver. A
    /// driver that the manager starts would die at Ctrl-C, and would be reached through the system's proxy.
    fn ask_manager(&self, online: bool) -> Result<Result<PathBuf, String>> {
        let (sender, mut programs) = unbounded_channel();
        let mut manager = WebDriver::managed(self.capabilities()).offline_mode(!online).on_status(move |status| {
            if let Status::DriverCacheHit { path, .. } | Status::DriverArchiveExtracted { path, .. } = status {
                let _ = sender.send(path.clone());
            }
        });
        if let Some(mirror) = std::env::var(MIRROR).ok().and_then(|mirror| mirror.parse::<Url>().ok()) {
            manager = manager.chrome_metadata_mirror(mirror.clone()).edge_downloads_mirror(mirror);
        }
        let version = self.version.rsplit('/').next().unwrap_or_default();
        // Any cached driver of the same major version fits.
        let version = if online { version } else { version.split('.').next().unwrap_or_default() };
        let fetch = async {
            // This runs in a task of its own, since the manager panics on a system with no root certificates.
            let mut task = tokio::spawn(manager.exact(version).into_future());
            let found = tokio::select! {
                biased;
                Some(program) = programs.recv() => Ok(program),
                ended = &mut task => Err(match ended {
                    Ok(Err(error)) => summary(&error),
                    _ => "TLS could not be set up".into(),
                }),
            };
            task.abort();
            found
        };
        Ok(self.devtools.waiter.within(DOWNLOAD_LIMIT, fetch)?.unwrap_or_else(|| Err("it took too long".into())))
    }

    fn vendor(&self) -> Vendor {
        Vendor::of(self.version)
    }

    fn capabilities(&self) -> Capabilities {
        self.vendor().capabilities(&self.devtools.address)
    }

    fn failure(&self, cause: String) -> OpenError {
        let (Vendor { driver, where_to_get_it, .. }, major) = (self.vendor(), major(self.version).unwrap_or_default());
        Setup::Driver { cause, wanted: format!("{driver} {major} ({where_to_get_it})") }.into()
    }
}

/// The first number of a version like `ChromeDriver 156.0.1` or `Chrome/156.0.1`.
fn major(version: &str) -> Option<u32> {
    version.split([' ', '/']).find_map(|word| word.split_once('.')?.0.parse().ok())
}
