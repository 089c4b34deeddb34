//! The web app beside the native server, on the same request: `cargo bench --bench webapp [-- FOLDER...]`.
//!
//! It needs `make web`, and fails if that build is too large to download. It times a screenshot, from its bytes to a
//! stored draft. Given folders, it also compares the two readings of each picture in them.

#[path = "../tests/chrome/mod.rs"]
mod chrome;
#[allow(dead_code, reason = "no game is played here")]
#[path = "../tests/play/server.rs"]
mod server;
#[path = "../tests/play/site.rs"]
mod site;

use std::io::Cursor;
use std::time::Instant;

use chrome::Chrome;
use image::imageops::{FilterType, overlay, resize};
use image::{ImageFormat, Rgb, RgbImage};
use reqwest::Method;
use serde_json::Value;
use server::{Server, answer};
use site::{Site, blob, request};

const RUNS: usize = 11;
/// The most that may have to be downloaded, in compressed megabytes: before the first game, and then for the reader.
const TARGETS_MB: [f64; 2] = [1.0, 5.0];

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let (site, folder) = (Site::start_small().await, tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?);
    let (chrome, server) = (Chrome::start(&[]).await, Server::start(folder.path(), &[]));
    chrome.goto(&site.address).await?;
    chrome.until("navigator.serviceWorker.controller").await;
    let compressed = |is_reader| {
        let files = site.files.lock().unwrap();
        let part = files.iter().filter(|(name, _)| name.starts_with("app/reader") == is_reader);
        // The part that draws PDFs is fetched only for a PDF.
        let part = part.filter(|(name, _)| !name.starts_with("app/pdf"));
        part.map(|(_, bytes)| miniz_oxide::deflate::compress_to_vec(bytes, 6).len()).sum::<usize>() as f64 / 1e6
    };
    let ([to_play, to_read], [play_target, read_target]) = ([false, true].map(compressed), TARGETS_MB);
    println!(
        "compressed: {to_play:.2} MB to play (target {play_target}), {to_read:.2} MB more to read (target {read_target})"
    );

    let board = vision::decode(include_bytes!("../fixtures/pictures/board.png"))?;
    let (mut screenshot, mut png) = (RgbImage::from_pixel(1080, 2340, Rgb([255; 3])), Vec::new());
    overlay(&mut screenshot, &resize(&board, 1040, 1040, FilterType::CatmullRom), 20, 400);
    screenshot.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        runs.push(read_in_both(&chrome, &server, png.clone()).await);
    }
    report("phone screenshot", &runs);

    for folder in std::env::args().skip(1).filter(|arg| !arg.starts_with('-')) {
        runs.clear();
        for entry in std::fs::read_dir(&folder)? {
            let bytes = std::fs::read(entry?.path())?;
            if vision::is_picture(&bytes) {
                runs.push(read_in_both(&chrome, &server, bytes).await);
            }
        }
        report(&folder, &runs);
    }
    anyhow::ensure!(to_play < play_target && to_read < read_target, "the web app is too large");
    Ok(())
}

struct Run {
    native_ms: f64,
    web_ms: f64,
    is_alike: bool,
}

async fn read_in_both(chrome: &Chrome, server: &Server, bytes: Vec<u8>) -> Run {
    let import = request("POST", "import", "file");
    let timed = format!(
        "(async (file, start) => [await {import}, performance.now() - start])({}, performance.now())",
        blob(&bytes)
    );
    let web = chrome.eval(&timed).await;
    let start = Instant::now();
    let (_, native) = answer(server.request(Method::POST, "import").body(bytes)).await;
    let native_ms = start.elapsed().as_secs_f64() * 1000.0;
    let reading = |answer: &Value| ["position", "unsure", "unsure_sums"].map(|part| answer["drafts"][0][part].clone());
    Run { native_ms, web_ms: web[1].as_f64().unwrap(), is_alike: reading(&web[0]) == reading(&native) }
}

fn report(what: &str, runs: &[Run]) {
    let median = |time: fn(&Run) -> f64| {
        let mut times: Vec<_> = runs.iter().map(time).collect();
        times.sort_by(f64::total_cmp);
        times.get(times.len() / 2).copied().unwrap_or(f64::NAN)
    };
    let (native, web) = (median(|run| run.native_ms), median(|run| run.web_ms));
    let (alike, count) = (runs.iter().filter(|run| run.is_alike).count(), runs.len());
    println!(
        "{what}: {web:.0} ms, natively {native:.0} ms: {:.1} times (target 3); {alike} of {count} read alike",
        web / native
    );
}
