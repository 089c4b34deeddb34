//! Clicks and keys, and the DevTools events that they are made of.

use serde_json::{Value, json};

use crate::area::Spot;
use board::Digit;

/// No mouse has a twist, and no digit or arrow is a left-hand key. So guard.js tells our input from the person's.
const OUR_TWIST: u32 = 9;
const OUR_KEY_LOCATION: u32 = 1;
const SHIFT: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Click(Spot),
    Hover(Spot),
    Press(Key),
    /// Types a digit in the open prompt, and accepts it.
    Answer(Digit),
    /// Closes the open dialog, and accepts nothing.
    Dismiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Digit(Digit),
    ShiftedDigit(Digit),
    Backspace,
    Delete,
    Escape,
    Up,
    Down,
    Left,
    Right,
}

impl Key {
    /// The parameters of `Input.dispatchKeyEvent`, for the way down and the way up, as a US keyboard sends them.
    pub(super) fn events(self) -> [Value; 2] {
        let named = |name: &str, number: u8| json!({ "key": name, "code": name, "windowsVirtualKeyCode": number });
        let printed = |digit: Digit, text: char, modifiers: u32| {
            let (code, number) = (format!("Digit{digit}"), digit.to_char() as u8);
            json!({ "key": text, "text": text, "code": code, "windowsVirtualKeyCode": number, "modifiers": modifiers })
        };
        let key = match self {
            Self::Digit(digit) => printed(digit, digit.to_char(), 0),
            Self::ShiftedDigit(digit) => printed(digit, char::from(b"!@#$%^&*("[digit.index()]), SHIFT),
            Self::Backspace => named("Backspace", 8),
            Self::Delete => named("Delete", 46),
            Self::Escape => named("Escape", 27),
            Self::Left => named("ArrowLeft", 37),
            Self::Up => named("ArrowUp", 38),
            Self::Right => named("ArrowRight", 39),
            Self::Down => named("ArrowDown", 40),
        };
        ["keyDown", "keyUp"].map(|kind| {
            let mut event = key.clone();
            (event["type"], event["location"]) = (kind.into(), OUR_KEY_LOCATION.into());
            event
        })
    }
}

/// The parameters of `Input.dispatchMouseEvent`.
pub(super) fn mouse_event(kind: &str, button: &str, Spot { x, y }: Spot) -> Value {
    json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1, "twist": OUR_TWIST })
}
