//! Elo ratings, for puzzles and for games against the CPU. Both are on one scale, where beginner
//! has 500 and easy, medium, hard and master each 400 more.

use crate::game::{Outcome, SavedGame, Strength};

const FIRST: f64 = 800.0;
const LOWEST: f64 = 100.0;
const BEGINNER: f64 = 500.0;
const LEVEL: f64 = 400.0;
/// A rating is compared with the one of so many games ago, and has moved if it is this far off.
const GAMES_COMPARED: usize = 10;
const NOTABLE_CHANGE: i32 = 50;
/// With fewer games, a rating says little.
pub const FEWEST_GAMES: usize = 3;

#[derive(Clone, Copy)]
pub struct Rating {
    points: f64,
    results: u32,
}

impl Default for Rating {
    fn default() -> Self {
        Self { points: FIRST, results: 0 }
    }
}

impl Rating {
    /// `score` is from 0 to 1. The steps are large at first, to find the player's level soon.
    pub fn add(&mut self, opponent: f64, score: f64) {
        let odds_against = 10f64.powf((opponent - self.points) / 400.0);
        let step = 24.0 + 600.0 / f64::from(self.results + 4);
        self.points = (self.points + step * (score - 1.0 / (1.0 + odds_against))).max(LOWEST);
        self.results += 1;
    }

    pub fn points(self) -> i32 {
        self.points.round() as i32
    }

    pub fn results(self) -> u32 {
        self.results
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    Rising,
    Steady,
    Falling,
}

/// How strong a player is, by their results against the CPU.
pub struct Form {
    pub rating: i32,
    /// The CPU's strength that matches theirs.
    pub strength: Strength,
    /// Once there are games enough to compare.
    pub trend: Option<Trend>,
}

impl Form {
    /// From the earliest game. Each counts at the strength that the CPU had in it.
    pub fn of<'a>(games: impl Iterator<Item = &'a SavedGame>) -> Option<Self> {
        let mut rating = Rating::default();
        let mut history = Vec::new();
        for saved in
            games.filter(|saved| saved.counts() && !saved.was_helped() && !saved.is_a_childs())
        {
            let Some(opposition) = saved.opposition() else { continue };
            let score = match saved.outcome() {
                Some(Outcome::Won(side)) => f64::from(side == saved.seats.viewer()),
                _ => 0.5,
            };
            rating.add(BEGINNER + LEVEL * opposition.in_levels(), score);
            history.push(rating.points());
        }
        // The first few ratings only find the player's level.
        let settled = history.get(FEWEST_GAMES - 1..).filter(|settled| !settled.is_empty())?;
        let earlier = settled[settled.len().saturating_sub(GAMES_COMPARED + 1)];
        let trend = (settled.len() > FEWEST_GAMES).then(|| match rating.points() - earlier {
            NOTABLE_CHANGE.. => Trend::Rising,
            change if change > -NOTABLE_CHANGE => Trend::Steady,
            _ => Trend::Falling,
        });
        let strength = Strength::of_levels((rating.points - BEGINNER) / LEVEL);
        Some(Self { rating: rating.points(), strength, trend })
    }
}
