//! What is said around the board in a puzzle.

use mancala_tui::engine::{Place, Side};

use super::{Solving, Source, Step};
use crate::app::coach::{Contrast, Line};
use crate::app::journal::Journal;
use crate::app::tabletop::{Mark, Stage, Tone};
use crate::app::words::Cast;
use crate::app::{Context, keys};
use crate::outcome::over_half;
use crate::task::Trial;
use crate::text::counted;

impl Source {
    pub fn title(self) -> &'static str {
        match self {
            Self::Rated(_) => "Puzzle",
            Self::Daily => "Daily puzzle",
            Self::Mistakes => "My mistakes",
        }
    }

    /// Where the player stands with these puzzles.
    pub fn standing(self, journal: &Journal) -> String {
        match self {
            Self::Rated(pack) => format!("Your rating {}", journal.rating(pack.variant())),
            Self::Daily => format!("Streak: {}", counted(journal.streak(), "day")),
            Self::Mistakes => format!("{} to solve", journal.mistakes.len()),
        }
    }
}

impl Solving {
    pub fn source(&self) -> Source {
        self.source
    }

    pub fn stage(&self, context: &Context) -> Stage {
        let mut stage = if self.is_up_to_the_person() {
            self.tabletop.stage_for_choosing(Cast::CPU, context.settings.display.preview, context)
        } else {
            self.tabletop.stage(Cast::CPU)
        };
        match &self.step {
            Step::Refuted(at, trial) => {
                stage.lines.push((Tone::Warning, self.refutation(*at, trial)));
                if !self.tabletop.is_moving() {
                    (stage.banner, stage.scene.active) = ("Not that one".into(), None);
                }
            }
            _ if self.tabletop.is_moving() => {}
            Step::Judging | Step::Judged(_) => stage.banner = "Checking your move…".into(),
            Step::Playing if self.is_up_to_the_person() => self.pose(&mut stage, context),
            Step::Playing => {}
            Step::Solved => {
                (stage.banner, stage.scene.active) = ("Solved!".into(), None);
                stage.lines.push((Tone::Good, self.praise(context)));
            }
        }
        stage
    }

    /// The pit, once a hint has been asked for twice.
    pub(super) fn hinted(&self) -> Option<Place> {
        (self.hints > 1).then(|| Place::Pit(Side::South, self.plan[self.played()]))
    }

    fn pose(&self, stage: &mut Stage, context: &Context) {
        let (goal, stakes) = match (self.source, self.puzzle.floor) {
            (Source::Mistakes, _) => ("Find a better move", "You went wrong here in a game."),
            (_, 0) => ("Find the pit that draws", "Every other pit loses."),
            _ => ("Find the pit that wins", "Only one does, against the best defence."),
        };
        stage.banner = if self.played() == 0 { goal } else { "Right! Keep going" }.into();
        stage.scene.marks.extend(self.hinted().map(|place| (place, Mark::Hint)));
        if self.hints == 1 {
            let (idea, key) = (self.puzzle.idea(), context.label(keys::HINT));
            let hint = format!("Hint: look for {idea}. Press {key} again for the pit.");
            stage.lines.push((Tone::Good, hint));
        } else if self.played() == 0 {
            stage.lines.insert(0, (Tone::Plain, stakes.into()));
        }
    }

    fn refutation(&self, at: usize, trial: &Trial) -> String {
        let (rules, tried) = (self.tabletop.game().rules(), &self.tabletop.game().sowings()[at]);
        let [right, wrong] =
            [&self.plan[at..], &trial.line].map(|it| Line::new(rules, &tried.before, it));
        let fault = match Contrast::between(rules, &right, &wrong) {
            // Beside a proved result, a stone more or less in the row explains nothing.
            Contrast::Later | Contrast::Keeps(_) => "falls short".into(),
            contrast => contrast.fault(&Cast::CPU, Side::South),
        };
        let result = match trial.margin {
            margin if margin >= self.puzzle.floor => String::new(),
            0 => " The game is then a draw.".into(),
            ..0 => " The CPU then wins.".into(),
            _ => " You would win by less.".into(),
        };
        format!("Pit {} {fault}.{result}", tried.pit)
    }

    fn praise(&self, context: &Context) -> String {
        let position = self.tabletop.position();
        let result = match (self.source, self.puzzle.floor) {
            (Source::Mistakes, _) => "That is better than in the game.",
            _ if position.mover().is_none() && position.margin(Side::South) > 0 => "You win.",
            _ if over_half(position).is_some() => "You have over half the stones.",
            (_, 0) => "That holds the draw.",
            _ => "From here, best play wins.",
        };
        let Some(journal) = &context.journal else { return result.into() };
        let reward = match self.source {
            Source::Rated(pack) => {
                let (rating, theme) = (journal.rating(pack.variant()), self.puzzle.theme);
                let (difficulty, change) = (self.puzzle.difficulty, rating - self.rating_before);
                format!("Theme: {theme}. Difficulty {difficulty}, your rating {change:+}.")
            }
            Source::Daily if journal.is_daily_solved() => "Come back tomorrow for the next.".into(),
            Source::Daily => "Solve it without being shown the pit to keep your streak.".into(),
            Source::Mistakes if self.has_slipped => {
                "It comes back until you get it first time.".into()
            }
            Source::Mistakes => "It is off your list.".into(),
        };
        format!("{result} {reward}")
    }
}
