//! The input, cut into batches that one thread can solve with its vector lanes full.

use std::time::{Duration, Instant};

use crate::cli::input::{Bad, Event, Input, Inputs, Place};
use crate::cli::patience::{GUESSES_AT_A_TIME, Patience, Stopped};
use board::{Grid, Position};
use formats::{Format, OtherGrid, Puzzle};
use hints::Diagnosis;
use solver::plain::{self, Shape};
use solver::{KillerSearch, Outcome, count, count_each};

/// Enough that lanes seldom idle at the end of a batch. With twice as many, the allocator hands each
/// batch's memory back to the system, and fetching it again costs a fifth of the time on easy puzzles.
const MOST_LINES: usize = 512;
/// A board with its notes and title takes the memory of about this many plain lines.
const LINES_PER_BOARD: usize = 4;
/// A batch goes as it is after this long, since a producer may be slow and yet never pause.
const MOST_WAIT: Duration = Duration::from_millis(20);

/// What is asked for.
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

/// What the plain solver found, and the time that it took.
pub type OtherOutcome = (Outcome<Vec<u8>>, Duration);

#[derive(Default)]
pub struct Batch {
    pub entries: Vec<Entry>,
    /// The givens of the classic 9×9 puzzles among the entries.
    pub grids: Vec<Grid>,
    /// Once solved, the outcome for each of `grids`.
    pub outcomes: Vec<Outcome>,
    /// Once solved in a timed job, the time for each of `grids`.
    pub times: Vec<Duration>,
    /// Once solved, the outcome for each puzzle of another size.
    pub others: Vec<Result<OtherOutcome, Stopped>>,
    /// And for each killer, with its time.
    pub killers: Vec<Result<(Outcome, Duration, Diagnosis), Stopped>>,
    /// The share of the input that ends with this batch, if the total is known.
    pub progress: Option<f64>,
}

impl Batch {
    pub fn solved(mut self, job: Job) -> Self {
        if job.timed {
            (self.outcomes, self.times) = self.grids.iter().map(|grid| timed(|| count(grid, job.limit))).unzip();
        } else {
            self.outcomes = count_each(&self.grids, job.limit);
        }
        for entry in &self.entries {
            let Entry::Board(input) = entry else { continue };
            match &input.puzzle {
                Puzzle::Other(grid) => {
                    let grid = grid.clone();
                    let solve = move || plain::count(shape(&grid), grid.values(), job.limit);
                    self.others.push(job.patience.wait_for(&input.place, |_| Some(timed(solve))));
                }
                Puzzle::Standard(classic) if classic.rules().is_classic() => {}
                Puzzle::Standard(killer) => self.killers.push(solve_killer(killer, &input.place, job)),
            }
        }
        self
    }

    /// The outcome for one of `grids`, and its time if that was taken.
    pub fn outcome(&self, index: usize) -> (&Outcome, Option<Duration>) {
        (&self.outcomes[index], self.times.get(index).copied())
    }

    /// Adds a board. Returns the room that it takes, in lines.
    fn add(&mut self, mut input: Input, job: Job) -> usize {
        self.grids.extend(classic_givens(&input));
        // The other solvers take about as long over one puzzle as the fast one over a batch.
        let room = if classic_givens(&input).is_some() { LINES_PER_BOARD } else { MOST_LINES };
        input.picture.take_if(|_| !job.keeps_pictures);
        self.entries.push(Entry::Board(Box::new(input)));
        room
    }
}

fn classic_givens(input: &Input) -> Option<Grid> {
    input.puzzle.position().ok().filter(|position| position.rules().is_classic()).map(|position| *position.givens())
}

fn solve_killer(killer: &Position, place: &Place, job: Job) -> Result<(Outcome, Duration, Diagnosis), Stopped> {
    let start = Instant::now();
    let mut search = KillerSearch::new(killer.rules(), killer.givens(), job.limit);
    // Most killers take about as long to solve as a thread takes to start. Only saying what is wrong needs more searches.
    let is_flawless = |outcome: &Outcome| outcome.solution.is_some_and(|solution| solution.contains(killer.digits()));
    if let Some(outcome) = search.advance(GUESSES_AT_A_TIME).filter(is_flawless) {
        return Ok((outcome, start.elapsed(), Diagnosis::after(killer, &outcome)));
    }
    let killer = killer.clone();
    job.patience.wait_for(place, move |watch| {
        let outcome = watch.finish(search)?;
        Some((outcome, start.elapsed(), Diagnosis::after(&killer, &outcome)))
    })
}

pub fn shape(grid: &OtherGrid) -> Shape {
    let (rows, columns) = grid.box_shape();
    Shape::new(rows, columns).expect("the readers give no size above 16×16")
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// A batch never waits to be filled, so a slow producer gets each answer at once.
pub struct Batches {
    inputs: Inputs,
    job: Job,
    made: usize,
    /// A puzzle that may take long waits here for a batch of its own, so that the answers before it go out first.
    held_back: Option<Input>,
}

impl Batches {
    pub fn new(inputs: Inputs, job: Job) -> Self {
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
                Some(Event::Board(input)) if classic_givens(&input).is_none() && !batch.entries.is_empty() => {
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
