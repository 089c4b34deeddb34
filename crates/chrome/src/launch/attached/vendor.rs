//! What differs between Chrome's driver and Edge's. Chromium and Brave take Chrome's.

use std::sync::Arc;

use reqwest::Method;
use serde_json::{Value, json};
use thirtyfour::Capabilities;
use thirtyfour::common::command::{Command, ExtensionCommand};

#[derive(Clone, Copy, Debug)]
pub struct Vendor {
    pub driver: &'static str,
    pub where_to_get_it: &'static str,
    browser_name: &'static str,
    options_key: &'static str,
    devtools_route: &'static str,
}

const GOOGLE: Vendor = Vendor {
    driver: "chromedriver",
    where_to_get_it: match cfg!(target_os = "linux") {
        true => "on Debian: `sudo apt install chromium-driver`",
        false => "from https://googlechromelabs.github.io/chrome-for-testing/",
    },
    browser_name: "chrome",
    options_key: "goog:chromeOptions",
    devtools_route: "/goog/cdp/execute",
};
const MICROSOFT: Vendor = Vendor {
    driver: "msedgedriver",
    where_to_get_it: "from https://developer.microsoft.com/microsoft-edge/tools/webdriver/",
    browser_name: "MicrosoftEdge",
    options_key: "ms:edgeOptions",
    devtools_route: "/ms/cdp/execute",
};

impl Vendor {
    /// The vendor of a browser that calls itself something like `Edg/156.0.1`.
    pub fn of(version: &str) -> Self {
        if version.starts_with("Edg") { MICROSOFT } else { GOOGLE }
    }

    pub fn capabilities(self, debugging_address: &str) -> Capabilities {
        // An advert can hold the load event back for a minute, so the driver waits for nothing, and we wait for
        // the board. A dialog is the person's to answer.
        let settings = [
            ("browserName", json!(self.browser_name)),
            ("pageLoadStrategy", json!("none")),
            ("unhandledPromptBehavior", json!("ignore")),
            (self.options_key, json!({ "debuggerAddress": debugging_address })),
        ];
        let mut capabilities = Capabilities::new();
        for (key, value) in settings {
            capabilities.set(key, value).expect("JSON is a valid capability");
        }
        capabilities
    }

    /// A DevTools command for this vendor's driver. thirtyfour can send these itself, but only to Chrome's driver.
    pub fn devtools_command(self, method: &str, params: Value) -> Command {
        let body = json!({ "cmd": method, "params": params });
        Command::ExtensionCommand(Box::new(Post { route: self.devtools_route, body }))
    }
}

#[derive(Debug)]
struct Post {
    route: &'static str,
    body: Value,
}

impl ExtensionCommand for Post {
    fn parameters_json(&self) -> Option<Value> {
        Some(self.body.clone())
    }

    fn method(&self) -> Method {
        Method::POST
    }

    fn endpoint(&self) -> Arc<str> {
        self.route.into()
    }
}
