//! What is said around the board in a puzzle.

use mancala_tui::cpu::goal::{Aim, Goal};
use mancala_tui::cpu::ideas::Evidence;

use super::Training;
use super::view::conclude;
use crate::app::context::Context;
use crate::app::input::keys;
use crate::app::screens::route::Topic;
use crate::board::{BoardView, Tone};
use crate::coach::{idea_words, sentences};
use crate::game::over_half;
use crate::progress::{Attempt, Source};
use crate::study::Phase;
use crate::study::lesson::{Lesson, LessonGoal};
use crate::study::puzzle::Puzzle;
use crate::text::{capitalized, stones};

const ANY_IDEA: &str = "look at what each pit would leave for the CPU";

/// The goal in a few words, and what it means.
fn task(source: Source, puzzle: &Puzzle) -> (String, &'static str) {
    let Some(Goal { aim, turns }) = puzzle.goal else {
        return match (source, puzzle.floor) {
            (Source::Mistakes, _) => {
                ("Find a better move".into(), "You went wrong here in a game.")
            }
            (_, 0) => ("Find the pit that draws".into(), "Every other pit loses."),
            _ => ("Find the pit that wins".into(), "Only one does, against the best defence."),
        };
    };
    let this_turn = (turns == 1).then_some("this turn");
    let advice = match aim {
        Aim::Gain(_) => "What the CPU takes in reply counts against you.",
        Aim::Tuzdyk => "End in a pit of the CPU's so that it holds three.",
        Aim::Guard => "The CPU threatens one, and only one pit is safe.",
    };
    (capitalized(&goal_in_words(Goal { aim, turns }, this_turn)), advice)
}

/// "gain 3 stones in 2 turns". `when` takes the place of the turns.
fn goal_in_words(Goal { aim, turns }: Goal, when: Option<&str>) -> String {
    let (what, word) = match aim {
        Aim::Gain(count) => (format!("gain {}", stones(count)), "in"),
        Aim::Tuzdyk => ("make a tuzdyk".into(), "in"),
        Aim::Guard => ("allow no capture".into(), "for"),
    };
    match when {
        Some(when) => format!("{what} {when}"),
        None if turns == 1 => format!("{what} {word} one turn"),
        None => format!("{what} {word} {turns} turns"),
    }
}

impl Training {
    pub(super) fn word_puzzle(
        &self,
        source: Source,
        puzzle: &Puzzle,
        view: &mut BoardView,
        context: &Context,
    ) {
        let (goal, stakes) = task(source, puzzle);
        match (&self.exercise.phase, source) {
            (Phase::Met, _) => {
                view.lines = vec![(Tone::Good, self.point(puzzle))];
                conclude(view, "Solved!", Tone::Quiet, self.reward(source, puzzle, context));
            }
            (Phase::Missed(..), Source::Run(run)) if run.is_over() => {
                view.banner = format!("The run is over. You solved {}", run.solved);
            }
            (Phase::Missed(..), _) => view.banner = "Not that one".into(),
            (Phase::Open, _) => {
                let is_at_start = self.exercise.played() == 0;
                view.banner = if is_at_start { goal } else { "Right! Keep going".into() };
                if self.exercise.hints > 0 && !self.shows_pit() {
                    let more = format!(
                        " Press {} again to give up and see the pit.",
                        context.label(keys::HINT)
                    );
                    let more = if matches!(source, Source::Daily(_)) { "" } else { &more };
                    let advice = puzzle
                        .theme
                        .map_or(ANY_IDEA, |it| idea_words::advice(it, view.names.has_short_words));
                    view.lines.push((Tone::Good, format!("Hint: {advice}.{more}")));
                } else if is_at_start {
                    view.lines.insert(0, (Tone::Plain, stakes.into()));
                } else if let Some(goal) = puzzle.goal {
                    view.lines.push((Tone::Good, format!("Goal: {}.", goal_in_words(goal, None))));
                }
            }
            _ => {}
        }
    }

    /// Why the move has missed, in a puzzle or in a lesson that has a puzzle's goal.
    pub(super) fn refutation(&self) -> Option<String> {
        let Phase::Missed(_, trial) = &self.exercise.phase else { return None };
        let (goal, is_own_mistake) = match &self.topic {
            Topic::Puzzle(source, puzzle) => (puzzle.goal, *source == Source::Mistakes),
            Topic::Lesson(Lesson { goal: LessonGoal::Puzzle(goal), .. }) => (Some(*goal), false),
            _ => return None,
        };
        let board = &self.exercise.board;
        let result = match (goal.map(|it| it.aim), trial.margin) {
            (Some(Aim::Gain(count)), _) if count + trial.margin > 0 => {
                format!("That gains only {}.", count + trial.margin)
            }
            (Some(Aim::Gain(_)), _) => "That gains nothing.".into(),
            (Some(Aim::Tuzdyk), _) => {
                return Some("No tuzdyk can be made in time after that.".into());
            }
            (Some(Aim::Guard), _) => "That allows a capture.".into(),
            _ if !trial.proven || is_own_mistake => "That falls short.".into(),
            (None, 0) => "The game is then a draw.".into(),
            (None, _) => "The CPU then wins.".into(),
        };
        // What the right line wins would give the answer away.
        Some(match &self.exercise.reason {
            Some(reason) if matches!(reason.evidence, Evidence::Lost(_)) => {
                format!("{result} {}", sentences::fault(reason, &board.names))
            }
            _ => result,
        })
    }

    /// What the solution did, and how it differs from the pit that tempts.
    fn point(&self, puzzle: &Puzzle) -> String {
        let board = &self.exercise.board;
        let side = self.exercise.side;
        let position = board.position();
        let start = &self.exercise.start;
        let result = match puzzle.goal.map(|it| it.aim) {
            Some(Aim::Gain(_)) => format!(
                "You gained {}.",
                stones(position.margin(side) - start.position().margin(side))
            ),
            Some(Aim::Tuzdyk) => "The tuzdyk is yours.".into(),
            Some(Aim::Guard) => "Your stones were safe.".into(),
            None if puzzle.theme.is_none() => "That is better than in the game.".into(),
            None if position.mover().is_none() && position.margin(side) > 0 => "You win.".into(),
            None if over_half(position).is_some() => "You have over half the stones.".into(),
            None if puzzle.floor == 0 => "That holds the draw.".into(),
            None => "From here, best play wins.".into(),
        };
        let Some(reason) = &self.exercise.reason else { return result };
        let key = board.names.sown(&reason.better[0]);
        format!("{result} The key was pit {key}. {}", sentences::merit(reason, &board.names))
    }

    fn reward(&self, source: Source, puzzle: &Puzzle, context: &Context) -> String {
        match (source, &context.progress.achievements) {
            (Source::Rated(pack, _), Some(achievements)) => {
                let change = achievements.rating(pack.variant()) - self.rating_before;
                let theme = puzzle.theme.map_or("", idea_words::title);
                format!("{theme}. Difficulty {}, your rating {change:+}.", puzzle.difficulty)
            }
            (Source::Run(run), Some(achievements)) => {
                format!(
                    "That makes {}. Your best is {}.",
                    run.solved,
                    achievements.best_run(run.pack)
                )
            }
            (Source::Mistakes, _) if self.attempt == Some(Attempt::Solved) => {
                "It is off your list.".into()
            }
            (Source::Mistakes, _) => "It comes back until you get it first time.".into(),
            _ => "Come back tomorrow for the next.".into(),
        }
    }
}
