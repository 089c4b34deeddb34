//! Checks our assumptions about a page, and types nothing.

use std::time::Duration;

use image::{RgbImage, imageops};
use serde::Serialize;

use super::eyes::{Eyes, Licence, Source};
use super::puzzle::Puzzle;
use super::{Error, Page, Result};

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

pub struct Survey {
    pub findings: Vec<Finding>,
    /// The board alone, since the rest of a page may be private.
    pub picture: Option<RgbImage>,
}

pub fn run(page: &mut Page, timeout: Duration, on_wait: &dyn Fn(&str)) -> Result<Survey> {
    let mut eyes = Eyes::new(page, on_wait);
    let seen = match eyes.await_board(Licence::Read, timeout, None, |_| Ok(())) {
        Err(error) if error.is_final() => return Err(error),
        other => other,
    };
    let sight = eyes.page.look(true, false)?;
    let view = seen.as_ref().ok().map(|(shot, ..)| &shot.view);
    let board = sight.board.ok_or("not found").map(|board| {
        let how = view.map_or("", |view| if view.by_selector { " by selector" } else { " by pixels" });
        let source = view.map_or("", |view| match view.source {
            Source::Canvas => ", a readable canvas",
            Source::Screenshot => ", followed by screenshots",
        });
        format!("found{how}, {:.0}×{:.0} px{source}", board.width, board.height)
    });
    let reading = seen.and_then(|(_, reading, ())| {
        let givens = Puzzle::of(&reading).map_err(Error::from)?.givens.filled().len();
        Ok(format!("{givens} givens and one solution: {}", reading.position().digits()))
    });
    let mut findings = vec![
        Finding::fact("site", sight.site.as_deref().unwrap_or("not a known one")),
        Finding::fact("pixel ratio", sight.ratio),
        Finding::new("board", board),
        Finding::new("reading", reading),
    ];
    // Only on a known site is a missing control a broken assumption.
    let controls: Vec<(String, Option<String>)> = eyes.page.call_at_board("survey", ())?;
    let count = sight.mistakes.map(|mistakes| format!("{} of {}", mistakes.made, mistakes.fatal));
    let found = controls.into_iter().map(|(name, how)| (name, how.map(|how| format!("found by {how}"))));
    for (check, detail) in found.chain([("mistakes".into(), count)]) {
        let ok = detail.is_some() || sight.site.is_none() || check == "mistakes";
        findings.push(Finding { check, ok, detail: detail.unwrap_or("not found".into()) });
    }

    let shown = sight.board.filter(|_| !sight.hidden);
    let picture = shown.map(|board| {
        let screenshot = eyes.page.screenshot()?;
        let area = board.scaled(screenshot.width() as f32 / sight.window_width);
        let (left, top) = ((area.left - 2.0).max(0.0), (area.top - 2.0).max(0.0));
        let (width, height) = (area.left + area.width + 2.0 - left, area.top + area.height + 2.0 - top);
        Ok::<_, Error>(imageops::crop_imm(&screenshot, left as u32, top as u32, width as u32, height as u32).to_image())
    });
    Ok(Survey { findings, picture: picture.transpose()?.filter(|picture| !picture.is_empty()) })
}
