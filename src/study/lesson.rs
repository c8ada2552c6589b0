//! The lessons in `assets/lessons/`, and how an attempt at one is judged.

use std::sync::LazyLock;

use mancala_tui::cpu::goal::Goal;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::cpu::ideas::threats::options;
use mancala_tui::engine::{Game, Pit, Place, Side, Sowing, Variant};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::coach::idea_words;
use crate::game::{Ruleset, banked, describe, pits_of};
use crate::text::named;

#[derive(Deserialize)]
pub struct Lesson {
    pub id: String,
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(with = "named")]
    pub rules: Ruleset,
    position: String,
    pub goal: LessonGoal,
    pub aim: String,
    pub intro: String,
    pub success: String,
    pub miss: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// The title of a lesson about a rule.
    Title(String),
    Idea(#[serde(with = "named")] Idea),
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
    /// As in a puzzle, the rival answers with the best defence.
    Puzzle(#[serde(deserialize_with = "puzzle_goal")] Goal),
}

fn puzzle_goal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Goal, D::Error> {
    Goal::parse(&String::deserialize(deserializer)?).ok_or(D::Error::custom("not a goal"))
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

/// A game's lessons: its rules, and then its ideas.
pub fn of(variant: Variant) -> Vec<&'static Lesson> {
    all().iter().filter(|lesson| lesson.rules.variant() == variant).collect()
}

impl Lesson {
    pub fn title(&self) -> &str {
        match &self.subject {
            Subject::Title(title) => title,
            Subject::Idea(idea) => idea_words::title(*idea),
        }
    }

    /// Among its game's lessons, from 0.
    pub fn place(&self) -> usize {
        of(self.rules.variant()).iter().take_while(|lesson| lesson.id != self.id).count()
    }

    pub fn next(&self) -> Option<&'static Self> {
        of(self.rules.variant()).get(self.place() + 1).copied()
    }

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
    let options = options(game.rules(), &position, Side::North);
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
            Self::Puzzle(goal) => goal.surplus(game) >= 0,
            Self::Win => last.after.mover().is_none() && last.after.margin(Side::South) > 0,
        }
    }

    /// A pupil who fails to guard a pit watches it fall.
    pub fn refutation(self, game: &Game) -> Option<Pit> {
        if matches!(self, Self::Guard) { punishment(game) } else { None }
    }

    /// The moves that still meet the goal, if any do.
    pub fn solution(self, game: &Game) -> Option<Vec<Pit>> {
        if let Self::Puzzle(goal) = self {
            let rest = pits_of(&goal.played_out(game).sowings()[game.sowings().len()..]);
            return (goal.surplus(game) >= 0).then_some(rest);
        }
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
    fn every_game_has_four_lessons_about_its_rules_and_four_about_its_ideas() {
        for &variant in Variant::ALL {
            let is_idea = |lesson: &&Lesson| matches!(lesson.subject, Subject::Idea(_));
            let (ideas, rules): (Vec<_>, Vec<_>) = of(variant).into_iter().partition(is_idea);
            assert!(rules.len() >= 4 && ideas.len() >= 4, "{variant:?}");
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
