//! Solving a position: its best line, or a score for every pit.

use std::time::Duration;

use super::cpu::Cpu;
use super::problem::{Problem, Score, Thought};
use crate::cpu::limit::Limit;
use crate::engine::{Error, Pit, Position};

/// The time for each pit in the rounds that come before the last, so that all soon have a score.
const FIRST_LOOKS: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(250)];

/// The best play from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The pit to sow.
    pub best: Pit,
    /// What it leads to.
    pub score: Score,
    /// The moves that follow, starting with `best`. A limit may cut it short.
    pub line: Vec<Pit>,
}

impl Cpu {
    /// Finds the best pit and its margin. Once proven, the line runs to the end of the game;
    /// an estimate's line runs to the end of the turn.
    ///
    /// ```
    /// use mancala_tui::cpu::{Cpu, Limit};
    /// use mancala_tui::engine::{Game, Position, Rules, Side};
    ///
    /// let mut game = Game::new(Rules::default(), Position::start(2)?);
    /// let solution = Cpu::new(game.rules()).solve(game.start(), &Limit::none())?;
    /// game.play_all(&solution.line)?;
    /// assert_eq!((solution.score.margin, game.position().margin(Side::South)), (6, 6));
    /// # Ok::<(), mancala_tui::engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over.
    pub fn solve(&mut self, position: &Position, limit: &Limit) -> Result<Solution, Error> {
        let thought = self.think(&Problem::new(position)?, &limit.part(0.9));
        self.follow(position, thought, thought.is_exact, limit)
    }

    /// Like [`Cpu::solve`], but the line stops at the end of the mover's turn, which is quicker.
    ///
    /// # Errors
    /// If the game is over.
    pub fn best_turn(&mut self, position: &Position, limit: &Limit) -> Result<Solution, Error> {
        let thought = self.think(&Problem::new(position)?, &limit.part(0.8));
        self.follow(position, thought, false, limit)
    }

    /// Scores every pit, by [`Pit::index`], for the mover. An empty pit has no score. `report` is
    /// called with the scores so far each time that one is found or improved.
    ///
    /// ```
    /// use mancala_tui::cpu::{Cpu, Limit};
    /// use mancala_tui::engine::{Position, Rules};
    ///
    /// let scores = Cpu::new(Rules::default()).analyze(&Position::start(2)?, &Limit::none(), |_| {})?;
    /// assert_eq!(scores.iter().flatten().map(|score| score.margin).max(), Some(6));
    /// # Ok::<(), mancala_tui::engine::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over.
    pub fn analyze(
        &mut self,
        position: &Position,
        limit: &Limit,
        mut report: impl FnMut(&[Option<Score>; 6]),
    ) -> Result<[Option<Score>; 6], Error> {
        let mover = Problem::new(position)?.mover;
        let mut scores = [None::<Score>; 6];
        for look in FIRST_LOOKS.into_iter().map(Some).chain([None]) {
            let is_open = |pit: &Pit| {
                scores[pit.index()].is_none_or(|score| !score.proven && !limit.is_reached())
            };
            let open: Vec<_> = position.legal_pits().filter(is_open).collect();
            for (done, &pit) in open.iter().enumerate() {
                if limit.is_reached() && scores[pit.index()].is_some() {
                    break;
                }
                let share = limit.part(1.0 / (open.len() - done) as f64);
                let limit = look.map_or_else(|| share.clone(), |look| share.within(look));
                let after = position.sow(self.rules, pit)?.after;
                scores[pit.index()] = Some(match Problem::new(&after) {
                    Ok(next) => {
                        next.score(&self.think(&next, &limit)).flipped_if(next.mover != mover)
                    }
                    Err(_) => Score { margin: after.margin(mover), proven: true },
                });
                report(&scores);
            }
        }
        Ok(scores)
    }

    /// Plays on from `first`, to the end of the turn or of the game.
    pub(super) fn follow(
        &mut self,
        position: &Position,
        first: Thought,
        to_the_end: bool,
        limit: &Limit,
    ) -> Result<Solution, Error> {
        let root = Problem::new(position)?;
        let (best, score) = (root.pit(first.pit), root.score(&first));
        let mut line = vec![best];
        let mut position = position.sow(self.rules, best)?.after;
        while let Ok(next) = Problem::new(&position)
            && (to_the_end || next.mover == root.mover)
        {
            let pit = if score.proven {
                let share = next.share_for(score.flipped_if(next.mover != root.mover).margin);
                self.move_for(next.board, share, limit)
            } else {
                Some(self.think(&next, &limit.part(0.4)).pit)
            };
            let Some(pit) = pit.map(|pit| next.pit(pit)) else { break };
            line.push(pit);
            position = position.sow(self.rules, pit)?.after;
        }
        Ok(Solution { best, score, line })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::playing::book;
    use crate::engine::Rules;

    #[test]
    fn search_agrees_with_the_smallest_entries_of_the_book() {
        let mut entries: Vec<_> = book::openings().collect();
        entries.sort_by_key(|(position, ..)| Problem::new(position).unwrap().board.stones());
        let mut cpu = Cpu::new(Rules::default()).with_book(false);
        for (position, best, margin) in &entries[..3] {
            let solution = cpu.best_turn(position, &Limit::none()).unwrap();
            assert_eq!(solution.score.margin, *margin, "{position}");
            let sowing = position.sow(Rules::default(), *best).unwrap();
            let next = cpu.best_turn(&sowing.after, &Limit::none()).unwrap().score;
            assert_eq!(next.flipped_if(!sowing.goes_again()).margin, *margin, "{position}");
        }
    }
}
