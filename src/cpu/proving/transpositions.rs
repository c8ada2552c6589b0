//! The transposition table: what has been proved about boards met before. Threads share it
//! without locks, since an entry is one word.
//!
//! An entry identifies its board exactly. The hash is a one-to-one map of the twelve pits, the
//! bucket's number is its lowest bits, and the entry holds all the others.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::cpu::memory::BigSlice;
use crate::cpu::packed_board::{HASH_MULTIPLIER, ONES, PackedBoard, PackedRow, count};

/// Twelve pits must fit in one word, which leaves room for 31 stones in each. A board with a fuller
/// pit is *crowded*, and has another code.
const BITS_PER_PIT: u32 = 5;
const ROW_BITS: u32 = 6 * BITS_PER_PIT;
const CROWDED: u64 = 1 << (2 * ROW_BITS);
const BOARD_BITS: u32 = 2 * ROW_BITS + 1;
/// The bits of each pit's byte that the hash has room for.
const PIT_MASK: PackedRow = (1 << BITS_PER_PIT) - 1;
/// A product mixes its top bits best, but the lowest choose the bucket. So this many of the top
/// are folded onto them.
const FOLDED_BITS: u32 = 24;

/// Four entries are half a cache line, so a bucket is one read from memory.
const BUCKET_ENTRIES: usize = 4;
const INDEX_BITS: u32 = BUCKET_ENTRIES.ilog2();
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;

/// Enough for every stone of the largest game. A larger share, in half stones, is kept as the most
/// that these bits hold, which is still true.
const SHARE_BITS: u32 = 7;
const MOST_SHARE: i32 = (1 << SHARE_BITS) - 1;
/// Work is the bit length of a count of nodes, or the most that these bits hold.
const WORK_BITS: u32 = 5;
const MOST_WORK: u32 = (1 << WORK_BITS) - 1;

// An entry, from its lowest bit: these fields, then the tag.
const MINE: BitField = BitField { shift: 0, bits: SHARE_BITS };
const THEIRS: BitField = BitField { shift: MINE.end(), bits: SHARE_BITS };
const WORK: BitField = BitField { shift: THEIRS.end(), bits: WORK_BITS };
const DATA_BITS: u32 = WORK.end();

/// With fewer buckets, the rest of the hash would not fit in the tag.
const MIN_BUCKET_BITS: u32 = BOARD_BITS - (u64::BITS - DATA_BITS);

struct BitField {
    shift: u32,
    bits: u32,
}

impl BitField {
    const fn end(&self) -> u32 {
        self.shift + self.bits
    }

    fn get(&self, entry: u64) -> u64 {
        (entry >> self.shift) & ((1 << self.bits) - 1)
    }

    fn put(&self, value: u64) -> u64 {
        value << self.shift
    }
}

/// How many of the stones in play each player is sure to get. Zero is always true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SureShares {
    pub mine: i32,
    pub theirs: i32,
}

impl SureShares {
    /// What a search for `need` of these `stones` has shown, if it came back with this `share`.
    #[inline(always)]
    pub fn from_search(stones: i32, need: i32, share: i32) -> Self {
        if share >= need {
            Self { mine: share, theirs: 0 }
        } else {
            Self { mine: 0, theirs: stones - share }
        }
    }

    /// What two findings about a board say together.
    pub fn and(self, other: Self) -> Self {
        Self { mine: self.mine.max(other.mine), theirs: self.theirs.max(other.theirs) }
    }
}

type Bucket = [AtomicU64; BUCKET_ENTRIES];

pub struct Transpositions {
    buckets: BigSlice<Bucket>,
    /// How many of the buckets the table has grown to.
    in_use: usize,
    /// The nodes searched with it since it was empty.
    pub work: u64,
}

impl Transpositions {
    /// A table of 2 MiB that may grow to `bytes`. A small table is quicker to reach and to set up.
    pub fn new(bytes: usize) -> Self {
        let in_use = 1 << MIN_BUCKET_BITS;
        let capacity = 1 << (bytes / size_of::<Bucket>()).max(in_use).ilog2();
        Self { buckets: BigSlice::zeroed(capacity), in_use, work: 0 }
    }

    pub fn clear(&mut self) {
        if self.work == 0 {
            return;
        }
        self.work = 0;
        self.in_use = 1 << MIN_BUCKET_BITS;
        for entry in self.buckets[..self.in_use].as_flattened() {
            entry.store(0, Relaxed);
        }
    }

    /// How many entries the table has room for now, unless it can grow no more.
    pub fn size_if_growing(&self) -> Option<usize> {
        (self.in_use < self.buckets.len()).then_some(self.in_use * BUCKET_ENTRIES)
    }

    /// Doubles the table: one more bit of the hash splits each bucket in two.
    pub fn grow(&mut self) {
        let new_bit = tag(self.in_use as u64);
        let (old, new) = self.buckets.split_at(self.in_use);
        for (old, new) in old.as_flattened().iter().zip(new.as_flattened()) {
            let entry = old.load(Relaxed);
            let moved = if entry & new_bit == 0 { 0 } else { entry };
            new.store(moved, Relaxed);
            old.store(entry ^ moved, Relaxed);
        }
        self.in_use *= 2;
    }

    pub fn read(&self, board: PackedBoard) -> SureShares {
        self.address(board).read()
    }

    pub fn write(&self, board: PackedBoard, sure: SureShares, nodes: u64) {
        self.address(board).write(sure, nodes);
    }

    #[inline(always)]
    pub fn address(&self, board: PackedBoard) -> Address<'_> {
        let hash = hash(board);
        let bucket = &self.buckets[hash as usize & (self.in_use - 1)];
        Address { bucket, tag: tag(hash) }
    }
}

/// The bits of a hash that the smallest table's buckets do not tell, where an entry holds them.
#[inline(always)]
fn tag(hash: u64) -> u64 {
    hash >> MIN_BUCKET_BITS << DATA_BITS
}

#[inline(always)]
fn hash(board: PackedBoard) -> u64 {
    const TOO_FULL: PackedRow = (u8::MAX as PackedRow - PIT_MASK) * ONES;
    let pits = if (board.mine | board.theirs) & TOO_FULL == 0 {
        squeeze(board.mine) << ROW_BITS | squeeze(board.theirs)
    } else {
        CROWDED | crowded_rank(board)
    };
    // Both steps are one-to-one: a product with an odd number, and a fold of the top onto the rest.
    let product = pits.wrapping_mul(HASH_MULTIPLIER) % (1 << BOARD_BITS);
    product ^ product >> (BOARD_BITS - FOLDED_BITS)
}

/// The board's place among all boards, which is below 2^55. It is slower to find than a squeeze.
#[cold]
fn crowded_rank(board: PackedBoard) -> u64 {
    const TOTALS: usize = 128;
    /// `SPREADS[k][n]`: the ways to put fewer than `n` stones in `k + 1` pits.
    static SPREADS: [[u64; TOTALS]; 12] = {
        let mut table = [[0; TOTALS]; 12];
        let mut i = 0;
        while i < 12 * TOTALS {
            let k = i / TOTALS;
            let n = i % TOTALS;
            if n > 0 {
                table[k][n] = table[k][n - 1] + if k == 0 { 1 } else { table[k - 1][n] };
            }
            i += 1;
        }
        table
    };
    let mut total = 0;
    let mut rank = 0;
    for (pit, spreads) in SPREADS.iter().enumerate() {
        total += count(if pit < 6 { board.mine } else { board.theirs }, pit % 6);
        rank += spreads[total];
    }
    rank
}

/// A row without the spare bits of its bytes. Joining the pits in pairs first takes three shifts
/// in place of five.
#[inline(always)]
fn squeeze(row: PackedRow) -> u64 {
    const EVEN_PITS: PackedRow = PIT_MASK * 0x0001_0001_0001;
    const ODD_PITS: PackedRow = EVEN_PITS << u8::BITS;
    const PIT_GAP: u32 = u8::BITS - BITS_PER_PIT;
    const PAIR_BITS: u32 = 2 * BITS_PER_PIT;
    const PAIR_MASK: u64 = (1 << PAIR_BITS) - 1;
    const PAIR_GAP: u32 = 2 * PIT_GAP;

    let pairs = (row & EVEN_PITS) | ((row & ODD_PITS) >> PIT_GAP);
    let pair = |n: u32| (pairs >> (n * PAIR_GAP)) & (PAIR_MASK << (n * PAIR_BITS));
    pair(0) | pair(1) | pair(2)
}

/// Where one board is kept: its bucket, and the tag that tells its entry from the others there.
#[derive(Clone, Copy)]
pub struct Address<'a> {
    pub bucket: &'a Bucket,
    tag: u64,
}

impl Address<'_> {
    pub fn read(self) -> SureShares {
        let mut found = 0;
        for entry in self.bucket {
            let entry = entry.load(Relaxed);
            found = if self.holds(entry) { entry } else { found };
        }
        SureShares { mine: MINE.get(found) as i32, theirs: THEIRS.get(found) as i32 }
    }

    /// Adds a result that took `nodes` to prove. A full bucket forgets its cheapest result.
    pub fn write(self, sure: SureShares, nodes: u64) {
        let entries = self.bucket.each_ref().map(|entry| entry.load(Relaxed));
        let worth = |i: usize| if self.holds(entries[i]) { 0 } else { 1 + WORK.get(entries[i]) };
        // The index rides in the low bits of its worth, so the minimum needs no branch.
        let ranked = |i: usize| worth(i) << INDEX_BITS | i as u64;
        let cheapest = (0..entries.len()).map(ranked).min().unwrap_or(0);
        let index = (cheapest & INDEX_MASK) as usize;
        let old = if self.holds(entries[index]) { entries[index] } else { 0 };
        let work = u64::from(MOST_WORK.min(u64::BITS - nodes.leading_zeros()));
        let entry = self.tag
            | WORK.put(WORK.get(old).max(work))
            | THEIRS.put(THEIRS.get(old).max(sure.theirs.min(MOST_SHARE) as u64))
            | MINE.put(MINE.get(old).max(sure.mine.min(MOST_SHARE) as u64));
        self.bucket[index].store(entry, Relaxed);
    }

    fn holds(self, entry: u64) -> bool {
        (entry ^ self.tag) >> DATA_BITS == 0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::cpu::proving::rows::rows;

    #[test]
    fn bounds_add_up_and_belong_to_one_board() {
        let transpositions = Transpositions::new(0);
        let board = PackedBoard { mine: 0x1f_0001, theirs: 0x0200_0000_0000 };
        let address = transpositions.address(board);
        address.write(SureShares { mine: 20, theirs: 0 }, 9);
        address.write(SureShares { mine: 3, theirs: 11 }, 1);
        assert_eq!(address.read(), SureShares { mine: 20, theirs: 11 });

        let mirror = PackedBoard { mine: board.theirs, theirs: board.mine };
        assert_eq!(transpositions.read(mirror), SureShares::default());
    }

    #[test]
    fn boards_with_very_full_pits_have_hashes_of_their_own() {
        let mut boards = HashSet::new();
        for (full_pit, stones) in (0..6).flat_map(|pit| [0, 31, 32, 64, 116].map(|it| (pit, it))) {
            for rest in rows::<6>(2) {
                for theirs in rows::<6>(2) {
                    let mine = rest + (stones << (8 * full_pit));
                    boards.insert(PackedBoard { mine, theirs });
                    boards.insert(PackedBoard { mine: theirs, theirs: mine });
                }
            }
        }
        let hashes: HashSet<_> = boards.iter().map(|&board| hash(board)).collect();
        assert_eq!(hashes.len(), boards.len());
        assert!(hashes.iter().all(|&hash| hash >> BOARD_BITS == 0));
    }
}
