//! Seeded chance.

use crate::canvas::Colour;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.0.f32() < odds
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.usize(..limit)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// Small values are as likely as large ones, in proportion.
    pub fn log_range(&mut self, low: f32, high: f32) -> f32 {
        self.range(low.ln(), high.ln()).exp()
    }

    pub fn around(&mut self, reach: f32) -> f32 {
        self.range(-reach, reach)
    }

    /// A grey with a tint.
    pub fn colour(&mut self, grey: f32, tint: f32) -> Colour {
        [0; 3].map(|_| (grey + self.around(tint)).clamp(0.0, 255.0))
    }

    pub fn any_colour(&mut self) -> Colour {
        self.colour(127.5, 127.5)
    }

    pub fn letter(&mut self) -> char {
        self.0.lowercase()
    }

    pub fn digit(&mut self) -> char {
        char::from(self.0.u8(b'1'..=b'9'))
    }
}
