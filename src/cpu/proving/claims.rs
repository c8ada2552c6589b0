//! How the threads of one proof keep out of each other's way.
//!
//! A thread puts off a move that another has claimed, so they spread over the tree and meet again
//! in the transposition table. The scheme is known as ABDADA.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::cpu::packed_board::PackedBoard;

/// The boards that threads are inside now.
pub struct Claims(Box<[AtomicU64]>);

impl Claims {
    const BITS: u32 = 14;

    pub fn new() -> Self {
        Self(bytemuck::zeroed_slice_box(1 << Self::BITS))
    }

    pub fn of(&self, board: PackedBoard) -> Claim<'_> {
        let id = board.quick_hash();
        Claim { slot: &self.0[(id >> (u64::BITS - Self::BITS)) as usize], id }
    }
}

/// One board's place among the claims. Boards may share a slot, which can only cost time.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    slot: &'a AtomicU64,
    id: u64,
}

impl Claim<'_> {
    #[inline(always)]
    pub fn is_taken(self) -> bool {
        self.slot.load(Relaxed) == self.id
    }

    #[inline(always)]
    pub fn take(self) {
        self.slot.store(self.id, Relaxed);
    }

    #[inline(always)]
    pub fn release(self) {
        self.slot.store(0, Relaxed);
    }
}
