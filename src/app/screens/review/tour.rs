//! The first page of a review: the player's moments, one at a time. Each asks for a better move,
//! and then plays both lines.

use std::time::Duration;

use mancala_tui::cpu::ideas::Moment;
use mancala_tui::engine::{Game, Place};

use crate::animation::{Mark, Speed};
use crate::app::context::Context;
use crate::app::input::keys::{self, Binding};
use crate::board::{BoardView, Choice, GameBoard, Role};
use crate::coach::{idea_words, sentences};
use crate::game::{MoveTree, pits_of};
use crate::words::Names;

/// For how long the end of the played line stays, before the better one starts.
const PAUSE: Duration = Duration::from_millis(1400);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Asking,
    /// With how long its end has been in view, if the better line follows by itself.
    Played(Option<Duration>),
    Better,
}

pub struct Tour {
    /// Never empty.
    moments: Vec<Moment>,
    place: usize,
    pub board: GameBoard,
    stage: Stage,
    has_found_it: bool,
}

impl Tour {
    pub fn new(game: &Game, moments: Vec<Moment>, names: &Names) -> Option<Self> {
        let board = GameBoard::new(game.up_to(moments.first()?.at), names.clone());
        Some(Self { moments, place: 0, board, stage: Stage::Asking, has_found_it: false })
    }

    pub fn moment(&self) -> &Moment {
        &self.moments[self.place]
    }

    /// Deeper thought may change the moments to come, but not those that the player has seen.
    pub fn revise(&mut self, moments: Vec<Moment>) {
        let most = moments.len().max(self.place + 1);
        self.moments.truncate(self.place + 1);
        let seen = Vec::from_iter(self.moments.iter().map(|it| it.at));
        self.moments.extend(moments.into_iter().filter(|it| !seen.contains(&it.at)));
        self.moments.truncate(most);
    }

    pub fn is_asking(&self) -> bool {
        self.stage == Stage::Asking
    }

    /// Returns whether there is a moment that far from this one.
    pub fn step(&mut self, step: isize, game: &Game) -> bool {
        let place = self.place.checked_add_signed(step).filter(|&it| it < self.moments.len());
        let Some(place) = place else { return false };
        self.place = place;
        self.board = GameBoard::new(game.up_to(self.moment().at), self.board.names.clone());
        self.stage = Stage::Asking;
        self.has_found_it = false;
        true
    }

    pub fn choose(&mut self, choice: Choice) {
        if !self.is_asking() {
            return;
        }
        let Some(pit) = self.board.choose(choice) else { return };
        let moment = self.moment().clone();
        let name = self.board.names.pit(moment.mover(), pit);
        self.board.rewind(moment.at);
        if pit == moment.better[0].pit {
            self.has_found_it = true;
            return self.show_both();
        }
        let rival = Moment::between(self.board.game(), &[pit], &[moment.played[0].pit]);
        self.board.remark(match rival {
            _ if pit == moment.played[0].pit => format!("Pit {name} is the move that was played."),
            Some(_) => format!("Pit {name} does more at first, too. Look for another."),
            None => format!("Not pit {name}. Try again."),
        });
    }

    pub fn show_both(&mut self) {
        self.show(Stage::Played(Some(Duration::ZERO)));
    }

    pub fn show_played(&mut self) {
        self.show(Stage::Played(None));
    }

    pub fn show_better(&mut self) {
        self.show(Stage::Better);
    }

    fn show(&mut self, stage: Stage) {
        let Moment { at, played, better, .. } = self.moment();
        let line = pits_of(if stage == Stage::Better { better } else { played });
        self.board.rewind(*at);
        self.board.demonstrate(&line);
        self.stage = stage;
    }

    pub fn is_pausing(&self) -> bool {
        matches!(self.stage, Stage::Played(Some(_)))
    }

    pub fn pass_time(&mut self, passed: Duration, speed: Speed) {
        let Stage::Played(Some(rested)) = &mut self.stage else { return };
        if !self.board.is_moving() {
            *rested += passed;
        }
        if *rested >= PAUSE || speed == Speed::Instant {
            self.show_better();
        }
    }

    /// Both lines, with the cursor where they part.
    pub fn tree(&self) -> MoveTree {
        let mut tree = MoveTree::of(&self.board.game().up_to(self.moment().at));
        tree.add_line(&pits_of(&self.moment().played));
        tree.add_line(&pits_of(&self.moment().better));
        tree
    }

    pub fn bindings(&self) -> Vec<Binding> {
        use keys::*;
        match self.stage {
            Stage::Asking => vec![sow(self.board.variant()), AIM, SOW_CHOSEN, REVEAL, SKIP],
            _ => vec![NEXT_MOMENT, LEARN, SHOW_PLAYED, SHOW_BETTER, SKIP.unlisted()],
        }
    }

    /// "Moment 1 of 3".
    pub fn title(&self) -> String {
        format!("Moment {} of {}", self.place + 1, self.moments.len())
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let moment @ Moment { at, idea, played, better } = self.moment();
        let names = &self.board.names;
        if self.is_asking() {
            let mut view = self.board.view_for_choosing(false, "");
            let number = names.number(self.board.game().sowings(), *at);
            let pit = names.sown(&played[0]);
            view.banner = format!("Move {number}: find a better move than pit {pit}");
            view.frame.marks.retain(|&(_, mark)| mark == Mark::Cursor);
            view.frame.marks.push((Place::Pit(moment.mover(), played[0].pit), Mark::Played));
            view.hush();
            let advice = idea_words::advice(*idea, names.has_short_words);
            let answer = context.label(keys::REVEAL);
            view.say(
                Role::Instruction,
                format!("A clue: {advice}. Press {answer} for the answer."),
            );
            return view;
        }
        let mut view = self.board.view();
        view.frame.active = None;
        view.hush();
        let praise = if self.has_found_it { "Right! " } else { "" };
        let [played_words, better_words] = sentences::of(moment, names);
        if self.stage != Stage::Better {
            view.banner = format!("{praise}First, what pit {} leads to", names.sown(&played[0]));
            view.say(Role::Fault, played_words);
            return view;
        }
        view.banner =
            format!("{praise}{}: pit {}", idea_words::title(*idea), names.sown(&better[0]));
        let [worse, best] = [played, better].map(|line| sentences::counts(line, names));
        view.say(Role::Line, format!("{worse}   │   {best}"));
        view.say(Role::Answer, format!("{played_words} {better_words}"));
        view
    }
}
