//! Which kernel does the work. All of them give the same answers, so only speed is at stake.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

use super::kernel::Kernel;
use super::packed::Packed;
use crate::outcome::Outcome;

/// The environment variable that names a kernel to use, whatever its speed.
const VARIABLE: &str = "SUDOKU_PILOT_KERNEL";
/// After so many puzzles, a race costs less than a hundredth of the time so far.
const PUZZLES_BEFORE_RACE: usize = 250_000;
const PUZZLES_IN_RACE: usize = 512;

/// The kernels to choose among, the widest first.
static RIVALS: LazyLock<Vec<Kernel>> = LazyLock::new(|| {
    let wanted = std::env::var(VARIABLE).unwrap_or_default();
    match Kernel::available().find(|kernel| kernel.name.eq_ignore_ascii_case(&wanted)) {
        Some(named) => vec![named],
        None => Kernel::available().take(2).collect(),
    }
});
static WINNER: OnceLock<Kernel> = OnceLock::new();
static SOLVED: AtomicUsize = AtomicUsize::new(0);

pub fn current() -> Kernel {
    WINNER.get().copied().unwrap_or_else(|| RIVALS[0])
}

/// The kernel for a batch. The widest is usually the fastest, but some processors slow their clock for it, or run it in
/// two halves. So a long run races the two widest on its own puzzles, once.
pub fn for_batch(puzzles: &[Packed]) -> Kernel {
    if let Some(sample) = puzzles.get(..PUZZLES_IN_RACE)
        && RIVALS.len() > 1
        && SOLVED.fetch_add(puzzles.len(), Ordering::Relaxed) >= PUZZLES_BEFORE_RACE
    {
        WINNER.get_or_init(|| race(RIVALS[0], RIVALS[1], sample));
    }
    current()
}

/// Each runs twice, since another program may interrupt one run. The narrower must win clearly.
fn race(wide: Kernel, narrow: Kernel, puzzles: &[Packed]) -> Kernel {
    let time = |kernel: Kernel| {
        let (mut outcomes, start) = (vec![Outcome::NONE; puzzles.len()], Instant::now());
        kernel.count(puzzles, 1, &mut outcomes);
        start.elapsed()
    };
    let [first_wide, first_narrow, second_wide, second_narrow] = [wide, narrow, wide, narrow].map(time);
    if first_narrow.min(second_narrow) < first_wide.min(second_wide).mul_f32(0.95) { narrow } else { wide }
}
