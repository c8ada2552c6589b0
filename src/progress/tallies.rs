//! Who has won how often.

use std::collections::HashMap;

use mancala_tui::cpu::Level;

use crate::game::{Aid, Kind, Outcome, SavedGame, Tally};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Pairing {
    /// With whether there was help.
    Cpu(Kind, Level, bool),
    /// The viewer's name, and then the other.
    People([String; 2]),
}

fn viewer_first(game: &SavedGame) -> [String; 2] {
    [game.seats.viewer(), !game.seats.viewer()].map(|side| game.seats.name(side).into())
}

#[derive(Clone, Debug, Default)]
pub struct Results {
    tallies: HashMap<Pairing, Tally>,
    /// For each kind, and for a child or not: the level of the first win or loss that was added,
    /// and whether the person won.
    firsts: HashMap<(Kind, bool), (Level, bool)>,
    pub has_an_adults_win: bool,
}

impl Results {
    pub fn of<'a>(games: impl IntoIterator<Item = &'a SavedGame>) -> Self {
        let mut results = Self::default();
        for saved in games {
            results.add(saved);
        }
        results
    }

    pub fn add(&mut self, saved: &SavedGame) {
        let Some(outcome) = saved.outcome().filter(|_| saved.counts() && saved.has_real_names())
        else {
            return;
        };
        let kind = Kind::of(saved.ruleset);
        let pairing = match saved.level() {
            Some(level) => {
                let has_won = outcome == Outcome::Won(saved.seats.viewer());
                let is_childs = saved.assistance.aids.contains(&Aid::Child);
                self.has_an_adults_win |= has_won && !is_childs;
                if outcome != Outcome::Drawn {
                    self.firsts.entry((kind, is_childs)).or_insert((level, has_won));
                }
                Pairing::Cpu(kind, level, saved.was_helped())
            }
            None => Pairing::People(viewer_first(saved)),
        };
        let tally = self.tallies.entry(pairing).or_default();
        *tally = tally.with(outcome, saved.seats.viewer());
    }

    fn get(&self, pairing: Pairing) -> Tally {
        self.tallies.get(&pairing).copied().unwrap_or_default()
    }

    pub fn against(&self, kind: Kind, level: Level, was_helped: bool) -> Tally {
        self.get(Pairing::Cpu(kind, level, was_helped))
    }

    /// If the games were added from the latest: that one's level, and whether the person won.
    pub fn latest(&self, kind: Kind, is_childs: bool) -> Option<(Level, bool)> {
        self.firsts.get(&(kind, is_childs)).copied()
    }

    /// A star for a rival that was beaten, and another if that was unaided.
    pub fn stars(&self, kind: Kind, level: Level) -> &'static str {
        match [false, true].map(|was_helped| self.against(kind, level, was_helped).wins[0]) {
            [0, 0] => "",
            [0, _] => "★",
            _ => "★★",
        }
    }

    /// All the games between this game's players, with or without help and in either row.
    pub fn between(&self, game: &SavedGame) -> Tally {
        let [near, far] = viewer_first(game);
        let [one, other] = match game.level() {
            Some(level) => [false, true].map(|it| self.against(Kind::of(game.ruleset), level, it)),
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
