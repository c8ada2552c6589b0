//! The characters that the CPU's levels play as, from `assets/rivals.toml`.

use std::sync::LazyLock;

use mancala_tui::cpu::Level;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::Ruleset;
use serde::Deserialize;

use crate::text::named;

#[derive(Deserialize)]
pub struct Rival {
    #[serde(rename = "id", with = "named")]
    pub level: Level,
    pub name: String,
    pub animal: String,
    habit: String,
    #[serde(default, with = "named::optional")]
    idea: Option<Idea>,
    otherwise: Option<String>,
    /// What it says after each.
    pub capture: Vec<String>,
    pub win: Vec<String>,
    pub loss: Vec<String>,
    pub portrait: Vec<Ellipse>,
}

#[derive(Deserialize)]
pub struct Ellipse {
    pub at: [f32; 2],
    pub radii: [f32; 2],
    pub color: String,
}

impl Rival {
    /// From the gentlest.
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            rival: Vec<Rival>,
        }
        static ALL: LazyLock<File> = LazyLock::new(|| {
            toml::from_str(include_str!("../../assets/rivals.toml")).expect("the rivals are valid")
        });
        &ALL.rival
    }

    pub fn of(level: Level) -> &'static Self {
        &Self::all()[rung(level)]
    }

    /// So many rungs up the ladder.
    pub fn stepped(level: Level, step: isize) -> Option<&'static Self> {
        Self::all().get(rung(level).checked_add_signed(step)?)
    }

    /// "Otto (easy)".
    pub fn label(&self) -> String {
        format!("{} ({})", self.name, self.level.name())
    }

    /// "Otto the otter".
    pub fn title(&self) -> String {
        format!("{} the {}", self.name, self.animal)
    }

    /// One of its lines, with its name.
    pub fn says(&self, lines: &[String], nth: usize) -> String {
        format!("{}: \"{}\"", self.name, lines[nth % lines.len()])
    }

    /// "Otto the otter looks one reply ahead".
    pub fn about(&self, rules: Ruleset) -> String {
        format!("{} {}", self.title(), self.habit(rules).0.to_lowercase())
    }

    /// How it plays under these rules, and the idea that beats that.
    pub fn habit(&self, rules: Ruleset) -> (&str, Option<Idea>) {
        match (self.idea, &self.otherwise) {
            (Some(idea), Some(otherwise)) if !idea.occurs_in(rules) => {
                let plainest = [Idea::Capture, Idea::FreeTurnFirst];
                (otherwise, plainest.into_iter().find(|idea| idea.occurs_in(rules)))
            }
            (idea, _) => (&self.habit, idea),
        }
    }
}

/// A level's place on the ladder, from 0.
pub fn rung(level: Level) -> usize {
    Level::ALL.iter().take_while(|&&it| it != level).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_has_a_rival_in_its_place_with_lines_that_fit_a_small_window() {
        assert_eq!(Vec::from_iter(Rival::all().iter().map(|it| it.level)), Level::ALL);
        for Rival { capture, win, loss, .. } in Rival::all() {
            for lines in [capture, win, loss] {
                assert!(lines.len() > 1 && lines.iter().all(|line| line.len() <= 40));
            }
        }
    }
}
