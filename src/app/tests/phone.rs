//! Copy from my phone, whose board must never part ways with the phone's.

use crate::animation::Speed;
use crate::app::events::{DiskRequest, Event, Findings};
use crate::app::screens::{Item, Screen};
use crate::app::testing::Rig;
use crate::game::SavedGame;
use crate::storage::{Entry, GameFile, Shelf};

/// 48 stones, where the only best turn is 4-6-5.
const BOARD: &str = "18 1 0 0 3 0 0 2 3 0 0 0 2 19";

fn typed(counts: &str) -> Rig {
    let mut rig = Rig::of(Rig::context(Speed::Slow), None);
    rig.open(Item::Phone).press("\nSam\n").press(counts).press("\n");
    rig
}

fn moves(rig: &Rig) -> String {
    rig.app.board().unwrap().game().notation()
}

fn is_being_typed(rig: &Rig) -> bool {
    matches!(rig.app.screens().last(), Some(Screen::Setup(_)))
}

#[test]
fn each_enter_is_one_step_however_quickly_it_comes_and_none_is_the_friends_move() {
    let mut rig = typed(BOARD);
    assert_eq!(moves(rig.press("\n")), "", "no step has been shown yet");
    assert_eq!(moves(rig.settle().press_every(100, "\n\n")), "4-6");
    assert_eq!(moves(rig.press_every(100, "\n\n\n ")), "4-6-5");
    assert_eq!(moves(rig.press_every(100, "1")), "4-6-5 1");
}

#[test]
fn a_total_that_is_not_48_needs_a_second_enter() {
    assert!(!is_being_typed(&typed(BOARD)));
    let mut rig = typed("5");
    assert!(is_being_typed(&rig) && is_being_typed(rig.press("6\n")));
    assert!(!is_being_typed(rig.press("\n")));
}

#[test]
fn undo_mends_a_wrong_pit_and_a_wrong_correction() {
    let mut rig = typed(BOARD);
    assert_eq!(moves(rig.settle().press("\n\n\n2u")), "4-6-5");
    let position = *rig.app.board().unwrap().position();
    assert_ne!(*rig.press("e9\n\n").app.board().unwrap().position(), position);
    assert_eq!(moves(rig.press("u")), "4-6-5");
    assert_eq!(moves(rig.press("ruu")), "4-6");
}

#[test]
fn a_board_is_kept_for_its_friend_and_taken_up_again() {
    let mut rig = typed(BOARD);
    rig.settle().press("\n\n\n");
    let Some(DiskRequest::SaveStudy(_, saved)) = rig.requests.last() else { panic!("not saved") };
    let (saved, _) = SavedGame::parse(&saved.to_text(Default::default()).unwrap()).unwrap();
    assert_eq!(Shelf::of(&saved), Shelf::Phone);

    let mut rig = Rig::at_menu();
    let entry = Entry { saved, started: Default::default(), file: GameFile::at("sam".into()) };
    rig.open(Item::Phone).send(Event::Found(Findings::Listing(Shelf::Phone, vec![Ok(entry)])));
    assert_eq!(moves(rig.press("\n")), "4-6-5");
    assert_eq!(rig.app.board().unwrap().names.name(mancala_tui::engine::Side::North), "Sam");
    assert_eq!(moves(rig.press("u")), "4-6");
}

#[test]
fn counts_that_are_pasted_go_where_typed_ones_would() {
    let mut rig = Rig::at_menu();
    rig.open(Item::Phone).press("\n\n").send(Event::Paste(BOARD.replace(' ', ", ")));
    let position = |rig: &Rig| *rig.app.board().unwrap().position();
    assert_eq!(position(rig.press("\n")), position(&typed(BOARD)));
}
