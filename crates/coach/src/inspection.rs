//! Checks our assumptions about a page, and types nothing.

use std::time::Duration;

use image::RgbImage;
use serde::Serialize;

use super::eyes::{Board, Eyes, Purpose, Source, camera};
use super::puzzle::Puzzles;
use super::tab::{ChromeTab, Look, Tab};
use super::{Error, Obstacle, Result};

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
    /// The board alone, since the rest of a page may be private.
    pub picture: Option<RgbImage>,
}

pub fn run(tab: &ChromeTab, timeout: Duration, on_wait: &dyn Fn(&str)) -> Result<Inspection> {
    let mut eyes = Eyes::new(tab, on_wait);
    let mut puzzles = Puzzles::default();
    let solve = |board: &Board| match puzzles.behind(&board.reading) {
        Err(Obstacle::Solving) => Err(Obstacle::Solving.into()),
        found => Ok(found),
    };
    let seen = match eyes.await_board(Purpose::Read, timeout, solve) {
        Err(error) if error.is_final() => return Err(error),
        other => other,
    };
    let state = tab.look(Look { typing: true, ..Look::default() })?;
    let layout = eyes.layout().filter(|_| seen.is_ok());
    let board = state.board.ok_or("not found").map(|board| {
        let how = layout.map_or("", |layout| if layout.by_selector { " by selector" } else { " by pixels" });
        let source = layout.map_or("", |layout| match layout.source {
            Source::Canvas => ", a readable canvas",
            Source::Screenshot => ", followed by screenshots",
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
    // Only on a known site is a missing control a broken assumption.
    let controls: Vec<(String, Option<String>)> = tab.call_at_board("findControls", ())?;
    let count = state.mistakes.map(|mistakes| format!("{} of {}", mistakes.made, mistakes.fatal));
    let found = controls.into_iter().map(|(name, how)| (name, how.map(|how| format!("found by {how}"))));
    for (check, detail) in found.chain([("mistakes".into(), count)]) {
        let ok = detail.is_some() || state.site.is_none() || check == "mistakes";
        findings.push(Finding { check, ok, detail: detail.unwrap_or("not found".into()) });
    }

    let picture = state.board.filter(|_| !state.hidden).map(|board| {
        let screenshot = tab.screenshot()?;
        Ok::<_, Error>(camera::crop(&screenshot, board.scaled(camera::ratio(&state, &screenshot)).grown(2.0)))
    });
    Ok(Inspection { findings, picture: picture.transpose()?.filter(|picture| !picture.is_empty()) })
}
