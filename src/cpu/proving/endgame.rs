//! The exact share of every board with few stones in play, built one stone at a time.
//!
//! A move either banks a stone, which leads to a board with fewer stones, or moves stones forward
//! within the mover's row. Rows are ranked so that moving forward lowers the rank. So filling the
//! boards in order of stones and then of rank finds every child already solved, with no search.

use std::sync::Mutex;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use multiversion::multiversion;

use super::memory::BigSlice;
use crate::cpu::board::{Board, PackedRow, PackedRules, count, running_totals, total};
use crate::cpu::limit::Limit;

const SIZES: usize = 32;

const fn choose(n: usize, k: usize) -> usize {
    match k {
        0 => 1,
        _ => choose(n.saturating_sub(1), k - 1) * n / k,
    }
}

/// How many boards hold at most `stones`.
const fn boards_up_to(stones: usize) -> usize {
    choose(stones + 12, 12)
}

/// `SPREADS[k][n]`: the ways to put fewer than `n` stones in `k + 1` pits.
static SPREADS: [[u32; SIZES]; 5] = {
    let mut table = [[0; SIZES]; 5];
    let mut i = 0;
    while i < 5 * SIZES {
        let (k, n) = (i / SIZES, i % SIZES);
        table[k][n] = choose(n + k, k + 1) as u32;
        i += 1;
    }
    table
};

/// A row's place among the rows with as many stones.
fn rank(row: PackedRow) -> usize {
    let totals = running_totals(row);
    (0..5).map(|pit| SPREADS[pit][count(totals, pit) % SIZES] as usize).sum()
}

/// Every row with this many stones, by rank.
fn rows(stones: usize) -> Vec<PackedRow> {
    let mut rows = vec![stones as PackedRow];
    for pit in 0..5 {
        let pass_on = |row: PackedRow| {
            let one_stone = (1 << (8 * pit + 8)) - (1 << (8 * pit));
            (0..=count(row, pit) as PackedRow).map(move |moved| row + moved * one_stone)
        };
        rows = rows.into_iter().flat_map(pass_on).collect();
    }
    rows.sort_unstable_by_key(|&row| rank(row));
    rows
}

/// The boards with the same two row totals, stored by the mover's rank and then the opponent's.
#[derive(Clone, Copy, Default)]
struct Block {
    start: usize,
    width: usize,
}

/// Two blocks that mirror each other. They depend on no other block with as many stones.
struct BlockPair {
    fewer: usize,
    more: usize,
    rows_done: usize,
}

pub struct Endgame {
    rules: PackedRules,
    shares: BigSlice<AtomicU8>,
    blocks: Box<[[Block; SIZES]; SIZES]>,
    stones: usize,
    capacity: usize,
    /// What is left to do for one stone more, kept so that an interrupted build loses nothing.
    unfinished: Vec<BlockPair>,
}

impl Endgame {
    /// An empty table that may grow to `bytes`.
    pub fn new(rules: PackedRules, bytes: usize) -> Self {
        let capacity = (1..SIZES).take_while(|&stones| boards_up_to(stones) <= bytes).count();
        let mut blocks = Box::new([[Block::default(); SIZES]; SIZES]);
        let mut start = 0;
        for stones in 0..=capacity {
            for mine in 0..=stones {
                let width = choose(stones - mine + 5, 5);
                blocks[mine][stones - mine] = Block { start, width };
                start += choose(mine + 5, 5) * width;
            }
        }
        let shares = BigSlice::zeroed(start);
        Self { rules, shares, blocks, stones: 0, capacity, unfinished: Vec::new() }
    }

    /// Boards with up to this many stones are in the table.
    pub fn stones(&self) -> i32 {
        self.stones as i32
    }

    /// How many boards the table would hold after growing, unless it is full.
    pub fn next_size(&self) -> Option<usize> {
        (self.stones < self.capacity).then(|| boards_up_to(self.stones + 1))
    }

    /// The cell that holds the mover's share.
    #[inline(always)]
    pub fn cell(&self, board: Board) -> &AtomicU8 {
        let totals = [board.mine, board.theirs].map(|row| total(row) as usize % SIZES);
        let block = self.blocks[totals[0]][totals[1]];
        &self.shares[block.start + rank(board.mine) * block.width + rank(board.theirs)]
    }

    /// Adds the boards with one stone more, or as many as `limit` allows.
    pub fn grow(&mut self, threads: usize, limit: &Limit) {
        let stones = self.stones + 1;
        let mut pairs = std::mem::take(&mut self.unfinished);
        if pairs.is_empty() {
            let pair = |fewer| BlockPair { fewer, more: stones - fewer, rows_done: 0 };
            pairs = (1..=stones / 2).rev().map(pair).collect();
        }
        let queue = Mutex::new(pairs.iter_mut());
        let next_pair = || queue.lock().ok()?.next();
        let work = || {
            while let Some(pair) = next_pair() {
                fill(self, pair, limit);
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(stones / 4) {
                // The others do the share of a helper that the system refuses.
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            work();
        });
        pairs.retain(|pair| pair.rows_done < choose(pair.more + 5, 5));
        self.stones += usize::from(pairs.is_empty());
        self.unfinished = pairs;
    }

    #[inline(always)]
    fn solve(&self, board: Board) {
        let mut best = 0;
        for pit in board.pits() {
            let child = board.play(self.rules, pit);
            best = best.max(child.share(self.cell(child.board).load(Relaxed).into()));
        }
        self.cell(board).store(best as u8, Relaxed);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn fill(endgame: &Endgame, pair: &mut BlockPair, limit: &Limit) {
    let (outer, inner) = (rows(pair.more), rows(pair.fewer));
    for &a in outer[pair.rows_done..].iter().take_while(|_| !limit.is_reached()) {
        pair.rows_done += 1;
        let own_mirror = pair.fewer == pair.more;
        for &b in if own_mirror { &inner[..pair.rows_done] } else { &inner[..] } {
            endgame.solve(Board { mine: a, theirs: b });
            endgame.solve(Board { mine: b, theirs: a });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_number_the_rows_without_gaps() {
        for stones in 0..9 {
            let ranks: Vec<_> = rows(stones).into_iter().map(rank).collect();
            assert_eq!(ranks, (0..choose(stones + 5, 5)).collect::<Vec<_>>());
        }
    }

    #[test]
    fn every_cell_is_the_best_of_its_children_even_after_an_interrupted_build() {
        let stopped = Limit::none();
        stopped.stop();
        for rules in PackedRules::all() {
            let mut endgame = Endgame::new(rules, boards_up_to(8));
            while endgame.next_size().is_some() {
                endgame.grow(2, &Limit::none());
                if endgame.stones == 5 {
                    endgame.grow(2, &stopped);
                    assert_eq!(endgame.stones, 5);
                }
            }
            let share = |board| i32::from(endgame.cell(board).load(Relaxed));
            for stones in 1..8 {
                for (mine, theirs) in rows(stones).into_iter().zip(rows(8 - stones).repeat(200)) {
                    let board = Board { mine, theirs };
                    let children = board.pits().map(|pit| board.play(rules, pit));
                    let best = children.map(|child| child.share(share(child.board))).max();
                    assert_eq!(Some(share(board)), best, "{rules:?} {board:x?}");
                }
            }
        }
    }
}
