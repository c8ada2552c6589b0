//! The level that fits itself to the player. It plays between two neighbouring levels, by taking
//! each move from one or the other. Its strength is set before a game and never looks at the score.

use chacha20::ChaCha12Rng;
use mancala_tui::cpu::{Cpu, Level, Limit};
use mancala_tui::engine::{Error, Game, Pit, Side};
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::outcome::{Outcome, over_half};
use super::rival::rung;
use crate::text::named::Named;

/// Strength is counted in hundredths of a level, from 0 for beginner.
const LEVEL: i16 = 100;
/// Down to here it is pure beginner, whom a player who only just matches it must meet in most games.
const PLATEAU: i16 = -30;
const LOWEST: i16 = PLATEAU - LEVEL;
/// Where each level stands, as in [`Level::ALL`]. Beginner to master are a whole level apart.
const RUNGS: [i16; 11] = [-100, -50, 0, 35, 65, 100, 150, 200, 250, 300, 400];
const HIGHEST: i16 = 4 * LEVEL - 1;
/// Six wins reach hard.
const LARGEST_STEP: i16 = 50;
const SMALLEST_STEP: i16 = 12;
/// So many results alike in a row mean that the player is still far off, or has improved.
const TELLING_RUN: u8 = 3;

/// What can be chosen for the CPU.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CpuLevel {
    Fixed(Level),
    Adaptive,
}

impl Named for CpuLevel {
    fn all() -> Vec<Self> {
        Level::all().into_iter().map(Self::Fixed).chain([Self::Adaptive]).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Fixed(level) => level.name(),
            Self::Adaptive => "adaptive",
        }
    }
}

impl From<Level> for CpuLevel {
    fn from(level: Level) -> Self {
        Self::Fixed(level)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strength(i16);

impl Strength {
    /// With the plateau taken out.
    fn height(self) -> i16 {
        let strength = self.0.clamp(LOWEST, HIGHEST + 1);
        if strength < 0 { (strength - PLATEAU).min(0) } else { strength }
    }

    /// The weaker neighbour, the stronger, and the stronger one's share of the moves in percent.
    fn mix(self) -> (Level, Level, i16) {
        let height = self.height().min(HIGHEST);
        let weaker = RUNGS.partition_point(|&rung| rung <= height) - 1;
        let share = LEVEL * (height - RUNGS[weaker]) / (RUNGS[weaker + 1] - RUNGS[weaker]);
        (Level::ALL[weaker], Level::ALL[weaker + 1], share)
    }

    pub fn of(level: Level) -> Self {
        Self::of_levels(f64::from(RUNGS[rung(level)]) / f64::from(LEVEL))
    }

    /// From 0 for beginner.
    pub fn in_levels(self) -> f64 {
        f64::from(self.height()) / f64::from(LEVEL)
    }

    pub fn of_levels(levels: f64) -> Self {
        let height = (levels * f64::from(LEVEL)).round() as i16;
        Self(if height < 0 { height.saturating_add(PLATEAU) } else { height })
    }

    pub fn nearest(self) -> Level {
        let (weaker, stronger, share) = self.mix();
        if 2 * share < LEVEL { weaker } else { stronger }
    }

    /// The strongest of the five first levels that it has reached, or else the weakest of all that
    /// it plays. Saved games name this one, so that earlier versions can hold them.
    pub fn whole_level(self) -> Level {
        let height = self.height().min(HIGHEST);
        Self(if height < 0 { self.0 } else { height / LEVEL * LEVEL }).weaker()
    }

    pub fn weaker(self) -> Level {
        self.mix().0
    }

    pub fn choose(
        self,
        cpu: &mut Cpu,
        game: &Game,
        seed: u64,
        limit: &Limit,
    ) -> Result<Pit, Error> {
        let (weaker, stronger, share) = self.mix();
        let is_stronger = ChaCha12Rng::seed_from_u64(seed).random_range(0..LEVEL) < share;
        let pit = cpu.choose_in(if is_stronger { stronger } else { weaker }, game, seed, limit)?;
        // Nobody believes an opponent who passes up a win on the spot, or ends the game to lose it.
        let merit = |pit: &Pit| {
            let Ok(sowing) = game.preview(*pit) else { return 0 };
            let winner = match Outcome::of(&sowing.after, None) {
                Some(Outcome::Won(side)) => Some(side),
                _ => over_half(&sowing.after),
            };
            match (over_half(&sowing.before), winner) {
                (None, Some(winner)) if winner == sowing.side => 1,
                (None, Some(_)) => -1,
                _ => 0,
            }
        };
        // Of equals the last is taken, so the level's own choice stands unless it is beaten.
        Ok(game.position().legal_pits().chain([pit]).max_by_key(merit).unwrap_or(pit))
    }
}

/// How far the level has come in one of the games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdaptiveLevel {
    pub strength: Strength,
    step: i16,
    /// The player's wins in a row or, below 0, losses.
    run: i8,
}

impl Default for AdaptiveLevel {
    fn default() -> Self {
        Self { strength: Strength(LEVEL / 4), step: LARGEST_STEP, run: 0 }
    }
}

impl AdaptiveLevel {
    /// A win makes the CPU stronger and a loss weaker. The step shrinks each time that it turns.
    pub fn after(self, outcome: Outcome, player: Side) -> Self {
        let Outcome::Won(winner) = outcome else { return self };
        let sign: i8 = if winner == player { 1 } else { -1 };
        let has_turned = self.run.signum() == -sign;
        let run = if has_turned { sign } else { self.run.saturating_add(sign) };
        let step = match run.unsigned_abs() {
            _ if has_turned => self.step.saturating_mul(2) / 3,
            length if length >= TELLING_RUN => self.step.saturating_mul(3) / 2,
            _ => self.step,
        };
        let step = step.clamp(SMALLEST_STEP, LARGEST_STEP);
        let strength =
            self.strength.0.saturating_add(step * i16::from(sign)).clamp(LOWEST, HIGHEST);
        Self { strength: Strength(strength), step, run }
    }
}

#[cfg(test)]
mod tests {
    use mancala_tui::engine::{Rules, Variant};

    use super::*;

    /// A stand-in's score in percent in its games 11 to 20, over so many fresh starts. It moves
    /// first.
    fn settled_score(variant: Variant, level: Level, starts: u32) -> u32 {
        let mut rng = ChaCha12Rng::seed_from_u64(1);
        let mut cpu = Cpu::default().with_memory(16);
        let mut halves = 0;
        for _ in 0..starts {
            let mut adaptive = AdaptiveLevel::default();
            for number in 1..=20 {
                let mut game = Game::new(Rules::default(), variant.start());
                while let Some(mover) = game.position().mover() {
                    let seed = rng.random();
                    let limit = Limit::none().for_nodes(20_000);
                    let pit = match mover {
                        Side::South => cpu.choose_in(level, &game, seed, &limit),
                        Side::North => adaptive.strength.choose(&mut cpu, &game, seed, &limit),
                    };
                    game.play(pit.unwrap()).unwrap();
                }
                if number > 10 {
                    halves += (game.position().margin(Side::South).signum() + 1) as u32;
                }
                adaptive = adaptive.after(Outcome::of(game.position(), None).unwrap(), Side::South);
            }
        }
        5 * halves / starts
    }

    #[test]
    fn after_ten_games_a_player_wins_about_half() {
        for (variant, level) in [
            (Variant::Kalah, Level::Beginner),
            (Variant::Kalah, Level::Medium),
            (Variant::Oware, Level::Easy),
        ] {
            let score = settled_score(variant, level, 15);
            assert!((40..=60).contains(&score), "{level:?} in {variant:?}: {score}%");
        }
    }
}
