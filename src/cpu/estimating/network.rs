//! Tiny neural networks: one kind orders moves for the solver, and one evaluates boards.
//!
//! They only guide search. A proof never depends on what they say. `workshop` trains them.

use std::sync::LazyLock;

use crate::cpu::board::{Board, ONES, PackedGame, PackedRow, PackedRules, count, total};
use crate::engine::CaptureStyle;

pub const OUTPUTS: usize = 3;
/// A stored weight is the real weight times this.
pub const SCALE: i32 = 256;
/// Evaluations are margins in units of one part in this many of a stone.
pub const STONE: i32 = 16;

/// A weight for each hidden unit. Aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const HIDDEN: usize>([i16; HIDDEN]);

/// One row for each input, then one for each output.
#[derive(Clone)]
pub struct Network<const INPUTS: usize = 512, const HIDDEN: usize = 32>(Box<[Row<HIDDEN>]>);

impl<const INPUTS: usize, const HIDDEN: usize> Network<INPUTS, HIDDEN> {
    /// The weights are kept negated, which changes no output. Sums that are cut off at zero from
    /// above stay signed, and only then does the compiler multiply them in pairs.
    pub fn new(mut weights: impl Iterator<Item = i16>) -> Self {
        let mut rows = vec![Row([0; HIDDEN]); INPUTS + OUTPUTS].into_boxed_slice();
        for row in &mut rows {
            row.0.fill_with(|| -weights.next().unwrap_or(0));
        }
        Self(rows)
    }

    #[cfg(feature = "workshop")]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|row| row.0).flat_map(|weight| (-weight).to_le_bytes()).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::new(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)))
    }

    /// `active` lists the inputs that are on. The fixed sizes let the compiler use vectors.
    #[inline(always)]
    pub fn run<const N: usize>(&self, active: &[usize]) -> [i32; N] {
        let rows = &self.0[..INPUTS + OUTPUTS];
        let mut hidden = [0i16; HIDDEN];
        for &input in active {
            for (sum, &weight) in hidden.iter_mut().zip(&rows[input % INPUTS].0) {
                *sum = sum.wrapping_add(weight);
            }
        }
        for sum in &mut hidden {
            *sum = (*sum).min(0);
        }
        let mut outputs = [0i32; N];
        for (output, weights) in outputs.iter_mut().zip(&rows[INPUTS..]) {
            for (&sum, &weight) in hidden.iter().zip(&weights.0) {
                *output = output.wrapping_add(i32::from(sum) * i32::from(weight));
            }
        }
        outputs
    }

    /// The mover's likely margin over the `stones` in play.
    #[inline(always)]
    pub fn evaluate(&self, active: &[usize], stones: i32) -> i32 {
        let [output] = self.run(active);
        let most = stones * STONE;
        (output / (SCALE * SCALE / STONE / VALUE_UNIT)).clamp(-most, most)
    }
}

/// The value network's output counts in this many stones, which keeps its weights small.
pub const VALUE_UNIT: i32 = 8;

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

#[derive(Clone)]
pub struct Networks {
    pub order: Network,
    pub value: Network,
}

/// Rule sets that play alike share their networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Capture,
    EmptyCapture,
    NoCapture,
    Relay,
    Mangala,
}

impl Family {
    pub fn of(rules: PackedRules) -> Self {
        match (rules.game, rules.switches.capture()) {
            (PackedGame::Mangala, _) => Self::Mangala,
            (PackedGame::Kalah, _) if !rules.switches.simple_mode() => Self::Relay,
            (PackedGame::Kalah, None) => Self::NoCapture,
            (PackedGame::Kalah, Some(CaptureStyle::Empty)) => Self::EmptyCapture,
            (PackedGame::Kalah, Some(_)) => Self::Capture,
        }
    }

    pub fn networks(self) -> &'static Networks {
        macro_rules! embedded {
            ($name:literal) => {{
                static NETWORKS: LazyLock<Networks> = LazyLock::new(|| {
                    let file = include_bytes!(concat!("../../../assets/networks/", $name, ".bin"));
                    let (order, value) = file.split_at(file.len() / 2);
                    Networks {
                        order: Network::from_bytes(order),
                        value: Network::from_bytes(value),
                    }
                });
                &NETWORKS
            }};
        }
        match self {
            Self::Capture => embedded!("capture"),
            Self::EmptyCapture => embedded!("empty-capture"),
            Self::NoCapture => embedded!("no-capture"),
            Self::Relay => embedded!("relay"),
            Self::Mangala => embedded!("mangala"),
        }
    }
}
