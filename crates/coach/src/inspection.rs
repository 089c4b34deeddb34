//! Checks our assumptions about a page, and types nothing.

use std::time::Duration;

use image::RgbImage;
use serde::Serialize;

use crate::error::{Obstacle, Result};
use crate::eyes::{Board, Eyes, PixelSource, Purpose, camera};
use crate::puzzle::Puzzles;
use crate::tab::{Look, Pending, Tab};

/// One assumption, and what was found.
#[derive(Debug, Serialize)]
pub struct Finding {
    pub check: String,
    pub ok: bool,
    pub detail: String,
}

impl Finding {
    pub fn new(check: &str, result: Result<impl ToString, impl ToString>) -> Self {
        let ok = result.is_ok();
        Self {
            check: check.into(),
            ok,
            detail: result.map_or_else(|fault| fault.to_string(), |found| found.to_string()),
        }
    }

    fn fact(check: &str, detail: impl ToString) -> Self {
        Self::new(check, Ok::<_, String>(detail))
    }
}

pub struct Inspection {
    pub findings: Vec<Finding>,
    /// A picture of the board alone, since the rest of the page may be private.
    pub picture: Option<RgbImage>,
}

/// Waits for the board for at most `timeout`, and reports what was found. `on_wait` is told what we are waiting for.
pub fn run<'a>(tab: &'a dyn Tab, timeout: Duration, on_wait: &'a dyn Fn(&str)) -> Pending<'a, Result<Inspection>> {
    Box::pin(inspect_page(tab, timeout, on_wait))
}

async fn inspect_page(tab: &dyn Tab, timeout: Duration, on_wait: &dyn Fn(&str)) -> Result<Inspection> {
    let mut eyes = Eyes::new(tab, on_wait);
    let mut puzzles = Puzzles::default();
    let solve = async |board: &Board| match puzzles.behind(tab, &board.reading).await {
        Err(Obstacle::Solving) => Err(Obstacle::Solving.into()),
        found => Ok(found),
    };
    let seen = match eyes.await_board(Purpose::Read, timeout, solve).await {
        Err(error) if error.is_final() => return Err(error),
        other => other,
    };
    let state = tab.look(Look { typing: true, ..Look::default() }).await?;
    let layout = eyes.tracker.layout().filter(|_| seen.is_ok());
    let board = state.board.ok_or("not found").map(|board| {
        let how = layout.map_or("", |layout| if layout.by_selector { " by selector" } else { " by pixels" });
        let source = layout.map_or("", |layout| match layout.source {
            PixelSource::Canvas => ", a readable canvas",
            PixelSource::Screenshot => ", followed by screenshots",
        });
        format!("found{how}, {:.0}×{:.0} px{source}", board.width, board.height)
    });
    let reading = seen.and_then(|seen| {
        let Some((board, puzzle)) = seen else { return Ok("the game is won, so there is no board to read".into()) };
        let givens = puzzle?.givens.filled().len();
        Ok(format!("{givens} givens and one solution: {}", board.reading.position().digits()))
    });
    let mut findings = vec![
        Finding::fact("site", state.site.as_deref().unwrap_or("not a known one")),
        Finding::fact("pixel ratio", state.ratio),
        Finding::new("board", board),
        Finding::new("reading", reading),
    ];
    // A missing control is a fault only on a known site, where we expect to find it.
    let controls = tab.find_controls().await?;
    let count = state.mistakes.map(|mistakes| format!("{} of {}", mistakes.made, mistakes.fatal));
    let found = controls.into_iter().map(|(name, how)| (name, how.map(|how| format!("found by {how}"))));
    for (check, detail) in found.chain([("mistakes".into(), count)]) {
        let ok = detail.is_some() || state.site.is_none() || check == "mistakes";
        findings.push(Finding { check, ok, detail: detail.unwrap_or("not found".into()) });
    }

    let mut picture = None;
    if let Some(board) = state.board.filter(|_| !state.hidden) {
        let screenshot = tab.screenshot().await?;
        picture = Some(camera::crop(&screenshot, board.scaled(camera::ratio(&state, &screenshot)).grown(2.0)));
    }
    Ok(Inspection { findings, picture: picture.filter(|picture| !picture.is_empty()) })
}
