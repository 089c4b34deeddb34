//! The coach's transport to a real tab: our script inside the page, screenshots, and real clicks and keys.
//!
//! Every call blocks until Chrome has answered. The coach makes only one call at a time, so nothing is lost by that.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::events::{key_events, mouse_event};
use crate::launch::Browser;
use coach::sites::Sites;
use coach::tab::{
    Adjustment, Command, Control, Input, Label, Labels, Look, Overlay, PageState, PanelSettings, Pin, Stamp, Tab, Work,
};
use coach::{Area, Moment, Obstacle, Result, Spot, unless_blocked};

const SCRIPT: &str = web::OVERLAY_SCRIPT;
/// Where the page keeps our script. The key is a symbol, so that it cannot clash with a name of the page's.
const AGENT: &str = r#"window[Symbol.for("sudoku-pilot")]"#;

/// What our script reports at the end of a wait.
#[derive(Deserialize)]
struct News {
    command: Option<Command>,
    stamp: String,
    hidden: bool,
}

/// A tab of Chrome. Dropping it takes our script and overlay out of the page.
pub struct ChromeTab {
    pub(super) browser: Browser,
    sites: Sites,
    /// The settings of the coach's panel. If they are null, there is no panel.
    panel: RefCell<Value>,
    /// A random number that tells our script from one that a killed run has left behind.
    token: u32,
    /// Whether the board is in a frame, which the link has then entered.
    in_frame: Cell<bool>,
    /// The start of the clock that the coach reads.
    created: Instant,
    /// Each thread of slow work says here that it has ended.
    work_ended: (Sender<()>, Receiver<()>),
}

impl ChromeTab {
    pub(super) fn new(browser: Browser, sites: Sites) -> Self {
        Self {
            browser,
            sites,
            panel: RefCell::default(),
            token: fastrand::u32(..),
            in_frame: Cell::new(false),
            created: Instant::now(),
            work_ended: mpsc::channel(),
        }
    }

    /// Calls our script in the top document.
    pub(super) fn call<T: DeserializeOwned>(&self, method: &str, argument: impl Serialize) -> Result<T> {
        self.call_with(method, argument, |expression| self.browser.link.evaluate(&expression))
    }

    /// Calls our script in the document that holds the board.
    fn call_at_board<T: DeserializeOwned>(&self, method: &str, argument: impl Serialize) -> Result<T> {
        if !self.in_frame.get() {
            return self.call(method, argument);
        }
        self.call_with(method, argument, |expression| self.browser.link.evaluate_in_frame(&expression))
    }

    /// Makes a call, and first installs our script if the document does not have it yet.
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

    /// The top left corner of the frame that holds the board, in the window.
    fn frame_corner(&self) -> Result<Option<Spot>> {
        if self.in_frame.get() { self.call("frameCorner", ()) } else { Ok(None) }
    }

    /// The whole window as a PNG.
    pub fn screenshot_png(&self) -> Result<Vec<u8>> {
        self.capture(json!({ "optimizeForSpeed": true }))
    }

    fn capture(&self, params: Value) -> Result<Vec<u8>> {
        let answer = self.browser.link.send("Page.captureScreenshot", params)?;
        from_base64(answer["data"].as_str().unwrap_or_default())
    }

    fn dispatch(&self, method: &str, events: impl IntoIterator<Item = Value>) -> Result<()> {
        events.into_iter().try_for_each(|event| self.browser.link.send(method, event).map(drop))
    }
}

#[async_trait(?Send)]
impl Tab for ChromeTab {
    fn now(&self) -> Moment {
        Moment(self.created.elapsed())
    }

    fn start_work(&self, work: Work) {
        let ended = self.work_ended.0.clone();
        std::thread::spawn(move || {
            work();
            let _ = ended.send(());
        });
    }

    async fn await_work(&self, limit: Duration) {
        let _ = self.work_ended.1.recv_timeout(limit);
    }

    async fn sleep(&self, time: Duration) -> Result<()> {
        self.browser.waiter.sleep(time)
    }

    async fn look(&self, look: Look) -> Result<PageState> {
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

    async fn screenshot(&self) -> Result<RgbImage> {
        decode(&self.screenshot_png()?)
    }

    async fn close_up(&self, area: Area, zoom: f32) -> Result<RgbImage> {
        let scrolled: Spot = self.call("scrolled", ())?;
        let Area { left, top, width, height } = area.moved(scrolled.x, scrolled.y);
        let clip = json!({ "x": left, "y": top, "width": width, "height": height, "scale": zoom });
        decode(&self.capture(json!({ "optimizeForSpeed": true, "clip": clip }))?)
    }

    async fn pin(&self, pin: Pin) -> Result<bool> {
        if !self.call::<bool>("pin", pin)? {
            return Ok(false);
        }
        self.in_frame.set(false);
        if let (Pin::Around(area), Some(corner)) = (pin, self.call::<Option<Spot>>("frameCorner", ())?) {
            self.browser.link.enter_frame(&format!("{AGENT}.frame()"))?;
            self.in_frame.set(true);
            self.call_at_board::<bool>("pin", Pin::Around(area.moved(-corner.x, -corner.y)))?;
        }
        Ok(true)
    }

    async fn control(&self, control: Control) -> Result<Option<Spot>> {
        let at_board = self.call_at_board::<Option<Spot>>("control", control)?;
        match (at_board, self.frame_corner()?) {
            (Some(spot), Some(corner)) => Ok(Some(Spot { x: corner.x + spot.x, y: corner.y + spot.y })),
            (None, Some(_)) => self.call("control", control),
            (spot, None) => Ok(spot),
        }
    }

    async fn find_controls(&self) -> Result<Vec<(String, Option<String>)>> {
        self.call_at_board("findControls", ())
    }

    async fn labels(&self, which: Labels) -> Result<Vec<Label>> {
        let mut labels: Vec<Label> = self.call_at_board("labels", which)?;
        match self.frame_corner()? {
            Some(_) if labels.is_empty() && which == Labels::OffBoard => return self.call("labels", which),
            Some(corner) => labels.iter_mut().for_each(|label| label.area = label.area.moved(corner.x, corner.y)),
            None => {}
        }
        Ok(labels)
    }

    async fn praise(&self, dialog: Option<&str>) -> Result<Vec<String>> {
        self.call_at_board("praise", dialog)
    }

    async fn adjust(&self, adjustment: Adjustment) -> Result<()> {
        if matches!(adjustment, Adjustment::BringForward) {
            if self.browser.link.send("Browser.getWindowForTarget", json!({}))?["bounds"]["windowState"] != "minimized"
            {
                self.browser.link.send("Page.bringToFront", json!({}))?;
            }
            return Ok(());
        }
        if self.in_frame.get() {
            self.call_at_board::<()>("adjust", &adjustment)?;
        }
        self.call("adjust", adjustment)
    }

    async fn send(&self, input: Input) -> Result<()> {
        const MOUSE: &str = "Input.dispatchMouseEvent";
        match input {
            Input::Click(spot) => {
                self.dispatch(MOUSE, ["mousePressed", "mouseReleased"].map(|kind| mouse_event(kind, "left", spot)))
            }
            Input::Hover(spot) => self.dispatch(MOUSE, [mouse_event("mouseMoved", "none", spot)]),
            Input::Press(key) => self.dispatch("Input.dispatchKeyEvent", key_events(key)),
            Input::Answer(digit) => self.browser.link.answer_prompt(&digit.to_string()),
            Input::Dismiss => self.browser.link.dismiss_dialog(),
        }
    }

    async fn show(&self, overlay: &Overlay<'_>) -> Result<Vec<usize>> {
        self.call("show", overlay)
    }

    async fn stamp(&self) -> Result<Stamp> {
        let frame = self.in_frame.get().then(|| self.call_at_board("stamp", ()).ok()).flatten();
        Ok(Stamp { page: self.call("stamp", ())?, frame })
    }

    async fn next_command(&self, known: Option<&Stamp>, limit: Duration) -> Result<(Option<Command>, Stamp)> {
        let ask_frame = || self.call_at_board::<News>("wait", json!({ "stamp": null, "ms": 0 })).ok();
        let from_frame = self.in_frame.get().then(ask_frame).flatten();
        let (command, frame) = from_frame.map(|news| (news.command, news.stamp)).unzip();
        if let Some(command) = command.flatten() {
            return Ok((Some(command), self.stamp().await?));
        }
        let limit = if known.is_some_and(|known| known.frame != frame) { Duration::ZERO } else { limit };
        let until = json!({ "stamp": known.map(|known| &known.page), "ms": limit.as_millis() as u64 });
        let news: News = self.call("wait", until)?;
        if news.hidden && news.command.is_none() {
            self.sleep(limit).await?;
        }
        Ok((news.command, Stamp { page: news.stamp, frame }))
    }

    fn use_panel(&self, settings: &PanelSettings) {
        self.panel.replace(json!(settings));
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
