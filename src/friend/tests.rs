mod model;

use chacha20::ChaCha12Rng;
use jiff::Timestamp;
use mancala_tui::engine::{Position, Side, Variant};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use self::model::{Pair, Program, new_game, opened};
use super::protocol::{Fault, MOST_ENTRIES};
use super::*;
use crate::game::EarlyEnd;
use crate::game::friend_link::Role::{Guest, Host};
use crate::game::friend_link::{Act, Request};

fn any_act(live: &LiveGame, rng: &mut ChaCha12Rng) -> Act {
    let game = &live.standing().game;
    let last_own = game.sowings().iter().rposition(|sowing| sowing.side == live.side());
    let sow = game.position().legal_pits().choose(rng).map(|pit| Act::Sow(pit.number()));
    match (rng.random_range(0..30), sow, live.friends_request()) {
        (0..14, Some(sow), _) if live.is_own_turn() => sow,
        (0..18, _, Some(request)) => Act::Ask(request),
        (0..18, ..) => Act::Ask(Request::Again),
        (18..22, ..) => Act::Ask(Request::TakeBack(last_own.unwrap_or(0))),
        (22..25, ..) => Act::Claim,
        _ => {
            let asks = [Request::Draw, Request::Help, Request::Adjourn].map(Act::Ask);
            *[asks, [Act::Decline, Act::Resign, Act::Finish]].concat().choose(rng).unwrap()
        }
    }
}

#[test]
fn whatever_happens_the_two_sides_come_to_agree() {
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    let mut endings = Vec::new();
    for round in 0..300 {
        let start = [Position::start(2).unwrap(), Variant::Oware.start()][round % 2];
        let mut pair =
            Pair::new(start, ["0.5+1", "0.2+0", "off"][round % 3], [1, 3][round / 6 % 2]);
        for _ in 0..80 {
            let role = *[Host, Guest].choose(&mut rng).unwrap();
            match rng.random_range(0..100) {
                0..40 => {
                    let act = any_act(pair.live(role), &mut rng);
                    let _ = pair.try_to(role, act);
                }
                40..72 => (0..3).for_each(|_| pair.hear(role)),
                72..84 => {
                    pair.wait(role, rng.random_range(1..14));
                }
                84..87 => {
                    pair.cut();
                }
                87..93 => {
                    pair.reconnect();
                }
                93..95 => {
                    pair.quit(role, rng.random());
                }
                95..97 => {
                    pair.kill(role);
                }
                _ => pair.program(role).is_disk_full = rng.random_bool(0.4),
            }
            pair.check_nobody_is_stranded();
        }
        for role in [Host, Guest] {
            if pair.program(!role).is_disk_full {
                pair.check_can_end(role);
            }
        }
        for program in &mut pair.programs {
            program.is_disk_full = false;
            program.save_and_say();
        }
        let agreed = pair.settle().agreed();
        endings.push((agreed.early_end, agreed.series.unwrap().number() > 1));
    }
    // The model must reach what it is meant to try.
    let has = |end| endings.iter().any(|&(it, _)| it == end);
    assert!(has(None) && has(Some(EarlyEnd::DrawAgreed)));
    assert!(Side::ALL.into_iter().all(|side| has(Some(EarlyEnd::OutOfTime(side)))));
    assert!(endings.iter().any(|&(_, is_a_later_game)| is_a_later_game));
}

#[test]
fn whoever_asks_for_another_game_and_leaves_can_come_back_to_it() {
    let again = Act::Ask(Request::Again);
    let mut pair = Pair::timed("off");
    pair.act(Guest, Act::Resign).settle().act(Host, again).settle();
    pair.act(Guest, again).quit(Host, false).check_nobody_is_stranded();
    assert!(pair.settle().agreed().is_under_way());
}

#[test]
fn leaving_says_no_to_another_game() {
    let mut pair = Pair::timed("off");
    pair.act(Guest, Act::Resign).settle().act(Host, Act::Ask(Request::Again)).settle();
    assert!(!pair.quit(Guest, true).live(Host).saved().can_continue());
}

#[test]
fn a_friend_whose_disk_is_full_can_be_claimed_against_and_earns_no_claim() {
    let mut pair = Pair::timed("1+0");
    pair.program(Host).is_disk_full = true;
    pair.act(Host, Act::Sow(3)).wait(Host, 99).wait(Guest, 69);
    for role in [Host, Guest] {
        assert_eq!(pair.try_to(role, Act::Claim), Err(Refusal::NoClaim));
    }
    pair.wait(Guest, 1).act(Guest, Act::Claim).program(Host).is_disk_full = false;
    pair.program(Host).save_and_say();
    assert_eq!(pair.settle().agreed().early_end, Some(EarlyEnd::OutOfTime(Side::South)));
}

#[test]
fn take_backs_that_cross_twice_leave_one_game() {
    let mut pair = Pair::new(Variant::Kalah.start(), "off", 1);
    pair.act(Host, Act::Sow(1)).settle().act(Guest, Act::Sow(4)).act(Guest, Act::Sow(6)).settle();
    let [hosts, guests] = [0, 2].map(|kept| Act::Ask(Request::TakeBack(kept)));
    pair.act(Host, hosts).act(Guest, guests).settle();
    pair.act(Host, guests).act(Guest, hosts).settle();
    assert_eq!(pair.agreed().game().notation(), "1 4");
}

#[test]
fn an_ending_made_while_the_line_is_down_is_delivered_after_a_restart() {
    let mut pair = Pair::timed("1+0");
    pair.cut().act(Host, Act::Resign).quit(Host, false);
    assert!(pair.live(Host).saved().can_continue());
    let agreed = pair.settle().agreed();
    assert_eq!(agreed.early_end, Some(EarlyEnd::Resigned(Side::South)));
    assert!(!agreed.can_continue());
}

#[test]
fn the_clocks_start_once_each_has_moved() {
    let mut pair = Pair::new(Variant::Kalah.start(), "1+0", 1);
    pair.wait(Host, 99).act(Host, Act::Sow(1)).settle().wait(Guest, 99).act(Guest, Act::Sow(6));
    pair.settle().wait(Host, 20).act(Host, Act::Sow(3));
    assert_eq!(pair.settle().seconds_left(), [40, 60]);
}

#[test]
fn a_take_back_puts_both_clocks_back() {
    let mut pair = Pair::timed("1+5");
    for _ in 0..3 {
        pair.wait(Host, 1).act(Host, Act::Sow(3)).settle().wait(Guest, 7);
        let take_back = Act::Ask(Request::TakeBack(2));
        pair.act(Host, take_back).settle().act(Guest, take_back);
        assert_eq!(pair.settle().seconds_left(), [65, 65]);
    }
}

#[test]
fn whoever_leaves_has_their_clock_run_and_can_be_claimed_against() {
    for is_killed in [false, true] {
        let mut pair = Pair::timed("1+0");
        if is_killed { pair.kill(Guest) } else { pair.quit(Guest, true) }.wait(Host, 59);
        assert_eq!(pair.try_to(Host, Act::Claim), Err(Refusal::NoClaim));
        pair.wait(Host, 1).act(Host, Act::Claim);
        // Coming back to an empty board gives no claim in return.
        assert_eq!(pair.wait(Guest, 99).try_to(Guest, Act::Claim), Err(Refusal::NoClaim));
        assert_eq!(pair.settle().agreed().early_end, Some(EarlyEnd::OutOfTime(Side::North)));
    }
}

#[test]
fn an_absence_that_is_not_claimed_costs_the_time_that_the_friend_waited() {
    assert_eq!(
        Pair::timed("1+0").quit(Guest, true).wait(Host, 4).settle().seconds_left(),
        [60, 56]
    );
    assert_eq!(Pair::timed("1+0").kill(Guest).wait(Host, 30).settle().seconds_left(), [60, 30]);
    assert_eq!(Pair::timed("1+0").kill(Guest).wait(Host, 99).settle().seconds_left(), [60, 10]);
}

#[test]
fn a_short_drop_or_a_failure_of_the_line_alone_costs_nobody() {
    assert_eq!(Pair::timed("1+0").kill(Guest).wait(Host, 9).settle().seconds_left(), [60, 60]);
    let mut pair = Pair::timed("1+0");
    assert_eq!(pair.cut().wait(Host, 40).wait(Guest, 40).settle().seconds_left(), [60, 60]);
}

#[test]
fn quitting_after_the_line_has_failed_costs_the_rest_of_the_friends_wait() {
    let mut pair = Pair::timed("1+0");
    pair.cut().wait(Guest, 1).quit(Guest, false).wait(Host, 35);
    assert_eq!(pair.settle().seconds_left(), [60, 26]);
}

#[test]
fn a_claim_that_was_earned_outlasts_closing_the_game_until_the_friend_is_heard() {
    let mut pair = Pair::timed("1+0");
    pair.quit(Guest, true).wait(Host, 60).quit(Host, false);
    assert!(pair.live(Host).may_claim());
    pair.settle().kill(Host);
    assert!(!pair.live(Host).may_claim());
    let mut pair = Pair::timed("1+0");
    pair.quit(Guest, true).wait(Host, 60).quit(Host, false).act(Host, Act::Claim);
    assert_eq!(pair.settle().agreed().early_end, Some(EarlyEnd::OutOfTime(Side::North)));
}

#[test]
fn asking_for_the_next_game_at_the_same_moment_leaves_each_the_finished_one() {
    let mut pair = Pair::timed("off");
    let again = Act::Ask(Request::Again);
    pair.act(Guest, Act::Resign).settle().act(Host, again).act(Guest, again);
    for role in [Host, Guest] {
        let state = pair.live(!role).state();
        let changes = pair.program(role).live.hear(state).unwrap();
        assert!(matches!(&changes[..], [Change::NextGame(it)] if it.early_end.is_some()));
    }
}

#[test]
fn being_killed_gives_no_thinking_time_back() {
    let mut pair = Pair::timed("1+0");
    assert_eq!(pair.wait(Host, 20).wait(Guest, 20).kill(Host).settle().seconds_left(), [40, 60]);
}

#[test]
fn a_program_that_was_suspended_counts_as_the_one_that_left() {
    let mut pair = Pair::timed("1+0");
    pair.cut().wait(Guest, 30).program(Host).live.wake_up();
    assert_eq!(pair.settle().seconds_left(), [30, 60]);
}

#[test]
fn of_two_claims_the_clock_that_had_less_time_loses() {
    for (thinks, loser) in [([5, 9], Side::North), ([9, 5], Side::South)] {
        let mut pair = Pair::timed("1+0");
        pair.wait(Host, thinks[0]).act(Host, Act::Sow(3)).settle();
        pair.wait(Guest, thinks[1]).act(Guest, Act::Sow(1)).settle().cut();
        pair.wait(Host, 60).act(Host, Act::Claim).wait(Guest, 60).act(Guest, Act::Claim);
        assert_eq!(pair.settle().agreed().early_end, Some(EarlyEnd::OutOfTime(loser)));
    }
}

#[test]
fn an_adjourned_game_has_no_clock_running_until_the_next_move() {
    let mut pair = Pair::timed("1+0");
    let adjourn = Act::Ask(Request::Adjourn);
    pair.act(Guest, adjourn).settle().act(Host, adjourn).settle().quit(Host, true).wait(Guest, 99);
    assert_eq!(pair.try_to(Guest, Act::Claim), Err(Refusal::NoClaim));
    pair.settle().wait(Host, 99).act(Host, Act::Sow(3)).settle().wait(Guest, 5);
    assert_eq!(pair.act(Guest, Act::Sow(1)).settle().seconds_left(), [60, 55]);
}

#[test]
fn in_the_next_game_the_players_change_seats_and_a_head_start_goes_with_its_owner() {
    let start = Variant::Oware.parse("0,4,4,4,4,4,4/4,4,4,4,4,4,3/s").unwrap();
    let mut pair = Pair::new(start, "off", 3);
    let again = Act::Ask(Request::Again);
    pair.act(Guest, Act::Resign).act(Guest, again).settle().act(Host, again);
    let second = pair.settle().agreed();
    assert_eq!(second.seats.names(), ["Guest", "Host"]);
    assert_eq!(second.start.notation(), "3,4,4,4,4,4,4/4,4,4,4,4,4,0/s");
    assert_eq!(second.series.unwrap().score(None, Side::North).wins, [1, 0]);
}

#[test]
fn a_copy_that_is_behind_goes_on_from_the_friends_only_if_the_player_says_so() {
    let mut pair = Pair::timed("off");
    let old_file = pair.program(Host).file.clone();
    pair.act(Host, Act::Sow(3)).settle().program(Host).file = old_file;
    pair.kill(Host).settle();
    assert!(matches!(pair.live(Host).line(), Connection::Behind(_)));
    assert_eq!(pair.live(Guest).line(), &Connection::Ahead);
    assert_eq!(pair.live(Host).saved().game().notation(), "1 6");
    pair.program(Host).live.take_friends_copy();
    pair.program(Host).save_and_say();
    assert_eq!(pair.settle().agreed().game().notation(), "1 6 3");
}

#[test]
fn no_forged_state_moves_for_us_or_agrees_in_our_name() {
    let asks = [Request::Draw, Request::Help, Request::TakeBack(0), Request::TakeBack(1)];
    let mut acts = Vec::from(asks.map(Act::Ask));
    acts.extend([Act::Sow(3), Act::Sow(99), Act::Finish, Act::Claim, Act::Ask(Request::Again)]);
    acts.push(Act::Wait { waited: 99, friend_left: 0 });
    for forged_log in [Host, Guest] {
        for (&first, &second) in acts.iter().flat_map(|a| acts.iter().map(move |b| (a, b))) {
            let mut pair = Pair::timed("off");
            let mut state = pair.live(Guest).state();
            state.logs.add(forged_log, first, 0);
            state.logs.add(Guest, second, 0);
            let host = &mut pair.program(Host).live;
            let before = host.saved();
            host.hear(state).unwrap();
            let after = host.saved();
            assert!(after.has_play_of(&before), "{first:?} {second:?}");
            assert_eq!((after.assistance, after.series), (before.assistance, before.series));
        }
    }
}

#[test]
fn a_state_that_cannot_be_true_is_refused_and_a_name_commands_no_terminal() {
    let mut pair = Pair::timed("off");
    let honest = pair.live(Guest).state();
    let host = &mut pair.program(Host).live;
    let mut state = honest.clone();
    state.logs.of_mut(Guest)[0].seen = 2;
    assert_eq!(host.hear(state), Err(Fault::Foresight));
    let mut state = honest.clone();
    for _ in 0..MOST_ENTRIES {
        state.logs.add(Guest, Act::Decline, 0);
    }
    assert_eq!(host.hear(state), Err(Fault::TooLong));
    host.hear(State { name: "a\x1b[2J".into(), ..honest }).unwrap();
    assert_eq!(host.saved().seats.name(Side::North), "a[2J");
}

#[test]
fn the_longest_logs_fit_in_a_saved_game() {
    let mut state = Pair::timed("1+0").live(Host).state();
    let longest = Act::Wait { waited: u32::MAX, friend_left: u32::MAX };
    for role in [Host, Guest].into_iter().cycle().take(2 * (MOST_ENTRIES - 1)) {
        state.logs.add(role, longest, u32::MAX);
    }
    assert!(serde_json::to_vec(&state).unwrap().len() <= LONGEST_STATE);
    let mut guest = new_game(Guest, None);
    guest.hear(state).unwrap();
    assert!(guest.saved().to_text(Timestamp::UNIX_EPOCH).unwrap().len() < 1 << 20);
}

#[test]
fn a_live_game_of_version_3_goes_on_with_a_friends_file_that_is_a_move_behind() {
    let host =
        include_str!("../../tests/release-3/data/mancala/games/2026-12-31-052458-5fedfd64.toml");
    let guest = host.replace("\"north\"", "\"south\"").replace("904018", "904020");
    let host = host.replace("\"1 5\"", "\"1 5 4\"");
    let programs = [&host, &guest].map(|file| Program::new(opened(file)));
    let mut pair = Pair { programs, is_cut: false };
    assert_eq!(pair.settle().agreed().game().notation(), "1 5 4");
    assert_eq!(pair.seconds_left(), [903, 904]);
}
