//! Solving on many threads, with the answers in the order of the puzzles.

use std::sync::mpsc::sync_channel;
use std::sync::{Arc, Mutex};
use std::{io, iter, panic, thread};

use itertools::{Either, Itertools};

use crate::dispatch::count_each;
use crate::outcome::Outcome;
use board::Grid;

/// A batch is large enough that vector lanes are seldom idle at its end.
const BATCH: usize = 512;
/// The most pieces of work that are on their way at once. This bounds the memory, whatever the input.
const MOST_UNDER_WAY: usize = 256;

/// Runs [`count`](crate::count) on any number of puzzles, with this many threads and in bounded memory. It fails only
/// if the threads cannot be started.
///
/// ```
/// # mod sudoku_pilot { pub use ::{board, solver}; }
/// use sudoku_pilot::board::Grid;
/// use sudoku_pilot::solver::count_all;
///
/// let hard: Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// for (puzzle, outcome) in count_all([hard; 20], 2, 4)? {
///     assert!(outcome.solutions == 1 && outcome.solution.is_some_and(|solution| solution.contains(&puzzle)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_all(
    puzzles: impl IntoIterator<Item = Grid, IntoIter: Send + 'static>,
    limit: u64,
    threads: usize,
) -> io::Result<impl Iterator<Item = (Grid, Outcome)>> {
    let next_batch =
        |puzzles: &mut iter::Fuse<_>| Some(Vec::from_iter(puzzles.take(BATCH))).filter(|it| !it.is_empty());
    let solve = move |batch: Vec<Grid>| count_each(&batch, limit).into_iter().zip(batch).map(|(it, grid)| (grid, it));
    Ok(map_in_order(puzzles.into_iter().fuse().batching(next_batch), threads, solve)?.flatten())
}

/// Works like [`Iterator::map`], but spreads the work over this many threads. If the caller drops the results, each
/// thread ends after its next item, and the caller does not wait for it.
pub fn map_in_order<Items, Done>(
    items: Items,
    threads: usize,
    work: impl Fn(Items::Item) -> Done + Clone + Send + 'static,
) -> io::Result<impl Iterator<Item = Done>>
where
    Items: Iterator + Send + 'static,
    Done: Send + 'static,
{
    if threads <= 1 {
        return Ok(Either::Left(items.map(work)));
    }
    // Each result comes back on a channel of its own, and these queue up in the order of the items.
    let (queue, in_order) = sync_channel(threads.saturating_mul(4).min(MOST_UNDER_WAY));
    let shared = Arc::new(Mutex::new((items.fuse(), queue)));
    let start_worker = |_| {
        let (shared, work) = (shared.clone(), work.clone());
        let next_task = move || {
            let (items, queue) = &mut *shared.lock().ok()?;
            let (item, (sender, receiver)) = (items.next()?, sync_channel(1));
            queue.send(receiver).ok().map(|()| (item, sender))
        };
        thread::Builder::new()
            .spawn(move || iter::from_fn(next_task).for_each(|(item, sender)| drop(sender.send(work(item)))))
    };
    let workers: Vec<_> = (0..threads).map(start_worker).try_collect()?;
    let results = in_order.into_iter().map(|receiver| receiver.recv().expect("a worker has panicked"));
    // If a worker panicked while reading the items, pass its panic on. Otherwise it would look as if the items had
    // ended.
    let ends = workers.into_iter().filter_map(|worker| worker.join().err().map(|cause| panic::resume_unwind(cause)));
    Ok(Either::Right(results.chain(ends)))
}
