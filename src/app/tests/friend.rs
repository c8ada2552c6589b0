//! Two apps in a game with each other, with the test as the line or the chat between them.

use chacha20::ChaCha12Rng;
use mancala_tui::engine::Variant;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::screens::Item;
use super::screens::friend::start::{self, Player};
use super::*;
use crate::game::SavedGame;

fn tell(rig: &mut Rig, event: LineEvent) {
    rig.send(Event::Line(1, event));
}

fn deliver(from: &mut Rig, to: &mut Rig) {
    for state in mem::take(&mut from.said_to_friend) {
        tell(to, LineEvent::Heard(state.into()));
    }
}

fn settle([host, guest]: &mut [Rig; 2]) {
    for _ in 0..4 {
        deliver(host, guest);
        deliver(guest, host);
    }
}

fn called(name: &str) -> Player<'_> {
    Player { games: &[], name: Some(name) }
}

fn pair_with(clock: &str) -> [Rig; 2] {
    let mut context = Rig::context(Speed::Instant);
    context.settings.rules.stones = 2;
    context.settings.game.clock = clock.parse().ok();
    let game = start::game_to_offer(&mut context);
    let game = start::host(game, "127.0.0.1:0".into(), called("Ama"), &mut context);
    let host = Rig::of(context, Some(Route::Game(game.into())));

    let mut context = Rig::context(Speed::Instant);
    let invitation = host.app.live_game().unwrap().live.invitation().clone();
    let game = start::join(invitation, called("Kofi"), &mut context);
    let mut pair = [host, Rig::of(context, Some(Route::Game(game.into())))];
    settle(&mut pair);
    pair
}

fn pair() -> [Rig; 2] {
    pair_with("off")
}

fn press(pair: &mut [Rig; 2], nth: usize, keys: &str) {
    pair[nth].press(keys);
    settle(pair);
}

#[test]
fn a_take_back_hints_a_draw_and_another_game_each_need_both() {
    let pair = &mut pair();
    press(pair, 0, "1u");
    assert!(pair[1].said().contains("Ama asks to take back a move: u agrees, x declines."));
    press(pair, 1, "x");
    assert!(pair[0].said().contains("Kofi says no.") && pair[0].game().notation() == "1");
    press(pair, 0, "u");
    press(pair, 1, "u");
    assert_eq!(pair.each_ref().map(|it| it.game().notation()), ["", ""]);
    press(pair, 0, "ta");
    assert!(pair[0].job.is_none() && pair[0].app.screens().len() == 2);
    press(pair, 1, "t");
    assert!(pair[0].press("t").job.is_some());
    press(pair, 0, "1o");
    press(pair, 1, "on");
    assert_eq!(pair[0].current().outcome(), Some(Outcome::Drawn));
    press(pair, 0, "n");
    assert!(pair[1].current().is_persons_turn(), "the other one starts");
    press(pair, 1, "1gg");
    assert!(pair[0].said().contains("This sitting: You 1, Kofi 0, 1 draw."), "{}", pair[0].said());
    assert!(pair[1].said().contains("This sitting: You 0, Ama 1, 1 draw."));
    let saved = pair[0].saves.last().unwrap().to_text(Default::default()).unwrap();
    let resumed = Rig::continuing(SavedGame::parse(&saved).unwrap().0);
    assert!(resumed.said().contains("This sitting: You 1, Kofi 0, 1 draw."));
}

#[test]
fn whatever_both_do_at_once_they_end_up_with_one_game() {
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    let keys: Vec<_> = "123456123456123456uuudtxnnngggg".chars().map(String::from).collect();
    for _ in 0..150 {
        let mut pair = pair();
        for _ in 0..60 {
            let [host, guest] = &mut pair;
            let (one, other) = if rng.random() { (host, guest) } else { (guest, host) };
            one.press(keys.choose(&mut rng).unwrap());
            if rng.random_bool(0.6) {
                deliver(one, other);
            }
        }
        settle(&mut pair);
        assert!(pair.iter().all(|it| it.app.live_game().unwrap().live.is_up()));
        let [host, guest] = pair.each_ref().map(|it| it.saves.last().unwrap());
        assert!(host.has_play_of(guest) && host.game() == *pair[0].game());
    }
}

#[test]
fn both_screens_call_a_pit_by_the_same_number() {
    let pair = &mut pair();
    press(pair, 0, "2");
    assert!(
        pair[0].said().contains("You sowed pit 2") && pair[1].said().contains("Ama sowed pit 2")
    );
    press(pair, 1, "3");
    assert!(
        pair[1].said().contains("You sowed pit 3") && pair[0].said().contains("Kofi sowed pit 3")
    );
}

#[test]
fn a_move_that_cannot_be_saved_is_sent_only_once_it_can() {
    let pair = &mut pair();
    pair[0].is_disk_full = true;
    press(pair, 0, "1");
    assert_eq!(pair[1].game().notation(), "");
    assert!(pair[0].said().contains("until the game can be saved"));
    pair[0].is_disk_full = false;
    pair[0].tick(1000);
    settle(pair);
    assert_eq!(pair[1].game().notation(), "1");
}

#[test]
fn playing_on_from_the_analysis_board_does_not_take_the_place_of_a_live_game() {
    let pair = &mut pair();
    press(pair, 0, "t");
    press(pair, 1, "t");
    for key in ["c", "f"] {
        pair[1].press("a").press(key);
        assert!(matches!(pair[1].app.screens().last(), Some(Screen::Analysis(_))));
        assert!(pair[1].app.context.notices.shown[0].contains("live game is still open"));
        pair[1].press("\x1b");
    }
    press(pair, 0, "1");
    assert_eq!(pair[1].game().notation(), "1");
}

#[test]
fn the_bell_rings_when_the_friend_comes_and_after_a_wait_unless_alerts_are_off() {
    let pair = &mut pair();
    assert_eq!(
        (pair[0].bells, pair[0].title.as_deref()),
        (1, Some("Your turn against Kofi - Mancala"))
    );
    press(pair, 0, "1");
    press(pair, 1, "1");
    assert_eq!(pair[0].bells, 1, "the answer came at once");
    press(pair, 0, "2");
    pair[0].tick(5000);
    press(pair, 1, "2");
    assert_eq!(pair[0].bells, 2);
    pair[0].app.context.settings.display.alerts = false;
    press(pair, 0, "3");
    pair[0].tick(5000);
    press(pair, 1, "3");
    assert_eq!((pair[0].bells, &pair[0].title), (2, &None));
}

#[test]
fn someone_who_presses_escape_when_short_of_time_can_be_claimed_against() {
    let pair = &mut pair_with("0.1+0");
    press(pair, 0, "1");
    press(pair, 1, "1");
    press(pair, 0, "\x1b");
    tell(&mut pair[1], LineEvent::Dropped);
    pair[1].tick(5000);
    assert!(pair[1].said().contains("Ama is away and out of time: c claims the game."));
    assert_eq!(pair[1].press("c").view().banner, "Ama ran out of time, so you win.");
}

fn by_message(variant: Variant, name: Option<&str>) -> Rig {
    let mut context = Rig::context(Speed::Instant);
    context.settings.rules.game = variant;
    let game = start::game_to_offer(&mut context);
    let game = start::by_message(game, Player { games: &[], name }, &mut context);
    Rig::of(context, Some(Route::Game(game.into())))
}

fn pasting(text: &str, games: &[SavedGame]) -> Rig {
    let mut rig = Rig::at_menu();
    rig.app.context.settings.game.names[0] = "Kofi".into();
    rig.send(Event::Paste(text.into()));
    rig.read_disk(games);
    rig
}

#[test]
fn a_name_is_asked_for_the_first_time_and_kept() {
    let mut rig = by_message(Variant::Kalah, None);
    rig.press("Ama\n1y");
    assert_eq!(rig.app.context.settings.game.names[0], "Ama");
    assert!(rig.copied.contains("board game Mancala"));
    assert!(pasting(&rig.copied, &[]).said().contains("Ama sowed pit 1"));
}

#[test]
fn both_of_two_codes_in_one_paste_are_taken() {
    let lines = [Variant::Kalah, Variant::Oware]
        .map(|variant| by_message(variant, Some("Ama")).press("1y").copied.clone());
    let rig = pasting(&lines.join("\n"), &[]);
    assert_eq!(rig.saves.len(), 2);
    assert!(rig.app.context.notices.shown[0].contains("also had a turn from Ama"));
}

#[test]
fn the_last_line_of_a_game_by_message_can_be_had_again_from_past_games() {
    let mut kofi = pasting(&by_message(Variant::Kalah, Some("Ama")).press("1y").copied, &[]);
    let line = kofi.press("gg").view().to_send.unwrap();
    let mut rig = Rig::at_menu();
    rig.open(Item::PastGames).read_disk(&kofi.saves[1..]).press("\ny");
    assert_eq!((rig.view().to_send, rig.view().outcome), (Some(line.clone()), None));
    assert!(rig.copied.starts_with(&line));
}

#[test]
fn the_cpu_does_not_look_at_an_unfinished_game_with_a_friend() {
    let pair = &mut pair();
    for (nth, pit) in ["1", "1", "2", "2"].into_iter().enumerate() {
        press(pair, nth % 2, pit);
    }
    let saved = pair[0].saves.last().unwrap();
    let mut rig = Rig::at_menu();
    rig.open(Item::PastGames).read_disk(std::slice::from_ref(saved));
    for key in ["v", "p"] {
        assert_eq!(rig.press(key).app.context.notices.shown, [words::NO_HELP_YET]);
    }
    let record = rig.press("y").copied.clone();
    for text in [record, saved.position.to_string()] {
        let mut rig = Rig::at_menu();
        rig.open(Item::Analysis).send(Event::Paste(text));
        rig.press("\n").read_disk(std::slice::from_ref(saved));
        assert!(matches!(rig.app.screens().last(), Some(Screen::Analysis(_))));
        assert_eq!(rig.job, None);
    }
}
