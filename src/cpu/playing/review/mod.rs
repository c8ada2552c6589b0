//! Grades for the moves of a game.
//!
//! Positions are solved from the last to the first. Each then starts with the played move's value
//! known, and with a table full of the positions that follow it.

mod estimates;
mod grade;

use std::ops::Range;

pub use self::grade::{Grade, Verdict};
use super::cpu::Cpu;
use super::root::Root;
use super::search_state::SearchState;
use super::solution::Score;
use crate::cpu::estimating::chance;
use crate::cpu::limit::Limit;
use crate::engine::{Game, Pit, Sowing};

/// Against a limit, no earlier move of a game with cycles can be proved.
const LAST_MOVES_PROVED: usize = 12;
/// The proofs of those last moves get one of so many parts of the time that the estimates leave.
const PROOF_PARTS: usize = 4;

impl Cpu {
    /// Grades every move of a game, finished or not, by its own rules. `report` is called with a
    /// move's index and grade each time that one is found or improved. It goes on until every
    /// grade is proven, or until `limit`. In Oware and Toguz Kumalak it sizes its searches by the
    /// limit, and may end well before that.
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
        if !game.start().variant().has_cycles() {
            return self.prove_from_the_end(game, 0, limit, report);
        }
        let mut grades = estimates::grades(game, self, limit, |grades| {
            grades.iter().enumerate().for_each(|(index, grade)| report(index, grade));
        });
        let is_endless = limit.remaining().is_none() && limit.nodes_left().is_none();
        let first = if is_endless { 0 } else { grades.len().saturating_sub(LAST_MOVES_PROVED) };
        self.prove_from_the_end(game, first, &limit.split(PROOF_PARTS), |index, grade| {
            if grade.proven {
                report(index, grade);
                grades[index] = grade.clone();
            }
        });
        grades
    }

    /// The grades of the moves from `first` on.
    fn prove_from_the_end(
        &mut self,
        game: &Game,
        first: usize,
        limit: &Limit,
        mut report: impl FnMut(usize, &Grade),
    ) -> Vec<Grade> {
        let mut report = |index, grade: &Grade| report(first + index, grade);
        let sowings = &game.sowings()[first..];
        let mut states = states_from_the_end(game, first);
        let mut grades: Vec<Option<Grade>> = vec![None; sowings.len()];
        let mut regrade = |states: &mut [SearchState], moves: Range<usize>| {
            for index in moves.rev() {
                let (later, earlier) = states.split_at_mut(states.len() - 1 - index);
                let before = &mut earlier[0];
                let Some(played) = played_score(&sowings[index], later.last()) else { continue };
                raise_floor(before, sowings[index].pit, played);
                if !before.has_begun() {
                    continue;
                }
                let grade = Grade::new(&sowings[index], played, before, later.last());
                if grades[index].as_ref() != Some(&grade) {
                    report(index, &grade);
                    grades[index] = Some(grade);
                }
            }
        };
        self.think_in_rounds(&mut states, limit, |states, latest| {
            // That state is of the position after one move and before the next.
            let moves_made = states.len() - 1 - latest;
            regrade(states, moves_made.saturating_sub(1)..sowings.len().min(moves_made + 1));
        });
        // A floor from the move after it can settle a state, which then gets no further slice.
        regrade(&mut states, 0..sowings.len());
        let mut grades: Vec<_> = grades.into_iter().flatten().collect();
        if first == 0 {
            self.finish_turns(&mut grades, game, &states, limit, report);
        }
        grades
    }

    /// Plays each better move on to the end of its turn, since the book gives only one sowing.
    fn finish_turns(
        &mut self,
        grades: &mut [Grade],
        game: &Game,
        states: &[SearchState],
        limit: &Limit,
        mut report: impl FnMut(usize, &Grade),
    ) {
        let mut earlier = game.up_to(0);
        for (index, (grade, state)) in grades.iter_mut().zip(states.iter().rev()).enumerate() {
            if grade.loss > 0
                && let Ok(solution) = self.follow(&earlier, state, false, limit)
                && solution != grade.solution
            {
                grade.solution = solution;
                report(index, grade);
            }
            earlier.play(grade.pit).expect("the move was played in the game");
        }
    }
}

/// A new search for each position that has a mover, from the last to the one before move `first`.
fn states_from_the_end(game: &Game, first: usize) -> Vec<SearchState> {
    let mut game = game.clone();
    let mut states = Vec::new();
    loop {
        if let Ok(root) = Root::new(&game) {
            states.push(SearchState::new(root));
        }
        if game.sowings().len() == first {
            return states;
        }
        game.undo();
    }
}

/// What a move gets the player who made it, once the search `after` it has begun. A move that
/// ends the game has no search after it.
fn played_score(sowing: &Sowing, after: Option<&SearchState>) -> Option<Score> {
    match after {
        Some(after) if !after.has_begun() => None,
        Some(after) => Some(after.score().flipped_if(after.root.mover != sowing.side)),
        None => Some(Score::exact(sowing.after.margin(sowing.side))),
    }
}

/// What a move is proved to get is a floor for the position before it.
fn raise_floor(before: &mut SearchState, pit: Pit, played: Score) {
    let share = before.root.share_for(played.margin);
    if played.proven && (share > before.proved.least || before.proved.turn.is_empty()) {
        before.proved.least = share;
        before.proved.turn = vec![before.root.sowing_order(pit)];
    }
}

impl Grade {
    /// The grade of a move that gets `played`, from the searches before and after it.
    fn new(
        sowing: &Sowing,
        played: Score,
        before: &SearchState,
        after: Option<&SearchState>,
    ) -> Self {
        let mut solution = before.solution();
        let best = solution.score;
        let is_the_choice = solution.best == sowing.pit && (best.proven || !played.proven);
        let proven = best.proven && (played.proven || is_the_choice);
        let loss = if is_the_choice { 0 } else { (best.margin - played.margin).max(0) };
        if loss == 0 && !best.proven {
            // The later position was searched further along this line, so its estimate is better.
            solution.score.margin = played.margin;
        }
        if loss == 0 && (proven || !best.proven) {
            solution.best = sowing.pit;
            solution.line = vec![sowing.pit];
        }
        let sequel = after.map(|after| after.solution().line).unwrap_or_default();
        let margins = [solution.score.margin, solution.score.margin - loss];
        let stones = sowing.before.stones_in_play();
        let chances = margins.map(|margin| match proven {
            true => chance::certain(margin),
            false => chance::in_percent(sowing.before.variant(), margin.into(), stones),
        });
        Self { side: sowing.side, pit: sowing.pit, solution, loss, chances, proven, sequel }
    }
}
