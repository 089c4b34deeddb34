//! Which browser to use, and the flags to start it with.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use reqwest::Url;

use super::places;
use crate::error::Setup;

const PROFILE: &str = "--user-data-dir=";
const DISABLE_FEATURES: &str = "--disable-features=";
const NO_SANDBOX: &str = "--no-sandbox";

/// Which browser to use, and how.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub attach: Option<String>,
    pub headless: bool,
    pub chrome: Option<PathBuf>,
    pub chrome_args: Vec<String>,
    pub driver: Option<PathBuf>,
    pub profile: Option<PathBuf>,
    /// This is called with the name of a missing driver before that is downloaded. Without it, nothing is downloaded.
    pub on_download: Option<fn(&str)>,
    pub pages: Pages,
}

/// Where the pages that we will open come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pages {
    /// Only our practice page, which needs no network and no login.
    Ours,
    /// A server on this machine.
    Loopback,
    #[default]
    Anywhere,
}

impl Pages {
    pub fn at(address: &str) -> Self {
        let is_loopback = |host: &str| {
            host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        };
        let is_near = Url::parse(address).is_ok_and(|url| url.host_str().is_some_and(is_loopback));
        if is_near { Self::Loopback } else { Self::Anywhere }
    }
}

impl Options {
    /// Whether Chrome would have to run without its sandbox, and the person has not asked for that.
    pub fn lacks_sandbox_unasked(&self) -> bool {
        self.attach.is_none() && is_root() && !self.chrome_args.iter().any(|arg| arg == NO_SANDBOX)
    }

    /// The profile that lasts from run to run. Google's Chrome cannot be driven on the person's usual profile, so we
    /// keep our own.
    pub(super) fn lasting_profile(&self, program: &Path) -> Option<PathBuf> {
        let in_args = self.chrome_args.iter().rev().find_map(|arg| arg.strip_prefix(PROFILE));
        let ours = places::lasting_profile(program).filter(|_| !(self.headless && self.pages == Pages::Ours));
        self.profile.clone().or(in_args.map(PathBuf::from)).or(ours)
    }

    /// Chrome's flags, except for its profile and its pipes. It fails where they would be unsafe.
    pub(super) fn flags(&self) -> Result<Vec<String>, Setup> {
        let mut flags = vec!["--no-first-run", "--no-default-browser-check", "--disable-sync"];
        // A window behind the terminal must go on drawing, or there is nothing to read.
        flags.extend(["--window-size=1366,900", "--disable-backgrounding-occluded-windows"]);
        flags.extend(self.headless.then_some("--headless"));
        match (self.lacks_sandbox_unasked(), self.pages) {
            (true, Pages::Anywhere) => return Err(Setup::Root),
            (true, _) => flags.push(NO_SANDBOX),
            (false, _) => {}
        }
        if cfg!(windows) {
            // Without these the browser may start itself again, and the new process would not have our pipes.
            flags.extend(["--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"]);
        }
        if self.pages == Pages::Ours {
            flags.extend(["--disable-background-networking", "--disable-component-update"]);
        }
        // Edge would sign a fresh profile in to the person's Microsoft account. Chrome heeds only the last list of
        // features, so ours and the person's are joined.
        let theirs = self.chrome_args.iter().map(String::as_str);
        let features = theirs.clone().filter_map(|arg| arg.strip_prefix(DISABLE_FEATURES));
        let disabled = format!("{DISABLE_FEATURES}{}", features.chain(["msImplicitSignin"]).join(","));
        flags.extend(theirs.filter(|arg| !arg.starts_with(PROFILE) && !arg.starts_with(DISABLE_FEATURES)));
        Ok(flags.into_iter().map(String::from).chain([disabled]).collect())
    }
}

/// Chrome refuses to run its sandbox as root.
#[cfg(unix)]
fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

#[test]
fn only_a_loopback_host_counts_as_loopback() {
    for address in ["http://localhost:80/", "http://127.0.0.2/", "https://[::1]:8/a"] {
        assert_eq!(Pages::at(address), Pages::Loopback, "{address}");
    }
    for address in ["http://localhost.invalid/", "http://127.0.0.1.invalid/", "http://127.0.0.1@a.invalid/", "data:,"] {
        assert_eq!(Pages::at(address), Pages::Anywhere, "{address}");
    }
}
