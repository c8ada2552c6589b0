use std::collections::HashSet;

use chacha20::ChaCha12Rng;
use mancala_tui::cpu::ideas::{Evidence, Idea, MOST_MOVES};
use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Rules, Side, Variant, parse_moves};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::*;
use crate::game::{Outcome, pits_of};

fn kalah(position: &str) -> Game {
    Game::new(Rules::default(), position.parse().unwrap())
}

fn names() -> Names {
    Names::against_cpu(Side::South, Variant::Kalah)
}

fn advice(game: &Game) -> Advice {
    let mut answers = Vec::new();
    let mut cpu = Cpu::default().with_memory(64);
    let task = Request::Hint.about(game);
    task.run(&mut cpu, &|_| Limit::none(), |answer| answers.push(answer)).unwrap();
    let Some(Answer::Advice(advice)) = answers.pop() else { panic!("{answers:?}") };
    *advice
}

fn random_turn(game: &Game, rng: &mut ChaCha12Rng) -> Vec<Pit> {
    let mut game = game.clone();
    let mut pits = Vec::new();
    while let Some(pit) = game.position().legal_pits().choose(rng) {
        pits.push(pit);
        if !game.play(pit).unwrap().goes_again() {
            break;
        }
    }
    pits
}

#[test]
fn every_reason_is_near_legal_and_true_of_its_line_and_every_idea_comes_up() {
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    let mut ideas = HashSet::new();
    let kalah = Rules::all().map(|rules| (rules, Variant::Kalah));
    let others = Variant::ALL[1..].iter().flat_map(|&it| [(Rules::default(), it); 3]);
    for (rules, variant) in kalah.chain(others) {
        let mut game = Game::new(rules, variant.start());
        let names = Names::compass(variant);
        while let Some(mover) = game.position().mover() {
            let [better, worse] = [(); 2].map(|()| random_turn(&game, &mut rng));
            if let Some(reason) = reason(&game, &better, &worse, 4) {
                for line in [&reason.better, &reason.worse] {
                    assert!(line.len() <= MOST_MOVES);
                    assert_eq!(*line, sown(&game, &pits_of(line)));
                }
                let gain = |moves: &[Sowing], side| {
                    moves[moves.len() - 1].after.store(side) - moves[0].before.store(side)
                };
                let said = sentences::fault(&reason, &names);
                match reason.evidence.clone() {
                    Evidence::Won(moves) => {
                        assert!(gain(&reason.better[moves], mover) > 0, "{said}")
                    }
                    Evidence::Lost(moves) => {
                        assert!(gain(&reason.worse[moves], !mover) > 0, "{said}")
                    }
                    Evidence::Counted(_, [better, worse]) => assert_ne!(better, worse, "{said}"),
                }
                assert!(sentences::merit(&reason, &names).ends_with('.'));
                ideas.insert(reason.idea);
            }
            game.play_all(&better).unwrap();
        }
    }
    assert_eq!(ideas, HashSet::from(Idea::ALL));
}

#[test]
fn a_capture_takes_the_stones_that_the_pit_shows_and_not_the_one_that_captures() {
    let game = kalah("0,1,1,0,1,1,1/1,1,5,1,1,2,0/s");
    let [better, worse] = ["3", "1"].map(|it| parse_moves(it).unwrap());
    assert_eq!(
        sentences::fault(&reason(&game, &better, &worse, 6).unwrap(), &names()),
        "Answer a threat: with pit 1, the CPU's pit 1 follows, and then the CPU's pit 4 carries \
         out its threat and takes 5 stones from your pit 3."
    );
}

#[test]
fn a_missed_capture_is_explained_as_one() {
    let mut game = Game::new(Rules::default(), Variant::Kalah.start());
    game.play_all(&parse_moves("3-4 4-3 2-6 6-5 1-6-5 4-2 2 1 5 3 6 1-6 3 2-3 6-4").unwrap())
        .unwrap();
    let before = game.up_to(24);
    let mut last_move = game.ruleset().game(*before.position());
    last_move.play(game.sowings()[24].pit).unwrap();
    let grades = Cpu::default().with_memory(64).review(&last_move, &Limit::none(), |_, _| {});
    assert_eq!(Judgement::of_all(&last_move, grades)[0].idea(), Some(Idea::Capture));
}

#[test]
fn the_turning_point_is_the_losers_move_after_which_the_winner_always_leads() {
    let mut rng = ChaCha12Rng::seed_from_u64(2);
    let mut found = 0;
    let mut cpu = Cpu::default().with_memory(16);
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
fn a_hint_gives_an_idea_and_then_the_turn_and_says_when_it_is_a_guess() {
    let game = kalah("10,1,5,0,0,0,1/1,0,0,0,2,1,10/s");
    let mut advice = advice(&game);
    assert_eq!(nudge(&advice, &names()), "Hint: take your free turns first.");
    assert_eq!(
        hint(&game, &advice, &names()),
        "Hint: pits 6-5-6 each end in your store, then pit 1 takes 5 stones from the CPU's \
         pit 2. With pit 1 first, the turn wins 6 stones, where one that goes again wins 9. \
         Wins by 7 with best play."
    );
    advice.solution.score.proven = false;
    advice.is_final = false;
    let said = hint(&game, &advice, &names());
    assert!(
        said.starts_with("Hint (a guess so far): ") && said.ends_with(" About 7 ahead."),
        "{said}"
    );
    assert!(nudge(&advice, &names()).starts_with("Hint (a guess so far): "));
}

#[test]
fn a_hint_tells_a_pit_that_starts_another_turn_from_the_same_pit_in_its_own() {
    let game = kalah("7,1,2,3,4,0,6/0,2,3,7,3,1,9/s");
    assert_eq!(
        hint(&game, &advice(&game), &names()),
        "Hint: pit 6 ends in your store, then pit 4. With pit 4 first, the turn wins 1 stone, \
         where one that goes again wins 2. Wins by 6 with best play."
    );
}
