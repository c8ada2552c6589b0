//! Solved openings, which take longer to solve than a player should wait.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::root::Root;
use crate::cpu::board::{Board, PackedRules};
use crate::engine::{CaptureStyle, Game, Pit, Place, Rules, Side, Variant, parse_moves};

const FILES: [(Variant, &str); 4] = [
    (Variant::Kalah, include_str!("../../../assets/books/kalah.tsv")),
    (Variant::Kalah, include_str!("../../../assets/books/avalanche.tsv")),
    (Variant::Kalah, include_str!("../../../assets/books/starts.tsv")),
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
static BOOK: LazyLock<HashMap<(PackedRules, Board), (usize, i32)>> = LazyLock::new(|| {
    let packed = |Entry { game, best, margin }| {
        let root = Root::new(&game).ok()?;
        let packed = root.packed()?;
        Some(((packed.rules, packed.board), (root.sowing_order(best), root.share_for(margin))))
    };
    entries().filter_map(packed).collect()
});

pub fn look_up(rules: PackedRules, board: Board) -> Option<(usize, i32)> {
    (board.stones() >= FEWEST_STONES).then(|| BOOK.get(&(rules, board)).copied())?
}

pub fn entries() -> impl Iterator<Item = Entry> {
    FILES.into_iter().flat_map(|(variant, file)| {
        let entry = move |line| parse(variant, line).expect("a test reads every line of the book");
        file.lines().skip(1).map(entry)
    })
}

/// A game with so many stones in each pit.
pub fn start(variant: Variant, rules: Rules, stones: u8) -> Option<Game> {
    let count = |place| if matches!(place, Place::Pit(..)) { stones } else { 0 };
    Some(Game::new(rules, variant.position(Side::South, count, &[]).ok()?))
}

fn parse(variant: Variant, line: &str) -> Option<Entry> {
    let fields: Vec<_> = line.split('\t').collect();
    let [simple_mode, capture, both_stores, stones, moves, best, margin] = fields[..] else {
        return None;
    };
    let rules = Rules::default()
        .with_simple_mode(simple_mode == "on")
        .with_capture(CaptureStyle::ALL.iter().copied().find(|style| style.name() == capture))
        .with_both_stores(both_stores == "on");
    let mut game = start(variant, rules, stones.parse().ok()?)?;
    game.play_all(&parse_moves(moves).ok()?).ok()?;
    Some(Entry { game, best: best.parse().ok()?, margin: margin.parse().ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_the_best_of_its_children_that_the_book_also_holds() {
        let mut complete = 0;
        for (&(rules, board), &(best, most)) in BOOK.iter() {
            let share = |pit| {
                let child = board.play(rules, pit);
                BOOK.get(&(rules, child.board)).map(|&(_, next)| child.share(next))
            };
            assert!(board.pits().filter_map(share).all(|share| share <= most));
            assert!(share(best).is_none_or(|share| share == most));
            complete += usize::from(board.pits().all(|pit| share(pit).is_some()));
        }
        assert!(complete > 200, "only {complete} entries have all their children");
    }
}
