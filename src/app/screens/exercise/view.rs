//! What is said around the board in a puzzle.

use mancala_tui::engine::{Place, Side};

use super::{Phase, Solving, Source};
use crate::app::context::Context;
use crate::app::input::keys;
use crate::board::{BoardView, Mark, Tone};
use crate::coach::{Contrast, Line};
use crate::model::{Trial, over_half};
use crate::progress::Achievements;
use crate::text::counted;
use crate::words::Names;

impl Source {
    pub fn title(self) -> &'static str {
        match self {
            Self::Rated(_) => "Puzzle",
            Self::Daily => "Daily puzzle",
            Self::Mistakes => "My mistakes",
        }
    }

    /// Where the player stands with these puzzles.
    pub fn standing(self, achievements: &Achievements) -> String {
        match self {
            Self::Rated(pack) => format!("Your rating {}", achievements.rating(pack.variant())),
            Self::Daily => format!("Streak: {}", counted(achievements.streak(), "day")),
            Self::Mistakes => format!("{} to solve", achievements.mistakes.len()),
        }
    }
}

impl Solving {
    pub fn source(&self) -> Source {
        self.source
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let mut view = if self.is_up_to_the_person() {
            self.board.view_for_choosing(Names::CPU, context.settings.display.preview, context)
        } else {
            self.board.view(Names::CPU)
        };
        match &self.phase {
            Phase::Refuted(at, trial) => {
                if !self.board.is_moving() {
                    (view.banner, view.frame.active) = ("Not that one".into(), None);
                }
                // The story would credit the person with moves that they did not choose.
                let shown = (Tone::Quiet, "The board shows best play after it.".into());
                view.lines = vec![(Tone::Warning, self.refutation(*at, trial)), shown];
            }
            _ if self.board.is_moving() => {}
            Phase::Judging | Phase::Judged(_) => view.banner = "Checking your move…".into(),
            Phase::Playing if self.is_up_to_the_person() => self.pose(&mut view, context),
            Phase::Playing => {}
            Phase::Solved => {
                (view.banner, view.frame.active) = ("Solved!".into(), None);
                view.lines.push((Tone::Good, self.praise(context)));
            }
        }
        view
    }

    /// The pit, once a hint has been asked for twice.
    pub(super) fn hinted(&self) -> Option<Place> {
        (self.hints > 1 && self.source != Source::Daily)
            .then(|| Place::Pit(Side::South, self.plan[self.played()]))
    }

    fn pose(&self, view: &mut BoardView, context: &Context) {
        let (goal, stakes) = match (self.source, self.puzzle.floor) {
            (Source::Mistakes, _) => ("Find a better move", "You went wrong here in a game."),
            (_, 0) => ("Find the pit that draws", "Every other pit loses."),
            _ => ("Find the pit that wins", "Only one does, against the best defence."),
        };
        view.banner = if self.played() == 0 { goal } else { "Right! Keep going" }.into();
        view.frame.marks.extend(self.hinted().map(|place| (place, Mark::Hint)));
        if self.hints > 0 && self.hinted().is_none() {
            let (idea, key) = (self.puzzle.idea(), context.label(keys::HINT));
            let more = (self.source != Source::Daily)
                .then(|| format!(" Press {key} again to give up and see the pit."));
            let hint = format!("Hint: look for {idea}.{}", more.unwrap_or_default());
            view.lines.push((Tone::Good, hint));
        } else if self.played() == 0 {
            view.lines.insert(0, (Tone::Plain, stakes.into()));
        }
    }

    fn refutation(&self, at: usize, trial: &Trial) -> String {
        let (rules, tried) = (self.board.game().rules(), &self.board.game().sowings()[at]);
        let [right, wrong] =
            [&self.plan[at..], &trial.line].map(|it| Line::new(rules, &tried.before, it));
        let fault = match Contrast::between(rules, &right, &wrong) {
            // Beside a proved result, a stone more or less in the row explains nothing.
            Contrast::Later | Contrast::Keeps(_) => "falls short".into(),
            contrast => contrast.fault(&Names::CPU, Side::South),
        };
        let result = match trial.margin {
            _ if !trial.proven || self.source == Source::Mistakes => "",
            0 => " The game is then a draw.",
            ..0 => " The CPU then wins.",
            _ => "",
        };
        format!("Pit {} {fault}.{result}", tried.pit)
    }

    fn praise(&self, context: &Context) -> String {
        let position = self.board.position();
        let result = match (self.source, self.puzzle.floor) {
            (Source::Mistakes, _) => "That is better than in the game.",
            _ if position.mover().is_none() && position.margin(Side::South) > 0 => "You win.",
            _ if over_half(position).is_some() => "You have over half the stones.",
            (_, 0) => "That holds the draw.",
            _ => "From here, best play wins.",
        };
        let Some(achievements) = &context.achievements else { return result.into() };
        let reward = match self.source {
            Source::Rated(pack) => {
                let (rating, theme) = (achievements.rating(pack.variant()), self.puzzle.theme);
                let (difficulty, change) = (self.puzzle.difficulty, rating - self.rating_before);
                format!("Theme: {theme}. Difficulty {difficulty}, your rating {change:+}.")
            }
            Source::Daily => "Come back tomorrow for the next.".into(),
            Source::Mistakes if self.has_slipped => {
                "It comes back until you get it first time.".into()
            }
            Source::Mistakes => "It is off your list.".into(),
        };
        format!("{result} {reward}")
    }
}
