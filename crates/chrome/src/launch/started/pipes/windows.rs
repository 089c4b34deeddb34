//! On Windows the pipes have no names. A Chrome with a window inherits our ends of them too, and a file in the
//! profile's folder says where they are. A later run copies them out of Chrome's process, which Windows allows only to
//! the same user.

#![allow(unsafe_code, reason = "calls to the system")]

use std::fs::{self, File};
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};
use windows::Win32::Foundation::{
    DUPLICATE_SAME_ACCESS, DuplicateHandle, FILETIME, HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation,
};
use windows::Win32::System::Threading::{
    GetCurrentProcess, GetProcessTimes, OpenProcess, PROCESS_DUP_HANDLE, PROCESS_QUERY_LIMITED_INFORMATION,
};

use crate::launch::process::Process;

const NOTE_FILE: &str = "sudoku-pilot.pipes";

/// Our ends of the pipes.
pub struct Pipes {
    pub commands: File,
    pub answers: File,
}

#[derive(Serialize, Deserialize)]
struct Note {
    process: u32,
    /// Windows gives the id of an ended process to another, so this tells whether it is still the same one.
    started: u64,
    /// The handles of our ends. An inherited handle keeps its number.
    commands: usize,
    answers: usize,
}

/// Starts Chrome on new pipes. Its error output goes to `log`.
pub fn start(
    program: &Path,
    args: &[String],
    log: File,
    profile: &Path,
    outlives_us: bool,
) -> io::Result<(Process, Pipes)> {
    let ((chromes_commands, commands), (answers, chromes_answers)) = (io::pipe()?, io::pipe()?);
    let ours = Pipes { commands: OwnedHandle::from(commands).into(), answers: OwnedHandle::from(answers).into() };
    let flag =
        format!("--remote-debugging-io-pipes={},{}", inherited(&chromes_commands)?, inherited(&chromes_answers)?);
    let kept = if outlives_us { Some((inherited(&ours.commands)?, inherited(&ours.answers)?)) } else { None };
    let mut command = Command::new(program);
    command.args(args).arg(flag).stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);
    let chrome = Process::spawn(command)?;
    if let (Some((commands, answers)), Some(process)) = (kept, chrome.id()) {
        let note = Note { process, started: open_process(process)?.1, commands, answers };
        fs::write(profile.join(NOTE_FILE), serde_json::to_vec(&note)?)?;
    }
    Ok((chrome, ours))
}

/// The pipes of a Chrome that an earlier run left on this profile, if it is still there.
pub fn rejoin(profile: &Path) -> Option<Pipes> {
    let note: Note = serde_json::from_slice(&fs::read(profile.join(NOTE_FILE)).ok()?).ok()?;
    let (chrome, _) = open_process(note.process).ok().filter(|&(_, started)| started == note.started)?;
    let copy = |number: usize| {
        let (from, mut copy) = (HANDLE(chrome.as_raw_handle()), HANDLE::default());
        // SAFETY: the system checks the number, and on success the copy is a new handle that nothing else owns.
        unsafe {
            DuplicateHandle(from, HANDLE(number as _), GetCurrentProcess(), &mut copy, 0, false, DUPLICATE_SAME_ACCESS)
                .ok()
                .map(|()| File::from_raw_handle(copy.0))
        }
    };
    Some(Pipes { commands: copy(note.commands)?, answers: copy(note.answers)? })
}

/// Lets the next child process inherit a handle, and gives the handle's number.
fn inherited(pipe: &impl AsRawHandle) -> io::Result<usize> {
    // SAFETY: it only sets a flag on a handle that is open.
    unsafe { SetHandleInformation(HANDLE(pipe.as_raw_handle()), HANDLE_FLAG_INHERIT.0, HANDLE_FLAG_INHERIT) }
        .map_err(io::Error::other)?;
    Ok(pipe.as_raw_handle() as usize)
}

/// A process whose handles we may copy, and the time at which it started.
fn open_process(id: u32) -> io::Result<(OwnedHandle, u64)> {
    let [mut started, mut ended, mut in_kernel, mut in_user] = [FILETIME::default(); 4];
    // SAFETY: on success the handle is new and ours to close, and the four times outlive the call that fills them.
    let process = unsafe {
        let handle = OpenProcess(PROCESS_DUP_HANDLE | PROCESS_QUERY_LIMITED_INFORMATION, false, id);
        let handle = handle.map_err(io::Error::other)?;
        let process = OwnedHandle::from_raw_handle(handle.0);
        GetProcessTimes(handle, &mut started, &mut ended, &mut in_kernel, &mut in_user).map_err(io::Error::other)?;
        process
    };
    Ok((process, u64::from(started.dwHighDateTime) << 32 | u64::from(started.dwLowDateTime)))
}
