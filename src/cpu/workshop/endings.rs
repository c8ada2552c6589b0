//! Makes the tables of endings for Oware and Toguz Kumalak.
//!
//! Each pass gives every board the margin of its best move, until the values settle.

use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};
use crate::cpu::estimating::cyclic_endgame::{MOST_PITS, index, most_stones, tuzdyk_choices};

/// A cycle's value may swing for ever, so there are no more passes than this.
const MOST_PASSES: usize = 100;
/// The values have settled once a pass changes at most one board in this many.
const BOARDS_PER_CHANGE: usize = 2000;
/// With more stones, a cycle is long and may close anywhere, so it counts as an even split.
const MOST_STONES_KEPT_IN_A_CYCLE: u8 = 4;

/// The files `oware.bin` and `toguz.bin` of `assets/endings/`.
pub fn endings() -> [Vec<u8>; 2] {
    [CyclicGame::Oware, CyclicGame::Toguz]
        .map(|game| bytemuck::cast_vec(table(game, most_stones(game))))
}

/// The fewest stones come first, since captures lead to them.
fn table(game: CyclicGame, most_stones: u8) -> Vec<i8> {
    let mut margins = Vec::new();
    for stones in 0..=most_stones {
        let boards = boards(game, stones);
        margins.resize(1 + boards.iter().map(index).max().unwrap_or(0), 0);
        // Each board starts with the value that it has if the game ends there.
        for board in &boards {
            if stones <= MOST_STONES_KEPT_IN_A_CYCLE || board.moves().is_empty() {
                margins[index(board)] = board.final_margin() as i8;
            }
        }
        for _ in 0..MOST_PASSES {
            if improve(&mut margins, &boards) <= boards.len() / BOARDS_PER_CHANGE {
                break;
            }
        }
    }
    margins
}

/// Gives each board the margin of its best move, and returns how many that changed.
fn improve(margins: &mut [i8], boards: &[CyclicBoard]) -> usize {
    let mut changes = 0;
    for board in boards {
        let margin_after = |pit| {
            let next = board.play(pit);
            -next.lead() as i8 - margins[index(&next)]
        };
        if let Some(best) = board.moves().map(margin_after).max()
            && best != margins[index(board)]
        {
            margins[index(board)] = best;
            changes += 1;
        }
    }
    changes
}

fn boards(game: CyclicGame, stones: u8) -> Vec<CyclicBoard> {
    let width = game.width();
    let mut boards = Vec::new();
    each_spread(&mut [0; MOST_PITS][..2 * width], 0, stones, &mut |pits| {
        // A tuzdyk never holds stones.
        let tuzdyks = |row: usize| {
            let is_empty = move |tuzdyk: u8| pits[row * width + usize::from(tuzdyk) - 1] == 0;
            (0..tuzdyk_choices(game)).filter(move |&tuzdyk| tuzdyk == 0 || is_empty(tuzdyk))
        };
        for mine in tuzdyks(0) {
            boards
                .extend(tuzdyks(1).map(|theirs| CyclicBoard::of_pits(game, pits, [mine, theirs])));
        }
    });
    boards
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
    use crate::cpu::estimating::cyclic_endgame;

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
    fn each_board_has_its_own_cell_with_the_true_margin_wherever_no_line_goes_round() {
        for (game, stones) in [(CyclicGame::Oware, 5), (CyclicGame::Toguz, 2)] {
            let margins = table(game, stones);
            let mut cells = HashSet::new();
            let mut checked = 0;
            for board in boards(game, stones) {
                let margin = i32::from(margins[index(&board)]);
                assert!(cells.insert(index(&board)), "{board:?}");
                assert_eq!(cyclic_endgame::margin(&board), Some(margin), "the asset has it");
                if let Some(forced) = forced(&board, 7) {
                    assert_eq!(margin, forced, "{board:?}");
                    checked += 1;
                }
            }
            assert!(checked > 300, "{checked}");
        }
    }
}
