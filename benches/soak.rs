//! A test of endurance: many autosolve games with random hazards, and then a long session with the coach.
//!
//!     cargo bench --bench soak [-- GAMES MINUTES [SEED]]
//!
//! It fails if a game is not won, a mistake is made, a process is left, or memory grows. Processes and their memory
//! are looked up in /proc, so it runs on Linux only.

#[path = "../tests/chrome/mod.rs"]
mod chrome;
#[path = "../tests/browser/harness.rs"]
mod harness;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use chrome::Chrome;
use fastrand::Rng;
use harness::{ORIGINS, Pilot, play_a_digit, processes_of, url};
use serde_json::json;

const LEVELS: [&str; 6] = ["easy", "medium", "hard", "expert", "evil", "extreme"];
/// The hazards in spite of which a game can be won. Each is switched on in one game of five.
const HAZARDS: [&str; 24] = [
    "tip",
    "consent=bar",
    "consent=dialog",
    "loading=1500",
    "advert=1500&advertAfter=9",
    "layer",
    "paused",
    "pauseAfter=14",
    "lose=0.05",
    "lag=40",
    "late=800&lateShare=0.05",
    "twice=0.03",
    "plain",
    "loseEvery=29",
    "pop",
    "below",
    "dark",
    "notes",
    "entries=12",
    "wrong=2",
    "pencilled",
    "renamed",
    "tainted",
    "killer",
];
/// How much more memory the second half of a session may use than the first, as a share and in megabytes.
const SLACK: (f64, f64) = (0.1, 2.0);

async fn leaves_processes(pilot: &Pilot) -> bool {
    tokio::time::sleep(Duration::from_millis(200)).await;
    !processes_of(pilot.home.path()).is_empty()
}

/// Plays games with autosolve, and gives the number of faults.
async fn play_games(chrome: &Chrome, games: u64, rng: &mut Rng) -> u64 {
    let (mut won, mut mistakes, mut leaks) = (0, 0, 0);
    for game in 1..=games {
        let mut hazards: Vec<_> = HAZARDS.into_iter().filter(|_| rng.u8(..5) == 0).collect();
        // A tip goes only at a click on the board, so under a layer that takes clicks nobody could play.
        if hazards.contains(&"tip") {
            hazards.retain(|&hazard| hazard != "layer");
        }
        // Half of the games with no late keys have a single late digit.
        let late = format!("late={}&lateAt={}", rng.u32(100..2000), rng.u32(1..25));
        if rng.bool() && !hazards.iter().any(|hazard| hazard.starts_with("late")) {
            hazards.push(&late);
        }
        let page = format!("?level={}&seed={}&{}", rng.choice(LEVELS).unwrap(), rng.u32(1..), hazards.join("&"));
        chrome.goto(format!("{}/{page}", ORIGINS[0])).await.unwrap();
        let mut pilot = Pilot::attach("autosolve", chrome, &[]);
        let ending = pilot.end().await;
        won += u64::from(chrome.eval("game.won").await == true && ending.code == Some(0));
        mistakes += chrome.eval("game.mistakes").await.as_u64().unwrap();
        let unfired = chrome.eval("unfired()").await;
        leaks += u64::from(leaves_processes(&pilot).await);
        let outcome = ending.outcome();
        let reason = outcome["reason"].as_str().unwrap_or_default();
        println!("game {game} {page}: {} {reason}; not met: {unfired}", outcome["status"]);
    }
    println!("autosolve: {won} of {games} won, {mistakes} mistakes, {leaks} runs left a process");
    games - won + mistakes + leaks
}

/// The megabytes of the coach with its driver, and of the page's scripts.
async fn memory(chrome: &Chrome, coach: &Pilot) -> [f64; 2] {
    chrome.send("HeapProfiler.collectGarbage", json!({})).await;
    let heap = chrome.send("Runtime.getHeapUsage", json!({})).await["usedSize"].as_f64().unwrap();
    [processes_of(coach.home.path()).iter().map(|process| process.megabytes).sum(), heap / 1e6]
}

/// Coaches for a while, and gives the number of faults. The page is never reloaded, since that would hide any memory
/// that leaks into it.
async fn coach_a_session(chrome: &Chrome, length: Duration, rng: &mut Rng) -> u64 {
    chrome.goto(url("?level=hard")).await.unwrap();
    let mut coach = Pilot::attach("coach", chrome, &[]);
    coach.event("board").await;
    let (start, mut samples) = (Instant::now(), Vec::new());
    let (mut turns, mut games, mut mistakes) = (0, 0, 0);
    while start.elapsed() < length {
        chrome.press("hh").await;
        while coach.event("hint").await["level"] != 2 {}
        // On a busy machine the win can hide the last digit before it is steady, and then no board is reported.
        if rng.u8(..4) == 0 && chrome.eval("game.digits.filter((digit) => !digit).length > 1").await == true {
            play_a_digit(chrome).await;
            coach.event("board").await;
        } else {
            chrome.press("H").await;
            while coach.event("hint").await["level"] != 3 {}
        }
        if chrome.eval("game.won").await == true {
            coach.event("won").await;
            (games, mistakes) = (games + 1, mistakes + chrome.eval("game.mistakes").await.as_u64().unwrap());
            chrome.eval(&format!("game.start('{}')", rng.choice(LEVELS).unwrap())).await;
            coach.event("board").await;
        }
        while coach.next_within(Duration::from_millis(300)).await.is_some() {}
        turns += 1;
        if turns % 5 == 1 {
            samples.push(memory(chrome, &coach).await);
        }
    }
    mistakes += chrome.eval("game.mistakes").await.as_u64().unwrap();
    coach.signal("TERM");
    let is_tidy = coach.end().await.code == Some(0) && !leaves_processes(&coach).await;
    println!("coach: {turns} turns, {games} games won, {mistakes} mistakes, ended cleanly: {is_tidy}");

    let (earlier, later) = samples.split_at(samples.len().div_ceil(2));
    let mut faults = mistakes + u64::from(!is_tidy);
    for (index, name) in ["coach and driver", "page's heap"].into_iter().enumerate() {
        let [before, after] = [earlier, later].map(|half| half.iter().map(|sample| sample[index]).fold(0.0, f64::max));
        println!("memory, {name}: at most {before:.1} MB in the first half, and {after:.1} MB in the second");
        faults += u64::from(after > before * (1.0 + SLACK.0) + SLACK.1);
    }
    faults
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    if !cfg!(target_os = "linux") {
        eprintln!("the soak needs Linux's /proc");
        return ExitCode::FAILURE;
    }
    let mut numbers = std::env::args().filter_map(|arg| arg.parse::<u64>().ok());
    let [games, minutes, seed] = [100, 20, fastrand::u64(..1000)].map(|usual| numbers.next().unwrap_or(usual));
    println!("{games} games, {minutes} minutes, seed {seed}");
    let (chrome, mut rng) = (Chrome::start(&[]).await, Rng::with_seed(seed));
    let faults = play_games(&chrome, games, &mut rng).await
        + coach_a_session(&chrome, Duration::from_secs(60 * minutes), &mut rng).await;
    println!("{faults} faults");
    if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
