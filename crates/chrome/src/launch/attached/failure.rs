//! What the driver's errors mean.

use thirtyfour::error::{WebDriverError, WebDriverErrorInner};

use coach::{Error, Obstacle};

/// The driver reports most troubles only in words. If we do not know the words, we assume that the page is between two
/// documents.
pub fn classify(error: &WebDriverError) -> Error {
    let text = error.to_string();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    match error.as_inner() {
        _ if says(&["tab crashed", "page crash", "Target crashed"]) => Error::Crashed,
        WebDriverErrorInner::NoSuchWindow(_) | WebDriverErrorInner::InvalidSessionId(_) => Error::Closed,
        _ if says(&["not connected to DevTools", "chrome not reachable", "disconnected:"]) => Error::Closed,
        WebDriverErrorInner::HttpError(_) | WebDriverErrorInner::RequestFailed(_) => Error::Disconnected("the driver"),
        WebDriverErrorInner::UnexpectedAlertOpen(_) => {
            let said = text.split_once("Alert text : ").and_then(|(_, rest)| rest.split(['}', '\n']).next());
            Obstacle::Dialog(said.unwrap_or("answer it").into()).into()
        }
        _ => Obstacle::Busy.into(),
    }
}

/// The driver's message on one line, without its stack trace.
pub fn summary(error: &WebDriverError) -> String {
    let text = error.to_string();
    let message = text.split("Stacktrace:").next().unwrap_or_default().rsplit("Additional info:").next();
    message.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
}
