//! Decodes a file's bytes into pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

/// The largest picture file that is read.
pub const MAX_BYTES: usize = 100 << 20;

/// The most pixels that a picture may have.
pub const MAX_PIXELS: u64 = 110_000_000;

/// The most bytes that a decoded picture may take. This leaves room for its 8-bit copy within one gibibyte.
const MAX_DECODED: u64 = 450_000_000;

/// Why a file gave no pixels.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// The file has no bytes.
    #[error("the file is empty: save the picture again")]
    Empty,
    /// The file is no picture that we know of.
    #[error("this is not a picture: use PNG, JPEG, WebP, GIF or BMP")]
    NotAPicture,
    /// The file is in a format that we know of but cannot decode.
    #[error("{0} files cannot be decoded: export it as PNG or JPEG, or take a screenshot of it")]
    Unsupported(&'static str),
    /// The file is larger than [`MAX_BYTES`].
    #[error("the file is larger than {} MiB: crop or shrink the picture", MAX_BYTES >> 20)]
    TooManyBytes,
    /// The picture has more than [`MAX_PIXELS`], or fewer at 16 bits a channel.
    #[error("{0}×{1} pixels are more than can be read ({limit} megapixels at 8 bits): crop or shrink the picture", limit = MAX_PIXELS / 1_000_000)]
    TooManyPixels(u32, u32),
    /// The decoder gave up.
    #[error("the picture is damaged or cut short ({0}): save it again")]
    Damaged(String),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error.to_string().trim().into())
    }
}

/// Whether a file that starts with these bytes is a picture, even one that cannot be decoded.
pub fn is_picture(first_bytes: &[u8]) -> bool {
    matches!(format(first_bytes), Ok(_) | Err(PictureError::Unsupported(_)))
}

/// Decodes a PNG, JPEG, WebP, GIF or BMP file, whose format is recognised by its content. The result is the first
/// frame, turned as its EXIF data says and laid on a white background.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, PictureError> {
    if bytes.len() > MAX_BYTES {
        return Err(PictureError::TooManyBytes);
    }
    let format = format(bytes)?;
    let mut classifier = ImageReader::with_format(Cursor::new(bytes), format);
    classifier.limits(Limits::default());
    let mut decoder = classifier.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS || decoder.total_bytes() > MAX_DECODED {
        return Err(PictureError::TooManyPixels(width, height));
    }
    // The decoder would paint the missing part grey, and digits would go missing with it.
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(PictureError::Damaged("its end is missing".into()));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from(on_white(DynamicImage::from_decoder(decoder)?));
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}

/// The picture as it looks on a white page.
pub fn on_white(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    let mut flat = RgbImage::new(picture.width(), picture.height());
    for (flat, &[red, green, blue, alpha]) in flat.as_chunks_mut().0.iter_mut().zip(picture.as_raw().as_chunks().0) {
        let blend = |value: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
        *flat = if alpha == 255 { [red, green, blue] } else { [red, green, blue].map(blend) };
    }
    flat
}

fn format(bytes: &[u8]) -> Result<ImageFormat, PictureError> {
    match infer::get(bytes).map(|kind| kind.extension()) {
        _ if bytes.is_empty() => Err(PictureError::Empty),
        // A text may start with "BM" or "GIF" too.
        _ if str::from_utf8(&bytes[..bytes.len().min(32)]).is_ok_and(is_prose) => Err(PictureError::NotAPicture),
        Some(kind @ ("png" | "jpg" | "gif" | "webp" | "bmp")) => {
            ImageFormat::from_extension(kind).ok_or(PictureError::NotAPicture)
        }
        Some("avif") => Err(PictureError::Unsupported("AVIF")),
        Some("heif") => Err(PictureError::Unsupported("HEIC")),
        Some("tif") => Err(PictureError::Unsupported("TIFF")),
        Some("jxl") => Err(PictureError::Unsupported("JPEG XL")),
        _ => Err(PictureError::NotAPicture),
    }
}

fn is_prose(start: &str) -> bool {
    start.starts_with(char::is_alphabetic) && start.chars().all(|symbol| !symbol.is_control() || symbol.is_whitespace())
}

/// Whether the end marker follows the first scan. The segments before it are stepped over, since they may
/// hold a thumbnail with an end marker of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest {
        let length = match marker {
            0xda => break,
            0xff => 1,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, 0xd9]).is_some()
}
