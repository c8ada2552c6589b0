//! The games, and the board that each is played on.

use super::{Pit, Place, Position, Side};

/// A game of the mancala family. [`Rules`](super::Rules) are Kalah's switches, and mean nothing
/// in the others.
///
/// ```
/// use mancala_tui::engine::{Game, Rules, Variant};
///
/// let mut game = Game::new(Rules::default(), Variant::Toguz.start());
/// game.play_all(&Variant::Toguz.parse_moves("9")?)?;
/// assert_eq!(game.position().to_string(), "0,9,0,10,10,10,10,10,10,10/9,9,9,9,9,9,9,9,1,10/n");
/// # Ok::<(), mancala_tui::engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The boxed game, with its switches.
    #[default]
    Kalah,
    /// By the Abapa tournament rules.
    Oware,
    /// Turkish Mangala.
    Mangala,
    /// Toguz Kumalak.
    Toguz,
}

impl Variant {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Kalah, Self::Oware, Self::Mangala, Self::Toguz];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kalah => "kalah",
            Self::Oware => "oware",
            Self::Mangala => "mangala",
            Self::Toguz => "toguz",
        }
    }

    /// The pits of either row, from the left.
    pub fn pits(self) -> impl DoubleEndedIterator<Item = Pit> + ExactSizeIterator + Clone + use<> {
        (1..=self.width()).map(Pit)
    }

    /// The pit with this number, if the board has it.
    pub fn pit(self, number: u8) -> Option<Pit> {
        (1..=self.width()).contains(&number).then_some(Pit(number))
    }

    /// Every place, anticlockwise from South's pit 1.
    pub fn places(self) -> impl Iterator<Item = Place> + use<> {
        Side::ALL.into_iter().flat_map(move |side| self.row(side).chain([Place::Store(side)]))
    }

    /// The usual start, with South to move.
    pub fn start(self) -> Position {
        let stones = if self == Self::Toguz { 9 } else { 4 };
        let count = |place| if matches!(place, Place::Pit(..)) { stones } else { 0 };
        self.position(Side::South, count, &[]).expect("the start is a position")
    }

    /// How many of its own pits `side` sows before this one. North sows from right to left.
    pub fn sowing_order(self, side: Side, pit: Pit) -> usize {
        match side {
            Side::South => pit.index(),
            Side::North => usize::from(self.width().saturating_sub(pit.number())),
        }
    }

    /// The pit that `side` sows after `order` others of its own, if the board has it.
    pub fn pit_in_order(self, side: Side, order: usize) -> Option<Pit> {
        if side == Side::South { self.pits().nth(order) } else { self.pits().nth_back(order) }
    }

    pub(super) fn width(self) -> u8 {
        if self == Self::Toguz { 9 } else { 6 }
    }

    pub(super) fn most_stones(self) -> u8 {
        if self == Self::Toguz { 162 } else { Position::MAX_STONES }
    }

    /// Whether stones can go round for ever. Such a game ends at a repetition, and as soon as a
    /// store holds more than half of the stones.
    pub(crate) fn has_cycles(self) -> bool {
        matches!(self, Self::Oware | Self::Toguz)
    }

    /// A player's pits, in sowing order.
    pub(super) fn row(self, side: Side) -> impl DoubleEndedIterator<Item = Place> + use<> {
        let column = move |n| if side == Side::South { n } else { self.width() + 1 - n };
        (1..=self.width()).map(move |n| Place::Pit(side, Pit(column(n))))
    }

    /// The place that comes next anticlockwise.
    pub(super) fn after(self, place: Place) -> Place {
        let (side, order) = match place {
            Place::Pit(side, pit) => (side, self.sowing_order(side, pit) + 1),
            Place::Store(side) => (!side, 0),
        };
        self.pit_in_order(side, order).map_or(Place::Store(side), |pit| Place::Pit(side, pit))
    }
}
