use std::collections::HashSet;
use std::mem::discriminant;

use chacha20::ChaCha12Rng;
use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Pit, Position, Rules, Side, Variant};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::*;
use crate::model::{Answer, Question};

/// Checks a contrast against the positions that the moves lead to.
fn is_true(contrast: Contrast, rules: Rules, better: &Line, worse: &Line) -> bool {
    let Sowing { side, before, .. } = better.own[0];
    let [good, bad] = [better, worse].map(|line| line.own.last().unwrap().after);
    let gain = |turn: &[Sowing], side: Side| {
        let swept: u8 = turn.iter().map(|it| it.swept(side)).sum();
        turn.last().unwrap().after.store(side) - turn[0].before.store(side) - swept
    };
    let taken = |turn: &[Sowing]| turn.last().unwrap().captured();
    let answers = || options(rules, &good, !side);
    let row = |it: Position| it.pits().map(|pit| it.stones(Place::Pit(side, pit))).sum::<u8>();
    let all: u8 = before.places().map(|place| before.stones(place)).sum();
    match contrast {
        Contrast::Wins => good.store(side) > all / 2 && bad.store(side) <= all / 2,
        Contrast::Captures(stones) => taken(&better.own) == stones && taken(&worse.own) < stones,
        Contrast::Saves(stones) => {
            taken(&worse.answer) == stones && answers().all(|it| it.captured() < stones)
        }
        Contrast::Banks(more) => gain(&better.own, side) == gain(&worse.own, side) + more,
        Contrast::Stops(stones) => {
            gain(&worse.answer, !side) == stones && answers().all(|it| gain(&[it], !side) < stones)
        }
        Contrast::GoesAgain => better.own.len() > worse.own.len(),
        Contrast::Denies(pit) => {
            bad.sow(rules, pit).unwrap().goes_again() && !answers().any(|it| it.goes_again())
        }
        Contrast::Threatens(pit) => options(rules, &good, side)
            .any(|it| it.captured() > 0 && it.after.stones(Place::Pit(!side, pit)) == 0),
        Contrast::Keeps(more) => row(good) == row(bad) + more,
        Contrast::Later => true,
    }
}

#[test]
fn every_contrast_is_true_of_its_two_lines_under_every_rule_set() {
    let (mut rng, mut kinds) = (ChaCha12Rng::seed_from_u64(1), HashSet::new());
    let shuffled = |seed| Position::shuffled(1 + seed as u8 % 6, seed).unwrap();
    let kalah = Rules::all().flat_map(|rules| (0..20).map(move |seed| (rules, shuffled(seed))));
    let others = Variant::ALL[1..].iter().flat_map(|it| [(Rules::default(), it.start()); 8]);
    for (rules, start) in kalah.chain(others) {
        let mut played = Game::new(rules, start);
        while played.position().mover().is_some() {
            let position = *played.position();
            let [better, worse] = [(); 2].map(|()| {
                let mut game = Game::new(rules, position);
                while let Some(pit) = game.position().legal_pits().choose(&mut rng)
                    && game.turns().count() < 3
                {
                    game.play(pit).unwrap();
                }
                let pits: Vec<Pit> = game.sowings().iter().map(|it| it.pit).collect();
                Line::new(rules, &position, &pits)
            });
            let contrast = Contrast::between(rules, &better, &worse);
            assert!(is_true(contrast, rules, &better, &worse), "{contrast:?} {position} {rules:?}");
            kinds.insert(discriminant(&contrast));
            played.play(better.own[0].pit).unwrap();
        }
    }
    assert_eq!(kinds.len(), 10, "every kind of contrast came up");
}

#[test]
fn a_hint_gives_an_idea_and_then_the_turn_and_tells_a_proof_from_a_floor_and_an_estimate() {
    let (rules, position) = (Rules::default(), "10,1,5,0,0,0,1/1,0,0,0,2,1,10/s".parse().unwrap());
    let mut answers = Vec::new();
    let (game, names) =
        (Game::new(rules, position), &Names::against_cpu(Side::South, Variant::Kalah));
    let task = Question::Hint.about(&game);
    task.run(&mut Cpu::new(rules), &|_| Limit::none(), |answer| answers.push(answer)).unwrap();
    let [Answer::Advice(advice)] = &mut answers[..] else { panic!("{answers:?}") };

    assert_eq!(idea(&game, advice, names), "Hint: look for an extra turn.");
    let said = |advice: &Advice| hint(&game, advice, names);
    assert_eq!(
        said(advice),
        "Hint: pits 6 and 5 each end in your store, then pit 1 captures 6 stones. \
         Wins by 7 with best play. The next best, pit 5, passes up an extra turn."
    );
    advice.solution.score.proven = false;
    assert!(said(advice).contains(" About 7 ahead. "));
    advice.solution.score.at_least = true;
    assert!(said(advice).contains(" At least 7 ahead. "));
}
