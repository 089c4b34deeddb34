//! Child processes that end when we mean them to, and no sooner.

use std::io;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A process that is killed, with all that it started, when this is dropped.
pub struct Process {
    child: Option<Box<dyn ChildWrapper>>,
    /// The process that kills it if we are killed ourselves.
    watchdog: Option<Box<Process>>,
}

impl Process {
    /// Starts it in a group of its own. Ctrl-C then reaches only us, and we still have a browser to tidy up in.
    pub fn spawn(command: Command) -> io::Result<Self> {
        Self::spawn_wrapped(in_own_group(command))
    }

    /// Like `spawn`, for a process that must end with us, even if we crash or are killed. A shell waits on a pipe from
    /// us, which the system closes however we end. The shell then kills the process's group.
    #[cfg(unix)]
    pub fn spawn_bound(command: Command) -> io::Result<Self> {
        let mut process = Self::spawn(command)?;
        let mut watchdog = Command::new("/bin/sh");
        watchdog.args(["-c", r#"read -r _; kill -s KILL -- "-$0""#]).args(process.id().map(|id| id.to_string()));
        watchdog.stdin(std::process::Stdio::piped());
        watchdog.stdout(std::process::Stdio::null()).stderr(std::process::Stdio::null());
        process.watchdog = Some(Box::new(Self::spawn(watchdog)?));
        Ok(process)
    }

    /// Like `spawn`, for a process that must end with us, even if we crash or are killed. Windows ends the process's
    /// job once our handle to that job is closed.
    #[cfg(windows)]
    pub fn spawn_bound(command: Command) -> io::Result<Self> {
        let mut command = in_own_group(command);
        command.wrap(process_wrap::std::KillOnDrop);
        Self::spawn_wrapped(command)
    }

    fn spawn_wrapped(mut command: CommandWrap) -> io::Result<Self> {
        Ok(Self { child: Some(command.spawn()?), watchdog: None })
    }

    pub fn id(&self) -> Option<u32> {
        self.child.as_ref().map(|child| child.id())
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.as_mut().is_none_or(|child| !matches!(child.try_wait(), Ok(None)))
    }

    pub fn has_failed(&mut self) -> bool {
        let is_well = |child: &mut Box<dyn ChildWrapper>| {
            child.try_wait().is_ok_and(|status| status.is_none_or(|status| status.success()))
        };
        !self.child.as_mut().is_some_and(is_well)
    }

    /// Gives it some time to end by itself.
    pub fn linger(&mut self, limit: Duration) {
        let start = Instant::now();
        while !self.has_ended() && start.elapsed() < limit {
            sleep(Duration::from_millis(10));
        }
    }

    /// Lets it outlive us.
    pub fn release(mut self) {
        self.child = None;
    }
}

fn in_own_group(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    keep_our_pipes();
    #[cfg(windows)]
    command
        .wrap(process_wrap::std::CreationFlags(windows::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP.0))
        .wrap(process_wrap::std::JobObject);
    command
}

/// On Windows a child inherits our own input and output too. A program that reads our output would then wait until
/// Chrome's window is closed.
#[cfg(windows)]
#[allow(unsafe_code, reason = "a call to the system")]
fn keep_our_pipes() {
    use std::os::windows::io::AsRawHandle;

    use windows::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, HANDLE_FLAGS, SetHandleInformation};

    for handle in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: it only clears a flag, and fails harmlessly for a handle that is not open.
        let _ = unsafe { SetHandleInformation(HANDLE(handle), HANDLE_FLAG_INHERIT.0, HANDLE_FLAGS(0)) };
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let Some(mut child) = self.child.take() else { return };
        let _ = child.kill();
        // The watchdog goes last, in case we are killed in between.
        self.watchdog = None;
    }
}
