//! The screen for a game at this keyboard: against the CPU, or between two people.

mod cpu_player;
mod ending;
mod guide;
mod rematch;
mod turns;
mod view;

use std::time::Duration;

use mancala_tui::engine::{Pit, Side};

use self::cpu_player::CpuPlayer;
use super::controller::Controller;
use super::game_screen;
use super::route::{Next, Page, Route};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, GameAction, StudyAction};
use crate::app::open_study::OpenStudy;
use crate::board::GameBoard;
use crate::coach::{Answer, Judgement, Task};
use crate::game::{AdaptiveLevel, Aid, EarlyEnd, GameSetup, Series, over_half};
use crate::progress::{GUIDED, Offers};
use crate::settings::{CpuSettings, Setting};

pub struct Play {
    pub game: CurrentGame,
    /// Whether the settings were changed to other rules, and the user has yet to say from when.
    pub offers_restart: bool,
    /// Whether the rules or the rival were changed since it began. If not, a rematch is like it.
    has_new_settings: bool,
    /// The finished game that was graded, and its grades.
    graded: Option<(String, Vec<Judgement>)>,
    cpu: CpuPlayer,
    /// What redo would play, in order.
    undone: Vec<Pit>,
    /// The time that the mover has used, and that is not yet off their clock.
    thinking: Duration,
    /// The settings that it was begun under.
    setup: GameSetup,
    /// Present if its start came from the settings, which may then change it until the first move.
    dealt: Option<Dealt>,
    /// The unfinished game that this one took the place of. Undo goes back to it.
    replaced: Option<Box<Play>>,
    /// The adaptive level as it stood before this game first ended.
    adaptive_before: Option<AdaptiveLevel>,
}

#[derive(Clone, Copy)]
struct Dealt {
    previous_starter: Option<Side>,
    /// Whether it is a rematch of two people, which the other one starts.
    takes_turns: bool,
}

impl Play {
    pub fn new(mut game: CurrentGame, context: &mut Context) -> Self {
        if context.is_plain {
            game.board.names.viewer = Side::South;
        }
        if game.autosave.id().is_some() {
            context.last_starter = context.settings.game.starter_of(&game.saved());
        }
        let mut play = Self {
            setup: context.settings.rules.under(game.board.game().ruleset()),
            game,
            offers_restart: false,
            has_new_settings: false,
            graded: None,
            cpu: CpuPlayer::new(context.random.seed()),
            undone: Vec::new(),
            thinking: Duration::ZERO,
            dealt: None,
            replaced: None,
            adaptive_before: None,
        };
        play.name_the_rival(context);
        play
    }

    /// Plain mode, which scripts read too, always says "CPU".
    fn name_the_rival(&mut self, context: &Context) {
        if !context.is_plain {
            self.game.board.names.name_the_rival(&self.game.seats);
        }
    }

    /// Whether it explains each rule as it first comes up.
    fn is_guided(&self) -> bool {
        self.game.assistance.aids.contains(&Aid::Guide)
    }

    fn offers(&self, context: &Context) -> Offers {
        Offers::after(&self.game.saved(), &context.progress.played)
    }

    fn has_cpu(&self) -> bool {
        self.game.seats.level().is_some()
    }

    /// Until the first move, the players and a head start may be changed.
    fn is_unstarted(&self) -> bool {
        self.dealt.is_some() && self.game.autosave.id().is_none()
    }

    fn change_game(&mut self, action: GameAction, context: &mut Context) {
        let Offers { harder, easier, head_start } = self.offers(context);
        match action {
            GameAction::New => self.rematch(None, context),
            GameAction::KeepRules => self.offers_restart = false,
            GameAction::Resign | GameAction::ResignAtOnce => self.resign(),
            GameAction::FinishHere => self.end_early(EarlyEnd::Decided),
            GameAction::HeadStart => self.rematch(head_start, context),
            GameAction::OtherLevel => {
                if let Some(level) = harder.or(easier) {
                    context.settings.cpu = CpuSettings::at(level);
                    context.setting_changed(Setting::Level);
                    self.has_new_settings = true;
                }
                self.rematch(None, context);
            }
        }
    }

    fn bindings_when_over(&self, context: &Context) -> Vec<Binding> {
        use keys::*;
        let Offers { harder, easier, head_start } = self.offers(context);
        let offers =
            [harder.and(Some(HARDER)), easier.and(Some(EASIER)), head_start.and(Some(HEAD_START))];
        let again = if self.game.series.is_some_and(Series::has_another_game) {
            NEXT_GAME
        } else {
            REMATCH
        };
        let rest =
            [again, REVIEW, UNDO, REPLAY, SPEED, TURN, MOVE_LIST, SETTINGS, HELP, BACK, QUIT];
        offers.into_iter().flatten().chain(rest).collect()
    }
}

impl Controller for Play {
    fn bindings(&self, context: &Context) -> Vec<Binding> {
        use keys::*;
        if self.offers_restart {
            return vec![RESTART, KEEP_PLAYING, SETTINGS, QUIT];
        }
        if self.game.is_over() {
            return self.bindings_when_over(context);
        }
        let board = &self.game.board;
        let shown = |binding| match binding {
            REDO if self.undone.is_empty() => REDO.unlisted(),
            UNDO if self.is_unstarted() => UNDO.unlisted(),
            RESIGN if over_half(board.position_shown()).is_some() => FINISH_HERE,
            binding => binding,
        };
        let mut bindings: Vec<_> = in_a_game(board.variant()).into_iter().map(shown).collect();
        if self.is_unstarted() {
            bindings.insert(1, if self.has_cpu() { OPPONENT } else { NAMES });
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let two_players = !self.has_cpu();
        let key = context.label(keys::RESIGN);
        let resigning = format!("Give up this game? Press {key} again to resign.");
        match action {
            Action::Game(GameAction::Resign)
                if self.game.saved().is_under_way()
                    && !self.game.board.is_confirmed(&resigning) => {}
            Action::Back if self.game.board.last_remark() == Some(&resigning) => {
                self.game.board.remark("The game goes on.");
            }
            Action::Back if self.game.board.awaits_hint() => self.game.board.cancel_hint(),
            Action::Back => return Next::Close,
            Action::Settings => return Next::open(Route::Settings(Page::All { two_players })),
            Action::Game(action) => self.change_game(action, context),
            _ if self.offers_restart => {}
            Action::Pit(choice) => self.choose(choice),
            Action::Hint => self.hint(),
            Action::Undo => self.undo(context),
            Action::Redo => self.redo(),
            Action::Replay => self.game.board.replay_turn(),
            Action::Edit => return Next::open(Route::Settings(Page::Players { two_players })),
            Action::Study(StudyAction::Review) => return game_screen::review(&mut self.game),
            Action::Study(StudyAction::Analyze) => {
                return game_screen::analyse(&mut self.game);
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

    fn keeps_time(&self, _: &Context) -> bool {
        self.running_clock().is_some()
    }

    fn pass_time(&mut self, passed: Duration, _: &mut Context) {
        self.think_for(passed);
    }

    fn apply_setting(&mut self, setting: Setting, context: &mut Context) {
        self.follow_setting(setting, context);
        self.name_the_rival(context);
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        // Waiting for the disk means that a crash loses one move at most.
        if !context.disk.is_saving() {
            self.let_cpu_move(context);
        }
        self.adapt(context);
        if self.is_guided() && self.game.outcome().is_some() {
            context.mark_done(GUIDED);
        }
        Next::Stay
    }

    fn save(&mut self, context: &mut Context) {
        self.game.save_changes(&mut context.disk);
    }

    fn leave(&mut self, context: &mut Context) {
        self.charge_thinking();
        self.game.put_away(context);
    }

    fn task(&self, context: &Context) -> Option<Task> {
        let in_play = self.game.board.hint_task().or_else(|| self.cpu.task(&self.game));
        in_play.or_else(|| self.grading_task(context))
    }

    fn receive(&mut self, answer: Answer, context: &mut Context) {
        match answer {
            Answer::Grades(judgements) => self.take_grades(judgements, context),
            Answer::Move(pit) => self.cpu.planned = Some(pit),
            Answer::Done => self.cpu.pondered = Some(*self.game.board.game().position()),
            Answer::Advice(advice) => self.game.board.give_hint(*advice),
            _ => {}
        }
    }
}
