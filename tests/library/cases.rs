//! The tables in `tests/data`, and generators of positions.

use mancala_tui::engine::{CaptureStyle, LastStones, Place, Position, Rules, Side, Variant};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub struct Case {
    pub rules: Rules,
    pub position: Position,
    /// The columns after the position.
    pub rest: Vec<&'static str>,
}

/// A table of Kalah, whose rows start with the three switches, any ending, and a position.
pub fn table(text: &'static str) -> Vec<Case> {
    let case = |line: &'static str| {
        let mut columns: Vec<_> = line.split('\t').collect();
        let ending = LastStones::ALL.iter().copied().find(|ending| ending.name() == columns[3]);
        if ending.is_some() {
            columns.remove(3);
        }
        let capture = CaptureStyle::ALL.iter().copied().find(|style| style.name() == columns[1]);
        let rules = Rules::default()
            .with_simple_mode(columns[0] == "on")
            .with_capture(capture)
            .with_both_stores(columns[2] == "on")
            .with_last_stones(ending.unwrap_or(LastStones::Owner));
        Case { rules, position: columns[3].parse().unwrap(), rest: columns[4..].to_vec() }
    };
    let cases: Vec<_> = text.lines().skip(1).map(case).collect();
    assert!(!cases.is_empty());
    cases
}

/// A table of any game: each row's game, its position, and its other fields.
pub fn variant_table(text: &str) -> impl Iterator<Item = (Variant, Position, Vec<&str>)> {
    text.lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        let variant = *Variant::ALL.iter().find(|variant| variant.name() == fields[0]).unwrap();
        (variant, variant.parse(fields[1]).unwrap(), fields[2..].to_vec())
    })
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn any_rules() -> impl Strategy<Value = Rules> {
    prop::sample::select(Rules::all().collect::<Vec<_>>())
}

/// A game in play with up to `most` stones dropped on it at random.
pub fn any_position(most: usize) -> impl Strategy<Value = Position> {
    let drops = prop::collection::vec(0..Place::all().count(), 2..=most);
    let position = |(drops, mover): (Vec<usize>, Side)| {
        let stones = |place: Place| drops.iter().filter(|&&at| at == place.index()).count() as u8;
        Position::new(mover, stones).unwrap()
    };
    (drops, prop::sample::select(&Side::ALL))
        .prop_map(position)
        .prop_filter("the game is over", |position| position.mover().is_some())
}
