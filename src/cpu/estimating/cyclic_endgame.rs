//! Endgame tables for Oware and Toguz Kumalak, built in the background while a search wants them.
//!
//! Each pass gives every board the margin of its best move, until the values settle. Under our rule
//! of repetition a value depends on the moves that came before, so these are estimates, and no
//! proof uses them.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI8, AtomicI32, AtomicU32};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};
use crate::cpu::limit::Limit;
use crate::engine::Variant;

/// A cycle's value may swing for ever, so there are no more passes than this.
const MOST_PASSES: usize = 100;
/// The values have settled once a pass changes at most one board in this many.
const BOARDS_PER_CHANGE: u32 = 2000;
/// With more stones, a cycle is long and may close anywhere, so it counts as an even split.
const MOST_STONES_KEPT_IN_A_CYCLE: u8 = 4;
const MOST_PITS: usize = 18;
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

static TABLES: [CyclicEndgame; 2] =
    [CyclicEndgame::new(CyclicGame::Oware), CyclicEndgame::new(CyclicGame::Toguz)];

struct CyclicEndgame {
    game: CyclicGame,
    /// The mover's margin over the stones in play.
    margins: OnceLock<Box<[AtomicI8]>>,
    /// Boards with up to this many stones are done.
    stones: AtomicI32,
    /// How many searches want the table now.
    searches: AtomicU32,
    /// The thread that fills the table, or `None` if the system had none to give.
    builder: OnceLock<Option<JoinHandle<()>>>,
}

/// How many boards one pass over a table visited, and how many of their values it changed.
struct Pass {
    boards: u32,
    changes: u32,
}

/// Keeps a table growing until it is dropped.
pub struct WantedTable<'a>(&'a CyclicEndgame);

impl<'a> WantedTable<'a> {
    fn new(table: &'a CyclicEndgame) -> Self {
        table.searches.fetch_add(1, Relaxed);
        Self(table)
    }
}

impl Drop for WantedTable<'_> {
    fn drop(&mut self) {
        self.0.searches.fetch_sub(1, Relaxed);
    }
}

/// The mover's margin over the stones in play, if the table has it by now.
#[inline(always)]
pub fn margin(board: &CyclicBoard) -> Option<i32> {
    let table = &TABLES[board.game as usize];
    if board.stones() > table.stones.load(Acquire) {
        return None;
    }
    let margins = table.margins.get()?;
    Some(margins[table.index(board)].load(Relaxed).into())
}

/// Starts or goes on with a game's table, if a search from this board could reach it.
pub fn want(board: &CyclicBoard) -> Option<WantedTable<'static>> {
    let table = &TABLES[board.game as usize];
    if board.stones() > 2 * table.most_stones() as i32 + 6 {
        return None;
    }
    let wanted = WantedTable::new(table);
    table.builder()?.thread().unpark();
    Some(wanted)
}

/// Waits for the part of a table that is built even while no search wants it. Until one does, the
/// table then stays as it is.
pub fn wait_for_small_table(variant: Variant, limit: &Limit) {
    let game = if variant == Variant::Oware { CyclicGame::Oware } else { CyclicGame::Toguz };
    let table = &TABLES[game as usize];
    let is_done = || table.stones.load(Acquire) >= table.most_stones_when_idle().into();
    while table.builder().is_some() && !is_done() && !limit.is_reached() {
        thread::sleep(Duration::from_millis(2));
    }
}

impl CyclicEndgame {
    const fn new(game: CyclicGame) -> Self {
        Self {
            game,
            margins: OnceLock::new(),
            stones: AtomicI32::new(-1),
            searches: AtomicU32::new(0),
            builder: OnceLock::new(),
        }
    }

    /// Search does without the table, if the system has no thread to give.
    fn builder(&'static self) -> Option<&'static JoinHandle<()>> {
        let spawn = || thread::Builder::new().spawn(|| self.build(self.most_stones())).ok();
        self.builder.get_or_init(spawn).as_ref()
    }

    /// The rest waits for a search, so that an idle program leaves the processor alone.
    fn most_stones_when_idle(&self) -> u8 {
        match self.game {
            CyclicGame::Oware => 8,
            CyclicGame::Toguz => 3,
        }
    }

    /// With these, Oware's table takes 17 MB and Toguz Kumalak's 2.7 MB.
    fn most_stones(&self) -> usize {
        match self.game {
            CyclicGame::Oware => 15,
            CyclicGame::Toguz => 5,
        }
    }

    /// How many ways a row can have a tuzdyk or none.
    #[inline(always)]
    fn tuzdyk_choices(&self) -> usize {
        match self.game {
            CyclicGame::Oware => 1,
            CyclicGame::Toguz => 9,
        }
    }

    #[inline(always)]
    fn index(&self, board: &CyclicBoard) -> usize {
        let width = board.game.width();
        let mut sum = 0;
        let mut rank = 0;
        for row in 0..2 {
            for pit in 0..width {
                sum += usize::from(board.pit(row, pit));
                rank += SPREADS[row * width + pit][sum];
            }
        }
        let choices = self.tuzdyk_choices();
        (rank * choices + usize::from(board.tuzdyk(0))) * choices + usize::from(board.tuzdyk(1))
    }

    /// Fills in the boards with up to `most` stones. The fewest come first, since captures lead to
    /// them.
    fn build(&self, most: usize) {
        let size = SPREADS[2 * self.game.width() - 1][most + 1] * self.tuzdyk_choices().pow(2);
        let margins = self.margins.get_or_init(|| bytemuck::zeroed_slice_box(size));
        for stones in 0..=most as u8 {
            self.set_first_values(margins, stones);
            for _ in 0..MOST_PASSES {
                while self.should_wait(stones) {
                    thread::park();
                }
                let Pass { boards, changes } = self.improve(margins, stones);
                if changes <= boards / BOARDS_PER_CHANGE {
                    break;
                }
            }
            self.stones.store(stones.into(), Release);
        }
    }

    /// Gives each board the value that it has if the game ends there. An even split is left at 0.
    fn set_first_values(&self, margins: &[AtomicI8], stones: u8) {
        self.each_board(stones, &mut |board| {
            if stones <= MOST_STONES_KEPT_IN_A_CYCLE || board.moves().is_empty() {
                margins[self.index(board)].store(board.final_margin() as i8, Relaxed);
            }
        });
    }

    /// Gives each board with so many stones the margin of its best move.
    fn improve(&self, margins: &[AtomicI8], stones: u8) -> Pass {
        let cell = |board: &CyclicBoard| &margins[self.index(board)];
        let mut pass = Pass { boards: 0, changes: 0 };
        self.each_board(stones, &mut |board| {
            pass.boards += 1;
            let margin_after = |pit| {
                let next = board.play(pit);
                -next.lead() as i8 - cell(&next).load(Relaxed)
            };
            if let Some(best) = board.moves().map(margin_after).max()
                && best != cell(board).load(Relaxed)
            {
                cell(board).store(best, Relaxed);
                pass.changes += 1;
            }
        });
        pass
    }

    fn should_wait(&self, stones: u8) -> bool {
        stones > self.most_stones_when_idle() && self.searches.load(Relaxed) == 0
    }

    fn each_board(&self, stones: u8, visit: &mut impl FnMut(&CyclicBoard)) {
        let width = self.game.width();
        let choices = self.tuzdyk_choices() as u8;
        each_spread(&mut [0; MOST_PITS][..2 * width], 0, stones, &mut |pits| {
            // A tuzdyk never holds stones.
            let is_possible = |row: usize, tuzdyk: u8| {
                tuzdyk == 0 || pits[row * width + usize::from(tuzdyk) - 1] == 0
            };
            for mine in 0..choices {
                for theirs in 0..choices {
                    if is_possible(0, mine) && is_possible(1, theirs) {
                        visit(&CyclicBoard::of_pits(self.game, pits, [mine, theirs]));
                    }
                }
            }
        });
    }
}

/// Visits every way to put `stones` in the pits from `first` on.
fn each_spread(pits: &mut [u8], first: usize, stones: u8, visit: &mut impl FnMut(&[u8])) {
    if first + 1 == pits.len() {
        pits[first] = stones;
        visit(pits);
        return;
    }
    for count in 0..=stones {
        pits[first] = count;
        each_spread(pits, first + 1, stones - count, visit);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// The margin, if every line ends within so many moves.
    fn forced(board: &CyclicBoard, moves: u8) -> Option<i32> {
        if board.moves().is_empty() {
            return Some(board.final_margin());
        }
        let moves_left = moves.checked_sub(1)?;
        let mut best = i32::MIN;
        for pit in board.moves() {
            best = best.max(-forced(&board.play(pit), moves_left)?);
        }
        Some(best)
    }

    #[test]
    fn a_large_table_is_built_only_while_some_search_wants_it() {
        let table = CyclicEndgame::new(CyclicGame::Oware);
        let large = table.most_stones_when_idle() + 1;
        let first = WantedTable::new(&table);
        let second = WantedTable::new(&table);
        drop(first);
        assert!(!table.should_wait(large));
        drop(second);
        assert!(table.should_wait(large));
        assert!(!table.should_wait(large - 1));
    }

    #[test]
    fn each_board_has_its_own_cell_which_holds_the_true_margin_wherever_no_line_goes_round() {
        for (game, stones) in [(CyclicGame::Oware, 5), (CyclicGame::Toguz, 2)] {
            let table = CyclicEndgame::new(game);
            table.build(stones.into());
            let margins = table.margins.get().unwrap();
            let mut cells = HashSet::new();
            let mut checked = 0;
            table.each_board(stones, &mut |board| {
                let index = table.index(board);
                let is_new = cells.insert(index);
                assert!(is_new, "{board:?}");
                if let Some(margin) = forced(board, 7) {
                    assert_eq!(i32::from(margins[index].load(Relaxed)), margin, "{board:?}");
                    checked += 1;
                }
            });
            assert!(checked > 300, "{checked}");
        }
    }
}
