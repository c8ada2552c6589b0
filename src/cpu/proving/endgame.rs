//! The exact share of every board with few stones in play.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::board_table::{BoardTable, Contents};
use crate::cpu::packed_board::{PackedBoard, PackedRow};

pub type Endgame = BoardTable<Shares, 6>;

/// The mover's share. The first row is the mover's.
pub struct Shares;

impl Contents<6> for Shares {
    const CELLS: usize = 1;
    const IS_SYMMETRIC: bool = true;

    #[inline(always)]
    fn solve(endgame: &Endgame, first: PackedRow, second: PackedRow) {
        endgame.solve(PackedBoard { mine: first, theirs: second });
        endgame.solve(PackedBoard { mine: second, theirs: first });
    }
}

impl Endgame {
    /// The cell that holds the mover's share.
    #[inline(always)]
    pub fn cell(&self, board: PackedBoard) -> &AtomicU8 {
        self.nth_cell(board.mine, board.theirs, 0)
    }

    #[inline(always)]
    fn solve(&self, board: PackedBoard) {
        let mut best = 0;
        for pit in board.pits() {
            let child = board.play(self.rules, pit);
            let next_share = self.cell(child.board).load(Relaxed);
            best = best.max(child.share(next_share.into()));
        }
        self.cell(board).store(best as u8, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::limit::Limit;
    use crate::cpu::packed_board::PackedRules;
    use crate::cpu::proving::rows::rows;

    #[test]
    fn every_cell_is_the_best_of_its_children_even_after_an_interrupted_build() {
        let stopped = Limit::none();
        stopped.stop();
        for rules in PackedRules::all() {
            let mut endgame = Endgame::new(rules, Endgame::size(8));
            while endgame.next_size().is_some() {
                endgame.grow(2, &Limit::none());
                if endgame.stones() == 5 {
                    endgame.grow(2, &stopped);
                    assert_eq!(endgame.stones(), 5);
                }
            }
            let share = |board| i32::from(endgame.cell(board).load(Relaxed));
            for stones in 1..8 {
                let other_rows = rows::<6>(8 - stones).into_iter().cycle();
                for (mine, theirs) in rows::<6>(stones).into_iter().zip(other_rows) {
                    let board = PackedBoard { mine, theirs };
                    let children = board.pits().map(|pit| board.play(rules, pit));
                    let best = children.map(|child| child.share(share(child.board))).max();
                    assert_eq!(Some(share(board)), best, "{rules:?} {board:x?}");
                }
            }
        }
    }
}
