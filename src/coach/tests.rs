use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use chacha20::ChaCha12Rng;
use mancala_tui::cpu::ideas::{Idea, Moment, forecast};
use mancala_tui::cpu::{Cpu, Level, Limit};
use mancala_tui::engine::{Game, Pit, Preset, Rules, Ruleset, Side};
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::*;
use crate::game::{Outcome, pits_of};
use crate::words::Names;

fn cpu() -> Cpu {
    Cpu::default().with_memory(32).with_threads(NonZeroUsize::MIN)
}

/// A node for each microsecond, so that no test depends on the clock.
fn by_nodes(time: Duration) -> Limit {
    Limit::none().for_nodes(time.as_micros().min(300_000) as u64)
}

fn hint(rules: Ruleset, position: &str) -> (Option<String>, String) {
    let game = rules.game(rules.parse(position).unwrap());
    let mut answers = Vec::new();
    Request::Hint.about(&game).run(&mut cpu(), &by_nodes, |it| answers.push(it)).unwrap();
    let Some(Answer::Advice(advice)) = answers.pop() else { panic!("{answers:?}") };
    let names = Names::against_cpu(Side::South, rules.variant());
    (advice.nudge(&names), advice.in_words(&game, &names))
}

/// Replays a line, and checks each claim of its sentence against the stores and the steps.
fn assert_is_true(sentence: &str, game: &Game, line: &[Sowing], names: &Names) {
    let mover = line[0].side;
    let mut end = game.clone();
    end.play_all(&pits_of(line)).unwrap();
    let played = &end.sowings()[game.sowings().len()..];
    assert_eq!(played, line);
    assert!(end.position().mover().is_none() || end.position().mover() == Some(mover));
    assert!(sentence.to_lowercase().contains(&format!("pit {}", names.sown(&line[0]))));
    for clause in sentence.trim_end_matches('.').split(", ").filter(|it| !it.starts_with("After")) {
        let side = if clause.starts_with("Pit") { mover } else { !mover };
        let own = Vec::from_iter(played.iter().filter(|it| it.side == side));
        let won = end.position().store(side) - game.position().store(side);
        let words = Vec::from_iter(clause.split(' '));
        let verb =
            words.iter().position(|it| ["wins", "captures", "makes", "sets"].contains(it)).unwrap();
        let is_true = match (words[verb], words[verb + 1]) {
            ("makes", _) => own.iter().any(|it| it.makes_tuzdyk()),
            ("sets", _) => {
                let second = turns(played).filter(|it| it[0].side == side).nth(1).unwrap();
                words[verb + 5] == second.iter().map(|it| it.captured()).sum::<u8>().to_string()
            }
            ("captures", "nothing") => own.iter().all(|it| it.captured() == 0),
            ("wins", "none" | "nothing") => won == 0,
            ("wins", count) => count == won.to_string(),
            (_, count) => count == own.iter().map(|it| it.captured()).sum::<u8>().to_string(),
        };
        let free_turns = own.iter().filter(|it| it.goes_again()).count();
        let claims = [
            ("captur", own.iter().any(|it| it.captured() > 0) || clause.contains("nothing")),
            ("a free turn", free_turns == 1),
            ("free turns", free_turns > 1),
            ("going again", free_turns > 0),
            ("relay", own.iter().any(|it| it.relays() > 0)),
            ("game ends", end.position().mover().is_none()),
            ("two turns", turns(played).count() == 4),
        ];
        assert!(is_true, "{sentence}");
        assert!(
            claims.iter().all(|(words, holds)| *holds || !clause.contains(words)),
            "{sentence}"
        );
    }
}

#[test]
fn every_sentence_is_short_and_true_under_all_rules_and_every_idea_comes_up() {
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    let mut ideas = HashSet::new();
    let others = [Ruleset::Oware, Ruleset::Mangala, Ruleset::Toguz];
    for rules in Rules::all_with_endings().map(Ruleset::Kalah).chain(others).chain(others) {
        let mut game = rules.new_game();
        let names = Names::people(["Player 1".into(), "Player 2".into()], rules.variant());
        while let Some(pit) = game.position().legal_pits().choose(&mut rng) {
            let other = game.position().legal_pits().choose(&mut rng).unwrap();
            if let Some(moment) = Moment::between(&game, &[other], &[pit]) {
                let [played, better] = sentences::of(&moment, &names);
                assert_is_true(&played, &game, &moment.played, &names);
                assert_is_true(&better, &game, &moment.better, &names);
                let text = sentences::text(&moment, &names);
                assert!(text.split(' ').count() <= 30, "{text}");
                assert!(moment.stones() >= 2 || rules == Ruleset::Toguz, "{text}");
                ideas.insert(moment.idea);
            }
            game.play(pit).unwrap();
        }
    }
    assert_eq!(ideas, HashSet::from(Idea::ALL));
}

#[test]
fn a_moments_better_turn_is_better_in_the_end_too() {
    let mut cpu = cpu();
    let mut found = 0;
    for seed in 0..6 {
        let mut game =
            Game::new(Rules::default(), "0,3,3,3,3,3,3/3,3,3,3,3,3,0/s".parse().unwrap());
        while let Ok(pit) = cpu.choose_in(Level::Beginner, &game, seed, &Limit::none()) {
            game.play(pit).unwrap();
        }
        let judgements = judgement::of_game(&mut cpu, &game, Duration::ZERO, &|_| Limit::none());
        for moment in judgements.iter().filter_map(|it| it.moment.as_ref()) {
            let [played, better] = [&moment.played[..1], first_turn(&moment.better)].map(|line| {
                let after = line[line.len() - 1].after;
                match cpu.best_turn(&after, &Limit::none()) {
                    Ok(turn) if after.mover() == Some(moment.mover()) => turn.score.margin,
                    Ok(reply) => -reply.score.margin,
                    Err(_) => after.margin(moment.mover()),
                }
            });
            assert!(better > played, "{moment:?}");
            found += 1;
        }
        let chief = judgement::chief_moments(&judgements, |_| true);
        assert!(chief.len() <= 3 && chief.is_sorted_by_key(|it| -it.stones()));
    }
    assert!(found > 10);
}

#[test]
fn a_loss_that_nobody_could_count_is_deep_and_a_short_game_has_no_accuracy() {
    for (rules, moves) in [(Ruleset::Mangala, "4"), (Ruleset::default(), "6 5 6")] {
        let mut game = rules.new_game();
        game.play_all(&rules.variant().parse_moves(moves).unwrap()).unwrap();
        let judgements = judgement::of_game(&mut cpu(), &game, Duration::from_secs(1), &by_nodes);
        assert_eq!(judgements[0].word(), "deep");
        assert_eq!(verdict::accuracy(&judgements, Side::South), None);
    }
}

#[test]
fn the_turning_point_is_the_losers_move_after_which_the_winner_always_leads() {
    let mut rng = ChaCha12Rng::seed_from_u64(2);
    let mut found = 0;
    let mut cpu = cpu();
    for _ in 0..30 {
        let mut game =
            Game::new(Rules::default(), "0,2,2,2,2,2,2/2,2,2,2,2,2,0/s".parse().unwrap());
        while let Some(pit) = game.position().legal_pits().choose(&mut rng) {
            game.play(pit).unwrap();
        }
        let judgements = judgement::of_game(&mut cpu, &game, Duration::ZERO, &|_| Limit::none());
        let outcome = Outcome::of(game.position(), None);
        let point = verdict::turning_point(&judgements, outcome);
        let Some(Outcome::Won(winner)) = outcome else {
            assert_eq!(point, None);
            continue;
        };
        let mut margin = game.position().margin(winner);
        let expected = judgements.iter().rposition(|Judgement { grade, .. }| {
            margin += if grade.side == winner { grade.loss } else { -grade.loss };
            margin <= 0
        });
        assert_eq!(point, expected, "{}", game.notation());
        found += usize::from(point.is_some_and(|it| judgements[it].grade.side != winner));
    }
    assert!(found > 10);
}

#[test]
fn a_hint_points_at_stones_or_else_shows_the_pit_and_hides_no_cost() {
    let avalanche = Ruleset::Kalah(Preset::Avalanche.rules());
    let hints = [
        (Ruleset::default(), "10,1,5,0,0,0,1/1,0,0,0,2,1,10/s"),
        (Ruleset::default(), "5,3,2,0,3,1,3/1,3,3,2,7,0,3/s"),
        (avalanche, "0,4,4,4,4,4,4/4,4,4,4,4,4,0/s"),
        (Ruleset::Oware, "0,5,5,6,7,0,6/4,4,0,5,0,6,0/s"),
        (Ruleset::Oware, "0,4,4,4,4,4,4/4,4,4,4,4,4,0/s"),
        (Ruleset::default(), "9,0,5,0,2,0,5/1,1,3,6,4,3,9/s"),
        (Ruleset::default(), "10,0,0,0,3,0,1/2,0,3,2,1,1,25/s"),
        (Ruleset::default(), "14,3,8,0,0,0,0/0,1,0,0,1,0,21/s"),
        (Ruleset::default(), "14,0,2,10,0,3,2/6,2,3,0,1,2,3/s"),
        (Ruleset::Toguz, "37,5,16,3,16,6,5,4,8,1/x,16,5,4,8,0,0,1,3,24/s"),
    ];
    let said = hints.map(|(rules, position)| {
        let (nudge, answer) = hint(rules, position);
        format!("{position}\n{}\n{answer}", nudge.unwrap_or("(no first step)".into()))
    });
    insta::assert_snapshot!(said.join("\n\n"));
}

#[test]
fn what_a_hint_says_of_the_other_pits_is_true() {
    let mut rng = ChaCha12Rng::seed_from_u64(3);
    let mut claims = HashSet::new();
    let mut cpu = cpu();
    for rules in Rules::all_with_endings().filter(|it| it.simple_mode()).step_by(5) {
        let mut game = Game::new(rules, "0,1,0,3,1,0,2/2,1,0,3,1,2,0/s".parse().unwrap());
        while let Some(pit) = game.position().legal_pits().choose(&mut rng) {
            let names = Names::against_cpu(Side::South, game.ruleset().variant());
            let advice = Advice::find(&mut cpu, &game, [Duration::ZERO; 2], &|_| Limit::none());
            let advice = advice.unwrap();
            let text = advice.in_words(&game, &names);
            let scores = cpu.analyze_in(&game, &Limit::none(), |_| {}).unwrap();
            let margin = |pit: Pit| scores[pit.index()].unwrap().margin;
            let best = margin(advice.solution.best);
            for other in game.position().legal_pits() {
                let name = names.sown(&game.preview(other).unwrap());
                assert!(margin(other) <= best, "{text}");
                if text.contains("Every pit ends in the same score") {
                    claims.insert("same");
                    assert_eq!(margin(other), best, "{text}");
                }
                if text.contains(&format!("Pit {name} looks better now, but ends worse")) {
                    claims.insert("worse");
                    assert!(margin(other) < best, "{text}");
                }
            }
            game.play(pit).unwrap();
        }
    }
    assert_eq!(claims.len(), 2);
}

#[test]
fn no_line_passes_up_a_win_on_the_spot() {
    let rules = Ruleset::Toguz;
    let position = "81,4,7,0,2,6,6,5,x,6/0,2,12,x,5,3,1,1,8,13/s";
    let game = rules.game(rules.parse(position).unwrap());
    let line = forecast(&game, &rules.variant().parse_moves("5").unwrap(), 1).unwrap();
    assert_eq!(Outcome::of(&line[1].after, None), Some(Outcome::Won(Side::North)));
}
