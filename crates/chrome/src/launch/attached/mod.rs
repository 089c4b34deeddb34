//! A Chrome whose debugging port the person has opened, driven through WebDriver.

mod devtools;
mod driver;
mod failure;
mod vendor;

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use thirtyfour::error::WebDriverResult;
use thirtyfour::{WebDriver, WebElement, WindowHandle};

use super::link::{COMMAND_LIMIT, FIRST_TAB_LIMIT, Link, Target};
use super::options::Options;
use super::waiter::Waiter;
use crate::error::{OpenError, Setup};
use coach::{Error, Obstacle, Result, unless_blocked};
use devtools::DevTools;
use driver::{Driver, Search};
use vendor::Vendor;

pub struct Attached {
    driver: Driver,
    devtools: DevTools,
    version: String,
}

impl Attached {
    pub fn open(address: &str, options: &Options, waiter: &Arc<Waiter>) -> Result<Self, OpenError> {
        let devtools = DevTools::at(address, waiter)?;
        let version = devtools.version()?.ok_or_else(|| Setup::NoAnswer(devtools.address.clone()))?;
        // The driver cannot attach to a Chrome that has no tab.
        if waiter.poll(FIRST_TAB_LIMIT, || Ok(devtools.tabs()?.pop()))?.is_none() {
            devtools.open_tab()?;
        }
        let driver = Search { version: &version, devtools: &devtools }.start(options)?;
        Ok(Self { driver, devtools, version })
    }

    /// Runs a WebDriver command, with a time limit.
    fn run<T>(&self, command: impl AsyncFnOnce(&WebDriver) -> WebDriverResult<T>) -> Result<T> {
        let result = self.devtools.waiter.within(COMMAND_LIMIT, command(&self.driver.session))?;
        result.ok_or(Obstacle::Busy)?.map_err(|error| failure::classify(&error))
    }
}

impl Link for Attached {
    fn version(&self) -> &str {
        &self.version
    }

    fn driver(&self) -> Option<&Path> {
        Some(&self.driver.program)
    }

    fn tabs(&self) -> Result<Vec<Target>> {
        self.devtools.tabs()
    }

    fn open_tab(&self) -> Result<String> {
        Ok(self.devtools.open_tab()?.ok_or(Error::Closed)?.id)
    }

    fn enter_tab(&self, id: &str) -> Result<()> {
        self.run(async |driver| driver.switch_to_window(WindowHandle::from(id)).await)
    }

    fn send(&self, method: &str, params: Value) -> Result<Value> {
        let command = Vendor::of(&self.version).devtools_command(method, params);
        self.run(async |driver| driver.cmd(command).await?.value_json())
    }

    fn enter_frame(&self, element: &str) -> Result<()> {
        self.run(async |driver| {
            driver.enter_default_frame().await?;
            WebElement::enter_frame(driver.execute(format!("return {element}"), vec![]).await?.element()?).await
        })
    }

    fn evaluate_in_frame(&self, expression: &str) -> Result<Value> {
        Ok(self.run(async |driver| driver.execute(format!("return {expression}"), vec![]).await)?.json().clone())
    }

    fn answer_prompt(&self, text: &str) -> Result<()> {
        match unless_blocked(self.run(async |driver| driver.send_alert_text(text).await))? {
            Ok(()) => self.run(async |driver| driver.accept_alert().await),
            // Only a prompt takes text.
            Err(_) => {
                let said = self.run(async |driver| driver.get_alert_text().await)?;
                self.dismiss_dialog().and(Err(Error::NoPrompt(said)))
            }
        }
    }

    fn dismiss_dialog(&self) -> Result<()> {
        self.run(async |driver| driver.dismiss_alert().await)
    }
}
