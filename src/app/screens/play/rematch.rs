//! From one game to the next, and what a change of settings does to the game on the board.

use std::mem;

use mancala_tui::engine::Side;

use super::{Dealt, Play};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::events::DiskRequest;
use crate::app::input::keys;
use crate::app::new_game::{self, Opponent};
use crate::app::screens::Controller;
use crate::game::{Aid, Clocks, Outcome, Seat, Series};
use crate::settings::{self, CpuSettings, Setting};

impl Play {
    pub fn deal(
        opponent: Opponent,
        head_start: u8,
        takes_turns: bool,
        context: &mut Context,
    ) -> Self {
        let dealt = Dealt { previous_starter: context.last_starter, takes_turns };
        let who_starts =
            if takes_turns { settings::First::Alternate } else { context.settings.game.first };
        let game = new_game::deal(opponent, head_start, who_starts, context);
        Self { dealt: Some(dealt), ..Self::new(game, context) }
    }

    /// Against a gentle rival, whichever the settings have.
    pub fn guided(context: &mut Context) -> Self {
        let mut play = Self::deal(Opponent::Cpu, 0, false, context);
        if !context.settings.is_for_a_child() {
            play.change_seat(Side::North, Seat::Cpu(new_game::GUIDE));
            play.name_the_rival(context);
        }
        play.game.note_aid(Aid::Guide);
        play.game.clocks = None;
        play
    }

    /// The settings become this game's for the rest of the run, unless the user has changed them.
    fn keep_set_up(&self, context: &mut Context) {
        if self.has_new_settings {
            return;
        }
        context.settings.rules = self.setup;
        if let Some(level) =
            self.game.seats.chosen_level().filter(|&it| it != context.settings.cpu.level())
        {
            context.settings.cpu = CpuSettings::at(level);
        }
    }

    /// A new game against the same kind of opponent, in place of this one.
    pub(super) fn rematch(&mut self, head_start: Option<u8>, context: &mut Context) {
        self.leave(context);
        let is_over = self.game.mover().is_none();
        if is_over {
            self.keep_set_up(context);
        }
        let next = match self.next_of_match() {
            Some(game) => Self::new(game, context),
            None if self.is_guided() && !is_over => Self::guided(context),
            None => self.deal_alike(head_start, is_over && !self.has_cpu(), context),
        };
        let old = mem::replace(self, next);
        self.replaced = old.worth_going_back_to();
        if self.replaced.is_some() {
            let undo = context.label(keys::UNDO);
            self.game.board.remark(format!("New game. Press {undo} to go back to the other one."));
        }
    }

    fn worth_going_back_to(mut self) -> Option<Box<Self>> {
        self.game.mover()?;
        let earlier = self.replaced.take();
        let has_earlier_games = self.game.series.is_some_and(|series| series.number() > 1);
        if self.game.last_decision().is_none() && !has_earlier_games {
            return earlier;
        }
        self.offers_restart = false;
        Some(Box::new(self))
    }

    /// The players change seats, so that the other one starts.
    fn next_of_match(&self) -> Option<CurrentGame> {
        let old = &self.game;
        let series = old.series.filter(|series| series.has_another_game())?;
        let outcome = old.outcome()?;
        let start = Series::next_start(old.board.game().start());
        let mut game =
            CurrentGame::new(old.board.game().ruleset().game(start), old.seats.swapped());
        game.series = Some(series.after(outcome));
        let control = old.clocks.as_ref().map(|clocks| clocks.control);
        game.clocks = control.map(Clocks::new);
        if old.saved().had_head_start() {
            game.note_aid(Aid::HeadStart);
        }
        Some(game)
    }

    /// Without another head start, the old one holds until a win or a change of game or level.
    fn deal_alike(&self, head_start: Option<u8>, takes_turns: bool, context: &mut Context) -> Self {
        let saved = self.game.saved();
        let holds = saved.had_head_start()
            && saved.outcome() != Some(Outcome::Won(Side::South))
            && self.setup.game == context.settings.rules.game
            && saved.seats.chosen_level() == Some(context.settings.cpu.level());
        let kept = if holds { saved.start.store(Side::South) } else { 0 };
        let opponent = if self.has_cpu() { Opponent::Cpu } else { Opponent::Person };
        Self::deal(opponent, head_start.unwrap_or(kept), takes_turns, context)
    }

    pub(super) fn follow_setting(&mut self, setting: Setting, context: &mut Context) {
        use Setting::{Child, Clock, CpuHeadStart, First, HarderCpu, HeadStart, Level, Match};
        let is_of_the_start = setting.is_rule()
            || matches!(setting, First | HeadStart | CpuHeadStart | Clock | Match);
        self.has_new_settings |= setting.is_rule() || matches!(setting, HarderCpu | Level | Child);
        if is_of_the_start && self.is_unstarted() {
            self.deal_again(setting, context);
        } else if setting.is_rule() {
            self.offers_restart =
                self.game.mover().is_some() && !self.setup.is_like(context.settings.rules);
        } else if matches!(setting, HarderCpu | Level | Child) && self.has_cpu() {
            let cpu = new_game::cpu_seat(self.game.board.variant(), context);
            self.change_seat(!self.game.seats.viewer(), cpu);
        } else if let Some(side) = setting.name_of()
            && !self.has_cpu()
        {
            let names = &context.settings.game.names;
            let has_other_name = |seat| self.game.seats.name(seat) == names[!side as usize];
            let has_changed_seats = has_other_name(side) && !has_other_name(!side);
            let seat = if has_changed_seats { !side } else { side };
            self.change_seat(seat, Seat::Person(names[side as usize].clone()));
        }
    }

    fn deal_again(&mut self, changed: Setting, context: &mut Context) {
        context.last_starter = self.dealt.and_then(|dealt| dealt.previous_starter);
        let head_start = (changed == Setting::CpuHeadStart).then_some(0);
        let replaced = self.replaced.take();
        let dealt = if self.is_guided() {
            Self::guided(context)
        } else {
            let takes_turns =
                changed != Setting::First && self.dealt.is_some_and(|it| it.takes_turns);
            self.deal_alike(head_start, takes_turns, context)
        };
        *self = Self { replaced, ..dealt };
    }

    /// A finished game stays as it was played.
    fn change_seat(&mut self, side: Side, seat: Seat) {
        if self.game.mover().is_some() && self.game.seats[side] != seat {
            let mut seats = self.game.seats.clone();
            seats[side] = seat;
            self.game.reseat(seats);
            self.cpu.planned = None;
        }
    }

    /// Moves the adaptive level by this game's result. Only its last ending counts.
    pub(super) fn adapt(&mut self, context: &mut Context) {
        let game = &self.game;
        let Some(outcome) = game.outcome() else { return };
        if game.seats.strength().is_none() || !game.saved().counts() {
            return;
        }
        let variant = game.board.variant();
        let now = context.progress.adaptive_level(variant);
        let level = self.adaptive_before.get_or_insert(now).after(outcome, game.seats.viewer());
        let known = context.progress.adaptive_levels.insert(variant, level);
        if known != Some(level) {
            context.disk.request(DiskRequest::SaveAdaptiveLevel(variant, level));
        }
    }
}
