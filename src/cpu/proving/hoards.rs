//! What a player is sure to get by never sowing their last pit, where nothing can take it.
//!
//! If the other player runs out of moves first, the hoarder gets every stone that the other has not
//! banked. How many that is does not depend on the size of the hoard. So a table of the other
//! eleven pits gives a bound for boards far larger than any in the endgame table.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;

use super::board_table::{BoardTable, Contents, Pairs};
use crate::cpu::packed_board::{Child, PackedBoard, PackedRow, count};

const LAST_PIT: usize = 5;
/// Stands for a hoard of any size, so that the hoarder's row is never empty.
const ONE_STONE: PackedRow = 1 << (8 * LAST_PIT);
/// Marks a board where the hoarder may be left with no move but the hoard.
const NO_BOUND: u8 = u8::MAX;

pub type Hoards = BoardTable<Losses, LAST_PIT>;

/// The most that the other player banks, when it is their move and when it is the hoarder's. The
/// first row is the hoarder's.
pub struct Losses;

impl Contents<LAST_PIT> for Losses {
    const CELLS: usize = 2;
    const IS_SYMMETRIC: bool = false;

    fn solve(hoards: &Hoards, pairs: Pairs) {
        solve_each(hoards, pairs);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn solve_each(hoards: &Hoards, pairs: Pairs) {
    pairs.solve_each(
        #[inline(always)]
        |hoarder, other| solve(hoards, hoarder, other),
    );
}

#[inline(always)]
fn solve(hoards: &Hoards, hoarder: PackedRow, other: PackedRow) {
    // With the hoarder to move, they sow any pit but the hoard, and give away the least.
    let board = PackedBoard { mine: hoarder + ONE_STONE, theirs: other };
    let without_hoard = PackedBoard { mine: hoarder, ..board };
    let mut least = NO_BOUND;
    for pit in without_hoard.pits() {
        let child = board.play(hoards.rules, pit);
        let given = board.stones() - child.pot - child.gain;
        let later = hoards.cell(child.board, child.again).load(Relaxed);
        least = least.min(later.saturating_add(given as u8));
    }
    hoards.cell(board, true).store(least, Relaxed);

    // With the other player to move, they bank the most.
    let board = PackedBoard { mine: board.theirs, theirs: board.mine };
    let mut most = 0;
    for pit in board.pits() {
        let child = board.play(hoards.rules, pit);
        let later = hoards.cell(child.board, !child.again).load(Relaxed);
        most = most.max(later.saturating_add(child.gain as u8));
    }
    hoards.cell(board, false).store(most, Relaxed);
}

impl Hoards {
    /// The least and the most that the mover gets by this move, as either player can hoard. It
    /// reads only the pairs with up to so many `stones`, which the table must hold.
    // Inlined, it slows the search of the games that have no hoards.
    #[inline(never)]
    pub fn range(&self, child: &Child, stones: i32) -> (i32, i32) {
        let mine = self.sure_share(child.board, child.again, stones);
        let theirs = self.sure_share(child.board, !child.again, stones);
        (child.gain + mine, child.gain + child.pot - theirs)
    }

    #[inline(always)]
    fn sure_share(&self, board: PackedBoard, mover_hoards: bool, stones: i32) -> i32 {
        let hoarder = if mover_hoards { board.mine } else { board.theirs };
        let hoard = count(hoarder, LAST_PIT) as i32;
        if hoard < 2 || board.stones() - hoard > stones {
            return 0;
        }
        let most_lost = i32::from(self.cell(board, mover_hoards).load(Relaxed));
        (board.stones() - most_lost).max(0)
    }

    #[inline(always)]
    fn cell(&self, PackedBoard { mine, theirs }: PackedBoard, mover_hoards: bool) -> &AtomicU8 {
        let (hoarder, other) = if mover_hoards { (mine, theirs) } else { (theirs, mine) };
        &self.cells
            [Losses::CELLS * self.pair(hoarder % ONE_STONE, other) + usize::from(mover_hoards)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::packed_board::PackedRules;
    use crate::cpu::proving::endgame::Endgame;
    use crate::cpu::proving::rows::rows;

    /// Every board with so many stones, and some in each row.
    fn boards(stones: usize) -> Vec<PackedBoard> {
        let mut boards = Vec::new();
        for own_stones in 1..stones {
            let other_rows = rows::<6>(stones - own_stones);
            for mine in rows::<6>(own_stones) {
                boards.extend(other_rows.iter().map(|&theirs| PackedBoard { mine, theirs }));
            }
        }
        boards
    }

    #[test]
    fn no_bound_passes_the_exact_share_and_many_meet_it() {
        for rules in PackedRules::all().filter(|rules| rules.rows_are_safe()) {
            let endgame = Endgame::full(rules, Endgame::size(11));
            let hoards = Hoards::full(rules, Hoards::size(9));
            let mut bounds = 0;
            let mut exact = 0;
            for board in boards(11) {
                let share = i32::from(endgame.cell(board).load(Relaxed));
                for (mover_hoards, share) in [(true, share), (false, 11 - share)] {
                    let sure = hoards.sure_share(board, mover_hoards, hoards.stones());
                    assert!(sure <= share, "{rules:?} {board:x?}");
                    bounds += usize::from(sure > 0);
                    exact += usize::from(sure > 0 && sure == share);
                }
            }
            assert!(2 * exact > bounds, "{exact} of {bounds} are exact");
        }
    }
}
