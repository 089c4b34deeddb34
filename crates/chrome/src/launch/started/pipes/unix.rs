//! On Unix the pipes are named ones in the profile's folder, which only their owner can open.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Command;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::sys::stat::Mode;

use crate::launch::process::Process;

const COMMANDS: &str = "sudoku-pilot.commands";
const ANSWERS: &str = "sudoku-pilot.answers";
/// Chrome looks for its pipes in descriptors 3 and 4. A `Command` can set only 0 to 2, so a shell moves them there.
const MOVE_DESCRIPTORS: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

/// Our ends of the pipes.
pub struct Pipes {
    pub commands: File,
    pub answers: File,
}

/// Starts Chrome on new pipes. Its error output goes to `log`.
pub fn start(
    program: &Path,
    args: &[String],
    log: File,
    profile: &Path,
    outlives_us: bool,
) -> io::Result<(Process, Pipes)> {
    let [commands, answers] = [COMMANDS, ANSWERS].map(|name| profile.join(name));
    let create = |path: &Path| {
        let _ = fs::remove_file(path);
        nix::unistd::mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)?;
        // Opening one end of a pipe waits for the other, so both are opened at once.
        File::options().read(true).write(true).open(path)
    };
    let (both_ends, chromes_answers) = (create(&commands)?, create(&answers)?);
    let ours = Pipes { commands: File::options().write(true).open(&commands)?, answers: File::open(&answers)? };
    let chromes_commands = if outlives_us { both_ends } else { File::open(&commands)? };
    let mut command = Command::new("/bin/sh");
    command.args(["-c", MOVE_DESCRIPTORS]).arg(program).args(args);
    command.stdin(chromes_commands).stdout(chromes_answers).stderr(log);
    Ok((Process::spawn(command)?, ours))
}

/// The pipes of a Chrome that an earlier run left on this profile, if it is still there.
pub fn rejoin(profile: &Path) -> Option<Pipes> {
    // Opened in this way, a pipe that nobody reads fails at once.
    let open = |name: &str, writes: bool| {
        let mut options = File::options();
        options.read(!writes).write(writes).custom_flags(OFlag::O_NONBLOCK.bits());
        let pipe = options.open(profile.join(name)).ok()?;
        fcntl(&pipe, FcntlArg::F_SETFL(OFlag::empty())).ok().map(|_| pipe)
    };
    Some(Pipes { commands: open(COMMANDS, true)?, answers: open(ANSWERS, false)? })
}
