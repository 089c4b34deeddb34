//! The counts of a run, shown as a progress bar while it lasts and as `--stats` when it ends.

use std::fmt;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use hints::Status;
use solver::instruction_set;

/// A run that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 10_000;

pub struct Tally {
    start: Instant,
    /// The puzzles of each status.
    counts: [u64; 4],
    /// The puzzles that were given up.
    stopped: u64,
    guesses: u64,
    wants_bar: bool,
    bar: Option<ProgressBar>,
}

impl Tally {
    /// No bar is shown if the results go to the terminal, because they show progress themselves and would break up the
    /// bar.
    pub fn new(results_on_terminal: bool) -> Self {
        let wants_bar = io::stderr().is_terminal() && !results_on_terminal;
        Self { start: Instant::now(), counts: [0; 4], stopped: 0, guesses: 0, wants_bar, bar: None }
    }

    pub fn add(&mut self, status: Status, guesses: u64) {
        self.counts[status as usize] += 1;
        self.guesses += guesses;
    }

    pub fn add_stopped(&mut self) {
        self.stopped += 1;
    }

    fn total(&self) -> u64 {
        self.counts.iter().sum::<u64>() + self.stopped
    }

    fn rate(&self) -> HumanCount {
        HumanCount((self.total() as f64 / self.start.elapsed().as_secs_f64()) as u64)
    }

    /// Moves the bar to `share` of the input. Where that is unknown, a spinner stands in.
    pub fn show_progress(&mut self, share: Option<f64>) {
        if !self.wants_bar || self.start.elapsed() < BAR_DELAY {
            return;
        }
        let message = format!("{} puzzles, {} a second", HumanCount(self.total()), self.rate());
        let bar = self.bar.get_or_insert_with(|| {
            let template = if share.is_some() { "{wide_bar} {percent:>3}%  {msg}" } else { "{spinner} {msg}" };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((share.unwrap_or_default() * BAR_STEPS as f64) as u64);
        bar.set_message(message);
    }

    /// Runs something that prints a message, with the bar out of its way.
    pub fn without_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear_bar(&mut self) {
        self.bar = None;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [solved, multiple, unsolvable, invalid] = self.counts.map(HumanCount);
        let (total, noun) = (self.total(), if self.total() == 1 { "puzzle" } else { "puzzles" });
        write!(f, "{} {noun}: {solved} solved, {multiple} multiple, ", HumanCount(total))?;
        let stopped = if self.stopped > 0 { format!(", {} stopped", HumanCount(self.stopped)) } else { String::new() };
        writeln!(f, "{unsolvable} unsolvable, {invalid} invalid{stopped}")?;
        write!(f, "{:.3} s, {} puzzles a second, ", self.start.elapsed().as_secs_f64(), self.rate())?;
        write!(f, "{:.2} guesses a puzzle, {} kernel", self.guesses as f64 / total.max(1) as f64, instruction_set())
    }
}
