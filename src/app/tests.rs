mod clocks;
mod coaching;
mod friend;
mod games;
mod input;
mod learning;
mod nothing_lost;
mod phone;
mod puzzles;
mod results;
mod studies;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Pit, Place, Side};

use super::screens::Item;
use super::testing::Rig;
use super::*;
use crate::animation::Speed;
use crate::board::Choice;
use crate::coach::{Answer, Request};
use crate::game::{CpuLevel, EarlyEnd, Outcome, Seat};
use crate::settings::{self, Key, Setting};
use crate::words;

#[test]
fn one_enter_starts_a_game() {
    let mut rig = Rig::at_menu();
    rig.press("\n3");
    assert_eq!(rig.saves.last().unwrap().game().notation(), "3");
}

#[test]
fn a_key_during_an_animation_finishes_it_and_plays_nothing() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Normal, None);
    assert!(rig.press("3").app.is_animating());
    assert!(!rig.press("4").app.is_animating());
    assert_eq!(rig.game().notation(), "3");
    assert!(rig.press("4q").has_quit);
}

#[test]
fn enter_dismisses_a_notice_over_the_board_and_plays_nothing() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    rig.send(Event::Problem("the disk is full".into()));
    assert!(rig.press("\n").app.context.notices.shown.is_empty());
    assert_eq!(rig.press("\n").game().notation(), "3");
}

#[test]
fn against_the_cpu_undo_returns_to_the_persons_decision_and_redo_restores_the_reply() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Normal, None);
    let played = rig.press("3").settle().press("1").settle().game().clone();
    assert!(played.sowings().len() > 2);
    assert_eq!(rig.press("u").game().notation(), "3");
    assert_eq!(rig.press("uuu").game().notation(), "");
    assert_eq!(rig.press("rrr").game(), &played);
}

#[test]
fn undo_and_a_new_game_stop_the_cpu_and_its_late_answer_is_dropped() {
    for key in ["u", "n"] {
        let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
        let (id, _) = rig.press("1").job.clone().unwrap();
        assert_eq!(rig.press(key).job, None);
        rig.press("2").send(Event::Answer(id, Answer::Move(Pit::ALL[0])));
        assert_eq!(rig.game().notation(), "2");
    }
}

#[test]
fn a_finished_game_counts_once_in_the_tally_and_not_at_all_if_undone() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    assert!(rig.press("1gg").said().contains("This sitting: Player 1: 1, Player 2: 0."));
    assert!(rig.press("u1gg").said().contains("This sitting: Player 1: 0, Player 2: 1."));
    assert!(rig.press("nn1gg").said().contains("This sitting: Player 1: 1, Player 2: 1."));
}

#[test]
fn a_rule_change_applies_to_an_unstarted_game_and_never_to_one_under_way() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    assert!(!rig.press("s\n\x1b").game().rules().simple_mode());

    rig.press("1s\n\x1b");
    assert!(rig.play().offers_restart);
    assert_eq!(rig.press("\x1b").game().notation(), "1");
    assert!(rig.game().ruleset().has_relays());
    assert!(rig.press("n").game().rules().simple_mode());

    let restarted = rig.press("1s↓\n\x1b\n").game();
    assert_eq!((restarted.rules().capture(), restarted.sowings().len()), (None, 0));
}

#[test]
fn a_stray_new_game_is_taken_back_by_undo() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    let game = rig.press("1").settle().game().clone();
    assert!(rig.press("nn").said().contains("Press u to go back"));
    assert_eq!(rig.press("u").game(), &game);
    assert_eq!(rig.saves.last().unwrap().game(), game, "it is the latest game again");
}

#[test]
fn leaving_a_game_that_has_not_begun_looks_for_one_to_continue() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    assert!(matches!(rig.press("\x1b").requests[..], [DiskRequest::Scan(Scan::Unfinished), ..]));
}

#[test]
fn harder_cpu_on_and_off_returns_to_the_level_from_before() {
    let mut rig = Rig::at_menu();
    rig.press("s↓↓↓↓←↑↑\n");
    assert_eq!(rig.app.context.settings.cpu.level(), Level::Hard.into());
    assert_eq!(rig.press("\n").app.context.settings.cpu.level(), Level::Squirrel.into());
}

#[test]
fn the_warning_about_who_starts_gives_way_to_the_preview() {
    let mut context = Rig::context(Speed::Instant);
    let settings = &mut context.settings;
    settings.rules.switches = mancala_tui::engine::Rules::default().with_simple_mode(false).into();
    settings.game.first = settings::First::Opponent;
    settings.cpu = settings::CpuSettings::at(Level::Hard);
    let mut rig = Rig::starting(context, Opponent::Cpu, None);
    assert!(rig.said().contains(words::FIRST_TURN_WARNING));
    while rig.current().mover() == Some(Side::North) {
        let pit = rig.game().position().legal_pits().next().unwrap();
        rig.send(Event::Answer(rig.job.clone().unwrap().0, Answer::Move(pit)));
    }
    assert!(!rig.said().contains(words::FIRST_TURN_WARNING) && rig.said().contains(" would "));
}

#[test]
fn harder_cpu_applies_at_once() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    rig.press("1s↓↓\n\x1b");
    assert!(matches!(
        rig.job,
        Some((_, Task { request: Request::Move { level: Level::Hard, .. }, .. }))
    ));
}

#[test]
fn master_thinks_about_a_persons_position_only_once() {
    let mut context = Rig::context(Speed::Instant);
    context.settings.cpu = settings::CpuSettings::at(CpuLevel::Fixed(Level::Master));
    let mut rig = Rig::starting(context, Opponent::Cpu, None);
    let is_pondering =
        |rig: &Rig| matches!(rig.job, Some((_, Task { request: Request::Ponder, .. })));
    assert!(is_pondering(&rig));
    assert!(!is_pondering(rig.settle().press("?\x1b")));
    assert!(is_pondering(rig.press("3")));
}

#[test]
fn a_name_is_typed_in_full_even_with_letters_that_are_keys() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    rig.press("s").go_to(Setting::BottomName).press("\nqs? 小明\n\x1b");
    assert_eq!(rig.current().seats.names()[0], "qs? 小明");
    assert!(!rig.has_quit);
}

#[test]
fn typing_stops_at_the_widest_name() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    rig.press("s").go_to(Setting::BottomName).press("\n").press(&"小".repeat(12)).press("\n");
    assert_eq!(rig.current().seats.names()[0], "小".repeat(8));
}

#[test]
fn the_game_waits_while_the_terminal_is_too_small() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    rig.press("1").send(Event::Visible(false));
    assert_eq!(rig.settle().press("u2").game().notation(), "1");
    rig.send(Event::Visible(true));
    assert_eq!(rig.game().sowings()[1].side, Side::North);
}

#[test]
fn a_position_typed_as_it_is_written_reaches_the_analysis_board() {
    for typed in ["10,1,5,0,0,0,1/1,0,0,0,2,1,12/n", "10, 1, 5, 0, 0, 0, 1 / 1 0 0 0 2 1 12 n"] {
        let mut rig = Rig::at_menu();
        rig.open(Item::Analysis).press(typed).press("\n");
        let position = rig.app.board().unwrap().position();
        assert_eq!(position.to_string(), "10,1,5,0,0,0,1/1,0,0,0,2,1,12/n");
    }
}

#[test]
fn an_impossible_paste_stays_as_text() {
    let mut rig = Rig::at_menu();
    rig.open(Item::Analysis).send(Event::Paste("0,4,4/4,4,0".into()));
    let Some(Screen::Setup(setup)) = rig.press("\n").app.screens().last() else { panic!() };
    assert_eq!(setup.notation.as_ref().unwrap().text(), "0,4,4/4,4,0");
    assert!(
        setup.view(&Rig::context(Speed::Instant)).captions()[0].text.contains("needs 7 numbers")
    );
}

#[test]
fn analysis_plays_the_best_turn_and_steps_back_through_a_change_of_mover() {
    let start = "10,1,5,0,0,0,1/1,0,0,0,2,1,10/n";
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(start));
    rig.press("amb").settle();
    assert_eq!(rig.app.board().unwrap().game().notation(), "6-5-6-1");
    assert_eq!(rig.press("u").app.board().unwrap().game().notation(), "");
    rig.press("u");
    assert_eq!(rig.app.board().unwrap().position().to_string(), start);
}

#[test]
fn the_analysis_cursor_goes_to_the_best_pit_and_the_position_is_there_on_return() {
    let typed = "10,1,5,0,0,0,1/1,0,0,0,2,1,10/s";
    let mut rig = Rig::at_menu();
    rig.open(Item::Analysis).press(typed).press("\n\x1b\n").settle().press("\n");
    let game = rig.app.board().unwrap().game();
    assert_eq!((game.start().to_string(), game.notation()), (typed.into(), "6".into()));
}

#[test]
fn playing_on_from_norths_mistake_seats_the_person_at_north_with_pits_counted_from_their_left() {
    let start = "10,1,2,3,4,5,6/1,0,0,0,2,1,12/n";
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(start));
    assert_eq!(rig.press("2vv\nc").game().start().to_string(), start);
    assert_eq!(rig.view().names.viewer, Side::North);
    assert!(rig.press("1").said().starts_with("You sowed pit 1 "));
    assert_eq!(rig.game().notation(), "6");
    assert_eq!(rig.press("\x1b").game().notation(), "2", "the reviewed game is current again");
}

#[test]
fn each_analysis_board_keeps_its_own_rules() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    let is_simple = |rig: &mut Rig| !rig.app.top().rules(&rig.app.context).has_relays();
    assert!(!is_simple(rig.press("afas\n\x1b")));
    assert!(is_simple(rig.press("\x1b\x1b")));
    assert!(is_simple(rig.press("e")));
}

#[test]
fn changing_one_name_leaves_the_other_in_a_continued_game() {
    let mut saved =
        Rig::playing(Opponent::Person, Speed::Instant, None).press("1").saves[0].clone();
    saved.seats[Side::North] = Seat::Person("Kofi".into());
    let mut rig = Rig::continuing(saved);
    assert_eq!(
        rig.press("s").go_to(Setting::BottomName).press("\nAma\n").saves[0].seats.names(),
        ["Ama", "Kofi"]
    );
}

#[test]
fn the_mouse_passing_over_does_not_pause_a_replay() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Normal, None);
    rig.press("1 1 2 vvp")
        .send(Event::Hover(Action::Pit(Choice::Point(Place::Store(Side::South)))));
    for _ in 0..200 {
        rig.tick(100);
    }
    assert_eq!(rig.app.board().unwrap().game(), rig.game());
}

#[test]
fn a_lesson_counts_as_done_when_met_and_not_when_missed_or_skipped() {
    let mut rig = Rig::at_menu();
    assert!(
        rig.open(Item::Lessons).press("\n1").settle().app.context.progress.lessons_done.is_empty()
    );
    assert_eq!(
        rig.press("\n5").settle().press("\nn2").settle().app.context.progress.lessons_done,
        ["sowing", "capturing"]
    );
}

#[test]
fn resigning_loses_the_game_is_saved_and_can_be_taken_back() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    assert!(rig.press("gg").saves.is_empty(), "there is no game to resign yet");
    assert_eq!(rig.press("1g").saves.last().unwrap().outcome(), None, "it asks first");
    let saved = rig.press("g").saves.last().unwrap().clone();
    assert_eq!(saved.early_end, Some(EarlyEnd::Resigned(Side::South)));
    assert_eq!(saved.outcome(), Some(Outcome::Won(Side::North)));
    assert!(matches!(rig.job, Some((_, Task { request: Request::Glance, .. }))), "and no move");
    assert_eq!(rig.view().banner, "You resigned, so Otto wins.");
    assert!(rig.app.farewell().unwrap().starts_with("You resigned, so the CPU wins."));
    assert_eq!(rig.press("u").saves.last().unwrap().outcome(), None);
    assert_eq!(rig.game().notation(), "1");
}

#[test]
fn passing_half_the_stones_is_said_once_and_the_game_may_finish_there() {
    let mut rig =
        Rig::playing(Opponent::Person, Speed::Instant, Some("15,1,1,1,1,1,1/0,0,0,0,1,2,24/s"));
    assert!(!rig.said().contains("over half") && rig.press("d").saves.is_empty());
    assert!(rig.press("6").said().contains("Player 1 has over half the stones"));
    assert!(!rig.press("3").said().contains("over half"));
    assert_eq!(rig.press("d").saves.last().unwrap().outcome(), Some(Outcome::Won(Side::South)));
    assert_eq!(rig.press("5").game().notation(), "6 3");
}

#[test]
fn the_sample_board_plays_the_chosen_rule_as_it_is_set_and_then_rests() {
    let mut rig = Rig::of(Rig::context(Speed::Normal), None);
    let example = |rig: &mut Rig| rig.app.board().unwrap().game().sowings()[0].clone();
    assert_eq!(example(rig.press("s")).relays(), 0);
    assert!(rig.app.is_animating());
    assert_eq!(example(rig.press("\n")).relays(), 2, "Enter works while the example plays");
    assert_eq!(example(rig.press("↓")).captured(), 5);
    assert_eq!(example(rig.press("\n")).captured(), 0);
    assert!(!rig.settle().app.is_animating());
}

#[test]
fn the_help_scrolls_only_as_far_as_drawing_says_it_can() {
    let mut rig = Rig::at_menu();
    rig.press("?").send(Event::Overflow { rows: 2, first_row: 0 });
    let Some(Screen::Help(help)) = rig.press("↓↓↓↓↑").app.screens().last() else {
        panic!()
    };
    assert_eq!(help.scroll, 1);
}
