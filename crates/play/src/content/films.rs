//! What the open cameras have seen. It is held in memory only.

use std::sync::{Mutex, PoisonError};

use vision::{Film, Progress, RgbImage};

use crate::id::Id;

/// A tab that is closed may not get to say so. So only this many films are kept, the most recently used first.
const MOST_KEPT: usize = 4;

#[derive(Default)]
pub(crate) struct Films(Mutex<Vec<(Id, Film)>>);

impl Films {
    pub fn watch(&self, id: Id, frame: &RgbImage) -> Progress {
        let mut film = self.forget(id).unwrap_or_default();
        let progress = film.watch(frame);
        let mut films = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        films.truncate(MOST_KEPT - 1);
        films.insert(0, (id, film));
        progress
    }

    pub fn forget(&self, id: Id) -> Option<Film> {
        let mut films = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        films.extract_if(.., |(other, _)| *other == id).next().map(|(_, film)| film)
    }
}
