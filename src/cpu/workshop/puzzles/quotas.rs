//! Keeps the puzzles of a pack varied, by limiting how many there are of any one kind.

use std::collections::HashMap;

use super::candidate::Candidate;
use crate::cpu::ideas::Idea;

pub struct Quotas {
    /// How many puzzles are wanted in all.
    total: usize,
    kept: HashMap<String, u32>,
}

impl Quotas {
    pub fn new(total: usize) -> Self {
        Self { total, kept: HashMap::new() }
    }

    pub fn have_room_for(&self, puzzle: &Candidate) -> bool {
        kinds(puzzle).iter().all(|(kind, share)| {
            self.kept.get(kind).is_none_or(|&kept| f64::from(kept) < share * self.total as f64)
        })
    }

    pub fn count(&mut self, puzzle: &Candidate) {
        for (kind, _) in kinds(puzzle) {
            *self.kept.entry(kind).or_default() += 1;
        }
    }
}

/// The kinds that a puzzle is of, each with the share of its pack that it may take.
fn kinds(puzzle: &Candidate) -> Vec<(String, f64)> {
    let start = puzzle.game.start();
    let has_relays = puzzle.game.ruleset().has_relays();
    let theme_share = match puzzle.theme {
        // These puzzles are mostly counting, which is dull in bulk.
        Idea::LastStones => 0.14,
        // Avalanche has no captures, and so few themes.
        _ if has_relays => 0.86,
        _ => 0.35,
    };
    let mut kinds = vec![(puzzle.theme.name().into(), theme_share), (puzzle.game.notation(), 0.03)];
    let is_late = 3 * u16::from(start.stones_in_play()) <= start.all_stones().into();
    if puzzle.goal.is_countable() && is_late {
        kinds.push(("late".into(), if has_relays { 0.3 } else { 0.15 }));
    }
    if puzzle.is_greedy() {
        kinds.push(("greedy".into(), 0.2));
    }
    kinds
}
