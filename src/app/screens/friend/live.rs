//! The screen for a live game. It hands the player's acts and the line's events to the
//! `LiveGame`, and keeps the board, the file and the friend up to date with that.

use std::time::Duration;

use super::alerts::Alerts;
use super::live_news;
use super::{NameQuestion, RESIGNING};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::events::{Effect, LineEvent, LinePlan};
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, FriendAction, GameAction, StudyAction};
use crate::app::open_study::OpenStudy;
use crate::app::screens::controller::Controller;
use crate::app::screens::game_screen::{self, GameScreen};
use crate::app::screens::route::{Next, Page, Route};
use crate::board::GameBoard;
use crate::coach::{Answer, Task};
use crate::friend::{Change, Connection, LiveGame, State};
use crate::game::Series;
use crate::game::friend_link::{Act, Request, Sitting};
use crate::settings::Setting;

/// How long a save that failed waits to be tried again.
const RETRY: Duration = Duration::from_secs(1);

pub struct LivePlay {
    pub(super) game: CurrentGame,
    pub live: LiveGame,
    /// Where a friend may reach the host. The first is shown.
    pub addresses: Vec<String>,
    /// False until the friend has been heard for the first time.
    pub(super) has_met: bool,
    /// What the friend was told last.
    said: Option<State>,
    since_failed_save: Duration,
    alerts: Alerts,
    /// Whether the friend has moved while another screen hid the board.
    has_unseen_move: bool,
    name_question: NameQuestion,
}

impl LivePlay {
    pub fn new(game: CurrentGame, sitting: Sitting, context: &mut Context) -> Self {
        let has_met = game.autosave.id().is_some();
        let invitation = sitting.invitation.clone();
        context.network.open(LinePlan { invitation, role: sitting.role, has_begun: has_met });
        // An earlier game's failure must not keep this one's first words from being said.
        context.disk.has_failed = false;
        let [own, friend] = game.board.names.sides().map(|side| game.seats.name(side).into());
        let mut screen = Self {
            name_question: NameQuestion::new(&game, context),
            game,
            live: LiveGame::new(sitting, own, friend),
            addresses: Vec::new(),
            has_met,
            said: None,
            since_failed_save: Duration::ZERO,
            alerts: Alerts::default(),
            has_unseen_move: false,
        };
        screen.follow(Vec::new(), context);
        screen
    }

    pub fn hear(&mut self, event: LineEvent, context: &mut Context) {
        let moves_before = self.game.board.game().sowings().len();
        let mut changes = Vec::new();
        match event {
            LineEvent::Listening(bound, addresses) => {
                self.live.listen_on(bound);
                self.addresses = addresses;
            }
            // A state that is refused shows as the line's status.
            LineEvent::Heard(state) => changes = self.live.hear(*state).unwrap_or_default(),
            LineEvent::Dropped => {
                self.live.drop_line();
                self.game.board.take_remark();
            }
            LineEvent::Slept => self.live.wake_up(),
            LineEvent::Failed(reason) => self.live.fail(reason),
        }
        self.follow(changes, context);
        self.has_unseen_move |= self.game.board.game().sowings().len() > moves_before;
    }

    fn act_in_game(&mut self, act: Act, context: &mut Context) {
        match self.live.act(act) {
            Ok(changes) => {
                self.game.board.take_remark();
                self.follow(changes, context);
            }
            Err(refusal) => {
                self.follow(Vec::new(), context);
                self.game.board.remark(live_news::refusal(refusal));
            }
        }
    }

    /// Brings the board up to date with the live game, and tells of the changes.
    fn follow(&mut self, changes: Vec<Change>, context: &mut Context) {
        let saved = self.live.saved();
        if !self.has_met {
            // Until now a guest had only a stand-in for the host's game.
            self.game = CurrentGame::of(&saved);
            self.has_met = self.live.is_up();
        }
        let mut remark = None;
        for change in changes {
            match change {
                Change::NextGame(finished) => {
                    self.game.follow(&finished);
                    self.game.put_away(context);
                    self.game = CurrentGame::of(&saved);
                }
                Change::Granted(request) => remark = live_news::granted(request).map(String::from),
                Change::BothClaimed => remark = Some(live_news::BOTH_CLAIMED.into()),
                Change::Declined => remark = Some(format!("{} says no.", self.friend())),
            }
        }
        self.game.follow(&saved);
        if let Some(remark) = remark {
            self.game.board.remark(remark);
        }
    }

    pub(super) fn friend(&self) -> &str {
        self.game.seats.name(!self.live.side())
    }

    /// Hints, warnings and analysis need the friend's consent, until the game is over.
    pub fn allows_help(&self) -> bool {
        self.live.standing().allows_help || self.game.mover().is_none()
    }

    /// The friend's take-back, if they have asked for one, or else the player's own.
    fn take_back_request(&self) -> Request {
        match self.live.friends_request() {
            Some(request @ Request::TakeBack(_)) => request,
            _ => Request::TakeBack(self.game.last_decision().unwrap_or(usize::MAX)),
        }
    }

    /// What a key does in the game that both see, if it does anything there.
    fn act_for(&self, action: Action) -> Option<Act> {
        Some(match action {
            Action::Hint | Action::Study(StudyAction::Analyze | StudyAction::Review)
                if !self.allows_help() =>
            {
                Act::Ask(Request::Help)
            }
            Action::Undo => Act::Ask(self.take_back_request()),
            Action::Game(GameAction::New) => Act::Ask(Request::Again),
            Action::Game(GameAction::FinishHere) => Act::Finish,
            Action::Friend(FriendAction::Draw) => Act::Ask(Request::Draw),
            Action::Game(GameAction::Resign | GameAction::ResignAtOnce)
                if self.game.mover().is_some() =>
            {
                Act::Resign
            }
            Action::Friend(FriendAction::Adjourn) => Act::Ask(Request::Adjourn),
            Action::Friend(FriendAction::Claim) => Act::Claim,
            Action::Friend(FriendAction::Decline) if self.live.friends_request().is_some() => {
                Act::Decline
            }
            _ => return None,
        })
    }

    fn bindings_in_play(&self) -> Vec<Binding> {
        use keys::*;
        let mut bindings = Vec::new();
        if self.live.may_claim() {
            bindings.push(CLAIM);
        }
        if self.awaits_move() {
            bindings.extend([sow(self.game.board.variant()), AIM, SOW_CHOSEN]);
        }
        bindings.push(if self.game.is_decided() { FINISH_HERE } else { FINISH_HERE.unlisted() });
        if self.live.is_up() {
            bindings.extend([OFFER_DRAW, TAKE_BACK, HINT]);
        }
        if self.live.is_up() && self.live.standing().clocks_run() {
            bindings.push(ADJOURN);
        }
        if self.has_met {
            bindings.push(RESIGN);
        }
        bindings
    }
}

impl Controller for LivePlay {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let mut bindings = Vec::new();
        if matches!(self.live.line(), Connection::Behind(_)) {
            bindings.push(TAKE_THEIR_COPY);
        }
        if self.live.friends_request().is_some() {
            bindings.push(DECLINE);
        }
        if self.game.mover().is_some() {
            bindings.extend(self.bindings_in_play());
        } else if self.live.is_up() {
            let is_of_a_match = self.game.series.is_some_and(Series::has_another_game);
            bindings.push(if is_of_a_match { NEXT_GAME } else { REMATCH });
        }
        if self.line_to_send().is_some() {
            bindings.push(COPY);
        }
        if self.line_to_send().is_some() && self.addresses.len() > 1 {
            bindings.push(OTHER_ADDRESS);
        }
        if self.allows_help() {
            bindings.extend([REVIEW, ANALYZE]);
        }
        bindings.extend([REPLAY, SPEED, TURN, MOVE_LIST, SETTINGS.unlisted(), HELP, BACK, QUIT]);
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match (self.act_for(action), action) {
            (Some(Act::Resign), Action::Game(GameAction::Resign))
                if !self.game.board.is_confirmed(RESIGNING) => {}
            (Some(act), _) => self.act_in_game(act, context),
            (_, Action::Back) if self.game.board.awaits_hint() => self.game.board.cancel_hint(),
            (_, Action::Back) => return Next::Close,
            (_, Action::Settings) => {
                return Next::open(Route::Settings(Page::All { two_players: false }));
            }
            (_, Action::Pit(choice)) if self.awaits_move() => {
                if let Some(pit) = self.game.board.choose(choice) {
                    self.game.notice_ending();
                    self.act_in_game(Act::Sow(pit.number()), context);
                }
            }
            (_, Action::Hint) if self.awaits_move() => self.game.board.want_hint(),
            (_, Action::Replay) => self.game.board.replay_turn(),
            (_, Action::Study(StudyAction::Review)) => return game_screen::review(&mut self.game),
            (_, Action::Study(StudyAction::Analyze)) => {
                return game_screen::analyse(&mut self.game);
            }
            (_, Action::Friend(FriendAction::OtherAddress)) if !self.addresses.is_empty() => {
                self.addresses.rotate_left(1);
            }
            (_, Action::Friend(FriendAction::TakeTheirCopy)) => {
                let changes = self.live.take_friends_copy();
                self.follow(changes, context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn board(&self) -> Option<&GameBoard> {
        Some(&self.game.board)
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        Some(&mut self.game.board)
    }

    fn take_back(&mut self, study: OpenStudy) {
        self.game.study = Some(study);
    }

    fn takes_moves(&self) -> bool {
        true
    }

    fn text_to_copy(&self, _: &Context) -> Option<String> {
        let line = self.line_to_send()?;
        // A shell takes the rest for a comment, or for harmless words.
        Some(format!(
            "{line} # Come and play the board game Mancala with me. Paste this whole line into \
             the mancala program."
        ))
    }

    fn keeps_time(&self, context: &Context) -> bool {
        self.live.runs_a_clock() || context.disk.has_failed
    }

    fn pass_time(&mut self, passed: Duration, context: &mut Context) {
        self.alerts.pass_time(passed);
        self.live.is_unsaved = context.disk.has_failed;
        // No time passes while a move is first shown.
        if self.live.runs_a_clock() && !self.game.board.is_showing_news() {
            self.live.pass_time(passed);
            if self.live.standing().early_end != self.game.early_end {
                self.follow(Vec::new(), context);
            }
        }
        if context.disk.has_failed && !context.disk.is_saving() {
            self.since_failed_save += passed;
        }
        if self.since_failed_save >= RETRY {
            self.since_failed_save = Duration::ZERO;
            self.game.autosave.forget();
            self.said = None;
        }
    }

    fn apply_setting(&mut self, setting: Setting, context: &mut Context) {
        if setting == Setting::BottomName {
            self.live.own_name.clone_from(&context.settings.game.names[0]);
            self.follow(Vec::new(), context);
        }
    }

    fn enter(&mut self, _: &mut Context) {
        if self.has_unseen_move {
            self.game.board.replay_turn();
        }
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        self.has_unseen_move = false;
        self.name_question.ask()
    }

    fn save(&mut self, context: &mut Context) {
        if self.has_met {
            self.game.save_changes(&mut context.disk);
        }
        let state = self.live.state();
        if self.said.as_ref() != Some(&state) {
            context.network.say(state.clone());
            self.said = Some(state);
        }
        let call = context.settings.display.alerts.then(|| self.call());
        context.effects.extend(self.alerts.follow(call));
    }

    fn leave(&mut self, context: &mut Context) {
        let was_timed = self.live.is_up() && self.live.runs_a_clock();
        self.live.leave();
        self.follow(Vec::new(), context);
        self.game.put_away(context);
        context.network.say(self.live.state());
        context.network.close();
        context.effects.push(Effect::Title(None));
        if was_timed && self.game.mover().is_some() {
            context.notices.show(format!(
                "Your clock runs while {} waits. Continue the game before it runs out.",
                self.friend()
            ));
        }
    }

    fn task(&self, _: &Context) -> Option<Task> {
        self.game.board.hint_task()
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        if let Answer::Advice(advice) = answer {
            self.game.board.give_hint(*advice);
        }
    }
}
