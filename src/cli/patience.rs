//! Work on one puzzle that may take minutes, as a hard killer or a large grid can. It shows its progress, and the user
//! can give up on it without losing the answers to the other puzzles.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use indicatif::{ProgressBar, ProgressFinish};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::browse::seconds;
use super::input::{Bad, Input, Place, Placeholder};
use super::output::Output;
use super::report;
use board::Position;
use solver::{Outcome, Search, Verdict, solve};

/// A search pauses after this many guesses, to report progress and see whether it was given up. On a killer they take
/// some tens of milliseconds.
pub const GUESSES_AT_A_TIME: u64 = 10_000;
const POLL: Duration = Duration::from_millis(50);
/// Work that is over sooner shows no progress.
const NOTICE_AFTER: Duration = Duration::from_secs(1);
/// If standard error is not a terminal, progress is printed as a line at this interval.
const LINE_EVERY: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default, clap::Args)]
#[group(skip)]
pub struct Patience {
    /// Give up on a puzzle that takes longer than this, and go on with the next
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

/// The work was given up, by Ctrl-C or by `--timeout`.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("stopped after {:.1} s, with no answer: run it again and let it take longer", .0.as_secs_f32())]
pub struct Stopped(Duration);

/// What the work and the thread that waits for it tell each other.
#[derive(Default)]
pub struct Watch {
    percent_searched: AtomicU32,
    is_given_up: AtomicBool,
}

impl Stopped {
    /// Keeps the puzzle's place among the results.
    pub fn in_place_of(self, input: &Input) -> Bad {
        Bad { placeholder: Some(Placeholder::Stopped), ..Bad::no(input, self) }
    }
}

impl Patience {
    /// Solves a puzzle and then does `work` with the verdict. If the work is given up, this reports that to the output
    /// and returns `None`.
    pub fn with_verdict<T: Send + 'static>(
        self,
        (input, position): (&Input, &Position),
        output: &mut Output,
        work: impl FnOnce(&Position, Verdict) -> T + Send + 'static,
    ) -> anyhow::Result<Option<T>> {
        // The earlier answers must not wait for one that may be slow.
        if !position.rules().is_classic() {
            output.flush()?;
        }
        let done = self.after_solving(position, &input.place, work);
        done.map(Some).or_else(|stopped| output.bad(&stopped.in_place_of(input)).map(|()| None))
    }

    /// Solves a puzzle and then does `work` with the verdict, unless that is given up.
    pub fn after_solving<T: Send + 'static>(
        self,
        position: &Position,
        place: &Place,
        work: impl FnOnce(&Position, Verdict) -> T + Send + 'static,
    ) -> Result<T, Stopped> {
        if position.rules().is_classic() {
            return Ok(work(position, solve(position.givens())));
        }
        let puzzle = position.clone();
        self.wait_for(place, move |watch| {
            let outcome = watch.finish(Search::new(puzzle.rules(), puzzle.givens(), 2))?;
            Some(work(&puzzle, Verdict::of(outcome, puzzle.rules(), puzzle.givens())))
        })
    }

    /// Does the work on a thread of its own, and shows its progress. The work may return `None` only after it has been
    /// given up. Work that never checks its [`Watch`] keeps running in the background until the program ends.
    pub fn wait_for<T: Send + 'static>(
        self,
        place: &Place,
        work: impl FnOnce(&Watch) -> Option<T> + Send + 'static,
    ) -> Result<T, Stopped> {
        let (start, watch, (sender, result)) = (Instant::now(), Arc::<Watch>::default(), mpsc::channel());
        let watched = watch.clone();
        let worker = thread::spawn(move || work(&watched).map(|done| sender.send(done).is_ok()));
        let mut notice = None;
        loop {
            match result.recv_timeout(POLL) {
                Ok(done) => return Ok(done),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    panic::resume_unwind(worker.join().expect_err("only a panic ends the work with no result"))
                }
            }
            let elapsed = start.elapsed();
            if self.timeout.is_some_and(|timeout| elapsed >= timeout)
                || notice.as_ref().is_some_and(Notice::is_interrupted)
            {
                watch.is_given_up.store(true, Ordering::Relaxed);
                return Err(Stopped(elapsed));
            }
            if elapsed >= NOTICE_AFTER {
                notice.get_or_insert_with(Notice::new).show(place, elapsed, &watch);
            }
        }
    }
}

impl Watch {
    /// Runs a search to its end, unless the work is given up first.
    pub fn finish(&self, mut search: Search) -> Option<Outcome> {
        while !self.is_given_up.load(Ordering::Relaxed) {
            let outcome = search.advance(GUESSES_AT_A_TIME);
            let percent = if outcome.is_some() { 0 } else { (100.0 * search.share_done()) as u32 };
            self.percent_searched.store(percent, Ordering::Relaxed);
            if outcome.is_some() {
                return outcome;
            }
        }
        None
    }
}

/// Whether Ctrl-C ends the program, as usual. A notice clears this, and Ctrl-C sets it again. So the first press gives
/// up on the slow puzzle, and a second one ends the program.
static CTRL_C_ENDS_ALL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let ends_all = Arc::new(AtomicBool::new(true));
    // If the system refuses the handlers, Ctrl-C simply keeps its usual meaning.
    let _ = flag::register_conditional_default(SIGINT, ends_all.clone())
        .and_then(|_| flag::register(SIGINT, ends_all.clone()));
    ends_all
});
/// How many notices are being shown. `solve` can have one for each thread.
static NOTICES: Mutex<usize> = Mutex::new(0);

/// Tells the user that a puzzle is taking long. For as long as it lives, Ctrl-C gives up on that puzzle.
struct Notice {
    /// Only the first notice has a spinner, because several threads would overwrite each other's line on a terminal.
    spinner: Option<ProgressBar>,
    next_line: Duration,
}

impl Notice {
    fn new() -> Self {
        let mut count = NOTICES.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        if *count == 1 {
            CTRL_C_ENDS_ALL.store(false, Ordering::SeqCst);
        }
        let spinner = (*count == 1 && io::stderr().is_terminal()).then(ProgressBar::new_spinner);
        Self { spinner: spinner.map(|it| it.with_finish(ProgressFinish::AndClear)), next_line: Duration::ZERO }
    }

    fn is_interrupted(&self) -> bool {
        CTRL_C_ENDS_ALL.load(Ordering::SeqCst)
    }

    fn show(&mut self, place: &Place, elapsed: Duration, watch: &Watch) {
        let searched = match watch.percent_searched.load(Ordering::Relaxed) {
            0 => String::new(),
            percent => format!(", about {percent}% searched"),
        };
        let seconds = elapsed.as_secs();
        let line = format!("{place}: still working ({seconds} s{searched}). Ctrl-C skips this puzzle.");
        match &self.spinner {
            Some(spinner) => spinner.set_message(line),
            None if elapsed >= self.next_line && !io::stderr().is_terminal() => {
                report(line);
                self.next_line = elapsed + LINE_EVERY;
            }
            None => {}
        }
    }
}

impl Drop for Notice {
    fn drop(&mut self) {
        let mut count = NOTICES.lock().unwrap_or_else(PoisonError::into_inner);
        *count -= 1;
        if *count == 0 {
            CTRL_C_ENDS_ALL.store(true, Ordering::SeqCst);
        }
    }
}
