//! The command line: a file for each command, which takes arguments, calls the library and prints.

mod analyse;
mod autosolve;
mod browse;
mod coach;
mod completions;
mod convert;
mod doctor;
mod generate;
mod hint;
mod input;
mod output;
mod patience;
mod play;
mod rate;
mod recipe;
mod scan;
mod solve;
mod threads;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;

use clap::{Parser, Subcommand};
use itertools::Itertools;

/// A Sudoku assistant: coaches you on a live page, reads pictures, explains steps and solves fast
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  sudoku-pilot                         the start screen, in your browser
  sudoku-pilot coach                   hints on sudoku.com while you play
  sudoku-pilot autosolve --demo        watch it win on the built-in practice page
  sudoku-pilot hint screenshot.png     explain the next step of a pictured board
  sudoku-pilot solve puzzles.txt       solve every puzzle in a file

Exit codes: 0 all done, 1 some answer is no, 2 it could not run.";

#[derive(Subcommand)]
enum Command {
    Coach(coach::Args),
    Autosolve(autosolve::Args),
    Scan(scan::Args),
    Solve(solve::Args),
    Hint(hint::Args),
    Rate(rate::Args),
    Analyse(analyse::Args),
    Generate(generate::Args),
    Convert(convert::Args),
    Play(play::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

/// How a command ended, as its exit code. With several inputs, the highest code is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    /// All done.
    #[default]
    Done = 0,
    /// It ran, and some answer is no.
    No = 1,
    /// It could not run, or some input could not be read.
    Failed = 2,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    // A double click starts the program in a terminal with no arguments, so that opens the start screen. A script that
    // gives no arguments gets the usage message instead.
    let is_newcomer = std::env::args_os().len() == 1 && io::stdin().is_terminal() && io::stdout().is_terminal();
    let command = if is_newcomer { Command::Play(play::Args::of_newcomer()) } else { parse_command() };
    let result = match command {
        Command::Coach(args) => coach::run(args),
        Command::Autosolve(args) => autosolve::run(args),
        Command::Scan(args) => scan::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Hint(args) => hint::run(args),
        Command::Rate(args) => rate::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Play(args) => play::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions(args) => completions::run(args),
    };
    let exit = result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Exit::Done;
        }
        report(format_args!("error: {error:#}"));
        Exit::Failed
    });
    ExitCode::from(exit as u8)
}

/// Parses the arguments, or exits with a message. If a board stands in the place of the command, the message shows what
/// can be done with that board.
fn parse_command() -> Command {
    Cli::try_parse().map(|cli| cli.command).unwrap_or_else(|error| {
        let first = std::env::args_os().nth(1).unwrap_or_default();
        let is_board = Path::new(&first).is_file() || first.len() >= 81;
        if error.kind() != ErrorKind::InvalidSubcommand || !is_board {
            error.exit();
        }
        let board = if first.len() >= 81 { "BOARD".into() } else { first.to_string_lossy() };
        report(format_args!(
            "error: say what to do with that board:\n  \
             sudoku-pilot hint {board}     explain its next step\n  \
             sudoku-pilot solve {board}    solve it\n  \
             sudoku-pilot play {board}     play it in your browser"
        ));
        std::process::exit(Exit::Failed as i32)
    })
}

/// Prints a message on standard error. Unlike `eprintln!`, it does not panic when that is closed or full.
fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", message.to_string().split('\n').map(printable).format("\n"));
}

/// Replaces control characters, because a file's name may contain them and a terminal would obey them.
fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

/// A closed pipe is not an error. It means that a reader such as `head` has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|e| e.kind() == io::ErrorKind::BrokenPipe)
}
