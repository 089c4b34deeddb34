//! Random numbers that are the same for the same seed.

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        // Neighbouring seeds must not give related draws.
        Self(fastrand::Rng::with_seed(seed).fork())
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

    pub fn pick_by_weight<'a, T>(&mut self, choices: &'a [T], weight: impl Fn(&T) -> f32) -> &'a T {
        let mut roll = self.range(0.0, choices.iter().map(&weight).sum());
        let is_hit = |choice: &&T| {
            roll -= weight(choice);
            roll <= 0.0
        };
        choices.iter().find(is_hit).unwrap_or(&choices[0])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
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

    /// A bell curve with this standard deviation, which ends at three of them.
    pub fn normal(&mut self, deviation: f32) -> f32 {
        (0..3).map(|_| self.around(deviation)).sum()
    }

    /// A grey with a tint.
    pub fn colour(&mut self, grey: f32, tint: f32) -> [f32; 3] {
        [0; 3].map(|_| (grey + self.around(tint)).clamp(0.0, 255.0))
    }

    pub fn any_colour(&mut self) -> [f32; 3] {
        self.colour(127.5, 127.5)
    }

    pub fn letter(&mut self) -> char {
        self.0.lowercase()
    }

    pub fn digit(&mut self) -> u8 {
        self.0.u8(1..=9)
    }
}
