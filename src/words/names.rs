//! What the players and the pits are called.

use mancala_tui::engine::{Pit, Place, Side, Sowing, Variant};

use super::club_notation;
use crate::game::{ClubNotation, Rival, SavedGame, Seat, Seats, describe};
use crate::text::capitalized;
use crate::text::named::choices;

choices!(Notation { Club: "club", Columns: "columns" });

#[derive(Clone)]
pub struct Names {
    /// South's, then North's.
    labels: [String; 2],
    /// The same for the middle of a sentence.
    nouns: [String; 2],
    you: Option<Side>,
    /// The side at the bottom. The pits are numbered from its left.
    pub viewer: Side,
    pub variant: Variant,
    /// For someone who is learning to read.
    pub has_short_words: bool,
    is_club: bool,
    /// Whether each row is numbered from its owner's left, and not both from the viewer's.
    counts_by_owner: bool,
}

impl Names {
    pub fn people(labels: [String; 2], variant: Variant) -> Self {
        Self {
            nouns: labels.clone(),
            labels,
            you: None,
            viewer: Side::South,
            variant,
            has_short_words: false,
            is_club: false,
            counts_by_owner: false,
        }
    }

    pub fn compass(variant: Variant) -> Self {
        Self::people(Side::ALL.map(|side| format!("{side:?}")), variant)
    }

    pub fn you_against(label: &str, noun: &str, you: Side, variant: Variant) -> Self {
        let both =
            |own: &str, other| Side::ALL.map(|it| if it == you { own } else { other }.into());
        Self {
            nouns: both("you", noun),
            you: Some(you),
            viewer: you,
            ..Self::people(both("You", label), variant)
        }
    }

    pub fn against_cpu(you: Side, variant: Variant) -> Self {
        Self::you_against("CPU", "the CPU", you, variant)
    }

    pub fn against_friend(name: &str, variant: Variant) -> Self {
        Self::you_against(name, name, Side::South, variant)
    }

    pub fn of(seats: &Seats, variant: Variant) -> Self {
        match seats.opponent() {
            Seat::Person(_) => Self::people(seats.names(), variant),
            Seat::Cpu(_) | Seat::AdaptiveCpu(_) => Self::against_cpu(seats.viewer(), variant),
            // The two see the board from opposite sides, and must call each pit the same.
            Seat::Friend { name, .. } => Self {
                counts_by_owner: true,
                ..Self::you_against(name, name, seats.viewer(), variant)
            },
        }
    }

    pub fn in_game(saved: &SavedGame) -> Self {
        Self::of(&saved.seats, saved.start.variant())
    }

    /// With both rows numbered from that side's left.
    pub fn seen_from(self, viewer: Side) -> Self {
        Self { viewer, counts_by_owner: false, ..self }
    }

    /// Calls the CPU, if it plays, by its character's name.
    pub fn name_the_rival(&mut self, seats: &Seats) {
        if let Some(rival) = seats.rival().map(Rival::of) {
            self.labels[!seats.viewer() as usize].clone_from(&rival.name);
            self.nouns[!seats.viewer() as usize].clone_from(&rival.name);
        }
    }

    /// Kalah's clubs use the columns.
    pub fn set_notation(&mut self, notation: Notation) {
        self.is_club =
            notation == Notation::Club && describe(self.variant).notation != ClubNotation::Columns;
    }

    pub fn in_notation(mut self, notation: Notation) -> Self {
        self.set_notation(notation);
        self
    }

    /// Whether moves are numbered in pairs.
    pub fn is_club(&self) -> bool {
        self.is_club
    }

    /// The viewer's side, and then the other.
    pub fn sides(&self) -> [Side; 2] {
        [self.viewer, !self.viewer]
    }

    /// For a label.
    pub fn name(&self, side: Side) -> &str {
        &self.labels[side as usize]
    }

    /// For the middle of a sentence.
    pub fn noun(&self, side: Side) -> &str {
        &self.nouns[side as usize]
    }

    /// For the start of a sentence.
    pub fn subject(&self, side: Side) -> String {
        self.opening(side, self.noun(side))
    }

    pub fn whose(&self, side: Side) -> String {
        if self.is_you(side) { "your".into() } else { format!("{}'s", self.noun(side)) }
    }

    /// "Your turn", "Ama's turn".
    pub(super) fn possession(&self, side: Side, thing: &str) -> String {
        format!("{} {thing}", self.opening(side, &self.whose(side)))
    }

    /// "You win", "Ama wins".
    pub fn does(&self, side: Side, verb: &str) -> String {
        format!("{} {}", self.subject(side), self.conjugated(side, verb))
    }

    pub fn conjugated(&self, side: Side, verb: &str) -> String {
        match verb {
            _ if self.is_you(side) => verb.into(),
            "have" => "has".into(),
            "miss" => "misses".into(),
            _ => format!("{verb}s"),
        }
    }

    pub(super) fn is_you(&self, side: Side) -> bool {
        self.you == Some(side)
    }

    /// A name keeps its letter case, even at the start of a sentence.
    fn opening(&self, side: Side, words: &str) -> String {
        if self.noun(side) == self.name(side) { words.into() } else { capitalized(words) }
    }

    /// The digit that sows a pit.
    pub fn key(&self, side: Side, pit: Pit) -> usize {
        let order = self.variant.sowing_order(side, pit);
        if side == self.viewer || self.is_club || self.counts_by_owner {
            order + 1
        } else {
            self.variant.pits().len() - order
        }
    }

    /// The label on a pit.
    pub fn pit(&self, side: Side, pit: Pit) -> String {
        if self.is_club {
            club_notation::pit(self.variant, side, pit)
        } else {
            self.key(side, pit).to_string()
        }
    }

    /// A move as it stands in a list.
    pub fn written(&self, sowing: &Sowing) -> String {
        if self.is_club { club_notation::written(sowing) } else { self.sown(sowing) }
    }

    /// The number of the move at this place in a game.
    pub fn number(&self, sowings: &[Sowing], index: usize) -> usize {
        if self.is_club { club_notation::number(&sowings[..index]) } else { index + 1 }
    }

    /// A lesson's text, with the label of each pit that it gives as `{s4}` or `{n4}`, by its
    /// column.
    pub fn labelled(&self, text: &str) -> String {
        let pits =
            self.variant.pits().flat_map(|pit| [(Side::South, 's', pit), (Side::North, 'n', pit)]);
        pits.fold(text.into(), |text, (side, row, pit)| {
            text.replace(&format!("{{{row}{pit}}}"), &self.pit(side, pit))
        })
    }

    pub fn sown(&self, sowing: &Sowing) -> String {
        self.pit(sowing.side, sowing.pit)
    }

    pub fn place(&self, place: Place) -> String {
        match place {
            Place::Pit(side, pit) => format!("{} pit {}", self.whose(side), self.pit(side, pit)),
            Place::Store(side) => format!("{} store", self.whose(side)),
        }
    }
}
