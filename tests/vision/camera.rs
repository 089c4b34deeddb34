//! Turns a clean picture into a photo of a printed page.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{blur, interpolate_bilinear};
use image::{Rgb, RgbImage};

#[derive(Clone, Copy, Default)]
pub struct Camera {
    /// In radians.
    pub roll: f32,
    /// How much smaller the top is than the bottom.
    pub tilt: f32,
    /// How far the middle of the page sags, as a share of its height.
    pub curve: f32,
    /// In pixels.
    pub blur: f32,
    /// How much light the darker side lacks.
    pub shadow: f32,
}

impl Camera {
    /// A JPEG file of this size, with the page filling its shorter side.
    pub fn shoot(self, page: &RgbImage, width: u32, height: u32) -> Vec<u8> {
        let (sin, cos) = self.roll.sin_cos();
        let mut photo = RgbImage::from_fn(width, height, |x, y| {
            let unit = width.min(height) as f32;
            let (x, y) = ((x as f32 - width as f32 / 2.0) / unit, (y as f32 - height as f32 / 2.0) / unit);
            let (x, y) = (x * cos + y * sin, y * cos - x * sin);
            let depth = 1.0 + self.tilt * y;
            let (u, v) = (x / depth + 0.5, y / depth + 0.5 - self.curve * (3.5 * x).cos());
            let print = interpolate_bilinear(page, u * page.width() as f32, v * page.height() as f32);
            let light = 0.85 - self.shadow * ((x + 0.4 * y) * 4.0 + 0.5).clamp(0.0, 1.0);
            let [red, green, blue] =
                print.map_or([90.0; 3], |pixel| pixel.0.map(|value| 40.0 + 0.8 * f32::from(value)));
            Rgb([red, green * 0.96, blue * 0.85].map(|value| (value * light) as u8))
        });
        if self.blur > 0.0 {
            photo = blur(&photo, self.blur);
        }
        let mut noise = fastrand::Rng::with_seed(1);
        photo.iter_mut().for_each(|value| *value = value.saturating_add_signed(noise.i8(-5..=5)));
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, 80).encode_image(&photo).unwrap();
        file
    }
}
