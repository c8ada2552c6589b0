//! The tables of endings for Oware and Toguz Kumalak, in `assets/endings/`. The workshop makes them.
//!
//! Under our rule of repetition a value depends on the moves that came before, so these are
//! estimates, and no proof uses them.

use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};

pub const MOST_PITS: usize = 18;
const SIZES: usize = 17;

/// `SPREADS[k][n]`: the ways to put fewer than `n` stones in `k + 1` pits.
static SPREADS: [[usize; SIZES]; MOST_PITS] = {
    let mut table = [[0; SIZES]; MOST_PITS];
    let mut i = 0;
    while i < MOST_PITS * SIZES {
        let k = i / SIZES;
        let n = i % SIZES;
        table[k][n] = match (k, n) {
            (_, 0) => 0,
            (0, _) => n,
            _ => table[k - 1][n] + table[k][n - 1],
        };
        i += 1;
    }
    table
};

/// A game's table has every board with up to so many stones in play.
#[inline(always)]
pub fn most_stones(game: CyclicGame) -> u8 {
    match game {
        CyclicGame::Oware => 10,
        CyclicGame::Toguz => 4,
    }
}

/// How many ways a row can have a tuzdyk or none.
#[inline(always)]
pub fn tuzdyk_choices(game: CyclicGame) -> u8 {
    match game {
        CyclicGame::Oware => 1,
        CyclicGame::Toguz => 9,
    }
}

/// The mover's margin over the stones in play, if the table has it.
#[inline(always)]
pub fn margin(board: &CyclicBoard) -> Option<i32> {
    static OWARE: &[u8] = include_bytes!("../../../assets/endings/oware.bin");
    static TOGUZ: &[u8] = include_bytes!("../../../assets/endings/toguz.bin");
    if board.stones() > most_stones(board.game).into() {
        return None;
    }
    let margins = match board.game {
        CyclicGame::Oware => OWARE,
        CyclicGame::Toguz => TOGUZ,
    };
    margins.get(index(board)).map(|margin| margin.cast_signed().into())
}

/// A board's place in its table. The boards with the fewest stones come first.
#[inline(always)]
pub fn index(board: &CyclicBoard) -> usize {
    let width = board.game.width();
    let mut sum = 0;
    let mut rank = 0;
    for row in 0..2 {
        for pit in 0..width {
            sum += usize::from(board.pit(row, pit));
            rank += SPREADS[row * width + pit][sum];
        }
    }
    let choices = usize::from(tuzdyk_choices(board.game));
    (rank * choices + usize::from(board.tuzdyk(0))) * choices + usize::from(board.tuzdyk(1))
}
