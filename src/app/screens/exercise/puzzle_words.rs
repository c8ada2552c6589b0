//! What is said around the board in a puzzle.

use mancala_tui::cpu::goal::Goal;

use super::Training;
use super::view::conclude;
use crate::app::context::Context;
use crate::app::input::keys;
use crate::app::screens::route::Topic;
use crate::board::{BoardView, Role};
use crate::coach::{idea_words, sentences};
use crate::game::over_half;
use crate::progress::{Attempt, Source};
use crate::study::Phase;
use crate::study::lesson::Lesson;
use crate::study::puzzle::Puzzle;
use crate::text::{capitalized, counted, stones};

const ANY_IDEA: &str = "look at what each pit would leave for the CPU";

/// The goal in a few words, and what it means.
fn task(source: Source, goal: Goal) -> (String, &'static str) {
    let advice = match (goal, source) {
        (_, Source::Mistakes) => {
            return ("Find a better move".into(), "You went wrong here in a game.");
        }
        (Goal::Gain { stones: ..=0, .. }, _) => "Every pit but one lets the CPU win a lot at once.",
        (Goal::Gain { .. }, _) => "What the CPU takes in reply counts against you.",
        (Goal::Tuzdyk { .. }, _) => "End in a pit of the CPU's so that it holds three.",
        (Goal::Guard { .. }, _) => "The CPU threatens one, and only one pit is safe.",
        (Goal::Margin(0), _) => "Every other pit loses.",
        _ => "Only one does, against the best defence.",
    };
    (capitalized(&goal_in_words(goal, true)), advice)
}

/// "gain 3 stones in 2 turns".
fn goal_in_words(goal: Goal, is_at_start: bool) -> String {
    let (what, word, turns) = match goal {
        Goal::Gain { stones: ..=0, .. } => return "give the CPU no big turn".into(),
        Goal::Gain { stones: count, turns } => (format!("gain {}", stones(count)), "in", turns),
        Goal::Tuzdyk { turns } => ("make a tuzdyk".into(), "in", turns),
        Goal::Guard { turns } => ("allow no capture".into(), "for", turns),
        Goal::Margin(0) => return "find the pit that draws".into(),
        _ => return "find the pit that wins".into(),
    };
    match turns {
        1 if is_at_start => format!("{what} this turn"),
        1 => format!("{what} {word} one turn"),
        _ => format!("{what} {word} {turns} turns"),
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
        let (goal, stakes) = task(source, puzzle.goal);
        match (&self.exercise.phase, source) {
            (Phase::Met, _) => {
                view.hush();
                view.say(Role::Answer, self.point(source, puzzle));
                conclude(view, "Solved!", Role::Aside, self.reward(source, puzzle, context));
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
                    view.say(Role::Advice, format!("Hint: {advice}.{more}"));
                } else if is_at_start {
                    view.say(Role::Instruction, stakes);
                    let ruleset = puzzle.solution.ruleset();
                    let own = context.settings.rules.switches.ruleset(ruleset.variant());
                    if own.last_stones() != ruleset.last_stones()
                        && matches!(source, Source::Daily(_))
                    {
                        view.say(
                            Role::Note,
                            "Here each player keeps the last stones in their row.",
                        );
                    }
                } else if puzzle.goal.is_countable() {
                    view.say(Role::Advice, format!("Goal: {}.", goal_in_words(puzzle.goal, false)));
                }
            }
            _ => {}
        }
    }

    /// Why the move has missed, in a puzzle or in a lesson about an idea.
    pub(super) fn refutation(&self) -> Option<String> {
        let Phase::Missed(_, trial) = &self.exercise.phase else { return None };
        let (goal, is_own_mistake) = match &self.topic {
            Topic::Puzzle(source, puzzle) => (puzzle.goal, *source == Source::Mistakes),
            Topic::Lesson(Lesson { goal, title: None, .. }) => (*goal, false),
            _ => return None,
        };
        let board = &self.exercise.board;
        let result = match (goal, trial.margin) {
            (Goal::Gain { stones: ..=0, .. }, _) => "That gives too much away.".into(),
            (Goal::Gain { stones: count, .. }, _) if count + trial.margin > 0 => {
                format!("That gains only {}.", count + trial.margin)
            }
            (Goal::Gain { .. }, _) => "That gains nothing.".into(),
            (Goal::Tuzdyk { .. }, _) => {
                return Some("No tuzdyk can be made in time after that.".into());
            }
            (Goal::Guard { .. }, _) => "That allows a capture.".into(),
            _ if !trial.proven || is_own_mistake => "That falls short.".into(),
            (_, 0) => "The game is then a draw.".into(),
            _ => "The CPU then wins.".into(),
        };
        // What the right line wins would give the answer away.
        Some(match &self.exercise.moment {
            Some(moment) if moment.winner() != moment.mover() => {
                let [played, _] = sentences::of(moment, &board.names);
                format!("{result} {played}")
            }
            _ => result,
        })
    }

    /// What the solution did, and how it differs from the pit that tempts.
    fn point(&self, source: Source, puzzle: &Puzzle) -> String {
        let board = &self.exercise.board;
        let side = self.exercise.side;
        let position = board.position();
        let start = &self.exercise.start;
        let result = match puzzle.goal {
            Goal::Gain { stones: ..=0, .. } => "You gave little away.".into(),
            Goal::Gain { .. } => format!(
                "You gained {}.",
                stones(position.margin(side) - start.position().margin(side))
            ),
            Goal::Tuzdyk { .. } => "The tuzdyk is yours.".into(),
            Goal::Guard { .. } => "Your stones were safe.".into(),
            _ if source == Source::Mistakes => "That is better than in the game.".into(),
            _ if position.mover().is_none() && position.margin(side) > 0 => "You win.".into(),
            _ if over_half(position).is_some() => "You have over half the stones.".into(),
            Goal::Margin(0) => "That holds the draw.".into(),
            _ => "From here, best play wins.".into(),
        };
        let Some(moment) = &self.exercise.moment else { return result };
        let [tempting, right] = sentences::of(moment, &board.names);
        format!("{result} {right} {tempting}")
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
            (Source::Mistakes, Some(achievements)) if self.attempt == Some(Attempt::Solved) => {
                match achievements.days_until_return(puzzle) {
                    Some(days) => format!("It comes back in {}.", counted(days, "day")),
                    None => "It is off your list.".into(),
                }
            }
            (Source::Mistakes, _) => "It comes back until you get it first time.".into(),
            _ => "Come back tomorrow for the next.".into(),
        }
    }
}
