//! Two apps in a live game, with the test as the line between them. And clocks.

use chacha20::ChaCha12Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::friend::protocol::State;

fn hear(rig: &mut Rig, state: State) {
    rig.send(Event::Link(LinkEvent::Heard(state.into())));
}

fn deliver(from: &mut Rig, to: &mut Rig) {
    for state in mem::take(&mut from.said_to_friend) {
        hear(to, state);
    }
}

fn settle([host, guest]: &mut [Rig; 2]) {
    for _ in 0..4 {
        deliver(host, guest);
        deliver(guest, host);
    }
}

fn pair() -> [Rig; 2] {
    let [mut one, mut other] = [(); 2].map(|()| Rig::context(Speed::Instant));
    one.settings.rules.stones = 2;
    let game = one.new_game(Opponent::Friend, 0);
    let host = one.invite(game, Some("Ama"), Some("127.0.0.1:0".into()), 7);
    let guest = other.join(host.live().unwrap().invitation.clone(), &[], Some("Kofi"));
    let mut pair = [Rig::of(one, Some(host)), Rig::of(other, Some(guest))];
    settle(&mut pair);
    pair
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
    press(pair, 0, "1d");
    press(pair, 1, "dn");
    assert_eq!(pair[0].app.context.game().outcome(), Some(Outcome::Drawn));
    press(pair, 0, "n");
    assert!(pair[1].app.context.game().is_persons_turn(), "the other one starts");
    press(pair, 1, "1gg");
    assert!(pair[0].said().contains("Games won: You 1, Kofi 0, 1 draw."), "{}", pair[0].said());
    assert!(pair[1].said().contains("Games won: You 0, Ama 1, 1 draw."));
    let saved = pair[0].saves.last().unwrap().to_text(Default::default()).unwrap();
    let resumed = Rig::continuing(crate::game::SavedGame::parse(&saved).unwrap().0);
    assert!(resumed.said().contains("Games won: You 1, Kofi 0, 1 draw."));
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
        let [host, guest] = pair.each_ref().map(|it| it.app.context.game());
        assert_eq!((&host.link.trouble, &guest.link.trouble), (&None, &None));
        assert_eq!((host.board.game(), host.early_end), (guest.board.game(), guest.early_end));
    }
}

#[test]
fn no_forged_state_moves_for_us_ends_the_game_against_us_or_commands_the_terminal() {
    let mut rng = ChaCha12Rng::seed_from_u64(2);
    let forgeries = [
        "\"1 1\"",
        "\"south resigned\"",
        "\"draw agreed\"",
        "\"decided\"",
        "\"\\u001b[2J\"",
        "4294967295",
        "2",
        "true",
        "{\"take_back\":99}",
        "\"again\"",
        "null",
        "\"oware\"",
    ];
    for _ in 0..1500 {
        let [mut host, mut guest] = pair();
        deliver(host.press("1"), &mut guest);
        let mut state =
            serde_json::to_value(guest.press("1").said_to_friend.pop().unwrap()).unwrap();
        state["ended"] = serde_json::Value::Null;
        let part = if rng.random_bool(0.4) { &mut state["talks"] } else { &mut state };
        let fields = part.as_object_mut().unwrap();
        let nth = rng.random_range(0..fields.len());
        *fields.values_mut().nth(nth).unwrap() =
            forgeries.choose(&mut rng).unwrap().parse().unwrap();
        let Ok(state) = serde_json::from_value(state) else { continue };
        hear(&mut host, state);
        let game = host.app.context.game();
        assert!(["1", "1 6"].contains(&&*game.board.game().notation()) && game.early_end.is_none());
        assert!(
            !game.allows_help() && !(host.said() + game.seats.name(Side::North)).contains('\x1b')
        );
    }
}

fn timed(opponent: Opponent, speed: Speed) -> Rig {
    let mut context = Rig::context(speed);
    context.settings.game.clock = "1+2".parse().ok();
    Rig::starting(context, opponent, None)
}

fn seconds_left(rig: &Rig) -> [u64; 2] {
    Side::ALL.map(|side| rig.app.context.game().clocks.unwrap().left(side).as_secs())
}

#[test]
fn a_local_clock_runs_only_while_the_board_is_in_view_and_at_rest() {
    let mut rig = timed(Opponent::Person, Speed::Slow);
    assert_eq!(seconds_left(rig.press("1").settle()), [61, 60]);
    assert_eq!(seconds_left(rig.press("?↓↓↓↓\x1b")), [61, 59]);
    let saved = rig.press("q").saves.pop().unwrap();
    let text = saved.to_text(Default::default()).unwrap();
    let mut rig = Rig::continuing(crate::game::SavedGame::parse(&text).unwrap().0);
    assert_eq!(seconds_left(&rig), [61, 58]);
    for _ in 0..58 {
        rig.tick(1000);
    }
    assert_eq!(rig.settle().view().banner, "Player 2 ran out of time, so Player 1 wins.");
}

#[test]
fn the_cpu_budgets_its_time() {
    let mut rig = timed(Opponent::Cpu, Speed::Instant);
    let Some((_, Task { question: Question::Move { time, .. }, .. })) = rig.press("1").job else {
        panic!()
    };
    assert_eq!(time, Duration::from_millis(3400));
}
