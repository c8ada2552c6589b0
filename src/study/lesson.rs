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
    /// A lesson of strategy has none, and goes by its idea.
    pub title: Option<String>,
    #[serde(default, with = "named::optional")]
    pub idea: Option<Idea>,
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

/// The lesson of an idea, for a player who has these rules.
pub fn teaching(idea: Idea, ruleset: Ruleset) -> Option<&'static Lesson> {
    of(ruleset).into_iter().rfind(|lesson| lesson.idea == Some(idea))
}

impl Lesson {
    pub fn title(&self) -> &str {
        self.title.as_deref().or(self.idea.map(idea_words::title)).unwrap_or_default()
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
    use std::num::NonZeroUsize;

    use mancala_tui::cpu::{Cpu, Limit};
    use mancala_tui::engine::{Rules, Side};

    use super::*;
    use crate::study::puzzle;
    use crate::text::named::Named;

    #[test]
    fn every_goal_can_be_met() {
        for lesson in all() {
            assert!(lesson.goal.surplus(&lesson.game()) >= 0, "{}", lesson.id);
        }
    }

    #[test]
    fn every_idea_has_a_lesson_and_twenty_puzzles_wherever_it_occurs() {
        for rules in Rules::all().map(Ruleset::Kalah).chain(<Ruleset as Named>::all()) {
            for idea in Idea::ALL.into_iter().filter(|idea| idea.occurs_in(rules)) {
                assert!(teaching(idea, rules).is_some(), "{idea:?} in {rules:?}");
                let pack = puzzle::pack_for(idea, rules).unwrap();
                let count = puzzle::in_pack(pack).filter(|it| it.theme == Some(idea)).count();
                assert!(count >= 20, "{count} of {idea:?} in {rules:?}");
            }
        }
    }

    /// By a proof in Kalah and Turkish Mangala, and by a deep search in the other two.
    #[test]
    fn the_answer_to_a_lesson_of_strategy_ends_better_than_any_pit_that_misses() {
        let mut wrong = Vec::new();
        for lesson in all().iter().filter(|lesson| lesson.title.is_none()) {
            let game = lesson.game();
            let has_cycles = matches!(lesson.rules, Ruleset::Oware | Ruleset::Toguz);
            let mut cpu = Cpu::default().with_memory(32).with_threads(NonZeroUsize::MIN);
            let mut worth = |pit| {
                let mut next = game.clone();
                let goes_again = next.play(pit).unwrap().goes_again();
                let limit =
                    if has_cycles { Limit::none().for_nodes(100_000) } else { Limit::none() };
                let margin = match cpu.best_turn_in(&next, &limit) {
                    Ok(turn) => turn.score.margin * if goes_again { 1 } else { -1 },
                    Err(_) => next.position().margin(Side::South),
                };
                (lesson.goal.surplus(&next) >= 0, margin)
            };
            let (right, missed): (Vec<_>, Vec<_>) =
                game.position().legal_pits().map(&mut worth).partition(|(is_right, _)| *is_right);
            if right.iter().map(|it| it.1).min() <= missed.iter().map(|it| it.1).max() {
                wrong.push((&lesson.id, right, missed));
            }
        }
        assert!(wrong.is_empty(), "{wrong:?}");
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
