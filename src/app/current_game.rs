//! The game being played: its seats, its moves and how it ends.

use std::time::Duration;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Game, Pit, Side};

use super::message::GameId;
use crate::animation::{AnimatedBoard, Choice, Occasion};
use crate::coach::{Answer, Question, Task};
use crate::game::{
    AdaptiveLevel, Aid, Assistance, Clocks, EarlyEnd, GameSetup, Live, Outcome, Remote, Request,
    Ruleset, SavedGame, Seat, Seats, over_half,
};
use crate::words::Names;

/// How long the master studies a position on the person's time.
const PONDERING: Duration = Duration::from_secs(10);

pub struct CurrentGame {
    pub board: AnimatedBoard,
    pub seats: Seats,
    pub assistance: Assistance,
    pub early_end: Option<EarlyEnd>,
    pub setup: GameSetup,
    pub clocks: Option<Clocks>,
    pub remote: Option<Remote>,
    pub link: LinkStatus,
    pub origin: Origin,
    /// From the first save on.
    pub id: Option<GameId>,
    pub is_unsaved: bool,
    /// Whether it was more than looked at since it was opened.
    pub was_played: bool,
    /// Whether the settings were changed to other rules, and the user has yet to say from when.
    pub offers_restart: bool,
    /// The unfinished game that this one took the place of. Undo goes back to it.
    pub replaced: Option<Box<CurrentGame>>,
    /// The adaptive level as it stood before this game first ended.
    pub adaptive_before: Option<AdaptiveLevel>,
    /// What redo would play, in order.
    undone: Vec<Pit>,
    /// The CPU's choice, until the stones are ready for it.
    planned: Option<Pit>,
    seed: u64,
    /// How long the CPU may think about this move.
    budget: Duration,
}

/// How the line to a live friend stands.
#[derive(Clone, Default)]
pub struct LinkStatus {
    pub is_up: bool,
    /// Where a friend may reach the host. The first is shown.
    pub addresses: Vec<String>,
    pub trouble: Option<String>,
    pub has_failed: bool,
    /// What the friend asks, and how many requests they have made.
    pub request: Option<Request>,
    pub asked: u32,
    /// How many moves the friend has, and whether their game is over.
    pub friends_game: Option<(usize, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// From the settings, which may change it until the first move.
    Dealt {
        previous_starter: Option<Side>,
    },
    Given,
}

impl CurrentGame {
    pub fn new(game: Game, seats: Seats, setup: GameSetup, seed: u64) -> Self {
        let names = Names::of(&seats, game.start().variant());
        Self {
            setup: setup.under(Ruleset::of(&game)),
            board: AnimatedBoard::new(game, names),
            seats,
            assistance: Assistance::default(),
            early_end: None,
            clocks: None,
            remote: None,
            link: LinkStatus::default(),
            budget: Duration::MAX,
            origin: Origin::Given,
            id: None,
            is_unsaved: false,
            was_played: false,
            offers_restart: false,
            replaced: None,
            adaptive_before: None,
            undone: Vec::new(),
            planned: None,
            seed,
        }
    }

    pub fn saved(&self) -> SavedGame {
        let mut saved = SavedGame::new(self.board.game(), self.seats.clone(), self.early_end);
        saved.assistance = self.assistance.clone();
        (saved.clocks, saved.remote) = (self.clocks, self.remote.clone().map(Box::new));
        saved
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(self.board.position(), self.early_end)
    }

    /// Whose turn it is, unless the game is over.
    pub fn mover(&self) -> Option<Side> {
        self.board.position().mover().filter(|_| self.early_end.is_none())
    }

    pub fn is_cpu_turn(&self) -> bool {
        self.mover().is_some_and(|side| !self.seats.is_person(side)) && self.seats.level().is_some()
    }

    /// Whether someone at this keyboard may move now.
    pub fn is_persons_turn(&self) -> bool {
        self.mover().is_some_and(|side| self.seats.is_person(side)) && !self.awaits_friend()
    }

    pub fn live(&self) -> Option<&Live> {
        if let Some(Remote::Live(live)) = &self.remote { Some(live) } else { None }
    }

    pub fn awaits_friend(&self) -> bool {
        self.live().is_some() && !self.link.is_up
    }

    /// Hints, warnings and analysis need a friend's consent, until the game is over.
    pub fn allows_help(&self) -> bool {
        self.remote.is_none()
            || self.mover().is_none()
            || self.live().is_some_and(|it| it.talks.allows_help)
    }

    pub fn set_clocks(&mut self, clocks: Option<Clocks>) {
        self.clocks = clocks;
        self.plan_time();
    }

    fn plan_time(&mut self) {
        self.budget = self
            .clocks
            .zip(self.mover())
            .map_or(Duration::MAX, |(clocks, side)| clocks.budget(side));
    }

    /// The side whose clock runs.
    pub fn on_the_clock(&self) -> Option<Side> {
        let is_held = self.board.is_showing_news()
            || self.offers_restart
            || self.awaits_friend()
            || self.planned.is_some();
        self.clocks.and(self.mover()).filter(|_| !is_held)
    }

    /// Only a friend's own program can say that their time is up, so a delay costs them nothing.
    pub fn spend(&mut self, time: Duration) {
        let (Some(side), Some(clocks)) = (self.on_the_clock(), &mut self.clocks) else { return };
        clocks.set(side, clocks.left(side).saturating_sub(time));
        if clocks.left(side).is_zero() && self.seats.friend() != Some(side) {
            self.end(EarlyEnd::OutOfTime(side));
        }
    }

    /// Credits the mover of the last move, if it ended their turn.
    fn moved(&mut self) {
        if let (Some(clocks), Some(last)) = (&mut self.clocks, self.board.game().sowings().last())
            && !last.goes_again()
        {
            clocks.end_turn(last.side);
        }
        self.undone.clear();
        self.played();
    }

    pub(super) fn end(&mut self, end: EarlyEnd) {
        self.early_end = Some(end);
        self.board.cancel_hint();
        self.board.take_remark();
        self.played();
    }

    /// Whether the game has ended and the stones have come to rest.
    pub fn is_over(&self) -> bool {
        self.mover().is_none() && !self.board.is_moving()
    }

    /// Until the first move, the players and a head start may be changed.
    pub fn is_unstarted(&self) -> bool {
        self.id.is_none() && self.origin != Origin::Given
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The place of the last move that a person made.
    pub fn last_decision(&self) -> Option<usize> {
        self.board.game().sowings().iter().rposition(|sowing| self.seats.is_person(sowing.side))
    }

    pub(super) fn played(&mut self) {
        self.plan_time();
        (self.planned, self.is_unsaved, self.was_played) = (None, true, true);
        if let Some(Outcome::Won(side)) = self.outcome()
            && self.seats.is_person(side)
        {
            self.board.celebrate(Occasion::Win, side);
        }
    }

    pub fn choose(&mut self, choice: Choice) {
        if self.is_persons_turn() && self.board.choose(choice) {
            self.moved();
        }
    }

    pub fn hint(&mut self) {
        if self.is_persons_turn() {
            self.board.want_hint();
            self.note_aid(Aid::Hint);
        }
    }

    /// Help with a game that is over changes nothing.
    pub fn note_aid(&mut self, aid: Aid) {
        if self.mover().is_some() && !self.assistance.aids.contains(&aid) {
            self.assistance.note_aid(aid);
            self.is_unsaved |= self.id.is_some();
        }
    }

    /// A finished game stays as it was played.
    pub fn reseat(&mut self, side: Side, seat: Seat) {
        if self.mover().is_some() && self.seats[side] != seat {
            (self.seats[side], self.planned) = (seat, None);
            self.board.names = Names::of(&self.seats, self.board.variant());
            self.is_unsaved |= self.id.is_some();
        }
    }

    pub fn resign(&mut self) {
        let person =
            self.mover().filter(|&it| self.seats.is_person(it)).unwrap_or(self.seats.viewer());
        self.end_early(EarlyEnd::Resigned(person));
    }

    pub fn end_early(&mut self, end: EarlyEnd) {
        if self.board.game().sowings().is_empty() && self.remote.is_none() {
            self.board.remark("The game has not begun yet.");
        } else if end == EarlyEnd::Decided && over_half(self.board.position()).is_none() {
            self.board.remark("Nobody has over half the stones yet.");
        } else if self.mover().is_some() {
            self.end(end);
        }
    }

    /// Takes back an early end, or else a person's last move, or else this whole game.
    pub fn undo(&mut self) {
        if let Some(end) = self.early_end.take() {
            self.clocks.take_if(|_| matches!(end, EarlyEnd::OutOfTime(_)));
            // The review may have been read in between.
            self.note_aid(Aid::Undo);
        } else if let Some(kept) = self.last_decision() {
            self.undone.splice(..0, self.board.rewind(kept));
            self.note_aid(Aid::Undo);
        } else if let Some(replaced) = self.replaced.take() {
            *self = *replaced;
            self.board.remark("You are back in the game from before.");
        } else {
            return self.board.remark("There is nothing to undo.");
        }
        self.played();
    }

    /// Plays the person's undone move again, and the CPU's answer to it.
    pub fn redo(&mut self) {
        if !self.can_redo() {
            return self.board.remark("There is nothing to redo.");
        }
        self.board.demonstrate(&[self.undone.remove(0)]);
        while self.is_cpu_turn() && self.can_redo() {
            self.board.demonstrate(&[self.undone.remove(0)]);
        }
        self.board.finish();
        self.played();
    }

    /// Plays the CPU's move, if it has chosen one and the stones are ready.
    pub fn let_cpu_move(&mut self) {
        let is_ready = !self.board.is_being_watched() && !self.offers_restart;
        if let (Some(pit), Some(level), true) = (self.planned, self.seats.level(), is_ready) {
            self.board.demonstrate(&[pit]);
            self.assistance.note_move_by(level);
            self.moved();
        }
    }

    pub fn task(&self) -> Option<Task> {
        let game = self.board.game();
        match self.seats.level() {
            Some(level) if self.is_cpu_turn() => {
                let seed = self.seed.wrapping_add(game.sowings().len() as u64);
                let time = self.budget;
                let question = self
                    .seats
                    .strength()
                    .map_or(Question::Move { level, seed, time }, |strength| {
                        Question::AdaptiveMove { strength, seed, time }
                    });
                self.planned.is_none().then(|| question.about(game))
            }
            Some(Level::Master) if self.mover().is_some() => {
                self.board.hint_task().or_else(|| Some(Question::Scores(PONDERING).about(game)))
            }
            _ => self.board.hint_task(),
        }
    }

    pub fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Move(pit) => self.planned = Some(pit),
            Answer::Advice(advice) => self.board.give_hint(advice),
            _ => {}
        }
    }
}
