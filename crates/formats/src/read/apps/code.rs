//! What the packed codes of several programs have in common.

use itertools::Itertools;

use crate::read::error::{Cause, damaged};
use crate::read::tree::Node;

/// The most that a link may unpack to, in bytes.
pub const MAX_UNPACKED: usize = 1 << 20;

/// The letters and digits that a text starts with.
pub fn code_in(text: &str) -> &str {
    text.split(|symbol: char| !symbol.is_ascii_alphanumeric()).next().unwrap_or_default()
}

pub fn cut_short() -> Cause {
    damaged("link", "it is cut short or mistyped")
}

pub fn parse(json: &str) -> Result<Node, Cause> {
    Node::parse_all(json, 1).ok().and_then(|nodes| nodes.into_iter().exactly_one().ok()).ok_or_else(cut_short)
}
