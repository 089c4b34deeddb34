//! Keeps the data folder in a browser's database, through `web/app/files.js`.

use std::any::Any;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use play::Storage;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn names() -> Vec<String>;
    fn changed(name: &str) -> Option<f64>;
    #[wasm_bindgen(js_name = setChanged)]
    fn set_changed(name: &str, unix_ms: f64);
    fn read(name: &str) -> Option<Vec<u8>>;
    fn write(name: &str, bytes: &[u8]);
    fn remove(name: &str);
}

/// Each request runs inside one transaction of the database, which serves as the lock. The methods here cannot fail:
/// a write that the browser refuses makes the whole transaction fail at its end.
pub(crate) struct Browser;

impl Storage for Browser {
    fn root(&self) -> &Path {
        Path::new("")
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(names().into_iter().map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect())
    }

    fn changed(&self, path: &Path) -> Option<Duration> {
        changed(&path.to_string_lossy()).map(|unix_ms| Duration::from_millis(unix_ms as u64))
    }

    fn set_changed(&self, path: &Path, time: Duration) -> io::Result<()> {
        set_changed(&path.to_string_lossy(), time.as_millis() as f64);
        Ok(())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read(&path.to_string_lossy()).ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write(&path.to_string_lossy(), bytes);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from)?).and_then(|()| self.remove(from))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        remove(&path.to_string_lossy());
        Ok(())
    }
}
