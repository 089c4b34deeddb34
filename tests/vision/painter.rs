//! Has Chrome paint a board as an app would.

use base64::prelude::*;
use board::Position;
use serde_json::{Value, json};
use vision::{RgbImage, decode};

use crate::chrome;

pub struct Painter(chrome::Chrome);

impl Painter {
    pub async fn start() -> Self {
        Self(chrome::Chrome::start(&[]).await)
    }

    /// `style` overrides the defaults in paint.js.
    pub async fn paint(&self, position: &Position, style: &Value) -> RgbImage {
        let painter = include_str!("paint.js").trim_end().trim_end_matches(';');
        // In a style, `size` is in pixels.
        let mut board = json!(position);
        board["side"] = board.as_object_mut().unwrap().remove("size").unwrap_or(json!(9));
        let url = self.0.eval(&format!("({painter})({{...{board}, ...{style}}})")).await;
        decode(&BASE64_STANDARD.decode(url.as_str().unwrap().split_once(',').unwrap().1).unwrap()).unwrap()
    }
}
