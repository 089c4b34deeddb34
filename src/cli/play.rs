use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::input::{Bad, Event, Input, InputArgs};
use super::{Exit, report};
use board::Position;
use game::{Game, Rules, StoredGame};
use hints::Level;
use play::{self, Draft, Failure, Landing, Scan, Server};

/// Play in your browser, offline, with hints that explain themselves
#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A puzzle file, a picture, a downloaded game, a link, the 81 characters, or - for standard input
    board: Option<OsString>,
    /// Start a new game: easy, medium, hard, expert or evil
    #[arg(long, value_name = "L", conflicts_with = "board")]
    level: Option<Level>,
    /// The kind of puzzle for --level
    #[arg(long, value_enum, default_value_t, requires = "level")]
    rules: super::RulesName,
    /// The port on 127.0.0.1; 0 takes any [default: that of a running server, else 8199, else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    data: DataArg,
    #[arg(skip)]
    checks_setup: bool,
}

impl Args {
    /// For a person who has just started the program, perhaps for the first time.
    pub fn of_newcomer() -> Self {
        Self { checks_setup: true, ..Self::default() }
    }
}

#[derive(Default, clap::Args)]
pub struct DataArg {
    /// Where games, preferences and progress are kept [default: sudoku-pilot in your data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl DataArg {
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        let folder = self.data_dir.clone().or_else(|| Some(dirs::data_dir()?.join("sudoku-pilot")));
        folder.context("this system names no data folder: choose one with --data-dir")
    }
}

const EXAMPLES: &str = "\
Examples:
  sudoku-pilot play                    continue a game, or choose a new one
  sudoku-pilot play --level hard       start a hard game
  sudoku-pilot play screenshot.png     play on from a picture";

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let folder = args.data.folder()?;
    let mut server =
        Server::on_disk(&folder).map_err(|failure| anyhow!("{failure} Or choose another folder with --data-dir."))?;
    server.checks_setup = args.checks_setup;
    let landing = match (args.board, args.level) {
        (Some(board), _) => match read_board(board, &server)? {
            Ok(landing) => landing,
            Err(bad) => {
                report(&bad);
                return Ok(bad.exit);
            }
        },
        (None, Some(level)) => {
            let deal = if args.rules == super::RulesName::Killer { Game::random_killer } else { Game::random };
            on_game(deal(level, fastrand::u64(..), Rules::default())?)
        }
        (None, None) => Landing::Start,
    };
    let (door, start) = server.door(args.port)?;
    server.problems()?.iter().for_each(report);
    server.land_on(landing)?;

    // The game is for the browser, so it goes on if nobody reads this.
    let _ = writeln!(std::io::stdout(), "{door}");
    match start {
        Some(_) => report(format_args!("Every move is saved in {}. Press Ctrl-C to stop.", folder.display())),
        None => report(format_args!("sudoku-pilot is running already on {}, at that address.", folder.display())),
    }
    if !args.no_open && open::that_detached(server.ticket(&door)?).is_err() {
        report("No browser could be started: open the address above in one.");
    }
    start.map(|start| server.serve(door, start)).transpose()?;
    Ok(Exit::Done)
}

/// The first board of the input.
fn read_board(board: OsString, server: &Server) -> anyhow::Result<Result<Landing, Bad>> {
    if let Some(landing) = picture(board.as_ref(), server) {
        return Ok(Ok(landing));
    }
    for event in InputArgs::single(board, Vec::new()).open() {
        return Ok(match event {
            Event::Pause => continue,
            Event::Bad(bad) => Err(bad),
            Event::Board(Input { game: Some(game), .. }) => Ok(Landing::Game(game.copy_named(None)?.into())),
            Event::Board(input) if !input.doubts.is_empty() || input.unread_rules.is_some() => {
                input.position().map(|position| {
                    let draft = Draft { remark: input.unread_rules.clone(), ..position.clone().into() };
                    Landing::Draft(draft.with_doubts(input.doubts).into())
                })
            }
            Event::Board(input) => input
                .position()
                .and_then(|position| new_game(position, server).map(on_game).map_err(|why| Bad::no(&input, why))),
        });
    }
    bail!("the input holds no puzzle")
}

/// A picture that is not read for sure can be corrected on the page.
fn picture(path: &Path, server: &Server) -> Option<Landing> {
    // A pipe can be read only once, so it is left to the common reader, as is saying why a file is no good.
    let bytes = path.is_file().then(|| play::read_capped(path))?.ok().filter(|bytes| vision::is_picture(bytes))?;
    let scan = Scan::of(&bytes).ok()?;
    let game = (!scan.draft.has_doubts()).then(|| new_game(&scan.draft.position, server).ok()).flatten();
    Some(game.map_or_else(|| Landing::Scan(scan.into()), on_game))
}

/// A killer that is slow to solve shows its progress meanwhile.
fn new_game(position: &Position, server: &Server) -> Result<Game, Failure> {
    let style = ProgressStyle::with_template("Checking the puzzle: about {pos}% searched. Ctrl-C stops.");
    let bar =
        ProgressBar::new(100).with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear);
    loop {
        match server.verdict_on(position) {
            Err(Failure::Working { percent }) => bar.set_position(percent.into()),
            verdict => return Ok(Game::knowing(position, verdict?, Rules::default())?),
        }
    }
}

fn on_game(game: Game) -> Landing {
    Landing::Game(StoredGame::from(game).into())
}
