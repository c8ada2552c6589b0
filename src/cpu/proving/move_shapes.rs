//! Moves sorted by shape, which makes the endgame table several times quicker to fill.
//!
//! Where sowing has no relays, a move's *shape* is its pit, its handful, and whether it ends in an
//! empty pit. Among rows with as many stones, all moves of one shape do the same to a given other
//! row. So that is worked out once, and a board then takes only a few lookups.

use std::collections::HashMap;

use super::endgame::Endgame;
use super::rows::rank;
use crate::cpu::packed_board::{Child, ONES, PackedBoard, PackedRow, PackedRules, count, total};

/// Stands for an empty pit. Its effect is a share of nothing.
const NO_SHAPE: u32 = 0;

#[derive(Clone, Copy)]
struct Move {
    shape: u32,
    /// The rank of the mover's row afterwards: as sown, and less a stone that a capture takes.
    ranks: [u32; 2],
}

/// A move that has some shape.
struct Example {
    row: PackedRow,
    pit: usize,
    /// The stones that sowing leaves in the row.
    stones_left: i32,
}

/// What the moves of one shape lead to, against one other row.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    /// The child's cell is this one, plus a `stride` for each rank of the mover's row.
    first_cell: usize,
    stride: u32,
    /// The mover's share is this, plus or minus the share in that cell.
    share: i8,
    sign: i8,
    loses_stone: bool,
}

/// The moves of some rows, which all hold as many stones.
pub struct MoveShapes {
    moves: Vec<[Move; 6]>,
    /// For each shape after [`NO_SHAPE`].
    examples: Vec<Example>,
}

impl MoveShapes {
    pub fn new(rules: PackedRules, rows: &[PackedRow]) -> Self {
        let without_capture = PackedRules { switches: rules.switches.with_capture(None), ..rules };
        let mut shapes = HashMap::new();
        let mut examples = Vec::new();
        let mut moves = vec![[Move { shape: NO_SHAPE, ranks: [0; 2] }; 6]; rows.len()];
        for (&row, moves) in rows.iter().zip(&mut moves) {
            // Against this row, every capture has a prize.
            let board = PackedBoard { mine: row, theirs: ONES };
            for pit in board.pits() {
                let sown = board.play(without_capture, pit);
                let captured = board.play(rules, pit);
                let key = (pit, count(row, pit), captured.gain != sown.gain);
                let shape = *shapes.entry(key).or_insert_with(|| {
                    examples.push(Example { row, pit, stones_left: total(movers_row(&sown)) });
                    examples.len() as u32
                });
                let ranks = [sown, captured].map(|child| rank::<6>(movers_row(&child)) as u32);
                moves[pit] = Move { shape, ranks };
            }
        }
        Self { moves, examples }
    }

    /// The effect of each shape on the `other` row.
    pub fn effects(&self, endgame: &Endgame, other: PackedRow) -> Vec<Effect> {
        let effect = |example: &Example| {
            let board = PackedBoard { mine: example.row, theirs: other };
            let child = board.play(endgame.rules, example.pit);
            let share = child.share(0) as i8;
            if child.pot == 0 {
                return Effect { share, ..Effect::default() };
            }
            let PackedBoard { mine, theirs } = child.board;
            let stride = if child.again { endgame.width(mine, theirs) } else { 1 };
            let row = movers_row(&child);
            Effect {
                first_cell: endgame.pair(mine, theirs) - stride * rank::<6>(row),
                stride: stride as u32,
                share,
                sign: if child.again { 1 } else { -1 },
                loses_stone: total(row) < example.stones_left,
            }
        };
        [Effect::default()].into_iter().chain(self.examples.iter().map(effect)).collect()
    }

    /// The best share of the row with this index, given the other row's `effects` and the share in
    /// each `cell`.
    #[inline(always)]
    pub fn best_share(&self, index: usize, effects: &[Effect], cell: impl Fn(usize) -> u8) -> u8 {
        let mut best = 0;
        for Move { shape, ranks } in &self.moves[index] {
            let effect = &effects[*shape as usize];
            let rank = ranks[usize::from(effect.loses_stone)];
            let next_share = cell(effect.first_cell + effect.stride as usize * rank as usize);
            best =
                best.max(i32::from(effect.share) + i32::from(effect.sign) * i32::from(next_share));
        }
        best as u8
    }
}

fn movers_row(child: &Child) -> PackedRow {
    if child.again { child.board.mine } else { child.board.theirs }
}
