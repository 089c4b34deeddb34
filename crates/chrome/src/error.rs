//! Why a browser or a page could not be opened.

use std::path::PathBuf;

use coach::sites::sudoku_com::KILLER_LEVELS;

const INSTALL_CHROME: &str = match (cfg!(target_os = "macos"), cfg!(windows)) {
    (true, _) => "run `brew install --cask google-chrome`",
    (_, true) => "run `winget install Google.Chrome`",
    _ => "install it (on Debian: `sudo apt install chromium`)",
};

/// What keeps a job from starting. Each message ends by saying what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Setup {
    #[error("Chrome was not found, nor Chromium, Edge or Brave: {}, or name it with --chrome", INSTALL_CHROME)]
    NoChrome,
    #[error("cannot run {}: {cause}. Check the path given to {flag}", program.display())]
    Program { program: PathBuf, flag: &'static str, cause: String },
    #[error(
        "cannot run {} on the profile {}: {cause}. Name another with --chrome or --profile",
        program.display(),
        profile.display()
    )]
    Start { program: PathBuf, profile: PathBuf, cause: std::io::Error },
    #[error(
        "as root, Chrome runs only without its sandbox, and a website could then take over this machine: run this as an \
         ordinary user, or accept the risk with --chrome-arg=--no-sandbox"
    )]
    Root,
    #[error("Chrome did not start ({0}). With no display, add --headless")]
    ChromeFailed(String),
    #[error("no Chrome answers at {0}: start it with --remote-debugging-port and a --user-data-dir of its own")]
    NoAnswer(String),
    #[error("{cause}. Install {wanted}, or name it with --driver")]
    Driver { cause: String, wanted: String },
    #[error("the profile {} is in use by another run: end that run, or choose another with --profile", .0.display())]
    ProfileBusy(PathBuf),
    #[error(
        "the profile {} is open in a Chrome that we cannot reach: close its windows, or choose another with --profile",
        .0.display()
    )]
    ProfileOpen(PathBuf),
    #[error("cannot use the profile {}: {cause}. Choose another with --profile", path.display())]
    Profile { path: PathBuf, cause: std::io::Error },
    #[error("cannot use the config file {}: {cause}", path.display())]
    Config { path: PathBuf, cause: String },
    #[error("cannot open {url}: {cause}. Check the address and the connection")]
    Address { url: String, cause: String },
    #[error("killer has no level {0}: choose one of {levels}", levels = KILLER_LEVELS.join(", "))]
    KillerLevel(String),
    #[error("the system refused a resource: {0}")]
    System(#[from] std::io::Error),
}

/// Why there is no tab to work in.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Setup(#[from] Setup),
    /// The browser was closed or stopped answering, or we were interrupted.
    #[error(transparent)]
    Stopped(#[from] coach::Error),
}
