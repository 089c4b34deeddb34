//! `autosolve`: read a live page, solve it and type the solution in.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::browse::{BrowserArgs, print_json, save_screenshot, say_waiting};
use super::output::Picture;
use super::{Exit, report};
use board::Position;
use chrome::{ChromeTab, OpenError, block_on};
use coach::autosolve::{Autosolve, Finish, Summary};
use coach::tab::Tab;
use coach::{Error, rows};

/// The usual wait for a readable board. It is long enough for a slow load and an advert after it.
const TIMEOUT: Duration = Duration::from_secs(120);

const EXAMPLES: &str = "\
Examples:
  sudoku-pilot autosolve --demo --pace 100          watch it win on the built-in practice page
  sudoku-pilot autosolve --level hard               open a hard game on sudoku.com, and win it
  sudoku-pilot autosolve --attach 127.0.0.1:9222    finish the game that your Chrome shows

While it types, the page gets none of your keys and clicks, and Escape stops it.
The timeout is 120 seconds unless you set one.
This is for practice and learning, not for a site's tournaments.";

/// Read a live page, solve it and type the solution in
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pause between digits, to watch it work
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pace: u32,

    /// Do not ask, even when one more mistake would end the game
    #[arg(long)]
    yes: bool,

    /// Save the page at the end, as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,

    /// End with the result as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    browser: BrowserArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.screenshot.iter().try_for_each(|path| Picture::Screenshot.may_be_saved_as(path))?;
    let started = Instant::now();
    let (summary, saved) = match args.browser.open() {
        Ok(tab) => (play(&args, &tab, started.elapsed()), args.screenshot.map(|path| save_screenshot(&tab, &path))),
        Err(OpenError::Setup(error)) => return Err(error.into()),
        Err(OpenError::Stopped(error)) => (Summary::stopped(&error), None),
    };
    print(&summary, args.json)?;
    match (summary.status, saved.transpose()) {
        (Finish::Stopped, saved) => {
            saved.err().into_iter().for_each(|error| report(format_args!("{error:#}")));
            Ok(Exit::No)
        }
        (_, saved) => saved.map(|_| Exit::Done),
    }
}

fn play(args: &Args, tab: &ChromeTab, opening: Duration) -> Summary {
    let autosolve = Autosolve {
        timeout: args.browser.timeout.unwrap_or(TIMEOUT),
        pace: Duration::from_millis(args.pace.into()),
        only: None,
        on_wait: &say_waiting,
        confirm: &|board| Box::pin(async move { Ok(args.yes || ask(&board, tab).await?) }),
    };
    block_on(autosolve.run(tab, opening))
}

fn print(summary: &Summary, json: bool) -> io::Result<()> {
    let typed = format!("{} digit{}", summary.typed, if summary.typed == 1 { "" } else { "s" });
    if let Some(reason) = &summary.reason {
        report(format_args!("Stopped after {typed}: {reason}"));
    }
    if let Some(cell) = summary.unseen {
        report(format_args!("A key was sent for {cell}, and its effect was never seen: check that cell."));
    }
    let seconds = summary.ms.typing as f64 / 1000.0;
    match summary.status {
        _ if json => print_json(summary),
        Finish::Won => writeln!(io::stdout(), "Won: typed {typed} in {seconds:.1} s."),
        Finish::Filled => writeln!(io::stdout(), "Filled: typed {typed} in {seconds:.1} s. The page shows no verdict."),
        Finish::Stopped => Ok(()),
    }
}

/// Asks on the terminal. If the input is a pipe, we wait only two seconds for the answer, since nobody may ever write
/// to it.
async fn ask(board: &Position, tab: &ChromeTab) -> Result<bool, Error> {
    report(format_args!("One more mistake would end this game. I read the board as:\n\n{}\n", rows(board)));
    report("Is that what the page shows? [y/N]");
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || sender.send(io::stdin().lines().next()));
    let asked = Instant::now();
    while io::stdin().is_terminal() || asked.elapsed() < Duration::from_secs(2) {
        match answers.recv_timeout(Duration::from_millis(50)) {
            Ok(Some(Ok(answer))) => return Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")),
            // This fails once Ctrl-C has been pressed.
            Err(RecvTimeoutError::Timeout) => tab.sleep(Duration::ZERO).await?,
            _ => break,
        }
    }
    Ok(false)
}
