//! What we ask of a browser, whichever way we reach it.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use coach::Result;

/// A page that takes longer than this to answer a command counts as busy.
pub const COMMAND_LIMIT: Duration = Duration::from_secs(10);
/// A Chrome that has just started opens a tab within this time. On macOS, a Chrome that has run for longer may have no
/// tab at all.
pub const FIRST_TAB_LIMIT: Duration = Duration::from_secs(3);

/// A way to a browser. Commands go to the tab that was entered last.
pub trait Link: Send {
    /// What the browser calls itself, like `Chrome/156.0.8078.159`.
    fn version(&self) -> &str;

    /// The driver's program, if this way needs one.
    fn driver(&self) -> Option<&Path> {
        None
    }

    /// The open tabs. The one that the person used last comes first.
    fn tabs(&self) -> Result<Vec<Target>>;

    /// Opens a blank tab, and gives its id.
    fn open_tab(&self) -> Result<String>;

    /// Brings the tab with this id to the front, and sends it the commands that follow.
    fn enter_tab(&self, id: &str) -> Result<()>;

    /// Sends a DevTools command.
    fn send(&self, method: &str, params: Value) -> Result<Value>;

    /// The value of an expression in the top document. A promise is awaited.
    fn evaluate(&self, expression: &str) -> Result<Value> {
        Ok(self.send("Runtime.evaluate", evaluation(expression))?["result"]["value"].take())
    }

    /// Chooses the frame for `evaluate_in_frame`, by an expression that gives its element in the top document.
    fn enter_frame(&self, element: &str) -> Result<()>;

    /// The value of an expression in that frame. A promise is awaited.
    fn evaluate_in_frame(&self, expression: &str) -> Result<Value>;

    /// Types in the open prompt and accepts it. Any other dialog is dismissed, and that fails with `NoPrompt`.
    fn answer_prompt(&self, text: &str) -> Result<()>;

    fn dismiss_dialog(&self) -> Result<()>;
}

/// The parameters of `Runtime.evaluate` that give an expression's value.
pub fn evaluation(expression: &str) -> Value {
    json!({ "expression": expression, "awaitPromise": true, "returnByValue": true })
}

/// A tab or some other part of the browser, as the browser lists it.
#[derive(Deserialize)]
pub struct Target {
    #[serde(alias = "targetId")]
    pub id: String,
    pub url: String,
    #[serde(rename = "type")]
    kind: String,
}

impl Target {
    /// The developer tools and Edge's offer to sync are listed as pages too, but they are no tabs.
    pub fn is_tab(&self) -> bool {
        let is_browsers_own = ["devtools:", "edge://sync-confirmation"].iter().any(|start| self.url.starts_with(start));
        self.kind == "page" && !is_browsers_own
    }
}
