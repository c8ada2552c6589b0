//! The format of a note of progress. Each is a small file that is written once and never changed,
//! so two copies of the program cannot disagree, and a damaged file costs only itself.

use anyhow::{Result, ensure};
use jiff::civil::Date;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::{Game, Ruleset, Side, Variant};
use serde::{Deserialize, Serialize};

use crate::game::Switches;
use crate::text::named::{self, Named};
use crate::text::toml_text;

/// Version 2 adds runs, and mistakes of North's. Version 3 adds mistakes under the other endings
/// of Kalah. A note is written in the earliest version that can hold it.
const VERSION: i64 = 3;

/// Games and positions are named by their [`identity`](crate::game::identity).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Note {
    Puzzle {
        #[serde(with = "named")]
        game: Variant,
        puzzle: String,
        difficulty: u16,
        attempt: Attempt,
    },
    /// That day's puzzle was solved.
    Daily { date: Date },
    Review {
        game: String,
        /// Each player's share of best and good moves, in percent, if they moved.
        south: Option<u8>,
        north: Option<u8>,
        proven: bool,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        mistakes: Vec<Mistake>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        lapses: Vec<Lapse>,
    },
    /// A mistake was put right. Without a date, it does not come back.
    Mended { position: String, date: Option<Date> },
    /// A best score in a run of puzzles.
    Run {
        #[serde(with = "named")]
        rules: Ruleset,
        score: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attempt {
    Solved,
    Failed,
    Skipped,
}

/// An idea that the player missed, and the stones that it cost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lapse {
    pub idea: String,
    pub loss: i32,
}

impl Lapse {
    /// A stored note may name an idea that is now part of another, or is no longer taught.
    pub fn idea(&self) -> Option<Idea> {
        match &*self.idea {
            "open-pit" | "no-tuzdyk" => Some(Idea::ThreatenedPit),
            name => Idea::from_name(name),
        }
    }
}

/// A position that the player got wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "FileMistake", into = "FileMistake")]
pub struct Mistake {
    /// The position and its best turn.
    pub answer: Game,
    /// A move is right if it keeps this final margin.
    pub floor: i32,
    pub idea: Option<Idea>,
}

#[derive(Serialize, Deserialize)]
struct FileMistake {
    #[serde(with = "named")]
    game: Variant,
    position: String,
    best: String,
    floor: i32,
    #[serde(default, with = "named::optional", skip_serializing_if = "Option::is_none")]
    idea: Option<Idea>,
    rules: Switches,
}

impl TryFrom<FileMistake> for Mistake {
    type Error = anyhow::Error;

    fn try_from(
        FileMistake { game, position, best, floor, idea, rules }: FileMistake,
    ) -> Result<Self> {
        let mut answer = rules.ruleset(game).game(game.parse(&position)?);
        answer.play_all(&game.parse_moves(&best)?)?;
        ensure!(!answer.sowings().is_empty(), "`best` needs a move");
        Ok(Self { answer, floor, idea })
    }
}

impl From<Mistake> for FileMistake {
    fn from(Mistake { answer, floor, idea }: Mistake) -> Self {
        let start = answer.start();
        let rules = Switches::of(answer.ruleset());
        let position = start.notation();
        let best = answer.notation();
        Self { game: start.variant(), position, best, floor, idea, rules }
    }
}

impl Note {
    pub fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: i64,
        }
        let Header { version } = toml_text::read(text)?;
        ensure!(version <= VERSION, "it is a version {version} file, from a newer Mancala");
        let note = toml_text::read(text)?;
        if let Self::Review { south, north, .. } = note {
            ensure!(south.max(north) <= Some(100), "an accuracy is over 100 percent");
        }
        Ok(note)
    }

    pub fn to_text(&self) -> Result<String> {
        let version_for = |Mistake { answer, .. }: &Mistake| match answer.start().mover() {
            _ if Switches::of(answer.ruleset()).version() > 1 => 3,
            Some(Side::North) => 2,
            _ => 1,
        };
        let version = match self {
            Self::Review { mistakes, .. } => mistakes.iter().map(version_for).fold(1, i64::max),
            Self::Run { .. } => 2,
            _ => 1,
        };
        Ok(format!("version = {version}\n{}", toml::to_string(self)?))
    }
}

#[cfg(test)]
mod tests {
    use mancala_tui::engine::Rules;

    use super::*;

    fn review() -> Note {
        let mut answer = Game::new(Rules::default(), Variant::Toguz.start());
        answer.play_all(&Variant::Toguz.parse_moves("9").unwrap()).unwrap();
        let mistakes = vec![Mistake { answer, floor: -2, idea: Some(Idea::Trap) }];
        let lapses = vec![Lapse { idea: "starve".into(), loss: 7 }];
        let game = "a game".into();
        Note::Review { game, south: Some(60), north: None, proven: true, mistakes, lapses }
    }

    #[test]
    fn every_kind_of_note_opens_again() {
        let game = Variant::Oware;
        let puzzle = "a position".to_owned();
        for note in [
            review(),
            Note::Daily { date: jiff::civil::date(2026, 2, 28) },
            Note::Mended { position: puzzle.clone(), date: None },
            Note::Puzzle { game, puzzle, difficulty: 900, attempt: Attempt::Skipped },
        ] {
            let text = note.to_text().unwrap();
            assert_eq!(Note::parse(&text).unwrap(), note);
            assert_eq!(
                Note::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(),
                note
            );
        }
    }

    #[test]
    fn a_note_that_cannot_be_true_says_why() {
        for (right, wrong, cause) in [
            ("version = 1", "version = 4", "newer"),
            ("south = 60", "south = 160", "100 percent"),
            ("best = \"9\"", "best = \"\"", "needs a move"),
            ("9,0/s", "0,9/s", "pit 9 is empty"),
        ] {
            let error =
                Note::parse(&review().to_text().unwrap().replace(right, wrong)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
