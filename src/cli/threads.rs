//! The flag that says how many threads share the work.

use std::num::NonZeroUsize;
use std::thread;

use anyhow::Context;
use solver::map_in_order;

#[derive(Clone, Copy, clap::Args)]
#[group(skip)]
pub struct Threads {
    /// The number of threads that do the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }

    /// Works like [`Iterator::map`], on these threads.
    pub fn map<Items: Iterator + Send + 'static, Done: Send + 'static>(
        self,
        items: Items,
        work: impl Fn(Items::Item) -> Done + Clone + Send + 'static,
    ) -> anyhow::Result<impl Iterator<Item = Done>> {
        map_in_order(items, self.count(), work).context("cannot start the threads: ask for fewer with --threads")
    }
}
