//! What results offer and count for, and the starts.

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Pit, Place, Side, Variant};

use crate::animation::{Mark, Speed};
use crate::app::Opponent;
use crate::app::events::{DiskRequest, Event};
use crate::app::screens::{Item, Screen};
use crate::app::testing::Rig;
use crate::game::{Aid, EarlyEnd, Kind, Outcome, SavedGame, starts};
use crate::progress::Results;
use crate::settings::{First, Key};

const KALAH: Kind = Kind::Usual(Variant::Kalah);
const ONE_FROM_A_WIN: &str = "20,0,0,0,1,0,0/0,0,0,0,0,1,26/s";

fn level(rig: &Rig) -> Level {
    rig.current().seats.level().unwrap()
}

fn through_a_file(saved: &SavedGame) -> SavedGame {
    SavedGame::parse(&saved.to_text(jiff::Timestamp::UNIX_EPOCH).unwrap()).unwrap().0
}

fn results(games: &[SavedGame]) -> Results {
    Results::of(&Vec::from_iter(games.iter().map(through_a_file)))
}

#[test]
fn the_menu_changes_the_level_and_enter_still_plays() {
    let mut rig = Rig::at_menu();
    assert_eq!(level(rig.press("→\n")), Level::Fox);
    assert!(matches!(rig.requests.last(), Some(DiskRequest::SaveSettings(..))));
}

#[test]
fn a_win_offers_the_next_level() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    rig.press("1").settle().play().game.early_end = Some(EarlyEnd::Resigned(Side::North));
    let said = rig.said();
    assert!(said.contains("Otto: \"") && said.contains("This sitting: You 1, Otto 0."), "{said}");
    assert!(said.contains("Press c to play Rusty the fox, or n for a rematch."), "{said}");
    assert_eq!((level(rig.press("c")), rig.game().start()), (Level::Fox, &Variant::Kalah.start()));
}

#[test]
fn a_win_from_an_uneven_start_is_in_no_tally_and_offers_nothing() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, Some(ONE_FROM_A_WIN));
    let said = rig.press("6").said();
    assert!(
        said.contains("even start") && !said.contains("This sitting") && !said.contains("Ready")
    );
    assert!(rig.press("n1gg").said().contains("This sitting: You 0, Otto 1."));
}

#[test]
fn a_game_that_is_only_looked_at_does_not_become_the_one_to_continue() {
    let saved = Rig::playing(Opponent::Person, Speed::Instant, None).press("1").saves.remove(0);
    let is_offered =
        |keys| Rig::continuing(saved.clone()).press(keys).app.context.disk.unfinished.is_some();
    assert!(!is_offered("v\x1b\x1b") && is_offered("2\x1b"));
}

#[test]
fn two_losses_in_a_row_offer_an_easier_level_or_a_head_start() {
    let lose_twice = || {
        let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
        assert!(!rig.press("1gg").said().contains("Hazel"));
        assert!(rig.press("n1gg").said().contains("c to play Hazel the squirrel"));
        rig
    };
    assert_eq!(level(lose_twice().press("c")), Level::Squirrel);

    let mut rig = lose_twice();
    assert_eq!((level(rig.press("o")), rig.game().start().store(Side::South)), (Level::Easy, 3));
    let saved = rig.press("1gg").saves.pop().unwrap();
    assert_eq!(results(&[saved]).against(KALAH, Level::Easy, true).wins, [0, 1]);
    assert_eq!(rig.press("n").game().start().store(Side::South), 3, "a rematch keeps it");
    assert_eq!(rig.press("\x1b\n").game().start().store(Side::South), 0);
}

#[test]
fn a_game_counts_under_the_weakest_level_that_played_even_across_a_restart() {
    let mut rig = Rig::at_menu();
    let begun =
        through_a_file(rig.press("←←←\n1").settle().press("s↓↓↓↓←←←←\x1b").saves.last().unwrap());
    assert_eq!((begun.seats.level(), begun.level()), (Some(Level::Master), Some(Level::Beginner)));

    let mut rig = Rig::continuing(begun);
    let results = results(&[rig.press("gg").saves.pop().unwrap()]);
    let losses = |level| results.against(KALAH, level, false).wins[1];
    assert_eq!((losses(Level::Beginner), losses(Level::Master)), (1, 0));
}

#[test]
fn every_kind_of_help_is_saved_at_once_and_a_review_afterwards_is_none() {
    for (keys, aids) in [
        ("t", vec![Aid::Hint]),
        ("a", vec![Aid::Hint]),
        ("v", vec![Aid::Hint]),
        ("u", vec![Aid::Undo]),
        ("ggv", vec![]),
        ("ggv\x1bu", vec![Aid::Undo]),
        ("nu", vec![]),
    ] {
        let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
        let earlier = rig.press("3").saves[0].to_text(jiff::Timestamp::UNIX_EPOCH).unwrap();
        let text = rig.press(keys).saves.last().unwrap().update(&earlier).unwrap();
        assert_eq!(SavedGame::parse(&text).unwrap().0.assistance.aids, aids, "{keys}");
    }
}

#[test]
fn a_win_from_an_even_start_earns_a_star_and_an_unaided_one_two() {
    let won = |position: &str, keys| {
        let mut rig = Rig::playing(Opponent::Cpu, Speed::Instant, Some(position));
        let mut saved = rig.press(keys).settle().saves.pop().unwrap();
        saved.early_end = Some(EarlyEnd::Resigned(Side::North));
        results(&[saved]).stars(KALAH, Level::Easy)
    };
    let start = Variant::Kalah.start().to_string();
    assert_eq!(won(&start, "1"), "★★");
    assert_eq!(won(&start, "3"), "", "the CPU has not moved");
    assert_eq!((won(&start, "t1"), won(ONE_FROM_A_WIN, "6")), ("★", ""));
}

#[test]
fn two_players_give_names_and_a_head_start_as_they_begin_and_keep_a_tally() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    rig.press("eAma\nKofi\n↓←←\x1b");
    assert!(rig.said().contains("Kofi starts 2 stones ahead."));
    let first = rig.press("1gg").saves.pop().unwrap();
    let second = rig.press("neKofi\nAma\n\x1b3gg").saves.pop().unwrap();

    assert_eq!(first.assistance.aids, [Aid::HeadStart]);
    assert_eq!(results(&[first.clone(), second]).between(&first).wins, [2, 0]);
}

#[test]
fn a_fair_start_is_turned_round_for_north_and_other_rules_say_that_they_have_none() {
    let mut context = Rig::context(Speed::Instant);
    (context.settings.rules.fair, context.settings.game.first) = (true, First::Opponent);
    let mut rig = Rig::starting(context, Opponent::Person, None);
    let start = *rig.game().start();
    assert!(
        starts::fair_boards(rig.game().ruleset()).contains(&starts::with_sides_swapped(&start))
    );
    assert!(rig.press("s↓\n\x1b").said().contains("no fair start"));
    assert_eq!(*rig.game().start(), Variant::Kalah.start().with_mover(Side::North));
}

#[test]
fn warnings_mark_the_pit_that_could_be_captured() {
    let mut rig =
        Rig::playing(Opponent::Cpu, Speed::Instant, Some("0,1,2,0,1,1,2/1,2,5,1,2,1,0/s"));
    let threatened = |rig: &Rig| {
        let marks = rig.view().frame.marks.into_iter();
        marks.filter(|it| it.1 == Mark::Threatened).map(|it| it.0).collect::<Vec<_>>()
    };
    assert_eq!(threatened(&rig), []);
    rig.app.context.settings.display.warnings = true;
    assert_eq!(threatened(&rig), [Place::Pit(Side::South, Pit::ALL[2])]);
}

#[test]
fn a_deleted_game_comes_back_to_its_row() {
    let games = ["1", "2", "4"].map(|pit| {
        Rig::playing(Opponent::Cpu, Speed::Instant, None).press(pit).saves.pop().unwrap()
    });
    let listed = |rig: &Rig| {
        let Some(Screen::PastGames(past_games)) = rig.app.screens().last() else { panic!() };
        let entries = past_games.listing.as_ref().unwrap().iter().flatten();
        entries.map(|it| it.saved.game().notation()).collect::<String>()
    };
    let mut rig = Rig::at_menu();
    rig.open(Item::PastGames).read_disk(&games).press("↓").send(Event::Key(Key::Delete));
    assert_eq!(listed(&rig), "14");
    assert_eq!(listed(rig.press("u")), "124");
    assert!(rig.requests.iter().any(|request| matches!(request, DiskRequest::RestoreGame(_))));
}

#[test]
fn the_adaptive_level_moves_once_for_a_game_however_often_its_end_is_taken_back() {
    let mut rig = Rig::at_menu();
    rig.press("←←←←←←\n1").settle().press("gg");
    let adaptive = |rig: &Rig| rig.app.context.progress.adaptive_level(Variant::Kalah);
    let after_a_loss =
        crate::game::AdaptiveLevel::default().after(Outcome::Won(Side::North), Side::South);
    assert_eq!((adaptive(&rig), adaptive(rig.press("ugg"))), (after_a_loss, after_a_loss));
    assert!(rig.said().contains("a little gentler"));
    assert_eq!(rig.press("n").current().seats.strength(), Some(after_a_loss.strength));
    let text = rig.saves[0].to_text(Default::default()).unwrap();
    assert!(
        text.starts_with("version = 3")
            && crate::game::SavedGame::parse(&text).unwrap().0 == rig.saves[0]
    );
}

#[test]
fn a_head_start_against_the_cpu_is_chosen_before_the_first_move() {
    let mut rig = Rig::at_menu();
    assert_eq!(rig.press("\ne→→→←\x1b").game().start().store(Side::South), 2);
    assert!(rig.press("1").saves[0].had_head_start());
}
