//! What is being played: the game and, for Kalah, its switches.

use super::{Game, LastStones, Position, Rules, Variant};

/// A game of the family with all that decides how it is played. The default is Kalah.
///
/// ```
/// use mancala_tui::engine::{Preset, Ruleset, Variant};
///
/// let avalanche = Ruleset::Kalah(Preset::Avalanche.rules());
/// assert_eq!(avalanche.variant(), Variant::Kalah);
/// assert_eq!(avalanche.new_game().ruleset(), avalanche);
/// assert_eq!(Ruleset::Oware.switches(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ruleset {
    /// The boxed game, under these switches.
    Kalah(Rules),
    /// By the Abapa tournament rules.
    Oware,
    /// Turkish Mangala.
    Mangala,
    /// Toguz Kumalak.
    Toguz,
}

impl Ruleset {
    /// That game, which takes the switches if it is Kalah.
    pub fn new(variant: Variant, switches: Rules) -> Self {
        match variant {
            Variant::Kalah => Self::Kalah(switches),
            Variant::Oware => Self::Oware,
            Variant::Mangala => Self::Mangala,
            Variant::Toguz => Self::Toguz,
        }
    }

    /// The game, without any switches.
    pub fn variant(self) -> Variant {
        match self {
            Self::Kalah(_) => Variant::Kalah,
            Self::Oware => Variant::Oware,
            Self::Mangala => Variant::Mangala,
            Self::Toguz => Variant::Toguz,
        }
    }

    /// Kalah's switches. The other games have none.
    pub fn switches(self) -> Option<Rules> {
        if let Self::Kalah(rules) = self { Some(rules) } else { None }
    }

    /// Who gets the stones that are left at the end.
    pub fn last_stones(self) -> LastStones {
        match self {
            Self::Kalah(rules) => rules.last_stones(),
            Self::Mangala => LastStones::Finisher,
            Self::Oware | Self::Toguz => LastStones::Owner,
        }
    }

    /// Whether a last stone that falls on others sows them on, as in Avalanche.
    pub fn has_relays(self) -> bool {
        self.switches().is_some_and(|rules| !rules.simple_mode())
    }

    /// A game from the usual start.
    pub fn new_game(self) -> Game {
        self.game(self.variant().start())
    }

    /// A game from another start. A position knows its game, so one of another game is played by
    /// that game's rules.
    pub fn game(self, start: Position) -> Game {
        Game::new(self.switches().unwrap_or_default(), start)
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        Self::Kalah(Rules::default())
    }
}

/// Kalah has its usual switches.
impl From<Variant> for Ruleset {
    fn from(variant: Variant) -> Self {
        Self::new(variant, Rules::default())
    }
}
