//! Chromium and Firefox with the real extension loaded. The benchmark uses this too.

#![allow(dead_code, reason = "the tests and the benchmark each use a part of this")]

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::ops::Deref;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use thirtyfour::common::command::{Command, ExtensionCommand};

use crate::chrome::{Chrome, Driver, eventually};
use crate::firefox::Firefox;

pub const PANEL: &str = "document.getElementById('sudoku-pilot-overlay')?.shadowRoot";

pub struct Browser {
    make: Make,
    /// The browser's name for the extension.
    id: String,
}

enum Make {
    Chromium(Box<Chrome>, RefCell<Pipe>),
    Firefox(Firefox),
}

/// Chromium's own debugging connection. Each message ends with a zero byte.
struct Pipe(ChildStdin, BufReader<ChildStdout>);

impl Pipe {
    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.exchange(json!({ "id": 1, "method": method, "params": params }))
    }

    /// The value of an expression in the extension's background script, once there is one.
    fn eval_in_worker(&mut self, expression: &str) -> Option<Value> {
        let worker = self.target("service_worker", "chrome-extension://")?;
        let session = self.ask("Target.attachToTarget", json!({ "targetId": worker, "flatten": true }));
        let params = json!({ "expression": expression });
        let call =
            json!({ "id": 1, "sessionId": session["sessionId"], "method": "Runtime.evaluate", "params": params });
        let mut answer = self.exchange(call);
        self.ask("Target.detachFromTarget", session);
        Some(answer["result"]["value"].take())
    }

    fn exchange(&mut self, call: Value) -> Value {
        write!(self.0, "{call}\0").unwrap();
        let messages = (&mut self.1).split(0).map(|bytes| serde_json::from_slice::<Value>(&bytes.unwrap()).unwrap());
        let mut answer = messages.into_iter().find(|message| message["id"] == 1).expect("Chromium answers");
        assert!(answer["error"].is_null(), "{call}: {answer}");
        answer["result"].take()
    }

    /// The id of the target of this type whose address starts so.
    fn target(&mut self, kind: &str, address: &str) -> Option<Value> {
        let all = self.ask("Target.getTargets", json!({ "filter": [{}] }));
        let fits = |target: &&Value| target["type"] == kind && target["url"].as_str().unwrap().starts_with(address);
        Some(all["targetInfos"].as_array()?.iter().find(fits)?["targetId"].clone())
    }
}

/// A command that only geckodriver has: its path, and its parameters.
#[derive(Debug)]
struct Gecko(&'static str, Value);

impl ExtensionCommand for Gecko {
    fn parameters_json(&self) -> Option<Value> {
        Some(self.1.clone())
    }

    fn method(&self) -> axum::http::Method {
        axum::http::Method::POST
    }

    fn endpoint(&self) -> Arc<str> {
        self.0.into()
    }
}

async fn ask_gecko(firefox: &Firefox, path: &'static str, params: Value) -> Value {
    firefox.handle().cmd(Command::ExtensionCommand(Box::new(Gecko(path, params)))).await.unwrap().value_json().unwrap()
}

impl Browser {
    pub async fn chromium(extension: &Path) -> Self {
        let (chrome, input, output) = Chrome::start_with_pipe().await;
        let mut pipe = Pipe(input, BufReader::new(output));
        let id = pipe.ask("Extensions.loadUnpacked", json!({ "path": extension }))["id"].as_str().unwrap().to_owned();
        let hears_button = "globalThis.chrome?.action?.onClicked.hasListeners()";
        eventually("the extension has started", async || pipe.eval_in_worker(hears_button).filter(|it| it == true))
            .await;
        Self { make: Make::Chromium(Box::new(chrome), pipe.into()), id }
    }

    /// This Firefox grants whatever the extension asks for later, as a player who says yes.
    pub async fn firefox(extension: &Path) -> Self {
        let firefox = Firefox::start(&[("extensions.webextOptionalPermissionPrompts", json!(false))]).await;
        let id = ask_gecko(&firefox, "/moz/addon/install", json!({ "path": extension, "temporary": true })).await;
        firefox.set_window_rect(0, 0, 1366, 900).await.unwrap();
        Self { make: Make::Firefox(firefox), id: id.as_str().unwrap().into() }
    }

    /// Presses the toolbar button, which gives the extension the rights that a person's press gives.
    pub async fn press_button(&self) {
        match &self.make {
            Make::Chromium(chrome, pipe) => {
                let address = chrome.current_url().await.unwrap();
                let tab = pipe.borrow_mut().target("tab", address.as_str()).unwrap();
                pipe.borrow_mut().ask("Extensions.triggerAction", json!({ "id": self.id, "targetId": tab }));
            }
            Make::Firefox(firefox) => {
                let parent =
                    "ChromeUtils.importESModule('resource://gre/modules/ExtensionParent.sys.mjs').ExtensionParent";
                let press = format!("{parent}.apiManager.global.browserActionFor(extension).triggerAction(window)");
                self.in_firefox_itself(firefox, &press).await;
            }
        }
    }

    /// Ends the extension's background script, as the browser may at any moment.
    pub async fn end_worker(&self) {
        match &self.make {
            Make::Chromium(_, pipe) => {
                let worker = pipe.borrow_mut().target("service_worker", "chrome-extension://").unwrap();
                pipe.borrow_mut().ask("Target.closeTarget", json!({ "targetId": worker }));
            }
            Make::Firefox(firefox) => {
                self.in_firefox_itself(firefox, "extension.terminateBackground({ disableResetIdleForTest: true })")
                    .await
            }
        }
    }

    /// The value of an expression in the background script of Chromium's extension.
    pub fn eval_in_worker(&self, expression: &str) -> Value {
        let Make::Chromium(_, pipe) = &self.make else { panic!("only Chromium's background script can be entered") };
        pipe.borrow_mut().eval_in_worker(expression).expect("the background script is running")
    }

    /// Makes everything on the page smaller.
    pub async fn zoom_out(&self) {
        match &self.make {
            Make::Chromium(chrome, _) => {
                let metrics = json!({ "width": 1700, "height": 950, "deviceScaleFactor": 0.8, "mobile": false });
                chrome.send("Emulation.setDeviceMetricsOverride", metrics).await;
            }
            Make::Firefox(firefox) => self.in_firefox_itself(firefox, "FullZoom.setZoom(0.8)").await,
        }
    }

    /// Clicks, with the real mouse, at these shares of the element that an expression gives.
    pub async fn click(&self, element: &str, across: f64, down: f64) {
        self.until(&format!("{element}?.checkVisibility()")).await;
        self.eval(&format!("{element}.scrollIntoView({{ block: 'nearest' }})")).await;
        let spot = format!(
            "(it => [it.x + {across} * it.width, it.y + {down} * it.height])({element}.getBoundingClientRect())"
        );
        let [x, y] = serde_json::from_value::<[f64; 2]>(self.eval(&spot).await).unwrap();
        let chain = self.action_chain_with_delay(Some(Duration::ZERO), Some(Duration::ZERO));
        chain.move_to(x as i64, y as i64).click().perform().await.unwrap();
    }

    pub async fn click_cell(&self, cell: u64) {
        let share = |line: u64| (line as f64 + 0.5) / 9.0;
        self.click("document.querySelector('canvas, table')", share(cell % 9), share(cell / 9)).await;
    }

    pub fn is_firefox(&self) -> bool {
        matches!(self.make, Make::Firefox(_))
    }

    /// The folder of Chromium's profile.
    pub fn profile(&self) -> Option<&Path> {
        match &self.make {
            Make::Chromium(chrome, _) => chrome.profile(),
            Make::Firefox(_) => None,
        }
    }

    /// Runs a script in the browser's own window, where `extension` is ours.
    async fn in_firefox_itself(&self, firefox: &Firefox, script: &str) {
        ask_gecko(firefox, "/moz/context", json!({ "context": "chrome" })).await;
        let extension = format!("WebExtensionPolicy.getByID('{}').extension", self.id);
        firefox.eval(&format!("(async extension => {{ await {script} }})({extension})")).await;
        ask_gecko(firefox, "/moz/context", json!({ "context": "content" })).await;
    }
}

impl Deref for Browser {
    type Target = Driver;

    fn deref(&self) -> &Driver {
        match &self.make {
            Make::Chromium(chrome, _) => chrome,
            Make::Firefox(firefox) => firefox,
        }
    }
}
