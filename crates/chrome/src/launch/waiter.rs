//! Blocking waits that have a time limit and end at Ctrl-C. We send the browser one command at a time, so the code that
//! uses these waits needs no concurrency of its own.

use std::io;
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;
use tokio::time::sleep;

use coach::{Error, Result};

/// How long a command may still take after a signal, so that we can leave the page tidy.
const GRACE: Duration = Duration::from_millis(1500);

pub struct Waiter {
    runtime: Runtime,
    interrupted: watch::Receiver<bool>,
}

impl Waiter {
    pub fn new() -> io::Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let (sender, interrupted) = watch::channel(false);
        let signal = runtime.block_on(async { signals() })?;
        runtime.spawn(async move {
            signal.await;
            sender.send_replace(true);
        });
        Ok(Self { runtime, interrupted })
    }

    /// Fails once we have been told to end.
    fn check(&self) -> Result<()> {
        if *self.interrupted.borrow() { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// The work's result, or nothing if it takes longer than the limit.
    pub fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Result<Option<T>> {
        self.runtime.block_on(async {
            tokio::select! {
                result = work => Ok(Some(result)),
                () = sleep(limit) => Ok(None),
                () = async { self.signalled().await; sleep(GRACE).await } => Err(Error::Interrupted),
            }
        })
    }

    pub fn sleep(&self, time: Duration) -> Result<()> {
        let _ = self.runtime.block_on(async { tokio::time::timeout(time, self.signalled()).await });
        self.check()
    }

    /// Tries again and again until there is a value or the limit has passed.
    pub fn poll<T>(&self, limit: Duration, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
        let start = Instant::now();
        loop {
            let value = attempt()?;
            if value.is_some() || start.elapsed() > limit {
                return Ok(value);
            }
            self.sleep(Duration::from_millis(20))?;
        }
    }

    async fn signalled(&self) {
        let _ = self.interrupted.clone().wait_for(|&interrupted| interrupted).await;
    }
}

#[cfg(unix)]
fn signals() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hang_up.recv() => {} }
    })
}

#[cfg(windows)]
fn signals() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = close.recv() => {} }
    })
}
