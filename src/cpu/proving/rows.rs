//! Numbers the rows that hold so many stones, for the tables that have a cell for every board.
//!
//! Sowing within a row lowers its rank. `PITS` is how many pits, from the first, may hold stones.

use crate::cpu::packed_board::{PackedRow, count, running_totals};

/// A row holds fewer stones than this.
pub const SIZES: usize = 32;

/// The binomial coefficient.
pub const fn choose(n: usize, k: usize) -> usize {
    match k {
        0 => 1,
        _ => choose(n.saturating_sub(1), k - 1) * n / k,
    }
}

/// `SPREADS[k][n]`: the ways to put fewer than `n` stones in `k + 1` pits.
static SPREADS: [[u32; SIZES]; 5] = {
    let mut table = [[0; SIZES]; 5];
    let mut i = 0;
    while i < 5 * SIZES {
        let k = i / SIZES;
        let n = i % SIZES;
        table[k][n] = choose(n + k, k + 1) as u32;
        i += 1;
    }
    table
};

/// A row's place among the rows with as many stones.
#[inline(always)]
pub fn rank<const PITS: usize>(row: PackedRow) -> usize {
    let totals = running_totals(row);
    (0..PITS - 1).map(|pit| SPREADS[pit][count(totals, pit) % SIZES] as usize).sum()
}

/// How many rows hold this many stones.
pub fn row_count<const PITS: usize>(stones: usize) -> usize {
    choose(stones + PITS - 1, PITS - 1)
}

/// Every row with this many stones, by rank.
pub fn rows<const PITS: usize>(stones: usize) -> Vec<PackedRow> {
    // Start with every stone in the first pit. Each pit then passes any number on to the next.
    let mut rows = vec![stones as PackedRow];
    for pit in 0..PITS - 1 {
        let pass_on = |row: PackedRow| {
            let one_stone = (1 << (8 * pit + 8)) - (1 << (8 * pit));
            (0..=count(row, pit) as PackedRow).map(move |moved| row + moved * one_stone)
        };
        rows = rows.into_iter().flat_map(pass_on).collect();
    }
    rows.sort_unstable_by_key(|&row| rank::<PITS>(row));
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_number_the_rows_without_gaps() {
        fn check<const PITS: usize>(stones: usize) {
            let ranks = rows::<PITS>(stones).into_iter().map(rank::<PITS>);
            assert!(ranks.eq(0..row_count::<PITS>(stones)), "{stones} in {PITS} pits");
        }
        for stones in 0..9 {
            check::<5>(stones);
            check::<6>(stones);
        }
    }
}
