//! A Chrome that we have started, driven through its pipes. It needs no driver, and nothing listens on a port.

mod connection;
mod instance;
mod pipes;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::link::{COMMAND_LIMIT, FIRST_TAB_LIMIT, Link, Target, evaluation};
use super::options::Options;
use super::waiter::Waiter;
use crate::error::OpenError;
use coach::{Error, Obstacle, Result, unless_blocked};
use instance::Chrome;

/// A tab that takes longer to say whether it is in front is taken to be asleep in the background.
const GLANCE_LIMIT: Duration = Duration::from_secs(1);

pub struct Started {
    chrome: Chrome,
    tab: RefCell<EnteredTab>,
}

/// What we know of the tab that we have entered.
#[derive(Default)]
struct EnteredTab {
    session: Option<String>,
    frame: Option<Frame>,
    dialog: Option<Dialog>,
    is_closed: bool,
    has_crashed: bool,
}

#[derive(Clone)]
struct Frame {
    id: String,
    /// A frame from another site runs in a process of its own, and needs a session of its own.
    session: Option<String>,
}

#[derive(Deserialize)]
struct Dialog {
    message: String,
    #[serde(rename = "type")]
    kind: String,
}

impl EnteredTab {
    fn follow(&mut self, event: &Value) {
        let is_ours = |session: &Value| self.session.as_ref().is_some_and(|ours| session == ours);
        match event["method"].as_str().unwrap_or_default() {
            "Target.detachedFromTarget" => self.is_closed |= is_ours(&event["params"]["sessionId"]),
            _ if !is_ours(&event["sessionId"]) => {}
            "Inspector.targetCrashed" => self.has_crashed = true,
            "Page.javascriptDialogOpening" => self.dialog = Dialog::deserialize(&event["params"]).ok(),
            "Page.javascriptDialogClosed" => self.dialog = None,
            _ => {}
        }
    }

    /// Fails if the tab cannot answer a command.
    fn check(&self) -> Result<()> {
        match &self.dialog {
            _ if self.is_closed => Err(Error::Closed),
            _ if self.has_crashed => Err(Error::Crashed),
            Some(dialog) => Err(Obstacle::Dialog(dialog.message.clone()).into()),
            None => Ok(()),
        }
    }
}

impl Started {
    pub fn open(options: &Options, waiter: &Arc<Waiter>) -> Result<Self, OpenError> {
        let link = Self { chrome: Chrome::start(options, waiter)?, tab: RefCell::default() };
        if waiter.poll(FIRST_TAB_LIMIT, || Ok(link.tabs_in_any_order()?.pop()))?.is_none() {
            link.open_tab()?;
        }
        Ok(link)
    }

    /// Sends a command whose answer does not depend on the entered tab.
    fn ask(&self, session: Option<&str>, method: &str, params: Value, limit: Duration) -> Result<Value> {
        let connection = &self.chrome.connection;
        connection.result_of(connection.post(session, method, params), limit, |event| {
            self.tab.borrow_mut().follow(event);
            Ok(())
        })
    }

    fn ask_browser(&self, method: &str, params: Value) -> Result<Value> {
        self.ask(None, method, params, COMMAND_LIMIT)
    }

    /// Sends a command to the entered tab, or to the session of a frame in it. A page that opens a dialog stops
    /// answering, so that ends the wait.
    fn ask_tab(&self, frame_session: Option<&str>, method: &str, params: Value) -> Result<Value> {
        let (connection, session) = (&self.chrome.connection, self.catch_up());
        self.tab.borrow().check()?;
        let id = connection.post(frame_session.or(session.as_deref()), method, params);
        connection.result_of(id, COMMAND_LIMIT, |event| {
            self.tab.borrow_mut().follow(event);
            self.tab.borrow().check()
        })
    }

    /// Takes in the events that have come since the last command, and gives the session of the entered tab.
    fn catch_up(&self) -> Option<String> {
        let mut tab = self.tab.borrow_mut();
        std::iter::from_fn(|| self.chrome.connection.waiting_message()).for_each(|event| tab.follow(&event));
        tab.session.clone()
    }

    fn open_session(&self, target: &str) -> Result<String> {
        text(&self.ask_browser("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))?["sessionId"])
    }

    fn close_session(&self, session: Option<String>) {
        if let Some(session) = session {
            self.chrome.connection.post(None, "Target.detachFromTarget", json!({ "sessionId": session }));
        }
    }

    fn leave_frame(&self) {
        self.close_session(self.tab.borrow_mut().frame.take().and_then(|frame| frame.session));
    }

    fn leave_tab(&self) {
        self.leave_frame();
        self.close_session(self.tab.take().session);
    }

    fn tabs_in_any_order(&self) -> Result<Vec<Target>> {
        let listed = self.ask_browser("Target.getTargets", json!({}))?;
        let targets = Vec::<Target>::deserialize(&listed["targetInfos"]).unwrap_or_default();
        Ok(targets.into_iter().filter(Target::is_tab).collect())
    }

    fn is_in_front(&self, tab: &Target) -> Result<bool> {
        let session = self.open_session(&tab.id)?;
        let answer = self.ask(Some(&session), "Runtime.evaluate", evaluation("document.hidden"), GLANCE_LIMIT);
        self.close_session(Some(session));
        Ok(answer?["result"]["value"] == false)
    }

    /// Closes the open dialog, and gives it. Only a prompt is accepted, and only if there is an answer for it.
    fn close_dialog(&self, answer: Option<&str>) -> Result<Dialog> {
        self.catch_up();
        let dialog = self.tab.borrow_mut().dialog.take().ok_or(Obstacle::Busy)?;
        let accept = answer.is_some() && dialog.kind == "prompt";
        let params = json!({ "accept": accept, "promptText": answer.unwrap_or_default() });
        self.ask(self.catch_up().as_deref(), "Page.handleJavaScriptDialog", params, COMMAND_LIMIT)?;
        Ok(dialog)
    }
}

impl Link for Started {
    fn version(&self) -> &str {
        &self.chrome.version
    }

    /// The pipes do not tell when a tab was used, so those that are in front of their windows come first.
    fn tabs(&self) -> Result<Vec<Target>> {
        let mut tabs = self.tabs_in_any_order()?;
        tabs.sort_by_cached_key(|tab| !self.is_in_front(tab).unwrap_or(false));
        Ok(tabs)
    }

    fn open_tab(&self) -> Result<String> {
        text(&self.ask_browser("Target.createTarget", json!({ "url": "about:blank" }))?["targetId"])
    }

    fn enter_tab(&self, id: &str) -> Result<()> {
        self.leave_tab();
        let session = unless_blocked(self.open_session(id))?.map_err(|_| Error::Closed)?;
        // These commands make the tab report its dialogs and crashes. We do not wait for their answers, since a busy
        // page would be slow to give them.
        for method in ["Page.enable", "Inspector.enable"] {
            self.chrome.connection.post(Some(&session), method, json!({}));
        }
        self.tab.borrow_mut().session = Some(session);
        self.ask_browser("Target.activateTarget", json!({ "targetId": id })).map(drop)
    }

    fn send(&self, method: &str, params: Value) -> Result<Value> {
        self.ask_tab(None, method, params)
    }

    fn enter_frame(&self, element: &str) -> Result<()> {
        self.leave_frame();
        let object = text(&self.send("Runtime.evaluate", json!({ "expression": element }))?["result"]["objectId"])?;
        let id = text(&self.send("DOM.describeNode", json!({ "objectId": object }))?["node"]["frameId"])?;
        // Chrome makes a target of a frame in another process only once it is asked to list its targets.
        self.ask_browser("Target.getTargets", json!({}))?;
        let session = unless_blocked(self.open_session(&id))?.ok();
        self.tab.borrow_mut().frame = Some(Frame { id, session });
        Ok(())
    }

    fn evaluate_in_frame(&self, expression: &str) -> Result<Value> {
        let Frame { id, session } = self.tab.borrow().frame.clone().ok_or(Obstacle::Busy)?;
        // The same name gives the same world for as long as the frame shows the same document.
        let name = json!({ "frameId": id, "worldName": "sudoku-pilot" });
        let mut world = self.ask_tab(session.as_deref(), "Page.createIsolatedWorld", name)?;
        let mut params = evaluation(expression);
        params["contextId"] = world["executionContextId"].take();
        Ok(self.ask_tab(session.as_deref(), "Runtime.evaluate", params)?["result"]["value"].take())
    }

    fn answer_prompt(&self, text: &str) -> Result<()> {
        let dialog = self.close_dialog(Some(text))?;
        if dialog.kind == "prompt" { Ok(()) } else { Err(Error::NoPrompt(dialog.message)) }
    }

    fn dismiss_dialog(&self) -> Result<()> {
        self.close_dialog(None).map(drop)
    }
}

impl Drop for Started {
    /// A window that stays open would go on writing the tab's events to a pipe that nobody reads.
    fn drop(&mut self) {
        self.leave_tab();
    }
}

fn text(value: &Value) -> Result<String> {
    Ok(value.as_str().ok_or(Obstacle::Busy)?.into())
}
