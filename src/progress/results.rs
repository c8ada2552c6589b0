//! Who has won how often.

use std::collections::HashMap;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Side, Variant};

use crate::model::{Outcome, Seat};
use crate::storage::Listing;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// South's, then North's.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Tally {
    /// With this game too, if it is over.
    pub fn with(mut self, outcome: Option<Outcome>) -> Self {
        match outcome {
            Some(Outcome::Won(side)) => self.wins[side as usize] += 1,
            Some(Outcome::Drawn) => self.draws += 1,
            None => {}
        }
        self
    }
}

#[derive(Default)]
pub struct Results {
    /// By game, by level, and by whether there was help.
    levels: HashMap<(Variant, Level, bool), Tally>,
    /// By South's name and North's.
    pairs: HashMap<[String; 2], Tally>,
}

impl Results {
    pub fn of(listing: &Listing) -> Self {
        let mut record = Self::default();
        for saved in listing.iter().flatten().map(|entry| &entry.saved) {
            let tally = match saved.rival() {
                Seat::Person => record.pairs.entry(saved.players.names.clone()).or_default(),
                Seat::Cpu(_) if !saved.is_for_the_record() => continue,
                Seat::Cpu(level) => {
                    let key = (saved.start.variant(), level, saved.was_helped());
                    record.levels.entry(key).or_default()
                }
            };
            *tally = tally.with(saved.outcome());
        }
        record
    }

    pub fn against(&self, variant: Variant, level: Level, was_helped: bool) -> Tally {
        self.levels.get(&(variant, level, was_helped)).copied().unwrap_or_default()
    }

    pub fn highest_beaten_unaided(&self, variant: Variant) -> Option<Level> {
        let is_beaten = |level: &Level| self.against(variant, *level, false).wins[0] > 0;
        Level::ALL.iter().copied().rfind(is_beaten)
    }

    /// In the order of the names, whichever row each had.
    pub fn between(&self, [south, north]: &[String; 2]) -> Tally {
        let seated = |names: [&String; 2]| self.pairs.get(&names.map(String::clone)).copied();
        let own = seated([south, north]).unwrap_or_default();
        let swapped = seated([north, south]).filter(|_| south != north).unwrap_or_default();
        let wins = Side::ALL.map(|side| own.wins[side as usize] + swapped.wins[!side as usize]);
        Tally { wins, draws: own.draws + swapped.draws }
    }
}
