//! Clocks and matches at one keyboard.

use super::*;
use crate::game::SavedGame;

fn timed(opponent: Opponent, speed: Speed) -> Rig {
    let mut context = Rig::context(speed);
    context.settings.game.clock = "1+2".parse().ok();
    Rig::starting(context, opponent, None)
}

fn seconds_left(rig: &Rig) -> [u64; 2] {
    Side::ALL.map(|side| rig.screen().clocks().unwrap().left(side).as_secs())
}

#[test]
fn a_local_clock_runs_only_while_the_board_is_in_view_and_at_rest() {
    let mut rig = timed(Opponent::Person, Speed::Slow);
    assert_eq!(seconds_left(rig.press("1").settle()), [61, 60]);
    assert_eq!(seconds_left(rig.press("?↓↓↓↓\x1b")), [61, 59]);
    let saved = rig.press("q").saves.pop().unwrap();
    let text = saved.to_text(Default::default()).unwrap();
    let mut rig = Rig::continuing(SavedGame::parse(&text).unwrap().0);
    assert_eq!(seconds_left(&rig), [61, 58]);
    for _ in 0..58 {
        rig.tick(1000);
    }
    assert_eq!(rig.settle().view().banner, "Player 2 ran out of time, so Player 1 wins.");
}

#[test]
fn the_cpu_budgets_its_time() {
    let mut rig = timed(Opponent::Cpu, Speed::Instant);
    let Some((_, Task { request: Request::Move { time, .. }, .. })) = rig.press("1").job else {
        panic!()
    };
    assert_eq!(time, Duration::from_millis(3400));
}

#[test]
fn undo_puts_both_clocks_back_even_in_a_game_that_was_continued() {
    let mut rig = timed(Opponent::Person, Speed::Instant);
    assert_eq!(seconds_left(rig.press("1u1u1u")), [60, 60]);
    let saved = rig.press("12").saves.pop().unwrap();
    let text = saved.to_text(Default::default()).unwrap();
    let mut rig = Rig::continuing(SavedGame::parse(&text).unwrap().0);
    assert_eq!(seconds_left(&rig), [61, 61]);
    assert_eq!(seconds_left(rig.press("u")), [61, 60]);
    assert_eq!(seconds_left(rig.press("u")), [60, 60]);
}

#[test]
fn a_clock_of_version_3_gives_up_the_increments_of_moves_that_are_undone() {
    let text =
        include_str!("../../../tests/release-3/data/mancala/games/2026-12-31-052455-8d3f7adb.toml");
    let mut rig = Rig::continuing(SavedGame::parse(text).unwrap().0);
    assert_eq!(seconds_left(rig.press("uu")), [299, 299]);
}

#[test]
fn in_a_match_the_players_change_seats_and_keep_their_head_start_and_the_score() {
    let mut context = Rig::context(Speed::Instant);
    context.settings.rules.game = mancala_tui::engine::Variant::Oware;
    context.settings.game.match_games = 2;
    context.settings.game.head_start = 3;
    let mut rig = Rig::starting(context, Opponent::Person, None);
    assert!(rig.press("1gg").said().contains("After 1 of 2 games: Player 1: 1, Player 2: 0."));
    let mut rig = Rig::continuing(rig.saves.pop().unwrap());
    assert_eq!(rig.press("n").current().seats.names(), ["Player 2", "Player 1"]);
    assert_eq!(rig.game().start().notation(), "3,4,4,4,4,4,4/4,4,4,4,4,4,0/s");
    let said = rig.press("12gg").said();
    assert!(said.contains("Player 1 wins the match: Player 2: 0, Player 1: 2."), "{said}");
    assert!(!rig.saves.last().unwrap().can_continue());
}
