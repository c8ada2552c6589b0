//! Solved openings, which take longer to solve than a player should wait.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::root::Root;
use crate::cpu::estimating::node::PackedNode;
use crate::cpu::estimating::trained_networks::Family;
use crate::cpu::packed_board::{PackedBoard, PackedRules};
use crate::engine::{
    CaptureStyle, Game, LastStones, Pit, Place, Rules, Ruleset, Side, Variant, parse_moves,
};

const FILES: [(Variant, &str); 6] = [
    (Variant::Kalah, include_str!("../../../assets/books/kalah.tsv")),
    (Variant::Kalah, include_str!("../../../assets/books/avalanche.tsv")),
    (Variant::Kalah, include_str!("../../../assets/books/starts.tsv")),
    (Variant::Kalah, include_str!("../../../assets/books/no-capture.tsv")),
    (Variant::Kalah, include_str!("../../../assets/books/six-stones.tsv")),
    (Variant::Mangala, include_str!("../../../assets/books/mangala.tsv")),
];
/// Boards with fewer stones in play are never in the book, so they need not load it.
pub const FEWEST_STONES: i32 = 30;

pub struct Entry {
    pub game: Game,
    pub best: Pit,
    /// For the mover.
    pub margin: i32,
}

/// Each board's best pit, and the share that it gets.
type Book = HashMap<(PackedRules, PackedBoard), (usize, i32)>;

/// Reading an entry replays its game, so only the family that is played gets read.
fn book(family: Family) -> &'static Book {
    static BOOKS: [OnceLock<Book>; Family::ALL.len()] = [const { OnceLock::new() }; _];
    BOOKS[family as usize].get_or_init(|| {
        let mut book = Book::new();
        for Entry { game, best, margin } in entries(family) {
            if let Ok(root) = Root::new(&game)
                && let Some(PackedNode { rules, board }) = root.packed()
            {
                book.insert((rules, board), (root.sowing_order(best), root.share_for(margin)));
            }
        }
        book
    })
}

/// The best pit of a board that is in the book, and the share that it gets.
pub fn look_up(rules: PackedRules, board: PackedBoard) -> Option<(usize, i32)> {
    if board.stones() < FEWEST_STONES {
        return None;
    }
    book(Family::of(rules)).get(&(rules, board)).copied()
}

pub fn entries(family: Family) -> Vec<Entry> {
    const READABLE: &str = "a test reads every line of the book";
    let mut entries = Vec::new();
    for (variant, file) in FILES {
        for text in file.lines().skip(1) {
            let mut line = parse(variant, text).expect(READABLE);
            if line.family == family {
                let moves = parse_moves(line.moves).expect(READABLE);
                line.entry.game.play_all(&moves).expect(READABLE);
                entries.push(line.entry);
            }
        }
    }
    entries
}

/// One line of a book's file. The entry's game is still at its start, before `moves`.
pub struct Row<'a> {
    pub entry: Entry,
    pub moves: &'a str,
    family: Family,
}

/// A game with so many stones in each pit.
pub fn start(ruleset: Ruleset, stones: u8) -> Option<Game> {
    let count = |place| if matches!(place, Place::Pit(..)) { stones } else { 0 };
    let position = ruleset.variant().position(Side::South, count, &[]).ok()?;
    Some(ruleset.game(position))
}

pub fn parse(variant: Variant, line: &str) -> Option<Row<'_>> {
    let fields: Vec<_> = line.split('\t').collect();
    let [simple_mode, capture, both_stores, last_stones, stones, moves, best, margin] = fields[..]
    else {
        return None;
    };
    let rules = Rules::default()
        .with_simple_mode(simple_mode == "on")
        .with_capture(CaptureStyle::ALL.iter().copied().find(|style| style.name() == capture))
        .with_both_stores(both_stores == "on")
        .with_last_stones(*LastStones::ALL.iter().find(|it| it.name() == last_stones)?);
    let game = start(Ruleset::new(variant, rules), stones.parse().ok()?)?;
    let root = Root::new(&game).ok()?;
    let family = Family::of(root.packed()?.rules);
    let entry = Entry { game, best: best.parse().ok()?, margin: margin.parse().ok()? };
    Some(Row { entry, moves, family })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_the_best_of_its_children_that_the_book_also_holds() {
        let mut complete = 0;
        for (&(rules, board), &(best, most)) in Family::ALL.into_iter().flat_map(book) {
            let share = |pit| {
                let child = board.play(rules, pit);
                look_up(rules, child.board).map(|(_, next)| child.share(next))
            };
            assert!(board.pits().filter_map(share).all(|share| share <= most));
            assert!(share(best).is_none_or(|share| share == most));
            complete += usize::from(board.pits().all(|pit| share(pit).is_some()));
        }
        assert!(complete > 200, "only {complete} entries have all their children");
    }
}
