//! What is said around the board in a game at this keyboard.

use mancala_tui::engine::{Side, Sowing};

use super::{Play, guide};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::input::keys;
use crate::app::screens::game_screen::{self, GameScreen};
use crate::board::{BoardView, Role};
use crate::game::{Clocks, Outcome, Series};
use crate::progress::Offers;
use crate::settings::{GameSettings, is_strong};
use crate::text::{either, stones};
use crate::words;

impl GameScreen for Play {
    fn game(&self) -> &CurrentGame {
        &self.game
    }

    fn view(&self, context: &Context) -> BoardView {
        match self.game.outcome() {
            Some(outcome) if self.game.is_over() => {
                game_screen::result(&self.game, outcome, self.outlook(outcome, context))
            }
            _ => self.in_play(context),
        }
    }

    fn word_rows(&self) -> u16 {
        if self.is_guided { 5 } else { 3 }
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
            view.banner = "The CPU is thinking…".into();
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
        if self.is_guided {
            self.add_guidance(&mut view);
        }
        view
    }

    /// It takes the place of the preview, and of the usual first words.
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
    fn cpu_may_win_at_once(&self) -> bool {
        let game = self.game.board.game();
        let has_only_watched = self.game.last_decision().is_none()
            && game.start().mover() != Some(self.game.seats.viewer());
        let is_deadly = game.ruleset().has_relays()
            && !self.setup.starts_fair()
            && self.game.seats.level().is_some_and(is_strong);
        has_only_watched && is_deadly && self.dealt.is_some()
    }

    /// What comes after a finished game.
    fn outlook(&self, outcome: Outcome, context: &Context) -> (Role, String) {
        let saved = self.game.saved();
        let games = game_screen::games_won(&self.game, context);
        let again = context.label(keys::REMATCH);
        let is_loss = matches!(outcome, Outcome::Won(side) if !saved.seats.is_person(side));
        let is_win = self.has_cpu() && outcome == Outcome::Won(saved.seats.viewer());
        let adapts = saved.counts() && saved.seats.strength().is_some();
        match offer(self.offers(context), context) {
            _ if self.cpu_may_win_at_once() => {
                (Role::Aside, format!("Go first next time: see Settings. {games}"))
            }
            Some(offer) if is_loss => (Role::Advice, format!("Good try! {offer}")),
            Some(offer) => (Role::Advice, format!("{games} {offer}")),
            None if saved.series.is_some_and(Series::has_another_game) => {
                (Role::Advice, format!("{games} Press {again} for the next game."))
            }
            None if saved.series.is_some() => (Role::Advice, games),
            None if adapts && is_loss => {
                (Role::Advice, format!("{games} The CPU will be a little gentler next time."))
            }
            None if adapts && is_win => {
                (Role::Advice, format!("{games} The CPU will be a little stronger next time."))
            }
            None if is_loss && saved.counts() => (Role::Aside, format!("Good try! {games}")),
            None if is_win && saved.had_head_start() => (
                Role::Advice,
                format!("Well done! Press {again} to try it without the head start."),
            ),
            None => (Role::Aside, games),
        }
    }
}

fn offer(offers: Offers, context: &Context) -> Option<String> {
    let for_level = context.label(keys::HARDER);
    let for_stones = context.label(keys::HEAD_START);
    if let Some(level) = offers.harder {
        return Some(format!("Ready for {}? Press {for_level}.", level.name()));
    }
    let easier = offers.easier.map(|level| format!("{for_level} to play {}", level.name()));
    let stones = offers.head_start.map(|it| format!("{for_stones} to start {it} stones ahead"));
    let ways: Vec<_> = easier.into_iter().chain(stones).collect();
    (!ways.is_empty()).then(|| format!("Press {}.", either(&ways)))
}
