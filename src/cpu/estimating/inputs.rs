//! How each kind of board is shown to a network.

use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};
use crate::cpu::packed_board::{
    ONES, PackedBoard, PackedGame, PackedRow, PackedRules, count, total,
};

/// The inputs of the network that orders moves, and how many of them are on.
pub const ORDER_INPUTS: usize = 1024;
pub const ORDER_INPUTS_ON: usize = 16;
/// The counts of stones, in a row or in a need, that a network tells apart.
const NUMBERS: usize = 60;

/// For the network that orders moves: the pits, the stones that each player needs, the rules, and
/// how far the board is from an endgame table that holds `tabled` stones.
#[inline(always)]
pub fn order_inputs(
    rules: PackedRules,
    board: PackedBoard,
    need: i32,
    tabled: i32,
) -> [usize; ORDER_INPUTS_ON] {
    const COUNTS: usize = 32;
    const DISTANCES: usize = 12 * 2 * COUNTS + 2 * NUMBERS + RULE_SETS;
    const FURTHEST: i32 = 48;

    let stones = board.stones();
    let mut active = [0; ORDER_INPUTS_ON];
    let halves = rules.stone() - 1;
    let needs = [need, rules.pot(board) - need + 1].map(|need| (need + halves) >> halves);
    active[..15].copy_from_slice(&inputs::<COUNTS>(rules, board, needs));
    active[15] = DISTANCES + (stones - tabled).clamp(0, FURTHEST) as usize;
    active
}

/// For the network that values boards: the pits, the stones in each row, and the rules.
#[inline(always)]
pub fn value_inputs(rules: PackedRules, board: PackedBoard) -> [usize; 15] {
    inputs::<16>(rules, board, [total(board.mine), total(board.theirs)])
}

/// The rule sets that a network tells apart.
const RULE_SETS: usize = 8;

/// Each pit's stones and whether a capture threatens it, a number for each player, and the rules.
/// A pit is told apart by so many `COUNTS`, which is a power of two.
#[inline(always)]
fn inputs<const COUNTS: usize>(
    rules: PackedRules,
    board: PackedBoard,
    numbers: [i32; 2],
) -> [usize; 15] {
    let pit_group = 2 * COUNTS;
    let first_number = 12 * pit_group;
    let first_rule_set = first_number + 2 * NUMBERS;

    let mut active = [0; 15];
    let sides = [(board.mine, board.theirs), (board.theirs, board.mine)];
    for (side, (row, other)) in sides.into_iter().enumerate() {
        let threatened = match rules.game {
            PackedGame::Kalah => threatened_by(other),
            PackedGame::Mangala => row & reached_by(other),
        };
        let codes = capped::<COUNTS>(row) | threatened << COUNTS.ilog2();
        for pit in 0..6 {
            let group = 6 * side + pit;
            active[group] = group * pit_group + count(codes, pit) % pit_group;
        }
        let number = (numbers[side] as usize).min(NUMBERS - 1);
        active[12 + side] = first_number + side * NUMBERS + number;
    }
    let style = rules.switches.capture().map_or(0, |style| 1 + style as usize);
    active[14] = first_rule_set + 2 * style + usize::from(rules.switches.both_stores());
    active
}

/// The row with fewer than `COUNTS` stones in each pit.
#[inline(always)]
fn capped<const COUNTS: usize>(row: PackedRow) -> PackedRow {
    let most = COUNTS as PackedRow - 1;
    let overfull = (row + (0x7f - most) * ONES) >> 7 & ONES;
    (row | (overfull * most)) & (most * ONES)
}

/// A row with a one in each pit that lies opposite an empty pit of `row` where a sowing ends.
#[inline(always)]
fn threatened_by(row: PackedRow) -> PackedRow {
    let stones = capped::<16>(row);
    let landings = (0..6).fold(0, |all, pit| all | LANDINGS[pit][count(stones, pit) % 16]);
    // A single lap of 13 ends in the pit that it emptied, which the table marks with a 2.
    let empty = !((row + 0x7f * ONES) >> 7);
    let captures = ((landings & empty) | (landings >> 1)) & ONES;
    // The pits opposite are in the reverse order.
    captures.swap_bytes() >> 16
}

/// In Mangala, a row with a one in each of the other player's pits where a sowing of `row` ends.
#[inline(always)]
fn reached_by(row: PackedRow) -> PackedRow {
    let beyond_store = |pit: usize| (pit + count(row, pit)).wrapping_sub(8).min(6);
    (0..6).fold(0, |all, pit| all | 1 << (8 * beyond_store(pit))) & ONES
}

/// `LANDINGS[pit][stones]`: a row that marks the pit of its own where that sowing ends, if any.
static LANDINGS: [[PackedRow; 16]; 6] = {
    let mut table = [[0; 16]; 6];
    let mut i = 0;
    while i < 6 * 13 {
        let pit = i / 13;
        let stones = i % 13 + 1;
        let landing = (pit + stones) % 13;
        if landing < 6 {
            let mark = if stones == 13 { 2 } else { 1 };
            table[pit][stones] = mark << (8 * landing);
        }
        i += 1;
    }
    table
};

/// The counts that a pit of a cyclic board is told apart by.
const COUNTS: usize = 24;

/// For hard's network: each pit's stones and whether it is exposed, and the stones in each player's
/// store and row.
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
        let first = row * SIDE;
        let exposed = board.exposed(row);
        for (pit, active) in active[..9].iter_mut().enumerate() {
            // A large count keeps its parity, which decides captures in Toguz Kumalak.
            let stones = usize::from(board.pit(row, pit));
            let count = stones.min(COUNTS - 2 + stones % 2);
            *active = first + (2 * pit + usize::from(exposed[pit])) * COUNTS + count;
        }
        let rest = first + SIDE - STORES - TOTALS;
        active[9] = rest + (board.store(row) as usize / coarseness).min(STORES - 1);
        active[10] = rest + STORES + (board.row_total(row) as usize / coarseness).min(TOTALS - 1);
    }
    active
}

/// The groups of [`wide_inputs`], by the size of each.
const PIT: usize = 2 * 32;
const THREE_PITS: usize = 7 * 7 * 7;
const ROW_TOTAL: usize = 100;
const AT_RISK: usize = 64;
const TUZDYKS: usize = 9 * 9;
pub const WIDE_INPUTS: usize = 2 * (9 * PIT + 3 * THREE_PITS + ROW_TOTAL + AT_RISK) + TUZDYKS;
const MOST_ON: usize = 2 * (9 + 3 + 2) + 1;

/// For master's network: each pit's stones and whether it is exposed, the pattern of each three
/// neighbours, and each row's total. Toguz Kumalak adds each row's fullest exposed pit, and the two
/// tuzdyks. The stores are left out, since they only shift the margin.
///
/// Returns the inputs that are on, and how many there are.
#[inline(always)]
pub fn wide_inputs(board: &CyclicBoard) -> ([usize; MOST_ON], usize) {
    match board.game {
        CyclicGame::Oware => wide_inputs_of(CyclicGame::Oware, board),
        CyclicGame::Toguz => wide_inputs_of(CyclicGame::Toguz, board),
    }
}

/// Inlined for each game, so that its loops unroll.
#[inline(always)]
fn wide_inputs_of(game: CyclicGame, board: &CyclicBoard) -> ([usize; MOST_ON], usize) {
    let mut active = [0; MOST_ON];
    let mut count = 0;
    let mut group_start = 0;
    let mut add = |input: usize, group_size: usize| {
        active[count] = group_start + input.min(group_size - 1);
        count += 1;
        group_start += group_size;
    };
    // A large count keeps its parity where that decides captures.
    let parity = u8::from(game == CyclicGame::Toguz);
    for row in 0..2 {
        let exposed = board.exposed(row);
        let mut pits = [0; 16];
        let mut kinds = [0; 16];
        let mut at_risk = 0;
        for pit in 0..16 {
            let stones = board.pit(row, pit);
            pits[pit] = 2 * stones.min(31 - (!stones & parity)) + exposed[pit];
            kinds[pit] = stones.min(6 - (stones & parity));
            at_risk = at_risk.max(stones * exposed[pit]);
        }
        for &pit in &pits[..game.width()] {
            add(pit.into(), PIT);
        }
        for &[a, b, c] in kinds[..game.width()].as_chunks().0 {
            add(7 * usize::from(7 * a + b) + usize::from(c), THREE_PITS);
        }
        add(board.row_total(row) as usize, ROW_TOTAL);
        if game == CyclicGame::Toguz {
            add(at_risk.into(), AT_RISK);
        }
    }
    if game == CyclicGame::Toguz {
        add(usize::from(9 * board.tuzdyk(0) + board.tuzdyk(1)), TUZDYKS);
    }
    (active, count)
}
