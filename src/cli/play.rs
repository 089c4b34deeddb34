//! `play`: serve the play page, and open it in the browser.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::input::{Bad, Event, Input, InputArgs};
use super::recipe::RecipeArgs;
use super::{Exit, report};
use board::Position;
use game::{Contest, Game, StoredGame};
use generate::Variant;
use hints::Level;
use play::{Draft, Failure, Landing, LocalServer, Scan};

/// Play in your browser, offline, with hints that explain themselves
#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A puzzle file, a picture, a downloaded game, a link, the 81 characters, or - for standard input
    board: Option<OsString>,
    /// Start a new game: easy, medium, hard, expert or evil
    #[arg(long, value_name = "L", conflicts_with = "board")]
    level: Option<Level>,
    #[command(flatten)]
    kind: RecipeArgs,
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
    /// The arguments for a person who has started the program without any, perhaps for the first time.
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
  sudoku-pilot play --level easy --size 6 --rules thermo
  sudoku-pilot play screenshot.png     play on from a picture";

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let RecipeArgs { size, rules } = &args.kind;
    let are_added = args.board.is_some() && rules.iter().all(|rule| Variant::UNDRAWN.contains(rule));
    let is_new = args.level.is_some();
    ensure!(
        is_new || size.is_none() && (rules.is_empty() || are_added),
        "that kind of puzzle is made anew: add --level"
    );
    let folder = args.data.folder()?;
    let server = LocalServer::new(&folder, args.checks_setup)
        .map_err(|failure| anyhow!("{failure} Or choose another folder with --data-dir."))?;
    let landing = match (args.board, args.level) {
        (Some(board), _) => match read_board(board, rules, &server)? {
            Ok(landing) => landing,
            Err(bad) => {
                report(&bad);
                return Ok(bad.exit);
            }
        },
        (None, Some(level)) => on_game(Game::random(level, fastrand::u64(..), args.kind.or(Variant::Classic))?),
        (None, None) => Landing::Start,
    };
    let (door, start) = server.door(args.port)?;
    server.problems()?.iter().for_each(report);
    server.land_on(landing)?;

    // The game is played in the browser, so a closed standard output is not an error.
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

/// Stores a coached game, and opens its board or its review in the browser. If no server runs on the data folder, one is
/// started that lasts as long as this process. Returns where the player finds it.
pub fn open_coached(data: &DataArg, game: &Game) -> anyhow::Result<String> {
    let server = LocalServer::new(&data.folder()?, false)?;
    let (door, start) = server.door(None)?;
    server.land_on(Landing::for_coached(game))?;
    report(format_args!("The {} is at {door}", if game.outcome().is_some() { "review" } else { "game" }));
    let is_open = open::that_detached(server.ticket(&door)?).is_ok();
    start.map(|start| std::thread::spawn(move || server.serve(door, start)));
    // The panel lies in somebody else's page, so it must not show the address, which holds a secret.
    ensure!(is_open, "No browser could be started. Run “sudoku-pilot play”, and find this game on the start screen.");
    Ok("in your usual browser".into())
}

/// Chooses the screen for the first board of the input.
fn read_board(board: OsString, rules: &[Variant], server: &LocalServer) -> anyhow::Result<Result<Landing, Bad>> {
    if let Some(scan) = rules.is_empty().then(|| scan(board.as_ref())).flatten() {
        // A picture that was not read for sure, or cannot be played as it was read, is corrected in the editor.
        return Ok(Ok(match (!scan.needs_a_look()).then(|| new_game(&scan.draft.position, server)) {
            Some(Ok(game)) => on_game(game),
            _ => Landing::Draft(server.keep_picture(scan)?.into()),
        }));
    }
    for event in InputArgs::single(board, Vec::new()).also_under(rules).open() {
        return Ok(match event {
            Event::Pause => continue,
            Event::Bad(bad) => Err(bad),
            Event::Board(Input { game: Some(game), .. }) => Ok(Landing::Game(game.copy_named(None)?.into())),
            Event::Board(input) => {
                let position: &Position = &input.puzzle;
                let is_in_doubt = !input.doubts.is_empty() || input.unread_rules.is_some();
                if is_in_doubt {
                    let draft = Draft { remark: input.unread_rules.clone(), ..position.clone().into() };
                    Ok(Landing::Draft(draft.with_doubts(input.doubts).into()))
                } else {
                    new_game(position, server).map(on_game).map_err(|why| Bad::no(&input, why))
                }
            }
        });
    }
    bail!("the input holds no puzzle")
}

/// Reads a file that is a picture of a board. Everything else is left to the reader that all commands share, which also
/// explains why a picture cannot be used.
fn scan(path: &Path) -> Option<Scan> {
    // A pipe can be read only once, so we do not look into one here.
    let bytes = path.is_file().then(|| play::read_capped(path))?.ok().filter(|bytes| vision::is_picture(bytes))?;
    Scan::of(&bytes).ok()
}

/// Solves the puzzle and starts a game on it. While a slow killer is being solved, its progress is shown.
fn new_game(position: &Position, server: &LocalServer) -> Result<Game, Failure> {
    let style = ProgressStyle::with_template("Checking the puzzle: about {pos}% searched. Ctrl-C stops.");
    let bar =
        ProgressBar::new(100).with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear);
    loop {
        match server.verdict_on(position) {
            Err(Failure::Working { percent }) => bar.set_position(percent.into()),
            verdict => return Ok(Game::knowing(position, verdict?, Contest::default())?),
        }
    }
}

fn on_game(game: Game) -> Landing {
    Landing::Game(StoredGame::from(game).into())
}
