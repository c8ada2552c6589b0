//! Hints, review and the analysis board.

use super::*;
use crate::animation::Mark;
use crate::board::BoardView;
use crate::game::pits_of;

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
    assert!(says(rig.press("t"), "pit 1 takes 5 stones") && has_mark(&rig, Mark::Hint));
    assert_eq!(rig.press("\n\n\n\n").game().notation(), "6-5-6-1");
}

#[test]
fn a_hint_thinks_on_until_its_advice_is_final() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(CHAIN));
    let (id, task) = rig.press("tt").job.clone().unwrap();
    let mut cpu = mancala_tui::cpu::Cpu::default();
    let solution = cpu.best_turn(task.game.position(), &Default::default()).unwrap();
    let mut early =
        crate::coach::Advice { solution, runner_up: None, reason: None, is_final: false };
    early.solution.score.proven = false;
    rig.send(Event::Answer(id, Answer::Advice(early.into())));
    assert!(says(&rig, "About 7 ahead") && rig.job.is_some());
    assert!(says(rig.settle(), "Wins by 7"));
}

#[test]
fn review_opens_at_the_decisive_move_says_why_and_keeps_the_answer_until_asked() {
    let mut rig =
        Rig::playing(Opponent::Person, Speed::Instant, Some("22,0,0,0,0,3,0/0,0,0,1,0,2,20/s"));
    rig.press("6546").press("v").settle();
    let at = on_board(&rig);
    let Some(Screen::Review(review)) = rig.app.screens().last() else { panic!() };
    let judgement = review.grades[review.at()].clone().unwrap();
    assert_eq!(judgement.grade.verdict(), mancala_tui::cpu::Verdict::Blunder);
    assert!(says(&rig, " stones and turned ") && says(&rig, "it "));
    assert!(!says(&rig, "Better:") && !has_mark(&rig, Mark::Best));
    assert!(says(rig.press("t"), "Better: pit") && has_mark(&rig, Mark::Best));

    for (key, line) in [("b", pits_of(&judgement.played)), ("t", pits_of(&judgement.better))] {
        let played =
            rig.press(key).press(&"→".repeat(line.len())).app.board().unwrap().game().sowings();
        assert_eq!(
            Vec::from_iter(played[played.len() - line.len()..].iter().map(|it| it.pit)),
            line
        );
        assert_eq!(on_board(rig.press("\x1b")), at);
    }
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
