//! How each kind of board is shown to a network.

use crate::cpu::board::{Board, ONES, PackedGame, PackedRow, PackedRules, count, total};
use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};

/// The inputs that are on: one from each group.
pub type Inputs = [usize; 15];

#[inline(always)]
pub fn order_inputs(rules: PackedRules, board: Board, need: i32) -> Inputs {
    inputs(rules, board, [need, board.stones() - need + 1])
}

#[inline(always)]
pub fn value_inputs(rules: PackedRules, board: Board) -> Inputs {
    inputs(rules, board, [total(board.mine), total(board.theirs)])
}

/// Each pit's stones and whether a capture threatens it, a number for each player, and the rules.
#[inline(always)]
fn inputs(rules: PackedRules, board: Board, numbers: [i32; 2]) -> Inputs {
    const PIT_GROUP: usize = 32;
    const NUMBERS: usize = 12 * PIT_GROUP;
    const NUMBER_GROUP: usize = 60;
    const RULES: usize = NUMBERS + 2 * NUMBER_GROUP;

    let mut active = [0; 15];
    for (side, (row, other)) in
        [(board.mine, board.theirs), (board.theirs, board.mine)].into_iter().enumerate()
    {
        let threatened = match rules.game {
            PackedGame::Kalah => threatened_by(other),
            PackedGame::Mangala => row & reached_by(other),
        };
        let codes = capped(row) | threatened << 4;
        for pit in 0..6 {
            active[6 * side + pit] = (6 * side + pit) * PIT_GROUP + count(codes, pit) % PIT_GROUP;
        }
        active[12 + side] =
            NUMBERS + side * NUMBER_GROUP + (numbers[side] as usize).min(NUMBER_GROUP - 1);
    }
    let style = rules.switches.capture().map_or(0, |style| 1 + style as usize);
    active[14] = RULES + 2 * style + usize::from(rules.switches.both_stores());
    active
}

/// The row with at most 15 stones in each pit.
#[inline(always)]
fn capped(row: PackedRow) -> PackedRow {
    let overfull = (row + 0x70 * ONES) >> 7 & ONES;
    (row | (overfull * 15)) & (15 * ONES)
}

/// A row with a one in each pit that lies opposite an empty pit of `row` where a sowing ends.
#[inline(always)]
fn threatened_by(row: PackedRow) -> PackedRow {
    let stones = capped(row);
    let landings = (0..6).fold(0, |all, pit| all | LANDINGS[pit][count(stones, pit) % 16]);
    // A single lap of 13 ends in the pit that it emptied, which the table marks with a 2.
    let empty = !((row + 0x7f * ONES) >> 7);
    ((landings & empty | landings >> 1) & ONES).swap_bytes() >> 16
}

/// In Mangala, a row with a one in each of the other player's pits where a sowing of `row` ends.
#[inline(always)]
fn reached_by(row: PackedRow) -> PackedRow {
    let beyond_store = |pit: usize| (pit + count(row, pit)).wrapping_sub(8).min(6);
    (0..6).fold(0, |all, pit| all | 1 << (8 * beyond_store(pit))) & ONES
}

static LANDINGS: [[PackedRow; 16]; 6] = {
    let mut table = [[0; 16]; 6];
    let mut i = 0;
    while i < 6 * 13 {
        let (pit, stones) = (i / 13, i % 13 + 1);
        let landing = (pit + stones) % 13;
        if landing < 6 {
            table[pit][stones] = (1 + (stones == 13) as PackedRow) << (8 * landing);
        }
        i += 1;
    }
    table
};

/// The counts that a pit of a cyclic board is told apart by.
const COUNTS: usize = 24;

/// Each pit's stones and whether it is exposed, and each player's store and row.
#[inline(always)]
pub fn cyclic_inputs(board: &CyclicBoard) -> [usize; 22] {
    const STORES: usize = 42;
    const TOTALS: usize = 38;
    const SIDE: usize = 9 * 2 * COUNTS + STORES + TOTALS;

    let coarseness = match board.game {
        CyclicGame::Oware => 1,
        CyclicGame::Toguz => 2,
    };
    let mut active = [0; 22];
    for (row, active) in active.as_chunks_mut::<11>().0.iter_mut().enumerate() {
        let (first, exposed) = (row * SIDE, board.exposed(row) as usize);
        for (pit, active) in active[..9].iter_mut().enumerate() {
            // A large count keeps its parity, which decides captures in Toguz Kumalak.
            let stones = usize::from(board.pit(row, pit));
            let count = stones.min(COUNTS - 2 + stones % 2);
            *active = first + (2 * pit + (exposed >> pit & 1)) * COUNTS + count;
        }
        let rest = first + SIDE - STORES - TOTALS;
        active[9] = rest + (board.store(row) as usize / coarseness).min(STORES - 1);
        active[10] = rest + STORES + (board.row_total(row) as usize / coarseness).min(TOTALS - 1);
    }
    active
}

/// Those of [`cyclic_inputs`], and then three more for each row.
pub const WIDE_INPUTS: usize = 1024 + 2 * EXTRAS;
const EXTRAS: usize = 64 + 48 + 48;

/// For each row: what is at risk in it, how long it can wait, and what kinds of move it has. A
/// network takes long to learn these from the counts alone. Returns how many are on.
#[inline(always)]
pub fn wide_inputs(board: &CyclicBoard) -> ([usize; 28], usize) {
    match board.game {
        CyclicGame::Oware => with_extras::<6>(board),
        CyclicGame::Toguz => with_extras::<9>(board),
    }
}

#[inline(always)]
fn with_extras<const WIDTH: usize>(board: &CyclicBoard) -> ([usize; 28], usize) {
    let (narrow, mut active) = (cyclic_inputs(board), [0; 28]);
    // In the wider game a handful leaves one stone behind.
    let left_behind = usize::from(WIDTH > 6);
    for row in 0..2 {
        let (narrow, active) =
            (&narrow[11 * row..][..11], &mut active[(WIDTH + 5) * row..][..WIDTH + 5]);
        let (mut at_risk, mut steps, mut waiting, mut crossing) = (0, 0, 0, 0);
        for pit in 0..WIDTH {
            let (stones, room) = (usize::from(board.pit(row, pit)), WIDTH - 1 - pit);
            let stays = stones <= room + left_behind * usize::from(stones > 1);
            let is_exposed = narrow[pit] % 512 / COUNTS % 2;
            at_risk = if WIDTH > 6 {
                at_risk.max(is_exposed * stones)
            } else {
                at_risk | usize::from(stones.wrapping_sub(1) < 2) << pit
            };
            steps += usize::from(stays) * stones * room;
            waiting += usize::from(stays & (stones > 0));
            crossing += usize::from(!stays);
            active[pit] = narrow[pit];
        }
        let first = 1024 + row * EXTRAS;
        let kinds = 7 * waiting.min(5) + crossing.min(6);
        active[WIDTH..].copy_from_slice(&[
            narrow[9],
            narrow[10],
            first + at_risk.min(63),
            first + 64 + (steps >> left_behind).min(47),
            first + 112 + kinds,
        ]);
    }
    (active, 2 * (WIDTH + 5))
}
