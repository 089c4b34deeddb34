//! Smooth curves through the crossings of a line.

use itertools::Itertools;

use crate::geometry::Point;

/// A point on the polynomial through the `chosen` crossings. `at` counts in crossings.
pub fn through<const N: usize>(line: &[Point], chosen: [usize; N], at: f32) -> Point {
    let weight = |i: usize| -> f32 {
        chosen.iter().filter(|&&j| j != i).map(|&j| (at - j as f32) / (i as f32 - j as f32)).product()
    };
    chosen.iter().fold(Point::default(), |sum, &i| sum + line[i] * weight(i))
}

/// Moves each crossing sideways to within `slack` of the parabola that most of them follow.
pub fn smoothed(line: &[Point], slack: f32) -> Vec<Point> {
    let way = line[line.len() - 1] - line[0];
    let sideways = Point::new(-way.y, way.x) * way.length().max(f32::EPSILON).recip();
    let stray = |chosen: [usize; 3], index: usize| (line[index] - through(line, chosen, index as f32)).dot(sideways);
    let Some(best) = best_three(line, |chosen, index| stray(chosen, index).abs().min(2.0 * slack)) else {
        return line.to_vec();
    };
    let excess = |stray: f32| stray - stray.min(slack).max(-slack);
    (0..line.len()).map(|index| line[index] - sideways * excess(stray(best, index))).collect()
}

/// Puts each crossing that is further than `slack` from where the others' even spacing has it, in that place.
pub fn evened(line: &[Point], slack: f32) -> Vec<Point> {
    let stray = |chosen: [usize; 3], index: usize| (line[index] - through(line, chosen, index as f32)).length();
    let Some(best) = best_three(line, |chosen, index| stray(chosen, index).min(slack)) else { return line.to_vec() };
    let evened = |index| if stray(best, index) > slack { through(line, best, index as f32) } else { line[index] };
    (0..line.len()).map(evened).collect()
}

/// The crossings whose parabola fits all of them best.
fn best_three(line: &[Point], misfit: impl Fn([usize; 3], usize) -> f32) -> Option<[usize; 3]> {
    let total = |chosen| (0..line.len()).map(|index| misfit(chosen, index)).sum::<f32>();
    let fits = (0..line.len()).array_combinations().map(|chosen| (total(chosen), chosen));
    fits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
}
