//! The faces to draw with.

use ab_glyph::{Font, FontVec};
use anyhow::{Context, Result};

use crate::dice::Dice;

/// Each face with the running total of the weights.
pub struct Fonts(Vec<(f32, FontVec)>);

impl Fonts {
    pub fn load(list: &str) -> Result<Self> {
        let (mut faces, mut total) = (Vec::new(), 0.0);
        for line in std::fs::read_to_string(list)?.lines() {
            let (weight, path) = line.split_once('\t').context("a line needs a weight, a tab and a path")?;
            let face = FontVec::try_from_vec(std::fs::read(path)?).context(path.to_owned())?;
            let mut glyphs = ('0'..='9').chain('A'..='Z').chain('a'..='z').map(|symbol| face.glyph_id(symbol));
            if glyphs.all(|glyph| glyph.0 != 0 && face.outline(glyph).is_some()) {
                total += weight.parse::<f32>()?;
                faces.push((total, face));
            }
        }
        anyhow::ensure!(!faces.is_empty(), "no face has digits and letters");
        Ok(Self(faces))
    }

    pub fn pick(&self, dice: &mut Dice) -> &FontVec {
        let last = self.0.len() - 1;
        let roll = dice.range(0.0, self.0[last].0);
        &self.0[self.0.partition_point(|(total, _)| *total < roll).min(last)].1
    }
}
