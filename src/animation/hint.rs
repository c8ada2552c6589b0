//! A hint on the board: first an idea, and at a second asking the pit.

use mancala_tui::engine::{Pit, Sowing};

use super::AnimatedBoard;
use crate::coach::{self, Advice, Question, Task};

pub struct Hint {
    /// Once the CPU has answered. A better answer may replace it.
    pub advice: Option<Advice>,
    pub shows_pit: bool,
}

impl Hint {
    /// Whoever follows a hint into an extra turn keeps the rest of it.
    pub fn after(self, sowing: &Sowing) -> Option<Self> {
        let mut solution = self.advice.filter(|_| self.shows_pit && sowing.goes_again())?.solution;
        (solution.line.remove(0) == sowing.pit).then_some(())?;
        solution.best = *solution.line.first()?;
        let advice = Advice { solution, runner_up: None, is_final: true };
        Some(Self { advice: Some(advice), shows_pit: true })
    }
}

impl AnimatedBoard {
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

    /// Whether someone was waiting for it.
    pub fn cancel_hint(&mut self) -> bool {
        self.hint.take().is_some_and(|hint| hint.advice.is_none())
    }

    pub fn hint_task(&self) -> Option<Task> {
        let is_final = self.hint.as_ref()?.advice.as_ref().is_some_and(|advice| advice.is_final);
        (!is_final).then(|| Question::Hint.about(&self.game))
    }

    pub fn give_hint(&mut self, advice: Advice) {
        let Some(hint) = &mut self.hint else { return };
        // The cursor moves under someone's fingers only the first time.
        if hint.advice.replace(advice).is_none() {
            self.aim_at_hint();
        }
    }

    pub fn aim_at_hint(&mut self) {
        if let Some(Hint { advice: Some(advice), shows_pit: true }) = &self.hint {
            self.cursor = advice.solution.best;
        }
    }

    /// The lines that the hint compares, from the best.
    pub fn hint_lines(&self) -> Vec<Vec<Pit>> {
        let Some(Hint { advice: Some(advice), .. }) = &self.hint else { return Vec::new() };
        let runner_up = advice.runner_up.iter().map(|(line, _)| line.clone());
        [advice.solution.line.clone()].into_iter().chain(runner_up).collect()
    }

    /// `more` is how to ask for the pit.
    pub fn hint_in_words(&self, more: &str) -> Option<String> {
        let hint = self.hint.as_ref()?;
        let advice = hint.advice.as_ref()?;
        Some(if hint.shows_pit {
            coach::hint(&self.game, advice, &self.names)
        } else {
            format!("{} {more} again for the pit.", coach::idea(&self.game, advice, &self.names))
        })
    }
}
