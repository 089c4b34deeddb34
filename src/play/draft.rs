//! The puzzle that is being entered or corrected. It is saved on every change, like a game.

use std::fmt::Display;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};

use super::folder::Document;
use super::{Failure, Shared, blocking};
use crate::board::{CellSet, Grid, Position};
use crate::solver::{Verdict, solve};
use crate::vision;

#[derive(Serialize, Deserialize)]
pub(crate) struct Draft {
    pub position: Position,
    /// The cells of a picture that were not read with confidence.
    pub unsure: CellSet,
}

#[derive(Serialize)]
pub(super) struct Inspection {
    draft: Draft,
    clashes: CellSet,
    /// What the givens make: the same words as `solve --json` uses.
    status: &'static str,
    solution: Option<Grid>,
}

impl Draft {
    pub fn from_picture(bytes: &[u8]) -> Result<Self, Failure> {
        let unread = |reason: &dyn Display| Failure::BadInput(format!("That picture gave no board: {reason}."));
        let picture = vision::decode(bytes).map_err(|error| unread(&error))?;
        let reading = vision::scan(&picture).map_err(|refusal| unread(&refusal))?;
        // A digit that the rules overruled deserves the player's eye too.
        let overruled = reading.repairs().iter().filter(|repair| repair.seen != repair.digit).map(|repair| repair.cell);
        Ok(Self { position: reading.position().clone(), unsure: reading.unsure() | overruled.collect::<CellSet>() })
    }
}

impl Default for Draft {
    fn default() -> Self {
        Self { position: Grid::EMPTY.into(), unsure: CellSet::EMPTY }
    }
}

impl Document for Draft {
    const FILE: &str = "draft.json";
}

pub(super) async fn show(State(server): Shared) -> Result<Json<Inspection>, Failure> {
    blocking(move || Ok(inspect(server.store.lock()?.folder.read_document()?))).await
}

pub(super) async fn replace(State(server): Shared, Json(draft): Json<Draft>) -> Result<Json<Inspection>, Failure> {
    blocking(move || {
        server.store.lock()?.folder.write_document(&draft)?;
        Ok(inspect(draft))
    })
    .await
}

fn inspect(draft: Draft) -> Json<Inspection> {
    let (status, solution) = match solve(draft.position.givens()) {
        Verdict::Unique(solution) => ("solved", Some(solution)),
        Verdict::Multiple(solution) => ("multiple", Some(solution)),
        Verdict::Unsolvable => ("unsolvable", None),
        Verdict::Invalid(_) => ("invalid", None),
    };
    Json(Inspection { clashes: draft.position.digits().clashing_cells(), draft, status, solution })
}
