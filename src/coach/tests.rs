use std::collections::HashSet;
use std::mem::discriminant;

use chacha20::ChaCha12Rng;
use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Pit, Rules, Side, Variant, parse_moves};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::line::{Gain, GainKind};
use super::*;
use crate::coach::{Answer, Question};
use crate::game::Outcome;

/// Replays a line from the game, and checks a gain against the counts on the board.
fn is_true(gain: Gain, game: &Game, line: &Line) -> bool {
    let mut game = game.clone();
    game.play_all(&line.pits(usize::MAX)[..gain.at]).unwrap();
    let before = *game.position();
    let side = gain.side;
    let length = if let GainKind::Store(length) = gain.kind { length } else { 1 };
    game.play_all(&line.pits(usize::MAX)[gain.at..][..length]).unwrap();
    let last = game.sowings().last().unwrap();
    let won = last.after.store(side) - before.store(side) - last.swept(side);
    let is_mover = before.mover() == Some(side) && last.side == side;
    match gain.kind {
        GainKind::Capture => is_mover && last.captured() == gain.stones && won >= gain.stones,
        GainKind::Store(_) => is_mover && won == gain.stones,
        GainKind::Tuzdyk => {
            is_mover
                && before.tuzdyk(side).is_none()
                && (last.after.tuzdyk(side) == Some(last.end) || last.ending.is_some())
        }
        GainKind::Toll => !is_mover && won == gain.stones,
        GainKind::LastStones => last.ending.is_some() && last.swept(side) == gain.stones,
    }
}

#[test]
fn every_reason_is_true_of_its_line_and_names_its_number() {
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    let mut kinds = HashSet::new();
    let kalah = Rules::all().flat_map(|rules| [(rules, Variant::Kalah); 4]);
    for (rules, variant) in
        kalah.chain(Variant::ALL[1..].iter().flat_map(|&it| [(Rules::default(), it); 6]))
    {
        let mut played = Game::new(rules, variant.start());
        let names = Names::compass(variant);
        while let Some(mover) = played.position().mover() {
            let [better, worse] = [(); 2].map(|()| {
                let mut game = played.clone();
                let next =
                    || Some(game.play(game.position().legal_pits().choose(&mut rng)?).ok()?.pit);
                Line::new(&played, &Vec::<Pit>::from_iter(std::iter::from_fn(next).take(12)))
            });
            let comparison = Comparison::new(better, worse, 4);
            if let Some(reason::Reason { gain, .. }) = comparison.reason {
                let line = if gain.side == mover { &comparison.better } else { &comparison.worse };
                let said = comparison.fault(&names);
                assert!(is_true(gain, &played, line), "{said} {}", played.position());
                assert!(
                    gain.kind == GainKind::Tuzdyk
                        || gain.stones == 1
                        || said.contains(&format!(" {} stones", gain.stones)),
                    "{said}"
                );
                assert!(
                    said.to_lowercase().contains("pit") && comparison.merit(&names).ends_with('.'),
                    "{said}"
                );
                kinds.insert(discriminant(&gain.kind));
            }
            played.play(comparison.better.sowings[0].pit).unwrap();
        }
    }
    assert_eq!(kinds.len(), 5, "every kind of gain came up");
}

#[test]
fn a_threat_is_named_with_the_pit_that_parries_it() {
    let game = Game::new(Rules::default(), "0,1,1,0,1,1,1/1,1,5,1,1,2,0/s".parse().unwrap());
    let [better, worse] = ["3 4", "1 4"].map(|it| Line::new(&game, &parse_moves(it).unwrap()));
    let comparison = Comparison::new(better, worse, 6);
    let names = Names::against_cpu(Side::South, Variant::Kalah);
    assert_eq!(
        comparison.fault(&names),
        "The CPU's pit 4 already threatened your pit 3, and now takes 6 stones."
    );
    assert_eq!(
        comparison.merit(&names),
        "The CPU's pit 4 threatened to take 6 stones, and pit 3 moves them away."
    );
}

#[test]
fn the_turning_point_is_the_losers_move_after_which_the_winner_always_leads() {
    let mut rng = ChaCha12Rng::seed_from_u64(2);
    let mut found = 0;
    let mut cpu = Cpu::new(Rules::default()).with_memory(16);
    for _ in 0..30 {
        let mut game =
            Game::new(Rules::default(), "0,2,2,2,2,2,2/2,2,2,2,2,2,0/s".parse().unwrap());
        while let Some(pit) = game.position().legal_pits().choose(&mut rng) {
            game.play(pit).unwrap();
        }
        let grades = cpu.review(&game, &Limit::none(), |_, _| {});
        let outcome = Outcome::of(game.position(), None);
        let point = verdict::turning_point(&Vec::from_iter(grades.iter().enumerate()), outcome)
            .map(|it| it.0);
        let Some(Outcome::Won(winner)) = outcome else {
            assert_eq!(point, None);
            continue;
        };
        let mut margin = game.position().margin(winner);
        let expected = grades.iter().rposition(|grade| {
            margin += if grade.side == winner { grade.loss } else { -grade.loss };
            margin <= 0
        });
        assert_eq!(point, expected, "{}", game.notation());
        found += usize::from(point.is_some_and(|it| grades[it].side != winner));
    }
    assert!(found > 10);
}

#[test]
fn a_hint_gives_an_idea_and_then_the_turn_and_tells_a_proof_from_a_floor_and_an_estimate() {
    let rules = Rules::default();
    let position = "10,1,5,0,0,0,1/1,0,0,0,2,1,10/s".parse().unwrap();
    let mut answers = Vec::new();
    let game = Game::new(rules, position);
    let names = &Names::against_cpu(Side::South, Variant::Kalah);
    let task = Question::Hint.about(&game);
    task.run(&mut Cpu::new(rules), &|_| Limit::none(), |answer| answers.push(answer)).unwrap();
    let [Answer::Advice(advice)] = &mut answers[..] else { panic!("{answers:?}") };

    assert_eq!(idea(&game, advice, names), "Hint: think about who gets the last stones.");
    let said = |advice: &Advice| hint(&game, advice, names);
    assert_eq!(
        said(advice),
        "Hint: pits 6 and 5 each end in your store, then pit 1 captures 6 stones. \
         Pit 5 goes wrong three moves later: your pit 6 leaves your row empty, and the CPU \
         keeps the last 3 stones. Wins by 7 with best play."
    );
    advice.solution.score.proven = false;
    assert!(said(advice).contains(" About 7 ahead."));
    advice.solution.score.at_least = true;
    assert!(said(advice).contains(" At least 7 ahead."));
}
