//! Grades for the moves of a game.
//!
//! Positions are solved from the last to the first. Each then starts with the played move's value
//! known, and with a table full of the positions that follow it.

use std::time::Duration;

use super::analysis::Solution;
use super::cpu::Cpu;
use super::problem::{Problem, Score};
use crate::cpu::limit::Limit;
use crate::cpu::proving::solver::Proof;
use crate::engine::{Game, Pit, Side, Sowing};

/// The time for each move in a first pass, which gives every move a grade soon.
const FIRST_LOOK: Duration = Duration::from_millis(20);

/// How good one move was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Who moved.
    pub side: Side,
    /// The pit that they chose.
    pub pit: Pit,
    /// The best play instead, to the end of the turn. For a best move, it is that move alone.
    pub solution: Solution,
    /// The final margin that the move gave up.
    pub loss: i32,
    /// Whether the loss is exact. If not, it is an estimate.
    pub proven: bool,
}

impl Cpu {
    /// Grades every move of a game, finished or not, by its own rules. `report` is called with a
    /// move's index and grade each time that one is found or improved.
    ///
    /// ```
    /// use mancala_tui::cpu::{Cpu, Limit};
    /// use mancala_tui::engine::{Game, Position, Rules, parse_moves};
    ///
    /// let mut game = Game::new(Rules::default(), Position::start(3)?);
    /// game.play_all(&parse_moves("5")?)?;
    /// let grades = Cpu::new(game.rules()).review(&game, &Limit::none(), |_, _| {});
    /// assert_eq!((grades[0].loss, grades[0].proven), (0, true));
    /// # Ok::<(), mancala_tui::engine::Error>(())
    /// ```
    pub fn review(
        &mut self,
        game: &Game,
        limit: &Limit,
        mut report: impl FnMut(usize, &Grade),
    ) -> Vec<Grade> {
        if game.rules() != self.rules {
            // What this CPU has proved does not hold under the game's rules.
            return self.fresh_for(game.rules()).review(game, limit, report);
        }
        let sowings = game.sowings();
        let mut grades = vec![None::<Grade>; sowings.len()];
        for is_first_pass in [true, false] {
            let mut is_keeping_up = true;
            let slice = |index: usize, is_keeping_up: bool| match (is_first_pass, is_keeping_up) {
                (true, _) => limit.part(0.5 / (index + 1) as f64).within(FIRST_LOOK),
                (false, true) if index > 0 => limit.part(0.6),
                // Earlier positions are harder still, so they share the time for better estimates.
                (false, _) => limit.part(1.0 / (index + 1) as f64),
            };
            let mut for_south = self.final_score(game, &slice(sowings.len(), false));
            for (index, sowing) in sowings.iter().enumerate().rev() {
                let played = for_south.flipped_if(sowing.side == Side::North);
                let known = grades[index].take().map(|grade| grade.solution);
                let solution = known
                    .filter(|solution| solution.score.proven || limit.is_reached())
                    .unwrap_or_else(|| {
                        self.improve_on(sowing, played, &slice(index, is_keeping_up))
                    });
                is_keeping_up = solution.score.proven;
                let grade = grades[index].insert(Grade::new(sowing, solution, played));
                for_south = grade.solution.score.flipped_if(sowing.side == Side::North);
                report(index, grade);
            }
        }
        grades.into_iter().flatten().collect()
    }

    /// South's score in the game's last position.
    fn final_score(&mut self, game: &Game, limit: &Limit) -> Score {
        let Ok(last) = Problem::new(game.position()) else {
            return Score { margin: game.position().margin(Side::South), proven: true };
        };
        last.score(&self.think(&last, limit)).flipped_if(last.mover == Side::North)
    }

    /// The best play in place of `sowing`, which scores `played`.
    fn improve_on(&mut self, sowing: &Sowing, played: Score, limit: &Limit) -> Solution {
        let problem = Problem::new(&sowing.before).expect("a move was played from it");
        let pit = sowing.pit.sowing_order(sowing.side);
        let mut proof = Proof::trivial(problem.board);
        if played.proven {
            (proof.least, proof.pit) = (problem.share_for(played.margin), pit);
        }
        let thought = self.think_from(&problem, proof, &limit.part(0.9));
        if thought.pit == pit {
            return Solution {
                best: sowing.pit,
                score: problem.score(&thought),
                line: vec![sowing.pit],
            };
        }
        self.follow(&sowing.before, thought, false, limit).expect("a move was played from it")
    }
}

impl Grade {
    fn new(sowing: &Sowing, mut solution: Solution, played: Score) -> Self {
        let is_the_choice = solution.best == sowing.pit;
        let proven = solution.score.proven && (played.proven || is_the_choice);
        let loss = if is_the_choice { 0 } else { (solution.score.margin - played.margin).max(0) };
        if loss == 0 && !solution.score.proven {
            // The later position was searched further along this line, so its estimate is better.
            solution.score.margin = played.margin;
        }
        if loss == 0 && (proven || !solution.score.proven) {
            (solution.best, solution.line) = (sowing.pit, vec![sowing.pit]);
        }
        Self { side: sowing.side, pit: sowing.pit, solution, loss, proven }
    }
}
