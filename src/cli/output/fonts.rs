//! The shapes of a text in any script, from the fonts that are installed.

use std::sync::{LazyLock, Mutex, PoisonError};

use cosmic_text::{Attrs, Buffer, Command, Family, FontSystem, Metrics, Shaping, SwashCache};
use formats::Lettering;

/// The text is set at this size, which is large enough that fitting it to pixels changes nothing.
const SIZE: f32 = 1000.0;
/// A curve becomes this many straight pieces.
const PIECES: u8 = 8;

/// Looking through the system's fonts takes a moment, so it is done only when a text needs them.
static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| FontSystem::new().into());

/// The shapes of a line of text, unless no font has one of its letters.
pub fn letter(text: &str) -> Option<Lettering> {
    let fonts = &mut *FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    // Setting a text panics on a system that has no font at all.
    fonts.db().faces().next()?;
    let mut buffer = Buffer::new_empty(Metrics::new(SIZE, SIZE));
    buffer.set_text(text, &Attrs::new().family(Family::SansSerif), Shaping::Advanced, None);
    buffer.shape_until_scroll(fonts, false);
    let (line, mut cache) = (buffer.layout_runs().next()?, SwashCache::new());
    let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
    let mut lettering = Lettering { width: line.line_w / SIZE, outlines: Vec::new() };
    for glyph in line.glyphs {
        let placed = Some(glyph.physical((-left, 0.0), 1.0)).filter(|_| glyph.glyph_id != 0)?;
        let commands = cache.get_outline_commands_uncached(fonts, placed.cache_key).unwrap_or_default();
        // A coloured emoji is a picture, and has no outline.
        if commands.is_empty()
            && text.get(glyph.start..glyph.end).is_some_and(|it| it.contains(|it| it > '\u{2100}' && it != '\u{3000}'))
        {
            return None;
        }
        let at = |(x, y): (f32, f32)| ((placed.x as f32 + x).round() / SIZE, (placed.y as f32 - y).round() / SIZE);
        lettering.outlines.extend(outlines(&commands).into_iter().map(|it| it.into_iter().map(at).collect()));
    }
    Some(lettering)
}

fn outlines(commands: &[Command]) -> Vec<Vec<(f32, f32)>> {
    let mut outlines: Vec<Vec<_>> = Vec::new();
    for &command in commands {
        let ahead = match command {
            Command::MoveTo(start) => {
                outlines.push(vec![(start.x, start.y)]);
                continue;
            }
            Command::LineTo(end) => vec![end],
            Command::QuadTo(control, end) => vec![control, end],
            Command::CurveTo(first, second, end) => vec![first, second, end],
            Command::Close => continue,
        };
        let Some(outline) = outlines.last_mut() else { continue };
        let curve: Vec<_> = outline.last().copied().into_iter().chain(ahead.iter().map(|it| (it.x, it.y))).collect();
        let pieces = if ahead.len() == 1 { 1 } else { PIECES };
        outline.extend((1..=pieces).map(|piece| along(&curve, f32::from(piece) / f32::from(pieces))));
    }
    outlines
}

/// The point at this share of a Bézier curve.
fn along(curve: &[(f32, f32)], share: f32) -> (f32, f32) {
    if let &[only] = curve {
        return only;
    }
    let (from, to) = (along(&curve[..curve.len() - 1], share), along(&curve[1..], share));
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
