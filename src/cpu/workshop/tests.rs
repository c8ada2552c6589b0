//! A small run of each recipe, whose product is read as the game would read it.

use super::*;
use crate::cpu::goal::Goal;
use crate::cpu::playing::book;
use crate::cpu::{Checkpoint, Cpu, Limit};
use crate::engine::{CaptureStyle, Position, Preset, Rules, Variant, parse_moves};

fn small() -> Scope<'static> {
    Scope { stones: 3, limit: Limit::none().for_nodes(1_500_000), report: &|_| {} }
}

/// Solves the last line of a book again.
fn assert_is_true(variant: Variant, text: &str) {
    let line = text.lines().skip(1).last().expect("the book has a line");
    let book::Row { mut entry, moves, .. } = book::parse(variant, line).unwrap();
    entry.game.play_all(&parse_moves(moves).unwrap()).unwrap();
    let mut cpu = Cpu::default().with_book(false);
    let solution = cpu.best_turn_in(&entry.game, &Limit::none()).unwrap();
    assert_eq!(solution.score.margin, entry.margin, "{line}");
}

#[test]
fn each_book_has_true_margins() {
    assert_is_true(Variant::Kalah, &kalah_book(&small()));
    // Without captures, the first position alone takes 2.6 million nodes.
    let longer = Scope { limit: Limit::none().for_nodes(4_000_000), ..small() };
    assert_is_true(Variant::Kalah, &no_capture_book(&longer));
    assert_is_true(Variant::Kalah, &avalanche_book(&small()));
    assert_is_true(Variant::Kalah, &starts_book(Duration::MAX, &small()));
    assert_is_true(Variant::Mangala, &mangala_book(&small()));
}

#[test]
fn a_book_from_checkpoints_has_true_margins() {
    let [standard, empty] = [CaptureStyle::Standard, CaptureStyle::Empty].map(|style| {
        let rules = Rules::default().with_capture(Some(style));
        Checkpoint::new(Variant::Kalah, rules).unwrap().to_string()
    });
    assert_is_true(Variant::Kalah, &six_stones_book(&standard, &empty, &small()).unwrap());
}

#[test]
fn a_fair_start_is_a_draw() {
    let text = fair_starts(1, 2, &|_| {});
    let line = text.lines().find(|line| line.starts_with("off\toff")).unwrap();
    let start: Position = line.rsplit('\t').next().unwrap().parse().unwrap();
    let solution = Cpu::new(Preset::Avalanche.rules()).solve(&start, &Limit::none()).unwrap();
    assert_eq!(solution.score.margin, 0);
}

#[test]
fn a_new_puzzles_solution_meets_its_goal() {
    let text = puzzles("", Some("oware"), 1, &|_| {});
    let fields = Vec::from_iter(text.lines().nth(1).unwrap().split('\t'));
    let mut game = Ruleset::Oware.game(Variant::Oware.parse(fields[1]).unwrap());
    game.play_all(&parse_moves(fields[2]).unwrap()).unwrap();
    assert!(Goal::parse(fields[3]).unwrap().surplus(&game) >= 0, "{text}");
}

#[test]
fn a_spread_is_fitted_to_the_positions_of_a_game() {
    let text = chances(Variant::Oware, 1);
    assert!(text.starts_with("spread ") && !text.contains("from 0 positions"), "{text}");
}

#[test]
fn training_gives_a_file_of_the_size_that_the_game_reads() {
    let time = Duration::from_millis(20);
    let training = Training { rounds: 1, time, most_tabled: 6, values: false, report: &|_| {} };
    let kalah = include_bytes!("../../../assets/networks/capture-order.bin");
    let oware = include_bytes!("../../../assets/networks/oware.bin");
    assert_eq!(train(Ruleset::default(), &training).len(), kalah.len());
    assert_eq!(train(Ruleset::Oware, &training).len(), oware.len());
    let values = include_bytes!("../../../assets/networks/capture-value.bin");
    let training = Training { values: true, ..training };
    assert_eq!(train(Ruleset::default(), &training).len(), values.len());
}
