//! Solving puzzles, and one's own mistakes.

use mancala_tui::cpu::goal::Goal;
use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Pit, Side};

use crate::animation::{Mark, Speed};
use crate::app::screens::{Item, Screen, Training};
use crate::app::testing::Rig;
use crate::app::{Event, Opponent};
use crate::board::BoardView;
use crate::progress::{Achievements, Attempt, Note, Source};
use crate::study::puzzle::{self, Puzzle};

fn solving(rig: &Rig) -> &Training {
    let Some(Screen::Exercise(solving)) = rig.app.screens().last() else { panic!("no puzzle") };
    solving
}

fn view(rig: &Rig) -> BoardView {
    solving(rig).view(&rig.app.context)
}

fn achievements(rig: &Rig) -> &Achievements {
    rig.app.context.progress.achievements.as_ref().unwrap()
}

fn at_puzzles(keys: &str) -> Rig {
    let mut rig = Rig::at_menu();
    rig.open(Item::Puzzles).read_disk(&[]).press(keys);
    rig
}

fn puzzle_on(rig: &Rig) -> &'static Puzzle {
    let game = solving(rig).exercise.board.game();
    let mut puzzles = puzzle::packs(Default::default()).into_iter().flat_map(puzzle::in_pack);
    puzzles
        .find(|it| (it.solution.rules(), it.solution.start()) == (game.rules(), game.start()))
        .unwrap()
}

fn solution(rig: &Rig) -> &'static Game {
    &puzzle_on(rig).solution
}

fn solve(rig: &mut Rig) {
    for sowing in solution(rig).sowings().iter().filter(|it| it.side == Side::South) {
        rig.press(&sowing.pit.to_string()).settle();
    }
    assert_eq!(view(rig).banner, "Solved!");
}

fn attempts(rig: &Rig) -> Vec<Attempt> {
    let attempt = |note| if let Note::Puzzle { attempt, .. } = note { Some(attempt) } else { None };
    rig.notes().into_iter().filter_map(attempt).collect()
}

#[test]
fn each_pack_is_solved_by_its_solutions() {
    for (steps, pack) in puzzle::packs(Default::default()).into_iter().enumerate() {
        let mut rig = at_puzzles(&("→".repeat(steps) + "\n"));
        for _ in 0..10 {
            solve(&mut rig);
            rig.press("\n");
        }
        assert_eq!(attempts(&rig), [Attempt::Solved; 10]);
        assert!(achievements(&rig).rating(pack.variant()) > 1000);
    }
}

#[test]
fn a_wrong_try_is_refuted_on_the_board_and_costs_rating_once() {
    let mut rig = at_puzzles("\n");
    let start = solution(&rig).start();
    let right = solution(&rig).sowings()[0].pit;
    for wrong in start.legal_pits().filter(|&pit| pit != right) {
        assert_eq!(view(rig.press(&wrong.to_string()).settle()).banner, "Not that one");
        let game = solving(&rig).exercise.board.game();
        assert!(game.turns().count() >= 2 || game.position().mover().is_none());
        assert_eq!(solving(rig.press("\n")).exercise.board.position(), start);
    }
    solve(&mut rig);
    assert_eq!(attempts(&rig), [Attempt::Failed]);
}

#[test]
fn after_the_first_move_any_pit_that_keeps_the_goal_in_reach_is_right() {
    let mut rig = at_puzzles("\n");
    let mut others = 0;
    for _ in 0..60 {
        let puzzle = puzzle_on(&rig);
        let mut cpu = Cpu::default();
        while view(&rig).banner != "Solved!" {
            assert_ne!(view(&rig).banner, "Not that one");
            let game = solving(&rig).exercise.board.game().clone();
            let scores = (!puzzle.goal.is_countable())
                .then(|| cpu.analyze_in(&game, &Limit::none(), |_| {}).unwrap());
            let is_right = |&pit: &Pit| {
                let mut next = game.clone();
                next.play(pit).unwrap();
                match puzzle.goal {
                    Goal::Margin(floor) => scores.unwrap()[pit.index()].unwrap().margin >= floor,
                    goal => goal.surplus(&next) >= 0,
                }
            };
            // The first of the right pits is often not the solution's.
            rig.press(&game.position().legal_pits().find(is_right).unwrap().to_string()).settle();
        }
        others += usize::from(*solving(&rig).exercise.board.game() != puzzle.solution);
        rig.press("\n");
    }
    assert!(others > 0);
}

#[test]
fn a_theme_gives_only_its_puzzles_and_counts_them() {
    let mut rig = at_puzzles("↓↓→\n");
    let pack = puzzle::packs(Default::default())[0];
    let theme = puzzle_on(&rig).theme;
    for _ in 0..5 {
        assert_eq!(puzzle_on(&rig).theme, Some(puzzle::themes(pack)[1]));
        solve(&mut rig);
        rig.press("\n");
    }
    assert!(Source::Rated(pack, theme).standing(achievements(&rig)).starts_with("5 of "));
}

#[test]
fn a_run_gets_harder_ends_at_the_third_miss_and_keeps_its_best_score() {
    let mut rig = at_puzzles("↓↓↓\n");
    let easy = puzzle_on(&rig).difficulty;
    for _ in 0..12 {
        solve(&mut rig);
        rig.press("\n");
    }
    assert!(puzzle_on(&rig).difficulty > easy + 400);
    for miss in 1..=3 {
        let right = solution(&rig).sowings()[0].pit;
        let wrong = solution(&rig).start().legal_pits().find(|&pit| pit != right).unwrap();
        assert_eq!(
            view(rig.press(&wrong.to_string()).settle()).banner.contains("is over"),
            miss == 3
        );
        rig.press("\n");
    }
    assert!(matches!(rig.app.screens().last(), Some(Screen::Puzzles(_))));
    let pack = puzzle::packs(Default::default())[0];
    let achievements = achievements(rig.read_disk(&[]));
    assert_eq!((achievements.best_run(pack), achievements.rating(pack.variant())), (12, 800));
}

#[test]
fn the_daily_puzzle_never_shows_its_pit_and_counts_for_the_streak() {
    let mut rig = at_puzzles("↓\ntt");
    assert_eq!(solution(&rig), &puzzle::daily(achievements(&rig).today).solution);
    assert!(view(&rig).frame.marks.iter().all(|&(_, mark)| mark != Mark::Hint));
    solve(&mut rig);
    assert_eq!((achievements(&rig).streak(), attempts(&rig)), (1, vec![Attempt::Skipped]));
}

#[test]
fn enter_before_the_notes_have_come_opens_the_puzzle_and_midnight_brings_a_new_daily_one() {
    let mut rig = Rig::at_menu();
    let today = achievements(rig.open(Item::Puzzles).press("↓\n").read_disk(&[])).today;
    assert_eq!(solution(&rig), &puzzle::daily(today).solution);
    let tomorrow = today.tomorrow().unwrap();
    rig.press("\x1b").send(Event::Today(tomorrow));
    assert_eq!(solution(rig.press("\n")), &puzzle::daily(tomorrow).solution);
}

#[test]
fn leaving_marks_a_puzzle_as_seen_and_does_not_dodge_a_verdict() {
    let mut rig = at_puzzles("\n\x1b\n");
    let start = solution(&rig).start();
    let right = solution(&rig).sowings()[0].pit;
    let wrong = start.legal_pits().find(|&pit| pit != right).unwrap();
    assert_eq!(attempts(rig.press(&format!("{wrong}n"))), [Attempt::Skipped, Attempt::Failed]);
}

#[test]
fn a_reviewed_mistake_stays_until_it_is_solved_at_the_first_try_and_is_back_the_next_day() {
    // North's pit 5 would capture nine stones.
    let position = "17,0,1,0,0,1,0/0,0,0,9,1,0,19/n";
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(position));
    rig.press("2v").settle().press("\x1b\x1b").open(Item::Puzzles).read_disk(&[]).press("↑\n");
    let start = solving(&rig).exercise.board.position().to_string();
    assert_eq!(start, position);
    assert!(view(&rig).frame.marks.len() == 1, "only the cursor");

    assert!(rig.notes()[0].to_text().unwrap().starts_with("version = 2"));
    let best = achievements(&rig).mistakes_due().next().unwrap().solution.clone();
    let play_best = |rig: &mut Rig| {
        for sowing in best.sowings() {
            rig.press(&view(rig).names.sown(sowing)).settle();
        }
    };
    play_best(rig.press("5").settle().press("\n"));
    assert_eq!(achievements(&rig).mistakes_due().count(), 1);
    play_best(rig.press("\n"));
    assert_eq!(achievements(rig.read_disk(&[])).mistakes_due().count(), 0);
    let tomorrow = achievements(&rig).today.tomorrow().unwrap();
    rig.send(Event::Today(tomorrow));
    assert_eq!(achievements(&rig).mistakes_due().count(), 1);
}

#[test]
fn a_game_that_past_games_grades_gives_its_mistakes_too() {
    let position = "17,0,1,0,0,1,0/0,0,0,9,1,0,19/n";
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(position));
    let saved = rig.press("2gg").current().saved();
    let mut rig = Rig::at_menu();
    rig.open(Item::PastGames).read_disk(&[saved]).settle();
    assert_eq!(achievements(&rig).mistakes_due().count(), 1);
}
