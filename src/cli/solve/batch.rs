//! The input, cut into batches that one thread can solve with its vector lanes full.

use std::time::{Duration, Instant};

use crate::cli::input::{Bad, Event, Input, Inputs, Place};
use crate::cli::patience::{GUESSES_AT_A_TIME, Patience, Stopped};
use board::Position;
use formats::Format;
use hints::Diagnosis;
use solver::classic::{Packed, count_each};
use solver::{Outcome, Search};

/// A batch is large enough that lanes are seldom idle at its end. It still fits in the cache.
const MOST_LINES: usize = 2048;
/// A board with its notes and title takes the memory of about this many plain lines.
const LINES_PER_BOARD: usize = 4;
/// After this long a batch is sent off even if it is not full, because a producer may be slow and yet never pause.
const MOST_WAIT: Duration = Duration::from_millis(20);

/// The settings of one run of `solve`.
#[derive(Clone, Copy)]
pub struct Job {
    /// The number of solutions at which to stop.
    pub limit: u64,
    /// Whether each puzzle is solved alone, to time it.
    pub timed: bool,
    /// Whether a picture's pixels are needed once it is read.
    pub keeps_pictures: bool,
    pub threads: usize,
    pub patience: Patience,
}

/// A stretch of the input.
pub enum Entry {
    /// Lines that hold a puzzle and nothing else, from this place down.
    Lines {
        place: Place,
        format: Format,
        count: usize,
    },
    Board(Box<Input>),
    Bad(Bad),
}

#[derive(Default)]
pub struct Batch {
    pub entries: Vec<Entry>,
    /// The givens of the classic 9×9 puzzles among the entries.
    pub grids: Vec<Packed>,
    /// Once solved, the outcome for each of `grids`.
    pub outcomes: Vec<Outcome<Packed>>,
    /// Once solved in a timed job, the time for each of `grids`.
    pub times: Vec<Duration>,
    /// Once solved, the outcome, time and diagnosis of each puzzle that is not a classic 9×9.
    pub others: Vec<Result<(Outcome, Duration, Diagnosis), Stopped>>,
    /// The fraction of the input that had been read at the end of this batch, if the total is known.
    pub progress: Option<f64>,
}

impl Batch {
    pub fn solved(mut self, job: Job) -> Self {
        if job.timed {
            (self.outcomes, self.times) =
                self.grids.iter().map(|grid| timed(|| count_each(&[*grid], job.limit)[0])).unzip();
        } else {
            self.outcomes = count_each(&self.grids, job.limit);
        }
        for entry in &self.entries {
            if let Entry::Board(input) = entry
                && !input.puzzle.rules().is_classic()
            {
                self.others.push(solve_patiently(&input.puzzle, &input.place, job));
            }
        }
        self
    }

    /// The outcome for one of `grids`, and its time if that was taken.
    pub fn outcome(&self, index: usize) -> (Outcome, Option<Duration>) {
        (self.outcomes[index].map(Into::into), self.times.get(index).copied())
    }

    /// Adds a board. Returns the room that it takes, in lines.
    fn add(&mut self, mut input: Input, job: Job) -> usize {
        let is_classic = input.puzzle.rules().is_classic();
        self.grids.extend(is_classic.then(|| Packed::from(input.puzzle.givens())));
        // The general solver takes about as long over one puzzle as the classic one over a batch.
        let room = if is_classic { LINES_PER_BOARD } else { MOST_LINES };
        input.picture.take_if(|_| !job.keeps_pictures);
        self.entries.push(Entry::Board(Box::new(input)));
        room
    }
}

fn solve_patiently(puzzle: &Position, place: &Place, job: Job) -> Result<(Outcome, Duration, Diagnosis), Stopped> {
    let start = Instant::now();
    let mut search = Search::new(puzzle.rules(), puzzle.givens(), job.limit);
    // Most puzzles are solved in about the time that a thread takes to start, so try without one first. A faulty puzzle
    // still goes to a thread, because its diagnosis needs more searches.
    let is_flawless = |outcome: &Outcome| outcome.solution.is_some_and(|solution| solution.contains(puzzle.digits()));
    if let Some(outcome) = search.advance(GUESSES_AT_A_TIME).filter(is_flawless) {
        return Ok((outcome, start.elapsed(), Diagnosis::after(puzzle, &outcome)));
    }
    let puzzle = puzzle.clone();
    job.patience.wait_for(place, move |watch| {
        let outcome = watch.finish(search)?;
        Some((outcome, start.elapsed(), Diagnosis::after(&puzzle, &outcome)))
    })
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// Cuts the input into batches. It never waits to fill a batch, so a slow producer gets each answer at once.
pub struct Batches {
    inputs: Inputs,
    job: Job,
    made: usize,
    /// A puzzle that may take long waits here for a batch of its own, so that the answers before it go out first.
    held_back: Option<Input>,
}

impl Batches {
    pub fn new(inputs: Inputs, job: Job) -> Self {
        // The GNU allocator hands freed memory back to the system unless it has seen a larger block freed. Fetching it
        // again for each batch would cost a fifth of the time on easy puzzles.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
        Self { inputs, job, made: 0, held_back: None }
    }

    /// Batches double in size after each round of the threads, so that a short list is shared out too.
    fn room(&self) -> usize {
        1 << (self.made / self.job.threads).min(MOST_LINES.ilog2() as usize)
    }
}

impl Iterator for Batches {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let mut room = self.room();
        let mut batch = Batch { grids: Vec::with_capacity(room + 1), ..Batch::default() };
        let start = Instant::now();
        if let Some(input) = self.held_back.take() {
            room = room.saturating_sub(batch.add(input, self.job));
        }
        while room > 0 && (batch.entries.is_empty() || start.elapsed() < MOST_WAIT) {
            let before = batch.grids.len();
            if let Some((place, format)) = self.inputs.plain_run(&mut batch.grids, room) {
                let count = batch.grids.len() - before;
                batch.entries.push(Entry::Lines { place, format, count });
                room -= count;
                continue;
            }
            room = room.saturating_sub(match self.inputs.next() {
                Some(Event::Board(input)) if !input.puzzle.rules().is_classic() && !batch.entries.is_empty() => {
                    self.held_back = Some(input);
                    room
                }
                Some(Event::Board(input)) => batch.add(input, self.job),
                Some(Event::Bad(bad)) => {
                    batch.entries.push(Entry::Bad(bad));
                    LINES_PER_BOARD
                }
                Some(Event::Pause) if batch.entries.is_empty() => 0,
                Some(Event::Pause) | None => room,
            });
        }
        self.made += 1;
        batch.progress = self.inputs.progress();
        (!batch.entries.is_empty()).then_some(batch)
    }
}
