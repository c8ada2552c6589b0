//! Solving a position: its best line, or a score for every pit.

use super::cpu::Cpu;
use super::problem::{Problem, Score};
use super::thinking::Thought;
use crate::cpu::limit::Limit;
use crate::engine::{Error, Pit, Position};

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
        let thought = self.think(Problem::new(position)?, limit);
        self.follow(position, &thought, thought.score().proven, limit)
    }

    /// Like [`Cpu::solve`], but the line stops at the end of the mover's turn, which is quicker.
    ///
    /// # Errors
    /// If the game is over.
    pub fn best_turn(&mut self, position: &Position, limit: &Limit) -> Result<Solution, Error> {
        let thought = self.think(Problem::new(position)?, limit);
        self.follow(position, &thought, false, limit)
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
        let (mut scores, mut pits, mut thoughts) = ([None; 6], Vec::new(), Vec::new());
        for pit in position.legal_pits() {
            let after = position.sow(self.rules, pit)?.after;
            match Problem::new(&after) {
                Ok(next) => {
                    pits.push(pit);
                    thoughts.push(Thought::new(next));
                }
                Err(_) => {
                    scores[pit.index()] = Some(Score::exact(after.margin(mover)));
                    report(&scores);
                }
            }
        }
        self.think_in_rounds(&mut thoughts, limit, |thoughts, index| {
            let thought = &thoughts[index];
            scores[pits[index].index()] =
                Some(thought.score().flipped_if(thought.problem.mover != mover));
            report(&scores);
        });
        Ok(scores)
    }

    /// The thought's turn. If it is proved, the line plays on to the end of the turn or the game.
    pub(super) fn follow(
        &mut self,
        position: &Position,
        thought: &Thought,
        to_the_end: bool,
        limit: &Limit,
    ) -> Result<Solution, Error> {
        let mut solution = thought.solution();
        let (mover, score) = (thought.problem.mover, solution.score);
        let mut position = *position;
        for &pit in &solution.line {
            position = position.sow(self.rules, pit)?.after;
        }
        while let Ok(next) = Problem::new(&position)
            && (to_the_end || next.mover == mover)
        {
            let share = next.share_for(score.flipped_if(next.mover != mover).margin);
            let pit = match self.in_book(next.board) {
                Some(bounds) => bounds.turn.first().copied(),
                None if share <= 0 => next.board.pits().next(),
                None if !score.proven && !score.at_least => None,
                None => self.solver().prove(next.board, share, limit).map(|bound| bound.pit),
            };
            let Some(pit) = pit.map(|pit| next.pit(pit)) else { break };
            solution.line.push(pit);
            position = position.sow(self.rules, pit)?.after;
        }
        Ok(solution)
    }
}

impl Thought {
    pub(super) fn solution(&self) -> Solution {
        let line: Vec<_> = self.turn().iter().map(|&pit| self.problem.pit(pit)).collect();
        Solution { best: line[0], score: self.score(), line }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::playing::book;
    use crate::engine::Rules;

    #[test]
    fn search_agrees_with_the_smallest_entries_of_the_book() {
        let mut entries: Vec<_> =
            book::entries().filter(|it| it.rules == Rules::default()).collect();
        entries.sort_by_key(|entry| Problem::new(&entry.position).unwrap().board.stones());
        let mut cpu = Cpu::new(Rules::default()).with_book(false);
        for book::Entry { position, best, margin, .. } in &entries[..3] {
            let solution = cpu.best_turn(position, &Limit::none()).unwrap();
            assert_eq!(solution.score.margin, *margin, "{position}");
            let sowing = position.sow(Rules::default(), *best).unwrap();
            let next = cpu.best_turn(&sowing.after, &Limit::none()).unwrap().score;
            assert_eq!(next.flipped_if(!sowing.goes_again()).margin, *margin, "{position}");
        }
    }
}
