//! The exact share of every board with few stones in play.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;

use super::board_table::{BoardTable, Contents, Pairs};
use super::move_shapes::MoveShapes;
use crate::cpu::packed_board::{PackedBoard, PackedRow};

pub type Endgame = BoardTable<Shares, 6>;

/// The mover's share. The first row is the mover's.
pub struct Shares;

impl Contents<6> for Shares {
    const CELLS: usize = 1;
    const IS_SYMMETRIC: bool = true;

    fn solve(endgame: &Endgame, pairs: Pairs) {
        if endgame.rules.switches.simple_mode() {
            solve_by_shapes(endgame, pairs);
        } else {
            solve_by_sowing(endgame, pairs);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn solve_by_sowing(endgame: &Endgame, pairs: Pairs) {
    pairs.solve_each(
        #[inline(always)]
        |first, second| {
            endgame.solve(PackedBoard { mine: first, theirs: second });
            endgame.solve(PackedBoard { mine: second, theirs: first });
        },
    );
}

fn solve_by_shapes(endgame: &Endgame, mut pairs: Pairs) {
    let cells: &[AtomicU8] = &endgame.cells;
    let share_in = |cell: usize| cells[cell].load(Relaxed);
    let first_moves = MoveShapes::new(endgame.rules, &pairs.firsts);
    let second_moves = MoveShapes::new(endgame.rules, &pairs.seconds);
    let effects_on = |rows: &[PackedRow], moves: &MoveShapes| -> Vec<_> {
        rows.iter().map(|&row| moves.effects(endgame, row)).collect()
    };
    let on_seconds = effects_on(&pairs.seconds, &first_moves);
    let first_to_move = endgame.pair(pairs.firsts[0], pairs.seconds[0]);
    let second_to_move = endgame.pair(pairs.seconds[0], pairs.firsts[0]);
    while let Some(strip) = pairs.next_strip() {
        let on_strip = effects_on(&pairs.firsts[strip.clone()], &second_moves);
        for (second, on_second) in on_seconds.iter().enumerate() {
            let partners = pairs.partners(&strip, second);
            for first in partners.clone() {
                let share =
                    second_moves.best_share(second, &on_strip[first - strip.start], share_in);
                cells[second_to_move + second * pairs.firsts.len() + first].store(share, Relaxed);
            }
            for first in partners {
                let share = first_moves.best_share(first, on_second, share_in);
                cells[first_to_move + first * pairs.seconds.len() + second].store(share, Relaxed);
            }
        }
    }
}

impl Endgame {
    /// The cell that holds the mover's share.
    #[inline(always)]
    pub fn cell(&self, board: PackedBoard) -> &AtomicU8 {
        &self.cells[self.pair(board.mine, board.theirs)]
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
            for stones in 1..8 {
                let other_rows = rows::<6>(8 - stones).into_iter().cycle();
                for (mine, theirs) in rows::<6>(stones).into_iter().zip(other_rows) {
                    assert_is_best_of_its_children(&endgame, PackedBoard { mine, theirs });
                }
            }
        }
    }

    /// With 14 stones, a handful can go right round the board.
    #[test]
    fn moves_of_one_shape_are_alike_even_when_they_lap() {
        for rules in PackedRules::all().filter(|rules| rules.switches.simple_mode()) {
            let endgame = Endgame::full(rules, Endgame::size(14));
            for stones in 1..14 {
                let other_rows = rows::<6>(14 - stones);
                for (index, mine) in rows::<6>(stones).into_iter().enumerate() {
                    for &theirs in other_rows.iter().skip(index % 5).step_by(5) {
                        assert_is_best_of_its_children(&endgame, PackedBoard { mine, theirs });
                    }
                }
            }
        }
    }

    fn assert_is_best_of_its_children(endgame: &Endgame, board: PackedBoard) {
        let share = |board| i32::from(endgame.cell(board).load(Relaxed));
        let children = board.pits().map(|pit| board.play(endgame.rules, pit));
        let best = children.map(|child| child.share(share(child.board))).max();
        assert_eq!(Some(share(board)), best, "{:?} {board:x?}", endgame.rules);
    }
}
