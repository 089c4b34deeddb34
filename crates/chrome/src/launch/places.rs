//! Where browsers are installed, and where each may keep a profile.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Setup;

/// Each browser's commands on Linux, its application on macOS, and its program on Windows, in order of preference.
const BROWSERS: [(&[&str], &str, &str); 4] = [
    (&["google-chrome", "google-chrome-stable", "chrome"], "Google Chrome", r"Google\Chrome\Application\chrome.exe"),
    (&["chromium", "chromium-browser"], "Chromium", r"Chromium\Application\chrome.exe"),
    (&["microsoft-edge", "microsoft-edge-stable"], "Microsoft Edge", r"Microsoft\Edge\Application\msedge.exe"),
    (&["brave-browser", "brave"], "Brave Browser", r"BraveSoftware\Brave-Browser\Application\brave.exe"),
];

/// The browser that is named, or else the first in the usual places of Linux, macOS and Windows.
pub fn find_chrome(named: Option<&Path>) -> Result<PathBuf, Setup> {
    if let Some(program) = named {
        let missing = |_| Setup::Program { program: program.into(), flag: "--chrome", cause: "no such program".into() };
        return which::which(program).map_err(missing);
    }
    let places_of = |(commands, application, program): (&'static [&str], &'static str, &'static str)| {
        let folders = [Some("/".into()), dirs::home_dir()].into_iter().flatten();
        let on_macos = folders
            .map(move |it: PathBuf| it.join(format!("Applications/{application}.app/Contents/MacOS/{application}")));
        let folders = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(std::env::var_os);
        commands.iter().map(PathBuf::from).chain(on_macos).chain(folders.map(move |it| Path::new(&it).join(program)))
    };
    BROWSERS.into_iter().flat_map(places_of).find_map(|place| which::which(place).ok()).ok_or(Setup::NoChrome)
}

/// Where the profile that lasts from run to run is kept. Browsers of different makers cannot share one.
pub fn lasting_profile(program: &Path) -> Option<PathBuf> {
    let name = program.file_name()?.to_string_lossy().to_lowercase();
    let maker = ["edge", "brave"].into_iter().find(|maker| name.contains(maker)).unwrap_or("chrome");
    Some(snap_folder(program).or_else(dirs::data_local_dir)?.join("sudoku-pilot").join(maker))
}

/// The folder that a snap shares with us, if the browser is a snap. A snap cannot write to hidden folders in the home,
/// and has a `/tmp` of its own.
pub fn snap_folder(program: &Path) -> Option<PathBuf> {
    let name = match fs::canonicalize(program).ok()?.ends_with("snap") {
        true => program.file_name()?.to_owned(),
        // Ubuntu's `chromium-browser` is a short script that starts the snap.
        false => {
            let is_short = program.metadata().ok()?.len() < 10_000;
            (is_short && fs::read_to_string(program).ok()?.contains("/snap/bin/chromium")).then(|| "chromium".into())?
        }
    };
    Some(dirs::home_dir()?.join("snap").join(name).join("common"))
}
