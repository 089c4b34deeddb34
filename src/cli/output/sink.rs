//! Where output goes: standard output, a device or pipe, or a file that is replaced in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::cli::input::is_stdin;

pub enum Sink {
    Stdout(io::Stdout),
    /// Something like `/dev/null` or a named pipe, which must not be replaced.
    Stream(File),
    /// A file beside the target, which vanishes unless it is committed.
    Draft {
        file: NamedTempFile,
        target: PathBuf,
    },
}

impl Sink {
    pub fn open(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            _ if is_stdin(path) => return Ok(Self::Stdout(io::stdout())),
            Ok(metadata) if metadata.is_dir() => return Err(io::Error::other("it is a folder: name a file in it")),
            Ok(metadata) if !metadata.is_file() => return File::options().write(true).open(path).map(Self::Stream),
            Ok(_) if is_same(path, Handle::stdout()) => return Ok(Self::Stdout(io::stdout())),
            Ok(metadata) if metadata.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            Ok(metadata) => Some(metadata),
            Err(_) => None,
        };
        // Through a link, it is the file that is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        // Unlike a temporary file's, these permissions are those of any new file.
        let file =
            tempfile::Builder::new().prefix(".sudoku-pilot-").make_in(folder, |draft| File::create_new(draft))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::Draft { file, target })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let Self::Draft { file, target } = self {
            file.as_file().sync_all()?;
            file.persist(target)?;
        }
        Ok(())
    }

    fn stream(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Stream(file) => file,
            Self::Draft { file, .. } => file.as_file_mut(),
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

/// Writes a whole file, or leaves it as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = |mut sink: Sink| sink.write_all(bytes).and_then(|()| sink.commit());
    Sink::open(path).and_then(write).with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if `output` is one of the inputs, under any name. Among those, `-` is standard input.
pub fn protect_inputs(output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    // Only files are compared, since opening a pipe would wait for its other end.
    let is_output = |input: &PathBuf| match input {
        _ if is_stdin(input) => is_same(output, Handle::stdin()),
        _ => input.is_file() && is_same(output, Handle::from_path(input)),
    };
    if output.is_file() && inputs.iter().any(is_output) {
        bail!("{} is also an input, and would be overwritten: choose another name for the output", output.display());
    }
    Ok(())
}

fn is_same(file: &Path, other: io::Result<Handle>) -> bool {
    matches!((Handle::from_path(file), other), (Ok(file), Ok(other)) if file == other)
}
