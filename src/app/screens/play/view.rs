//! What is said around the board in a game.

use std::sync::LazyLock;

use mancala_tui::engine::{Side, Variant};

use super::{Origin, Play};
use crate::app::context::Context;
use crate::app::input::keys;
use crate::board::{BoardView, Tone};
use crate::model::{Outcome, Seat, over_half};
use crate::settings::{Settings, is_strong};
use crate::text::counted;
use crate::words::{self, Names};

static NAMELESS: LazyLock<[String; 2]> = LazyLock::new(|| Settings::default().game.names);

impl Play {
    pub fn view(&self, context: &Context) -> BoardView {
        if let Some(outcome) = self.outcome().filter(|_| self.is_over()) {
            return self.result(outcome, context);
        }
        let names = Names::of(&self.players);
        let mut view = if self.is_cpu_turn() {
            self.board.view(names)
        } else {
            self.board.view_for_choosing(names, context.settings.display.preview, context)
        };
        if context.settings.display.warnings && !self.is_cpu_turn() && !self.board.is_moving() {
            view.frame.marks.extend(self.board.warnings());
        }
        if self.is_cpu_turn() && !self.board.is_moving() {
            view.banner = "The CPU is thinking…".into();
        }
        if let Some(side) = self.newly_over_half() {
            let how = format!("press {} to finish", context.label(keys::FINISH_HERE));
            let after_story = view.lines.len().min(1);
            view.lines.insert(after_story, (Tone::Good, words::over_half(&view.names, side, &how)));
        }
        let is_watching = self.is_cpu_turn() || self.board.is_moving();
        if let Some(warning) = self.first_turn_warning().filter(|_| is_watching) {
            view.lines.push((Tone::Warning, warning.into()));
        } else if self.board.game().sowings().is_empty() && !self.is_cpu_turn() {
            let keys = context.label(keys::sow(self.board.variant()));
            let keys = keys
                .strip_prefix("1-")
                .map_or(format!("one of {keys}"), |last| format!("1 to {last}"));
            let aim = "Get the most stones into your store to win.";
            view.lines.insert(0, (Tone::Plain, format!("Press {keys}, or click a pit. {aim}")));
            let is_nameless = self.takes_names() && self.players.names == *NAMELESS;
            let names = is_nameless
                .then(|| format!("Press {} to give your names.", context.label(keys::NAMES)));
            view.lines
                .splice(1..1, self.about_the_start().or(names).map(|line| (Tone::Good, line)));
        }
        view
    }

    /// What is special about a start that was dealt.
    pub fn about_the_start(&self) -> Option<String> {
        let (game, wanted) = (self.board.game(), self.seen.rules);
        let (start, names) = (game.start(), Names::of(&self.players));
        let favoured = Side::ALL.into_iter().find(|&side| start.store(side) > 0);
        match favoured {
            _ if self.origin == Origin::Given => None,
            Some(side) => {
                let stones = counted(start.store(side), "stone");
                Some(format!("{} {stones} ahead.", names.does(side, "start")))
            }
            None if wanted.starts_fair() => {
                Some("A fair start: perfect play ends in a draw.".into())
            }
            None if wanted.fair && wanted.game == Variant::Kalah => {
                Some("There is no fair start under these rules, so this is the usual one.".into())
            }
            None => None,
        }
    }

    fn result(&self, outcome: Outcome, context: &Context) -> BoardView {
        let mut view = self.board.view(Names::of(&self.players));
        let (names, tally) = (&view.names, self.tally(context));
        (view.frame.active, view.frame.marks) = (None, Vec::new());
        view.outcome = Some(outcome);
        view.banner = words::result(names, outcome);

        let games = format!("Games won: {}.", words::tally(names, tally));
        let is_loss =
            matches!(outcome, Outcome::Won(side) if self.players.seat(side) != Seat::Person);
        let comfort = match self.first_turn_warning() {
            Some(_) => "Go first next time: see Settings. ",
            None if is_loss => "Good try! ",
            None => "",
        };
        let outlook = match self.offers(context).in_words(context) {
            Some(offer) if is_loss && self.first_turn_warning().is_none() => (Tone::Good, offer),
            Some(offer) if !is_loss => (Tone::Good, format!("{games} {offer}")),
            _ if self.had_head_start() && outcome == Outcome::Won(Side::South) => {
                let again = context.label(keys::REMATCH);
                (Tone::Good, format!("Well done! Press {again} to try it without the head start."))
            }
            _ => (Tone::Quiet, format!("{comfort}{games}")),
        };
        let ending = self.board.last_remark().map_or_else(|| self.ending(), String::from);
        view.lines = vec![(Tone::Plain, ending), outlook];
        view
    }

    /// Why the game is over.
    pub fn ending(&self) -> String {
        let last = self.board.game().sowings().last();
        words::ending(&Names::of(&self.players), last, self.early_end)
    }

    /// The player whose store has passed half the stones, from then until a person plays on.
    pub fn newly_over_half(&self) -> Option<Side> {
        let (shown, begun) = (self.board.sowings_shown(), self.board.sowings_begun());
        let passing = shown.iter().position(|sowing| over_half(&sowing.after).is_some())?;
        let is_news =
            begun[passing + 1..].iter().all(|it| self.players.seat(it.side) != Seat::Person);
        over_half(&shown[passing].after).filter(|_| is_news && self.mover().is_some())
    }

    /// Until the person has had a move.
    pub fn first_turn_warning(&self) -> Option<&'static str> {
        let game = self.board.game();
        let has_only_watched = game.start().mover() == Some(Side::North)
            && game.sowings().iter().all(|sowing| sowing.side == Side::North);
        let is_deadly = !game.rules().simple_mode()
            && !self.seen.rules.starts_fair()
            && matches!(self.players.opponent, Seat::Cpu(level) if is_strong(level));
        let is_dealt = self.origin != Origin::Given;
        (has_only_watched && is_deadly && is_dealt).then_some(words::FIRST_TURN_WARNING)
    }
}
