//! Two programs and the line between them, with all that can go wrong.

use std::collections::VecDeque;
use std::time::Duration;

use chacha20::ChaCha12Rng;
use jiff::Timestamp;
use mancala_tui::engine::{Position, Rules, Side, Variant};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::protocol::{Fault, MOST_ENTRIES};
use super::*;
use crate::game::friend_link::Role::{Guest, Host};
use crate::game::friend_link::{Act, Invitation, Logs, Request, Role, Sitting, Terms};
use crate::game::{EarlyEnd, FriendLink, Ruleset, SavedGame, Series};

/// It keeps the app's rule: a state is said only once it is saved.
struct Program {
    live: LiveGame,
    file: Option<String>,
    is_disk_full: bool,
    /// What it has said, and the other has yet to hear.
    said: VecDeque<State>,
}

fn new_game(role: Role, terms: Option<Terms>) -> LiveGame {
    let invitation = Invitation::new("127.0.0.1:1".into(), 7);
    let sitting = Sitting { role, confirmed: 0, logs: Logs::default(), invitation, terms };
    LiveGame::new(sitting, format!("{role:?}"), UNNAMED.into())
}

fn opened(file: &str) -> LiveGame {
    let seats = SavedGame::parse(file).unwrap().0.seats;
    let Some(FriendLink::Live(sitting)) = seats.friend_link() else { panic!("{file}") };
    let [own, friend] = [seats.viewer(), !seats.viewer()].map(|side| seats.name(side).into());
    LiveGame::new(Sitting::clone(sitting), own, friend)
}

impl Program {
    fn new(live: LiveGame) -> Self {
        let mut program = Self { live, file: None, is_disk_full: false, said: VecDeque::new() };
        program.save_and_say();
        program
    }

    fn save_and_say(&mut self) {
        if self.is_disk_full {
            return;
        }
        if self.live.has_terms() {
            self.file = Some(self.live.saved().to_text(Timestamp::UNIX_EPOCH).unwrap());
        }
        self.said.push_back(self.live.state());
    }

    /// A guest without a file joins afresh.
    fn restart(&mut self) {
        self.live = self.file.as_deref().map_or_else(|| new_game(Guest, None), opened);
    }
}

struct Pair {
    programs: [Program; 2],
    is_cut: bool,
}

impl Pair {
    fn new(start: Position, clock: &str, games: u8) -> Self {
        let ruleset = Ruleset::new(start.variant(), Rules::default());
        let terms =
            Terms { ruleset, start, clock: clock.parse().ok(), series: Series::new(1, games) };
        let programs = [new_game(Host, Some(terms)), new_game(Guest, None)].map(Program::new);
        let mut pair = Self { programs, is_cut: false };
        pair.settle();
        pair
    }

    /// Kalah, in which each has moved once and the host is to move.
    fn timed(clock: &str) -> Self {
        let mut pair = Self::new(Variant::Kalah.start(), clock, 1);
        pair.act(Host, Act::Sow(1)).settle().act(Guest, Act::Sow(6)).settle();
        pair
    }

    fn program(&mut self, role: Role) -> &mut Program {
        &mut self.programs[role as usize]
    }

    fn live(&self, role: Role) -> &LiveGame {
        &self.programs[role as usize].live
    }

    fn try_to(&mut self, role: Role, act: Act) -> Result<Vec<Change>, Refusal> {
        let outcome = self.program(role).live.act(act);
        self.program(role).save_and_say();
        outcome
    }

    fn act(&mut self, role: Role, act: Act) -> &mut Self {
        self.try_to(role, act).unwrap();
        self
    }

    fn wait(&mut self, role: Role, seconds: u64) -> &mut Self {
        for _ in 0..seconds {
            self.program(role).live.pass_time(Duration::from_secs(1));
        }
        self.program(role).save_and_say();
        self
    }

    fn hear(&mut self, role: Role) {
        if self.is_cut {
            return;
        }
        let Some(state) = self.program(!role).said.pop_front() else { return };
        let program = self.program(role);
        let before = program.live.state();
        // It crosses the line as text.
        let state = serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap();
        program.live.hear(state).unwrap();
        program.save_and_say();
        if program.live.state() == before && !program.is_disk_full {
            program.said.pop_back();
        }
    }

    fn cut(&mut self) -> &mut Self {
        self.is_cut = true;
        for program in &mut self.programs {
            program.live.drop_line();
        }
        self
    }

    /// A new connection starts with what each had said last.
    fn reconnect(&mut self) -> &mut Self {
        if self.is_cut {
            for program in &mut self.programs {
                let last = program.said.pop_back();
                program.said = last.into_iter().collect();
                program.save_and_say();
            }
        }
        self.is_cut = false;
        self
    }

    /// The friend may or may not hear the last words.
    fn quit(&mut self, role: Role, is_heard: bool) -> &mut Self {
        self.program(role).live.leave();
        self.program(role).save_and_say();
        while is_heard && !self.is_cut && !self.program(role).said.is_empty() {
            self.hear(!role);
        }
        self.kill(role)
    }

    fn kill(&mut self, role: Role) -> &mut Self {
        self.cut();
        self.program(role).restart();
        self.program(role).said.clear();
        self
    }

    fn settle(&mut self) -> &mut Self {
        self.reconnect();
        for _ in 0..1000 {
            if self.programs.iter().all(|program| program.said.is_empty()) {
                return self;
            }
            self.hear(Host);
            self.hear(Guest);
        }
        panic!("the two never stop talking");
    }

    /// Checks that both files hold one game, which is over or has someone who can move.
    fn agreed(&self) -> SavedGame {
        let [host, guest] = self.programs.each_ref().map(|program| {
            assert!(program.live.is_up(), "{:?}", program.live.line());
            assert!(!program.live.is_undelivered());
            SavedGame::parse(program.file.as_ref().unwrap()).unwrap().0
        });
        let shared = |it: &SavedGame| {
            let players = (it.seats.names(), it.assistance.clone());
            (it.game(), it.early_end, it.clocks.clone(), it.series, players)
        };
        assert_eq!(shared(&host), shared(&guest));
        let movers = self.programs.iter().filter(|program| program.live.is_own_turn()).count();
        assert_eq!(movers, usize::from(host.outcome().is_none()));
        host
    }

    fn seconds_left(&self) -> [u64; 2] {
        let clocks = self.agreed().clocks.unwrap();
        Side::ALL.map(|side| clocks.left(side).as_secs())
    }
}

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
        let mut pair = Pair::new(start, ["0.5+1", "0.2+0", "off"][round % 3], 3);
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
    assert_eq!(second.start.to_string(), "3,4,4,4,4,4,4/4,4,4,4,4,4,0/s");
    assert_eq!(second.series.unwrap().score(None, Side::North).wins, [1, 0]);
}

#[test]
fn a_copy_that_is_behind_goes_on_from_the_friends_only_if_the_player_says_so() {
    let mut pair = Pair::timed("off");
    let old_file = pair.program(Host).file.clone();
    pair.act(Host, Act::Sow(3)).settle().program(Host).file = old_file;
    pair.kill(Host).settle();
    assert!(matches!(pair.live(Host).line(), Line::Behind(_)));
    assert_eq!(pair.live(Guest).line(), &Line::Ahead);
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
