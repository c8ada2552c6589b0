//! Who has won how often.

use std::collections::HashMap;

use mancala_tui::cpu::Level;
use mancala_tui::engine::Variant;

use crate::game::{Outcome, SavedGame, Tally};

#[derive(PartialEq, Eq, Hash)]
enum Pairing {
    /// With whether there was help.
    Cpu(Variant, Level, bool),
    /// The viewer's name, and then the other.
    People([String; 2]),
}

fn viewer_first(game: &SavedGame) -> [String; 2] {
    [game.seats.viewer(), !game.seats.viewer()].map(|side| game.seats.name(side).into())
}

#[derive(Default)]
pub struct Results(HashMap<Pairing, Tally>);

impl Results {
    pub fn of<'a>(games: impl IntoIterator<Item = &'a SavedGame>) -> Self {
        let mut results = Self::default();
        for saved in games.into_iter().filter(|saved| saved.counts() && saved.has_real_names()) {
            let pairing = match saved.level() {
                Some(level) => Pairing::Cpu(saved.start.variant(), level, saved.was_helped()),
                None => Pairing::People(viewer_first(saved)),
            };
            let tally = results.0.entry(pairing).or_default();
            *tally = tally.with(saved.outcome().unwrap_or(Outcome::Drawn), saved.seats.viewer());
        }
        results
    }

    fn get(&self, pairing: Pairing) -> Tally {
        self.0.get(&pairing).copied().unwrap_or_default()
    }

    pub fn against(&self, variant: Variant, level: Level, was_helped: bool) -> Tally {
        self.get(Pairing::Cpu(variant, level, was_helped))
    }

    pub fn highest_beaten_unaided(&self, variant: Variant) -> Option<Level> {
        Level::ALL.iter().copied().rfind(|&level| self.against(variant, level, false).wins[0] > 0)
    }

    /// All the games between this game's players, with or without help and in either row.
    pub fn between(&self, game: &SavedGame) -> Tally {
        let [near, far] = viewer_first(game);
        let [one, other] = match game.level() {
            Some(level) => [false, true].map(|it| self.against(game.start.variant(), level, it)),
            None if near == far => return self.get(Pairing::People([near, far])),
            None => {
                let mut swapped = self.get(Pairing::People([far.clone(), near.clone()]));
                swapped.wins.reverse();
                [self.get(Pairing::People([near, far])), swapped]
            }
        };
        Tally {
            wins: [0, 1].map(|nth| one.wins[nth] + other.wins[nth]),
            draws: one.draws + other.draws,
        }
    }
}
