//! Small measures of pixels and of lists of values, which all stages share.

use image::RgbImage;

use crate::geometry::Point;

/// The value that this share of the values lies below.
pub fn quantile(values: &mut [f32], share: f32) -> f32 {
    match values.len() {
        0 => 0.0,
        count => *values.select_nth_unstable_by(((count - 1) as f32 * share).round() as usize, f32::total_cmp).1,
    }
}

/// The brightness of a colour, in grey levels.
pub fn luma([red, green, blue]: [f32; 3]) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

pub fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The pixel at a point, or the closest one if the point lies outside the picture.
pub fn nearest(picture: &RgbImage, Point { x, y }: Point) -> [f32; 3] {
    picture.get_pixel((x as u32).min(picture.width() - 1), (y as u32).min(picture.height() - 1)).0.map(f32::from)
}
