//! The solver from cold, and the levels' thinking time: `cargo bench --bench solver`. It takes a
//! few minutes and 2 GiB.

#[path = "../tests/library/cases.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod cases;

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use mancala_tui::cpu::{Cpu, Level, Limit};
use mancala_tui::engine::{CaptureStyle, Game, Position, Preset, Rules, parse_moves};

use self::cases::Case;

/// The same as `mancala solve` gives its tables.
const TABLE_MEBIBYTES: u16 = 484;

/// Enough for the positions of [`SIX_STONES`].
const SIX_STONES_MEBIBYTES: u16 = 2048;
/// Openings on the best lines of six-stone Kalah, with the mover's margin after each.
const SIX_STONES: [(CaptureStyle, &str, i32); 4] = [
    (CaptureStyle::Standard, "1-3 5 4 5 2 6 3", -4),
    (CaptureStyle::Empty, "1-3 3 2 6 5 2 3", -2),
    (CaptureStyle::Empty, "1-3 3 2 6 5 2", 2),
    (CaptureStyle::Standard, "1-3 5 4 5 2 6", 4),
];

fn main() {
    let early = cases::table(include_str!("../tests/data/early.tsv"));
    let empty_capture = Rules::default().with_capture(Some(CaptureStyle::Empty));
    for (name, rules) in [
        ("kalah", Rules::default()),
        ("empty capture", empty_capture),
        ("avalanche", Preset::Avalanche.rules()),
    ] {
        let start = Position::start(4).unwrap();
        let one = time_to_solve(solver(rules).with_threads(NonZeroUsize::MIN), &start);
        let all = time_to_solve(solver(rules), &start);
        println!("{name}, four stones: {one:.2?} on one thread, {all:.2?} on all");
    }
    let total: Duration =
        early.iter().map(|case| time_to_solve(solver(case.rules), &case.position)).sum();
    println!("early.tsv, each position from cold: {total:.2?}");
    for &level in Level::ALL {
        report_choices(level, &early);
    }
    for (style, moves, margin) in SIX_STONES {
        report_six_stones(style, moves, margin);
    }
}

fn report_six_stones(style: CaptureStyle, moves: &str, margin: i32) {
    let mut game =
        Game::new(Rules::default().with_capture(Some(style)), Position::start(6).unwrap());
    game.play_all(&parse_moves(moves).unwrap()).unwrap();
    let mut cpu = solver(game.rules()).with_memory(SIX_STONES_MEBIBYTES);
    let limit = Limit::none();
    let began = Instant::now();
    assert_eq!(cpu.solve_in(&game, &limit).unwrap().bounds, [margin; 2]);
    let time = began.elapsed();
    println!("six stones, {}, after {moves}: {time:.1?}, {} nodes", style.name(), limit.nodes());
}

fn solver(rules: Rules) -> Cpu {
    Cpu::new(rules).with_memory(TABLE_MEBIBYTES).with_book(false)
}

fn time_to_solve(mut cpu: Cpu, position: &Position) -> Duration {
    let began = Instant::now();
    let solution = cpu.solve(position, &Limit::none()).unwrap();
    assert!(solution.score.proven);
    began.elapsed()
}

fn report_choices(level: Level, cases: &[Case]) {
    let mut slowest = Duration::ZERO;
    let mut best_moves = 0;
    let mut results_kept = 0;
    for Case { rules, position, rest } in cases {
        let began = Instant::now();
        let pit = Cpu::new(*rules).choose(level, position, 1, &Limit::none()).unwrap();
        slowest = slowest.max(began.elapsed());
        let margins: Vec<Option<i32>> = rest[0].split(',').map(|text| text.parse().ok()).collect();
        let chosen = margins[pit.index()];
        let best = *margins.iter().max().unwrap();
        best_moves += usize::from(chosen == best);
        results_kept += usize::from(chosen.map(i32::signum) == best.map(i32::signum));
    }
    let name = level.name();
    let count = cases.len();
    println!(
        "{name} on early.tsv: best margin in {best_moves} of {count}, \
         result kept in {results_kept}, slowest move {slowest:.1?}"
    );
}
