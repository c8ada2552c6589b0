//! What lookahead remembers of the boards that it has searched. Threads share it without locks,
//! since an entry is one word. Two boards may be confused, which can only spoil an estimate.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::cpu::memory::{BigSlice, prefetch};

#[derive(Clone, Copy)]
pub struct Entry {
    pub value: i16,
    pub depth: u8,
    pub pit: u8,
    /// Whether the true value is at least this one.
    pub is_lower_bound: bool,
    /// Whether the true value is at most this one. An exact value is both bounds.
    pub is_upper_bound: bool,
}

/// The half of a slot that holds the same half of the key. The entry is in the other.
const KEY_BITS: u64 = u64::MAX << u32::BITS;

// The parts of an entry's last byte.
const PIT_BITS: u8 = 0x0f;
const LOWER_BOUND_BIT: u8 = 0x10;
const UPPER_BOUND_BIT: u8 = 0x20;

pub struct LookaheadTable(BigSlice<AtomicU64>);

impl LookaheadTable {
    /// With room for what a search of so many nodes stores, up to 16 MiB.
    pub fn for_nodes(nodes: u64) -> Self {
        Self::within(nodes, usize::MAX)
    }

    /// The same, in at most so many `bytes`.
    pub fn within(nodes: u64, bytes: usize) -> Self {
        let wanted = (nodes / 4).clamp(64, 1 << 21).next_power_of_two() as usize;
        let room = 1 << (bytes / size_of::<AtomicU64>()).max(1).ilog2();
        Self(BigSlice::zeroed_of_any_size(wanted.min(room)))
    }

    /// A key's low bits choose the slot.
    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    #[inline(always)]
    pub fn read(&self, key: u64) -> Option<Entry> {
        let word = self.slot(key).load(Relaxed);
        if word & KEY_BITS != key & KEY_BITS {
            return None;
        }
        let [low, high, depth, flags] = (word as u32).to_le_bytes();
        Some(Entry {
            value: i16::from_le_bytes([low, high]),
            depth,
            pit: flags & PIT_BITS,
            is_lower_bound: flags & LOWER_BOUND_BIT != 0,
            is_upper_bound: flags & UPPER_BOUND_BIT != 0,
        })
    }

    #[inline(always)]
    pub fn write(&self, key: u64, entry: Entry) {
        let [low, high] = entry.value.to_le_bytes();
        let bounds = u8::from(entry.is_lower_bound) * LOWER_BOUND_BIT
            + u8::from(entry.is_upper_bound) * UPPER_BOUND_BIT;
        let packed = u32::from_le_bytes([low, high, entry.depth, entry.pit | bounds]);
        self.slot(key).store((key & KEY_BITS) | u64::from(packed), Relaxed);
    }
}
