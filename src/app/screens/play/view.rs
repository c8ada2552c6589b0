//! What is said around the board in a game at this keyboard.

use mancala_tui::engine::{Side, Sowing};

use super::{Play, guide};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::input::keys;
use crate::app::screens::game_screen::{self, GameScreen};
use crate::board::{BoardView, Role};
use crate::game::{Clocks, Rival};
use crate::settings::{GameSettings, is_strong};
use crate::text::stones;
use crate::words;

impl GameScreen for Play {
    fn game(&self) -> &CurrentGame {
        &self.game
    }

    fn view(&self, context: &Context) -> BoardView {
        let mut view = match self.game.outcome() {
            Some(outcome) if self.game.is_over() => self.result(outcome, context),
            _ => self.in_play(context),
        };
        view.rival = self.game.seats.rival();
        view
    }

    fn word_rows(&self) -> u16 {
        if self.is_guided() { 5 } else { 3 }
    }

    fn clocks(&self) -> Option<Clocks> {
        self.clocks_now()
    }

    fn opening_remarks(&self) -> Vec<String> {
        let warning = self.cpu_may_win_at_once().then(|| words::FIRST_TURN_WARNING.into());
        self.about_the_start().into_iter().chain(warning).collect()
    }
}

impl Play {
    fn in_play(&self, context: &Context) -> BoardView {
        let board = &self.game.board;
        let mut view = game_screen::in_play(self, true, context);
        if self.is_cpu_turn() && !board.is_moving() {
            view.banner = format!("{} is thinking…", view.names.subject(!view.names.viewer));
        }
        let is_watching = self.is_cpu_turn() || board.is_moving();
        if is_watching && self.cpu_may_win_at_once() {
            view.say(Role::Warning, words::FIRST_TURN_WARNING);
        } else if self.game.is_persons_turn()
            && board.game().sowings().is_empty()
            && let Some(line) = self.about_the_start().or_else(|| self.offer_of_names(context))
        {
            view.say(Role::Standing, line);
        }
        view.chatter = self.chatter();
        if self.is_guided() {
            self.add_guidance(&mut view);
        }
        view
    }

    /// What the rival says of a capture that it has just made.
    fn chatter(&self) -> Option<String> {
        let rival = Rival::of(self.game.seats.rival()?);
        let shown = self.game.board.sowings_begun();
        let is_its_capture = |it: &Sowing| it.captured() > 0 && !self.game.seats.is_person(it.side);
        shown.last().filter(|it| is_its_capture(it))?;
        let nth = shown.iter().filter(|it| is_its_capture(it)).count();
        Some(rival.says(&rival.capture, nth))
    }

    /// Guidance takes the place of the preview, and of the usual first words.
    fn add_guidance(&self, view: &mut BoardView) {
        let board = &self.game.board;
        let is_persons = |sowing: &Sowing| self.game.seats.is_person(sowing.side);
        let lessons = guide::lessons_now(board.game(), board.sowings_shown(), is_persons);
        if !lessons.is_empty() {
            view.unsay(&[Role::Preview]);
        }
        view.unsay(&[Role::Instruction]);
        for lesson in lessons {
            view.say(Role::Advice, lesson);
        }
    }

    fn offer_of_names(&self, context: &Context) -> Option<String> {
        let is_nameless = self.game.seats.names() == GameSettings::UNNAMED;
        (self.is_unstarted() && is_nameless)
            .then(|| format!("Press {} to give your names.", context.label(keys::NAMES)))
    }

    /// What is special about a start that was dealt.
    fn about_the_start(&self) -> Option<String> {
        self.dealt?;
        let start = self.game.board.game().start();
        if let Some(side) = Side::ALL.into_iter().find(|&side| start.store(side) > 0) {
            let starts = self.game.board.names.does(side, "start");
            Some(format!("{starts} {} ahead.", stones(start.store(side))))
        } else if self.setup.starts_fair() {
            Some("A fair start: perfect play ends in a draw.".into())
        } else if self.setup.fair && self.setup.has_switches() {
            Some("There is no fair start under these rules, so this is the usual one.".into())
        } else {
            None
        }
    }

    /// Until the person has had a move.
    pub(super) fn cpu_may_win_at_once(&self) -> bool {
        let game = self.game.board.game();
        let has_only_watched = self.game.last_decision().is_none()
            && game.start().mover() != Some(self.game.seats.viewer());
        let is_deadly = game.ruleset().has_relays()
            && !self.setup.starts_fair()
            && self.game.seats.level().is_some_and(is_strong);
        has_only_watched && is_deadly && self.dealt.is_some()
    }
}
