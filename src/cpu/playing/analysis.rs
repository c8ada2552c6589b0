//! Solving a position: its best line, or a score for every pit.

use std::cmp::Reverse;

use super::cpu::Cpu;
use super::root::Root;
use super::search_state::SearchState;
use super::solution::{Certainty, Score, Solution};
use crate::cpu::estimating::node::PackedNode;
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::Child;
use crate::cpu::proving::question::{Question, Rigor};
use crate::cpu::proving::solver::Bounds;
use crate::engine::{Error, Game, Pit, Position};

/// Enough to settle a tie late in a game, where ties are common, and too few to slow a line down.
const PLAINER_TURN_NODES: u64 = 1_000;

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
        self.solve_in(&self.game_from(position), limit)
    }

    /// [`Cpu::solve`] for a game's last position.
    ///
    /// # Errors
    /// If the game is over.
    pub fn solve_in(&mut self, game: &Game, limit: &Limit) -> Result<Solution, Error> {
        let state = self.think(Root::new(game)?, limit);
        self.follow(game, &state, state.score().proven, limit)
    }

    /// Like [`Cpu::solve`], but the line stops at the end of the mover's turn, which is quicker.
    ///
    /// # Errors
    /// If the game is over.
    pub fn best_turn(&mut self, position: &Position, limit: &Limit) -> Result<Solution, Error> {
        self.best_turn_in(&self.game_from(position), limit)
    }

    /// [`Cpu::best_turn`] for a game's last position.
    ///
    /// # Errors
    /// If the game is over.
    pub fn best_turn_in(&mut self, game: &Game, limit: &Limit) -> Result<Solution, Error> {
        let state = self.think(Root::new(game)?, limit);
        self.follow(game, &state, false, limit)
    }

    /// Proves only whether the mover's final margin is at least `target`, which can be far quicker
    /// than finding it. The solution's `bounds` give the answer, unless `limit` came first.
    ///
    /// # Errors
    /// If the game is over.
    pub fn decide_in(
        &mut self,
        game: &Game,
        target: i16,
        limit: &Limit,
    ) -> Result<Solution, Error> {
        let mut state = SearchState::new(Root::new(game)?);
        let share = state.root.share_for(target.into());
        state.target = Some(share);
        self.think_on(&mut state, limit, limit);
        // An estimate may promise more, but only the proved turn is sure to reach the target.
        if state.proved.least >= share && !state.proved.turn.is_empty() {
            state.estimate = None;
        }
        self.follow(game, &state, state.score().proven, limit)
    }

    /// Scores every pit for the mover, by [`Pit::index`]. A pit has no score if it may not be sown,
    /// or if this game's board does not have it. `report` is called with the scores so far each
    /// time that one is found or improved.
    ///
    /// ```
    /// use mancala_tui::cpu::{Cpu, Limit};
    /// use mancala_tui::engine::{Position, Rules};
    ///
    /// let mut cpu = Cpu::new(Rules::default());
    /// let scores = cpu.analyze(&Position::start(2)?, &Limit::none(), |_| {})?;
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
        report: impl FnMut(&[Option<Score>; Pit::MOST]),
    ) -> Result<[Option<Score>; Pit::MOST], Error> {
        self.analyze_in(&self.game_from(position), limit, report)
    }

    /// [`Cpu::analyze`] for a game's last position.
    ///
    /// # Errors
    /// If the game is over.
    pub fn analyze_in(
        &mut self,
        game: &Game,
        limit: &Limit,
        mut report: impl FnMut(&[Option<Score>; Pit::MOST]),
    ) -> Result<[Option<Score>; Pit::MOST], Error> {
        let mover = Root::new(game)?.mover;
        let mut scores = [None; Pit::MOST];
        // The pits that leave the game in play, and the search that follows each.
        let mut pits = Vec::new();
        let mut states = Vec::new();
        let mut trial = game.clone();
        for pit in game.position().legal_pits() {
            trial.play(pit)?;
            match Root::new(&trial) {
                Ok(next) => {
                    pits.push(pit);
                    states.push(SearchState::new(next));
                }
                Err(_) => {
                    scores[pit.index()] = Some(Score::exact(trial.position().margin(mover)));
                    report(&scores);
                }
            }
            trial.undo();
        }
        self.think_in_rounds(&mut states, limit, |states, index| {
            let state = &states[index];
            let score = state.score().flipped_if(state.root.mover != mover);
            scores[pits[index].index()] = Some(score);
            report(&scores);
        });
        Ok(scores)
    }

    /// The turn that was found. If it is proved, the line plays on to the end of the turn or the
    /// game.
    pub(super) fn follow(
        &mut self,
        game: &Game,
        state: &SearchState,
        to_the_end: bool,
        limit: &Limit,
    ) -> Result<Solution, Error> {
        let mut solution = state.solution();
        let score = solution.score;
        if matches!(score.certainty(), Certainty::Estimate { .. }) {
            return Ok(solution);
        }
        let mover = state.root.mover;
        let mut game = game.clone();
        // The sowings that are known to come next.
        let mut turn = state.turn().to_vec();
        solution.line.clear();
        while let Ok(next) = Root::new(&game)
            && (to_the_end || next.mover == mover)
        {
            let share = next.share_for(score.flipped_if(next.mover != mover).margin);
            if turn.is_empty() {
                let Some(order) = self.move_for(&next, share, limit) else { break };
                turn.push(order);
            }
            if score.proven
                && let Some(plainer) = self.plainer_turn(&next, share, turn[0], limit)
            {
                turn = plainer;
            }
            let pit = next.pit(turn.remove(0));
            game.play(pit)?;
            solution.line.push(pit);
        }
        solution.best = solution.line[0];
        Ok(solution)
    }

    /// A turn that also gets `share`, and whose first move a person would see before `proved`: an
    /// extra turn, or else more stones at once. The proof's own was only the quickest to prove.
    fn plainer_turn(
        &mut self,
        root: &Root,
        share: i32,
        proved: usize,
        limit: &Limit,
    ) -> Option<Vec<usize>> {
        let packed @ PackedNode { rules, board } = root.packed()?;
        if self.in_book(packed).is_some() {
            return None;
        }
        let plainness = |child: &Child| (child.again, child.gain);
        let mut moves: Vec<_> = board.pits().map(|pit| (pit, board.play(rules, pit))).collect();
        let to_beat = plainness(&board.play(rules, proved));
        moves.retain(|(_, child)| plainness(child) > to_beat);
        moves.sort_by_key(|(_, child)| Reverse(plainness(child)));
        let limit = limit.for_nodes(PLAINER_TURN_NODES);
        let is_as_good =
            |(_, child): &(_, Child)| self.gets(rules, child, share, &limit) == Some(true);
        let (pit, child) = moves.into_iter().find(is_as_good)?;

        let mut rest = Bounds::trivial(child.pot);
        if child.again && share > child.gain {
            let need = child.need(share);
            let question = Question::new(rules, child.board, need, Rigor::Proof);
            self.solver(rules).ask(question, &mut rest, &limit)?;
        }
        Some([pit].into_iter().chain(rest.turn).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::estimating::trained_networks::Family;
    use crate::cpu::playing::book;
    use crate::engine::Rules;

    #[test]
    fn search_agrees_with_the_smallest_entries_of_the_book() {
        for family in [Family::Capture, Family::Mangala] {
            let mut entries = book::entries(family);
            entries.retain(|entry| entry.game.rules() == Rules::default());
            entries.sort_by_key(|entry| Root::new(&entry.game).unwrap().stones);
            let mut cpu = Cpu::new(Rules::default()).with_book(false);
            for book::Entry { game, best, margin } in &entries[..3] {
                let position = game.position();
                let solution = cpu.best_turn(position, &Limit::none()).unwrap();
                assert_eq!(solution.score.margin, *margin, "{position}");
                let sowing = position.sow(Rules::default(), *best).unwrap();
                let next = cpu.best_turn(&sowing.after, &Limit::none()).unwrap().score;
                assert_eq!(next.flipped_if(!sowing.goes_again()).margin, *margin, "{position}");
            }
        }
    }
}
