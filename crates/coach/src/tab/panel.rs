//! What the coach's panel sends to us, and what we send to it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::area::{Area, Spot};
use board::{CellSet, DigitSet, House};
use hints::{Request, Scene};

/// A key or a button that the person has pressed.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    /// Play one step.
    Move,
    /// Show or hide all candidates.
    Candidates,
    /// The person has said yes to the question in the panel.
    Confirm,
    /// Put the hint away.
    Clear,
    /// Open the review of the game that was just won.
    Review,
    /// Open the board as it stands on the play page.
    Continue,
    /// The selection may have moved while "Why not?" is open.
    Follow,
    /// The person has moved or collapsed the panel.
    Remember(PanelSettings),
    #[serde(untagged)]
    Fill(Fill),
    #[serde(untagged)]
    Guide(Request),
}

/// A command that may make many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fill {
    /// Place the next naked single.
    Single,
    /// Place all naked singles.
    Singles,
    /// Place all singles, both naked and hidden.
    EverySingle,
    /// Write the candidates into the cells that have no notes.
    Notes,
    /// Finish the game.
    Solve,
}

/// How the person likes the panel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelSettings {
    /// Where they have dragged it, as shares of the window. Without a spot, the panel finds its own place.
    spot: Option<Spot>,
    collapsed: bool,
    /// Whether they have been told what the names of cells and boxes mean.
    knows_names: bool,
}

/// Everything that the panel says, and that is drawn on the board.
#[derive(Serialize)]
pub struct Overlay<'a> {
    /// Where the cells are, as shares of the board. If this is empty, nothing is drawn on the board.
    pub(crate) cells: &'a [Area],
    pub(crate) dark: bool,
    pub(crate) killer: bool,
    /// The cells of each house, by its name.
    pub(crate) houses: BTreeMap<House, CellSet>,
    /// What stands in the panel between hints: what the selected cell's cage can still hold, or which rules were read.
    pub(crate) heading: Option<String>,
    pub(crate) scene: Option<Scene>,
    pub(crate) candidates: Option<Vec<DigitSet>>,
    pub(crate) message: &'a str,
    /// The label of the button that says yes, if the message is a question.
    pub(crate) answer: Option<&'a str>,
    /// Whether "Why not?" is open.
    pub(crate) why_not: bool,
    /// Whether the game is won, and its review can be opened.
    pub(crate) has_review: bool,
    /// Our script keeps this as it is, and hands it to a coach that takes over from this one.
    pub(crate) bookmark: serde_json::Value,
}
