//! How a new game is laid out: its rules, and the stones that it starts with.

use mancala_tui::engine::{Position, Ruleset, Variant};

use super::Switches;
use super::starts;
use crate::text::named::choices;

choices!(Start { Usual: "usual", Shuffled: "shuffled", Fair: "fair" });

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameSetup {
    /// The other fields wait while a game without switches is chosen.
    pub game: Variant,
    pub switches: Switches,
    pub stones: u8,
    pub shuffled: bool,
    pub fair: bool,
}

impl GameSetup {
    pub fn ruleset(self) -> Ruleset {
        self.switches.ruleset(self.game)
    }

    pub fn has_switches(self) -> bool {
        self.ruleset().switches().is_some()
    }

    pub fn has_fair_starts(self) -> bool {
        !starts::fair_boards(self.ruleset()).is_empty()
    }

    pub fn starts_fair(self) -> bool {
        self.fair && self.has_fair_starts()
    }

    /// The kinds of start that these rules have.
    pub fn starts(self) -> Vec<Start> {
        let fair = self.has_fair_starts().then_some(Start::Fair);
        [Start::Usual, Start::Shuffled].into_iter().chain(fair).collect()
    }

    pub fn start_kind(self) -> Start {
        match (self.starts_fair(), self.shuffled) {
            (true, _) => Start::Fair,
            (false, true) => Start::Shuffled,
            (false, false) => Start::Usual,
        }
    }

    pub fn start_as(&mut self, kind: Start) {
        self.shuffled = kind == Start::Shuffled;
        self.fair = kind == Start::Fair;
    }

    /// Whether the two lay out the same game, whatever the fields that wait.
    pub fn is_like(self, other: Self) -> bool {
        let start = |it: Self| it.has_switches().then_some((it.stones, it.shuffled, it.fair));
        (self.ruleset(), start(self)) == (other.ruleset(), start(other))
    }

    /// The same for a game under other rules.
    pub fn under(self, rules: Ruleset) -> Self {
        Self { game: rules.variant(), switches: Switches::of(rules), ..self }
    }

    /// With South to move. The seed matters only to a fair or a shuffled start.
    pub fn start(self, seed: u64) -> Position {
        let start = if self.starts_fair() {
            let boards = starts::fair_boards(self.ruleset());
            Ok(boards[seed as usize % boards.len()])
        } else if !self.has_switches() {
            Ok(self.game.start())
        } else if self.shuffled {
            Position::shuffled(self.stones, seed)
        } else {
            Position::start(self.stones)
        };
        start.expect("the number of stones is checked when it is set")
    }
}
