//! The end of a game at this keyboard: the rival's answer, a word from the coach, and what is next.

use mancala_tui::cpu::ideas::won;
use mancala_tui::engine::Sowing;

use super::Play;
use crate::app::context::Context;
use crate::app::input::keys;
use crate::app::screens::game_screen;
use crate::board::{BoardView, Role};
use crate::coach::{Judgement, Request, Task, idea_words, judgement};
use crate::game::{Outcome, Rival, Series};
use crate::progress::{Offers, accuracy};
use crate::text::stones;

impl Play {
    /// The grades of the game as it has ended, once they have come.
    fn judgements(&self) -> Option<&[Judgement]> {
        let (game, judgements) = self.graded.as_ref()?;
        (*game == self.game.saved().identity()).then_some(judgements)
    }

    pub(super) fn grading_task(&self, context: &Context) -> Option<Task> {
        let is_wanted = self.game.mover().is_none() && self.has_cpu() && !context.is_plain;
        let is_due = is_wanted && !self.game.saved().is_a_childs() && self.judgements().is_none();
        is_due.then(|| Request::Glance.about(self.game.board.game()))
    }

    pub(super) fn take_grades(&mut self, judgements: Vec<Judgement>, context: &mut Context) {
        let saved = self.game.saved();
        context.add_note(accuracy::note(&saved, &judgements));
        self.graded = Some((saved.identity(), judgements));
    }

    pub(super) fn result(&self, outcome: Outcome, context: &Context) -> BoardView {
        let viewer = self.game.seats.viewer();
        let mut view = game_screen::result(
            &self.game,
            outcome,
            (Role::Advice, self.outlook(outcome, context)),
        );
        let has_lost = outcome == Outcome::Won(!viewer);
        if let Some(rival) =
            self.game.seats.rival().map(Rival::of).filter(|_| outcome != Outcome::Drawn)
        {
            let lines = if has_lost { &rival.win } else { &rival.loss };
            view.say(Role::Standing, rival.says(lines, self.game.board.game().sowings().len()));
        }
        let costliest = self.costliest_moment(context).filter(|_| has_lost);
        if let Some(word) = costliest.or_else(|| self.best_turn()) {
            view.say(Role::Note, word);
        }
        if self.game.series.is_none() {
            view.say(Role::Aside, game_screen::games_won(&self.game, context));
        }
        view
    }

    fn costliest_moment(&self, context: &Context) -> Option<String> {
        let moments =
            judgement::chief_moments(self.judgements()?, |side| self.game.seats.is_person(side));
        let moment = moments.first()?;
        let number = self.game.board.names.number(self.game.board.game().sowings(), moment.at);
        let idea = idea_words::title(moment.idea).to_lowercase();
        Some(format!(
            "Move {number} cost most: {idea}. Press {} to try it.",
            context.label(keys::REVIEW)
        ))
    }

    /// The person's turn that won most, of those that the coach has nothing against.
    fn best_turn(&self) -> Option<String> {
        let is_childs = self.game.saved().is_a_childs();
        let judgements = if is_childs { &[] } else { self.judgements()? };
        let viewer = self.game.seats.viewer();
        let game = self.game.board.game();
        let gain =
            |turn: &[Sowing]| won(turn, viewer) - i32::from(turn[turn.len() - 1].swept(viewer));
        let starts =
            game.turns().scan(0, |at, turn| Some((std::mem::replace(at, *at + turn.len()), turn)));
        let is_good = |&(at, turn): &(usize, &[Sowing])| {
            turn[0].side == viewer
                && judgements.iter().skip(at).take(turn.len()).all(|it| it.moment.is_none())
        };
        let (at, turn) = starts.filter(is_good).max_by_key(|(_, turn)| gain(turn))?;
        let number = self.game.board.names.number(game.sowings(), at);
        (gain(turn) > 1)
            .then(|| format!("Your best turn, at move {number}, won {}!", stones(gain(turn))))
    }

    /// The one next step, and the rematch.
    fn outlook(&self, outcome: Outcome, context: &Context) -> String {
        let saved = self.game.saved();
        let again = context.label(keys::REMATCH);
        let rematch = format!("Press {again} for a rematch.");
        let is_win = self.has_cpu() && outcome == Outcome::Won(saved.seats.viewer());
        let adapts =
            saved.counts() && saved.seats.strength().is_some() && outcome != Outcome::Drawn;
        let games = || game_screen::games_won(&self.game, context);
        match offer(self.offers(context), context) {
            _ if self.cpu_may_win_at_once() => "Go first next time: see Settings.".into(),
            Some(offer) => format!("Press {offer}, or {again} for a rematch."),
            None if saved.series.is_some_and(Series::has_another_game) => {
                format!("{} Press {again} for the next game.", games())
            }
            None if saved.series.is_some() => games(),
            None if adapts && is_win => {
                format!("The next rival will be a little stronger. {rematch}")
            }
            None if adapts => format!("The next rival will be a little gentler. {rematch}"),
            None if is_win && saved.had_head_start() => {
                format!("Press {again} to try it without the head start.")
            }
            None if self.has_cpu() => rematch,
            None => format!("Press {again} for a rematch, which the other player starts."),
        }
    }
}

/// "c to play Rusty the fox".
fn offer(offers: Offers, context: &Context) -> Option<String> {
    let Offers { harder, easier, head_start } = offers;
    let rival =
        |level| format!("{} to play {}", context.label(keys::HARDER), Rival::of(level).title());
    let ahead =
        |count| format!("{} to start {count} stones ahead", context.label(keys::HEAD_START));
    harder.or(easier).map(rival).or(head_start.map(ahead))
}
