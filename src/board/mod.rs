//! A game as a screen shows it: with its animation, the cursor and the hint. Every screen with a
//! board has one. The game is always up to date, and the stones catch up with it.

mod caption;
mod hint;
#[cfg(test)]
mod tests;
mod view;

use std::time::Duration;

use mancala_tui::engine::{Error, Game, Pit, Place, Position, Side, Sowing, Variant};

pub use self::caption::{Caption, Role};
use self::hint::Hint;
pub use self::view::{BoardView, Moves};
use crate::animation::{Animation, Occasion, Speed};
use crate::game::pits_of;
use crate::words::{self, Names};

/// What a person does to choose a pit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Digit(u8),
    /// Moves the cursor. A negative step is to the viewer's left.
    Step(isize),
    /// Sows the pit under the cursor.
    Sow,
    /// The mouse is over this place.
    Point(Place),
    Click(Place),
}

pub struct GameBoard {
    game: Game,
    pub names: Names,
    animation: Animation,
    /// How many rows the move list is scrolled back from its end.
    pub look_back: usize,
    cursor: Pit,
    hint: Option<Hint>,
    /// An answer to the last key, such as why a pit cannot be played.
    remark: Option<String>,
}

impl GameBoard {
    pub fn new(game: Game, names: Names) -> Self {
        let variant = game.start().variant();
        let middle = variant.pit_in_order(names.viewer, (variant.pits().len() - 1) / 2);
        let mut board = Self {
            animation: Animation::at_end_of(&game),
            game,
            names,
            look_back: 0,
            cursor: middle.expect("a row has a middle"),
            hint: None,
            remark: None,
        };
        board.start_choice();
        board
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn variant(&self) -> Variant {
        self.position().variant()
    }

    /// The sowings that the stones have shown or are showing.
    pub fn sowings_begun(&self) -> &[Sowing] {
        &self.game.sowings()[..self.animation.shown() + usize::from(self.is_moving())]
    }

    pub fn is_moving(&self) -> bool {
        self.animation.shown() < self.game.sowings().len()
    }

    /// Whether the stones show something for the first time, which costs nobody time.
    pub fn is_showing_news(&self) -> bool {
        self.is_being_watched() && !self.animation.is_replaying
    }

    /// The sowings that the stones have shown to their end.
    pub fn sowings_shown(&self) -> &[Sowing] {
        &self.game.sowings()[..self.animation.shown()]
    }

    pub fn position_shown(&self) -> &Position {
        self.sowings_shown().last().map_or(self.game.start(), |sowing| &sowing.after)
    }

    pub fn is_animating(&self) -> bool {
        self.is_moving() || self.animation.is_celebrating()
    }

    /// Whether the CPU should wait. It lets a capture sink in, but goes straight on to an extra
    /// turn.
    pub fn is_being_watched(&self) -> bool {
        self.is_moving()
            || self.animation.celebration().is_some_and(|it| it.occasion == Occasion::Capture)
    }

    pub fn celebrate(&mut self, occasion: Occasion, side: Side) {
        self.animation.end_with(occasion, side);
    }

    pub fn moves(&self) -> Moves<'_> {
        Moves {
            sowings: self.sowings_begun(),
            shown: self.animation.shown(),
            look_back: self.look_back,
            current: None,
        }
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        self.remark = Some(remark.into());
    }

    /// Asks a question, unless the screen is asking it already. To be asked twice is a yes.
    pub fn is_confirmed(&mut self, question: &str) -> bool {
        let was_asking = self.take_remark().is_some_and(|remark| remark == question);
        if !was_asking {
            self.remark(question);
        }
        was_asking
    }

    pub fn take_remark(&mut self) -> Option<String> {
        self.remark.take()
    }

    pub fn last_remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    /// Moves the cursor or sows a pit, for the person whose turn it is. Returns a pit that it
    /// sowed.
    pub fn choose(&mut self, choice: Choice) -> Option<Pit> {
        let mover = self.position().mover()?;
        match choice {
            Choice::Step(step) => self.step_cursor(step),
            Choice::Point(Place::Pit(side, pit)) if side == mover && pit != self.cursor => {
                self.aim_at(pit);
            }
            Choice::Point(_) => {}
            Choice::Sow => return self.sow(self.cursor),
            Choice::Click(Place::Pit(side, pit)) if side == mover => return self.sow(pit),
            Choice::Click(place) => {
                let place = self.names.place(place);
                let own = self.names.whose(mover);
                self.remark(format!("That is {place}. Choose a pit in {own} row."));
            }
            Choice::Digit(digit) => {
                let mut pits = self.variant().pits();
                let last = pits.len();
                if let Some(pit) =
                    pits.find(|&pit| self.names.key(mover, pit) == usize::from(digit))
                {
                    return self.sow(pit);
                }
                self.remark(format!("There is no pit {digit}. The pits are 1 to {last}."));
            }
        }
        None
    }

    /// To the next pit that may be sown, going round at the ends.
    fn step_cursor(&mut self, step: isize) {
        let is_upward = (step > 0) == (self.names.viewer == Side::South);
        let mut pits: Vec<_> = self.position().legal_pits().collect();
        if !is_upward {
            pits.reverse();
        }
        let is_beyond = |&&pit: &&Pit| pit != self.cursor && (pit > self.cursor) == is_upward;
        self.aim_at(*pits.iter().find(is_beyond).unwrap_or(&pits[0]));
    }

    pub fn aim_at(&mut self, pit: Pit) {
        self.suggest(pit);
        self.remark = None;
    }

    /// Moves the cursor without the player asking, so the answer to their last key stays.
    pub fn suggest(&mut self, pit: Pit) {
        self.cursor = pit;
    }

    fn refusal(&self, pit: Pit, error: &Error) -> String {
        words::refusal(&self.names.pit(self.position().mover().unwrap_or(Side::South), pit), error)
    }

    /// Whether some pit may not be sown because it would leave the other row empty.
    pub fn must_feed(&self) -> bool {
        self.position().pits().any(|pit| matches!(self.game.preview(pit), Err(Error::MustFeed(_))))
    }

    fn sow(&mut self, pit: Pit) -> Option<Pit> {
        let sowing = match self.game.play(pit) {
            Ok(sowing) => sowing,
            Err(error) => {
                self.remark(self.refusal(pit, &error));
                return None;
            }
        };
        let rest = self.hint.take().and_then(|hint| hint.after(sowing));
        self.cursor = pit;
        self.animation.is_demonstrating = false;
        self.start_choice();
        self.hint = rest;
        self.aim_at_hint();
        Some(pit)
    }

    /// Plays legal moves that the person did not choose, showing each pit before it is sown.
    pub fn demonstrate(&mut self, pits: &[Pit]) {
        self.game.play_all(pits).expect("these moves come from the CPU or from a game");
        self.animation.is_demonstrating = true;
        self.start_choice();
    }

    /// Takes back all but the first `kept` sowings, and returns their pits in order.
    pub fn rewind(&mut self, kept: usize) -> Vec<Pit> {
        let undone = pits_of(&self.game.sowings()[kept..]);
        for _ in &undone {
            self.game.undo();
        }
        self.animation.show_from(&self.game, kept);
        self.cursor = undone.first().copied().unwrap_or(self.cursor);
        self.start_choice();
        undone
    }

    /// Becomes this game. Moves that it lacks are taken back at once, and new ones are shown.
    pub fn show(&mut self, game: &Game) {
        if !self.game.starts_as(game) {
            *self = Self::new(game.clone(), self.names.clone());
        }
        let pairs = self.game.sowings().iter().zip(game.sowings());
        let shared = pairs.take_while(|(own, other)| own.pit == other.pit).count();
        if shared < self.game.sowings().len() {
            self.rewind(shared);
        }
        if shared < game.sowings().len() {
            self.demonstrate(&pits_of(&game.sowings()[shared..]));
        }
    }

    pub fn replay_turn(&mut self) {
        let turn_length = self.game.turns().next_back().map(<[_]>::len);
        match turn_length {
            Some(length) => {
                self.animation.show_from(&self.game, self.game.sowings().len() - length)
            }
            None => self.remark("There is no turn to replay yet."),
        }
        self.animation.is_demonstrating = true;
        self.animation.is_replaying = true;
    }

    fn start_choice(&mut self) {
        let distance = |pit: &Pit| pit.index().abs_diff(self.cursor.index());
        self.cursor = self.position().legal_pits().min_by_key(distance).unwrap_or(self.cursor);
        self.hint = None;
        self.remark = None;
        self.look_back = 0;
        self.animation.is_replaying = false;
    }

    pub fn advance(&mut self, passed: Duration, speed: Speed) {
        self.animation.advance(&self.game, passed, speed);
    }

    /// Skips to the end of every animation.
    pub fn finish(&mut self) {
        self.animation.finish(&self.game);
    }
}
