//! Hints, review and the analysis board.

use super::*;
use crate::animation::Mark;
use crate::app::screens::Topic;
use crate::board::BoardView;

const CHAIN: &str = "10,1,5,0,0,0,1/1,0,0,0,2,1,10/s";

fn view(rig: &Rig) -> BoardView {
    match rig.app.screens().last().unwrap() {
        Screen::Review(review) => review.view(&rig.app.context),
        Screen::Analysis(analysis) => analysis.view(&rig.app.context),
        _ => rig.view(),
    }
}

fn says(rig: &Rig, words: &str) -> bool {
    view(rig).captions().iter().any(|it| it.text.contains(words))
}

fn has_mark(rig: &Rig, wanted: Mark) -> bool {
    view(rig).frame.marks.iter().any(|&(_, mark)| mark == wanted)
}

fn on_board(rig: &Rig) -> String {
    rig.app.board().unwrap().game().notation()
}

#[test]
fn a_hint_gives_an_idea_then_the_pit_and_lasts_through_its_turn() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(CHAIN));
    assert!(
        says(rig.press("t").settle(), "Press t again for the pit") && !has_mark(&rig, Mark::Hint)
    );
    assert!(says(rig.press("t"), "sow pits 6-5-6-1") && has_mark(&rig, Mark::Hint));
    assert_eq!(rig.press("\n\n\n\n").game().notation(), "6-5-6-1");
}

#[test]
fn a_hint_thinks_on_until_its_advice_is_final() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(CHAIN));
    let (id, task) = rig.press("tt").job.clone().unwrap();
    let mut cpu = mancala_tui::cpu::Cpu::default();
    let solution = cpu.best_turn(task.game.position(), &Default::default()).unwrap();
    let mut early = crate::coach::Advice::bare(solution);
    early.is_final = false;
    early.solution.score.proven = false;
    rig.send(Event::Answer(id, Answer::Advice(early.into())));
    assert!(says(&rig, "a guess so far") && rig.job.is_some());
    assert!(says(rig.settle(), "Hint: "));
}

/// North passes up a capture of nine stones.
fn reviewing_a_missed_capture(speed: Speed) -> Rig {
    let mut rig = Rig::playing(Opponent::Person, speed, Some("17,0,1,0,0,1,0/0,0,0,9,1,0,19/n"));
    rig.press("2").settle().press("v").settle();
    rig
}

#[test]
fn a_review_opens_on_a_moment_asks_for_a_better_move_and_then_plays_both_lines() {
    let mut rig = reviewing_a_missed_capture(Speed::Normal);
    assert!(view(&rig).banner.contains("find a better move") && on_board(&rig).is_empty());
    assert!(says(rig.press("2"), "the move that was played") && on_board(&rig).is_empty());
    assert!(on_board(rig.press("5").settle()).starts_with('2'));
    rig.tick(2000);
    assert!(on_board(rig.settle()).starts_with('5') && view(&rig).banner.starts_with("Right!"));
    assert!(says(&rig, "Pit 5 captures 10 stones") && says(&rig, "│   Pit 5: Player 2 +10"));
    assert!(on_board(rig.press("b")).starts_with('2'));
}

#[test]
fn one_key_leads_from_a_moment_to_its_lesson_and_another_to_all_the_moves() {
    let mut rig = reviewing_a_missed_capture(Speed::Instant);
    let Some(Screen::Exercise(training)) = rig.press("ti").app.screens().last() else { panic!() };
    assert!(matches!(training.topic, Topic::Lesson(it) if it.id == "capturing"));
    assert!(view(rig.press("\x1bv")).banner.starts_with("Move 1 of 1"));
    assert!(on_board(rig.press("t")).starts_with('5'));
    assert!(on_board(rig.press("\x1b")).is_empty());
}

#[test]
fn a_review_without_a_moment_praises_and_offers_the_moves() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(CHAIN));
    assert_eq!(view(rig.press("6v").settle()).banner, "Well played!");
    assert!(view(rig.press("\n")).banner.starts_with("Move 1 of 1"));
}

fn study(rig: &Rig) -> &crate::study::Study {
    let Some(Screen::Analysis(analysis)) = rig.app.screens().last() else { panic!("no board") };
    analysis.study()
}

#[test]
fn analysis_shows_the_line_steps_through_it_and_keeps_it_when_left() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(CHAIN));
    assert!(
        says(rig.press("a").settle(), "Best line, 1 of 4: ▸6◂-5-6-1") && on_board(&rig).is_empty()
    );
    assert!(says(rig.press("nn"), "Best line, 3 of 4: 6-5-▸6◂-1"));
    assert_eq!(on_board(rig.press("uur")), "6");
    assert!(says(rig.press("\x1ba"), "Best line, 2 of 4: 6-▸5◂-6-1"));
    assert_eq!(on_board(rig.press("r")), "6-5");
}

#[test]
fn the_analysis_board_has_both_lines_of_a_hint() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(CHAIN));
    assert_eq!(study(rig.press("t").settle().press("a")).line_number(), (0, 2));
    assert_eq!(on_board(rig.press("rrrr")), "6-5-6-1");
    rig.send(Event::Key(Key::Tab));
    assert_eq!(on_board(&rig), "1");
}

#[test]
fn a_pasted_game_keeps_its_lines_and_comments_and_another_move_starts_a_side_line() {
    let mut rig = Rig::at_menu();
    rig.open(crate::app::screens::Item::Analysis)
        .send(Event::Paste("1. A a {solid} (1... b 2. C) 2. B *".into()));
    assert_eq!(on_board(&rig), "1 6 2");
    assert_eq!(study(rig.press("u")).annotation().after, "solid");
    assert_eq!(study(rig.press("4")).line_number(), (1, 3));
    assert!(
        rig.press("g").copied.ends_with("1. A a {solid} (1... b 2. C) 2. B (2. D) *\n"),
        "{}",
        rig.copied
    );
    rig.send(Event::Key(Key::Delete));
    assert_eq!(on_board(rig.press("r")), "1 6 2");
    assert_eq!(rig.press("y").copied, "0-0-6-6-6-5-1-5-5-5-5-4-0-0-N");
}

#[test]
fn the_analysis_of_a_review_keeps_the_rest_of_the_game() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    assert_eq!(on_board(rig.press("122va")), "");
    assert_eq!(on_board(rig.press("rrr")), rig.game().notation());
}

#[test]
fn an_unproved_board_shows_its_depth_and_three_lines_of_twelve_moves_and_a_review_ends() {
    let start = mancala_tui::engine::Variant::Oware.start();
    let mut rig = Rig::in_game(start.variant(), &start.to_string(), Speed::Instant);
    let briefly = || mancala_tui::cpu::Limit::none().for_nodes(20_000);
    rig.press("a").think(&briefly());
    let view = view(&rig);
    let banner = &view.banner;
    assert!(banner.contains("Stopped, depth "), "{banner}");
    let lines = view
        .captions()
        .iter()
        .map(|it| &it.text)
        .filter(|it| it.starts_with("Best line") || it.starts_with("Or "));
    assert_eq!(
        Vec::from_iter(lines.map(|it| it.split(": ").nth(1).unwrap().split(' ').count())),
        [12; 3]
    );
    rig.press("\x1b1v").think(&briefly());
    let Some(Screen::Review(review)) = rig.app.screens().last() else { panic!() };
    assert!(review.has_settled_on_estimates());
}

#[test]
fn the_analysis_board_opens_again_after_a_hint_and_a_move_on_it() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, Some(CHAIN));
    rig.press("t").settle().press("a1\x1ba");
    assert_eq!(on_board(&rig), "1");
    assert_eq!(
        on_board(rig.press("u↓↓↓↓")),
        "6-5-6-1",
        "the hint's line starts where it was given"
    );
}

#[test]
fn the_analysis_board_opens_again_after_a_puzzle_and_a_move_on_it() {
    let mut rig = Rig::at_menu();
    rig.open(crate::app::screens::Item::Puzzles).read_disk(&[]).press("\n");
    while let Some(Screen::Exercise(training)) = rig.settle().app.screens().last()
        && training.exercise.awaits_move()
    {
        let pit = training.exercise.right_pit().unwrap();
        rig.press(&pit.to_string());
    }
    let left_at = on_board(rig.press("a\n"));
    assert!(!left_at.is_empty());
    assert_eq!(on_board(rig.press("\x1ba")), left_at);
}
