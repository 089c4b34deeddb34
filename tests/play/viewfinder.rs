//! The live camera, in a Chrome whose camera plays a film of a page with handwriting.

use board::{Cell, NINE, Position};
use serde_json::json;
use tempfile::TempDir;

use crate::camera::Camera;
use crate::chrome::Chrome;
use crate::driver::Page;
use crate::painter::Painter;
use crate::screens::{assert_accessible, assert_fits_in_any_font};
use crate::site::Site;
use crate::{paper, serve};

const FRAMES: usize = 24;

/// Keeps each stream that the page opens, so that a test can see whether it has stopped.
const KEEP_STREAMS: &str = "void (window.streams = [], (open => navigator.mediaDevices.getUserMedia = \
    async wish => (streams.push(await open(wish)), streams.at(-1)))(MediaDevices.prototype.getUserMedia.bind(navigator.mediaDevices)))";

struct Set {
    game: Position,
    chrome: Chrome,
    _film: TempDir,
}

/// Films a page with some right entries, and with a wrong one if a cell is given. The page rolls to and fro.
async fn film(wrong: Option<Cell>) -> Set {
    let mut game = Position::new(generate::unique_puzzle(2, 30));
    let solution = solver::solve(game.givens()).unique().unwrap();
    let mut page = paper::Page::print(&Painter::start().await, &game, 2).await;
    for cell in game.givens().unfilled().iter().step_by(6).filter(|&cell| Some(cell) != wrong).chain(wrong) {
        let other = NINE.digit(if solution[cell] == NINE.digit(3) { 6 } else { 3 });
        game.enter(cell, if Some(cell) == wrong { other } else { solution[cell] });
        page.enter(cell, game.digits()[cell].unwrap());
    }
    let frame = |number: usize| {
        let roll = 0.05 * (std::f32::consts::TAU * number as f32 / FRAMES as f32).sin();
        Camera { roll, tilt: 0.0, curve: 0.0, blur: 0.6, shadow: 0.15 }.shoot(&page.picture, 640, 640)
    };
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("film.mjpeg");
    std::fs::write(&file, (0..FRAMES).flat_map(frame).collect::<Vec<_>>()).unwrap();
    let source = format!("--use-file-for-fake-video-capture={}", file.display());
    let chrome =
        Chrome::start(&["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", &source]).await;
    Set { game, chrome, _film: folder }
}

async fn read_by_camera(page: &Page, game: &Position) {
    page.eval(KEEP_STREAMS).await;
    page.visit("#/camera", ".paper").await;
    page.until(&format!("document.querySelector('.paper').dataset.digits === {}", json!(game.digits().to_string())))
        .await;
}

async fn leave_and_see_it_stop(page: &Page) {
    let states = "streams.flatMap(stream => stream.getTracks()).map(track => track.kind + ' ' + track.readyState)";
    assert_eq!(page.eval(states).await, json!(["video live"]));
    page.visit("#/", ".start").await;
    assert_eq!(page.eval(states).await, json!(["video ended"]));
}

#[tokio::test]
async fn a_mistake_is_ringed_on_the_paper_and_no_frame_is_kept() {
    let wrong = generate::unique_puzzle(2, 30).unfilled().iter().find(|cell| cell.row() == 4).unwrap();
    let ((folder, server), set) = (serve(&[]), film(Some(wrong)).await);
    let page = Page::at(set.chrome, &server.address).await;
    read_by_camera(&page, &set.game).await;
    page.says(".speech", &format!("Look again at {wrong}")).await;

    // The film rolls about its middle, so a cell stays as far from there as it is on the page.
    let (x, y) = paper::Page::centre(wrong);
    let distance = "(([ring, video]) => ring.width && Math.hypot(ring.x + ring.width / 2 - video.x - video.width / 2, \
        ring.y + ring.height / 2 - video.y - video.height / 2) * 900 / Math.min(video.width, video.height))\
        (['.marks circle', 'video'].map(it => document.querySelector(it).getBoundingClientRect()))";
    page.until(&format!("Math.abs({distance} - {}) < 12", (x - 450.0).hypot(y - 450.0))).await;
    for [width, height] in [[320, 568], [667, 375]] {
        page.emulate(width, height).await;
        assert_fits_in_any_font(&page, "the camera").await;
    }
    assert_accessible(&page, "the camera").await;
    leave_and_see_it_stop(&page).await;
    assert!(std::fs::read_dir(folder.path().join("pictures")).map_or(true, |mut files| files.next().is_none()));
    assert_eq!(server.get("draft").await["draft"]["position"]["digits"], ".".repeat(81));
}

#[tokio::test]
async fn the_web_app_draws_a_hint_that_follows_the_page_and_sends_nothing() {
    let (site, set) = (Site::start().await, film(None).await);
    let page = Page::at(set.chrome, &site.address).await;
    read_by_camera(&page, &set.game).await;
    page.command("ladder").await;
    page.says("[data-command=ladder]", "Show where").await;
    page.command("ladder").await;
    page.shows(".tracing.read .hint-layer rect").await;
    // Between two readings, which send a new drawing, the sheet moves with the page.
    let watch = "void (window.moves = 0, window.mostMoves = 0, \
        new MutationObserver(() => mostMoves = Math.max(mostMoves, ++moves)).observe(document.querySelector('.tracing'), {attributeFilter: ['style']}), \
        new MutationObserver(() => moves = 0).observe(document.querySelector('.marks'), {childList: true}))";
    page.eval(watch).await;
    page.until("mostMoves >= 4").await;
    leave_and_see_it_stop(&page).await;
    let files = site.files.lock().unwrap();
    assert!(
        site.log.lock().unwrap().iter().all(|name| files.contains_key(name)),
        "the host is asked only for its files"
    );
}

#[tokio::test]
async fn without_a_camera_it_says_what_to_do() {
    let (_folder, server) = serve(&[]);
    let page = Page::at(Chrome::start(&["--deny-permission-prompts"]).await, &server.address).await;
    page.visit("#/camera", ".paper").await;
    page.says(".speech", "The camera is not available").await;
}
