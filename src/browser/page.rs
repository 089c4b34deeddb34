//! The tab that we work in: our script inside it, its pixels, and real clicks and keys.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use reqwest::Url;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use thirtyfour::{WebElement, WindowHandle};

use super::error::{Setup, unless_blocked};
use super::sight::{Area, Sight, Spot};
use super::{Obstacle, Result, Session, Sites, practice, sudoku_com};
use crate::board::Digit;
use crate::vision;

const SCRIPT: &str = concat!(
    include_str!("../web/draw.js"),
    include_str!("scripts/dom.js"),
    include_str!("scripts/anchor.js"),
    include_str!("scripts/overlay.js"),
    include_str!("scripts/agent.js"),
);
/// Where the page keeps our script. A symbol stays out of the page's way.
const AGENT: &str = r#"window[Symbol.for("sudoku-pilot")]"#;

/// What to open.
#[derive(Clone, Debug)]
pub enum Destination {
    /// The built-in practice page.
    Practice { level: Option<String> },
    /// An address, or a level of the site there.
    Address { url: String, level: Option<String> },
    /// sudoku.com, unless the tab already shows it. An attached tab is taken whatever it shows.
    Usual { level: Option<String>, attached: bool },
}

/// A control that our script can find.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Notes,
    Erase,
    Resume,
    /// The next button on the way to closing or refusing a consent banner.
    Consent,
    Key(Digit),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    page: String,
    frame: Option<String>,
}

/// What ended a wait.
#[derive(Deserialize)]
struct News<C> {
    command: Option<C>,
    stamp: String,
    hidden: bool,
}

/// Dropping it takes our script and overlay out of the page.
pub struct Page {
    session: Session,
    pub(super) sites: Sites,
    is_coach: bool,
    /// Tells our script from one that a killed run left behind.
    token: u32,
    /// Whether the board is in a frame, which the driver is then switched into.
    in_frame: bool,
}

impl Page {
    pub fn open(session: Session, sites: Sites, destination: &Destination, is_coach: bool) -> Result<Self> {
        let page = Self { session, sites, is_coach, token: fastrand::u32(..), in_frame: false };
        let current = page.choose_tab()?;
        if let Some(url) = page.address_of(destination, &current)?.filter(|url| url.as_str() != current) {
            // A slow site is waited for later, along with its board.
            let answer = unless_blocked(page.session.send("Page.navigate", json!({ "url": url.as_str() })))?;
            if let Some(cause) = answer.unwrap_or_default()["errorText"].as_str() {
                return Err(Setup::Address { url: url.into(), cause: cause.into() }.into());
            }
        }
        Ok(page)
    }

    /// Goes to the last used tab that shows a board, or else to the last used one, and gives its address.
    fn choose_tab(&self) -> Result<String> {
        let (web, blank): (Vec<_>, Vec<_>) = self
            .session
            .tabs()?
            .into_iter()
            .partition(|tab| tab.url.starts_with("http") || tab.url.starts_with("file"));
        let enter = |id: &str| self.session.run(async |driver| driver.switch_to_window(WindowHandle::from(id)).await);
        for tab in web.iter().filter(|_| web.len() > 1) {
            if unless_blocked(enter(&tab.id).and_then(|()| self.shows_board()))? == Ok(true) {
                return Ok(tab.url.clone());
            }
            let _ = self.call::<()>("leave", ());
        }
        let tab = web.into_iter().chain(blank).next().ok_or(super::Error::Closed)?;
        unless_blocked(enter(&tab.id))?.unwrap_or_default();
        Ok(tab.url)
    }

    fn shows_board(&self) -> Result<bool> {
        let sight = self.look(false, false)?;
        Ok(sight.site.is_some() || !sight.hidden && !vision::locate(&self.screenshot()?).is_empty())
    }

    fn address_of(&self, destination: &Destination, current: &str) -> Result<Option<Url>> {
        let (url, level) = match destination {
            Destination::Practice { level } => {
                let served = self.session.clock.within(Duration::MAX, practice::serve())?.ok_or(Obstacle::Busy)?;
                let query = level.as_ref().map(|level| format!("?level={level}")).unwrap_or_default();
                (served.map_err(Setup::System)? + query.as_str(), &None)
            }
            Destination::Address { url, level } => (url.clone(), level),
            Destination::Usual { level: None, attached: true } => return Ok(None),
            Destination::Usual { level, attached } => {
                let shows_site = *attached && self.look(false, false).is_ok_and(|sight| sight.site.is_some());
                let stays = shows_site || current.starts_with(sudoku_com::HOME);
                (if stays { current } else { sudoku_com::HOME }.to_owned(), level)
            }
        };
        let parsed = Url::parse(&url).and_then(|parsed| match level {
            Some(level) => parsed.join(&sudoku_com::level_path(level)),
            None => Ok(parsed),
        });
        Ok(Some(parsed.map_err(|cause| Setup::Address { url, cause: cause.to_string() })?))
    }

    pub(super) fn sleep(&self, time: Duration) -> Result<()> {
        self.session.clock.sleep(time)
    }

    /// Fails once we have been told to end.
    pub(super) fn check(&self) -> Result<()> {
        self.session.clock.check()
    }

    /// Calls our script in the top document.
    pub(super) fn call<T: DeserializeOwned>(&self, method: &str, argument: impl Serialize) -> Result<T> {
        self.call_with(method, argument, |expression| {
            let params = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
            Ok(self.session.send("Runtime.evaluate", params)?["result"]["value"].take())
        })
    }

    /// Calls our script in the document that holds the board.
    pub(super) fn call_at_board<T: DeserializeOwned>(&self, method: &str, argument: impl Serialize) -> Result<T> {
        if !self.in_frame {
            return self.call(method, argument);
        }
        self.call_with(method, argument, |expression| {
            let script = format!("return {expression}");
            Ok(self.session.run(async |driver| driver.execute(script, vec![]).await)?.json().clone())
        })
    }

    /// A document that lacks our script, as each new one does, is given it first.
    fn call_with<T: DeserializeOwned>(
        &self,
        method: &str,
        argument: impl Serialize,
        evaluate: impl Fn(String) -> Result<Value>,
    ) -> Result<T> {
        let call = format!("{AGENT}?.call?.({}, '{method}', {})", self.token, json!(argument));
        let mut answer = evaluate(call.clone())?;
        if !answer.is_array() && method != "leave" {
            let css = include_str!("scripts/overlay.css");
            let options = json!({ "token": self.token, "sites": self.sites, "coach": self.is_coach, "css": css });
            answer = evaluate(format!(
                "(() => {{ {SCRIPT}; {AGENT}?.leave(); {AGENT} = new Agent({options}); return {call} }})()"
            ))?;
        }
        let (value,) = serde_json::from_value(answer).map_err(|_| Obstacle::Busy)?;
        Ok(value)
    }

    /// Looks at the page. While `typing`, our script also guards the keys and listens for Escape.
    pub(super) fn look(&self, typing: bool, picture: bool) -> Result<Sight> {
        let mut sight: Sight = self.call("look", json!({ "typing": typing, "picture": picture }))?;
        if self.in_frame && sight.board.is_some() {
            match unless_blocked(self.call_at_board("look", json!({ "typing": typing, "picture": false })))? {
                Ok(frame) => sight.join(frame),
                Err(_) => sight.shape.clear(),
            }
        }
        Ok(sight)
    }

    /// Changes when the board may have.
    pub(super) fn stamp(&self) -> Result<Stamp> {
        let frame = self.in_frame.then(|| self.call_at_board("stamp", ()).ok()).flatten();
        Ok(Stamp { page: self.call("stamp", ())?, frame })
    }

    /// Waits a short while for a command from the person, or for the stamp to differ from the one given.
    ///
    /// The driver runs one command at a time, so a wait is only ever as long as a signal can be left unheard.
    pub(super) fn wait<C: DeserializeOwned>(
        &self,
        known: Option<&Stamp>,
        limit: Duration,
    ) -> Result<(Option<C>, Stamp)> {
        let ask_frame = || self.call_at_board::<News<C>>("wait", json!({ "stamp": null, "ms": 0 })).ok();
        let (command, frame) = self.in_frame.then(ask_frame).flatten().map(|news| (news.command, news.stamp)).unzip();
        if let Some(command) = command.flatten() {
            return Ok((Some(command), self.stamp()?));
        }
        let limit = if known.is_some_and(|known| known.frame != frame) { Duration::ZERO } else { limit };
        let until = json!({ "stamp": known.map(|known| &known.page), "ms": limit.as_millis() as u64 });
        let news: News<C> = self.call("wait", until)?;
        if news.hidden && news.command.is_none() {
            self.sleep(limit)?;
        }
        Ok((news.command, Stamp { page: news.stamp, frame }))
    }

    /// Has our script follow the board in this area, or else the one that a site's selector names, if there is one.
    pub(super) fn pin(&mut self, area: Option<Area>) -> Result<bool> {
        if !self.call::<bool>("pin", area)? {
            return Ok(false);
        }
        if std::mem::take(&mut self.in_frame) {
            self.session.run(async |driver| driver.enter_default_frame().await)?;
        }
        if let (Some(area), Some(corner)) = (area, self.call::<Option<Spot>>("frameCorner", ())?) {
            let script = format!("return {AGENT}.frame()");
            self.session
                .run(async |driver| WebElement::enter_frame(driver.execute(script, vec![]).await?.element()?).await)?;
            self.in_frame = true;
            self.call_at_board::<bool>("pin", Area { left: area.left - corner.x, top: area.top - corner.y, ..area })?;
        }
        Ok(true)
    }

    /// The whole viewport as a PNG. Capturing only a part would make a visible window flicker.
    pub fn screenshot_png(&self) -> Result<Vec<u8>> {
        let answer = self.session.send("Page.captureScreenshot", json!({ "optimizeForSpeed": true }))?;
        Ok(BASE64_STANDARD.decode(answer["data"].as_str().unwrap_or_default()).map_err(|_| Obstacle::Busy)?)
    }

    pub(super) fn screenshot(&self) -> Result<RgbImage> {
        Ok(vision::decode(&self.screenshot_png()?).map_err(|_| Obstacle::Busy)?)
    }

    /// Shows a hidden tab. A minimised window is the person's choice, and stays so.
    pub(super) fn bring_forward(&self) -> Result<()> {
        if self.session.send("Browser.getWindowForTarget", json!({}))?["bounds"]["windowState"] != "minimized" {
            self.session.send("Page.bringToFront", json!({}))?;
        }
        Ok(())
    }

    pub(super) fn click(&self, spot: Spot) -> Result<()> {
        self.mouse("mousePressed", "left", spot)?;
        self.mouse("mouseReleased", "left", spot)
    }

    pub(super) fn move_pointer(&self, spot: Spot) -> Result<()> {
        self.mouse("mouseMoved", "none", spot)
    }

    fn mouse(&self, kind: &str, button: &str, Spot { x, y }: Spot) -> Result<()> {
        let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
        self.session.send("Input.dispatchMouseEvent", event).map(drop)
    }

    /// Clicks a control, if the page has it and nothing lies over it.
    pub(super) fn operate(&self, control: Control) -> Result<bool> {
        let at_board = self.call_at_board::<Option<Spot>>("control", control)?;
        let spot = match (at_board, self.in_frame) {
            (Some(spot), true) => {
                let corner = self.call::<Option<Spot>>("frameCorner", ())?;
                corner.map(|corner| Spot { x: corner.x + spot.x, y: corner.y + spot.y })
            }
            (None, true) => self.call("control", control)?,
            (spot, false) => spot,
        };
        spot.map_or(Ok(false), |spot| self.click(spot).map(|()| true))
    }

    /// Keys that are sent together cost the page one frame, and not one each.
    pub(super) fn press(&self, keys: &[char]) -> Result<()> {
        let no_delay = Some(Duration::ZERO);
        let keys = String::from_iter(keys);
        self.session
            .run(async |driver| driver.action_chain_with_delay(no_delay, no_delay).send_keys(keys).perform().await)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        if self.in_frame {
            let _ = self.call_at_board::<()>("leave", ());
        }
        let _ = self.call::<()>("leave", ());
    }
}
