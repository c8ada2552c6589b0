//! Solved openings of four-stone Kalah, which take longer to solve than a player should wait.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::problem::{Problem, Thought};
use crate::cpu::board::Board;
use crate::engine::{Pit, Position, Rules, parse_moves};

pub const STONES: u8 = 4;
/// Boards with fewer stones in play are never in the book, so they need not load it.
pub const FEWEST_STONES: i32 = 30;

static BOOK: LazyLock<HashMap<Board, Thought>> = LazyLock::new(|| {
    let entry = |(position, best, margin): (Position, Pit, i32)| {
        let problem = Problem::new(&position).expect("no game ends this early");
        let (pit, share) = (best.sowing_order(problem.mover), problem.share_for(margin));
        (problem.board, Thought { pit, share, is_exact: true })
    };
    openings().map(entry).collect()
});

pub fn look_up(rules: Rules, board: Board) -> Option<Thought> {
    let may_be_there = rules == Rules::default() && board.stones() >= FEWEST_STONES;
    may_be_there.then(|| BOOK.get(&board).copied()).flatten()
}

/// Every position in the book, with its best pit and that pit's margin for the mover.
pub fn openings() -> impl Iterator<Item = (Position, Pit, i32)> {
    let lines = include_str!("../../../assets/book.tsv").lines().skip(1);
    lines.map(|line| parse(line).expect("a test reads every line of the book"))
}

/// A line holds the moves from the start, the best pit, and its margin.
fn parse(line: &str) -> Option<(Position, Pit, i32)> {
    let mut fields = line.split('\t');
    let mut position = Position::start(STONES).ok()?;
    for pit in parse_moves(fields.next()?).ok()? {
        position = position.sow(Rules::default(), pit).ok()?.after;
    }
    Some((position, fields.next()?.parse().ok()?, fields.next()?.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_the_best_of_its_children_that_the_book_also_holds() {
        let mut complete = 0;
        for (&board, thought) in BOOK.iter() {
            let share = |pit| {
                let child = board.play(Rules::default(), pit);
                BOOK.get(&child.board).map(|next| child.share(next.share))
            };
            assert!(board.pits().filter_map(share).all(|share| share <= thought.share));
            assert!(share(thought.pit).is_none_or(|share| share == thought.share));
            complete += usize::from(board.pits().all(|pit| share(pit).is_some()));
        }
        assert!(complete > 200, "only {complete} entries have all their children");
    }
}
