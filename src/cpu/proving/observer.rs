//! A way to watch a proof from outside, without the prover knowing who does.

use crate::cpu::packed_board::{PackedBoard, PackedRules};

/// Hears of each move's search as it ends, on whichever thread ran it.
pub trait Observer: Copy + Sync {
    /// It took `nodes` to settle whether the mover on `board` can get `need`.
    fn settled(self, rules: PackedRules, board: PackedBoard, need: i32, yes: bool, nodes: u64);
}

/// Nobody watches, which costs the search nothing.
#[derive(Clone, Copy)]
pub struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn settled(self, _: PackedRules, _: PackedBoard, _: i32, _: bool, _: u64) {}
}
