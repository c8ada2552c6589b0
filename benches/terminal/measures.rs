//! Each measure runs the real program and watches it from outside.

use std::fs;
use std::time::{Duration, Instant};

use chacha20::ChaCha12Rng;
use mancala_tui::engine::{Game, Rules, Variant, parse_moves};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use crate::home::Home;
use crate::pty::Pty;

const QUIET: Duration = Duration::from_millis(300);
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";

/// A word on the command line picks one part.
pub fn print_all() {
    let wanted = std::env::args().nth(1).filter(|word| !word.starts_with('-'));
    let parts: [(&str, fn()); 6] = [
        ("files", files),
        ("waits", crate::waits::print),
        ("cells", cells),
        ("kitty", pictures),
        ("sixel", sixel),
        ("memory", memory),
    ];
    for (name, measure) in parts {
        if wanted.as_ref().is_none_or(|word| word == name) {
            measure();
        }
    }
}

fn files() {
    let empty = Home::new();
    let full = Home::new();
    let saved = include_str!("../../tests/data/version-1.toml");
    for number in 0..10_000 {
        full.write(&format!("games/{number}.toml"), saved);
    }
    println!("first frame: {:.1?}", first_frame(&empty));
    println!("first frame with 10,000 games: {:.1?}", first_frame(&full));
    println!("list of 10,000 games: {:.1?}", opening(&full, "Past games", "of 10000"));
    let progress = opening(&full, "Progress", "won–lost");
    println!("opening Progress with 10,000 games: {progress:.1?}");
    let [first, later] = openings();
    println!("openings of 10,000 games: {first:.1?} to read them, {later:.1?} after a move");
}

fn cells() {
    println!("processor time for a frame of sowing at 200x60: {:.2?}", frame());
    println!("key answered while the CPU thinks: {:.1?}", key_while_thinking());
    let (bytes, share) = idle();
    println!("idle for 5 s: {bytes} bytes drawn, {:.3}% of a core", 100.0 * share);
}

fn memory() {
    let [early, late] = memory_over_games();
    println!("memory at easy: {early:.1} MiB after 10 games, {late:.1} MiB after 1,000");
}

fn median(measure: impl FnMut(usize) -> Duration) -> Duration {
    let mut times: Vec<_> = (0..11).map(measure).collect();
    times.sort();
    times[times.len() / 2]
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

pub fn process_path(pty: &Pty, name: &str) -> String {
    format!("/proc/{}/{name}", pty.child.process_id().unwrap())
}

/// The time that all its threads have run for.
fn processor_time(pty: &Pty) -> Duration {
    let mut total = Duration::ZERO;
    for thread in fs::read_dir(process_path(pty, "task")).unwrap().flatten() {
        let stats = fs::read_to_string(thread.path().join("schedstat")).unwrap();
        let nanoseconds = stats.split(' ').next().unwrap();
        total += Duration::from_nanos(nanoseconds.parse().unwrap());
    }
    total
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

/// How long a menu item takes to show a text.
fn opening(home: &Home, item: &str, text: &str) -> Duration {
    median(|_| {
        let mut pty = Pty::start(home, "");
        pty.wait_for("Continue").click("More").wait_for(item);
        timed(|| pty.click(item).wait_for(text))
    })
}

/// Whole games of Kalah, which all start with pit 3 and then pit 6, and go on at random.
fn home_with_random_games() -> Home {
    let home = Home::new();
    let saved = include_str!("../../tests/data/version-1.toml");
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    for number in 0..10_000 {
        let mut game = Game::new(Rules::default(), Variant::Kalah.start());
        game.play_all(&parse_moves("3-6").unwrap()).unwrap();
        while let Some(pit) = game.position().legal_pits().choose(&mut rng) {
            game.play(pit).unwrap();
        }
        home.write(
            &format!("games/{number}.toml"),
            &saved.replace("3-6 5-6 1 3", &game.notation()),
        );
    }
    home
}

/// The time until the first answer, and the time from a move to its answer.
fn openings() -> [Duration; 2] {
    let home = home_with_random_games();
    let mut pty = Pty::start(&home, "");
    pty.wait_for("More")
        .click("More")
        .wait_for("Analysis board")
        .click("Analysis board")
        .wait_for("Set up")
        .press("\r");
    pty.wait_for("Best line").press("3").wait_for("Study");
    let first = timed(|| pty.press("o").wait_for("6   10000"));
    let steps = [(UP, "3   10000"), (DOWN, "6   10000")];
    let later = median(|step| {
        let (key, answer) = steps[step % 2];
        timed(|| pty.press(key).wait_for(answer))
    });
    [first, later]
}

/// Sows pit 6, and gives the processor time and the bytes for each frame. A tick that changes
/// nothing writes nothing and is not counted, so the time is an upper bound.
fn cost_of_a_frame(pty: &mut Pty) -> (Duration, usize) {
    pty.bytes.clear();
    let before = processor_time(pty);
    pty.press("6").wait_for("Player 2's turn");
    let time = processor_time(pty) - before;
    let frames = String::from_utf8_lossy(&pty.bytes).matches("\x1b[?2026l").count();
    (time / frames as u32, pty.bytes.len() / frames)
}

/// This text shows that a wide window has been drawn.
fn wide_header() -> String {
    format!("{:100}Player 1 ·", "")
}

/// Everything that a frame costs: the update, the drawing and the output.
fn frame() -> Duration {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --stones 10");
    pty.resize(200, 60).wait_for(&wide_header());
    let (time, _) = cost_of_a_frame(&mut pty);
    time
}

/// In a window of 1920 by 1080 pixels.
fn pictures() {
    let home = Home::new();
    let start = || {
        let began = Instant::now();
        let mut pty = Pty::start(&home, "play --two-player --stones 10 --pictures on");
        pty.resize(213, 56).wait_for(&wide_header()).offer_pictures(9, 19);
        (pty, began.elapsed())
    };
    let (mut pty, _) = start();
    let first = median(|_| start().1);
    println!("first frame with pictures at 1920x1080: {first:.1?}, {} KB", pty.bytes.len() / 1000);

    let (time, bytes) = cost_of_a_frame(&mut pty);
    wait_for_quiet(&mut pty);
    pty.read(Duration::from_secs(2));
    let idle = pty.bytes.len();
    println!("a frame of sowing with pictures: {time:.2?}, {bytes} bytes; idle: {idle} bytes");
}

/// In a window of 1000 by 600 pixels.
fn sixel() {
    let home = Home::new();
    let start = || {
        let began = Instant::now();
        let mut pty = Pty::start(&home, "play --two-player");
        pty.resize(100, 30).wait_for(&format!("{:40}Player 1 ·", "")).offer_sixel(10, 20);
        (pty, began.elapsed())
    };
    let (mut pty, _) = start();
    let first = median(|_| start().1);
    println!("first frame with sixel at 1000x600: {first:.1?}, {} KB", pty.bytes.len() / 1000);

    let (time, _) = cost_of_a_frame(&mut pty);
    let sent = pty.bytes.len() / 1000;
    wait_for_quiet(&mut pty);
    pty.read(Duration::from_secs(2));
    let idle = pty.bytes.len();
    println!("a frame of sowing with sixel: {time:.2?}; the move: {sent} KB; idle: {idle} bytes");
}

/// Waits until the program stops writing, and forgets what it wrote.
fn wait_for_quiet(pty: &mut Pty) {
    while pty.read(QUIET) {}
    pty.bytes.clear();
}

fn key_while_thinking() -> Duration {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player --stones 8");
    pty.resize(120, 35).wait_for("turn").press("a").wait_for("Searching");
    // The cursor follows the best pit until it has been moved.
    pty.press("0").wait_for("does nothing");
    let first = (1..=6).find(|pit| pty.text().contains(&format!("▸{pit}◂"))).unwrap();
    median(|step| {
        let next = format!("▸{}◂", (first + step) % 6 + 1);
        timed(|| pty.press("l").wait_for(&next))
    })
}

/// The bytes that a waiting game draws, and its share of a core.
fn idle() -> (usize, f64) {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play");
    wait_for_quiet(pty.wait_for("Your turn"));
    let before = processor_time(&pty);
    let time = Duration::from_secs(5);
    pty.read(time);
    let used = processor_time(&pty) - before;
    (pty.bytes.len(), used.div_duration_f64(time))
}

fn memory_over_games() -> [f64; 2] {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --speed instant --level easy");
    let early = memory_after(10, &mut pty);
    let late = memory_after(990, &mut pty);
    [early, late]
}

/// Plays so many more games first.
fn memory_after(games: usize, pty: &mut Pty) -> f64 {
    for _ in 0..games {
        pty.play_out().press("n").wait_for("Get the most");
        pty.bytes.clear();
    }
    resident_mebibytes(pty)
}
