//! Imports whatever was pasted, dropped or opened: a saved game, a picture, or text in any format that we read.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use formats::{Cause, ReadError, Reader, Record};
use game::StoredGame;
use itertools::Itertools;
use vision::Refusal;

use super::imported::{Imported, PageGrids};
use super::work::{Shared, blocking};
use crate::content::draft::Draft;
use crate::content::games::GameKind;
use crate::content::scan::{Scan, ScannedPage};
use crate::content::{backup, collection, restore};
use crate::failure::Failure;
use crate::server::Server;

/// How many puzzles of a file are offered.
const MAX_PUZZLES: usize = 1000;

pub(super) async fn import(State(server): Shared, bytes: Bytes) -> Result<Json<Imported>, Failure> {
    blocking(move || {
        if vision::is_picture(&bytes) {
            return of_picture(&server, &bytes);
        }
        if bytes.trim_ascii_start().starts_with(b"%PDF-") {
            return Err(Failure::BadInput(
                "A PDF is read page by page: send it to pdf/1, and that page to grids.".into(),
            ));
        }
        if backup::is_backup(&bytes) {
            return Ok(Imported { restored: Some(restore::merge(|| server.games(), &bytes)?), ..Imported::default() });
        }
        let mut items = Reader::new(&bytes[..]).take(MAX_PUZZLES + 1).collect_vec();
        if let [Ok(Record { game: Some(game), .. })] = &items[..] {
            return add_game(&server, game);
        }
        let cut = items.drain(items.len().min(MAX_PUZZLES)..).next();
        let (drafts, mut warnings) = drafts_of(items)?;
        warnings.extend(cut.map(|_| format!("Only the first {MAX_PUZZLES} puzzles of the file are offered.")));
        offer(&server, drafts, warnings)
    })
    .await
    .map(Json)
}

/// The puzzles on one page of a PDF. A page with none is no failure.
pub(super) async fn grids(State(server): Shared, bytes: Bytes) -> Result<Json<PageGrids>, Failure> {
    blocking(move || {
        let ScannedPage { scans, solutions, refusals } = ScannedPage::of(&bytes)?;
        // A book may have a thousand grids, so only those that must be looked over keep their pictures.
        let keep = |scan: Scan| match scan.needs_a_look() {
            true => scan.keep(&server.folder()?),
            false => Ok(Draft { source: None, ..scan.draft }),
        };
        let refusals =
            refusals.into_iter().filter(|&refusal| refusal != Refusal::NoGrid).map(|it| it.to_string()).collect();
        Ok(Json(PageGrids { drafts: scans.into_iter().map(keep).try_collect()?, solutions: solutions.len(), refusals }))
    })
    .await
}

/// Makes a collection of the drafts that the pages of a PDF have given.
pub(super) async fn collect(State(server): Shared, Json(drafts): Json<Vec<Draft>>) -> Result<Json<Imported>, Failure> {
    blocking(move || offer(&server, drafts, Vec::new()).map(Json)).await
}

fn of_picture(server: &Server, bytes: &[u8]) -> Result<Imported, Failure> {
    let ScannedPage { scans, solutions, refusals } = ScannedPage::of(bytes)?;
    // A solution is offered only if it is all that the picture shows.
    let scans = if scans.is_empty() && refusals.is_empty() { solutions } else { scans };
    let warning = match refusals.first() {
        Some(refusal) if scans.is_empty() => {
            return Err(Failure::BadInput(format!("That picture gave no board: {refusal}.")));
        }
        first => {
            first.map(|refusal| format!("{} of the picture's grids could not be read: {refusal}.", refusals.len()))
        }
    };
    let drafts = scans.into_iter().map(|scan| scan.keep(&server.folder()?)).try_collect()?;
    offer(server, drafts, Vec::from_iter(warning))
}

/// Hands drafts to the player. Several become a collection to page through.
fn offer(server: &Server, mut drafts: Vec<Draft>, mut warnings: Vec<String>) -> Result<Imported, Failure> {
    if drafts.len() > MAX_PUZZLES {
        drafts.truncate(MAX_PUZZLES);
        warnings.push(format!("Only the first {MAX_PUZZLES} puzzles of the file are offered."));
    }
    if drafts.len() > 1 {
        collection::keep(&server.folder()?, &mut drafts)?;
    }
    Ok(Imported { drafts, warning: (!warnings.is_empty()).then(|| warnings.join(" ")), ..Imported::default() })
}

fn add_game(server: &Server, game: &StoredGame) -> Result<Imported, Failure> {
    let id = server.games()?.add(GameKind::Ongoing, &game.copy_named(None)?)?;
    Ok(Imported { game: Some(id), ..Imported::default() })
}

/// The drafts, each with the reader's remark on it, and a warning of the puzzles that could not be read.
fn drafts_of(items: Vec<Result<Record, ReadError>>) -> Result<(Vec<Draft>, Vec<String>), Failure> {
    let (mut drafts, mut faults) = (Vec::new(), Vec::new());
    for item in items {
        match item {
            Ok(Record { puzzle, remark, doubts, .. }) => {
                drafts.push(Draft { remark, ..(*puzzle).clone().into() }.with_doubts(doubts));
            }
            // A scan with doubts is not an error here, because the player settles them in the editor.
            Err(ReadError {
                cause: Cause::Unsure { guess, cells, .. } | Cause::UnsureEntries { guess, cells },
                doubts,
                ..
            }) => {
                drafts.push(Draft { unsure: cells, ..(*guess).into() }.with_doubts(doubts));
            }
            Err(error) => faults.push(error.to_string()),
        }
    }
    let fault = match faults.first() {
        Some(fault) if drafts.is_empty() => {
            return Err(Failure::BadInput(format!("{}.", hints::words::capital(fault.trim_end_matches('.')))));
        }
        first => first.map(|fault| format!("{} of the file's puzzles could not be read: {fault}.", faults.len())),
    };
    let remark = drafts.first().and_then(|first| Some(format!("Warning about puzzle 1: {}.", first.remark.as_ref()?)));
    Ok((drafts, fault.into_iter().chain(remark).collect()))
}
