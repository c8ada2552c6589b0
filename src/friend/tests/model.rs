//! Two programs and the line between them, with all that can go wrong.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::Timestamp;
use mancala_tui::engine::{Position, Rules, Ruleset, Side, Variant};

use crate::friend::*;
use crate::game::friend_link::Role::{Guest, Host};
use crate::game::friend_link::{Act, Invitation, Role, Sitting, Terms};
use crate::game::{FriendLink, SavedGame, Series};

/// The model keeps the app's rule: a state is said only once it is saved.
pub struct Program {
    pub live: LiveGame,
    pub file: Option<String>,
    pub is_disk_full: bool,
    /// What it has said, and the other has yet to hear.
    said: VecDeque<State>,
}

pub fn new_game(role: Role, terms: Option<Terms>) -> LiveGame {
    let invitation = Invitation::new("127.0.0.1:1".into(), 7);
    let sitting = Sitting::new(role, invitation, terms);
    LiveGame::new(sitting, format!("{role:?}"), UNNAMED.into())
}

pub fn opened(file: &str) -> LiveGame {
    let seats = SavedGame::parse(file).unwrap().0.seats;
    let Some(FriendLink::Live(sitting)) = seats.friend_link() else { panic!("{file}") };
    let [own, friend] = [seats.viewer(), !seats.viewer()].map(|side| seats.name(side).into());
    LiveGame::new(Sitting::clone(sitting), own, friend)
}

/// Each game that is left behind must be handed over, so that it keeps a file of its own.
fn check_filed(earlier_games: usize, changes: &[Change], live: &LiveGame) {
    let filed = changes.iter().filter(|change| matches!(change, Change::NextGame(_))).count();
    assert_eq!(earlier_games + filed, live.standing().earlier_games);
}

impl Program {
    pub fn new(live: LiveGame) -> Self {
        let mut program = Self { live, file: None, is_disk_full: false, said: VecDeque::new() };
        program.save_and_say();
        program
    }

    pub fn save_and_say(&mut self) {
        if self.is_disk_full {
            return;
        }
        if self.live.has_terms() {
            self.file = Some(self.live.saved().to_text(Timestamp::UNIX_EPOCH).unwrap());
        }
        self.said.push_back(self.live.state());
    }

    /// A guest without a file joins afresh.
    pub fn restart(&mut self) {
        self.live = self.file.as_deref().map_or_else(|| new_game(Guest, None), opened);
    }
}

pub struct Pair {
    pub programs: [Program; 2],
    pub is_cut: bool,
}

impl Pair {
    pub fn new(start: Position, clock: &str, games: u8) -> Self {
        let ruleset = Ruleset::new(start.variant(), Rules::default());
        let terms =
            Terms { ruleset, start, clock: clock.parse().ok(), series: Series::new(1, games) };
        let programs = [new_game(Host, Some(terms)), new_game(Guest, None)].map(Program::new);
        let mut pair = Self { programs, is_cut: false };
        pair.settle();
        pair
    }

    /// Kalah, in which each has moved once and the host is to move.
    pub fn timed(clock: &str) -> Self {
        let mut pair = Self::new(Variant::Kalah.start(), clock, 1);
        pair.act(Host, Act::Sow(1)).settle().act(Guest, Act::Sow(6)).settle();
        pair
    }

    pub fn program(&mut self, role: Role) -> &mut Program {
        &mut self.programs[role as usize]
    }

    pub fn live(&self, role: Role) -> &LiveGame {
        &self.programs[role as usize].live
    }

    pub fn try_to(&mut self, role: Role, act: Act) -> Result<Vec<Change>, Refusal> {
        let games = self.live(role).standing().earlier_games;
        let outcome = self.program(role).live.act(act);
        check_filed(games, outcome.as_deref().unwrap_or_default(), self.live(role));
        self.program(role).save_and_say();
        outcome
    }

    pub fn act(&mut self, role: Role, act: Act) -> &mut Self {
        self.try_to(role, act).unwrap();
        self
    }

    pub fn wait(&mut self, role: Role, seconds: u64) -> &mut Self {
        let program = self.program(role);
        program.live.is_unsaved = program.is_disk_full;
        for _ in 0..seconds {
            self.program(role).live.pass_time(Duration::from_secs(1));
        }
        self.program(role).save_and_say();
        self
    }

    pub fn hear(&mut self, role: Role) {
        if self.is_cut {
            return;
        }
        let Some(state) = self.program(!role).said.pop_front() else { return };
        let program = self.program(role);
        let before = program.live.state();
        // The state crosses the line as text.
        let state = serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap();
        let games = program.live.standing().earlier_games;
        let changes = program.live.hear(state).unwrap();
        if before.terms.is_some() {
            check_filed(games, &changes, &program.live);
        }
        program.save_and_say();
        if program.live.state() == before && !program.is_disk_full {
            program.said.pop_back();
        }
    }

    pub fn cut(&mut self) -> &mut Self {
        self.is_cut = true;
        for program in &mut self.programs {
            program.live.drop_line();
        }
        self
    }

    /// A new connection starts with what each had said last.
    pub fn reconnect(&mut self) -> &mut Self {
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
    pub fn quit(&mut self, role: Role, is_heard: bool) -> &mut Self {
        self.program(role).live.leave();
        self.program(role).save_and_say();
        while is_heard && !self.is_cut && !self.program(role).said.is_empty() {
            self.hear(!role);
        }
        self.kill(role)
    }

    pub fn kill(&mut self, role: Role) -> &mut Self {
        self.cut();
        self.program(role).restart();
        self.program(role).said.clear();
        self
    }

    pub fn settle(&mut self) -> &mut Self {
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
    pub fn agreed(&self) -> SavedGame {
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

    /// Checks that a player whose game goes on has a friend who is offered a way back to it.
    pub fn check_nobody_is_stranded(&self) {
        let saved = |it: &Program| Some(SavedGame::parse(it.file.as_ref()?).unwrap().0);
        let [Some(host), Some(guest)] = self.programs.each_ref().map(saved) else { return };
        for (own, friends) in [(&host, &guest), (&guest, &host)] {
            let links = [own, friends].map(|it| it.seats.friend_link());
            assert!(!own.is_under_way() || friends.can_continue(), "{links:?}");
        }
    }

    /// Checks that a player who waits long enough for a move can end a timed game.
    pub fn check_can_end(&mut self, role: Role) {
        let live = self.live(role);
        let is_waiting = live.is_up() && live.runs_a_clock() && !live.is_own_turn();
        if is_waiting && !self.program(role).is_disk_full {
            self.wait(role, 200).act(role, Act::Claim);
            assert!(self.live(role).standing().mover().is_none());
        }
    }

    pub fn seconds_left(&self) -> [u64; 2] {
        let clocks = self.agreed().clocks.unwrap();
        Side::ALL.map(|side| clocks.left(side).as_secs())
    }
}
