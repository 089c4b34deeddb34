//! `coach`: show hints on a live page while the person plays.

use std::cell::OnceCell;
use std::io::{self, Write};
use std::path::PathBuf;

use super::browse::{BrowserArgs, print_json, save_screenshot, say_waiting};
use super::{Exit, report};
use crate::browser::Error;
use crate::browser::coach::{self, Event};

const EXAMPLES: &str = "\
Keys, on the page:
  h  where to look; again for why     s  place the next naked single     Escape  clear the hint
  H  make the move                    S  place them all

Examples:
  sudoku-pilot coach --demo --level expert      try it on the built-in practice page
  sudoku-pilot coach                            play on sudoku.com
  sudoku-pilot coach --attach 127.0.0.1:9222    join the game that your Chrome shows

It stays until you close the window or press Ctrl-C.
This is for practice and learning, not for a site's tournaments.";

/// Show hints on a live page while you play
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Save the page at the end, as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,

    /// Print a line of JSON as each thing happens
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    browser: BrowserArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let mut page = match args.browser.open(true) {
        Err(Error::Interrupted) => return Ok(Exit::Done),
        opened => opened?,
    };
    report("Coaching. On the page, press h for a hint. Ctrl-C ends this.");
    let failure = OnceCell::new();
    let emit = |event: Event| {
        if let Err(error) = if args.json { print_json(&event) } else { describe(&event) } {
            let _ = failure.set(error);
        }
    };
    let end = coach::run(&mut page, args.browser.timeout, &emit, &|| failure.get().is_none());
    if let Some(error) = failure.into_inner() {
        return Err(error.into());
    }
    if !matches!(end, Error::Interrupted) {
        report(format_args!("Stopped: {end}"));
    }
    if let (Some(path), Error::Interrupted | Error::TimedOut(_)) = (&args.screenshot, &end) {
        save_screenshot(&page, path)?;
    }
    Ok(if matches!(end, Error::Interrupted | Error::Closed) { Exit::Done } else { Exit::No })
}

fn describe(event: &Event) -> io::Result<()> {
    match *event {
        Event::Board(_) => {}
        Event::Hint { level, step } => writeln!(io::stdout(), "{}: {}", step.title, coach::words(step, level))?,
        Event::Waiting { reason } => say_waiting(reason),
        Event::Won => writeln!(io::stdout(), "Won.")?,
    }
    Ok(())
}
