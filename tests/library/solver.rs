//! Proofs, against tables from an independent model, published margins and plain minimax.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use mancala_tui::cpu::{Certainty, Cpu, Level, Limit};
use mancala_tui::engine::{
    CaptureStyle, Ending, Game, Pit, Position, Preset, Rules, Ruleset, Side, Variant,
};
use proptest::prelude::*;

use crate::cases::{Case, any_position, any_rules, seeded, table, variant_table};

fn small_cpu(rules: Rules) -> Cpu {
    Cpu::new(rules).with_memory(16).with_book(false)
}

/// The proven margin after each pit, written as in the tables.
fn margins(cpu: &mut Cpu, position: &Position) -> String {
    let scores = cpu.analyze(position, &Limit::none(), |_| {}).unwrap();
    assert!(scores.iter().flatten().all(|score| score.proven));
    let margin = |pit: Pit| match scores[pit.index()] {
        Some(score) => score.margin.to_string(),
        None => "-".into(),
    };
    position.pits().map(margin).collect::<Vec<_>>().join(",")
}

/// South's final margin, by trying everything.
fn minimax(rules: Rules, position: Position, known: &mut HashMap<Position, i32>) -> i32 {
    if let Some(&margin) = known.get(&position) {
        return margin;
    }
    let mut margins = Vec::new();
    for pit in position.legal_pits() {
        let after = position.sow(rules, pit).unwrap().after;
        margins.push(minimax(rules, after, known));
    }
    let margin = match position.mover() {
        Some(Side::South) => margins.into_iter().max().unwrap(),
        Some(Side::North) => margins.into_iter().min().unwrap(),
        None => position.margin(Side::South),
    };
    known.insert(position, margin);
    margin
}

/// The mover's final margin, which is what a score states.
fn movers_margin(rules: Rules, position: Position) -> i32 {
    let south = minimax(rules, position, &mut HashMap::new());
    if position.mover().unwrap() == Side::South { south } else { -south }
}

#[test]
fn every_pit_has_its_exact_margin_under_every_rule_set() {
    let mut cpus = HashMap::new();
    for Case { rules, position, rest } in table(include_str!("../data/values.tsv")) {
        let cpu = cpus.entry(rules).or_insert_with(|| small_cpu(rules));
        assert_eq!(margins(cpu, &position), rest[0], "{rules:?} {position}");
    }
}

#[test]
fn search_finds_the_published_margins_of_small_starts() {
    let published = [(CaptureStyle::Standard, [2, 6, 2]), (CaptureStyle::Empty, [2, 10, 2])];
    for (style, margins) in published {
        let mut cpu = small_cpu(Rules::default().with_capture(Some(style)));
        for (stones, margin) in (1..).zip(margins) {
            let start = Position::start(stones).unwrap();
            let score = cpu.solve(&start, &Limit::none()).unwrap().score;
            assert_eq!(score.margin, margin, "{style:?} with {stones} stones");
            assert!(score.proven, "{style:?} with {stones} stones");
        }
    }
}

#[test]
fn the_book_has_the_published_margins_of_the_first_moves() {
    let start = Position::start(4).unwrap();
    assert_eq!(margins(&mut Cpu::new(Rules::default()), &start), "-14,-10,8,-2,-8,4");
    let solution = Cpu::new(Preset::Avalanche.rules()).best_turn(&start, &Limit::none()).unwrap();
    assert_eq!(solution.best.number(), 6);
    assert_eq!(solution.score.margin, 42);
    assert!(solution.score.proven);
}

/// Mark Rawlings proved these first.
#[test]
fn the_book_has_the_published_margins_of_six_stones_under_the_empty_capture() {
    let rules = Rules::default().with_capture(Some(CaptureStyle::Empty));
    let start = Position::start(6).unwrap();
    assert_eq!(margins(&mut Cpu::new(rules), &start), "2,2,0,0,0,-2");
    let after_pit_1 = start.sow(rules, Pit::ALL[0]).unwrap().after;
    assert_eq!(margins(&mut Cpu::new(rules), &after_pit_1), "-,2,2,0,0,0");
}

#[test]
fn the_book_has_every_first_turn_of_six_stones_under_the_standard_capture() {
    let rules = Rules::default();
    let start = Position::start(6).unwrap();
    assert_eq!(margins(&mut Cpu::new(rules), &start), "4,2,0,0,0,-2");
    let after_pit_1 = start.sow(rules, Pit::ALL[0]).unwrap().after;
    assert_eq!(margins(&mut Cpu::new(rules), &after_pit_1), "-,2,4,0,0,-2");
}

#[test]
fn the_book_has_the_first_moves_of_turkish_mangala_and_of_kalah_without_captures() {
    let start = Variant::Mangala.start();
    assert_eq!(margins(&mut Cpu::new(Rules::default()), &start), "-8,-8,-8,-2,0,-2");
    let start = Position::start(4).unwrap();
    assert_eq!(margins(&mut Cpu::new(Preset::NoCapture.rules()), &start), "-10,-6,6,0,-2,2");
}

#[test]
fn analyze_scores_the_legal_pits_of_every_game_and_no_others() {
    for &variant in Variant::ALL {
        let start = variant.start();
        let position = start.sow(Rules::default(), Pit::ALL[0]).unwrap().after;
        let limit = Limit::none().for_nodes(10_000);
        let scores = small_cpu(Rules::default()).analyze(&position, &limit, |_| {}).unwrap();
        let scored: Vec<_> = (0..Pit::MOST).filter(|&index| scores[index].is_some()).collect();
        let legal: Vec<_> = position.legal_pits().map(Pit::index).collect();
        assert_eq!(scored, legal, "{variant:?}");
    }
}

#[test]
fn of_two_equal_moves_a_line_takes_the_extra_turn_or_else_the_capture() {
    for (text, turn) in [
        ("10,1,5,0,0,0,1/1,0,0,0,0,1,12/s", [6, 1].as_slice()),
        ("10,1,5,0,0,0,1/1,0,0,0,0,2,11/s", [1].as_slice()),
    ] {
        let position: Position = text.parse().unwrap();
        let mut cpu = small_cpu(Rules::default());
        let margins = margins(&mut cpu, &position);
        assert_eq!(margins.split(',').next(), margins.split(',').next_back(), "pits 1 and 6 tie");
        let line = cpu.best_turn(&position, &Limit::none()).unwrap().line;
        assert_eq!(line.iter().map(|pit| pit.number()).collect::<Vec<_>>(), turn, "{text}");
    }
}

#[test]
fn a_stopped_search_gives_a_legal_move_and_no_proof() {
    let start = Position::start(10).unwrap();
    let limit = Limit::none();
    limit.stop();
    let solution = small_cpu(Rules::default()).solve(&start, &limit).unwrap();
    assert!(!solution.score.proven);
    assert_eq!(solution.line[0], solution.best);
    Game::new(Rules::default(), start).play_all(&solution.line).unwrap();
}

#[test]
fn a_hundred_and_twenty_stones_do_not_overflow() {
    for text in ["0,0,0,0,0,0,1/0,0,0,0,0,1,118/s", "0,0,0,0,0,0,1/1,0,0,0,0,0,118/n"] {
        let position: Position = text.parse().unwrap();
        let solution = small_cpu(Rules::default()).solve(&position, &Limit::none()).unwrap();
        assert_eq!(solution.score.margin, movers_margin(Rules::default(), position), "{text}");
        assert!(solution.score.proven, "{text}");
    }
    // The only move ends the game, with all the stones still in play.
    let position: Position = "0,119,0,0,0,0,0/0,0,0,0,0,1,0/s".parse().unwrap();
    assert_eq!(margins(&mut small_cpu(Rules::default()), &position), "-,-,-,-,-,-118");
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_solver_agrees_with_minimax_and_its_line_reaches_its_margin(
        rules in any_rules(),
        position in any_position(10),
    ) {
        let solution = small_cpu(rules).solve(&position, &Limit::none()).unwrap();
        let mover = position.mover().unwrap();
        prop_assert_eq!(solution.score.margin, movers_margin(rules, position));
        prop_assert!(solution.score.proven);
        let mut game = Game::new(rules, position);
        game.play_all(&solution.line).unwrap();
        prop_assert_eq!(game.position().mover(), None);
        prop_assert_eq!(game.position().margin(mover), solution.score.margin);
    }

    #[test]
    fn a_target_is_decided_as_minimax_decides_it(
        rules in any_rules(),
        position in any_position(10),
        offset in -3..=3,
    ) {
        let margin = movers_margin(rules, position);
        let target = margin + offset;
        let game = Game::new(rules, position);
        let solution = small_cpu(rules).decide_in(&game, target as i16, &Limit::none()).unwrap();
        let [least, most] = solution.bounds;
        prop_assert!((least..=most).contains(&margin));
        prop_assert!(least >= target || most < target);
        let after = position.sow(rules, solution.best).unwrap().after;
        let south = minimax(rules, after, &mut HashMap::new());
        let by_best_pit = if position.mover() == Some(Side::South) { south } else { -south };
        prop_assert_eq!(by_best_pit >= target, margin >= target);
    }

    #[test]
    fn the_losses_in_a_review_account_for_the_final_margin(
        rules in any_rules(),
        start in any_position(20),
        choice: usize,
    ) {
        let mut game = Game::new(rules, start);
        while game.position().mover().is_some() {
            let pits: Vec<_> = game.position().legal_pits().collect();
            let index = choice.rotate_right(game.sowings().len() as u32) % pits.len();
            game.play(pits[index]).unwrap();
        }
        let mut cpu = small_cpu(rules);
        let grades = cpu.review(&game, &Limit::none(), |_, _| {});
        prop_assert!(grades.iter().all(|grade| grade.proven && grade.loss >= 0));

        let mover = start.mover().unwrap();
        let mut lost = 0;
        for grade in &grades {
            lost += if grade.side == mover { grade.loss } else { -grade.loss };
        }
        let value = cpu.solve(&start, &Limit::none()).unwrap().score.margin;
        prop_assert_eq!(value - lost, game.position().margin(mover));
    }
}

#[test]
fn a_floor_or_a_proof_holds_for_the_turn_that_comes_with_it_at_any_limit() {
    let mut kinds = [0; 3];
    for (seed, rules) in (0..32).zip(Rules::all().chain(Rules::all())) {
        let start = Position::shuffled(2, seed).unwrap();
        let limit = Limit::none().for_nodes(seed * seed * 40);
        let solution =
            Cpu::new(rules).with_threads(NonZeroUsize::MIN).best_turn(&start, &limit).unwrap();
        let mut game = Game::new(rules, start);
        game.play_all(&solution.line).unwrap();
        assert_ne!(game.position().mover(), start.mover(), "the turn is whole");
        let worth = match Cpu::new(rules).best_turn(game.position(), &Limit::none()) {
            Ok(reply) => -reply.score.margin,
            Err(_) => game.position().margin(Side::South),
        };
        let (kind, holds) = match solution.score.certainty() {
            Certainty::Exact => (0, worth == solution.score.margin),
            Certainty::Floor => (1, worth >= solution.score.margin),
            Certainty::Estimate { .. } => (2, true),
        };
        assert!(holds, "{rules:?} {start}");
        kinds[kind] += 1;
    }
    assert!(!kinds.contains(&0), "exact, floor and estimate: {kinds:?}");
}

#[test]
fn late_positions_of_the_other_games_have_the_margins_that_the_model_gives() {
    let mut cpu = small_cpu(Rules::default());
    for (_, position, rest) in variant_table(include_str!("../data/world-values.tsv")) {
        let mut game = Game::new(Rules::default(), position);
        let expected: Vec<Option<i32>> = rest[0].split(',').map(|text| text.parse().ok()).collect();
        let scores = cpu.analyze_in(&game, &Limit::none(), |_| {}).unwrap();
        let margins = scores.map(|score| match score {
            Some(score) if score.proven => Some(score.margin),
            _ => None,
        });
        assert_eq!(margins[..expected.len()], expected, "{position}");

        let solution = cpu.solve_in(&game, &Limit::none()).unwrap();
        game.play_all(&solution.line).unwrap();
        let reached = game.position().margin(position.mover().unwrap());
        assert_eq!(Some(reached), expected.into_iter().flatten().max());
    }
}

#[test]
fn a_proof_and_master_know_the_games_history() {
    let start = Variant::Oware.parse("24,0,0,0,0,1,0/1,0,0,1,0,0,21/s").unwrap();
    let mut game = Game::new(Rules::default(), start);
    let moves = Variant::Oware.parse_moves("4 5 1 4 5 3 2 2 6 1 3 6").unwrap();
    let (&last, earlier) = moves.split_last().unwrap();
    game.play_all(earlier).unwrap();
    let repeating = game.preview(last).unwrap();
    assert_eq!(repeating.ending, Some(Ending::Repetition));

    let mut cpu = small_cpu(Rules::default());
    let scores = cpu.analyze_in(&game, &Limit::none(), |_| {}).unwrap();
    assert_eq!(scores[last.index()].unwrap().margin, repeating.after.margin(repeating.side));
    let pit = cpu.choose_in(Level::Master, &game, 0, &Limit::none()).unwrap();
    let best = scores.iter().flatten().map(|score| score.margin).max();
    assert_eq!(scores[pit.index()].map(|score| score.margin), best);
}

#[test]
fn a_cpu_with_little_memory_and_one_thread_still_proves_a_late_position_of_oware() {
    let late =
        Ruleset::Oware.game(Variant::Oware.parse("22,0,0,0,0,1,1/0,0,0,0,0,2,22/s").unwrap());
    let solve = |mut cpu: Cpu| cpu.solve_in(&late, &Limit::none()).unwrap().score;
    let small = solve(Cpu::default().with_memory(4).with_threads(NonZeroUsize::MIN));
    assert_eq!((small.certainty(), small), (Certainty::Exact, solve(Cpu::default())));
}

#[test]
fn under_the_other_endings_every_pit_has_the_margin_that_the_model_gives() {
    for Case { rules, position, rest } in table(include_str!("../data/last-stones-values.tsv")) {
        assert_eq!(margins(&mut small_cpu(rules), &position), rest[0], "{rules:?} {position}");
    }
}

#[test]
fn the_solver_and_its_line_agree_with_minimax_under_all_48_rule_sets() {
    for (seed, rules) in (0..).zip(Rules::all_with_endings()) {
        let mut cpu = small_cpu(rules);
        let mut game = Game::new(rules, Position::shuffled(1, seed).unwrap());
        let solution = cpu.solve_in(&game, &Limit::none()).unwrap();
        assert_eq!(solution.score.margin, movers_margin(rules, *game.start()), "{rules:?}");
        game.play_all(&solution.line).unwrap();
        assert_eq!(game.position().margin(Side::South), solution.score.margin, "{rules:?}");
    }
}
