//! A real tab: our script inside it, its pixels, and real clicks and keys.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::input::mouse_event;
use super::{Adjustment, Control, Input, Label, Labels, Look, PageState, Pin, Tab};
use crate::area::{Area, Spot};
use crate::error::unless_blocked;
use crate::{Obstacle, Result, Session, Sites};

const SCRIPT: &str = web::OVERLAY_SCRIPT;
/// Where the page keeps our script. A symbol stays out of the page's way.
const AGENT: &str = r#"window[Symbol.for("sudoku-pilot")]"#;

/// Changes when the board may have.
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
pub struct ChromeTab {
    pub(super) session: Session,
    sites: Sites,
    /// The settings of the coach's panel. With none, there is no panel.
    panel: RefCell<Value>,
    /// Tells our script from one that a killed run left behind.
    token: u32,
    /// Whether the board is in a frame, which the link has then entered.
    in_frame: Cell<bool>,
}

impl ChromeTab {
    pub(super) fn new(session: Session, sites: Sites) -> Self {
        Self { session, sites, panel: RefCell::default(), token: fastrand::u32(..), in_frame: Cell::new(false) }
    }

    /// Gives this document, and each that follows it, a panel with these settings.
    pub(crate) fn use_panel(&self, settings: impl Serialize) {
        self.panel.replace(json!(settings));
    }

    /// Calls our script in the top document.
    pub(crate) fn call<T: DeserializeOwned>(&self, method: &str, argument: impl Serialize) -> Result<T> {
        self.call_with(method, argument, |expression| self.session.link.evaluate(&expression))
    }

    /// Calls our script in the document that holds the board.
    pub(crate) fn call_at_board<T: DeserializeOwned>(&self, method: &str, argument: impl Serialize) -> Result<T> {
        if !self.in_frame.get() {
            return self.call(method, argument);
        }
        self.call_with(method, argument, |expression| self.session.link.evaluate_in_frame(&expression))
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
            let css = web::OVERLAY_STYLE;
            let options = json!({ "token": self.token, "sites": self.sites, "panel": self.panel, "css": css });
            answer = evaluate(format!(
                "(() => {{ {SCRIPT}; {AGENT}?.leave(); {AGENT} = new Agent({options}); return {call} }})()"
            ))?;
        }
        let (value,) = serde_json::from_value(answer).map_err(|_| Obstacle::Busy)?;
        Ok(value)
    }

    /// Where the frame that holds the board begins, in the window.
    fn frame_corner(&self) -> Result<Option<Spot>> {
        if self.in_frame.get() { self.call("frameCorner", ()) } else { Ok(None) }
    }

    pub(crate) fn stamp(&self) -> Result<Stamp> {
        let frame = self.in_frame.get().then(|| self.call_at_board("stamp", ()).ok()).flatten();
        Ok(Stamp { page: self.call("stamp", ())?, frame })
    }

    /// Waits a short while for a command from the person, or for the stamp to differ from the one given.
    ///
    /// We send one command at a time, so a wait is only ever as long as a signal can be left unheard.
    pub(crate) fn wait<C: DeserializeOwned>(
        &self,
        known: Option<&Stamp>,
        limit: Duration,
    ) -> Result<(Option<C>, Stamp)> {
        let ask_frame = || self.call_at_board::<News<C>>("wait", json!({ "stamp": null, "ms": 0 })).ok();
        let from_frame = self.in_frame.get().then(ask_frame).flatten();
        let (command, frame) = from_frame.map(|news| (news.command, news.stamp)).unzip();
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

    /// The whole window as a PNG.
    pub fn screenshot_png(&self) -> Result<Vec<u8>> {
        self.capture(json!({ "optimizeForSpeed": true }))
    }

    fn capture(&self, params: Value) -> Result<Vec<u8>> {
        let answer = self.session.link.send("Page.captureScreenshot", params)?;
        from_base64(answer["data"].as_str().unwrap_or_default())
    }

    fn dispatch(&self, method: &str, events: impl IntoIterator<Item = Value>) -> Result<()> {
        events.into_iter().try_for_each(|event| self.session.link.send(method, event).map(drop))
    }
}

impl Tab for ChromeTab {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn sleep(&self, time: Duration) -> Result<()> {
        self.session.waiter.sleep(time)
    }

    fn look(&self, look: Look) -> Result<PageState> {
        let (mut state, canvas): (PageState, Option<String>) = self.call("look", look)?;
        state.canvas = canvas.map(|png| decode(&from_base64(&png)?)).transpose()?;
        if self.in_frame.get() && state.board.is_some() {
            let in_frame = self.call_at_board::<(PageState, ())>("look", Look { canvas: false, ..look });
            match unless_blocked(in_frame)? {
                Ok((frame, ())) => state.join(frame),
                Err(_) => state.shape.clear(),
            }
        }
        Ok(state)
    }

    fn screenshot(&self) -> Result<RgbImage> {
        decode(&self.screenshot_png()?)
    }

    fn close_up(&self, area: Area, zoom: f32) -> Result<RgbImage> {
        let scrolled: Spot = self.call("scrolled", ())?;
        let Area { left, top, width, height } = area.moved(scrolled.x, scrolled.y);
        let clip = json!({ "x": left, "y": top, "width": width, "height": height, "scale": zoom });
        decode(&self.capture(json!({ "optimizeForSpeed": true, "clip": clip }))?)
    }

    fn pin(&self, pin: Pin) -> Result<bool> {
        if !self.call::<bool>("pin", pin)? {
            return Ok(false);
        }
        self.in_frame.set(false);
        if let (Pin::Around(area), Some(corner)) = (pin, self.call::<Option<Spot>>("frameCorner", ())?) {
            self.session.link.enter_frame(&format!("{AGENT}.frame()"))?;
            self.in_frame.set(true);
            self.call_at_board::<bool>("pin", Pin::Around(area.moved(-corner.x, -corner.y)))?;
        }
        Ok(true)
    }

    fn control(&self, control: Control) -> Result<Option<Spot>> {
        let at_board = self.call_at_board::<Option<Spot>>("control", control)?;
        match (at_board, self.frame_corner()?) {
            (Some(spot), Some(corner)) => Ok(Some(Spot { x: corner.x + spot.x, y: corner.y + spot.y })),
            (None, Some(_)) => self.call("control", control),
            (spot, None) => Ok(spot),
        }
    }

    fn labels(&self, which: Labels) -> Result<Vec<Label>> {
        let mut labels: Vec<Label> = self.call_at_board("labels", which)?;
        match self.frame_corner()? {
            Some(_) if labels.is_empty() && which == Labels::OffBoard => return self.call("labels", which),
            Some(corner) => labels.iter_mut().for_each(|label| label.area = label.area.moved(corner.x, corner.y)),
            None => {}
        }
        Ok(labels)
    }

    fn praise(&self, dialog: Option<&str>) -> Result<Vec<String>> {
        self.call_at_board("praise", dialog)
    }

    fn adjust(&self, adjustment: Adjustment) -> Result<()> {
        if matches!(adjustment, Adjustment::BringForward) {
            if self.session.link.send("Browser.getWindowForTarget", json!({}))?["bounds"]["windowState"] != "minimized"
            {
                self.session.link.send("Page.bringToFront", json!({}))?;
            }
            return Ok(());
        }
        if self.in_frame.get() {
            self.call_at_board::<()>("adjust", &adjustment)?;
        }
        self.call("adjust", adjustment)
    }

    fn send(&self, input: Input) -> Result<()> {
        const MOUSE: &str = "Input.dispatchMouseEvent";
        match input {
            Input::Click(spot) => {
                self.dispatch(MOUSE, ["mousePressed", "mouseReleased"].map(|kind| mouse_event(kind, "left", spot)))
            }
            Input::Hover(spot) => self.dispatch(MOUSE, [mouse_event("mouseMoved", "none", spot)]),
            Input::Press(key) => self.dispatch("Input.dispatchKeyEvent", key.events()),
            Input::Answer(digit) => self.session.link.answer_prompt(&digit.to_string()),
            Input::Dismiss => self.session.link.dismiss_dialog(),
        }
    }
}

impl Drop for ChromeTab {
    fn drop(&mut self) {
        if self.in_frame.get() {
            let _ = self.call_at_board::<()>("leave", ());
        }
        let _ = self.call::<()>("leave", ());
    }
}

fn from_base64(text: &str) -> Result<Vec<u8>> {
    Ok(BASE64_STANDARD.decode(text).map_err(|_| Obstacle::Busy)?)
}

fn decode(png: &[u8]) -> Result<RgbImage> {
    Ok(vision::decode(png).map_err(|_| Obstacle::Busy)?)
}
