//! How long it takes to turn a file into a board: `cargo bench --bench vision [-- FOLDER...]`.
//!
//! It times the whole `scan` process on pictures made from our fixtures, and on those in each folder.

#[path = "../tests/vision/camera.rs"]
mod camera;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use camera::Camera;
use image::imageops::{FilterType, grayscale, overlay, resize, thumbnail};
use image::{Luma, Rgb, RgbImage};
use imageproc::contrast::adaptive_threshold;
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into};
use imageproc::region_labelling::{Connectivity, connected_components};
use vision::training::{Patch, Point, Quad};

const BOARD: &[u8] = include_bytes!("../fixtures/pictures/board.png");
const KILLER: &[u8] = include_bytes!("../fixtures/killer/board.png");
const HANDWRITTEN: &[u8] = include_bytes!("../fixtures/pen/page.jpg");

fn main() -> anyhow::Result<()> {
    let board = vision::decode(BOARD)?;
    let in_process = median(21, || assert!(vision::scan(&vision::decode(BOARD).unwrap()).is_ok()));
    println!("500 px board, model loaded    {in_process:6.1} ms  (target 50)");

    let folder = tempfile::tempdir()?;
    let file = |name: &str| folder.path().join(name);
    let page = |width, height, side, top| {
        let mut page = RgbImage::from_pixel(width, height, Rgb([255; 3]));
        overlay(&mut page, &resize(&board, side, side, FilterType::CatmullRom), i64::from(width - side) / 2, top);
        page
    };
    let camera = Camera { roll: 0.06, tilt: 0.15, curve: 0.02, blur: 0.8, shadow: 0.2 };
    std::fs::write(file("board.png"), BOARD)?;
    std::fs::write(file("killer.png"), KILLER)?;
    page(1080, 2340, 1040, 400).save(file("phone.png"))?;
    std::fs::write(file("photo.jpg"), camera.shoot(&page(1300, 1300, 1040, 130), 960, 1280))?;
    std::fs::write(file("large.jpg"), camera.shoot(&page(1300, 1300, 1040, 130), 3000, 4000))?;
    std::fs::write(file("pen.jpg"), Camera::default().shoot(&vision::decode(HANDWRITTEN)?, 3000, 4000))?;
    for (what, name, target) in [
        ("500 px board", "board.png", "none"),
        ("phone screenshot", "phone.png", "100"),
        ("500 px killer", "killer.png", "250"),
        ("1.2 MP photo", "photo.jpg", "150"),
        ("12 MP photo", "large.jpg", "1000"),
        ("12 MP of handwriting", "pen.jpg", "600"),
    ] {
        let time = median(9, || assert!(scan(&file(name)), "{what} was not read"));
        println!("{:29} {time:6.1} ms  (target {target})", format!("{what}, process"));
    }
    #[cfg(target_os = "linux")]
    for (what, name) in [("12 MP photo", "large.jpg"), ("12 MP of handwriting", "pen.jpg")] {
        println!("{:29} {:6.0} MB  (target 300)", format!("{what}, memory"), peak_megabytes(&file(name))?);
    }
    compare_with_imageproc(&page(1080, 2340, 1040, 400));

    for folder in std::env::args().skip(1).filter(|arg| !arg.starts_with('-')) {
        let mut times = Vec::new();
        for entry in std::fs::read_dir(&folder)? {
            let path = entry?.path();
            if vision::is_picture(&std::fs::read(&path)?) {
                times.push((median(3, || _ = scan(&path)), path));
            }
        }
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((worst, path)) = times.last() {
            let (count, median) = (times.len(), times[times.len() / 2].0);
            println!("{folder}: {count} pictures, median {median:.0} ms, worst {worst:.0} ms ({})", path.display());
        }
    }
    Ok(())
}

/// Shows why the search has its own thresholding, labelling and warping. Our whole search, with three passes over each
/// size of the picture, is timed against a single pass of imageproc at half the width.
fn compare_with_imageproc(screenshot: &RgbImage) {
    let grey = grayscale(&resize(screenshot, screenshot.width() / 2, screenshot.height() / 2, FilterType::Triangle));
    let ours = median(9, || assert!(!vision::locate(screenshot).is_empty()));
    let theirs = median(9, || {
        black_box(connected_components(&adaptive_threshold(&grey, 7, 2), Connectivity::Four, Luma([0])));
    });
    println!("the whole search              {ours:6.1} ms  (imageproc, one threshold and labelling: {theirs:.1})");

    // imageproc samples one point for each pixel, so thin strokes need a warp to a larger size first.
    let (quad, mut large) = (
        Quad([(20.0, 400.0), (135.0, 402.0), (134.0, 515.0), (21.0, 514.0)].map(|(x, y)| Point { x, y })),
        RgbImage::new(96, 96),
    );
    let ours = median(9, || (0..81).for_each(|_| _ = black_box(Patch::cut(screenshot, &quad))));
    let corners = [(0.0, 0.0), (96.0, 0.0), (96.0, 96.0), (0.0, 96.0)];
    let projection = Projection::from_control_points(quad.0.map(|point| (point.x, point.y)), corners).unwrap();
    let theirs = median(9, || {
        for _ in 0..81 {
            warp_into(screenshot, projection, Interpolation::Nearest, Border::Replicate, &mut large);
            black_box(thumbnail(&large, 32, 32));
        }
    });
    println!("81 cells cut, with their ink  {ours:6.1} ms  (imageproc, the warps alone: {theirs:.1})");
}

fn scan(path: &Path) -> bool {
    Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"))
        .args(["scan", "--givens"])
        .arg(path)
        .output()
        .unwrap()
        .status
        .success()
}

/// The median time of the work, in milliseconds.
fn median(runs: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

/// The most memory that `scan` has used. We keep the process alive by making it wait for a second picture on standard
/// input.
#[cfg(target_os = "linux")]
fn peak_megabytes(path: &Path) -> anyhow::Result<f64> {
    use std::process::Stdio;
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
    let mut child = command
        .arg("scan")
        .arg(path)
        .arg("-")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    std::thread::sleep(std::time::Duration::from_secs(3));
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    child.wait()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    Ok(kilobytes.unwrap_or_default().parse::<f64>()? / 1000.0)
}
