//! The lessons in `assets/lessons/`.

use std::sync::LazyLock;

use mancala_tui::cpu::goal::Goal;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::{Game, Ruleset, Variant};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::puzzle::turns_on_the_ending;
use crate::coach::idea_words;
use crate::game::describe;
use crate::text::named;

#[derive(Deserialize)]
pub struct Lesson {
    pub id: String,
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(with = "named")]
    pub rules: Ruleset,
    position: String,
    #[serde(deserialize_with = "goal")]
    pub goal: Goal,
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

fn goal<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Goal, D::Error> {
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

/// A game's lessons: its rules, and then its ideas. One that plays to the end of the game is only
/// for those who have its ending.
pub fn of(ruleset: Ruleset) -> Vec<&'static Lesson> {
    let suits = |lesson: &&Lesson| {
        lesson.rules.variant() == ruleset.variant()
            && (lesson.rules.last_stones() == ruleset.last_stones()
                || !turns_on_the_ending(lesson.goal, &lesson.goal.played_out(&lesson.game())))
    };
    all().iter().filter(suits).collect()
}

impl Lesson {
    pub fn title(&self) -> &str {
        match &self.subject {
            Subject::Title(title) => title,
            Subject::Idea(idea) => idea_words::title(*idea),
        }
    }

    /// Among the lessons of a player who has these rules, from 0.
    pub fn place(&self, ruleset: Ruleset) -> usize {
        of(ruleset).iter().take_while(|lesson| lesson.id != self.id).count()
    }

    pub fn next(&self, ruleset: Ruleset) -> Option<&'static Self> {
        of(ruleset).get(self.place(ruleset) + 1).copied()
    }

    pub fn game(&self) -> Game {
        let start = self.rules.parse(&self.position).expect("the lessons are valid");
        self.rules.game(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_goal_can_be_met() {
        for lesson in all() {
            assert!(lesson.goal.surplus(&lesson.game()) >= 0, "{}", lesson.id);
        }
    }

    #[test]
    fn every_game_has_four_lessons_about_its_rules_and_four_about_its_ideas() {
        for &variant in Variant::ALL {
            let is_idea = |lesson: &&Lesson| matches!(lesson.subject, Subject::Idea(_));
            let (ideas, rules): (Vec<_>, Vec<_>) =
                of(variant.into()).into_iter().partition(is_idea);
            assert!(rules.len() >= 4 && ideas.len() >= 4, "{variant:?}");
        }
    }

    #[test]
    fn every_goal_can_be_missed() {
        for lesson in all() {
            let is_miss = |pit| {
                let mut game = lesson.game();
                game.play(pit).unwrap();
                lesson.goal.surplus(&game) < 0
            };
            assert!(lesson.game().position().legal_pits().any(is_miss), "{}", lesson.id);
        }
    }

    #[test]
    fn the_super_turn_is_twelve_sowings_and_no_more() {
        let game = all().iter().find(|lesson| lesson.id == "super-turn").unwrap().game();
        assert!(Goal::Chain(12).surplus(&game) >= 0);
        assert!(Goal::Chain(13).surplus(&game) < 0);
    }
}
