//! Decoding: every format, and files that are not what they should be.

use std::io::Cursor;

use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::rotate270;
use image::{DynamicImage, Frame, ImageEncoder, ImageFormat, Rgba, RgbaImage};
use vision::{PictureError, decode, is_picture, scan};

use crate::{BOARD_PNG, assert_reads, fixture};

fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn every_format_is_read_and_none_in_part() {
    let (picture, position) = fixture();
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp] {
        let file = encode(picture.clone(), format);
        assert!(is_picture(&file));
        assert_reads(&decode(&file).unwrap(), &position, format_args!("{format:?}"));
        for length in [12, 40, file.len() / 2] {
            assert!(matches!(decode(&file[..length]), Err(PictureError::Damaged(_))), "{format:?} cut at {length}");
        }
    }
}

#[test]
fn transparency_lies_on_white() {
    let (picture, position) = fixture();
    let ink_only =
        RgbaImage::from_fn(picture.width(), picture.height(), |x, y| Rgba([0, 0, 0, 255 - picture[(x, y)][0]]));
    let reading = scan(&decode(&encode(ink_only, ImageFormat::Png)).unwrap()).unwrap();
    assert_eq!(reading.position().digits(), position.digits());
}

#[test]
fn an_animation_gives_its_first_frame() {
    let (picture, position) = fixture();
    let frames = [DynamicImage::from(picture).into_rgba8(), RgbaImage::from_pixel(500, 500, Rgba([255; 4]))];
    let mut file = Vec::new();
    GifEncoder::new_with_speed(&mut file, 10).encode_frames(frames.map(Frame::new)).unwrap();
    assert_reads(&decode(&file).unwrap(), &position, "GIF");
}

#[test]
fn exif_rotation_may_be_right_or_wrong() {
    const TURN_RIGHT: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (picture, position) = fixture();
    for (stored, is_right) in [(rotate270(&picture), true), (picture, false)] {
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut file, 90);
        encoder.set_exif_metadata(TURN_RIGHT.into()).unwrap();
        encoder.encode_image(&stored).unwrap();
        let picture = decode(&file).unwrap();
        assert_reads(&picture, &position, is_right);
        let first_cell = scan(&picture).unwrap().lattice().centre("r1c1".parse().unwrap());
        assert_eq!(first_cell.x < 100.0, is_right);
    }
}

#[test]
fn what_cannot_be_decoded_is_named() {
    let message = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
    assert!(message(b"").contains("empty"));
    assert!(message(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic").contains("HEIC"));
    assert!(message(b"BM puzzles, by level\n").contains("not a picture"));
}

#[test]
fn a_huge_picture_is_refused_from_its_header() {
    let mut file = encode(decode(BOARD_PNG).unwrap(), ImageFormat::Bmp);
    file[18..26].copy_from_slice([40_000_u32.to_le_bytes(); 2].as_flattened());
    assert!(matches!(decode(&file), Err(PictureError::TooManyPixels(40_000, 40_000))));
}
