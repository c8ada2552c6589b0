//! The one best thing to do next, which is the menu's first row.

use mancala_tui::cpu::Level;

use crate::app::context::Context;
use crate::game::{CpuLevel, Kind, Rival, SavedGame};
use crate::study::lesson::{self, Lesson};
use crate::text::counted;
use crate::words::{self, Names};

#[derive(Clone, Copy)]
pub enum NextStep {
    Continue,
    Guided,
    Rival(Level),
    /// On the habit of the rival who has just won.
    Lesson(&'static Lesson, Level),
    Mistakes(usize),
}

impl NextStep {
    /// `None` if that is to play the CPU, which has its own row.
    pub fn find(context: &Context) -> Option<Self> {
        let Context { progress, settings, .. } = context;
        let is_childs = settings.is_for_a_child();
        let is_adults = |saved: &SavedGame| saved.seats.level().is_some() && !saved.is_a_childs();
        if context.disk.unfinished.as_ref().is_some_and(|(it, _)| !(is_childs && is_adults(it))) {
            return Some(Self::Continue);
        }
        if progress.offers_guided_game() {
            return Some(Self::Guided);
        }
        let rules = settings.rules.ruleset();
        let results = progress.results.as_ref()?;
        let (level, has_won) = results.latest(Kind::of(rules), is_childs).unzip();
        let rival = || {
            let next = Rival::stepped(level.filter(|_| has_won == Some(true))?, 1)?.level;
            let is_new = results.stars(Kind::of(rules), next).is_empty();
            (is_new && settings.cpu.level() != CpuLevel::Adaptive).then_some(Self::Rival(next))
        };
        let lesson = || {
            let level = level.filter(|_| has_won == Some(false))?;
            let lesson = lesson::teaching(Rival::of(level).habit(rules).1?, rules)?;
            (!progress.has_done(lesson)).then_some(Self::Lesson(lesson, level))
        };
        let mistakes = || {
            let due = progress.achievements.as_ref()?.mistakes_due().count();
            (due > 0).then_some(Self::Mistakes(due))
        };
        if is_childs {
            rival()
        } else if progress.played.is_empty() {
            // Someone who comes back starts with what is due.
            mistakes().or_else(rival).or_else(lesson)
        } else {
            rival().or_else(lesson).or_else(mistakes)
        }
    }

    /// The step's label, and what is written beside it.
    pub fn words(self) -> (&'static str, String) {
        match self {
            Self::Continue => ("Continue", String::new()),
            Self::Guided => ("New? Start here", "a guided game".into()),
            Self::Rival(level) => ("Next rival", Rival::of(level).label()),
            Self::Lesson(lesson, _) => ("A lesson", lesson.title().into()),
            Self::Mistakes(due) => {
                ("My mistakes", format!("{} due", counted(due as u32, "puzzle")))
            }
        }
    }

    pub fn about(self, context: &Context) -> String {
        match (self, &context.disk.unfinished) {
            (Self::Continue, Some((saved, _))) => {
                let mut names = Names::in_game(saved);
                names.name_the_rival(&saved.seats);
                let state = match (saved.outcome(), saved.series) {
                    (None, _) => words::score(&names, &saved.position),
                    (outcome, Some(series)) if series.has_another_game() => {
                        format!(
                            "Match: {}",
                            words::tally(&names, series.score(outcome, names.viewer))
                        )
                    }
                    _ => format!("{} may be waiting for you", names.name(!names.viewer)),
                };
                format!("{state} · {}", words::rules_briefly(saved.ruleset))
            }
            (Self::Continue, None) => String::new(),
            (Self::Guided, _) => "A gentle game that explains each rule as it comes up".into(),
            (Self::Rival(level), _) => Rival::of(level).about(context.settings.rules.ruleset()),
            (Self::Lesson(_, level), _) => {
                format!("The idea that beats {}", Rival::of(level).title())
            }
            (Self::Mistakes(_), _) => "Moments from your own games, to put right".into(),
        }
    }
}
