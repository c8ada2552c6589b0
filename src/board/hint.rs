//! A hint on the board: first an idea, and at a second asking the pit.

use mancala_tui::engine::Sowing;

use super::GameBoard;
use crate::coach::{Advice, Request, Task};
use crate::game::{MoveTree, pits_of};

pub struct Hint {
    /// Once the CPU has answered. A better answer may replace it.
    pub advice: Option<Advice>,
    pub shows_pit: bool,
}

impl Hint {
    /// Whoever follows a hint into an extra turn keeps the rest of it.
    pub fn after(self, sowing: &Sowing) -> Option<Self> {
        let Advice { mut solution, .. } = self.advice?;
        if !self.shows_pit || !sowing.goes_again() || solution.best != sowing.pit {
            return None;
        }
        solution.line.remove(0);
        solution.best = *solution.line.first()?;
        Some(Self { advice: Some(Advice::bare(solution)), shows_pit: true })
    }
}

impl GameBoard {
    pub fn want_hint(&mut self) {
        match &mut self.hint {
            Some(hint) => hint.shows_pit = true,
            None if self.game.position().mover().is_none() => {}
            None => self.hint = Some(Hint { advice: None, shows_pit: false }),
        }
        self.remark = None;
        self.aim_at_hint();
    }

    pub fn awaits_hint(&self) -> bool {
        self.hint.as_ref().is_some_and(|hint| hint.advice.is_none())
    }

    pub fn cancel_hint(&mut self) {
        self.hint = None;
    }

    pub fn hint_task(&self) -> Option<Task> {
        let is_final = self.hint.as_ref()?.advice.as_ref().is_some_and(|advice| advice.is_final);
        (!is_final).then(|| Request::Hint.about(&self.game))
    }

    pub fn give_hint(&mut self, advice: Advice) {
        let Some(hint) = &mut self.hint else { return };
        // The cursor moves under someone's fingers only the first time.
        let is_first = hint.advice.is_none();
        hint.shows_pit |= advice.moment.is_none();
        hint.advice = Some(advice);
        if is_first {
            self.aim_at_hint();
        }
    }

    pub fn aim_at_hint(&mut self) {
        if let Some(Hint { advice: Some(advice), shows_pit: true }) = &self.hint {
            self.cursor = advice.solution.best;
        }
    }

    /// The game, with the cursor at its end and the lines that the hint compares after that.
    pub fn tree_with_hint(&self) -> MoveTree {
        let mut tree = MoveTree::of(&self.game);
        if let Some(Hint { advice: Some(advice), .. }) = &self.hint {
            tree.add_line(&advice.solution.line);
            if let Some(moment) = &advice.moment {
                tree.add_line(&pits_of(&moment.better));
                tree.add_line(&pits_of(&moment.played));
            }
        }
        tree
    }

    /// `more` is how to ask for the pit.
    pub fn hint_in_words(&self, more: &str) -> Option<String> {
        let hint = self.hint.as_ref()?;
        let advice = hint.advice.as_ref()?;
        Some(match advice.nudge(&self.names) {
            Some(nudge) if !hint.shows_pit => format!("{nudge} {more} again for the pit."),
            _ => advice.in_words(&self.game, &self.names),
        })
    }
}
