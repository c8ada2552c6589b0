//! The top level: the best move that a second can find and, when lost, the hardest to answer.

use super::cpu::Cpu;
use super::root::Root;
use crate::cpu::estimating::node::PackedNode;
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::{Child, PackedBoard, PackedRules};

/// Enough to prove an equal extra turn from what the tables hold, and too few to delay the move.
const TIE_BREAK_NODES: u64 = 20_000;
/// The risk of a reply that gives up stones. Any number of replies, from 1 to 6, divides it.
const RISK_OF_LOSING_STONES: u32 = 60;
/// A reply that gives up the win counts for much more.
const RISK_OF_LOSING_THE_WIN: u32 = 10 * RISK_OF_LOSING_STONES;

impl Cpu {
    pub(super) fn master_move(&mut self, root: &Root, limit: &Limit) -> usize {
        let limit = limit.within(self.thinking_time);
        let state = self.think(root.clone(), &limit);
        let score = state.score();
        let best = state.turn()[0];
        let Some(PackedNode { rules, board }) = root.packed() else { return best };
        if !score.proven {
            return best;
        }
        if score.margin >= 0 {
            let limit = limit.for_nodes(TIE_BREAK_NODES);
            return self.extra_turn_for(rules, board, state.share(), &limit).unwrap_or(best);
        }
        let targets = Targets { rules, best: state.share(), draw: root.share_for(0) };
        // Nobody should wait the full second for a move that is already good enough.
        self.hardest_to_answer(board, targets, &limit.split(2)).map_or(best, |(_, pit)| pit)
    }

    /// The extra turn nearest the store that is proved to get `share`. A person would take it, so
    /// passing it up for an equal move looks like a slip.
    fn extra_turn_for(
        &mut self,
        rules: PackedRules,
        board: PackedBoard,
        share: i32,
        limit: &Limit,
    ) -> Option<usize> {
        let mut nearest = None;
        for pit in board.pits() {
            let child = board.play(rules, pit);
            if child.again && self.gets(rules, &child, share, limit) == Some(true) {
                nearest = nearest.max(Some(pit));
            }
        }
        nearest
    }

    /// Of the moves that keep the best share, the one that leaves the opponent most ways to go
    /// wrong, with that risk. `None` if time ran out.
    fn hardest_to_answer(
        &mut self,
        board: PackedBoard,
        targets: Targets,
        limit: &Limit,
    ) -> Option<(u32, usize)> {
        let mut hardest = None;
        for pit in board.pits() {
            let child = board.play(targets.rules, pit);
            if !self.gets(targets.rules, &child, targets.best, limit)? {
                continue;
            }
            let targets = Targets {
                best: targets.best - child.gain,
                draw: targets.draw - child.gain,
                ..targets
            };
            let risk = if child.pot == 0 {
                0
            } else if child.again {
                let (risk, _) = self.hardest_to_answer(child.board, targets, limit)?;
                risk
            } else {
                self.risk(child.board, targets, limit)?
            };
            hardest = hardest.max(Some((risk, pit)));
        }
        hardest
    }

    /// How badly the opponent, who moves on `board`, does by a reply picked blindly.
    fn risk(&mut self, board: PackedBoard, targets: Targets, limit: &Limit) -> Option<u32> {
        // What the opponent gets with best play, and the least that still wins for them.
        let best_share = targets.rules.pot(board) - targets.best;
        let winning_share = targets.rules.pot(board) - targets.draw + 1;
        let mut risk = 0;
        let mut replies = 0;
        for pit in board.pits() {
            let reply = board.play(targets.rules, pit);
            if !self.gets(targets.rules, &reply, best_share, limit)? {
                let still_wins = self.gets(targets.rules, &reply, winning_share, limit)?;
                risk += if still_wins { RISK_OF_LOSING_STONES } else { RISK_OF_LOSING_THE_WIN };
            }
            replies += 1;
        }
        Some(risk / replies)
    }

    /// Whether a move gets the player who made it `need` of the stones that were in play. `None` if
    /// time ran out.
    pub(super) fn gets(
        &mut self,
        rules: PackedRules,
        child: &Child,
        need: i32,
        limit: &Limit,
    ) -> Option<bool> {
        if child.gain >= need {
            return Some(true);
        }
        if child.gain + child.pot < need {
            return Some(false);
        }
        if limit.is_reached() {
            return None;
        }
        let next_share = match self.in_book(PackedNode { rules, board: child.board }) {
            Some(bounds) => bounds.least,
            None => self.solver(rules).prove(child.board, child.need(need), limit)?.share,
        };
        Some(child.share(next_share) >= need)
    }
}

/// The losing player's shares of the stones in play: with best play, and enough for a draw.
#[derive(Clone, Copy)]
struct Targets {
    rules: PackedRules,
    best: i32,
    draw: i32,
}
