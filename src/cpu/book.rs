//! Solved openings of four-stone Kalah, which take longer to solve than a player should wait.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::board::Board;
use super::thinking::{Problem, Thought};
use crate::engine::{Pit, Position, Rules, parse_moves};

pub const STONES: u8 = 4;
/// Boards with fewer stones in play are never in the book, so they need not load it.
pub const FEWEST_STONES: i32 = 30;

static BOOK: LazyLock<HashMap<Board, Thought>> = LazyLock::new(|| {
    let entry = |line| {
        let (position, best, margin) = parse(line)?;
        let problem = Problem::new(&position).ok()?;
        let (pit, share) = (best.sowing_order(problem.mover), problem.share_for(margin));
        Some((problem.board, Thought { pit, share, is_exact: true }))
    };
    lines().map(|line| entry(line).expect("a test reads every line of the book")).collect()
});

pub fn look_up(rules: Rules, board: Board) -> Option<Thought> {
    let may_be_there = rules == Rules::default() && board.stones() >= FEWEST_STONES;
    may_be_there.then(|| BOOK.get(&board).copied()).flatten()
}

/// Each line holds the moves from the start, the best pit, and its margin for the mover.
fn lines() -> impl Iterator<Item = &'static str> {
    include_str!("../../assets/book.tsv").lines().skip(1)
}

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
    use crate::cpu::{Cpu, Limit};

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

    #[test]
    fn search_agrees_with_the_smallest_entries() {
        let mut entries: Vec<_> = lines().map(|line| parse(line).unwrap()).collect();
        entries.sort_by_key(|(position, ..)| Problem::new(position).unwrap().board.stones());
        let mut cpu = Cpu::new(Rules::default()).with_book(false);
        for (position, best, margin) in &entries[..3] {
            let solution = cpu.best_turn(position, &Limit::none()).unwrap();
            assert_eq!(solution.score.margin, *margin, "{position}");
            let sowing = position.sow(Rules::default(), *best).unwrap();
            let next = cpu.best_turn(&sowing.after, &Limit::none()).unwrap().score;
            assert_eq!(next.flipped_if(!sowing.goes_again()).margin, *margin, "{position}");
        }
    }
}
