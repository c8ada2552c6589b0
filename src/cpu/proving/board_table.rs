//! A table with a cell for every board of few stones, built one stone at a time.
//!
//! A move either takes a stone out of play, which leads to a board with fewer stones, or lowers the
//! rank of the mover's row. So filling the boards in order of stones and then of rank finds every
//! child already solved, with no search.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU8;
use std::thread;

use super::rows::{SIZES, choose, rank, row_count, rows};
use crate::cpu::limit::Limit;
use crate::cpu::memory::BigSlice;
use crate::cpu::packed_board::{PackedRow, PackedRules, total};

/// So many first rows are filled side by side. Their children lie side by side too, so one read
/// from memory serves them all.
const STRIP: usize = 32;

/// What a table holds for a pair of rows. The first has `PITS` pits, and the second six.
pub trait Contents<const PITS: usize>: Sized + Sync {
    /// The cells for each pair.
    const CELLS: usize;
    /// Whether solving a pair also solves the same two rows in the other order.
    const IS_SYMMETRIC: bool;

    fn solve(table: &BoardTable<Self, PITS>, pairs: Pairs);
}

/// The pairs with the same two row totals, stored by the first row's rank and then the second's.
#[derive(Clone, Copy, Default)]
struct Block {
    start: usize,
    width: usize,
}

/// The pairs with these totals. They depend on no other part with as many stones.
struct Part {
    first: usize,
    second: usize,
    rows_done: usize,
}

pub struct BoardTable<C, const PITS: usize> {
    pub rules: PackedRules,
    pub cells: BigSlice<AtomicU8>,
    blocks: Box<[[Block; SIZES]; SIZES]>,
    /// Pairs with up to this many stones are done.
    stones: usize,
    /// The most stones that there is room for.
    capacity: usize,
    /// What is left to do for one stone more, kept so that an interrupted build loses nothing.
    unfinished: Vec<Part>,
    contents: PhantomData<C>,
}

impl<C: Contents<PITS>, const PITS: usize> BoardTable<C, PITS> {
    /// An empty table that may grow to `bytes`.
    pub fn new(rules: PackedRules, bytes: usize) -> Self {
        let capacity = (1..SIZES).take_while(|&stones| Self::size(stones) <= bytes).count();
        let mut blocks = Box::new([[Block::default(); SIZES]; SIZES]);
        let mut start = 0;
        for stones in 0..=capacity {
            for first in 0..=stones {
                let width = row_count::<6>(stones - first);
                blocks[first][stones - first] = Block { start, width };
                start += row_count::<PITS>(first) * width;
            }
        }
        Self {
            rules,
            cells: BigSlice::zeroed(C::CELLS * start),
            blocks,
            stones: 0,
            capacity,
            unfinished: Vec::new(),
            contents: PhantomData,
        }
    }

    /// The cells for all pairs with at most `stones`.
    pub fn size(stones: usize) -> usize {
        C::CELLS * choose(stones + PITS + 6, PITS + 6)
    }

    /// Pairs with up to this many stones are in the table.
    pub fn stones(&self) -> i32 {
        self.stones as i32
    }

    /// How many cells the table would hold after growing, unless it is full.
    pub fn next_size(&self) -> Option<usize> {
        (self.stones < self.capacity).then(|| Self::size(self.stones + 1))
    }

    /// The number of a pair. Each has [`Contents::CELLS`] cells, one after the other.
    #[inline(always)]
    pub fn pair(&self, first: PackedRow, second: PackedRow) -> usize {
        let block = self.block(first, second);
        block.start + rank::<PITS>(first) * block.width + rank::<6>(second)
    }

    /// How much the number of a pair grows with each rank of its first row.
    pub fn width(&self, first: PackedRow, second: PackedRow) -> usize {
        self.block(first, second).width
    }

    #[inline(always)]
    fn block(&self, first: PackedRow, second: PackedRow) -> Block {
        self.blocks[total(first) as usize % SIZES][total(second) as usize % SIZES]
    }

    /// A table with every pair that fits in `bytes`.
    #[cfg(any(test, feature = "workshop"))]
    pub fn full(rules: PackedRules, bytes: usize) -> Self {
        let mut table = Self::new(rules, bytes);
        while table.next_size().is_some() {
            table.grow(2, &Limit::none());
        }
        table
    }

    /// Adds the pairs with one stone more, or as many as `limit` allows.
    pub fn grow(&mut self, threads: usize, limit: &Limit) {
        let stones = self.stones + 1;
        let mut parts = std::mem::take(&mut self.unfinished);
        if parts.is_empty() {
            parts = Self::parts(stones);
        }
        let queue = Mutex::new(parts.iter_mut());
        let next_part = || queue.lock().ok()?.next();
        let work = || {
            while let Some(part) = next_part()
                && !limit.is_reached()
            {
                let pairs = Pairs {
                    firsts: rows::<PITS>(part.first),
                    seconds: rows::<6>(part.second),
                    is_own_mirror: C::IS_SYMMETRIC && part.first == part.second,
                    firsts_done: &mut part.rows_done,
                    limit,
                };
                C::solve(self, pairs);
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(stones / 4) {
                // The others do the share of a helper that the system refuses.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        parts.retain(|part| part.rows_done < row_count::<PITS>(part.first));
        if parts.is_empty() {
            self.stones = stones;
        }
        self.unfinished = parts;
    }

    /// The parts that make up the pairs with exactly this many stones.
    fn parts(stones: usize) -> Vec<Part> {
        let most_in_second = if C::IS_SYMMETRIC { stones / 2 } else { stones };
        let part = |second| Part { first: stones - second, second, rows_done: 0 };
        (1..=most_in_second).rev().map(part).collect()
    }
}

/// The pairs of one part that are still to be solved, in an order that finds each child done.
pub struct Pairs<'a> {
    /// By rank.
    pub firsts: Vec<PackedRow>,
    pub seconds: Vec<PackedRow>,
    /// Whether the two lists are the same, and each pair is solved with its mirror.
    is_own_mirror: bool,
    firsts_done: &'a mut usize,
    limit: &'a Limit,
}

impl Pairs<'_> {
    /// The ranks of the next first rows, which the caller must solve. `None` once all are done or
    /// the limit is reached.
    pub fn next_strip(&mut self) -> Option<Range<usize>> {
        let strip = *self.firsts_done..self.firsts.len().min(*self.firsts_done + STRIP);
        if strip.is_empty() || self.limit.is_reached() {
            return None;
        }
        *self.firsts_done = strip.end;
        Some(strip)
    }

    /// The first rows of a strip that go with the second row of this rank.
    #[inline(always)]
    pub fn partners(&self, strip: &Range<usize>, second: usize) -> Range<usize> {
        let least = if self.is_own_mirror { second } else { 0 };
        least.clamp(strip.start, strip.end)..strip.end
    }

    #[inline(always)]
    pub fn solve_each(mut self, solve: impl Fn(PackedRow, PackedRow)) {
        while let Some(strip) = self.next_strip() {
            for (rank, &second) in self.seconds.iter().enumerate() {
                for &first in &self.firsts[self.partners(&strip, rank)] {
                    solve(first, second);
                }
            }
        }
    }
}
