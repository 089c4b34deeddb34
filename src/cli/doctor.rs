//! `doctor`: check Chrome, its driver and the model, or our assumptions about a page.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use image::{ImageFormat, Rgb, RgbImage};

use super::browse::{BrowserArgs, print_json, say_waiting};
use super::output::write_file;
use super::{Exit, report};
use board::{Digit, NINE};
use chrome::{Browser, OpenError, Options, Pages, Setup, block_on, find_chrome};
use coach::inspection::{self, Finding};
use vision::{Lattice, read_cell};

const TIMEOUT: Duration = Duration::from_secs(60);
const NO_DRIVER: &str = "none is needed: only --attach uses chromedriver";

const EXAMPLES: &str = "\
Examples:
  sudoku-pilot doctor                          is everything installed?
  sudoku-pilot doctor --site --report report   does sudoku.com still look as we expect? Save a bug report
  sudoku-pilot doctor --site --demo            the same checks on the built-in practice page";

/// Check Chrome, its driver and the model, and say how to fix what is missing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Open the page, type nothing, and report which of our assumptions hold
    #[arg(long)]
    site: bool,

    /// Save the findings in this folder, with a picture of the board alone
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,

    /// Print each finding as a line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    browser: BrowserArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (findings, picture) = if args.site || args.browser.names_a_page() {
        let (tab, timeout) = (args.browser.open()?, args.browser.timeout.unwrap_or(TIMEOUT));
        let inspection = block_on(inspection::run(&tab, timeout, &say_waiting))?;
        (inspection.findings, inspection.picture)
    } else {
        (check_installation(&args.browser)?, None)
    };
    let line = |Finding { check, ok, detail }: &Finding| {
        format!("{:<6}{check:<13}{detail}\n", if *ok { "ok" } else { "FAIL" })
    };
    let text: String = findings.iter().map(line).collect();
    match args.json {
        true => findings.iter().try_for_each(print_json)?,
        false => io::stdout().write_all(text.as_bytes())?,
    }
    if let Some(folder) = &args.report {
        let file = save(folder, &text, picture);
        let file = file.with_context(|| format!("cannot save the report in {}", folder.display()))?;
        report(format_args!("Saved the report in {}", file.display()));
    }
    Ok(if findings.iter().all(|finding| finding.ok) { Exit::Done } else { Exit::No })
}

/// Really starts a headless Chrome, or the driver for one to attach to, but downloads nothing.
fn check_installation(args: &BrowserArgs) -> Result<Vec<Finding>, OpenError> {
    let options = Options { headless: true, on_download: None, ..args.options(Pages::Ours) };
    let place =
        options.attach.clone().or_else(|| Some(find_chrome(options.chrome.as_deref()).ok()?.display().to_string()));
    let place = place.unwrap_or_default();
    let (chrome, driver) = match Browser::open(&options) {
        Ok(browser) => {
            let driver = browser.driver().map_or(NO_DRIVER.into(), |program| program.display().to_string());
            (Ok(format!("{} at {place}", browser.version())), Ok(driver))
        }
        Err(OpenError::Setup(fault @ Setup::Driver { .. })) => (Ok(place), Err(fault.to_string())),
        Err(OpenError::Setup(fault)) if options.attach.is_none() => (Err(fault), Ok(NO_DRIVER.into())),
        Err(OpenError::Setup(fault)) => (Err(fault), Err("the driver cannot be tried until Chrome runs".into())),
        Err(error) => return Err(error),
    };
    Ok(vec![
        Finding::new("Chrome", chrome),
        Finding::new("driver", driver),
        Finding::new("model", check_model()),
        Finding::new("config", args.sites().map(|_| "usable")),
    ])
}

/// Has the model read a 7 that is drawn with two strokes.
fn check_model() -> Result<&'static str, &'static str> {
    let picture = RgbImage::from_fn(50, 50, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let is_bar = (17.0..34.0).contains(&x) && (13.0..16.0).contains(&y);
        let is_stem = (13.0..38.0).contains(&y) && (x - (32.5 - (y - 13.0) * 0.42)).abs() < 1.7;
        Rgb([if is_bar || is_stem { 0 } else { 255 }; 3])
    });
    let reading = read_cell(&picture, &Lattice::even(0.0, 0.0, 450.0, 450.0), NINE.nth(0));
    match reading.digit.map(Digit::get) {
        Some(7) => Ok("built in, and reads a test digit"),
        _ => Err("it misreads a test digit: install sudoku-pilot again"),
    }
}

/// Saves a report, and gives its file. Files that are already in the folder are kept, so a second report is
/// `report-2.txt`.
fn save(folder: &Path, findings: &str, picture: Option<RgbImage>) -> anyhow::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let suffixes = std::iter::once(String::new()).chain((2..).map(|number: u64| format!("-{number}")));
    let [report_file, picture_file] = suffixes
        .map(|suffix| [format!("report{suffix}.txt"), format!("board{suffix}.png")].map(|name| folder.join(name)))
        .find(|files| !files.iter().any(|file| file.exists()))
        .expect("the numbers never run out");
    let heading = format!("sudoku-pilot {} on {}\n\n", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    write_file(&report_file, [&heading, findings].concat().as_bytes())?;
    if let Some(picture) = picture {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        write_file(&picture_file, png.get_ref())?;
    }
    Ok(report_file)
}
