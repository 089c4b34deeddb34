//! The DevTools events that clicks and keys are made of.

use serde_json::{Value, json};

use board::Digit;
use coach::Spot;
use coach::tab::Key;

/// We mark our own input, so that our script can tell it from the person's. No real mouse reports a twist, and no real
/// digit or arrow key reports the left-hand location.
const OUR_TWIST: u32 = 9;
const OUR_KEY_LOCATION: u32 = 1;
const SHIFT: u32 = 8;

/// The parameters of `Input.dispatchKeyEvent`, for the way down and the way up, as a US keyboard sends them.
pub fn key_events(key: Key) -> [Value; 2] {
    let named = |name: &str, number: u8| json!({ "key": name, "code": name, "windowsVirtualKeyCode": number });
    let printed = |digit: Digit, text: char, modifiers: u32| {
        let (code, number) = (format!("Digit{digit}"), digit.to_char() as u8);
        json!({ "key": text, "text": text, "code": code, "windowsVirtualKeyCode": number, "modifiers": modifiers })
    };
    let key = match key {
        Key::Digit(digit) => printed(digit, digit.to_char(), 0),
        Key::ShiftedDigit(digit) => printed(digit, char::from(b"!@#$%^&*("[digit.index()]), SHIFT),
        Key::Backspace => named("Backspace", 8),
        Key::Delete => named("Delete", 46),
        Key::Escape => named("Escape", 27),
        Key::Left => named("ArrowLeft", 37),
        Key::Up => named("ArrowUp", 38),
        Key::Right => named("ArrowRight", 39),
        Key::Down => named("ArrowDown", 40),
    };
    ["keyDown", "keyUp"].map(|kind| {
        let mut event = key.clone();
        (event["type"], event["location"]) = (kind.into(), OUR_KEY_LOCATION.into());
        event
    })
}

/// The parameters of `Input.dispatchMouseEvent`.
pub fn mouse_event(kind: &str, button: &str, Spot { x, y }: Spot) -> Value {
    json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1, "twist": OUR_TWIST })
}
