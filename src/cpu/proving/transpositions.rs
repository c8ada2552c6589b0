//! The transposition table: what has been proved about boards met before. Threads share it
//! without locks, since an entry is one word.
//!
//! An entry identifies its board exactly. The hash is a one-to-one map of the twelve pits, the
//! bucket's number is its lowest bits, and the entry holds all the others.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::memory::BigSlice;
use crate::cpu::board::{Board, GOLDEN, PackedRow};

const BITS_PER_PIT: u32 = 5;
const BOARD_BITS: u32 = 12 * BITS_PER_PIT;

// An entry, from its top bit: the tag, then these fields.
const WORK: BitField = BitField { shift: 14, bits: 6 };
const THEIRS: BitField = BitField { shift: 7, bits: 7 };
const MINE: BitField = BitField { shift: 0, bits: 7 };
const DATA_BITS: u32 = WORK.shift + WORK.bits;

/// With fewer buckets, the rest of the hash would not fit in the tag.
const MIN_BUCKET_BITS: u32 = BOARD_BITS - (u64::BITS - DATA_BITS);

struct BitField {
    shift: u32,
    bits: u32,
}

impl BitField {
    fn get(&self, entry: u64) -> u64 {
        (entry >> self.shift) & ((1 << self.bits) - 1)
    }

    fn put(&self, value: u64) -> u64 {
        value << self.shift
    }
}

/// How many of the stones in play each player is sure to get. Zero is always true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sure {
    pub mine: i32,
    pub theirs: i32,
}

type Bucket = [AtomicU64; 4];

pub struct Transpositions {
    buckets: BigSlice<Bucket>,
    in_use: usize,
}

impl Transpositions {
    /// A table of 2 MiB that may grow to `bytes`. A small table is quicker to reach and to set up.
    pub fn new(bytes: usize) -> Self {
        let in_use = 1 << MIN_BUCKET_BITS;
        let capacity = 1 << (bytes / size_of::<Bucket>()).max(in_use).ilog2();
        Self { buckets: BigSlice::zeroed(capacity), in_use }
    }

    /// How many entries the table has room for now, unless it can grow no more.
    pub fn size_if_growing(&self) -> Option<usize> {
        (self.in_use < self.buckets.len()).then_some(self.in_use * 4)
    }

    /// Doubles the table: one more bit of the hash splits each bucket in two.
    pub fn grow(&mut self) {
        let new_bit = (self.in_use as u64) >> MIN_BUCKET_BITS << DATA_BITS;
        let (old, new) = self.buckets.split_at(self.in_use);
        for (old, new) in old.as_flattened().iter().zip(new.as_flattened()) {
            let entry = old.load(Relaxed);
            let moved = if entry & new_bit == 0 { 0 } else { entry };
            new.store(moved, Relaxed);
            old.store(entry ^ moved, Relaxed);
        }
        self.in_use *= 2;
    }

    /// Where `board` is kept. The rare board with a pit too full for the hash is not kept.
    #[inline(always)]
    pub fn address(&self, board: Board) -> Option<Address<'_>> {
        let hash = hash(board)?;
        let bucket = &self.buckets[hash as usize & (self.in_use - 1)];
        Some(Address { bucket, tag: hash >> MIN_BUCKET_BITS << DATA_BITS })
    }
}

#[inline(always)]
fn hash(board: Board) -> Option<u64> {
    const TOO_FULL: PackedRow = 0xe0e0_e0e0_e0e0;
    let squeeze = |row: PackedRow| {
        let pairs = (row & 0x001f_001f_001f) | ((row & 0x1f00_1f00_1f00) >> 3);
        (pairs & 0x3ff) | ((pairs >> 6) & (0x3ff << 10)) | ((pairs >> 12) & (0x3ff << 20))
    };
    let pits = squeeze(board.mine) << (BOARD_BITS / 2) | squeeze(board.theirs);
    // Both steps are one-to-one: a product with an odd number, and a fold of the top onto the rest.
    let product = pits.wrapping_mul(GOLDEN) % (1 << BOARD_BITS);
    let hash = product ^ product >> 36;
    ((board.mine | board.theirs) & TOO_FULL == 0).then_some(hash)
}

#[derive(Clone, Copy)]
pub struct Address<'a> {
    pub bucket: &'a Bucket,
    tag: u64,
}

impl Address<'_> {
    pub fn read(self) -> Sure {
        let mut found = 0;
        for entry in self.bucket {
            let entry = entry.load(Relaxed);
            found = if self.holds(entry) { entry } else { found };
        }
        Sure { mine: MINE.get(found) as i32, theirs: THEIRS.get(found) as i32 }
    }

    /// Adds a result that took `nodes` to prove. A full bucket forgets its cheapest result.
    pub fn write(self, sure: Sure, nodes: u64) {
        let entries = self.bucket.each_ref().map(|entry| entry.load(Relaxed));
        let worth = |i: usize| if self.holds(entries[i]) { 0 } else { 1 + WORK.get(entries[i]) };
        let index = (0..entries.len()).map(|i| worth(i) << 2 | i as u64).min().unwrap_or(0) & 3;
        let old = Some(entries[index as usize]).filter(|&entry| self.holds(entry)).unwrap_or(0);
        let work = u64::from(u64::BITS - nodes.leading_zeros());
        let entry = self.tag
            | WORK.put(WORK.get(old).max(work))
            | THEIRS.put(THEIRS.get(old).max(sure.theirs as u64))
            | MINE.put(MINE.get(old).max(sure.mine as u64));
        self.bucket[index as usize].store(entry, Relaxed);
    }

    fn holds(self, entry: u64) -> bool {
        (entry ^ self.tag) >> DATA_BITS == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_add_up_and_belong_to_one_board() {
        let transpositions = Transpositions::new(0);
        let board = Board { mine: 0x1f_0001, theirs: 0x0200_0000_0000 };
        let address = transpositions.address(board).unwrap();
        address.write(Sure { mine: 20, theirs: 0 }, 9);
        address.write(Sure { mine: 3, theirs: 11 }, 1);
        assert_eq!(address.read(), Sure { mine: 20, theirs: 11 });

        let mirror = Board { mine: board.theirs, theirs: board.mine };
        assert_eq!(transpositions.address(mirror).unwrap().read(), Sure::default());
        assert!(transpositions.address(Board { mine: 32, ..board }).is_none());
    }
}
