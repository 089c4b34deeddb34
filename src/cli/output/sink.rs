//! Where output goes: standard output, a device or pipe, or a file that is replaced in one step.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;

use crate::cli::input::is_dash;

pub enum Sink {
    Stdout(io::Stdout),
    /// Something like `/dev/null` or a named pipe, which must not be replaced.
    Stream(File),
    /// A file with no name, so that nothing is left of it however the run ends.
    Draft {
        file: File,
        target: PathBuf,
    },
}

impl Sink {
    pub fn open(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            _ if is_dash(path) => return Ok(Self::Stdout(io::stdout())),
            Ok(metadata) if metadata.is_dir() => return Err(io::Error::other("it is a folder: name a file in it")),
            Ok(metadata) if !metadata.is_file() => return File::options().write(true).open(path).map(Self::Stream),
            Ok(_) if Handle::stdout().is_ok_and(|stdout| file_at(path, Handle::stdout) == Some(stdout)) => {
                return Ok(Self::Stdout(io::stdout()));
            }
            Ok(metadata) if metadata.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        // If the path is a link, replace the file that it points to.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        Ok(Self::Draft { file: tempfile::tempfile_in(target.parent().unwrap_or(&target))?, target })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let Self::Draft { mut file, target } = self else { return Ok(()) };
        file.rewind()?;
        play::replace_file(&target, &target.with_file_name(format!(".sudoku-pilot-{:x}", fastrand::u64(..))), file)
    }

    /// Writes a whole file, or leaves it as it was.
    pub fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let write = |mut sink: Self| sink.write_all(bytes).and_then(|()| sink.commit());
        Self::open(path).and_then(write).with_context(|| format!("cannot write {}", path.display()))
    }

    fn stream(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Stream(file) | Self::Draft { file, .. } => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}

/// Writes a whole file, or leaves it as it was. It refuses to replace a picture.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    protect_picture(path)?;
    Sink::write_whole(path, bytes)
}

/// Writes a file whose name we chose, without replacing any existing file. If `STEM.ENDING` holds something else, it
/// writes `STEM-2.ENDING`, and so on, and returns a warning for the user.
pub fn add_file(folder: &Path, stem: &str, ending: &str, bytes: &[u8]) -> anyhow::Result<Option<String>> {
    let wanted = folder.join(format!("{stem}.{ending}"));
    let others = (2..).map(|number| folder.join(format!("{stem}-{number}.{ending}")));
    for path in std::iter::once(wanted.clone()).chain(others) {
        match File::create_new(&path).map(drop) {
            Ok(()) => Sink::write_whole(&path, bytes).inspect_err(|_| drop(fs::remove_file(&path)))?,
            // The same command, run again, makes no second copy.
            Err(_) if path.is_file() && fs::read(&path).is_ok_and(|there| there == bytes) => {}
            Err(_) if path.symlink_metadata().is_ok() => continue,
            Err(cause) => return Err(cause).with_context(|| format!("cannot write {}", path.display())),
        }
        let note = || format!("{} was there already, so this is {}", wanted.display(), path.display());
        return Ok((path != wanted).then(note));
    }
    unreachable!("the numbers never end")
}

/// Fails if the file is a picture. A shell pattern can put one in the place of the output's name, as in `-o *.jpg`.
pub fn protect_picture(output: &Path) -> anyhow::Result<()> {
    let mut start = Vec::new();
    let is_read = output.is_file() && File::open(output).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok();
    // A PDF passes for a picture when it is read, but it is also a format that we write.
    if is_read && vision::is_picture(&start) && !infer::archive::is_pdf(&start) {
        bail!("{} is a picture, and the output would replace it: choose another name for the output", output.display());
    }
    Ok(())
}

/// Fails if `output` is one of the inputs, under any name. A `-` is standard output or input.
pub fn protect_inputs(output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let Some(target) = file_at(output, Handle::stdout) else { return Ok(()) };
    if let Some(input) = inputs.iter().find(|input| file_at(input, Handle::stdin).as_ref() == Some(&target)) {
        let name = if is_dash(output) { input } else { output }.display();
        bail!("{name} is the output and also an input: choose another name for the output");
    }
    Ok(())
}

/// Fails if `-o` and another flag lead to the same file, which need not exist yet.
pub fn must_differ(output: &Path, other: &Path, flag: &str) -> anyhow::Result<()> {
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    if place(output).is_some_and(|output| Some(output) == place(other)) {
        bail!("-o and {flag} name the same file: give each its own");
    }
    Ok(())
}

/// The identity of an ordinary file. Nothing else is opened, since a pipe would wait for its other end.
fn file_at(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle = if is_dash(path) { standard() } else { path.is_file().then(|| Handle::from_path(path))? };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
