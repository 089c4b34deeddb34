//! What our script reports of the page. It holds no digit of the board: those come from pixels.

use serde::{Deserialize, Serialize};

use crate::vision::Rect;

/// A point: in CSS pixels of the viewport, or as shares of the board's size.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

/// A rectangle, in the same units as a [`Spot`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn centre(self) -> Spot {
        Spot { x: self.left + self.width / 2.0, y: self.top + self.height / 2.0 }
    }

    pub fn contains(self, Spot { x, y }: Spot) -> bool {
        (self.left..=self.left + self.width).contains(&x) && (self.top..=self.top + self.height).contains(&y)
    }

    /// Whether it lies in the other, give or take a pixel.
    pub fn is_within(self, outer: Self) -> bool {
        let first = Spot { x: self.left + 1.0, y: self.top + 1.0 };
        outer.contains(first) && outer.contains(Spot { x: first.x + self.width - 2.0, y: first.y + self.height - 2.0 })
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.part_of(Self { left: 0.0, top: 0.0, width: factor, height: factor })
    }

    /// From shares of the whole to its units.
    pub fn part_of(self, whole: Self) -> Self {
        let (left, top) = (whole.left + self.left * whole.width, whole.top + self.top * whole.height);
        Self { left, top, width: self.width * whole.width, height: self.height * whole.height }
    }

    /// From the whole's units to shares of it.
    pub fn share_of(self, whole: Self) -> Self {
        let (left, top) = ((self.left - whole.left) / whole.width, (self.top - whole.top) / whole.height);
        Self { left, top, width: self.width / whole.width, height: self.height / whole.height }
    }
}

impl From<Rect> for Area {
    fn from(Rect { left, top, width, height }: Rect) -> Self {
        Self { left, top, width, height }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Mistakes {
    pub made: u32,
    /// The number that ends the game.
    pub fatal: u32,
}

/// The page at one moment.
#[derive(Clone, Debug, Deserialize)]
pub struct Sight {
    /// The board as a PNG in base 64, if it was asked for and is a readable canvas.
    pub picture: Option<String>,
    pub hidden: bool,
    /// Device pixels to a CSS pixel.
    pub ratio: f32,
    pub window_width: f32,
    /// The window without its scroll bars.
    pub viewport: Area,
    /// The known site whose parts are in the page.
    pub site: Option<String>,
    /// Where the pinned board is now.
    pub board: Option<Area>,
    /// Changes when the grid must be found again.
    pub shape: String,
    /// Changes when something may have come over the board or left it.
    pub layers: String,
    /// Whether something takes the board's clicks. It may be invisible.
    pub shielded: bool,
    /// Whether that something has a colour.
    pub veiled: bool,
    /// The text field of the board that has the focus, as shares of the board.
    pub focus: Option<Spot>,
    /// The last click on the board, as shares of it.
    pub last_click: Option<Spot>,
    pub notes_mode: Option<bool>,
    pub mistakes: Option<Mistakes>,
    pub paused: bool,
    pub won: bool,
    pub lost: bool,
    pub killer: bool,
    /// Whether Escape was pressed since we were asked to type.
    pub escaped: bool,
}

impl Sight {
    /// Adds what only the frame that holds the board can see.
    pub fn join(&mut self, frame: Self) {
        let place = frame.board.map(|board| (board.left.round(), board.top.round()));
        self.shape = format!("{} {} {place:?}", self.shape, frame.shape);
        self.shielded |= frame.shielded;
        self.veiled |= frame.veiled;
        self.escaped |= frame.escaped;
        (self.focus, self.last_click) = (frame.focus, frame.last_click);
        (self.notes_mode, self.mistakes) = (frame.notes_mode, frame.mistakes.or(self.mistakes));
        (self.paused, self.won, self.lost) = (frame.paused, frame.won, frame.lost);
    }

    /// Whether nothing suggests that wrong digits end a game here.
    pub fn is_forgiving(&self) -> bool {
        self.site.is_none() && self.mistakes.is_none()
    }

    /// Whether one more mistake would end the game.
    pub fn is_last_chance(&self) -> bool {
        self.mistakes.is_some_and(|mistakes| mistakes.made + 1 == mistakes.fatal)
    }
}
