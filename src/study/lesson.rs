//! The lessons in `assets/lessons/`, and how an attempt at one is judged.

use std::sync::LazyLock;

use mancala_tui::engine::{Game, Pit, Place, Side, Sowing, Variant};
use serde::Deserialize;

use crate::coach;
use crate::game::{Ruleset, banked, describe};
use crate::text::named;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    #[serde(with = "named")]
    pub rules: Ruleset,
    position: String,
    pub goal: LessonGoal,
    pub aim: String,
    pub intro: String,
    pub success: String,
    pub miss: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LessonGoal {
    Bank(u8),
    Chain(usize),
    Capture(u8),
    Guard,
    Tuzdyk,
    Win,
}

pub fn all() -> &'static [Lesson] {
    #[derive(Deserialize)]
    struct File {
        lesson: Vec<Lesson>,
    }
    static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let read = |&variant| toml::from_str::<File>(describe(variant).lessons);
        Variant::ALL.iter().flat_map(|it| read(it).expect("the lessons are valid").lesson).collect()
    });
    &ALL
}

impl Lesson {
    pub fn game(&self) -> Game {
        let start = self.rules.variant().parse(&self.position).expect("the lessons are valid");
        self.rules.game(start)
    }
}

/// The pupil's one turn. The rival's answer may follow it.
fn attempt(game: &Game) -> &[Sowing] {
    game.turns().next().unwrap_or_default()
}

/// How many of the pupil's sowings have ended in their store.
pub fn chain_length(game: &Game) -> usize {
    attempt(game).iter().filter(|sowing| sowing.end == Place::Store(Side::South)).count()
}

/// The rival's biggest capture, if it is their turn and they have one.
fn punishment(game: &Game) -> Option<Pit> {
    let position = attempt(game).last()?.after;
    let options = coach::options(game.rules(), &position, Side::North);
    let captures = options.filter(|it| position.mover() == Some(Side::North) && it.captured() > 0);
    captures.max_by_key(Sowing::captured).map(|sowing| sowing.pit)
}

impl LessonGoal {
    fn is_met(self, game: &Game) -> bool {
        let Some(last) = attempt(game).last() else { return false };
        match self {
            Self::Bank(stones) => banked(attempt(game)) >= stones,
            Self::Chain(length) => chain_length(game) >= length,
            Self::Capture(stones) => last.captured() >= stones,
            Self::Guard => !last.goes_again() && punishment(game).is_none(),
            Self::Tuzdyk => last.after.tuzdyk(Side::South).is_some(),
            Self::Win => last.after.mover().is_none() && last.after.margin(Side::South) > 0,
        }
    }

    /// A pupil who fails to guard a pit watches it fall.
    pub fn refutation(self, game: &Game) -> Option<Pit> {
        if matches!(self, Self::Guard) { punishment(game) } else { None }
    }

    /// The moves that still meet the goal in this turn, if any do.
    pub fn solution(self, game: &Game) -> Option<Vec<Pit>> {
        if self.is_met(game) {
            return Some(Vec::new());
        }
        let is_pupils_turn = attempt(game).last().is_none_or(Sowing::goes_again);
        if !is_pupils_turn {
            return None;
        }
        game.position().legal_pits().find_map(|pit| {
            let mut game = game.clone();
            game.play(pit).ok()?;
            Some([vec![pit], self.solution(&game)?].concat())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_goal_can_be_met() {
        for lesson in all() {
            let solution = lesson.goal.solution(&lesson.game()).expect(&lesson.id);
            assert!(!solution.is_empty(), "{} starts solved", lesson.id);
        }
    }

    #[test]
    fn every_game_has_four_lessons() {
        for &variant in Variant::ALL {
            assert!(
                all().iter().filter(|it| it.rules.variant() == variant).count() >= 4,
                "{variant:?}"
            );
        }
    }

    #[test]
    fn every_goal_can_be_missed() {
        for lesson in all() {
            let is_miss = |pit| {
                let mut game = lesson.game();
                game.play(pit).unwrap();
                lesson.goal.solution(&game).is_none()
            };
            assert!(lesson.game().position().legal_pits().any(is_miss), "{}", lesson.id);
        }
    }

    #[test]
    fn the_super_turn_is_twelve_sowings_and_no_more() {
        let game = all().iter().find(|lesson| lesson.id == "super-turn").unwrap().game();
        assert!(LessonGoal::Chain(12).solution(&game).is_some());
        assert!(LessonGoal::Chain(13).solution(&game).is_none());
    }
}
