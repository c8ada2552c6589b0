//! Starts other than the usual one: fair boards and head starts.

use std::sync::LazyLock;

use mancala_tui::engine::{CaptureStyle, Place, Position, Rules, Ruleset, Side};

use crate::text::named::cycled;

pub const MOST_HEAD_START: i8 = 9;
pub const WHERE_FAIR: &str = "Fair starts exist for Kalah, and for Avalanche with or without captures, when the owner gets the last stones.";

/// Boards of 48 stones that are proven draws with South to move.
static FAIR: LazyLock<Vec<(Ruleset, Position)>> = LazyLock::new(|| {
    let parse = |line: &str| {
        let [simple_mode, capture_mode, position] = Vec::from_iter(line.split('\t'))[..] else {
            return None;
        };
        let rules = Rules::default()
            .with_simple_mode(simple_mode == "on")
            .with_capture((capture_mode == "on").then_some(CaptureStyle::Standard));
        let board: Position = position.parse().ok()?;
        Some((Ruleset::Kalah(rules), board))
    };
    let lines = include_str!("../../assets/fair-starts.tsv").lines().skip(1);
    lines.map(|line| parse(line).expect("a test reads every fair start")).collect()
});

/// The fair boards under these rules, if it has any.
pub fn fair_boards(rules: Ruleset) -> Vec<Position> {
    FAIR.iter().filter(|(known, _)| *known == rules).map(|&(_, board)| board).collect()
}

/// Whether the stores are empty, and the rows are alike or known to be fair.
pub fn is_even(rules: Ruleset, start: &Position) -> bool {
    let is_alike =
        with_sides_swapped(start).with_mover(Side::South) == start.with_mover(Side::South);
    is_alike && start.store(Side::South) == 0 || FAIR.contains(&(rules, normalized(start)))
}

/// Whether just one player starts with stones in their store.
pub fn has_head_start(start: &Position) -> bool {
    (start.store(Side::South) > 0) != (start.store(Side::North) > 0)
}

/// With more stones in one player's store. Where the board may hold no more, they come from the
/// other player's pits.
pub fn with_head_start(start: &Position, side: Side, stones: u8) -> Position {
    let mover = start.mover().unwrap_or(side);
    let lay_out = |taken: &[Place]| {
        let count = |place| {
            let given = if place == Place::Store(side) { stones } else { 0 };
            start.stones(place) + given - taken.iter().filter(|&&it| it == place).count() as u8
        };
        start.variant().position(mover, count, &[])
    };
    lay_out(&[])
        .or_else(|_| lay_out(&one_by_one(start, !side, stones)))
        .expect("no stone was added")
}

/// The pit that each of so many stones comes from, when they are taken evenly from a row.
fn one_by_one(start: &Position, side: Side, stones: u8) -> Vec<Place> {
    let row = || start.pits().map(move |pit| Place::Pit(side, pit));
    let layers = (0..stones).flat_map(|layer| row().filter(move |&it| start.stones(it) > layer));
    layers.take(stones.into()).collect()
}

/// The same stones for the other player, with the other player to move.
pub fn with_sides_swapped(position: &Position) -> Position {
    let variant = position.variant();
    let places: Vec<_> = variant.places().collect();
    let across = |place| cycled(&places, &place, places.len() as isize / 2);
    let tuzdyks: Vec<_> = position.tuzdyks().into_iter().map(across).collect();
    let mover = position.mover().map_or(Side::South, |side| !side);
    let swapped = variant.position(mover, |place| position.stones(across(place)), &tuzdyks);
    swapped.expect("the rules are the same from both sides")
}

/// The one form of two positions that differ only in which side has what.
pub fn normalized(position: &Position) -> Position {
    if position.mover() == Some(Side::North) { with_sides_swapped(position) } else { *position }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use mancala_tui::cpu::{Cpu, Limit};
    use mancala_tui::engine::{Preset, Variant};

    use super::*;

    #[test]
    fn three_rule_sets_have_fifty_quiet_boards_of_48_stones_each() {
        let with_boards: Vec<_> =
            Rules::all().filter(|&it| !fair_boards(Ruleset::Kalah(it)).is_empty()).collect();
        let avalanche = Preset::Avalanche.rules();
        let expected =
            [Rules::default(), avalanche, avalanche.with_capture(Some(CaptureStyle::Standard))];
        assert_eq!(HashSet::<Rules>::from_iter(with_boards), expected.into());
        for rules in expected {
            let boards = HashSet::<Position>::from_iter(fair_boards(Ruleset::Kalah(rules)));
            assert!(boards.len() >= 50);
            for board in boards {
                assert_eq!(board.row_total(Side::South) + board.row_total(Side::North), 48);
                assert!(
                    board.legal_pits().all(|pit| board.sow(rules, pit).unwrap().captured() == 0)
                );
                assert!(
                    [board, with_sides_swapped(&board)]
                        .iter()
                        .all(|it| is_even(Ruleset::Kalah(rules), it))
                );
            }
        }
    }

    #[test]
    fn a_fair_board_is_a_draw() {
        let rules = Preset::Avalanche.rules();
        let solution = Cpu::new(rules)
            .best_turn(&fair_boards(Ruleset::Kalah(rules))[0], &Limit::none())
            .unwrap();
        assert_eq!((solution.score.margin, solution.score.proven), (0, true));
    }

    #[test]
    fn a_head_start_is_added_where_there_is_room_and_else_taken_from_the_other_row() {
        let given = |start: Position, side| with_head_start(&start, side, 3).notation();
        assert_eq!(given(Variant::Oware.start(), Side::North), "3,4,4,4,4,4,4/4,4,4,4,4,4,0/s");
        assert_eq!(
            given(Variant::Toguz.start(), Side::South),
            "0,8,8,8,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9,3/s"
        );
        for seed in 0..50 {
            let start = with_head_start(&Position::shuffled(10, seed).unwrap(), Side::South, 9);
            assert_eq!((start.store(Side::South), start.row_total(Side::North)), (9, 51));
        }
    }
}
