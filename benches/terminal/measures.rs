//! Each measure runs the real program and watches it from outside.

use std::fs;
use std::time::{Duration, Instant};

use crate::home::Home;
use crate::pty::Pty;

const QUIET: Duration = Duration::from_millis(300);
const DOWN: &str = "\x1b[B";

pub fn print_all() {
    let (empty, full) = (Home::new(), Home::new());
    let saved = include_str!("../../tests/data/version-1.toml");
    for number in 0..10_000 {
        full.write(&format!("games/{number}.toml"), saved);
    }
    println!("first frame: {:.1?}", first_frame(&empty));
    println!("first frame with 10,000 games: {:.1?}", first_frame(&full));
    println!("list of 10,000 games: {:.1?}", opening(&full, 7, ["replay or review", "of 10000"]));
    let progress = opening(&full, 8, ["Your results", "Beaten unaided"]);
    println!("opening Progress with 10,000 games: {progress:.1?}");
    println!("processor time for a frame of sowing at 200x60: {:.2?}", frame());
    println!("key answered while the CPU thinks: {:.1?}", key_while_thinking());
    pictures();
    let (bytes, share) = idle();
    println!("idle for 5 s: {bytes} bytes drawn, {:.3}% of a core", 100.0 * share);
    let [early, late] = memory_over_games();
    println!("memory at easy: {early:.1} MiB after 10 games, {late:.1} MiB after 1,000");
}

fn median(measure: impl FnMut(usize) -> Duration) -> Duration {
    let mut times: Vec<_> = (0..11).map(measure).collect();
    times.sort();
    times[times.len() / 2]
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

fn process_path(pty: &Pty, name: &str) -> String {
    format!("/proc/{}/{name}", pty.child.process_id().unwrap())
}

/// Of all its threads.
fn processor_time(pty: &Pty) -> Duration {
    let threads = fs::read_dir(process_path(pty, "task")).unwrap().flatten();
    let stats = threads.map(|it| fs::read_to_string(it.path().join("schedstat")).unwrap());
    Duration::from_nanos(
        stats.map(|it| it.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
    )
}

fn resident_mebibytes(pty: &Pty) -> f64 {
    let status = fs::read_to_string(process_path(pty, "status")).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

fn first_frame(home: &Home) -> Duration {
    median(|_| {
        let began = Instant::now();
        let mut pty = Pty::start(home, "");
        pty.wait_for("Play the CPU");
        began.elapsed()
    })
}

/// The menu item so many rows below Continue, which has this caption and then shows this text.
fn opening(home: &Home, rows: usize, [caption, text]: [&str; 2]) -> Duration {
    median(|_| {
        let mut pty = Pty::start(home, "");
        pty.wait_for("Continue").press(&DOWN.repeat(rows)).wait_for(caption);
        timed(|| _ = pty.press("\r").wait_for(text))
    })
}

/// Everything that a frame costs: the update, the drawing and the output.
fn frame() -> Duration {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --stones 10");
    pty.resize(200, 60).wait_for("Moves");
    let (before, seen) = (processor_time(&pty), pty.bytes.len());
    pty.press("6").wait_for("Player 2's turn");
    // A tick that changes nothing writes nothing and is not counted, so this is an upper bound.
    let frames = String::from_utf8_lossy(&pty.bytes[seen..]).matches("\x1b[?2026l").count();
    (processor_time(&pty) - before) / frames as u32
}

/// In a window of 1920 by 1080 pixels.
fn pictures() {
    let home = Home::new();
    let start = || {
        let began = Instant::now();
        let mut pty = Pty::start(&home, "play --two-player --stones 10 --pictures on");
        pty.resize(213, 56).wait_for("Moves").offer_pictures(9, 19);
        (pty, began.elapsed())
    };
    let ((mut pty, _), first) = (start(), median(|_| start().1));
    println!("first frame with pictures at 1920x1080: {first:.1?}, {} KB", pty.bytes.len() / 1000);
    pty.bytes.clear();
    let before = processor_time(&pty);
    pty.press("6").wait_for("Player 2's turn");
    let frames = String::from_utf8_lossy(&pty.bytes).matches("\x1b[?2026l").count();
    let (time, bytes) = ((processor_time(&pty) - before) / frames as u32, pty.bytes.len() / frames);
    while pty.read(QUIET) {}
    pty.bytes.clear();
    pty.read(Duration::from_secs(2));
    println!(
        "a frame of sowing with pictures: {time:.2?}, {bytes} bytes; idle: {} bytes",
        pty.bytes.len()
    );
}

fn key_while_thinking() -> Duration {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --stones 8");
    pty.wait_for("turn").press("a").wait_for("Searching");
    // The cursor follows the best pit until it has been moved.
    pty.press("0").wait_for("does nothing");
    let first = (1..=6).find(|pit| pty.text().contains(&format!("▸{pit}◂"))).unwrap();
    median(|step| {
        let next = format!("▸{}◂", (first + step) % 6 + 1);
        timed(|| _ = pty.press("l").wait_for(&next))
    })
}

fn idle() -> (usize, f64) {
    let (home, time) = (Home::new(), Duration::from_secs(5));
    let mut pty = Pty::start(&home, "play");
    pty.wait_for("Your turn");
    while pty.read(QUIET) {}
    let (before, seen) = (processor_time(&pty), pty.bytes.len());
    pty.read(time);
    (pty.bytes.len() - seen, (processor_time(&pty) - before).div_duration_f64(time))
}

fn memory_over_games() -> [f64; 2] {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --speed instant --level easy");
    [10, 990].map(|games| {
        for _ in 0..games {
            pty.play_out().press("n").wait_for("You 0");
            pty.bytes.clear();
        }
        resident_mebibytes(&pty)
    })
}
